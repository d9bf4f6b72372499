"""The uses of a question: which of them a cancel answers, and when each is due."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from bmref.checks.windows import Window
from bmref.engine.allowed import judge_use
from bmref.engine.casting import ask_which, make_use, nothing_to_use, pick_way, use_now
from bmref.engine.choices import named_targets, target_slots
from bmref.engine.findings import say, say_of
from bmref.engine.play import Play
from bmref.engine.timing import window
from bmref.engine.verdict import decide
from bmref.engine.view import View
from bmref.engine.ways import ways
from bmref.model.effects import Cancel
from bmref.model.moves import Use
from bmref.model.table import Power

BEFORE_ENTRY, AFTER_DAMAGE = window("adventure", "before-entry"), window("adventure", "after-damage")


@dataclass(eq=False)
class Plan:
    use: Use
    answers: list["Plan"] = field(default_factory=list)  # the cancels aimed at it
    made: bool = False


def plan_uses(play: Play, uses: tuple[Use, ...]) -> list[Plan]:
    """A cancel answers the other side's Spell that stands beside it in the list, and is made along with it."""
    plans = [Plan(use) for use in uses]
    for place, plan in enumerate(list(plans)):
        if not _is_cancel(play, plan.use):
            continue
        beside = [other for other in plans[max(0, place - 1) : place + 2] if other is not plan]
        spells = [other for other in beside if other.use.card.kind == "spell" and other not in plan.answers]
        opposed = [other for other in spells if _are_opposed(play, plan.use, other.use)]
        on_table = ways(play.view(plan.use.seat), plan.use)[0].source
        if spells and not opposed and not (plan.use.by_opponent or on_table):
            plan.use, opposed = replace(plan.use, by_opponent=True), spells  # nobody cancels their own Spell
        if not opposed:
            play.refuse([say("nothing-to-cancel", plan.use.card)])
            continue
        if len(opposed) == 2 and _is_cancel(play, opposed[1].use):
            opposed = opposed[:1]  # the cancel after it is an answer to it
        play.choose(opposed, say("which-spell", plan.use.card)).answers.append(plan)
    answering = [answer for plan in plans for answer in plan.answers]
    return [plan for plan in plans if plan not in answering]


def _is_cancel(play: Play, use: Use) -> bool:
    found = ways(play.view(use.seat), use)
    return bool(found) and all(power.ability.has(Cancel) for power in found)


def _are_opposed(play: Play, cancel: Use, spell: Use) -> bool:
    by_opponent = any(power.by_opponent for power in ways(play.view(spell.seat), spell))
    return cancel.seat != spell.seat or cancel.by_opponent != by_opponent


def make_now(play: Play, plan: Plan, moment: Window) -> None:
    """A use outside a Hero's run, with the cancels that answer it."""
    found = ways(play.view(plan.use.seat), plan.use)
    if plan.answers and found:
        _make(play, plan, found, moment)
    else:
        use_now(play, plan.use, moment)


def make_if_due(play: Play, plan: Plan, slot: int | None) -> None:
    """`slot` is the room whose damage the Hero has just taken for the first time; None before it goes in."""
    use, view = plan.use, play.view(plan.use.seat)
    moment = BEFORE_ENTRY if slot is None else AFTER_DAMAGE
    found = ways(view, use)
    if use.moment is None:
        # A level that is not revealed, or a copy that is covered, does not set the moment.
        found = [power for power in found if _is_showing(view, power)] or found
    due = [power for power in found if _is_due(view, power, use, slot)]
    later = [power for power in found if power not in due and _is_to_come(view, power, use)]
    if not due or (later and play.choose([False, True], ask_which(view, due + later))):
        return
    _make(play, plan, due, moment)


def _is_showing(view: View, power: Power) -> bool:
    return any(power.is_same(shown) for shown in view.showing)


def _slots_of(view: View, power: Power, use: Use) -> list[int]:
    """The slots in which the Hero must be for this ability; none if any will do."""
    own = view.seat.holding(power.room)
    if power.ability.hero == "here" and own:
        return [own.slot]
    if power.ability.hero != "target":
        return []
    return list(named_targets(use, power)) or target_slots(view, power)


def _is_due(view: View, power: Power, use: Use, slot: int | None) -> bool:
    if use.moment is not None:
        return use.moment == slot
    if not power.ability.needs_hero_inside:
        return True
    return slot is not None and (not _slots_of(view, power, use) or slot in _slots_of(view, power, use))


def _is_to_come(view: View, power: Power, use: Use) -> bool:
    passed = [visit.slot for visit in view.hero.visits] if view.hero else []
    return use.moment is None and not any(slot in passed for slot in _slots_of(view, power, use))


def _make(play: Play, plan: Plan, among: list[Power], moment: Window) -> bool:
    """Gives whether it took effect."""
    plan.made = True
    power = pick_way(play, plan.use, among, moment)
    cancels = [_make(play, answer, ways(play.view(answer.use.seat), answer.use), moment) for answer in plan.answers]
    make_use(play, plan.use, power, cancelled=any(cancels))
    return not any(cancels)


def refuse_unmade(play: Play, plan: Plan) -> None:
    """The Hero's run is over. Say what else is wrong with the use, or that its moment never came."""
    use = plan.use
    view = play.view(use.seat)
    found = ways(view, use)
    if not found:
        play.refuse([nothing_to_use(use)])
        return
    without_hero = View(play.table, use.seat)
    faults = judge_use(without_hero, found[0], use, AFTER_DAMAGE, False)
    if decide(faults, play.table.game.house).verdict != "no":
        faults = [say_of("moment-never-came", found[0])]
    play.refuse(faults)
