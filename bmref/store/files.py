"""Writing a file so that a kill or a full disk leaves the old one or the new one, never a mix."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    with staged(path, content):
        pass


@contextmanager
def staged(path: Path, content: bytes, *, mode_of: Path | None = None) -> Iterator[None]:
    """Write the content beside the file now, and put it in the file's place if the block ends without an error.

    A symbolic link is followed and stays a link. The file keeps its permissions, or takes those of `mode_of`.
    """
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    partial = target.with_name(f".{target.name[:50]}.{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as file:
            # The file may be new, and some file systems have no permissions.
            with suppress(OSError):
                shutil.copymode(mode_of or target, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def remove_partials(path: Path) -> None:
    """Clear away what a killed run left beside the file. Only safe while nothing else is writing it."""
    target = Path(os.path.realpath(path))
    for partial in target.parent.glob(f".{target.name[:50]}.*.part"):
        partial.unlink(missing_ok=True)
