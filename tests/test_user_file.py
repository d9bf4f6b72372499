"""The one way in which a file of the user's is kept."""

import errno
import json
import os
from pathlib import Path

import pytest

from bmref.core.errors import BadInput
from bmref.core.versioned import Versioned
from bmref.store.user_file import UserFile

pytestmark = pytest.mark.usefixtures("home")


class Notes(Versioned, frozen=True):
    lines: tuple[str, ...] = ()


MIGRATIONS = {
    1: lambda old: {"format": old["format"], "text": old["note"]},
    2: lambda old: {"format": old["format"], "lines": old["text"].split("\n")},
}
NOTES = UserFile("my-cards", "Your notes", Notes("notes", 3), MIGRATIONS)


def save(*lines):
    with NOTES.locked():
        NOTES.write(Notes("notes", 3, lines))


def lines_in(path):
    return json.loads(path.read_text())["lines"]


def test_an_old_version_is_migrated_on_reading_and_kept_as_the_previous_copy():
    old = '{"format": "notes", "version": 1, "note": "a\\nb"}'
    NOTES.path.write_text(old)
    assert NOTES.read() == Notes("notes", 3, ("a", "b"))
    assert NOTES.path.read_text() == old
    save("c")
    assert NOTES.previous.read_text() == old


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": "notes", "version": 4}', "was written by a newer bmref"),
        ('{"format": "notes", "version": 0}', "is damaged"),
        ('{"format": "notes", "version": 1}', "is damaged"),
        ('{"format": "other", "version": 3}', "is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_written_over(content, cause):
    NOTES.path.write_text(content)
    with pytest.raises(BadInput, match=f"^Your notes cannot be read: .* {cause}"):
        save("new")
    assert NOTES.path.read_text() == content


@pytest.mark.parametrize(("call", "nth"), [("fsync", 1), ("fsync", 2), ("replace", 1)])
def test_a_save_that_fails_keeps_the_file_and_its_previous_copy(call, nth, monkeypatch, home):
    save("first")
    save("second")
    real, calls = getattr(os, call), []

    def failing(*args):
        calls.append(args)
        if len(calls) == nth:
            raise OSError(errno.EFBIG, "File too large")
        real(*args)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(BadInput, match=r"Your notes cannot be saved .* File too large"):
        save("third")
    assert (lines_in(NOTES.previous), lines_in(NOTES.path)) == (["first"], ["second"])
    assert not list(home.glob(".*.part"))


def test_a_link_stays_a_link_and_a_private_file_stays_private():
    synced = Path("synced.json").absolute()
    NOTES.path.symlink_to(synced)
    save("first")
    synced.chmod(0o600)
    save("second")
    assert NOTES.path.is_symlink()
    assert lines_in(synced) == ["second"]
    assert [path.stat().st_mode & 0o777 for path in (synced, NOTES.previous)] == [0o600, 0o600]


def test_a_link_into_a_missing_folder_is_not_taken_for_an_empty_file():
    NOTES.path.symlink_to(Path("unplugged/notes.json").absolute())
    with pytest.raises(BadInput, match="unplugged, which is not there"):
        NOTES.read()
