"""A use as text: "Boulder Ramp destroying 1", "Kid Croak@2 on 1 and 4"."""

from collections.abc import Sequence

from bmref.core.cards.card import Card
from bmref.core.table.hero import Hero
from bmref.core.table.line import line_name
from bmref.core.table.moves import Use

# The word after the card, and the field that its number goes to.
NUMBERED = {
    "from": "origin", "destroying": "destroying", "in": "moment", "visit": "visit", "with": "number",
    "option": "option", "hero": "hero",
}  # fmt: skip


def write_use(use: Use, names: Sequence[str] = ()) -> str:
    """`names` are the players', in seating order. Without them, a player goes by their place."""
    parts = [_card_and_level(use.card, use.level)]
    if use.on:
        parts.append("on " + " and ".join(map(str, use.on)))
    for word, field in NUMBERED.items():
        if getattr(use, field) is not None:
            parts.append(f"{word} {getattr(use, field)}")
    if use.treasure:
        parts.append(f"as {use.treasure}")
    if use.taking:
        parts.append(f"taking {write_hero(use.taking)}")
    if use.taking_card:
        parts.append(f"taking {line_name(use.taking_card)}")
    if use.to is not None:
        parts.append(f"to {_player(use.to, names)}")
    if use.user not in (None, use.seat) or use.by_opponent:
        parts.append(f"by {'opponent' if use.user is None else _player(use.user, names)}")
    if use.declined:
        parts.append("declined")
    return " ".join(parts)


def write_hero(hero: Hero) -> str:
    """Its name reads back as it, unless that holds a mark of a list of Heroes."""
    marks = '+*",' if hero.card.namesake else '+*"'
    name = hero.card.id if any(mark in hero.name for mark in marks) else hero.name
    name += " Health" * name.isdigit()  # a bare number could pass for a count
    return f"{name} + {line_name(hero.item)}" if hero.item else name


def _player(seat: int, names: Sequence[str]) -> str:
    return (names[seat] if names else "") or str(seat + 1)


def _card_and_level(card: Card, level: int | None) -> str:
    return f"{line_name(card)}@{level}" if level else line_name(card)
