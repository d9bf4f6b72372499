"""The ids and set codes that bmref makes up for the user's cards."""

import re
from collections.abc import Callable

from bmref.core.words import slug, words


def made_up_id(set_code: str, name: str) -> str:
    """An id has only Latin letters, so a name with others gets a number that tells it apart on every device."""
    stem = _stem(set_code, name)
    return stem if slug(name) and "".join(words(name)).isascii() else f"{stem}-{_fingerprint(name)}"


def new_id(set_code: str, name: str, is_taken: Callable[[str], object]) -> str:
    id = made_up_id(set_code, name)
    while is_taken(id):
        id = f"{_stem(set_code, name)}-{_fingerprint(id + name)}"
    return id


def is_made_up(id: str, set_code: str, name: str) -> bool:
    return id in (_stem(set_code, name), made_up_id(set_code, name))


def _stem(set_code: str, name: str) -> str:
    return f"{set_code}-{slug(name)[:40].strip('-') or 'card'}"


def _fingerprint(text: str) -> int:
    number = 0
    for character in text:
        number = (number * 65_599 + ord(character)) % 999_999_937
    return number


def made_up_code(name: str, wanted: str = "") -> str:
    """The code wanted, if it will do. Or else six letters, or the initials of a long name, and any number: HOUSE12."""
    if re.fullmatch("[A-Z0-9]{1,12}", wanted):
        return wanted
    parts = slug(name).upper().split("-")
    short = [part[0] for part in parts] if len(parts) > 2 else parts
    if len(parts) > 1 and parts[-1].isdigit():
        return "".join(short[:-1])[:6] + parts[-1][:6]
    return "".join(short)[:6] or "SET"
