"""Can this miniboss be promoted, and what happens when it is?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.ability import LEVELS, OPEN_PHASES
from bmref.core.cards.effects import FreePromotion
from bmref.core.play.building.build import table_notes
from bmref.core.play.building.build_facts import state
from bmref.core.play.building.unrevealed import seat_to_build_on, table_to_build_on
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.implied import inferences
from bmref.core.play.unknowns.answers import Change, changed, judge, on_board, with_notes
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.table.effect import Effect
from bmref.core.table.game import PHASE_NAMES
from bmref.core.table.moves import Promote
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import Facts, not_modelled, phrase, rows_that_hold, say, unread, witnesses, yes_no
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.promote import PROMOTE
from bmref.core.verdicts.verdict import BoardVerdict, Verdict, survey

PROMOTION_PRICE = 1
TOP_LEVEL = 3


def can_promote(table: Table, seat: int, at: int | None = None) -> BoardVerdict:
    """With no `at`, every slot is judged."""
    board = seat_to_build_on(table, seat, promoting=True)

    def at_slot(slot: int | None) -> Verdict:
        return judge(
            table_to_build_on(table, seat, slot, promoting=True), seat, "promote", lambda view: _findings(view, slot)
        )

    every_slot = board.described and at is None
    verdict = survey({slot: at_slot(slot) for slot in board.slots}) if every_slot and board.stacks else at_slot(at)
    answer = replace(on_board(verdict, table, seat), at=at)
    if every_slot and not board.stacks:
        answer = replace(answer, slots=())
    return with_notes(answer, _assumed(table, seat))


def _assumed(table: Table, seat: int) -> Iterator[Message]:
    board = table.seats[seat]
    if table.moment.phase is None and not (table.kept and table.turn.phase == "build"):
        yield say("assumed-your-build-phase")
    if not (board.promoted or table.kept):
        yield say("assumed-not-promoted")
    if board.coins is None:
        yield say("assumed-coins")
    yield from table_notes(table, seat)


def _findings(view: View, slot: int | None) -> Iterator[Message]:
    if slot and slot not in view.seat.slots:
        yield say("slot-gone", slot=slot)
        return
    facts = read_promotion(view, slot)
    findings = list(rows_that_hold(PROMOTE, facts))
    yield from findings
    # An ability that is not modelled might pay for the promotion, and so matters only if coins are all that is lacking.
    objections = [finding for finding in findings if finding.status == "no"]
    if facts.values["coins"] == "none" and len(objections) == 1:
        yield from map(not_modelled, unmodelled(view, "promote"))
    yield from unread(view.seat.face_up())
    yield from inferences(view, "promote")


def free_promotions(view: View) -> list[Effect]:
    """An activated ability that itself promotes counts although it has not been used, unless it is used up."""
    resolved = [effect for effect, _ in view.in_force(FreePromotion)]
    unused = [p for p, _ in with_verb(view.showing, FreePromotion) if not any(p.is_same(used) for used in resolved)]
    return [effect for effect in resolved if not effect.spent] + unused


def read_promotion(view: View, slot: int | None) -> Facts:
    seat = view.seat
    stack = seat.stack(slot) if slot else None
    miniboss = stack.miniboss if stack else None
    phase = view.table.moment.phase or "build"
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
    explored = explore(
        table, "promote", lambda attempt: _promote(attempt, move, miniboss.level + 1), lambda _: None, anyway
    )
    return changed(with_notes(verdict, explored.findings), table, move.seat, explored, anyway)


def _promote(attempt: Attempt, move: Promote, level: int) -> bool:
    """A free promotion is taken if its ability has been used, or if nothing else allows this one."""
    from bmref.core.play.uses.events import announce
    from bmref.core.play.uses.triggers import resolve_triggers

    view = attempt.view(move.seat)
    seat, free = view.seat, free_promotions(view)
    used = bool(free) and any(free[0] is effect for effect in attempt.table.resolved)
    if free and (used or seat.coins == 0 or seat.promoted):
        attempt.table = attempt.table.with_resolved(replace(free[0], spent=True), instead_of=free[0] if used else None)
    elif seat.coins is not None:
        attempt.table = attempt.table.with_seat(move.seat, coins=max(0, seat.coins - PROMOTION_PRICE))
    attempt.table = attempt.table.with_miniboss(move.seat, seat.stack(move.at), level=level)
    attempt.table = attempt.table.with_seat(move.seat, promoted=True)
    announce(attempt, "miniboss-played", move.seat, move.seat)
    resolve_triggers(attempt)
    return True
