"""A lock between processes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def held(path: Path, seconds: float) -> Iterator[None]:
    """Raises TimeoutError if another process keeps the lock for that long.

    filelock takes longer to import than most moves take to work out, so a lock that is free is taken without it.
    """
    descriptor = _taken_at_once(path)
    if descriptor is None:
        import filelock

        with filelock.FileLock(path, timeout=seconds):
            yield
    else:
        try:
            yield
        finally:
            os.close(descriptor)


def _taken_at_once(path: Path) -> int | None:
    """The open file, locked just as filelock would lock it."""
    if sys.platform == "win32":
        return None
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDWR | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:  # filelock makes the file, in a way that suits the file system
        return None
    with suppress(OSError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.fstat(descriptor).st_nlink:  # some releases of filelock delete the file as they let go
            return descriptor
    os.close(descriptor)
    return None
