"""Read-only queries on the database, giving typed values."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from bmref.core.cards.card import Card
from bmref.core.cards.rules import Chapter, Dispute, Rule, Ruling, Source, Term
from bmref.core.cards.sets import CardSet, Combination

if TYPE_CHECKING:
    from bmref.store.ask_tables import AskTables

T = TypeVar("T")
_AMONG = "in (select value from json_each(?))"


def _storable(text: str) -> str:
    """An argument that was not valid UTF-8 holds characters that SQLite refuses."""
    return text.encode(errors="replace").decode()


def _json(values: Iterable[str]) -> str:
    return msgspec.json.encode([_storable(value) for value in values]).decode()


class Library:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._read: dict[tuple[object, ...], list[Any]] = {}  # by query: a table asks for each of its cards often
        self._names: dict[str | None, list[tuple[str, str, str]]] = {}

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        return self._connection.execute(sql, parameters).fetchall()

    def _all(self, kind: type[T], table: str, where: str = "true", *parameters: object) -> list[T]:
        query = (table, where, parameters)
        if query not in self._read:
            rows = self._rows(f"select record from {table} where {where} order by rowid", *parameters)
            self._read[query] = [msgspec.json.decode(record, type=kind) for (record,) in rows]
        return list(self._read[query])

    def _by_id(self, kind: type[T], table: str, ids: Iterable[str], key: str = "id") -> dict[str, T]:
        rows = self._rows(f"select {key}, record from {table} where {key} {_AMONG}", _json(ids))
        return {id: msgspec.json.decode(record, type=kind) for id, record in rows}

    def image(self) -> bytes:
        """The database as a file."""
        return self._connection.serialize()

    def cards(self, where: str = "true", parameters: Sequence[object] = ()) -> list[Card]:
        """Cards in collection order. `where` is bmref's own SQL; typed text goes in `parameters`."""
        return self._all(Card, "cards", where, *parameters)

    def cards_among(self, ids: Iterable[str]) -> list[Card]:
        """In collection order."""
        return self.cards(f"id {_AMONG}", [_json(ids)])

    def cards_by_id(self, ids: Iterable[str]) -> list[Card]:
        """In the order of `ids`, each once."""
        wanted = dict.fromkeys(ids)
        found = self._by_id(Card, "cards", wanted)
        return [found[id] for id in wanted]

    def cards_by_key(self, key: str, sorts: Iterable[str] = ("name", "number")) -> list[Card]:
        named = f"id in (select card from card_names where key = ? and sort {_AMONG})"
        return self.cards(named, (_storable(key), _json(sorts)))

    def names(self, kind: str | None = None) -> list[tuple[str, str, str]]:
        """Every name and alias as (key, name, card id)."""
        if kind not in self._names:
            of_kind = "?1 is null or card in (select id from cards where kind = ?1)"
            sql = f"select key, name, card from card_names where sort = 'name' and ({of_kind}) order by rowid"
            self._names[kind] = self._rows(sql, kind)
        return self._names[kind]

    def names_by_key(self, keys: Iterable[str]) -> list[tuple[str, str, str]]:
        """The names and numbers with these keys, as (key, name, card id)."""
        sql = f"select key, name, card from card_names where key {_AMONG} and sort != 'short' order by rowid"
        return self._rows(sql, _json(keys))

    def ids_under(self, key: str) -> list[str]:
        rows = self._rows("select ids from search_index where key = ?", _storable(key))
        return [id for (ids,) in rows for id in ids.split("|")]

    def indexed(self, start: str) -> dict[str, list[str]]:
        rows = self._rows("select key, ids from search_index where key between ?1 and ?1 || char(0x10ffff)", start)
        return {key: ids.split("|") for key, ids in rows}

    @cached_property
    def sets(self) -> dict[str, CardSet]:
        return {card_set.code: card_set for card_set in self._all(CardSet, "sets")}

    @cached_property
    def combinations(self) -> list[Combination]:
        return self._all(Combination, "combinations")

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {source.id: source for source in self._all(Source, "sources")}

    def chapters(self) -> list[Chapter]:
        return self._all(Chapter, "chapters")

    def rules(self) -> list[Rule]:
        return self._all(Rule, "rules")

    def rules_by_id(self, ids: Iterable[str]) -> dict[str, Rule]:
        return self._by_id(Rule, "rules", ids)

    def rulings(self) -> list[Ruling]:
        return self._all(Ruling, "rulings")

    def rulings_by_id(self, ids: Iterable[str]) -> dict[str, Ruling]:
        return self._by_id(Ruling, "rulings", ids)

    def disputes(self) -> list[Dispute]:
        return self._all(Dispute, "disputes")

    def disputes_by_id(self, ids: Iterable[str]) -> dict[str, Dispute]:
        return self._by_id(Dispute, "disputes", ids)

    def terms(self) -> list[Term]:
        return self._all(Term, "terms")

    def terms_by_name(self, names: Iterable[str]) -> dict[str, Term]:
        return self._by_id(Term, "terms", names, key="name")

    @cached_property
    def ask(self) -> "AskTables":
        from bmref.store.ask_tables import AskTables

        return AskTables(self._connection)
