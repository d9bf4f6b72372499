"""The data as it ships, with the files that owners have contributed. Nothing here depends on what they hold."""

import shutil
from pathlib import Path

import pytest

import bmref
from bmref import paths
from bmref.core.own.my_cards import NO_CARDS
from bmref.store.data import read_data
from bmref.store.reference import load_reference
from tests.support import ALL_DATA, owners_files, run, spawn
from tests.test_contributing import SHEET
from tests.test_import import save

QUESTIONS = {
    "room": 'resolve adventure --dungeon "Dark Altar, ID" --hero 9',
    "miniboss": 'resolve adventure --dungeon "Dark Altar + ID@3" --hero 9',
    "boss": 'resolve bait --dungeon "Dark Altar | ID (leveled)" --dungeon "Open Grave | Robobo" --town cleric',
    "spell": "can cast ID --phase adventure",
}
ANSWERED = (0, 1, 3)


def test_all_the_data_passes_the_check():
    load_reference(ALL_DATA, NO_CARDS)


def test_the_other_tests_and_their_processes_get_no_owners_file(home, monkeypatch):
    assert not owners_files(paths.DATA)
    data = shutil.copytree(paths.DATA, home / "data")
    (data / "cards/VOV-ann.toml").write_text("no TOML")
    assert "VOV-ann.toml" in spawn("sets", env={"BMREF_DATA": str(data)}).said


@pytest.mark.parametrize("made_up", [False, True])
def test_each_contributed_card_is_shown_and_ruled_on(made_up, home, monkeypatch):
    data = Path(shutil.copytree(paths.DATA if made_up else ALL_DATA, "data")).absolute()
    monkeypatch.setattr(paths, "DATA", data)
    if made_up:
        bmref.import_file(save(SHEET))
        bmref.export(out="data/cards/VOV-ann.toml")
        bmref.forget(all=True)
    files = [f"cards/{file.name}" for file in owners_files(data)]
    cards = [entry.facts for entry in read_data(data).cards if entry.file in files]
    for card in cards:
        assert run("card", card.id).status == 0
        done = run(QUESTIONS.get(card.kind, "can include ID").replace("ID", card.id))
        assert done.status in ANSWERED, (card.id, done.said)
    if cards:
        bmref.build_site("site", public=True)
        assert all(Path(f"site/cards/{card.id}.html").is_file() for card in cards)
