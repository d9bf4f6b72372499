"""The verdict that follows from some findings."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.table.game import House
from bmref.core.table.moves import At
from bmref.core.table.seat import Seat
from bmref.core.verdicts.findings import phrase, unique
from bmref.core.verdicts.messages import Lean, Message, Missing, Status
from bmref.core.words import listing

Decision = Literal["yes", "no", "unclear"]
Cause = Literal["judge", "depends", "unmodelled"]


class Reason(Value, frozen=True):
    rule: str | None
    card: str | None
    text: str
    aside: bool = False  # a short answer can do without it
    advice: str = ""  # what to type at the command line
    on_sources: bool = False  # a warning about how well a value is known
    missing: Missing | None = None  # what would settle it


class Verdict(Value, frozen=True):
    verdict: Decision
    headline: str
    lean: Lean | None
    cause: Cause | None  # why it is unclear
    reasons: tuple[Reason, ...]
    warnings: tuple[Reason, ...]
    assumed: tuple[str, ...]
    disputes: tuple[str, ...]
    house: tuple[str, ...] = ()  # the disputes whose house rulings it follows
    hinges_on: tuple[str, ...] = ()  # those of `assumed` that may well decide it


class Place(Verdict, frozen=True, kw_only=True):
    at: At


class BoardVerdict(Verdict, frozen=True, kw_only=True):
    """A verdict on a dungeon: for one place (`at`), or for every place (`slots`)."""

    dungeon: str | None = None
    at: At | None = None
    slots: tuple[Place, ...] | None = None
    board: Seat | None = None  # `dungeon`, as a value


def decide(findings: Iterable[Message], house: House, yes: str = "") -> Verdict:
    """Every objection counts. `yes` is the headline if there is none."""
    found = [by_house(finding, house) for finding in findings]

    def having(*statuses: Status) -> list[Message]:
        return [finding for finding in found if finding.status in statuses]

    objections, doubts, allowing = having("no", "never"), having("depends", "judge"), having("yes")
    decision: Decision = "unclear"
    lean: Lean | None = None
    cause: Cause | None = None
    if (unmodelled := having("unmodelled")) and not having("never"):
        cause, reasons = "unmodelled", unmodelled + (objections or doubts)
        headline = phrase("headline-unmodelled", cards=listing(unique(f.topic for f in unmodelled)))
    elif objections:
        decision, headline, reasons = "no", phrase("headline-no"), objections
    elif doubts:
        lean, reasons = _lean(doubts), doubts
        if unknowns := having("depends"):
            cause = "depends"
            headline = phrase("headline-depends", topics="; and on ".join(unique(f.topic for f in unknowns)))
        else:
            cause, headline = "judge", phrase("headline-judge", topic=doubts[0].topic or lean)
    else:
        decision, headline, reasons = "yes", yes or phrase("headline-yes"), allowing
    warnings = having("warning")
    return Verdict(
        decision, headline, lean, cause,
        reasons=unique(map(_reason, reasons)),
        warnings=unique(map(_reason, warnings)),
        assumed=unique(f.text for f in having("assumed")),
        disputes=unique(f.dispute for f in reasons + warnings if f.dispute),
        house=unique(f.dispute for f in reasons if f.dispute and f.by_house),
        hinges_on=unique(f.text for f in having("assumed") if not f.aside),
    )  # fmt: skip


def _reason(said: Message) -> Reason:
    return Reason(said.rule, said.card, said.text, said.aside, said.advice, said.on_sources, said.missing)


def _lean(doubts: list[Message]) -> Lean | None:
    leans = {finding.lean for finding in doubts}
    if "no" in leans:
        return "no"
    return "yes" if leans == {"yes"} else None


def by_house(finding: Message, house: House) -> Message:
    """A judge's call that the players have settled is a firm yes or no."""
    agreed = house.get(finding.dispute or "")
    if finding.status != "judge" or agreed is None:
        return finding
    text = phrase("house-ruling", question=agreed.question, answer=agreed.ruling.capitalize())
    status = "yes" if agreed.ruling == finding.allowed_on else "no"
    return replace(finding, status=status, text=text, lean=None, by_house=True)


def settled(finding: Message, house: House) -> Message:
    """For a judge's call on what happens, rather than on what is allowed: either house ruling gives a result."""
    ruled = by_house(finding, house)
    return replace(ruled, status="yes") if ruled.by_house else finding


def best(verdicts: Sequence[Verdict]) -> Verdict:
    """The best of several ways to do one thing: yes, then unclear, then no."""
    decision = next(d for d in ("yes", "unclear", "no") if any(v.verdict == d for v in verdicts))
    chosen = [v for v in verdicts if v.verdict == decision]
    lead = min(chosen, key=lambda v: ("yes", None, "no").index(v.lean))
    return Verdict(
        lead.verdict, lead.headline, lead.lean, lead.cause,
        reasons=unique(reason for v in chosen for reason in v.reasons),
        warnings=unique(warning for v in verdicts for warning in v.warnings),
        assumed=unique(text for v in verdicts for text in v.assumed),
        disputes=unique(dispute for v in verdicts for dispute in v.disputes),
        house=unique(dispute for v in verdicts for dispute in v.house),
        hinges_on=unique(text for v in verdicts for text in v.hinges_on),
    )  # fmt: skip


def survey(places: dict[At, Verdict]) -> BoardVerdict:
    """The verdict for a whole dungeon, from that of each place."""
    overall = best(list(places.values()))
    chosen = [at for at, v in places.items() if (v.verdict, v.headline) == (overall.verdict, overall.headline)]
    headline = overall.headline
    if overall.verdict == "yes":
        # "Alone" rules the other places out, so none of them may be unclear.
        alone = len(places) > 1 and sum(v.verdict != "no" for v in places.values()) == 1
        headline = phrase("headline-only-at" if alone else "headline-yes-at", places=_places(chosen))
    elif overall.verdict == "no":
        headline = phrase("headline-nowhere")
    elif overall.cause == "judge":
        headline += f" ({_places(chosen)})"
    slots = tuple(extend(verdict, Place, at=at) for at, verdict in places.items())
    return extend(overall, BoardVerdict, headline=headline, slots=slots)


def _places(places: Sequence[At]) -> str:
    parts = [phrase("in-new-slot")] if "new" in places else []
    if slots := [at for at in places if at != "new"]:
        parts.append(phrase("on-slots", slots=listing(slots, "or")))
    return ", or ".join(parts)
