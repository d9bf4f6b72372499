"""Cards and sets."""

from bmref.find.names import Cards, find_set, look_up
from bmref.model import Value
from bmref.model.sets import CardSet, Combination
from bmref.store.database import with_library
from bmref.store.library import Library


class Sets(Value, frozen=True):
    sets: tuple[CardSet, ...]
    combinations: tuple[Combination, ...]


def card(name: str) -> Cards:
    """Every card of this name or number. A typo or part of a name is corrected, and `correction` says so."""
    return with_library(lambda library: look_up(library, name))


def search(query: str, *, sort: str | None = None) -> Cards:
    """The cards that match a query, best first, or sorted by a field (`-xp` for highest first)."""
    from bmref.find import search as queries

    return with_library(lambda library: queries.search(library, query, sort))


def sets(name: str | None = None) -> Sets:
    """One set or all of them, with the insert's table of combinations."""

    def read(library: Library) -> Sets:
        chosen = [find_set(library, name)] if name is not None else library.sets.values()
        return Sets(tuple(chosen), tuple(library.combinations))

    return with_library(read)
