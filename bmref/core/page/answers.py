"""A verdict as the board draws it: what decides it stands under the headline, and the rest is one tap away."""

from collections.abc import Sequence
from functools import partial

from bmref.core.cards import addresses
from bmref.core.cards.card import Card
from bmref.core.cards.rules import Dispute
from bmref.core.page.citing import cited
from bmref.core.page.device import with_rulings
from bmref.core.page.moves import OTHER_PHASE
from bmref.core.page.parts import Part, Parts, button, buttons, fold, items, line, link, menu, part
from bmref.core.page.session import Session
from bmref.core.verdicts.verdict import BoardVerdict, Reason, Verdict


def _places(verdict: Verdict) -> Sequence[Verdict]:
    return verdict.slots or () if isinstance(verdict, BoardVerdict) else ()


def _deciding(verdict: Verdict) -> list[Reason]:
    """Of a whole dungeon, only the reasons that hold for every place: the others are behind the marks."""
    if verdict.verdict == "yes" and not verdict.house:
        return []
    texts = [[reason.text for reason in place.reasons] for place in _places(verdict)]
    shared = [reason for reason in verdict.reasons if all(reason.text in said for said in texts)]
    return [reason for reason in shared if not reason.aside] or shared


def _cautions(verdict: Verdict) -> list[str]:
    """The board has its own words for a move of the other phase."""
    warnings = [one.text for one in verdict.warnings if not (one.aside or one.on_sources or one.rule == OTHER_PHASE)]
    return [*warnings, *(f"Assumed: {text}." for text in verdict.hinges_on)]


def quotes(verdict: Verdict, card: Card) -> bool:
    """The notes under the headline hold all of the card's text."""
    said = " ".join([*(reason.text for reason in _deciding(verdict)), *_cautions(verdict)])
    return bool(card.abilities) and all(ability.sentence in said for ability in card.abilities)


def notes(session: Session, verdict: Verdict) -> Parts:
    said = [
        *(part("item", text=reason.text) for reason in _deciding(verdict)),
        *(part("item", text=text, look="warning") for text in _cautions(verdict)),
    ]
    points = verdict.disputes if verdict.cause == "judge" else verdict.house
    return [items("notes", said), *_disputes(session, points, offer_ruling=session.asked is not None)]


def doubted_values(verdict: Verdict) -> Parts:
    """These stand under the dungeon, so that they push nothing down the screen."""
    return [line(warning.text, "quiet") for warning in verdict.warnings if warning.on_sources and not warning.aside]


def set_ruling(session: Session, point: str, answer: str) -> None:
    session.change_files(house=with_rulings(session.files.house.rulings | {point: answer}))


def _house_question(dispute: Dispute) -> str:
    return f"{dispute.house_question} Recommended: {dispute.house_default}."


def ruling_menu(session: Session, dispute: Dispute) -> Part:
    options = [(answer, answer.capitalize()) for answer in ("open", "yes", "no")]
    ruled = session.files.house.rulings.get(dispute.id)
    return menu(_house_question(dispute), options, ruled, partial(set_ruling, session, dispute.id))


def _disputes(session: Session, points: Sequence[str], offer_ruling: bool = False) -> Parts:
    parts: list[Part | None] = []
    for point, dispute in session.catalogue.disputes_by_id(points).items():
        is_ruled = point in session.files.house.rulings
        if offer_ruling and dispute.house_question and not is_ruled:
            answers = [button(f"Rule {a}", partial(set_ruling, session, point, a)) for a in ("yes", "no")]
            parts += [line(_house_question(dispute), lead="House ruling."), buttons(*answers)]
        said = f"{'Your house ruling' if is_ruled else 'Both readings'}: {dispute.title}"
        parts.append(part("line", [link(said, addresses.dispute(point))], look="source"))
    return parts


def _cited(session: Session, reasons: Sequence[Reason]) -> Part | None:
    return items("reasons", [cited(session.catalogue, reason.text, reason.rule) for reason in reasons])


def why(session: Session, verdict: Verdict, more: Parts) -> Part:
    assumed = line(f"Assumed: {'; '.join(verdict.assumed)}.", "quiet") if verdict.assumed else None
    parts = [_cited(session, verdict.reasons + verdict.warnings), *_disputes(session, verdict.disputes), assumed, *more]
    return fold("Why, and sources", parts, "why")


def of_place(session: Session, verdict: Verdict) -> Parts:
    """What a tap on a mark shows."""
    headline = line("", lead=verdict.headline) if verdict.verdict == "unclear" else None
    return [headline, _cited(session, verdict.reasons), *_disputes(session, verdict.disputes, offer_ruling=True)]
