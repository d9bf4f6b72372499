"""The uses of a question: which of them a cancel answers, and when each is due."""

from msgspec.structs import replace

from bmref.core.cards.effects import Cancel, Toll, Verb
from bmref.core.play.dungeon.view import View
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.allowed import judge_use
from bmref.core.play.uses.casting import ask_which, make_use, pick_meaning, use_now, with_copied_items
from bmref.core.play.uses.choices import named_targets, target_slots
from bmref.core.play.uses.meanings import meanings, nothing_to_use
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import say, say_of
from bmref.core.verdicts.messages.windows import Window, window
from bmref.core.verdicts.verdict import decide

BEFORE_ENTRY, AFTER_DAMAGE = window("adventure", "before-entry"), window("adventure", "after-damage")


class Plan:
    def __init__(self, use: Use) -> None:
        self.use = use
        self.answers: list[Plan] = []  # the cancels aimed at it
        self.made = False


def plan_uses(attempt: Attempt, uses: tuple[Use, ...]) -> list[Plan]:
    """A cancel answers the other side's Spell that stands beside it in the list, and is made along with it."""
    plans = [Plan(use) for use in uses]
    for place, plan in enumerate(plans):
        if place and plans[place - 1].use.card.kind == "spell":
            plan.use = as_answer(attempt, plan.use, plans[place - 1].use)
        cancels = does_only(attempt, plan.use, Cancel)
        if not (cancels or does_only(attempt, plan.use, Toll)):
            continue
        beside = [other for other in plans[max(0, place - 1) : place + (2 if cancels else 0)] if other is not plan]
        spells = [other for other in beside if other.use.card.kind == "spell" and other not in plan.answers]
        opposed = [other for other in spells if are_opposed(attempt, plan.use, other.use)]
        on_table = meanings(attempt.view(plan.use.seat), plan.use)[0].source
        if cancels and spells and not opposed and not (plan.use.by_opponent or on_table or plan.use.user is not None):
            plan.use, opposed = replace(plan.use, by_opponent=True), spells  # nobody cancels their own Spell
            attempt.findings.append(say("assumed-opponents-cancel", plan.use.card))
        if len(opposed) == 2 and does_only(attempt, opposed[1].use, Cancel):
            opposed = opposed[:1]  # the cancel after it is an answer to it
        if opposed:
            attempt.choose(opposed, say("which-spell", plan.use.card)).answers.append(plan)
        elif cancels:
            attempt.refuse([say("nothing-to-cancel", plan.use.card)])
    answering = [answer for plan in plans for answer in plan.answers]
    return [plan for plan in plans if plan not in answering]


def as_answer(attempt: Attempt, use: Use, spell: Use) -> Use:
    """A miniboss that is named right after an opponent's Spell means its level that cancels."""
    levels = [ability.level for ability in use.card.abilities if ability.level and ability.has(Cancel)]
    return replace(use, level=levels[0]) if levels and not use.level and are_opposed(attempt, use, spell) else use


def does_only(attempt: Attempt, use: Use, verb: type[Verb]) -> bool:
    """Whichever ability the use means has this verb."""
    found = meanings(attempt.view(use.seat), use)
    return bool(found) and all(effect.ability.has(verb) for effect in found)


def are_opposed(attempt: Attempt, one: Use, other: Use) -> bool:
    """They may be different players' uses."""
    users = [[effect.user for effect in meanings(attempt.view(use.seat), use)] for use in (one, other)]
    if users[0] == users[1] == [None]:
        return attempt.table.kept or one.seat != other.seat
    return any(first != second for first in users[0] for second in users[1])


def make_now(attempt: Attempt, plan: Plan, moment: Window) -> None:
    """A use outside a Hero's run, with the cancels that answer it."""
    found = meanings(attempt.view(plan.use.seat), plan.use)
    if plan.answers and found:
        _make(attempt, plan, found, moment)
    else:
        use_now(attempt, plan.use, moment)


def make_if_due(attempt: Attempt, plan: Plan, slot: int | None) -> None:
    """`slot` is the room whose damage the Hero has just taken; None before it goes in."""
    use, view = plan.use, attempt.view(plan.use.seat)
    moment = BEFORE_ENTRY if slot is None else AFTER_DAMAGE
    found = meanings(view, use)
    if use.moment is None:
        # A level that is not revealed, or a copy that is covered, does not set the moment.
        found = [effect for effect in found if _is_showing(view, effect)] or found
    found = with_copied_items(attempt, found, use)
    due = [effect for effect in found if _is_due(view, effect, use, slot)]
    later = [effect for effect in found if effect not in due and _is_to_come(view, effect, use)]
    if not due or (later and attempt.choose([False, True], ask_which(view.table, use, due + later))):
        return
    _make(attempt, plan, due, moment)


def _is_showing(view: View, effect: Effect) -> bool:
    own = view if effect.user in (None, view.index) else View(view.table, effect.user or 0)
    return any(effect.is_same(shown) for shown in own.showing)


def _slots_of(view: View, effect: Effect, use: Use) -> list[int]:
    """The slots in which the Hero must be for this ability; none if any will do."""
    own = view.seat.holding(effect.room)
    if effect.ability.hero == "here" and own:
        return [own.slot]
    if effect.ability.hero != "target":
        return []
    return list(named_targets(use, effect)) or target_slots(view, effect)


def _is_due(view: View, effect: Effect, use: Use, slot: int | None) -> bool:
    if use.moment is not None:
        return use.moment == slot
    if not effect.ability.needs_hero_inside:
        return True
    return slot is not None and (not _slots_of(view, effect, use) or slot in _slots_of(view, effect, use))


def _is_to_come(view: View, effect: Effect, use: Use) -> bool:
    passed = [visit.slot for visit in view.hero.visits] if view.hero else []
    return use.moment is None and not any(slot in passed for slot in _slots_of(view, effect, use))


def _make(attempt: Attempt, plan: Plan, among: list[Effect], moment: Window) -> bool:
    """Gives whether it is a cancel that took effect."""
    plan.made = True
    effect = pick_meaning(attempt, plan.use, among, moment)
    cancels = [
        _make(attempt, answer, meanings(attempt.view(answer.use.seat), answer.use), moment) for answer in plan.answers
    ]
    return make_use(attempt, plan.use, effect, cancelled=any(cancels)) and effect.ability.has(Cancel)


def refuse_unmade(attempt: Attempt, plan: Plan) -> None:
    """The Hero's run is over. Say what else is wrong with the use, or that its moment never came."""
    use = plan.use
    view = attempt.view(use.seat)
    found = meanings(view, use)
    if not found:
        attempt.refuse([nothing_to_use(use)])
        return
    without_hero = View(attempt.table, use.seat)
    faults = judge_use(without_hero, found[0], use, AFTER_DAMAGE, False)
    if decide(faults, attempt.table.game.house).verdict != "no":
        faults = [say_of("moment-never-came", found[0])]
    attempt.refuse(faults)
