"""Where an export or a template goes, and in which format."""

import os
import re
from contextlib import suppress
from pathlib import Path

from bmref import paths
from bmref.core.errors import BadInput
from bmref.core.words import did_you_mean, listing
from bmref.store.files import write_atomically

FORMATS = ("csv", "tsv", "json", "sqlite", "xlsx", "data")
_BY_SUFFIX = {
    **{format: format for format in FORMATS},
    "tab": "tsv",
    "toml": "data",
    "db": "sqlite",
    "sqlite3": "sqlite",
}
# Formats that bmref does not write. A program would refuse CSV under such a name.
_FOREIGN = (
    "ods", "fods", "ots", "xls", "xlsm", "xlsb", "xltx", "numbers", "odt", "doc", "docx", "pdf", "htm", "html", "xml",
    "jsonl", "yaml", "yml", "parquet", "zip", "gz",
)  # fmt: skip


def format_of(format: str | None, out: str | os.PathLike[str] | None) -> str:
    """The format that is asked for, or else the one that the file's name ends with, or else CSV."""
    if format is not None:
        if format.lower() not in FORMATS:
            raise BadInput(f'"{format}" is no format.{did_you_mean(format, FORMATS)} Give {listing(FORMATS, "or")}.')
        return format.lower()
    suffix = Path(out or "").suffix.lower().lstrip(".")
    if suffix in _FOREIGN:
        raise BadInput(f"bmref does not write .{suffix} files. End the name with .xlsx or .csv.")
    return _BY_SUFFIX.get(suffix, "csv")


def _descriptor(path: Path) -> int | None:
    """The open stream that a name such as /dev/stdout or /dev/fd/3 stands for."""
    if numbered := re.fullmatch(r"/(dev|proc/self)/fd/(\d{1,6})", path.as_posix()):
        return int(numbered[2])
    for descriptor in (1, 2):
        with suppress(OSError):
            if path.is_symlink() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def is_standard_output(path: Path) -> bool:
    return _descriptor(path) == 1


def holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.read_bytes() == content
    return False


def deliver(content: bytes, path: Path, *, force: bool) -> None:
    try:
        if paths.is_kept_by_bmref(path):
            raise BadInput(f"{path} is one of the files in which bmref keeps your data. Choose another file.")
        if (descriptor := _descriptor(path)) is not None:
            # Opening it by name would empty the file that the shell is adding to.
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
        elif path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe; a folder gives the error below
        elif path.exists() and path.stat().st_size and not force:
            raise BadInput(f"{path} exists, and may hold your typing. Choose another name, or add --force.")
        else:
            write_atomically(path, content)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
