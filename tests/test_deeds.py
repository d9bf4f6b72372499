"""`does:` in a search."""

import re

import pytest

import bmref
from bmref.core.questions.search.deeds import DEEDS
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("warm_home")


def found(query):
    return {card.name for card in bmref.search(query).cards}


@pytest.mark.parametrize(
    ("deed", "has", "lacks"),
    [
        ("damage", {"Goblin Armory", "Exhaustion", "Clock Tower", "Malakill"}, "Archer"),
        ("kill", {"Bottomless Pit", "Cave-In", "Gorgona"}, "Golem Factory"),
        ("deactivate", {"Freeze", "Icicle Man"}, "Antifreeze"),
        ("destroy", {"Cave-In", "Robobo"}, "Bottomless Pit"),
        ("sacrifice", {"Bottomless Pit", "Boulder Ramp"}, "Recycling Center"),
        ("health", {"Assassin", "Oversized Sword"}, "Sawtooth Pendulum"),
        ("treasure", {"Robobas", "Jackpot Stash", "Heist"}, "Mageseeker"),
        ("coins", {"Windfall", "Monster Academy"}, "The Dreadmill"),
        ("coin", {"Windfall"}, "Pay to Win"),
        ("spend", {"Pay to Win", "The Dreadmill"}, "Windfall"),
        ("draws", {"Golem Factory", "Antifreeze"}, "Dark Altar"),
        ("cancel", {"Counterspell", "All-Seeing Eye"}, "Liger's Den"),
        ("heal", {"Vampire Bordello", "Healing Tank"}, "Zombie Attack"),
    ],
)
def test_does_finds_by_effect_and_not_by_a_word_in_the_text(deed, has, lacks):
    names = found(f"does:{deed}")
    assert has <= names
    assert bmref.card(lacks).cards[0].name == lacks and lacks not in names


@pytest.mark.parametrize(
    ("deed", "wording"),
    [("kill", r"\bkill"), ("draw", r"\bdraw"), ("heal", r"\bheal\b"), ("damage", r"gets [+-]\d damage")],
)
def test_a_card_whose_wording_says_it_is_found(cards, deed, wording):
    saying = {c.name for c in cards if any(re.search(wording, a.effect, re.IGNORECASE) for a in c.abilities)}
    assert set() < saying <= found(f"does:{deed}")


def test_every_value_finds_cards_and_is_in_the_manual():
    [row] = re.findall(r"^\| `does:` \|(.*)", (ROOT / "docs/search.md").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", row)) == set(DEEDS)
    assert [deed for deed in DEEDS if not found(f"does:{deed}")] == []
