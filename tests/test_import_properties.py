"""Seeded sheets whose rows overlap in every way: by id, name, alias and set."""

from random import Random

import pytest
from msgspec.structs import replace

from bmref import paths
from bmref.core.errors import BadRows
from bmref.core.own.my_cards import NO_CARDS
from bmref.own.importer import Importer
from bmref.own.sheets import Row, Sheet
from bmref.store.reference import load_reference

CELLS = {
    "id": ["", "", "", "", "VOV012", "vov 13", "VOV-krypta-widm", "1", "BMA009"],
    "name": ["Den", "den", "Łoś", "Los", "Big Den", "Krypta widm", "Crypt of Phantoms", "Dark Altar", ""],
    "set": ["VOV", "VOV", "Home", "", ""],
    "kind": ["room", "room", "room", ""],
    "damage": ["", "", "1", "2"],
    "aliases": ["", "", "", "Den", "Los", "Zed"],
    "treasure": ["", "", "mage", "explorer"],
    "explorer": ["", "", "", "yes", "no"],
}


@pytest.fixture(scope="module")
def imports():
    """Each sheet that was taken, some on top of others, with the built-in cards and the store that it left."""
    whole = load_reference(paths.DATA, NO_CARDS)
    built_in = replace(whole, cards=[card for card in whole.cards if card.id in CELLS["id"]])
    random, taken, own = Random(1), [], NO_CARDS
    for n in range(3000):
        own = own if n % 4 else NO_CARDS
        rows = [{column: random.choice(cells) for column, cells in CELLS.items()} for _ in range(random.randint(1, 3))]
        sheet = Sheet([Row(f"row {at}", cells) for at, cells in enumerate(rows, 2)])
        try:
            own, _ = Importer(built_in, own).take(sheet)
        except BadRows:
            continue
        taken.append((built_in, sheet, own))
    assert len(taken) > 500
    return taken


def test_importing_a_sheet_again_changes_nothing(imports):
    for built_in, sheet, own in imports:
        again, report = Importer(built_in, own).take(sheet)
        assert (again, report.added, report.changed) == (own, (), ()), sheet


def test_no_card_is_left_with_explorer_treasure_but_no_symbol(imports):
    explorers = [entry for _, _, own in imports for entry in own.cards if "explorer" in (entry.treasure or ())]
    assert len(explorers) > 50
    assert [entry for entry in explorers if entry.explorer is False] == []
