"""What a line says must have happened, and what was assumed about the game."""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.engine.findings import Finding, say, say_of
from bmref.engine.view import View, effects, stack_powers
from bmref.model.ability import Topic
from bmref.model.effects import AddTokens, ExtraBuild, Lasting
from bmref.model.seat import MAX_ROOMS, Boss, Miniboss, Room, Seat, Stack
from bmref.model.table import Power, Table


def seated(table: Table, seat: Seat, index: int | None = None) -> Table:
    """The table with a seat that was read from a line: a further one, or in place of the one at `index`.

    A card that was already there keeps its identity, and with it whatever was cast on it this turn.
    """
    before = [] if index is None else list(table.seats[index].pieces())
    last = table.identities

    def identity(piece: Room | Miniboss | Boss) -> int:
        nonlocal last
        for old in before:
            if (old.card.id, old.card.name) == (piece.card.id, piece.card.name):
                before.remove(old)
                return old.identity
        last += 1
        return last

    stacks = []
    for stack in seat.stacks:
        rooms = tuple(replace(room, identity=identity(room)) for room in stack.rooms)
        miniboss = stack.miniboss and replace(stack.miniboss, identity=identity(stack.miniboss))
        stacks.append(replace(stack, rooms=rooms, miniboss=miniboss))
    seat = replace(seat, stacks=tuple(stacks), boss=seat.boss and replace(seat.boss, identity=identity(seat.boss)))
    index = len(table.seats) if index is None else index
    seats = (*table.seats[:index], seat, *table.seats[index + 1 :])
    resolved = tuple(power for power in table.resolved if not (power.implied and power.seat == index))
    return _with_implied(replace(table, seats=seats, identities=last, resolved=resolved), index)


def room_count(seat: Seat) -> int:
    """For Level Up. A deactivated room does not count, and one under a face-down card still does."""
    return sum(not stack.deactivated and (not stack.face_down or len(stack.rooms) > 1) for stack in seat.stacks)


def _with_implied(table: Table, index: int) -> Table:
    seat = table.seats[index]
    if seat.boss and not seat.boss.leveled and room_count(seat) == MAX_ROOMS:
        table = table.with_seat(index, boss=replace(seat.boss, leveled=True, inferred=True))
    for stack in seat.stacks:
        for power in [*_when_built(stack, index), *_level_three(stack, index)]:
            ability = power.ability
            if ability.optional or ability.cost or ability.aim != "yours" or any(e.option for e in ability.does):
                continue
            if any(power.is_same(other) for other in table.resolved) or (ability.level and ability.target):
                continue
            counters = sum(e.amount for _, e in effects([power], AddTokens) if e.token == "counter")
            if counters and stack.counters is None and stack.damage is None and stack.active:
                table = table.with_stack(index, stack.slot, counters=counters)
            elif not (ability.duration and any(isinstance(effect, Lasting) for effect in ability.does)):
                continue
            table = table.with_resolved(replace(power, implied=True, targets=None if ability.target else ()))
    return table


def _when_built(stack: Stack, index: int) -> list[Power]:
    powers = stack_powers(stack, index) if stack.new else ()
    return [power for power in powers if power.ability.when in ("built", "built-or-uncovered")]


def _level_three(stack: Stack, index: int) -> list[Power]:
    miniboss = stack.miniboss
    if not (miniboss and miniboss.reset):
        return []
    used = (ability for ability in miniboss.card.abilities if ability.level == 3)
    return [Power(miniboss.card, ability, index, index, miniboss.identity, stack.identity) for ability in used]


def inferences(view: View, topic: Topic) -> Iterator[Finding]:
    """Names what was inferred from the line, and warns of what it leaves open, as far as they bear on the topic."""
    seat, resolved = view.seat, view.table.resolved
    for power in resolved:
        if power.implied and power.seat == view.index and topic in power.ability.affects:
            yield say_of("assumed-reset" if power.ability.level else "assumed-new", power)
    if view.table.kept:
        return
    for stack in seat.stacks:
        for power in [*_when_built(stack, view.index), *_level_three(stack, view.index)]:
            if _bears(power, topic) and not any(power.is_same(other) for other in resolved):
                yield say_of("reset-left-choice" if power.ability.level else "built-left-choice", power)
    if not seat.boss:
        return
    if seat.boss.inferred:
        yield say("assumed-five-rooms", seat.boss.card)
    for ability in seat.boss.card.abilities if len(seat.stacks) == MAX_ROOMS else ():
        power = Power(seat.boss.card, ability, view.index, view.index, seat.boss.identity)
        if not _bears(power, topic) or any(power.is_same(other) for other in resolved):
            continue
        if ability.when == "level-up" and not ability.permanent:
            if seat.boss.leveled and any(stack.new for stack in seat.stacks):
                yield say_of("level-up-perhaps-now", power)
        elif not seat.boss.leveled:
            yield say_of("level-up-left-out", power)


def _bears(power: Power, topic: Topic) -> bool:
    """A build that a card grants is ruled on by itself."""
    return topic in power.ability.affects and not power.ability.has(ExtraBuild)
