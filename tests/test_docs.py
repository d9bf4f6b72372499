"""The README and the manual tell the truth. Run this file to rewrite the command reference."""

import doctest
import os
import re
import shlex
from pathlib import Path

import pytest

import bmref
from bmref.cli.main import COMMANDS
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs/commands.md"
MARKER = "<!-- The rest is written by `python -m tests.test_docs`. -->\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def shows(expected, output):
    """`...` stands for anything."""
    return doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_console_examples(page, home):
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            program, *args = shlex.split(command)
            if program == "cat":  # the reader has typed this file
                Path(args[0]).write_text(expected, "utf-8")
                continue
            done = run("", *args)
            assert shows(expected, done.out + done.err) if expected else done.status == 0, (command, done)


def test_python_examples():
    results = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False)
    assert results.attempted > 5
    assert results.failed == 0


def test_the_store_in_the_manual_opens(home):
    (home / "my-cards.json").write_text(blocks(ROOT / "docs/files.md", "json")[0])
    assert [card.name for card in bmref.search("is:mine").cards] == ["Negatron", "Example Imp"]


def test_the_readmes_two_commands():
    ruling, tests = blocks(PAGES[0], "sh")
    assert shows(blocks(PAGES[0], "text")[0], run(ruling.split("/bmref ")[1]).out)
    assert tests.strip() in (ROOT / ".ci/run").read_text()


def test_links_between_pages():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path
            assert target.is_file(), (page, path)
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    assert all(f"(docs/{page.name})" in PAGES[0].read_text("utf-8") for page in PAGES[1:])


def test_the_sites_addresses_exist(site):
    for address in re.findall(r"`([\w/-]+\.html)[^`]*`", (ROOT / "docs/site.md").read_text("utf-8")):
        assert (site / address).is_file()


def reference():
    """The oracle's shared options are listed under its first command only."""
    parts, shared, options = [], None, ""
    for name in COMMANDS:
        text = run(f"{name} --help").out
        if shared:
            text = text.replace(options, f"  (the options of `{shared}`, from --phase to --why)\n")
        elif found := re.search(r"^  --phase NAME.*?(?=^  --json)", text, re.DOTALL | re.MULTILINE):
            shared, options = name, found[0]
        text = re.sub(r"(?m)^  --help .*\n", "", text)
        parts.append(f"\n### {name}\n\n```text\n{text}```\n")
    return REFERENCE.read_text("utf-8").split(MARKER)[0] + MARKER + "".join(parts)


def test_the_command_reference_is_fresh(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert REFERENCE.read_text("utf-8") == reference()


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    REFERENCE.write_text(reference(), "utf-8")
