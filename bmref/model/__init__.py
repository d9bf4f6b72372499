"""Plain typed values: cards, sets, rules, the dungeon and its line. No I/O."""

from typing import Any, TypeVar

import msgspec


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record that refuses unknown keys when it is read from a file."""


V = TypeVar("V", bound=Value)


def extend(value: Value, kind: type[V], **more: Any) -> V:
    """The value as a wider kind, with the fields that this adds or replaces."""
    return kind(**msgspec.structs.asdict(value) | more)
