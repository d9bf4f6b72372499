"""Something has happened: which abilities, at any seat, does it set off?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.engine.play import Play
from bmref.engine.rooms import reaches
from bmref.engine.runner import Runner
from bmref.engine.span import all_hold
from bmref.engine.view import View, is_heros
from bmref.model.effects import Happening, Trigger
from bmref.model.table import Power, Table


def xp_order(table: Table) -> list[int]:
    """The seats that are still in the game, highest XP first. Equal or unknown XP keeps the seating order."""
    bosses = {index: seat.boss for index, seat in enumerate(table.seats) if not seat.out}
    xp = {index: (boss.card.xp or 0) if boss else 0 for index, boss in bosses.items()}
    return sorted(xp, key=lambda index: -xp[index])


def listeners(
    play: Play, event: Happening, seat: int, by: int | None, room: int = 0, hero: Runner | None = None
) -> list[tuple[Power, bool]]:
    """The abilities that an event in the dungeon at `seat` sets off, each with whether it surely does.

    `by` is the seat that did it: None for a Hero, or for an opponent who is not named.
    """
    place = play.view(seat, hero)
    found = []
    for index in xp_order(play.table):
        view = place if index == seat else play.view(index)
        for power, trigger in _waiting_for(view, event):
            sure = all_hold([_is_whose(trigger, index, seat, by), _is_in(trigger, power, place, room)])
            if sure is not False and not _is_spent(play, power):
                found.append((replace(power, event=room), sure is True))
    # A Hero's abilities come before the room's.
    return sorted(found, key=lambda pair: not is_heros(pair[0]))


def announce(
    play: Play, event: Happening, seat: int, by: int | None, room: int = 0, hero: Runner | None = None
) -> None:
    play.set_off += listeners(play, event, seat, by, room, hero)


def _waiting_for(view: View, event: Happening) -> Iterator[tuple[Power, Trigger]]:
    for power in view.showing:
        for trigger in power.ability.triggers:
            about_hero = event.startswith("hero-") or is_heros(power)
            if trigger.event == event and not (about_hero and view.ignored_by(power)):
                yield power, trigger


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


def _is_in(trigger: Trigger, power: Power, place: View, room: int) -> bool | None:
    if trigger.rooms is None:
        # A room's text stops as it is destroyed, so it does not see its own end.
        return not (trigger.event == "destroyed" and power.source == room)
    stack = place.seat.holding(room)
    return reaches(place, trigger.rooms, power, stack) if stack else False


def _is_spent(play: Play, power: Power) -> bool:
    """A once-a-turn ability is set off once."""
    earlier = [*play.table.resolved, *(p for p, _ in play.set_off), *(p for p, _ in play.then if p)]
    return power.ability.limit is not None and any(power.is_same(other) for other in earlier)
