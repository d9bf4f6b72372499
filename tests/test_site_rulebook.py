"""The site's chapters, rulings, disputes and citations."""

import html
import re

import pytest

import bmref
from bmref.core.cards.rules import source_id
from tests.support import run
from tests.test_guide import main_of, text_of


@pytest.fixture(scope="module")
def disputes(warm_home):
    return bmref.disputes()


def entries(page):
    """The markup of each rule, term or dispute on a page, by its id."""
    return dict(re.findall(r'<div class="rule[^"]*" id="([^"]+)"(.*?)</div>', page, re.DOTALL))


def cited(markup):
    return re.findall(r'class="citation" href="[./]*about\.html#source-([^"]+)"', markup)


def test_the_points_to_agree_on_come_first_with_the_edition_at_their_head(site, disputes):
    first = main_of(site, "disputes.html").partition('class="rule')[0].partition('id="to-agree"')[2]
    listed = re.findall(r'<li><a href="#([\w-]+)"', first)
    assert listed == [dispute.id for dispute in disputes if dispute.to_agree]
    assert listed[0] == "edition-priority"
    assert "edition-priority" in run("disputes").out.partition("Settled with high confidence")[0]


def test_a_dispute_gives_the_question_then_what_to_rule_then_each_side_with_its_sources(site, disputes):
    shown = entries(main_of(site, "disputes.html"))
    for dispute in disputes:
        parts = [dispute.title, "What to rule.", dispute.recommendation, *filter(None, [dispute.why])]
        parts += [side.says for side in dispute.sides]
        assert re.search(".*".join(map(re.escape, parts)), text_of(shown[dispute.id])), dispute.id
        assert cited(shown[dispute.id]) == [source_id(c) for side in dispute.sides for c in side.sources]
        assert (f'data-house="{dispute.id}"' in shown[dispute.id]) == bool(dispute.house_question)


def test_a_card_and_the_disputes_about_it_link_to_each_other(site, disputes, cards):
    shown = entries(main_of(site, "disputes.html"))
    for dispute in disputes:
        said = f"{dispute.title} {dispute.recommendation}"
        named = {card.name for card in cards if card.name in said and re.search(rf"\b{card.name}(?!\w)", said)}
        assert named <= {card.name for card in cards if card.id in dispute.cards}, dispute.id
        for id in dispute.cards:
            assert f"disputes.html#{dispute.id}" in main_of(site, f"cards/{id}.html")
            assert f"cards/{id}.html" in shown[dispute.id]
    assert "#miniboss-under-build-ban" in main_of(site, "cards/BMA049.html")


def test_every_citation_leads_to_its_source(site, rules, cards):
    shown = {}
    for chapter in (site / "rules").iterdir():
        shown |= entries(chapter.read_text("utf-8"))
    for rule in rules.values():
        assert cited(shown[rule.id]) == list(map(source_id, rule.sources))
    assert all(map(cited, entries(main_of(site, "glossary.html")).values()))
    assert all(map(cited, main_of(site, "rulings.html").split('<div class="ruling"')[1:]))
    for card in cards:
        assert cited(main_of(site, f"cards/{card.id}.html").partition("<h2>Sources")[2]) == list(card.sources)


def test_a_source_goes_by_a_title_and_not_by_its_repository(site):
    for page in ("about.html", "cards/BMA009.html", "cards/RMB055.html", "disputes.html"):
        text = re.sub(r"https://\S+", "", text_of(main_of(site, page)))
        assert not re.search(r"\w_\w|boss-monster-|\b(rmb|vov|tnl|faq) [p§]", text), page
    assert "Jaroslaw Kowalczyk" in entries(main_of(site, "about.html"))["source-guide"]


def test_the_rulings_page_has_each_ruling_under_each_of_its_cards_and_an_index(site, cards):
    page = main_of(site, "rulings.html")
    sections = re.findall(r'<section id="card-([^"]+)">(.*?)</section>', page, re.DOTALL)
    ruled = {card.id: card for card in cards if card.rulings}
    assert sorted(id for id, _ in sections) == sorted(ruled)
    assert re.findall(r'href="#card-([^"]+)"', page) == [id for id, _ in sections]
    names = [re.sub(r"^the |\W", "", ruled[id].name.lower()) for id, _ in sections]
    assert names == sorted(names)
    for id, section in sections:
        questions = map(text_of, re.findall(r'<p class="question">.*', section))
        assert list(questions) == [ruling.question for ruling in ruled[id].rulings]
    assert dict(sections)["BMA043"].count('class="question"') == 6


def test_each_chapter_lists_its_rules(site):
    for chapter in (site / "rules").iterdir():
        page = chapter.read_text("utf-8")
        contents = page.partition('aria-label="Rules in this chapter"')[2].partition("</nav>")[0]
        assert re.findall(r'href="#([^"]+)"', contents) == list(entries(page)) != []


def test_ordinary_words_and_longer_names_are_not_linked(site):
    pages = html.unescape(" ".join(path.read_text("utf-8") for path in site.rglob("*.html")))
    assert "Super Boss Monster" in pages and "Super <a" not in pages
    assert "Minibosses rulebook" in pages and ">Minibosses</a> rulebook" not in pages
    assert " covered" in pages and ">covered</a>" not in pages


def test_the_disputes_page_relates_its_two_counts(site):
    page = main_of(site, "disputes.html")
    points, asked = re.search(r"(\d+) points to agree on", page)[1], page.count('name="list-') // 3
    assert f"Of the {points} points above, these {asked} are" in page
