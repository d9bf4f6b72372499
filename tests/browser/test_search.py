import gzip
import re
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bmref
from bmref.find.fields import LISTED, NUMBERS
from bmref.find.messages import MESSAGES
from bmref.find.query import QueryError
from bmref.model.words import name_key
from bmref.store.database import with_library

pytestmark = pytest.mark.usefixtures("one_library")


@pytest.fixture
def page(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_selector("#results[aria-busy=false] a")
    return page


def shown(page, typed):
    """The titles of the results, and the note above them."""
    page.locator("#q").fill(typed)
    return page.locator("#results b").all_inner_texts(), page.locator("#results-note").text_content()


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


FIRST = {
    "ligers den": "Liger's Den", "botomless pitt": "Bottomless Pit", "bezdenna czelusc": "Bottomless Pit",
    "dr timebend": "Dr. Timebender", "tpk": "T.P.K.", "rmb 25": "Fetid Beast", "GAŁA": "Oculus", "witch": "Witch",
    "hoard": "Hoard", "planner": "Setup planner", "hard landing": "Crash Landing", "skarb": "Treasure",
    "armoury": "Goblin Armory", "goblin armoury damage": "Goblin Armory", "ligers lair": "Liger's Den",
    "King Croak (RMB005)": "King Croak", "Boden": "Boden the Pantless",
}  # fmt: skip


def test_names_terms_and_rule_numbers_come_first(page):
    expected = FIRST | dict.fromkeys(("rule 5.6", "5.6", "§5.6"), bmref.rule("5.6").rules[0].title)
    assert {typed: shown(page, typed)[0][0] for typed in expected} == expected


def test_the_vault_is_blamed_only_where_it_fits(page):
    assert "5 known; the box has 64" in shown(page, "zzqx")[1]
    assert "3 known; the box has 15" in shown(page, "set:vov kind:miniboss")[1]
    for typed in ("ligers lair", "minotaurs labyrinth"):
        suggestions = list(bmref.card(typed).suggestions)
        names, note = shown(page, typed)
        assert names[: len(suggestions)] == suggestions
        assert "Vault" not in note
    assert shown(page, "what is the capital of France") == ([], "Nothing found. Try other words.")


def test_a_question_leads_to_its_rule(page):
    assert shown(page, "miniboss level: when may I use the third")[0]
    page.locator("#q").fill("can i put a mini boss next to another one")
    page.keyboard.press("Enter")
    page.wait_for_url("**/rules/minibosses.html#miniboss-adjacent")


def test_a_wrong_query_gets_the_terminals_message(page):
    spaced = "type: trap treasure: thief is: advanced kind: rom"
    for typed in ("damge>=3", "goblin tresure: mage", "level:4", "kind:trap", "/gob.*/", "(goblin or", spaced):
        with pytest.raises(QueryError) as refusal:
            bmref.search(typed)
        assert shown(page, typed) == ([], refusal.value.reason + typed)
        assert page.locator("#results-note mark").inner_text() == typed[refusal.value.start : refusal.value.end]


def test_a_list_is_counted_and_whole_and_shows_values(page):
    for typed in ("type: trap damage >= 3", "destroy", "coin", "thief boss", "goblin !armory"):
        names = [card.name for card in bmref.search(typed).cards]
        assert f"{len(names)} cards" in shown(page, typed)[1]
        assert page.locator("#results a:has(i) b").all_inner_texts() == names
    shown(page, "goblin armory")
    expect(page.locator("#results a").first).to_contain_text("Monster Room · fighter ×2 · 1 damage · 3 copies")


def test_the_drop_down_leads_to_all_the_results(visit):
    page = visit("about.html")
    page.locator("#q").fill("kind:boss")
    bosses = len(bmref.search("kind:boss").cards)
    page.get_by_text(f"Show all {bosses} results").click()
    expect(page.locator(".page-search #results a")).to_have_count(bosses)


def test_every_example_of_the_help_finds_something(page):
    examples = page.locator(".search-help dt").all_inner_texts()
    assert len(examples) > 10
    assert [typed for typed in examples if not shown(page, typed)[0]] == []


def test_it_finds_a_name_before_the_rules_arrive_and_recovers_from_a_failed_load(visit, served, site):
    # "nothing" in the address lets the failed request be logged.
    page = visit("about.html?nothing", served, service_workers="block")
    held = {}
    page.route("**/data/*.js", lambda route: held.setdefault(route.request.url.rpartition("/")[2], route))

    def request_for(name):
        for _ in range(200):
            if name not in held:
                page.wait_for_timeout(25)
        return held.pop(name)

    note = page.locator("#results-note")
    page.locator("#q").fill("ligers den")
    expect(note).to_have_text("Loading the cards…")
    request_for("search.js").abort()
    page.get_by_role("button", name="Try again").click()
    cards = request_for("search.js")
    assert not held
    assert len(gzip.compress((site / "data/search.js").read_bytes())) < 60_000
    cards.continue_()
    expect(page.locator("#results b")).to_have_text(["Liger's Den"])
    expect(note).to_contain_text("Loading the rules…")
    request_for("ask.js").continue_()
    request_for("search-rules.js").abort()
    expect(note).to_contain_text("Could not load the rules.")
    page.unroute_all()
    page.locator("#q").fill("hoard")
    expect(page.locator("#results b").first).to_have_text("Hoard")


def test_it_folds_every_name_as_the_cli_does(page, cards):
    names = [name for card in cards for name in (*card.names, card.id)]
    assert page.evaluate("(names) => names.map(bmref.words.nameKey)", names) == [name_key(name) for name in names]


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
        random.choice([*NUMBERS, "level"]) + comparison.format(random.randint(1, 3)),
        random.choice(TERMS),
        mistyped(random, random.choice(TERMS)),
        loose_name(random, cards),
        random.choice(WRONG),
    ]
    return random.choices(terms, [4, 3, 5, 2, 2, 1])[0]


ON_PAGE = """(queries) => queries.map((query) => {
  try {
    const { cards, correction, suggestions, notes } = bmref.search(query);
    return [cards.map((card) => card.id).join(), correction, suggestions.map(bmref.names.label), notes];
  } catch (error) {
    return { reason: error.message, spot: error.end ? [error.start, error.end] : null };
  }
})"""


def in_terminal(query):
    try:
        found = bmref.search(query)
    except QueryError as error:
        return {"reason": error.reason, "spot": [error.start, error.end]}
    except bmref.BadInput as error:
        return {"reason": str(error), "spot": None}
    return [",".join(card.id for card in found.cards), found.correction, list(found.suggestions), list(found.notes)]


def test_it_gives_the_terminals_whole_answer(page, cards):
    random = Random(1)
    queries = [*TERMS, *WRONG, *(loose_name(random, cards) for _ in range(200))]
    queries += [random_query(random, cards) for _ in range(500)]
    expected = with_library(lambda _: [in_terminal(query) for query in queries])
    assert dict(zip(queries, page.evaluate(ON_PAGE, queries), strict=True)) == dict(zip(queries, expected, strict=True))

    answers = [answer for answer in expected if isinstance(answer, list)]
    assert all(sum(bool(answer[part]) for answer in answers) > 10 for part in range(4))
    reasons = "\n".join(answer["reason"] for answer in expected if isinstance(answer, dict))
    unsaid = {key for key, text in MESSAGES.items() if max(re.split(r"\{\w+\}", text), key=len) not in reasons}
    # Every error was met, but for the one that the box's length rules out.
    assert unsaid == {"too-long", "corrected", "several-names", "no-card", "suggestions"}
