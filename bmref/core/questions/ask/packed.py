"""The index as plain data, small enough to send to a phone. Answers and terms go by their positions in it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.stand_in import is_stand_in
from bmref.core.questions.ask.index import NAME_WORD, Candidate, Grammar, Lexicon, Posting, WholeIndex
from bmref.core.questions.ask.terms import Name, spelling
from bmref.core.words import name_words


def packed(index: WholeIndex) -> dict[str, Any]:
    answers = list(dict.fromkeys([*index.candidates, *(key for p in index.postings.values() for key in p.weights)]))
    answer_at = {key: at for at, key in enumerate(answers)}
    terms = [term for term in index.postings if " " not in term]
    term_at = {term: str(at) for at, term in enumerate(terms)}

    def weights(term: str) -> str:
        """For each answer, the step from the one before it, and then its weight."""
        rows = [(0, 0), *sorted((answer_at[key], weight) for key, weight in index.postings[term].weights.items())]
        return " ".join(f"{at - before} {weight}" for (before, _), (at, weight) in pairwise(rows))

    pairs: dict[str, list[str]] = {term: [] for term in terms}
    for first, second in (term.split() for term in index.postings if " " in term):
        pairs[first].append(f"{term_at[second]}:{weights(f'{first} {second}')}")
    return {
        "lexicon": msgspec.to_builtins(index.lexicon),
        "grammar": msgspec.to_builtins(index.grammar),
        "sayings": index.sayings,
        "candidates": msgspec.to_builtins(list(index.candidates.values())),
        "names": msgspec.to_builtins(index.names),
        "answers": answers,
        "terms": terms,
        "rarities": [index.postings[term].rarity for term in terms],
        "weights": [weights(term) for term in terms],
        "pairs": [";".join(pairs[term]) for term in terms],
        "phrasings": {
            rule: ";".join(" ".join(term_at[term] for term in phrasing) for phrasing in each)
            for rule, each in index.phrasings.items()
        },
    }


class PackedIndex:
    """An `Index` over what `packed` gave. It unpacks only what a question looks up."""

    def __init__(self, data: dict[str, Any], later: Iterable[Card] = ()) -> None:
        """`later` are the cards that were entered after it was packed."""
        self._data = data
        self._later: dict[str, Name] = {}
        for card in later:
            for said in (name_words(name) for name in card.names if not is_stand_in(name)):
                self._add(spelling(said), Name((card.id,), card.kind, card.name))
            for word in name_words(card.name):
                self._add(NAME_WORD + word, Name((card.id,), ""))
        self._term_at = {term: at for at, term in enumerate(data["terms"])}
        self.lexicon = msgspec.convert(data["lexicon"], Lexicon)
        self.grammar = msgspec.convert(data["grammar"], Grammar)
        candidates = msgspec.convert(data["candidates"], list[Candidate])
        self.candidates = {data["answers"][at]: candidate for at, candidate in enumerate(candidates)}

    def _add(self, key: str, name: Name) -> None:
        old = self.names([key]).get(key, name)
        if key not in ("", f"{NAME_WORD}the"):
            self._later[key] = replace(old, ids=tuple(dict.fromkeys([*old.ids, *name.ids])))

    def names(self, keys: Iterable[str]) -> dict[str, Name]:
        names, later = self._data["names"], self._later
        return {
            key: later.get(key) or msgspec.convert(names[key], Name) for key in keys if key in later or key in names
        }

    def sayings(self, starts: Iterable[str]) -> dict[str, str]:
        groups = self._data["sayings"]
        return {saying: tags for start in starts for saying, tags in groups.get(start, {}).items()}

    def postings(self, terms: Iterable[str]) -> dict[str, Posting]:
        found = {}
        for term in terms:
            first, _, second = term.partition(" ")
            at = self._term_at.get(first)
            if at is not None and not second:
                found[term] = Posting(self._data["rarities"][at], self._weights(self._data["weights"][at]))
            elif at is not None:
                for pair in self._data["pairs"][at].split(";"):
                    other, _, weights = pair.partition(":")
                    if other and self._data["terms"][int(other)] == second:
                        found[term] = Posting(0, self._weights(weights))  # a pair's rarity is in its weights
        return found

    def _weights(self, text: str) -> dict[str, int]:
        numbers = [int(number) for number in text.split()]
        weights = {}
        at = 0
        for row in range(0, len(numbers), 2):
            at += numbers[row]
            weights[self._data["answers"][at]] = numbers[row + 1]
        return weights

    def rarities(self, terms: Iterable[str]) -> dict[str, float]:
        return {term: self._data["rarities"][self._term_at[term]] for term in terms if term in self._term_at}

    def phrasings(self, rules: Iterable[str]) -> dict[str, list[list[str]]]:
        packed_ones, terms = self._data["phrasings"], self._data["terms"]
        return {
            rule: [[terms[int(at)] for at in phrasing.split()] for phrasing in packed_ones[rule].split(";")]
            for rule in rules
            if rule in packed_ones
        }

    def terms_from(self, start: str) -> list[str]:
        rarities = self.rarities(term for term in self._data["terms"] if term.startswith(start) and ":" not in term)
        return sorted(rarities, key=lambda term: (rarities[term], term))

    def names_from(self, start: str) -> list[str]:
        return sorted({key for key in [*self._data["names"], *self._later] if key.startswith(start)})
