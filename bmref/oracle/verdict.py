"""Findings, and the verdict that follows from them. site/js/oracle.js mirrors `decide` and `best`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from bmref.model import Value, extend
from bmref.model.card import Card, field_name
from bmref.model.words import listing

Answer = Literal["yes", "no", "unclear"]
Lean = Literal["yes", "no"]
Cause = Literal["judge", "depends", "unmodelled"]
# "never" is a no that no ability could overturn.
Status = Literal["yes", "no", "never", "judge", "depends", "unmodelled", "warning", "assumed"]
At = int | Literal["new"]
T = TypeVar("T")


class Reason(Value, frozen=True):
    rule: str | None
    card: str | None
    text: str


class Finding(Value, frozen=True):
    status: Status
    rule: str | None
    text: str
    card: str | None = None
    dispute: str | None = None
    lean: Lean | None = None
    topic: str = ""  # for the headline: what it depends on, or what is not modelled


class Verdict(Value, frozen=True):
    verdict: Answer
    headline: str
    lean: Lean | None
    cause: Cause | None  # why it is unclear
    reasons: tuple[Reason, ...]
    warnings: tuple[Reason, ...]
    assumed: tuple[str, ...]
    disputes: tuple[str, ...]


class Place(Verdict, frozen=True):
    at: At


class BoardVerdict(Verdict, frozen=True):
    """A verdict on a dungeon: for one place (`at`), or for every place (`slots`)."""

    dungeon: str | None = None
    at: At | None = None
    slots: tuple[Place, ...] | None = None


def unique(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def decide(findings: Iterable[Finding], yes: str = "Yes") -> Verdict:
    """Every objection counts. `yes` is the headline if there is none."""
    found = list(findings)

    def having(*statuses: Status) -> list[Finding]:
        return [finding for finding in found if finding.status in statuses]

    objections, doubts, allowing = having("no", "never"), having("depends", "judge"), having("yes")
    answer: Answer = "unclear"
    lean: Lean | None = None
    cause: Cause | None = None
    if (unmodelled := having("unmodelled")) and not having("never"):
        cause, reasons = "unmodelled", unmodelled + (objections or doubts or allowing)
        headline = f"Not modelled: {listing(unique(f.topic for f in unmodelled))}"
    elif objections:
        answer, headline, reasons = "no", "No", objections
    elif doubts:
        leans = {finding.lean for finding in doubts}
        lean = "no" if "no" in leans else "yes" if leans == {"yes"} else None
        if unknowns := having("depends"):
            cause, headline = "depends", f"Depends on {'; and on '.join(unique(f.topic for f in unknowns))}"
        else:
            cause, headline = "judge", f"Judge's call: {doubts[0].topic or lean or 'no source covers it'}"
        reasons = doubts
    else:
        answer, headline, reasons = "yes", yes, allowing
    warnings = having("warning")
    return Verdict(
        answer, headline, lean, cause,
        reasons=unique(Reason(f.rule, f.card or None, f.text) for f in reasons),
        warnings=unique(Reason(f.rule, f.card or None, f.text) for f in warnings),
        assumed=unique(f.text for f in having("assumed")),
        disputes=unique(f.dispute for f in reasons + warnings if f.dispute),
    )  # fmt: skip


def best(verdicts: Sequence[Verdict]) -> Verdict:
    """The best of several ways to do one thing: yes, then unclear, then no."""
    answer = next(a for a in ("yes", "unclear", "no") if any(v.verdict == a for v in verdicts))
    chosen = [v for v in verdicts if v.verdict == answer]
    lead = min(chosen, key=lambda v: ("yes", None, "no").index(v.lean))
    return Verdict(
        lead.verdict, lead.headline, lead.lean, lead.cause,
        reasons=unique(reason for v in chosen for reason in v.reasons),
        warnings=unique(warning for v in verdicts for warning in v.warnings),
        assumed=unique(text for v in verdicts for text in v.assumed),
        disputes=unique(dispute for v in verdicts for dispute in v.disputes),
    )  # fmt: skip


def survey(places: dict[At, Verdict]) -> BoardVerdict:
    """The verdict for a whole dungeon, from that of each place."""
    overall = best(list(places.values()))
    chosen = [at for at, v in places.items() if (v.verdict, v.headline) == (overall.verdict, overall.headline)]
    if overall.verdict == "yes":
        headline = f"Yes, {where(chosen)}{' alone' if len(chosen) == 1 < len(places) else ''}"
    elif overall.verdict == "no":
        headline = "No, nowhere in this dungeon"
    else:
        headline = overall.headline + (f" ({where(chosen)})" if overall.cause == "judge" else "")
    slots = tuple(extend(verdict, Place, at=at) for at, verdict in places.items())
    return extend(overall, BoardVerdict, headline=headline, slots=slots)


def where(places: Sequence[At]) -> str:
    slots = [at for at in places if at != "new"]
    on = f"on slot {listing(slots, 'or')}" if slots else ""
    return ", or ".join(filter(None, ["in a new slot" if "new" in places else "", on]))


def assumed(text: str) -> Finding:
    return Finding("assumed", None, text)


def relies_on(card: Card, *fields: str) -> Iterator[Finding]:
    """Warns where the answer uses a value that is unconfirmed, or that the user entered."""
    if doubted := [field_name(field) for field in fields if field in card.unconfirmed]:
        yield Finding("warning", None, f"{card.label}: unconfirmed {listing(doubted)}. {card.doubt}", card.id)
    if entered := [field_name(field) for field in fields if field in card.mine]:
        yield Finding("warning", None, f"{card.label}: {listing(entered)} as you entered.", card.id)


def unread(cards: Iterable[Card]) -> Iterator[Finding]:
    """Warns of each card in play whose ability no source gives."""
    for card in cards:
        if card.printed:
            text = f"The oracle does not read the text that you entered for {card.label}."
        elif card.unsourced_ability:
            text = f"No source gives the ability of {card.label}."
        else:
            continue
        yield Finding("warning", None, f"{text} Check the card: it could change this answer.", card.id)
