"""What a line says must have happened, and what was assumed about the game."""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.ability import Topic
from bmref.core.cards.effects import AddTokens, ExtraBuild, Lasting
from bmref.core.play.dungeon.view import View, stack_effects, with_verb
from bmref.core.table.effect import Effect
from bmref.core.table.seat import MAX_ROOMS, Boss, Miniboss, Room, Seat, Stack
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import say, say_of
from bmref.core.verdicts.messages import Message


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
    resolved = tuple(effect for effect in table.resolved if not (effect.implied and effect.seat == index))
    return _with_implied(replace(table, seats=seats, identities=last, resolved=resolved), index)


def _with_implied(table: Table, index: int) -> Table:
    seat = table.seats[index]
    if seat.boss and not seat.boss.leveled and seat.room_count >= MAX_ROOMS:
        table = table.with_seat(index, boss=replace(seat.boss, leveled=True, inferred=True))
    for effect in _lasting_level_ups(table, index):
        table = table.with_resolved(replace(effect, implied=True, targets=None))
    for stack in seat.stacks:
        for effect in [*_when_built(stack, index), *_level_three(stack, index)]:
            ability = effect.ability
            if ability.optional or ability.cost or ability.aim != "yours" or any(e.option for e in ability.does):
                continue
            if any(effect.is_same(other) for other in table.resolved) or (ability.level and ability.target):
                continue
            counters = sum(e.amount for _, e in with_verb([effect], AddTokens) if e.token == "counter")
            if counters and stack.counters is None and stack.damage is None and stack.active:
                table = table.with_stack(index, stack.slot, counters=counters)
            elif not (ability.duration and any(isinstance(verb, Lasting) for verb in ability.does)):
                continue
            table = table.with_resolved(replace(effect, implied=True, targets=None if ability.target else ()))
    return table


def _lasting_level_ups(table: Table, index: int) -> list[Effect]:
    """A boss that has levelled up has aimed these at some room, unless a damage mark already shows where."""
    seat = table.seats[index]
    boss = seat.boss
    if boss is None or not boss.leveled or any(stack.damage and stack.damage.added for stack in seat.stacks):
        return []
    lasting = [ability for ability in boss.card.abilities if ability.permanent and ability.target]
    effects = [Effect(boss.card, ability, index, index, boss.identity) for ability in lasting]
    return [effect for effect in effects if not any(effect.is_same(other) for other in table.resolved)]


def _when_built(stack: Stack, index: int) -> list[Effect]:
    effects = stack_effects(stack, index) if stack.new else ()
    return [effect for effect in effects if effect.ability.when in ("built", "built-or-uncovered")]


def _level_three(stack: Stack, index: int) -> list[Effect]:
    miniboss = stack.miniboss
    if not (miniboss and miniboss.reset):
        return []
    used = (ability for ability in miniboss.card.abilities if ability.level == 3)
    return [Effect(miniboss.card, ability, index, index, miniboss.identity, stack.identity) for ability in used]


def inferences(view: View, topic: Topic) -> Iterator[Message]:
    """Names what was inferred from the line, and warns of what it leaves open, as far as they bear on the topic."""
    seat, resolved = view.seat, view.table.resolved
    for effect in resolved:
        if effect.implied and effect.room and effect.seat == view.index and topic in effect.ability.affects:
            yield say_of("assumed-reset" if effect.ability.level else "assumed-new", effect)
    if view.table.kept:
        return
    for stack in seat.stacks:
        for effect in [*_when_built(stack, view.index), *_level_three(stack, view.index)]:
            if _bears(effect, topic) and not any(effect.is_same(other) for other in resolved):
                yield say_of("reset-left-choice" if effect.ability.level else "built-left-choice", effect)
    if not seat.boss:
        return
    if seat.boss.inferred:
        yield say("assumed-five-rooms", seat.boss.card)
    for ability in seat.boss.card.abilities if len(seat.stacks) == MAX_ROOMS else ():
        effect = Effect(seat.boss.card, ability, view.index, view.index, seat.boss.identity)
        if not _bears(effect, topic) or any(effect.is_same(other) for other in resolved):
            continue
        if ability.when == "level-up" and not ability.permanent:
            if seat.boss.leveled and any(stack.new for stack in seat.stacks):
                yield say_of("level-up-perhaps-now", effect)
        elif not seat.boss.leveled:
            yield say_of("level-up-left-out", effect)


def _bears(effect: Effect, topic: Topic) -> bool:
    """A build that a card grants is ruled on by itself."""
    return topic in effect.ability.affects and not effect.ability.has(ExtraBuild)
