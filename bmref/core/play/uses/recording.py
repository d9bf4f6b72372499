"""A use at a table: the phase in which it is taken, and a cancel that takes back the Spell before it."""

from msgspec.structs import replace

from bmref.core.cards.ability import OpenPhase
from bmref.core.cards.effects import Cancel, Destroy, Toll
from bmref.core.play.building.replay import is_open, made_early, made_late
from bmref.core.play.building.unrevealed import before_reveal
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.arrival import with_arrivals
from bmref.core.play.unknowns.answers import Change, overruled, with_notes
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.meanings import meanings
from bmref.core.play.uses.outside_run import make_uses
from bmref.core.play.uses.plans import are_opposed, as_answer, does_only
from bmref.core.play.uses.waiting import waiting_for
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.table import LastSpell, LaterMove, Table
from bmref.core.verdicts.findings import phrase, say, say_of
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import window

BUILD, ADVENTURE = window("build"), window("adventure", "before-entry")


def record_use(table: Table, use: Use, anyway: bool) -> Change:
    if table.turn.phase == "setup" and _is_declared(table, use):
        return make_uses(table, (use,), window("setup"), anyway)
    last = table.turn.last_spell
    if last and _answers(table, answer := as_answer(Attempt(table, None, []), use, last.uses[-1]), last):
        return _taken(table, (*last.uses, answer), last.uses[0].phase or "build", anyway, last)
    if does_only(Attempt(table, None, []), use, Cancel):
        return _answering_nothing(table, use, anyway)
    if not _is_declared(table, use):
        waiting = waiting_for(table, use)
        if waiting and table.turn.unrevealed is None:  # it was set off before anything that is still to be built
            change = make_uses(table, (use,), BUILD, anyway)
            return _with_last_spell(with_notes(change, _overtaken(table, change.table or table, waiting)), None)
        if waiting and waiting_for(before_reveal(table), use):
            return made_early(table, use.seat, lambda earlier: make_uses(earlier, (use,), BUILD, anyway))
        later = LaterMove(replace(use, phase=None), anyway=anyway)
        return _with_last_spell(made_late(table, later, make_uses(table, (use,), BUILD, anyway)), None)
    return _in_its_phase(table, use, anyway)


def _overtaken(before: Table, after: Table, choice: Effect) -> list[Message]:
    """Once the reveal is final, a lower XP's when-built effect cannot be taken back for a room lost ahead of it."""
    if choice.user not in before.playing or not choice.ability.when.startswith(("level-up", "built")):
        return []
    later = before.playing[before.playing.index(choice.user or 0) + 1 :]
    built = [effect for effect in before.resolved if "built" in effect.ability.when and effect.user in later]
    lost = [e for e in built if before.seats[e.seat].holding(e.room) and not after.seats[e.seat].holding(e.room)]
    return [say_of("built-overtaken", effect) for effect in lost if choice.ability.has(Destroy)]


def _answering_nothing(table: Table, use: Use, anyway: bool) -> Change:
    """Its Spell may have gone unrecorded, but not if it follows an ability, or a Spell that it cannot answer."""
    change = _in_its_phase(table, use, anyway)
    follows_ability = any(effect.ability.declared and effect.card.kind != "spell" for effect in table.resolved[-1:])
    if change.verdict == "no" or not (table.turn.last_spell or follows_ability):
        return with_notes(change, [say("nothing-taken-back", use.card)])
    no = overruled(change, [say("nothing-to-cancel", use.card)])
    return no if anyway else replace(no, table=None, after=None, then=())


def _is_declared(table: Table, use: Use) -> bool:
    found = meanings(View(table, use.seat), use)
    return not (use.declined or waiting_for(table, use)) and any(effect.ability.declared for effect in found)


def _answers(table: Table, use: Use, last: LastSpell) -> bool:
    probe = Attempt(table, None, [])
    if last.uses[-1].card.kind != "spell" or not (does_only(probe, use, Cancel) or does_only(probe, use, Toll)):
        return False
    in_hand = use.card.kind == "spell" or any(ability.when == "from-hand" for ability in use.card.abilities)
    return are_opposed(probe, use, last.uses[-1]) or (in_hand and use.user is None)


def _in_its_phase(table: Table, use: Use, anyway: bool) -> Change:
    """The table's phase, or the other one if it is allowed only there."""
    phase: OpenPhase = use.phase or ("adventure" if table.turn.phase == "adventure" else "build")
    other: OpenPhase = "build" if phase == "adventure" else "adventure"
    change = _taken(table, (use,), phase, False)
    if change.verdict == "no" and use.phase is None:
        moved = _taken(table, (use,), other, False)
        if moved.verdict != "no":
            moved = _taken(table, (use,), other, True) if anyway and moved.table is None else moved
            # Of a miniboss's levels, it is the one used that matters.
            used = [e.name for e in (moved.table or table).resolved if e.card.id == use.card.id][-1:]
            reason = next((r for r in change.reasons if used and used[0] in r.text), change.reasons[0])
            note = say("taken-in-other-phase", use.card, phase=other.capitalize(), reason=reason.text)
            return with_notes(moved, [note])
        # It is refused in both, so the reasons to give are those of the phase that suits it better.
        if _timing_faults(moved) < _timing_faults(change):
            change, phase = moved, other
    return _taken(table, (use,), phase, True) if anyway and change.table is None else change


def _timing_faults(change: Change) -> int:
    return sum(reason.rule == "spell-phases" for reason in change.reasons) * 10 + len(change.reasons)


def _taken(
    table: Table, uses: tuple[Use, ...], phase: OpenPhase, anyway: bool, last: LastSpell | None = None
) -> Change:
    """With `last`, the Spell is taken back, and made again along with its cancels."""
    uses = (replace(uses[0], phase=phase), *uses[1:])
    seat, start = uses[-1].seat, last.before if last else None
    if phase == "build" and table.kept:
        later = phrase("if-it-came-later")
        change = made_early(table, seat, lambda earlier: make_uses(earlier, uses, BUILD, anyway), start, later)
        before = start or before_reveal(table).position
    else:
        if start:
            turn = table.turn
            table = replace(table.at(start), turn=replace(turn, after_reveal=turn.after_reveal[:-1]))
        table = with_arrivals(table)
        change = make_uses(table, uses, BUILD if phase == "build" else ADVENTURE, anyway)
        if is_open(table):
            change = made_late(table, LaterMove(uses[0], cancels=uses[1:], anyway=anyway), change)
        before = table.position
    return _with_last_spell(change, LastSpell(uses, before) if uses[0].card.kind == "spell" else None)


def _with_last_spell(change: Change, last: LastSpell | None) -> Change:
    after = change.table
    return replace(change, table=after and replace(after, turn=replace(after.turn, last_spell=last)))
