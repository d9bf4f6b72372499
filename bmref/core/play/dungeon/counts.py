"""The things that an effect can count, its conditions, and a Hero's Health."""

import math
from collections.abc import Callable
from typing import Literal, assert_never

from msgspec.structs import replace

from bmref.core.cards.ability import Topic
from bmref.core.cards.effects import (
    TREASURES,
    AddHealth,
    AddScore,
    AddTokens,
    Condition,
    Count,
    HandCoins,
    Measured,
    Rooms,
    Verb,
)
from bmref.core.play.dungeon.rooms import select
from bmref.core.play.dungeon.shares import PLAYER_COUNTS, share
from bmref.core.play.dungeon.treasure import dungeon_icons, room_icons, unknown_copies
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.runner import Runner, Share
from bmref.core.play.unknowns.span import ANY, NOTHING, UNBOUNDED, Span, exactly, whether
from bmref.core.table.effect import Effect
from bmref.core.table.seat import Seat, Stack
from bmref.core.verdicts.findings import phrase
from bmref.core.verdicts.messages import Missing

DIE_FACES = 6
ONE, DIE = Span(1, 1), Span(1, DIE_FACES)
CLASSES = ("cleric", "fighter", "mage", "thief")


def count(view: View, what: Count, effect: Effect, stack: Stack | None = None) -> Span:
    """`stack` is the room that is being worked out; without one it is the ability's own room."""
    if not isinstance(what, Rooms) and what not in PLAYER_COUNTS:
        return _count(view, what, effect, stack or view.seat.holding(effect.room))
    # "You" is whoever uses the card. The number in a use stands in for what the table does not know.
    if effect.user is None:
        return exactly(effect.number)
    own = View(view.table, effect.user) if effect.by_opponent else view
    counted = _count(own, what, effect, stack)
    return counted if counted.exact is not None or effect.number is None else exactly(effect.number)


def _count(view: View, what: Count, effect: Effect, stack: Stack | None) -> Span:
    seat, hero, kept = view.seat, view.hero, view.table.kept
    match what:
        case Rooms():
            if not seat.described:
                return ANY
            seen_from = (
                Effect(effect.card, effect.ability, view.index, view.index, room=stack.identity) if stack else effect
            )
            return sum((whether(sure) for _, sure in select(view, what, seen_from)), NOTHING)
        case "soul":
            bonuses = (exactly(verb.souls) * whether(met) for _, verb, met in score_bonuses(view))
            return sum(bonuses, exactly(seat.souls))
        case "wound":
            return exactly(seat.wounds) + exactly(sum(verb.wounds for _, verb, _ in score_bonuses(view)))
        case "score":
            return _count(view, "soul", effect, stack) - _count(view, "wound", effect, stack)
        case "soul-lead":
            return _count(view, "soul", effect, stack) - count(view, "soul", effect)
        case "coin":
            return exactly(seat.coins)
        case "spell":
            least = seat.spells_but_for_offers
            return exactly(seat.spells) if least is None else Span(least, math.inf)
        case "lured":
            return exactly(seat.this_turn.lured)
        case "entered":
            return exactly(seat.this_turn.entered) if kept else ANY
        case "entered-here":
            return whether(effect.room in seat.this_turn.rooms_entered if kept else None)
        case "rooms-destroyed":
            return exactly(seat.this_turn.rooms_destroyed) if kept else ANY
        case "classes":
            return _classes(seat)
        case "rooms-behind":
            return _behind(view, lambda other: exactly(other.seat.room_count) if other.seat.described else ANY)
        case "souls-behind":
            return _behind(view, lambda other: _count(other, "soul", effect, None))
        case "soul-gain-behind":
            return _behind(view, lambda other: exactly(other.seat.this_turn.souls_gained) if kept else ANY)
        case "minibosses-ahead":
            return _minibosses_ahead(view, effect)
        case "health-behind":
            return _health_behind(view)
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
            return tokens(stack, "coin") if stack else ANY
        case "counter":
            return tokens(stack, "counter") if stack else ANY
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
            rooms = (effect.targets or ()) if effect.ability.target else (effect.room,)
            return exactly(sum(rooms == (0,) or visit.room in rooms for visit in hero.visits)) if hero else ANY
        case "waiting":
            return exactly(len(view.waiting)) if hero else ANY
        case "number":
            if effect.number is None and kept and effect.ability.has(HandCoins):
                return NOTHING  # the table has seen nobody hand over a coin
            return DIE if effect.ability.die and effect.number is None else exactly(effect.number)
        case "used":
            return whether(any(effect.is_same(other) for other in view.table.resolved))
        case _:
            assert_never(what)


def score_bonuses(view: View) -> list[tuple[Effect, AddScore, bool | None]]:
    """Each with whether it surely counts. Away from a table, a condition that cannot be seen is taken as met."""
    found = [(effect, verb, holds(view, verb.provided, effect)) for effect, verb in view.in_force(AddScore)]
    return [(effect, verb, met if view.table.kept else True) for effect, verb, met in found if met is not False]


def tokens(stack: Stack, token: Literal["counter", "coin"]) -> Span:
    """A room that was typed in may still hold those that it was built with."""
    given = stack.counters if token == "counter" else stack.coins
    if given is not None or stack.tokens_known:
        return exactly(given or 0)
    when_built = [verb for ability in stack.top.abilities if ability.when == "built" for verb in ability.does]
    most = sum(verb.amount for verb in when_built if isinstance(verb, AddTokens) and verb.token == token)
    if token == "coin":
        return NOTHING if stack.new and not most else ANY
    return NOTHING if stack.damage or stack.new else Span(0, most)


def _classes(seat: Seat) -> Span:
    dead = [hero.card.treasure for hero in seat.scored if hero.face_down]
    known = sum(any(name in (treasure or ()) for treasure in dead) for name in CLASSES)
    return Span(known, known + dead.count(None) + exactly(seat.bare_souls).high)


def _behind(view: View, measure: Callable[[View], Span]) -> Span:
    """How many more the leading opponent has."""
    table = view.table
    others = [measure(View(table, seat)) for seat in table.opponents(view.index)]
    if not others or len(table.seats) < (table.game.players or 0):
        others.append(ANY)
    return Span(max(span.low for span in others), max(span.high for span in others)) - measure(view)


def _minibosses_ahead(view: View, effect: Effect) -> Span:
    """Over the dungeon that it is aimed at; in its user's own, over the opponent who has fewest."""
    table = view.table
    others = [effect.seat] if effect.by_opponent else table.opponents(effect.user)
    if effect.user is None or not others or not all(seat.described for seat in table.seats):
        return UNBOUNDED
    held = [sum(stack.miniboss is not None and stack.active for stack in seat.stacks) for seat in table.seats]
    lead = held[effect.user] - min(held[seat] for seat in others)
    return Span(lead, lead)


def _health_behind(view: View) -> Span:
    """How much more Health the healthiest Hero in town has."""
    table = view.table
    if not table.town_entered:
        return ANY
    # Another Hero that copies Health adds nothing to the highest.
    rivals = [hero for hero in table.town if not (view.hero and hero.item == view.hero.item and hero.item)]
    others = [health(View(table, view.index, Runner(hero.identity, hero))) for hero in rivals]
    gaps = [NOTHING, *(span - printed_health(view) for span in others)]
    return Span(max(gap.low for gap in gaps), max(gap.high for gap in gaps))


def is_assumed(view: View, effect: Effect) -> bool:
    """The table cannot tell whether the condition that the ability gives in words is met."""
    ability = effect.ability
    conditions = [one for one in (ability.only_if, ability.needs, *(verb.provided for verb in ability.does)) if one]
    return not conditions or any(holds(view, condition, effect) is None for condition in conditions)


def holds(view: View, condition: Condition | None, effect: Effect, stack: Stack | None = None) -> bool | None:
    if condition is None:
        return True
    least = condition.at_least or -math.inf  # Health left may be below 0
    most = math.inf if condition.at_most is None else condition.at_most
    return count(view, condition.count, effect, stack).within(least, most)


def is_target_fit(view: View, effect: Effect) -> bool | None:
    """Whether the dungeon, the Hero or the room that it is in is as the ability needs it to be."""
    needs, visit = effect.ability.needs, view.hero.visit if view.hero else None
    compares_players = needs is not None and needs.count == "soul-lead"
    seen_from = effect if compares_players else replace(effect, user=effect.seat)
    return holds(view, needs, seen_from, view.seat.holding(visit.room) if visit else None)


def unmodelled(view: View, topic: Topic) -> list[Effect]:
    """The abilities in force that could bear on the topic, but that the oracle cannot work out."""
    blank = [effect for effect in view.effects if not effect.ability.does and topic in effect.ability.affects]
    return blank + [effect for effect in unknown_copies(view) if topic in effect.ability.affects]


def size(view: View, verb: Measured, effect: Effect, stack: Stack | None = None) -> Span:
    return exactly(verb.amount) * (ONE if verb.per is None else count(view, verb.per, effect, stack))


def unknown_count(view: View, verb: Verb, effect: Effect, stack: Stack | None = None) -> Count | None:
    """The count, in its size or its condition, that cannot be told."""
    if isinstance(verb, Measured) and verb.per is not None and size(view, verb, effect, stack).exact is None:
        return verb.per
    if verb.provided and holds(view, verb.provided, effect, stack) is None:
        return verb.provided.count
    return None


def printed_health(view: View) -> Span:
    card = view.hero.card if view.hero else None
    return Span(1, math.inf) if card is None or card.health is None else exactly(card.health)


def health_shares(view: View) -> list[Share]:
    hero = view.hero
    shares = [
        Share(
            "printed",
            printed_health(view),
            None,
            phrase("count-printed-health"),
            phrase("remedy-health"),
            Missing("health", view.index),
        )
    ]
    for effect, verb in view.in_force(AddHealth):
        if hero and (effect.hero == hero.identity or (verb.heroes == "waiting" and hero.identity != effect.spares)):
            span = size(view, verb, effect) * whether(holds(view, verb.provided, effect))
            shares.append(share(view, span, effect, unknown_count(view, verb, effect)))
    return shares


def health(view: View) -> Span:
    return sum((part.span for part in health_shares(view)), NOTHING)
