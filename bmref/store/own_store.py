"""The file that holds the user's own cards. It is read strictly, and never overwritten unread."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from bmref.errors import BadInput
from bmref.model.own import NO_CARDS, OwnCards
from bmref.store.files import write_atomically

LOCK_SECONDS = 120


class _Header(msgspec.Struct):
    format: str
    version: int


def read_store(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadInput(f"Your cards in {path} cannot be read: {error.strerror}.") from None


def decode_store(content: bytes | None, path: Path) -> OwnCards:
    if content is None:
        return NO_CARDS
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format == NO_CARDS.format and header.version > NO_CARDS.version:
            raise BadInput(
                f"Your cards in {path} were written by a newer bmref (format {header.version}; this one reads "
                f"{NO_CARDS.version}). The file is untouched. Upgrade bmref, or set BMREF_HOME to another folder."
            )
        if (header.format, header.version) != (NO_CARDS.format, NO_CARDS.version):
            raise msgspec.ValidationError("it is not a bmref card store")
        own = msgspec.json.decode(content, type=OwnCards)
        if len({entry.id for entry in own.cards}) < len(own.cards):
            raise msgspec.ValidationError("a card id is repeated")
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(path, str(error)) from None
    return own


def damaged(path: Path, cause: str) -> BadInput:
    before = f" The state before your last change is in {previous(path)}." if previous(path).exists() else ""
    return BadInput(
        f"Your cards in {path} are damaged: {cause}. The file is untouched. "
        f"Mend it, or move it aside and import your cards again.{before}"
    )


def previous(path: Path) -> Path:
    return path.with_suffix(".previous.json")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold this from reading the store to writing it, so that neither of two imports is lost."""
    from filelock import FileLock, Timeout

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise BadInput("Another bmref is still changing your cards. Nothing changed; try again.") from None
    except OSError as error:
        raise BadInput(f"Your cards cannot be saved in {path.parent}: {error.strerror}. Nothing changed.") from None


def write_store(path: Path, own: OwnCards) -> None:
    for partial in path.parent.glob(f".{path.stem}.*.part"):  # left by a killed run
        partial.unlink(missing_ok=True)
    if (before := read_store(path)) is not None:
        write_atomically(previous(path), before)
    write_atomically(path, msgspec.json.format(msgspec.json.encode(own), indent=1) + b"\n")
