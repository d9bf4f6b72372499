"""Turns a question, or the text that answers one, into search terms. site/js/words.js mirrors it."""

import re
from collections.abc import Iterable
from itertools import pairwise

from bmref.model import Value
from bmref.model.words import words

# Applied in order, each to what the one before it left. The site ships the same rows.
SUFFIXES = (
    (r"(?<=...)ies$", "y"),
    (r"(?<=..[^sui])s$", ""),
    (r"(?<=..)ied$", "y"),
    (r"(?<=...)(?:ing|ed)$", ""),
    (r"(?<=....)(?:ion|ment|ly)$", ""),
    (r"(?<=...)e$", ""),
    (r"(?<=..)([bdglmnprt])\1$", r"\1"),
)


def stem(word: str) -> str:
    for pattern, replacement in SUFFIXES:
        word = re.sub(pattern, replacement, word)
    return word


class Slang(Value, frozen=True):
    """data/slang.toml: words that say nothing, and players' words for the game's own."""

    filler: tuple[str, ...]
    plain: tuple[str, ...]
    means: dict[str, tuple[str, ...]]


class Wording:
    """Slang, made ready for reading text."""

    def __init__(self, filler: list[str], phrases: dict[str, list[str]], topical: Iterable[str] = ()) -> None:
        self.filler = set(filler)
        self.phrases = phrases  # stems, joined by spaces, to the terms that they mean
        self.topical = set(topical)  # the terms that show a question to be about the game

    @classmethod
    def of(cls, slang: Slang) -> "Wording":
        phrases = {
            " ".join(map(stem, words(said))): [stem(word) for word in words(meant)]
            for meant, sayings in slang.means.items()
            for said in sayings
        }
        return cls(list(slang.filler), phrases)

    def terms(self, said: list[str]) -> list[str]:
        """The stems of these folded words, with slang replaced and filler dropped."""
        stems = [stem(word) for word in said]
        found: list[str] = []
        at = 0
        while at < len(said):
            for size in (3, 2, 1):
                meant = self.phrases.get(" ".join(stems[at : at + size])) if at + size <= len(said) else None
                if meant:
                    found += meant
                    break
            else:
                found += [] if said[at] in self.filler else [stems[at]]
            at += size
        return found


def pairs(terms: list[str]) -> list[str]:
    """Neighbouring terms, in either order: "level up" is more than "level" and "up"."""
    return [" ".join(sorted(pair)) for pair in pairwise(terms) if pair[0] != pair[1]]
