"""Players' names."""

import unicodedata
from collections.abc import Callable, Sequence

from bmref.core.errors import BadInput
from bmref.core.table.seat import Seat
from bmref.core.words import listing, words

MAX_SEAT_NAME = 24


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().replace("ß", "ss").split())


def read_names(names: Sequence[str]) -> list[str]:
    tidy = [" ".join(name.split()) for name in names]
    for place, name in enumerate(tidy):
        if not 0 < len(name) <= MAX_SEAT_NAME:
            raise BadInput(f"A player's name has 1 to {MAX_SEAT_NAME} characters; seat {place + 1}'s has {len(name)}.")
        if ":" in name or name.startswith("-") or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
            raise BadInput(f'"{name}" cannot be a name: leave out any colon, control character or leading dash.')
        if _folded(name) in map(_folded, tidy[:place]):
            raise BadInput(f"Two players are called {name}. Give each a name of their own.")
    return tidy


def as_one_word(name: str) -> str:
    """A spelling that finds the player, and that no shell splits or acts on."""
    return name if name.isalnum() else "-".join(words(name))


def seat_of(seats: Sequence[Seat], who: str | int) -> int | None:
    """By name, or else by place from 1, first name or boss. It never takes a near name."""
    typed = str(who)
    tests: list[Callable[[int, Seat], object]] = [
        lambda _, seat: seat.name and _folded(seat.name) == _folded(typed),
        lambda place, _: typed.strip() == str(place + 1),
        lambda _, seat: words(typed) and words(seat.name) == words(typed),
        lambda _, seat: words(typed) and words(seat.name)[:1] == words(typed),
        lambda _, seat: seat.boss and seat.boss.card.id and words(seat.boss.card.name) == words(typed),
    ]
    for test in tests:
        found = [place for place, seat in enumerate(seats) if test(place, seat)]
        if len(found) == 1:
            return found[0]
    return None


def find_seat(seats: Sequence[Seat], who: str | int) -> int:
    index = seat_of(seats, who)
    if index is None:
        raise BadInput(f'"{who}" is not at the table. Its players are {listing(seat.name for seat in seats)}.')
    return index
