"""The parts that every ruling shares. By default they are short; with --why, nothing is left out."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from bmref.cli.screen import Screen
from bmref.core.cards.rules import Dispute, Rule, cite, source_id
from bmref.core.command import command
from bmref.core.verdicts.verdict import BoardVerdict, Reason, Verdict
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure
    from bmref.core.play.unknowns.attempt import Event


class Ruler:
    """Making one draws the verdict and the warnings that matter. `close` draws all that comes after the reasons."""

    def __init__(self, screen: Screen, verdict: Verdict, library: Library) -> None:
        self.screen, self.verdict, self.library = screen, verdict, library
        self.cited: dict[str, Rule] = {}
        screen.say(verdict.headline, verdict.verdict)
        for warning in verdict.warnings:
            if not (warning.aside or warning.on_sources):
                screen.say(self.worded(warning), "warn", "! ", "warn")

    def number(self, rule_id: str) -> str:
        """The rule's number. With --why, `close` gives its sources."""
        self.cited |= self.library.rules_by_id([rule_id])
        return self.cited[rule_id].number

    def worded(self, reason: Reason) -> str:
        number = f"(rule {self.number(reason.rule)})" if reason.rule else ""
        return f"{reason.text} {number} {reason.advice}"

    def deciding(self, reasons: Sequence[Reason]) -> Sequence[Reason]:
        """The asides are left out of a short answer, unless there is nothing else."""
        return reasons if self.screen.why else [reason for reason in reasons if not reason.aside] or reasons

    def reasons(self, reasons: Sequence[Reason], told: Iterable[str] = ()) -> None:
        """A card's text with no rule is left out if another reason quotes it, or if it is `told` elsewhere."""
        shown = self.deciding(reasons)
        elsewhere = [*told, *(reason.text for reason in shown if reason.rule)]
        for reason in shown:
            if reason.rule or reason.advice or reason.text not in elsewhere:
                self.screen.say(self.worded(reason), lead="- ")

    def close(self, *, offer_why: bool = True) -> None:
        screen, verdict = self.screen, self.verdict
        disputes = self.library.disputes_by_id(verdict.disputes)
        for dispute_id in _open_disputes(verdict):
            self._judges_call(disputes[dispute_id])
        self._notes()
        if screen.why:
            self._in_full(disputes.values())
            return
        if verdict.hinges_on:
            screen.say(f"{'; '.join(verdict.hinges_on)}.", lead="Assumed: ")
        if offer_why:
            screen.say("Add --why for the sources and the rest.", "dim")

    def _judges_call(self, dispute: Dispute) -> None:
        screen = self.screen
        if screen.why and dispute.is_judges_call:
            screen.heading(f"Recommended (model-labelled, confidence {dispute.confidence_note or dispute.confidence})")
            screen.say(f"{dispute.recommendation} {dispute.why or ''}", lead="  ")
            for reading in dispute.readings:
                screen.say(reading, lead="  - ")
        if dispute.house_question:
            screen.say(f"{dispute.house_question} Agree on yes or no:")
            screen.command(f"bmref house set {dispute.id} {dispute.house_default or 'yes'}")

    def _notes(self) -> None:
        """Doubts about the values that the answer used, and with --why the lesser warnings too."""
        why = self.screen.why
        notes = [warning for warning in self.verdict.warnings if (why if warning.aside else warning.on_sources)]
        for text in dict.fromkeys(map(self.worded, notes)):
            self.screen.say(text, lead="Note: ")

    def _in_full(self, disputes: Iterable[Dispute]) -> None:
        screen, sources = self.screen, self.library.sources
        _section(screen, "Assumed", [f"{text[:1].upper()}{text[1:]}." for text in self.verdict.assumed])
        disputes = list(disputes)
        _section(
            screen,
            "Where the sources differ or are silent",
            [f"{d.title} See `bmref disputes {d.id}`." for d in disputes],
        )
        rules = self.cited.values()
        _section(screen, "Rules", [f"{r.number} {r.title} ({r.id}): {cite(r.sources, sources)}" for r in rules])
        sides = [side for dispute in disputes if dispute.id in _open_disputes(self.verdict) for side in dispute.sides]
        citations = [*(c for rule in rules for c in rule.sources), *(c for side in sides for c in side.sources)]
        used = [sources[name] for name in dict.fromkeys(map(source_id, citations))]
        _section(screen, "Sources", [f"{source.short}: {source.title} ({source.credit})" for source in used])


def then(screen: Screen, events: Sequence["Event"]) -> None:
    for event in events:
        screen.say(f"({event.player}) {event.text}" if event.player else event.text, lead="Then: ", lead_style="bold")


def kill_options(screen: Screen, result: "Adventure") -> None:
    """Each stays whole on its line, ready to paste."""
    for number, kill in enumerate(result.could_kill):
        screen.command(f"{'or' if number else 'Add'} {command('--use', kill.use).removeprefix('bmref ')}")


def _section(screen: Screen, heading: str, entries: Sequence[str]) -> None:
    if entries:
        screen.heading(heading)
    for entry in entries:
        screen.say(entry, lead="- ")


def _open_disputes(verdict: Verdict) -> list[str]:
    """Those that leave the verdict, or one place on its board, unclear."""
    places = (verdict.slots if isinstance(verdict, BoardVerdict) else None) or [verdict]
    unclear = [place for place in places if place.verdict == "unclear"]
    return list(dict.fromkeys(name for place in unclear for name in place.disputes if name not in place.house))
