"""Whole-process timings, as ratios of medians from one interleaved run. docs/measurements.md has the method.

python benchmarks/speed.py [commands] [table] [prompt] [site] [import] [--cpu]
"""

import compileall
import io
import json
import os
import pty
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest import mock

import sqlite_utils

import bmref
from bmref.cli.main import run as run_bmref
from bmref.core.cards.fields import COLUMNS

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
LINE = "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit"
STORY = (
    "We were playing on the porch and I had Spike on my second room. My neighbour blew that room up with Cave-In, "
    "grinning all the while. There was nothing underneath. Do I lose Spike too?"
)
# The Hero survives this one, so the run also works out what could kill it.
SURVIVED = "Dizzygas Hallway + Robobas@3, Witch's Kitchen, Boulder Ramp, Bottomless Pit"
COMMANDS = {
    "card": ["card", "ligers", "den"],
    "search": ["search", "goblin"],
    "can build": ["can", "build", "Robobas", "--dungeon", LINE],
    "ask": ["ask", "can i put a mini boss next to another one"],
    "ask, a ruling": ["ask", "can Robobas be built next to Spike"],
    "ask, a dispute": ["ask", "can I Counterspell his Bottomless Pit?"],
    "ask, a story": ["ask", STORY],
    "pair": ["pair", "Counterspell", "Bottomless Pit"],
    "resolve adventure": ["resolve", "adventure", "--dungeon", SURVIVED, "--hero", "13"],
}
LIMITS = dict.fromkeys(COMMANDS, 0.65) | {"card": 0.55, "search": 0.55, "resolve adventure": 0.75}
SEATS = ("Ann:Draculord", "Ben:Scott", "Cy:Robobo", "Di:Xyzax", "Ed:Gorgona", "Flo:Seducia")
MOVES = {
    "table build": ["table", "build", "Ann", "Robobas", "--at", "4"],
    "table promote": ["table", "promote", "Ann"],
    "table destroy": ["table", "destroy", "Ann", "--at", "3"],
    "table use": ["table", "use", "Ann", "Freeze on 4"],
    "table run": ["table", "run", "Ann", "--hero", "8"],
    "table next": ["table", "next"],
    "table undo": ["table", "undo"],
}
PROMPT_LINES = ("ligers den", "can i counterspell his bottomless pit", "ann robobas on 4", "ann 8", "undo", "undo")
# With --cpu, a process's own processor time is taken in place of the clock's, for a machine that is busy.
CPU = "--cpu" in sys.argv
Job = Callable[[], tuple[float, float]]  # gives seconds, and peak MB
missed: list[str] = []


def job(
    command: list[str | Path], env: dict[str, str], *, terminal: bool = False, before: Callable[[], object] = bool
) -> Job:
    def once() -> tuple[float, float]:
        before()
        reading, writing = pty.openpty() if terminal else os.pipe()
        start = _now()
        process = subprocess.Popen(
            command, stdout=writing, env=os.environ | {"TERM": "xterm"} | env, cwd=tempfile.gettempdir()
        )
        os.close(writing)
        peak = 0.0
        try:
            while os.read(reading, 1 << 16):
                peak = max(peak, _peak(process.pid))
        except OSError:  # a terminal's way to say that the output has ended
            pass
        if process.wait() not in (0, 1):  # 1 is a no
            raise SystemExit(f"{command} exited with {process.returncode}")
        seconds = _now() - start
        os.close(reading)
        return seconds, peak

    return once


def _now() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime if CPU else time.perf_counter()


def _peak(pid: int) -> float:
    """Linux's high-water mark, read as the answer arrives. getrusage would count this process's memory too."""
    try:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    except OSError:
        return 0
    return int(found[1]) * 1024 / 1e6 if found else 0


def interleave(jobs: dict[str, Job], rounds: int) -> tuple[dict[str, float], dict[str, float]]:
    """The median time and the peak memory of each job, after one round to warm up."""
    runs = [{name: run() for name, run in jobs.items()} for _ in range(rounds + 1)][1:]
    return {n: median(run[n][0] for run in runs) for n in jobs}, {n: max(run[n][1] for run in runs) for n in jobs}


def report(label: str, value: float, limit: float) -> None:
    print(f"{label:<52}{value:>7.2f}  (at most {limit}){'' if 0 < value <= limit else '  MISSED'}", flush=True)
    missed.extend([label] * (not 0 < value <= limit))


def copy_of_project(folder: Path, times: int) -> dict[str, str]:
    """The project with each card there `times` times under other names, and the environment that runs it."""
    for part in ("bmref", "data", "templates", "site"):
        shutil.copytree(ROOT / part, folder / part)
    for sheet in (folder / "data/cards").glob("*.toml"):
        text = sheet.read_text("utf-8")
        copies = (re.sub(r'^(id|name) = "(.*)"', rf'\1 = "\2-x{n}"', text, flags=re.M) for n in range(1, times))
        extra = (
            re.sub(r"^(aliases|in_box) = .*\n", "", c, flags=re.M).replace("[[card]]", "[[card]]\nin_box = false")
            for c in copies
        )
        sheet.write_text("\n".join([text, *extra]), "utf-8")
    compileall.compile_dir(folder / "bmref", quiet=1)
    return {"PYTHONPATH": str(folder), "BMREF_HOME": str(folder / "home")}


def peer(work: Path) -> Job:
    database = sqlite_utils.Database(work / "peer.db", recreate=True)
    rows = (
        {"id": c.id, "name": c.name, "text": " ".join(a.sentence for a in c.abilities)}
        for c in bmref.search("-zzqx").cards
    )
    database.table("cards").insert_all(rows, pk="id").enable_fts(["name", "text"])
    return job([BIN / "sqlite-utils", "search", work / "peer.db", "cards", "goblin"], {})


def commands(work: Path, one: dict[str, str], ten: dict[str, str]) -> None:
    jobs = {"peer": peer(work)}
    for name, args in COMMANDS.items():
        jobs[f"{name}, piped"] = job([BIN / "bmref", *args], one)
        jobs[f"{name}, --json"] = job([BIN / "bmref", *args, "--json"], one)
        jobs[f"{name}, terminal"] = job([BIN / "bmref", *args], one, terminal=True)
        jobs[f"{name}, ten times"] = job([BIN / "bmref", *args], ten)
    times, memory = interleave(jobs, 40)
    print(f"sqlite-utils search takes {times['peer'] * 1000:.0f} ms")
    for name in COMMANDS:
        for mode in ("piped", "--json", "terminal"):
            report(f"{name}, {mode} / sqlite-utils search", times[f"{name}, {mode}"] / times["peer"], LIMITS[name])
        report(f"{name}, ten times the cards / as it is", times[f"{name}, ten times"] / times[f"{name}, piped"], 1.2)
    report("peak memory of any of them, MB", max(mb for name, mb in memory.items() if name != "peer"), 50)


def table(work: Path, one: dict[str, str], ten: dict[str, str]) -> None:
    """Each round starts from the same file, so that every move is allowed and is recorded."""
    jobs = {"peer": peer(work)}
    for age, moves in (("new", 0), ("after 500 moves", 500)):
        home = work / f"table-{moves}"
        content = remembered_game(home, moves)
        for name, args in MOVES.items():
            restore = partial((home / "table.json").write_bytes, content)
            jobs[f"{name}, {age}"] = job([BIN / "bmref", *args], one | {"BMREF_HOME": str(home)}, before=restore)
    times, _ = interleave(jobs, 40)
    print(f"sqlite-utils search takes {times['peer'] * 1000:.0f} ms")
    for name in list(jobs)[1:]:
        report(f"{name} / sqlite-utils search", times[name] / times["peer"], 0.8)


def remembered_game(home: Path, moves: int) -> bytes:
    """The file of a table of six, each with four rooms and a miniboss, at the start of a turn."""
    names = [seat.partition(":")[0] for seat in SEATS]
    steps = (
        ["build", "Golem Factory", "--at", "1"],
        ["run", "--hero", "4"],
        ["destroy", "--at", "1"],
        ["set", "--souls", "0"],
    )
    turn = [*([verb, name, *rest] for verb, *rest in steps for name in names), ["next"]]
    script = [
        ["new", "base", "vov", "rmb", "crl", *(f"--seat={seat}" for seat in SEATS)],
        *(["set", name, LINE] for name in names),
        *islice(cycle(turn), moves),
    ]
    with mock.patch.dict(os.environ, BMREF_HOME=str(home)), redirect_stdout(io.StringIO()):
        for args in script:
            if run_bmref(["table", *args]):
                raise SystemExit(f"table {args} was refused")
    return (home / "table.json").read_bytes()


def prompt(work: Path, one: dict[str, str], ten: dict[str, str]) -> None:
    """What a further line costs, from the difference between a short evening and a long one at the same table."""
    env, content = one | {"BMREF_HOME": str(work / "evening")}, remembered_game(work / "evening", 0)
    restore = partial((work / "evening/table.json").write_bytes, content)
    jobs = {"card": job([BIN / "bmref", *COMMANDS["card"]], env)}
    for rounds in (1, 11):
        (lines := work / f"{rounds}.txt").write_text("\n".join(PROMPT_LINES * rounds), "utf-8")
        jobs[str(rounds)] = job(["sh", "-c", '"$0" shell < "$1"', BIN / "bmref", lines], env, before=restore)
    times, _ = interleave(jobs, 7)
    a_line = (times["11"] - times["1"]) / (10 * len(PROMPT_LINES))
    report("a line at the prompt / a new bmref card", a_line / times["card"], 0.15)


def site(work: Path, one: dict[str, str], ten: dict[str, str]) -> None:
    pages, cards = bmref.build_site(work / "site").pages, bmref.search("-zzqx").cards
    (work / "docs").mkdir()
    for n in range(pages):
        card = cards[n % len(cards)]
        (work / f"docs/{n}.md").write_text(
            "\n\n".join([f"# {card.name}", *(a.sentence for a in card.abilities)]), "utf-8"
        )
    (work / "mkdocs.yml").write_text(json.dumps({"site_name": "peer", "site_dir": "mkdocs-site"}))
    times, _ = interleave({
        "mkdocs": job([BIN / "mkdocs", "build", "--quiet", "-f", work / "mkdocs.yml"], {}),
        "one": job([BIN / "bmref", "site", "build", "--out", work / "site-one"], one),
        "ten": job([BIN / "bmref", "site", "build", "--out", work / "site-ten"], ten),
    }, 3)  # fmt: skip
    print(f"site build takes {times['one']:.1f} s for {pages} pages")
    report("site build / MkDocs", times["one"] / times["mkdocs"], 1.0)
    report("site build, ten times the cards / as it is", times["ten"] / times["one"], 12)


def importing(work: Path, one: dict[str, str], ten: dict[str, str]) -> None:
    home, jobs = work / "importer", {}
    for size in (500, 5000):
        cells = {"set": "House Cards", "kind": "room", "treasure": "mage", "damage": "2", "text": "Draw a card."}
        rows = (",".join((cells | {"name": f"Room {n}"}).get(column, "") for column in COLUMNS) for n in range(size))
        (work / f"{size}.csv").write_text("\n".join([",".join(COLUMNS), *rows]))
        command: list[str | Path] = [BIN / "bmref", "import", work / f"{size}.csv"]
        jobs[str(size)] = job(
            command, one | {"BMREF_HOME": str(home)}, before=lambda: shutil.rmtree(home, ignore_errors=True)
        )
    times, _ = interleave(jobs, 7)
    print(f"importing 500 cards takes {times['500']:.2f} s")
    report("import, 5,000 cards / 500", times["5000"] / times["500"], 12)


if __name__ == "__main__":
    parts = {"commands": commands, "table": table, "prompt": prompt, "site": site, "import": importing}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BMREF_HOME"] = f"{scratch}/home"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        sizes = [copy_of_project(Path(scratch, name), times) for name, times in (("one", 1), ("ten", 10))]
        for part in [arg for arg in sys.argv[1:] if arg != "--cpu"] or parts:
            parts[part](Path(scratch), *sizes)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
