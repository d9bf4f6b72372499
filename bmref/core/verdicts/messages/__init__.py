"""All that the oracle says, as rows of data."""

from typing import Literal

from bmref.core import Value
from bmref.core.table.moves import Use

Lean = Literal["yes", "no"]
# "never" is a no that no ability could overturn. A "phrase" is a headline, or part of another text.
Status = Literal["yes", "no", "never", "judge", "depends", "unmodelled", "warning", "assumed", "phrase"]
Lack = Literal[
    "use", "number", "coins", "souls", "wounds", "spells", "room-coins", "counters", "damage", "treasure", "health"
]  # fmt: skip


class Missing(Value, frozen=True):
    """What a "Depends on" lacks, for a page to offer a control. `settling` turns a value for it into a move."""

    what: Lack
    seat: int = 0
    slot: int | None = None  # for what a room lacks; a treasure with no slot is the boss's
    uses: tuple[Use, ...] = ()  # any one of these settles it; for a "number", the use to give it with


class Message(Value, frozen=True):
    """`text` and `topic` have {words} for the engine to fill in; {name} is the card that it is about."""

    status: Status
    rule: str | None
    text: str
    dispute: str | None = None
    lean: Lean | None = None
    topic: str = ""  # for the headline: what it depends on, or what is not modelled
    aside: bool = False  # true, but a short answer can do without it
    allowed_on: Lean = "yes"  # the house ruling that amounts to a yes here
    advice: str = ""  # what to type at the command line, which a page leaves out; it may have {words} too
    on_sources: bool = False  # a warning about how well a value is known, not about the game
    card: str | None = None  # the id of the card that it is said about
    by_house: bool = False  # a house ruling made it firm
    missing: Missing | None = None  # what would settle it


class Row(Value, frozen=True):
    """A message that is said when its facts hold."""

    when: str  # "fact=value fact=one|other": all must hold
    message: Message
    each: str | None = None  # a list of cards; it is said once for each


def row(
    when: str,
    status: Status,
    rule: str | None,
    text: str,
    *,
    each: str | None = None,
    dispute: str | None = None,
    lean: Lean | None = None,
    topic: str = "",
    aside: bool = False,
    allowed_on: Lean = "yes",
    advice: str = "",
) -> Row:
    return Row(when, Message(status, rule, text, dispute, lean, topic, aside, allowed_on, advice), each)


def phrase(text: str) -> Message:
    return Message("phrase", None, text)


def assumed(text: str, *, aside: bool = True) -> Message:
    """With `aside` false, it may well be what decides the answer."""
    return Message("assumed", None, text, aside=aside)
