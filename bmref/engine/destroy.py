"""What happens when the top room of a slot is destroyed?"""

from bmref.engine.answers import Change, changed
from bmref.engine.findings import Finding, phrase, say, say_of, unread
from bmref.engine.play import Play, explore
from bmref.engine.stacks import destroy_room
from bmref.engine.triggers import resolve_triggers
from bmref.engine.verdict import decide
from bmref.model import Value, extend
from bmref.model.line import write_line
from bmref.model.moves import DestroyRoom
from bmref.model.table import Table
from bmref.model.words import listing


class MinibossAt(Value, frozen=True):
    name: str
    at: int
    level: int


class Destruction(Change, frozen=True, kw_only=True):
    """`dungeon` and `board` are the dungeon afterwards, or the same one if nothing was destroyed."""

    rooms: int
    discarded: tuple[str, ...]
    minibosses: tuple[MinibossAt, ...]


def destroy(table: Table, move: DestroyRoom, anyway: bool = False) -> Destruction:
    """The dungeon's owner is taken to be the one who destroys it."""
    explored = explore(table, None, lambda play: _destroy(play, move), lambda _: None, anyway)
    discarded = explored.results[0] if explored.results else ()
    findings = [*explored.findings, *unread(table.seats[move.seat].face_up())]
    verdict = decide(findings, table.game.house, phrase("headline-discard", cards=listing(discarded)))
    change = changed(verdict, table, move.seat, explored, anyway)
    seat = (change.table or table).seats[move.seat]
    held = tuple(MinibossAt(s.miniboss.card.name, s.slot, s.miniboss.level) for s in seat.stacks if s.miniboss)
    return extend(
        change, Destruction, dungeon=write_line(seat), board=seat, rooms=len(seat.stacks), discarded=discarded,
        minibosses=held,
    )  # fmt: skip


def _destroy(play: Play, move: DestroyRoom) -> tuple[str, ...]:
    stack = play.table.seats[move.seat].stack(move.at)
    if not stack.active:
        play.refuse([say("deactivated-stays" if stack.deactivated else "face-down-stays", slot=move.at)])
    destroy_room(play, move.seat, stack, move.seat)
    notes: list[Finding] = [say("assumed-may-destroy"), *unread(room.card for room in stack.rooms[1:2])]
    notes += [say_of("now-resolve", power) for power, _ in play.set_off if "uncovered" in power.ability.when]
    if play.table.turn.phase == "adventure":
        notes.append(say("hero-if-inside"))
    resolve_triggers(play)
    play.findings += notes
    return tuple(play.discarded)
