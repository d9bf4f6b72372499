"""At a table, a use that comes from another seat belongs to one player, whose cards and counts it reads."""

import pytest

from tests.support import run
from tests.test_table import lines, play


@pytest.fixture(autouse=True)
def table(home):
    play(
        "table new base vov rmb --seat Ann:Draculord --seat Ben:Robobo --seat Cy:Gorgona",
        'table set Ann "Golem Factory + Spike" --souls 5',
        """table set Ben "Alchemist's Lab, The Catapult, Open Grave" --coins 0""",
        'table set Cy "Dark Altar" --souls 2',
    )


def answer(command):
    return run(f"{command} --json").json


def test_the_named_casters_triggers_are_recorded():
    play('table use Cy "Freeze on 1 by Ben"')
    assert "(coins: 2)" in lines()["Ben"]


@pytest.mark.parametrize(
    ("move", "verdict"),
    [
        ('run Cy 8 --use "Assassin by Cy"', "no"),
        ('run Cy 8 --use "Assassin by Ann"', "yes"),
        ('run Cy 8 --use "Assassin"', "yes"),
        ('use Ben "The Catapult on 3"', "no"),
        ('use Cy "The Catapult on 1"', "yes"),
        ('run Cy 4 --use "Trepidation by Ann"', "no"),
        ('run Cy 4 --use "Trepidation by Ben"', "yes"),
        ('use Ann "Traitor on 1 by Cy"', "yes"),
    ],
)
def test_who_may_aim_a_card_where(move, verdict):
    assert answer(f"table {move}")["verdict"] == verdict


def test_a_player_may_ask_about_their_own_card_for_an_opponent():
    assert answer('can activate "The Catapult" --for Ben')["verdict"] == "yes"


def test_a_taken_miniboss_changes_dungeon_and_is_paid_for():
    play('table use Ann "Traitor by Cy"')
    assert lines()["Ann"].startswith("Golem Factory | Draculord (coins: 4)")
    assert lines()["Cy"].startswith("Dark Altar + Spike (new) | Gorgona (coins: 2)")
    assert answer('table build Cy "Open Grave" --at new')["verdict"] == "no"


def test_a_hero_that_is_removed_as_it_dies_wins_no_game():
    play('table set Ann "Mind Thresher" --souls 9', 'table run Ann 1 --use "Mind Thresher"')
    assert answer("table next")["over"] is False


def test_what_must_happen_each_turn_happens_once():
    play('table set Ben "The Dreadmill (coins: 1)" --coins 2', "table next", 'table use Ben "The Dreadmill"')
    assert lines()["Ben"].startswith("The Dreadmill (coins: 2) | Robobo (coins: 1)")


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        (["use Cy Trepidation"], 'taken to be an opponent\'s, cast against Cy. If Cy casts it, add "by Cy"'),
        (["build Cy Open Grave", "use Cy Freeze on 1 by Ann"], "refused in this one: Freeze needs an active room"),
        (["use Cy Freeze on 1 by Ben", "use Ann Counterspell"], "Ben has 0 coins (2 less)"),
        (["set Ben The Dreadmill, Open Grave", "next"], "Ben: 1. Open Grave"),
        (['run Cy 4 --use "Freeze on 1 by Ann" --use Counterspell'], "Freeze is cancelled"),
        (["set Ann Paywall", "use Ann Paywall with 1"], 'Add "by Cy" or "by Ben"'),
        (['town "Samurai Tom"', 'town "Samurai Tom"'], "Samurai Tom was on the table already"),
        (["build Ann Open Grave", "build Ann Dark Altar"], "bmref table new --setup"),
    ],
)
def test_what_a_move_tells(moves, told):
    assert told in [run(f"table {move}") for move in moves][-1].said
