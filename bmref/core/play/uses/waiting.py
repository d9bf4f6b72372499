"""Abilities that have been set off and wait for a player: those that are owed, and those that are on offer."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.dungeon.view import View
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.play.uses import picks
from bmref.core.play.uses.choices import as_use, complete, target_choices
from bmref.core.play.uses.meanings import option_numbers
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.table import Table


def completions(table: Table, effect: Effect, use: Use) -> list[Use]:
    """Each way to make the choices that the use leaves open."""
    return explore(table, None, lambda attempt: complete(attempt, effect, use), lambda _: None).results


def options_of(effect: Effect) -> list[int | None]:
    return [*option_numbers(effect.ability)] or [effect.option]


def ways_to_resolve(table: Table, effect: Effect) -> list[tuple[Effect, Use]]:
    """Each complete use of an ability that has been set off, in every dungeon that it may act on."""
    ability = effect.ability
    seats = [effect.seat]
    if ability.aim != "yours" and not ability.each:
        seats = table.playing if ability.aim == "any" else table.opponents(effect.user)
    found = []
    for seat in seats:
        view = View(table, seat)
        for option in options_of(effect):
            aimed = replace(effect, seat=seat, option=option)
            if target_choices(view, aimed):
                uses = completions(table, aimed, as_use(table, aimed))
                found += [(aimed, use) for use in uses if picks.has_pick(table, aimed, use)]
    return found


def _may_draw_spells(effect: Effect) -> bool:
    draws = (verb for verb in effect.ability.does if isinstance(verb, verbs.Draw | verbs.Recover))
    no_spell = effect.taken_card is not None and effect.taken_card.kind != "spell"
    return any(verb.cards in ("spell", "any") or (verb.cards == "same" and not no_spell) for verb in draws)


def offer(attempt: Attempt, effect: Effect) -> None:
    """Until its player says whether they drew, their Spells in hand are unknown."""
    table = attempt.table = replace(attempt.table, offered=(*attempt.table.offered, effect))
    if effect.user is not None and _may_draw_spells(effect) and table.seats[effect.user].spells is not None:
        attempt.table = table.with_seat(effect.user, spells=None, spells_but_for_offers=table.seats[effect.user].spells)


def withdraw(attempt: Attempt, effect: Effect) -> None:
    """It is no longer owed or on offer."""
    table = attempt.table
    owed = tuple(other for other in table.owed if other is not effect)
    offered = tuple(other for other in table.offered if other is not effect)
    attempt.table = replace(table, owed=owed, offered=offered)
    if effect.user is None or any(other.user == effect.user and _may_draw_spells(other) for other in offered):
        return
    spells = table.seats[effect.user].spells_but_for_offers
    if spells is not None:
        attempt.table = attempt.table.with_seat(effect.user, spells=spells, spells_but_for_offers=None)


def waiting_for(table: Table, use: Use) -> Effect | None:
    """The ability, owed or on offer, that this use takes up."""
    for effect in (*table.owed, *table.offered):
        ability = effect.ability
        if effect.card.id != use.card.id or use.level not in (None, ability.level) or effect.user is None:
            continue
        if use.number is None and any(other.has(verbs.LuredBy) for other in use.card.abilities) and ability.number:
            continue  # with no number, it says where that Hero goes
        own = table.seats[effect.user].holding(effect.room)
        if ability.each:
            fits = effect.seat == (use.seat if use.to is None else use.to)
        else:
            fits = use.user in (None, effect.user) and use.by_opponent == (use.seat != effect.user)
        if fits and use.origin in (None, own.slot if own else None):
            return effect
    return None
