from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bmref
from bmref.find import search
from bmref.find.fields import CHOICES, NUMBERS
from bmref.model.words import name_key
from bmref.store.database import with_library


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


def test_a_query_lists_cards_and_a_wrong_value_gets_the_right_ones(page):
    page.locator("#q").fill("set:vov kind:miniboss -is:explorer")
    expect(page.locator("#results b")).to_have_text(["Robobas"])
    expect(page.locator("#results-note")).to_contain_text("5 known; the box has 64")
    page.locator("#q").fill("type:tarp")
    expect(page.locator("#results-note")).to_have_text("type: takes monster, trap, dark, hybrid.")
    page.locator("#q").fill("miniboss level: when may I use the third")
    expect(page.locator("#results small").first).to_contain_text("Rule")


def random_query(random, depth=0):
    """Mostly valid, with the odd slip."""
    if depth < 3 and random.random() < 0.5:
        shape = random.choice(
            ["{} {}", "{} or {}", "({} OR {})", "-({} and {})", "not {}", "-{}"] * 9 + ["({}", "{} or"]
        )
        return shape.format(random_query(random, depth + 1), random_query(random, depth + 1))
    field = random.choice(list(CHOICES))
    comparison = random.choice(["={}", ">{}", ">={}", "<{}", "<={}", "!={}", ":{}+", ":{}-", ":ne{}", ":1..{}", ">{}+"])
    return random.choice(
        [
            f"{field}:{random.choice(list(CHOICES[field]))}",
            random.choice([*NUMBERS, "level"]) + comparison.format(random.randint(1, 3)),
            random.choice(WORDS),
        ]
    )


WORDS = [
    "goblin", "gob", "libraries", "tpk", "rmb25", "acacia", "GAŁA", "liger’s", "all-seeing", '"draw a spell"',
    "“one hero”", "Not Dead Yet", "name:den", "text:coins", 'text:"draw 2"', "subtitle:vampire", "set:vov",
    'set:"Hard Landing"', "Kind:Heroes", "xp:850+", "health=8", "kind:rom", "colour:red", "kind>room",
    "set:nope", "constructor",
]  # fmt: skip


def test_it_reads_a_query_as_the_cli_does(page):
    random = Random(1)
    queries = [f"-is:mine {random_query(random)}" for _ in range(1000)]

    def ids(library, query):
        try:
            return sorted(card.id for card in search.search(library, query, correct=False).cards)
        except bmref.BadInput:
            return None

    on_page = page.evaluate(
        "(all) => all.map((q) => bmref.query(q).cards?.map(({ id }) => id).sort() ?? null)", queries
    )
    expected = with_library(lambda library: [ids(library, query) for query in queries])
    assert [query for query, one, other in zip(queries, on_page, expected, strict=True) if one != other] == []
    assert sum(map(bool, expected)) > 500
    assert expected.count(None) > 50
