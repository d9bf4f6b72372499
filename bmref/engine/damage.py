"""A room's damage: what is printed, then all that is added, then any doubling."""

from bmref.engine.counts import holds, share, size, unknown_count
from bmref.engine.findings import phrase
from bmref.engine.rooms import reaches
from bmref.engine.runner import Share
from bmref.engine.span import ANY, NOTHING, UNBOUNDED, Span, all_hold, exactly, whether
from bmref.engine.view import View, effects, stack_powers
from bmref.model.effects import AddDamage, DoubleDamage, NoDamage
from bmref.model.seat import Stack
from bmref.model.table import Power

# A (damage: ...) mark stands for a bonus that turns on one of these, where the line does not give it.
MARKABLE = ("spell", "wound", "coin-here", "number", "epic", "half-health")


def total(shares: list[Share]) -> Span:
    """A room's damage is never below zero."""
    summed = sum((part.span for part in shares), NOTHING)
    return Span(max(summed.low, 0), max(summed.high, 0))


def room_damage(view: View, stack: Stack) -> list[Share]:
    """Shares that add up to the damage."""
    if not stack.active:
        return [Share("deactivated", NOTHING)]
    shares = _own(view, stack)
    for power, adding in view.in_force(AddDamage):
        shares += _share(view, stack, power, adding, size(view, adding, power, stack))
    most = sum(part.span.high for part in shares)
    if most < 0:
        shares.append(Share(phrase("never-below-0"), Span(-most, -most)))
    for power, doubling in view.in_force(DoubleDamage):
        shares += _share(view, stack, power, doubling, total(shares))
    for power, stopping in view.in_force(NoDamage):
        if reaches(view, stopping.to, power, stack) and holds(view, stopping.provided, power, stack):
            return [Share(power.card.label, NOTHING, power)]
        shares += _share(view, stack, power, stopping, NOTHING - total(shares))
    return shares


def _own(view: View, stack: Stack) -> list[Share]:
    room, mark = stack.top, stack.damage
    shares = []
    if mark is None or mark.added:
        # Where the damage varies, the room's own ability gives it.
        if room.damage is not None or (room.variable_damage and any(a.sets_damage for a in room.abilities)):
            shares.append(Share("yours" if "damage" in room.mine else "printed", exactly(room.damage or 0)))
        else:
            shares.append(Share("printed", ANY, None, phrase("slot-damage", slot=stack.slot), phrase("remedy-damage")))
    if mark and _mark_may_be_ignored(view, stack):
        shares.append(Share("marked", UNBOUNDED, None, phrase("mark-ignored", slot=stack.slot), phrase("remedy-mark")))
    elif mark:
        shares.append(Share("marked", exactly(mark.amount)))
    if stack.counters:
        shares.append(Share("counters", exactly(stack.counters)))
    return shares


def _mark_may_be_ignored(view: View, stack: Stack) -> bool:
    """The mark may stand for the room's own bonus, which this Hero ignores."""
    return any(view.ignored_by(power) or view.silenced_by(power) for power in unseen_bonuses(view, stack))


def unseen_bonuses(view: View, stack: Stack) -> list[Power]:
    """The room's own bonuses that the line cannot work out."""
    own = effects(stack_powers(stack, view.index), AddDamage)
    return [p for p, effect in own if p.ability.ongoing and effect.per in MARKABLE and unknown_count(view, effect, p)]


def _share(
    view: View, stack: Stack, power: Power, effect: AddDamage | DoubleDamage | NoDamage, amount: Span
) -> list[Share]:
    reached = reaches(view, effect.to, power, stack)
    if reached is False:
        return []
    unknown = unknown_count(view, effect, power, stack)
    span = amount * whether(all_hold([reached, holds(view, effect.provided, power, stack)]))
    if span == NOTHING or _in_mark(stack, power, unknown in MARKABLE):
        return []
    if reached is None and unknown is None:
        what = phrase("slot-kind", slot=stack.slot)
        return [Share(power.card.label, span, power, what, phrase("remedy-rooms"))]
    return [share(span, power, unknown)]


def _in_mark(stack: Stack, power: Power, unseen: bool) -> bool:
    """Whether the room's (damage: ...) mark already includes this ability, so that it must not count twice."""
    mark = stack.damage
    if mark is None:
        return False
    its_own = power.source == stack.identity
    if power.implied:
        return mark.added or its_own
    if not power.ability.ongoing:
        return False
    return unseen or (its_own and stack.top.variable_damage and not mark.added)
