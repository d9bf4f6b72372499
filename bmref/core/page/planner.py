"""The setup planner: what its address asks, and the answer with this device's house rulings and cards."""

from typing import Any

from bmref.core.cards.rules import EDITIONS
from bmref.core.cards.sets import CardSet
from bmref.core.command import command
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.page.citing import cited, in_terminal
from bmref.core.page.device import Texts, house_rulings, own_cards
from bmref.core.page.parts import Parts, items, line, link, mark, wired
from bmref.core.play.game.setup import Setup, set_up
from bmref.core.questions.names import set_named
from bmref.core.questions.oracle.house import Answer, house_of
from bmref.core.table.game import Game

__all__ = ["plan"]
_PLAYERS = ("2", "3", "4", "5", "6")


def boxes(sets: dict[str, CardSet]) -> list[CardSet]:
    """Those that can be ticked, the base sets first."""
    found = [card_set for card_set in sets.values() if card_set.category in ("base", "mini-expansion")]
    return sorted(found, key=lambda card_set: not card_set.is_base)


def plan(data: dict[str, Any], texts: Texts, address: list[list[str]]) -> dict[str, Any]:
    """The form's values, and what to draw. It never answers for a game other than the one that the address means."""
    catalogue = MemoryCatalogue(data, own_cards(MemoryCatalogue(data), texts))
    given = {key: value for key, value in address if value}
    names = [name for key, value in address if key == "sets" for name in value.split(",") if name]
    named = [set_named(boxes(catalogue.sets), name) for name in names]
    sets = [box for box in boxes(catalogue.sets) if box in named]
    players, edition = given.get("players", "2"), given.get("edition", "classic")
    unread = [f"“{name}” is none of these boxes" for name, box in zip(names, named, strict=True) if box is None]
    if players not in _PLAYERS:
        unread.append(f"a game has 2 to 6 players, not “{players}”")
        players = "2"
    if edition not in EDITIONS:
        unread.append(f"the edition is classic or 2023, not “{edition}”")
    form = {"sets": [box.code for box in sets], "players": players, "edition": "2023" if edition == "2023" else ""}
    if unread:
        note = line(f"In this address, {'; and '.join(unread)}.", "callout")
        return form | _drawn("unclear", "Check the boxes and the players", [note])
    if not sets:
        return form | _drawn("unclear", "Tick the boxes that you have", [])
    return form | _answer(catalogue, house_rulings(texts, data["house"]), sets, int(players), edition == "2023")


def _drawn(verdict: str, headline: str, answer: Parts) -> dict[str, Any]:
    regions = {"headline": [mark(verdict, headline)], "answer": wired("answer", answer, {})}
    return {"verdict": verdict, "regions": regions}


def _answer(
    catalogue: MemoryCatalogue, rulings: dict[str, Answer], sets: list[CardSet], players: int, anniversary: bool
) -> dict[str, Any]:
    def under(house: dict[str, Answer]) -> Setup:
        ruled = house_of(catalogue, house)
        game = Game(
            tuple(sets), players, "2023" if anniversary else "classic", catalogue.sets, catalogue.combinations, ruled
        )
        return set_up(game, players, catalogue.cards())

    setup, plain = under(rulings), under({})
    deciding = {point: answer for point, answer in rulings.items() if under({point: answer}) != plain}
    notes = [*(setup.reasons if setup.verdict != "yes" else ()), *setup.warnings]
    start = f"board.html?seats={players}&sets={','.join(setup.sets)}&edition={'2023' if anniversary else 'classic'}"
    asked = command("setup", *setup.sets, "--players", players, *(["--edition", "2023"] if anniversary else []))
    answer = [
        None if setup.verdict == "no" else link("Start this table on the board", start, "button start"),
        items("reasons callout", [cited(catalogue, note.text, note.rule) for note in notes]),
        items("reasons setup", [cited(catalogue, step.text, step.rule) for step in setup.steps], ordered=True),
        *in_terminal(asked, deciding),
    ]
    return _drawn(setup.verdict, setup.headline, answer)
