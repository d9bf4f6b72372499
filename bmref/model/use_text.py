"""A use as text, read and written: "Boulder Ramp destroying 1", "Kid Croak@2 on 1 and 4"."""

import re
from collections.abc import Callable
from typing import Any

from bmref.errors import BadInput
from bmref.model.card import Card
from bmref.model.effects import TREASURES
from bmref.model.line import line_name, read_level
from bmref.model.moves import Use

# The word after the card, and the field that its number goes to.
NUMBERED = {
    "from": "origin", "destroying": "destroying", "in": "moment", "with": "number", "option": "option", "hero": "hero",
}  # fmt: skip
_CLAUSE = re.compile(
    r"[\s,]+(?:"
    r"on\s+(?:(?:slot|room)s?\s+)?(?P<on>[0-9]{1,3}(?:\s*(?:,|&|and)\s*[0-9]{1,3})*)"
    rf"|(?P<word>{'|'.join(NUMBERED)})\s+(?:(?:slot|room)\s+)?(?P<number>[0-9]{{1,3}})"
    rf"|as\s+(?P<treasure>{'|'.join(TREASURES)})"
    r"|by\s+(?:an\s+|the\s+)?opponent"
    r")\s*$",
    re.IGNORECASE,
)


def split_use(text: str, is_name: Callable[[str], bool]) -> tuple[str, dict[str, Any]]:
    """The card's name, and the fields of a Use. The longest run of words that spells a card is the card."""
    name = text.strip()
    fields: dict[str, Any] = {}
    while not is_name(name) and (clause := _CLAUSE.search(name)):
        field, value = _read_clause(clause)
        if field in fields:
            raise BadInput(f'"{text}" says "{clause[0].split()[0]}" twice. Keep one.')
        fields[field] = value
        name = name[: clause.start()]
    if not is_name(name):
        name, fields["level"] = read_level(name)
    return name, fields


def _read_clause(clause: re.Match[str]) -> tuple[str, object]:
    if clause["on"]:
        return "on", tuple(int(slot) for slot in re.findall("[0-9]+", clause["on"]))
    if clause["word"]:
        return NUMBERED[clause["word"].lower()], int(clause["number"])
    if clause["treasure"]:
        return "treasure", clause["treasure"].lower()
    return "by_opponent", True


def write_use(use: Use) -> str:
    parts = [_card_and_level(use.card, use.level)]
    if use.on:
        parts.append("on " + " and ".join(map(str, use.on)))
    for word, field in NUMBERED.items():
        if getattr(use, field) is not None:
            parts.append(f"{word} {getattr(use, field)}")
    if use.treasure:
        parts.append(f"as {use.treasure}")
    if use.by_opponent:
        parts.append("by opponent")
    return " ".join(parts)


def _card_and_level(card: Card, level: int | None) -> str:
    return f"{line_name(card)}@{level}" if level else line_name(card)
