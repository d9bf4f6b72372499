"""What the search box makes of a text. tests/browser/test_search.py holds that a browser makes the same of it."""

import json
import tomllib

import pytest

import bmref
from bmref.core.cards import addresses
from bmref.core.page import house, question, search
from bmref.core.page.results import PAGES
from bmref.core.questions.search.search import described
from tests.box import MY_CARDS, STORED, site_data, typed_in_cases
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("one_library")


@pytest.fixture(scope="module")
def referee(warm_home):
    return question.start(site_data(), {})


@pytest.fixture
def box(referee):
    return lambda text: question.find(referee, text)


def titles(drawn):
    return [result["title"] for result in drawn["results"]]


def cards_in(drawn):
    return [result["href"] for result in drawn["results"] if result["href"].startswith("cards/")]


def pages_of(cards):
    return [addresses.card(card.id) for card in cards]


def in_terminal(call, text):
    try:
        return call(text)
    except bmref.BadInput:
        return None


def test_it_finds_what_card_finds(box):
    wrong = []
    for text in typed_in_cases("card"):
        if (found := in_terminal(bmref.card, text)) and found.cards:
            wanted, shown = pages_of(found.cards), cards_in(box(text))
            if shown[:1] != wanted[:1] or not set(wanted) <= set(shown):
                wrong.append(text)
    assert wrong == []


def test_it_lists_what_search_lists(box):
    found = {text: in_terminal(bmref.search, text) for text in typed_in_cases("search")}
    assert len(found) > 50
    for text, cards in found.items():
        wanted = pages_of(cards.cards) if cards else []
        shown = cards_in(box(text))
        assert [page for page in shown if page in wanted] == wanted, text
        assert shown == wanted or ":" not in text, text


def test_it_answers_what_ask_answers(box):
    questions = typed_in_cases("ask")
    assert len(questions) > 30
    for text in questions:
        if answers := in_terminal(bmref.ask, text):
            drawn = box(text)
            shown = " ".join(f"{result['title']} {result['href']}" for result in drawn["results"])
            quoted = () if answers.ruling else answers.answers
            assert all(id in shown for id in (*answers.named, *(answer.id for answer in quoted))), text
            assert bool(drawn["top"]) == bool(answers.ruling or answers.pair), text
            assert not answers.ruling or answers.ruling.headline in json.dumps(
                drawn["top"], ensure_ascii=False
            ).replace("\\", ""), text


FIRST = {
    "ligers den": "Liger's Den", "botomless pitt": "Bottomless Pit", "bezdenna czelusc": "Bottomless Pit",
    "dr timebend": "Dr. Timebender", "tpk": "T.P.K.", "rmb 25": "Fetid Beast", "GAŁA": "Oculus", "witch": "Witch",
    "hoard": "Hoard", "planner": "Setup planner", "hard landing": "Crash Landing", "skarb": "Treasure",
    "King Croak (RMB005)": "King Croak", "Boden": "Boden the Pantless", "goblin !armory": "Goblin Market",
    "type:trap --sort -damage": "Blockpile Puzzle", "type:trap —sort=-damage": "Blockpile Puzzle",
    "base set thief traps": "Bottomless Pit",
}  # fmt: skip


def test_names_terms_numbers_and_queries_need_no_engine(box):
    light = search.start(site_data(), {})
    expected = FIRST | dict.fromkeys(("rule 5.6", "5.6", "§5.6"), bmref.rule("5.6").rules[0].title)
    for text, title in expected.items():
        drawn = search.find(light, text)
        assert (titles(drawn)[0], drawn["wantsEngine"]) == (title, False), text
        assert drawn == box(text)
    assert search.find(light, "can I Counterspell his Bottomless Pit?")["wantsEngine"]


@pytest.mark.parametrize(
    ("text", "title"),
    [("armoury", "Goblin Armory"), ("ligers lair", "Liger's Den"), ("how do I play", "Learn to play")],
)
def test_words_that_might_be_a_question(box, text, title):
    assert titles(box(text))[0] == title


def test_a_word_that_starts_a_name_also_finds_its_rules(box):
    assert any("rules/" in result["href"] and "tie" in result["href"] for result in box("tie")["results"])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("does Counterspell stop Annihilator", {"Counterspell", "Annihilator"}),
        ("Counterspell rulings", {"Counterspell"}),
    ],
)
def test_every_card_that_a_question_names_is_listed(box, text, named):
    assert named <= set(titles(box(text)))


def test_the_vault_is_blamed_only_where_it_fits(box):
    def notes(text):
        return " ".join(box(text)["notes"])

    assert "5 known; the box has 64" in notes("zzqx")
    assert titles(box("zzqx")) == ["Enter a card of your own"]
    assert "3 known; the box has 15" in notes("set:vov kind:miniboss")
    for text in ("ligers lair", "minotaurs labyrinth", "rule 5.99", "type:trap --sort -damage"):
        assert "Vault" not in notes(text)
    assert notes("rule 5.99").startswith("There is no rule 5.99. Chapter 5 ends with")
    assert notes("type:trap --sort damge").startswith('Cannot sort by "damge". Did you mean damage?')
    assert notes("what is the capital of France") == "Nothing found. Try other words."


def test_a_wrong_query_is_pointed_at(box):
    drawn = box("type: trap treasure: thief is: advanced kind: rom")
    assert drawn["spot"][1] == "kind: rom"
    assert drawn["notes"][0].startswith('"rom" does not go with kind:')
    assert box("miniboss level: when may I use the third")["results"]


def test_no_question_on_the_rules_is_taken_for_a_description_of_cards(referee):
    files = (ROOT / "benchmarks/questions").glob("*.toml")
    rows = [row for file in files for row in tomllib.loads(file.read_text("utf-8")).get("question", ())]
    questions = [text for row in rows for text in row.values() if isinstance(text, str) and " " in text]
    assert len(questions) > 500
    assert [text for text in questions if described(referee.catalogue, text)] == []


def test_a_card_on_the_device_gets_a_ruling():
    card = {"id": "VOV-slime", "name": "Slime Foundry", "set": "VOV", "kind": "room", "room_type": "monster"}
    cards = [card | {"advanced": False, "damage": 2, "treasure": ["fighter"], "effect": "like Goblin Armory"}]
    referee = question.start(site_data(), {"cards": json.dumps(MY_CARDS | {"cards": cards})})
    for text in ("does Slime Foundry boost Golem Factory", "can I cast Giant Size on the Foundry"):
        assert question.find(referee, text)["top"][0]["parts"][0]["look"] == "yes", text


def test_a_quoted_rule_is_followed_by_its_dispute_as_the_house_has_ruled(box):
    text = "can a hero with lethal damage be saved"
    assert box(text)["results"][1]["text"].startswith("Recommended: Yes")
    ruled = question.start(site_data(), house.rule({}, {}, {"rescue-by-removal": "no"}))
    said = "Your house ruling: May a Hero with lethal damage be saved by sending it out of the dungeon? No."
    assert question.find(ruled, text)["results"][1]["text"] == said
    assert said in ruled.ask(text).answers[0].flags[0]


def test_a_rule_is_quoted_though_the_house_rulings_are_damaged(home):
    home.mkdir(exist_ok=True)
    (home / "house.json").write_text("{bad")
    assert bmref.ask("what is a hoard").answers


def test_cards_on_the_device_are_found_by_their_new_values_alone():
    catalogue = search.start(site_data(), STORED)
    for text in ("zed", "zed hal", "set:home brew", "damage=7", "traps with 7 damage"):
        assert [result["href"] for result in search.find(catalogue, text)["results"]] == [
            "board.html?show=HOME-zed-hall"
        ], text
    assert titles(search.find(catalogue, "is:mine damage>7")) == ["Liger's Den"]
    assert titles(search.find(catalogue, "liger damage=2")) == []
    assert titles(search.find(search.start(site_data(), {}), "liger damage=2")) == ["Liger's Den"]


def test_every_result_leads_to_a_page(site, box):
    hrefs = {result["href"] for text in typed_in_cases("ask")[:20] for result in box(text)["results"]} | set(PAGES)
    for href in hrefs:
        page, _, anchor = href.partition("?")[0].partition("#")
        assert f'id="{anchor or "main"}"' in (site / page).read_text("utf-8"), href
