"""What can happen to a stack: its top room is destroyed, taken back or deactivated, or it changes places."""

from msgspec.structs import replace

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.effects import AddDamage
from bmref.core.play.dungeon.view import with_verb
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import announce, listeners
from bmref.core.table.seat import Room, Stack
from bmref.core.verdicts.findings import say


def destroy_room(attempt: Attempt, seat: int, stack: Stack, by: int | None) -> None:
    """Only the abilities that were showing beforehand see it go, so the uncovered room's do not."""
    watching = listeners(attempt, "destroyed", seat, by, stack.identity)
    attempt.note_turn(seat, rooms_destroyed=attempt.table.seats[seat].this_turn.rooms_destroyed + 1)
    uncovered = stack.rooms[1].identity if len(stack.rooms) > 1 else 0
    for effect, sure in watching:
        boosts_uncovered = any(boost.to.where == "event" for _, boost in with_verb([effect], AddDamage))
        if uncovered or not boosts_uncovered:
            attempt.set_off.append((replace(effect, trigger_room=uncovered), sure))
    attempt.discarded.append(stack.top.name)
    attempt.findings.append(say("destroyed", stack.top, slot=stack.slot))
    visit = attempt.hero.visit if attempt.hero else None
    if visit and visit.room == stack.identity:
        attempt.findings.append(say("hero-in-destroyed-room"))
    remove_top(attempt, seat, stack)


def remove_top(attempt: Attempt, seat: int, stack: Stack) -> None:
    """Its marks, counters and coins go with the room. A miniboss stays while any room of its stack does."""
    before = attempt.table.seats[seat]
    miniboss = stack.miniboss
    if len(stack.rooms) > 1:
        with_top(attempt, seat, stack, stack.rooms[1:])
        left = attempt.table.seats[seat].stack(stack.slot)
        attempt.findings.append(say("uncovered", left.top))
        if any(ability.when == "built" for ability in left.top.abilities):
            attempt.findings.append(say("uncovered-not-built", left.top))
        if miniboss:
            attempt.findings.append(say("miniboss-stays", miniboss.card, level=LEVELS[miniboss.level]))
        announce(attempt, "uncovered", seat, seat, left.identity)
        return
    place = before.slots.index(stack.slot)
    with_top(attempt, seat, stack, ())
    if miniboss:
        attempt.discarded.append(miniboss.card.name)
        attempt.findings.append(say("miniboss-discarded", miniboss.card))
    if place > 0:
        attempt.findings.append(say("gap-closes"))
    if [other.miniboss is not None for other in before.neighbours(stack.slot)] == [True, True]:
        attempt.findings.append(say("minibosses-meet"))
    if attempt.hero and seat == attempt.runs_at and place < attempt.hero.ahead:
        attempt.hero.ahead -= 1


def with_top(attempt: Attempt, seat: int, stack: Stack, rooms: tuple[Room, ...]) -> None:
    """The stack now has these rooms, and another on top. With none, its slot is gone."""
    left = [Stack(stack.slot, rooms, stack.miniboss, tokens_known=True)] if rooms else []
    stacks = [new for old in attempt.table.seats[seat].stacks for new in (left if old.slot == stack.slot else [old])]
    attempt.table = attempt.table.with_seat(seat, stacks=tuple(stacks))


def deactivate_room(attempt: Attempt, seat: int, stack: Stack) -> None:
    attempt.table = attempt.table.with_stack(
        seat, stack.slot, deactivated=True, counters=None, coins=None, tokens_known=True
    )
    if stack.counters or stack.coins:
        attempt.findings.append(say("tokens-lost", stack.top))


def move_stacks(attempt: Attempt, seat: int, moved: list[Stack]) -> None:
    """These stacks take one another's places, in this order. A Hero goes with the room that it is in."""
    slots = [stack.slot for stack in moved]
    coming = list(moved)
    stacks = tuple(coming.pop(0) if stack.slot in slots else stack for stack in attempt.table.seats[seat].stacks)
    attempt.table = attempt.table.with_seat(seat, stacks=stacks)
    attempt.findings.append(say("stacks-move"))
    visit = attempt.hero.visit if attempt.hero else None
    if attempt.hero and visit and seat == attempt.runs_at and visit.slot in slots:
        attempt.hero.ahead = attempt.table.seats[seat].slots.index(visit.slot) + 1
