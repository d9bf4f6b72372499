"""A room's damage: what is printed, then all that is added, then any doubling."""

from bmref.core.cards.effects import AddDamage, DoubleDamage, NoDamage
from bmref.core.play.dungeon.counts import holds, size, tokens, unknown_count
from bmref.core.play.dungeon.rooms import reaches
from bmref.core.play.dungeon.shares import share
from bmref.core.play.dungeon.view import View, is_heros, stack_effects, with_verb
from bmref.core.play.heroes.runner import Share
from bmref.core.play.unknowns.span import ANY, NOTHING, UNBOUNDED, Span, all_hold, exactly, whether
from bmref.core.table.effect import Effect
from bmref.core.table.seat import Stack
from bmref.core.verdicts.findings import phrase
from bmref.core.verdicts.messages import Missing

# A (damage: ...) mark stands for a bonus that turns on one of these, where the line does not give it.
MARKABLE = ("spell", "wound", "coin-here", "number", "lured", "epic", "half-health")


def total(shares: list[Share]) -> Span:
    """A room's damage is never below zero."""
    summed = sum((part.span for part in shares), NOTHING)
    return Span(max(summed.low, 0), max(summed.high, 0))


def room_damage(view: View, stack: Stack) -> list[Share]:
    """Shares that add up to the damage."""
    if not stack.active:
        return [Share("deactivated", NOTHING)]
    shares = _own(view, stack)
    late: list[Share] = []
    for effect, adding in view.in_force(AddDamage):
        added = _share(view, stack, effect, adding, size(view, adding, effect, stack))
        if view.hero and view.hero.reduces_last and is_reduction(effect, adding):
            late += added
        else:
            shares += added
    most = sum(part.span.high for part in shares)
    if most < 0:
        shares.append(Share(phrase("never-below-0"), Span(-most, -most)))
    for effect, doubling in view.in_force(DoubleDamage):
        shares += _share(view, stack, effect, doubling, total(shares))
    shares += late
    for effect, stopping in view.in_force(NoDamage):
        if reaches(view, stopping.to, effect, stack) and holds(view, stopping.provided, effect, stack):
            return [Share(effect.card.label, NOTHING, effect)]
        shares += _share(view, stack, effect, stopping, NOTHING - total(shares))
    return shares


def is_reduction(effect: Effect, verb: AddDamage) -> bool:
    """The Hero's own text, or its Item's, makes it take less."""
    return is_heros(effect) and verb.amount < 0 and verb.per is None


def _own(view: View, stack: Stack) -> list[Share]:
    room, mark = stack.top, stack.damage
    shares = []
    if mark is None or mark.added:
        # Where the damage varies, the room's own ability gives it.
        if room.damage is not None or (room.variable_damage and any(a.sets_damage for a in room.abilities)):
            shares.append(Share("yours" if "damage" in room.mine else "printed", exactly(room.damage or 0)))
        else:
            what, missing = phrase("slot-damage", slot=stack.slot), Missing("damage", view.index, stack.slot)
            shares.append(Share("printed", ANY, None, what, phrase("remedy-damage"), missing))
    if mark and _mark_may_be_ignored(view, stack):
        shares.append(Share("marked", UNBOUNDED, None, phrase("mark-ignored", slot=stack.slot), phrase("remedy-mark")))
    elif mark:
        shares.append(Share("marked", exactly(mark.amount)))
    counters = tokens(stack, "counter")
    if counters.exact is None:
        what, missing = phrase("slot-counters", slot=stack.slot), Missing("counters", view.index, stack.slot)
        shares.append(Share("counters", counters, None, what, phrase("remedy-counter"), missing))
    elif counters != NOTHING:
        shares.append(Share("counters", counters))
    return shares


def _mark_may_be_ignored(view: View, stack: Stack) -> bool:
    """The mark may stand for the room's own bonus, which this Hero ignores."""
    return any(view.ignored_by(effect) or view.silenced_by(effect) for effect in unseen_bonuses(view, stack))


def unseen_bonuses(view: View, stack: Stack) -> list[Effect]:
    """The room's own bonuses that the line cannot work out."""
    own = with_verb(stack_effects(stack, view.index), AddDamage)
    return [p for p, verb in own if p.ability.ongoing and verb.per in MARKABLE and unknown_count(view, verb, p)]


def _share(
    view: View, stack: Stack, effect: Effect, verb: AddDamage | DoubleDamage | NoDamage, amount: Span
) -> list[Share]:
    reached = reaches(view, verb.to, effect, stack)
    if reached is False:
        return []
    unknown = unknown_count(view, verb, effect, stack)
    span = amount * whether(all_hold([reached, holds(view, verb.provided, effect, stack)]))
    if span == NOTHING or _in_mark(stack, effect, unknown in MARKABLE):
        return []
    if reached is None and unknown is None:
        what = phrase("slot-kind", slot=stack.slot)
        return [Share(effect.card.label, span, effect, what, phrase("remedy-rooms"))]
    return [share(view, span, effect, unknown)]


def _in_mark(stack: Stack, effect: Effect, unseen: bool) -> bool:
    """Whether the room's (damage: ...) mark already includes this ability, so that it must not count twice."""
    mark = stack.damage
    if mark is None:
        return False
    its_own = effect.source == stack.identity
    if effect.implied:
        return mark.added or its_own
    if not effect.ability.ongoing:
        return False
    return unseen or (its_own and stack.top.variable_damage and not mark.added)
