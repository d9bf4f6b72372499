"""From a name as someone typed it to cards and sets."""

import re
from collections.abc import Callable, Iterable, Sequence

from bmref.core import Value
from bmref.core.cards.card import MAX_NAME, MAX_NAME_WORDS, Card, Kind
from bmref.core.cards.catalogue import Catalogue, Name
from bmref.core.cards.sets import CardSet, gaps
from bmref.core.errors import BadInput
from bmref.core.questions.messages import message
from bmref.core.questions.typos import nearest
from bmref.core.words import listing, most_alike, name_key, name_words, singular


class Cards(Value, frozen=True):
    """Cards that were found, best first."""

    cards: tuple[Card, ...]
    correction: str | None = None  # what was looked for in place of what was typed
    suggestions: tuple[str, ...] = ()  # near names, after a miss
    notes: tuple[str, ...] = ()  # what the database is known to lack
    reading: str | None = None  # the query that a description in plain words was read as

    @property
    def names(self) -> tuple[str, ...]:
        """Each name once, though two cards may share one."""
        return tuple(dict.fromkeys(card.name for card in self.cards))


class _Name(Value, frozen=True):
    key: str
    words: list[str]
    card: str


def exact(catalogue: Catalogue, name: str) -> list[Card]:
    """The cards that a name stands for with no guess: by name, alias or number, or as bmref prints or shortens it."""
    if len(name) > MAX_NAME:
        raise BadInput(f"A name may be {MAX_NAME} characters long; this one has {len(name)}.")
    key = name_key(name)
    return (
        _names_first(catalogue.cards_by_key(key), key)
        or catalogue.cards_by_key(key, ["short"])
        or _by_label(catalogue, name)
        or (_by_first_name(catalogue, key) if len(name_words(name)) == 1 else [])
    )


def _names_first(cards: list[Card], key: str) -> list[Card]:
    """A card's own name outranks a likely alias of another. The name of a user's card outranks any built-in alias."""
    named = [card for card in cards if name_key(card.name) == key]
    is_own = any("id" in card.mine for card in named)

    def gives_way(card: Card) -> bool:
        aliases = card.aliases if is_own and "aliases" not in card.mine else ()
        return name_key(card.name) != key and key in map(name_key, (*card.likely_aliases, *aliases))

    return [card for card in cards if not (named and gives_way(card))]


def _by_label(catalogue: Catalogue, label: str) -> list[Card]:
    """A name followed by its number, such as King Croak (RMB005). The two must agree."""
    parts = re.fullmatch(r"(.+)\(([^()]+)\)\s*", label)
    if not parts:
        return []
    return [card for card in catalogue.cards_by_key(name_key(parts[2])) if name_key(parts[1]) in card.name_keys]


def _by_first_name(catalogue: Catalogue, key: str) -> list[Card]:
    """The Hero whose name starts with this word, if no other card's name has the word."""
    holders = [(name_words(name), card) for whole, name, card in catalogue.names() if key in whole]
    cards = catalogue.cards_by_id(card for said, card in holders if key in said)
    if len(cards) == 1 and cards[0].kind == "hero" and any(said[:1] == [key] for said, _ in holders):
        return cards
    return []


def look_up(catalogue: Catalogue, name: str) -> Cards:
    """The cards of one name, however it is half remembered."""
    if not name.strip():
        raise BadInput("Give a card's name or number, such as: bmref card Robobas")
    if cards := exact(catalogue, name):
        return Cards(tuple(cards))
    if ids := _loosely(catalogue, name, None):
        cards = catalogue.cards_by_id(ids)
        names = list(dict.fromkeys(card.name for card in cards))
        return Cards(tuple(cards), names[0] if len(names) == 1 else message("several-names", number=len(names)))
    suggestions = tuple(card.label for card in similar(catalogue, name, None))
    return Cards((), suggestions=suggestions, notes=gaps(catalogue.sets.values()))


def look_up_all(catalogue: Catalogue, names: str) -> Cards:
    """The cards of one name, or of several in a row: Draculord Scott."""
    if several := named_in_a_row(catalogue, names):
        return several
    found = look_up(catalogue, names)
    return found if found.cards else misspelt_in_a_row(catalogue, names) or found


def named_in_a_row(catalogue: Catalogue, names: str) -> Cards | None:
    cards = _in_a_row(catalogue, names, exact)
    return Cards(tuple(cards)) if cards else None


def misspelt_in_a_row(catalogue: Catalogue, names: str) -> Cards | None:
    cards = _in_a_row(catalogue, names, misspelt)
    return Cards(tuple(cards), listing(dict.fromkeys(card.name for card in cards))) if cards else None


def _in_a_row(catalogue: Catalogue, names: str, find: Callable[[Catalogue, str], list[Card]]) -> list[Card]:
    """Takes the longest name first. Empty unless every word, but for an "and" between two names, is in a name."""
    said = names.replace(",", " ").split()
    cards: list[Card] = []
    while said:
        sizes = range(min(len(said), MAX_NAME_WORDS), 0, -1)
        readings = ((size, find(catalogue, " ".join(said[:size]))) for size in sizes)
        size, found = next((reading for reading in readings if reading[1]), (0, []))
        if not found:
            return []
        cards += [card for card in found if card not in cards]
        said = said[size:]
        if said and said[0].lower() in ("and", "&"):
            said = said[1:]
    return cards


def misspelt(catalogue: Catalogue, name: str) -> list[Card]:
    """The cards of a whole name, with or without typos."""
    if cards := exact(catalogue, name):
        return cards
    keys = nearest(name_key(name), (key for key, _, _ in catalogue.names()))
    return catalogue.cards_by_key(keys[0]) if keys else []


def likeliest(catalogue: Catalogue, name: str, kind: Kind | None) -> Card | None:
    if ids := _loosely(catalogue, name, kind):
        return catalogue.cards_by_id(ids[:1])[0]
    return next(iter(similar(catalogue, name, kind, cutoff=75)), None)


def _loosely(catalogue: Catalogue, typed: str, kind: Kind | None) -> list[str]:
    """Card ids, by the first of these that finds any: plurals, word starts, one typo, typos in words, more typos."""
    said = name_words(typed)
    key = "".join(said)
    if len(key) < 2:
        return []
    names = catalogue.names(kind)
    # Splitting every name into words is slow. A name can only have a word if its key has the word's letters.
    possible = names
    for word in said:
        letters = singular(word)[:-1]
        possible = [name for name in possible if letters in name[0]]
    near = _in_words(possible)
    found = (
        _as_plural(near, said)
        or _by_word_starts(near, said)
        or _with_typos(names, key, most=1)
        or _with_typos_in_words(_in_words(names), said)
        or _with_typos(names, key, most=3)
    )
    return list(dict.fromkeys(name.card for name in found))


def _in_words(names: list[Name]) -> list[_Name]:
    return [_Name(key, name_words(name), card) for key, name, card in names]


def _as_plural(names: list[_Name], said: list[str]) -> list[_Name]:
    singulars = [singular(word) for word in said]
    return [name for name in names if [singular(word) for word in name.words] == singulars]


def _by_word_starts(names: list[_Name], said: list[str]) -> list[_Name]:
    def has(name: _Name, word: str) -> bool:
        return any(own.startswith(word) or singular(own) == singular(word) for own in name.words)

    key = "".join(said)
    found = [name for name in names if name.key.startswith(key) or all(has(name, word) for word in said)]
    return sorted(found, key=lambda name: (not name.key.startswith(key), len(name.key)))


def _with_typos(names: list[Name], key: str, most: int) -> list[_Name]:
    keys = nearest(key, (name[0] for name in names), most)
    return _in_words([name for name in names if name[0] in keys])


def _with_typos_in_words(names: list[_Name], said: list[str]) -> list[_Name]:
    vocabulary = {word for name in names for word in name.words}
    meant = [{own for own in vocabulary if own.startswith(word)} | {*nearest(word, vocabulary)} for word in said]
    found = [name for name in names if all(choices.intersection(name.words) for choices in meant)]
    return sorted(found, key=lambda name: len(name.key))


def similar(catalogue: Catalogue, name: str, kind: Kind | None, cutoff: int = 58) -> list[Card]:
    """A few cards with a name like it. People remember how a name starts, so the same first word comes first."""
    names = catalogue.names(kind)
    near = most_alike(name_key(name), [key for key, _, _ in names], cutoff)
    near.sort(key=lambda at: name_words(names[at][1])[:1] != name_words(name)[:1])
    return catalogue.cards_by_id(names[at][2] for at in near[:4])


def hint(typed: str, choices: Sequence[str]) -> str:
    """A sentence that names the nearest choice, with a leading space; empty if none is near."""
    near = most_alike(typed.lower(), [choice.lower() for choice in choices], 60)
    return message("hint", choice=choices[near[0]]) if near else ""


def set_named(sets: Iterable[CardSet], name: str) -> CardSet | None:
    """The home-made set "Custom 2" comes before one whose code is CUSTOM2, unless that code is what was typed."""
    key = name_key(name)
    found = [card_set for card_set in sets if key in map(name_key, card_set.names)]
    return min(found, key=lambda card_set: (card_set.code != name, name_key(card_set.name) != key), default=None)


def find_set(catalogue: Catalogue, name: str) -> CardSet:
    if found := set_named(catalogue.sets.values(), name):
        return found
    raise BadInput(no_such_set(catalogue, name))


def no_such_set(catalogue: Catalogue, name: str) -> str:
    near = hint(name, [known for card_set in catalogue.sets.values() for known in card_set.names])
    return message("unknown-set", value=name.strip(), hint=near, codes=", ".join(catalogue.sets))
