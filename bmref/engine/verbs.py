"""What each verb does when its ability resolves."""

from typing import assert_never

from msgspec.structs import replace

from bmref.engine.counts import health, holds, share, size, unknown_count
from bmref.engine.events import announce, listeners
from bmref.engine.findings import Finding, because, not_modelled, phrase, say, say_of
from bmref.engine.play import Play
from bmref.engine.rooms import select
from bmref.engine.runner import Runner, Share
from bmref.engine.span import ANY
from bmref.engine.stacks import deactivate_room, destroy_room, remove_top, reverse_stacks
from bmref.engine.view import effects, is_heros
from bmref.model import effects as verbs
from bmref.model.seat import Stack
from bmref.model.table import Power


def carry_out(play: Play, power: Power) -> None:
    """Resolve an ability whose choices have all been made. Lasting verbs need only its place in `resolved`."""
    ability = power.ability
    waiting = play.waiting()
    power = replace(power, since=waiting[0].identity if waiting else play.table.identities + 1)
    # An effect on all the Heroes to come, or on the score, outlasts the Hero that brought it.
    for_all = any(effect.heroes == "waiting" for _, effect in effects([power], verbs.AddHealth))
    outlasts = for_all or ability.has(verbs.AddScore)
    play.table = play.table.with_resolved(replace(power, hero=0) if outlasts else power)
    if not ability.does:
        if play.topic in ("damage", "bait", "score") and play.topic in ability.affects:
            play.findings.append(not_modelled(power))
            if not ability.effect:
                play.refuse([])  # nobody knows what it does, so nothing after it can be told
        elif play.topic is None and ability.effect:
            play.findings.append(say_of("not-recorded", power))
        return
    if ability.given:
        play.findings.append(say_of("assumed-given", power, given=ability.given))
    if not all(isinstance(effect, verbs.Outside) for effect in ability.does):
        play.findings += because(power)
    for effect in ability.does:
        if isinstance(effect, verbs.Instant) and effect.option in (None, power.option) and _is_met(play, effect, power):
            _do(play, effect, power)


def _is_met(play: Play, effect: verbs.Instant, power: Power) -> bool:
    view = play.view(power.seat)
    met = holds(view, effect.provided, power)
    if met is not None:
        return met
    return play.choose([True, False], turns_on(share(ANY, power, unknown_count(view, effect, power))))


def turns_on(unknown: Share) -> Finding:
    if unknown.power is None:
        return say("value-unknown", what=unknown.unknown, remedy=unknown.remedy)
    return say_of("ability-turns-on", unknown.power, what=unknown.unknown, remedy=unknown.remedy)


def _do(play: Play, effect: verbs.Instant, power: Power) -> None:
    seat = power.seat
    match effect:
        case verbs.Hurt():
            for hero in _heroes(play, effect.heroes, power):
                _hurt(play, hero, effect, power)
        case verbs.Kill():
            _kill(play, effect, power)
        case verbs.MoveHero():
            for hero in _heroes(play, effect.heroes, power):
                _move(play, hero, effect, power)
        case verbs.SkipNext():
            for hero in _heroes(play, "one", power):
                hero.skips += _number(play, effect, power, len(play.table.seats[seat].stacks))
        case verbs.Destroy():
            for stack in _rooms(play, effect.to, power):
                destroy_room(play, seat, stack, None if is_heros(power) else power.user)
        case verbs.Deactivate():
            for stack in _rooms(play, effect.to, power):
                deactivate_room(play, seat, stack)
        case verbs.Reverse():
            everything = effect.to.where == "all"  # a deactivated room keeps its place in the order
            reverse_stacks(
                play, seat, list(play.table.seats[seat].stacks) if everything else _rooms(play, effect.to, power)
            )
        case verbs.TakeBack():
            for stack in _rooms(play, effect.to, power):
                _take_back(play, seat, stack, effect)
        case verbs.SetOff():
            for stack in _rooms(play, effect.to, power):
                for event in effect.events:
                    fired = listeners(play, event, seat, seat, stack.identity)
                    own = [(found, sure) for found, sure in fired if found.source == stack.identity]
                    play.set_off += [pair for pair in own if pair not in play.set_off]
        case verbs.AddTokens():
            for stack in _rooms(play, effect.to, power):
                _add_tokens(play, stack, effect, power)
        case verbs.GainCoins():
            _gain_coins(play, effect, power)
        case verbs.Heal():
            _heal(play, power)
        case verbs.Cancel():
            pass  # the Spell that it answers is never carried out
        case verbs.Outside():
            _note_stale_counts(play, effect, power)
            _note_unmoved_cards(play, effect, power)
        case _:
            assert_never(effect)


def _heroes(play: Play, which: verbs.Heroes, power: Power) -> list[Runner]:
    present = [hero for hero in play.heroes if not hero.gone and power.seat == play.runs_at]
    if which == "one":
        return [hero for hero in present if hero.identity == power.hero]
    if which == "in-target":
        return [hero for hero in present if hero.visit and hero.visit.room in (power.targets or ())]
    return [hero for hero in present if which == "all" or not hero.inside]


def _rooms(play: Play, rooms: verbs.Rooms, power: Power) -> list[Stack]:
    """Where a room's kind is unknown, it is tried both ways."""
    chosen: list[Stack] = []
    for stack, sure in select(play.view(power.seat), rooms, power):
        if rooms.where == "first" and len(chosen) == rooms.many:
            break
        what = phrase("slot-kind", slot=stack.slot)
        doubt = say_of("ability-turns-on", power, what=what, remedy=phrase("remedy-rooms"))
        if sure or play.choose([True, False], doubt):
            chosen.append(stack)
    return chosen


def _number(play: Play, effect: verbs.Measured, power: Power, most: int) -> int:
    """An unknown size is tried at each value that could make a difference."""
    view = play.view(power.seat)
    span = size(view, effect, power)
    if span.exact is not None:
        return span.exact
    values = range(int(span.low), int(max(span.low, min(span.high, most))) + 1)
    return play.choose(values, turns_on(share(span, power, effect.per)))


def _kill(play: Play, effect: verbs.Kill, power: Power) -> None:
    heroes = _heroes(play, effect.heroes, power)
    for hero in heroes:
        hero.killed = True
    if effect.heroes == "in-target" and play.hero and not heroes:
        aimed_at = [stack for stack in play.table.seats[power.seat].stacks if stack.identity in (power.targets or ())]
        play.findings += [say_of("nobody-inside", power, slot=stack.slot) for stack in aimed_at]


def _hurt(play: Play, hero: Runner, effect: verbs.Hurt, power: Power) -> None:
    span = size(play.view(power.seat, hero), effect, power)
    if span.exact is None:
        play.unknowns.append((hero, turns_on(share(span, power, effect.per))))
    hero.dealt += span
    if hero.visit:
        hero.visit.hurt += span


def _move(play: Play, hero: Runner, effect: verbs.MoveHero, power: Power) -> None:
    seat = play.table.seats[power.seat]
    if effect.to == "first-room":
        hero.ahead, hero.skips = 0, 0
    elif effect.to == "previous-room":
        # With the room to the left missing or deactivated, there is none to go back to.
        if seat.holding(power.room) and hero.ahead > 1 and seat.stacks[hero.ahead - 2].active:
            hero.ahead, hero.skips = hero.ahead - 2, 0
            play.findings.append(say_of("sent-back", power))
    elif not _dies_first(play, hero, power):
        hero.sent = effect.to


def _dies_first(play: Play, hero: Runner, power: Power) -> bool:
    """A Hero that already has lethal damage dies as its room is destroyed. Otherwise no source says."""
    if hero.visit is None or hero.card is None or not power.ability.declared:
        return False
    lethal = (hero.dealt - health(play.view(power.seat, hero))).within(0)
    if lethal is False or (lethal is None and play.choose([False, True], None) is False):
        return False
    if play.table.seats[power.seat].holding(hero.visit.room) is None:
        return True
    return not play.disputed(say_of("rescue-by-removal", power))


def _take_back(play: Play, seat: int, stack: Stack, effect: verbs.TakeBack) -> None:
    if effect.kind == "room":
        play.discarded.append(stack.top.name)
        remove_top(play, seat, stack)
    elif stack.miniboss:
        play.discarded.append(stack.miniboss.card.name)
        play.table = play.table.with_stack(seat, stack.slot, miniboss=None)


def _add_tokens(play: Play, stack: Stack, effect: verbs.AddTokens, power: Power) -> None:
    number = size(play.view(power.seat), effect, power).exact
    if effect.token == "counter":
        counters = max(0, (stack.counters or 0) + (number or 0))
        play.table = play.table.with_stack(power.seat, stack.slot, counters=counters)
    else:
        lying = 0 if stack.coins is None and stack.new else stack.coins
        coins = None if lying is None or number is None else lying + number
        play.table = play.table.with_stack(power.seat, stack.slot, coins=coins)


def _gain_coins(play: Play, effect: verbs.GainCoins, power: Power) -> None:
    if power.user is None:
        return
    coins = play.table.seats[power.user].coins
    gain = size(play.view(power.seat), effect, power)
    if coins is not None and gain.exact is not None:
        play.table = play.table.with_seat(power.user, coins=coins + gain.exact)
    elif coins is not None:
        play.findings.append(say_of("count-not-kept", power, count="coins"))
    if gain.high > 0:
        announce(play, "coins-gained", power.user, power.user)


def _heal(play: Play, power: Power) -> None:
    seat = play.table.seats[power.seat]
    if seat.wounds == 0 or power.by_opponent:
        return
    wounds = None if seat.wounds is None else seat.wounds - 1
    play.table = play.table.with_seat(power.seat, wounds=wounds, souls=None if seat.souls is None else seat.souls + 1)


def _note_stale_counts(play: Play, effect: verbs.Outside, power: Power) -> None:
    """What happens outside the table changes no number, so a count that was given may now be wrong."""
    seat = play.table.seats[power.seat]
    if effect.what == "score" and (seat.souls is not None or seat.wounds is not None):
        play.findings.append(say_of("count-not-kept", power, count="Souls and Wounds"))
    if effect.what == "coins" and seat.coins is not None:
        play.findings.append(say_of("count-not-kept", power, count="coins"))
    # A discard is forced on its user's opponent, or by a Hero or its Item on the dungeon's owner.
    gains = effect.what in ("draw", "recover", "steal") and not power.by_opponent
    loses = effect.what in ("discard", "steal") and (power.by_opponent or is_heros(power))
    if (gains or loses) and seat.spells is not None:
        play.findings.append(say_of("count-not-kept", power, count="Spells in hand"))


def _note_unmoved_cards(play: Play, effect: verbs.Outside, power: Power) -> None:
    """The dungeons may then not be as they are given, so no bait or damage is worked out from them."""
    some_are_new = any(stack.new or stack.face_down for seat in play.table.seats for stack in seat.stacks)
    if effect.what == "build" or (effect.what == "unbuild" and some_are_new):
        counts = play.topic in ("bait", "damage")
        play.findings.append(not_modelled(power) if counts else say_of("cards-not-moved", power))
