"""A cell's text to a value and back, in English or Polish, as people type it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

from bmref.core.cards.ability import OPEN_PHASES, TREASURES
from bmref.core.cards.card import KINDS, MAX_ICONS, MAX_NAME, ROOM_TYPES
from bmref.core.cards.fields import COLUMNS, MAX_TEXT, VARIABLE, CardField
from bmref.core.cards.polish import POLISH, in_english
from bmref.core.words import did_you_mean, listing, name_key, words

T = TypeVar("T")
_LISTS_OF_NAMES = [name for name, field in COLUMNS.items() if field.form == "names"]


class Unreadable(ValueError):
    """The message is the mend."""


def spellings(meanings: Mapping[T, str]) -> dict[str, T]:
    """From each meaning with its words, to each word's key with its meaning."""
    return {name_key(word): meaning for meaning, said in meanings.items() for word in said.split()}


def game_words(*english: str) -> dict[str, str]:
    """The key of each of these words, of its plural and of its Polish, with the word."""
    plurals = {f"{word}{ending}": word for word in english for ending in ("", "s", "es")}
    return plurals | {polish: word for polish, word in POLISH.items() if word in english}


KIND_WORDS = game_words(*KINDS)
ROOM_TYPE_WORDS = game_words(*ROOM_TYPES) | {f"{room_type}room": room_type for room_type in ROOM_TYPES}
TREASURE_WORDS = game_words(*TREASURES) | {"thieves": "thief"}
PHASE_WORDS = game_words(*OPEN_PHASES)
TICKS = ("x", "✓", "✔", "☑")
# A spreadsheet saves TRUE and FALSE in the language of its user.
_TRUTH = spellings({
    True: f"{' '.join(TICKS)} yes y true t 1 tak prawda ja wahr oui vrai sí verdadero vero verdadeiro waar pravda "
    "sant sand sann tosi igaz doğru истина",
    False: "☐ no n false f 0 nie fałsz nein falsch non faux falso onwaar nepravda falskt falsk usann epätosi hamis "
    "yanlış yanliş ложь",
})  # fmt: skip
_ICONS = f"Name each icon, {MAX_ICONS} at most, such as: mage thief, or mage*2. For no icon, write none."
_NOTHING = ("", "-", "–", "—", "?", "na", "n/a", "#n/a", "null", "unknown")


def says_nothing(text: str) -> bool:
    return text.strip().lower() in _NOTHING


def _one_of(known: Mapping[str, T]) -> Callable[[str], T]:
    def read(text: str) -> T:
        if (key := name_key(in_english(text))) in known:
            return known[key]
        meanings = [str(meaning) for meaning in dict.fromkeys(known.values())]
        raise Unreadable(f"Write {listing(meanings, 'or')}.{did_you_mean(text, meanings)}")

    return read


def _truth(more: Mapping[bool, str]) -> Callable[[str], bool]:
    known = _TRUTH | spellings(more)

    def read(text: str) -> bool:
        if (key := name_key(re.sub(r"^([01])[.,]0+$", r"\1", in_english(text)))) not in known or text.startswith("-"):
            raise Unreadable("Write yes or no.")
        return known[key]

    return read


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text) and most >= 1000:
            raise Unreadable("That mark could part thousands or decimals. Write the digits alone.")
        digits = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", unicodedata.normalize("NFKC", text)).replace(",", ".")
        number = float(digits) if re.fullmatch(r"\+?[0-9]{1,9}(\.[0-9]*)?([eE][+-]?[0-9]{1,2})?", digits) else -1.0
        if not (number.is_integer() and least <= number <= most):
            raise Unreadable(f"Write a whole number from {least} to {most}, or leave it empty.")
        return int(number)

    return read


def _amount(field: CardField) -> Callable[[str], int | str]:
    """A number, perhaps with its unit (900 XP). Where it may vary: * or X, or 1* for one that an ability changes."""
    number = _number(*field.limits)
    units = "|".join(re.escape(unit.strip()) for unit in (field.name, *field.headings.split(",")) if unit)
    unit = re.compile(rf"^({units}):?\s*(?=\d)|(?<=\d)\s*({units})$", re.IGNORECASE)

    def read(text: str) -> int | str:
        if field.may_vary and text.lower() in (VARIABLE, "x", "×", "★", "var", "varies", "variable"):
            return VARIABLE
        if field.may_vary:
            text = re.sub(r"(?<=\d)\s*(\*|\(\*\))$", "", text)
        if field.name == "copies":
            text = re.sub(r"^[x×]\s*|\s*[x×]$", "", text.lower())
        return number(unit.sub("", text))

    return read


def icon_count(text: str) -> int:
    """A cell in the column of one treasure: how many of its icons the card has."""
    if says_nothing(text):
        return 0
    if not any(map(str.isdigit, text)) and name_key(text) in _TRUTH:
        return int(_TRUTH[name_key(text)])
    return _number(0, MAX_ICONS)(text.strip())


def _treasure(text: str) -> tuple[str, ...]:
    if name_key(text) in ("none", "brak"):
        return ()
    found: list[str] = []
    for piece in re.split(r"[,;/+&|\n]| and | i ", text.lower()):
        # A count stands before every name of a piece ("2 mage 1 thief"), or after ("mage*2 thief", "mage 2").
        name = r"(?P<name>[^\W\d_]{3,}?)"
        before, after = (
            rf"\s*(?:(?P<times>\d+)\s*[x×*]?\s*)?{name}\b\s*",
            rf"\s*{name}(?:\s*[x×*]\s*|\s+(?=\d+\s*$)|\b)(?P<times>\d+)?\b\s*",
        )
        pattern = before if re.match(r"\s*\d", piece) else after
        if re.sub(pattern, "", piece).strip():
            raise Unreadable(_ICONS)
        for icon in re.finditer(pattern, piece):
            if not 0 < (times := int((icon["times"] or "1")[:3])) <= MAX_ICONS:
                raise Unreadable(_ICONS)
            found += [_one_of(TREASURE_WORDS)(icon["name"])] * times
    if not 0 < len(found) <= MAX_ICONS:
        raise Unreadable(_ICONS)
    return tuple(sorted(found, key=list[str](TREASURES).index))


def _phases(text: str) -> tuple[str, ...]:
    if name_key(text) in ("both", "either", "any", "obie"):
        return OPEN_PHASES
    said = [word for word in words(text) if word not in ("and", "or", "i", "lub", "phase", "faza")] or [text]
    found = {_one_of(PHASE_WORDS)(word) for word in said}
    return tuple(phase for phase in OPEN_PHASES if phase in found)


def _text(longest: int, *, lines: bool = False) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > longest:
            raise Unreadable(f"Shorten it to {longest} characters.")
        if re.search("[\0\ud800-\udfff]", text):
            raise Unreadable("It holds a character that is not text. Type it again.")
        return re.sub(r"\r\n?", "\n", text) if lines else " ".join(text.split())

    return read


def _id(text: str) -> str:
    text = re.sub(r"^#\s*|(?<=\d)\s*/\s*\d+$", "", text)  # as in #27 and 27/96
    if len(text) > MAX_NAME or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_ -]*", text):
        raise Unreadable("An id has only letters, digits and hyphens, such as VOV012. Or leave it empty.")
    return text.replace(" ", "")


def _aliases(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_text(MAX_NAME)(name) for name in re.split(r"[;|\n]", text) if name.strip()))


def _reader(field: CardField) -> Callable[[str], object]:
    """By the field's form, for a column that has no words of its own."""
    if field.form == "number":
        return _amount(field)
    if field.form == "choice":
        return _one_of({name_key(choice): choice for choice in field.choices})
    by_form: dict[str, Callable[[str], object]] = {
        "name": _text(MAX_NAME),
        "wording": _text(MAX_TEXT, lines=True),
        "effect": _text(MAX_TEXT, lines=True),
        "flag": _truth({}),
        "names": _aliases,
    }
    return by_form[field.form]


_OWN_WORDS: dict[str, Callable[[str], object]] = {
    "id": _id,
    "kind": _one_of(KIND_WORDS),
    "treasure": _treasure,
    "room_type": _one_of(ROOM_TYPE_WORDS),
    "advanced": _truth({True: "advanced", False: "ordinary"}),
    "epic": _truth({True: "epic", False: "ordinary"}),
    "phases": _phases,
}
_READERS = {column: _OWN_WORDS.get(column) or _reader(field) for column, field in COLUMNS.items()}


def read_cell(column: str, text: str) -> object | None:
    """None for a cell that says nothing."""
    text = unicodedata.normalize("NFC", text).strip().strip("\u200b\ufeff")
    if not text or (column != "name" and says_nothing(text)):
        return None
    return _READERS[column](text)


def write_cell(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ("; " if column in _LISTS_OF_NAMES else " ").join(map(str, value)) or "none" * (column == "treasure")
    return "" if value is None else str(value)


_FORMULA_START = r"([=+\-@\t]|#[A-Z]|Err:)"


# A spreadsheet acts on a cell that starts like a formula or its error, so an apostrophe goes first. Control
# characters are written as _x001B_, as a workbook stores them. Reading undoes both.
def protect(text: str) -> str:
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]|_(?=x[0-9A-F]{4}_)", lambda c: f"_x{ord(c[0]):04X}_", text)
    return f"'{text}" if re.match(f"'*{_FORMULA_START}", text) else text


def unprotect(text: str) -> str:
    text = re.sub(f"^'(?='*{_FORMULA_START})", "", text)
    return re.sub(r"_x(00[0-9A-F]{2})_", lambda code: chr(int(code[1], 16)), text)
