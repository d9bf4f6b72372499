"""Runs tests/cases. A case has `run`, the arguments, and any of these expectations:

verdict, lean   the oracle's answer            cites, blames   rule slugs / card ids among the reasons
warns           slugs or ids among warnings    slots           the verdict of each place
ids, first      exactly these cards / first    has, lacks      card ids listed / not listed
finds           one of these in ask's answers  json            values that the output contains ("null" is null)
exit, says      the status / words on stderr
"""

import tomllib

import pytest

from bmref.cli.screen import width_of
from tests.support import ROOT, run

CASES = [
    case
    for path in sorted((ROOT / "tests/cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]
KEYS = {
    "run",
    "verdict",
    "lean",
    "cites",
    "blames",
    "warns",
    "slots",
    "ids",
    "first",
    "has",
    "lacks",
    "finds",
    "json",
    "exit",
    "says",
}


def narrowed(got, want):
    """The part of `got` that `want` speaks of."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: narrowed(got.get(key, "absent"), value) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(got) == len(want):
        return [narrowed(*pair) for pair in zip(got, want, strict=True)]
    return "null" if got is None else got


def named(entries):
    return {entry[key] for entry in entries for key in ("rule", "card")}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"][:90])
def test_case(case):
    assert case.keys() <= KEYS
    done, plain = run(case["run"], "--json"), run(case["run"])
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
    ids = [card["id"] for card in out.get("cards", [])]
    assert sorted(ids) == sorted(case.get("ids", ids))
    assert "first" not in case or ids[0] == case["first"]
    assert set(case.get("has", [])) <= set(ids)
    assert not set(case.get("lacks", [])) & set(ids)
    if "finds" in case:
        assert {x for answer in out["answers"][:3] for x in answer["rules"][:3] + answer["cards"][:3]} & set(
            case["finds"]
        )
