"""Uses and Heroes, from their text."""

import re
from collections.abc import Sequence

from bmref.api.naming import Namer
from bmref.api.options import read_slot
from bmref.api.seats import seat_of
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.card import Card, Kind
from bmref.model.effects import TREASURES
from bmref.model.line import split, unquoted
from bmref.model.moves import Hero, Use
from bmref.model.seat import Seat
from bmref.model.stand_in import plain_hero
from bmref.model.use_text import split_use
from bmref.model.words import listing, nearest

MAX_HEROES = 100
MAX_USES = 30
_NAME_PIECES = 4


def read_use(namer: Namer, text: str, seat: Seat, index: int = 0, kind: Kind | None = None) -> Use:
    """`seat` is the dungeon that it acts on, and `index` that seat's place at the table."""
    name, fields = split_use(text, lambda words: "@" not in words and bool(exact(namer.library, words)))
    card = namer.card(unquoted(name), kind, otherwise="spell" if kind else None, among=seat.cards())
    use = Use(card, index, **fields)
    if use.level not in (None, 1, 2, 3):
        raise BadInput(f"A miniboss has levels 1, 2 and 3, not {use.level}.")
    if use.level and card.kind != "miniboss":
        raise BadInput(f"Only a miniboss has levels, and {card.name} is not one. Leave the level out.")
    if 0 in (use.hero, use.option):
        raise BadInput(f'In "{text}", count Heroes and options from 1.')
    pointing: list[tuple[str, int | None]] = [("on", slot) for slot in use.on]
    pointing += [("from", use.origin), ("in", use.moment), ("destroying", use.destroying)]
    for word, slot in pointing:
        read_slot(slot, seat, option=f'In "{text}", {word}')
    return use


def read_uses(namer: Namer, texts: Sequence[str], seat: Seat, index: int, heroes: int) -> tuple[Use, ...]:
    if len(texts) > MAX_USES:
        raise BadInput(f"A question takes up to {MAX_USES} uses; this one has {len(texts)}.")
    uses = tuple(read_use(namer, text, seat, index) for text in texts)
    for text, use in zip(texts, uses, strict=True):
        if (use.hero or 1) > max(heroes, 1):
            raise BadInput(f'"{text}" names Hero {use.hero}, and there is no such Hero here.')
    return uses


def read_seated_uses(namer: Namer, texts: Sequence[str], seats: Sequence[Seat], heroes: int = 1) -> list[Use]:
    """Each is "N: USE", where N is a seat's place, or its player's name."""
    uses: list[Use] = []
    for text in texts:
        who, _, rest = text.partition(":")
        if (index := seat_of(seats, who)) is None or not rest.strip():
            choices = listing((seat.name for seat in seats), "or") if seats[0].name else f"from 1 to {len(seats)}"
            example = f"{seats[0].name or 1}: {rest.strip() or text}"
            raise BadInput(f'Say whose dungeon a use acts on, {choices}, as in "{example}".')
        namer.player = index + 1
        uses += read_uses(namer, [rest], seats[index], index, heroes)
    return uses


def read_heroes(namer: Namer, texts: Sequence[str]) -> tuple[Hero, ...]:
    """Each is a Health or a name, with any Item after a +."""
    if len(texts) > MAX_HEROES:
        raise BadInput(f"A run takes up to {MAX_HEROES} Heroes; this one has {len(texts)}.")
    return tuple(_hero_with_item(namer, text) for text in texts)


def _hero_with_item(namer: Namer, text: str) -> Hero:
    name, *items = split(text, "+") if re.search(r"\S\s*\+", text) else [text]
    card = _hero(namer, unquoted(name.strip()), "6")
    if not card.id and not card.health:
        raise BadInput(f'--hero takes a Health of 1 or more, or a Hero\'s name; "{text}" is neither.')
    if len(items) > 1:
        raise BadInput(f'A Hero carries one Item at most, and "{text}" has {len(items)}.')
    item = namer.card(unquoted(items[0].strip()), "item") if items else None
    if item and item.kind != "item":
        raise BadInput(f"{item.name} is no Item ({item.type_line}), so a Hero cannot carry it.")
    return Hero(card, item)


def _hero(namer: Namer, name: str, otherwise: str) -> Card:
    if re.fullmatch(r"[\s\d.+-]*", name) and not plain_hero(name):
        raise BadInput(f'"{name}" is no Hero: give a name, or a Health as a whole number from 1 to 9999.')
    card = plain_hero(name) or namer.find(name, "hero", otherwise=otherwise)
    if card.kind != "hero":
        raise BadInput(f"{card.name} is no Hero ({card.type_line}).")
    return card


def read_town(namer: Namer, town: str) -> list[Card]:
    """The longest run of pieces that spells a Hero is one Hero."""
    pieces = [piece for piece in town.split(",") if piece.strip()]
    heroes: list[Card] = []
    while pieces and len(heroes) <= MAX_HEROES:
        for size in range(min(len(pieces), _NAME_PIECES), 0, -1):
            name, star, times = (part.strip() for part in ",".join(pieces[:size]).partition("*"))
            if "," not in times and any(card.kind == "hero" for card in exact(namer.library, name)):
                break
        del pieces[:size]
        if star and not (re.fullmatch("[0-9]{1,3}", times) and int(times)):
            raise BadInput(f'"{name}*{times}" needs a number of Heroes after the *, such as {name}*2.')
        card = _hero(namer, name, "mage")
        if name in namer.misses and (treasure := nearest(name, TREASURES, cutoff=0.75)):
            namer.misses[name] = (treasure, True)
        if not card.id and card.health:
            raise BadInput(f'"{name}" lures nobody. In town, give a Hero\'s name or its treasure, such as mage.')
        heroes += [card] * int(times or 1)
    if not 0 < len(heroes) <= MAX_HEROES:
        raise BadInput(f'--town takes 1 to {MAX_HEROES} Heroes, oldest first, such as "cleric*2, mage".')
    return heroes


def revealed(seat: Seat) -> Seat:
    for stack in seat.stacks:
        if stack.hidden:
            raise BadInput(f"Slot {stack.slot} is face down, but every card is revealed before Bait. Remove the mark.")
    return seat
