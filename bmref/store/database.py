"""Opens the database, building it first if its inputs have changed or the file cannot be trusted."""

import os
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

import msgspec

from bmref import paths
from bmref.store.files import write_atomically
from bmref.store.library import Library
from bmref.store.own_store import damaged, decode_store, read_store

T = TypeVar("T")
_ABANDONED_SECONDS = 600
_unsaved: dict[str, bytes] = {}  # the last build, where the home cannot be written
_open: ContextVar[Library | None] = ContextVar("library", default=None)


def with_library(work: Callable[[Library], T], *, mine: bool = True) -> T:
    """Run read-only work on the database. If the file turns out damaged, build it again, once."""
    if mine and (library := _open.get()):
        return work(library)
    own = read_store(paths.own_cards()) if mine else None
    path = paths.home() / "cache" / f"bmref-{_fingerprint(own)}.db"
    damage = (sqlite3.DatabaseError, msgspec.DecodeError)
    if _sealed(path):
        with suppress(*damage), closing(_connect(path)) as connection:
            return _run(work, connection)
    image = _unsaved.get(path.name) or _build(own)
    if mine or not paths.own_cards().exists():
        _save(path, image)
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
    folders = (paths.DATA, paths.DATA / "cards", paths.DATA / "rules", paths.PACKAGE / "model", paths.PACKAGE / "store")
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


def _seal(size: int) -> int:
    """The file's time stamp is set from its size, so any later write or truncation shows in one stat."""
    return 1_700_000_000 + size // 512 * 2


def _sealed(path: Path) -> bool:
    try:
        status = path.stat()
    except OSError:
        return False
    return status.st_size % 512 == 0 and status.st_mtime == _seal(status.st_size)


def _build(own: bytes | None) -> bytes:
    from bmref.store.build import build_database
    from bmref.store.reference import load_reference

    reference = load_reference(paths.DATA, decode_store(own, paths.own_cards()))
    sets = {card_set.code for card_set in reference.sets}
    if lost := next((card for card in reference.cards if card.set not in sets), None):
        raise damaged(paths.own_cards(), f"{lost.id} is in the set {lost.set}, which it does not list")
    return build_database(reference)


def _save(path: Path, image: bytes) -> None:
    _unsaved.clear()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, image, modified=_seal(len(image)))
    except OSError:
        _unsaved[path.name] = image
        return
    for old in (*path.parent.glob("bmref-*.db"), *path.parent.glob(".bmref-*.part")):
        with suppress(OSError):
            abandoned = old.suffix == ".db" or time.time() - old.stat().st_ctime > _ABANDONED_SECONDS
            if old != path and abandoned:
                old.unlink()
