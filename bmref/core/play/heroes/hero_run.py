"""Heroes go through a dungeon, one after another and room by room."""

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.effects import Hold, Lasting
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.damage import room_damage
from bmref.core.play.dungeon.treasure import Totals, dungeon_icons, totals
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.arrival import arrive
from bmref.core.play.heroes.fates import dies, finish, happen, settle_waiting
from bmref.core.play.heroes.room_visit import enters, open_window, repeat_room, visit_room
from bmref.core.play.heroes.runner import Runner, Share
from bmref.core.play.unknowns.answers import begin
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.unknowns.span import NOTHING
from bmref.core.play.uses.casting import name_ability
from bmref.core.play.uses.meanings import alternatives, meanings
from bmref.core.play.uses.plans import Plan, plan_uses, refuse_unmade
from bmref.core.play.uses.waiting import waiting_for
from bmref.core.table.effect import UNNAMED_HERO
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Run
from bmref.core.table.table import Table, Turn
from bmref.core.verdicts.findings import because, not_modelled, phrase, say, say_of


class Ran(Value, frozen=True):
    """One attempt at a run."""

    heroes: list[Runner]
    rooms: list[list[Share]]  # by slot: what it dealt the first Hero on its first entry, or would at the end
    treasure: Totals
    table: Table  # afterwards


def run_heroes(attempt: Attempt, move: Run, heroes: list[Hero]) -> Ran:
    seat = attempt.runs_at = move.seat
    running = [Runner(hero.identity or attempt.new_identity(), hero) for hero in heroes]
    running = running or [Runner(attempt.new_identity())]
    attempt.heroes = list(running)
    if heroes:
        attempt.meet_entrance(seat)
    if attempt.table.kept:
        # It is too late now for a swap of rooms that was on offer at the end of last turn.
        offered = tuple(effect for effect in attempt.table.offered if not (effect.since and effect.ability.target))
        attempt.table = replace(attempt.table, turn=Turn(attempt.table.turn.number, "adventure"), offered=offered)
    attempt.note_turn(seat, has_run=True)
    slots = attempt.table.seats[seat].slots
    attempt.hero = running[0]
    _bind_unnamed(attempt, seat, running)
    plans = plan_uses(attempt, move.uses)
    own = _plans_for(attempt, plans, 1)
    begin(attempt, [seat])
    treasure = totals(dungeon_icons(View(attempt.table, seat)))
    for hero in attempt.heroes:
        arrive(attempt, seat, hero)
    rooms: list[list[Share]] = []
    for number, hero in enumerate(running, 1):
        attempt.hero = hero
        _go_through(attempt, seat, hero, own if number == 1 else _plans_for(attempt, plans, number))
        # A use that names no Hero waits for whichever first sets its ability off.
        for use in attempt.named:
            if use.hero == number or number == len(running):
                attempt.refuse([say("never-set-off", use.card)])
        attempt.named = [use for use in attempt.named if use.hero != number]
        if number == 1:
            rooms = [_first_damage(attempt.view(seat), hero, slot) for slot in slots]
        hero.inside = False
    settle_waiting(attempt)
    return Ran(running, rooms, treasure, attempt.table)


def _bind_unnamed(attempt: Attempt, seat: int, running: list[Runner]) -> None:
    """An effect on a Hero that the table did not hold then is taken to be on one of these."""
    for effect in attempt.table.resolved:
        if effect.hero != UNNAMED_HERO or effect.seat != seat or effect.ability.hero == "town":
            continue
        heroes = [hero for hero in running if effect.taken is None or hero.as_hero().fits(effect.taken)]
        if heroes and any(isinstance(verb, Lasting) for verb in effect.ability.does):
            hero = attempt.choose(heroes[:1] if effect.taken else heroes, say_of("which-hero", effect))
            attempt.findings.append(say_of("assumed-this-hero", effect))
            attempt.table = attempt.table.with_resolved(replace(effect, hero=hero.identity), instead_of=effect)


def _plans_for(attempt: Attempt, plans: list[Plan], number: int) -> list[Plan]:
    """The uses to make during this Hero's run. One that names a triggered ability is seen to here instead."""
    declared = []
    carried = [hero.item.id for hero in attempt.heroes if hero.item]
    for plan in plans:
        use = plan.use
        if (use.hero or 1) != number:
            continue
        found = meanings(attempt.view(use.seat), use)
        in_run = any(trigger.event.startswith("hero-") for effect in found for trigger in effect.ability.triggers)
        if use.card.id in carried and any(ability.side == "hero" for ability, _ in alternatives(use.card)):
            attempt.named.append(use)
        elif not found or (found[0].ability.declared and not waiting_for(attempt.table, use)):
            declared.append(plan)
        elif in_run or not name_ability(attempt, use, found):
            attempt.named.append(use)
    return declared


def _go_through(attempt: Attempt, seat: int, hero: Runner, plans: list[Plan]) -> None:
    if not hero.gone:
        open_window(attempt, seat, hero, plans, None)
    if not (dies(attempt, seat, hero) or hero.gone or _is_held(attempt, seat, hero)):
        hero.inside = True
        attempt.table = attempt.table.without_hero(hero.identity)
        attempt.note_turn(seat, entered=attempt.table.seats[seat].this_turn.entered + 1)
        view = attempt.view(seat)
        attempt.findings += [finding for effect, _ in view.ignorers + view.silencers for finding in because(effect)]
        attempt.findings += map(not_modelled, unmodelled(view, "damage"))
        happen(attempt, "hero-starts", seat)
    while not hero.gone and hero.ahead < len(attempt.table.seats[seat].stacks):
        stack = attempt.table.seats[seat].stacks[hero.ahead]
        hero.ahead += 1
        if enters(attempt, seat, hero, stack):
            visit_room(attempt, seat, hero, stack, plans)
            repeat_room(attempt, seat, hero, stack)
    dies(attempt, seat, hero)
    finish(attempt, seat, hero)
    for plan in plans:
        if not plan.made:
            refuse_unmade(attempt, plan)


def _is_held(attempt: Attempt, seat: int, hero: Runner) -> bool:
    holding = [effect for effect, _ in attempt.view(seat).in_force(Hold)]
    attempt.findings += [finding for effect in holding for finding in because(effect)]
    if holding or hero.waits == "held":
        attempt.findings.append(say("hero-held"))
        hero.sent = "entrance"
    return hero.sent is not None


def _first_damage(view: View, hero: Runner, slot: int) -> list[Share]:
    for visit in hero.visits:
        if visit.slot == slot:
            return visit.shares
    if slot not in view.seat.slots:
        return [Share(phrase("destroyed-first"), NOTHING)]
    return room_damage(view, view.seat.stack(slot))
