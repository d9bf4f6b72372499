"""The table: seeded random games, and what a player can type."""

import shlex
from collections import Counter
from random import Random

import pytest

import bmref
from bmref.cli import complete
from bmref.cli.screen import width_of
from bmref.core.table.line import line_name, write_line
from bmref.core.table.moves import Build, DestroyRoom, Promote, Run, Use
from bmref.core.table.use_text import write_use
from tests.support import of_kind, random_dungeon, run
from tests.test_moves import random_move

pytestmark = pytest.mark.usefixtures("home")
NEW = "table new base vov rmb --seat Ann:Draculord --seat Ben:Robobo"


def play(*commands):
    for command in commands:
        done = run(command)
        assert done.status == 0, (command, done.said)
    return done


def lines():
    return {seat["name"]: seat["line"] for seat in run("table --json").json["seats"]}


def typed(move, who):
    """The words after `bmref table`, and the same move as a call on a table."""
    match move:
        case Build():
            return ["build", who, move.card.id, "--at", move.at], (bmref.table_build, who, move.card.id, move.at)
        case Promote():
            return ["promote", who, "--at", move.at], (bmref.table_promote, who, move.at)
        case DestroyRoom():
            return ["destroy", who, "--at", move.at], (bmref.table_destroy, who, move.at)
        case Use():
            return ["use", who, write_use(move)], (bmref.table_use, who, write_use(move))
        case Run():
            heroes = [hero.card.id + (f" + {hero.item.id}" if hero.item else "") for hero in move.heroes]
            uses = [write_use(use) for use in move.uses]
            words = ["run", who, *(f"--hero={hero}" for hero in heroes), *(f"--use={use}" for use in uses)]
            return words, (lambda table: bmref.table_run(table, who, heroes, uses=uses),)
    return ["next"], (bmref.table_next,)


def random_game(random, cards, sets, moves):
    """Gives the words of each legal move, with the table after it. No file is touched."""
    bosses = random.sample(of_kind(cards, "boss"), random.randint(2, 6))
    seats = [f"P{place}:{boss.id}" for place, boss in enumerate(bosses, 1)]
    table = bmref.table_new(*sets, seats=seats)
    yield ["new", *sets, *(f"--seat={seat}" for seat in seats)], table
    for seat in table.seats:
        line = write_line(random_dungeon(random, cards, marks=False)).partition("|")[0]
        table = bmref.table_set(table, seat.name, line)
        yield ["set", seat.name, line], table
    while moves:
        seat = random.choice([seat for seat in table.seats if not seat.out] or table.seats)
        if (seat.wounds or 0) > 3:  # so that the game lasts
            table = bmref.table_set(table, seat.name, wounds=0)
            yield ["set", seat.name, "--wounds", 0], table
        if not seat.stacks:
            table = bmref.table_set(table, seat.name, "Dark Altar, Open Grave + Spike")
            yield ["set", seat.name, "Dark Altar, Open Grave + Spike"], table
            continue
        words, (call, *arguments) = typed(random_move(random, cards, seat), seat.name)
        result = call(table, *arguments)
        assert result.table or result.verdict != "yes", words
        if result.table:
            table, moves = result.table, moves - 1
            yield words, table


@pytest.fixture(scope="module")
def every_set(game):
    return game.codes


def test_the_commands_record_what_the_python_calls_give(cards, every_set):
    made = Counter()
    for words, table in random_game(Random(21), cards, every_set, 30):
        assert run("table", *words).status == 0, words
        assert bmref.remembered_table() == table, words
        made[words[0]] += 1
    assert len(made) >= 7


def questions(random, cards, seat):
    card = line_name(random.choice(of_kind(cards, "room", "miniboss")))
    yield lambda **asked: bmref.can_build(card, **asked)
    yield lambda **asked: bmref.can_promote(**asked)
    yield lambda **asked: bmref.resolve_adventure(hero=6, **asked)
    yield lambda **asked: bmref.resolve_build(card, at="new", **asked)
    if seat.stacks:
        yield lambda **asked: bmref.resolve_destroy(at=1, **asked)
        yield lambda **asked: bmref.resolve_promote(at=1, **asked)


def gist(answer):
    keys = ("verdict", "lean", "damage", "path", "dies_at", "discarded", "phases")
    slots = [place.verdict for place in getattr(answer, "slots", None) or ()]
    return [slots, *(getattr(answer, key, None) for key in keys)]


def test_a_question_for_a_player_agrees_with_the_same_one_typed_out(cards, every_set):
    """A line cannot say which effects are in force, nor what has yet to be revealed or chosen."""
    random, asked = Random(22), Counter()
    for _ in range(3):
        for _, table in random_game(random, cards, every_set, 15):
            seat = random.choice(table.seats)
            if (
                table.resolved
                or table.owed
                or table.turn.unrevealed
                or any(stack.new and stack.top.abilities for stack in seat.stacks)
            ):
                continue
            settings = {"built": seat.built, "promoted": seat.promoted, "sets": every_set, "players": len(table.seats)}
            for question in questions(random, cards, seat):
                by_name = question(table=table, who=seat.name)
                assert gist(by_name) == gist(question(dungeon=write_line(seat), **settings)), write_line(seat)
                asked[by_name.verdict] += 1
    assert min(asked["yes"], asked["no"]) > 20


def test_a_move_is_told_in_brief_and_names_every_player_that_it_touches():
    done = play(NEW, "table set Ann Dark Altar", "table set Ben Personnel Office", "table build Ann Robobas --at 1")
    assert done.out.startswith("Yes. Ann has 2 coins (1 less). Ben has 4 coins (1 more).\nThen: (Ben) Personnel Office")
    assert len(done.out.splitlines()) <= 5


def test_coins_that_are_paid_and_gained_back_are_told():
    play(NEW, 'table set Ann "Dark Altar | Baron Hex (leveled)"')
    assert "Ann still has 3 coins" in play('table run Ann 4 --use "Armor Up with 1"').said


def test_health_is_traced_room_by_room_where_later_damage_is_unknown():
    line = "Shrooman Cave (new), Lost Library, Wraith's Throne, Collapsing Bridge, Sorcerobe School + Mageseeker"
    assert "Health: 10 → 9 → 8 → ?" in run("resolve adventure --hero 10 --dungeon", line).out


def test_a_build_with_no_slot_takes_a_new_one_or_the_only_legal_one():
    play(NEW, 'table set Ann "Golem Factory, Dark Laboratory"', "table build Ann ligers", "table build Ben dizzy")
    assert lines()["Ann"].startswith("Golem Factory, Liger's Den (new) / Dark Laboratory")
    assert lines()["Ben"].startswith("Dizzygas Hallway (new)")


def test_an_owed_choice_is_shown_with_commands_that_settle_it():
    play(NEW, "table town mage 4 iskandar + goblin suit", "table build Ann mimic vault")
    (choice,) = run("table --json").json["owed"]
    assert (choice["player"], len(choice["commands"])) == (1, 2)
    assert f"  {choice['commands'][0]}\n" in run("table").out
    for command in (*choice["commands"], f"bmref table use 1 {shlex.quote(choice['use'])}"):
        play(command.removeprefix("bmref "))
        assert run("table --json").json["owed"] == []
        play("table undo")


def test_a_move_that_is_not_allowed_is_recorded_only_anyway():
    play(NEW, 'table set Ben "room + Spike, Dark Altar"')
    before = lines()
    refused = run("table build Ben Jinx --at 2 --json").json
    assert (refused["verdict"], refused["recorded"], refused["after"], lines()) == ("no", False, None, before)
    forced = run("table build Ben Jinx --at 2 --anyway --json").json
    assert (forced["verdict"], forced["recorded"], forced["after"]) == ("no", True, lines()["Ben"])
    assert "Jinx" in forced["after"]
    assert "Nothing was recorded" in run("table build Ben Spike --at 2 --anyway").out


@pytest.mark.parametrize(
    ("move", "mend"),
    [
        ("build Ben Vampire Bordello --at 1", "If it was played so, add --anyway."),
        ("build Ben Freeze --at 1", ""),
        ("use Ben Freeze", "`bmref table set` records an outcome that bmref cannot work out."),
    ],
)
def test_a_refusal_offers_only_what_would_help(move, mend):
    play(NEW, 'table set Ben "Boulder Ramp, Dark Altar"')
    assert run(f"table {move}").said.endswith(f"Nothing was recorded. {mend}".strip())


def test_one_seat_is_shown_without_the_effects_of_rooms_that_have_gone():
    play("table new base tnl --seat 'Ann Lee:Draculord' --seat Ben:Robobo", "table build ann Spiked Pit --at new")
    assert "In effect: Spiked Pit" in play("table ann-lee").said
    shown = play("table destroy ann --at 1", "table ann-lee").said
    assert ("Spiked Pit" in shown, "Ben" in shown) == (False, False)


def test_an_effect_stays_with_its_room_and_ends_with_the_turn():
    def damage():
        return run("resolve adventure --for Ben --json").json["damage"]

    play(NEW, 'table set Ben "Dark Altar, Open Grave + Robobas@3"', "table use Ben Robobas@3")
    boosted = damage()
    play('table set Ben "Open Grave + Robobas (reset), Dark Altar"')
    assert damage() == boosted[::-1] != [2, 1]
    play("table next")
    assert damage() == [2, 1]


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ("--wounds 2", "Dark Altar | Draculord (leveled) (coins: 1) (souls: 0) (wounds: 2)"),
        ('"| (souls: 4)"', "Dark Altar | Draculord (leveled) (coins: 1) (souls: 4) (wounds: 0)"),
        ('"Open Grave | Draculord"', "Open Grave | Draculord (leveled) (coins: 1) (souls: 0) (wounds: 0)"),
        ('"room | Scott (coins: 7)" --coins 5', "room | Scott (coins: 5) (souls: 0) (wounds: 0)"),
        ("--boss Draculord", "Dark Altar | Draculord (coins: 1) (souls: 0) (wounds: 0)"),
        ('""', "| Draculord (leveled) (coins: 1) (souls: 0) (wounds: 0)"),
    ],
)
def test_set_keeps_what_is_left_out(given, line):
    play(NEW, 'table set Ann "Dark Altar | Draculord (leveled) (coins: 1)"', f"table set Ann {given}")
    assert lines()["Ann"] == line


def test_a_player_with_five_wounds_is_out_until_that_is_corrected():
    play(f"{NEW} --seat Cy:Scott", "table set Cy --wounds 5")
    assert "Cy is out" in play("table next").said
    assert run("table build Cy Dark Altar --at new").status == 2
    play("table set Cy --wounds 4", "table build Cy Dark Altar --at new", "table set Ben --souls 10")
    assert "Ben wins" in run("resolve winner").out


def test_a_shared_name_is_settled_once_and_each_card_is_offered():
    done = run('table new base rmb --seat Ann:Draculord --seat "Ben:King Croak"')
    offered = [line.removeprefix("  bmref ") for line in done.err.splitlines() if line.startswith("  bmref ")]
    assert (done.status, len(offered)) == (2, 2)
    play(offered[1], 'table set Ben "Dark Altar | King Croak"', "resolve winner")
    assert "RMB005" in lines()["Ben"]


def test_the_table_wins_over_the_environment_but_not_over_an_option(monkeypatch):
    play(NEW, "table set Ann Dark Altar")
    monkeypatch.setenv("BMREF_SETS", "base")
    assert run("can build Robobas --for Ann").status == 0
    assert run("can build Robobas --for Ann --sets base").status == 1
    assert run("can build Robobas --for Ann --built").status == 1
    assert run("can build Robobas --dungeon room").status == 1


def test_ask_and_search_use_the_table():
    play("table new base --seat Ann:Draculord --seat 'Ben Lee:Robobo'", "table set ben-lee Dark Altar")
    assert run("search is:playing --json").json == run("search is:playing --sets base --json").json
    for question, verdict in (
        ("can Ben Lee build Open Grave on 1", "yes"),
        ("can Robobas be built on Dark Altar", "no"),
    ):
        ruling = run("ask --json", question).json["ruling"]
        assert ruling["verdict"] == run(ruling["command"].removeprefix("bmref "), "--json").json["verdict"] == verdict
    assert run("ask can Ann build Open Grave if she has no cards --json").json["ruling"] is None
    play("table clear")
    assert run("search is:playing").status == 2


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("table new base --seat Ann:Draculord", "2 to 6 players"),
        ("table new base --seat Ann --seat Ben:Robobo", "NAME:BOSS"),
        ("table new base --seat Ann:Draculord --seat ann:Robobo", "Two players"),
        ("table new base --seat 'A\x1b[2J:Draculord' --seat Ben:Robobo", "control character"),
        ("table new base --seat Ann:Dracolord --seat Ben:Robobo", "Draculord"),
        ("table new --seat Ann:Draculord --seat Ben:Robobo", "Name the sets"),
        ("table set Ann", "Say what to set"),
        ("table set Ann --coins -4", "0 to 999"),
        ("table set An room", "Ann and Ben"),
        ("table build Ann Dark Altar --at 1", '"new"'),
        ("table promote Ann", "nothing to promote"),
        ("can promote --for Ann --dungeon room", "not both"),
        ("resolve destroy --at 1", "--for"),
        ("resolve bait", "--town"),
        ("table run Ann", "No Hero waits"),
        ("table set Ann --spells +1", "whole count"),
        ("table set Ann --name ben", "Two players"),
        ("table set Ann --item Freeze", "no Item"),
        ("resolve bait --town mage --use 'Zed: Freeze'", "Ann or Ben"),
    ],
)
def test_bad_input_changes_nothing(command, cause, home):
    play(NEW)
    before = (home / "table.json").read_bytes()
    done = run(command)
    assert (done.status, cause in done.said, "\x1b" in done.said) == (2, True, False), done.said
    assert (home / "table.json").read_bytes() == before


def test_without_a_table(home):
    assert (run("table").status, run("table --json").json["seats"]) == (1, [])
    for command in ("table next", "can promote --for Ann", "resolve winner", "resolve bait --town mage"):
        assert (run(command).status, "bmref table new" in run(command).said) == (2, True)
    table = bmref.table_new("base", seats={"Ann": "Draculord", "Ben": "Robobo"})
    assert bmref.table_build(table, "Ben", "Dark Altar", "new").table.seats[1].built
    assert not (home / "table.json").exists()


def test_six_seats_with_odd_names_fit_80_columns_and_complete(cards):
    names = ["W" * 24, "李" * 24, "{name} [b]%s", "Zoë d'Arc", "2", "$(rm x)"]
    random = Random(23)
    play("table new base vov crl " + " ".join(shlex.quote(f"--seat={name}:Draculord") for name in names))
    for name in names:
        assert run("table set", name, write_line(random_dungeon(random, cards))).status == 0
    shown = run("table").out
    assert max(map(width_of, shown.splitlines())) <= 80
    assert all(name in shown for name in names)
    assert complete.seats("zo") == ["zoe-darc"]
    assert {run("table show", word).out.partition(":")[0] for word in complete.seats("")} == set(names)
