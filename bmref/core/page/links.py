"""The three files as the short text of a link, so that its QR code is easy to scan.

A common key becomes one letter, and a card that the site or its own words can give again becomes a string.
"""

import json
from typing import Any

import msgspec

from bmref.core.cards.card import Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.stand_in import plain_hero
from bmref.core.page.session import Files
from bmref.core.table.hero import Hero
from bmref.core.table.stored import plain
from bmref.core.versioned import Damaged

# Links that were sent rest on this order, so add only at the end.
_KEYS = (
    "card", "identity", "rooms", "slot", "stacks", "tokens_known", "boss", "name", "bare_souls", "bare_wounds",
    "coins", "scored", "face_down", "this_turn", "miniboss", "level", "leveled", "entrance", "items", "spells",
    "game", "sets", "players", "edition", "seats", "moment", "identities", "kept", "turn", "number", "phase", "town",
    "town_entered", "format", "version", "table", "house", "rulings", "cards", "undo", "redo", "resolved", "ability",
    "unrevealed", "built", "lured", "entered", "rooms_entered", "has_run", "souls_gained",
)  # fmt: skip
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SHORT = {key: _LETTERS[place] for place, key in enumerate(_KEYS)}
_LONG = {letter: key for key, letter in _SHORT.items()}
_DEEPEST = 40


def link_text(files: Files, built_in: Catalogue) -> str:
    def short(value: Any, key: str = "") -> Any:
        if isinstance(value, list):
            return [short(one) for one in value]
        if not isinstance(value, dict):
            return value
        if key == "card":
            words = value["id"] or Hero(msgspec.convert(value, Card)).name
            if _card(words, built_in) == value:
                return words
        return {_SHORT.get(name, name): short(one, name) for name, one in value.items()}

    return json.dumps(short(plain(files)), separators=(",", ":"))


def written_out(value: Any, built_in: Catalogue, key: str = "", depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise Damaged("it is nested too deeply")
    if isinstance(value, list):
        return [written_out(one, built_in, "", depth + 1) for one in value]
    if isinstance(value, dict):
        named: dict[str, Any] = {_LONG.get(name, str(name)): one for name, one in value.items()}
        return {name: written_out(one, built_in, name, depth + 1) for name, one in named.items()}
    return _card(value, built_in) or value if key == "card" and isinstance(value, str) else value


def _card(words: str, built_in: Catalogue) -> Any:
    """As a table stores it. One of an owner's is written whole, since another build of the site may lack it."""
    found = [card for card in built_in.cards_among([words]) if not card.mine]
    return plain(Card(words, found[0].name, found[0].kind, namesake=found[0].namesake) if found else plain_hero(words))
