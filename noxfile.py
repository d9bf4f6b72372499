"""`nox` runs lint, types and tests, in the environment that it is installed in."""

import sys
import tempfile
import venv
from pathlib import Path

import nox

nox.options.sessions = ["lint", "types", "tests"]
nox.options.default_venv_backend = "none"
ROOT = Path(__file__).parent
RULING = ("can", "build", "Robobas", "--dungeon", "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit")


def python(session: nox.Session, *args: str, env: dict[str, str] | None = None) -> None:
    session.run(sys.executable, *args, env=env)


@nox.session
def tests(session: nox.Session) -> None:
    """All tests. Those in a browser are skipped, with a note, where there is no Chromium."""
    args = session.posargs or ["-q", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    # Many tests start a process, which is slow where bytecode is not kept.
    python(session, "-m", "pytest", *args, env={"PYTHONDONTWRITEBYTECODE": ""})


@nox.session
def lint(session: nox.Session) -> None:
    """ruff on all Python, and the layers of imports."""
    python(session, "-m", "ruff", "check", ".")
    python(session, "-m", "ruff", "format", "--check", ".")
    session.run(str(Path(sys.executable).with_name("lint-imports")), "--no-logo")


@nox.session
def scripts(session: nox.Session) -> None:
    """The core against the compiled subset, and ESLint on the scripts written by hand. It needs Node."""
    python(session, ".ci/check_subset.py")
    session.run("npm", "install", "--prefix", ".ci", "--no-package-lock", "--no-audit", "--no-fund", "--silent")
    session.run("node", ".ci/node_modules/eslint/bin/eslint.js", "--config", ".ci/eslint.config.mjs", "bmref", "site")


@nox.session
def types(session: nox.Session) -> None:
    """mypy, strict, on all but the tests."""
    python(session, "-m", "mypy")


@nox.session
def site(session: nox.Session) -> None:
    """Build the site into build/site, without your own cards."""
    with tempfile.TemporaryDirectory() as home:
        python(session, "-m", "bmref", "site", "build", "--public", env={"BMREF_HOME": home})


@nox.session
def install(session: nox.Session) -> None:
    """Install a built wheel, and the last commit by its git URL, and use each from an empty folder."""
    with tempfile.TemporaryDirectory() as scratch:
        python(session, "-m", "build", "--outdir", f"{scratch}/dist", str(ROOT))
        [wheel] = Path(scratch, "dist").glob("*.whl")
        for name, source in (("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}")):
            programs, empty = (
                Path(scratch, name, "Scripts" if sys.platform == "win32" else "bin"),
                Path(scratch, f"{name}-empty"),
            )
            venv.create(programs.parent, with_pip=True)
            session.run(str(programs / "pip"), "install", "-q", "-c", str(ROOT / "requirements.lock"), source)
            empty.mkdir()
            with session.chdir(empty):
                for args, expected in (
                    (("card", "Robobas"), "Level Three"),
                    (RULING, "Yes, on slot 4 alone"),
                    (("site", "build"), "index.html"),
                ):
                    env = {"BMREF_HOME": f"{scratch}/{name}-home"}
                    if expected not in str(session.run(str(programs / "bmref"), *args, env=env, silent=True)):
                        session.error(f"installed from {name}, `bmref {args[0]}` does not say {expected!r}")
            if not all(any(empty.glob(f"build/site/scripts/*/{folder}/board.js")) for folder in ("core", "js")):
                session.error(f"installed from {name}, the site lacks its scripts")


@nox.session
def benchmark(session: nox.Session) -> None:
    """Speed against the peers, on Linux. Name parts after --: commands, table, prompt, site, import."""
    python(session, "-m", "pip", "install", "-q", "-c", "requirements.lock", "-e", ".[bench]")
    python(session, "benchmarks/speed.py", *session.posargs)


@nox.session
def pairs(session: nox.Session) -> None:
    """Every pair of cards: crashes, findings and the slowest. A number after -- takes a sample."""
    python(session, "-m", "benchmarks.pairs", *session.posargs)


@nox.session
def board(session: nox.Session) -> None:
    """The board's size, and its speed and the search box's in Chromium with the CPU slowed four times."""
    python(session, "-m", "benchmarks.search_box")
    python(session, "-m", "benchmarks.board")


@nox.session
def browsers(session: nox.Session) -> None:
    """The board and search, online and offline, in Debian's Firefox and WebKitGTK."""
    python(session, "-m", "pytest", "-q", "tests/browser/other_browsers.py", *session.posargs)


@nox.session
def accuracy(session: nox.Session) -> None:
    """How often `ask` is right. `-- tuning --misses` lists the misses to learn from."""
    with tempfile.TemporaryDirectory() as home:
        python(session, "-m", "benchmarks.ask_accuracy", *session.posargs, env={"BMREF_HOME": home})
