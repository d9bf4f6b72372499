"""What every file that is kept for the user starts with, and how one of an earlier version is brought up to date."""

from collections.abc import Callable, Mapping
from typing import Any

from bmref.core import Value
from bmref.core.errors import BadInput

Document = dict[str, Any]
# Under each earlier version, what turns its JSON into the next one's. It reads that JSON with msgspec.convert.
Migrations = Mapping[int, Callable[[Document], Document]]


class Versioned(Value, frozen=True):
    format: str  # such as "bmref-cards"
    version: int


class Damaged(BadInput):
    """A file is not what it should be. The message is the cause, to follow "is damaged: "."""


class Newer(BadInput):
    """A file is of a later version. The message follows the file's name."""


def upgraded(data: Any, present: Versioned, migrations: Migrations) -> Document:
    """A file's JSON, laid out in the format and version of `present`."""
    if not isinstance(data, dict) or data.get("format") != present.format:
        raise Damaged(f"its format is not {present.format}")
    version = data.get("version")
    if not isinstance(version, int) or isinstance(version, bool):
        raise Damaged("it gives no version as a whole number, such as 1, with no quotes")
    if version > present.version:
        raise Newer(f"was written by a newer bmref (format {version}; this one reads {present.version}).")
    if version < present.version and version not in migrations:
        raise Damaged(f"there never was a version {version}")
    try:
        for step in range(version, present.version):
            data = migrations[step](data) | {"version": step + 1}
    except LookupError:
        raise Damaged(f"it is not laid out as version {version} was") from None
    return dict(data)
