"""What an import, an addition or forgetting did."""

from collections.abc import Iterable
from typing import Literal

from bmref.core import Value
from bmref.core.cards.ability import Ability
from bmref.core.own.my_cards import OwnSet


class Change(Value, frozen=True):
    action: Literal["add", "change", "forget"]
    id: str
    name: str
    fields: dict[str, tuple[str, str]]  # by column: before and after


class Reading(Value, frozen=True):
    """How an effect was read."""

    id: str
    name: str
    column: str
    written: str
    sentences: tuple[str, ...]


def reading(id: str, name: str, column: str, written: str, abilities: Iterable[Ability]) -> Reading:
    sentences = (f"{a.heading}. {a.restated}" if a.heading else a.restated for a in abilities)
    return Reading(id, name, column, written, tuple(sentences))


class RulingChange(Value, frozen=True):
    dispute: str
    question: str
    before: str | None  # None where it was open
    after: str


class Report(Value, frozen=True):
    added: tuple[Change, ...] = ()
    changed: tuple[Change, ...] = ()
    forgotten: tuple[Change, ...] = ()
    unchanged: int = 0
    skipped: int = 0  # rows left unfilled
    new_sets: tuple[OwnSet, ...] = ()
    warnings: tuple[str, ...] = ()
    saved: bool = False
    effects: tuple[Reading, ...] = ()
    of: Literal["cards", "house", "table"] = "cards"  # which of the user's files it is about
    rulings: tuple[RulingChange, ...] = ()
    players: tuple[str, ...] = ()  # at an imported table
    backup: str | None = None  # the file that keeps what was forgotten, for good
