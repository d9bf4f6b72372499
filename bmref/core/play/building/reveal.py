"""The reveal: face-down cards turn up, minibosses are paid for, and bosses may level up."""

from msgspec.structs import replace

from bmref.core.cards.effects import StartLevel
from bmref.core.play.building.level_up import level_up
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import announce, listeners
from bmref.core.play.uses.triggers import resolve_triggers
from bmref.core.table.seat import MAX_ROOMS, Seat, Stack
from bmref.core.verdicts.findings import say

MINIBOSS_PRICE = 1


def reveal(attempt: Attempt, seats: list[int]) -> None:
    """All the cards turn up together. What they set off then resolves a seat at a time, in the order given."""
    before = attempt.table.seats
    for index in seats:
        _turn_up(attempt, index)
    waiting, attempt.set_off = attempt.set_off, []
    for index in seats:
        _set_off(attempt, index, before[index])
    attempt.set_off = waiting
    resolve_triggers(attempt)


def _turn_up(attempt: Attempt, index: int) -> None:
    for stack in attempt.table.seats[index].stacks:
        if stack.face_down:
            attempt.table = attempt.table.with_stack(index, stack.slot, face_down=False, new=True, tokens_known=True)
            # What was aimed at the room beneath ends as it is covered.
            covered = (stack.under.identity,) if stack.under else None
            left = tuple(
                replace(e, targets=()) if covered and e.targets == covered else e for e in attempt.table.resolved
            )
            attempt.table = replace(attempt.table, resolved=left)
    for stack in attempt.table.seats[index].stacks:
        if stack.miniboss and stack.miniboss.face_down:
            _pay_for_miniboss(attempt, index, stack)


def _pay_for_miniboss(attempt: Attempt, index: int, stack: Stack) -> None:
    coins = attempt.table.seats[index].coins
    if stack.miniboss and coins is not None and coins < MINIBOSS_PRICE:
        attempt.discarded.append(stack.miniboss.card.name)
        attempt.findings.append(say("miniboss-unpaid", stack.miniboss.card))
        attempt.table = attempt.table.with_stack(index, stack.slot, miniboss=None)
        return
    level = max([1, *(verb.level for _, verb in attempt.view(index).in_force(StartLevel))])
    attempt.table = attempt.table.with_miniboss(index, stack, face_down=False, new=True, level=level)
    if coins is not None:
        attempt.table = attempt.table.with_seat(index, coins=coins - MINIBOSS_PRICE)
    announce(attempt, "miniboss-played", index, index)


def _set_off(attempt: Attempt, index: int, before: Seat) -> None:
    """Level Up comes before the fifth room's own effect."""
    rooms = [stack.identity for stack in before.stacks if stack.face_down]
    built = [found for room in rooms for found in listeners(attempt, "built", index, index, room)]
    seat = attempt.table.seats[index]
    if rooms and before.room_count < MAX_ROOMS:
        level_up(attempt, index)
    if rooms and seat.room_count < len(seat.stacks) == MAX_ROOMS and not (seat.boss and seat.boss.leveled):
        attempt.findings.append(say("level-up-delayed"))
    attempt.set_off += built
    resolve_triggers(attempt)
