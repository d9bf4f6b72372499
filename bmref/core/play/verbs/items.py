"""Items: claimed, turned over, taken from another player, or put away."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import Card
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Item
from bmref.core.table.table import Table


def claim(attempt: Attempt, seat: int, card: Card, face_down: bool, new: bool = False) -> None:
    blocked = any(verb.blocks for _, verb in attempt.view(seat).in_force(verbs.KeepItems))
    item = Item(card, attempt.new_identity(), face_down or blocked, new)
    table = without_item(attempt.table, card)
    attempt.table = table.with_seat(seat, items=(*table.seats[seat].items, item))


def without_item(table: Table, card: Card) -> Table:
    """There is one of each Item, so it leaves wherever it lay."""
    for index, seat in enumerate(table.seats):
        items = tuple(item for item in seat.items if item.card.id != card.id)
        if len(items) < len(seat.items):
            table = table.with_seat(index, items=items)
    for _, hero in table.waiting_heroes():
        if hero.item and hero.item.id == card.id:
            table = table.with_hero(replace(hero, item=None))
    return replace(table, town_items=tuple(item for item in table.town_items if item.id != card.id))


def turn_item(attempt: Attempt, seat: int, card: Card, face_down: bool) -> None:
    """An Item that the table has never seen is taken to be this player's."""
    items = attempt.table.seats[seat].items
    if any(item.card.id == card.id for item in items):
        turned = tuple(replace(item, face_down=face_down) if item.card.id == card.id else item for item in items)
        attempt.table = attempt.table.with_seat(seat, items=turned)
    else:
        claim(attempt, seat, card, face_down)


def take_item(attempt: Attempt, verb: verbs.TakeItem, effect: Effect) -> None:
    card, user, hero = effect.taken_card, effect.user, attempt.hero
    if verb.who == "hero" and hero and hero.item:
        claim(attempt, effect.seat, hero.item, face_down=True)
        hero.item = None
    elif verb.to == "hero" and effect.taken:
        attempt.table = without_item(attempt.table, effect.taken.item) if effect.taken.item else attempt.table
        attempt.table = attempt.table.with_hero(effect.taken)
    elif card and verb.to == "away":
        attempt.table = without_item(attempt.table, card)
    elif card and user is not None and verb.to == "you":
        claim(attempt, user, card, face_down=False)
    elif card and user is not None and verb.to == "over":
        seat, item = attempt.table.claimed(card) or (user, Item(card, face_down=verb.face == "down"))
        turn_item(attempt, seat, card, not item.face_down)
