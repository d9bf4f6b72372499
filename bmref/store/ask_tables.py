"""The index behind `ask`, as the database holds it. A question reads only the rows that it needs."""

import sqlite3
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import msgspec

from bmref.core.questions.ask.index import Candidate, Grammar, Lexicon, Posting, WholeIndex
from bmref.core.questions.ask.terms import Name


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def ask_rows(index: WholeIndex) -> dict[str, list[dict[str, Any]]]:
    """By table."""
    return {
        "ask_terms": [
            {"term": term, "rarity": posting.rarity, "postings": _json(posting.weights)}
            for term, posting in index.postings.items()
        ],
        "ask_names": [{"key": key, "record": _json(name)} for key, name in index.names.items()],
        "ask_phrasings": [{"rule": rule, "phrasings": _json(each)} for rule, each in index.phrasings.items()],
        "ask_settings": [
            {"name": "lexicon", "value": _json(index.lexicon)},
            {"name": "grammar", "value": _json(index.grammar)},
            {"name": "candidates", "value": _json(index.candidates)},
            *({"name": f"sayings:{start}", "value": _json(group)} for start, group in index.sayings.items()),
        ],
    }


class AskTables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def _rows(self, table: str, column: str, keys: Iterable[str] | None) -> list[Any]:
        if keys is None:
            return self._connection.execute(f"select * from {table} order by {column}").fetchall()
        sql = f"select * from {table} where {column} in (select value from json_each(?))"
        return self._connection.execute(sql, (_json(list(keys)),)).fetchall()

    @cached_property
    def lexicon(self) -> Lexicon:
        return msgspec.json.decode(self._rows("ask_settings", "name", ["lexicon"])[0][1], type=Lexicon)

    @cached_property
    def grammar(self) -> Grammar:
        return msgspec.json.decode(self._rows("ask_settings", "name", ["grammar"])[0][1], type=Grammar)

    @cached_property
    def candidates(self) -> dict[str, Candidate]:
        return msgspec.json.decode(self._rows("ask_settings", "name", ["candidates"])[0][1], type=dict[str, Candidate])

    def names(self, keys: Iterable[str] | None = None) -> dict[str, Name]:
        """Those with these keys, or all."""
        return {key: msgspec.json.decode(record, type=Name) for key, record in self._rows("ask_names", "key", keys)}

    def sayings(self, starts: Iterable[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for _, group in self._rows("ask_settings", "name", (f"sayings:{start}" for start in starts)):
            found |= msgspec.json.decode(group)
        return found

    def postings(self, terms: Iterable[str] | None = None) -> dict[str, Posting]:
        """Those of these terms, or all."""
        rows = self._rows("ask_terms", "term", terms)
        return {term: Posting(rarity, msgspec.json.decode(weights)) for term, rarity, weights in rows}

    def rarities(self, terms: Iterable[str]) -> dict[str, float]:
        sql = "select term, rarity from ask_terms where term in (select value from json_each(?))"
        return dict(self._connection.execute(sql, (_json(list(terms)),)).fetchall())

    def phrasings(self, rules: Iterable[str] | None = None) -> dict[str, list[list[str]]]:
        """Those of these rules, or all."""
        return {rule: msgspec.json.decode(each) for rule, each in self._rows("ask_phrasings", "rule", rules)}

    def terms_from(self, start: str) -> list[str]:
        sql = "select term from ask_terms where term glob ? and term not glob '*[ :]*' order by rarity, term"
        return [term for (term,) in self._connection.execute(sql, (f"{start}*",))]

    def names_from(self, start: str) -> list[str]:
        sql = "select key from ask_names where key glob ? order by key"
        return [key for (key,) in self._connection.execute(sql, (f"{start}*",))]

    def whole(self) -> WholeIndex:
        rows = self._connection.execute("select substr(name, 9), value from ask_settings where name glob 'sayings:*'")
        sayings = {start: msgspec.json.decode(group) for start, group in rows}
        return WholeIndex(
            self.lexicon, self.grammar, sayings, self.names(), self.candidates, self.postings(), self.phrasings()
        )
