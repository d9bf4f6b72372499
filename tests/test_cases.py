"""Runs tests/cases. A case has `run`, the arguments, and any of these expectations:

verdict, lean   the oracle's answer            cites, blames   rule slugs / card ids among the reasons
warns           slugs or ids among warnings    slots           the verdict of each place
ids, first      exactly these cards / first    has, lacks      card ids listed / not listed
finds           one of these in ask's answers  json            values that the output contains ("null" is null)
exit, says      the status / words on stderr   leads           one of these in ask's first answer
then, not_then  card ids set off / not set off kills           exactly the cards of could_kill
after, seats    the line afterwards / the table's lines, by name
ruling          the id of the ruling it tests  example         the rule whose worked example it is
relations       for `pair`: verdicts that the first card has as the actor
answer          for `ask`: the ruling's verdict, or its number
files, given    files to write, and commands that must succeed first, in a home of the case's own
"""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

from bmref.cli.screen import width_of
from bmref.store.database import with_library
from tests.support import ROOT, run

CASES = [
    case
    for path in sorted((ROOT / "tests/cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]
KEYS = {
    "run", "verdict", "lean", "cites", "blames", "warns", "slots", "ids", "first", "has", "lacks", "finds", "leads",
    "then", "not_then", "kills", "after", "seats", "json", "exit", "says", "files", "given", "ruling", "example",
    "relations", "answer",
}  # fmt: skip


def narrowed(got, want):
    """The part of `got` that `want` speaks of."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: narrowed(got.get(key, "absent"), value) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(got) == len(want):
        return [narrowed(*pair) for pair in zip(got, want, strict=True)]
    return "null" if got is None else got


def named(entries):
    return {entry.get(key) for entry in entries for key in ("rule", "card")}


def stacks_of(line):
    """Whatever the order of the marks, and with level 1 said or not."""
    pieces = re.split(r"[,|](?![^(]*\))", line.replace("@1", ""))
    return [(re.sub(r"\(.*?\)|\s", "", piece), sorted(re.findall(r"\(.*?\)", piece))) for piece in pieces]


def both_ways(case, request):
    """As JSON and as text. Where a case stores anything, each way has its own copy of the home."""
    if not case.keys() & {"files", "given"}:
        request.getfixturevalue("one_library")
        return run(case["run"], "--json"), run(case["run"])
    home = request.getfixturevalue("home")
    for name, content in case.get("files", {}).items():
        Path(name).write_text(content, "utf-8")
    for command in case.get("given", []):
        done = run(command)
        assert done.status == 0, (command, done.said)
    copy = shutil.copytree(home, home.with_name("copy"))
    as_json = run(case["run"], "--json")
    request.getfixturevalue("monkeypatch").setenv("BMREF_HOME", str(copy))
    return as_json, run(case["run"])


def check_aftermath(case, out):
    set_off = named(out.get("then", []))
    assert set(case.get("then", [])) <= set_off
    assert not set(case.get("not_then", [])) & set_off
    if "kills" in case:
        assert {kill["card"] for kill in out["could_kill"]} == set(case["kills"])
    if "after" in case:
        assert stacks_of(out["after"]) == stacks_of(case["after"])
    for name, line in case.get("seats", {}).items():
        assert [stacks_of(seat["line"]) for seat in out["seats"] if seat["name"] == name] == [stacks_of(line)]


def pointed_to(answers):
    return {name for answer in answers for name in answer["rules"][:3] + answer["cards"][:3]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"][:90])
def test_case(case, request):
    assert case.keys() <= KEYS
    done, plain = both_ways(case, request)
    assert (
        done.status == plain.status == case.get("exit", {"yes": 0, "no": 1, "unclear": 3}[case.get("verdict", "yes")])
    ), done.err
    assert all(width_of(line) <= 80 or line.startswith("  bmref ") for line in plain.out.splitlines())
    assert "\x1b" not in plain.out
    for word in case.get("says", []):
        assert word.lower() in done.said.lower()
    if done.status == 2:
        assert done.err and not done.out
        return
    out = done.json
    expected = {key: case[key] for key in ("verdict", "lean") if key in case} | case.get("json", {})
    assert narrowed(out, expected) == expected
    if "verdict" in case:
        assert out["reasons"]
        assert {*case.get("cites", []), *case.get("blames", [])} <= named(out["reasons"])
        assert set(case.get("warns", [])) <= named(out["warnings"])
        assert case.get("slots", {}).items() <= {str(s["at"]): s["verdict"] for s in out.get("slots") or []}.items()
    if "relations" in case:
        found = {(f["relation"], f["verdict"]) for f in out["findings"] if f["actor"] == out["cards"][0]}
        assert set(case["relations"].items()) <= found
        return
    if "answer" in case:
        assert out["ruling"]["number" if isinstance(case["answer"], int) else "verdict"] == case["answer"]
    ids = [card["id"] for card in out.get("cards", [])]
    assert sorted(ids) == sorted(case.get("ids", ids))
    assert "first" not in case or ids[0] == case["first"]
    assert set(case.get("has", [])) <= set(ids)
    assert not set(case.get("lacks", [])) & set(ids)
    check_aftermath(case, out)
    if "finds" in case:
        assert pointed_to(out["answers"][:3]) & set(case["finds"])
    if "leads" in case:
        assert pointed_to(out["answers"][:1]) & set(case["leads"])


def test_cases_cite_real_rulings_and_the_manual_counts_them(rules):
    rulings = {ruling.id for ruling in with_library(lambda library: library.rulings())}
    examples = {rule.id for rule in rules.values() if rule.example or "example" in rule.id}
    manual = " ".join((ROOT / "docs/oracle.md").read_text("utf-8").split())
    for key, known, name in (("ruling", rulings, "published rulings"), ("example", examples, "worked examples")):
        cited = {case[key] for case in CASES if key in case}
        assert cited <= known
        assert f"{len(cited)} of the {len(known)} {name}" in manual
