"""What an import, an addition or forgetting did."""

from typing import Literal

from bmref.model import Value
from bmref.model.own import OwnSet


class Change(Value, frozen=True):
    action: Literal["add", "change", "forget"]
    id: str
    name: str
    fields: dict[str, tuple[str, str]]  # by column: before and after


class Report(Value, frozen=True):
    added: tuple[Change, ...] = ()
    changed: tuple[Change, ...] = ()
    forgotten: tuple[Change, ...] = ()
    unchanged: int = 0
    skipped: int = 0  # rows left unfilled
    new_sets: tuple[OwnSet, ...] = ()
    warnings: tuple[str, ...] = ()
    saved: bool = False
