"""Writes a Reference into SQLite."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
import sqlite_utils

from bmref.core import Value
from bmref.core.cards.card import KINDS, Card
from bmref.core.questions.search.deeds import deeds
from bmref.core.questions.search.index import search_index
from bmref.core.words import singular, words
from bmref.store.ask_index import ask_index
from bmref.store.ask_tables import ask_rows
from bmref.store.reference import Reference
from bmref.store.schema import CARD_INDEX, TABLES

Row = dict[str, Any]


def build_database(reference: Reference) -> bytes:
    """The whole database file. The same reference gives the same bytes."""
    connection = sqlite3.connect(":memory:")
    db = sqlite_utils.Database(connection, execute_plugins=False)
    rows = _rows(reference)
    for name, (columns, key, foreign_keys) in TABLES.items():
        table = db.create_table(name, columns, pk=key, foreign_keys=list(foreign_keys))
        table.insert_all(({column: row.get(column) for column in columns} for row in rows[name]), batch_size=500)
    db.execute(CARD_INDEX)
    connection.executemany(
        "insert into card_words(rowid, name, name_singular, text, text_singular, subtitle, subtitle_singular)"
        " values (?, ?, ?, ?, ?, ?, ?)",
        ((rowid, *_card_words(card)) for rowid, card in enumerate(reference.cards, 1)),
    )
    connection.commit()
    image = connection.serialize()
    connection.close()
    return image


def _row(value: Value, **columns: Any) -> Row:
    # The record keeps every key, though a value that is written on its own leaves out its defaults.
    record = dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    row = msgspec.structs.asdict(value) | {"record": msgspec.json.encode(record).decode()} | columns
    return row | {"sources": "; ".join(row.get("sources", ()))}


def _rows(reference: Reference) -> dict[str, Iterable[Row]]:
    cards, rulings = reference.cards, reference.rulings
    listed = {card.id for card in cards}
    return {
        "sources": map(_row, reference.sources),
        "chapters": map(_row, reference.chapters),
        "rules": map(_row, reference.rules),
        "sets": map(_row, reference.sets),
        "set_contents": (
            {"set_code": s.code, "kind": k, "in_box": (s.contents or {}).get(k), "known": s.known.get(k, 0)}
            for s in reference.sets
            for k in KINDS
            if k in s.known or k in (s.contents or {})
        ),
        "combinations": map(_row, reference.combinations),
        "cards": (
            _row(
                c, set_code=c.set, icons=None if c.treasure is None else len(c.treasure), mine=bool(c.mine),
                incomplete=bool(c.unknown), unconfirmed=bool(c.unconfirmed),
                text="\n".join(c.printed.values()) or None,
            )
            for c in cards
        ),
        "card_names": (
            {"key": key, "card": c.id, "name": name, "sort": sort}
            for c in cards
            for key, (name, sort) in c.name_keys.items()
        ),
        "card_treasure": (
            {"card": c.id, "treasure": t, "icons": n} for c in cards for t, n in Counter(c.treasure).items()
        ),
        "card_phases": (
            {"card": c.id, "phase": phase}
            for c in cards
            for phase in sorted({*(c.phases or ()), *(p for a in c.abilities for p in a.phases or ())})
        ),
        "card_deeds": ({"card": c.id, "deed": deed} for c in cards for deed in deeds(c)),
        "card_sources": ({"card": c.id, "source": source} for c in cards for source in c.sources),
        "abilities": (
            {"card": c.id, "position": n, "level": a.level, "moment": a.when, "cost": a.cost, "sentence": a.sentence}
            for c in cards
            for n, a in enumerate(c.abilities, 1)
        ),
        "disputes": map(_row, reference.disputes),
        "dispute_rules": ({"dispute": d.id, "rule": rule} for d in reference.disputes for rule in d.rules),
        "rulings": map(_row, rulings),
        "ruling_cards": ({"ruling": r.id, "card": card} for r in rulings for card in r.cards if card in listed),
        "ruling_rules": ({"ruling": r.id, "rule": rule} for r in rulings for rule in r.rules),
        "terms": map(_row, reference.terms),
        "search_index": (
            {"key": key, "ids": "|".join(ids)}
            for key, ids in search_index(cards, reference.rules, reference.terms).items()
        ),
        **ask_rows(ask_index(reference)),
    }  # fmt: skip


def _card_words(card: Card) -> Iterator[str]:
    for parts in (card.names, card.texts, [card.subtitle or ""]):
        folded = [words(part) for part in parts]
        # A character that no query can hold keeps a phrase from running across two names or abilities.
        yield " \ue000 ".join(" ".join(part) for part in folded)
        yield " \ue000 ".join(" ".join(map(singular, part)) for part in folded)
