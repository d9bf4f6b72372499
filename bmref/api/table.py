"""A table as a value, and the moves at it. No call here writes a file.

A move gives its verdict, whose `table` is the table afterwards, or None if the move is not made.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from bmref.api.records import with_records
from bmref.core.questions.oracle import seating
from bmref.core.questions.oracle.move_words import MoveWords, Verb
from bmref.core.questions.oracle.question import one_or_many
from bmref.core.table.table import Table

if TYPE_CHECKING:
    from bmref.core.play.building.destroy import Destruction
    from bmref.core.play.heroes.adventure import Adventure
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.turn.next_turn import TurnEnd
    from bmref.core.play.unknowns.answers import Change

Who = str | int
table_new = with_records(seating.table_new)
table_set = with_records(seating.table_set)


def table_build(table: Table, who: Who, card: str, at: int | str | None = None, *, anyway: bool = False) -> "Change":
    """Build a room or a miniboss at a slot or in a "new" one, and reveal it."""
    return cast("Change", _made(table, "build", who, at, what=card, anyway=anyway))


def table_promote(table: Table, who: Who, at: int | str | None = None, *, anyway: bool = False) -> "Change":
    """Promote the miniboss at a slot. The slot may be left out where the dungeon has only one."""
    return cast("Change", _made(table, "promote", who, at, anyway=anyway))


def table_destroy(table: Table, who: Who, at: int | str, *, anyway: bool = False) -> "Destruction":
    """Destroy the top room of a slot."""
    return cast("Destruction", _made(table, "destroy", who, at, anyway=anyway))


def table_use(table: Table, who: Who, use: str, *, phase: str | None = None, anyway: bool = False) -> "Change":
    """A Spell or an ability, acting on this player's dungeon."""
    return cast("Change", _made(table, "use", who, what=use, phase=phase, anyway=anyway))


def table_town(table: Table, *heroes: str, remove: bool = False) -> "Change":
    """Heroes come to town, the oldest first. `remove` takes them out again, as a correction."""
    return cast("Change", _made(table, "town", heroes=heroes, remove=remove))


def table_bait(table: Table, *, anyway: bool = False) -> "Bait":
    """The Bait phase: each Hero that is lured goes to that dungeon's entrance."""
    return cast("Bait", _made(table, "bait", anyway=anyway))


def table_run(
    table: Table,
    who: Who,
    hero: int | str | Sequence[int | str] = (),
    *,
    uses: Sequence[str] = (),
    anyway: bool = False,
) -> "Adventure":
    """Run one Hero, or several in a row, through this player's dungeon. With none named, all who wait there run."""
    return cast("Adventure", _made(table, "run", who, heroes=one_or_many(hero), uses=one_or_many(uses), anyway=anyway))


def table_next(table: Table, *, heroes_out: bool = False, anyway: bool = False) -> "TurnEnd":
    """End the turn, with its marks and effects, and see whether anybody has won."""
    return cast("TurnEnd", _made(table, "next", heroes_out=heroes_out, anyway=anyway))


def _made(table: Table, verb: Verb, who: Who = "", at: int | str | None = None, **more: Any) -> object:
    from bmref.core.questions.oracle.table_moves import make_move

    return with_records(make_move)(table, MoveWords(verb, str(who), at=None if at is None else str(at), **more))
