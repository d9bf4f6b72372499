"""What each field of a query means. Typed text only ever reaches SQLite as a bound, folded value.

site/js/search/fields.js mirrors the class. The tables above it reach the site as data.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import get_args

from bmref.find.messages import message
from bmref.find.names import find_set, hint, no_such_set
from bmref.find.query import QueryError, Term
from bmref.model.ability import OPEN_PHASES, TREASURES, When
from bmref.model.card import KINDS, ROOM_TYPES
from bmref.model.deeds import DEEDS
from bmref.model.fields import SEARCHED_FLAGS, SEARCHED_NUMBERS
from bmref.model.sets import CardSet
from bmref.model.words import listing, name_key, signed_words, singular, words
from bmref.store.library import Library

NUMBERS = SEARCHED_NUMBERS | {"icons": "icons"}
TEXTS = ("name", "text", "subtitle")
_ABILITY = "id in (select card from abilities where {})"
# The cards that have each value of a field, as SQL.
CHOICES: dict[str, dict[str, str]] = {
    "kind": {kind: f"kind = '{kind}'" for kind in KINDS},
    "type": {t: f"'{t}' in (room_type, hero_type)" for t in (*ROOM_TYPES, "dark", "hybrid")},
    "treasure": {
        **{t: f"id in (select card from card_treasure where treasure = '{t}')" for t in TREASURES},
        "none": "icons = 0",
    },
    "phase": {p: f"id in (select card from card_phases where phase = '{p}')" for p in OPEN_PHASES},
    # built-or-uncovered is found by either half.
    "when": {when: _ABILITY.format(f"instr(moment, '{when}')") for when in get_args(When)},
    "does": {deed: f"id in (select card from card_deeds where deed = '{deed}')" for deed in DEEDS},
    "is": {
        **{flag: flag for flag in SEARCHED_FLAGS},
        "ordinary": "not coalesce(advanced, epic)",
        "multi": "kind = 'room' and icons > 1",
        "incomplete": "incomplete",
        "unconfirmed": "unconfirmed",
        "mine": "mine",
    },
    "has": {
        "rulings": "id in (select card from ruling_cards)",
        "ability": _ABILITY.format("true"),
        "text": "text is not null",
    },
}
# A field and one of its values, such as ("kind", "room").
Choice = tuple[str, str]
PLAYING: Choice = ("is", "playing")
_TYPE_LINE: list[Choice] = [
    *((field, value) for field in ("kind", "type") for value in CHOICES[field]),
    *(("is", rank) for rank in ("advanced", "epic", "ordinary")),
]
# The choices of each field that has a list of them. t: is Scryfall's: any word of the type line.
LISTED: dict[str, list[Choice]] = {field: [(field, value) for value in values] for field, values in CHOICES.items()}
LISTED["is"].append(PLAYING)
LISTED["t"] = _TYPE_LINE
FIELDS = (*TEXTS, "set", *LISTED, *NUMBERS, "level")
# Spellings of a comparison that a shell leaves alone: damage:gt3, damage:3+.
COMPARISONS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "!=", "+": ">=", "-": "<="}
NUMBER = r"^(?P<before>gt|ge|lt|le|ne)?(?P<number>[0-9]{1,9})(?:(?P<after>[+-])|(?:\.\.|-)(?P<to>[0-9]{1,9}))?$"


def spellings(sets: Iterable[CardSet]) -> dict[str, dict[str, Choice]]:
    """For each field, the choice that each name key stands for. The field "" has the plain words."""
    plain = [*_TYPE_LINE, *(("treasure", treasure) for treasure in TREASURES), ("is", "explorer")]
    spelled = {
        field: {key: choice for choice in choices for key in _with_plurals(choice[1].replace("-", ""))}
        for field, choices in (LISTED | {"": plain}).items()
    }
    spelled["set"] = {}
    for card_set in sets:
        for name in card_set.names:
            spelled["set"].setdefault(name_key(name), ("set", card_set.code))
            # "vault" and "boss monster" are everyday words here, but "vov" and "crash landing" can only be sets.
            said = words(name)
            if name == card_set.code or (len(said) > 1 and not all(word in spelled[""] for word in said)):
                spelled[""].setdefault(name_key(name), ("set", card_set.code))
    return spelled


def _with_plurals(word: str) -> list[str]:
    return [word, singular(word), f"{word}s", f"{word}es", re.sub("f$", "ves", word)]


class Fields:
    """Finds the cards that one term of a query matches. `playing` names the sets in play, in place of the table's."""

    def __init__(self, library: Library, playing: Sequence[str] = ()) -> None:
        self.library, self.playing = library, playing
        self.spellings = spellings(library.sets.values())

    def card_keys(self, keys: Collection[str]) -> set[str]:
        return {key for key, _, _ in self.library.names_by_key(keys)}

    def takes(self, field: str, value: str) -> bool:
        if field in NUMBERS or field == "level":
            return bool(re.match(NUMBER, value.lower()))
        return self.choice(field, value) is not None

    def choice(self, field: str, value: str) -> Choice | None:
        return self.spellings.get(field, {}).get(name_key(value))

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
        return self.library.card_ids("true", ())

    def sets_in_play(self) -> list[CardSet]:
        from bmref.store.table_store import sets_at_table

        return [find_set(self.library, name) for name in self.playing or sets_at_table(self.library)]

    def matching(self, term: Term, query: str) -> set[str]:
        """Card ids. A term that means nothing is refused."""
        if fault := self._fault(term):
            raise QueryError(query, term, fault)
        if term.field in NUMBERS or term.field == "level":
            return self._by_number(term)
        if term.field in TEXTS:
            return self.by_words(term, [term.field])
        return self.by_choice(term) if term.field else self.by_words(term, ["name", "text"]) | self.by_choice(term)

    def _fault(self, term: Term) -> str | None:
        field, value = term.field, term.value
        if field and field not in FIELDS:
            return message("unknown-field", field=field, hint=hint(field, FIELDS), fields=listing(FIELDS))
        if not words(value) and not (term.quoted and self.card_keys([name_key(value)])):
            return message("no-value", field=field, operator=term.operator) if field else message("no-word")
        if field in NUMBERS or field == "level":
            if _comparison(term) is None:
                return message("no-number", field=field, value=value)
            if field == "level" and term.operator == ":" and value.isdigit() and int(value) not in (1, 2, 3):
                return message("no-level", value=value)
        elif term.operator != ":":
            return message("not-comparable", field=field, value=value)
        elif field == "set" and not self.choices_in(term):
            return no_such_set(self.library, value)
        elif field in LISTED and not self.choices_in(term):
            values = [listed for _, listed in LISTED[field]]
            elsewhere = next((choice for other in LISTED if (choice := self.choice(other, value))), None)
            near = message("hint", choice=":".join(elsewhere)) if elsewhere else hint(value, values)
            return message("unknown-value", field=field, value=value, hint=near, choices=listing(values, "or"))
        elif PLAYING in self.choices_in(term) and not self.sets_in_play():
            return message("nothing-in-play")
        return None

    def by_choice(self, term: Term) -> set[str]:
        found = [self._having(choice) for choice in self.choices_in(term)]
        return set.intersection(*found) if found else set()

    def _having(self, choice: Choice) -> set[str]:
        field, value = choice
        if choice == PLAYING:
            return {card for s in self.sets_in_play() for card in self._having(("set", s.filed_under or s.code))}
        if field == "set":
            return self.library.card_ids("set_code = ?", [value])
        return self.library.card_ids(CHOICES[field][value], ())

    def _by_number(self, term: Term) -> set[str]:
        """An unknown value matches no comparison."""
        limits = _comparison(term) or []
        sql = " and ".join(f"{NUMBERS.get(term.field, 'level')} {operator} ?" for operator, _ in limits)
        return self.library.card_ids(sql if term.field in NUMBERS else _ABILITY.format(sql), [n for _, n in limits])

    def by_words(self, term: Term, columns: list[str]) -> set[str]:
        """The words in a row, in the singular or plural; unquoted, the last may be the start of a word."""
        said = words(term.value)
        singulars = " ".join(f"{column}_singular" for column in columns)
        match = f'{{{singulars}}}: "{" ".join(map(singular, said))}"'
        if said and not term.quoted and not singular(said[-1]).isdigit():
            match += f' OR {{{" ".join(columns)}}}: "{" ".join(said)}" *'
        found = self.library.card_ids("rowid in (select rowid from card_words where card_words match ?)", [match])
        if signed_words(term.value) != said:
            # The index holds no signs, so +1 is told from -1 on the cards that it found.
            cards = self.library.cards_by_id(found)
            found = {card.id for card in cards if _has_signed((*card.names, *card.texts), term.value)}
        if "name" in columns:
            found |= self.library.card_ids("id in (select card from card_names where key = ?)", [name_key(term.value)])
        return found


def _has_signed(texts: Iterable[str], phrase: str) -> bool:
    def spelled(text: str) -> str:
        return f" {' '.join(map(singular, signed_words(text)))} "

    return any(spelled(phrase) in spelled(text) for text in texts)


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
