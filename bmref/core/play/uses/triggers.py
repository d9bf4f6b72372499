"""Resolves the abilities that have been set off, and lists them for "Then:"."""

from collections.abc import Callable

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.building.level_up import is_due, level_up
from bmref.core.play.dungeon.counts import holds
from bmref.core.play.dungeon.view import with_verb
from bmref.core.play.unknowns.answers import look
from bmref.core.play.unknowns.attempt import Attempt, Event, explore
from bmref.core.play.uses import picks
from bmref.core.play.uses.allowed import judge_use
from bmref.core.play.uses.choices import as_use, chosen, complete, make_choices, target_choices
from bmref.core.play.uses.meanings import option_numbers
from bmref.core.play.uses.paying import pay
from bmref.core.play.uses.waiting import offer, waiting_for, ways_to_resolve, withdraw
from bmref.core.play.verbs.carry_out import carry_out
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Build, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import ask_for, kind_unknown, phrase
from bmref.core.verdicts.verdict import decide

MAX_TRIGGERS = 500  # an owner's taught cards could set one another off for ever


def resolve_triggers(attempt: Attempt) -> None:
    """Each is listed. It is carried out if a use names it, or if it is compulsory and can end only one way."""
    while attempt.set_off and len(attempt.then) < MAX_TRIGGERS:
        effect, sure = attempt.set_off.pop(0)
        if _is_idle(attempt, effect):
            continue
        if effect.ability.each and not effect.by_opponent and (others := attempt.table.opponents(effect.seat)):
            attempt.set_off = [*((replace(effect, seat=seat), sure) for seat in others), *attempt.set_off]
            continue
        waits = len(attempt.table.owed) + len(attempt.table.offered)
        if use := next((use for use in attempt.named if _names(attempt, use, effect)), None):
            attempt.named.remove(use)
            applied = _resolve_named(attempt, effect, use)
        else:
            applied = _resolve(attempt, effect, sure)
        table = attempt.table
        waiting = as_use(table, effect) if len(table.owed) + len(table.offered) > waits else None
        text = effect.quote if sure else phrase("perhaps-set-off", quote=effect.quote)
        player = table.seats[effect.seat].name or None
        attempt.then.append(Event(effect.card.id or None, text, player, applied and _shows(table, effect), waiting))


def _is_idle(attempt: Attempt, effect: Effect) -> bool:
    """Its conditions are not met, or it works once a turn and is on offer already."""
    view, ability = attempt.view(effect.seat), effect.ability
    conditions = [holds(view, verb.provided, effect) for _, verb in with_verb([effect], verbs.Verb)]
    unmet = False in (holds(view, ability.needs, effect), holds(view, ability.only_if, effect))
    if unmet or (conditions and all(met is False for met in conditions)):
        return True
    again = ability.limit is not None and any(effect.is_same(other) for other in attempt.table.offered)
    return again and not any(_names(attempt, use, effect) for use in attempt.named)


def _shows(table: Table, effect: Effect) -> bool:
    """It changes something that the table holds. Of cards in hand, that is only a known count of Spells."""
    counted = any(seat.spells is not None for seat in table.seats)
    for verb in effect.ability.does:
        if isinstance(verb, verbs.Draw | verbs.Recover | verbs.Discard | verbs.Steal):
            own = effect.user is None or table.seats[effect.user].spells is not None
            if verb.cards == "spell" and (own if getattr(verb, "who", "you") == "you" else counted):
                return True
        elif not isinstance(verb, verbs.ExtraBuild | verbs.Nothing):
            return True
    return False


def _names(attempt: Attempt, use: Use, effect: Effect) -> bool:
    stack = attempt.table.seats[effect.seat].holding(effect.room)
    fits = use.user in (None, effect.user) and use.by_opponent if use.seat != effect.user else not use.by_opponent
    if effect.ability.each and attempt.table.kept:
        fits = effect.seat == (use.seat if use.to is None else use.to)
    return (
        use.card.id == effect.card.id
        and fits
        and use.level in (None, effect.ability.level)
        and use.origin in (None, stack.slot if stack else None)
    )


def _resolve_named(attempt: Attempt, effect: Effect, use: Use) -> bool:
    if effect.ability.limit and (earlier := waiting_for(attempt.table, use)):
        withdraw(attempt, earlier)
    take_up(attempt, effect, use)
    return not use.declined


def take_up(attempt: Attempt, effect: Effect, use: Use) -> None:
    """Judges, pays for and carries out an ability that has been set off, as this use says."""
    ability = effect.ability
    if use.declined and (ability.optional or ability.cost or ability.number):
        return
    if ability.aim != "yours":
        effect = replace(effect, seat=use.seat if use.to is None or use.by_opponent else use.to)
    elif use.seat != effect.seat and picks.picks_opponent(effect):
        use = replace(use, seat=effect.seat, by_opponent=False, to=use.seat)  # it was given at the opponent's seat
    options = option_numbers(ability)
    if options and use.option is None:
        uses = [replace(use, option=option) for option in options]
        use = attempt.choose(uses, ask_for(effect, [f"option {option}" for option in options], uses))
    effect = replace(effect, option=use.option if options else effect.option)
    findings = judge_use(attempt.view(effect.seat), effect, use, None, playing=True, set_off=attempt.table.kept)
    if decide(findings, attempt.table.game.house).verdict == "yes":
        attempt.findings += findings
    else:
        attempt.refuse(findings)
    use = complete(attempt, effect, use)
    effect = replace(chosen(attempt, effect, use), named=True)
    pay(attempt, effect, use)
    carry_out(attempt, effect)
    build_granted(attempt, effect, use)


def build_granted(attempt: Attempt, effect: Effect, use: Use) -> None:
    """In the Adventure phase, a use may name the room that it builds: `on 2 taking Golem Factory`."""
    if not any(verb.phase == "adventure" for _, verb in with_verb([effect], verbs.ExtraBuild)):
        return
    if use.taking_card:
        from bmref.core.play.building.placing import build_at_once

        build_at_once(attempt, Build(use.taking_card, use.on[0] if use.on else "new", effect.seat))
    elif attempt.hero and effect.seat == attempt.runs_at and not all(hero.gone for hero in attempt.heroes):
        attempt.refuse([ask_for(effect, ["on N taking ROOM"], [])])


def _resolve(attempt: Attempt, effect: Effect, sure: bool) -> bool:
    ability, table = effect.ability, attempt.table
    running = attempt.hero is not None and effect.seat == attempt.runs_at
    if ability.each and ability.declared:
        return _resolve_or_owe(attempt, effect)
    if ability.declared or ability.ongoing or not (ability.does or running):
        return False
    if not sure and running and effect.trigger_room:
        slots = table.seats[effect.seat].slots_of((effect.trigger_room,))
        if slots and not attempt.choose([True, False], kind_unknown(effect, slots[0])):
            return False
        sure = bool(slots)
    # A build that it grants is only allowed; whether one is made is up to the player.
    if sure and ability.has(verbs.ExtraBuild):
        carry_out(attempt, effect)
        return True
    if ability.optional and ability.has(verbs.Kill) and running:
        uses = [as_use(table, effect), replace(as_use(table, effect), declined=True)]
        if not attempt.choose([True, False], ask_for(effect, ["taking HERO", "declined"], uses)):
            return False
    elif not sure or ability.optional or ability.cost or ability.number or _is_on_trust(table, effect):
        payer = table.seats[effect.seat if effect.user is None else effect.user]
        # One that needs the Hero in its room is over once the run is.
        if (payer.coins is None or payer.coins >= (ability.coins or 0)) and not ability.needs_hero_inside:
            offer(attempt, effect)
        return False
    if ability.aim != "yours" and len(table.seats) == 1:
        return False  # it may be meant for a dungeon that is not given
    if running and (ability.hero or ability.target or not table.kept) and ability.aim == "yours":
        use = as_use(table, effect)
        if not (target_choices(attempt.view(effect.seat), effect) and picks.has_pick(table, effect, use)):
            return False
        carry_out(attempt, make_choices(attempt, effect, use))
        return True
    return _resolve_or_owe(attempt, effect)


def _is_on_trust(table: Table, effect: Effect) -> bool:
    """It picks from a town that was never entered, which may well be empty."""
    return _picks_from_town(effect) and not table.town_entered


def _picks_from_town(effect: Effect) -> bool:
    verb = picks.hero_verb(effect)
    return verb is not None and verb.source == "town"


def settle(attempt: Attempt, waiting: Effect, make: Callable[[Effect], None]) -> None:
    """Makes a choice that was owed or on offer. One from the End of Turn belongs to that turn, with all it sets off."""
    withdraw(attempt, waiting)
    now = attempt.table
    if waiting.since:
        does = tuple(replace(verb, provided=None) for verb in waiting.ability.does)  # these were met then
        lasting = tuple(old for old in now.resolved if old.ability.permanent)
        attempt.table = replace(now, resolved=lasting)
        make(replace(waiting, ability=replace(waiting.ability, does=does)))
        resolve_triggers(attempt)
        for_good = [new for new in attempt.table.resolved[len(lasting) :] if new.ability.permanent]
        attempt.table = replace(attempt.table, resolved=(*now.resolved, *for_good))
        for index, seat in enumerate(now.seats):
            attempt.table = attempt.table.with_seat(index, this_turn=seat.this_turn)
    else:
        make(waiting)
    resolve_narrowed(attempt)


def resolve_narrowed(attempt: Attempt) -> None:
    """One player's choice may leave another with only one."""
    resolve_triggers(attempt)
    for effect in attempt.table.owed:
        ways = ways_to_resolve(attempt.table, effect)
        if len(ways) == 1 and not effect.since and not _picks_second(attempt.table, effect):
            withdraw(attempt, effect)
            carry_out(attempt, chosen(attempt, *ways[0]))
            resolve_triggers(attempt)
    resolve_level_ups(attempt)


def resolve_level_ups(attempt: Attempt) -> None:
    """Those that have waited for a choice to be made."""
    for index in attempt.table.playing:
        if is_due(attempt.table, index):
            level_up(attempt, index)
            resolve_triggers(attempt)


def _picks_second(table: Table, effect: Effect) -> bool:
    """An earlier pick from town is still owed, so what is left for this one cannot be told."""
    earlier = table.owed[: table.owed.index(effect)] if effect in table.owed else table.owed
    return _picks_from_town(effect) and any(map(_picks_from_town, earlier))


def _resolve_or_owe(attempt: Attempt, effect: Effect) -> bool:
    table = attempt.table
    ways = ways_to_resolve(table, effect)
    differ = len(ways) > 1 and len({end for way in ways for end in _ends(table, *way)}) > 1
    if differ or (ways and _picks_second(table, effect)):
        attempt.table = replace(table, owed=(*table.owed, effect))
        return False
    if ways:
        carry_out(attempt, chosen(attempt, *ways[0]))
    elif effect.ability.permanent:
        attempt.table = table.with_resolved(effect)  # with nothing to pick, it is wasted
    return bool(ways)


def _ends(table: Table, effect: Effect, use: Use) -> list[object]:
    def work(attempt: Attempt) -> object:
        carry_out(attempt, chosen(attempt, effect, use))
        return look(attempt.table)

    return explore(table, None, work, lambda _: None).results
