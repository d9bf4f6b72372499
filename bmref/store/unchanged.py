"""The quick way to trust the database: no file that it rests on was touched since cache.py last read them all."""

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

from bmref import paths

# The folders of the code that a build runs.
SHAPING = (
    "store", "core", "core/cards", "core/own", "core/questions", "core/questions/ask", "core/questions/ask/reading",
    "core/questions/search",
)  # fmt: skip
NOTE = "checked"  # in the cache: the database's name, and the state of the files then
# Some file systems keep times only to two seconds, so a newer file could change again and keep its times.
SETTLED_SECONDS = 2


def input_files() -> list[str]:
    """All that the database is built from, but for the user's cards. pathlib would double the cost."""
    folders = (paths.DATA, paths.DATA / "cards", paths.DATA / "rules", *(f"{paths.PACKAGE}/{f}" for f in SHAPING))
    return [
        f"{folder}/{name}"
        for folder in map(str, folders)
        for name in sorted(os.listdir(folder))  # noqa: PTH208
        if name.endswith((".toml", ".py"))
    ]


def state(database: Path) -> str | None:
    """A hash of each file's name, size and times. None if one is missing, or changed only a moment ago."""
    own = paths.user_file("my-cards")
    files = [*input_files(), str(database), *([str(own)] if os.path.lexists(own) else [])]
    try:
        found = [os.stat(file) for file in files]  # noqa: PTH116
    except OSError:
        return None
    if any(abs(time.time() - max(s.st_ctime, s.st_mtime)) < SETTLED_SECONDS for s in found):
        return None
    listed = ascii([files, [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in found]]).encode()
    return f"{zlib.crc32(listed):08x}{zlib.adler32(listed):08x}"


def unchanged_database() -> Path | None:
    with suppress(OSError, ValueError):
        name, noted = (paths.cache() / NOTE).read_bytes().decode().split()
        if state(paths.cache() / name) == noted:
            return paths.cache() / name
    return None
