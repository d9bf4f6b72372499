"""The board on a phone: accessible, never wider than the screen, and small."""

import gzip
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.board import Player, address

FULL = (
    "Dizzygas Hallway + Robobas@3, Minotaur's Maze (deactivated), Neanderthal Cave / Goblin Armory + Brassknuckle@2,"
    " Construction Zone (new), Dracolich Lair + Kid Croak@2 | Cleopatra (coins: 12) (souls: 10)"
)
NASTY = "<img src=x onerror=alert(1)>WWWWWWWWWWWW"
SPILLS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open], .piece, #dock button")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 60))"""


def states(player):
    """Takes the page through each kind of screen."""
    player.tap("Seats and sets", *["Add a seat"] * 5)
    player.page.get_by_label("Seat 1").fill(NASTY)
    yield "seats and sets"
    player.tap("Close the sheet", "Build")
    player.page.keyboard.type("dra")
    yield "the picker"
    player.tap("Enter a missing card")
    yield "the card form"
    player.tap("Close the sheet", "Build")
    player.pick("spi", "Spike")
    player.place(2)
    yield "marks, and a rule"
    player.tap("Close")
    player.place(5)
    yield "a card"
    player.tap("Correct")
    yield "corrections"
    player.tap("Close the sheet", "Use")
    player.pick("ann", "Annihilator")
    yield "a use"
    player.tap("Try it on a Hero", "13 Health")
    player.place(1)
    yield "a run"
    player.tap("Record", "Bait", "Thief", "Mage")
    yield "bait"


@pytest.mark.parametrize(("theme", "text_size"), [("dark", 100), ("light", 130)])
def test_every_screen_is_accessible_and_fits(visit, served, theme, text_size):
    page = visit(address(line=FULL), served, color_scheme=theme, service_workers="block", has_touch=True)
    page.add_style_tag(content=f"html {{ font-size: {text_size}% }}")
    axe = Axe()
    for state in states(Player(page)):
        assert page.evaluate(SPILLS) == [], state
        results = axe.run(page, "main")
        assert results.violations_count == 0, (state, results.generate_report())
    expect(page.locator("#seats b").first).to_have_text(NASTY)
    expect(page.locator("main img")).to_have_count(0)


def test_a_full_dungeon_is_readable(visit):
    page = visit(address(line=FULL, card="BMA009"))
    sizes = page.locator("#strip :is(b, .type)").evaluate_all("(all) => all.map((e) => getComputedStyle(e).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
    expect(page.locator(".band").first).to_have_text(re.compile("Robobas.*Level Three"))


def test_the_page_with_all_that_it_loads_is_under_150_kb_gzipped(visit):
    page, loaded = visit("board.html"), set()
    page.on("request", lambda request: loaded.add(urlsplit(request.url).path))
    page.reload()
    page.get_by_role("button", name="Build", exact=True).click()
    page.get_by_role("button", name="Enter a missing card").click()
    files = [Path(url2pathname(path)) for path in loaded if path.startswith("/")]
    assert {"board.html", "site.css", "engine.js", "board.js"} <= {file.name for file in files}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 150_000
