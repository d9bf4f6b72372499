"""May this ability be used now, like this? Each part yields what speaks for it and against it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.ability import OpenPhase
from bmref.core.cards.effects import (
    Bar,
    Cancel,
    DelayEnd,
    ExtraBuild,
    Forbid,
    ForgoBuild,
    Hurt,
    Kill,
    MoveHero,
    Toll,
    Verb,
)
from bmref.core.play.dungeon.counts import holds, is_assumed, is_target_fit
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.uses.aim import judge_aim, judge_picks
from bmref.core.play.uses.choices import fits_needs, waiting_choices
from bmref.core.play.uses.meanings import additions
from bmref.core.play.uses.picks import hero_verb
from bmref.core.play.uses.price import judge_price
from bmref.core.play.uses.whereabouts import judge_limit, judge_whereabouts
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import phrase, relies_on, say, say_of, unique
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import TRIGGER_WINDOWS, Window
from bmref.core.words import listing


def judge_use(
    view: View, effect: Effect, use: Use, window: Window | None, playing: bool, set_off: bool = False
) -> list[Message]:
    """With `playing` the use is being made. Without, it is only asked about, so what is not given is assumed.

    There is no window for an ability that nobody declares. One that is `set_off` resolves even if its card has gone.
    """
    timing = list(_timing(view, effect, window, playing)) if window else []
    home = view if effect.user is None or effect.user == view.index else View(view.table, effect.user)
    return [
        *timing,
        *(() if set_off else judge_whereabouts(view, home, effect, use, window, playing)),
        *judge_limit(view, effect, playing),
        *judge_price(home, effect, use),
        *(_forgone_build(home, effect) if view.table.kept and effect.user is not None else ()),
        *judge_picks(view, effect, use, playing),
        *judge_aim(view, effect, use, window, playing),
        *_conditions(view, replace(effect, number=use.number), use, playing),
        *_bars(view, effect, window),
        *relies_on(effect.card, "ability", "phases"),
    ]


def in_phases(phases: tuple[OpenPhase, ...]) -> str:
    return phrase("in-phases", phases=listing((phase.capitalize() for phase in unique(phases)), "or"))


def _timing(view: View, effect: Effect, window: Window, playing: bool) -> Iterator[Message]:
    card, ability = effect.card, effect.ability
    if not ability.declared:
        yield _trigger_window(effect, window)
        return
    if card.kind == "spell":
        if card.phases is None:
            yield say("spell-phase-unknown", card)
        else:
            key = "spell-phase" if window.phase in card.phases else "spell-wrong-phase"
            yield say(key, card, phases=in_phases(card.phases))
    elif ability.effect:
        yield say_of("item-ability" if ability.side else "activated-ability", effect)
    elif ability.level != 3:
        yield say_of("perhaps-activated", effect)
    if ability.phases and window.phase not in ability.phases:
        yield say_of("ability-wrong-phase", effect, phases=in_phases(ability.phases))
    if ability.has(Cancel) and ability.phases == ("adventure",) and view.hero and effect.by_opponent:
        yield say_of("not-your-go", effect)
    if ability.has(Cancel) and (card.kind == "spell" or not playing):
        yield say_of("cancel-spell" if card.kind == "spell" else "cancel-ability", effect)
    if ability.level == 3:
        yield say_of("level-three", effect)
        if view.seat.promoted:
            yield say("level-three-same-turn")
    if ability.level == 3 and not window.open:
        yield say_of("level-three-closed", effect, during=window.during)
        yield replace(say("level-three-window", during=window.during), rule=window.rule)
    elif card.kind == "item" and window.step == "scoring":
        yield say("item-while-scoring")
    else:
        yield replace(say("window-open" if window.open else "window-closed", during=window.during), rule=window.rule)
    if ability.needs_hero_inside and (window.step == "before-entry" or window.phase == "build"):
        said = say_of("no-hero-inside", effect)
        yield replace(said, advice=phrase("use-in-run")) if playing and view.hero is None else said
    if playing and ability.hero == "waiting" and view.hero and view.hero.inside and not view.waiting:
        yield say_of("no-hero-waiting", effect)
    brings_hero = getattr(hero_verb(effect), "to", None) == "entrance"
    if playing and ability.hero and not (view.hero or brings_hero or ability.needs_hero_inside):
        everywhere = view.table.town_entered or ability.has(Hurt, Kill, MoveHero)
        if everywhere and not waiting_choices(view, effect, Use(card)):
            yield say_of("nothing-to-pick", effect)


def _forgone_build(home: View, effect: Effect) -> Iterator[Message]:
    """A card that costs its user the turn's room cannot follow that room."""
    forgoes = effect.ability.has(ForgoBuild) and home.seat.built and not home.in_force(ExtraBuild)
    bars = any(verb.where == "your-dungeon" for _, verb in with_verb([effect], Bar))
    if forgoes or (bars and any(stack.new or stack.face_down for stack in home.seat.stacks)):
        yield say_of("built-already", effect)
    for stack in home.seat.stacks if bars else ():
        if stack.miniboss and stack.miniboss.face_down:
            yield say_of("miniboss-under-ban", effect, miniboss=stack.miniboss.card.label)


def _trigger_window(effect: Effect, window: Window) -> Message:
    for trigger in effect.ability.triggers:
        if window.rule in TRIGGER_WINDOWS[trigger.event] if trigger.event in TRIGGER_WINDOWS else window.open:
            return say_of("trigger-window", effect)
    return say_of("trigger-not-now", effect, during=window.during)


def _conditions(view: View, effect: Effect, use: Use, playing: bool) -> Iterator[Message]:
    """A condition on what it is aimed at must be met. One on its user only makes it do nothing."""
    ability, met = effect.ability, is_target_fit(view, effect)
    if met is None and playing and ability.hero and not view.hero:
        met = all(fits_needs(view, effect, hero) for hero in waiting_choices(view, effect, use)) or None
    may_aim_elsewhere = not playing and ability.aim != "yours" and not (use.on or use.moment or use.by_opponent)
    if met is False and not may_aim_elsewhere:
        may_wait = view.hero and use.moment is None and ability.hero in ("any", "inside")
        yield replace(say_of("target-unfit", effect), advice=phrase("use-later") if may_wait else "")
    elif not (met or ability.given):
        yield say_of("target-perhaps-fit" if playing else "assumed-target", effect)
    yield from (say_of("condition-unmet", part) for part in idle_parts(view, effect))
    if ability.given and not playing and is_assumed(view, effect):
        yield say_of("assumed-given", effect, given=ability.given)
    if effect.card.kind == "spell" and not (playing or effect.by_opponent):
        yield from (say_of("toll-due", toll) for toll, _ in view.in_force(Toll))


def _bars(view: View, effect: Effect, window: Window | None) -> Iterator[Message]:
    """A Hero that waits at another entrance may forbid it too, though not in the Build phase before it was lured."""
    table = view.table
    later = [hero.identity for _, hero in table.waiting_heroes() if hero.lured and window and window.phase == "build"]
    others = [View(table, seat) for seat in table.playing if seat != view.index and table.seats[seat].entrance]
    for place in (view, *others):
        for bar, verb in place.in_force(Forbid):
            if bar.source not in later and _forbids(verb, bar, effect) and holds(place, verb.provided, bar):
                yield say_of("forbidden", bar, other=effect.name)


def idle_parts(view: View, effect: Effect) -> list[Effect]:
    """The parts of it that would do nothing, since their user's own condition is not met."""

    def is_idle(part: Effect, verb: Verb) -> bool:
        # What lasts may meet its condition later.
        provided = None if part.ability.permanent or (isinstance(verb, DelayEnd) and view.hero) else verb.provided
        return False in (holds(view, part.ability.only_if, part), holds(view, provided, part))

    parts = [effect, *(replace(effect, ability=addition) for addition in additions(effect))]
    parts = [part for part in parts if part.ability.declared or part.ability.optional]
    return [part for part in parts if any(is_idle(*pair) for pair in with_verb([part], Verb))]


def _forbids(verb: Forbid, bar: Effect, effect: Effect) -> bool:
    if verb.what == "room-abilities":
        return effect.card.kind in ("room", "miniboss") and effect.ability.declared
    if verb.what == "spells-on-it":
        return effect.card.kind == "spell" and effect.ability.hero is not None and effect.seat == bar.seat
    return effect.card.kind == "spell" and (verb.what == "all-spells" or effect.user == bar.seat)
