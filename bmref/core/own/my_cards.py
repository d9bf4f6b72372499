"""The user's own cards and values, as my-cards.json holds them. docs/own-cards.md describes the format."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bmref.core import Value
from bmref.core.cards.ability import OpenPhase, Treasure
from bmref.core.cards.card import Kind, RoomType
from bmref.core.versioned import Damaged, Document, Migrations, Versioned, upgraded

# An id or a set code also names a page, so it can never be a path.
Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,199}\Z")]
Values = dict[str, Any]  # by column
IDENTITY = ("name", "set", "kind")  # a card of the user's own cannot do without these


class Entry(Value, frozen=True, omit_defaults=True):
    """A whole card of the user's, or just the values that they changed on a built-in one. It has a sheet's columns."""

    id: Id
    name: str | None = None
    set: str | None = None
    kind: Kind | None = None
    copies: int | None = None
    treasure: tuple[Treasure, ...] | None = None
    room_type: RoomType | None = None
    advanced: bool | None = None
    damage: int | Literal["*"] | None = None
    xp: int | None = None
    health: int | None = None
    epic: bool | None = None
    phases: tuple[OpenPhase, ...] | None = None
    explorer: bool | None = None
    text: str | None = None
    level1: str | None = None
    level2: str | None = None
    level3: str | None = None
    aliases: tuple[str, ...] | None = None
    effect: str | None = None
    effect1: str | None = None
    effect2: str | None = None
    effect3: str | None = None

    def given(self) -> Values:
        values = msgspec.structs.asdict(self)
        return {column: value for column, value in values.items() if value is not None and column != "id"}

    @property
    def is_whole(self) -> bool:
        return bool(self.name and self.set and self.kind)


class OwnSet(Value, frozen=True):
    code: Id
    name: str


class OwnCards(Versioned, frozen=True):
    sets: tuple[OwnSet, ...]
    cards: tuple[Entry, ...]

    def __post_init__(self) -> None:
        if len({entry.id for entry in self.cards}) < len(self.cards):
            raise ValueError("a card id is repeated")

    def by_id(self) -> dict[str, Values]:
        return {entry.id: entry.given() for entry in self.cards}


def _unchanged(document: Document) -> Document:
    return document


NO_CARDS = OwnCards("bmref-cards", 2, (), ())
# Version 2 only allows more than version 1 did, such as "*" for damage.
MIGRATIONS: Migrations = {1: _unchanged}


def read_cards(data: object) -> OwnCards:
    """From the JSON of any version. It raises Damaged or Newer."""
    try:
        return msgspec.convert(upgraded(data, NO_CARDS, MIGRATIONS), OwnCards)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None


def store_of(sets: Iterable[OwnSet], cards: dict[str, Values]) -> OwnCards:
    """An entry goes with its last value, and a home-made set with its last card."""
    entries = tuple(Entry(id, **values) for id, values in cards.items() if values)
    used = {entry.set for entry in entries}
    return OwnCards(NO_CARDS.format, NO_CARDS.version, tuple(s for s in sets if s.code in used), entries)


def without(own: OwnCards, ids: Sequence[str]) -> OwnCards:
    return store_of(own.sets, {id: values for id, values in own.by_id().items() if id not in ids})


def same(one: object, other: object) -> bool:
    """Whether two values of a column are alike. The order of a list does not matter."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return sorted(one) == sorted(other)
    return one == other
