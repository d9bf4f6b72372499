"""The menus from which a form writes an effect."""

import pytest

from bmref import paths
from bmref.core.own.menus import menus
from bmref.core.own.teacher import Teacher
from bmref.store.data import read_phrases

PHRASES = read_phrases(paths.DATA)


@pytest.fixture(scope="module")
def teacher(cards):
    return Teacher(PHRASES, cards)


def test_every_phrase_is_offered_on_some_kind_of_card(teacher):
    found = [menus(teacher, kind) for kind in ("room", "boss", "spell", "hero")]
    offered = {offer.words for each in found for offer in (*each.effects, *each.leads)}
    assert offered == {phrase.words for phrase in (*PHRASES.phrase, *PHRASES.lead)}


def test_a_boss_is_offered_only_the_rooms_that_it_can_name(teacher):
    offers = {offer.words: offer for offer in menus(teacher, "boss").effects}
    assert "{change} damage {each}" not in offers
    which = offers["{change} damage to {which} {rooms} {each}"].blanks[1]
    assert (which.label, which.chosen, "adjacent" in which.choices) == ("Which rooms", "all", False)


def test_a_level_three_is_offered_prices_and_no_events(teacher):
    leads = [offer.example for offer in menus(teacher, "miniboss", "effect3").leads]
    assert "pay 2 coins" in leads
    assert "when a hero dies here" not in leads


def test_a_spell_is_offered_no_limit_that_would_change_nothing(teacher):
    assert "once a turn" not in [offer.example for offer in menus(teacher, "spell").leads]
