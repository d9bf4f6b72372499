"""The board and search in Firefox and WebKit. Only `nox -s browsers` runs this."""

import time
from urllib.parse import urlencode

import pytest

from tests.browser import drivers
from tests.browser.conftest import Unreliable, hosting

BUILD = {"line": "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit", "ask": "build", "card": "Robobas"}
PAGES = {
    "a name": ("search.html?q=ligers+den", "#results", "Liger's Den"),
    "a query": ("search.html?q=type:trap+damage>=3", "#results", "Recycling Center"),
    "a question": ("search.html?q=can+I+Counterspell+his+Bottomless+Pit", "#results-top", "No"),
    "the planner": ("planner.html?sets=BMA&sets=VOV&players=3", "main", "17 ordinary"),
    "the board": (f"board.html?{urlencode(BUILD)}", "body", "Yes, on slot 4 alone"),
}


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


def check(browser, root, page):
    address, part, wanted = PAGES[page]
    browser.goto(root + address)
    browser.wait_for_text(part, wanted)
    assert browser.evaluate("document.querySelector('.too-old').hidden")


def save(browser, root):
    browser.goto(root)
    browser.wait_for_text("#offline", "works offline", seconds=drivers.PATIENCE)


@pytest.fixture(scope="module")
def saved_and_gone(other, site):
    with hosting(site, Unreliable) as host:
        save(other, host.root)
    return host.root


@pytest.mark.parametrize("page", PAGES)
def test_online(other, served, page):
    check(other, served, page)


@pytest.mark.parametrize("page", PAGES)
def test_offline(other, saved_and_gone, page):
    check(other, saved_and_gone, page)


def test_a_stalled_host_is_waited_for_only_once(other, site):
    with hosting(site, Unreliable) as host:
        save(other, host.root)
        host.stalled = True
        other.goto(f"{host.root}guide.html")
        time.sleep(1)
        host.asked.clear()
        other.goto(f"{host.root}learn.html")
        other.wait_for_text("h1", "Learn to play")
        assert "learn.html" not in host.asked


def test_pages_that_are_opened_from_files_share_a_house_ruling(other, site):
    other.goto(f"{site.as_uri()}/disputes.html")
    other.wait_for_text("#house-count", "0 of")
    other.evaluate("bmref.stored.ready.then(() => document.querySelector('#house input[value=no]').click())")
    other.wait_for_text("#house-count", "1 of")
    other.goto(f"{site.as_uri()}/board.html#data")
    other.wait_for_text("#sheet", "1 of")
