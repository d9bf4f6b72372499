"""The lists on the pages of cards and sets."""

import html
import random
import re
from urllib.parse import unquote

import pytest

import bmref
from bmref.core.questions.oracle.records import Records
from bmref.store.database import with_library
from bmref.website.partners import PartnerLists
from tests.test_guide import main_of, text_of


def test_a_list_of_rooms_is_whole_or_says_that_it_is_cut_and_leads_to_the_rest(site, cards):
    rooms, cut = [card for card in cards if card.advanced is not None and card.treasure], {}
    for room in rooms:
        sharing = {c.id for c in rooms if c.advanced != room.advanced and set(c.treasure) & set(room.treasure)}
        section = main_of(site, f"cards/{room.id}.html").partition("rooms that share its treasure")[2]
        listed = set(re.findall(r"cards/([\w-]+)\.html", section))
        if listed != sharing:
            assert listed < sharing and f"These are {len(listed)} of {len(sharing)}." in section
            cut[unquote(html.unescape(re.search(r'search\.html\?q=([^"]+)', section)[1]))] = sharing
    assert cut
    for query, sharing in cut.items():
        assert {card.id for card in bmref.search(query).cards} == sharing


def test_a_set_tells_its_copies_from_its_different_cards(site):
    page = main_of(site, "sets/BMA.html")
    assert "155 of 155 cards known (96 different ones)" in text_of(page)
    assert page.count('class="tile ') == 96
    assert 96 + sum(int(copies) - 1 for copies in re.findall(r"(\d+) copies", page)) == 155


def works_with(site, id):
    return text_of(main_of(site, f"cards/{id}.html").partition("<h2>Works with</h2>")[2].partition("</ul>")[0])


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("VOV-robobas", "It makes more of Dizzygas Hallway, Annihilator and Scott."),
        ("BMA029", "It does more with Robobas."),
        ("BMA027", "It can set off Recycling Center"),
        ("BMA015", "It can raise the damage of Monster rooms."),
        ("BMA016", "It can get more damage from Goblin Armory"),
        ("BMA036", "It can be set off by Rocky, Respawn and The Omega 42."),
    ],
)
def test_a_cards_page_says_what_it_works_with_and_why(site, card, said):
    assert said in works_with(site, card)


@pytest.mark.parametrize(
    ("card", "other"),
    [
        ("VOV-robobas", "Ten Foot Pole"),  # it works against Traps
        ("RMB056", "Mageseeker"),  # two minibosses share no room
        ("RMB001", "Ravenus"),  # a player has one Boss
        ("BMA027", "Torix"),  # it destroys only itself, a Trap
        ("BMA013", "Goblin Suit"),  # for ordinary rooms alone
        ("CRL005", "Robobas"),  # it counts explorer icons alone
    ],
)
def test_cards_that_cannot_help_each_other_are_not_paired(site, card, other):
    said = works_with(site, card).replace("more damage from Robobas", "")
    assert said and other not in said


def test_each_partner_is_a_yes_between_the_two_cards(cards, one_library):
    lists = with_library(lambda library: PartnerLists(Records(library), cards).lists)
    partners = sorted((id, other) for id, reasons in lists.items() for ids in reasons.values() for other in ids)
    for id, other in random.Random(3).sample(partners, 80):
        found = {finding.relation for finding in bmref.pair(id, other).findings if finding.verdict == "yes"}
        assert found & {"damage", "trigger"}, (id, other)


def test_an_items_timing_chart_is_headed_by_the_ability_that_it_times(site):
    assert '<th scope="col">Boss ability</th>' in main_of(site, "cards/THK001.html")


def test_the_home_page_puts_cards_with_known_text_first(site):
    unknown = ["Its ability is unknown" in tile for tile in main_of(site, "index.html").split('<a class="tile')[1:]]
    assert unknown == sorted(unknown) and not unknown[0]


def test_the_list_of_mixes_speaks_of_no_rows(site):
    text = text_of(main_of(site, "sets.html"))
    assert "Everything in mix 2" in text and not re.search(r"\brows?\b", text)
