"""Cards and sets."""

from collections.abc import Callable, Sequence

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.fields import EFFECTS
from bmref.core.cards.sets import CardSet, Combination
from bmref.core.questions.names import Cards, find_set, look_up_all
from bmref.store.database import with_library
from bmref.store.library import Library


class Untaught(Value, frozen=True):
    """A card of the user's that still has no effect."""

    id: str
    name: str
    set: str
    columns: tuple[str, ...]  # the ones to fill in


class Sets(Value, frozen=True):
    sets: tuple[CardSet, ...]
    combinations: tuple[Combination, ...]
    untaught: tuple[Untaught, ...] = ()


def card(name: str) -> Cards:
    """Every card of this name or number, or of several names in a row.

    A typo or part of a name is corrected, and `correction` says so.
    """
    return with_library(lambda library: look_up_all(library, name))


def search(query: str, *, sort: str | None = None, sets: str | Sequence[str] | None = None) -> Cards:
    """The cards that match a query, best first, or sorted by a field (`-xp` for highest first).

    `sets` names the sets in play, which `is:playing` keeps to.
    """
    from bmref.core.questions.search import search as queries

    return with_library(lambda library: queries.search(library, query, sort, playing=playing(library, sets)))


def playing(library: Library, sets: str | Sequence[str] | None) -> Callable[[], list[str]]:
    """What gives the sets of `is:playing`: those named, or else the table's, which is read only then."""

    def at_table() -> list[str]:
        from bmref.store.table_store import sets_at_table

        return sets_at_table(library)

    return lambda: sets_in_play(sets) or at_table()


def sets_in_play(sets: str | Sequence[str] | None) -> list[str]:
    """The names in "base,vov", or in a list of names."""
    names = sets.split(",") if isinstance(sets, str) else sets or ()
    return [name for name in names if name.strip()]


def sets(name: str | None = None) -> Sets:
    """One set or all of them, with the insert's table of combinations."""

    def read(library: Library) -> Sets:
        chosen = [find_set(library, name)] if name is not None else library.sets.values()
        codes = {card_set.code for card_set in chosen}
        untaught = (
            Untaught(card.id, card.name, card.set, columns)
            for card in library.cards("mine")
            if card.set in codes and (columns := _without_effect(card))
        )
        return Sets(tuple(chosen), tuple(library.combinations), tuple(untaught))

    return with_library(read)


def _without_effect(card: Card) -> tuple[str, ...]:
    if not card.unsourced_ability:
        return ()
    known = {ability.level for ability in card.abilities}
    wanted = (1, 2, 3) if card.kind == "miniboss" else (None,)
    return tuple(column for column, level in EFFECTS.items() if level in wanted and level not in known)
