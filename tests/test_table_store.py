"""The table's file: nothing is lost, whatever happens to it or to the cards."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bmref
from bmref.core.table import history
from bmref.core.table.edits import edited, edits_between
from tests.support import ROOT, run, spawn
from tests.test_table import NEW, lines, play

pytestmark = pytest.mark.usefixtures("home")
FIXTURES = ROOT / "tests/fixtures"
VERSION_2 = (FIXTURES / "table-v2.json").read_text("utf-8")
VERSION_1 = (FIXTURES / "table-v1.json").read_text("utf-8")


def test_version_1_opens_with_its_effects_and_its_history(home):
    (home / "table.json").write_text(VERSION_1)
    ann, ben = run("table --json").json["seats"]
    assert ann["line"].startswith("Open Grave (new), Dark Altar, Goblin Armory + Robobas (reset) | Draculord")
    assert (ann["built"], ann["effects"], ben["treasure"]["mage"]) == (True, ["Robobas's Level Three"], 4)
    play(*["table undo"] * 3)
    assert lines()["Ben"].startswith("Jackpot Stash, Dark Laboratory | Scott")
    play(*["table undo"] * 3)
    assert bmref.remembered_table() is None


def test_version_1_shows_in_mid_turn_and_at_every_step_what_its_release_showed(home):
    def shown():
        return [{key: seat[key] for key in states[-1][0]} for seat in run("table --json").json["seats"]]

    states = json.loads((FIXTURES / "table-v1-mid-turn-shown.json").read_text("utf-8"))
    shutil.copy(FIXTURES / "table-v1-mid-turn.json", home / "table.json")
    table = run("table --json").json
    assert (table["turn"], table["phase"], table["order"]) == (2, "adventure", [1, 2])
    assert [entry["turn"] for entry in run("table log --json").json["log"]] == [1] * 7 + [2] * 5
    for state in reversed(states):
        assert shown() == state
        play("table undo")
    assert run("table undo").status == 1
    play(*["table redo"] * len(states))
    assert shown() == states[-1]
    assert run("table build Ben Open Grave --at new").status == 1
    play("table build Ann Open Grave --at new", "table next")


def test_an_id_is_never_read_as_anything_else(home):
    play("add Big Boss --id 12 --set vov --kind boss --xp 950 --treasure mage")
    play("add Imp Pit --id mage --set vov --kind room --treasure thief --damage 3")
    play('table new base vov --seat "Ann:Big Boss" --seat Ben:Robobo', "table set Ann Imp Pit")
    assert lines()["Ann"].startswith("Imp Pit | Big Boss")
    old = json.loads(VERSION_1) | {"undo": []}
    old["table"]["effects"] = []
    for seat, line in zip(old["table"]["seats"], ("mage | 12", "thief room | 13"), strict=True):
        seat |= {"line": line, "numbers": seat["numbers"][:2]}
    (home / "table.json").write_text(json.dumps(old))
    assert lines() == {"Ann": "Imp Pit | Big Boss", "Ben": "thief room | 13"}


def test_an_old_table_may_be_imported_before_its_cards(home):
    old = json.loads(VERSION_1) | {"undo": []}
    old["table"]["effects"] = []
    for seat, line in zip(old["table"]["seats"], ("mage | 12", "room | BMA003"), strict=True):
        seat |= {"line": line, "numbers": seat["numbers"][:2]}
    (home / "old.json").write_text(json.dumps(old))
    assert "12 is taken as XP" in run("import", home / "old.json").said
    play("add Big Boss --id 12 --set vov --kind boss --xp 950", "add Imp Pit --id mage --set vov --kind room")
    assert lines()["Ann"] == "Imp Pit | Big Boss"


def test_version_2_opens_in_the_build_phase_with_a_spell_to_cancel_and_a_step_to_redo(home):
    (home / "table.json").write_text(VERSION_2)
    table = run("table --json").json
    ann, ben, cy = table["seats"]
    assert (table["turn"], [hero["name"] for hero in table["town"]]) == (3, ["thief 6 + Pet Monster", "cleric 6"])
    assert (ann["effects"], ann["items"][0]["card"], ann["scored"][1]["face"]) == (
        ["Giant Size on 1"],
        "THK012",
        "down",
    )
    assert (ben["items"][0]["face"], cy["entrance"][0]["health"]) == ("down", 6)
    play("house set miniboss-under-build-ban no")
    play("table redo", "table undo", "table use Ann Counterspell by Ben", "table use Cy Kobold Strike")
    assert run("table --json").json["seats"][0]["effects"] == []
    assert lines()["Cy"].startswith("Bottomless Pit, Dizzygas Hallway |")
    play(*["table undo"] * len(bmref.remembered_log()))
    assert bmref.remembered_table() is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        (VERSION_1[:400], "damaged"),
        (VERSION_1.replace('"version": 1', '"version": 3'), "newer"),
        (VERSION_1.replace('"seat": 1', '"seat": 2'), "damaged"),
        (VERSION_1.replace("(reset)", "(rest)"), "damaged"),
        (VERSION_1.replace(" + VOV-robobas (reset)", ""), "damaged"),
        (VERSION_2.replace('"slot":2', '"slot":7'), "damaged"),
        (VERSION_2.replace('"coins":', '"coin":'), "damaged"),
    ],
    ids=["empty", "cut", "newer", "seat", "line", "numbers", "slot", "key"],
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
    assert (ann()["damage"], "lacks the card" in ann()["warnings"][0]) == (None, True)
    assert run("resolve adventure --for Ann --hero 3").status == 3
    play(f"{add} 2")
    assert (ann()["damage"], ann()["warnings"]) == (3, [])
    play("forget 'Imp Pit'", f"{add} 5 --id VOV012")
    assert (ann()["damage"], ann()["warnings"]) == (6, [])
    play("table next", "forget 'Imp Pit'", "add Other Thing --set vov --kind room --damage 9 --id VOV012")
    assert (ann()["damage"], "lacks the card Imp Pit" in ann()["warnings"][0]) == (None, True)


def test_an_ability_that_its_card_no_longer_has_makes_the_turn_unclear(home):
    stored = json.loads(VERSION_1)
    stored["table"]["effects"][0]["part"] = 7
    (home / "table.json").write_text(json.dumps(stored))
    assert run("resolve bait --town mage").status == 3
    play("table next", "resolve bait --town mage")


def test_only_the_oldest_changes_drop_out_of_the_history(monkeypatch):
    monkeypatch.setattr(history, "MAX_UNDO", 2)
    play(NEW, *(f"table set Ann --coins {coins}" for coins in (5, 6, 7)), "table undo", "table undo")
    assert (run("table undo").status, "(coins: 5)" in lines()["Ann"]) == (1, True)


JSON = st.recursive(
    st.none() | st.integers(2, 4) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)


@given(JSON, JSON)
def test_edits_lead_from_any_json_to_any_other_and_leave_the_first_alone(start, end):
    before = json.dumps(start)
    assert edited(start, edits_between(start, end)) == end
    assert json.dumps(start) == before


def test_a_step_that_does_not_fit_changes_nothing(home):
    play(NEW, "table set Ann --coins 7")
    for path in ("/seats/0/coins/deep", "/seats/0/stacks", "/seats"):
        stored = json.loads((home / "table.json").read_text())
        stored["undo"][-1]["put"] = {path: 3}
        (home / "table.json").write_text(content := json.dumps(stored))
        done = run("table undo")
        assert (done.status, "damaged" in done.said, (home / "table.json").read_text()) == (2, True, content)
