"""Plain typed values: cards, sets, rules, the dungeon and its line. No I/O."""

import msgspec


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record that refuses unknown keys when it is read from a file."""
