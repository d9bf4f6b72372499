"""What can happen to a stack: its top room is destroyed, taken back or deactivated, or it changes places."""

from msgspec.structs import replace

from bmref.engine.events import announce, listeners
from bmref.engine.findings import say
from bmref.engine.play import Play
from bmref.engine.view import effects
from bmref.model.ability import LEVELS
from bmref.model.effects import AddDamage
from bmref.model.seat import Stack


def destroy_room(play: Play, seat: int, stack: Stack, by: int | None) -> None:
    """Only the abilities that were showing beforehand see it go, so the uncovered room's do not."""
    watching = listeners(play, "destroyed", seat, by, stack.identity)
    uncovered = stack.rooms[1].identity if len(stack.rooms) > 1 else 0
    for power, sure in watching:
        boosts_uncovered = any(boost.to.where == "event" for _, boost in effects([power], AddDamage))
        if uncovered or not boosts_uncovered:
            play.set_off.append((replace(power, event=uncovered), sure))
    play.discarded.append(stack.top.name)
    play.findings.append(say("destroyed", stack.top, slot=stack.slot))
    visit = play.hero.visit if play.hero else None
    if visit and visit.room == stack.identity:
        play.findings.append(say("hero-in-destroyed-room"))
    remove_top(play, seat, stack)


def remove_top(play: Play, seat: int, stack: Stack) -> None:
    """Its marks, counters and coins go with the room. A miniboss stays while any room of its stack does."""
    before = play.table.seats[seat]
    miniboss = stack.miniboss
    if len(stack.rooms) > 1:
        left = Stack(stack.slot, stack.rooms[1:], miniboss)
        play.table = play.table.with_seat(
            seat, stacks=tuple(left if s.slot == stack.slot else s for s in before.stacks)
        )
        play.findings.append(say("uncovered", left.top))
        if any(ability.when == "built" for ability in left.top.abilities):
            play.findings.append(say("uncovered-not-built", left.top))
        if miniboss:
            play.findings.append(say("miniboss-stays", miniboss.card, level=LEVELS[miniboss.level]))
        announce(play, "uncovered", seat, seat, left.identity)
        return
    place = before.slots.index(stack.slot)
    play.table = play.table.with_seat(seat, stacks=tuple(s for s in before.stacks if s.slot != stack.slot))
    if miniboss:
        play.discarded.append(miniboss.card.name)
        play.findings.append(say("miniboss-discarded", miniboss.card))
    if place > 0:
        play.findings.append(say("gap-closes"))
    if [other.miniboss is not None for other in before.neighbours(stack.slot)] == [True, True]:
        play.findings.append(say("minibosses-meet"))
    if play.hero and seat == play.runs_at and place < play.hero.ahead:
        play.hero.ahead -= 1


def deactivate_room(play: Play, seat: int, stack: Stack) -> None:
    play.table = play.table.with_stack(seat, stack.slot, deactivated=True, counters=None, coins=None)
    if stack.counters or stack.coins:
        play.findings.append(say("tokens-lost", stack.top))


def reverse_stacks(play: Play, seat: int, moved: list[Stack]) -> None:
    """Whole stacks move, and a Hero goes with the room that it is in."""
    slots = [stack.slot for stack in moved]
    coming = list(moved)
    stacks = tuple(coming.pop() if stack.slot in slots else stack for stack in play.table.seats[seat].stacks)
    play.table = play.table.with_seat(seat, stacks=stacks)
    play.findings.append(say("stacks-move"))
    visit = play.hero.visit if play.hero else None
    if play.hero and visit and visit.slot in slots:
        play.hero.ahead = play.table.seats[seat].slots.index(visit.slot) + 1
