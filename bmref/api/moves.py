"""Moves at a table. Each gives its `resolve` call's verdict, whose `table` is the table afterwards.

That is None if the move is not made. It is made on a yes, or `anyway` if the cards can lie so at all.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from bmref.api.heroes import read_heroes
from bmref.api.options import place_to_build, read_slot, slot_to_destroy
from bmref.api.question import Question, consult, one_or_many
from bmref.api.reading import read_use, read_uses, revealed
from bmref.engine.answers import Change
from bmref.errors import BadInput
from bmref.model.moves import Build, DestroyRoom, NextTurn, Promote, Run
from bmref.model.seat import Seat
from bmref.model.table import Table
from bmref.model.words import count, listing

if TYPE_CHECKING:
    from bmref.engine.adventure import Adventure
    from bmref.engine.destroy import Destruction
    from bmref.engine.next_turn import TurnEnd

C = TypeVar("C", bound=Change)
Who = str | int


def table_build(table: Table, who: Who, card: str, at: int | str, *, anyway: bool = False) -> Change:
    """Build a room or a miniboss at a slot or in a "new" one, and reveal it."""
    from bmref.engine.build import build

    def move(question: Question, seat: Seat) -> Change:
        built = question.namer.card(card)
        place = place_to_build(at, seat)
        return build(question.table(seat), Build(built, place, question.index), anyway)

    return _made(table, who, anyway, move)


def table_promote(table: Table, who: Who, at: int | str | None = None, *, anyway: bool = False) -> Change:
    """Promote the miniboss at a slot. The slot may be left out where the dungeon has only one."""
    from bmref.engine.promote import promote

    def move(question: Question, seat: Seat) -> Change:
        hosts = [stack.slot for stack in seat.stacks if stack.miniboss]
        if (slot := read_slot(hosts[0] if at is None and len(hosts) == 1 else at, seat)) is None:
            mend = f"Say which with --at {listing(hosts, 'or')}." if hosts else "There is nothing to promote."
            raise BadInput(f"{seat.name} has {count(len(hosts), 'miniboss')}. {mend}")
        return promote(question.table(seat), Promote(slot, question.index), anyway)

    return _made(table, who, anyway, move)


def table_destroy(table: Table, who: Who, at: int | str, *, anyway: bool = False) -> "Destruction":
    """Destroy the top room of a slot."""
    from bmref.engine.destroy import destroy

    def move(question: Question, seat: Seat) -> "Destruction":
        slot = slot_to_destroy(at, seat)
        return destroy(question.table(seat), DestroyRoom(slot, question.index), anyway)

    return _made(table, who, anyway, move)


def table_use(table: Table, who: Who, use: str, *, anyway: bool = False) -> Change:
    """A Spell or an ability in the Build phase, acting on this player's dungeon. It lasts until `table_next`."""
    from bmref.engine.use import make_use

    def move(question: Question, seat: Seat) -> Change:
        made = read_use(question.namer, use, seat, question.index)
        return make_use(question.table(seat), made, anyway)

    return _made(table, who, anyway, move)


def table_run(
    table: Table, who: Who, hero: int | str | Sequence[int | str], *, uses: Sequence[str] = (), anyway: bool = False
) -> "Adventure":
    """Run one Hero, or several in a row, through this player's dungeon."""
    from bmref.engine.adventure import adventure

    def move(question: Question, seat: Seat) -> "Adventure":
        heroes = read_heroes(question.namer, one_or_many(hero))
        if not heroes:
            raise BadInput("Say which Hero runs, such as --hero 6.")
        made = read_uses(question.namer, one_or_many(uses), seat, question.index, len(heroes))
        return adventure(question.table(revealed(seat)), Run(heroes, made, question.index), anyway)

    return _made(table, who, anyway, move)


def table_next(table: Table, *, heroes_out: bool = False, anyway: bool = False) -> "TurnEnd":
    """End the turn, with its marks and effects, and see whether anybody has won."""
    from bmref.engine.next_turn import next_turn

    end = next_turn(table, NextTurn(heroes_out))
    return end if end.verdict == "yes" or anyway else replace(end, table=None)


def _made(table: Table, who: Who, anyway: bool, move: Callable[[Question, Seat], C]) -> C:
    def answer(question: Question) -> C:
        seat = question.seat(None)
        if seat.out and not anyway:
            raise BadInput(f"{seat.name} is out of the game. If not, correct the Wounds with `bmref table set`.")
        return move(question, seat)

    return consult({"table": table, "who": who}, answer, one_table=True)
