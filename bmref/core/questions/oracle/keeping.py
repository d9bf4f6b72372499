"""Keeping a table: each call takes the content of table.json, and gives what it holds after the change."""

from typing import TYPE_CHECKING, Any

import msgspec

from bmref.core import Value
from bmref.core.cards.catalogue import Catalogue
from bmref.core.questions.oracle.house import house_of
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.records import Records, needed
from bmref.core.table.history import NO_TABLE_FILE, LogEntry, Step, TableFile
from bmref.core.table.stored import restored, stored
from bmref.core.table.table import Table
from bmref.core.versioned import Damaged, upgraded
from bmref.core.words import listing

if TYPE_CHECKING:
    from bmref.core.questions.oracle.table_moves import Moved


class Recorded(Value, frozen=True):
    result: "Moved"  # the verdict. If it has no `table`, nothing was recorded
    before: Table
    file: TableFile
    text: str  # the line of the log


def open_file(catalogue: Catalogue, document: Any) -> TableFile:
    """The JSON of a table.json of any version. It raises Damaged or Newer."""
    from bmref.core.table.version_1 import from_version_1

    present = upgraded(document, NO_TABLE_FILE, {1: lambda old: from_version_1(old, catalogue)})
    try:
        return msgspec.convert(present, TableFile)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None


def table_in(records: Records, file: TableFile) -> Table | None:
    if file.table is None:
        return None
    return restored(file.table, records.catalogue, house_of(records.catalogue, records.rulings()))


def record(records: Records, file: TableFile, words: MoveWords) -> Recorded:
    """Rules on a move, and records it if it is made."""
    from bmref.core.questions.oracle.table_moves import told_move

    before = needed(table_in(records, file))
    result, text = told_move(records, before, words)
    return Recorded(result, before, record_table(file, before, result.table, text) if result.table else file, text)


def record_table(file: TableFile, before: Table, after: Table, text: str) -> TableFile:
    """A move or a correction that leads from the file's table, `before`, to another."""
    if after == before:
        return file
    table = stored(after, before, file.table)
    if file.table and after.game == before.game:
        table["game"] = file.table["game"]  # a set that is lost for now stays in the game
    return file.with_change(table, Step(turn=before.turn.number, text=text))


def record_new(file: TableFile, table: Table) -> TableFile:
    text = f"A new game: {listing(table.player(seat) for seat in range(len(table.seats)))}"
    return file.with_change(stored(table), Step(turn=table.turn.number, text=text, opens=()))


def record_import(file: TableFile, other: TableFile) -> TableFile:
    """The other file's game, with its log, as one step."""
    log: list[LogEntry] = other.log()
    return file.with_change(
        other.table, Step(turn=log[-1].turn if log else 1, text="The table is imported", opens=tuple(log))
    )


def record_clear(file: TableFile) -> TableFile:
    return file.with_change(None, Step(turn=0, text="The table is put away"))
