"""Opens the database, building it first if its inputs have changed or the file cannot be trusted."""

import mmap
import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from bmref import paths
from bmref.errors import BadInput
from bmref.store.files import write_atomically
from bmref.store.library import Library
from bmref.store.own_store import MY_CARDS

T = TypeVar("T")
OLDEST_SQLITE = (3, 36)  # the first that can always turn a database into bytes and back
_ABANDONED_SECONDS = 600
_unsaved: dict[str, bytes] = {}  # the last build, where the home cannot be written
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
    own = MY_CARDS.content() if mine else None
    inputs = _fingerprint(own)
    if path := _sound_file(inputs):
        # Another bmref may remove the file before it is opened.
        with suppress(sqlite3.OperationalError), closing(_connect(path)) as connection:
            return _run(work, connection)
    image = _unsaved.get(inputs) or _build(own)
    if mine or not MY_CARDS.path.exists():
        _save(inputs, image)
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(image)
        return _run(work, connection)


def _run(work: Callable[[Library], T], connection: sqlite3.Connection) -> T:
    """Calls made inside the work share its library."""
    library = Library(connection)
    token = _open.set(library)
    try:
        return work(library)
    finally:
        _open.reset(token)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)


def _fingerprint(own: bytes | None) -> str:
    """A hash of data/, of the code that shapes the database, and of the user's store."""
    code = [paths.PACKAGE / folder for folder in ("model", "store", "store/teaching")]
    folders = (paths.DATA, paths.DATA / "cards", paths.DATA / "rules", *code)
    content = [b"" if own is None else b"store" + own]
    for folder in folders:
        for name in sorted(os.listdir(folder)):  # noqa: PTH208 (pathlib would double the cost)
            if name.endswith((".toml", ".py")):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    content += (name.encode(), file.read())
    crc, adler = 0, 1
    for part in content:
        crc, adler = zlib.crc32(part, crc), zlib.adler32(part, adler)
    return f"{crc:08x}{adler:08x}"


def _file_name(inputs: str, image: bytes | mmap.mmap) -> str:
    """The name holds a checksum of the content, so a damaged file no longer matches its name."""
    return f"bmref-{inputs}-{zlib.crc32(image):08x}.db"


def _sound_file(inputs: str) -> Path | None:
    """The database that was built from these inputs, if it is there and undamaged."""
    with suppress(OSError, ValueError):  # mmap refuses an empty file with ValueError
        for path in paths.cache().iterdir():
            if path.name.startswith(f"bmref-{inputs}-"):
                with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
                    if path.name == _file_name(inputs, image):
                        return path
    return None


def _build(own: bytes | None) -> bytes:
    from bmref.store.build import build_database
    from bmref.store.reference import load_reference

    reference = load_reference(paths.DATA, MY_CARDS.decode(own))
    sets = {card_set.code for card_set in reference.sets}
    if lost := next((card for card in reference.cards if card.set not in sets), None):
        raise MY_CARDS.damaged(f"{lost.id} is in the set {lost.set}, which it does not list")
    return build_database(reference)


def _save(inputs: str, image: bytes) -> None:
    path = paths.cache() / _file_name(inputs, image)
    _unsaved.clear()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, image)
    except OSError:
        _unsaved[inputs] = image
        return
    for old in (*path.parent.glob("bmref-*.db"), *path.parent.glob(".bmref-*.part")):
        with suppress(OSError):
            abandoned = old.suffix == ".db" or time.time() - old.stat().st_ctime > _ABANDONED_SECONDS
            if old != path and abandoned:
                old.unlink()
