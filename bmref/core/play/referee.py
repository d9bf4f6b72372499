"""Every move, behind two calls: may it be made, and what is the table afterwards.

Each move's module is imported only when that move is made, which keeps a command quick.
"""

from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from bmref.core.cards.effects import FreePromotion
from bmref.core.errors import BadInput
from bmref.core.play.unknowns.answers import Change, overruled
from bmref.core.play.unknowns.attempt import Event
from bmref.core.table.moves import (
    Build,
    ChangeTown,
    DestroyRoom,
    LureHeroes,
    Move,
    NextTurn,
    Promote,
    Run,
    SetSeat,
    Use,
)
from bmref.core.table.table import LaterMove, Table
from bmref.core.verdicts.findings import phrase, say
from bmref.core.verdicts.messages import Message

if TYPE_CHECKING:
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.turn.next_turn import TurnEnd


def check(table: Table, move: Move, anyway: bool = False) -> "Change | Bait | TurnEnd":
    """The verdict on a move, with what it would do. `anyway` works that out even where it is not allowed."""
    if not (anyway or isinstance(move, SetSeat)):
        _check_players(table, move)
    if table.over and not (anyway or isinstance(move, SetSeat)):
        return _game_is_over(table, move)
    result = _result(table, move, anyway)
    if objections := _out_of_order(table, move, result.table):
        result = overruled(result, objections)
        if not anyway:
            return replace(result, table=None, then=())
    after = result.table
    if after is None or isinstance(move, Use) or after.turn.last_spell is None:
        return result
    return replace(result, table=replace(after, turn=replace(after.turn, last_spell=None)))


def apply(table: Table, move: Move) -> tuple[Table, tuple[Event, ...]]:
    """The table after the move, and what it set off. It does not ask whether the move is allowed: `check` does."""
    result = check(table, move, anyway=True)
    if result.table is None:
        raise BadInput(f"{result.headline}. {result.reasons[0].text} So the table afterwards cannot be worked out.")
    return result.table, result.then


def _check_players(table: Table, move: Move) -> None:
    uses = move.uses if isinstance(move, Run) else (move,) if isinstance(move, Use) else ()
    seats = [getattr(move, "seat", None), *(seat for use in uses for seat in (use.user, use.to))]
    for seat in seats:
        if seat is not None and table.seats[seat].out:
            raise BadInput(
                f"{table.player(seat)} is out of the game. If not, correct the Wounds with `bmref table set`."
            )


def _out_of_order(table: Table, move: Move, after: Table | None) -> list[Message]:
    if isinstance(move, LureHeroes | Run):
        if table.turn.phase == "setup":
            return [say("still-setup")]
        return [say("turn-is-ending")] if any(seat.this_turn.ended for seat in table.seats) else []
    if after and isinstance(move, Build | Use) and any(effect.since for effect in table.owed):
        from bmref.core.play.owed import forestalled

        return forestalled(table, move, after)
    return []


def _game_is_over(table: Table, move: Move) -> "Change | Bait | TurnEnd":
    """The answer has the keys that the move's answer always has."""
    won = "" if table.winner is None else phrase("has-won", player=table.player(table.winner))
    if isinstance(move, Run) and move.from_entrance:
        move = replace(move, from_entrance=False)
    return replace(overruled(_result(table, move, False), [say("game-is-over", won=won)]), table=None, then=())


def _result(table: Table, move: Move, anyway: bool) -> "Change | Bait | TurnEnd":
    match move:
        case Build():
            return _build(table, move, anyway)
        case Promote():
            return _promote(table, move, anyway)
        case DestroyRoom():
            return _destroy(table, move, anyway)
        case Use():
            return _use(table, move, anyway)
        case ChangeTown():
            from bmref.core.play.turn.town import change_town

            return change_town(table, move)
        case LureHeroes():
            from bmref.core.play.heroes.bait import lure_heroes

            return lure_heroes(table, anyway)
        case Run():
            from bmref.core.play.heroes.adventure import run_alone

            return run_alone(table, move, anyway)
        case NextTurn():
            from bmref.core.play.turn.next_turn import next_turn

            return next_turn(table, move, anyway)
        case SetSeat():
            from bmref.core.play.turn.correction import set_seat

            return set_seat(table, move)
        case _:
            assert_never(move)


def _use(table: Table, move: Use, anyway: bool) -> Change:
    """A use that grants a promotion makes it too, if it names the room."""
    from bmref.core.play.uses.recording import record_use

    if not (move.on and any(ability.has(FreePromotion) for ability in move.card.abilities)):
        return record_use(table, move, anyway)
    used = record_use(table, replace(move, on=()), anyway)
    return _promote(used.table, Promote(move.on[0], move.seat), anyway) if used.table else used


def _build(table: Table, move: Build, anyway: bool) -> Change:
    """Face down with the other players' cards, unless the reveal or a later use has granted it."""
    from bmref.core.play.building.placing import build
    from bmref.core.play.building.replay import is_open, made_early, made_late

    def early(forced: bool) -> Change:
        def place(earlier: Table) -> Change:
            moment = replace(earlier.moment, phase="setup") if table.turn.phase == "setup" else earlier.moment
            change = build(replace(earlier, moment=moment), move, forced, face_down=True)
            return replace(change, table=change.table and replace(change.table, moment=table.moment))

        return made_early(table, move.seat, place)

    seat = table.seats[move.seat]
    if not is_open(table) or table.moment.phase not in (None, "build"):
        change = build(table, move, anyway)
    elif not seat.built and _was_there(table, move):
        change = early(anyway)
    else:
        change = build(table, move, anyway)
        sooner = early(False) if _was_there(table, move) else change
        change = (
            sooner
            if sooner is not change and sooner.table
            else made_late(table, LaterMove(move, anyway=anyway), change)
        )
    unpaid = any(
        note.rule == "miniboss-reveal-cost" and note.card == (move.card.id or None) for note in change.warnings
    )
    if unpaid and change.table and move.card not in change.table.seats[move.seat].cards():
        return replace(change, headline=phrase("headline-unpaid", name=move.card.label))
    return change


def _was_there(table: Table, move: Build | Promote | DestroyRoom) -> bool:
    """Its slot was there before the reveal."""
    from bmref.core.play.building.unrevealed import before_reveal

    return move.at == "new" or move.at in before_reveal(table).seats[move.seat].slots


def _promote(table: Table, move: Promote, anyway: bool) -> Change:
    from bmref.core.play.building.promote import promote
    from bmref.core.play.building.replay import made_early

    if table.turn.unrevealed and _was_there(table, move):
        return made_early(table, move.seat, lambda earlier: promote(earlier, move, anyway))
    return promote(table, move, anyway)


def _destroy(table: Table, move: DestroyRoom, anyway: bool) -> Change:
    """Before the reveal, unless it is of a room that came into view with it, or settles a choice that is owed."""
    from bmref.core.play.building.destroy import destroy, with_dungeon_after
    from bmref.core.play.building.replay import made_early, made_late
    from bmref.core.play.building.unrevealed import before_reveal

    if table.turn.unrevealed is None:
        return destroy(table, move, anyway)
    room = table.seats[move.seat].stack(move.at).identity
    earlier = before_reveal(table).seats[move.seat].holding(room)
    if earlier and earlier.active and len(table.owed) <= len(table.turn.unrevealed.owed):
        return with_dungeon_after(made_early(table, move.seat, lambda then: destroy(then, move, anyway)), table, move)
    return made_late(table, LaterMove(move, anyway=anyway), destroy(table, move, anyway))
