"""The one table that is remembered in the user's folder."""

from collections.abc import Callable, Collection
from typing import TypeVar

from bmref.api.records import stored_records
from bmref.core import Value
from bmref.core.questions.oracle import keeping
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.records import Records
from bmref.core.table.history import LogEntry, TableFile
from bmref.core.table.stored import cards_on
from bmref.core.table.table import Table
from bmref.core.versioned import Damaged
from bmref.store.database import with_library
from bmref.store.table_store import TABLE

T = TypeVar("T")


def remembered_table() -> Table | None:
    """The table that `bmref table` shows, as a value; None if there is none."""
    return table_in(TABLE.read())


def remembered_log() -> list[LogEntry]:
    """Each change to the remembered game, from its start."""
    return TABLE.read().log()


def table_in(file: TableFile) -> Table | None:
    return _with_records(lambda records: keeping.table_in(records, file))


def record_move(words: MoveWords) -> keeping.Recorded:
    with TABLE.locked():
        file = TABLE.read()
        recorded = _with_records(lambda records: keeping.record(records, file, words))
        if recorded.file is not file:
            TABLE.write(recorded.file)
    return recorded


class Changed(Value, frozen=True):
    file: TableFile  # as it was before
    before: Table | None
    after: Table | None


def change_file(change: Callable[[TableFile, Table | None], TableFile]) -> Changed:
    """The file is locked meanwhile, so that neither of two changes that come at once is lost."""
    with TABLE.locked():
        file = TABLE.read()
        before = after = table_in(file)
        changed = _with_records(lambda _: change(file, before))
        if changed is not file:
            after = table_in(changed)  # first, since a step of a damaged history may lead to a table that does not open
            TABLE.write(changed)
    return Changed(file, before, after)


def import_table(content: bytes, *, dry_run: bool = False) -> Table | None:
    """Makes another table.json the remembered table, undoably, and gives that table. It raises Damaged or Newer."""
    other = TABLE.parse(content)
    table = with_library(lambda library: keeping.table_in(stored_records(library), other))
    if table and not dry_run:
        change_file(lambda file, _: keeping.record_import(file, other))
    return table


def cards_in_play(ids: Collection[str]) -> list[str]:
    """The names of those of these cards that lie on the remembered table."""
    table = remembered_table()
    return list(dict.fromkeys(card.name for card in cards_on(table) if card.id in ids)) if table else []


def _with_records(work: Callable[[Records], T]) -> T:
    try:
        return with_library(lambda library: work(stored_records(library)))
    except Damaged as cause:
        raise TABLE.damaged(str(cause)) from None
