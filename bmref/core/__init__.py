"""All that answers a question. It is pure, with no I/O, and the site runs it too."""

from typing import Any, TypeVar

import msgspec


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An immutable record that refuses unknown keys when it is read, and is written without its defaults."""


V = TypeVar("V", bound=Value)


def extend(value: Value, kind: type[V], **more: Any) -> V:
    """The value as a wider kind, with the fields that this adds or replaces."""
    return kind(**msgspec.structs.asdict(value) | more)
