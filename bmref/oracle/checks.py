"""Checks as rows over named facts. The site ships the same rows, and site/js/oracle.js runs them."""

from collections.abc import Iterable, Iterator

from bmref.model import Value
from bmref.oracle.force import Power
from bmref.oracle.verdict import Finding, Lean, Status

Words = dict[str, str]


class Check(Value, frozen=True):
    when: str  # "fact=value fact=one|other": all must hold
    status: Status
    rule: str | None
    text: str  # with {words}
    each: str | None = None  # a list of cards; the check fires once for each
    dispute: str | None = None
    lean: Lean | None = None
    topic: str = ""

    def holds(self, facts: Words) -> bool:
        conditions = (condition.split("=") for condition in self.when.split())
        return all(facts[fact] in values.split("|") for fact, values in conditions)


class Reading(Value, frozen=True):
    """One place, read into facts to test, words to fill a text with, and the cards behind a fact."""

    facts: Words
    words: Words
    cards: dict[str, list[Words]]


def witnesses(powers: Iterable[Power]) -> list[Words]:
    return [{"id": p.card.id, "name": p.card.label, "quote": p.quote} for p in powers]


def run(checks: Iterable[Check], reading: Reading) -> Iterator[Finding]:
    for check in checks:
        if check.holds(reading.facts):
            for card in reading.cards[check.each] if check.each else [{}]:
                words = reading.words | card
                text, topic = check.text.format_map(words), check.topic.format_map(words)
                yield Finding(check.status, check.rule, text, card.get("id"), check.dispute, check.lean, topic)


def yes_no(value: object) -> str:
    return "unknown" if value is None else "yes" if value else "no"
