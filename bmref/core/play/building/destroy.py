"""What happens when the top room of a slot is destroyed?"""

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.cards.effects import Destroy
from bmref.core.play.dungeon.stacks import destroy_room
from bmref.core.play.heroes.fates import settle_waiting
from bmref.core.play.unknowns.answers import Change, changed
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.play.uses.triggers import resolve_narrowed, settle
from bmref.core.play.uses.waiting import ways_to_resolve
from bmref.core.table.effect import Effect
from bmref.core.table.line import write_line
from bmref.core.table.moves import DestroyRoom
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, say, say_of, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import decide
from bmref.core.words import listing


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
    explored = explore(table, None, lambda attempt: _destroy(attempt, move), lambda _: None, anyway)
    discarded = explored.results[0] if explored.results else ()
    findings = [*explored.findings, *unread(table.seats[move.seat].face_up())]
    verdict = decide(findings, table.game.house, phrase("headline-discard", cards=listing(discarded)))
    change = changed(verdict, table, move.seat, explored, anyway)
    return with_dungeon_after(extend(change, Destruction, rooms=0, discarded=discarded, minibosses=()), table, move)


def with_dungeon_after(change: Destruction, table: Table, move: DestroyRoom) -> Destruction:
    seat = (change.table or table).seats[move.seat]
    held = tuple(MinibossAt(s.miniboss.card.name, s.slot, s.miniboss.level) for s in seat.stacks if s.miniboss)
    return replace(change, dungeon=write_line(seat), board=seat, rooms=len(seat.stacks), minibosses=held)


def _destroy(attempt: Attempt, move: DestroyRoom) -> tuple[str, ...]:
    stack = attempt.table.seats[move.seat].stack(move.at)
    if not stack.active:
        attempt.refuse([say("deactivated-stays" if stack.deactivated else "face-down-stays", slot=move.at)])
    notes: list[Message] = [say("assumed-may-destroy"), *unread(room.card for room in stack.rooms[1:2])]

    def make(_: Effect | None) -> None:
        destroy_room(attempt, move.seat, stack, move.seat)
        notes.extend(say_of("now-resolve", e) for e, _ in attempt.set_off if "uncovered" in e.ability.when)

    attempt.meet_entrance(move.seat)
    if owed := _settled_by(attempt.table, move):
        settle(attempt, owed, make)
    else:
        make(None)
        resolve_narrowed(attempt)
    if attempt.table.moment.phase == "adventure":
        notes.append(say("hero-if-inside"))
    settle_waiting(attempt)
    attempt.findings += notes
    return tuple(attempt.discarded)


def _settled_by(table: Table, move: DestroyRoom) -> Effect | None:
    for owed in table.owed:
        uses = [use for _, use in ways_to_resolve(table, owed)] if owed.ability.has(Destroy) else []
        if any((use.seat, use.on) == (move.seat, (move.at,)) for use in uses):
            return owed
    return None
