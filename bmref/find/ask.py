"""A question in a player's own words, answered only by quoting the reference. site/js/ask.js mirrors `rank`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from bmref.errors import BadInput
from bmref.find.commands import command_for
from bmref.find.names import nearest
from bmref.model import Value
from bmref.model.asking import pairs
from bmref.model.card import Card
from bmref.model.words import name_key, words
from bmref.store.library import Library

MAX_QUESTION = 500
MAX_NAME_WORDS = 8
# Tuned on benchmarks/questions/tuning.toml. The site ships the same numbers.
TUNING = {
    "unknown_rarity": 9.0,  # how much a word that the reference never uses counts against a question
    "min_known": 0.55,  # the share of the question that the reference's words must cover
    "min_covered": 0.3,  # the share that the best answer must cover
    "min_share": 0.45,  # an answer's score against the best one's
    "typo_length": 5,
}
SHOWN = 3


class Answer(Value, frozen=True):
    kind: Literal["rule", "ruling", "term", "dispute", "card"]
    title: str
    text: str
    rules: tuple[str, ...]
    cards: tuple[str, ...]
    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()


class Answers(Value, frozen=True):
    answers: tuple[Answer, ...]
    command: str | None = None  # asks the oracle, where it can rule on such a question


def ask(library: Library, question: str, limit: int = SHOWN) -> Answers:
    if len(question) > MAX_QUESTION:
        raise BadInput(f"A question may be {MAX_QUESTION} characters long; this one has {len(question)}.")
    if not question.strip():
        raise BadInput("Give a question, such as: bmref ask can i build next to a miniboss")
    said = words(question)
    cards, naming = _cards_named(library, said)
    scores = rank(library, said, naming)
    if scores is None:
        return Answers(())
    answers = list(_quote(library, _choose(scores, cards, limit), cards))
    return Answers(tuple(answers), command_for(said, [rule for a in answers[:2] for rule in a.rules[:1]], cards))


def _cards_named(library: Library, said: list[str]) -> tuple[list[Card], list[str]]:
    """The cards that the question names, and the words that name them. The longest name wins."""
    runs = {
        (first, last): name_key(" ".join(said[first:last]))
        for first in range(len(said))
        for last in range(min(len(said), first + MAX_NAME_WORDS), first, -1)
    }
    known = defaultdict(list)
    for key, name, card in library.names_by_key({k for key in runs.values() for k in (key, key.removesuffix("s"))}):
        known[key].append((name, card))
    ids, naming, free = [], [], 0
    for (first, last), key in runs.items():
        # "It's On!" is a card, but those words in a question are not.
        if first >= free and library.wording.terms(said[first:last]):
            found = known.get(key) or known.get(key.removesuffix("s"), [])
            found = [(name, card) for name, card in found if len(words(name)) <= last - first or len(key) > 8]
            if found:
                ids += [card for _, card in found]
                naming += said[first:last]
                free = last
    by_id = library.cards_by_id(ids)
    return [by_id[id] for id in dict.fromkeys(ids)], naming


def rank(library: Library, said: list[str], naming: list[str]) -> dict[str, float] | None:
    """Each answer's score; None if the question is not about the game. `naming` are words in card names."""
    terms, named = library.wording.terms(said), set(library.wording.terms(naming))
    known = library.postings(terms)
    doubtful = {t for t in terms if t not in known and t not in named and len(t) >= TUNING["typo_length"]}
    vocabulary = library.ask_vocabulary() if doubtful else []
    mends = {t: near[0] for t in doubtful if (near := nearest(t, (v for v in vocabulary if v[0] == t[0]), most=1))}
    terms = [mends.get(term, term) for term in terms]
    postings = library.postings([*terms, *pairs(terms)])

    scores: dict[str, float] = defaultdict(float)
    for term in dict.fromkeys([*terms, *pairs(terms)]):
        for key, weight in postings.get(term, (0, {}))[1].items():
            scores[key] += weight
    rarity = {t: postings[t][0] if t in postings else TUNING["unknown_rarity"] for t in terms}
    whole = sum(rarity.values())
    familiar = sum(r for t, r in rarity.items() if t in postings or t in named)
    top = sorted(scores, key=lambda key: (-round(scores[key], 1), key))[:SHOWN]
    covered = max(
        sum(r for t, r in rarity.items() if t in named or (t in postings and key in postings[t][1])) for key in [*top, ""]
    )
    if not whole or familiar < whole * TUNING["min_known"] or covered < whole * TUNING["min_covered"]:
        return None
    return {key: round(score, 1) for key, score in scores.items()}


def _choose(scores: dict[str, float], cards: list[Card], limit: int) -> list[str]:
    """The best rules, with at most one answer of another kind; for a named card, its best ruling and itself."""
    ranked = sorted(scores, key=lambda key: (-scores[key], key))
    floor = scores[ranked[0]] * TUNING["min_share"] if ranked else 0
    ranked = [key for key in ranked if scores[key] >= floor]
    other = next((key for key in ranked if not key.startswith("rule:")), None)
    chosen = [key for key in ranked if key.startswith("rule:") or key == other]
    if cards:
        own = {f"ruling:{ruling.id}" for card in cards for ruling in card.rulings}
        rulings = [key for key in ranked if key in own][:1]
        rules = [key for key in ranked if key.startswith("rule:")]
        named = [f"card:{card.id}" for card in cards]
        first = rulings or named[:1]
        chosen = list(dict.fromkeys([*first, *rules[: limit - 1], *named]))
        return chosen[: limit + len(named)]
    return chosen[:limit]


def _quote(library: Library, keys: list[str], cards: list[Card]) -> Iterator[Answer]:
    for kind, _, id in (key.partition(":") for key in keys):
        if kind == "rule":
            rule = library.rules_by_id([id])[id]
            flags = tuple(f"qualified by the dispute {dispute}" for dispute in rule.disputes)
            yield Answer("rule", f"{rule.number} {rule.title}", rule.text, (id,), rule.cards, rule.sources, flags)
        elif kind == "ruling":
            r = library.rulings_by_id([id])[id]
            yield Answer("ruling", r.question, r.answer, r.rules, r.cards, r.sources, tuple(r.flags))
        elif kind == "term":
            term = library.terms_by_name([id])[id]
            yield Answer("term", term.name, term.definition, term.rules, (), term.sources)
        elif kind == "dispute":
            d = library.disputes_by_id([id])[id]
            flag = f"a model-labelled recommendation, {d.confidence} confidence: see the dispute {id}"
            yield Answer("dispute", d.title, d.recommendation, d.rules, (), (), (flag,))
        else:
            card = next(card for card in cards if card.id == id)
            texts = [f"{a.heading}. {a.sentence}" if a.heading else a.sentence for a in card.abilities]
            text = " ".join([*texts, *card.printed.values()]) or card.type_line
            flags = ("its ability is unknown",) * ("ability" in card.unknown) + ("has values of yours",) * bool(card.mine)
            yield Answer("card", card.label, text, (), (id,), card.sources, flags + ((card.doubt,) if card.doubt else ()))
