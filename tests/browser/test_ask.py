import shlex
from urllib.parse import parse_qsl, urlsplit

import pytest

import bmref
from benchmarks.ask_accuracy import questions
from bmref.model.asking import stem
from bmref.model.words import name_key, words
from tests.questions import naming_cards

pytestmark = pytest.mark.usefixtures("one_library")


@pytest.fixture
def page(visit):
    page = visit("search.html?q=goblin")
    page.wait_for_function("Boolean(bmref.ask)")
    return page


def test_it_answers_questions_as_ask_does(page, cards):
    asked = [*((question["text"], {}) for question in questions("tuning")[::2]), *naming_cards(cards, 200)]
    on_page = page.evaluate("(asked) => asked.map(([text, game]) => bmref.ask(text, Infinity, game))", asked)
    for (text, game), got in zip(asked, on_page, strict=True):
        found = bmref.ask(text, **game)
        assert got["answers"] == [f"{answer.kind}:{answer.id}" for answer in found.answers], text
        assert got["sure"] == found.sure, text
        assert bool(got["ruling"]) == bool(found.ruling), text
        if found.ruling:
            assert got["ruling"]["reading"] == found.ruling.reading
            assert_same_question(got["ruling"]["address"], found.ruling.command)


def assert_same_question(address, command):
    _, _, ask, *arguments = shlex.split(command)
    url = urlsplit(address)
    assert url.path == ("planner.html" if ask == "combine" else "board.html")
    given = parse_qsl(url.query)
    if ask == "combine":
        sets = [value for key, value in given if key == "sets"]
        assert arguments[: len(sets)] == sets
        return
    given, options = dict(given), dict(zip(arguments[-2::-2], arguments[::-2], strict=False))
    assert given["ask"] == ask
    assert name_key(given.get("line", "").partition(" | ")[0]) == name_key(options.get("--dungeon", ""))
    for key in ("at", "phase", "step", "players", "sets", "edition", "level"):
        assert given.get(key) == options.get(f"--{key}"), (address, command)


def test_it_stems_as_the_terminal_does(page, rules):
    texts = [*(rule.text for rule in rules.values()), *(question["text"] for question in questions("tuning"))]
    said = sorted({word for text in texts for word in words(text)})
    assert page.evaluate("(said) => said.map(bmref.asking.stem)", said) == [stem(word) for word in said]


def test_a_question_that_names_its_cards_leads_to_the_board(page):
    page.locator("#q").fill("can Robobas be built next to Spike")
    assert page.locator("#results b").first.inner_text() == "Can Robobas be built on the Room next to Spike?"
    page.keyboard.press("Enter")
    page.wait_for_url("**/board.html?*")
    assert dict(parse_qsl(urlsplit(page.url).query)).items() >= {"line": "room + Spike, room", "at": "2"}.items()
    assert page.locator("#headline").get_attribute("data-verdict") == "no"
