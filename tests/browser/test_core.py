"""The compiled core gives the terminal's whole answers, errors included.

Commands run here, on the database. Each call that they make of the core is made again in Chromium, on the site's data.
"""

import inspect
import json
import random
import sys
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest

from bmref import paths
from bmref.core.errors import BadInput
from bmref.core.table.stored import stored
from bmref.core.table.table import Table
from bmref.store.database import with_library
from bmref.website.compiler import compile_script
from bmref.website.content import Content
from bmref.website.scripts import shipped_data
from tests.browser import replay
from tests.support import of_kind, run
from tests.test_cases import CASES

NAMES = {function.__code__: name for name, function in replay.CALLS.items()}
FILES = {"cards": "my-cards.json", "house": "house.json", "table": "table.json"}
STORING = [case for case in CASES if case.keys() & {"files", "given"}]
SHARES = 8


@pytest.fixture(scope="module")
def in_browser(browser):
    page = browser.new_page()
    script, _ = compile_script(replay.__name__, ["start", "answer"], "bmref.core")
    data = json.dumps(shipped_data(with_library(Content, mine=False)))
    start = "([script, data]) => { core = (0, eval)(script); device = core.start(Object.assign({}, ...Object.values("
    page.evaluate(start + "JSON.parse(data)))); }", [script, data])
    answer = "(call) => { try { return core.answer(device, call); } catch (e) { return JSON.stringify(e.stack); } }"
    yield lambda calls: map(json.loads, page.evaluate(f"(calls) => calls.map({answer})", calls))
    page.close()


def argument(value):
    if isinstance(value, Table):
        return ["Table", stored(value)]
    if callable(value):
        return ["function", value()]
    is_data = value is None or isinstance(value, msgspec.Struct | str | int | list | tuple | dict)
    return [type(value).__name__, msgspec.to_builtins(value) if is_data else None]


def as_called(frame):
    code, given = inspect.getargs(frame.f_code), frame.f_locals
    by_place = code.args[: frame.f_code.co_argcount]
    keywords = {name: given[name] for name in code.args[len(by_place) :]} | given.get(code.varkw, {})
    files = {name: paths.home() / file for name, file in FILES.items()}
    return {
        "name": NAMES[frame.f_code],
        "args": [argument(value) for value in (*(given[name] for name in by_place), *given.get(code.varargs, ()))],
        "keywords": {name: argument(value) for name, value in keywords.items()},
        "stored": {name: file.read_text("utf-8-sig") for name, file in files.items() if file.exists()},
    }


@contextmanager
def recording():
    """Gives a list that gains each outermost call of the core, with its answer."""
    calls, inside = [], []

    def on_call(frame, event, _):
        if inside or frame.f_code not in NAMES:
            return None
        frame.f_trace_lines = False
        inside[:] = json.dumps(as_called(frame)), None
        return on_leaving

    def on_leaving(frame, event, value):
        if event == "exception":
            inside[1] = value[1]
        elif event == "return":
            failed = value is None and isinstance(inside[1], BadInput)
            calls.append((inside[0], replay.mistake(inside[1]) if failed else replay.plain(value)))
            inside.clear()

    sys.settrace(on_call)
    try:
        yield calls
    finally:
        sys.settrace(None)


def differences(wanted, got, path=""):
    if isinstance(wanted, dict) and isinstance(got, dict) and list(map(str, wanted)) == list(got):
        return [found for key, part in wanted.items() for found in differences(part, got[str(key)], f"{path}.{key}")]
    if isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        return differences(dict(enumerate(wanted)), {str(place): part for place, part in enumerate(got)}, path)
    return [] if (type(wanted), wanted) == (type(got), got) else [(path, str(wanted)[:300], str(got)[:900])]


def compare(calls, in_browser):
    answers = zip(calls, in_browser([call for call, _ in calls]), strict=True)
    found = [(call[:300], *first) for (call, wanted), got in answers for first in differences(wanted, got)[:1]]
    assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize("share", range(SHARES))
def test_the_cases_that_store_nothing(share, in_browser, one_library):
    cases = [case for case in CASES if case not in STORING][share::SHARES]
    with recording() as calls:
        for case in cases:
            run(case["run"], "--json")
    assert len(calls) > len(cases) * 0.9
    compare(calls, in_browser)


@pytest.mark.parametrize("case", STORING, ids=lambda case: case["run"][:60])
def test_a_case_with_a_table_or_cards_of_its_own(case, in_browser, home):
    for name, content in case.get("files", {}).items():
        Path(name).write_text(content, "utf-8")
    with recording() as calls:
        for command in (*case.get("given", []), case["run"]):
            run(command, "--json")
    compare(calls, in_browser)


def a_turn(pick, cards, players):
    """Moves as anyone might try them, so that many are refused."""

    def card(*kinds):
        return pick(of_kind(cards, *kinds)).id

    yield f"town {card('hero')} '{pick(['mage', 'thief'])} {pick([4, 6, 11])}'"
    for who in players:
        yield f"build {who} {card('room', 'miniboss')} --at {pick(['new', 1])}{pick(['', ' --anyway'])}"
        yield f"use {who} '{card('spell')}{pick(['', ' on 1'])}'"
        yield pick([f"promote {who}", f"destroy {who} --at 2", f"set {who} --item {card('item')}"])
    yield "bait"
    yield from (f"run {who}" for who in players)
    yield "next --anyway"


@pytest.mark.parametrize("seed", range(3))
def test_a_seeded_game(seed, in_browser, home, cards):
    pick, players = random.Random(seed).choice, ["Ann", "Ben", "Cy"]
    seats = " ".join(f"--seat {name}:{pick(of_kind(cards, 'boss')).id}" for name in players)
    with recording() as calls:
        run(f"table new base tnl rmb thk crl vov {seats} --json")
        for who in players:
            run(f"table set {who} '{', '.join(pick(of_kind(cards, 'room')).id for _ in range(3))}' --json")
        made = [run(f"table {move} --json").status == 0 for _ in range(3) for move in a_turn(pick, cards, players)]
    assert 15 < sum(made) < len(made)
    compare(calls, in_browser)
