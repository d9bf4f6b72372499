"""Can this Spell be cast, or this ability be used? And a use made in the Build phase."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bmref.checks.windows import WINDOWS, Window
from bmref.engine.allowed import judge_use
from bmref.engine.answers import Change, changed, judge, on_board, with_notes
from bmref.engine.build import table_notes
from bmref.engine.casting import nothing_to_use, use_now
from bmref.engine.counts import unmodelled
from bmref.engine.findings import Finding, not_modelled, say, say_of, unread
from bmref.engine.implied import inferences
from bmref.engine.play import Play, explore
from bmref.engine.timing import Timing, timed, window
from bmref.engine.verdict import Verdict, best, decide, survey
from bmref.engine.view import View, is_room_text
from bmref.engine.ways import ways
from bmref.model import extend
from bmref.model.effects import AddDamage, Deactivate, DoubleDamage, Silence
from bmref.model.moves import Use
from bmref.model.table import Power, Table


def can_use(table: Table, use: Use, casting: bool) -> Timing:
    """`casting` is whether the question is about casting a Spell, or else about activating an ability."""
    triggered = not any(power.ability.declared for power in _offered(View(table, use.seat), use))
    timing = timed(partial(_judge, table, use, casting), table.turn, WINDOWS if triggered else ())
    return _finished(timing, table, use.seat, use.origin)


def can_use_level_three(table: Table, seat: int, at: int | None) -> Timing:
    """With no `at`, every slot is judged."""
    board = table.seats[seat]

    def at_slot(slot: int | None, moment: Window) -> Verdict:
        miniboss = board.stack(slot).miniboss if slot else None
        if miniboss:
            return _judge(table, Use(miniboss.card, seat, level=3, origin=slot), False, moment)
        return decide([say("no-miniboss-there", slot=slot) if slot else say("no-miniboss")], {})

    if at or not board.stacks:
        timing = replace(timed(partial(at_slot, at), table.turn), slots=None if at else ())
        return _finished(timing, table, seat, at)
    whole = timed(lambda moment: best([at_slot(slot, moment) for slot in board.slots]), table.turn)
    places = survey({slot: best([timed(partial(at_slot, slot), table.turn)]) for slot in board.slots})
    return _finished(extend(places, Timing, phases=whole.phases, moments=whole.moments), table, seat, None)


def _finished(timing: Timing, table: Table, seat: int, at: int | None) -> Timing:
    return with_notes(extend(on_board(timing, table, seat), Timing, at=at), table_notes(table, seat))


def _offered(view: View, use: Use) -> list[Power]:
    """The abilities that a player declares, or else the triggered ones that a player may choose to pay for."""
    found = ways(view, use, aimed_here=bool(use.on))
    return [power for power in found if power.ability.declared or (power.ability.optional and power.ability.cost)]


def _judge(table: Table, use: Use, casting: bool, moment: Window) -> Verdict:
    if casting != (use.card.kind == "spell"):
        return decide([say("no-spell" if casting else "is-spell", use.card, type_line=use.card.type_line)], {})
    return judge(table, use.seat, "timing", lambda view: _findings(view, use, moment))


def _findings(view: View, use: Use, moment: Window) -> Iterator[Finding]:
    yield from unread([use.card, *view.seat.face_up()])
    yield from inferences(view, "timing")
    offered = _offered(view, use)
    if not offered:
        yield nothing_to_use(use)
        for power in ways(view, use):
            yield (
                not_modelled(power)
                if power.ability.permanent and not power.ability.does
                else say_of("works-by-itself", power)
            )
        return
    judged = [[*judge_use(view, power, use, moment, False), *_notes(view, power, moment)] for power in offered]
    verdicts = [decide(findings, view.table.game.house) for findings in judged]
    lead = best(verdicts)
    for power, findings, verdict in zip(offered, judged, verdicts, strict=True):
        if (verdict.verdict, verdict.lean) == (lead.verdict, lead.lean):
            yield from findings
            if verdict.verdict != "no":
                yield from _unseen_obstacles(view, power)


def _notes(view: View, power: Power, moment: Window) -> Iterator[Finding]:
    table = view.table
    too_late = moment.step == table.turn.step == "after-damage" and table.game.edition == "classic"
    agreed = table.game.house.get("boost-after-damage")
    if too_late and power.ability.has(AddDamage, DoubleDamage) and not (agreed and agreed.ruling == "yes"):
        yield say("boost-too-late")


def _unseen_obstacles(view: View, power: Power) -> Iterator[Finding]:
    if power.card.kind == "spell":
        yield from (not_modelled(other) for other in unmodelled(view, "timing") if other.card.kind != "boss")
    # With no dungeon given, a Spell in effect may have been aimed at this very room.
    for spell in view.table.turn.spells if is_room_text(power) and not view.seat.described else ():
        if any(ability.has(Silence, Deactivate) for ability in spell.abilities):
            yield say("spell-aim-missing", spell)


def make_use(table: Table, use: Use, anyway: bool = False) -> Change:
    """In the Build phase. Its effect lasts until the turn ends."""

    def work(play: Play) -> Table:
        use_now(play, use, window("build"))
        return play.table

    explored = explore(table, None, work, lambda after: (after.seats, after.resolved), anyway)
    verdict = decide([*explored.findings, say("use-made", use.card)], table.game.house)
    settled = not any(doubt.status == "depends" for doubt in explored.doubts)
    return changed(verdict, table, use.seat, explored if settled else None, anyway)
