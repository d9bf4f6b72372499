"""The things that an effect can count, its conditions, and a Hero's Health."""

import math
from typing import assert_never

from msgspec.structs import replace

from bmref.engine.findings import phrase
from bmref.engine.rooms import select
from bmref.engine.runner import Share
from bmref.engine.span import ANY, NOTHING, Span, exactly, whether
from bmref.engine.treasure import dungeon_icons, room_icons
from bmref.engine.view import View
from bmref.model.ability import Topic
from bmref.model.effects import TREASURES, AddHealth, AddScore, Condition, Count, Measured, Rooms, Verb
from bmref.model.seat import Stack
from bmref.model.table import Power

DIE_FACES = 6
ONE, DIE = Span(1, 1), Span(1, DIE_FACES)
PLAYER_COUNTS = ("soul", "wound", "score", "coin", "spell", "treasure-type")


def count(view: View, what: Count, power: Power, stack: Stack | None = None) -> Span:
    """`stack` is the room that is being worked out; without one it is the ability's own room."""
    if not isinstance(what, Rooms) and what not in PLAYER_COUNTS:
        return _count(view, what, power, stack or view.seat.holding(power.room))
    # "You" is whoever uses the card. The number in a use stands in for what the table does not know.
    if power.user is None:
        return exactly(power.number)
    own = View(view.table, power.user) if power.by_opponent else view
    counted = _count(own, what, power, stack)
    return counted if counted.exact is not None or power.number is None else exactly(power.number)


def _count(view: View, what: Count, power: Power, stack: Stack | None) -> Span:
    seat, hero = view.seat, view.hero
    match what:
        case Rooms():
            if not seat.described:
                return ANY
            seen_from = (
                Power(power.card, power.ability, view.index, view.index, room=stack.identity) if stack else power
            )
            return sum((whether(sure) for _, sure in select(view, what, seen_from)), NOTHING)
        case "soul":
            return exactly(seat.souls) + exactly(sum(effect.souls for _, effect in view.in_force(AddScore)))
        case "wound":
            return exactly(seat.wounds) + exactly(sum(effect.wounds for _, effect in view.in_force(AddScore)))
        case "score":
            return _count(view, "soul", power, stack) - _count(view, "wound", power, stack)
        case "soul-lead":
            return _count(view, "soul", power, stack) - count(view, "soul", power)
        case "coin":
            return exactly(seat.coins)
        case "spell":
            return exactly(seat.spells)
        case "treasure-type":
            icons = dungeon_icons(view)
            return Span(len(set(icons.known)), len(TREASURES) if icons.unknown else len(set(icons.known)))
        case "icon" | "explorer-icon":
            if stack is None:
                return ANY
            icons = room_icons(view, stack)
            known = len(icons.known) if what == "icon" else icons.known.count("explorer")
            return Span(known, math.inf if icons.unknown else known)
        case "coin-here":
            return exactly(stack.coins) if stack else ANY
        case "counter":
            return exactly(stack.counters or 0) if stack else ANY
        case "level":
            return exactly(stack.miniboss.level) if stack and stack.miniboss else NOTHING
        case "printed-damage":
            if stack is None:
                return ANY
            return exactly(stack.damage.amount if stack.damage and not stack.damage.added else stack.top.damage)
        case "printed-health":
            return printed_health(view)
        case "health-left":
            return health(view) - hero.dealt if hero else Span(-math.inf, math.inf)
        case "half-health":
            return whether((hero.dealt + hero.dealt - health(view)).within(0) if hero else None)
        case "epic":
            return whether(hero.epic if hero else None)
        case "entry":
            # Entries to the ability's target or own room; for a Hero's own ability, to any room.
            rooms = power.targets or (power.room,)
            return exactly(sum(rooms == (0,) or visit.room in rooms for visit in hero.visits)) if hero else ANY
        case "waiting":
            return exactly(len(view.waiting)) if hero else ANY
        case "number":
            return DIE if power.ability.die and power.number is None else exactly(power.number)
        case "used":
            return whether(any(power.is_same(other) for other in view.table.resolved))
        case _:
            assert_never(what)


def holds(view: View, condition: Condition | None, power: Power, stack: Stack | None = None) -> bool | None:
    if condition is None:
        return True
    least = condition.at_least or -math.inf  # Health left may be below 0
    most = math.inf if condition.at_most is None else condition.at_most
    return count(view, condition.count, power, stack).within(least, most)


def is_target_fit(view: View, power: Power) -> bool | None:
    """Whether the dungeon, the Hero or the room that it is in is as the ability needs it to be."""
    needs, visit = power.ability.needs, view.hero.visit if view.hero else None
    compares_players = needs is not None and needs.count == "soul-lead"
    seen_from = power if compares_players else replace(power, user=power.seat)
    return holds(view, needs, seen_from, view.seat.holding(visit.room) if visit else None)


def unmodelled(view: View, topic: Topic) -> list[Power]:
    """The abilities in force that could bear on the topic, but that the oracle cannot work out."""
    blank = [power for power in view.powers if not power.ability.does and topic in power.ability.affects]
    return [power for power in blank if holds(view, power.ability.needs, power) is not False]


def size(view: View, effect: Measured, power: Power, stack: Stack | None = None) -> Span:
    return exactly(effect.amount) * (ONE if effect.per is None else count(view, effect.per, power, stack))


def unknown_count(view: View, effect: Verb, power: Power, stack: Stack | None = None) -> Count | None:
    """The count, in its size or its condition, that cannot be told."""
    if isinstance(effect, Measured) and effect.per is not None and size(view, effect, power, stack).exact is None:
        return effect.per
    if effect.provided and holds(view, effect.provided, power, stack) is None:
        return effect.provided.count
    return None


def share(span: Span, power: Power, unknown: Count | None) -> Share:
    """An ability's share of a number, with what it turns on and how to say that."""
    if unknown is None:
        return Share(power.card.label, span, power)
    key = "rooms" if isinstance(unknown, Rooms) else unknown
    what = phrase(f"count-{key}", number=power.ability.number)
    if key == "number" or (power.by_opponent and key in ("rooms", *PLAYER_COUNTS)):
        what = what if key == "number" else phrase("count-theirs", count=what)
        return Share(power.card.label, span, power, what, phrase("remedy-number", card=power.card.name))
    return Share(power.card.label, span, power, what, phrase(f"remedy-{key}"))


def printed_health(view: View) -> Span:
    card = view.hero.card if view.hero else None
    return Span(1, math.inf) if card is None or card.health is None else exactly(card.health)


def health_shares(view: View) -> list[Share]:
    hero = view.hero
    shares = [Share("printed", printed_health(view), None, phrase("count-printed-health"), phrase("remedy-health"))]
    for power, effect in view.in_force(AddHealth):
        if hero and (power.hero == hero.identity or (effect.heroes == "waiting" and hero.identity >= power.since)):
            span = size(view, effect, power) * whether(holds(view, effect.provided, power))
            shares.append(share(span, power, unknown_count(view, effect, power)))
    return shares


def health(view: View) -> Span:
    return sum((part.span for part in health_shares(view)), NOTHING)
