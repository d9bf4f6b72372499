"""The one table that is remembered in the user's folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from bmref.api.storing import Restorer, stored
from bmref.errors import BadInput
from bmref.model.table import Table
from bmref.store.database import with_library
from bmref.store.house_store import remembered_house
from bmref.store.library import Library
from bmref.store.table_store import TABLE, StoredSeat, StoredTable, TableFile

NO_TABLE = "No table is remembered. Start one like this:"
START_ONE = "bmref table new base vov --seat Ann:Draculord --seat Ben:Robobo"


def remembered_table() -> Table | None:
    """The table that `bmref table` shows, as a value; None if there is none."""
    return with_library(lambda library: _restored(library, TABLE.read().table))


def needed(table: Table | None, otherwise: str = "") -> Table:
    """`otherwise` is a sentence on how to ask without a table."""
    if table is None:
        raise BadInput(f"{otherwise} {NO_TABLE}\n  {START_ONE}".lstrip())
    return table


def _restored(library: Library, table: StoredTable | None) -> Table | None:
    if table is None:
        return None
    house = remembered_house(library)
    try:
        return Restorer(library).table(table, house)
    except BadInput as error:
        raise TABLE.damaged(str(error).rstrip(".")) from None


class Keeper:
    """The remembered table while it is locked, so that neither of two changes that come at once is lost."""

    def __init__(self, file: TableFile) -> None:
        self._file = file
        self.table = with_library(lambda library: _restored(library, file.table))

    def record(self, after: Table | None, change: str) -> None:
        """`change` is what `undo` will call it."""
        was, now = self._file.table, stored(after) if after else None
        if was and now and self.table and after and after.game is self.table.game:
            now = replace(now, sets=was.sets)  # a set that is lost for now stays in the game
        for seat in now.seats if now else ():
            if not (was and seat in was.seats):
                with_library(partial(_check_storable, seat))
        TABLE.write(self._file.with_change(now, change))

    def undo(self) -> str | None:
        """Takes back the last change, and says what it was. None if there is none."""
        if not self._file.undo:
            return None
        try:
            earlier = self._file.undone()
        except ValueError as error:
            raise TABLE.damaged(str(error)) from None
        self.table = with_library(lambda library: _restored(library, earlier.table))
        TABLE.write(earlier)
        return self._file.undo[-1].change


def _check_storable(seat: StoredSeat, library: Library) -> None:
    """A move can outgrow what a line may say, such as 999 coins. Such a table would never open again."""
    try:
        Restorer(library).seat(seat)
    except BadInput as error:
        raise BadInput(f"{seat.name}'s dungeon cannot be remembered, so nothing changed. {error}") from None


@contextmanager
def keeping() -> Iterator[Keeper]:
    with TABLE.locked():
        yield Keeper(TABLE.read())
