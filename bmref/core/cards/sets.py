"""Sets, and the insert's table of how they combine."""

from collections.abc import Iterable
from typing import Literal

from bmref.core import Value
from bmref.core.cards.card import Kind


class SetFacts(Value, frozen=True):
    """A set as data/sets.toml gives it."""

    code: str
    name: str
    category: Literal["base", "mini-expansion", "micro-expansion", "promos", "home-made"]
    polish: str | None = None
    aliases: tuple[str, ...] = ()
    year: int | None = None
    contents: dict[Kind, int] | None = None
    coin_tokens: int | None = None
    heroes: tuple[tuple[int, int], ...] = ()  # ordinary and Epic, for 2, 3 and 4 players
    heroes_rule: str | None = None
    extra_heroes: tuple[int, int] | None = None  # added for 5-6 players
    marks_explorers: bool = False  # a card with no treasure may bear the explorer symbol too
    filed_under: str | None = None  # the set that holds its cards, where it has none of its own
    rule: str | None = None
    note: str | None = None


class CardSet(SetFacts, frozen=True):
    known: dict[Kind, int] = {}  # noqa: RUF012 (msgspec copies it)
    mine: int = 0  # how many of the known copies the user entered

    @property
    def names(self) -> tuple[str, ...]:
        return (self.code, self.name, *self.aliases, *filter(None, [self.polish]))

    @property
    def is_base(self) -> bool:
        return self.category == "base"

    @property
    def seats_six(self) -> bool:
        return self.extra_heroes is not None

    def coverage(self, kinds: tuple[Kind, ...] = ()) -> tuple[int, int | None]:
        """Copies known, and copies in the box, of these kinds or of all."""

        def total(counts: dict[Kind, int]) -> int:
            return sum(number for kind, number in counts.items() if not kinds or kind in kinds)

        return total(self.known), total(self.contents) if self.contents else None

    def gap(self, kinds: tuple[Kind, ...] = ()) -> str | None:
        """Says so, if the box holds cards of these kinds that the database lacks."""
        known, boxed = self.coverage(kinds)
        if boxed is None or known >= boxed:
            return None
        what = " and ".join(kinds) + " cards" if kinds else "cards"
        return f"{self.name} {what}: {known} known; the box has {boxed}."


def gaps(sets: Iterable[CardSet], kinds: tuple[Kind, ...] = ()) -> tuple[str, ...]:
    """The sets that are only partly known, where a card that is not found may well be."""
    return tuple(gap for card_set in sets if card_set.known and (gap := card_set.gap(kinds)))


class Combination(Value, frozen=True):
    row: int
    goal: str
    start: str
    one_of: tuple[str, ...]
    all_of: tuple[str, ...]
    adds: str
    rule: str
