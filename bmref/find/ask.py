"""A question in a player's own words, answered by quoting the reference."""

from collections.abc import Iterator
from typing import Literal

from bmref.engine.verdict import Verdict
from bmref.errors import BadInput
from bmref.find.commands import command_for
from bmref.find.rank import rank
from bmref.model import Value
from bmref.model.asking import Settings
from bmref.model.card import Card
from bmref.model.rules import open_point
from bmref.model.words import words
from bmref.store.library import Library

MAX_QUESTION = 2000


class Quotation(Value, frozen=True):
    kind: Literal["rule", "ruling", "term", "dispute", "card"]
    id: str
    title: str
    text: str
    rules: tuple[str, ...]
    cards: tuple[str, ...]
    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()


class OracleRuling(Verdict, frozen=True, kw_only=True):
    """The oracle's verdict on a question that names its cards."""

    command: str  # gives the same verdict
    reading: str  # how the question was read


class Answers(Value, frozen=True):
    answers: tuple[Quotation, ...]
    command: str | None = None  # asks the oracle, where it can rule on such a question
    sure: bool = False  # the first answer is very likely the right one
    ruling: OracleRuling | None = None


def check_question(question: str) -> None:
    if len(question) > MAX_QUESTION:
        raise BadInput(f"A question may be {MAX_QUESTION} characters long; this one has {len(question)}.")
    if not question.strip():
        raise BadInput("Give a question, such as: bmref ask can i build next to a miniboss")


def quote_answers(library: Library, question: str, settings: Settings) -> Answers:
    ranking = rank(question, library.ask, settings)
    answers = tuple(quote(library, ranking.keys))
    rules = [rule for answer in answers[:2] for rule in answer.rules[:1]]
    command = command_for(words(question), rules, library.cards_by_id(ranking.named), settings.players)
    return Answers(answers, command, ranking.sure)


def quote(library: Library, keys: list[str]) -> Iterator[Quotation]:
    for kind, _, id in (key.partition(":") for key in keys):
        if kind == "rule":
            rule = library.rules_by_id([id])[id]
            flags = tuple(map(open_point, rule.disputes))
            title = f"{rule.number} {rule.title}"
            yield Quotation("rule", id, title, rule.text, (id,), rule.cards, rule.sources, flags)
        elif kind == "ruling":
            r = library.rulings_by_id([id])[id]
            yield Quotation("ruling", id, r.question, r.answer, r.rules, r.cards, r.sources, tuple(r.flags))
        elif kind == "term":
            term = library.terms_by_name([id])[id]
            yield Quotation("term", id, term.name, term.definition, term.rules, (), term.sources)
        elif kind == "dispute":
            d = library.disputes_by_id([id])[id]
            flag = f"This is a model-labelled recommendation; `bmref disputes {id}` gives each side"
            yield Quotation("dispute", id, d.title, d.recommendation, d.rules, d.cards, (), (flag,))
        else:
            yield _card(library.cards_by_id([id])[0])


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
