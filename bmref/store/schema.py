"""The database's tables. `record` holds each row's whole typed value as JSON, so one read gives one value."""

from typing import Any

from bmref.core.cards.fields import DATABASE_COLUMNS

# Columns, primary key, and foreign keys as (column, table, column there).
Table = tuple[dict[str, Any], str | tuple[str, ...], list[tuple[str, str, str]]]
_CARD = ("card", "cards", "id")
_RULE = ("rule", "rules", "id")
_RULING = ("ruling", "rulings", "id")

# Exported tables are public, so the released columns keep their order and a new field comes after them.
_RELEASED_ORDER = (
    "id", "name", "set_code", "kind", "copies", "room_type", "hero_type", "advanced", "epic", "explorer", "damage",
    "xp", "health", "min_players", "icons", "incomplete", "unconfirmed", "mine", "text", "record",
)  # fmt: skip
_DERIVED = {"set_code": str, "icons": int, "incomplete": int, "unconfirmed": int, "mine": int, "record": str}
_CARD_COLUMNS = dict.fromkeys(_RELEASED_ORDER) | DATABASE_COLUMNS | _DERIVED

TABLES: dict[str, Table] = {
    "sources": ({"id": str, "title": str, "credit": str, "authority": str, "record": str}, "id", []),
    "chapters": ({"id": str, "number": int, "title": str, "record": str}, "id", []),
    "rules": (
        {"id": str, "number": str, "chapter": str, "title": str, "text": str, "sources": str, "edition": str,
         "authority": str, "record": str},
        "id", [("chapter", "chapters", "id")],
    ),
    "sets": ({"code": str, "name": str, "category": str, "year": int, "record": str}, "code", []),
    "set_contents": (
        {"set_code": str, "kind": str, "in_box": int, "known": int},
        ("set_code", "kind"), [("set_code", "sets", "code")],
    ),
    "combinations": (
        {"row": int, "goal": str, "start": str, "adds": str, "rule": str, "record": str},
        "row", [("adds", "sets", "code"), _RULE],
    ),
    "cards": (_CARD_COLUMNS, "id", [("set_code", "sets", "code")]),
    "card_names": ({"key": str, "card": str, "name": str, "sort": str}, ("key", "card"), [_CARD]),
    "card_treasure": ({"card": str, "treasure": str, "icons": int}, ("card", "treasure"), [_CARD]),
    "card_phases": ({"card": str, "phase": str}, ("card", "phase"), [_CARD]),
    "card_deeds": ({"card": str, "deed": str}, ("card", "deed"), [_CARD]),
    "card_sources": ({"card": str, "source": str}, ("card", "source"), [_CARD, ("source", "sources", "id")]),
    "abilities": (
        {"card": str, "position": int, "level": int, "moment": str, "cost": str, "sentence": str},
        ("card", "position"), [_CARD],
    ),
    "disputes": ({"id": str, "title": str, "confidence": str, "recommendation": str, "record": str}, "id", []),
    "dispute_rules": (
        {"dispute": str, "rule": str}, ("dispute", "rule"), [("dispute", "disputes", "id"), _RULE],
    ),
    "rulings": (
        {"id": str, "question": str, "answer": str, "sources": str, "authority": str, "dispute": str,
         "record": str},
        "id", [("dispute", "disputes", "id")],
    ),
    "ruling_cards": ({"card": str, "ruling": str}, ("card", "ruling"), [_CARD, _RULING]),
    "ruling_rules": ({"ruling": str, "rule": str}, ("ruling", "rule"), [_RULING, _RULE]),
    "terms": ({"name": str, "definition": str, "polish": str, "record": str}, "name", []),
    "search_index": ({"key": str, "ids": str}, "key", []),
    "ask_terms": ({"term": str, "rarity": float, "postings": str}, "term", []),
    "ask_names": ({"key": str, "record": str}, "key", []),
    "ask_phrasings": ({"rule": str, "phrasings": str}, "rule", []),
    "ask_settings": ({"name": str, "value": str}, "name", []),
}  # fmt: skip

# For those who query an export: folded words and their singular forms (see core/words.py), by the rowid of the card.
CARD_INDEX = """
create virtual table card_words using fts5(
  name, name_singular, text, text_singular, subtitle, subtitle_singular,
  content='', tokenize='unicode61 remove_diacritics 0'
)"""
