"""An owner's cards go into the data, and then rule for everybody as they did for the owner. They are made up."""

import json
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
from bmref.core.own.merging import read_card_file
from bmref.core.own.my_cards import NO_CARDS, store_of
from bmref.own.contribution import as_toml, contribution
from bmref.store.data import read_data
from bmref.store.database import with_library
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
    assert (mine["VOV-test-pit"], mine["VOV-negatron"]) == (("text",), ())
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
    with pytest.raises(BadInput, match=r"published sets only.*Home Room.*set:vov"):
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


HALL = {"set": "vov", "kind": "Trap Room", "damage": 2, "copies": 2, "explorer": False, "effect": "none"}


@pytest.fixture
def owner(checkout, monkeypatch, tmp_path):
    """Changes to the home of the owner of this name."""
    return lambda name: monkeypatch.setenv("BMREF_HOME", str(tmp_path / name))


@pytest.mark.parametrize("numbers", [["VOV020"], ["20"], [None, "VOV020"]])
@pytest.mark.parametrize("first", [["VOV020"], [None, "VOV020"]])
def test_one_number_in_two_languages_is_one_card(owner, first, numbers):
    owner("ola")
    for number in numbers:
        bmref.add("Sala Zeda", id=number, **HALL)
    owner("jan")
    for number in first:
        bmref.add("Zed Hall", id=number, **HALL)
        [id] = exported(out=OURS, force=True, credit="Jan")
    owner("ola")
    assert [(card.id, card.name) for card in bmref.search("set:vov copies:2").cards] == [(id, "Sala Zeda")]
    [entry] = exported(out="data/cards/VOV-ola.toml", credit="Ola").values()
    assert (entry["id"], entry["name"], entry["aliases"][0]) == (id, "Zed Hall", "Sala Zeda")
    assert entry["sources"] == ["owner (Ola)"]
    assert not bmref.export(format="data").cards
    assert bmref.card("VOV020").cards[0].sources == ("owner (Jan)", "owner (Ola)")


def test_one_number_with_other_values_is_not_contributed_as_a_card_without_one(owner):
    owner("ola")
    bmref.add("Sala Zeda", id="VOV020", **HALL | {"damage": 3})
    owner("jan")
    bmref.add("Zed Hall", id="VOV020", **HALL)
    bmref.export(out=OURS)
    owner("ola")
    with pytest.raises(BadInput, match="Sala Zeda the number VOV020, which in the data is Zed Hall"):
        exported()
    assert "kept apart" in bmref.add("Negatron", copies=1).warnings[0]
    bmref.add("Sala Zeda", id="VOV021")
    assert list(exported()) == ["VOV-negatron", "VOV021"]


def test_a_value_that_is_corrected_back_to_ones_export_outlasts_that_file(checkout):
    bmref.add("Ponurak", xp=640, id="VOV002")
    bmref.add("Zed Hall", **HALL)
    first = exported(out=OURS)
    for xp, damage, number in ((650, 3, "VOV003"), (640, 2, "VOV002")):
        bmref.add("Ponurak", xp=xp, id=number)
        bmref.add("Zed Hall", damage=damage)
    Path(OURS).unlink()
    assert exported() == first


def test_a_known_card_gains_its_number_and_keeps_its_id(owner):
    bmref.import_file(save("id,name,set,kind,damage\nVOV002,Ponurak,VOV,boss,\nVOV009,Krypta widm,VOV,room,1\n"))
    bmref.add("Robobas", copies=1)
    entries = exported(out=OURS)
    assert [id for id, entry in entries.items() if "number" in entry["unknown"] or "doubt" in entry] == ["VOV-robobas"]
    assert "doubt" in entries["VOV-robobas"]
    assert not bmref.import_file("cards.csv").saved
    owner("another")
    said = run("card VOV002").said
    assert "VOV-ponurak · number VOV002" in said
    assert "Unknown: copies" in said and "Also called" not in said
    assert [change.id for change in bmref.add("Gloomy", id="VOV002").changed] == ["VOV-ponurak"]
    bmref.add("Istota", aliases="VOV009")
    with pytest.raises(BadInput, match="number: repeats"):
        exported()


def test_the_credit_is_corrected_throughout_ones_file(checkout):
    def credits(**options):
        return {s for e in exported(out=OURS, force=True, **options).values() for s in e["sources"] if s != "vov"}

    bmref.import_file(save(SHEET))
    assert credits(credit="Y") == {"owner (Y)"}
    assert credits(credit="Right Name") == {"owner (Right Name)"}
    bmref.add("Test Pit", damage=3)
    assert credits() == {"owner (Right Name)"}
    bmref.add("Test Pit", damage=4)
    assert credits(credit="") == {"owner"}


@pytest.mark.parametrize("backup", ["mine.json", "mine.csv"])
def test_contributed_cards_are_still_backed_up(owner, backup):
    bmref.add("Zed Hall", set="vov", kind="room", treasure="mage", effect="+1 damage")
    bmref.add("Negatron", effect="like Spike")
    first, before = exported(out=OURS), MY_CARDS.read().by_id()
    bmref.export("is:mine", out=backup)
    done = run("export is:mine --format data")
    assert (done.status, done.out) == (1, "") and "The data lacks no value" in done.said
    if backup == "mine.json":  # as the site loads it
        loaded = with_library(lambda library: read_card_file(library, json.loads(Path(backup).read_bytes())))
        assert loaded.by_id() == before
    Path(OURS).unlink()
    owner("another")
    bmref.import_file(backup)
    assert exported() == first


def test_an_export_of_nothing_says_so(checkout):
    assert "No card matches" in run("export is:mine --format data").said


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
    assert [card.mine for card in bmref.search("is:mine").cards] == [(), ()]


def test_the_vault_points_to_the_guide(site):
    assert "CONTRIBUTING.md" in run("sets vov").out
    assert "CONTRIBUTING.md" in (site / "sets/VOV.html").read_text("utf-8")
