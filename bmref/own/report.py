"""What an import, an addition or forgetting did."""

from collections.abc import Iterable
from typing import Literal

from bmref.model import Value
from bmref.model.ability import Ability
from bmref.model.own import OwnSet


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
