"""The database's file. Its name hashes all its inputs and its own content, so a stale or damaged one never matches."""

import time
import zlib
from contextlib import suppress
from pathlib import Path

from bmref import paths
from bmref.store.files import write_atomically
from bmref.store.own_store import MY_CARDS
from bmref.store.unchanged import NOTE, input_files, state

_ABANDONED_SECONDS = 600
_unsaved: dict[str, bytes] = {}  # the last build, where the home cannot be written


def sound_database(mine: bool) -> Path | None:
    """The one that was built from today's inputs, if it is there and undamaged. `mine` takes in the user's cards."""
    # The states are taken first, so that a change made during the check is seen the next time.
    states = {path: state(path) for path in _saved()}
    inputs = _fingerprint(MY_CARDS.content() if mine else None)
    for path, before in states.items():
        with suppress(OSError):
            if path.name.startswith(f"bmref-{inputs}-") and path.name == _file_name(inputs, path.read_bytes()):
                if mine and before:
                    _note(f"{path.name} {before}")
                return path
    return None


def built_database(mine: bool) -> bytes:
    own = MY_CARDS.content() if mine else None
    inputs = _fingerprint(own)
    image = _unsaved.get(inputs) or _build(own)
    if mine or not MY_CARDS.path.exists():
        _save(inputs, image)
    return image


def _saved() -> list[Path]:
    with suppress(OSError):
        return list(paths.cache().glob("bmref-*.db"))
    return []


def _note(text: str) -> None:
    """A note that is lost or torn only costs another check."""
    with suppress(OSError):
        (paths.cache() / NOTE).write_text(text, "ascii")


def _fingerprint(own: bytes | None) -> str:
    """A hash of data/, of the code that shapes the database, and of the user's store."""
    content = [b"" if own is None else b"store" + own]
    for file in map(Path, input_files()):
        content += (file.name.encode(), file.read_bytes())
    whole = b"".join(content)
    return f"{zlib.crc32(whole):08x}{zlib.adler32(whole):08x}"


def _file_name(inputs: str, image: bytes) -> str:
    return f"bmref-{inputs}-{zlib.crc32(image):08x}.db"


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
    for old in (*_saved(), *path.parent.glob(".bmref-*.part")):
        with suppress(OSError):
            abandoned = old.suffix == ".db" or time.time() - old.stat().st_ctime > _ABANDONED_SECONDS
            if old != path and abandoned:
                old.unlink()
