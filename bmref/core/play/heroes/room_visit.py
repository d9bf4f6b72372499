"""A Hero in one room: what it sets off, the damage, and the uses that follow."""

from msgspec.structs import replace

from bmref.core.cards.effects import AddDamage, AlsoTraps, DoubleDamage, NoDamage, Repeat, Skip
from bmref.core.play.dungeon.damage import is_reduction, room_damage, total
from bmref.core.play.dungeon.rooms import fields_read, reaches
from bmref.core.play.dungeon.shares import turns_on
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.heroes.fates import dies, happen
from bmref.core.play.heroes.runner import Runner, Share, Visit
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.unknowns.span import NOTHING, exactly
from bmref.core.play.uses.in_effect import needs_hero, take_effect
from bmref.core.play.uses.plans import Plan, make_if_due
from bmref.core.table.seat import Stack
from bmref.core.verdicts.findings import because, kind_unknown, phrase, relies_on, say, say_of


def repeat_room(attempt: Attempt, seat: int, hero: Runner, stack: Stack) -> None:
    """After each first pass through such a room, the Hero comes to it again."""
    view = attempt.view(seat)
    first_pass = sum(visit.room == stack.identity for visit in hero.visits) % 2
    still_there = (
        0 < hero.ahead <= len(view.seat.stacks) and view.seat.stacks[hero.ahead - 1].identity == stack.identity
    )
    for effect, verb in view.in_force(Repeat)[:1] if first_pass and still_there and not hero.gone else ():
        if reaches(view, verb.to, effect, stack):
            attempt.findings += because(effect)
            hero.ahead -= 1


def open_window(attempt: Attempt, seat: int, hero: Runner, plans: list[Plan], visit: Visit | None) -> None:
    """Spells in effect come first, and then the uses of this moment in their order."""
    for spell in attempt.table.moment.spells if hero is attempt.heroes[0] else ():
        inside = any(ability.needs_hero_inside for ability in spell.abilities)
        if needs_hero(spell) and len(hero.visits) == (1 if inside else 0) and not hero.gone:
            take_effect(attempt, spell, [seat])
    times = sum(earlier.slot == visit.slot for earlier in hero.visits) if visit else 1
    for plan in plans:
        if plan.made or hero.gone or times != (plan.use.visit or 1):
            continue
        before = attempt.view(seat)
        make_if_due(attempt, plan, visit.slot if visit else None)
        if visit and plan.made:
            _late_boost(attempt, hero, visit, before)


def enters(attempt: Attempt, seat: int, hero: Runner, stack: Stack) -> bool:
    if not stack.active:
        attempt.findings.append(say("hero-passes", slot=stack.slot))
        return False
    if hero.skips:
        hero.skips -= 1
        attempt.findings.append(say("hero-skips", slot=stack.slot))
        return False
    view = attempt.view(seat)
    for effect, verb in view.in_force(Skip):
        reached = reaches(view, verb.to, effect, stack)
        if reached or (reached is None and attempt.choose([True, False], kind_unknown(effect, stack.slot))):
            attempt.findings += [*because(effect), say("hero-skips", slot=stack.slot)]
            return False
    return True


def visit_room(attempt: Attempt, seat: int, hero: Runner, stack: Stack, plans: list[Plan]) -> None:
    """The Hero's abilities, then the room's, then the damage; then a window; then the Hero leaves, dead or alive."""
    visit = Visit(stack.slot, stack.identity, [Share(phrase("destroyed-first"), NOTHING)])
    hero.visits.append(visit)
    ahead, entered = hero.ahead, attempt.table.seats[seat].this_turn.rooms_entered
    if stack.identity not in entered:
        attempt.note_turn(seat, rooms_entered=(*entered, stack.identity))
    happen(attempt, "hero-enters", seat, stack.identity)
    view = attempt.view(seat)
    if standing := view.seat.holding(stack.identity):
        _settle_reduction(attempt, view, hero, standing)
        visit.shares = room_damage(view, standing)
        _explain(attempt, view, standing, visit.shares)
    damage = total(visit.shares)
    hero.dealt += damage
    if damage.exact is None:
        attempt.unknowns += [(hero, turns_on(share)) for share in visit.shares if share.unknown]
    if standing and damage.high and hero.ahead < ahead:
        attempt.findings.append(say("damage-on-first-entry", stack.top))
    open_window(attempt, seat, hero, plans, visit)
    if not dies(attempt, seat, hero):
        happen(attempt, "hero-survives", seat, stack.identity)
        dies(attempt, seat, hero)  # what it set off on the way out may still kill it


def _settle_reduction(attempt: Attempt, view: View, hero: Runner, stack: Stack) -> None:
    """A room whose own text doubles its damage does so last. For any other doubling, no source gives the order."""
    doubled = [
        e for e, verb in view.in_force(DoubleDamage) if not e.ability.ongoing and reaches(view, verb.to, e, stack)
    ]
    if not doubled or hero.reduces_last is not None:
        return
    for effect, verb in view.in_force(AddDamage):
        if is_reduction(effect, verb) and reaches(view, verb.to, effect, stack):
            hero.reduces_last = attempt.disputed(say_of("reduction-or-doubling", effect))
            return


def _explain(attempt: Attempt, view: View, stack: Stack, shares: list[Share]) -> None:
    """Cites the abilities behind a room's damage, and doubts the values that it rests on."""
    effects = [share.effect for share in shares if share.effect]
    boosts = [verb for _, verb in with_verb(effects, AddDamage)]
    if stack.top.room_type != "trap" and any(boost.to.type == "trap" for boost in boosts):
        effects += [effect for effect, _ in view.in_force(AlsoTraps)]
    for effect in effects:
        attempt.findings += because(effect)
        if any(verb.provided and verb.provided.count == "used" for verb in effect.ability.does):
            attempt.findings.append(say_of("assumed-not-switched-off", effect))
    fields = [field for boost in boosts for field in fields_read(boost.to)]
    if stack.damage is None or stack.damage.added:
        fields.append("damage")
    attempt.findings += relies_on(stack.top, *dict.fromkeys(fields))
    if stack.damage:
        attempt.findings.append(say("assumed-mark"))


def _late_boost(attempt: Attempt, hero: Runner, visit: Visit, before: View) -> None:
    """A use has been made while the Hero stands in a room. Does a change to that room's damage still count?"""
    view = attempt.view(before.index)
    stack, was = view.seat.holding(visit.room), before.seat.holding(visit.room)
    if stack is None or was is None or not stack.active or hero.gone:
        return
    earlier = len(before.table.resolved)
    boosts = [
        effect for effect in view.table.resolved[earlier:] if effect.ability.has(AddDamage, DoubleDamage, NoDamage)
    ]
    if not boosts and stack.counters == was.counters:
        return
    rest = tuple(effect for effect in view.table.resolved if effect not in boosts)
    without = View(replace(view.table, resolved=rest), view.index, hero, view.waiting)
    shares = room_damage(view, stack)
    change = total(shares) - total(room_damage(without, replace(stack, counters=was.counters)))
    if change.exact is None:
        added = exactly((stack.counters or 0) - (was.counters or 0))
        change = sum((share.span for share in shares if share.effect in boosts), added)
    if change == NOTHING:
        return
    if attempt.table.game.edition == "2023":
        attempt.findings.append(say("boost-counts"))
    elif not attempt.disputed(say("boost-after-damage", slot=visit.slot)):
        return
    late = [share for share in shares if share.effect in boosts]
    visit.shares = [*visit.shares, replace(late[0], span=change) if late else Share("counters", change)]
    hero.dealt += change
    attempt.unknowns += [(hero, turns_on(share)) for share in late if share.unknown]
