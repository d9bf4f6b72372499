"""Reads data/ into typed records. A wrong key or type is refused with its file, record and field."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import CardFacts
from bmref.core.cards.rules import ChapterFacts, DisputeFacts, RuleFacts, RulingFacts, Source, Term
from bmref.core.cards.sets import Combination, SetFacts
from bmref.core.errors import DataError
from bmref.core.own.phrases import Phrases
from bmref.core.questions.ask.terms import Slang

T = TypeVar("T")


class CardEntry(Value, frozen=True):
    """A card in data/cards. Its set is its file's name, unless it gives one."""

    set: str
    revision: int  # an entry takes the place of one with the same id and a lower revision
    facts: CardFacts
    file: str  # such as cards/VOV.toml


class Data(Value, frozen=True):
    sources: list[Source]
    sets: list[SetFacts]
    combinations: list[Combination]
    entries: list[CardEntry]  # those that a later revision replaces too
    chapters: dict[str, ChapterFacts]  # by file name, in reading order
    rulings: list[RulingFacts]
    disputes: list[DisputeFacts]
    terms: list[Term]
    slang: Slang
    phrases: Phrases

    @property
    def cards(self) -> list[CardEntry]:
        """The latest entry of each card. Two of one revision are both kept, for the check to refuse.

        It has the sources of the earlier ones too, so that an owner's name need stand in no file but their own.
        """
        by_id: dict[str, list[CardEntry]] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.revision):
            earlier = by_id.get(entry.facts.id, [])
            if earlier:
                sources = tuple(dict.fromkeys(earlier[-1].facts.sources + entry.facts.sources))
                entry = replace(entry, facts=replace(entry.facts, sources=sources))
            by_id[entry.facts.id] = [*(other for other in earlier if other.revision == entry.revision), entry]
        return [entry for latest in by_id.values() for entry in latest]


@lru_cache(maxsize=64)
def _parsed(text: str) -> dict[str, Any]:
    """An import reads data/ twice: to check the user's cards against it, and to build the database."""
    return tomllib.loads(text)


def read_data(folder: Path) -> Data:
    reader = _Reader(folder)
    data = Data(
        sources=reader.records("sources.toml", "source", Source),
        sets=reader.records("sets.toml", "set", SetFacts),
        combinations=reader.records("combinations.toml", "combination", Combination),
        entries=[],
        chapters={
            file: chapter
            for file in sorted(f"rules/{path.name}" for path in folder.glob("rules/*.toml"))
            if (chapter := reader.chapter(file))
        },
        rulings=reader.records("rulings.toml", "ruling", RulingFacts),
        disputes=reader.records("disputes.toml", "dispute", DisputeFacts),
        terms=reader.records("glossary.toml", "term", Term),
        slang=reader.convert(reader.toml("slang.toml"), Slang, "slang.toml: top level") or Slang((), (), {}),
        phrases=reader.phrases(),
    )
    # A set's own file comes before those that add to it.
    files = sorted(folder.glob("cards/*.toml"), key=lambda path: path.stem)
    entries = [entry for path in files for entry in reader.cards(path, [s.code for s in data.sets])]
    if reader.problems:
        raise DataError(reader.problems)
    return replace(data, entries=entries)


def read_phrases(folder: Path) -> Phrases:
    reader = _Reader(folder)
    phrases = reader.phrases()
    if reader.problems:
        raise DataError(reader.problems)
    return phrases


class _Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[str] = []

    def toml(self, file: str) -> dict[str, Any]:
        try:
            return dict(_parsed((self.folder / file).read_text("utf-8-sig")))
        except (OSError, ValueError) as error:
            self.problems.append(f"{file}: {error}")
            return {}

    def convert(self, record: object, kind: type[T], where: str) -> T | None:
        try:
            return msgspec.convert(record, kind)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at ")
            field = re.sub(r"`|\$\.?|key` in ", "", path)
            self.problems.append(f"{where}: {field + ': ' if field else ''}{problem}")
            return None

    def records(self, file: str, table: str, kind: type[T]) -> list[T]:
        document = self.toml(file)
        records = self._table(file, table, document, kind)
        self.problems += [f"{file}: top level: unknown key `{key}`" for key in document]
        return records

    def cards(self, path: Path, codes: list[str]) -> Iterator[CardEntry]:
        file = f"cards/{path.name}"
        for n, row in enumerate(self.records(file, "card", dict[str, Any]), 1):
            where, facts = f"{file}: {row.get('id') or f'card {n}'}", dict(row)
            code = self.convert(facts.pop("set", path.stem), str, f"{where}: set")
            revision = self.convert(facts.pop("revision", 0), int, f"{where}: revision")
            if path.stem in codes and code != path.stem:
                self.problems.append(f"{where}: `set` is {code}, but this file is for {path.stem}")
            if card := self.convert(facts, CardFacts, where):
                yield CardEntry(code or "", revision or 0, card, file)

    def phrases(self) -> Phrases:
        return self.convert(self.toml("phrases.toml"), Phrases, "phrases.toml: top level") or Phrases({}, (), ())

    def chapter(self, file: str) -> ChapterFacts | None:
        document = self.toml(file)
        rules = self._table(file, "rule", document, RuleFacts)
        chapter = self.convert(document, ChapterFacts, f"{file}: top level")
        return chapter and replace(chapter, rules=tuple(rules))

    def _table(self, file: str, table: str, document: dict[str, Any], kind: type[T]) -> list[T]:
        rows = self.convert(document.pop(table, []), list[dict[str, Any]], f"{file}: {table}") or []
        found = (
            self.convert(row, kind, f"{file}: {row.get('id') or row.get('code') or row.get('name') or f'{table} {n}'}")
            for n, row in enumerate(rows, 1)
        )
        return [record for record in found if record is not None]
