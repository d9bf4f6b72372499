"""Can this Spell be cast, or this ability be used?"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from bmref.core import extend
from bmref.core.cards.effects import AddDamage, CopyBoss, Deactivate, DoubleDamage, Silence
from bmref.core.play.building.build import table_notes
from bmref.core.play.building.unrevealed import before_reveal
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.view import View, is_room_text
from bmref.core.play.implied import inferences
from bmref.core.play.unknowns.answers import judge, on_board, with_notes
from bmref.core.play.uses.allowed import judge_use
from bmref.core.play.uses.meanings import meanings, nothing_to_use
from bmref.core.play.uses.timing import Timing, timed
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import not_modelled, say, say_of, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import WINDOWS, Window, asked_windows
from bmref.core.verdicts.verdict import Verdict, best, decide, survey


def can_use(table: Table, use: Use, casting: bool) -> Timing:
    """`casting` is whether the question is about casting a Spell, or else about activating an ability."""
    triggered = not any(effect.ability.declared for effect in _offered(View(table, use.seat), use))
    timing = timed(partial(_judge, table, use, casting), table.moment, WINDOWS if triggered else (), use.card.id)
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
        timing = replace(timed(partial(at_slot, at), table.moment), slots=None if at else ())
        return _finished(timing, table, seat, at)
    whole = timed(lambda moment: best([at_slot(slot, moment) for slot in board.slots]), table.moment)
    places = survey({slot: best([timed(partial(at_slot, slot), table.moment)]) for slot in board.slots})
    return _finished(extend(places, Timing, phases=whole.phases, moments=whole.moments), table, seat, None)


def _finished(timing: Timing, table: Table, seat: int, at: int | None) -> Timing:
    return with_notes(extend(on_board(timing, table, seat), Timing, at=at), table_notes(table, seat))


def _offered(view: View, use: Use) -> list[Effect]:
    """The abilities that a player declares, or else the triggered ones that a player may choose to pay for."""
    found = meanings(view, use, aimed_here=bool(use.on))
    return [effect for effect in found if effect.ability.declared or (effect.ability.optional and effect.ability.cost)]


def _judge(table: Table, use: Use, casting: bool, moment: Window) -> Verdict:
    if casting != (use.card.kind == "spell"):
        return decide([say("no-spell" if casting else "is-spell", use.card, type_line=use.card.type_line)], {})
    if casting and not moment.open and moment not in asked_windows(table.moment):
        return decide([say("window-closed", during=moment.during)], {})  # only the chart shows it, without reasons
    if table.kept and moment.phase == "build":
        table = before_reveal(table)
    elif table.kept and moment.phase == "adventure":
        from bmref.core.play.heroes.arrival import with_arrivals

        table = with_arrivals(table)
    return judge(table, use.seat, "timing", lambda view: _findings(view, use, moment))


def _findings(view: View, use: Use, moment: Window) -> Iterator[Message]:
    yield from unread([use.card, *view.seat.face_up()])
    yield from inferences(view, "timing")
    offered = _offered(view, use)
    if not offered:
        yield nothing_to_use(use)
        for effect in meanings(view, use):
            copied = effect.ability.has(CopyBoss) and "timing" in effect.ability.affects
            yield not_modelled(effect) if copied else say_of("works-by-itself", effect)
        return
    judged = [
        [*judge_use(_aimed_at(view, effect), effect, use, moment, False), *_notes(view, effect, moment)]
        for effect in offered
    ]
    verdicts = [decide(findings, view.table.game.house) for findings in judged]
    lead = best(verdicts)
    for effect, findings, verdict in zip(offered, judged, verdicts, strict=True):
        if (verdict.verdict, verdict.lean) == (lead.verdict, lead.lean):
            yield from findings
            if verdict.verdict != "no":
                yield from _unseen_obstacles(view, effect)


def _aimed_at(view: View, effect: Effect) -> View:
    return view if effect.seat == view.index else View(view.table, effect.seat)


def _notes(view: View, effect: Effect, moment: Window) -> Iterator[Message]:
    table = view.table
    too_late = moment.step == table.moment.step == "after-damage" and table.game.edition == "classic"
    agreed = table.game.house.get("boost-after-damage")
    if too_late and effect.ability.has(AddDamage, DoubleDamage) and not (agreed and agreed.ruling == "yes"):
        yield say("boost-too-late")


def _unseen_obstacles(view: View, effect: Effect) -> Iterator[Message]:
    if effect.card.kind == "spell":
        yield from (not_modelled(other) for other in unmodelled(view, "timing") if other.card.kind != "boss")
    # With no dungeon given, a Spell in effect may have been aimed at this very room.
    for spell in view.table.moment.spells if is_room_text(effect) and not view.seat.described else ():
        if any(ability.has(Silence, Deactivate) for ability in spell.abilities):
            yield say("spell-aim-missing", spell)
