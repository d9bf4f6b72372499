"""Quotes the reference: a rule, a ruling, a term, a dispute or a card."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.rules import Dispute


class Quotation(Value, frozen=True):
    kind: Literal["rule", "ruling", "term", "dispute", "card"]
    id: str
    title: str
    text: str
    rules: tuple[str, ...]
    cards: tuple[str, ...]
    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()
    note: str | None = None  # a rule's note
    disputes: tuple[tuple[str, str], ...] = ()  # each that it touches: its id, and what to rule


def quote(catalogue: Catalogue, keys: list[str], house: Mapping[str, str] | None = None) -> Iterator[Quotation]:
    """`house` has the house rulings, which take the place of recommendations."""
    house = house or {}
    for kind, _, id in (key.partition(":") for key in keys):
        if kind == "rule":
            rule = catalogue.rules_by_id([id])[id]
            title = f"{rule.number} {rule.title}"
            quoted = Quotation("rule", id, title, rule.text, (id,), rule.cards, rule.sources, note=rule.note)
            yield _with_disputes(quoted, catalogue, rule.disputes, house)
        elif kind == "ruling":
            r = catalogue.rulings_by_id([id])[id]
            quoted = Quotation("ruling", id, r.question, r.answer, r.rules, r.cards, r.sources, tuple(r.flags))
            yield _with_disputes(quoted, catalogue, [r.dispute] if r.dispute else [], house)
        elif kind == "term":
            term = catalogue.terms_by_name([id])[id]
            yield Quotation("term", id, term.name, term.definition, term.rules, (), term.sources)
        elif kind == "dispute":
            d = catalogue.disputes_by_id([id])[id]
            ruled = _as_ruled(d, house)
            whose = "your own ruling" if ruled else "a model-labelled recommendation"
            flag = f"This is {whose}; `bmref disputes {id}` gives each side"
            yield Quotation("dispute", id, d.title, ruled or d.recommendation, d.rules, d.cards, (), (flag,))
        else:
            yield _card(catalogue.cards_by_id([id])[0])


def _as_ruled(dispute: Dispute, house: Mapping[str, str]) -> str:
    is_ruled = dispute.house_question and dispute.id in house
    return f"Your house ruling: {dispute.house_question} {house[dispute.id].capitalize()}." if is_ruled else ""


def _with_disputes(quoted: Quotation, catalogue: Catalogue, ids: Sequence[str], house: Mapping[str, str]) -> Quotation:
    found = catalogue.disputes_by_id(ids)
    ruled = [(found[id], _as_ruled(found[id], house)) for id in ids]
    flags = [f"Disputed ({dispute.id}). {said}" if said else dispute.in_brief for dispute, said in ruled]
    disputes = tuple((dispute.id, said or f"Recommended: {dispute.recommendation}") for dispute, said in ruled)
    return replace(quoted, flags=(*flags, *quoted.flags), disputes=disputes)


def _card(card: Card) -> Quotation:
    values = "; ".join(f"{label} {value}" for label, value in card.stats.items() if label != "Copies")
    text = " ".join(filter(None, [f"{card.type_line}.", values and f"{values}.", card.summary]))
    flags = []
    if "ability" in card.unknown:
        flags.append("Its ability is unknown")
    if card.mine:
        flags.append("It has values of yours")
    if card.doubt:
        flags.append(card.doubt)
    return Quotation("card", card.id, card.label, text, (), (card.id,), card.sources, tuple(flags))
