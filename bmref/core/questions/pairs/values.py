"""The two cards of a pair, how they lie, and what is found."""

from typing import Literal

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.rules import Ruling
from bmref.core.verdicts.messages import Lean
from bmref.core.verdicts.verdict import Decision, Reason

Relation = Literal["cancel", "block", "save", "damage", "treasure", "trigger", "target", "build-on", "build-beside"]


class Piece(Value, frozen=True):
    """A card, with what was said of it."""

    card: Card
    level: int | None = None
    side: Literal["hero", "boss"] | None = None  # of an Item
    new: bool = False  # a room that was built this turn
    second: bool = False  # the other card of the pair is a copy of it


class Setting(Value, frozen=True):
    """What is left out is set as the actor needs it, and the finding says so."""

    whose: Literal["own", "opponents"] | None = None  # the other card's owner, seen from the actor's user
    place: Literal["left", "right", "apart"] | None = None  # where the actor lies, seen from the other card
    slot: int | Literal["last"] | None = None  # of the room that it is about
    phase: str | None = None
    hero_at: Literal["town", "entrance", "inside"] | None = None
    counts: tuple[tuple[str, int], ...] = ()  # of the dungeon's player: ("wounds", 3); also souls, coins and spells
    paid: int | None = None  # the number that a use leaves open
    edition: str | None = None
    lured: int | None = None  # how many Heroes came this turn


UNSAID = Setting()


class Finding(Value, frozen=True):
    relation: Relation
    actor: str
    other: str
    verdict: Decision
    text: str
    command: str  # shows the same result
    rule: str
    reasons: tuple[Reason, ...] = ()  # the abilities that it rests on, and any judge's call
    lean: Lean | None = None
    disputes: tuple[str, ...] = ()
    before: int | None = None  # the damage or the icons without the actor
    number: int | None = None  # and with it
    change: int = 0  # 1 if the actor raises that, and -1 if it lowers it
    afterwards: bool = False  # the actor does it only once the Hero has been through the room
    if_first: bool = False  # a yes holds only if the actor resolves first


class Pair(Value, frozen=True):
    cards: tuple[str, str]
    headline: str
    findings: tuple[Finding, ...]
    gaps: tuple[str, ...]  # what is unknown or cannot be worked out, so that there may be more to find
    rulings: tuple[Ruling, ...]  # the published ones on both cards
