"""Something has happened: which abilities, at any seat, does it set off?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.effects import Cards, Happening, TakeHero, Trigger
from bmref.core.play.dungeon.rooms import reaches
from bmref.core.play.dungeon.view import View, is_heros
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.unknowns.span import all_hold
from bmref.core.table.effect import Effect


def listeners(
    attempt: Attempt, event: Happening, seat: int, by: int | None, room: int = 0
) -> list[tuple[Effect, bool]]:
    """The abilities that an event in the dungeon at `seat` sets off, each with whether it surely does.

    `by` is the seat that did it: None for a Hero, or for an opponent who is not named.
    """
    seats = [index for index in attempt.table.playing if _may_listen(attempt, index, event)]
    if not seats:
        return []
    place = attempt.view(seat)
    found = []
    for index in seats:
        view = place if index == seat else attempt.view(index)
        for effect, trigger in _waiting_for(view, event):
            sure = all_hold([_is_whose(trigger, index, seat, by), _is_in(trigger, effect, place, room)])
            if sure is not False and not _is_spent(attempt, effect):
                about = effect.hero or (place.hero.identity if place.hero and _takes_the_dead(effect) else 0)
                found.append((replace(effect, trigger_room=room, hero=about), sure is True))
    # A Hero's abilities come before the room's.
    return sorted(found, key=lambda pair: not is_heros(pair[0]))


def _may_listen(attempt: Attempt, index: int, event: Happening) -> bool:
    """A quick look at the cards, since most events set nothing off."""
    seat, hero = attempt.table.seats[index], attempt.hero
    cards = [*seat.face_up(), *(item.card for item in seat.items)]
    if hero and index == attempt.runs_at:
        cards += [card for card in (hero.card, hero.item) if card]
    return any(trigger.event == event for card in cards for ability in card.abilities for trigger in ability.triggers)


def _takes_the_dead(effect: Effect) -> bool:
    return any(isinstance(verb, TakeHero) and verb.source == "dead" for verb in effect.ability.does)


def discard_listeners(attempt: Attempt, seat: int | None, by: int | None, cards: Cards) -> list[tuple[Effect, bool]]:
    """The same for cards that the player at `seat` discards, who may be an opponent who is not named."""
    found = []
    for index in attempt.table.playing:
        for effect, trigger in _waiting_for(attempt.view(index), "discarded"):
            monster = None if cards in ("room", "any") else cards == "monster"
            whose = trigger.whose == "any" or (index == seat) == (trigger.whose == "yours")
            sure = all_hold([whose, by == index or not trigger.by_you, monster if trigger.monster else True])
            if sure is not False and not _is_spent(attempt, effect):
                found.append((effect, sure is True))
    return found


def announce(attempt: Attempt, event: Happening, seat: int, by: int | None, room: int = 0) -> None:
    attempt.set_off += listeners(attempt, event, seat, by, room)


def _waiting_for(view: View, event: Happening) -> Iterator[tuple[Effect, Trigger]]:
    for effect in view.showing:
        for trigger in effect.ability.triggers:
            about_hero = event.startswith("hero-") or is_heros(effect)
            outside = effect.ability.needs_hero_inside and view.hero and not view.hero.inside
            if trigger.event == event and not (about_hero and (outside or view.ignored_by(effect))):
                yield effect, trigger


def _is_whose(trigger: Trigger, listener: int, seat: int, by: int | None) -> bool | None:
    if trigger.by_you and by != listener:
        return False
    if trigger.event in ("cast", "item-used") and by is None:
        # Some opponent of `seat` did it, who may be this listener.
        yours = False if listener == seat else None
    else:
        yours = listener == (by if trigger.event in ("cast", "item-used") else seat)
    if trigger.whose == "any":
        return True
    if trigger.whose == "unsure":
        return yours or None
    return None if yours is None else yours == (trigger.whose == "yours")


def _is_in(trigger: Trigger, effect: Effect, place: View, room: int) -> bool | None:
    if trigger.rooms is None:
        # A room's text stops as it is destroyed, so it does not see its own end.
        return not (trigger.event == "destroyed" and effect.source == room)
    stack = place.seat.holding(room)
    return reaches(place, trigger.rooms, effect, stack) if stack else False


def _is_spent(attempt: Attempt, effect: Effect) -> bool:
    """A once-a-turn ability is set off once. A choice for the turn's end may have been made already."""
    if effect.ability.limit is None and all(trigger.event != "turn-ends" for trigger in effect.ability.triggers):
        return False
    earlier = [*attempt.table.resolved, *attempt.table.owed, *(other for other, _ in attempt.set_off)]
    return any(effect.is_same(other) for other in earlier)
