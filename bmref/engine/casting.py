"""Making a use: pick the ability, judge it, pay for it, and carry it out."""

from msgspec.structs import replace

from bmref.checks.windows import Window
from bmref.engine.allowed import idle_parts, judge_use
from bmref.engine.choices import ask_for, make_choices
from bmref.engine.events import announce
from bmref.engine.findings import Finding, say, say_of, unread
from bmref.engine.paying import pay
from bmref.engine.play import Play
from bmref.engine.triggers import resolve_triggers
from bmref.engine.verbs import carry_out
from bmref.engine.verdict import decide
from bmref.engine.view import View
from bmref.engine.ways import additions, ways
from bmref.model.ability import Ability
from bmref.model.moves import Use
from bmref.model.table import Power


def nothing_to_use(use: Use) -> Finding:
    if use.option:
        return say("no-such-option", use.card, option=use.option)
    return say("nothing-to-use", use.card)


def pick_way(play: Play, use: Use, among: list[Power], window: Window | None) -> Power:
    """The one legal way to make the use, or each of them in turn. With none, the use is refused."""
    view = play.view(use.seat)
    judged = {power: judge_use(view, power, use, window, True) for power in among}
    verdicts = {power: decide(findings, play.table.game.house).verdict for power, findings in judged.items()}
    legal = [power for power in among if verdicts[power] == "yes"]
    if not legal:
        nearest = [power for power in among if verdicts[power] == "unclear"] or among
        play.refuse([finding for power in nearest for finding in judged[power]])
        return nearest[0]
    legal = [power for power in legal if not idle_parts(view, power)] or legal
    power = play.choose(legal, ask_which(view, legal))
    play.findings += [*judged[power], *unread([use.card])]
    return power


def ask_which(view: View, powers: list[Power]) -> Finding:
    words = []
    for power in powers:
        stack = view.seat.holding(power.room)
        if any(other.ability.level != power.ability.level for other in powers):
            words.append(f"@{power.ability.level}")
        elif any(other.option != power.option for other in powers):
            words.append(f"option {power.option}")
        elif stack:
            words.append(f"from {stack.slot}")
    return replace(ask_for(powers[0], list(dict.fromkeys(words))), topic=say("which-way", powers[0].card).topic)


def make_use(play: Play, use: Use, power: Power, cancelled: bool = False) -> None:
    """A cancelled Spell is paid for, but counts as never cast."""
    power = make_choices(play, power, use)
    # Each die of a Spell's further part is rolled apart, so that part does not get the number.
    parts = [power, *(replace(power, ability=addition, number=None) for addition in additions(power))]
    for part in parts:
        pay(play, part, use)
    if cancelled:
        play.findings.append(say("cancelled", use.card))
        return
    if use.card.kind == "spell":
        announce(play, "cast", use.seat, power.user)
    if power.ability.side == "boss":
        announce(play, "item-used", use.seat, power.user)
    resolve_triggers(play)
    for part in parts:
        carry_out(play, part)
    resolve_triggers(play)


def use_now(play: Play, use: Use, window: Window) -> None:
    """A use outside a Hero's run."""
    found = ways(play.view(use.seat), use)
    if not found:
        play.refuse([nothing_to_use(use)])
    elif found[0].ability.declared:
        make_use(play, use, pick_way(play, use, found, window))
    elif not name_ability(play, use, found):
        play.refuse([say_of("not-set-off", found[0])])


def name_ability(play: Play, use: Use, found: list[Power]) -> bool:
    """A use may name an ability that nobody declares, to give its target or number, or to take up its offer.

    False if the ability has yet to be set off.
    """
    resolved = play.table.resolved
    if all(_takes_nothing(power.ability) for power in found):
        play.refuse([say_of("works-by-itself", found[0])])
        return True
    found = [power for power in found if not _takes_nothing(power.ability)]
    if use.number is not None:
        found = [power for power in found if power.ability.number] or found
    for power in found:
        if unbound := next((old for old in resolved if old.is_same(power) and old.targets is None), None):
            bound = make_choices(play, pick_way(play, use, [unbound], None), use)
            play.table = play.table.with_resolved(bound, instead_of=unbound)
            return True
    ready = [power for power in found if _has_fired(play.view(use.seat), power)]
    fresh = [power for power in ready if not any(old.is_same(power) for old in resolved)]
    if fresh:
        make_use(play, use, pick_way(play, use, fresh, None))
    elif ready:
        pick_way(play, use, ready, None)  # it is in force already
    return bool(ready)


def _takes_nothing(ability: Ability) -> bool:
    """It is always in force, with no number to give and nothing for a player to switch."""
    switched = any(effect.provided and effect.provided.count == "used" for effect in ability.does)
    return ability.when == "always" and ability.ongoing and not (ability.number or switched)


def _has_fired(view: View, power: Power) -> bool:
    ability = power.ability
    if ability.ongoing:
        return power.card.kind in ("room", "miniboss", "boss")
    if power.by_opponent:
        return True
    stack = view.seat.holding(power.room)
    events = [trigger.event for trigger in ability.triggers]
    if "built" in events and stack and stack.new:
        return True
    # A table keeps no phase, so in the Build phase any trigger may have happened.
    return "level-up" in events or (view.hero is None and view.table.kept and bool(events))
