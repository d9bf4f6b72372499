import json
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bmref
from bmref.core.page import question
from bmref.core.questions.search.fields import LISTED, NUMBERS
from tests.box import STORED, site_data, typed_in_cases

pytestmark = pytest.mark.usefixtures("one_library")
DISPUTE = "can I Counterspell his Bottomless Pit?"


@pytest.fixture
def page(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_selector("#results[aria-busy=false] a")
    return page


def shown(page, typed):
    """The titles of the results, once all that they need has loaded."""
    page.locator("#q").fill(typed)
    page.wait_for_selector("#results[aria-busy=false]", state="attached")
    return page.locator("#results b").all_inner_texts()


def scripts_of(page):
    return page.evaluate("[...document.scripts].map(({ src }) => src.split('/').slice(-2).join('/'))")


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


def test_after_enter_the_arrows_and_tab_reach_the_results(page):
    bosses = shown(page, "kind:boss")
    for keys, place in ((["ArrowDown", "ArrowDown"], 1), (["Tab"], 0)):
        page.locator("#q").press("Enter")
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#results a:focus b")).to_have_text(bosses[place])


def test_the_engine_loads_only_for_a_question_and_its_ruling_stands_on_top(visit, served):
    page = visit("cards/BMA027.html", served, service_workers="block")
    assert not [name for name in scripts_of(page) if name.startswith(("core/", "data/"))]
    assert shown(page, "ligers den") == ["Liger's Den"]
    assert not {"core/question.js", "data/ask.js"} & set(scripts_of(page))
    assert set(shown(page, DISPUTE)[:2]) == {"Counterspell", "Bottomless Pit"}
    expect(page.locator("#results-top .headline .mark.no")).to_have_text(bmref.ask(DISPUTE).ruling.headline)
    assert Axe().run(page).violations_count == 0
    page.locator("#results-top a").first.click()
    page.wait_for_url("**/bmref/rules/*.html#*")


def test_cards_on_the_device_count_in_search_and_in_the_card_list(page):
    page.evaluate("(texts) => bmref.stored.write(texts)", STORED)
    assert shown(page, "zed") == ["Zed <Hall>"]
    page.goto(page.url.partition("search.html")[0] + "cards.html?damage=4&set=base,home+brew&sort=damage")
    expect(page.locator("#cards b").nth(1)).to_have_text("Zed <Hall>")
    expect(page.locator("#cards a").first).to_contain_text("9 damage")
    page.locator("#cards a").first.click()
    expect(page.locator(".card .foot")).to_contain_text("9 damage")
    expect(page.locator(".facts")).not_to_contain_text("Damage")
    page.locator(".facts a").click()
    expect(page.locator("#own-cards")).to_contain_text("9 damage")


def test_a_card_on_the_device_is_counted_wherever_its_set_is(page):
    added = {"id": "VOV-imp-pit", "name": "Imp Pit", "set": "VOV", "kind": "room"}
    cards = json.dumps({"format": "bmref-cards", "version": 2, "sets": [], "cards": [added]})
    known = bmref.sets("VOV").sets[0].coverage()[0]
    page.evaluate("(cards) => bmref.stored.write({ cards })", cards)
    root = page.url.partition("search.html")[0]
    for address in ("index.html", "sets.html", "sets/VOV.html"):
        page.goto(root + address)
        expect(page.locator("main")).to_contain_text(f"{known + 1} of 64 cards known")


def test_a_question_leads_to_its_rule(page):
    page.locator("#q").fill("can i put a mini boss next to another one")
    page.keyboard.press("Enter")
    page.wait_for_url("**/rules/minibosses.html#miniboss-adjacent")


def test_a_wrong_query_is_marked(page):
    assert shown(page, "goblin tresure: mage") == []
    expect(page.locator("#results-note")).to_contain_text("Did you mean treasure?")
    expect(page.locator("#results-note mark")).to_have_text("tresure: mage")


def test_the_drop_down_leads_to_all_the_results(visit):
    page = visit("about.html")
    page.locator("#q").fill("kind:boss")
    bosses = len(bmref.search("kind:boss").cards)
    page.get_by_text(f"Show all {bosses} results").click()
    expect(page.locator(".page-search #results a")).to_have_count(bosses)


def test_every_example_of_the_help_finds_something(page):
    examples = page.locator(".search-help dt").all_inner_texts()
    assert len(examples) > 10
    assert [typed for typed in examples if not shown(page, typed)] == []


def test_it_says_what_it_waits_for_and_recovers_from_a_failed_load(visit, served):
    # "nothing" in the address lets the failed request be logged.
    page = visit("about.html?nothing", served, service_workers="block")
    note = page.locator("#results-note")
    page.route("**/data/ask.js", lambda route: route.abort())
    page.locator("#q").fill("can i put a mini boss next to another one")
    expect(note).to_contain_text("Could not load the rules.")
    assert shown(page, "ligers den") == ["Liger's Den"]
    page.locator("#q").fill("who wins a tie")
    expect(note).to_contain_text("Could not load the rules.")
    page.unroute_all()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".page-search #results a").first).to_contain_text("Rule")


TERMS = [
    "goblin", "gob", "libraries", "tpk", "rmb25", "acacia", "GAŁA", "liger’s", "all-seeing", '"draw a spell"', "thief",
    "“one hero”", "Not Dead Yet", "name:den", "text:coins", 'text:"draw 2"', "subtitle:vampire", "set:vov", "bosses",
    'set:"Hard Landing"', "Kind:Heroes", "xp:850+", "health=8", "constructor", 'o:"+1 damage"', "-1", "+3", "mini boss",
    "set:base, crash landing", "set:paper & pixels", 't:"trap room"', "o:'draw a'", "name:imp,gobln", "hp ≥ 11", "vov",
    "Jejune & Everlea", "dmg:1,2", "epic", "?",
]  # fmt: skip
WRONG = [
    "kind:rom", "colour:red", "kind>room", "set:nope", "set:valt", "damge>=3", "is:boss", "level:4", "/gob/", "g*n",
    "-", "3<4", "xp>1,000", "name:", '"', '""', "xp:lots", "is:playing", "t:trap,goblin", "(" * 30 + "a",
    "kind:-hero", "3+", "imp|goblin",
]  # fmt: skip


def mistyped(random, text):
    at = random.randrange(len(text))
    return text[:at] + random.choice(["", "e", text[at] * 2]) + text[at + 1 :]


def loose_name(random, cards):
    card, other = random.choices(cards, k=2)
    name = random.choice(card.names)
    return random.choice(
        [
            name, name.lower(), f"{name} ({card.id})", name.split()[0], name.split()[-1], name[:5], f"{name}s",
            mistyped(random, name), mistyped(random, mistyped(random, name)),
            f"{name.split()[0]} {other.name.split()[-1]}",
        ]
    )  # fmt: skip


def random_query(random, cards, depth=0):
    """Mostly valid, with the odd slip."""
    if depth < 2 and random.random() < 0.5:
        shapes = ["{} {}", "{} | {}", "({} OR {})", "-({} and {})", "not {}", "-{}", "!{}", "{}&{}", "{}, {}"]
        shape = random.choice(shapes * 6 + ["({}", "{} or", "{})"])
        return shape.format(random_query(random, cards, depth + 1), random_query(random, cards, depth + 1))
    field = random.choice(list(LISTED))
    comparison = random.choice(
        ["={}", ">{}", " >= {}", "<{}", "=<{}", "!={}", ":{}+", ":{}-", ":ne{}", ":1..{}", ">{}+"]
    )
    terms = [
        field + random.choice([":", ": "]) + random.choice(LISTED[field])[1],
        random.choice(NUMBERS) + comparison.format(random.randint(1, 3)),
        random.choice(TERMS),
        mistyped(random, random.choice(TERMS)),
        loose_name(random, cards),
        random.choice(WRONG),
    ]
    return random.choices(terms, [4, 3, 5, 2, 2, 1])[0]


ON_PAGE = """async ([texts, stored]) => {
  await bmref.load("data/ask", "core/question");
  const referee = bmref.core.question.start(bmref.data, stored);
  return texts.map((text) => JSON.stringify(bmref.core.question.find(referee, text)));
}"""


def test_it_draws_what_cpython_does(page, cards):
    random = Random(1)
    texts = [*TERMS, *WRONG, *(loose_name(random, cards) for _ in range(60)), "zed", "rule 5.99", "gob --sort=-xp"]
    texts += [random_query(random, cards) for _ in range(120)]
    texts += [text for command in ("card", "search", "ask", "rule") for text in typed_in_cases(command)]
    referee = question.start(site_data(), STORED)
    for text, drawn in zip(texts, page.evaluate(ON_PAGE, [texts, STORED]), strict=True):
        assert json.loads(drawn) == json.loads(json.dumps(question.find(referee, text))), text
