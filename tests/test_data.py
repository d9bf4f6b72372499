import re
import shutil
from typing import get_args

import pytest

import bmref
from bmref import paths
from bmref.core.cards.effects import AnyVerb, Cancel, Instant, Nothing
from bmref.core.errors import DataError
from bmref.core.own.my_cards import NO_CARDS
from bmref.core.play.verbs.carry_out import DOES
from bmref.core.verdicts.messages.by_key import MESSAGES
from bmref.store.reference import load_reference
from tests.support import ROOT


def test_all_the_facts_are_there(cards, rules):
    reference = load_reference(paths.DATA, NO_CARDS)
    assert (len(cards), len(rules), len(reference.rulings), len(reference.disputes)) == (450, 326, 262, 70)
    assert [row.adds for row in reference.combinations] == ["VOV", "RMB", "CRL", "IOD"]


def test_every_box_but_the_vault_is_whole():
    partial = {s.code: s.coverage() for s in bmref.sets().sets if s.known and s.gap()}
    assert partial == {"VOV": (5, 64)}


def test_every_section_of_the_insert_is_cited(rules):
    citations = " ".join(c for rule in rules.values() for c in rule.sources if c.startswith("vov"))
    for section in ("Contents", "Setup 2–4", "Setup 5–6", "Coins", "Minibosses", "Examples", "Combining"):
        assert f"§{section}" in citations


def test_every_slug_in_the_code_exists(rules):
    slugs = rules.keys() | {dispute.id for dispute in bmref.disputes()}
    cited = {slug for message in MESSAGES.values() for slug in (message.rule, message.dispute) if slug}
    assert len(cited) > 100
    assert cited - slugs == set()


ENGINE = " ".join(path.read_text("utf-8") for path in (ROOT / "bmref/core/play").rglob("*.py"))


def test_the_oracle_names_no_card(cards):
    code = re.sub(r'""".*?"""', "", ENGINE, flags=re.DOTALL)  # a docstring may give a card as an example
    named = [card for card in cards if card.id in code or card.name in code]
    assert [c.name for c in named if c.id in code or re.search(rf"\b{re.escape(c.name)}\b", code)] == []


@pytest.mark.parametrize("verb", get_args(AnyVerb))
def test_every_verb_has_a_card_and_a_handler(cards, verb):
    assert any(ability.has(verb) for card in cards for ability in card.abilities)
    if issubclass(verb, Instant):
        assert verb in (*DOES, Cancel, Nothing)
    else:
        assert re.search(rf"(in_force\(|with_verb\(.*, ){verb.__name__}\)", ENGINE)


def test_every_ability_is_modelled(cards):
    abilities = [(card.name, ability) for card in cards for ability in card.abilities]
    assert len(abilities) >= 424
    assert [name for name, ability in abilities if not ability.does] == []


def test_a_draw_or_a_discard_counts_what_its_wording_says(cards):
    """The wording and the data are written apart, so each checks the other."""
    for card in cards:
        for ability in card.abilities:
            for word, number in re.findall(r"(?i)\b(draw|discard)s? (\d) Spells?\b(?! per| for)", ability.effect):
                found = [verb for verb in ability.does if type(verb).__name__ == word.capitalize()]
                assert (int(number), "spell") in [(verb.amount, verb.cards) for verb in found], card.name


def test_a_printed_cost_that_the_table_can_see_is_paid(cards):
    """The wording and the data are written apart, so each checks the other."""
    for card in cards:
        for ability in card.abilities:
            cost, pays = ability.cost or "", ability.pays
            destroys_target = ability.hero == "target"
            assert (pays.destroy is not None) == (cost.startswith("destroy") and not destroys_target), card.name
            assert (pays.spells == 1) == (cost in ("discard a Spell", "discard another Spell")), card.name
            assert pays.any_coins or "any number of coins" not in cost, card.name


def test_a_change_in_the_2023_edition_is_noted_on_the_card(cards):
    noted = {card.name: card.doubts[-1] for card in cards if card.note}
    assert noted.keys() == {"Open Grave", "Dracolich Lair", "Zombie Prison"}
    assert "Skeleton Closet" in noted["Open Grave"] and "a guess" in noted["Open Grave"]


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
        ("cards/BMA.toml", 'verb = "bar"', 'verb = "fly"', r"BMA018: ability\[0\].does\[0\].verb"),
        ("cards/BMA.toml", 'verb = "bar"', 'verb = "bar", amount = 1', "BMA018: .*`amount`"),
        ("cards/BMA.toml", '"bar", advanced = true', '"kill"', "BMA018: .*verb: it happens once"),
        ("cards/BMA.toml", '"bar"', '"bar", provided = { count = "coin" }', "BMA018: .*takes no condition"),
        ("cards/BMA.toml", 'target = { type = "trap" }\n', "", "BMA040: .*to: the ability has no `target`"),
        ("cards/BMA.toml", '3, to = { where = "target" }', "3", "BMA040: .*to: this card is in no room"),
        ("cards/BMA.toml", 'where = "right"', 'where = "event"', "BMA029: .*to: the ability has no event"),
        ("cards/BMA.toml", 'hero = "inside"\n', "", "BMA041: .*heroes: the ability has no `hero`"),
        ("cards/BMA.toml", 'hero = "inside"', 'hero = "here"', "BMA041: .*hero: this card is in no room"),
        ("cards/BMA.toml", 'hero = "inside"', 'hero = "target"', "BMA041: .*target: "),
        ("cards/BMA.toml", '"lured-by", count = "soul"', '"lured-by"', "BMA080: .*treasure: give it, `count`"),
        ("cards/BMA.toml", 'when = "built"', 'when = "built"\npermanent = true', "BMA011: .*permanent: "),
        ("cards/BMA.toml", 'when = "built"', 'when = "built"\non = [{ event = "cast" }]', "BMA011: .*on: "),
        ("cards/TNL.toml", "picked = [", 'treasure = ["mage"], picked = [', "TNL067: .*not both"),
        ("cards/TPU.toml", 'on = [{ event = "cast" }]\n', "", "TPU006: .*nothing sets it off"),
        ("cards/TPU.toml", 'number = "the die roll"\n', "", "TPU003: .*number: say what"),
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

    assert sentence("Witch's Kitchen") == "Once a turn, you may discard a Monster room to draw 1 Spell."
    assert sentence("RMB009") == "Once you have levelled up, once a turn, you may pay 2 coins to draw 1 Spell."
    assert sentence("Decapitator").startswith("In the Build phase, you may destroy this room. If")
    assert sentence("Annihilator").endswith("(until the end of the turn).")
