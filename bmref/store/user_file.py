"""A versioned JSON file in the user's folder. It is read strictly, and never overwritten unread."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from bmref import paths
from bmref.errors import BadInput
from bmref.model.versioned import Versioned
from bmref.store.files import remove_partials, staged, write_atomically

LOCK_SECONDS = 120
V = TypeVar("V", bound=Versioned)
Document = dict[str, Any]


class _Header(msgspec.Struct):
    format: str
    version: int


class UserFile(Generic[V]):
    """Read it freely. To change it, hold the lock from reading to writing, so that neither of two changes is lost:

        with MY_CARDS.locked():
            MY_CARDS.write(changed(MY_CARDS.read()))

    `noun` starts its messages, as in "Your cards". `empty` is its value while there is no file, and gives its type,
    format and present version. `migrations` has, under each earlier version, what turns its JSON into the next one's.
    A ValueError from the type's `__post_init__` counts as damage.
    """

    def __init__(
        self,
        name: paths.UserFileName,
        noun: str,
        empty: V,
        migrations: Mapping[int, Callable[[Document], Document]] | None = None,
    ) -> None:
        self.name: paths.UserFileName = name
        self.noun, self.empty, self.migrations = noun, empty, migrations or {}

    @property
    def path(self) -> Path:
        return paths.user_file(self.name)

    @property
    def previous(self) -> Path:
        return paths.previous_copy(self.name)

    def read(self) -> V:
        return self.decode(self.content())

    def content(self) -> bytes | None:
        """None while there is no file."""
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            # A link into a drive that is not connected must not pass for an empty file.
            if self.path.is_symlink() and not (folder := self.path.resolve().parent).is_dir():
                raise self._unreadable(f"is a link into {folder}, which is not there.") from None
            return None
        except OSError as error:
            raise self._unreadable(f"does not open: {error.strerror}.") from None

    def decode(self, content: bytes | None) -> V:
        if content is None:
            return self.empty
        try:
            header = msgspec.json.decode(content, type=_Header)
            if header.format != self.empty.format:
                raise self.damaged(f"its format is not {self.empty.format}")
            if header.version > self.empty.version:
                raise self._unreadable(
                    f"was written by a newer bmref (format {header.version}; this one reads {self.empty.version}). "
                    "The file is untouched. Upgrade bmref, or set BMREF_HOME to another folder."
                )
            if header.version < self.empty.version:
                content = self._migrated(content, header.version)
            return msgspec.json.decode(content, type=type(self.empty))
        except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
            raise self.damaged(str(error)) from None

    def _migrated(self, content: bytes, version: int) -> bytes:
        if version not in self.migrations:
            raise self.damaged(f"there never was a version {version}")
        document = msgspec.json.decode(content)
        try:
            for step in range(version, self.empty.version):
                document = self.migrations[step](document) | {"version": step + 1}
        except (LookupError, TypeError, AttributeError):
            raise self.damaged(f"it is not laid out as version {version} was") from None
        return msgspec.json.encode(document)

    def damaged(self, cause: str) -> BadInput:
        before = f" The state before your last change is in {self.previous}." if self.previous.exists() else ""
        return self._unreadable(
            f"is damaged: {cause}. The file is untouched. Mend it, or move it aside to start afresh.{before}"
        )

    def _unreadable(self, why: str) -> BadInput:
        return BadInput(f"{self.noun} cannot be read: {self.path} {why}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            paths.home().mkdir(parents=True, exist_ok=True)
            with closing(self._lock()):
                yield
        except OSError as error:
            raise BadInput(f"{self.noun} cannot be saved in {self.path}: {error.strerror}. Nothing changed.") from None

    def _lock(self) -> sqlite3.Connection:
        """SQLite's own lock, on an empty file. It works on every system, dies with its process, and needs no import."""
        file = paths.lock_file(self.name)
        if file.is_file() and file.stat().st_size:
            os.truncate(file, 0)  # SQLite would take any content for a damaged database
        try:
            connection = sqlite3.connect(file, timeout=LOCK_SECONDS)
            connection.executescript("pragma journal_mode = off; begin exclusive")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadInput(f"Another bmref is still changing {self.noun.lower()}. Try again.") from None
            raise BadInput(
                f"{self.noun} cannot be saved, as {file} cannot be locked: {error}. Nothing changed."
            ) from None
        return connection

    def write(self, value: V) -> None:
        """Call it inside `locked`. The previous copy is replaced last, so that a save that fails leaves it alone."""
        before, content = self.content(), msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"
        self.decode(before)  # refuses a file that is damaged or newer
        remove_partials(self.path)
        remove_partials(self.previous)
        if before is None:
            write_atomically(self.path, content)
            return
        with staged(self.previous, before, mode_of=self.path):
            write_atomically(self.path, content)
