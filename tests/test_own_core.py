"""The user's cards and house rulings as plain values, which is how a page has them."""

import json

import pytest

import bmref
from bmref import paths
from bmref.core.cards.fields import COLUMNS
from bmref.core.errors import BadInput
from bmref.core.own.entering import put_card
from bmref.core.own.house import merge_house, read_house
from bmref.core.own.merging import merge_cards, read_card_file
from bmref.core.own.my_cards import NO_CARDS, Entry, read_cards
from bmref.core.own.teacher import Teacher
from bmref.core.versioned import Damaged, Newer
from bmref.store.data import read_phrases
from bmref.store.database import with_library
from bmref.store.own_store import MY_CARDS
from tests.support import ROOT

ROOM = {"name": "Test Hall", "set": "VOV", "kind": "room"}


def built_in(call, *args):
    return with_library(lambda library: call(library, *args), mine=False)


@pytest.fixture(scope="module")
def put(cards):
    teacher = Teacher(read_phrases(paths.DATA), cards)
    return lambda own, **fields: built_in(put_card, teacher, own, fields)


def file_of(*cards, sets=()):
    return read_cards({"format": "bmref-cards", "version": 2, "sets": list(sets), "cards": list(cards)})


def test_an_entry_has_the_columns_of_a_sheet():
    assert Entry.__struct_fields__ == tuple(COLUMNS)


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_is_read_from_plain_data(version):
    data = json.loads((ROOT / f"tests/fixtures/my-cards-v{version}.json").read_bytes())
    assert [entry.id for entry in read_cards(data).cards] == [card["id"] for card in data["cards"]]
    with pytest.raises(Newer):
        read_cards(data | {"version": 3})
    with pytest.raises(Damaged, match="damge"):
        read_cards(data | {"cards": [{"id": "A", "damge": 1}]})


def test_a_form_makes_the_entry_that_add_makes(home, put):
    fields = {"treasure": ["mage"], "damage": 2, "effect": "like Goblin Armory"}
    own, _ = put(NO_CARDS, **ROOM, **fields, text=" ", xp=3)
    own, id = put(own, name="Negatron", set="VOV", kind="miniboss", effect1="+1 damage")
    bmref.add(**ROOM, **fields)
    bmref.add("Negatron", effect1="+1 damage")
    assert (own, id) == (MY_CARDS.read(), "VOV-negatron")


def test_names_in_another_alphabet_get_their_own_ids_on_any_device(put):
    ids = {put(NO_CARDS, **ROOM | {"name": name})[1] for name in ("Склеп", "Логово", "Склеп 2", "Логово 2")}
    assert len(ids) == 4


def test_a_form_replaces_its_card_and_keeps_the_id(put):
    own, id = put(NO_CARDS, **ROOM, damage=2)
    assert put(own, id=id, **ROOM | {"name": "Other Hall"})[0].cards == (Entry(id, "Other Hall", "VOV", "room"),)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "test hall"}, "already"),
        ({"name": " "}, "its name"),
        ({"name": "Negatron"}, "is a miniboss"),
        ({"name": "New", "damage": -1}, "from 0 to 999"),
        ({"name": "New", "effect": "fly away"}, "Effect: "),
        ({"name": "New", "set": "XYZ"}, "no set"),
    ],
)
def test_a_form_is_refused_with_the_cause(put, fields, cause):
    with pytest.raises(BadInput, match=cause):
        put(put(NO_CARDS, **ROOM)[0], **ROOM | fields)


def test_a_merge_says_what_it_replaces_and_keeps_the_rest():
    ours = file_of(ROOM | {"id": "VOV-test-hall", "damage": 1, "copies": 2}, ROOM | {"id": "7", "name": "Ours"})
    theirs = file_of(ROOM | {"id": "VOV012", "damage": 3}, ROOM | {"id": "7", "name": "Theirs"})
    merge = built_in(merge_cards, ours, theirs)
    assert (merge.added, merge.replaced) == (["Theirs"], [("Test Hall", ["damage"])])
    assert merge.ids == {"VOV012": "VOV-test-hall", "7": "VOV-theirs"}
    cards = [(entry.name, entry.damage, entry.copies) for entry in merge.own.cards]
    assert cards == [("Test Hall", 3, 2), ("Ours", None, None), ("Theirs", None, None)]
    assert built_in(merge_cards, merge.own, theirs).own == merge.own


def test_two_home_made_sets_with_one_code_stay_apart():
    ours, theirs = (file_of(ROOM | {"id": "H-a", "set": "H"}, sets=[{"code": "H", "name": name}]) for name in "AB")
    own = built_in(merge_cards, ours, theirs).own
    assert [(s.code, s.name) for s in own.sets] == [("H", "A"), ("H2", "B")]
    assert [entry.set for entry in own.cards] == ["H", "H2"]


def test_an_export_gives_the_values_that_its_owner_entered(home):
    MY_CARDS.path.write_bytes((ROOT / "tests/fixtures/my-cards-v2.json").read_bytes())
    exported = json.loads(bmref.export(format="json").content)
    assert built_in(read_card_file, exported).by_id() == MY_CARDS.read().by_id()


def test_a_merge_of_rulings_names_those_that_give_way():
    ours, theirs = (
        read_house({"format": "bmref-house", "version": 1, "rulings": rulings})
        for rulings in ({"a": "yes", "b": "yes"}, {"b": "no", "c": "no"})
    )
    merged, replaced = merge_house(ours, theirs)
    assert (merged.rulings, replaced) == ({"a": "yes", "b": "no", "c": "no"}, ["b"])
