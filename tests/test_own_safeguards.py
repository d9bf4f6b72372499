"""Nothing of an owner's is lost, replaced unsaid, or published, under default settings. The cards are made up."""

import errno
import io
import json
import re
import socket
import sys
import tracemalloc
import zipfile
from contextlib import nullcontext
from pathlib import Path

import filelock
import msgspec
import pytest
from openpyxl import Workbook

import bmref
from bmref import paths
from bmref.cli import screen
from bmref.core.errors import BadInput
from bmref.core.own.my_cards import NO_CARDS, store_of
from bmref.core.own.overlay import lay_over
from bmref.core.play.unknowns.attempt import Attempt
from bmref.own import limits
from bmref.own.importer import Importer
from bmref.own.reading import read_sheet
from bmref.store import user_file
from bmref.store.own_store import MY_CARDS
from bmref.website.serve import server
from tests.support import run, spawn
from tests.test_import import as_xlsx, built_in, data_read_once, save  # noqa: F401 (a fixture)

pytestmark = pytest.mark.usefixtures("home")
POINT = "miniboss-on-deactivated"


def stored():
    return list(MY_CARDS.read().by_id().values())


def rulings(**more):
    return json.dumps({"format": "bmref-house", "version": 1, "rulings": {POINT: "yes"}} | more)


@pytest.mark.parametrize("id", ["1", "7", "007", "R1"])
@pytest.mark.parametrize("second", ["Gamma,VOV,room", "Gamma,VOV,spell", "Alpha,House,room"])
def test_two_lists_with_one_id_keep_both_cards(id, second):
    for row in ("Alpha,VOV,room", second):
        bmref.import_file(save(f"ID,Name,Set,Kind\n{id},{row}\n"))
    assert [card["name"] for card in stored()] == ["Alpha", second[:5]]
    assert not bmref.import_file("cards.csv").saved


@pytest.mark.parametrize(
    ("row", "cards"),
    [
        ("Gamma,room,3,", [("Alpha", 1, "Mine."), ("Gamma", 3, None)]),
        ("Gamma,room,1,", [("Alpha", 1, "Mine."), ("Gamma", 1, None)]),
        ("Gamma,room,1,Mine.", [("Gamma", 1, "Mine.")]),
        ("Gamma,,,", [("Gamma", 1, "Mine.")]),
    ],
)
def test_a_repeated_number_renames_a_card_only_if_all_else_agrees(row, cards):
    for cells in ("Alpha,room,1,Mine.", row):
        bmref.import_file(save(f"id,name,kind,damage,text\nVOV001,{cells}\n"))
    assert [(card["name"], card["damage"], card.get("text")) for card in stored()] == cards


@pytest.mark.parametrize("kind", ["room", "boss"])
def test_a_card_that_is_built_in_later_under_the_users_id_is_another_card(kind):
    own = store_of((), {"BMA009": {"name": "Mine", "set": "BMA", "kind": kind}})
    cards, _ = lay_over(built_in().cards, built_in().sets, own, built_in().phrases)
    assert {card.name: card.id for card in cards if card.mine or card.id == "BMA009"} == {
        "Dark Altar": "BMA009",
        "Mine": "BMA-mine",
    }


def test_a_wrong_number_is_corrected():
    bmref.add(**DEN, id="VOV050")
    assert "id: VOV050 → VOV051" in run("add Den --id VOV051").said
    assert MY_CARDS.read().by_id() == {"VOV051": DEN}


def test_forgetting_everything_leaves_a_lasting_copy():
    copies = []
    for name in ("Alpha", "Gamma"):
        bmref.add(name, set="vov", kind="room")
        copies.append(run("forget --all").out.partition("import")[2].replace("\n", "").strip())
    for copy in copies:
        bmref.import_file(copy)
    assert [card["name"] for card in stored()] == ["Alpha", "Gamma"]


def test_ids_that_count_the_rows_are_no_ids():
    report = bmref.import_file(save("id,name,set,kind,copies\n1,Alpha,VOV,room,\n2,Negatron,VOV,miniboss,2\n"))
    assert "only count the rows" in report.warnings[0]
    assert list(MY_CARDS.read().by_id()) == ["VOV-alpha", "VOV-negatron"]
    assert stored()[1] == {"copies": 2}


def test_counted_heroes_with_one_title_stay_apart():
    save("id,name,set,kind,health\n1,Knight,House,hero,4\n2,Knight,House,hero,6\n")
    assert [bmref.import_file("cards.csv").saved for _ in range(2)] == [True, False]
    assert [card["health"] for card in stored()] == [4, 6]


def test_a_lists_number_renames_no_card_of_the_users_to_a_built_in_one():
    bmref.add("Alpha", id="7", set="vov", kind="room")
    bmref.import_file(save("id,name,damage\n7,Dark Altar,5\n"))
    assert stored() == [{"name": "Alpha", "set": "VOV", "kind": "room"}, {"damage": 5}]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.json", "a.db", "a.toml"])
def test_an_export_replaces_a_file_only_by_force(name):
    if name == "a.toml":  # the data takes only what is yours
        bmref.add("Negatron", copies=1)
    done = run("export set:vov --out", save("my typing", name))
    assert (done.status, Path(name).read_text()) == (2, "my typing")
    assert "--force" in done.said
    with pytest.raises(BadInput, match="exists"):
        bmref.export("set:vov", out=name)
    assert run("export set:vov --force --out", name).status == 0
    assert Path(name).read_bytes() != b"my typing"


MADE = "name,set,kind,damage,aliases\nDen,VOV,room,2,Lair"
BARE = "name,set,kind\nDen,VOV,room"
DEN = {"name": "Den", "set": "VOV", "kind": "room"}


@pytest.mark.parametrize(
    ("files", "forgotten", "left"),
    [
        ([MADE], [0], []),
        ([BARE, MADE], [1], [DEN]),
        ([MADE, BARE], [1], [DEN | {"damage": 2, "aliases": ("Lair",)}]),
        ([MADE, f"{MADE}\n"], [0], [DEN | {"damage": 2, "aliases": ("Lair",)}]),
        ([MADE, f"{MADE}\n"], [0, 1], []),
        ([MADE, f"{MADE}\n"], [1, 0], []),
        ([MADE, BARE], [0], [DEN]),
        (["id,damage\nBMA009,5", "id,damage\nBMA009,6"], [0, 1], []),
        ([MADE, "name,text\nDen,Mine."], [0], [DEN | {"text": "Mine."}]),
        ([MADE, "name,damage\nDen,3"], [1, 0], []),
        (["id,damage\nBMA009,5", "id,damage\nBMA009,6"], [0], [{"damage": 6}]),
        (["id,damage\nBMA009,5", "id,damage\nBMA009,6"], [1], [{"damage": 5}]),
        (["id,damage\nBMA009,5", "id,damage\nBMA009,1"], [1], [{"damage": 5}]),
        ([BARE, "id,name\nVOV-den,Pit"], [1], [DEN]),
    ],
)
def test_forgetting_a_file_takes_back_only_what_its_import_changed(files, forgotten, left):
    for n, content in enumerate(files):
        bmref.import_file(save(content, f"{n}.csv"))
    for n in forgotten:
        bmref.forget(file=f"{n}.csv")
    assert stored() == left


def test_a_card_entered_by_hand_outlasts_the_file_that_once_made_it():
    bmref.import_file(save(BARE))
    bmref.forget(all=True)
    bmref.add(**DEN)
    bmref.import_file("cards.csv")
    assert "bmref forget VOV-den" in run("forget --file cards.csv").said
    assert stored() == [DEN]


def test_a_file_is_known_when_moved_or_added_to():
    bmref.import_file(save(BARE))
    bmref.import_file(save(f"{BARE}\nPit,VOV,room"))
    bmref.forget(file="cards.csv")
    bmref.import_file(save(MADE))
    bmref.forget(file=Path("cards.csv").rename("moved.csv"))
    assert stored() == []


@pytest.mark.parametrize("imported_again", [True, False])
def test_forgetting_an_edited_sheet_takes_back_every_import_of_it(imported_again):
    bmref.import_file(save("name,set,kind,damage\nAa Room,VOV,room,1\nBb Room,VOV,room,\nDark Altar,,,7"))
    save("name,set,kind,damage\nAa Room,VOV,room,3\nBbb Room,VOV,room,")
    if imported_again:
        bmref.import_file("cards.csv")
    bmref.forget(file="cards.csv")
    assert stored() == []


def test_another_list_that_had_the_files_name_is_not_forgotten_with_it():
    for content in (BARE, BARE.replace("Den", "Pit")):
        bmref.import_file(save(content))
    assert "bmref forget VOV-den" in run("forget --file cards.csv").said
    assert stored() == [DEN]


def test_a_value_that_was_edited_in_the_store_outlasts_its_file():
    bmref.import_file(save(MADE))
    MY_CARDS.path.write_text(MY_CARDS.path.read_text().replace('"damage": 2', '"damage": 4'))
    bmref.forget(file="cards.csv")
    assert stored() == [DEN | {"damage": 4}]


@pytest.mark.parametrize("home_set", ["VOV", "Własne"])
@pytest.mark.parametrize(
    ("name", "right", "wrong"), [("Cień", "windows-1250", "windows-1252"), ("Wąż", "iso-8859-2", "windows-1250")]
)
def test_the_right_encoding_mends_a_card_that_has_been_added_to(name, right, wrong, home_set):
    save(f"name,set,kind,damage\n{name},{home_set},room,1\nKról Café,VOV,room,2\n".encode(right))
    garbled = bmref.import_file("cards.csv", encoding=wrong).added[0]
    bmref.add(garbled.name, effect="+1 damage")
    report = bmref.import_file("cards.csv", encoding=right)
    assert (report.added, report.forgotten, report.unchanged) == ((), (), 1)
    assert report.changed[0].fields["name"] == (garbled.name, name)
    assert {card["name"]: (card["damage"], card.get("effect")) for card in stored()} == {
        name: (1, "+1 damage"),
        "Król Café": (2, None),
    }
    assert [card_set.name for card_set in MY_CARDS.read().sets] == [home_set] * (home_set != "VOV")
    assert "Nothing changed: 0 added, 0 changed, 2 unchanged" in run(f"import cards.csv --encoding {right}").said
    bmref.forget(file="cards.csv")
    assert [(card["name"], card.get("damage")) for card in stored()] == [(name, None)]


@pytest.mark.parametrize(("name", "kind"), [("Bajoro cieni", "room"), ("Bałamutia", "boss")])
def test_an_owners_name_outranks_another_cards_alias(name, kind):
    assert bmref.card(name).cards[0].name != name
    bmref.add(name, set="vov", kind=kind, treasure="mage")
    assert [card.name for card in bmref.card(name).cards] == [name]
    line = name if kind == "room" else f"Dark Altar | {name}"
    assert run("resolve bait --town mage --dungeon", line, "--dungeon", "Open Grave | Robobo").status == 0


@pytest.mark.parametrize("what", ["--file cards.csv", "--all", "VOV-den", "VOV-den --only damage"])
def test_forget_has_a_dry_run(what):
    bmref.import_file(save(MADE))
    before = stored()
    assert "Dry run, nothing saved: it would forget" in run(f"forget {what} --dry-run").said
    assert stored() == before


def test_forget_says_that_a_card_is_in_play():
    bmref.add("Big Boss", set="vov", kind="boss", xp=950, treasure="mage")
    assert run('table new base vov --seat "Ann:Big Boss" --seat Ben:Robobo').status == 0
    assert "Big Boss is in play" in run("forget Big Boss").said


def test_homes_that_link_to_one_file_share_its_lock(home, tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    (tmp_path / "other/my-cards.json").symlink_to(MY_CARDS.path)
    monkeypatch.setattr(user_file, "LOCK_SECONDS", 0)
    with filelock.FileLock(paths.lock_file("my-cards")):
        monkeypatch.setenv("BMREF_HOME", str(tmp_path / "other"))
        assert "Another bmref is still changing" in run("add Negatron --copies 1").said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_store_opens_as_an_editor_saves_it(home, encoding):
    (home / "house.json").write_text(rulings(), encoding)
    assert [point.dispute for point in bmref.house().rulings] == [POINT]
    assert bmref.import_file(home / "house.json").unchanged == 1


def test_a_mistyped_point_is_never_passed_over(home):
    (home / "house.json").write_text(rulings().replace("deactivated", "deactivted"))
    for command in ("house", 'can build Spike --dungeon "room (deactivated)" --at 1', f"import {home}/house.json"):
        assert f"Did you mean {POINT}?" in run(command).said
    with pytest.raises(BadInput, match=re.escape(f"{home / 'house.json'} has a ruling")):
        bmref.can_build("Spike", "room")
    assert "theirs.json has a ruling" in run("import", save((home / "house.json").read_bytes(), "theirs.json")).said
    assert bmref.house_clear("miniboss-on-deactivted").ignored == ()


def test_a_mistyped_id_in_the_store_is_named():
    MY_CARDS.path.write_bytes(msgspec.json.encode(store_of((), {"BMA0O9": {"damage": 1}})))
    assert "BMA0O9, which is no card" in bmref.add("Negatron", copies=1).warnings[0]


def test_importing_rulings_says_what_it_replaces():
    bmref.house_set(POINT, "no")
    bmref.house_set("equal-xp", "no")
    assert f"{POINT}: no → yes" in run("import --dry-run", save(rulings(), "theirs.txt")).said
    assert "0 house rulings added, 1 replaced" in run("import theirs.txt").said
    assert {point.dispute: point.ruling for point in bmref.house().rulings} == {POINT: "yes", "equal-xp": "no"}
    assert "bmref house clear" in run("forget --file theirs.txt").said
    assert "written by a newer bmref" in run("import", save(rulings(version=9))).said
    assert "cards.csv is damaged" in run("import", save(rulings(rulings={POINT: "maybe"}))).said


def test_importing_a_table_can_be_undone(home):
    run("table new base --seat Ann:Draculord --seat Ben:Robobo")
    save((home / "table.json").read_bytes(), "theirs.json")
    run("table new base --seat Cy:Gorgona --seat Di:Seducia")
    for command, first in (("import theirs.json --dry-run", "Cy"), ("import theirs.json", "Ann"), ("table undo", "Cy")):
        assert run(command).status == 0
        assert first in run("table").out


def test_importing_a_table_names_the_one_that_it_replaces_and_the_cards_that_are_lacking(home):
    bmref.add("Big Boss", set="vov", kind="boss", xp=950)
    run('table new base vov --seat "Ann:Big Boss" --seat Ben:Robobo')
    bmref.forget(all=True)
    said = run("import --dry-run", home / "table.json").said
    assert "replaces the table of Ann and Ben" in said
    assert "You lack Big Boss. Import the my-cards.json" in said


def test_what_is_hidden_in_a_workbook_is_named():
    workbook = Workbook()
    for tab in (workbook.active, workbook.create_sheet("Old")):
        for row in (["name", "set", "kind"], [f"{tab.title} A", "VOV", "room"], [f"{tab.title} B", "VOV", "room"]):
            tab.append(row)
    workbook.active.row_dimensions[3].hidden = workbook.active.column_dimensions["B"].hidden = True
    workbook["Old"].sheet_state = "hidden"
    workbook.save("cards.xlsx")
    report = bmref.import_file("cards.xlsx")
    assert len(report.added) == 4
    assert [warning.partition(" hidden. ")[0] for warning in report.warnings] == [
        'In "Sheet", column B and row 3 are',
        'In "Old", the whole worksheet is',
    ]


def test_a_strict_open_xml_workbook():
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx([list(DEN), list(DEN.values())]))) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(strict, "w") as new:
        for name, xml in parts.items():
            for schema in (b"spreadsheetml", b"officeDocument"):
                xml = xml.replace(b"schemas.openxmlformats.org/%s/2006" % schema, b"purl.oclc.org/ooxml/%s" % schema)
            new.writestr(name, xml)
    own, _ = Importer(built_in(), NO_CARDS).take(read_sheet(strict.getvalue(), Path("strict.xlsx")))
    assert own.by_id() == {"VOV-den": DEN}


@pytest.mark.parametrize(
    ("start", "repeated"), [("[", "[],"), ('{"cards": [{"name": "A", "notes": [', "[],"), ('[{"text": [', "0,")]
)
def test_huge_json_is_refused_unparsed(start, repeated):
    save(start + repeated * 3_000_000, "big.json")
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="which is the limit"):
            bmref.import_file("big.json")
        assert tracemalloc.get_traced_memory()[1] < limits.MAX_BYTES * 1.5
    finally:
        tracemalloc.stop()


def sheet_of(rows, suffix):
    if suffix == "csv":
        return "name\n" + '"A\nB",\n,\n' * rows
    if suffix == "json":
        return json.dumps({"cards": [{"name": "A"}] * rows})
    with zipfile.ZipFile(content := io.BytesIO(), "w") as workbook:
        workbook.writestr("xl/worksheets/sheet1.xml", "<row><c><v>1</v></c></row>" * (rows + 1))
    return content.getvalue()


@pytest.mark.parametrize("suffix", ["csv", "json", "xlsx"])
def test_too_many_rows_are_refused_before_any_reader_is_loaded(suffix):
    assert limits.read_within_limits(Path(save(sheet_of(limits.MAX_ROWS, suffix))))
    done = spawn("import", save(sheet_of(limits.MAX_ROWS + 1, suffix)), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "more than 100,000 rows" in done.said
    assert "bmref.own.reading" not in done.err


def test_a_run_with_too_many_unknowns_soon_says_so(monkeypatch):
    made = []

    def counted(*args):
        made.append(args)
        assert len(made) < 1000
        return Attempt(*args)

    monkeypatch.setattr("bmref.core.play.unknowns.attempt.Attempt", counted)
    line = "room + miniboss, room, room + miniboss, room, room | boss"
    assert bmref.resolve_adventure(line, ["6*50", "6*50"]).verdict == "unclear"


def test_on_windows_the_preview_asks_for_a_port_of_its_own(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with server(Path(), 0) as preview:
        assert not preview.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_on_windows_a_closed_pipe_is_no_fault(platform, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    discarded = []
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(screen, "discard", discarded.append)
    with pytest.raises(BadInput) if platform == "linux" else nullcontext():
        screen.write(Closed(), "text")
    assert discarded


def test_a_site_with_an_address_holds_nothing_of_the_owners():
    bmref.add("Zqroom", set="Zqset", kind="room", text="zqtext", aliases="Zqalias")
    bmref.add("Dark Altar", text="zqwording")
    assert run("table new base --seat Zqann:Draculord --seat Ben:Robobo").status == 0

    def leaks():
        files = [path for path in Path("site").rglob("*") if path.is_file()]
        secrets = (b"zqroom", b"zqset", b"zqtext", b"zqalias", b"zqwording", b"zqann")
        contents = [bytes(path).lower() + path.read_bytes().lower() for path in files]
        return {secret for content in contents for secret in secrets if secret in content}

    assert run("site build --out site --base-url https://example.org/ --with-mine").status == 0
    assert {b"zqroom", b"zqwording"} <= leaks()
    assert bmref.build_site("site", base_url="https://example.org/").mine == 0
    assert leaks() == set()
    assert run("site build --public --with-mine").status == 2
