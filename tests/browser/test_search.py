import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bmref
from bmref.model.words import name_key
from tests.support import ROOT


@pytest.fixture
def page(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_selector("#results a")
    return page


def test_the_keyboard_drives_it_from_any_page(visit, served):
    page = visit("rules/coins.html", served, service_workers="block")
    page.keyboard.press("/")
    page.keyboard.type("goblin")
    expect(page.locator("#results b").first).to_contain_text("Goblin")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    second = page.locator("[aria-selected=true] b").inner_text()
    assert Axe().run(page).violations_count == 0
    page.keyboard.press("Escape")
    expect(page.locator("#results")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(second)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ligers den", "Liger's Den"), ("botomless pitt", "Bottomless Pit"), ("bezdenna czelusc", "Bottomless Pit"),
        ("dr timebend", "Dr. Timebender"), ("tpk", "T.P.K."), ("rmb 25", "Fetid Beast"), ("GAŁA", "Oculus"),
        ("witch", "Witch"), ("hoard", "Hoard"), ("planner", "Setup planner"),
        ("hard landing", "Crash Landing"), ("skarb", "Treasure"), ("what is the capital of France", None),
    ],
)  # fmt: skip
def test_names_and_terms(page, typed, first):
    page.locator("#q").fill(typed)
    if first:
        expect(page.locator("#results b").first).to_have_text(first)
    else:
        expect(page.locator("#results-note")).to_contain_text("Nothing found")


def test_a_question_leads_to_its_rule(page):
    page.locator("#q").fill("can i put a mini boss next to another one")
    page.keyboard.press("Enter")
    page.wait_for_url("**/rules/minibosses.html#miniboss-adjacent")


def test_it_folds_every_name_as_the_cli_does(page, cards):
    names = [name for card in cards for name in (*card.names, card.id)]
    assert page.evaluate("(names) => names.map(bmref.words.nameKey)", names) == [name_key(name) for name in names]


def test_it_answers_questions_as_ask_does(page):
    questions = [
        q["text"] for q in tomllib.loads((ROOT / "benchmarks/questions/tuning.toml").read_text("utf-8"))["question"]
    ]
    on_page = page.evaluate("(questions) => questions.map((question) => bmref.ask(question, 3))", questions)
    assert on_page == [[f"{answer.kind}:{answer.id}" for answer in bmref.ask(q).answers] for q in questions]
