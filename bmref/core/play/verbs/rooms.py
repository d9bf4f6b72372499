"""What cards do to rooms, minibosses and bosses."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.building.level_up import level_up
from bmref.core.play.dungeon.counts import size, tokens
from bmref.core.play.dungeon.rooms import select
from bmref.core.play.dungeon.stacks import deactivate_room, destroy_room, move_stacks, remove_top, with_top
from bmref.core.play.dungeon.treasure import boss_icons
from bmref.core.play.dungeon.view import View, is_heros
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import announce, listeners
from bmref.core.play.verbs.coins import pass_coins
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.seat import Stack
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import ask_for, kind_unknown, say_of


def _meant(attempt: Attempt, rooms: verbs.Rooms, effect: Effect) -> list[Stack]:
    """Where a room's kind is unknown, it is tried both ways."""
    chosen: list[Stack] = []
    for stack, sure in select(attempt.view(effect.seat), rooms, effect):
        if rooms.where == "first" and len(chosen) == rooms.many:
            break
        if sure or attempt.choose([True, False], kind_unknown(effect, stack.slot)):
            chosen.append(stack)
    return chosen


def destroy(attempt: Attempt, verb: verbs.Destroy, effect: Effect) -> None:
    """Where each opponent must pick a room of their own, it is they who destroy it."""
    by = None if is_heros(effect) else effect.seat if effect.ability.each else effect.user
    for stack in _meant(attempt, verb.to, effect):
        destroy_room(attempt, effect.seat, stack, by)


def deactivate(attempt: Attempt, verb: verbs.Deactivate, effect: Effect) -> None:
    for stack in _meant(attempt, verb.to, effect):
        deactivate_room(attempt, effect.seat, stack)


def reactivate(attempt: Attempt, verb: verbs.Reactivate, effect: Effect) -> None:
    stacks = attempt.table.seats[effect.seat].stacks
    attempt.table = attempt.table.with_seat(effect.seat, stacks=tuple(replace(s, deactivated=False) for s in stacks))
    if any(stack.deactivated for stack in stacks):
        level_up(attempt, effect.seat)


def lift(attempt: Attempt, verb: verbs.Lift, effect: Effect) -> None:
    for stack in _meant(attempt, verb.to, effect):
        covered = list({room.card.label: room for room in stack.rooms[1:]}.values())
        covered = [room for room in covered if room.card == effect.taken_card] or covered
        if not covered:
            continue
        uses = [Use(effect.card, effect.seat, taking_card=room.card) for room in covered]
        room = attempt.choose(covered, ask_for(effect, [f"taking {room.card.label}" for room in covered], uses))
        with_top(attempt, effect.seat, stack, (room, *(other for other in stack.rooms if other is not room)))
        announce(attempt, "uncovered", effect.seat, effect.seat, room.identity)


def reverse(attempt: Attempt, verb: verbs.Reverse, effect: Effect) -> None:
    """When the whole dungeon turns round, its deactivated rooms move too."""
    stacks = attempt.table.seats[effect.seat].stacks
    moved = list(stacks) if verb.to.where == "all" else _meant(attempt, verb.to, effect)
    move_stacks(attempt, effect.seat, moved[::-1])


def rearrange(attempt: Attempt, verb: verbs.Rearrange, effect: Effect) -> None:
    stacks = [attempt.table.seats[effect.seat].holding(room) for room in effect.targets or ()]
    move_stacks(attempt, effect.seat, [stack for stack in stacks if stack])


def take_back(attempt: Attempt, verb: verbs.TakeBack, effect: Effect) -> None:
    for stack in _meant(attempt, verb.to, effect):
        if verb.kind == "room":
            attempt.discarded.append(stack.top.name)
            remove_top(attempt, effect.seat, stack)
        elif stack.miniboss:
            attempt.discarded.append(stack.miniboss.card.name)
            attempt.table = attempt.table.with_stack(effect.seat, stack.slot, miniboss=None)


def unbuild(attempt: Attempt, verb: verbs.Unbuild, effect: Effect) -> None:
    """It comes before the reveal, so a room that is marked as new was face down then. Nothing is uncovered."""
    poached = any(old.ability.has(verbs.Poach) for old in attempt.table.resolved)
    for index, seat in enumerate(attempt.table.seats):
        for stack in seat.stacks:
            if stack.face_down or stack.new:
                attempt.discarded.append(stack.top.name)
                with_top(attempt, index, stack, stack.rooms[1:])
            elif (miniboss := stack.miniboss) and (miniboss.face_down or (miniboss.new and not poached)):
                if attempt.disputed(say_of("miniboss-under-ban", effect, miniboss=miniboss.card.label)):
                    continue
                attempt.discarded.append(miniboss.card.name)
                attempt.table = attempt.table.with_stack(index, stack.slot, miniboss=None)
                if seat.coins is not None and not miniboss.face_down:  # it was paid for at the reveal
                    attempt.table = attempt.table.with_seat(index, coins=seat.coins + 1)


def forgo_build(attempt: Attempt, verb: verbs.ForgoBuild, effect: Effect) -> None:
    if effect.user is not None:
        attempt.table = attempt.table.with_seat(effect.user, built=True)


def poach(attempt: Attempt, verb: verbs.Poach, effect: Effect) -> None:
    user = effect.user
    for stack in _meant(attempt, verbs.Rooms("target"), effect):
        if miniboss := stack.miniboss:
            attempt.table = attempt.table.with_stack(effect.seat, stack.slot, miniboss=None)
            pass_coins(attempt, user, effect.seat, miniboss.level)
            if user is not None and effect.number:
                attempt.table = attempt.table.with_stack(user, effect.number, miniboss=replace(miniboss, new=True))
                announce(attempt, "miniboss-played", user, user)


def _as_copied(table: Table, seat: int, copier: int) -> View:
    """The choice may be recorded late, but a lower XP that levels up in the same reveal has yet to do so."""
    boss, own = table.seats[seat].boss, table.seats[copier].boss
    if boss and own and boss.just_leveled and own.just_leveled and (boss.card.xp or 0) < (own.card.xp or 0):
        table = table.with_seat(seat, boss=replace(boss, leveled=False))
    return View(table, seat)


def copy_boss(attempt: Attempt, verb: verbs.CopyBoss, effect: Effect) -> None:
    table, card = attempt.table, effect.taken_card
    boss = table.seats[effect.seat].boss
    if boss is None or card is None:
        return
    if verb.what == "ability":
        attempt.table = table.with_seat(effect.seat, boss=replace(boss, copied=card))
        fired = listeners(attempt, "level-up", effect.seat, effect.seat)
        attempt.set_off += [(found, sure) for found, sure in fired if found.card.id == card.id]
        return
    seats = [index for index in table.opponents(effect.seat) if card in table.seats[index].cards()]
    gained = boss_icons(_as_copied(table, seats[0], effect.seat), lasting=True).known if seats else card.treasure
    if gained is not None and boss.card.treasure is not None:
        treasure = tuple(sorted((*boss.card.treasure, *gained), key=verbs.TREASURES.index))
        attempt.table = table.with_seat(effect.seat, boss=replace(boss, treasure=treasure))


def set_off(attempt: Attempt, verb: verbs.SetOff, effect: Effect) -> None:
    for stack in _meant(attempt, verb.to, effect):
        for event in verb.events:
            fired = listeners(attempt, event, effect.seat, effect.seat, stack.identity)
            own = [(found, sure) for found, sure in fired if found.source == stack.identity]
            attempt.set_off += [pair for pair in own if pair not in attempt.set_off]


def add_tokens(attempt: Attempt, verb: verbs.AddTokens, effect: Effect) -> None:
    number = size(attempt.view(effect.seat), verb, effect).exact
    for stack in _meant(attempt, verb.to, effect):
        just_built = stack.new and "built" in effect.ability.when
        lying = tokens(replace(stack, tokens_known=True) if just_built else stack, verb.token).exact
        total = None if lying is None or number is None else max(0, lying + number)
        changes = {"counters" if verb.token == "counter" else "coins": total}
        attempt.table = attempt.table.with_stack(effect.seat, stack.slot, **changes)
