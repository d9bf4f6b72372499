"""A versioned JSON file in the user's folder. It is read strictly, and never overwritten unread."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from bmref import paths
from bmref.core.errors import BadInput
from bmref.core.versioned import Damaged, Migrations, Newer, Versioned, upgraded
from bmref.store.files import remove_partials, staged, write_atomically

LOCK_SECONDS = 120
V = TypeVar("V", bound=Versioned)


def json_text(content: bytes) -> str:
    """An editor may have saved it with a byte-order mark, or as UTF-16."""
    return content.decode(json.detect_encoding(content))


class UserFile(Generic[V]):
    """Read it freely. To change it, hold the lock from reading to writing, so that neither of two changes is lost:

        with MY_CARDS.locked():
            MY_CARDS.write(changed(MY_CARDS.read()))

    `noun` starts its messages, as in "Your cards". `empty` is its value while there is no file, and gives its type,
    format and present version. A ValueError from the type's `__post_init__` counts as damage.
    """

    def __init__(
        self,
        name: paths.UserFileName,
        noun: str,
        empty: V,
        migrations: Migrations | None = None,
        *,
        indented: bool = True,
    ) -> None:
        self.name: paths.UserFileName = name
        self.noun, self.empty, self.migrations = noun, empty, migrations or {}
        self.indented = indented
        self._sound: bytes | None = None  # the content that was last read without fault

    @property
    def path(self) -> Path:
        return paths.user_file(self.name)

    @property
    def previous(self) -> Path:
        return paths.previous_copy(self.name)

    def read(self) -> V:
        content = self.content()
        value, self._sound = self.decode(content), content
        return value

    def content(self) -> bytes | None:
        """None while there is no file."""
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            self._check_link()
            return None
        except OSError as error:
            raise self._unreadable(f"does not open: {error.strerror}.") from None

    def _check_link(self) -> None:
        """A link into a drive that is not connected must not pass for an empty file."""
        if self.path.is_symlink() and not (folder := self.path.resolve().parent).is_dir():
            raise self._unreadable(f"is a link into {folder}, which is not there.") from None

    def decode(self, content: bytes | None) -> V:
        if content is None:
            return self.empty
        try:
            return self.parse(content)
        except Newer as newer:
            mend = "The file is untouched. Upgrade bmref, or set BMREF_HOME to another folder."
            raise self._unreadable(f"{newer} {mend}") from None
        except Damaged as cause:
            raise self.damaged(str(cause)) from None

    def parse(self, content: bytes) -> V:
        """A file of this format, wherever it is from. It raises Damaged or Newer."""
        try:
            data = msgspec.json.decode(json_text(content))
            return msgspec.convert(upgraded(data, self.empty, self.migrations), type(self.empty))
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise Damaged(str(error)) from None

    def damaged(self, cause: str) -> BadInput:
        before = f" The state before your last change is in {self.previous}." if self.previous.exists() else ""
        return self._unreadable(
            f"is damaged: {cause}. The file is untouched. Mend it, or move it aside to start afresh.{before}"
        )

    def _unreadable(self, why: str) -> BadInput:
        return BadInput(f"{self.noun} cannot be read: {self.path} {why}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        import filelock

        try:
            paths.home().mkdir(parents=True, exist_ok=True)
            self._check_link()
            with filelock.FileLock(paths.lock_file(self.name), timeout=LOCK_SECONDS):
                yield
        except filelock.Timeout:
            raise BadInput(f"Another bmref is still changing {self.noun.lower()}. Try again.") from None
        except OSError as error:
            raise BadInput(f"{self.noun} cannot be saved in {self.path}: {error.strerror}. Nothing changed.") from None

    def write(self, value: V) -> None:
        """Call it inside `locked`. The previous copy is replaced last, so that a save that fails leaves it alone."""
        before, content = self.content(), msgspec.json.encode(value)
        content = (msgspec.json.format(content, indent=1) if self.indented else content) + b"\n"
        if before != self._sound:
            self.decode(before)  # refuses a file that is damaged or newer
        remove_partials(self.path)
        remove_partials(self.previous)
        if before is None:
            write_atomically(self.path, content)
            return
        with staged(self.previous, before, mode_of=self.path):
            write_atomically(self.path, content)
