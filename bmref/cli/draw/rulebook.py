"""Rules, terms, rulings and disputes."""

from itertools import groupby
from typing import Any

from bmref.cli.draw.cards import ruling
from bmref.cli.screen import Screen
from bmref.core.cards.rules import Dispute, Rule, Term, cite
from bmref.core.questions.rulebook import Rules
from bmref.core.words import count, listing
from bmref.store.library import Library


def rules(screen: Screen, found: Rules, library: Library) -> None:
    if len(found.chapters) > 1:
        screen.table(("", "Chapter", "Rules"), [(str(c.number), c.title, str(c.size)) for c in found.chapters])
        screen.gap()
        screen.say("Read a chapter with `bmref rule 5`, a rule with `bmref rule 5.3`, a term with `bmref rule hoard`.")
        return
    if not (found.rules or found.terms):
        screen.say("No such rule, chapter or term.", "bold")
        near = f"The nearest: {', '.join(found.suggestions)}. " if found.suggestions else ""
        screen.say(f"{near}`bmref ask` takes your own words; `bmref rule` shows the contents.")
    for term in found.terms:
        _term(screen, term, library)
    for chapter in found.chapters:
        screen.heading(f"{chapter.number}  {chapter.title}", "name")
        screen.say(chapter.intro)
    for rule in found.rules:
        _rule(screen, rule, library)


def _term(screen: Screen, term: Term, library: Library) -> None:
    screen.heading(term.name + (f" (Polish: {term.polish})" if term.polish else ""), "name")
    screen.say(term.definition)
    screen.say(cite(term.sources, library.sources), "dim")


def _rule(screen: Screen, rule: Rule, library: Library) -> None:
    screen.heading(f"{rule.number} {rule.title} ({rule.id})")
    screen.say(rule.text, lead="  ")
    for label, text in (("Example", rule.example), ("Note", rule.note)):
        if text:
            screen.say(text, lead=f"  {label}: ")
    scope = [
        *([f"With {listing((library.sets[code].name for code in rule.sets), 'or')}"] if rule.sets else []),
        *([f"{rule.edition.capitalize()} edition"] if rule.edition else []),
        *(["Community authority only"] if rule.authority == "community" else []),
        f"Sources: {cite(rule.sources, library.sources)}",
        *([f"See also {', '.join(rule.see)}"] if rule.see else []),
    ]
    screen.say(". ".join(scope) + ".", "dim", "  ")
    if rule.disputes:
        screen.say(f"A related point is disputed or left open: `bmref disputes {rule.id}`", "warn", "  ")


def rulings(screen: Screen, found: dict[str, Any], library: Library) -> None:
    for name in found["corrections"]:
        screen.say(f"No exact match. Showing {name}.", "warn")
    if not found["rulings"]:
        screen.say("No published ruling. `bmref ask` may find the general rule.")
    for one in found["rulings"]:
        screen.gap()
        ruling(screen, one, library)


def disputes(screen: Screen, found: dict[str, Any], library: Library) -> None:
    if not found["disputes"]:
        screen.say("The sources agree on that rule.")
    for dispute in found["disputes"]:
        _dispute(screen, dispute)
    screen.gap()
    screen.say("Recommendations are model-labelled judgements, not rules.", "dim")


def dispute_sheet(screen: Screen, found: dict[str, Any], library: Library) -> None:
    """What a table must agree on comes first."""
    calls = [dispute for dispute in found["disputes"] if dispute.to_agree]
    settled = [dispute for dispute in found["disputes"] if not dispute.to_agree]
    screen.say(f"To agree on before an event: {count(len(calls), 'point')} left to the table", "unclear")
    for topic, group in groupby(calls, lambda dispute: dispute.topic):
        screen.heading(topic, "name")
        for dispute in group:
            _dispute(screen, dispute)
    screen.heading(f"Settled with high confidence: {count(len(settled), 'point')}", "yes")
    disputes(screen, {"disputes": settled}, library)


def _dispute(screen: Screen, dispute: Dispute) -> None:
    screen.heading(f"{dispute.title} ({dispute.id})")
    screen.say(f"Recommended: {dispute.recommendation}", lead="  ")
    if dispute.why:
        screen.say(f"Why: {dispute.why}", lead="  ")
    for reading in dispute.readings:
        screen.say(reading, lead="  - ")
    confidence = dispute.confidence_note or dispute.confidence
    screen.say(f"Confidence: {confidence}. Rules: {', '.join(dispute.rules)}.", "dim", "  ")
