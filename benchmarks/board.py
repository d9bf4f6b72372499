"""How soon the board is usable, and how quickly it answers a tap, with the CPU slowed four times.

python -m benchmarks.board
"""

import gzip
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import CDPSession, Locator, Page, sync_playwright

import bmref
from benchmarks.chromium import ARGUMENTS
from bmref.core.page.device import as_text
from bmref.core.questions.oracle.keeping import record_new, record_table
from bmref.core.table.history import NO_TABLE_FILE

SLOWDOWN, ROUNDS = 4, 7
BUDGET_KB, USABLE_MS, TAP_MS = 230, 1200, 150
FIRST_LOOK_MS, PAUSE_MS, PRESS_MS = 1000, 450, 80  # a person looks before tapping, and a finger stays down a moment
DUNGEON = "Boulder Ramp, Dizzygas Hallway + Robobas@3, Witch's Kitchen, Bottomless Pit + Spike, Goblin Armory"
BOSSES = ("Draculord", "Robobo", "Cleopatra", "Seducia", "Xyzax", "Gorgona")
# A message that is posted in a frame's callback arrives once that frame has been drawn.
STOPWATCH = """
    const afterFrame = () => new Promise((done) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        port2.postMessage(0);
    }));
    window.usable = new Promise((done) => addEventListener("DOMContentLoaded", () => {
        const hasDock = () => (document.querySelector("#dock button") ? done(afterFrame()) : setTimeout(hasDock));
        hasDock();
    }));
    window.answers = [];
    addEventListener("click", ({ timeStamp }) => answers.push(afterFrame().then((now) => now - timeStamp)), true);
"""
MIDDLE = """(control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


def long_game() -> str:
    """The table.json of six full dungeons, with 200 changes behind them."""
    table = bmref.table_new("BMA", "RMB", "VOV", "CRL", seats=BOSSES)
    file = record_new(NO_TABLE_FILE, table)
    for change in range(200):
        seat = change % len(BOSSES)
        after = bmref.table_set(table, seat + 1, DUNGEON, coins=change // 20)
        after = after.with_seat(seat, spells=change % 5)
        file, table = record_table(file, table, after, "A change, as long in words as a move"), after
    return as_text(file)


def taps(page: Page) -> Iterator[tuple[str, Locator]]:
    """A turn's taps."""

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=re.compile(f"^{name}")).last

    def slot(number: int) -> Locator:
        return page.locator(f".strip > [data-at='{number}'] > button")

    def picked(letters: str) -> Locator:
        page.keyboard.type(letters)
        return page.locator(".picks button").first

    yield "a Hero arrives", button("Thief 13")
    yield "no more Heroes", button("No more")
    yield "open the picker", button("Build$")
    yield "pick a room: every place is marked", picked("golem f")
    yield "build", slot(5)
    yield "open a card", slot(4)
    yield "close it", button("Close the sheet")
    yield "open the picker of uses", button("Use$")
    yield "pick a Spell", picked("freez")
    yield "close the question", button("Close$")
    yield "look at another seat", page.locator("#seats button").nth(1)
    yield "look at another seat", page.locator("#seats button").nth(0)
    yield "who lures whom", button("Town$")
    yield "record Bait", button("Record Bait")
    yield "start a run", button("Hero$")
    yield "a Health", button("13 Health")
    yield "add a use", button("Kill it")
    yield "step into a room", slot(2)
    yield "record the run", button("Record")
    yield "end the turn", button("End turn$")
    for _ in range(3):
        yield "Undo", button("Undo")


def timed_tap(page: Page, session: CDPSession, control: Locator) -> float:
    """From the lifting of the finger to the next frame."""
    x, y = control.evaluate(MIDDLE)
    page.wait_for_timeout(PAUSE_MS)
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(PRESS_MS)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(PAUSE_MS)
    return float(page.evaluate("answers.pop()"))


def measure(site: Path) -> dict[str, list[float]]:
    """Each round has a new browser profile, so that no script has been compiled before."""
    times, stored = defaultdict(list), [f"bmref:{site.as_posix()}/:table", long_game()]
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        for _ in range(ROUNDS):
            page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
            page.goto(f"{site.as_uri()}/icon.svg")
            page.evaluate("([key, text]) => localStorage.setItem(key, text)", stored)
            page.add_init_script(STOPWATCH)
            session = page.context.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            page.goto(f"{site.as_uri()}/board.html")
            times["usable"].append(page.evaluate("usable"))
            page.wait_for_timeout(FIRST_LOOK_MS)
            for name, control in taps(page):
                times[name].append(timed_tap(page, session, control))
            page.close()
    return times


def gzipped_kb(site: Path) -> float:
    names = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', (site / "board.html").read_text("utf-8"))
    return sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in ("board.html", *names)) / 1000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BMREF_HOME"] = f"{scratch}/home"
        bmref.build_site(Path(scratch, "site"))
        size = gzipped_kb(Path(scratch, "site"))
        print(f"{size:6.1f} kB gzipped")
        medians = {name: median(found) for name, found in measure(Path(scratch, "site")).items()}
    for name, taken in medians.items():
        print(f"{taken:6.0f} ms  {name}")
    missed = [name for name, taken in medians.items() if taken > (USABLE_MS if name == "usable" else TAP_MS)]
    missed += ["the size"] * (size >= BUDGET_KB)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
