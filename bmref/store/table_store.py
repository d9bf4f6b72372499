"""The file that holds the remembered table, and its history. docs/table.md describes the format.

It names cards and their abilities, and holds none of their values, so it outlasts changes to the data and the oracle.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bmref.model import Value
from bmref.model.effects import Treasure
from bmref.model.rules import Edition
from bmref.model.versioned import Versioned
from bmref.store.library import Library
from bmref.store.user_file import UserFile

MAX_UNDO = 1000
Number = Annotated[int, Meta(ge=0)]


class StoredSeat(Value, frozen=True, omit_defaults=True):
    name: str
    line: str  # with each card by its id
    numbers: tuple[Number, ...]  # one for each card of the line, in its order; effects point to cards by these
    built: bool = False
    promoted: bool = False
    out: bool = False


class StoredEffect(Value, frozen=True, omit_defaults=True):
    """An ability that has resolved, with what was chosen for it. From `seat` on, the fields are a Power's."""

    card: str
    when: str
    seat: Number
    user: Number | None
    level: Literal[1, 2, 3] | None = None
    side: str | None = None
    part: Number = 0  # among the card's abilities with the same `when`, `level` and `side`
    source: Number = 0
    room: Number = 0
    event: Number = 0
    targets: tuple[Number, ...] | None = ()
    hero: Number = 0
    since: Number = 0
    number: int | None = None
    treasure: Treasure | None = None
    option: int | None = None
    implied: bool = False
    spent: bool = False


class StoredTable(Value, frozen=True):
    sets: tuple[str, ...]
    edition: Edition
    seats: Annotated[tuple[StoredSeat, ...], Meta(min_length=2, max_length=6)]
    effects: tuple[StoredEffect, ...]
    last_number: Number

    def __post_init__(self) -> None:
        if any(max(effect.seat, effect.user or 0) >= len(self.seats) for effect in self.effects):
            raise ValueError("an effect is at a seat that is not there")


class Step(Value, frozen=True, omit_defaults=True):
    """How to take one change back. Most changes leave most things alone, so it gives only what was different."""

    change: str  # as it was typed
    whole: StoredTable | None = None  # what a new table, or none, replaced
    seats: tuple[StoredSeat, ...] | None = None  # for any other change: the seats that it changed, as they were
    effects_kept: Number = 0  # how many of the effects, from the first, it left alone
    effects: tuple[StoredEffect, ...] = ()  # those that came after them
    last_number: Number = 0


class TableFile(Versioned, frozen=True):
    table: StoredTable | None
    undo: tuple[Step, ...]  # the latest last

    def with_change(self, after: StoredTable | None, change: str) -> "TableFile":
        return replace(self, table=after, undo=(*self.undo, _step(self.table, after, change))[-MAX_UNDO:])

    def undone(self) -> "TableFile":
        step, now = self.undo[-1], self.table
        if step.seats is None or now is None:
            return replace(self, table=step.whole, undo=self.undo[:-1])
        earlier = {seat.name: seat for seat in step.seats}
        seats = tuple(earlier.get(seat.name, seat) for seat in now.seats)
        effects = now.effects[: step.effects_kept] + step.effects
        before = StoredTable(now.sets, now.edition, seats, effects, step.last_number)
        return replace(self, table=before, undo=self.undo[:-1])


def _step(before: StoredTable | None, after: StoredTable | None, change: str) -> Step:
    if before is None or after is None or _game(before) != _game(after):
        return Step(change, whole=before)
    kept = 0
    while kept < min(len(before.effects), len(after.effects)) and before.effects[kept] == after.effects[kept]:
        kept += 1
    seats = tuple(seat for seat in before.seats if seat not in after.seats)
    return Step(change, None, seats, kept, before.effects[kept:], before.last_number)


def _game(table: StoredTable) -> object:
    return table.sets, table.edition, [seat.name for seat in table.seats]


TABLE = UserFile("table", "Your table", TableFile("bmref-table", 1, None, ()))


def sets_at_table(library: Library) -> list[str]:
    """Their codes; none if there is no table."""
    table = TABLE.read().table
    return [code for code in table.sets if code in library.sets] if table else []
