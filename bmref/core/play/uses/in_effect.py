"""Before a question is answered: the Spells that are in effect, and the targets that nobody has named."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.play.building.level_up import is_due
from bmref.core.play.dungeon.counts import is_target_fit
from bmref.core.play.dungeon.damage import unseen_bonuses
from bmref.core.play.dungeon.rooms import select
from bmref.core.play.dungeon.view import View
from bmref.core.play.owed import owed_message
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.choices import as_use, chosen, make_choices, target_choices
from bmref.core.play.uses.events import listeners
from bmref.core.play.uses.meanings import additions, meanings
from bmref.core.play.uses.triggers import resolve_level_ups, resolve_triggers
from bmref.core.play.uses.waiting import ways_to_resolve, withdraw
from bmref.core.play.verbs.carry_out import carry_out
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.seat import Stack
from bmref.core.verdicts.findings import ask_for, say, unread
from bmref.core.words import listing

_OVER = verbs.OffTheDungeon | verbs.TakeHero | verbs.Unbuild | verbs.ForgoBuild | verbs.Poach


def place_effects(attempt: Attempt, seats: list[int]) -> None:
    """`seats` are those that the question is about. A Spell that needs a Hero waits for the run."""
    for effect in attempt.table.owed:
        _suppose_settled(attempt, effect, seats)
    for effect in attempt.table.resolved:
        if effect.targets is None and effect.seat in seats and attempt.topic in effect.ability.affects:
            attempt.table = attempt.table.with_resolved(_with_targets(attempt, effect), instead_of=effect)
    for spell in attempt.table.moment.spells:
        attempt.findings += unread([spell])
        if not needs_hero(spell):
            take_effect(attempt, spell, seats)


def _suppose_settled(attempt: Attempt, owed: Effect, seats: list[int]) -> None:
    """The answer is firm only if it would be the same however this choice is made.

    A Level Up that waits for it may reach any seat, and bring a choice of its own.
    """
    reaching = [way for way in ways_to_resolve(attempt.table, owed) if _reaches(attempt, *way, seats)]
    options: list[tuple[Effect, Use] | None] = [None, *reaching]
    if reaching and (way := attempt.choose(options, owed_message(attempt.table, owed), supposed=True)):
        withdraw(attempt, owed)
        earlier, offers = len(attempt.table.owed), len(attempt.table.offered)
        carry_out(attempt, chosen(attempt, *way))
        resolve_triggers(attempt)
        resolve_level_ups(attempt)
        # A "may" that it sets off counts too where it could decide the game.
        offered = attempt.table.offered[offers:] if attempt.topic == "score" else ()
        for brought in (*attempt.table.owed[earlier:], *offered):
            _suppose_settled(attempt, brought, seats)


def _reaches(attempt: Attempt, effect: Effect, use: Use, seats: list[int]) -> bool:
    table, ability = attempt.table, effect.ability
    if ability.target and is_due(table, effect.seat):
        return True
    if attempt.topic == "score":
        covered = [room.card for stack in table.seats[effect.seat].stacks for room in stack.rooms[1:]]
        uncovered = [other for card in covered for other in card.abilities] if ability.has(verbs.Destroy) else []
        return any("score" in one.affects for one in (ability, *uncovered))
    claimed = table.claimed(use.taking_card) if use.taking_card else None
    others = [] if ability.target else [effect.user, use.to]
    return any(seat in seats for seat in (effect.seat, claimed[0] if claimed else None, *others))


def _with_targets(attempt: Attempt, effect: Effect) -> Effect:
    """What was aimed at a room in an earlier turn may have gone with that room."""
    view = attempt.view(effect.seat)
    options = [*target_choices(view, effect), *([()] if effect.ability.permanent else [])] or [()]
    aims = [slots for slots in options if slots]
    uses = [replace(as_use(attempt.table, effect), on=slots) for slots in aims]
    words = [f"on {listing(slots)}" for slots in aims]
    if effect.ability.permanent:
        words, uses = [*words, "declined"], [*uses, replace(as_use(attempt.table, effect), declined=True)]
    asked = ask_for(effect, words, uses)
    return _aimed(view, effect, attempt.choose(options, asked))


def _aimed(view: View, effect: Effect, slots: tuple[int, ...]) -> Effect:
    return replace(effect, targets=tuple(view.seat.stack(slot).identity for slot in slots))


def needs_hero(spell: Card) -> bool:
    hero_verbs = (verbs.Hurt, verbs.MoveHero, verbs.AddHealth)
    return any((a.hero and a.hero != "town") or (a.has(*hero_verbs) and not a.target) for a in spell.abilities)


def take_effect(attempt: Attempt, spell: Card, seats: list[int]) -> None:
    """It was cast earlier, its condition is met, and it is never refused."""
    found = [
        effect
        for seat in seats
        for effect in meanings(attempt.view(seat), Use(spell, seat), not _is_poaching(spell))
        if _bears(attempt, effect)
    ]
    # The miniboss that it took is in the line already. What lasts is the ban on its caster.
    if _is_poaching(spell):
        found = [replace(effect, ability=replace(effect.ability, target=None)) for effect in found]
    if any(_is_shown(attempt.view(effect.seat), effect) for effect in found):
        attempt.findings.append(say("assumed-marked", spell))
        return
    options = [option for effect in found for option in _aims(attempt.view(effect.seat), effect)]
    if not options:
        return
    if all(_perhaps_no_target(attempt.view(effect.seat), effect) for effect in found):
        options.append(None)
    missing = "spell-aim-missing" if found[0].ability.target else "spell-way-missing"
    effect = attempt.choose(options, say(missing, spell))
    if effect is None:
        return
    stacks = attempt.table.seats[effect.seat].stacks
    slots = tuple(stack.slot for stack in stacks if stack.identity in (effect.targets or ()))
    if slots and len(options) == 1:
        attempt.findings.append(say("assumed-aim", spell, slots=listing(slots)))
    effect = make_choices(attempt, _unconditional(effect), Use(spell, effect.seat, on=slots))
    if attempt.hero:
        _set_off_by_casting(attempt, effect)
    for ability in (effect.ability, *(_unconditional(replace(effect, ability=a)).ability for a in additions(effect))):
        carry_out(attempt, replace(effect, ability=ability))
    resolve_triggers(attempt)


def _is_poaching(spell: Card) -> bool:
    return any(ability.has(verbs.Poach) for ability in spell.abilities)


def _set_off_by_casting(attempt: Attempt, spell: Effect) -> None:
    """Its casting adds damage or Health as a use's would, except where a room's marks may already show that."""
    for effect, sure in listeners(attempt, "cast", spell.seat, spell.user):
        stack = attempt.table.seats[effect.seat].holding(effect.room)
        marked = stack is not None and (stack.damage is not None or stack.counters is not None)
        if "damage" in effect.ability.affects and not marked:
            attempt.set_off.append((effect, sure))
    resolve_triggers(attempt)


def _bears(attempt: Attempt, effect: Effect) -> bool:
    """A Hero that a Spell fetched from town has left it, and a cancel is over and done with."""
    parts = [effect.ability, *additions(effect)]
    over = effect.ability.has(verbs.Summon, verbs.Cancel, verbs.Heal)
    return bool(effect.ability.effect) and not over and any(attempt.topic in part.affects for part in parts)


def _unconditional(effect: Effect) -> Effect:
    """Its condition is met, and the counts and scores were given after it was paid for and resolved."""
    still = (verb for verb in effect.ability.does if not isinstance(verb, _OVER))
    does = tuple(replace(verb, provided=None) for verb in still) or (verbs.Nothing(),)
    if not effect.ability.does:
        return effect
    return replace(effect, ability=replace(effect.ability, does=does, given=None, only_if=None, pays=verbs.Cost()))


def _aims(view: View, effect: Effect) -> list[Effect | None]:
    if view.hero and not effect.ability.given and is_target_fit(view, effect) is False:
        return []
    return [_aimed(view, effect, slots) for slots in target_choices(view, effect)]


def _perhaps_no_target(view: View, effect: Effect) -> bool:
    target = effect.ability.target
    return target is not None and not any(sure for _, sure in select(view, target, effect))


def _is_shown(view: View, effect: Effect) -> bool:
    """A room that it could have been aimed at has the mark for what it does."""
    ability = effect.ability
    if ability.target is None:
        return False
    if ability.has(verbs.Deactivate):
        return any(stack.deactivated for stack in view.seat.stacks)
    stacks = [stack for stack, _ in select(view, ability.target, effect)]
    if ability.has(verbs.AddTreasure, verbs.SetTreasure):
        return any(stack.treasure is not None for stack in stacks)
    # On a room with a bonus that the line cannot show, a damage mark may stand for that alone.
    marked = any(_could_include(stack, ability) and not unseen_bonuses(view, stack) for stack in stacks)
    return marked and ability.has(verbs.AddDamage, verbs.DoubleDamage)


def _could_include(stack: Stack, ability: Ability) -> bool:
    """Its damage mark is large enough to stand for this bonus."""
    mark = stack.damage
    least = sum(verb.amount for verb in ability.does if isinstance(verb, verbs.AddDamage) and verb.per is None)
    return mark is not None and mark.amount - (0 if mark.added else stack.top.damage or 0) >= least
