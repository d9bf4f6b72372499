"""What each field of a query means. Typed text only ever reaches SQLite as a bound, folded value."""

import re
from typing import get_args

from bmref.find.names import no_such_set, set_named
from bmref.find.query import QueryError, Term
from bmref.model.ability import OPEN_PHASES, TREASURES, When
from bmref.model.card import KINDS, ROOM_TYPES
from bmref.model.words import did_you_mean, listing, name_key, singular, words
from bmref.store.library import Library

Condition = tuple[str, tuple[object, ...]]
NUMBERS = {
    "damage": "damage",
    "xp": "xp",
    "health": "health",
    "copies": "copies",
    "players": "min_players",
    "icons": "icons",
}
TEXTS = ("name", "text", "subtitle")
_ABILITY = "id in (select card from abilities where {})"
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
    "is": {
        "advanced": "advanced",
        "epic": "epic",
        "ordinary": "not coalesce(advanced, epic)",
        "explorer": "explorer",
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
FIELDS = (*TEXTS, "set", *CHOICES, *NUMBERS, "level")
# Spellings of a comparison that a shell leaves alone.
_PREFIXES = {"gt": ">", "ge": ">=", "lt": "<", "le": "<=", "ne": "!="}
_SUFFIXES = {"+": ">=", "-": "<="}


def condition(term: Term, query: str, library: Library) -> Condition:
    def refuse(message: str) -> QueryError:
        return QueryError(query, term.start, term.end, message)

    field = (term.field or "").lower()
    if field and field not in FIELDS:
        raise refuse(f'"{term.field}" is no field.{did_you_mean(field, FIELDS)} The fields are {listing(FIELDS)}.')
    if not words(term.value) and not (term.quoted and library.cards_by_key(name_key(term.value))):
        raise refuse(
            f"{field}{term.operator} needs a value right after it." if field else "This phrase has no word in it."
        )
    if field in NUMBERS or field == "level":
        compared = _comparison(NUMBERS.get(field, "level"), term)
        if compared is None:
            raise refuse(f'"{term.value}" is no number. Write {field}=3, {field}:3+, {field}:lt3 or {field}:2..4.')
        if field == "level" and term.operator in ":=" and term.value.isdigit() and term.value not in ("1", "2", "3"):
            raise refuse(f"A miniboss has no level {term.value}; its levels are 1, 2 and 3.")
        return (_ABILITY.format(compared[0]), compared[1]) if field == "level" else compared
    if term.operator not in ":=":
        raise refuse(f"{field} cannot be compared. Write {field}:{term.value}, or -{field}:{term.value} for the rest.")
    if field == "set":
        if card_set := set_named(library.sets.values(), term.value):
            return "set_code = ?", (card_set.code,)
        raise refuse(no_such_set(library, term.value))
    if field in CHOICES:
        if choice := chosen(field, term.value):
            return CHOICES[field][choice], ()
        other = next((f" Did you mean {f}:{c}?" for f in CHOICES if (c := chosen(f, term.value))), "")
        hint = other or did_you_mean(term.value, CHOICES[field])
        raise refuse(f'"{term.value}" does not go with {field}:.{hint} It takes {listing(CHOICES[field], "or")}.')
    return text_condition(term, (field,) if field else ("name", "text"))


def chosen(field: str, value: str) -> str | None:
    key = name_key(value)
    return next((c for c in CHOICES[field] if key in (k := name_key(c), f"{k}s", f"{k}es")), None)


def _comparison(column: str, term: Term) -> Condition | None:
    value, number = term.value.lower(), "([0-9]{1,9})"
    plain = term.operator in ":="
    if found := re.fullmatch(number, value):
        return f"{column} {'=' if plain else term.operator} ?", (int(found[1]),)
    if plain and (found := re.fullmatch(rf"{number}\.\.{number}", value)):
        return f"{column} between ? and ?", tuple(sorted(map(int, found.groups())))
    if plain and (found := re.fullmatch(f"({'|'.join(_PREFIXES)}){number}", value)):
        return f"{column} {_PREFIXES[found[1]]} ?", (int(found[2]),)
    if plain and (found := re.fullmatch(f"{number}([+-])", value)):
        return f"{column} {_SUFFIXES[found[2]]} ?", (int(found[1]),)
    return None


def text_condition(term: Term, columns: tuple[str, ...]) -> Condition:
    """The words in a row, in the singular or plural; unquoted, the last may be the start of a word."""
    said = words(term.value)
    singulars = " ".join(f"{column}_singular" for column in columns)
    match = f'{{{singulars}}}: "{" ".join(map(singular, said))}"'
    if said and not term.quoted and not singular(said[-1]).isdigit():
        match += f' OR {{{" ".join(columns)}}}: "{" ".join(said)}" *'
    sql = "rowid in (select rowid from card_words where card_words match ?)"
    if "name" not in columns:
        return sql, (match,)
    return f"{sql} or id in (select card from card_names where key = ?)", (match, name_key(term.value))
