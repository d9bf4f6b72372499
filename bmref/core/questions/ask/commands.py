"""The oracle's command for a question of a kind that it can rule on, for the player to put their own cards into."""

import re

from bmref.core.cards.card import Card
from bmref.core.command import command

_LINE = "room, room + miniboss, room"
_BOARD = f'--dungeon "{_LINE}"'
_COUNTS = {word: n for n, name in enumerate(("two", "three", "four", "five", "six"), 2) for word in (name, str(n))}
# How the slug of the rule that answers starts, and the command. {kind} takes a named card of that kind.
_COMMANDS = (
    (("miniboss-promote", "miniboss-repromote", "miniboss-level-three-cost"), f"can promote {_BOARD}"),
    (("miniboss-level-three-",), 'can activate --dungeon "room + {miniboss}@3"'),
    (("miniboss-room-destroyed", "miniboss-stays", "miniboss-adjacent-later", "destroy-top", "destroy-uncovers",
      "destroy-gap", "deactivate-not-destroyed"), 'resolve destroy --dungeon "room / room + {miniboss}" --at 1'),
    (("miniboss-build", "miniboss-placement", "miniboss-any-room", "miniboss-adjacent", "miniboss-one-per-room",
      "miniboss-reveal-cost"), "can build {miniboss} " + _BOARD),
    (("build-advanced",), 'can build {advanced} --dungeon "mage room, thief room"'),
    (("build-one", "build-positions", "build-max-five", "build-ordinary", "build-not-on", "miniboss-covered"),
     "can build {room} " + _BOARD),
    (("spell-phases", "window-"), "can cast {spell}"),
    (("vov-explorer", "iod-without", "item-explorer"), "can include {any} --players {players}"),
    (("vov-combo", "vov-needs-base", "combine-no-limits", "combine-base-sets", "five-six-crl", "five-six-without-crl"),
     "can combine {sets} --players {players}"),
    (("setup-coins", "setup-hero", "five-six-heroes", "vov-shuffle-in"), "setup {sets} --players {players}"),
    (("bait-count", "bait-lure", "bait-tie", "bait-none", "bait-hybrid", "five-six-split"),
     'resolve bait --dungeon "mage room | 900" --dungeon "thief room | 800" --town "mage, thief"'),
    (("game-lose", "game-win", "game-simultaneous", "game-tie", "game-score", "game-end-2023", "five-six-winner",
      "five-six-tie", "five-six-end"), 'resolve winner --player "900:10:2" --player "800:9:0"'),
    (("priority-active", "priority-others", "priority-lifo", "priority-cancel"),
     'resolve order --active Draculord --play Robobo:Freeze --play "Draculord:Giant Size"'),
)  # fmt: skip


def command_for(said: list[str], rules: list[str], cards: list[Card], players: int | None = None) -> str | None:
    if cards and (arguments := _for_card(set(said), cards[0].kind, _written(cards[0]))):
        return command(*arguments)
    template = next((text for rule in rules for starts, text in _COMMANDS if rule.startswith(starts)), None)
    if template is None:
        return None
    players = _players(said) or players or 4
    names = {"miniboss": "miniboss", "room": "room", "advanced": "advanced mage room", "spell": "spell"}
    names |= {"any": "miniboss", "players": str(players)}
    # A card that stands in a dungeon line keeps its stand-in.
    for card in cards if "+ {" not in template else ():
        names["any"] = names[card.kind] = _written(card)
        if card.advanced:
            names["advanced"] = _written(card)
    template = template.replace("{sets}", "base vov crl" if players >= 5 else "base vov")
    arguments = [argument.strip('"') for argument in re.findall(r'"[^"]*"|[^ ]+', template)]
    return command(*(re.sub("[{]([a-z]+)[}]", lambda gap: names[gap[1]], argument) for argument in arguments))


def _written(card: Card) -> str:
    from bmref.core.table.line import line_name  # most questions name no card, and need not load the table

    return line_name(card)


def _players(said: list[str]) -> int | None:
    """The number in "with six people" or "a 3 player game"."""
    found = re.search(" ([2-6]|two|three|four|five|six) ?(players?|people|persons?|of us|p) ", f" {' '.join(said)} ")
    return _COUNTS[found[1]] if found else None


def _for_card(said: set[str], kind: str, name: str) -> list[str] | None:
    if not said & {"can", "may", "when", "allowed", "legal", "where"}:
        return None
    if kind == "spell":
        return ["can", "cast", name]
    if said & {"use", "used", "activate", "activated"}:
        return ["can", "activate", name]
    if kind in ("room", "miniboss") and said & {"build", "built", "put", "place", "go", "play"}:
        return ["can", "build", name, "--dungeon", _LINE]
    return None
