"""Short names, Heroes and uses as they are typed, and text that is too long."""

import pytest

import bmref
from bmref.core.questions.oracle.heroes import read_heroes
from bmref.core.questions.oracle.naming import Namer
from bmref.core.questions.oracle.uses import read_use
from bmref.core.table.use_text import write_hero, write_use
from bmref.store.database import with_library
from tests.support import run

pytestmark = pytest.mark.usefixtures("one_library")


@pytest.fixture(scope="module")
def table():
    table = bmref.table_new("base", "tnl", "rmb", "thk", seats=["Ann:Draculord", "Ben Lee:Robobo", "Cy:Gorgona"])
    table = bmref.table_set(table, "Ann", "Spiked Pit, Dark Altar + Jinx, Open Grave")
    return bmref.table_set(table, "Ben", "Boulder Ramp, Golem Factory, room, Wreck Room")


def read(reader, table):
    def work(library):
        namer = Namer(library, table.game.codes, {}, table.seats)
        found = reader(namer)
        namer.check()
        return found

    return with_library(work)


@pytest.mark.parametrize(
    ("typed", "heroes"),
    [
        ("mage 6 thief 11", "mage 6, thief 11"),
        ("6 mage 11 thief", "mage 6, thief 11"),
        ("mage thief", "mage, thief"),
        ("mage fighter 12", "fighter mage 12"),
        ("epic mage 9 cleric", "epic mage 9, cleric"),
        ("kapłan 4, Złodziej*2", "cleric 4, thief, thief"),
        ("mag 6 wojownik 8", "mage 6, fighter 8"),
        ("2 thieves, mage 6 x2", "thief, thief, mage 6, mage 6"),
        (
            "mage 6 the fool cleric 4 + goblin suit thief 4",
            "mage 6, The Fool (BMA080), cleric 4 + Goblin Suit, thief 4",
        ),
        ("Iskandar, Ice Mage, 4+necronom", "Iskandar, Ice Mage, 4 + Necronomicon"),
        ("BMA072 dumbled mage 6", "Dartteon, Elf Pyromancer, Dumbledalf the Blue, mage 6"),
        ("dumbled + goblin suit archer*2", "Dumbledalf the Blue + Goblin Suit, Archer, Archer"),
        ("dumbledalf*2", "Dumbledalf the Blue, Dumbledalf the Blue"),
    ],
)
def test_heroes(typed, heroes, table):
    found = read(lambda namer: read_heroes(namer, [typed]), table)
    assert ", ".join(hero.name + (f" + {hero.item.name}" if hero.item else "") for hero in found) == heroes
    assert read(lambda namer: read_heroes(namer, [write_hero(hero) for hero in found]), table) == found


@pytest.mark.parametrize("typed", ["0", "-3", "6.5", "mage 6 + Freeze", "Freeze", "mage*0", "6*101", "mgae 6"])
def test_what_is_no_hero(typed, table):
    with pytest.raises(bmref.BadInput):
        read(lambda namer: read_heroes(namer, [typed]), table)


@pytest.mark.parametrize(
    ("typed", "use"),
    [
        ("princess in peril taking mag 6", "Princess in Peril taking mage 6"),
        ("princess taking the fool by cy", "Princess in Peril taking The Fool (BMA080) by Cy"),
        ("vampire bord taking epic hero", "Vampire Bordello taking epic"),
        ("magic mirror taking goblin suit", "Magic Mirror taking Goblin Suit"),
        ("another castle in open to ben lee", "Another Castle in 3 to Ben Lee"),
        ("boulder ramp destroying golem from 1 by ben", "Boulder Ramp from 1 destroying 2 by Ben Lee"),
        ("cave in on dark", "Cave-In on 2"),
        ("jinx lvl 3, on slots 1, 2 and spiked", "Jinx@3 on 1 and 2 and 1"),
        ("dark", "Dark Altar"),
        ("wreck by ben destroying 4", "Wreck Room destroying 4 by Ben Lee"),
        ("secret stash on 1 as złodziej", "Secret Stash on 1 as thief"),
    ],
)
def test_uses(typed, use, table):
    found = read(lambda namer: read_use(namer, typed, table.seats[0]), table)
    assert write_use(found, [seat.name for seat in table.seats]) == use
    for text in (use, write_use(found)):
        assert read(lambda namer, text=text: read_use(namer, text, table.seats[0]), table) == found


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Another Castle to Dee", "Ann, Ben Lee and Cy"),
        ("Freeze on Spike", "names no slot"),
        ("Freeze on 1 on 2", "twice"),
        ("Princess in Peril taking Qwerty", "is no card"),
        ("Secret Stash as gold", "not understood"),
    ],
)
def test_what_is_no_use(typed, cause, table):
    with pytest.raises(bmref.BadInput, match=cause):
        read(lambda namer: read_use(namer, typed, table.seats[0]), table)


def test_a_short_name_is_answered_in_full_and_one_of_several_is_refused():
    assert '"annih" is Annihilator' in run("can cast annih --phase build").said
    several = run("can build dark --dungeon room --sets base")
    assert (several.status, "could be Dark Altar or Dark Laboratory" in several.said) == (2, True)
    assert run('can build Jinx --dungeon "spike"').status == 2


def test_every_text_is_refused_by_its_size(table):
    long = "9" * 30_000
    for ask in (
        lambda: bmref.table_set(table, "Ann", long),
        lambda: bmref.table_set(table, long, coins=1),
        lambda: bmref.table_set(table, "Ann", boss=long),
        lambda: bmref.table_new(long, seats=["A:Robobo", "B:Gorgona"]),
        lambda: bmref.table_new("base", seats={"A": long, "B": "Gorgona"}),
        lambda: bmref.table_town(table, long),
        lambda: bmref.table_run(table, "Ann", 4, uses=[long]),
        lambda: bmref.can_build("room", "room", long),
        lambda: bmref.can_cast("Freeze", phase=long),
        lambda: bmref.can_combine("base", long),
        lambda: bmref.resolve_bait(["room", "room"], long),
        lambda: bmref.resolve_order(long, ["1:Freeze"]),
        lambda: bmref.resolve_winner([long, "1:0:0"]),
    ):
        with pytest.raises(bmref.BadInput, match="this one has 30000"):
            ask()
    assert "this one has 30000" in run("table set Ann", long).said
