"""The difference between two pieces of JSON, as edits that lead from one to the other."""

from typing import Any

from bmref.core import Value
from bmref.core.versioned import Damaged


class Edits(Value, frozen=True):
    """A path, such as /seats/0/coins, starts with the mark that parts its keys. The empty path is the whole."""

    put: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    drop: tuple[str, ...] = ()


_ABSENT = Edits()


def edits_between(start: Any, end: Any, mark: str = "/") -> Edits:
    edits = _changes("", start, end, mark)
    put = {path: value for path, value in edits if value is not _ABSENT}
    return Edits(put, tuple(path for path, value in edits if value is _ABSENT))


def _changes(path: str, start: Any, end: Any, mark: str) -> list[tuple[str, Any]]:
    import json  # a question only reads a table, and is the quicker without it

    if start == end:
        return []
    if not ((isinstance(start, dict) and isinstance(end, dict)) or (isinstance(start, list) and isinstance(end, list))):
        return [(path, end)]
    old, new = _by_key(start), _by_key(end)
    edits = [
        edit
        for key, value in new.items()
        for edit in _changes(f"{path}{mark}{key}", old.get(key, _ABSENT), value, mark)
    ]
    # Dropping a list's last items first leaves the places of the others alone.
    edits += [(f"{path}{mark}{key}", _ABSENT) for key in reversed(list(old)) if key not in new]
    is_mostly_new = len(edits) > 2 and sum(len(inner) for inner, _ in edits) > len(json.dumps(end))
    return [(path, end)] if is_mostly_new else edits


def _by_key(whole: dict[str, Any] | list[Any]) -> dict[str, Any]:
    return dict(whole) if isinstance(whole, dict) else {str(place): part for place, part in enumerate(whole)}


def edited(start: Any, edits: Edits) -> Any:
    """It raises Damaged if the edits were made for something else."""
    for path, value in [*((path, _ABSENT) for path in edits.drop), *edits.put.items()]:
        start = _with_value(start, path.split(path[0])[1:] if path else [], value)
    return start


def _with_value(whole: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    if not isinstance(whole, dict | list):
        raise Damaged("a step of its history does not fit the table")
    parts = _by_key(whole)
    parts[keys[0]] = _with_value(parts.get(keys[0]), keys[1:], value)
    kept = {key: part for key, part in parts.items() if part is not _ABSENT}
    return kept if isinstance(whole, dict) else list(kept.values())
