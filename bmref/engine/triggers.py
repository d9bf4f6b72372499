"""Resolves the abilities that have been set off, and lists them for "Then:"."""

from msgspec.structs import replace

from bmref.engine.allowed import judge_use
from bmref.engine.choices import make_choices, target_choices, treasure_choices
from bmref.engine.counts import holds
from bmref.engine.findings import phrase, say_of
from bmref.engine.paying import pay
from bmref.engine.play import Event, Play
from bmref.engine.verbs import carry_out
from bmref.engine.verdict import decide
from bmref.engine.view import effects
from bmref.model.effects import Cancel, ExtraBuild, Lasting, Outside, Summon, Verb
from bmref.model.moves import Use
from bmref.model.table import Power

MAX_TRIGGERS = 500  # an owner's taught cards could set one another off for ever


def resolve_triggers(play: Play) -> None:
    """Each is listed. One that is compulsory and needs no choice, or that a use names, is also carried out."""
    while play.set_off and len(play.then) < MAX_TRIGGERS:
        power, sure = play.set_off.pop(0)
        view = play.view(power.seat)
        conditions = [holds(view, effect.provided, power) for _, effect in effects([power], Verb)]
        if (conditions and all(met is False for met in conditions)) or holds(view, power.ability.needs, power) is False:
            continue
        if use := next((use for use in play.named if _names(play, use, power)), None):
            play.named.remove(use)
            applied = _resolve_named(play, power, use)
        else:
            applied = _resolve(play, power, sure)
        outside = all(isinstance(effect, Outside | ExtraBuild | Summon) for effect in power.ability.does)
        note(
            play, power, power.quote if sure else phrase("perhaps-set-off", quote=power.quote), applied and not outside
        )


def note(play: Play, power: Power, text: str, applied: bool) -> None:
    play.then.append((power, Event(power.card.id or None, text, play.table.seats[power.seat].name or None, applied)))


def _names(play: Play, use: Use, power: Power) -> bool:
    stack = play.table.seats[power.seat].holding(power.room)
    return (
        (use.card.id, use.seat) == (power.card.id, power.seat)
        and use.level in (None, power.ability.level)
        and use.origin in (None, stack.slot if stack else None)
    )


def _resolve_named(play: Play, power: Power, use: Use) -> bool:
    findings = judge_use(play.view(power.seat), power, use, None, playing=True)
    if decide(findings, play.table.game.house).verdict == "yes":
        play.findings += findings
    else:
        play.refuse(findings)
    power = make_choices(play, power, use)
    pay(play, power, use)
    carry_out(play, power)
    return True


def _resolve(play: Play, power: Power, sure: bool) -> bool:
    ability = power.ability
    if ability.has(ExtraBuild):
        play.table = play.table.with_resolved(power)  # it allows a build; whether one is made is up to the player
        return False
    priced = ability.cost or ability.coins or ability.pays.any_coins
    if ability.optional or ability.ongoing or priced or ability.has(Cancel) or ability.aim != "yours":
        return False
    running = power.seat == play.runs_at
    if not sure and not (running and power.event and _is_such_room(play, power)):
        return False
    if (ability.hero or treasure_choices(power)) and not running:
        return False
    choices = target_choices(play.view(power.seat), power)
    if len(choices) > 1 and not running:
        # Its owner picks. A later question asks which room it was, if that matters.
        if any(isinstance(effect, Lasting) for effect in ability.does):
            play.table = play.table.with_resolved(replace(power, targets=None))
        return False
    if not choices or (not ability.does and not running):
        return False
    carry_out(play, make_choices(play, power, None))
    return bool(ability.does)


def _is_such_room(play: Play, power: Power) -> bool:
    stack = play.table.seats[power.seat].holding(power.event)
    what = phrase("slot-kind", slot=stack.slot if stack else "?")
    return play.choose([True, False], say_of("ability-turns-on", power, what=what, remedy=phrase("remedy-rooms")))
