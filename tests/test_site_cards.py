"""The lists on the pages of cards and sets."""

import html
import re
from urllib.parse import unquote

import bmref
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
