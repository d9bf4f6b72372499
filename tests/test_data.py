import re
import shutil

import pytest

import bmref
from bmref import paths
from bmref.errors import DataError
from bmref.model.own import NO_CARDS
from bmref.store.reference import load_reference
from tests.support import ROOT


def test_all_the_facts_are_there(cards, rules):
    reference = load_reference(paths.DATA, NO_CARDS)
    assert (len(cards), len(rules), len(reference.rulings), len(reference.disputes)) == (450, 326, 262, 66)
    assert [row.adds for row in reference.combinations] == ["VOV", "RMB", "CRL", "IOD"]


def test_every_box_but_the_vault_is_whole():
    partial = {s.code: s.coverage() for s in bmref.sets().sets if s.known and s.gap()}
    assert partial == {"VOV": (5, 64)}


def test_every_section_of_the_insert_is_cited(rules):
    citations = " ".join(c for rule in rules.values() for c in rule.sources if c.startswith("vov"))
    for section in ("Contents", "Setup 2–4", "Setup 5–6", "Coins", "Minibosses", "Examples", "Combining"):
        assert f"§{section}" in citations


def test_every_slug_in_the_code_exists(rules):
    """A hyphenated string that starts as slugs do is a rule or a dispute, unless it is a word of a vocabulary."""
    slugs = rules.keys() | {dispute.id for dispute in bmref.disputes()}
    starts = {slug.split("-")[0] for slug in slugs}
    vocabulary = {
        "hero-enters",
        "hero-dies",
        "hero-survives",
        "level-up",
        "epic-hero",
        "explorer-icon",
        "room-text",
        "free-promotion",
        "room-building",
        "room-only",
    }
    code = " ".join(
        path.read_text("utf-8") for folder in ("oracle", "website") for path in (ROOT / "bmref" / folder).glob("*.py")
    )
    found = {word for word in re.findall(r'"([a-z]+(?:-[a-z0-9]+)+)"', code) if word.split("-")[0] in starts}
    assert len(found) > 100
    assert found - slugs == vocabulary


def test_the_oracle_names_no_card(cards):
    code = " ".join(path.read_text("utf-8") for path in (ROOT / "bmref/oracle").glob("*.py"))
    assert [c.name for c in cards if c.id in code or re.search(rf"\b{re.escape(c.name)}\b", code)] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("cards/BMA.toml", "xp = 900", "xp = 900\ncolour = 1", "cards/BMA.toml: BMA001: .*`colour`"),
        ("cards/BMA.toml", "xp = 900", 'xp = "900"', "cards/BMA.toml: BMA001: xp: Expected `int"),
        ("cards/BMA.toml", "xp = 900", "xp = 900\ndamage = 0", "BMA001: damage: a boss has none"),
        ("cards/BMA.toml", "xp = 900", 'xp = 900\nset = "TNL"', "BMA001: .*`set`"),
        ("cards/BMA.toml", "xp = 900\n", "", "BMA001: xp: give it or list it"),
        ("cards/BMA.toml", 'id = "BMA002"', 'id = "BMA001"', "cards/BMA.toml: BMA001: id: repeats"),
        (
            "cards/BMA.toml",
            "copies = 1",
            "copies = 2",
            "cards/BMA.toml: BMA008: copies: makes 9 boss cards, but the box has 8",
        ),
        ("cards/BMA.toml", 'when = "level-up"', 'when = "later"', r"BMA001: ability\[0\].when: Invalid"),
        ("cards/BMA.toml", 'does = "bar"', 'does = "fly"', r"BMA018: ability\[0\].bends\[0\].does"),
        (
            "cards/VOV.toml",
            'sources = ["vov"]',
            'sources = ["rumour"]',
            "VOV-robobas: sources: `rumour` does not exist",
        ),
        ("cards/VOV.toml", "level = 1\n", "", r"VOV-robobas: ability\[0\].level: is missing"),
        ("cards/VOV.toml", "[[card]]", "[[card]", "cards/VOV.toml: .*line"),
        ("rulings.toml", '["BMA025"]', '["BMA999"]', "rulings.toml: ruling 1: cards: `BMA999` does not exist"),
        ("disputes.toml", '"priority-lifo"', '"priority-fifo"', "edition-priority: rules: `priority-fifo`"),
        ("combinations.toml", 'adds = "VOV"', 'adds = "XYZ"', "combinations.toml: row 1: adds: `XYZ`"),
        ("rules/06-coins.toml", 'id = "coin-pay"', 'id = "goal"', "rules/06-coins.toml: goal: id: repeats"),
        (
            "rules/06-coins.toml",
            'id = "coin-pay"',
            'id = "coin-pay"\nnumber = "1"',
            "06-coins.toml: coin-pay: .*`number`",
        ),
        ("sets.toml", "[[set]]", "[[sets]]", "sets.toml: top level: unknown key `sets`"),
    ],
)
def test_the_check_names_file_record_and_field(tmp_path, file, old, new, named):
    data = shutil.copytree(paths.DATA, tmp_path / "data")
    text = (data / file).read_text("utf-8")
    assert old in text
    (data / file).write_text(text.replace(old, new, 1), "utf-8")
    with pytest.raises(DataError, match=named):
        load_reference(data, NO_CARDS)


def test_an_ability_reads_as_a_whole_sentence():
    def sentence(name):
        return bmref.card(name).cards[0].abilities[0].sentence

    assert sentence("Witch's Kitchen") == "Once a turn, you may discard a Monster room: Draw 1 Spell."
    assert sentence("RMB009") == "Once you have levelled up, once a turn, you may pay 2 coins: Draw 1 Spell."
    assert sentence("Decapitator").startswith("In the Build phase, you may destroy this room: ")
    assert sentence("Annihilator").endswith("(until the end of the turn).")
