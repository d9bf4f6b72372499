"""A cell's text to a value and back, in English or Polish, as people type it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeVar

from bmref.model.ability import OPEN_PHASES, TREASURES
from bmref.model.card import MAX_ICONS, MAX_NAME
from bmref.model.fields import COLUMNS, WORDING
from bmref.model.words import did_you_mean, listing, name_key, words

T = TypeVar("T")
MAX_TEXT = 5000


class Unreadable(ValueError):
    """The message is the mend."""


def _spellings(meanings: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, spellings in meanings.items() for word in spellings.split()}


_HEADERS = {name_key(column): column for column in COLUMNS} | _spellings(
    {
        "id": "number cardid cardnumber numer",
        "name": "cardname nazwa",
        "set": "zestaw dodatek",
        "kind": "cardkind rodzaj",
        "copies": "quantity qty kopie",
        "treasure": "treasures skarb",
        "room_type": "type typ typkomnaty",
        "advanced": "wypasna",
        "damage": "dmg obrazenia",
        "health": "hp zdrowie",
        "epic": "legendarny",
        "phases": "phase faza fazy",
        "text": "ability tekst",
        "level1": "levelone poziom1",
        "level2": "leveltwo poziom2",
        "level3": "levelthree poziom3",
        "aliases": "alias",
    }
)
_KINDS = _spellings(
    {
        "boss": "boss bosses",
        "miniboss": "miniboss minibosses",
        "room": "room rooms komnata komnaty",
        "spell": "spell spells czar czary",
        "hero": "hero heroes bohater bohaterowie",
        "item": "item items przedmiot przedmioty",
    }
)
_ROOM_TYPES = _spellings({
    "monster": "monster monsterroom potwor potwory potworow komnatapotworow",
    "trap": "trap traproom pulapka pulapki pulapek komnatapulapek",
})  # fmt: skip
_TREASURES = _spellings({
    "cleric": "cleric clerics kaplan", "fighter": "fighter fighters wojownik", "mage": "mage mages mag",
    "thief": "thief thieves zlodziej", "explorer": "explorer explorers",
})  # fmt: skip
_PHASES = _spellings({"build": "build budowa budowy", "adventure": "adventure przygoda przygody"})
_TRUTH = _spellings({True: "yes y true t x 1 tak prawda", False: "no n false f 0 nie falsz"})
_ICONS = f"Name each icon, {MAX_ICONS} at most, such as: mage thief, or mage*2. For no icon, write none."
_NOTHING = ("", "-", "–", "—", "?", "na", "n/a", "#n/a", "null", "unknown")


def column_of(header: str) -> str | None:
    return _HEADERS.get(name_key(header)) if header.strip() else None


def _one_of(spellings: Mapping[str, T]) -> Callable[[str], T]:
    def read(text: str) -> T:
        if (key := name_key(text)) in spellings:
            return spellings[key]
        meanings = [str(meaning) for meaning in dict.fromkeys(spellings.values())]
        raise Unreadable(f"Write {listing(meanings, 'or')}.{did_you_mean(text, meanings)}")

    return read


def _truth(*more: tuple[bool, str]) -> Callable[[str], bool]:
    spellings = _TRUTH | _spellings(dict(more)) | {"✓": True, "✔": True}

    def read(text: str) -> bool:
        if (key := name_key(re.sub(r"^([01])[.,]0+$", r"\1", text))) not in spellings or text.startswith("-"):
            raise Unreadable("Write yes or no.")
        return spellings[key]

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
            found += [_one_of(_TREASURES)(icon["name"])] * times
    if not 0 < len(found) <= MAX_ICONS:
        raise Unreadable(_ICONS)
    return tuple(sorted(found, key=list[str](TREASURES).index))


def _phases(text: str) -> tuple[str, ...]:
    if name_key(text) in ("both", "either", "obie"):
        return OPEN_PHASES
    said = [word for word in words(text) if word not in ("and", "or", "i", "lub", "phase", "faza")] or [text]
    found = {_one_of(_PHASES)(word) for word in said}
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
    if len(text) > MAX_NAME or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_ -]*", text):
        raise Unreadable("An id has only letters, digits and hyphens, such as VOV012. Or leave it empty.")
    return text.replace(" ", "")


def _aliases(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_text(MAX_NAME)(name) for name in re.split(r"[;|\n]", text) if name.strip()))


_READERS: dict[str, Callable[[str], object]] = {
    "id": _id, "name": _text(MAX_NAME), "set": _text(MAX_NAME), "kind": _one_of(_KINDS), "copies": _number(1, 999),
    "treasure": _treasure, "room_type": _one_of(_ROOM_TYPES), "damage": _number(0, 999), "xp": _number(0, 999_999),
    "advanced": _truth((True, "advanced wypasna"), (False, "ordinary typowa")), "health": _number(1, 999),
    "epic": _truth((True, "epic legendarny"), (False, "ordinary")), "phases": _phases, "explorer": _truth(),
    "aliases": _aliases, **dict.fromkeys(WORDING, _text(MAX_TEXT, lines=True)),
}  # fmt: skip


def read_cell(column: str, text: str) -> object | None:
    """None for a cell that says nothing."""
    text = unicodedata.normalize("NFC", text).strip().strip("\u200b\ufeff")
    if not text or (column != "name" and text.lower() in _NOTHING):
        return None
    return _READERS[column](text)


def write_cell(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ("; " if column == "aliases" else " ").join(map(str, value)) or "none" * (column == "treasure")
    return "" if value is None else str(value)


# A spreadsheet runs a cell that starts like a formula, so an apostrophe goes first. Control characters are
# written as _x001B_, as a workbook stores them. Reading undoes both.
def protect(text: str) -> str:
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]|_(?=x[0-9A-F]{4}_)", lambda c: f"_x{ord(c[0]):04X}_", text)
    return f"'{text}" if re.match(r"'*[=+\-@\t]", text) else text


def unprotect(text: str) -> str:
    text = re.sub(r"^'(?='*[=+\-@\t])", "", text)
    return re.sub(r"_x(00[0-9A-F]{2})_", lambda code: chr(int(code[1], 16)), text)
