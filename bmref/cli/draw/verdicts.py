"""A verdict: the answer first, then the board, the rule behind each mark, and what was assumed."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bmref.cli.draw.dungeon import Mark, dungeon
from bmref.cli.screen import Screen
from bmref.engine.verdict import BoardVerdict, Place, Reason, Verdict
from bmref.model.moves import At
from bmref.model.rules import cite
from bmref.model.words import listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.engine.timing import Timing
    from bmref.oracle.setup import Setup


class Ruler:
    """Draws the parts of a verdict. It gives a rule's sources the first time that the rule is cited."""

    def __init__(self, screen: Screen, verdict: Verdict, library: Library) -> None:
        self.screen, self.verdict, self.library = screen, verdict, library
        self.cited: set[str] = set()
        self.shown: set[str] = set()  # rules whose reasons need no telling
        screen.say(verdict.headline, verdict.verdict)

    def reasons(self, reasons: Iterable[Reason], lead: str = "  - ", style: str = "") -> None:
        reasons = [reason for reason in reasons if reason.rule not in self.shown]
        rules = self.library.rules_by_id(reason.rule for reason in reasons if reason.rule)
        for reason in reasons:
            rule = rules[reason.rule] if reason.rule else None
            fresh = rule and rule.id not in self.cited
            self.screen.say(reason.text + (f" ({rule.number})" if rule and not fresh else ""), style, lead)
            if rule and fresh:
                self.cited.add(rule.id)
                source = f"Rule {rule.number} {rule.id}: {cite(rule.sources, self.library.sources)}"
                self.screen.say(source, "dim", " " * len(lead))

    def close(self, *, reasons: bool = True) -> None:
        screen, verdict = self.screen, self.verdict
        if reasons:
            screen.gap()
            self.reasons(verdict.reasons)
        if verdict.warnings:
            screen.heading("Mind")
            self.reasons(verdict.warnings, "  ! ", "warn")
        disputes = self.library.disputes_by_id(verdict.disputes)
        for dispute in disputes.values() if verdict.cause == "judge" else ():
            if dispute.is_judges_call:
                screen.heading(
                    f"Recommended (model-labelled, confidence {dispute.confidence_note or dispute.confidence})"
                )
                screen.say(dispute.recommendation, lead="  ")
        screen.gap()
        if verdict.disputes:
            screen.say(f"Both readings, in `bmref disputes`: {', '.join(verdict.disputes)}.", "dim")
        if verdict.assumed:
            screen.say(f"Assumed: {'; '.join(verdict.assumed)}.", "dim")


def mark(verdict: str, lean: str | None) -> Mark:
    return (f"{lean or ''}?" if verdict == "unclear" else verdict.upper()), verdict


def plain(screen: Screen, verdict: Verdict, library: Library) -> None:
    Ruler(screen, verdict, library).close()


def board(screen: Screen, verdict: BoardVerdict, library: Library) -> None:
    ruler = Ruler(screen, verdict, library)
    _board(ruler, verdict)
    ruler.close(reasons=not verdict.slots)


def _board(ruler: Ruler, verdict: BoardVerdict) -> None:
    marks: dict[At, Mark] = {place.at: mark(place.verdict, place.lean) for place in verdict.slots or ()}
    if verdict.at:
        marks[verdict.at] = mark(verdict.verdict, verdict.lean)
    if verdict.board is not None:
        dungeon(ruler.screen, verdict.board, marks)
    # Places with the same reasons are told once, the allowed ones first.
    alike: dict[tuple[Reason, ...], list[Place]] = {}
    for place in sorted(verdict.slots or (), key=lambda place: ("yes", "unclear", "no").index(place.verdict)):
        alike.setdefault(place.reasons, []).append(place)
    ruler.screen.gap()
    for reasons, places in alike.items():
        slots = [place.at for place in places if place.at != "new"]
        names = ["a new slot"] * (len(slots) < len(places)) + [f"slot{'s' * (len(slots) > 1)} {listing(slots)}"] * bool(
            slots
        )
        ruler.screen.say(f"{', and '.join(names).capitalize()}: {places[0].headline}", places[0].verdict)
        ruler.reasons(reasons)


def chart(screen: Screen, timing: "Timing", library: Library) -> None:
    ruler = Ruler(screen, timing, library)
    rules = library.rules_by_id(moment.rule for moment in timing.moments)
    rows = [
        (m.name, mark(m.verdict, m.lean)[0].replace("NO", "no"), f"{rules[m.rule].number} {m.rule}")
        for m in timing.moments
    ]
    screen.gap()
    screen.table(("Moment", "", "Rule"), rows, [{"yes": "yes", "no": "dim"}.get(m.verdict, "") for m in timing.moments])
    if any(moment.verdict == "unclear" for moment in timing.moments):
        screen.say("? is unclear: ask with that --phase or --step to see why.", "dim")
    if timing.verdict == "yes":
        ruler.shown.update(rules)  # the chart already gives the open windows
    if timing.slots:
        _board(ruler, timing)
    else:
        screen.gap()
        ruler.reasons(timing.reasons)
    ruler.close(reasons=False)


def setup(screen: Screen, setup: "Setup", library: Library) -> None:
    ruler = Ruler(screen, setup, library)
    rules = library.rules_by_id(step.rule for step in setup.steps)
    screen.gap()
    for n, step in enumerate(setup.steps, 1):
        screen.say(f"{step.text} (rule {rules[step.rule].number})", lead=f"{n:>3}. ", lead_style="bold")
    ruler.close(reasons=setup.verdict != "yes")
