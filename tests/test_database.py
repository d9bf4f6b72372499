"""The database needs no set-up step, and nothing that happens to its file gives a wrong answer."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import bmref
from bmref import paths
from bmref.store import cache, unchanged
from bmref.store.unchanged import SETTLED_SECONDS
from tests.support import BMREF, run, spawn


def file_in(home):
    [path] = home.glob("cache/*.db")
    return path


def right_answer():
    return [card["damage"] for card in run("card ligers den --json").json["cards"]] == [2]


def test_tables_are_related_and_searchable(home):
    with closing(sqlite3.connect(file_in(home))) as db:
        assert db.execute("pragma foreign_key_check").fetchall() == []
        assert [row[2] for row in db.execute("pragma foreign_key_list(abilities)")] == ["cards"]
        assert db.execute("select level from abilities where card = 'VOV-robobas'").fetchall() == [(1,), (2,), (3,)]
        found = "select id from cards where rowid in (select rowid from card_words where card_words match 'ligers')"
        assert db.execute(found).fetchall() == [("BMA026",)]


def test_the_released_columns_of_cards_keep_their_order_and_types(home):
    with closing(sqlite3.connect(file_in(home))) as db:
        columns = [f"{row[1]}:{row[2][0]}" for row in db.execute("pragma table_info(cards)")]
    assert " ".join(columns).startswith(
        "id:T name:T set_code:T kind:T copies:I room_type:T hero_type:T advanced:I epic:I explorer:I damage:I xp:I "
        "health:I min_players:I icons:I incomplete:I unconfirmed:I mine:I text:T record:T"
    )


def test_a_warm_database_is_not_built_again(home, monkeypatch):
    monkeypatch.setattr(cache, "_build", None)
    assert right_answer()


@pytest.fixture
def home(home, monkeypatch):
    """Here new files must settle, as they do in use."""
    monkeypatch.setattr(unchanged, "SETTLED_SECONDS", SETTLED_SECONDS)
    return home


@pytest.fixture
def settled(home, monkeypatch):
    """Each check of the files is noted at once, as it is for files that have lain a while."""
    monkeypatch.setattr(unchanged, "SETTLED_SECONDS", 0)


def test_files_that_nothing_touched_are_not_read_again(home, settled, monkeypatch):
    assert right_answer()
    monkeypatch.setattr(cache, "_fingerprint", None)
    assert right_answer()


def test_a_file_that_has_only_just_changed_is_not_trusted_by_its_times(home):
    file_in(home).touch()
    assert unchanged.state(file_in(home)) is None


def test_a_new_file_of_the_users_cards_is_seen(home, settled):
    assert right_answer()
    (home / "my-cards.json").write_text("{")
    assert "damaged" in run("card Draculord").err
    (home / "my-cards.json").unlink()
    assert right_answer()


def test_all_the_code_that_a_build_runs_is_among_its_inputs():
    listing = "import sys, bmref.store.build; print(*(m.__file__ for n, m in sys.modules.items() if n[:6] == 'bmref.'))"
    loaded = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True).stdout.split()
    assert len(loaded) > 20
    assert set(map(Path, loaded)) <= {*map(Path, unchanged.input_files()), paths.PACKAGE / "paths.py"}


def test_it_is_built_again_when_data_changes(home, settled, tmp_path, monkeypatch):
    data = shutil.copytree(paths.DATA, tmp_path / "data")
    monkeypatch.setattr(paths, "DATA", data)
    assert right_answer()
    sheet, before = data / "cards/BMA.toml", file_in(home)
    sheet.write_text(sheet.read_text("utf-8").replace("xp = 900", "xp = 901"), "utf-8")
    assert bmref.card("Draculord").cards[0].xp == 901
    assert file_in(home) != before

    sheet.write_text(sheet.read_text("utf-8").replace("xp = 901", "xp = true"), "utf-8")
    done = run("card Draculord")
    assert done.status == 70
    assert "cards/BMA.toml: BMA001: xp" in done.said


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: b"not a database" * 500,
        lambda content: content[:4096] + bytes(len(content) - 4096),
        lambda content: content.replace(b'"damage":2', b'"damage":7'),
    ],
    ids=["empty", "truncated", "overwritten", "zeroed", "a value changed"],
)
def test_a_damaged_file_is_replaced(home, damage):
    whole = file_in(home).read_bytes()
    file_in(home).write_bytes(damage(whole))
    assert right_answer()
    assert file_in(home).read_bytes() == whole


def test_damage_that_keeps_the_size_and_the_time_stamp_is_caught(home, settled):
    path = file_in(home)
    assert right_answer()
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"damage":2', b'"damage":7'))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert right_answer()


def test_first_runs_at_once(home):
    shutil.rmtree(home)
    runs = [subprocess.Popen([*BMREF, "card", "rmb25"], stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert all("Fetid Beast" in process.communicate()[0] and process.returncode == 0 for process in runs)
    assert [path.suffix for path in (home / "cache").iterdir() if path.name != unchanged.NOTE] == [".db"]


def test_a_run_killed_half_way(home):
    shutil.rmtree(home)
    killed = subprocess.run([sys.executable, "-c", "import os, bmref; os.fsync = lambda _: os._exit(9); bmref.sets()"])
    assert killed.returncode == 9
    assert [path.suffix for path in (home / "cache").iterdir()] == [".part"]
    assert right_answer()


def test_a_read_only_home(home, monkeypatch):
    def refuse(*args, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    shutil.rmtree(home / "cache")
    monkeypatch.setattr(cache, "write_atomically", refuse)
    assert right_answer()
    assert not list(home.glob("cache/*"))


def test_a_home_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    done = spawn("card", "rmb25", env={"BMREF_HOME": str(tmp_path / "file/home")})
    assert (done.status, done.err) == (0, "")
    assert "Fetid Beast" in done.out
