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


def warned(command):
    return [warning["text"] for warning in answer(command)["warnings"]]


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


def test_cards_that_a_use_moves_are_left_to_the_players_with_a_warning():
    assert any("No card has been moved" in text for text in warned('table use Ann "Traitor by Cy"'))
    assert not any("No card has been moved" in text for text in warned('table use Ben "Kobold Strike"'))
    play("table undo", 'table build Cy "Open Grave" --at new')
    assert any("No card has been moved" in text for text in warned('table use Ben "Kobold Strike"'))


def test_the_end_of_the_turn_warns_of_a_score_that_was_not_counted():
    play('table set Ann "Mind Thresher" --souls 9', 'table run Ann 1 --use "Mind Thresher"')
    assert any(text.startswith("Mind Thresher was used this turn") for text in warned("table next"))


def test_a_trigger_is_taken_up_on_a_card_that_also_has_an_ongoing_ability():
    play('table set Ben "The Dreadmill (coins: 1)" --coins 2', 'table use Ben "The Dreadmill"')
    assert lines()["Ben"].startswith("The Dreadmill (coins: 2)")
