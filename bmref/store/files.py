"""Writing a file so that a kill or a full disk leaves the old one or the new one, never a mix."""

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes, modified: int | None = None) -> None:
    partial = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if modified is not None:
            os.utime(partial, (modified, modified))
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
