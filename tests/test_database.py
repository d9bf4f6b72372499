"""The database needs no set-up step, and nothing that happens to its file gives a wrong answer."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import bmref
from bmref import paths
from bmref.store import database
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
    monkeypatch.setattr(database, "_build", None)
    assert right_answer()


def test_it_is_built_again_when_data_changes(home, tmp_path, monkeypatch):
    data = shutil.copytree(paths.DATA, tmp_path / "data")
    monkeypatch.setattr(paths, "DATA", data)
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


def test_damage_that_keeps_the_size_and_the_time_stamp_is_caught(home):
    path = file_in(home)
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b'"damage":2', b'"damage":7'))
    os.utime(path, (status.st_mtime, status.st_mtime))
    assert right_answer()


def test_first_runs_at_once(home):
    shutil.rmtree(home)
    runs = [subprocess.Popen([*BMREF, "card", "rmb25"], stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert all("Fetid Beast" in process.communicate()[0] and process.returncode == 0 for process in runs)
    assert [path.suffix for path in (home / "cache").iterdir()] == [".db"]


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
    monkeypatch.setattr(database, "write_atomically", refuse)
    assert right_answer()
    assert not list(home.glob("cache/*"))


def test_a_home_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    done = spawn("card", "rmb25", env={"BMREF_HOME": str(tmp_path / "file/home")})
    assert (done.status, done.err) == (0, "")
    assert "Fetid Beast" in done.out
