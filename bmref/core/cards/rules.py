"""The rulebook: chapters, rules, rulings, disputes, terms and their sources."""

from typing import Literal, get_args

import msgspec

from bmref.core import Value

Edition = Literal["classic", "2023"]
EDITIONS: tuple[Edition, ...] = get_args(Edition)
EDITION_NAMES: dict[Edition, str] = {"classic": "Rules before 2023", "2023": "2023 rules"}
Authority = Literal["official", "community"]
OLDER_RULES = "This is for the rules before 2023, and may not hold under the 2023 rules"


class Source(Value, frozen=True):
    id: str
    title: str
    short: str
    credit: str
    authority: Authority
    note: str
    urls: tuple[str, ...] = ()
    cited_by: str | None = None


class RuleFacts(Value, frozen=True, omit_defaults=True):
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


class RulingFacts(Value, frozen=True, omit_defaults=True):
    question: str
    answer: str
    cards: tuple[str, ...]
    rules: tuple[str, ...]
    sources: tuple[str, ...]
    dispute: str | None = None
    edition: Edition | None = None
    id: str = ""  # made from the question; given only to keep the address of one that was reworded


class Ruling(RulingFacts, frozen=True):
    authority: Authority = "official"

    @property
    def flags(self) -> list[str]:
        """Reasons to read it with care, each a sentence without its full stop."""
        return [OLDER_RULES] if self.edition == "classic" else []


class Side(Value, frozen=True):
    """What some of the sources say on a disputed point."""

    says: str
    sources: tuple[str, ...]


class DisputeFacts(Value, frozen=True, omit_defaults=True):
    """A point on which the sources disagree or are silent. Its title asks the question."""

    id: str
    title: str
    topic: str
    kind: str
    confidence: Literal["high", "medium", "medium-low", "low"]
    rules: tuple[str, ...]
    recommendation: str  # what to rule
    sides: tuple[Side, ...]
    why: str | None = None
    silence: str | None = None  # what the sources leave unsaid
    cards: tuple[str, ...] = ()
    confidence_note: str | None = None
    against_insert: bool = False  # the recommendation goes against the insert's own words
    table_chooses: bool = False  # each side is right in its own game, so the players must pick one
    # Where the oracle can say "Judge's call": the question that a house ruling answers, and the recommended answer.
    house_question: str | None = None
    house_default: Literal["yes", "no"] | None = None

    @property
    def is_judges_call(self) -> bool:
        return self.confidence != "high" or self.confidence_note is not None or self.against_insert

    @property
    def in_brief(self) -> str:
        """For an answer that touches it."""
        return f"Disputed ({self.id}): {self.title} Recommended (model-labelled): {self.recommendation}"

    @property
    def to_agree(self) -> bool:
        """Whether a table should settle it before the game."""
        return self.is_judges_call or self.table_chooses


class Dispute(DisputeFacts, frozen=True):
    readings: tuple[str, ...] = ()  # each side as a line with its sources by name, then the silence


class Term(Value, frozen=True, omit_defaults=True):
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


OWNER = "owner"  # the source of contributed cards, in data/sources.toml


def source_id(citation: str) -> str:
    return citation.partition(" ")[0]


def cite(citations: tuple[str, ...], sources: dict[str, Source]) -> str:
    """Citations with each source's name in place of its id."""
    return "; ".join(sources[source_id(c)].short + c.removeprefix(source_id(c)) for c in citations)


def readings(dispute: DisputeFacts, sources: dict[str, Source]) -> tuple[str, ...]:
    sides = tuple(f"{side.says} ({cite(side.sources, sources)})" for side in dispute.sides)
    return (*sides, dispute.silence) if dispute.silence else sides
