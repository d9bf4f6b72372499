"""Paying for a use, at its user's own seat: coins, cards in hand, counters, a room, an Item, or a Level Three."""

from bmref.core.cards.effects import Cards, Toll
from bmref.core.play.dungeon.counts import tokens
from bmref.core.play.dungeon.stacks import destroy_room
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.choices import candidates, coin_price, is_cast, spells_discarded, takes_room
from bmref.core.play.verbs.coins import change_coins
from bmref.core.play.verbs.hands import change_spells, discard_cards
from bmref.core.play.verbs.items import turn_item
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import because, say_of


def pay(attempt: Attempt, effect: Effect, use: Use) -> None:
    user, ability = effect.user, effect.ability
    _discard(attempt, effect)
    if user is None:
        return
    change_coins(attempt, user, -coin_price(effect, effect.number))
    if ability.side == "boss":
        turn_item(attempt, user, use.card, face_down=True)
    if own := attempt.table.seats[user].holding(effect.room):
        counters = tokens(own, "counter").exact
        if ability.pays.counters and counters is not None:
            attempt.table = attempt.table.with_stack(user, own.slot, counters=max(0, counters - ability.pays.counters))
        if ability.level == 3:
            attempt.table = attempt.table.with_miniboss(user, own, level=1, reset=True)
            attempt.findings.append(say_of("level-three-resets", effect))
    rooms = ability.pays.destroy
    slots = [stack.slot for stack in candidates(attempt.view(user), rooms, effect)] if rooms else []
    for slot in attempt.table.seats[user].slots:
        if slot == use.destroying if takes_room(effect) else slot in slots:
            destroy_room(attempt, user, attempt.table.seats[user].stack(slot), user)


def _discard(attempt: Attempt, effect: Effect) -> None:
    user, pays = effect.user, effect.ability.pays
    if is_cast(effect):
        change_spells(attempt, user, -1)
    discard_cards(attempt, user, "spell", spells_discarded(effect, effect.number), user)
    itself: Cards | None = (effect.card.room_type or "room") if effect.ability.when == "from-hand" else None
    if cards := pays.discards or itself:
        discard_cards(attempt, user, cards, 1, user)


def pays_toll(attempt: Attempt, spell: Effect) -> bool:
    """A caster who has the coin is taken to pay it."""
    if spell.user is None:
        return True
    for toll, _ in attempt.view(spell.user).in_force(Toll):
        attempt.findings += because(toll)
        if attempt.table.seats[spell.user].coins == 0:
            return False
        attempt.findings.append(say_of("assumed-toll-paid", toll))
        change_coins(attempt, spell.user, -1)
    return True
