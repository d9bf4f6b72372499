"""The table's file: nothing is lost, whatever happens to it or to the cards."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import bmref
from bmref.store import table_store
from tests.support import ROOT, run, spawn
from tests.test_docs import blocks
from tests.test_table import NEW, lines, play

pytestmark = pytest.mark.usefixtures("home")
VERSION_1 = (ROOT / "tests/fixtures/table-v1.json").read_text("utf-8")


def test_version_1_opens_with_its_effects_and_its_history(home):
    (home / "table.json").write_text(VERSION_1)
    ann, ben = run("table --json").json["seats"]
    assert ann["line"].startswith("Open Grave (new), Dark Altar, Goblin Armory + Robobas (reset) | Draculord")
    assert (ann["built"], ann["effects"], ben["treasure"]["mage"]) == (True, ["Robobas's Level Three"], 4)
    play(*["table undo"] * 3)
    assert lines()["Ben"].startswith("Jackpot Stash, Dark Laboratory | Scott")
    play(*["table undo"] * 3)
    assert bmref.remembered_table() is None


def test_the_file_in_the_manual_opens(home):
    (home / "table.json").write_text(blocks(ROOT / "docs/table.md", "json")[0])
    assert run("table --json").json["seats"][1]["effects"] == ["Jackpot Stash"]
    play("table undo")
    assert "Jackpot Stash" in lines()["Ben"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        (VERSION_1[:400], "damaged"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer"),
        (VERSION_1.replace('"seat": 1', '"seat": 2'), "damaged"),
        (VERSION_1.replace("(reset)", "(rest)"), "damaged"),
        (VERSION_1.replace(" + VOV-robobas (reset)", ""), "damaged"),
    ],
    ids=["empty", "cut", "newer", "seat", "line", "numbers"],
)
def test_a_file_that_cannot_be_read_is_left_alone_and_stops_only_what_needs_it(content, cause, home):
    (home / "table.json").write_text(content)
    for command in ("table", NEW, "table next", "table undo", "table clear", "can promote --for Ann", "resolve winner"):
        done = run(command)
        assert (done.status, cause in done.said) == (2, True), command
    assert (home / "table.json").read_text() == content
    play("card Spike", "search playing OR goblin", "can build Spike --dungeon room", "house set --recommended")
    assert play("ask can Robobas be built on Dark Altar --json").json["ruling"]["verdict"] == "yes"


def test_moves_that_come_at_once_are_all_kept(home):
    play(NEW, "table set Ann Open Grave")
    (home / "table.lock").write_text("left by something else")
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(lambda _: spawn("table", "run", "Ann", "--hero", "2").status, range(4)))
    assert "(souls: 4)" in lines()["Ann"]


def test_a_card_that_changes_or_goes_keeps_its_place():
    def ann():
        return run("table --json").json["seats"][0]

    add = "add Imp Pit --set vov --kind room --treasure mage --damage"
    play(f"{add} 1", NEW, 'table set Ann "Imp Pit, Dark Altar"', f"{add} 3")
    assert ann()["damage"] == 4
    play("forget 'Imp Pit'", "table next")
    assert (ann()["damage"], "no longer has the card" in ann()["warnings"][0]) == (None, True)
    assert run("resolve adventure --for Ann --hero 3").status == 3
    play(f"{add} 2")
    assert (ann()["damage"], ann()["warnings"]) == (3, [])


def test_an_ability_that_its_card_no_longer_has_makes_the_turn_unclear(home):
    stored = json.loads(VERSION_1)
    stored["table"]["effects"][0]["part"] = 7
    (home / "table.json").write_text(json.dumps(stored))
    assert run("resolve bait --town mage").status == 3
    play("table next", "resolve bait --town mage")


def test_a_move_that_no_line_could_say_is_refused_and_the_table_still_opens():
    play(NEW, "table set Ann Open Grave --souls 999")
    assert run("table run Ann --hero 1").status == 2
    assert "(souls: 999)" in lines()["Ann"]


def test_only_the_oldest_changes_drop_out_of_the_history(monkeypatch):
    monkeypatch.setattr(table_store, "MAX_UNDO", 2)
    play(NEW, *(f"table set Ann --coins {coins}" for coins in (5, 6, 7)), "table undo", "table undo")
    assert (run("table undo").status, "(coins: 5)" in lines()["Ann"]) == (1, True)
