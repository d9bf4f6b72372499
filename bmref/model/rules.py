"""The rulebook: chapters, rules, rulings, disputes, terms and their sources."""

from typing import Literal, get_args

import msgspec

from bmref.model import Value

Edition = Literal["classic", "2023"]
EDITIONS: tuple[Edition, ...] = get_args(Edition)
Authority = Literal["official", "community"]


class Source(Value, frozen=True):
    id: str
    title: str
    short: str
    credit: str
    authority: Authority
    note: str
    urls: tuple[str, ...] = ()
    cited_by: str | None = None


class RuleFacts(Value, frozen=True):
    """A rule as data/rules gives it. A citation is a source's id, a space, and the place in it."""

    id: str
    title: str
    text: str
    sources: tuple[str, ...]
    note: str | None = None
    example: str | None = None
    sets: tuple[str, ...] = ()
    edition: Edition | None = None
    cards: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()  # everyday phrasings, for `ask`


class Rule(RuleFacts, frozen=True):
    number: str = ""
    chapter: str = ""
    authority: Authority = "official"
    disputes: tuple[str, ...] = ()


class ChapterFacts(Value, frozen=True):
    id: str
    title: str
    intro: str
    rules: tuple[RuleFacts, ...] = msgspec.field(default=(), name="rule")


class Chapter(Value, frozen=True):
    id: str
    number: int
    title: str
    intro: str
    size: int


class RulingFacts(Value, frozen=True):
    question: str
    answer: str
    cards: tuple[str, ...]
    rules: tuple[str, ...]
    sources: tuple[str, ...]
    dispute: str | None = None
    edition: Edition | None = None


class Ruling(RulingFacts, frozen=True):
    id: str = ""
    authority: Authority = "official"

    @property
    def flags(self) -> list[str]:
        """Reasons to read it with care."""
        return [
            *([f"qualified by the dispute {self.dispute}"] if self.dispute else []),
            *(["rests on the rules before 2023"] if self.edition == "classic" else []),
        ]


class Dispute(Value, frozen=True):
    id: str
    title: str
    topic: str
    kind: str
    confidence: Literal["high", "medium", "medium-low", "low"]
    rules: tuple[str, ...]
    readings: tuple[str, ...]
    recommendation: str
    confidence_note: str | None = None
    against_insert: bool = False  # the recommendation goes against the insert's own words

    @property
    def is_judges_call(self) -> bool:
        return self.confidence != "high" or self.confidence_note is not None or self.against_insert


class Term(Value, frozen=True):
    name: str
    definition: str
    sources: tuple[str, ...]
    polish: str | None = None
    aliases: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    everyday: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *filter(None, [self.polish]))


def source_id(citation: str) -> str:
    return citation.partition(" ")[0]


def cite(citations: tuple[str, ...], sources: dict[str, Source]) -> str:
    """Citations with each source's name in place of its id."""
    return "; ".join(sources[source_id(c)].short + c.removeprefix(source_id(c)) for c in citations)
