"""A command that bmref suggests works when pasted into bash, PowerShell or cmd."""

import io
import re
import shlex
import tomllib
from random import Random

import pytest

from bmref.cli.screen import Screen
from bmref.core.command import command
from bmref.core.words import name_key
from tests.support import ROOT, run


@pytest.mark.parametrize(
    ("argument", "written"),
    [
        ("Robobas", "Robobas"), ("Liger's Den", '"Ligers Den"'), ("Smash!", "Smash"), ("Spike@2", '"Spike@2"'),
        ("base,vov", '"base,vov"'), ("-kind:hero", '"-kind:hero"'), ("--at=new", "--at=new"), ("", '" "'),
        ('"Smoke / Mirrors", room | 900', '"Smoke Mirrors, room | 900"'), ("100% $Gold`\n", '"100 Gold"'),
    ],
)  # fmt: skip
def test_an_argument_is_written_for_every_shell(argument, written):
    assert command("card", argument) == f"bmref card {written}"


def test_every_name_survives(cards):
    for name in (name for card in cards for name in card.names):
        assert name_key(shlex.split(command(name))[1]) == name_key(name)


# Bare words and double quotes that hold nothing on which one of the shells would act.
PORTABLE = re.compile(r"""bmref( +([\w:.=+/-]+|"[^"'`$\\!%“”]+"))*""")
MISTYPED = [
    ("card", "{room}"), ("rulings", "{spell}", "{room}"), ("can", "cast", "{spell}"), ("can", "include", "{hero}"),
    ("can", "build", "{miniboss}", "--dungeon", "{room} / {room}, room + {miniboss}@2 | {boss}"),
    ("can", "promote", "--dungeon={room} (new) + {miniboss}", "--sets", "base,rmb"), ("can", "activate", "{room}"),
    ("resolve", "adventure", "--dungeon", "{room}, {room}", "--hero", "{hero}", "--spell", "{spell}"),
    ("resolve", "order", "--active", "{boss}", "--play", "{boss}:{spell}", "--play", "1:{spell}"),
    ("resolve", "winner", "--player", "{boss}:10:0", "--player", "1:0:0"),
]  # fmt: skip


def suggested(done):
    return re.findall(r"^ +(bmref .*)", done.out + done.err, re.MULTILINE)


def assert_it_runs(pasted):
    assert PORTABLE.fullmatch(pasted), pasted
    done = run("", *shlex.split(pasted)[1:])
    assert done.status in (0, 1, 3), (pasted, done.err)


def test_a_command_offered_for_a_mistyped_name_runs(cards):
    random, offered = Random(1), 0
    for _ in range(100):
        names = {}
        for kind in ("room", "miniboss", "boss", "spell", "hero"):
            name = random.choice([card.name for card in cards if card.kind == kind and not card.namesake])
            at = random.randrange(len(name))
            names[kind] = name[:at] + name[at + 1 :] if random.random() < 0.6 else name
        shape = random.choice(MISTYPED)
        arguments = [part.format_map(names) for part in shape]
        if shape[-1] in ("{room}", "{spell}", "{hero}") and "resolve" not in shape:
            arguments[-1:] = arguments[-1].split()  # typed without quotes
        for pasted in suggested(run("", *arguments)):
            assert_it_runs(pasted)
            offered += 1
    assert offered > 40


def test_a_command_offered_for_a_question_runs():
    questions = tomllib.loads((ROOT / "benchmarks/questions/tuning.toml").read_text("utf-8"))["question"]
    offered = {pasted for one in Random(1).sample(questions, 100) for pasted in suggested(run("ask", one["text"]))}
    assert len(offered) > 5
    for pasted in offered:
        assert_it_runs(pasted)


def test_two_names_for_rulings_need_no_quotes():
    assert "Showing Dark Altar" in run('rulings "Zombie Prison" Dark Altr').out
    assert run("rulings Zombie Prison Dark Altar").out == run('rulings "Zombie Prison" "Dark Altar"').out
    assert suggested(run('rulings "Zombie Prison" Dark Zltrr x')) == ['bmref rulings "Zombie Prison" "Dark Altar"']


def test_on_windows_only_windows_terminal_gets_colour(monkeypatch):
    console = io.StringIO()
    console.isatty = lambda: True
    for name in ("NO_COLOR", "TERM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    assert not Screen(console).colour
    monkeypatch.setenv("WT_SESSION", "1")
    assert Screen(console).colour
