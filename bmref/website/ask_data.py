"""What the site needs to answer a question in words: its data, and its scripts joined into one."""

from itertools import pairwise
from typing import Any

import msgspec

from bmref import paths
from bmref.find import forms, question, rank, reading
from bmref.model import asking
from bmref.model.asking import Posting
from bmref.model.card import MAX_NAME_WORDS
from bmref.website.content import Content

# In site/js/ask, in the order in which they need each other.
_SCRIPTS = ("snowball/base-stemmer", "snowball/english-stemmer", "terms", "question", "rank", "reading", "ask")
_CONSTANTS = {
    asking: ("LONGEST_SAYING", "ELSEWHERE"),
    question: ("SENTENCE_END", "ROLES", "HINT", "REPEAT", "TYPO_LENGTH"),
    rank: (
        "SHOWN", "OUT_OF_SCOPE", "RULE_SHARE", "MIN_SHARE", "UNKNOWN_RARITY", "ON_TOPIC", "SURE", "RULE_NUMBER",
        "LARGE_GAME", "LARGE_SET", "SMALL_GAME_TERMS", "SHORTLIST", "ECHO", "ECHO_DAMPING", "CARD_ECHO",
    ),
    reading: ("MAX_WORDS", "PLAIN_NAME", "TOKEN", "MENDED_LENGTH"),
    forms: ("CONDITIONS", "GAME_TITLE", "STAND_IN", "REWRITES", "MARKS", "STATE_WORDS", "FORMS", "SET_FORMS"),
}  # fmt: skip


def ask_script() -> bytes:
    """Snowball's licence goes with its code."""
    folder = paths.SITE / "js" / "ask"
    licence = b"/* The Snowball stemmer in this file:\n" + (folder / "snowball" / "COPYING").read_bytes() + b"*/"
    return b"\n".join([licence, *((folder / f"{name}.js").read_bytes() for name in _SCRIPTS)])


def ask_data(content: Content) -> dict[str, Any]:
    """Answers, names and terms go by their positions, which keeps the file small. terms.js unpacks it."""
    index = content.ask
    keys = list(dict.fromkeys([*index.candidates, *(f"card:{card}" for card in content.cards)]))
    position = {key: at for at, key in enumerate(keys)}
    terms = [term for term in index.postings if " " not in term]
    term_position = {term: at for at, term in enumerate(terms)}
    pairs: list[dict[int, str]] = [{} for _ in terms]
    for pair in (term for term in index.postings if " " in term):
        first, second = pair.split()
        pairs[term_position[first]][term_position[second]] = _packed(index.postings[pair], position)
    spellings: dict[asking.Name, list[str]] = {}
    for spelling, name in index.names.items():
        spellings.setdefault(name, []).append(spelling)
    constants = {name: getattr(module, name) for module, names in _CONSTANTS.items() for name in names}
    return {
        "constants": constants | {"MAX_NAME_WORDS": MAX_NAME_WORDS},
        "lexicon": msgspec.to_builtins(index.lexicon, order="deterministic"),
        "keys": keys,
        "candidates": list(index.candidates.values()),
        "names": [[" ".join(group), name] for name, group in spellings.items()],
        "terms": terms,
        "rarities": [index.postings[term].rarity for term in terms],
        "weights": [_packed(index.postings[term], position) for term in terms],
        "pairs": [";".join(f"{second}:{weights}" for second, weights in row.items()) for row in pairs],
        "phrasings": {
            rule: ";".join(" ".join(str(term_position[term]) for term in terms) for terms in each)
            for rule, each in index.phrasings.items()
        },
    }


def _packed(posting: Posting, position: dict[str, int]) -> str:
    """For each answer, the step from the one before it, and then its weight."""
    rows = [(0, 0), *sorted((position[key], weight) for key, weight in posting.weights.items())]
    return " ".join(f"{at - before} {weight}" for (before, _), (at, weight) in pairwise(rows))
