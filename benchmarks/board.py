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

SLOWDOWN, ROUNDS = 4, 7
USABLE_MS, TAP_MS = 1000, 100
FIRST_LOOK_MS, PAUSE_MS, PRESS_MS = 1000, 300, 80  # a person looks before tapping, and a finger stays down a moment
DUNGEON = "Boulder Ramp, Dizzygas Hallway + Robobas@3, Witch's Kitchen, Bottomless Pit + Spike, Goblin Armory | "
BOSSES = ("Draculord", "Robobo", "Cleopatra", "Seducia", "Xyzax", "Gorgona")
# A message that is posted in a frame's callback arrives once that frame has been drawn.
STOPWATCH = """
    const afterFrame = () => new Promise((done) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now());
        port2.postMessage(0);
    }));
    addEventListener("DOMContentLoaded", () => (window.usable = afterFrame()));
    window.answers = [];
    addEventListener("click", ({ timeStamp }) => answers.push(afterFrame().then((now) => now - timeStamp)), true);
"""
MIDDLE = """(control) => {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# Six full dungeons, and as many steps of Undo as the page keeps.
SEAT_SIX = """([dungeon, bosses]) => {
    const { engine, board: { game, verdict } } = bmref;
    const seats = game.state.table.seats.map((seat, n) => {
        const { stacks, boss } = engine.readLine(dungeon + bosses[n], ["BMA"]);
        return { ...seat, stacks, boss };
    });
    const table = seats.reduce((table, seat, n) => engine.seated(table, seat, n), game.state.table);
    const told = { title: "A move", ...verdict.brief(engine.check(table, { move: "run" })) };
    for (let coins = 0; coins < 100; coins++) {
        game.change("a move", { table: engine.withSeat(table, 0, { coins }), told, turn: 5 });
    }
}"""


def taps(page: Page) -> Iterator[tuple[str, Locator]]:
    """A turn's taps. They end with the table as it was."""

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=re.compile(f"^{name}")).last

    def slot(number: int) -> Locator:
        return page.locator(f"#strip > [data-at='{number}'] > button")

    def picked(letters: str) -> Locator:
        page.keyboard.type(letters)
        return page.locator(".picks button").first

    yield "open the picker", button("Build$")
    yield "pick a room: every place is marked", picked("golem f")
    yield "build", slot(5)
    yield "open a card", slot(4)
    yield "close it", button("Close the sheet")
    yield "open the picker of uses", button("Use$")
    yield "pick a Spell: its targets are marked", picked("annih")
    yield "close the question", button("Close$")
    yield "start a run", button("Hero$")
    yield "a Health, with what could kill", button("13 Health")
    yield "add a use", button("Kill it")
    yield "record the run", button("Record")
    yield "open Bait", button("Bait$")
    yield "a Hero in town", button("Thief$")
    yield "close the question", button("Close$")
    yield "Next turn", button("Next turn")
    for _ in range(4):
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
    times = defaultdict(list)
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        page = browser.new_page()
        page.goto(f"{site.as_uri()}/board.html?seats=6&sets=BMA,RMB,VOV,CRL&coins=3")
        page.evaluate(SEAT_SIX, [DUNGEON, BOSSES])
        stored = page.evaluate("localStorage.bmrefTable")
        page.close()
        for _ in range(ROUNDS):
            page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
            page.goto(f"{site.as_uri()}/icon.svg")
            page.evaluate("(stored) => localStorage.bmrefTable = stored", stored)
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
        print(f"{gzipped_kb(Path(scratch, 'site')):6.1f} kB gzipped")
        medians = {name: median(found) for name, found in measure(Path(scratch, "site")).items()}
    for name, taken in medians.items():
        print(f"{taken:6.0f} ms  {name}")
    missed = [name for name, taken in medians.items() if taken > (USABLE_MS if name == "usable" else TAP_MS)]
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
