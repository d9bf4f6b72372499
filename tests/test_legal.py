"""What the engine tells a page: the next step, the legal moves, and what settles a "Depends on"."""

import pytest
from msgspec.structs import replace

import bmref
from bmref.core.play.legal import legal_moves, responses, settling
from bmref.core.play.referee import apply, check
from bmref.core.play.turn.next_step import next_step
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Build, ChangeTown, LureHeroes, NextTurn, Promote, Run, Use
from bmref.core.table.table import Turn
from bmref.core.table.use_text import write_use
from tests.support import read_back, table_of

pytestmark = pytest.mark.usefixtures("one_library")


@pytest.fixture
def card(cards):
    return {card.name: card for card in cards}.get


def table_with(ann="", ben=""):
    table = bmref.table_new("base", "tnl", "rmb", "tpu", seats=["Ann:Robobo", "Ben:Draculord"])
    return bmref.table_set(bmref.table_set(table, "Ann", ann), "Ben", ben)


def hero(cards, treasure):
    return Hero(next(c for c in cards if c.treasure == (treasure,) and c.health == 8 and not c.abilities))


def test_the_steps_of_a_turn_go_in_xp_order(cards, card):
    table, steps = table_with(), []
    moves = [ChangeTown((hero(cards, "fighter"),)), *(Build(card("Dark Altar"), "new", seat) for seat in (1, 0))]
    for move in (*moves, LureHeroes(), Run(from_entrance=True), NextTurn()):
        steps.append((next_step(table).kind, next_step(table).seat))
        table = apply(table, move)[0]
    assert steps == [("arrive", None), ("build", 1), ("build", 0), ("bait", None), ("run", 0), ("end", None)]


def test_no_spell_is_cast_during_setup(card):
    table = replace(table_with(), turn=Turn(0, "setup"))
    assert [reason.rule for reason in check(table, Use(card("Jeopardy"))).reasons][-1] == "setup-no-spells"
    assert check(table, NextTurn()).table.turn == Turn(1, "build")


def test_one_dungeon_alone_goes_on_and_promotes_once_a_turn(game):
    table = table_of(replace(game, players=None), read_back("room + Spike, room, room + Jinx"))
    table = apply(table, Promote(1))[0]
    assert check(table, Promote(3)).verdict == "no"
    end = check(table, NextTurn())
    assert (end.over, check(end.table, Promote(3)).verdict) == (False, "yes")


def test_legal_moves_reach_other_dungeons():
    table = table_with("Open Grave + Spike, The Catapult", "Dark Altar, Golem Factory (deactivated)")
    assert [move if isinstance(move, Promote) else (move.seat, move.on) for move in legal_moves(table, 0)] == [
        Promote(1),
        (1, (1,)),
    ]


def test_every_seat_may_respond_in_a_run(cards):
    table = table_with("Bottomless Pit, Open Grave", "Werewolf Den")
    run = Run((hero(cards, "mage"),))
    assert {write_use(use) for use in responses(table, run, 1, 1)} == {"Bottomless Pit in 1", "Werewolf Den in 1 by 2"}
    assert {write_use(use) for use in responses(table, run, 1, 2)} == {"Werewolf Den in 2 by 2"}


@pytest.mark.parametrize(
    ("room", "what", "damage"),
    [("Magipede", "spells", 4), ("The Dreadmill", "room-coins", 4), ("Doppelganger Hive", "number", 4),
     ("Clock Tower", "counters", 2), ("room", "damage", 2)],
)  # fmt: skip
def test_a_depends_on_carries_what_settles_it(cards, room, what, damage):
    table, run = table_with(room), Run((hero(cards, "mage"),))
    missing = check(table, run).reasons[0].missing
    assert missing.what == what
    result = check(apply(table, settling(table, missing, 2))[0], run)
    assert (result.verdict, result.damage) == ("yes", (damage,))


def test_the_next_step_follows_cards_that_forbid_or_grant_a_build(card):
    table = apply(table_with("Dark Altar, Open Grave"), ChangeTown((Hero(card("Trap Master")),)))[0]
    assert next_step(apply(table, Use(card("Kobold Strike")))[0]).kind == "bait"
    for move in (Use(card("Motivation"), 1), Build(card("Dark Altar"), "new", 1)):
        table = apply(table, move)[0]
    assert (next_step(table).kind, next_step(table).seat) == ("build", 1)
    assert next_step(apply(table, Build(card("Open Grave"), "new", 1))[0]).seat == 0
