"""A ruling is short enough to read at the table, and --why has all that it leaves out."""

import re
import tomllib
from statistics import median

import pytest

from bmref.core.verdicts.messages.build import BUILD
from bmref.core.verdicts.messages.by_key import MESSAGES
from bmref.core.verdicts.messages.promote import PROMOTE
from tests.support import ROOT, run

pytestmark = pytest.mark.usefixtures("one_library")

QUESTIONS = [
    case["run"]
    for path in sorted((ROOT / "tests/cases").glob("*.toml"))
    if path.name != "questions.toml"  # plain words after `can` are a question for `ask`
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
    if case["run"].startswith(("can ", "resolve ", "setup "))
    and case.get("exit") != 2
    and not case.keys() & {"files", "given"}
]
MOST_LINES = 14


@pytest.fixture(scope="module")
def short_answers():
    return [(question, run(question)) for question in QUESTIONS]


@pytest.fixture(scope="module")
def rulings(short_answers):
    """Every fourth question and every judge's call, with its short answer and its JSON."""
    calls = [(question, short) for question, short in short_answers if short.out.startswith("Judge's call")]
    return [(question, short, run(question, "--json").json) for question, short in short_answers[::4] + calls]


def one_line(text):
    return " ".join(text.split())


def test_the_median_ruling_is_short(short_answers):
    """With -s, it prints the table in docs/measurements.md."""
    lengths = {}
    for question, short in short_answers:
        command = "setup" if question.startswith("setup") else " ".join(question.split()[:2])
        for key in (command, "all"):
            lengths.setdefault(key, []).append(len(short.out.splitlines()))
    for command, lines in sorted(lengths.items()):
        print(f"| `{command}` | {len(lines)} | {median(lines):g} | {max(lines)} |")
    assert len(lengths["all"]) > 300
    del lengths["setup"]  # a list of steps, none of which can be left out
    assert [command for command, lines in lengths.items() if median(lines) > MOST_LINES] == []


def test_a_short_answer_keeps_what_could_change_it(rulings):
    for question, short, whole in rulings:
        kept = [warning["text"] for warning in whole["warnings"] if not warning["aside"]]
        kept += [*whole["hinges_on"], *(event["text"] for event in whole.get("then", []))]
        kept += [kill["use"] for kill in whole.get("could_kill", [])]
        assert [text for text in kept if one_line(text) not in short.said] == [], question


def test_a_no_shows_a_rule_or_the_card_that_decides(rulings):
    for question, short, whole in rulings:
        if whole["verdict"] == "no":
            cards_text = [r["text"] for r in whole["reasons"] if r["card"] and not r["rule"]]
            assert "(rule " in short.said or any(one_line(text) in short.said for text in cards_text), question


def test_a_judges_call_shows_both_sides_and_how_to_settle_it(rulings):
    calls = [(question, short, whole) for question, short, whole in rulings if whole["cause"] == "judge"]
    assert len(calls) > 10
    for question, short, whole in calls:
        assert any(f"bmref house set {dispute} " in short.said for dispute in whole["disputes"]), question
        has_sides = "equal-xp" not in whole["disputes"]  # no source says anything on it
        assert not has_sides or re.search(r"\bFor\b.*Against|Against.*\bFor\b", short.said), question


def test_why_leaves_nothing_out(rulings):
    for question, _, whole in rulings[::2]:
        said = run(question, "--why").said
        reasons = [reason for place in whole.get("slots") or [whole] for reason in place["reasons"]]
        for reason in (*reasons, *whole["warnings"]):
            assert one_line(reason["text"]) in said, question
            assert not reason["rule"] or f"({reason['rule']}): " in said, question
        assert [text for text in (*whole["assumed"], *whole["disputes"]) if text[1:] not in said] == [], question


def test_why_credits_its_sources_and_gives_the_recommendation():
    question = 'can build Spike --dungeon "room (deactivated)" --at 1'
    for text in ("The Unofficially Official Guide (Jaroslaw Kowalczyk)", "model-labelled", "No, in both cases."):
        assert text in run(question, "--why").said
        assert text not in run(question).said


def test_a_warning_stands_by_the_verdict_and_a_doubt_below():
    lines = run('can build Spike --dungeon "Dark Altar" --at 1 --coins 0').out.splitlines()
    assert lines[1].startswith("! You have no coin.")
    lines = run("can cast Meteorite --phase adventure").out.splitlines()
    assert [line[:5] for line in lines[:3]] == ["No", "- Met", "Note:"]


def test_a_doubt_shows_only_if_the_answer_used_the_value():
    assert "unconfirmed" in run('resolve bait --dungeon "Alien Ooze" --dungeon "Dark Altar" --town explorer').said
    run_through = 'resolve adventure --dungeon "Decoy Garden" --hero 4'
    assert "unconfirmed" not in run(run_through).said
    assert "unconfirmed" in run(run_through, "--why").said


def test_the_turn_is_charted_only_if_no_phase_is_given():
    assert "End of Turn" in run("can cast Assassin").said
    assert "End of Turn" not in run("can cast Assassin --phase adventure").said


def test_the_explorer_column_shows_only_if_it_is_in_play():
    assert "explorer" not in run('resolve bait --dungeon "Dark Altar" --dungeon "Open Grave" --town mage').said
    assert "thief explorer" in run('resolve bait --dungeon "Dark Altar" --dungeon "Open Grave" --town explorer').said


@pytest.mark.parametrize("move", ["build Jinx --at 3", "promote --at 1"])
def test_a_move_says_what_was_paid(move):
    said = run(f'resolve {move} --dungeon "room + Spike, room, room | boss (coins: 3)"').said
    assert "1 coin" in said
    assert "Coins: 3 → 2" in said


def test_advice_for_the_command_line_is_kept_out_of_what_a_page_shows():
    for message in (*MESSAGES.values(), *(check.message for check in (*BUILD, *PROMOTE))):
        if message.status != "phrase":
            assert not re.search(r"--\w|`bmref|\([\w-]+: |\{remedy\}", message.text + message.topic), message.text


def test_setup_names_the_heroes_that_come_out_as_far_as_they_are_known():
    assert [len(run(f"setup base --players {n} --json").json["spare_heroes"]) for n in (2, 3, 4)] == [20, 12, 0]
    assert "Samurai Tom" in run("setup base --players 2").said
    assert "Samurai Tom" not in run("setup base --players 3").said
    assert "They include The Steel Mouser; Wolfhard, Teen Hero. No source" in run("setup rmb --players 3").said
    assert "20 Heroes marked for three or four players. No source names them" in run("setup tnl --players 2").said
