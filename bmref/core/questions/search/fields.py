"""What each field of a query means."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import get_args

from bmref.core.cards.ability import OPEN_PHASES, TREASURES, When
from bmref.core.cards.card import KINDS, ROOM_TYPES, Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.fields import SEARCHED_FLAGS, SEARCHED_NUMBERS
from bmref.core.cards.polish import POLISH
from bmref.core.cards.sets import CardSet
from bmref.core.questions.messages import message
from bmref.core.questions.names import find_set, hint, no_such_set
from bmref.core.questions.search.deeds import DEEDS
from bmref.core.questions.search.query import QueryError, Term
from bmref.core.words import NUMBERS as NUMBER_WORDS
from bmref.core.words import listing, name_key, signed_words, singular, words

NUMBERS = (*SEARCHED_NUMBERS, "icons", "level")
TEXTS = ("name", "text", "subtitle")
# The values of each field. index.py says which cards have them.
CHOICES: dict[str, tuple[str, ...]] = {
    "kind": KINDS,
    "type": (*ROOM_TYPES, "dark", "hybrid"),
    "treasure": (*TREASURES, "none"),
    "phase": OPEN_PHASES,
    "when": get_args(When),
    "does": tuple(DEEDS),
    "is": (*SEARCHED_FLAGS, "ordinary", "multi", "incomplete", "unconfirmed", "mine"),
    "has": ("rulings", "ability", "text"),
}
# A field and one of its values, such as ("kind", "room").
Choice = tuple[str, str]
PLAYING: Choice = ("is", "playing")
_TYPE_LINE: list[Choice] = [
    *((field, value) for field in ("kind", "type") for value in CHOICES[field]),
    *(("is", rank) for rank in ("advanced", "epic", "ordinary")),
]
# The choices of each field that has a list of them. t: is Scryfall's: any word of the type line.
LISTED: dict[str, list[Choice]] = {
    **{field: [(field, value) for value in values] for field, values in CHOICES.items()},
    "is": [*(("is", value) for value in CHOICES["is"]), PLAYING],
    "t": _TYPE_LINE,
}
FIELDS = (*TEXTS, "set", *LISTED, *NUMBERS)
# Spellings of a comparison that a shell leaves alone: damage:gt3, damage:3+.
COMPARISONS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "!=", "+": ">=", "-": "<="}
_OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "=": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
}
NUMBER = r"^(?P<before>gt|ge|lt|le|ne)?(?P<number>[0-9]{1,9})(?:(?P<after>[+-])|(?:\.\.|-)(?P<to>[0-9]{1,9}))?$"


def _spelled(choices: Iterable[Choice]) -> dict[str, Choice]:
    """The choice that each name key stands for."""
    return {key: choice for choice in choices for key in _with_plurals(choice[1].replace("-", ""))}


def _with_plurals(word: str) -> list[str]:
    return [word, singular(word), f"{word}s", f"{word}es", f"{word[:-1]}ves" if word.endswith("f") else word]


def _plain_words(sets: Iterable[CardSet]) -> dict[str, Choice]:
    """The choices that need no field before them."""
    spelled = _spelled([*_TYPE_LINE, *(("treasure", treasure) for treasure in TREASURES), ("is", "explorer")])
    for card_set in sets:
        for name in card_set.names:
            # "vault" and "boss monster" are everyday words here, but "vov" and "crash landing" can only be sets.
            said = words(name)
            if name == card_set.code or (len(said) > 1 and not all(word in spelled for word in said)):
                spelled.setdefault(name_key(name), ("set", card_set.code))
    return spelled


def _set_names(sets: Iterable[CardSet]) -> dict[str, Choice]:
    """Of two sets with one name, the earlier has it."""
    return {name_key(name): ("set", s.code) for s in reversed(list(sets)) for name in s.names}


def texts_of(card: Card, field: str) -> Sequence[str]:
    """What one of the TEXTS fields looks through."""
    return card.names if field == "name" else card.texts if field == "text" else [card.subtitle or ""]


class Fields:
    """Finds the cards that one term of a query matches. `playing` gives the names of the sets in play."""

    def __init__(self, catalogue: Catalogue, playing: Callable[[], Sequence[str]] = tuple) -> None:
        self.catalogue, self.playing = catalogue, playing
        self._spellings: dict[str, dict[str, Choice]] = {}
        self._with_words: dict[str, set[str]] = {}

    def spellings(self, field: str) -> dict[str, Choice]:
        """The choice that each name key stands for. The field "" has the plain words."""
        if field not in self._spellings:
            sets = self.catalogue.sets.values()
            if field == "set":
                self._spellings[field] = _set_names(sets)
            else:
                self._spellings[field] = _spelled(LISTED.get(field, ())) if field else _plain_words(sets)
        return self._spellings[field]

    def vocabulary(self, field: str) -> list[str]:
        """Every word in one of the TEXTS fields, the commonest first."""
        index = self.catalogue.indexed(f"{field}:")
        return [key.partition(":")[2] for key in sorted(index, key=lambda key: (-len(index[key]), key))]

    def card_keys(self, keys: Collection[str]) -> set[str]:
        return {key for key, _, _ in self.catalogue.names_by_key(keys)}

    def takes(self, field: str, value: str) -> bool:
        if field in NUMBERS:
            return bool(re.match(NUMBER, value.lower()))
        return self.choice(field, value) is not None

    def choice(self, field: str, value: str) -> Choice | None:
        key, spelled = name_key(value), self.spellings(field)
        return spelled.get(key) or spelled.get(POLISH.get(key, key))

    def choices_in(self, term: Term) -> list[Choice]:
        """What a term says that a card is. t:"trap room" says two things, and a phrase says none."""
        if term.quoted and not term.field:
            return []
        if choice := self.choice(term.field, term.value):
            return [choice]
        several = [self.choice("t", word) for word in words(term.value)] if term.field == "t" else []
        return [choice for choice in several if choice] if all(several) else []

    @cached_property
    def every_card(self) -> set[str]:
        return _together(self.catalogue.indexed("kind:").values())

    def sets_in_play(self) -> list[CardSet]:
        return [find_set(self.catalogue, name) for name in self.playing()]

    def matching(self, term: Term, query: str) -> set[str]:
        """Card ids. A term that means nothing is refused."""
        if fault := self._fault(term):
            raise QueryError(query, term, fault)
        if term.field in NUMBERS:
            return self._by_number(term)
        if term.field in TEXTS:
            return self.by_words(term, term.field)
        if term.field:
            return self.by_choice(term)
        return self.by_words(term, "name") | self.by_words(term, "text") | self.by_choice(term)

    def _fault(self, term: Term) -> str | None:
        field, value = term.field, term.value
        if field and field not in FIELDS:
            return message("unknown-field", field=field, hint=hint(field, FIELDS), fields=listing(FIELDS))
        if not words(value) and not (term.quoted and self.card_keys([name_key(value)])):
            return message("no-value", field=field, operator=term.operator) if field else message("no-word")
        if field in NUMBERS:
            if _comparison(term) is None:
                return message("no-number", field=field, value=value)
            if field == "level" and term.operator == ":" and value.isdigit() and int(value) not in (1, 2, 3):
                return message("no-level", value=value)
        elif term.operator != ":":
            return message("not-comparable", field=field, value=value)
        elif field == "set" and not self.choices_in(term):
            return no_such_set(self.catalogue, value)
        elif field in LISTED and not self.choices_in(term):
            values = [listed for _, listed in LISTED[field]]
            elsewhere = next((choice for other in LISTED if (choice := self.choice(other, value))), None)
            near = message("hint", choice=":".join(elsewhere)) if elsewhere else hint(value, values)
            return message("unknown-value", field=field, value=value, hint=near, choices=listing(values, "or"))
        elif PLAYING in self.choices_in(term) and not self.sets_in_play():
            return message("nothing-in-play")
        return None

    def by_choice(self, term: Term) -> set[str]:
        return in_all([self._having(choice) for choice in self.choices_in(term)])

    def _having(self, choice: Choice) -> set[str]:
        if choice == PLAYING:
            return _together(self._having(("set", s.filed_under or s.code)) for s in self.sets_in_play())
        return set(self.catalogue.ids_under(":".join(choice)))

    def _by_number(self, term: Term) -> set[str]:
        """An unknown value matches no comparison."""
        limits = _comparison(term) or []
        return self._under(term.field, "", lambda value: all(_OPERATORS[sign](int(value), n) for sign, n in limits))

    def _under(self, field: str, start: str, fits: Callable[[str], bool]) -> set[str]:
        """The cards that have a value of the field that starts so, and fits."""
        index = self.catalogue.indexed(f"{field}:{start}")
        return _together(ids for key, ids in index.items() if fits(key.partition(":")[2]))

    def by_words(self, term: Term, field: str) -> set[str]:
        """The words in a row, in the singular or plural; unquoted, the last may be the start of a word."""
        key = f"{field} {term.quoted} {term.value}"
        if key not in self._with_words:
            found = self._with_phrase(term, field)
            if field == "name":
                named = self.catalogue.cards_by_key(name_key(term.value), ("name", "number", "short"))
                found |= {card.id for card in named}
            self._with_words[key] = found
        return self._with_words[key]

    def _with_phrase(self, term: Term, field: str) -> set[str]:
        said = words(term.value)
        is_open = bool(said) and not term.quoted and not singular(said[-1]).isdigit()
        holders = [self._with_word(word, field) for word in said]
        if is_open:
            holders[-1] |= self._under(field, said[-1], bool)
        found = in_all(holders)
        # The index knows neither the order of words nor the sign before a number, so those are read off the cards.
        is_signed = signed_words(term.value) != said
        if len(said) == 1 and not is_signed:
            return found
        split = signed_words if is_signed else words
        phrase, is_open = split(term.value), is_open and not is_signed
        cards = self.catalogue.cards_among(found)
        return {c.id for c in cards if any(_has_phrase(split(text), phrase, is_open) for text in texts_of(c, field))}

    def _with_word(self, word: str, field: str) -> set[str]:
        """A word and its plural differ only from the last letter of what they share."""
        stem = singular(word)
        starts = [stem[:-1] or stem, *(spelled for spelled, digit in NUMBER_WORDS.items() if digit == stem)]
        return _together(self._under(field, start, lambda value: singular(value) == stem) for start in starts)


def _has_phrase(text: list[str], phrase: list[str], is_open: bool) -> bool:
    if is_open and f" {' '.join(phrase)}" in f" {' '.join(text)}":
        return True
    return f" {' '.join(map(singular, phrase))} " in f" {' '.join(map(singular, text))} "


def _together(groups: Iterable[Iterable[str]]) -> set[str]:
    return {id for group in groups for id in group}


def in_all(groups: list[set[str]]) -> set[str]:
    """With no groups, nothing."""
    found = groups[0] if groups else set()
    for group in groups[1:]:
        found = found & group
    return found


def _comparison(term: Term) -> list[tuple[str, int]] | None:
    """The limits that a number must keep to, each an operator and a number."""
    found = re.match(NUMBER, term.value.lower())
    if not found:
        return None
    number = int(found["number"])
    spelled = [part for part in (found["before"], found["after"], found["to"]) if part]
    if not spelled:
        return [("=" if term.operator == ":" else term.operator, number)]
    if len(spelled) > 1 or term.operator != ":":
        return None
    if found["to"]:
        return [(">=", min(number, int(found["to"]))), ("<=", max(number, int(found["to"])))]
    return [(COMPARISONS[spelled[0]], number)]
