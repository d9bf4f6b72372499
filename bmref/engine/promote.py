"""Can this miniboss be promoted, and what happens when it is?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.checks.promote import PROMOTE
from bmref.engine.answers import Change, changed, judge, on_board, with_notes
from bmref.engine.build import table_notes
from bmref.engine.build_facts import state
from bmref.engine.counts import unmodelled
from bmref.engine.events import announce
from bmref.engine.findings import Facts, Finding, not_modelled, phrase, run_checks, say, unread, witnesses, yes_no
from bmref.engine.implied import inferences
from bmref.engine.play import Play, explore
from bmref.engine.triggers import resolve_triggers
from bmref.engine.verdict import BoardVerdict, Verdict, survey
from bmref.engine.view import View, effects
from bmref.model.ability import LEVELS, OPEN_PHASES
from bmref.model.effects import FreePromotion
from bmref.model.game import PHASE_NAMES
from bmref.model.moves import Promote
from bmref.model.table import Power, Table

PROMOTION_PRICE = 1
TOP_LEVEL = 3


def can_promote(table: Table, seat: int, at: int | None = None) -> BoardVerdict:
    """With no `at`, every slot is judged."""
    board = table.seats[seat]

    def at_slot(slot: int | None) -> Verdict:
        return judge(table, seat, "promote", lambda view: _findings(view, slot))

    every_slot = board.described and at is None
    verdict = survey({slot: at_slot(slot) for slot in board.slots}) if every_slot and board.stacks else at_slot(at)
    answer = replace(on_board(verdict, table, seat), at=at)
    if every_slot and not board.stacks:
        answer = replace(answer, slots=())
    return with_notes(answer, _assumed(table, seat))


def _assumed(table: Table, seat: int) -> Iterator[Finding]:
    board = table.seats[seat]
    if table.turn.phase is None:
        yield say("assumed-your-build-phase")
    if not (board.promoted or table.kept):
        yield say("assumed-not-promoted")
    if board.coins is None:
        yield say("assumed-coins")
    yield from table_notes(table, seat)


def _findings(view: View, slot: int | None) -> Iterator[Finding]:
    facts = read_promotion(view, slot)
    findings = list(run_checks(PROMOTE, facts))
    yield from findings
    # An ability that is not modelled might pay for the promotion, and so matters only if coins are all that is lacking.
    objections = [finding for finding in findings if finding.status == "no"]
    if facts.values["coins"] == "none" and len(objections) == 1:
        yield from map(not_modelled, unmodelled(view, "promote"))
    yield from unread(view.seat.face_up())
    yield from inferences(view, "promote")


def free_promotions(view: View) -> list[Power]:
    """An activated ability that itself promotes counts although it has not been used, unless it is used up."""
    resolved = [power for power, _ in view.in_force(FreePromotion)]
    unused = [p for p, _ in effects(view.showing, FreePromotion) if not any(p.is_same(used) for used in resolved)]
    return [power for power in resolved if not power.spent] + unused


def read_promotion(view: View, slot: int | None) -> Facts:
    seat = view.seat
    stack = seat.stack(slot) if slot else None
    miniboss = stack.miniboss if stack else None
    phase = view.table.turn.phase or "build"
    free = free_promotions(view)
    named = []
    if miniboss:
        name = miniboss.card.label if miniboss.card.id else phrase("your-miniboss")
        named = [{"id": miniboss.card.id, "name": name}]
    return Facts(
        values={
            "place": "slot" if stack else "empty" if seat.described else "none",
            "level": str(miniboss.level) if miniboss else "none",
            "new": yes_no(bool(miniboss and (miniboss.new or miniboss.face_down))),
            "reset": yes_no(bool(miniboss and miniboss.reset)),
            "host": state(stack),
            "phase": phase if phase in OPEN_PHASES else "closed",
            "revealing": yes_no(phase == "reveal"),
            "built": yes_no(seat.built),
            "promoted": yes_no(seat.promoted),
            "coins": "none" if seat.coins == 0 else "some",
            "free": yes_no(free),
        },
        words={
            "slot": str(slot),
            "phase": PHASE_NAMES[phase],
            "next": LEVELS.get(miniboss.level + 1, "") if miniboss else "",
            "cost": (free[0].ability.cost if free else None) or "none",
        },
        cards={"miniboss": named, "free": witnesses(free)},
    )


def promote(table: Table, move: Promote, anyway: bool = False) -> Change:
    verdict = can_promote(table, move.seat, move.at)
    miniboss = table.seats[move.seat].stack(move.at).miniboss
    if miniboss is None or miniboss.level == TOP_LEVEL or not (verdict.verdict == "yes" or anyway):
        return changed(verdict, table, move.seat, None, anyway)
    explored = explore(table, "promote", lambda play: _promote(play, move, miniboss.level + 1), lambda _: None, anyway)
    return changed(with_notes(verdict, explored.findings), table, move.seat, explored, anyway)


def _promote(play: Play, move: Promote, level: int) -> bool:
    """A free promotion is taken if its ability has been used, or if nothing else allows this one."""
    view = play.view(move.seat)
    seat, free = view.seat, free_promotions(view)
    used = bool(free) and any(free[0] is power for power in play.table.resolved)
    if free and (used or seat.coins == 0 or seat.promoted):
        play.table = play.table.with_resolved(replace(free[0], spent=True), instead_of=free[0] if used else None)
    elif seat.coins is not None:
        play.table = play.table.with_seat(move.seat, coins=max(0, seat.coins - PROMOTION_PRICE))
    play.table = play.table.with_miniboss(move.seat, seat.stack(move.at), level=level)
    play.table = play.table.with_seat(move.seat, promoted=True)
    announce(play, "miniboss-played", move.seat, move.seat)
    resolve_triggers(play)
    return True
