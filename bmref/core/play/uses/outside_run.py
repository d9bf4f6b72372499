"""A use that is made outside a Hero's run."""

from bmref.core.play.heroes.fates import settle_waiting
from bmref.core.play.unknowns.answers import Change, begin, changed, look
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.play.uses.plans import Plan, make_now, plan_uses
from bmref.core.play.uses.waiting import waiting_for
from bmref.core.table.moves import Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, say
from bmref.core.verdicts.messages.windows import Window
from bmref.core.verdicts.verdict import decide


def make_uses(table: Table, uses: tuple[Use, ...], moment: Window, anyway: bool = False) -> Change:
    """One use, and the cancels that answer it."""
    first = uses[0]

    def work(attempt: Attempt) -> Table:
        if first.phase and not waiting_for(table, first):  # it comes after the choices that are owed
            begin(attempt, table.playing if first.by_opponent else [first.seat])
        attempt.meet_entrance(first.seat)
        for plan in plan_uses(attempt, uses) if len(uses) > 1 else [Plan(first)]:
            make_now(attempt, plan, moment)
        settle_waiting(attempt)
        return attempt.table

    explored = explore(table, None, work, look, anyway, lambda _: True)
    cancelled = say("cancelled", first.card) in explored.findings
    headline = phrase("headline-cancelled", name=first.card.label) if cancelled else ""
    verdict = decide([*explored.findings, say("use-made", uses[-1].card)], table.game.house, headline)
    settled = not any(doubt.status == "depends" for doubt in explored.doubts)
    return changed(verdict, table, uses[-1].seat, explored if settled else None, anyway)
