"""Phrases in combinations that no built-in card has, played at a table. The expected values are model-labelled."""

import json

import pytest

import bmref
from tests.support import run

VALUES = {
    "room": {"kind": "Trap Room", "treasure": "mage", "damage": 1},
    "spell": {"kind": "spell", "phases": "both"},
    "hero": {"kind": "hero", "health": 2, "epic": "no", "treasure": "mage"},
}
# Each has a kind, an effect and a move, and then Ann's coins, Spells, Souls and Wounds. They began as 3, 3, 0 and 1.
PLAYED = [
    ("room", "take 2 coins from an opponent", "use Ann CARD", (5, 3, 0, 1)),
    ("room", "steal 2 spells", "use Ann CARD", (3, 5, 0, 1)),
    ("room", "destroy this room, pay 1 coin: heal a wound", "use Ann CARD", (2, 3, 1, 0)),
    ("room", "when the turn ends: gain 2 coins for each wound", "next", (5, 3, 0, 1)),
    ("room", "when a hero dies here, if you have no coins: gain 1 coin and draw a spell", "run Ann 1", (3, 3, 1, 1)),
    ("room", "discard a spell: draw 2 spells or gain 2 coins", "use Ann 'CARD option 2'", (5, 2, 0, 1)),
    ("spell", "2 damage to a hero; or pay 2 coins: kill a hero", "run Ann 8 --use 'CARD option 2'", (1, 2, 1, 1)),
    (
        "spell",
        "if you have at least 3 coins: give 2 coins to an opponent and draw a spell",
        "use Ann CARD",
        (1, 3, 0, 1),
    ),
    ("hero", "when it dies: gain 2 coins", "run Ann CARD", (5, 3, 1, 1)),
    ("hero", "it has +5 health for each wound; when it survives: discard a spell", "run Ann CARD", (3, 2, 0, 2)),
]


@pytest.fixture(scope="module")
def taught_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    rows = [
        {"id": f"T-{n}", "name": f"Example {n}", "set": "VOV", "effect": effect} | VALUES[kind]
        for n, (kind, effect, _, _) in enumerate(PLAYED)
    ]
    (folder / "cards.json").write_text(json.dumps(rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BMREF_HOME", str(folder))
        bmref.import_file(folder / "cards.json")
    return folder


@pytest.mark.parametrize("n", range(len(PLAYED)), ids=[effect for _, effect, _, _ in PLAYED])
def test_the_table_follows_a_taught_effect(n, taught_home, monkeypatch):
    monkeypatch.setenv("BMREF_HOME", str(taught_home))
    kind, _, move, after = PLAYED[n]
    run("table new base rmb vov --seat Ann:Draculord --seat Ben:Seducia")
    run("table set Ann --spells 3 --wounds 1", f"T-{n}" if kind == "room" else "Golem Factory")
    run("table set Ben --spells 3")
    assert run(f"table {move.replace('CARD', f'T-{n}')}").status == 0
    ann = run("table --json").json["seats"][0]
    assert (ann["coins"], ann["spells"], ann["souls"], ann["wounds"]) == after
