"""The user's own cards and values, and how they lie over the built-in ones."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec

from bmref.model import Value
from bmref.model.ability import Treasure
from bmref.model.card import STATS, Card
from bmref.model.fields import COLUMNS, VARIABLE, WORDING
from bmref.model.versioned import Versioned

# An id or a set code also names a page, so it can never be a path.
Id = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9_-]{0,199}\Z")]
IDENTITY = {"name", "set", "kind"}  # a card of the user's own cannot do without these

# An id, then each of a sheet's other columns, None where the user gave no value.
_Columns: Any = msgspec.defstruct(
    "_Columns",
    [("id", Id), *((name, field.stored_as | None, None) for name, field in COLUMNS.items() if name != "id")],
    bases=(Value,),
    frozen=True,
    omit_defaults=True,
)


class Entry(_Columns):  # type: ignore[misc]
    """A whole card of the user's, or just the values that they changed on a built-in one."""

    def given(self) -> dict[str, object]:
        values = msgspec.structs.asdict(self)
        return {field: value for field, value in values.items() if value is not None and field != "id"}


class OwnSet(Value, frozen=True):
    code: Id
    name: str


class OwnCards(Versioned, frozen=True):
    """The store. docs/own-cards.md describes its format."""

    sets: tuple[OwnSet, ...]
    cards: tuple[Entry, ...]

    def __post_init__(self) -> None:
        if len({entry.id for entry in self.cards}) < len(self.cards):
            raise ValueError("a card id is repeated")


NO_CARDS = OwnCards("bmref-cards", 2, (), ())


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


def is_assumed_plain(explorer: object, mine: Sequence[object]) -> bool:
    """A card of the user's whose lack of the symbol only follows from its treasure. An export must not make it firm."""
    return explorer is False and "id" in mine and "explorer" not in mine


def amend(card: Card, entry: Entry, *, marks_explorers: bool) -> Card:
    given = entry.given()
    mine = (*card.mine, *given)
    if entry.aliases:
        given["aliases"] = tuple(dict.fromkeys((*card.aliases, *entry.aliases)))
    if entry.name and entry.name != card.name:
        given |= {"former_name": card.name, "name_language": "en"}
    if entry.damage is not None:
        varies = entry.damage == VARIABLE
        given |= {"damage": None if varies else entry.damage, "variable_damage": varies}
    settled = {*mine, *(["ability"] if any(field in given for field in WORDING) else [])}
    unknown = [field for field in card.unknown if field not in settled]
    if entry.explorer is None:
        given["explorer"] = implied_explorer(card.explorer, entry.treasure, marks_explorers=marks_explorers)
        unknown = [field for field in unknown if field != "explorer"] + ["explorer"] * (given["explorer"] is None)
    unconfirmed = tuple(field for field in card.unconfirmed if field not in mine)
    return msgspec.structs.replace(card, **given, mine=mine, unknown=tuple(unknown), unconfirmed=unconfirmed)
