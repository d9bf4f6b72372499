"""Paying for a use: coins, Spells, counters, a room, or a Level Three's reset."""

from bmref.engine.choices import ask_for, candidates, coin_price, spell_price, takes_room
from bmref.engine.findings import say_of
from bmref.engine.play import Play
from bmref.engine.stacks import destroy_room
from bmref.model.moves import Use
from bmref.model.seat import Stack
from bmref.model.table import Power


def pay(play: Play, power: Power, use: Use) -> None:
    if power.by_opponent:
        _pay_as_opponent(play, power)
        return
    index, pays = power.seat, power.ability.pays
    seat = play.table.seats[index]
    if seat.coins is not None:
        play.table = play.table.with_seat(index, coins=max(0, seat.coins - coin_price(power, power.number)))
    if seat.spells is not None:
        play.table = play.table.with_seat(index, spells=max(0, seat.spells - spell_price(power)))
    if own := seat.holding(power.room):
        if pays.counters:
            play.table = play.table.with_stack(index, own.slot, counters=max(0, (own.counters or 0) - pays.counters))
        if power.ability.level == 3:
            play.table = play.table.with_miniboss(index, own, level=1, reset=True)
            play.findings.append(say_of("level-three-resets", power))
    for slot in _given_up(play, power, use):
        destroy_room(play, index, play.table.seats[index].stack(slot), index)


def _given_up(play: Play, power: Power, use: Use) -> list[int]:
    rooms, view = power.ability.pays.destroy, play.view(power.seat)
    slots = [stack.slot for stack in candidates(view, rooms, power)] if rooms else []
    if not takes_room(power) or not slots:
        return slots
    if use.destroying in view.seat.slots:
        return [use.destroying]
    return [play.choose(slots, ask_for(power, [f"destroying {slot}" for slot in slots]))]


def _pay_as_opponent(play: Play, power: Power) -> None:
    """The cost is taken as paid. A kept table shows the opponent's cards too, so their Level Three is reset there."""
    ability = power.ability
    if not (play.table.kept and ability.declared):
        return
    if ability.level == 3:
        _reset_opponent(play, power)
    elif ability.pays.destroy or ability.pays.any_coins or ability.coins:
        play.findings.append(say_of("opponent-cost", power))


def _reset_opponent(play: Play, power: Power) -> None:
    holders = [
        (index, stack)
        for index, seat in enumerate(play.table.seats)
        for stack in seat.stacks
        if index != power.seat and power.user in (None, index) and _shows_level_three(stack, power)
    ]
    if len(holders) == 1:
        index, stack = holders[0]
        play.table = play.table.with_miniboss(index, stack, level=1, reset=True)
    else:
        play.findings.append(say_of("several-to-reset" if holders else "none-to-reset", power))


def _shows_level_three(stack: Stack, power: Power) -> bool:
    return stack.miniboss is not None and stack.miniboss.card.id == power.card.id and stack.miniboss.level == 3
