"""All that the oracle says, as rows of data. The site ships the same rows, so a wording is changed here alone."""

from typing import Literal

from bmref.model import Value

Lean = Literal["yes", "no"]
# "never" is a no that no ability could overturn. A "phrase" is a headline, or part of another text.
Status = Literal["yes", "no", "never", "judge", "depends", "unmodelled", "warning", "assumed", "phrase"]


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


class Check(Value, frozen=True):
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
) -> Check:
    return Check(when, Message(status, rule, text, dispute, lean, topic, aside, allowed_on, advice), each)


def phrase(text: str) -> Message:
    return Message("phrase", None, text)


def assumed(text: str, *, aside: bool = True) -> Message:
    """With `aside` false, it may well be what decides the answer."""
    return Message("assumed", None, text, aside=aside)
