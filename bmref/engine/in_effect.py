"""Before a question is answered: the Spells that are in effect, and the targets that nobody has named."""

from msgspec.structs import replace

from bmref.engine.choices import aimed, choose_targets, make_choices, target_choices
from bmref.engine.counts import is_target_fit
from bmref.engine.damage import unseen_bonuses
from bmref.engine.events import listeners
from bmref.engine.findings import say, unread
from bmref.engine.play import Play
from bmref.engine.rooms import select
from bmref.engine.triggers import resolve_triggers
from bmref.engine.verbs import carry_out
from bmref.engine.view import View
from bmref.engine.ways import additions, ways
from bmref.model import effects as verbs
from bmref.model.card import Card
from bmref.model.moves import Use
from bmref.model.table import Power
from bmref.model.words import listing


def begin(play: Play, seats: list[int]) -> None:
    """`seats` are those that the question is about. A Spell that needs a Hero waits for the run."""
    for power in play.table.resolved:
        if power.targets is None and power.seat in seats and play.topic in power.ability.affects:
            play.table = play.table.with_resolved(choose_targets(play, power, None), instead_of=power)
    for spell in play.table.turn.spells:
        play.findings += unread([spell])
        if not needs_hero(spell):
            take_effect(play, spell, seats)


def needs_hero(spell: Card) -> bool:
    hero_verbs = (verbs.Hurt, verbs.MoveHero, verbs.AddHealth)
    return any(a.hero or (a.has(*hero_verbs) and not a.target) for a in spell.abilities)


def take_effect(play: Play, spell: Card, seats: list[int]) -> None:
    """It was cast earlier, its condition is met, and it is never refused."""
    found = [power for seat in seats for power in ways(play.view(seat), Use(spell, seat)) if _bears(play, power)]
    if any(_is_shown(play.view(power.seat), power) for power in found):
        play.findings.append(say("assumed-marked", spell))
        return
    options = [option for power in found for option in _aims(play.view(power.seat), power)]
    if not options:
        return
    if all(_perhaps_no_target(play.view(power.seat), power) for power in found):
        options.append(None)
    missing = "spell-aim-missing" if found[0].ability.target else "spell-way-missing"
    power = play.choose(options, say(missing, spell))
    if power is None:
        return
    stacks = play.table.seats[power.seat].stacks
    slots = tuple(stack.slot for stack in stacks if stack.identity in (power.targets or ()))
    if slots and len(options) == 1:
        play.findings.append(say("assumed-aim", spell, slots=listing(slots)))
    power = make_choices(play, _unconditional(power), Use(spell, power.seat, on=slots))
    if play.hero:
        _set_off_by_casting(play, power)
    for ability in (power.ability, *additions(power)):
        carry_out(play, replace(power, ability=ability))
    resolve_triggers(play)


def _set_off_by_casting(play: Play, spell: Power) -> None:
    """Its casting adds damage or Health as a use's would, except where a room's marks may already show that."""
    for power, sure in listeners(play, "cast", spell.seat, spell.user):
        stack = play.table.seats[power.seat].holding(power.room)
        marked = stack is not None and (stack.damage is not None or stack.counters is not None)
        if "damage" in power.ability.affects and not marked:
            play.set_off.append((power, sure))
    resolve_triggers(play)


def _bears(play: Play, power: Power) -> bool:
    """A Hero that a Spell fetched from town has left it, and a cancel is over and done with."""
    parts = [power.ability, *additions(power)]
    over = power.ability.has(verbs.Summon, verbs.Cancel, verbs.Heal)
    return bool(power.ability.effect) and not over and any(play.topic in part.affects for part in parts)


def _unconditional(power: Power) -> Power:
    """Its condition is met, and its price was paid before the counts were given."""
    does = tuple(replace(effect, provided=None) for effect in power.ability.does)
    return replace(power, ability=replace(power.ability, does=does, given=None, pays=verbs.Cost()))


def _aims(view: View, power: Power) -> list[Power | None]:
    if view.hero and not power.ability.given and is_target_fit(view, power) is False:
        return []
    return [aimed(view, power, slots) for slots in target_choices(view, power)]


def _perhaps_no_target(view: View, power: Power) -> bool:
    target = power.ability.target
    return target is not None and not any(sure for _, sure in select(view, target, power))


def _is_shown(view: View, power: Power) -> bool:
    """A room that it could have been aimed at has the mark for what it does."""
    ability = power.ability
    if ability.target is None:
        return False
    if ability.has(verbs.Deactivate):
        return any(stack.deactivated for stack in view.seat.stacks)
    stacks = [stack for stack, _ in select(view, ability.target, power)]
    if ability.has(verbs.AddTreasure, verbs.SetTreasure):
        return any(stack.treasure is not None for stack in stacks)
    # On a room with a bonus that the line cannot show, a damage mark may stand for that alone.
    marked = any(stack.damage and not unseen_bonuses(view, stack) for stack in stacks)
    return marked and ability.has(verbs.AddDamage, verbs.DoubleDamage)
