"""Findings are what the oracle has to say of one question: messages, with their words filled in."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import Card, field_name
from bmref.core.cards.effects import CopyBoss
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.messages import Message, Missing, Row
from bmref.core.verdicts.messages.by_key import MESSAGES
from bmref.core.words import listing

T = TypeVar("T")
Words = dict[str, str]


class Facts(Value, frozen=True):
    """One place, read into values for rows to test, words for their texts, and the cards behind a value."""

    values: Words
    words: Words
    cards: dict[str, list[Words]]


def unique(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))


def say(key: str, card: Card | None = None, /, **words: object) -> Message:
    """The message with this key, about this card."""
    named = {"name": card.label} if card else {}
    return _fill(MESSAGES[key], card.id if card else None, named | words)


def say_of(key: str, effect: Effect, **words: object) -> Message:
    """The same for one ability: {name} has its level, and {quote} its text."""
    quote = effect.quote if "{quote}" in MESSAGES[key].text else ""
    return say(key, effect.card, name=effect.name, quote=quote, **words)


def phrase(key: str, **words: object) -> str:
    return MESSAGES[key].text.format_map(words)


def _fill(message: Message, card: str | None, words: Words | dict[str, object]) -> Message:
    text = message.text.format_map(words)
    # A stand-in's name is in lower case, and may start the sentence.
    if message.status not in ("assumed", "phrase"):
        text = text[:1].upper() + text[1:]
    topic, advice = message.topic.format_map(words), message.advice.format_map(words)
    return replace(message, text=text, card=card or None, topic=topic, advice=advice)


def rows_that_hold(rows: Iterable[Row], facts: Facts) -> Iterator[Message]:
    for row in rows:
        conditions = (condition.split("=") for condition in row.when.split())
        if all(facts.values[fact] in values.split("|") for fact, values in conditions):
            for card in facts.cards[row.each] if row.each else [{}]:
                yield _fill(row.message, card.get("id"), facts.words | card)


def witnesses(effects: Iterable[Effect]) -> list[Words]:
    return [{"id": effect.card.id, "name": effect.card.label, "quote": effect.quote} for effect in effects]


def yes_no(value: object) -> str:
    if value is None:
        return "unknown"
    return "yes" if value else "no"


def because(effect: Effect) -> list[Message]:
    """An ability as a reason for the answer, with any doubt about it."""
    return [say_of("because", effect), *relies_on(effect.card, "ability")]


def ask_for(effect: Effect, words: list[str], uses: list[Use]) -> Message:
    """Says what to add to the use. `uses` are the use with each addition."""
    additions = listing((f'"{word}"' for word in unique(words)), "or")
    asked = say_of("choice-missing", effect, additions=additions)
    return replace(asked, missing=Missing("use", effect.seat, uses=tuple(uses)))


def kind_unknown(effect: Effect, slot: int) -> Message:
    return say_of("ability-turns-on", effect, what=phrase("slot-kind", slot=slot), remedy=phrase("remedy-rooms"))


def not_modelled(effect: Effect) -> Message:
    if effect.ability.has(CopyBoss):
        missing = Missing("use", effect.seat, uses=(Use(effect.card, effect.seat),))
        return replace(say_of("copy-unknown", effect), missing=missing)
    return say_of("not-modelled" if effect.ability.effect else "ability-unknown", effect)


def relies_on(card: Card, *fields: str) -> Iterator[Message]:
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


def taught(cards: Iterable[Card]) -> list[Message]:
    """Says which of these cards' effects are the user's own."""
    return [say("as-taught", card) for card in cards if card.taught]


def unread(cards: Iterable[Card]) -> Iterator[Message]:
    """Warns of each card in play whose ability no source gives."""
    for card in cards:
        if card.taught:
            yield from (say("untaught-level", card, level=LEVELS[level]) for level in card.untaught)
        elif card.printed:
            yield say("unread-text", card)
        elif card.unsourced_ability:
            yield say("untaught-card" if "id" in card.mine else "unread-ability", card)
