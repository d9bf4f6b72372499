"""Which column a heading stands for: one of bmref's own, or one that fans' lists have in their place."""

import re
from functools import lru_cache

from bmref.core.cards.fields import COLUMNS
from bmref.core.words import name_key, words
from bmref.own.cells import TREASURE_WORDS

TYPE, SUBTYPE = "type", "subtype"  # a kind, a type line, or part of one
STAT = "stat"  # XP, damage, Health or phase, by the kind of card
STAT_OF = {"boss": "xp", "room": "damage", "hero": "health", "spell": "phases"}
SERIAL = "serial"  # "#" may hold collector numbers, or only count the rows
ICON_COUNTS = ("cleric", "fighter", "mage", "thief")
MORE_TREASURE = ("treasure2", "treasure3", "treasure4")
# A template's column of examples, and the header of its workbook's list of phrases. Neither is read.
EXAMPLES = "examples of effects (not read)"
PHRASE_LIST = ("phrase", "what it means", "as on")

_FAN_HEADINGS = {
    "treasure": "treasure 1",
    TYPE: "type, card type, type line, typ, typ karty",
    SUBTYPE: "subtype, subtitle, category, class, rank, podtyp",
    STAT: "stat, stats, value, wartość",
    SERIAL: "no, nr, lp",
    **{column: column for column in MORE_TREASURE},
}
# Each heading's key and its column. Where a sheet has two headings for one column, the earlier here is read.
_HEADINGS = {name_key(column): column for column in COLUMNS} | {
    name_key(heading): column
    for column, headings in (*((name, field.headings) for name, field in COLUMNS.items()), *_FAN_HEADINGS.items())
    for heading in headings.split(",")
    if heading
}


@lru_cache(maxsize=1000)
def column_of(heading: str) -> str | None:
    if not heading.strip() or len(heading) > 60:
        return None
    bare = re.sub(r"\(.*\)", "", heading)
    return _HEADINGS.get(_key(heading)) or _icon_count(heading) or _HEADINGS.get(_key(bare)) or _shared(bare)


def precedence(heading: str) -> int:
    key = _key(heading)
    return list(_HEADINGS).index(key) if key in _HEADINGS else len(_HEADINGS)


def _key(heading: str) -> str:
    return name_key(heading.replace("#", " no "))


def _icon_count(heading: str) -> str | None:
    """Mage, Mage icons, Treasure (mage)."""
    said = [word for word in words(heading) if word not in ("treasure", "treasures", "icon", "icons", "count", "skarb")]
    return TREASURE_WORDS.get(said[0]) if len(said) == 1 else None


def _shared(heading: str) -> str | None:
    """A heading that names several things: XP/Damage/Health, or Effect/Description."""
    parts = re.split(r"[/,|&]| or | and ", heading.lower())
    columns = {_HEADINGS.get(_key(part)) for part in parts} - {None}
    if len(columns) > 1 and columns <= {*STAT_OF.values(), STAT}:
        return STAT
    if "text" in columns:
        return "text"
    if columns == {TYPE, SUBTYPE}:
        return TYPE
    return columns.pop() if len(columns) == 1 else None
