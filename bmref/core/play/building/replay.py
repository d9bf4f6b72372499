"""Moves of the Build phase may be recorded in any order, and all come before the one reveal.

The table keeps the position before the reveal. An early move is made there, and the reveal is then worked out afresh,
followed by the later moves: those that answer the reveal, and uses of the Adventure phase.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.play.building.reveal import reveal
from bmref.core.play.building.unrevealed import before_reveal, numbered_as, shown_slots, with_new_rooms
from bmref.core.play.unknowns.answers import Change, events, on_board, table_after, with_notes
from bmref.core.play.unknowns.attempt import Attempt, Event, Explored, explore
from bmref.core.play.uses.triggers import resolve_narrowed
from bmref.core.table.line import write_line
from bmref.core.table.moves import Build, DestroyRoom, Use
from bmref.core.table.table import LaterMove, Position, Table, Turn
from bmref.core.verdicts.findings import phrase, say
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import window

C = TypeVar("C", bound=Change)


def is_open(table: Table) -> bool:
    """The Build phase can still be replayed."""
    return table.kept and table.turn.phase != "adventure"


def made_early(
    table: Table, seat: int, make: Callable[[Table], C], start: Position | None = None, advice: str = ""
) -> C:
    """A move before the reveal. `start` takes the place of the position that it is made in.

    `advice` goes with the warning that it has changed what the reveal did.
    """
    earlier, turn = before_reveal(table), table.turn
    change = make(earlier.at(start) if start else earlier)
    shown = on_board(change, table, seat)
    change = replace(change, dungeon=shown.dungeon, board=shown.board)
    if change.table is None:
        return change
    after = with_new_rooms(change.table, face_down=False)
    if turn.unrevealed or any(stack.hidden for one in after.seats for stack in one.stacks):
        after, then, notes = revealed(after, turn.after_reveal)
        repeats = turn.unrevealed and (then or notes)  # some of this was told with an earlier move
        earlier = with_new_rooms(earlier, face_down=False)
        _, then_before, notes_before = revealed(earlier, turn.after_reveal) if repeats else (after, [], [])
        change = replace(change, then=(*change.then, *_without(then, then_before)))
        notes += [replace(say("reveal-redone", name=name), advice=advice) for name in _undone(table, after)]
        change = with_notes(change, (note for note in notes if note not in notes_before))
    return replace(change, table=after, after=write_line(after.seats[seat]))


def _undone(shown: Table, after: Table) -> list[str]:
    """The Level Ups of the reveal, and the picks that it made, which no longer stand."""

    def picks(table: Table) -> list[tuple[str, object]]:
        bosses = [seat.boss.card.label for seat in table.seats if seat.boss and seat.boss.leveled]
        found: list[tuple[str, object]] = [(phrase("level-up-of", name=boss), None) for boss in bosses]
        for e in table.resolved:
            picked = e.targets or (e.taken and e.taken.name) or e.taken_card
            if picked and e.ability.when.startswith(("level-up", "built")):
                found.append((phrase("effect-of" if e.room else "level-up-of", name=e.name), picked))
        return found

    kept = picks(after)
    return [pick[0] for pick in picks(shown) if pick not in kept]


def _without(found: list[Event], known: list[Event]) -> list[Event]:
    left = list(found)
    for event in known:
        alike = [other for other in left if (other.text, other.player) == (event.text, event.player)]
        if alike:
            left.remove(alike[0])
    return left


def made_late(table: Table, later: LaterMove, change: C) -> C:
    """`change` is the move as it was made on the table as shown. It is kept, to be made again."""
    if change.table is None or not is_open(table):
        return change
    turn = table.turn
    later = replace(later, slots=shown_slots(table), identities=table.identities)
    turn = Turn(turn.number, turn.phase, turn.unrevealed or table.position, (*turn.after_reveal, later))
    after = replace(change.table, turn=turn)
    start = table.turn.unrevealed
    if start and len(_answers(table.at(start), turn.after_reveal)) == len(turn.after_reveal):
        after = revealed(after.at(start), turn.after_reveal)[0]
    return replace(change, table=after, after=write_line(after.seats[later.move.seat]))


def revealed(table: Table, later: tuple[LaterMove, ...]) -> tuple[Table, list[Event], list[Message]]:
    """From the position before the reveal to the table as it is shown, with what that sets off and what it warns of."""

    start = replace(table.renumbered(), turn=Turn(table.turn.number, table.turn.phase))
    answers = _answers(start, later)
    explored = _reveal_with(start, answers) if answers else None
    if explored is None or table_after(explored) is None:
        answers, explored = [], explore(start, "build", partial(_reveal, []), lambda _: None, anyway=True)
    now = table_after(explored) or explored.attempts[0][0].table.renumbered()
    then, notes, kept = list(events(explored)), list(explored.findings), []
    for place, move in enumerate(later):
        if place < len(answers) and answers[place] not in explored.attempts[0][0].named:
            kept.append(move)
            continue
        change = _made_again(numbered_as(replace(now, identities=move.identities), move.slots), move)
        if change and change.table:
            now = replace(change.table, identities=max(now.identities, change.table.identities))
            then += change.then
            kept.append(move)
        else:
            name = f"destroying slot {move.move.at}" if isinstance(move.move, DestroyRoom) else move.move.card.label
            notes.append(say("move-dropped", name=name))
    turn = Turn(start.turn.number, start.turn.phase, start.position, tuple(kept)) if is_open(table) else start.turn
    return replace(now, turn=turn), then, notes


def _answers(table: Table, later: tuple[LaterMove, ...]) -> list[Use]:
    """The choices for what the reveal sets off. Each is made in its place in XP order, whenever it was recorded."""
    uses: list[Use] = []
    for move in later:
        use = move.move
        if not isinstance(use, Use) or use.phase:
            break
        seat = use.to if use.on and use.to is not None else use.seat
        shown = numbered_as(table, move.slots).seats[seat].slots
        if not all(slot in shown for slot in use.on):
            break
        uses.append(replace(use, on=tuple(shown.index(slot) + 1 for slot in use.on)))
    return uses


def _reveal(answers: list[Use], attempt: Attempt) -> bool:
    attempt.named = list(answers)
    reveal(attempt, attempt.table.playing)
    resolve_narrowed(attempt)
    return True


def _reveal_with(table: Table, answers: list[Use]) -> Explored[bool] | None:
    """None if one of them picks what is not there at its moment."""
    try:
        return explore(table, "build", partial(_reveal, answers), lambda _: None)
    except BadInput:
        return None


def _made_again(table: Table, later: LaterMove) -> Change | None:
    move = later.move
    if isinstance(move, Use):
        from bmref.core.play.uses.outside_run import make_uses

        moment = window("adventure", "before-entry") if move.phase == "adventure" else window("build")
        return make_uses(table, (move, *later.cancels), moment, later.anyway)
    if move.at != "new" and move.at not in table.seats[move.seat].slots:
        return None
    if isinstance(move, Build):
        from bmref.core.play.building.placing import build

        return build(table, move, later.anyway)
    from bmref.core.play.building.destroy import destroy

    return destroy(table, move, later.anyway)


def at_bait(table: Table) -> Table:
    """Without the uses of the Adventure phase that have been recorded ahead of it."""
    turn = table.turn
    sooner = tuple(move for move in turn.after_reveal if not _ahead_of_bait(move))
    if turn.unrevealed is None or len(sooner) == len(turn.after_reveal):
        return table
    return revealed(table.at(turn.unrevealed), sooner)[0]


def _ahead_of_bait(later: LaterMove) -> Use | None:
    return later.move if isinstance(later.move, Use) and later.move.phase == "adventure" else None


def after_bait(table: Table, lure: Callable[[Table], Table]) -> Table:
    """If one of those uses asks how many Heroes were lured, they are made again now that this is known."""
    ahead = [(later, use) for later in table.turn.after_reveal if (use := _ahead_of_bait(later))]
    if not any(a.only_if and a.only_if.count == "lured" for _, use in ahead for a in use.card.abilities):
        return lure(table)
    after = lure(replace(at_bait(table), identities=table.identities))
    for later, _ in ahead:
        change = _made_again(numbered_as(after, later.slots), later)
        if change is None or change.table is None:
            return lure(table)
        after = change.table
    return after
