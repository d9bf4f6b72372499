"""A finding is one thing that the oracle has to say: a message from bmref/checks, with its words filled in."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from bmref.checks import Check, Lean, Message, Status
from bmref.checks.messages import MESSAGES
from bmref.model import Value
from bmref.model.ability import LEVELS
from bmref.model.card import Card, field_name
from bmref.model.table import Power
from bmref.model.words import listing

T = TypeVar("T")
Words = dict[str, str]


class Finding(Value, frozen=True):
    status: Status
    rule: str | None
    text: str
    card: str | None = None
    dispute: str | None = None
    lean: Lean | None = None
    topic: str = ""
    aside: bool = False
    allowed_on: Lean = "yes"
    advice: str = ""
    on_sources: bool = False
    by_house: bool = False


class Facts(Value, frozen=True):
    """One place, read into values for checks to test, words for their texts, and the cards behind a value."""

    values: Words
    words: Words
    cards: dict[str, list[Words]]


def unique(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def say(key: str, card: Card | None = None, /, **words: object) -> Finding:
    """The message with this key, about this card."""
    named = {"name": card.label} if card else {}
    return _fill(MESSAGES[key], card.id if card else None, named | words)


def say_of(key: str, power: Power, **words: object) -> Finding:
    """The same for one ability: {name} has its level, and {quote} its text."""
    return say(key, power.card, name=power.name, quote=power.quote, **words)


def phrase(key: str, **words: object) -> str:
    return say(key, None, **words).text


def _fill(message: Message, card: str | None, words: Words | dict[str, object]) -> Finding:
    text = message.text.format_map(words)
    # A stand-in's name is in lower case, and may start the sentence.
    if message.status not in ("assumed", "phrase"):
        text = text[:1].upper() + text[1:]
    return Finding(
        message.status, message.rule, text, card or None, message.dispute, message.lean,
        message.topic.format_map(words), message.aside, message.allowed_on,
        message.advice.format_map(words), message.on_sources,
    )  # fmt: skip


def run_checks(checks: Iterable[Check], facts: Facts) -> Iterator[Finding]:
    for check in checks:
        conditions = (condition.split("=") for condition in check.when.split())
        if all(facts.values[fact] in values.split("|") for fact, values in conditions):
            for card in facts.cards[check.each] if check.each else [{}]:
                yield _fill(check.message, card.get("id"), facts.words | card)


def witnesses(powers: Iterable[Power]) -> list[Words]:
    return [{"id": power.card.id, "name": power.card.label, "quote": power.quote} for power in powers]


def yes_no(value: object) -> str:
    if value is None:
        return "unknown"
    return "yes" if value else "no"


def because(power: Power) -> list[Finding]:
    """An ability as a reason for the answer, with any doubt about it."""
    return [say_of("because", power), *relies_on(power.card, "ability")]


def not_modelled(power: Power) -> Finding:
    return say_of("not-modelled" if power.ability.effect else "ability-unknown", power)


def relies_on(card: Card, *fields: str) -> Iterator[Finding]:
    """Warns where the answer uses a value that is unconfirmed, or that the user entered."""
    if doubted := [field_name(field) for field in fields if field in card.unconfirmed]:
        yield say("unconfirmed", card, fields=listing(doubted), doubt=card.doubt)
    if entered := [field_name(field) for field in fields if field in card.mine]:
        # A dungeon may be all the user's own cards, so a short answer has one note for them all.
        own = "id" in card.mine
        yield replace(say("as-entered", card, fields=listing(entered)), aside=own)
        if own:
            yield say("own-cards")
    if "ability" in fields:
        yield from taught([card])


def taught(cards: Iterable[Card]) -> list[Finding]:
    """Says which of these cards' effects are the user's own."""
    return [say("as-taught", card) for card in cards if card.taught]


def unread(cards: Iterable[Card]) -> Iterator[Finding]:
    """Warns of each card in play whose ability no source gives."""
    for card in cards:
        if card.taught:
            yield from (say("untaught-level", card, level=LEVELS[level]) for level in card.untaught)
        elif card.printed:
            yield say("unread-text", card)
        elif card.unsourced_ability:
            yield say("untaught-card" if "id" in card.mine else "unread-ability", card)
