"""The built site, as files."""

import errno
import gzip
import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

import bmref
from bmref.core.cards import addresses
from bmref.website.publish import publish, written_before
from tests.support import BMREF, ROOT, run, spawn
from tests.test_import import add_nasty_cards


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads, self.meta = [], [], [], {}
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids += [attrs["id"]] if "id" in attrs else []
        self.meta[attrs.get("property") or attrs.get("name")] = attrs.get("content")
        if address := attrs.get("href") or attrs.get("src") or attrs.get("action"):
            (self.loads if tag in ("link", "script", "img") else self.links).append(address)


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def pages(site):
    return {path: Page(path) for path in site.rglob("*.html")}


def test_no_link_or_anchor_is_dead(site, pages):
    targets = {(path.parent, path.name, address) for path, page in pages.items() for address in page.links + page.loads}
    for folder, name, address in targets:
        url = urlsplit(address)
        if not url.scheme:
            assert not url.path.startswith("/")
            target = (folder / unquote(url.path or name)).resolve()
            assert target.is_file(), address
            # The board opens Your data at #data, which is no place on the page.
            assert address == "board.html#data" or not url.fragment or url.fragment in pages[target].ids, address


def test_pages_have_unique_ids_previews_and_load_nothing_from_elsewhere(pages):
    for path, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), path
        assert page.meta["description"] and page.meta["og:title"] and page.meta["og:description"]
        assert not [address for address in page.loads if urlsplit(address).netloc]


def test_every_card_page_is_light(site, pages, cards):
    def weight(path):
        return len(gzip.compress(path.read_bytes()))

    shared = sum(weight(site / name) for name in ("sw.js", "manifest.webmanifest", "icon.png"))
    for card in cards:
        path = site / f"cards/{card.id}.html"
        assert weight(path) + sum(weight(path.parent / address) for address in pages[path].loads) + shared < 50_000


def test_a_card_page_tells_levels_timing_doubts_and_links(site):
    robobas = (site / "cards/VOV-robobas.html").read_text("utf-8")
    for text in (
        "1 coin to promote",
        "When it may be used",
        "judge: no",
        "Unknown: number",
        "minibosses.html#miniboss-adjacent",
    ):
        assert text in robobas
    assert '<a href="../cards/BMA043.html">Counterspell</a>' in (site / "cards/BMA025.html").read_text("utf-8")


def test_downloads(site):
    assert len(json.loads((site / "downloads/cards.json").read_bytes())["cards"]) == 450
    assert len(json.loads((site / "downloads/rules.json").read_bytes())["rules"]) == 326
    with closing(sqlite3.connect(site / "downloads/bmref.sqlite")) as db:
        assert db.execute("select count(*) from cards").fetchone() == (450,)


def test_two_builds_are_the_same_byte_for_byte(site, tmp_path):
    env = {"BMREF_HOME": str(tmp_path / "other"), "PYTHONHASHSEED": "7"}
    assert spawn("site", "build", "--out", tmp_path / "again", env=env).status == 0
    again, first = files(tmp_path / "again"), files(site)
    assert [name for name in first.keys() | again.keys() if first.get(name) != again.get(name)] == []


def test_own_cards_come_and_go_and_other_files_stay(site, home):
    add_nasty_cards()
    bmref.add("Con Artist", set="Con", kind="miniboss")
    bmref.build_site("out")
    Path("out/CNAME").write_text("mine")
    Path("out/cards/notes.txt").write_text("mine")
    built = files(Path("out"))
    assert b"your card" in built["cards/VOV-test-imp.html"]
    assert b'href="sets/CON_.html"' in built["sets.html"] and "sets/CON.html" not in built
    assert b"{{ 7 * 7 }}" in built["cards.html"]
    for name, content in built.items():
        assert (
            name.startswith("downloads/")
            or name.endswith(".png")
            or (b"<script>alert" not in content and b"\x1b" not in content)
        )
    assert sorted(path.name for path in Path().iterdir()) == ["nasty.json", "out"]

    scripts = list(Path("out/scripts").rglob("*.js"))
    assert "*" in Path("out/.gitignore").read_text().splitlines()  # so that `git add .` takes no printed wording
    assert bmref.build_site("out", public=True).removed == 21 + len(scripts)
    # A page of the last build cannot load the new data with its own scripts.
    [folder] = Path("out/scripts").iterdir()
    assert not any(script.is_relative_to(folder) for script in scripts)
    assert files(Path("out")) == files(site) | {"CNAME": b"mine", "cards/notes.txt": b"mine"}


def test_a_folder_with_someone_elses_files_is_refused(home):
    Path("index.html").write_text("mine")
    done = run("site build --out .")
    assert done.status == 2
    assert "index.html" in done.err
    assert files(Path()) == {"index.html": b"mine"}


def test_a_failed_build_leaves_the_last_site_whole(site, home, monkeypatch):
    shutil.copytree(site, "out")
    before, write = files(Path("out")), Path.write_bytes

    def fills_up(path, content):
        if path.name == "BMA050.html":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    bmref.add("Test Imp", set="vov", kind="miniboss")
    monkeypatch.setattr(Path, "write_bytes", fills_up)
    assert "No space left" in run("site build --out out").said
    assert files(Path("out")) == before


def test_the_list_of_written_files_cannot_reach_outside(home):
    Path("out").mkdir()
    Path("precious").write_text("mine")
    Path("out/.bmref-site.json").write_text(json.dumps({"files": ["../precious", str(Path("precious").absolute())]}))
    bmref.build_site("out", base_url="https://example.org/bmref")
    assert Path("precious").read_text() == "mine"
    assert Page(Path("out/rules.html")).meta["og:url"] == "https://example.org/bmref/rules.html"


def test_a_folders_own_gitignore_is_left_alone(home):
    publish({"index.html": b""}, Path("out"))
    Path("out/.gitignore").write_text("mine")
    publish({".gitignore": b"*"}, Path("out"))
    assert Path("out/.gitignore").read_text() == "mine"


def test_a_folder_with_only_a_file_managers_litter_is_empty(home):
    Path("out").mkdir()
    for name in (".DS_Store", "Thumbs.db", "desktop.ini"):
        Path("out", name).write_text("litter")
    assert written_before(Path("out")) == set()


@pytest.mark.parametrize("name", ["CON", "nul", "Aux", "PRN", "COM1", "LPT9"])
def test_no_address_is_a_name_that_windows_reserves(name):
    assert (addresses.card(name), addresses.card_set(name)) == (f"cards/{name}_.html", f"sets/{name}_.html")
    assert addresses.card(f"{name}-imp") == f"cards/{name}-imp.html"


def test_the_workflow_uses_actions_that_run_on_node_24():
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", (ROOT / ".github/workflows/pages.yml").read_text())
    oldest = {"checkout": 6, "setup-python": 6, "configure-pages": 6, "upload-pages-artifact": 5, "deploy-pages": 5}
    assert {name for name, major in used if int(major) >= oldest[name]} == set(oldest)


def test_serve_on_loopback_and_leave_nothing(home):
    command, env = [*BMREF, "site", "serve", "--port", "0"], os.environ | {"TMPDIR": str(Path.cwd())}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            fetch = build_opener(ProxyHandler({})).open
            assert b"Settle it at the table" in fetch(address[0]).read()
            with pytest.raises(HTTPError, match="404") as missing:
                fetch(address[0] + "nothing.html")
            assert b"This room was destroyed" in missing.value.read()
            assert "--port" in run("site serve --port", address[1]).err
        finally:
            server.terminate()
    assert not list(Path().iterdir())
