"""Ranks the reference's answers to a question, and judges the best one."""

import math
import re

from bmref.core import Value
from bmref.core.questions.ask.index import Candidate, Index, Posting, Settings
from bmref.core.questions.ask.question import Question, add_up, read_question
from bmref.core.questions.ask.terms import ELSEWHERE

SHOWN = 3
# The numbers below are fitted on benchmarks/questions/tuning*.toml.
OUT_OF_SCOPE = 0.75  # what is left of the score of a rule for another kind of game
RULE_SHARE = 0.7  # how much of its rule's score a ruling on a card adds to its own
SHORTLIST = 10  # how many answers are compared with the question phrasing by phrasing
ECHO = 0.65  # the share of the best score that an answer gains if the question holds one of its phrasings whole
ECHO_DAMPING = 2.5  # added to a phrasing's rarity, so that a short one is no perfect match
CARD_ECHO = 0.35  # stands in for an answer that rests on no rule, and so has no phrasings
MIN_SHARE = 0.4  # an answer's score against the best one's
UNKNOWN_RARITY = 7.0  # the rarity of a word that the reference never uses
# Two logistic fits over `measures`, each of which passes at zero: that the question is about the rules, and that
# the first answer is right.
ON_TOPIC = {
    "start": -9.69,
    "covered": 4.29,
    "topical": 0.23,
    "elsewhere": -3.79,
    "named": 2.2,
    "strength": 0.52,
    "echo": 4.29,
}
SURE = {
    "start": -7.72,
    "covered": 1.84,
    "unknown": -5.13,
    "elsewhere": -0.74,
    "strength": 0.28,
    "lead": 4.67,
    "echo": 2.7,
}
RULE_NUMBER = r"(?:^|(?<![a-z0-9])rules? *|§ *)([0-9]+\.[0-9]+)(?![a-z0-9])"
LARGE_GAME, LARGE_SET = "five-six", "CRL"
SMALL_GAME_TERMS = ("2 player", "3 player", "4 player")


class Ranking(Value, frozen=True):
    keys: list[str]  # best first, such as "rule:build-one"; none if the question is not about the rules
    sure: bool
    named: list[str]  # the ids of the cards that the question names


def rank(text: str, index: Index, settings: Settings) -> Ranking:
    if cited := _cited(text, index.candidates):
        return Ranking([cited], sure=True, named=[])
    question = read_question(text, index)
    best, measured = measures(question, index, settings)
    cards = [f"card:{card}" for card in question.named]
    if cards and not question.own_terms:  # nothing but names, as in "what does Robobas do"
        keys = [*cards, *best] if len(cards) == 1 else [*best, *cards]
        return Ranking(list(dict.fromkeys(keys)), len(cards) == 1, question.named)
    # Just one word, which the reference uses.
    plain = measured["covered"] == 1 and len(question.own_terms) <= 1
    if not best or not (plain or _passes(ON_TOPIC, measured)):
        return Ranking([], sure=False, named=[])
    return Ranking(list(dict.fromkeys([*best, *cards])), _passes(SURE, measured), question.named)


def _cited(text: str, candidates: dict[str, Candidate]) -> str | None:
    """The rule that the question gives by number or slug."""
    typed = text.strip().lower()
    if f"rule:{typed}" in candidates:
        return f"rule:{typed}"
    number = re.search(RULE_NUMBER, typed)
    return next((key for key, candidate in candidates.items() if number and candidate.number == number[1]), None)


def measures(question: Question, index: Index, settings: Settings) -> tuple[list[str], dict[str, float]]:
    """The best answers, and the signs of how far to trust them."""
    postings = index.postings(question.terms)
    scores = _scores(question, postings, index.candidates, _scopes(question, index, settings))
    shortlist = _ranked(scores)[:SHORTLIST]
    echoes = _echoes(question, shortlist, index)
    scores = {key: scores[key] + ECHO * echoes[key] * scores[shortlist[0]] for key in shortlist}
    best = _best(scores, index.candidates)
    first, second = [*(scores[key] for key in best), 0.0, 0.0][:2]
    own = question.own_terms

    def rarity(terms: list[str]) -> float:
        return add_up([own[t] * (postings[t].rarity if t in postings else UNKNOWN_RARITY) for t in terms])

    def share(terms: list[str]) -> float:
        return rarity(terms) / rarity(list(own)) if own else 1.0

    def covered_by(key: str) -> float:
        return share([term for term in own if term in postings and key in postings[term].weights])

    return best, {
        "start": 1,
        "covered": max(map(covered_by, best), default=0),
        "unknown": share([term for term in own if term not in postings]) if own else 0,
        "topical": min(3, add_up([weight for term, weight in own.items() if term in index.lexicon.topical])),
        "elsewhere": own.get(ELSEWHERE, 0),
        "named": min(1, len(question.named)),
        "strength": math.sqrt(first),
        "echo": echoes[best[0]] if best else 0,
        "lead": 1 - second / first if first else 0,
    }


def _passes(fit: dict[str, float], measured: dict[str, float]) -> bool:
    return add_up([weight * measured[name] for name, weight in fit.items()]) >= 0


def _scopes(question: Question, index: Index, settings: Settings) -> set[str]:
    """The kinds of game that the question, or else the settings, put it in."""
    scopes = {name for name, terms in index.lexicon.scopes.items() if any(term in question.terms for term in terms)}
    large = settings.players >= 5 if settings.players else LARGE_SET in settings.sets
    if large and not any(term in question.terms for term in SMALL_GAME_TERMS):
        scopes.add(LARGE_GAME)
    if settings.edition and "classic" not in scopes:
        scopes.add(settings.edition)
    return scopes


def _scores(
    question: Question, postings: dict[str, Posting], candidates: dict[str, Candidate], scopes: set[str]
) -> dict[str, float]:
    matched: dict[str, float] = {}
    for term, weight in question.terms.items():
        for key, strength in postings[term].weights.items() if term in postings else ():
            matched[key] = matched.get(key, 0) + weight * strength

    scores = {}
    for key, score in matched.items():
        candidate = candidates.get(key)
        if candidate is None:
            if key.removeprefix("card:") in question.meant:
                scores[key] = score
        elif candidate.cards:
            if question.meant.issuperset(candidate.cards):
                scores[key] = score + RULE_SHARE * matched.get(f"rule:{candidate.rule}", 0)
        else:
            fits = scopes.issuperset(candidate.within) and scopes.isdisjoint(candidate.outside)
            scores[key] = score * (1 if fits else OUT_OF_SCOPE) + candidate.head_start
    return scores


def _echoes(question: Question, keys: list[str], index: Index) -> dict[str, float]:
    """For each answer, how much of its rule's nearest phrasing the question holds, from 0 to 1."""
    rules = {key: index.candidates[key].rule if key in index.candidates else "" for key in keys}
    phrasings = index.phrasings(rules.values())
    rarities = index.rarities({term for each in phrasings.values() for terms in each for term in terms})

    def echo(terms: list[str]) -> float:
        held = add_up([rarities[term] * math.sqrt(min(1, question.terms.get(term, 0))) for term in terms])
        return held / (add_up([rarities[term] for term in terms]) + ECHO_DAMPING)

    return {key: max(map(echo, phrasings[rule])) if rule else CARD_ECHO for key, rule in rules.items()}


def _ranked(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda key: (-scores[key], key))


def _best(scores: dict[str, float], candidates: dict[str, Candidate]) -> list[str]:
    """The best few, each on another rule."""
    ranked = _ranked(scores)
    best: dict[str, str] = {}
    for key in ranked:
        if len(best) == SHOWN or scores[key] < MIN_SHARE * scores[ranked[0]]:
            break
        rule = candidates[key].rule if key in candidates else ""
        best.setdefault(rule or key, key)
    return list(best.values())
