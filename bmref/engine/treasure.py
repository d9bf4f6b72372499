"""The treasure that a room, a boss or a whole dungeon shows now."""

from collections.abc import Iterator

from bmref.engine.findings import Finding, phrase, relies_on
from bmref.engine.view import View, effects
from bmref.model import Value
from bmref.model.effects import TREASURES, AddTreasure, DoubleTreasure, SetTreasure, Treasure
from bmref.model.seat import Seat, Stack
from bmref.model.table import Power

Totals = dict[Treasure, int | None]


class Icons(Value, frozen=True):
    known: tuple[Treasure, ...] = ()  # one entry an icon
    unknown: tuple[str, ...] = ()  # the places whose own icons are unknown; they can only add
    powers: tuple[Power, ...] = ()  # the abilities that changed the count


def room_icons(view: View, stack: Stack) -> Icons:
    """Doubling counts the room's own icons again, not those that other cards gave it."""
    if not stack.active:
        return Icons()
    own = stack.top.treasure if stack.treasure is None else stack.treasure
    added: list[tuple[Power, tuple[Treasure, ...]]] = []
    changed: list[Power] = []
    for power in view.powers:
        if power.implied and stack.treasure is not None:
            continue  # the mark includes it
        for _, setting in effects([power], SetTreasure):
            if view.lies(stack, setting.to, power):
                # Explorer is a type of treasure only in the game for five or six.
                own = tuple(icon for icon in setting.treasure if icon != "explorer" or view.table.game.seats_six)
                added = [(giver, icons) for giver, icons in added if giver.ability.ongoing]
                changed.append(power)
        for _, adding in effects([power], AddTreasure):
            if adding.to != "boss" and view.lies(stack, adding.to, power):
                added.append((power, _given(power, adding)))
    for power, doubling in view.in_force(DoubleTreasure):
        if view.lies(stack, doubling.to, power):
            added.append((power, own or ()))
    known = (*(own or ()), *(icon for _, icons in added for icon in icons))
    unknown = (phrase("slot", slot=stack.slot),) if own is None else ()
    return Icons(known, unknown, (*changed, *(power for power, _ in added)))


def _given(power: Power, effect: AddTreasure) -> tuple[Treasure, ...]:
    return (power.treasure,) if effect.picked and power.treasure else effect.treasure


def boss_icons(view: View) -> Icons:
    """Icons that a dungeon gains as a whole are counted here. A boss's mark includes all that its own text gave."""
    boss = view.seat.boss
    marked = boss is not None and boss.treasure is not None
    own = () if boss is None else boss.treasure if marked else boss.card.treasure
    gains = [(p, e) for p, e in view.in_force(AddTreasure) if e.to == "boss" and not (marked and p.ability.ongoing)]
    known = (*(own or ()), *(icon for power, effect in gains for icon in _given(power, effect)))
    # A boss that has copied another's icons or text may have more icons than the line shows.
    copying = [p for p in view.powers if p.ability.permanent and not p.ability.does and "bait" in p.ability.affects]
    copying = [] if marked else copying
    unknown = own is None or copying or any(not _given(power, effect) for power, effect in gains)
    return Icons(known, (phrase("the-boss"),) if unknown else (), (*(power for power, _ in gains), *copying))


def dungeon_icons(view: View) -> Icons:
    places = [*(room_icons(view, stack) for stack in view.active), boss_icons(view)]
    return Icons(
        tuple(icon for icons in places for icon in icons.known),
        tuple(place for icons in places for place in icons.unknown),
        tuple(power for icons in places for power in icons.powers),
    )


def totals(icons: Icons) -> Totals:
    """None where an unknown value hides the count."""
    return {treasure: None if icons.unknown else icons.known.count(treasure) for treasure in TREASURES}


def treasure_doubts(seat: Seat) -> Iterator[Finding]:
    for stack in seat.stacks:
        if stack.active and stack.treasure is None:
            yield from relies_on(stack.top, "treasure")
    if seat.boss and seat.boss.treasure is None:
        yield from relies_on(seat.boss.card, "treasure")
