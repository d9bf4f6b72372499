import os
import shlex
import subprocess
import sys

import pytest

import bmref
from bmref.cli.main import COMMANDS
from tests.support import BMREF, ROOT, run, spawn

RULING = ["can", "build", "Robobas", "--dungeon", "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit"]


def on_a_terminal(*args, **env):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    clean = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    process = subprocess.Popen([*BMREF, *args], stdout=theirs, env=clean | {"TERM": "xterm"} | env)
    os.close(theirs)
    output = b""
    with os.fdopen(ours, "rb", buffering=0) as screen:
        try:
            while chunk := screen.read(4096):
                output += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    process.wait()
    return output.decode()


def test_colour_only_on_a_terminal_that_wants_it():
    assert "\x1b[1;32mYes, on slot 4 alone" in on_a_terminal(*RULING)
    assert "\x1b" not in on_a_terminal(*RULING, NO_COLOR="1")
    assert "\x1b" not in spawn(*RULING).out


@pytest.mark.parametrize("columns", [40, 60, 80])
def test_it_fits_the_terminal(columns):
    for args in (RULING, ["search", "kind:hero"], ["sets"]):
        assert max(map(len, on_a_terminal(*args, COLUMNS=str(columns), NO_COLOR="1").splitlines())) <= columns


def test_everything_fits_80_columns(cards):
    commands = [
        "",
        "rule",
        "disputes",
        "search -tpk",
        *(f"rule {n}" for n in range(1, 18)),
        *(f"{c} --help" for c in COMMANDS),
    ]
    for command in [*commands, *(f"card {card.id}" for card in cards)]:
        done = run(command)
        assert done.status == 0
        assert 0 < max(map(len, done.out.splitlines())) <= 80, command


def test_a_stream_that_cannot_encode_polish():
    done = spawn("card", "oculus", env={"PYTHONIOENCODING": "ascii"})
    assert (done.status, done.err) == (0, "")
    assert "Gala" in done.out
    assert "+-new-+" in spawn(*RULING, env={"PYTHONIOENCODING": "cp1252"}).out


def test_a_closed_pipe_is_quiet():
    process = subprocess.Popen([*BMREF, "search", "-tpk", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 0


@pytest.mark.parametrize("args", [["card", "robobas"], ["search", "goblin"], RULING, ["ask", "how", "many", "coins"]])
def test_quick_commands_import_nothing_heavy(args):
    done = spawn(*args, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert done.status == 0
    assert "typer" in imported
    assert not imported & {"jinja2", "markdown_it", "sqlite_utils", "rich", "openpyxl", "rapidfuzz", "tomllib"}


def test_the_quick_exit_comes_after_what_libraries_have_to_clear_away():
    script = (
        "import atexit; from bmref.cli import main\n"
        "main.run = lambda args: atexit.register(print, 'cleared') and 3\n"
        "main.main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (3, "cleared\n")


def test_a_fault_of_its_own_exits_70_without_a_traceback(monkeypatch):
    monkeypatch.setattr("bmref.api.cards.look_up_all", lambda *args: 1 / 0)
    done = run("card robobas")
    assert done.status == 70
    assert "ZeroDivisionError" in done.err
    assert "Traceback" not in done.err


@pytest.mark.parametrize(
    "command", ["bild", "can", "can bild", "card", "card x --jsno", "can build Spike --coins many"]
)
def test_wrong_usage_is_one_message(command):
    done = run(command)
    assert (done.status, done.out) == (2, "")
    assert done.err.count("bmref: ") == 1


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        (
            'can build Spiek --dungeon "Goblin Armry + Jinx, room"',
            'can build Spike --dungeon "Goblin Armory + Jinx, room"',
        ),
        ("can build Ligres Den --dungeon=room", 'can build "Ligers Den" --dungeon=room'),
        ('can build Qwertyx --dungeon "Zzzqx + Qqqzx@2"', 'can build room --dungeon "room + miniboss@2"'),
        (
            "resolve winner --player Draculrd:10:0 --player 1:0:0",
            "resolve winner --player Draculord:10:0 --player 1:0:0",
        ),
    ],
)
def test_an_unknown_name_gives_the_command_again_ready_to_paste(typed, mended):
    assert run(typed).err.splitlines()[-1] == f"  bmref {mended}"
    assert run("", *shlex.split(mended)).status in (0, 1, 3)


def test_an_evening_is_set_in_the_environment(monkeypatch):
    monkeypatch.setenv("BMREF_PLAYERS", "4")
    assert run("can include Ponurak").status == 1
    assert run("can include Ponurak --players 5").status == 0
    monkeypatch.setenv("BMREF_SETS", "base,rmb")
    assert run("can include Robobas").status == 1
    monkeypatch.setenv("BMREF_EDITION", "2023")
    assert "two Bosses" in run("setup").said


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("card lig", "ligers-den"), ("can build rob", "robobas"), ("sets vau", "vault-of-villains"),
        ("rule miniboss-adj", "miniboss-adjacent"), ("search trea", "treasure"), ("search kind:mi", "miniboss"),
        ("can include x --sets base,vo", "base,vov"),
        ("card Lige", "Ligers-den"), ("search set:Cras", "Crash-landing"), ("sets Va", "Vault"),
    ],
)  # fmt: skip
def test_completion(shell, typed, offered):
    words = f"bmref {typed}".replace(":", " : ").split()
    env = {
        "_BMREF_COMPLETE": f"complete_{shell}", "COMP_WORDS": "\n".join(words), "COMP_CWORD": str(len(words) - 1),
        "_TYPER_COMPLETE_ARGS": f"bmref {typed}", "_TYPER_COMPLETE_FISH_ACTION": "get-args",
    }  # fmt: skip
    assert offered in spawn(env=env).out


def test_every_public_name_loads_and_a_wrong_keyword_is_refused():
    assert all(callable(getattr(bmref, name)) for name in bmref.__all__)
    with pytest.raises(TypeError, match="coin"):
        bmref.can_build("Spike", "room", coin=1)


def test_an_sqlite_that_is_too_old_is_refused(monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.31.1")
    done = run("card robobas")
    assert done.status == 2
    assert "has SQLite 3.31.1, and bmref needs 3.36 or later" in done.said
