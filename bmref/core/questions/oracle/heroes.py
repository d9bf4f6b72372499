"""Heroes from their words: "mage 6", "epic 11", "The Fool", "cleric 4 + Goblin Suit", "thief*2"."""

import re
from collections.abc import Iterator, Sequence

from bmref.core.cards.card import MAX_NAME_WORDS, Card, Kind
from bmref.core.cards.effects import TREASURES
from bmref.core.cards.polish import in_english
from bmref.core.cards.stand_in import HERO_FILLERS, PLURALS, plain_hero
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.naming import Namer
from bmref.core.table.hero import Hero
from bmref.core.table.line import split, unquoted
from bmref.core.words import listing, nearest, words

MAX_HEROES = 100
_NAME_PIECES = 4
_TREASURE = f"(?:{'|'.join([*PLURALS, *TREASURES])})"
_RANK = "(?:(?:epic|ordinary) )?"
# Other ways to write "mage*2".
_TIMES_AFTER = r"(?i)(?: x| ?[×*]|([0-9])x) ?([0-9]+)(?= |$)"
_TIMES_BEFORE = rf"(?i)([0-9]+)(?: ?[x×] | (?={_RANK}(?:{'|'.join(PLURALS)})$))([^0-9].*)"
# One Hero in a row of them that has no commas. A row that starts with a Health has each Health first.
_TREASURE_FIRST = rf"(?i)(?:^| )({_RANK}(?:(?:{_TREASURE} )*[0-9]+|{_TREASURE})(?:\*[0-9]+)?)(?= |$)"
_HEALTH_FIRST = rf"(?i)(?:^| )([0-9]+(?: {_TREASURE})*(?:\*[0-9]+)?|{_TREASURE})(?= |$)"


def read_heroes(namer: Namer, texts: Sequence[str], otherwise: str = "6") -> tuple[Hero, ...]:
    """Each text is one Hero or several. `otherwise` is the stand-in to offer for a name that is no card."""
    heroes: list[Hero] = []
    for one in (one for text in texts for one in _each_hero(namer, text)):
        hero, times = _counted(one)
        heroes += [read_hero(namer, hero, otherwise)] * times
        if len(heroes) > MAX_HEROES:
            raise BadInput(f"A run or a town takes up to {MAX_HEROES} Heroes.")
    return tuple(heroes)


def read_runners(namer: Namer, texts: Sequence[str], waiting: Sequence[Hero] = ()) -> tuple[Hero, ...]:
    """A Hero that is not `waiting` at the entrance needs a Health."""
    heroes = read_heroes(namer, texts)
    if texts and not heroes:
        raise BadInput("A Hero is missing: give a Health of 1 or more, or a Hero's name.")
    for hero in heroes:
        if not (hero.card.id or hero.card.health or any(one.fits(hero) for one in waiting)):
            there = f" At the entrance: {listing(one.name for one in waiting)}." if waiting else ""
            raise BadInput(f'"{hero.name}" is no Hero that can run: give a Health of 1 or more, or a name.{there}')
    return heroes


def read_town(namer: Namer, texts: Sequence[str]) -> tuple[Hero, ...]:
    """Each needs a name or a treasure, since that is what lures it."""
    heroes = read_heroes(namer, texts, "mage")
    namer.check()
    if not heroes:
        raise BadInput('Name the Heroes, oldest first, such as "cleric*2, mage 6", after --town or `table town`.')
    if vague := next((hero for hero in heroes if not (hero.card.id or hero.card.treasure)), None):
        raise BadInput(f'In town a Hero needs a name or a treasure, as in "mage {vague.name}", or bait cannot lure it.')
    return heroes


def items_among(namer: Namer, texts: Sequence[str]) -> tuple[tuple[Card, ...], list[str]]:
    """The Items that are named on their own, between commas, and the texts without them."""
    items, rest = [], []
    for text in texts:
        pieces = text.split(",")
        named = [one for one in pieces if namer.is_name(one.strip()) and namer.known(one.strip())[0].kind == "item"]
        items += [namer.item(one.strip()) for one in named]
        rest.append(",".join(one for one in pieces if one not in named))
    return tuple(items), [text for text in rest if text.strip()]


def read_hero(namer: Namer, text: str, otherwise: str = "6") -> Hero:
    name, *items = [unquoted(part) for part in split(text, "+")] if re.search(r"\S\s*\+", text) else [unquoted(text)]
    if len(items) > 1:
        raise BadInput(f'A Hero carries one Item at most, and "{text}" has {len(items)}.')
    return Hero(plain_hero(name) or _named(namer, name, otherwise), namer.item(items[0]) if items else None)


def _named(namer: Namer, name: str, otherwise: str) -> Card:
    if not namer.is_name(name) and all(word.isdigit() or plain_hero(word) for word in words(name)):
        raise BadInput(f'"{name}" is no Hero: give a name, or a Health as a whole number from 1 to 9999.')
    card = namer.find(name, "hero", otherwise=otherwise, among=namer.heroes)
    if name in namer.misses and (treasure := nearest(name, TREASURES, cutoff=0.75)):
        namer.misses[name] = (treasure, True)
    if card.kind != "hero":
        raise BadInput(f"{card.name} is no Hero ({card.type_line}).")
    return card


def _counted(text: str) -> tuple[str, int]:
    """The number may stand before an Item or after it."""
    if "*" not in text:
        return text, 1
    found = re.fullmatch(r"([^*]+)\*([1-9][0-9]{0,2})( ?\+[^*]*)?", text)
    if not found:
        raise BadInput(f'"{text}" needs a number of Heroes after the *, such as {text.partition("*")[0]}*2.')
    return found[1] + (found[3] or ""), int(found[2])


def _each_hero(namer: Namer, text: str) -> Iterator[str]:
    """Commas part Heroes, unless they are within a name."""
    pieces = [_with_star(piece) for piece in split(" ".join(text.split()), ",") if piece]
    while pieces:
        runs = [", ".join(pieces[:size]) for size in range(min(len(pieces), _NAME_PIECES), 0, -1)]
        name = next((run for run in runs if _is_one(namer, run, pieces[0])), None)
        yield from [name] if name else _in_a_row(namer, pieces[0])
        pieces = pieces[len(runs) - runs.index(name) if name else 1 :]


def _with_star(piece: str) -> str:
    if before := re.fullmatch(_TIMES_BEFORE, piece):
        return f"{before[2]}*{before[1]}"
    return re.sub(_TIMES_AFTER, lambda found: f"{found[1] or ''}*{found[2]}", piece)


def _is_one(namer: Namer, run: str, first: str) -> bool:
    name, after = run, ""
    if marked := re.fullmatch(r"([^*+]*)([*+].*)", run):
        name, after = marked[1], marked[2]
    if run != first:
        return "," not in after and namer.is_name(name)
    if (
        re.search(_TREASURE_FIRST, in_english(after))
        or len(_names_in_a_row(namer, after.replace("+", "+ ").split())) > 1
    ):
        return False
    card = plain_hero(name)
    # Treasures with no Health are a Hero each; with one, they are a Hybrid's.
    if card is None:
        return namer.is_name(name)
    is_split = re.search(f"(?i){_TREASURE} [0-9]+ {_RANK}{_TREASURE}", in_english(name))
    return bool(card.health and not is_split) or len(words(name)) == 1


def _in_a_row(namer: Namer, piece: str) -> list[str]:
    """Such as "mage 6 The Fool cleric 4 + Goblin Suit". A word that is neither may be part of a mistyped name."""
    english = in_english(piece)
    if (one := plain_hero(english)) and not one.treasure:
        return [english]
    spaced = english.replace("+", " + ")
    parts = re.split(_HEALTH_FIRST, spaced) if english[0].isdigit() else re.split(_TREASURE_FIRST, spaced)
    heroes: list[str] = []
    for part in (name for text in parts for name in _names_in_a_row(namer, text.split())):
        if heroes and (part.startswith("+") or all(word in HERO_FILLERS for word in words(part))):
            heroes[-1] += f" {part}"
        else:
            heroes.append(part)
    return heroes if len(heroes) > 1 else [piece]


def _names_in_a_row(namer: Namer, said: list[str]) -> list[str]:
    """Each Hero's name, and each Item's with its +. Unless every word is in one, they stay together."""
    whole, names = " ".join(said), []
    if len(said) < 2 or plain_hero(whole.partition("*")[0]):
        return [whole] if said else []
    while said:
        start = int(said[0] == "+")
        kind: Kind = "item" if start else "hero"
        ends = [end for end in range(min(len(said), MAX_NAME_WORDS), start, -1) if "+" not in said[start:end]]
        runs = {end: " ".join(said[start:end]).partition("*")[0] for end in ends if "*" not in "".join(said[: end - 1])}
        size = next(
            (end for end, run in runs.items() if any(card.kind == kind for card in namer.known(run, [kind]))), 0
        )
        if not size:
            return [whole]
        names.append(" ".join(said[:size]))
        said = said[size:]
    return names
