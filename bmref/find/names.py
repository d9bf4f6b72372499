"""From a name as someone typed it to cards and sets. site/js/search/names.js mirrors it."""

import re
from collections.abc import Callable, Iterable, Sequence

from bmref.errors import BadInput
from bmref.find.messages import message
from bmref.model import Value
from bmref.model.card import MAX_NAME, MAX_NAME_WORDS, Card, Kind
from bmref.model.sets import CardSet, gaps
from bmref.model.words import listing, name_key, name_words, singular
from bmref.store.library import Library


class Cards(Value, frozen=True):
    """Cards that were found, best first."""

    cards: tuple[Card, ...]
    correction: str | None = None  # what was looked for in place of what was typed
    suggestions: tuple[str, ...] = ()  # near names, after a miss
    notes: tuple[str, ...] = ()  # what the database is known to lack

    @property
    def names(self) -> tuple[str, ...]:
        """Each name once, though two cards may share one."""
        return tuple(dict.fromkeys(card.name for card in self.cards))


class _Name(Value, frozen=True):
    key: str
    words: list[str]
    card: str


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
    """The cards of one name, however it is half remembered."""
    if not name.strip():
        raise BadInput("Give a card's name or number, such as: bmref card Robobas")
    if cards := exact(library, name):
        return Cards(tuple(cards))
    if ids := _loosely(library, name, None):
        cards = library.cards_by_id(ids)
        names = list(dict.fromkeys(card.name for card in cards))
        return Cards(tuple(cards), names[0] if len(names) == 1 else message("several-names", number=len(names)))
    suggestions = tuple(card.label for card in similar(library, name, None))
    return Cards((), suggestions=suggestions, notes=gaps(library.sets.values()))


def look_up_all(library: Library, names: str) -> Cards:
    """The cards of one name, or of several in a row: Draculord Scott."""
    if cards := _in_a_row(library, names, exact):
        return Cards(tuple(cards))
    found = look_up(library, names)
    if not found.cards and (cards := _in_a_row(library, names, _despite_typos)):
        return Cards(tuple(cards), listing(dict.fromkeys(card.name for card in cards)))
    return found


def _in_a_row(library: Library, names: str, find: Callable[[Library, str], list[Card]]) -> list[Card]:
    """Takes the longest name first. Empty unless every word, but for an "and" between two names, is in a name."""
    said = names.replace(",", " ").split()
    cards: list[Card] = []
    while said:
        for size in range(min(len(said), MAX_NAME_WORDS), 0, -1):
            if found := find(library, " ".join(said[:size])):
                break
        else:
            return []
        cards += [card for card in found if card not in cards]
        said = said[size:]
        if said and said[0].lower() in ("and", "&"):
            said = said[1:]
    return cards


def _despite_typos(library: Library, name: str) -> list[Card]:
    if cards := exact(library, name):
        return cards
    keys = nearest(name_key(name), (key for key, _, _ in library.names()))
    return library.cards_by_key(keys[0]) if keys else []


def likeliest(library: Library, name: str, kind: Kind | None) -> Card | None:
    if ids := _loosely(library, name, kind):
        return library.cards_by_id(ids[:1])[0]
    return next(iter(similar(library, name, kind, cutoff=75)), None)


def _loosely(library: Library, typed: str, kind: Kind | None) -> list[str]:
    """Card ids, by the first of these that finds any: plurals, word starts, one typo, typos in words, more typos."""
    said = name_words(typed)
    key = "".join(said)
    if len(key) < 2:
        return []
    names = [_Name(key, name_words(name), card) for key, name, card in library.names(kind)]
    found = (
        _as_plural(names, said)
        or _by_word_starts(names, said)
        or _with_typos(names, key, most=1)
        or _with_typos_in_words(names, said)
        or _with_typos(names, key, most=3)
    )
    return list(dict.fromkeys(name.card for name in found))


def _as_plural(names: list[_Name], said: list[str]) -> list[_Name]:
    singulars = [singular(word) for word in said]
    return [name for name in names if [singular(word) for word in name.words] == singulars]


def _by_word_starts(names: list[_Name], said: list[str]) -> list[_Name]:
    def has(name: _Name, word: str) -> bool:
        return any(own.startswith(word) or singular(own) == singular(word) for own in name.words)

    key = "".join(said)
    found = [name for name in names if name.key.startswith(key) or all(has(name, word) for word in said)]
    return sorted(found, key=lambda name: (not name.key.startswith(key), len(name.key)))


def _with_typos(names: list[_Name], key: str, most: int) -> list[_Name]:
    keys = nearest(key, (name.key for name in names), most)
    return [name for name in names if name.key in keys]


def _with_typos_in_words(names: list[_Name], said: list[str]) -> list[_Name]:
    vocabulary = {word for name in names for word in name.words}
    meant = [{own for own in vocabulary if own.startswith(word)} | {*nearest(word, vocabulary)} for word in said]
    found = [name for name in names if all(choices.intersection(name.words) for choices in meant)]
    return sorted(found, key=lambda name: len(name.key))


def _most_alike(typed: str, choices: Sequence[str], cutoff: int) -> list[int]:
    """The positions of the choices that share at least `cutoff` per cent of their letters, in order; best first."""
    from rapidfuzz.distance import LCSseq

    shares = [200 * LCSseq.similarity(typed, choice) / (len(typed) + len(choice)) for choice in choices]
    return sorted((at for at, share in enumerate(shares) if share >= cutoff), key=lambda at: -shares[at])


def similar(library: Library, name: str, kind: Kind | None, cutoff: int = 58) -> list[Card]:
    """A few cards with a name like it. People remember how a name starts, so the same first word comes first."""
    names = library.names(kind)
    near = _most_alike(name_key(name), [key for key, _, _ in names], cutoff)
    near.sort(key=lambda at: name_words(names[at][1])[:1] != name_words(name)[:1])
    return library.cards_by_id(names[at][2] for at in near[:4])


def hint(typed: str, choices: Sequence[str]) -> str:
    """A sentence that names the nearest choice, with a leading space; empty if none is near."""
    near = _most_alike(typed.lower(), [choice.lower() for choice in choices], 60)
    return message("hint", choice=choices[near[0]]) if near else ""


def set_named(sets: Iterable[CardSet], name: str) -> CardSet | None:
    """The home-made set "Custom 2" comes before one whose code is CUSTOM2, unless that code is what was typed."""
    key = name_key(name)
    found = [card_set for card_set in sets if key in map(name_key, card_set.names)]
    return min(found, key=lambda card_set: (card_set.code != name, name_key(card_set.name) != key), default=None)


def find_set(library: Library, name: str) -> CardSet:
    if found := set_named(library.sets.values(), name):
        return found
    raise BadInput(no_such_set(library, name))


def no_such_set(library: Library, name: str) -> str:
    near = hint(name, [known for card_set in library.sets.values() for known in card_set.names])
    return message("unknown-set", value=name.strip(), hint=near, codes=", ".join(library.sets))
