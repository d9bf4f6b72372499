import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bmref
from benchmarks.ask_accuracy import measure
from bmref.find import commands
from bmref.find.names import nearest
from bmref.find.typos import within_a_typo
from tests.support import ROOT, run

pytestmark = pytest.mark.usefixtures("one_library")


def test_the_manual_reports_what_the_held_out_questions_give():
    manual = (ROOT / "docs/measurements.md").read_text("utf-8")
    assert [row for row in measure("held-out") if row not in manual] == []


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("how much money to upgrade my mini boss", "miniboss-promote"),
        ("can i blow up a frozen room", "deactivate-not-destroyed"),
        ("can i put a minibos next to anothr one", "miniboss-adjacent"),
    ],
)
def test_slang_and_typos(question, rule):
    assert rule in [slug for answer in bmref.ask(question).answers for slug in answer.rules]


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("five wounds", "game-lose-wounds"),
        ("five wounds with six players", "five-six-no-elimination"),
        ("what does rule 5.7 say", "miniboss-adjacent"),
        ("hand limit shenanigans", "hand-no-limit"),
        ("Great evening. She built a sixth room in her dungeon. Is that allowed?", "build-max-five"),
    ],
)
def test_the_first_answer(question, rule):
    assert bmref.ask(question).answers[0].id == rule


def test_a_card_in_the_question_brings_its_ruling_or_itself():
    assert bmref.ask("does a cancelled spell trigger ligers den").answers[0].cards == ("BMA026",)
    assert bmref.ask("what does robobas do").answers[0].title == "Robobas"


def test_it_only_quotes(rules):
    answers = bmref.ask("can i put a mini boss next to another one").answers
    assert answers[0].text == rules["miniboss-adjacent"].text
    assert answers[0].sources == rules["miniboss-adjacent"].sources


def test_it_shows_the_command_for_a_named_card():
    assert bmref.ask("when can i cast assassin").command == "bmref can cast Assassin"
    assert bmref.ask("can i use jackpot stash the turn i build it").command == 'bmref can activate "Jackpot Stash"'
    assert bmref.ask("can i build liger's den on an empty slot").command.startswith('bmref can build "Ligers Den"')


@pytest.mark.parametrize(
    ("question", "command"),
    [
        ("can we play with 6 people", "can combine base vov crl --players 6"),
        ("how many heroes in a three-player game", "setup base vov --players 3"),
        ("do we start with 3 coins", "setup base vov --players 4"),
    ],
)
def test_the_command_has_the_questions_number_of_players(question, command):
    assert bmref.ask(question).command == f"bmref {command}"


def test_every_command_that_it_can_show_runs(rules):
    named = bmref.card("Spike").cards
    shown = {commands.command_for([], [rule], list(cards)) for rule in rules for cards in ((), named)} - {None}
    assert len(shown) > 10
    for command in shown:
        assert run("", *shlex.split(command)[1:]).status in (0, 1, 3), command


@given(st.text("ab", min_size=3, max_size=6), st.lists(st.text("abc", min_size=2, max_size=7), unique=True))
def test_one_typo_is_what_it_is_for_a_name(typed, choices):
    choices = list(dict.fromkeys([*choices, typed[1:], typed[1::-1] + typed[2:]]))
    assert within_a_typo(typed, choices) == nearest(typed, choices, most=1)
