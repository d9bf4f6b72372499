"""Heroes from their text: those of a run, and those in town."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bmref.api.naming import Namer
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.card import Card
from bmref.model.effects import TREASURES
from bmref.model.line import split, unquoted
from bmref.model.moves import Hero
from bmref.model.stand_in import plain_hero
from bmref.model.words import nearest, words

MAX_HEROES = 100
_NAME_PIECES = 4
_TREASURE = f"(?:{'|'.join(TREASURES)})"
_RANKS = ("epic", "ordinary")
# Other ways to write "mage*2".
_TIMES_AFTER = re.compile(r"(?:\s+x|\s*×|(?<=[0-9])x)\s*(?=[0-9]+\s*$)", re.IGNORECASE)
_PLURAL = rf"(?:epic )?(?:{_TREASURE}s|thieves)\s*$"
_TIMES_BEFORE = re.compile(rf"\s*([0-9]+)(?:\s*[x×]\s+|\s+(?={_PLURAL}))(.+)", re.IGNORECASE)


def read_heroes(namer: Namer, texts: Sequence[str]) -> tuple[Hero, ...]:
    """Each is a Health or a name, with any Item after a +; or several Healths, as in "4, 6" and "4*2"."""
    each = [one for text in texts for one in _healths(text)]
    if len(each) > MAX_HEROES:
        raise BadInput(f"A run takes up to {MAX_HEROES} Heroes; this one has {len(each)}.")
    return tuple(_hero_with_item(namer, text) for text in each)


def _healths(text: str) -> list[str]:
    if not re.fullmatch(r"[0-9][0-9\s,*x×]*", text.strip()):
        return [text]
    pieces = re.findall(r"[^\s,]+", re.sub(r"\s*[*x×]\s*", "*", text))
    return [health for health, times in map(_counted, pieces) for _ in range(times)]


def _counted(text: str) -> tuple[str, int]:
    name, star, times = (part.strip() for part in text.partition("*"))
    if star and not (re.fullmatch("[0-9]{1,3}", times) and int(times)):
        raise BadInput(f'"{name}*{times}" needs a number of Heroes after the *, such as {name}*2.')
    return name, int(times or 1)


def _hero_with_item(namer: Namer, text: str) -> Hero:
    name, *items = split(text, "+") if re.search(r"\S\s*\+", text) else [text]
    name = unquoted(name.strip())
    card = _by_health(name) or _hero(namer, name, "6")
    if not card.id and not card.health:
        raise BadInput(f'--hero takes a Health of 1 or more, or a Hero\'s name; "{text}" is neither.')
    if len(items) > 1:
        raise BadInput(f'A Hero carries one Item at most, and "{text}" has {len(items)}.')
    item = namer.card(unquoted(items[0].strip()), "item") if items else None
    if item and item.kind != "item":
        raise BadInput(f"{item.name} is no Item ({item.type_line}), so a Hero cannot carry it.")
    return Hero(card, item)


def _by_health(name: str) -> Card | None:
    """A Health with other words round it, in any order: "11 epic", "6 hp", "cleric 4"."""
    said = [word for word in words(name) if word not in ("health", "hp")]
    treasure = tuple(one for one in TREASURES if one in said)
    rest = sorted((word for word in said if word not in treasure), key=lambda word: word not in _RANKS)
    card = plain_hero(" ".join(rest)) if re.fullmatch(r"[\w\s]+", name) else None
    return replace(card, treasure=treasure or card.treasure) if card and card.health else None


def _hero(namer: Namer, name: str, otherwise: str) -> Card:
    said = words(name)
    nameless = all(word.isdigit() or word in (*_RANKS, *TREASURES, "hero") for word in said)
    if nameless and not plain_hero(name) and not exact(namer.library, name):
        if otherwise in TREASURES and set(said) & set(TREASURES):
            raise BadInput(f'"{name}" is no Hero. In town, Health does not matter: write mage for one, mage*2 for two.')
        raise BadInput(f'"{name}" is no Hero: give a name, or a Health as a whole number from 1 to 9999.')
    card = plain_hero(name) or namer.find(name, "hero", otherwise=otherwise)
    if card.kind != "hero":
        raise BadInput(f"{card.name} is no Hero ({card.type_line}).")
    return card


def read_town(namer: Namer, town: str) -> list[Card]:
    """The longest run of pieces that spells a Hero is one Hero."""
    pieces = list(_pieces(town))
    heroes: list[Card] = []
    while pieces and len(heroes) <= MAX_HEROES:
        for size in range(min(len(pieces), _NAME_PIECES), 0, -1):
            name, _, after = ",".join(pieces[:size]).partition("*")
            if "," not in after and any(card.kind == "hero" for card in exact(namer.library, name.strip())):
                break
        name, times = _counted(",".join(pieces[:size]))
        del pieces[:size]
        card = _hero(namer, name, "mage")
        if name in namer.misses and (treasure := nearest(name, TREASURES, cutoff=0.75)):
            namer.misses[name] = (treasure, True)
        if not card.id and card.health:
            raise BadInput(f'"{name}" lures nobody. In town, give a Hero\'s name or its treasure, such as mage.')
        heroes += [card] * times
    if not 0 < len(heroes) <= MAX_HEROES:
        raise BadInput(f'--town takes 1 to {MAX_HEROES} Heroes, oldest first, such as "cleric*2, mage".')
    return heroes


def _pieces(town: str) -> Iterator[str]:
    """What stands between the commas, with any count after a *. Treasures need no comma between them."""
    for piece in filter(str.strip, town.split(",")):
        if before := _TIMES_BEFORE.fullmatch(piece):
            piece = f"{before[2]}*{before[1]}"
        piece = re.sub(r"(?i)\bthieves\b", "thief", _TIMES_AFTER.sub("*", piece))
        if all(re.fullmatch(rf"(?i){_TREASURE}s?(\*[0-9]+)?", word) for word in piece.split()):
            yield from piece.split()
        else:
            yield piece
