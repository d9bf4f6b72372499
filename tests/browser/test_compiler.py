"""The compiled script gives what CPython gives, errors included."""

import json
from importlib import import_module
from inspect import isfunction

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bmref.website.compiler import compile_script
from tests.compiler import probes
from tests.compiler.expressions import expression

PROBES = [
    name
    for name, value in vars(probes).items()
    if isfunction(value) and value.__module__ == probes.__name__ and not name.startswith("_")
]
RUN = """([script, names]) => {
  const compiled = (0, eval)(script);
  return names.map((name) => {
    try { return JSON.stringify(compiled[name]()); }
    catch (error) { return JSON.stringify([error.name, error.message]); }
  });
}"""
GENERATED = """def f{number}():
    try:
        return json.dumps({expression})
    except (ValueError, KeyError, IndexError, ZeroDivisionError) as error:
        return type(error).__name__
"""


@pytest.fixture(scope="module")
def blank(browser):
    page = browser.new_page()
    yield page
    page.close()


def in_browser(page, module, names):
    script, _ = compile_script(module, names, module)
    return dict(zip(names, map(json.loads, page.evaluate(RUN, [script, names])), strict=True))


def in_python(function):
    try:
        return json.loads(json.dumps(function()))
    except ValueError as error:
        return [type(error).__name__, str(error)]


@pytest.fixture(scope="module")
def probed(blank):
    return in_browser(blank, probes.__name__, PROBES)


@pytest.mark.parametrize("name", PROBES)
def test_a_probe(name, probed):
    assert probed[name] == in_python(getattr(probes, name))


def test_generated_expressions(blank, tmp_path, monkeypatch):
    drawn = {}

    @settings(max_examples=30, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def draw(random):
        drawn.update(dict.fromkeys(expression(random) for _ in range(100)))

    draw()
    assert len(drawn) > 2000
    source = (GENERATED.format(number=number, expression=text) for number, text in enumerate(drawn))
    (tmp_path / "generated.py").write_text("import json, re\n" + "".join(source), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    names = [f"f{number}" for number in range(len(drawn))]
    got, module = in_browser(blank, "generated", names), import_module("generated")
    wanted = {name: in_python(getattr(module, name)) for name in names}
    texts = dict(zip(names, drawn, strict=True))
    differing = [(texts[name], got[name], wanted[name]) for name in names if got[name] != wanted[name]]
    assert not sorted(differing, key=lambda row: len(row[0]))[:8]
