"""What a hurried host types is read as it was meant, or refused with no offer of another move."""

import shlex

import pytest

from tests.support import run
from tests.test_table import lines, play

DUNGEONS = {
    "Ann": "Dark Altar + Robobas@3, Open Grave, Open Grave",
    "Ben": "Golem Factory, Goblin Armory + Spike",
    "Cy": "Boulder Ramp + Icicle Man@3, Bottomless Pit, Zombie Prison",
}


@pytest.fixture(autouse=True)
def table(home):
    play("table new base vov rmb --seat Ann:Draculord --seat Ben:Robobo --seat Cy:Gorgona")
    play(*(f'table set {who} "{line}"' for who, line in DUNGEONS.items()))


def offered(done):
    return [line.strip().removeprefix("bmref ") for line in done.err.splitlines() if line.startswith("  bmref ")]


def test_a_loose_move_is_the_strict_one():
    for loose, strict in [
        ("use ben freeze on goblin armory by cy", "use Ben Freeze on 2 by opponent"),
        ("use ben freeze on bens spike by ben", "use Ben Freeze on 2"),
        ("use ann robobas level three", "use Ann Robobas@3"),
        ("use ann Robobas L3", "use Ann Robobas@3"),
        ("build ben beast menagerie on golem factory", "build Ben Beast Menagerie --at 1"),
        ("build ben open grave in a new slot", "build Ben Open Grave --at new"),
        ("build ben open grave 2", "build Ben Open Grave --at 2"),
        ("promote ben spike", "promote Ben --at 2"),
        ("destroy cy bottomless pit", "destroy Cy --at 2"),
        ("run ann 4 6", "run Ann --hero 4 --hero 6"),
        ('run ann 13 "11 + Ice Rod" 4', 'run Ann --hero 13 --hero "11 + Ice Rod" --hero 4'),
        ('run ann --hero "4 x2, 6"', "run Ann --hero 4 --hero 4 --hero 6"),
        ('run ann --hero "9 epic"', 'run Ann --hero "epic 9"'),
        ('run ann --hero "cleric 6 hp"', "run Ann --hero 6"),
        ('run cy 6 --use "boulder ramp destroying zombie prison"', 'run Cy --hero 6 --use "Boulder Ramp destroying 3"'),
        ("set ann --coins +2", "set Ann --coins 5"),
    ]:
        before = lines()
        play(f"table {strict}")
        wanted = lines()
        play("table undo", f"table {loose}")
        assert lines() == wanted != before, loose
        play("table undo")


def test_words_are_never_dropped_for_a_command_that_makes_another_move():
    before = lines()
    for command, cause in [
        ("table use cy freeze on ben 1", 'Ben in place of Cy, and then "freeze on 1 by Cy"'),
        ("table use ben freeze on goblin armry", "1 (Golem Factory) or 2 (Goblin Armory)"),
        ("table use ben freeze on 1 by dee", '"dee" is not at the table'),
        ("table use ann freeze on open grave", "in slots 2 and 3"),
        ("table use ann freeze dark altar", '"dark altar" is not understood'),
        ("table use ann freeze at 2", '"at 2" is not understood'),
        ("table use ann freeze 2", '"2" is not understood'),
        ("table build ben beast menagerie", "--at 1 (Golem Factory) or 2 (Goblin Armory)"),
        ("table run ann --hero epic", "is no Hero"),
        ("table set ann --coins many", "+1 for one more"),
        ("resolve bait --town 4", 'needs a name or a treasure, as in "mage 4"'),
        ("can cast freeze on dark altar --phase build", "needs a dungeon"),
    ]:
        done = run(command)
        assert (done.status, offered(done)) == (2, []), command
        assert cause in " ".join(done.err.split()), command
    assert lines() == before


def test_a_suggested_command_keeps_every_word_and_works():
    for command, mended in [
        ("table use ben frezee on goblin armory by cy", "table use ben Freeze on goblin armory by cy"),
        ("table use ann robbas level 3", "table use ann Robobas level 3"),
        ("table use ann prinsess in peril", 'table use ann "Princess in Peril"'),
        ("table set ann coins 4 1 soul", "table set ann --coins 4 --souls 1"),
        ("table build ann open grave --at dark altar", 'table build ann open grave --at "dark altar"'),
        ("table run ben --hero 4 --use giant size on 1", 'table run ben --hero 4 --use "giant size on 1"'),
        ("resolve bait --town cleric thief", 'resolve bait --town "cleric thief"'),
        ("table cy build open grave --at new", "table build cy open grave --at new"),
        ("table new base --seat A:King Croak --seat B:Xyzax", 'table new base --seat "A:King Croak" --seat B:Xyzax'),
    ]:
        assert offered(run(command)) == [mended]
        play(mended)


@pytest.mark.parametrize("name", ["Fire in the Hole", "Back to the Drawing Board"])
def test_an_unknown_name_with_a_word_of_a_use_still_gets_a_stand_in(name):
    add = f'add "{name}" --set vov --kind spell'
    assert offered(run(f"can cast {name} --phase build")) == [add, "can cast spell --phase build"]


def test_an_opponents_level_three_is_reset_where_it_lies():
    assert "Cy: 1. Boulder Ramp + Icicle Man L1 (reset)" in play("table use Ben Icicle Man@3 on 1 by Cy").out
    assert "Icicle Man (reset)" in lines()["Cy"]
    assert run("table use Ann Icicle Man@3 on 2 by Cy").status == 1
    play("table undo", 'table run Ben --hero 4 --use "Icicle Man@3 on 1 by opponent"')
    assert "Icicle Man (reset)" in lines()["Cy"]


def test_an_opponent_pays_with_their_own_room():
    play("table run Ben 2", "table next", "table use Ben zombie by Cy")
    assert lines()["Cy"].startswith("Boulder Ramp + Icicle Man@3, Bottomless Pit |")


def test_town_in_other_words():
    def town(text):
        return [lure["hero"] for lure in play(f"resolve bait --json --town {shlex.quote(text)}").json["heroes"]]

    assert town("2 thieves, cleric x2, mage fighter, 2x mage") == town("thief*2, cleric*2, mage, fighter, mage*2")


def test_those_left_in_town_come_last():
    out = play('resolve bait --town "explorer, cleric"').out
    assert out.index("To Ann") < out.index("Left in town")


@pytest.mark.parametrize("sets", ["base + vov", "boss monster and vault of villains", '"base vov"', "base+vault"])
def test_sets_without_quotes(sets):
    assert play(f"setup {sets} --players 3 --json").json["sets"] == ["BMA", "VOV"]


def test_questions_that_name_a_player():
    for question, verdict in [
        ("can ben promote spike", "yes"),
        ("can ann promote robobas", "no"),
        ("can ann use robobas level 3", "yes"),
        ("can ben use spike level three", "no"),
    ]:
        ruling = play(f"ask {question} --json").json["ruling"]
        assert ruling["verdict"] == verdict == run(ruling["command"].removeprefix("bmref "), "--json").json["verdict"]
    order = play('resolve order --active ben --play ann:Freeze --play "ben:Giant Size" --json').json
    assert order["order"] == [2, 1]


def test_a_word_that_is_no_command():
    for command, mend in [
        ("table lure", "`bmref table bait`"),
        ("table biuld", "'build'"),
        ("table xyzzy", "show, new, set"),
        ("rules 5.7", "`bmref rule`"),
        ("robobas", "bmref card robobas"),
        ("house set deactivated yes", "miniboss-on-deactivated, miniboss-beside-deactivated or promote-deactivated"),
    ]:
        assert mend in " ".join(run(command).err.split())
    assert play("help table run").out == play("table run --help").out
