"""House rulings: setting them, what they do to verdicts, and their file."""

import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import bmref
from tests.support import ROOT, run, spawn
from tests.test_docs import blocks

pytestmark = pytest.mark.usefixtures("home")
ON_DEACTIVATED = 'can build Spike --dungeon "room (deactivated)" --at 1 --json'


def rulings():
    return {ruling["dispute"]: ruling["ruling"] for ruling in run("house --json").json["rulings"]}


def test_a_ruling_is_set_and_cleared():
    run("house set miniboss-on-deactivated yes")
    assert rulings() == {"miniboss-on-deactivated": "yes"}
    assert "miniboss-on-deactivated" not in run("house --json").json["open"]
    assert run(ON_DEACTIVATED).status == 0
    run("house clear miniboss-on-deactivated")
    assert run(ON_DEACTIVATED).json["cause"] == "judge"


def test_the_recommended_answers_leave_the_tables_own_alone():
    run("house set miniboss-on-deactivated yes")
    assert run("house set --recommended --json").json["open"] == []
    assert rulings()["miniboss-on-deactivated"] == "yes"
    assert rulings()["promote-deactivated"] == "no"
    run("house clear --all")
    assert rulings() == {}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("house set", "--recommended"),
        ("house set equal-xp", "equal-xp no"),
        ("house set equal-xp perhaps", "yes or no"),
        ("house set equal-xp yes --recommended", "not both"),
        ("house set edition-priority yes", "takes no house ruling"),
        ("house clear", "--all"),
    ],
)
def test_bad_input_changes_nothing(command, cause, home):
    done = run(command)
    assert (done.status, cause in done.said) == (2, True)
    assert not (home / "house.json").exists()


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_no_case_is_a_judges_call_once_every_point_is_settled(answer):
    cases = [
        case
        for path in (ROOT / "tests/cases").glob("*.toml")
        for case in tomllib.loads(path.read_text("utf-8"))["case"]
    ]
    unclear = [c["run"] for c in cases if c.get("verdict") == "unclear" and not c.keys() & {"given", "files"}]
    calls = [command for command in unclear if run(command, "--json").json.get("cause") == "judge"]
    for point in bmref.house().open:
        bmref.house_set(point, answer)
    assert len(calls) > 15
    for command in calls:
        settled = run(command, "--json").json
        assert settled["cause"] != "judge", command
        assert settled["house"] or settled["verdict"] == "unclear", command


def test_setup_and_combine_follow_the_rulings():
    def setup():
        return run("setup base vov crl --players 3 --json").json

    assert setup()["set_aside"]
    run("house set explorer-2-4 yes")
    assert (setup()["set_aside"], setup()["house"]) == ([], ["explorer-2-4"])
    assert run("can combine base crl --players 3 --json").json["house"] == ["explorer-2-4"]
    run("house set five-six-no-crl no")
    assert run("can combine base tnl --players 5").status == run("setup base tnl --players 5").status == 1


def test_a_public_site_carries_the_rulings():
    bmref.house_set("equal-xp", "no")
    bmref.build_site("site", public=True)
    assert "house ruling: no.</b> Of two Bosses" in Path("site/disputes.html").read_text("utf-8")
    [script] = Path("site").rglob("data/cards.js")
    assert '"equal-xp":"no"' in script.read_text("utf-8").replace("\\", "")


def test_a_call_may_bring_its_own_rulings():
    bmref.house_set("miniboss-on-deactivated", "yes")
    verdicts = [
        bmref.can_build("Spike", "room (deactivated)", 1, house=house).verdict
        for house in (None, {}, {"miniboss-on-deactivated": "no"})
    ]
    assert verdicts == ["yes", "unclear", "no"]


def test_version_1_opens_and_keeps_a_point_that_it_does_not_know(home):
    shutil.copy(ROOT / "tests/fixtures/house-v1.json", home / "house.json")
    assert rulings() == {"miniboss-on-deactivated": "yes", "equal-xp": "no"}
    run("house set tiebreak-who no")
    assert "a-point-since-settled" in (home / "house.json").read_text()


def test_the_file_in_the_manual_opens(home):
    (home / "house.json").write_text(blocks(ROOT / "docs/files.md", "json")[1])
    assert len(rulings()) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": "bmref-house", "vers', "damaged"),
        ('{"format": "bmref-house", "version": 1, "rulings": {"equal-xp": "maybe"}}', "damaged"),
        ('{"format": "bmref-house", "version": 2}', "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(content, cause, home):
    (home / "house.json").write_text(content)
    for command in ("house", "house set --recommended", "house clear --all", ON_DEACTIVATED):
        done = run(command)
        assert (done.status, cause in done.said) == (2, True), command
    assert (home / "house.json").read_text() == content
    assert run("card Spike").status == 0


def test_rulings_that_come_at_once_are_all_kept():
    points = bmref.house().open[:4]
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(lambda point: spawn("house", "set", point, "yes").status, points))
    assert rulings() == dict.fromkeys(points, "yes")
