"""The user's own cards and values, and how they lie over the built-in ones."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec

from bmref.model import Value
from bmref.model.ability import OpenPhase, Treasure
from bmref.model.card import STATS, Card, Kind, RoomType

# An id or a set code also names a page, so it can never be a path.
Id = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,199}\Z")]
WORDING = ("text", "level1", "level2", "level3")


class Entry(Value, frozen=True, omit_defaults=True):
    """A whole card of the user's, or just the values that they changed on a built-in one."""

    id: Id
    name: str | None = None
    set: str | None = None
    kind: Kind | None = None
    copies: int | None = None
    treasure: tuple[Treasure, ...] | None = None
    room_type: RoomType | None = None
    advanced: bool | None = None
    damage: int | None = None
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

    def given(self) -> dict[str, object]:
        values = msgspec.structs.asdict(self)
        return {field: value for field, value in values.items() if value is not None and field != "id"}


COLUMNS: tuple[str, ...] = Entry.__struct_fields__


class OwnSet(Value, frozen=True):
    code: Id
    name: str


class OwnCards(Value, frozen=True):
    """The store. docs/own-cards.md describes its format."""

    format: str
    version: int
    sets: tuple[OwnSet, ...]
    cards: tuple[Entry, ...]


NO_CARDS = OwnCards("bmref-cards", 1, (), ())


def store_of(sets: Iterable[OwnSet], cards: Sequence[Entry]) -> OwnCards:
    """A home-made set goes with its last card."""
    used = {entry.set for entry in cards}
    return msgspec.structs.replace(NO_CARDS, sets=tuple(s for s in sets if s.code in used), cards=tuple(cards))


def blank_card(entry: Entry) -> Card | None:
    """A card of the user's own before any value is known; None if the entry only amends one."""
    if not (entry.name and entry.set and entry.kind):
        return None
    unknown = ("copies", *STATS[entry.kind], "ability")
    return Card(entry.id, entry.name, entry.kind, set=entry.set, unknown=unknown, mine=("id",))


def implied_explorer(
    built_in: bool | None, treasure: tuple[Treasure, ...] | None, *, marks_explorers: bool
) -> bool | None:
    """Whether a card bears the symbol, where the user did not say: it is the explorer treasure icon."""
    if treasure is not None:
        return "explorer" in treasure or bool(marks_explorers and built_in)
    return built_in if marks_explorers else bool(built_in)


def amend(card: Card, entry: Entry, *, marks_explorers: bool) -> Card:
    given = entry.given()
    mine = (*card.mine, *given)
    if entry.aliases:
        given["aliases"] = tuple(dict.fromkeys((*card.aliases, *entry.aliases)))
    if entry.name and entry.name != card.name:
        given |= {"former_name": card.name, "name_language": "en"}
    if entry.damage is not None:
        given["variable_damage"] = False
    settled = {*mine, *(["ability"] if any(field in given for field in WORDING) else [])}
    unknown = [field for field in card.unknown if field not in settled]
    if entry.explorer is None:
        given["explorer"] = implied_explorer(card.explorer, entry.treasure, marks_explorers=marks_explorers)
        unknown = [field for field in unknown if field != "explorer"] + ["explorer"] * (given["explorer"] is None)
    unconfirmed = tuple(field for field in card.unconfirmed if field not in mine)
    return msgspec.structs.replace(card, **given, mine=mine, unknown=tuple(unknown), unconfirmed=unconfirmed)
