import json
import shlex

import pytest

import bmref
from benchmarks.ask_accuracy import measure, questions
from bmref.core.questions.ask import commands
from bmref.core.questions.ask.index import Settings
from bmref.core.questions.ask.packed import PackedIndex, packed
from bmref.core.questions.ask.rank import rank
from bmref.core.questions.ask.stems import stem
from bmref.store.database import with_library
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
    assert bmref.ask("can i use jackpot stash somewhere odd").command == 'bmref can activate "Jackpot Stash"'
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


def test_the_packed_index_ranks_as_the_database_does():
    def compare(library):
        index = PackedIndex(json.loads(json.dumps(packed(library.ask.whole()))))
        for question in questions("tuning")[::12]:
            assert rank(question["text"], index, Settings()) == rank(question["text"], library.ask, Settings())

    with_library(compare)


@pytest.mark.parametrize(
    "alike",
    ["promote promoted promoting promotion", "die dies dying", "ability abilities", "swap swapped", "play plays"],
)
def test_the_forms_of_a_word_share_a_stem(alike):
    assert len({stem(word) for word in alike.split()}) == 1


def test_a_rule_is_quoted_with_its_note():
    assert "No source charges a coin" in run("ask does it cost a coin to use the level 3 power").out


@pytest.mark.parametrize("question", ["how do I play", "tutorial", "new player", "I'm new to the game, how to play?"])
def test_a_newcomer_is_sent_to_learn(question):
    found = bmref.ask(question)
    assert (found.page, found.answers[0].id) == ("learn.html", "goal")


@pytest.mark.parametrize("question", ["how do I play a spell", "do I draw on the first turn of my first game"])
def test_a_question_on_one_point_is_not(question):
    assert bmref.ask(question).page is None


def test_super_boss_monster_is_said_not_to_be_covered():
    question = "In Super Boss Monster, can I build Robobas on Dark Altar?"
    assert run(f'ask "{question}"').out.startswith("Super Boss Monster is not covered.")
    assert bmref.ask(question).ruling is None


def test_every_card_that_is_named_is_shown():
    found = bmref.ask("Freeze, Fear, Assassin, Jeopardy or Cave-In: which is discarded?")
    assert len(found.named) == 5
    assert set(found.named) <= {answer.id for answer in found.answers}


def test_a_description_of_cards_lists_them_first():
    assert run("ask monster rooms with 3 damage").out.startswith("Such cards: ")
    assert "BMA018" in bmref.ask("monster rooms with 3 damage").named
