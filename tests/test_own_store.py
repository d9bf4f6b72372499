"""Nothing of the user's is lost."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bmref
from tests.support import BMREF, ROOT, run

FIXTURES = sorted((ROOT / "tests/fixtures").glob("my-cards-v*.json"))


def mine():
    return sorted(card.name for card in bmref.search("is:mine").cards)


@pytest.fixture
def store(home):
    bmref.add("First", set="vov", kind="boss")
    return home / "my-cards.json"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_a_store_of_every_release_opens_whole(home, fixture):
    shutil.copy(fixture, home / "my-cards.json")
    assert mine() == ["Café Golem", "Ponurak", "Test Bolt", "Test Imp", "Test Knight", "Żółta Pułapka"]
    cards = {card.name: card for card in bmref.search("is:mine").cards}
    room = cards["Żółta Pułapka"]
    assert (room.id, room.copies, room.treasure, room.room_type) == ("VOV-zolta-pulapka", 2, ("mage", "thief"), "trap")
    assert (room.advanced, room.damage, room.text, room.aliases) == (
        True,
        3,
        "Draw a card, then rest.",
        ("Yellow Trap",),
    )
    assert (cards["Ponurak"].xp, cards["Test Bolt"].phases) == (640, ("build", "adventure"))
    assert (cards["Test Imp"].level3, cards["Test Imp"].explorer) == ("Three", False)
    assert (cards["Test Knight"].health, cards["Test Knight"].epic) == (11, True)
    assert [ability.level for ability in cards["Test Imp"].abilities] == ([] if fixture == FIXTURES[0] else [1, 3])
    assert bmref.sets("House Cards").sets[0].known == {"room": 1, "hero": 1}


@pytest.mark.parametrize(("version", "damage"), [(1, 2), (2, "*")])
def test_a_change_saves_the_present_version_with_all_that_was_there(home, version, damage):
    old = json.loads(Path(shutil.copy(FIXTURES[version - 1], home / "my-cards.json")).read_bytes())
    bmref.add("Spike", text="Mine.")
    new = json.loads((home / "my-cards.json").read_bytes())
    assert new == old | {"version": 2, "cards": [*old["cards"], {"id": "RMB055", "text": "Mine."}]}
    assert [card["damage"] for card in new["cards"] if card.get("name") == "Café Golem"] == [damage]


def test_the_database_is_disposable(store, home):
    shutil.rmtree(home / "cache")
    assert mine() == ["First"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "damaged"), (lambda text: text[:-20], "damaged"), (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"kind"', '"sort"'), "damaged"),
        (lambda text: text.replace("VOV-first", "../first"), "damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3, "more": 1'), "newer bmref"),
    ],
)  # fmt: skip
def test_a_store_that_cannot_be_read_is_reported_and_kept(store, damage, cause):
    content = damage(store.read_text())
    store.write_text(content)
    for command in ("card first", "add Second --set vov --kind boss", "forget --all", f"export --out {store}"):
        done = run(command)
        assert done.status == 2
        assert cause in done.said
    assert store.read_text() == content


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("nth", [1, 2])
@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_kill_leaves_the_old_state_or_the_new(store, call, nth, moment):
    """An import writes two files, each with one fsync and one rename. The store is renamed first."""
    code = f"""
import os, bmref
real, calls = os.{call}, []
def dying(*args):
    calls.append(1)
    if len(calls) < {nth} or {moment == "after"}: real(*args)
    if len(calls) == {nth}: os._exit(9)
os.{call} = dying
bmref.add("Second", set="vov", kind="boss")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    done = call == "replace" and (nth, moment) != (1, "before")
    assert mine() == ["First", "Second"][: 1 + done]
    assert bmref.add("Third", set="vov", kind="boss").saved
    assert not list(store.parent.glob(".*.part"))


def test_a_full_disk_changes_nothing(store, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        done = run("add Second --set vov --kind boss")
    assert done.status == 2
    assert "No space left on device" in done.said
    assert mine() == ["First"]


def test_imports_at_once_are_all_kept(home):
    for n in range(4):
        Path(f"{n}.csv").write_text("name,set,kind\n" + "".join(f"Card {n} {i},House,boss\n" for i in range(300)))
    runs = [subprocess.Popen([*BMREF, "import", f"{n}.csv"], stdout=subprocess.DEVNULL) for n in range(4)]
    assert [process.wait() for process in runs] == [0] * 4
    assert len(mine()) == 1200


def test_forgetting_everything_can_be_undone(store, home):
    bmref.add("Second", set="House Cards", kind="room", damage=2)
    before = bmref.search("is:mine")
    assert run("forget").status == 2
    assert run("forget --all").status == 0
    assert mine() == []
    assert len(bmref.sets().sets) == 13
    bmref.import_file(home / "my-cards.previous.json")
    assert bmref.search("is:mine") == before
