"""How soon the search box draws a ruling, with the CPU slowed four times: on a first visit, and after that.

python -m benchmarks.search_box
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import bmref
from benchmarks.chromium import ARGUMENTS

SLOWDOWN, ROUNDS = 4, 5
FIRST_MS, LATER_MS = 1500, 200
QUESTIONS = (
    "can I Counterspell his Bottomless Pit?",
    "can Robobas be built next to Spike",
    "does Assassin save a hero from Cave-In?",
    "does Recycling Center trigger when I Cave-In another room",
)
# The question arrives all at once, so no script has loaded while it was being typed.
TIMED = """async (question) => {
    const box = document.getElementById("q");
    const start = performance.now();
    box.value = question;
    box.focus();
    box.dispatchEvent(new Event("input"));
    while (document.getElementById("results").ariaBusy !== "false") await new Promise(requestAnimationFrame);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (!document.querySelector("#results-top .headline")) throw new Error(`no ruling on: ${question}`);
    return performance.now() - start;
}"""


def measure(site: Path) -> list[float]:
    """The median for each question. Each round has a new browser profile, so that no script was compiled before."""
    rounds = []
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        for _ in range(ROUNDS):
            page = browser.new_page(viewport={"width": 360, "height": 740})
            page.goto(f"{site.as_uri()}/index.html")
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            rounds.append([page.evaluate(TIMED, question) for question in QUESTIONS])
            page.close()
    return [median(times) for times in zip(*rounds, strict=True)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BMREF_HOME"] = f"{scratch}/home"
        bmref.build_site(Path(scratch, "site"))
        first, *later = measure(Path(scratch, "site"))
    for question, taken in zip(QUESTIONS, [first, *later], strict=True):
        print(f"{taken:6.0f} ms  {question}")
    sys.exit("Missed a limit" if first > FIRST_MS or max(later) > LATER_MS else 0)
