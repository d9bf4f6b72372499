import shlex
from collections import Counter
from random import Random
from urllib.parse import urlencode

from playwright.sync_api import expect

from bmref.model.game import PHASES
from bmref.store.database import with_library
from bmref.website.script_data import STAND_INS
from tests.support import run

# Gives the page each board as its query string, and reads the answer off it. (Chromium throttles real changes.)
READ_BOARDS = """(boards) => boards.map((board) => {
    const real = URLSearchParams;
    window.URLSearchParams = function () { return new real(board); };
    dispatchEvent(new PopStateEvent("popstate"));
    window.URLSearchParams = real;
    const text = (within, selector) => [...within.querySelectorAll(selector)].map((element) => element.textContent);
    return {
        command: text(document, "#command")[0],
        headline: text(document, "#headline")[0],
        marks: text(document, "#strip .mark"),
        places: Object.fromEntries([...document.querySelectorAll(".place")].map((place) => [place.dataset.at, {
            headline: text(place, "h2 .mark")[0],
            reasons: [...place.querySelectorAll("li")]
                .map((li) => [li.dataset.rule || null, li.firstChild.textContent]),
        }])),
    };
})"""


def random_board(random, cards):
    def pick(kind):
        """Cards that bend a rule or have an unknown value come up far more often than in a deck."""
        every = [card for card in cards if card.kind == kind]
        odd = [c for c in every if c.unknown or any({"build", "promote"} & set(a.affects) for a in c.abilities)]
        stand_ins = [name.replace(" ", "-") for name in STAND_INS if name.endswith(kind) and kind != "boss"]
        return random.choice(
            random.choice([[c.id for c in every]] * 2 + [[c.id for c in odd], stand_ins or [every[0].id]])
        )

    def sometimes(chance, *values):
        return random.choice(values) if random.random() < chance else ""

    board = {
        "ask": sometimes(0.25, "promote"),
        "card": pick(random.choice(("room", "room", "miniboss"))),
        "boss": sometimes(0.5, pick("boss")),
        "leveled": sometimes(0.6, 1),
        "phase": sometimes(0.15, *(p for p in PHASES if p != "build")),
        "coins": sometimes(0.2, "0"),
        "built": sometimes(0.1, 1),
        "promoted": sometimes(0.15, 1),
        "players": sometimes(0.5, 4, 5),
    }
    for n in range(1, random.randint(0, 5) + 1):
        board |= {
            f"room{n}": pick("room"),
            f"mini{n}": sometimes(0.4, pick("miniboss")),
            f"level{n}": random.randint(1, 3),
            f"state{n}": sometimes(0.2, "deactivated", "face-down"),
            f"turn{n}": sometimes(0.2, "new", "reset"),
        }
    return urlencode({name: value for name, value in board.items() if value})


def test_the_page_and_the_oracle_agree_on_2000_boards(visit, cards):
    random, page, seen = Random(1), visit("board.html"), Counter()
    boards = [random_board(random, cards) for _ in range(2000)]
    shown = [answer for at in range(0, 2000, 200) for answer in page.evaluate(READ_BOARDS, boards[at : at + 200])]

    def compare(library):
        for on_page in shown:
            oracle = run("", *shlex.split(on_page["command"])[1:], "--json").json
            assert on_page == {
                "command": on_page["command"],
                "headline": oracle["headline"],
                "marks": [place["verdict"] for place in oracle["slots"]],
                "places": {
                    str(p["at"]): {"headline": p["headline"], "reasons": [[r["rule"], r["text"]] for r in p["reasons"]]}
                    for p in oracle["slots"]
                },
            }
            seen.update(place["cause"] or place["verdict"] for place in oracle["slots"])

    with_library(compare)
    assert len({on_page["command"] for on_page in shown}) > 1800
    assert all(seen[outcome] > 50 for outcome in ("yes", "no", "judge", "depends", "unmodelled")), seen


def test_tapping_out_a_board(visit):
    page = visit("board.html")
    page.select_option("[name=card]", label="Robobas")
    for n, room in enumerate(("Dark Altar", "Goblin Armory", "Open Grave", "Bottomless Pit"), 1):
        page.get_by_label(f"Room in slot {n}").select_option(label=room)
    page.get_by_label("Miniboss in slot 2").select_option(label="Spike")
    page.reload()
    expect(page.locator("#headline")).to_have_text("Yes, on slot 4 alone")
    line = "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit"
    expect(page.locator("#command")).to_have_text(f'bmref can build "Robobas" --dungeon "{line}"')
    page.get_by_label("Room in slot 1").select_option("")
    expect(page.locator("#headline")).to_have_text("Yes, on slot 3 alone")


def test_a_link_to_a_card_that_the_site_lacks_gets_no_ruling(visit):
    page = visit("board.html?room1=room&mini1=VOV-not-here")
    expect(page.locator("#headline")).to_contain_text("lacks")
    expect(page.locator(".place")).to_have_count(0)
