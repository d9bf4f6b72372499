"""Stand-ins: cards with no ability, for a card that the database lacks or that does not matter."""

import re

from bmref.errors import BadInput
from bmref.model.ability import TREASURES, Treasure
from bmref.model.card import ROOM_TYPES, Card
from bmref.model.words import words

_ROOM_WORDS = {"room", "advanced", "ordinary", *ROOM_TYPES, *TREASURES}


def is_stand_in(text: str) -> bool:
    try:
        return stand_in(text) is not None
    except BadInput:
        return True


def stand_in(text: str) -> Card | None:
    """The card that these words stand for, if they consist of a stand-in's words alone."""
    said = ["room"] if text.strip() == "_" else words(text)
    if said in (["miniboss"], ["mini", "boss"]):
        return Card("", "miniboss", "miniboss", explorer=False)
    if said == ["spell"]:
        return Card("", "spell", "spell", explorer=False)
    if said == ["boss"]:
        return Card("", "boss", "boss", explorer=False)
    if not said or not _ROOM_WORDS.issuperset(said):
        return None
    for one, other in (ROOM_TYPES, ("advanced", "ordinary")):
        if one in said and other in said:
            raise BadInput(f'"{text.strip()}" cannot be both {one} and {other}. Keep one of the two words.')
    treasure = tuple(t for t in TREASURES for _ in range(said.count(t)))
    room_type = next((t for t in ROOM_TYPES if t in said), None)
    advanced = "advanced" in said
    name = " ".join(filter(None, ["advanced" if advanced else "", *treasure, room_type, "room"]))
    return Card(
        "", name, "room", treasure=treasure or None, room_type=room_type, advanced=advanced,
        explorer="explorer" in treasure,
    )  # fmt: skip


def boss_by_xp(text: str) -> Card | None:
    """A boss by XP alone has no treasure."""
    found = re.fullmatch(r"([0-9]{1,9})\s*(?:xp)?", text.strip(), re.IGNORECASE)
    return Card("", str(int(found[1])), "boss", xp=int(found[1]), treasure=(), explorer=False) if found else None


def plain_hero(text: str) -> Card | None:
    """A hero by treasure or by health: mage, 6, epic 11."""
    said = words(text)
    epic = {"epic": True, "ordinary": False}.get(said[0]) if said else None
    rest = [word for word in said[epic is not None :] if word != "hero"]
    if len(rest) != 1 or "-" in text or "." in text:
        return None
    treasure: tuple[Treasure, ...] = tuple(t for t in TREASURES if rest[0] in (t, f"{t}s"))
    if treasure:
        return Card("", treasure[0], "hero", treasure=treasure, epic=epic, explorer=False)
    if re.fullmatch(r"[0-9]{1,4}", rest[0]):
        return Card("", "the Hero", "hero", health=int(rest[0]), epic=epic, explorer=False)
    return None
