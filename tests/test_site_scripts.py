"""The compiled scripts are kept between builds, and are never stale."""

import pytest

from bmref import paths
from bmref.website import core_scripts

SOURCES = ("core/play/turn/next_turn.py", "website/compiler/scope.py", "website/compiler/runtime/values.js")


@pytest.fixture
def build(home, tmp_path, monkeypatch):
    """As a new process builds, from a small package. It gives the number of the build that compiled the scripts."""
    for name in SOURCES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1")
    numbers = iter("123")
    monkeypatch.setattr(paths, "PACKAGE", tmp_path)
    monkeypatch.setattr(core_scripts, "ENTRY_POINTS", ["board"])
    monkeypatch.setattr(core_scripts, "_compiled", lambda name: {name: next(numbers)})
    return lambda: core_scripts.core_scripts.__wrapped__()["board"]


@pytest.mark.parametrize("name", SOURCES)
def test_they_are_compiled_again_only_when_a_source_changes(name, build, tmp_path):
    assert [build(), build()] == ["1", "1"]
    (tmp_path / name).write_text("2")
    assert [build(), build()] == ["2", "2"]


@pytest.mark.parametrize("damage", [lambda kept: kept[:-1], lambda kept: kept[:9] + bytes([kept[9] ^ 1]) + kept[10:]])
def test_a_damaged_copy_is_replaced(damage, build):
    build()
    (file,) = paths.cache().glob("*.zlib")
    file.write_bytes(damage(file.read_bytes()))
    assert [build(), build()] == ["2", "2"]


def test_a_home_that_cannot_be_written_still_builds(build, tmp_path, monkeypatch):
    monkeypatch.setenv("BMREF_HOME", str(tmp_path / SOURCES[0]))
    assert [build(), build()] == ["1", "2"]
