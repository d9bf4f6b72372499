"""Seeded games, recorded from their words: the file holds each table exactly, and undo and redo restore it."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest

import bmref
from bmref.core.play.legal import legal_moves
from bmref.core.questions.oracle import keeping
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.records import Records
from bmref.core.table.history import NO_TABLE_FILE
from bmref.core.table.moves import Use
from bmref.core.table.stored import stored as as_stored
from bmref.core.table.use_text import write_use
from bmref.store.database import with_library
from tests.support import of_kind

pytestmark = pytest.mark.usefixtures("one_library")


def turn_words(random, cards, table_now):
    """A turn's moves, many of them illegal. `table_now()` is the table after the last one."""

    def pick(*kinds):
        return random.choice(of_kind(cards, *kinds)).id

    names = [seat.name for seat in table_now().seats]
    heroes = [random.choice((pick("hero"), "mage 4", "thief 6", f"cleric 4 + {pick('item')}")) for _ in names]
    yield MoveWords("town", heroes=tuple(heroes))
    for place, name in enumerate(names):
        slots = table_now().seats[place].slots
        yield MoveWords("build", name, pick("room", "miniboss"), str(random.choice(["new", "new", *slots])))
        yield MoveWords("promote", name)
        if random.random() < 0.4:
            yield MoveWords("use", name, pick("spell") + random.choice(("", " on 1")))
        if random.random() < 0.3 and (uses := [m for m in legal_moves(table_now(), place) if isinstance(m, Use)]):
            use = random.choice(uses)
            yield MoveWords("use", names[use.seat], write_use(use, names))
    yield MoveWords("bait", anyway=True)
    yield from (MoveWords("run", name) for name in names)
    yield MoveWords("next", anyway=True)


def seeded_game(records, random, cards, players, moves):
    """Each file, with the table that it should hold."""
    bosses = random.sample(of_kind(cards, "boss"), players)
    table = bmref.table_new(*records.catalogue.sets, seats=[f"P{n}:{boss.id}" for n, boss in enumerate(bosses)])
    game = [(keeping.record_new(NO_TABLE_FILE, table), table)]

    def table_now():
        return game[-1][1]

    while len(game) < moves:
        for words in turn_words(random, cards, table_now):
            with suppress(bmref.BadInput):
                recorded = keeping.record(records, game[-1][0], words)
                game += [(recorded.file, recorded.result.table)] * (recorded.file is not game[-1][0])
        for seat in game[-1][1].seats:  # so that the game lasts
            file, before = game[-1]
            if seat.wounds > 2 or seat.souls > 6:
                after = bmref.table_set(before, seat.name, wounds=0, souls=0)
                game.append((keeping.record_table(file, before, after, "A fresh score"), after))
    return game


def saved(records, file):
    return keeping.open_file(records.catalogue, json.loads(msgspec.json.encode(file)))


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 4), (3, 6)])
def test_the_file_holds_each_table_and_undo_and_redo_restore_it(seed, players, cards):
    def play(library):
        records = Records(library)
        game = seeded_game(records, Random(seed), cards, players, 70)
        file = saved(records, game[-1][0])
        assert len(msgspec.json.encode(file)) < 1000 * len(game)
        assert len(file.log()) == len(game)
        for stored, table in reversed(game):
            assert file.table == stored.table == as_stored(table)
            assert keeping.table_in(records, file) == table, file.undo[-1].text
            file = file.undone()
        assert (file.table, file.undone()) == (None, file)
        file = saved(records, file)
        for stored, _ in game:
            file = file.redone()
            assert (file.table, file.log()) == (stored.table, stored.log())
        assert sum(bool(table.turn.unrevealed and table.resolved) for _, table in game) > 3

    with_library(play)


def test_a_seat_that_a_change_leaves_alone_keeps_its_stored_form():
    table = bmref.table_new("base", seats=["Draculord", "Robobo"])
    richer, before = bmref.table_set(table, "Robobo", coins="+2"), as_stored(table)
    after = as_stored(richer, table, before)
    assert after == as_stored(richer) != before
    assert after["seats"][0] is before["seats"][0]


def test_a_new_change_empties_redo_and_one_that_changes_nothing_takes_no_step():
    table = bmref.table_new("base", seats=["Draculord", "Robobo"])
    richer = bmref.table_set(table, "Robobo", coins="+2")
    file = keeping.record_table(keeping.record_new(NO_TABLE_FILE, table), table, richer, "Richer").undone()
    assert keeping.record_table(file, table, bmref.table_set(table, "Robobo", coins=0), "The same") is file
    assert len(file.redo) == 1
    assert keeping.record_table(file, table, bmref.table_set(table, "Robobo", coins=1), "Other").redo == ()
