"""The prompt: which command a line stands for, what it completes, and that it outlives errors and other processes."""

import json

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import bmref
from bmref.cli.main import COMMANDS
from bmref.cli.shell.answering import answer_lines
from bmref.cli.shell.prompt import typed_lines
from bmref.core.command import command
from bmref.core.questions.prompt.completions import completions
from bmref.core.questions.prompt.lines import readings, split_words
from bmref.store.database import with_library
from tests.support import ROOT, spawn
from tests.test_table import lines, play

SEATS = ["Ann:Draculord", "Ben Lee:Robobo", "Can:Gorgona", "Seducia"]


@pytest.fixture(scope="module")
def table():
    table = bmref.table_new("base", "vov", "rmb", seats=SEATS)
    table = bmref.table_set(table, "Ann", "Open Grave + Spike, Bottomless Pit")
    table = bmref.table_set(table, "Can", "Paywall")
    return bmref.table_set(table, "Ben", "Golem Factory, Dark Altar")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ann dizzygas", ["table build Ann dizzygas"]),
        ("ann robobas on open grave", ["table build Ann robobas on open grave"]),
        ("ann open grave 2 --anyway", ["table build Ann open grave 2 --anyway"]),
        ("ann liger's den", ["table build Ann ligers den"]),
        ("ann dizygaz", ["table build Ann dizygaz"]),
        ("ann 6", ["table run Ann 6"]),
        ("ann mag 4 the fool", ["table run Ann mag 4 the fool"]),
        ("ann frostman lander on ben 1", ['table use "Ben Lee" frostman lander on 1 by Ann']),
        ("ann mage 2", ["table run Ann mage 2"]),
        ("ann open grave", ["table build Ann open grave"]),
        ("ann trepidation", ["table use Ann trepidation by Ann"]),
        ("ann zombie attack to ben", ["table use Ann zombie attack to ben by Ann"]),
        ("seducia cursed well", ["table build Seducia cursed well", "table use Seducia cursed well"]),
        ("ann paywall with 2", ["table use Can paywall with 2 by Ann"]),
        ("ann run", ["table run Ann"]),
        ("ben lee promote", ['table promote "Ben Lee"']),
        ("build ben lee dark lab", ['table build "Ben Lee" dark lab']),
        ("bmref table build 1 dark lab", ["table build 1 dark lab"]),
        ("build bob open grave", ["table build bob open grave"]),
        ("ann giant size on 1", ["table use Ann giant size on 1"]),
        ("ann freeze on ben 2", ['table use "Ben Lee" freeze on 2 by Ann']),
        ("ann casts freeze on ben's golem", ['table use "Ben Lee" freeze on golem by Ann']),
        ("ann freeze on golem factory", ['table use "Ben Lee" freeze on golem factory by Ann']),
        ("ann assassin on ben", ['table use "Ben Lee" assassin by Ann']),
        ("ann freeze on 1 by ben", ["table use Ann freeze on 1 by ben"]),
        ("ann spike level 3", ["table use Ann spike level 3"]),
        ("ann coins +2", ['table set Ann --coins "+2"']),
        ("ann", ["table show Ann"]),
        ("town mage 6 thief 11", ["table town mage 6 thief 11"]),
        ("Undo", ["table undo"]),
        ("End turn --anyway", ["table next --anyway"]),
        ("score", ["table show"]),
        ("new base vov", ["table new base vov"]),
        ("house", ["house"]),
        ("ann bottomless", ["table build Ann bottomless", "table use Ann bottomless"]),
        ("can build dark lab", ["can build dark lab", "table build Can dark lab"]),
        ("seducia", ["table show Seducia", "card seducia"]),
        *((words, []) for words in ("build order", "next level", "can i build twice", "ann is winning the game")),
        *((words, []) for words in ("ligers den", "kind:room damage:3+", "ann builds on spike?", "house of cards")),
    ],
)
def test_what_a_line_stands_for(line, meant, table, one_library):
    found = with_library(lambda library: readings(library, table, split_words(line), COMMANDS))
    assert [command(*words).removeprefix("bmref ") for words in found] == meant


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("a", "Ann"),
        ("can b", "can build"),
        ("ann dizz", "Dizzygas Hallway"),
        ("ann dark lab", "Dark Laboratory"),
        ("ann robobas on open g", "Open Grave"),
        ("ann freeze on 1 by b", "Ben Lee"),
        ("town ma", "mage"),
        ("town mage 6 sam", "Samurai Tom"),
        ("ann pro", "promote 1"),
        ("ben lee use dark a", "use Dark Altar"),
    ],
)
def test_completion(line, wanted, table, one_library):
    first = with_library(lambda library: completions(library, table, line, COMMANDS))[0]
    assert first.text == wanted
    assert wanted.lower().startswith(line[-first.replaces :])


def test_piped_lines_give_one_document_each_and_errors_do_not_end_them(home):
    piped = [
        "\ufeffnew base vov --seat Ann:Draculord --seat Zoë:King Croak",
        "zoë dizzygas",
        "",
        "ann dizygaz",
        "next",
        "zoë dizzygas hallway",
        "can build robobas --dungeon liger's den / room, room + spike --at 1",
        "ligers den",
        "x" * 30_000,
        "quit",
        "clear",
    ]
    done = spawn("shell", "--json", input="\r\n".join(piped).encode())
    new, built, typo, _, twice, can, card, long = map(json.loads, done.out.splitlines())
    assert (done.status, len(new["seats"]), built["recorded"], can["verdict"]) == (0, 2, True, "no")
    assert "Did you mean Dizzygas Hallway?" in typo["error"]
    assert twice["verdict"] == "yes"
    assert ([one["id"] for one in card["cards"]], "2000 characters" in long["error"]) == (["BMA026"], True)
    assert lines()["Zoë"].startswith("Dizzygas Hallway")


def test_a_line_with_two_readings_changes_nothing_and_the_prompt_sees_other_changes(home, capsys):
    def evening():
        play("table new base vov --seat Ann:Draculord --seat Ben:Robobo", "table set Ann Dark Altar")
        before = (home / "table.json").read_bytes()
        yield "ann dark altar"
        assert (home / "table.json").read_bytes() == before
        play("add Imp Pit --set vov --kind room --advanced no", "table set Ben --name Bea")
        yield "bea imp pit"

    answer_lines(evening(), as_json=False)
    assert "\n  build Ann dark altar\n  use Ann dark altar" in capsys.readouterr().err
    assert lines()["Bea"].startswith("Imp Pit (new)")


def test_table_talk_says_where_the_turn_stands_and_a_bare_run_is_the_next_players(home, capsys):
    play("table new base --seat Ann:Draculord --seat Ben:Robobo", "table town cleric 4 fighter 6")
    before = (home / "table.json").read_bytes()
    for line in ("ben pass", "done", "Whose turn is it?", "who's next", "run"):
        answer_lines([line], as_json=False)
        assert "Turn 1, Build phase · Ann builds, or `bait`\nA player who builds nothing" in capsys.readouterr().out
    assert (home / "table.json").read_bytes() == before
    answer_lines(["bait", "run"], as_json=False)
    assert "The cleric 4 survives" in capsys.readouterr().out
    assert [len(seat.entrance) for seat in bmref.remembered_table().seats] == [0, 1]


def test_the_terminals_prompt_keeps_its_history(home):
    def typed(keys):
        with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
            keyboard.send_text(keys)
            return next(typed_lines())

    assert typed("rubbish\x03ligers den\r") == "ligers den"
    assert "ligers den" in (home / "shell-history.txt").read_text()


def test_six_turns_with_items_and_minibosses_need_no_correction(home, capsys):
    game = (ROOT / "tests/fixtures/six-turns.txt").read_text("utf-8")
    answer_lines(game.splitlines(), as_json=True)
    _, *moves = map(json.loads, capsys.readouterr().out.splitlines())
    assert {(move["verdict"], move["recorded"]) for move in moves} == {("yes", True)}
    assert not [entry for entry in bmref.remembered_log() if entry.text.startswith("Set")]
    table = bmref.table_show(bmref.remembered_table())
    assert (table.turn, table.town, table.owed) == (7, (), ())
    assert [(seat.coins, seat.souls, seat.wounds) for seat in table.seats] == [(0, 4, 3), (1, 4, 2), (3, 1, 3)]
    assert [[(item.name, item.face) for item in seat.items] for seat in table.seats] == [
        [("Necronomicon", "down"), ("Oversized Sword", "down")],
        [("Goblin Suit", "down"), ("Holy Hand Grenade", "up")],
        [("Pet Monster", "down")],
    ]
    plain_turn = game.split("\n\n")[1]
    assert (plain_turn.count("run"), len(plain_turn) < 150) == (3, True)
