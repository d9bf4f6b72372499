"""The oracle's command for a question of a kind that it can rule on, for the player to put their own cards into."""

import re
import shlex

from bmref.model.card import Card
from bmref.model.command import command
from bmref.model.line import line_name

_BOARD = '--dungeon "room, room + miniboss, room"'
_COUNTS = {word: n for n, name in enumerate(("two", "three", "four", "five", "six"), 2) for word in (name, str(n))}
# A pattern for the slug of the rule that answers, and the command. {kind} takes a named card of that kind.
_COMMANDS = (
    (r"miniboss-(promote|repromote|level-three-cost)", f"can promote {_BOARD}"),
    (r"miniboss-level-three-", 'can activate --dungeon "room + {miniboss}@3"'),
    (r"miniboss-(room-destroyed|stays|adjacent-later)|destroy-(top|uncovers|gap)|deactivate-not-destroyed",
     'resolve destroy --dungeon "room / room + {miniboss}" --at 1'),
    (r"miniboss-(build|placement|any-room|adjacent|one-per-room|reveal-cost)", "can build {miniboss} " + _BOARD),
    (r"build-advanced", 'can build {advanced} --dungeon "mage room, thief room"'),
    (r"build-(one|positions|max-five|ordinary|not-on)|miniboss-covered", "can build {room} " + _BOARD),
    (r"spell-phases|window-", "can cast {spell}"),
    (r"vov-explorer|iod-without|item-explorer", "can include {any} --players {players}"),
    (r"vov-(combo|needs-base)|combine-(no-limits|base-sets)|five-six-(crl|without-crl)",
     "can combine {sets} --players {players}"),
    (r"setup-(coins|hero)|five-six-heroes|vov-shuffle-in", "setup {sets} --players {players}"),
    (r"bait-(count|lure|tie|none|hybrid)|five-six-split",
     'resolve bait --dungeon "mage room | 900" --dungeon "thief room | 800" --town "mage, thief"'),
    (r"game-(lose|win|simultaneous|tie|score|end-2023)|five-six-(winner|tie|end)",
     'resolve winner --player "900:10:2" --player "800:9:0"'),
    (r"priority-(active|others|lifo|cancel)", 'resolve order --active 900 --play "800:spell" --play "900:spell"'),
)  # fmt: skip


def command_for(said: list[str], rules: list[str], cards: list[Card], players: int | None = None) -> str | None:
    if cards and (arguments := _for_card(set(said), cards[0])):
        return command(*arguments)
    template = next((text for rule in rules for pattern, text in _COMMANDS if re.match(pattern, rule)), None)
    if template is None:
        return None
    players = _players(said) or players or 4
    names = {"miniboss": "miniboss", "room": "room", "advanced": "advanced mage room", "spell": "spell"}
    names |= {"any": "miniboss", "players": str(players)}
    # A card that stands in a dungeon line keeps its stand-in.
    for card in cards if "+ {" not in template else ():
        names["any"] = names[card.kind] = line_name(card)
        if card.advanced:
            names["advanced"] = line_name(card)
    arguments = shlex.split(template.replace("{sets}", "base vov crl" if players >= 5 else "base vov"))
    return command(*(argument.format_map(names) for argument in arguments))


def _players(said: list[str]) -> int | None:
    """The number in "with six people" or "a 3 player game"."""
    found = re.search(rf"\b({'|'.join(_COUNTS)}) ?(players?|people|persons?|of us|p)\b", " ".join(said))
    return _COUNTS[found[1]] if found else None


def _for_card(said: set[str], card: Card) -> list[str] | None:
    if not said & {"can", "may", "when", "allowed", "legal", "where"}:
        return None
    if card.kind == "spell":
        return ["can", "cast", line_name(card)]
    if said & {"use", "used", "activate", "activated"}:
        return ["can", "activate", line_name(card)]
    if card.kind in ("room", "miniboss") and said & {"build", "built", "put", "place", "go", "play"}:
        return ["can", "build", line_name(card), *shlex.split(_BOARD)]
    return None
