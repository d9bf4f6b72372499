"""Every move, behind two calls: may it be made, and what is the table afterwards."""

from typing import assert_never

from bmref.engine.adventure import adventure
from bmref.engine.answers import Change
from bmref.engine.build import build
from bmref.engine.destroy import destroy
from bmref.engine.next_turn import TurnEnd, next_turn
from bmref.engine.play import Event
from bmref.engine.promote import promote
from bmref.engine.use import make_use
from bmref.errors import BadInput
from bmref.model.moves import Build, DestroyRoom, Move, NextTurn, Promote, Run, Use
from bmref.model.table import Table


def check(table: Table, move: Move, anyway: bool = False) -> Change | TurnEnd:
    """The verdict on a move, with what it would do. `anyway` works that out even where it is not allowed."""
    match move:
        case Build():
            return build(table, move, anyway)
        case Promote():
            return promote(table, move, anyway)
        case DestroyRoom():
            return destroy(table, move, anyway)
        case Use():
            return make_use(table, move, anyway)
        case Run():
            return adventure(table, move, anyway)
        case NextTurn():
            return next_turn(table, move)
        case _:
            assert_never(move)


def apply(table: Table, move: Move) -> tuple[Table, tuple[Event, ...]]:
    """The table after the move, and what it set off. It does not ask whether the move is allowed: `check` does."""
    result = check(table, move, anyway=True)
    if result.table is None:
        raise BadInput(f"{result.headline}. {result.reasons[0].text} So the table afterwards cannot be worked out.")
    return result.table, result.then
