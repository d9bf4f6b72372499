"""An owner's cards go into the data, and then rule for everybody as they did for the owner. They are made up."""

import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

import bmref
from bmref import paths
from bmref.core.cards.fields import COLUMNS, WORDING, value_of
from bmref.core.errors import BadInput, DataError
from bmref.core.own.my_cards import NO_CARDS, store_of
from bmref.own.contribution import as_toml, contribution
from bmref.store.data import read_data
from bmref.store.own_store import MY_CARDS
from bmref.store.reference import load_reference
from tests.support import ROOT, run
from tests.test_docs import blocks, shows
from tests.test_import import save

SHEET = """id,name,set,kind,treasure,room_type,advanced,damage,xp,text,level2,effect,effect1
12,"Test ""Hall"" ż",VOV,room,mage,trap,no,2,,Secret one.,,+1 damage to adjacent monster rooms,
,Test Pit,VOV,room,thief,trap,yes,*,,Secret two.,,,
,Test Imp,VOV,miniboss,,,,,,,Secret three.,,+1 damage
VOV-negatron,,,,,,,,,,,like Spike,
VOV-ponurak,Gloomy,,,explorer,,,,640,Secret four.,,,
BMA009,,,,,,,,,Secret five.,,,
,Home Room,House,room,,,,,,,,,
"""
QUESTIONS = [
    'resolve adventure --dungeon "Dark Altar, Test Hall z" --hero 3',
    'resolve adventure --dungeon "Dark Altar + Test Imp" --hero 2',
    'resolve adventure --dungeon "Dark Altar + Test Imp@2" --hero 2',
    'resolve adventure --dungeon "Dark Altar + Negatron" --hero 2',
    'resolve adventure --dungeon "Test Pit" --hero 2',
    'can activate "Test Imp" --dungeon "Dark Altar + Test Imp@3"',
    'can build "Test Pit" --dungeon "Test Hall z" --at 1',
    'can include "Test Imp" --players 4',
    "can include Gloomy --players 4",
]


@pytest.fixture
def checkout(home, monkeypatch):
    """The test's folder has its own copy of the data."""
    monkeypatch.setattr(paths, "DATA", Path(shutil.copytree(paths.DATA, "data")).absolute())


def answers():
    values = [column for column in COLUMNS if column not in (*WORDING, "id", "aliases") and "effect" not in column]
    cards = {
        card.name: ([value_of(card, c) or None for c in values], [replace(a, taught=False) for a in card.abilities])
        for card in bmref.search("set:vov").cards
    }
    return cards, bmref.sets("vov").sets[0].known, [run(question).status for question in QUESTIONS]


def test_an_export_drops_into_the_data_and_rules_as_the_owners_cards_did(checkout, monkeypatch, tmp_path):
    bmref.import_file(save(SHEET))
    before = answers()
    assert 2 not in before[2]
    done = run("export is:mine --format data --credit Ann")
    assert "Secret" not in done.out
    assert "Left out 1 card of home-made sets" in done.said
    assert [card["id"] for card in tomllib.loads(done.out)["card"]] == [
        "VOV-negatron", "VOV-ponurak", "VOV012", "VOV-test-pit", "VOV-test-imp",
    ]  # fmt: skip
    with Path("data/cards/VOV.toml").open("a", encoding="utf-8") as file:
        file.write(done.out)

    assert answers() == before
    mine = {card.id: card.mine for card in bmref.search("is:mine set:vov").cards}
    assert (mine["VOV-test-pit"], "VOV-negatron" in mine) == (("text",), False)
    assert not bmref.import_file("cards.csv").added
    assert MY_CARDS.read().by_id()["VOV-test-pit"].keys() >= {"name", "set", "kind", "treasure"}

    monkeypatch.setenv("BMREF_HOME", str(tmp_path / "another"))
    assert answers() == before
    assert "an owner's copy (Ann)" in run("card Ponurak").said
    assert "ability" in bmref.card("Test Pit").cards[0].unknown


def test_every_effect_survives_the_way_into_the_data(checkout, cards):
    """Each built-in card with an ability is copied, so every verb is written out."""
    models = [card for card in cards if card.abilities and "ability" not in card.unknown]
    copies = {
        f"KSA-{c.id}": {"name": f"A {c.id}", "set": "KSA", "kind": c.kind, "effect": f"like {c.id}"} for c in models
    }
    for n, effect in enumerate(bmref.effects().effects):
        copies[f"KSA-p{n}"] = {"name": f"Phrase {n}", "set": "KSA", "kind": "room", "effect": effect.phrase}
    own = [card for card in load_reference(paths.DATA, store_of((), copies)).cards if card.taught]
    assert len(own) > len(models)
    entries, _ = contribution(read_data(paths.DATA), own, None, "cards/any-name.toml")
    Path("data/cards/any-name.toml").write_bytes(as_toml(entries))
    built_in = {card.id: card for card in load_reference(paths.DATA, NO_CARDS).cards}
    for card in own:
        assert built_in[card.id].abilities == tuple(replace(a, taught=False) for a in card.abilities), card.id


def test_two_revisions_alike_are_refused_and_a_later_one_wins(checkout):
    bmref.add("Negatron", copies=1)
    bmref.export(out="data/cards/VOV-ann.toml")
    bmref.add("Negatron", copies=2)
    bmref.export(out="data/cards/VOV-ben.toml")
    assert [card.facts.copies for card in read_data(paths.DATA).cards if card.facts.name == "Negatron"] == [2]
    shutil.copy("data/cards/VOV-ben.toml", "data/cards/VOV-cy.toml")
    with pytest.raises(DataError, match=r"(?s)VOV-cy.toml: VOV-negatron: id: repeats .*VOV-ben.toml.*delete it"):
        load_reference(paths.DATA, NO_CARDS)


def test_what_the_data_would_not_take_is_said(home):
    bmref.add("Home Room", set="House", kind="room")
    with pytest.raises(BadInput, match="published sets only"):
        bmref.export(format="data")
    bmref.add("Negatron", copies=40)
    with pytest.raises(BadInput, match=r"(?s)Nothing was written.*VOV-negatron: copies: .* but the box has 15"):
        bmref.export(out="VOV-ann.toml")
    assert not Path("VOV-ann.toml").exists()


OURS = "data/cards/VOV-ann.toml"


def exported(**options):
    return {card["id"]: card for card in tomllib.loads(bmref.export(format="data", **options).content.decode())["card"]}


def test_exporting_over_ones_file_corrects_it_and_loses_nothing(checkout):
    bmref.import_file(save(SHEET))
    first = exported(out=OURS)
    assert not bmref.export("set:vov", out="data/cards/VOV-more.toml").cards
    assert "Your effect" not in run("card VOV012").said
    bmref.import_file("cards.csv")
    bmref.add("Test Pits", id="VOV-test-pit", damage=3, explorer=False)
    bmref.add("Test Hall z", id="VOV013")
    second = exported(out=OURS, force=True)
    pit = second.pop("VOV-test-pit")
    assert (pit["name"], pit["damage"], pit.keys() & {"revision", "doubt", "unconfirmed"}) == ("Test Pits", 3, set())
    assert second.pop("VOV013")["name"] == first["VOV012"]["name"]
    assert second == {id: card for id, card in first.items() if id not in ("VOV012", "VOV-test-pit")}

    Path(OURS).unlink()
    again = exported()
    assert {id: again[id] for id in second} == second


def test_a_number_given_late_is_the_cards_id_in_the_data(checkout):
    bmref.add("Test Den", set="vov", kind="room")
    for number in ("VOV031", "vov 30"):
        bmref.add("Test Den", id=number)
    assert "left explorer empty" in bmref.export(out=OURS).warnings[-1]
    [card] = bmref.card("Test Den").cards
    assert (card.id, card.aliases, card.mine, "number" in card.unknown) == ("VOV030", (), (), False)


@pytest.mark.parametrize("name", ["vault.csv", "vault.xlsx", "docs/x.tsv", "mine.json", "cards.db", "my-site/a.html"])
def test_an_owners_files_are_not_committed(name, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    shutil.copy(ROOT / ".gitignore", tmp_path)
    ignored = subprocess.run(["git", "check-ignore", name, OURS], cwd=tmp_path, capture_output=True, text=True)
    assert ignored.stdout.split() == [name]


def test_the_commands_of_the_guide(checkout):
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(ROOT / "CONTRIBUTING.md", "console")), re.M)
    for command, expected in steps:
        program, *args = shlex.split(command)
        if program == "cat":
            save(expected, args[0])
        else:
            done = run("", *args)
            assert shows(" ".join(expected.split()), done.said), (command, done)
    assert "VOV090" in [card.facts.id for card in read_data(paths.DATA).cards]
    assert bmref.search("is:mine").cards == ()


def test_the_vault_points_to_the_guide(site):
    assert "CONTRIBUTING.md" in run("sets vov").out
    assert "CONTRIBUTING.md" in (site / "sets/VOV.html").read_text("utf-8")
