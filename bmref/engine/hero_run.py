"""Heroes go through a dungeon, one after another and room by room."""

from msgspec.structs import replace

from bmref.engine.casting import name_ability
from bmref.engine.counts import health, health_shares, unmodelled
from bmref.engine.damage import room_damage, total
from bmref.engine.events import announce
from bmref.engine.findings import because, not_modelled, phrase, relies_on, say, say_of
from bmref.engine.in_effect import begin, needs_hero, take_effect
from bmref.engine.plans import Plan, make_if_due, plan_uses, refuse_unmade
from bmref.engine.play import Event, Play
from bmref.engine.rooms import fields_read, reaches
from bmref.engine.runner import Runner, Share, Visit, rank
from bmref.engine.span import NOTHING, exactly
from bmref.engine.treasure import Totals, dungeon_icons, totals
from bmref.engine.triggers import resolve_triggers
from bmref.engine.verbs import turns_on
from bmref.engine.view import View, effects, is_heros
from bmref.engine.ways import ways
from bmref.model import Value
from bmref.model.effects import AddDamage, AlsoTraps, DoubleDamage, Happening, IgnoreText, NoDamage, Silence, Skip
from bmref.model.moves import Run
from bmref.model.seat import Seat, Stack


class Ran(Value, frozen=True):
    """One attempt at a run."""

    heroes: list[Runner]
    rooms: list[list[Share]]  # by slot: what it dealt the first Hero on its first entry, or would at the end
    treasure: Totals
    seats: tuple[Seat, ...]  # afterwards


def run_heroes(play: Play, move: Run) -> Ran:
    seat, first = move.seat, play.table.identities + 1
    play.runs_at = seat
    play.heroes = [Runner(first + n, h.card, h.item, rank(h.card)) for n, h in enumerate(move.heroes)]
    play.heroes = play.heroes or [Runner(first, None)]
    play.table = replace(play.table, identities=first + len(play.heroes))
    slots = play.table.seats[seat].slots
    play.hero = play.heroes[0]
    plans = plan_uses(play, move.uses)
    own = _plans_for(play, plans, 1)
    begin(play, [seat])
    treasure = totals(dungeon_icons(View(play.table, seat)))
    for hero in play.heroes:
        play.hero = hero
        _settle_whose_text_wins(play, seat, hero)
        _happen(play, "hero-arrives", seat)
    rooms: list[list[Share]] = []
    for number, hero in enumerate(play.heroes, 1):
        play.hero = hero
        _go_through(play, seat, hero, own if number == 1 else _plans_for(play, plans, number))
        if number == 1:
            rooms = [_first_damage(play.view(seat), hero, slot) for slot in slots]
        hero.inside = False
    return Ran(play.heroes, rooms, treasure, play.table.seats)


def _plans_for(play: Play, plans: list[Plan], number: int) -> list[Plan]:
    """The uses to make during this Hero's run. One that names a triggered ability is seen to here instead."""
    declared = []
    for plan in plans:
        if (plan.use.hero or 1) != number:
            continue
        found = ways(play.view(plan.use.seat), plan.use)
        if not found or found[0].ability.declared:
            declared.append(plan)
        elif not name_ability(play, plan.use, found):
            play.named.append(plan.use)
    return declared


def _happen(play: Play, event: Happening, seat: int, room: int = 0) -> None:
    announce(play, event, seat, seat, room)
    resolve_triggers(play)


def _settle_whose_text_wins(play: Play, seat: int, hero: Runner) -> None:
    """A Hero that ignores room text may meet a room that ignores Hero text."""
    view = play.view(seat)
    own = [power for power in view.showing if is_heros(power)]
    against_rooms = [p for p, e in effects(own, IgnoreText) if e.of == "rooms"] + [p for p, _ in effects(own, Silence)]
    against_heroes = [power for power, effect in view.ignorers if effect.of == "heroes"]
    if against_rooms and against_heroes:
        call = say_of("whose-text-wins", against_rooms[0], other=against_heroes[0].quote)
        hero.ignores_first = play.disputed(call)


def _go_through(play: Play, seat: int, hero: Runner, plans: list[Plan]) -> None:
    if not hero.gone:
        _open_window(play, seat, hero, plans, None)
    if not (hero.gone or _dies(play, seat, hero)):
        hero.inside = True
        view = play.view(seat)
        play.findings += [finding for power, _ in view.ignorers + view.silencers for finding in because(power)]
        play.findings += map(not_modelled, unmodelled(view, "damage"))
        _happen(play, "hero-starts", seat)
    while not hero.gone and hero.ahead < len(play.table.seats[seat].stacks):
        stack = play.table.seats[seat].stacks[hero.ahead]
        hero.ahead += 1
        if _enters(play, seat, hero, stack):
            _visit(play, seat, hero, stack, plans)
    _score(play, seat, hero)
    for plan in plans:
        if not plan.made:
            refuse_unmade(play, plan)
    for use in play.named:
        play.refuse([say("never-set-off", use.card)])
    play.named = []


def _open_window(play: Play, seat: int, hero: Runner, plans: list[Plan], visit: Visit | None) -> None:
    """Spells in effect come first, and then the uses of this moment in their order."""
    for spell in play.table.turn.spells if hero is play.heroes[0] else ():
        inside = any(ability.needs_hero_inside for ability in spell.abilities)
        if needs_hero(spell) and len(hero.visits) == (1 if inside else 0) and not hero.gone:
            take_effect(play, spell, [seat])
    for plan in plans:
        if plan.made or hero.gone:
            continue
        before = play.view(seat)
        make_if_due(play, plan, visit.slot if visit else None)
        if visit and plan.made:
            _late_boost(play, hero, visit, before)


def _enters(play: Play, seat: int, hero: Runner, stack: Stack) -> bool:
    if not stack.active:
        play.findings.append(say("hero-passes", slot=stack.slot))
        return False
    if hero.skips:
        hero.skips -= 1
        play.findings.append(say("hero-skips", slot=stack.slot))
        return False
    view = play.view(seat)
    for power, effect in view.in_force(Skip):
        if reaches(view, effect.to, power, stack):
            play.findings += [*because(power), say("hero-skips", slot=stack.slot)]
            return False
    return True


def _visit(play: Play, seat: int, hero: Runner, stack: Stack, plans: list[Plan]) -> None:
    """The Hero's abilities, then the room's, then the damage; then a window; then the Hero leaves, dead or alive."""
    first_time = all(earlier.slot != stack.slot for earlier in hero.visits)
    visit = Visit(stack.slot, stack.identity, [Share(phrase("destroyed-first"), NOTHING)])
    hero.visits.append(visit)
    ahead = hero.ahead
    _happen(play, "hero-enters", seat, stack.identity)
    view = play.view(seat)
    if standing := view.seat.holding(stack.identity):
        visit.shares = room_damage(view, standing)
        _explain(play, view, standing, visit.shares)
    damage = total(visit.shares)
    hero.dealt += damage
    if damage.exact is None:
        play.unknowns += [(hero, turns_on(share)) for share in visit.shares if share.unknown]
    if standing and damage.high and hero.ahead < ahead:
        play.findings.append(say("damage-on-first-entry", stack.top))
    if first_time:
        _open_window(play, seat, hero, plans, visit)
    if not _dies(play, seat, hero):
        _happen(play, "hero-survives", seat, stack.identity)
        _dies(play, seat, hero)  # what it set off on the way out may still kill it


def _explain(play: Play, view: View, stack: Stack, shares: list[Share]) -> None:
    """Cites the abilities behind a room's damage, and doubts the values that it rests on."""
    powers = [share.power for share in shares if share.power]
    boosts = [effect for _, effect in effects(powers, AddDamage)]
    if stack.top.room_type != "trap" and any(boost.to.type == "trap" for boost in boosts):
        powers += [power for power, _ in view.in_force(AlsoTraps)]
    for power in powers:
        play.findings += because(power)
        if any(effect.provided and effect.provided.count == "used" for effect in power.ability.does):
            play.findings.append(say_of("assumed-not-switched-off", power))
    fields = [field for boost in boosts for field in fields_read(boost.to)]
    if stack.damage is None or stack.damage.added:
        fields.append("damage")
    play.findings += relies_on(stack.top, *dict.fromkeys(fields))
    if stack.damage:
        play.findings.append(say("assumed-mark"))


def _late_boost(play: Play, hero: Runner, visit: Visit, before: View) -> None:
    """A use has been made while the Hero stands in a room. Does a change to that room's damage still count?"""
    view = play.view(before.index)
    stack, was = view.seat.holding(visit.room), before.seat.holding(visit.room)
    if stack is None or was is None or not stack.active or hero.gone:
        return
    earlier = len(before.table.resolved)
    boosts = [power for power in view.table.resolved[earlier:] if power.ability.has(AddDamage, DoubleDamage, NoDamage)]
    if not boosts and stack.counters == was.counters:
        return
    rest = tuple(power for power in view.table.resolved if power not in boosts)
    without = View(replace(view.table, resolved=rest), view.index, hero, view.waiting)
    shares = room_damage(view, stack)
    change = total(shares) - total(room_damage(without, replace(stack, counters=was.counters)))
    if change.exact is None:
        added = exactly((stack.counters or 0) - (was.counters or 0))
        change = sum((share.span for share in shares if share.power in boosts), added)
    if change == NOTHING:
        return
    if play.table.game.edition == "2023":
        play.findings.append(say("boost-counts"))
    elif not play.disputed(say("boost-after-damage", slot=visit.slot)):
        return
    late = [share for share in shares if share.power in boosts]
    visit.shares = [*visit.shares, replace(late[0], span=change) if late else Share("counters", change)]
    hero.dealt += change
    play.unknowns += [(hero, turns_on(share)) for share in late if share.unknown]


def _dies(play: Play, seat: int, hero: Runner) -> bool:
    """Settles whether the Hero is dead. An unknown value is tried both ways."""
    if hero.card is None or hero.sent or hero.fate:
        return hero.fate == "dies"
    view = play.view(seat)
    left = health(view) - hero.dealt
    dead = hero.killed or left.within(float("-inf"), 0)
    if dead is None and left != hero.lived_with:
        play.unknowns += [(hero, turns_on(share)) for share in health_shares(view) if share.span.exact is None]
        dead = play.choose([True, False], None)
    if not dead:
        hero.lived_with = left
        return False
    room = hero.visit.room if hero.visit else 0
    hero.health = health(view)
    killed, hero.killed = hero.killed, False
    _happen(play, "hero-would-die", seat, room)
    if not hero.sent:
        hero.killed, hero.fate = killed, "dies"
        _happen(play, "hero-dies", seat, room)
    if hero.item:
        gains = " ".join(ability.sentence for ability in hero.item.abilities if ability.side == "boss")
        text = phrase("item-won", item=hero.item.label, gains=gains).strip()
        play.then.append((None, Event(hero.item.id, text, play.table.seats[seat].name or None)))
    return True


def _score(play: Play, seat: int, hero: Runner) -> None:
    """An Epic Hero is worth two Souls or Wounds, and an ordinary one is worth one."""
    view = play.view(seat)
    hero.health = hero.health or health(view)
    play.findings += [
        f for share in health_shares(view) if share.power and share.span != NOTHING for f in because(share.power)
    ]
    if hero.fate is None:
        hero.fate = "leaves" if hero.sent else "dies" if hero.killed else "survives"
    if hero.card is None:
        return
    play.findings.append(say(f"hero-{hero.fate}" if not hero.killed else "hero-killed"))
    if hero.fate == "survives":
        _happen(play, "hero-wounds", seat)
    tally = {"dies": "souls", "survives": "wounds"}.get(hero.fate)
    if tally and (before := getattr(play.table.seats[seat], tally)) is not None:
        if hero.epic is None:
            hero.epic = play.choose([False, True], say("rank-unknown", hero.card))
        play.table = play.table.with_seat(seat, **{tally: before + worth(hero)})


def worth(hero: Runner) -> int:
    return 2 if hero.epic else 1


def _first_damage(view: View, hero: Runner, slot: int) -> list[Share]:
    for visit in hero.visits:
        if visit.slot == slot:
            return visit.shares
    if slot not in view.seat.slots:
        return [Share(phrase("destroyed-first"), NOTHING)]
    return room_damage(view, view.seat.stack(slot))
