"""Reads a type line, such as "Advanced Trap Room" or "Epic Hero", into the values that it gives."""

import re
from functools import lru_cache
from typing import Any

from bmref.core.cards.card import KINDS
from bmref.core.cards.polish import in_english
from bmref.core.words import did_you_mean, listing, words
from bmref.own.cells import KIND_WORDS, PHASE_WORDS, ROOM_TYPE_WORDS, TREASURE_WORDS, Unreadable, read_cell, spellings

# The flag that a room or a Hero has when it is not ordinary.
RANK_OF = {"room": "advanced", "hero": "epic"}
_RANK_WORDS = spellings({"advanced": "advanced adv", "epic": "epic"})
_ORDINARY = ("ordinary", "normal", "regular", "basic")
_FILLERS = ("card", "cards", "dark", "hybrid", "phase", "and", "or")


@lru_cache(maxsize=1000)
def read_type_line(text: str) -> dict[str, Any]:
    """Some of kind, room_type, advanced, epic and phases; `ordinary` if it says so; `class` for a treasure in it."""
    line = re.sub(r"\bmini boss", "miniboss", " ".join(words(in_english(text)))).replace("boss monster", "boss")
    values: dict[str, Any] = {}
    for word in line.split():
        for column, value in _meaning(word).items():
            if values.setdefault(column, value) != value:
                raise Unreadable(f"A card cannot be both {values[column]} and {value}. Keep one.")
    if phases := [word for word in line.split() if word in PHASE_WORDS]:
        values["phases"] = read_cell("phases", " ".join(phases))
    if treasures := [word for word in line.split() if word in TREASURE_WORDS]:
        values["class"] = read_cell("treasure", " ".join(treasures))
    if not values:
        raise _no_type(text)
    return values


def is_type_line(text: str) -> bool:
    try:
        return bool(read_type_line(text))
    except Unreadable:
        return False


def _meaning(word: str) -> dict[str, Any]:
    if word in KIND_WORDS:
        return {"kind": KIND_WORDS[word]}
    if word in ROOM_TYPE_WORDS:
        return {"kind": "room", "room_type": ROOM_TYPE_WORDS[word]}
    if rank := _RANK_WORDS.get(word):
        return {"kind": "room" if rank == "advanced" else "hero", rank: True}
    if word in _ORDINARY:
        return {"ordinary": True}
    if word in PHASE_WORDS:
        return {"kind": "spell"}
    if word in _FILLERS or word in TREASURE_WORDS:
        return {}
    raise _no_type(word)


def _no_type(text: str) -> Unreadable:
    near = did_you_mean(text, (*KINDS, "monster", "trap", "advanced", "epic", "ordinary"))
    return Unreadable(f"Write {listing(KINDS, 'or')}.{near or ' A type line such as Advanced Trap Room will do too.'}")
