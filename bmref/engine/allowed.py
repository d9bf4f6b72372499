"""May this ability be used now, like this? Each part yields what speaks for it and against it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.checks.windows import TRIGGER_WINDOWS, Window
from bmref.engine.choices import coin_price, named_targets, spell_price, takes_room, target_slots, treasure_choices
from bmref.engine.counts import DIE_FACES, holds, is_target_fit
from bmref.engine.findings import Finding, phrase, relies_on, say, say_of, taught, unique
from bmref.engine.rooms import altering, describe, fields_read, select
from bmref.engine.view import View, effects, is_room_text
from bmref.engine.ways import additions
from bmref.model.ability import LEVELS, OpenPhase
from bmref.model.effects import Cancel, Forbid, GainCoins, Heal, Rooms, Verb
from bmref.model.moves import Use
from bmref.model.seat import Stack
from bmref.model.table import Power
from bmref.model.words import count, listing


def judge_use(view: View, power: Power, use: Use, window: Window | None, playing: bool) -> list[Finding]:
    """With `playing` the use is being made. Without, it is only asked about, so what is not given is assumed.

    There is no window for an ability that its trigger has just set off.
    """
    timing = list(_timing(view, power, window, playing)) if window else []
    return [
        *timing,
        *_position(view, power, window, playing),
        *_limit(view, power, playing),
        *_cost(view, power, use),
        *_aim(view, power, use, window, playing),
        *_conditions(view, replace(power, number=use.number), use, playing),
        *relies_on(power.card, "ability", "phases"),
    ]


def in_phases(phases: tuple[OpenPhase, ...]) -> str:
    return phrase("in-phases", phases=listing((phase.capitalize() for phase in unique(phases)), "or"))


def _timing(view: View, power: Power, window: Window, playing: bool) -> Iterator[Finding]:
    card, ability = power.card, power.ability
    if not ability.declared:
        yield _trigger_window(power, window)
        return
    if card.kind == "spell":
        if card.phases is None:
            yield say("spell-phase-unknown", card)
        else:
            key = "spell-phase" if window.phase in card.phases else "spell-wrong-phase"
            yield say(key, card, phases=in_phases(card.phases))
    elif ability.effect:
        yield say_of("item-ability" if ability.side else "activated-ability", power)
    elif ability.level != 3:
        yield say_of("perhaps-activated", power)
    if ability.phases and window.phase not in ability.phases:
        yield say_of("ability-wrong-phase", power, phases=in_phases(ability.phases))
    if ability.has(Cancel):
        yield say_of("cancel-spell" if card.kind == "spell" else "cancel-ability", power)
    if ability.level == 3:
        yield say_of("level-three", power)
        if view.seat.promoted:
            yield say("level-three-same-turn")
    if ability.level == 3 and not window.open:
        yield say_of("level-three-closed", power, during=window.during)
        yield replace(say("level-three-window", during=window.during), rule=window.rule)
    elif card.kind == "item" and window.step == "scoring":
        yield say("item-while-scoring")
    else:
        yield replace(say("window-open" if window.open else "window-closed", during=window.during), rule=window.rule)
    if ability.needs_hero_inside and (window.step == "before-entry" or window.phase == "build"):
        yield say_of("no-hero-inside", power, during=window.during)
    if playing and ability.hero == "waiting" and view.hero and view.hero.inside and not view.waiting:
        yield say_of("no-hero-waiting", power)


def _trigger_window(power: Power, window: Window) -> Finding:
    for trigger in power.ability.triggers:
        if window.rule in TRIGGER_WINDOWS[trigger.event] if trigger.event in TRIGGER_WINDOWS else window.open:
            return say_of("trigger-window", power)
    return say_of("trigger-not-now", power, during=window.during)


def _position(view: View, power: Power, window: Window | None, playing: bool) -> Iterator[Finding]:
    card, ability, seat = power.card, power.ability, view.seat
    if card.kind == "hero":
        if playing and not power.source:
            yield say("not-this-hero", card)
        elif ignorer := view.ignored_by(replace(power, user=power.seat)):
            yield say_of("switched-off", ignorer, other=power.name)
    elif power.by_opponent:
        yield say("assumed-opponent-pays", card)
    elif card.kind == "spell" or ability.when == "from-hand":
        yield say("assumed-in-hand", card)
    elif card.kind == "item":
        yield say("assumed-item", card)
    elif card.kind == "boss":
        if not power.source:
            yield say("not-this-boss" if seat.boss or playing else "assumed-levelled", card)
        elif seat.boss and not seat.boss.leveled:
            yield say("not-levelled", card)
    elif not seat.described:
        yield say_of("assumed-showing", power)
    elif stack := seat.holding(power.room):
        yield from _in_stack(view, power, stack, window)
    else:
        yield say("not-in-dungeon", card)


def _in_stack(view: View, power: Power, stack: Stack, window: Window | None) -> Iterator[Finding]:
    card, level, slot = power.card, power.ability.level, stack.slot
    miniboss = stack.miniboss if card.kind == "miniboss" else None
    if miniboss.face_down if miniboss else stack.face_down and power.source == stack.identity:
        yield say("card-face-down", card, slot=slot)
    elif stack.under and (miniboss or power.source == stack.under.identity):
        yield say("under-face-down", card, slot=slot)
    elif not miniboss and power.source != stack.identity:
        yield say("card-covered", card, slot=slot)
    if stack.deactivated and level == 3:
        yield say("level-three-deactivated", card, slot=slot)
    elif stack.deactivated:
        yield say("room-deactivated", card, slot=slot)
        if miniboss:
            yield say("miniboss-deactivated", card)
    if miniboss and miniboss.level < (level or 1):
        yield say_of("level-three-hidden" if level == 3 else "level-hidden", power, level=LEVELS[miniboss.level])
    if (miniboss or stack).new and level != 3 and power.ability.declared and window and window.phase == "build":
        yield say("too-new", card)
    if silencer := view.silenced_by(power) or (power.ability.hero and view.ignored_by(power)):
        yield say_of("switched-off", silencer, other=power.name)


def _limit(view: View, power: Power, playing: bool) -> Iterator[Finding]:
    """An Item is turned face down as it is used. Several opponents may each have a copy of one card."""
    limited = power.ability.limit or power.ability.side == "boss"
    if not limited or (power.by_opponent and not power.source):
        return
    if any(power.is_same(other) for other in view.table.resolved):
        yield say_of("item-used" if power.ability.side else "used-already", power)
    elif power.ability.limit and not (playing or view.table.kept):
        yield say_of("assumed-unused", power)


def _cost(view: View, power: Power, use: Use) -> Iterator[Finding]:
    ability, seat = power.ability, view.seat
    if ability.die and use.number not in (None, *range(1, DIE_FACES + 1)):
        yield say_of("no-such-roll", power, number=use.number)
    if power.by_opponent or (ability.has(GainCoins) and ability.ongoing):
        return
    coins = coin_price(power, use.number)
    if seat.coins is not None and seat.coins < coins:
        yield say_of("too-few-coins", power, price=count(coins, "coin"), coins=seat.coins)
    elif coins and seat.coins is None:
        yield say("assumed-coins")
    spells = spell_price(replace(power, number=use.number)) + sum(addition.pays.spells for addition in additions(power))
    if seat.spells is not None and seat.spells < spells:
        yield say_of("too-few-spells", power, price=count(spells, "Spell"), spells=seat.spells)
    stack = seat.holding(power.room)
    if ability.pays.counters and stack and stack.counters is not None and stack.counters < ability.pays.counters:
        yield say_of("too-few-counters", power)
    if ability.pays.destroy and takes_room(power) and seat.described:
        slots = (use.destroying,) if use.destroying else ()
        yield from _rooms_fit(view, power, ability.pays.destroy, slots, "cost")
    elif use.destroying and not ability.target and not (stack and stack.slot == use.destroying):
        yield say_of("destroys-nothing", power)


def _aim(view: View, power: Power, use: Use, window: Window | None, playing: bool) -> Iterator[Finding]:
    ability, slots = power.ability, named_targets(use, power)
    if power.by_opponent and ability.aim == "yours" and ability.acts_on_dungeon:
        yield say_of("own-dungeon-only", power)
    if ability.aim == "opponents" and not power.by_opponent and (use.on or (playing and window)):
        yield say_of("opponents-only", power)
    if use.treasure and ability.does and use.treasure not in treasure_choices(power):
        yield say_of("no-such-treasure", power, treasure=use.treasure)
    if ability.target is None:
        if use.on and ability.does and not ability.does_outside("build"):
            yield say_of("takes-no-target", power)
    elif slots and len(set(slots)) != ability.target.many:
        yield say_of("wrong-number-of-targets", power, rooms=count(ability.target.many, "room"))
    elif slots or playing or (ability.aim == "yours" and view.seat.described):
        yield from _rooms_fit(view, power, ability.target, slots, "target")
    else:
        yield say_of("assumed-target", power)
    visit = view.hero.visit if view.hero else None
    if visit and ability.hero == "here" and visit.room != power.room:
        yield say_of("hero-elsewhere", power, slot=visit.slot)
    if visit and ability.hero == "target" and visit.slot not in (slots or target_slots(view, power)):
        yield say_of("hero-elsewhere", power, slot=visit.slot)
    if use.moment and ability.hero == "here" and not playing:
        own = view.seat.holding(power.room)
        if own and own.slot != use.moment:
            yield say_of("hero-elsewhere", power, slot=use.moment)


def _rooms_fit(view: View, power: Power, rooms: Rooms, slots: tuple[int, ...], role: str) -> Iterator[Finding]:
    """The slots that are named must be such rooms. With none named, there must be enough such rooms."""
    found = {stack.slot: sure for stack, sure in select(view, rooms, power)}
    what = ("other " if rooms.where == "others" else "") + describe(rooms)
    if fields_read(rooms):
        yield from taught(altering(view))
    for slot in slots:
        stack = view.seat.stack(slot) if slot in view.seat.slots else None
        if stack is None or not stack.active:
            yield say_of("room-not-active", power, slot=slot)
        elif slot not in found:
            yield say_of(f"wrong-{role}", power, what=what, slot=slot, room=stack.top.label)
        elif found[slot] is None:
            yield say_of(f"perhaps-{role}", power, what=what)
        if stack:
            yield from relies_on(stack.top, *fields_read(rooms))
    if not slots and len(found) < rooms.many:
        yield say_of(f"no-{role}", power, what=what)
    elif not slots and sum(sure is True for sure in found.values()) < rooms.many:
        yield say_of(f"perhaps-{role}", power, what=what)


def _conditions(view: View, power: Power, use: Use, playing: bool) -> Iterator[Finding]:
    """A condition on what it is aimed at must be met. One on its user only makes it do nothing."""
    ability, met = power.ability, is_target_fit(view, power)
    may_aim_elsewhere = not playing and ability.aim != "yours" and not (use.on or use.moment or use.by_opponent)
    if met is False and not may_aim_elsewhere:
        yield say_of("target-unfit", power)
    elif not (met or ability.given):
        yield say_of("target-perhaps-fit" if playing else "assumed-target", power)
    yield from (say_of("condition-unmet", part) for part in idle_parts(view, power))
    if ability.given and not playing:
        yield say_of("assumed-given", power, given=ability.given)
    for bar, effect in view.in_force(Forbid):
        if _forbids(effect, power) and holds(view, effect.provided, bar):
            yield say_of("forbidden", bar, other=power.name)


def idle_parts(view: View, power: Power) -> list[Power]:
    """The parts of it that would do nothing, since their user's own condition is not met."""

    def is_idle(part: Power, effect: Verb) -> bool:
        nothing_to_heal = isinstance(effect, Heal) and view.seat.wounds == 0 and not part.by_opponent
        return nothing_to_heal or holds(view, effect.provided, part) is False

    parts = [power, *(replace(power, ability=addition) for addition in additions(power))]
    return [part for part in parts if part.ability.declared and any(is_idle(*pair) for pair in effects([part], Verb))]


def _forbids(effect: Forbid, power: Power) -> bool:
    if effect.what == "room-abilities":
        return is_room_text(power) and power.ability.declared
    if effect.what == "spells-on-it":
        return power.card.kind == "spell" and power.ability.hero is not None
    return power.card.kind == "spell" and (effect.what == "all-spells" or not power.by_opponent)
