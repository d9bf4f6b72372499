"""The one table of a card's fields. It drives the database, search, sheets, the user's store and `bmref add`.

A new field is an attribute of `Card` and of `Entry`, and a row here.
"""

from typing import Any, Literal

from bmref.core import Value
from bmref.core.cards.ability import OPEN_PHASES, TREASURES
from bmref.core.cards.card import KINDS, ROOM_TYPES, STATS, Card, Kind

# A name is one line and wording may be several. `choices` and `names` are lists.
Form = Literal["name", "wording", "effect", "number", "flag", "choice", "choices", "names"]

MAX_TEXT = 5000  # characters, in wording or an effect
VARIABLE = "*"  # in place of a number that the card's ability sets


class CardField(Value, frozen=True):
    name: str
    form: Form
    help: str = ""  # what to type, for `bmref add --help`
    kinds: tuple[Kind, ...] = KINDS  # the kinds of card that have it
    choices: tuple[str, ...] = ()
    limits: tuple[int, int] = (0, 999)  # of a number
    may_vary: bool = False  # the number may be VARIABLE
    headings: str = ""  # what else a sheet may call its column, in English or Polish, parted by commas
    in_sheets: bool = True  # the user may enter it
    in_database: bool = True  # it is a column of the table `cards`
    searched_as: str | None = None  # the word for a number in a query, where that is not its name


def _having(stat: str) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if stat in STATS[kind])


def _level(number: int, word: str) -> CardField:
    return CardField(
        f"level{number}", "wording", f"A miniboss's Level {word}, as printed.", ("miniboss",), in_database=False,
        headings=f"level {word}, lvl {number}, lv {number}, level {number} text, poziom {number}",
    )  # fmt: skip


def _effect(number: int, word: str) -> CardField:
    return CardField(
        f"effect{number}", "effect", f"What a miniboss's Level {word} does.", ("miniboss",), in_database=False,
        headings=f"level {number} effect, level {word} effect, effect level {number}, efekt {number}",
    )  # fmt: skip


# In the order of a sheet's columns.
FIELDS = (
    CardField(
        "id", "name", "Its collector number.",
        headings="number, card id, card number, card no, card nr, collector number, numer, numer karty",
    ),
    CardField("name", "name", "As printed.", headings="card name, nazwa, nazwa karty, card title, title, card"),
    CardField(
        "set", "name", "A new name makes a new set.", in_database=False,
        headings="expansion, set name, set code, zestaw, dodatek",
    ),
    CardField(
        "kind", "choice", "boss, miniboss, room, spell, hero or item.", choices=KINDS, headings="card kind, rodzaj"
    ),
    CardField(
        "copies", "number", "How many the box has.", limits=(1, 999),
        headings="quantity, qty, count, amount, number of copies, no of copies, kopie, ilość, liczba",
    ),
    CardField(
        "treasure", "choices", 'Such as "mage thief", "mage*2" or none.', _having("treasure"), TREASURES,
        headings="treasures, treasure type, treasure icons, skarb, skarby", in_database=False,
    ),
    CardField("room_type", "choice", "monster or trap.", _having("room_type"), ROOM_TYPES, headings="typ komnaty"),
    CardField("advanced", "flag", "A room.", _having("advanced"), headings="wypasna"),
    CardField(
        "damage", "number", "As printed; * if it varies.", _having("damage"), may_vary=True, headings="dmg, obrażenia"
    ),
    CardField("xp", "number", "As printed.", _having("xp"), limits=(0, 999_999), headings="exp, experience, pd"),
    CardField("health", "number", "As printed.", _having("health"), limits=(1, 999), headings="hp, zdrowie"),
    CardField("epic", "flag", "A Hero.", _having("epic"), headings="legendarny"),
    CardField(
        "phases", "choices", "A Spell: build, adventure or both.", _having("phases"), OPEN_PHASES,
        headings="phase, spell phase, faza, fazy", in_database=False,
    ),
    CardField("explorer", "flag", "It bears the symbol.", headings="explorer symbol"),
    CardField(
        "text", "wording", "The printed wording.",
        headings="ability, abilities, description, wording, card text, rules text, ability text, tekst, opis",
    ),
    _level(1, "One"),
    _level(2, "Two"),
    _level(3, "Three"),
    CardField("aliases", "names", "Other names, parted by ;", headings="alias", in_database=False),
    CardField(
        "effect", "effect", 'What it does, such as "like Goblin Armory". `bmref effects` lists the phrases.',
        headings="effects, efekt", in_database=False,
    ),
    _effect(1, "One"),
    _effect(2, "Two"),
    _effect(3, "Three"),
    CardField("hero_type", "choice", kinds=("hero",), choices=("dark", "hybrid"), in_sheets=False),
    CardField("min_players", "number", kinds=("hero",), in_sheets=False, searched_as="players"),
)  # fmt: skip

COLUMNS = {field.name: field for field in FIELDS if field.in_sheets}
WORDING = tuple(field.name for field in FIELDS if field.form == "wording")
# Each column that teaches the oracle, with the level that it is about.
EFFECTS: dict[str, Literal[1, 2, 3] | None] = {"effect": None, "effect1": 1, "effect2": 2, "effect3": 3}
DATABASE_COLUMNS = {
    field.name: int if field.form in ("number", "flag") else str for field in FIELDS if field.in_database
}
# For a query: the column of each word that takes a number, and the columns that `is:` takes.
SEARCHED_NUMBERS = {
    field.searched_as or field.name: field.name for field in FIELDS if field.form == "number" and field.in_database
}
SEARCHED_FLAGS = tuple(field.name for field in FIELDS if field.form == "flag" and field.in_database)


def value_of(card: Card, column: str) -> Any:
    """A card's value as a sheet gives it."""
    return VARIABLE if column == "damage" and card.variable_damage else getattr(card, column)
