"""Stand-ins: cards with no ability, for a card that the database lacks or that does not matter."""

import re

from bmref.core.cards.ability import TREASURES, Treasure
from bmref.core.cards.card import ROOM_TYPES, Card
from bmref.core.cards.polish import in_english
from bmref.core.errors import BadInput
from bmref.core.words import words

_ROOM_WORDS = {"room", "advanced", "ordinary", *ROOM_TYPES, *TREASURES}
HERO_FILLERS = ("hero", "health", "hp", "a", "an")
PLURALS = {f"{treasure}s": treasure for treasure in TREASURES} | {"thieves": "thief"}


def is_stand_in(text: str) -> bool:
    try:
        return stand_in(text) is not None
    except BadInput:
        return True


def stand_in(text: str) -> Card | None:
    """The card that these words stand for, if they consist of a stand-in's words alone."""
    said = ["room"] if text.strip() == "_" else words(in_english(text))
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
    """A Hero by any of its treasure, rank and Health, in any order: mage, 6, epic thief 11. The rest is unknown."""
    said = [PLURALS.get(word, word) for word in words(in_english(text))]
    healths = [word for word in said if re.fullmatch("0*[1-9][0-9]{0,3}", word)]
    ranks = [word for word in said if word in ("epic", "ordinary")]
    treasure: tuple[Treasure, ...] = tuple(one for one in TREASURES if one in said)
    told = [*ranks, *treasure, *healths]
    is_hero = (told or "hero" in said) and all(word in (*told, *HERO_FILLERS) for word in said)
    if not (is_hero and re.fullmatch(r"[\w\s]+", text)) or len(healths) > 1 or len(ranks) > 1:
        return None
    return Card(
        "", " ".join(told) if treasure else "the Hero", "hero", treasure=treasure or None, explorer=False,
        health=int(healths[0]) if healths else None, epic=ranks == ["epic"] if ranks else None,
    )  # fmt: skip


def unknown_hero(epic: bool | None) -> Card:
    """A Hero of which nothing is known but, perhaps, its rank."""
    return Card("", "the Hero", "hero", epic=epic, explorer=False)
