"""What a browser stores: the terminal's own files, as texts by name.

The first release kept other formats under other names. Those are read until the file is stored, and never written.
"""

import json
import re
from collections.abc import Callable
from typing import Any

import msgspec

from bmref.core import Value
from bmref.core.cards.card import MAX_NAME
from bmref.core.cards.catalogue import Catalogue
from bmref.core.errors import BadInput
from bmref.core.own.house import NO_RULINGS, StoredHouse, read_house
from bmref.core.own.merging import read_card_file
from bmref.core.own.my_cards import NO_CARDS, OwnCards, read_cards
from bmref.core.questions.oracle.house import Answer
from bmref.core.versioned import Damaged, Newer

Texts = dict[str, str]
FIRST_NAMES = {"table": "bmrefTable", "house": "bmrefHouse", "cards": "bmrefCards"}
_CALLED = {"table": "your table", "house": "your house rulings", "cards": "your cards"}


class Opened(Value, frozen=True):
    """What was found under one name."""

    value: Any = None  # None if there is nothing that can be read
    warning: str = ""
    newer: bool = False  # a later version wrote it, so it must stay as it is
    migrated: bool = False


def parsed(text: str) -> Any:
    try:
        return json.loads(text.removeprefix("\ufeff"))
    except ValueError:
        raise Damaged("it is not JSON") from None


def cause(error: BadInput, document: Any = None) -> str:
    """Why a file is damaged. The reader gives a path, such as $.cards[0].room_type, which is put into words."""
    text = str(error)
    if not re.match("(Expected|Invalid|Object) ", text):
        return text
    keys = re.findall(r"field `(\w+)", text) or re.findall(r"\.(\w+)", text.partition("`$")[2])
    whose, place = "", re.search(r"`\$\.cards\[(\d+)\]", text)
    if place and document and document["format"] == NO_CARDS.format:
        card = document["cards"][int(place[1])]
        name = card.get("name") if isinstance(card, dict) else None
        whose = f" of {name[:MAX_NAME]}" if isinstance(name, str) else f" of card {int(place[1]) + 1}"
    return f"the entry “{keys[-1].replace('_', ' ')}”{whose} is wrong" if keys else "it is not laid out as it should be"


def as_text(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value))


def opened(texts: Texts, name: str, read: Callable[[Any], Any], migrate: Callable[[Any], Any]) -> Opened:
    """`read` takes the JSON of a file, and `migrate` the value that the first release stored."""
    called = _CALLED[name]
    try:
        if name in texts:
            return Opened(read(parsed(texts[name])))
        if FIRST_NAMES[name] in texts:
            return Opened(migrate(first_value(texts[FIRST_NAMES[name]])), migrated=True)
    except Newer:
        warning = f"A newer version of this site stored {called}. That is left as it is, so changes here are not kept."
        return Opened(warning=warning, newer=True)
    except BadInput as error:
        return Opened(
            warning=f"What this browser stored of {called} is set aside, since it is damaged: {cause(error)}."
        )
    return Opened()


def first_value(text: str) -> Any:
    stored = parsed(text)
    if not (isinstance(stored, dict) and stored.get("version") == 1 and isinstance(stored.get("value"), dict)):
        raise Damaged("it is not laid out as version 1 was")
    return stored["value"]


def to_store(texts: Texts, name: str, found: Opened, text: str) -> Texts:
    """The texts to write so that `name` holds this one. A damaged text is copied aside first."""
    if found.newer:
        return {}
    aside = {f"{name}-damaged": texts[name]} if found.warning and name in texts else {}
    return aside | {name: text}


def first_cards(built_in: Catalogue, entries: Any) -> OwnCards:
    """From the entries that the first release stored, and put in its links."""
    return read_card_file(built_in, {"format": "bmref-export", "version": 1, "cards": entries})


def open_cards(built_in: Catalogue, texts: Texts) -> Opened:
    return opened(texts, "cards", read_cards, lambda value: first_cards(built_in, value.get("cards")))


def own_cards(built_in: Catalogue, texts: Texts) -> OwnCards:
    own: OwnCards = open_cards(built_in, texts).value or NO_CARDS
    return own


def with_rulings(rulings: dict[str, Any]) -> StoredHouse:
    """A point with any answer but yes or no is open."""
    firm = {point: answer for point, answer in rulings.items() if answer in ("yes", "no")}
    return msgspec.structs.replace(NO_RULINGS, rulings=firm)


def open_house(texts: Texts, built: dict[str, Answer]) -> Opened:
    return opened(texts, "house", read_house, lambda value: with_rulings(built | value))


def house_rulings(texts: Texts, built: dict[str, Answer]) -> dict[str, Answer]:
    """Those that the site was `built` with hold until this device has its own."""
    house: StoredHouse | None = open_house(texts, built).value
    return house.rulings if house else built
