"""Can its user pay for the ability?"""

from collections.abc import Iterator

from bmref.core.cards.effects import HandCoins, Poach
from bmref.core.play.dungeon.counts import DIE_FACES, tokens
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.uses.aim import judge_rooms
from bmref.core.play.uses.choices import coin_price, is_cast, spells_discarded, takes_room
from bmref.core.play.uses.meanings import additions
from bmref.core.play.uses.picks import opponent_choices
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import say, say_of
from bmref.core.verdicts.messages import Message
from bmref.core.words import count


def judge_price(view: View, effect: Effect, use: Use) -> Iterator[Message]:
    ability, seat = effect.ability, view.seat
    if ability.die and use.number not in (None, *range(1, DIE_FACES + 1)):
        yield say_of("no-such-roll", effect, number=use.number)
    if ability.has(HandCoins):
        yield from _handing(view, effect, use)
    if effect.user is None or ability.ongoing:
        return
    coins = coin_price(effect, use.number)
    if ability.has(Poach):
        hosts = [stack for stack in view.table.seats[effect.seat].stacks if not use.on or stack.slot in use.on]
        coins = min([stack.miniboss.level for stack in hosts if stack.miniboss] or [0])
    whose = {"player": view.table.player(view.index) + " has" if effect.by_opponent else "you have"}
    if seat.coins is not None and seat.coins < coins:
        yield say_of("too-few-coins", effect, price=count(coins, "coin"), coins=seat.coins, **whose)
    elif coins and seat.coins is None:
        yield say("assumed-coins")
    spells = is_cast(effect) + spells_discarded(effect, use.number)
    spells += sum(addition.pays.spells for addition in additions(effect))
    if seat.spells is not None and seat.spells < spells:
        yield say_of("too-few-spells", effect, price=count(spells, "Spell"), spells=seat.spells, **whose)
    stack = seat.holding(effect.room)
    if (
        ability.pays.counters
        and stack
        and stack.identity == effect.source
        and tokens(stack, "counter").high < ability.pays.counters
    ):
        yield say_of("too-few-counters", effect)
    if ability.pays.destroy and takes_room(effect) and seat.described:
        slots = (use.destroying,) if use.destroying else ()
        yield from judge_rooms(view, effect, ability.pays.destroy, slots, "cost")
    elif use.destroying and not ability.target and not (stack and stack.slot == use.destroying):
        yield say_of("destroys-nothing", effect)


def _handing(view: View, effect: Effect, use: Use) -> Iterator[Message]:
    """Whoever hands coins over must have them."""
    for _, verb in with_verb([effect], HandCoins):
        price = verb.amount * (1 if verb.per is None or use.number is None else use.number)
        payers = opponent_choices(view.table, effect, use) if verb.to == "you" else [effect.user]
        hoards = [(seat, view.table.seats[seat].coins) for seat in payers if seat is not None]
        if hoards and all(coins is not None and coins < price for _, coins in hoards):
            player = view.table.player(hoards[0][0]) + " has"
            yield say_of("too-few-coins", effect, price=count(price, "coin"), coins=hoards[0][1], player=player)
