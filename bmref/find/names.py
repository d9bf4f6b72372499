"""From a name as someone typed it to cards and sets. site/js/names.js is as forgiving."""

import re
from collections.abc import Iterable

from bmref.errors import BadInput
from bmref.model import Value
from bmref.model.card import MAX_NAME, Card, Kind
from bmref.model.sets import CardSet, gaps
from bmref.model.words import did_you_mean, name_key, name_words, singular
from bmref.store.library import Library


class Cards(Value, frozen=True):
    """Cards that were found, best first."""

    cards: tuple[Card, ...]
    correction: str | None = None  # what was looked for in place of what was typed
    suggestions: tuple[str, ...] = ()  # near names, after a miss
    notes: tuple[str, ...] = ()  # what the database is known to lack


def typos_allowed(length: int) -> int:
    return 0 if length < 4 else 1 if length < 7 else 2 if length < 14 else 3


def nearest(typed: str, choices: Iterable[str], most: int = 3) -> list[str]:
    """The choices that are fewest typos away, if that is few enough."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    cutoff = min(most, typos_allowed(len(typed)))
    near = process.extract(typed, list(choices), scorer=OSA.distance, score_cutoff=cutoff, limit=None)
    return [choice for choice, distance, _ in near if distance == near[0][1]]


def exact(library: Library, name: str) -> list[Card]:
    """The cards that a name stands for with no guess: by name, alias or number, or as bmref prints or shortens it."""
    if len(name) > MAX_NAME:
        raise BadInput(f"A name may be {MAX_NAME} characters long; this one has {len(name)}.")
    name = name.encode(errors="replace").decode()
    key = name_key(name)
    return (
        library.cards_by_key(key)
        or library.cards_by_key(key, ["short"])
        or _by_label(library, name)
        or _by_first_name(library, key)
    )


def _by_label(library: Library, label: str) -> list[Card]:
    """A name followed by its number, such as King Croak (RMB005). The two must agree."""
    parts = re.fullmatch(r"(.+)\(([^()]+)\)\s*", label)
    if not parts:
        return []
    return [card for card in library.cards_by_key(name_key(parts[2])) if name_key(parts[1]) in card.name_keys]


def _by_first_name(library: Library, key: str) -> list[Card]:
    """The Hero whose name starts with this word, if no other card's name has the word."""
    holders = [(name_words(name), card) for whole, name, card in library.names() if key in whole]
    cards = library.cards_by_id(card for said, card in holders if key in said)
    if len(cards) == 1 and cards[0].kind == "hero" and any(said[:1] == [key] for said, _ in holders):
        return cards
    return []


def look_up(library: Library, name: str) -> Cards:
    if not name.strip():
        raise BadInput("Give a card's name or number, such as: bmref card Robobas")
    if cards := exact(library, name):
        return Cards(tuple(cards))
    if ids := _loosely(library, name, None):
        cards = library.cards_by_id(ids)
        names = list(dict.fromkeys(card.name for card in cards))
        return Cards(tuple(cards), correction=names[0] if len(names) == 1 else f"{len(names)} names like it")
    suggestions = tuple(card.label for card in similar(library, name, None))
    return Cards((), suggestions=suggestions, notes=gaps(library.sets.values()))


def likeliest(library: Library, name: str, kind: Kind | None) -> Card | None:
    if ids := _loosely(library, name, kind):
        return library.cards_by_id(ids[:1])[0]
    return next(iter(similar(library, name, kind, cutoff=75)), None)


def _loosely(library: Library, name: str, kind: Kind | None) -> list[str]:
    """Card ids, by the first of these that finds any: plurals, word starts, typos, typos in words."""
    said = name_words(name)
    if not said:
        return []
    names = [(key, name_words(full), card) for key, full, card in library.names(kind)]
    key, stems = "".join(said), [singular(word) for word in said]

    def starts(word: str, stem: str, own: list[str]) -> bool:
        return any(other.startswith(word) or singular(other) == stem for other in own)

    found = [n for n in names if [singular(word) for word in n[1]] == stems]
    if not found and len(key) > 1:
        found = [
            n
            for n in names
            if n[0].startswith(key) or all(starts(w, s, n[1]) for w, s in zip(said, stems, strict=True))
        ]
        found.sort(key=lambda n: (not n[0].startswith(key), len(n[0])))
    if not found:
        keys = set(nearest(key, (n[0] for n in names)))
        found = [n for n in names if n[0] in keys]
    if not found and len(key) > 1:
        vocabulary = {word for n in names for word in n[1]}
        meant = [{w for w in vocabulary if w.startswith(word)} | {*nearest(word, vocabulary)} for word in said]
        found = sorted((n for n in names if all(m.intersection(n[1]) for m in meant)), key=lambda n: len(n[0]))
    return list(dict.fromkeys(card for _, _, card in found))


def similar(library: Library, name: str, kind: Kind | None, cutoff: int = 58) -> list[Card]:
    from rapidfuzz import fuzz, process

    names = library.names(kind)
    near = process.extract(
        name_key(name), [key for key, _, _ in names], scorer=fuzz.ratio, score_cutoff=cutoff, limit=4
    )
    return library.cards_by_id(names[index][2] for _, _, index in near)


def set_named(sets: Iterable[CardSet], name: str) -> CardSet | None:
    key = name_key(name)
    return next((card_set for card_set in sets if key in map(name_key, card_set.names)), None)


def find_set(library: Library, name: str) -> CardSet:
    if found := set_named(library.sets.values(), name):
        return found
    raise BadInput(no_such_set(library, name))


def no_such_set(library: Library, name: str) -> str:
    hint = did_you_mean(name, (n for card_set in library.sets.values() for n in card_set.names))
    return f'"{name.strip()}" is no set.{hint} The sets are {", ".join(library.sets)}.'
