"""The index behind `ask`. SQLite supplies it in the terminal, and `PackedIndex` in a page."""

from collections.abc import Iterable
from typing import Protocol

from bmref.core import Value
from bmref.core.questions.ask.terms import Name, Notice, Vocabulary

NAME_WORD = "^"  # starts the key under which one word of a name lists the cards that have it
STEMS = "~"  # ends the key of a saying that is given by its stems


class Lexicon(Value, frozen=True):
    """All that is needed to read a question, apart from the cards' names."""

    vocabulary: Vocabulary
    asking: tuple[str, ...]
    disputing: tuple[str, ...]
    topical: tuple[str, ...]  # the terms that show a question to be about the game
    scopes: dict[str, tuple[str, ...]]  # the terms that put a question in each scope
    notices: tuple[Notice, ...]


class Candidate(Value, frozen=True, array_like=True):
    """What ranking needs to know of a rule, ruling, term or dispute, apart from its words."""

    rule: str  # the rule that it is, or on which it chiefly rests
    number: str = ""
    head_start: int = 0  # added to its score, since a rule that has many phrasings is one that players often want
    within: tuple[str, ...] = ()  # the scopes that it needs
    outside: tuple[str, ...] = ()  # the scopes in which it does not hold
    cards: tuple[str, ...] = ()  # it is offered only if the question names all of these


class Posting(Value, frozen=True):
    """A term's rarity, and its weight in each answer that has it, by the answer's key ("rule:build-one")."""

    rarity: float
    weights: dict[str, int]


class Phrase(Value, frozen=True, array_like=True):
    """A line of data/grammar.toml."""

    pattern: list[tuple[str, list[str], bool]]  # each part's name, the tags that fit it, and whether it is optional
    result: list[str]
    needs: list[list[str]]  # it cannot fit a question that lacks every tag of one of these lists


class Grammar(Value, frozen=True):
    """data/grammar.toml, made ready for reading a question."""

    phrases: list[Phrase]
    senses: dict[str, list[str]]
    topics: dict[str, list[str]]


class WholeIndex(Value, frozen=True):
    lexicon: Lexicon
    grammar: Grammar
    sayings: dict[str, dict[str, str]]  # by their first two letters
    names: dict[str, Name]  # by spelling; a word that may stand for a whole name goes by ~ and its stem
    candidates: dict[str, Candidate]
    postings: dict[str, Posting]
    phrasings: dict[str, list[list[str]]]  # by rule: the terms of each way to ask for it


class Index(Protocol):
    """What a question looks up. A key that the index lacks is left out of the result."""

    @property
    def lexicon(self) -> Lexicon: ...

    @property
    def grammar(self) -> Grammar: ...

    @property
    def candidates(self) -> dict[str, Candidate]: ...

    def names(self, keys: Iterable[str]) -> dict[str, Name]: ...

    def sayings(self, starts: Iterable[str]) -> dict[str, str]:
        """The tags of the sayings of data/sayings.toml that start with these pairs of letters."""

    def postings(self, terms: Iterable[str]) -> dict[str, Posting]: ...

    def rarities(self, terms: Iterable[str]) -> dict[str, float]: ...

    def phrasings(self, rules: Iterable[str]) -> dict[str, list[list[str]]]: ...

    def terms_from(self, start: str) -> list[str]:
        """The single terms that start so, the commonest first."""

    def names_from(self, start: str) -> list[str]:
        """The keys of names that start so, in order."""


class Settings(Value, frozen=True):
    """The game at hand, where the question does not say."""

    players: int | None = None
    edition: str | None = None
    sets: tuple[str, ...] = ()  # codes
    seats: tuple[str, ...] = ()  # the names of the players at the remembered table
