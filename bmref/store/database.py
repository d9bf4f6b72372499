"""Opens the database, building it first if its inputs have changed or the file cannot be trusted."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from bmref.core.errors import BadInput
from bmref.store.library import Library
from bmref.store.unchanged import unchanged_database

T = TypeVar("T")
OLDEST_SQLITE = (3, 36)  # the first that can always turn a database into bytes and back
_open: ContextVar[Library | None] = ContextVar("library", default=None)


def with_library(work: Callable[[Library], T], *, mine: bool = True) -> T:
    """Run read-only work on the database."""
    if mine and (library := _open.get()):
        return work(library)
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise BadInput(
            f"This Python has SQLite {sqlite3.sqlite_version}, and bmref needs {'.'.join(map(str, OLDEST_SQLITE))} "
            "or later. Install bmref with a newer Python, such as one from python.org or uv."
        )
    with closing(_connection(mine)) as connection:
        return _sharing(Library(connection), work)


class KeptLibrary:
    """For a run of questions in one thread: what was read stays in memory, until any input of the database changes."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._connection: sqlite3.Connection | None = None
        self._library: Library | None = None

    def run(self, work: Callable[[Library], T]) -> T:
        if (path := unchanged_database()) != self._path:
            self.close()
            self._path, self._connection = path, _connect(path)
            self._library = Library(self._connection) if self._connection else None
        return _sharing(self._library, work) if self._library else with_library(work)

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def _sharing(library: Library, work: Callable[[Library], T]) -> T:
    """Calls made inside the work share its library."""
    token = _open.set(library)
    try:
        return work(library)
    finally:
        _open.reset(token)


def _connection(mine: bool) -> sqlite3.Connection:
    if mine and (connection := _connect(unchanged_database())):
        return connection
    from bmref.store import cache

    if connection := _connect(cache.sound_database(mine)):
        return connection
    image = cache.built_database(mine)
    connection = sqlite3.connect(":memory:")
    connection.deserialize(image)
    return connection


def _connect(path: Path | None) -> sqlite3.Connection | None:
    with suppress(sqlite3.OperationalError):  # another bmref may have just removed the file
        if path:
            return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)
    return None
