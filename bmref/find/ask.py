"""A question in a player's own words, answered only by quoting the reference. site/js/ask.js mirrors it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from bmref.errors import BadInput
from bmref.find.commands import command_for
from bmref.find.names import nearest
from bmref.model import Value
from bmref.model.asking import pairs, stem
from bmref.model.card import MAX_NAME_WORDS, Card
from bmref.model.words import name_key, words
from bmref.store.library import Library

MAX_QUESTION = 500
# Tuned on benchmarks/questions/tuning.toml. The site ships the same numbers.
UNKNOWN_RARITY = 9.0  # how much a word that the reference never uses counts against a question
# A question is about the game when this sum is above zero: a logistic fit on the tuning questions. `covered` is the
# share of it that one answer matches, `topical` how many of the game's terms it has (to 3), `score` the best answer's.
EVIDENCE = {"start": -11.9, "covered": 8.2, "topical": 1.4, "score": 0.46}
SURE = 2.0  # with less evidence, the answers are offered as the nearest only
MIN_SHARE = 0.45  # an answer's score against the best one's
TYPO_LENGTH = 5
SHOWN = 3


class Answer(Value, frozen=True):
    kind: Literal["rule", "ruling", "term", "dispute", "card"]
    id: str
    title: str
    text: str
    rules: tuple[str, ...]
    cards: tuple[str, ...]
    sources: tuple[str, ...]
    flags: tuple[str, ...] = ()


class Answers(Value, frozen=True):
    answers: tuple[Answer, ...]
    command: str | None = None  # asks the oracle, where it can rule on such a question
    sure: bool = False  # the evidence that the question is about the game is strong


def ask(library: Library, question: str) -> Answers:
    if len(question) > MAX_QUESTION:
        raise BadInput(f"A question may be {MAX_QUESTION} characters long; this one has {len(question)}.")
    if not question.strip():
        raise BadInput("Give a question, such as: bmref ask can i build next to a miniboss")
    said = words(question)
    cards, naming = _cards_named(library, said)
    scores, evidence = rank(library, said, naming)
    if evidence < 0:
        return Answers(())
    answers = list(_quote(library, _choose(scores, cards), cards))
    command = command_for(said, [rule for answer in answers[:2] for rule in answer.rules[:1]], cards)
    return Answers(tuple(answers), command, sure=evidence >= SURE)


def _cards_named(library: Library, said: list[str]) -> tuple[list[Card], list[str]]:
    """The cards that the question names, and the words that name them. The longest name wins."""
    runs = {
        (first, last): name_key(" ".join(said[first:last]))
        for first in range(len(said))
        for last in range(min(len(said), first + MAX_NAME_WORDS), first, -1)
    }
    known = defaultdict(list)
    for key, name, card in library.names_by_key({*runs.values(), *(run.removesuffix("s") for run in runs.values())}):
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
    return library.cards_by_id(ids), naming


def rank(library: Library, said: list[str], naming: list[str]) -> tuple[dict[str, float], float]:
    """Each answer's score, and the evidence that the question is about the game."""
    terms, named = library.wording.terms(said), set(library.wording.terms(naming))
    known = library.postings(terms)
    lost = set(terms) - known.keys() - named
    doubtful = [word for word in said if stem(word) in lost and len(word) >= TYPO_LENGTH]
    vocabulary = library.ask_vocabulary() if doubtful else []
    mends = {}
    for word in doubtful:
        alike = [term for term in vocabulary if term[0] == word[0]]
        if near := nearest(word, alike, most=1) or nearest(stem(word), alike, most=1):
            mends[stem(word)] = near[0]
    terms = [mends.get(term, term) for term in terms]
    postings = library.postings([*terms, *pairs(terms)])

    scores: dict[str, float] = defaultdict(float)
    for term in dict.fromkeys([*terms, *pairs(terms)]):
        for key, weight in postings.get(term, (0, {}))[1].items():
            scores[key] += weight
    scores = {key: round(score, 1) for key, score in scores.items()}
    rarity = {t: postings[t][0] if t in postings else UNKNOWN_RARITY for t in terms}
    covered = max(
        sum(r for t, r in rarity.items() if t in named or (t in postings and key in postings[t][1]))
        for key in [*_ranked(scores)[:SHOWN], ""]
    ) / (sum(rarity.values()) or 1)
    topical = len(library.wording.topical.intersection(terms) | named)
    if covered == 1 and (named or len(rarity) == 1):  # just a card's name, or one word of the reference
        return scores, SURE
    measures = {"start": 1, "covered": covered, "topical": min(topical, 3), "score": max(scores.values(), default=0)}
    return scores, sum(EVIDENCE[name] * measure for name, measure in measures.items())


def _ranked(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda key: (-scores[key], key))


def _choose(scores: dict[str, float], cards: list[Card]) -> list[str]:
    """The best rules, with at most one answer of another kind; for a named card, its best ruling and itself."""
    ranked = _ranked(scores)
    floor = scores[ranked[0]] * MIN_SHARE if ranked else 0
    ranked = [key for key in ranked if scores[key] >= floor]
    rules = [key for key in ranked if key.startswith("rule:")]
    if not cards:
        other = next((key for key in ranked if key not in rules), None)
        return [key for key in ranked if key in rules or key == other][:SHOWN]
    rulings = {f"ruling:{ruling.id}" for card in cards for ruling in card.rulings}
    named = [f"card:{card.id}" for card in cards]
    first = next((key for key in ranked if key in rulings), named[0])
    return list(dict.fromkeys([first, *rules[: SHOWN - 1], *named]))


def _quote(library: Library, keys: list[str], cards: list[Card]) -> Iterator[Answer]:
    for kind, _, id in (key.partition(":") for key in keys):
        if kind == "rule":
            rule = library.rules_by_id([id])[id]
            flags = tuple(f"qualified by the dispute {dispute}" for dispute in rule.disputes)
            yield Answer("rule", id, f"{rule.number} {rule.title}", rule.text, (id,), rule.cards, rule.sources, flags)
        elif kind == "ruling":
            r = library.rulings_by_id([id])[id]
            yield Answer("ruling", id, r.question, r.answer, r.rules, r.cards, r.sources, tuple(r.flags))
        elif kind == "term":
            term = library.terms_by_name([id])[id]
            yield Answer("term", id, term.name, term.definition, term.rules, (), term.sources)
        elif kind == "dispute":
            d = library.disputes_by_id([id])[id]
            flag = f"a model-labelled recommendation, {d.confidence} confidence: see the dispute {id}"
            yield Answer("dispute", id, d.title, d.recommendation, d.rules, (), (), (flag,))
        else:
            card = next(card for card in cards if card.id == id)
            text = card.summary or card.type_line
            flags = ("its ability is unknown",) * ("ability" in card.unknown) + ("has values of yours",) * bool(
                card.mine
            )
            yield Answer(
                "card", id, card.label, text, (), (id,), card.sources, flags + ((card.doubt,) if card.doubt else ())
            )
