"""A command that bmref suggests works when pasted into bash, PowerShell or cmd."""

import io
import shlex

import pytest

from bmref.cli.screen import Screen
from bmref.model.command import command
from bmref.model.words import name_key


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


def test_on_windows_only_windows_terminal_gets_colour(monkeypatch):
    console = io.StringIO()
    console.isatty = lambda: True
    for name in ("NO_COLOR", "TERM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    assert not Screen(console).colour
    monkeypatch.setenv("WT_SESSION", "1")
    assert Screen(console).colour
