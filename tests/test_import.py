"""An owner's way from a template to their own cards, and the files that people really save."""

import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

import bmref
from bmref import paths
from bmref.core.own.my_cards import NO_CARDS
from bmref.own import limits
from bmref.store.reference import load_reference
from tests.support import run

pytestmark = pytest.mark.usefixtures("home")
ROWS = [
    ["name", "set", "kind", "treasure", "room_type", "advanced", "damage", "explorer", "text"],
    ["Żółta Pułapka", "VOV", "room", "mage thief", "trap", "yes", "3", "no", "Draw a card, then rest."],
    ["Test Den", "House Cards", "room", "fighter fighter", "monster", "no", "0", "", ""],
]


@cache
def built_in():
    return load_reference(paths.DATA, NO_CARDS)


@pytest.fixture(autouse=True)
def data_read_once(monkeypatch):
    """Every import reads the built-in cards, which is most of its time."""
    monkeypatch.setattr("bmref.api.own_cards.load_reference", lambda *_: built_in())


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    workbook, content = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(content)
    return content.getvalue()


def save(content, name="cards.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def respelt(**columns):
    """The first card, with some cells spelt another way."""
    return as_csv([ROWS[0], [columns.get(c, cell) for c, cell in zip(*ROWS[:2], strict=True)], ROWS[2]])


VARIANTS = {
    "semicolons": as_csv(ROWS, ";"),
    "tabs": as_csv(ROWS, "\t"),
    "a sep line": "sep=;\n" + as_csv(ROWS, ";"),
    "old Mac line ends": as_csv(ROWS).replace("\r\n", "\r"),
    **{name: as_csv(ROWS).encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "columns reversed": as_csv([row[::-1] for row in ROWS]),
    "headers respelt": as_csv([[f" {cell.replace('_', ' ').title()} " for cell in ROWS[0]], *ROWS[1:]]),
    "a title and empty rows": as_csv([["My cards; by name, mostly"], [], ROWS[0], [""] * 9, ROWS[1], [], ROWS[2]], ";"),
    "the header again": as_csv([*ROWS[:2], ROWS[0], ROWS[2]]),
    "stray spaces": as_csv([ROWS[0], *([f" {cell}\u00a0" for cell in row] for row in ROWS[1:])]),
    "trailing delimiters": as_csv([[*row, "", ""] for row in ROWS]),
    "accents apart": as_csv(ROWS).replace("ó", "o\u0301"),
    "3.0 and TRUE": respelt(damage="3.0", advanced="TRUE", explorer="FALSE"),
    "3,0 and x": respelt(damage="3,0", advanced="x", treasure="Thief, Mage"),
    "Polish": respelt(
        kind="Komnata", treasure="złodziej + mag", room_type="pułapka", advanced="tak", explorer="nie", set="vault"
    ),
    "counted icons": as_csv(ROWS).replace("fighter fighter", "fighter x2"),
    "xlsx": as_xlsx([["Title"], ROWS[0], [*ROWS[1][:5], True, 3.0, False, ROWS[1][8]], [*ROWS[2][:6], 0]]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_what_the_clean_file_gives(variant):
    clean = bmref.import_file(save(as_csv(ROWS)), dry_run=True)
    assert clean.added[0].fields["treasure"] == ("", "mage thief")
    assert bmref.import_file(save(VARIANTS[variant]), dry_run=True) == clean


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Café Déjà Vu", "cp1252"),
        ("Piñata", "cp1252"),
        ("Liger’s Hall", "cp1252"),
        ("Sœur Åsa", "cp1252"),
        ("Gęś Łąkowa", "cp1250"),
        ("Pająk", "cp1250"),
        ("Łąka", "cp1250"),
        ("Pająk", "iso8859-2"),
    ],
)
def test_windows_encodings_are_told_apart(name, encoding):
    report = bmref.import_file(save(f"name,set,kind\n{name},VOV,boss\n".encode(encoding)), dry_run=True)
    assert report.added[0].name == name


@pytest.mark.parametrize("names", [["Dračí doupě", "Věž"], ["Cień", "Król Café"]])
def test_a_guessed_code_page_is_named_with_the_names_as_read(names):
    rows = "".join(f"{name};VOV;room\n" for name in names)
    report = bmref.import_file(save(f"name;set;kind\n{rows}".encode("cp1250")), dry_run=True)
    assert [change.name for change in report.added] == names
    [warning] = report.warnings
    assert "read as windows-1250" in warning
    assert all(f'"{name}"' in warning for name in names)
    assert "--encoding windows-1252" in warning


def test_a_wrong_guess_is_mended_as_the_report_says():
    save("name,set,kind\nCrêpe,VOV,boss\n".encode("cp1252"))
    assert 'windows-1250: "Crępe"' in run("import cards.csv").said
    assert 'read as windows-1252: "Crêpe"' in run("import cards.csv --encoding windows-1252").said
    assert [card.name for card in bmref.search("is:mine").cards] == ["Crêpe"]


def test_an_iso_sheet_is_read_right_or_offered_and_a_wrong_choice_shows():
    save("name,set,kind\nŚwiątynia węża,VOV,room\n".encode("iso-8859-2"))
    assert bmref.import_file("cards.csv").added[0].name == "Świątynia węża"
    said = run("import cards.csv --encoding windows-1250").said
    assert 'read as windows-1250: "¦wi±tynia węża"' in said
    assert '--encoding iso-8859-2 gives "Świątynia węża"' in said
    assert run("import cards.csv --encoding iso-8859-2").status == 0
    assert [card.name for card in bmref.search("is:mine").cards] == ["Świątynia węża"]


@pytest.mark.parametrize("name", ["vault.csv", "vault.xlsx"])
def test_a_template_has_a_row_for_each_card_and_imports_as_nothing(name, home):
    assert run("template vov --out", name).status == 0
    report = bmref.import_file(name)
    assert (report.unchanged, report.skipped, report.saved) == (5, 59, False)
    assert not (home / "my-cards.json").exists()


def test_a_template_never_overwrites_typing():
    save("my evening's work", "vault.csv")
    assert run("template vov --out vault.csv").status == 2
    assert Path("vault.csv").read_text() == "my evening's work"


def test_imported_cards_are_known_everywhere_and_marked():
    assert "Dry run" in run("import --dry-run", save(as_csv(ROWS))).out
    assert run("card zolta pulapka").status == 1
    assert "2 added" in run("import cards.csv").out
    assert "Nothing changed" in run("import cards.csv").out

    assert "your card" in run("card zolta pulapka").out
    assert "Żółta Pułapka *" in run("search is:mine").out
    assert [card.name for card in bmref.search('text:"then rest"').cards] == ["Żółta Pułapka"]
    assert bmref.sets("house cards").sets[0].known == {"room": 1}
    assert bmref.sets("vov").sets[0].known["room"] == 2
    answer = bmref.can_build("Zolta Pulapka", "Test Den, Dark Laboratory")
    assert [place.verdict for place in answer.slots] == ["no", "no", "yes"]
    assert any("not taken into account" in w.text and w.card == "VOV-zolta-pulapka" for w in answer.warnings)


def test_amending_and_forgetting_a_built_in_card():
    before = bmref.card("Krypta widm").cards
    bmref.import_file(save("name,treasure,damage,advanced\nCrypt of Phantoms,mage,2,no\n"))
    [card] = bmref.card("Krypta widm").cards
    assert (card.name, card.damage, card.mine, card.unknown) == (
        "Krypta widm",
        2,
        ("treasure", "advanced", "damage"),
        ("number", "copies"),
    )
    assert "Damage: 2 (yours)" in run("card krypta widm").out
    assert bmref.can_build("Liger's Den", "Krypta widm", 1).verdict == "yes"
    assert run("forget VOV-krypta-widm").status == 0
    assert bmref.card("Krypta widm").cards == before
    assert run("forget VOV-krypta-widm").status == 2


def test_a_row_with_the_id_renames_and_one_with_a_new_id_numbers():
    save("id,name,set,treasure\nVOV-ponurak,Gloomy,,mage\nVOV012,Robobas,VOV,\n")
    assert len(bmref.import_file("cards.csv").changed) == 2
    assert not bmref.import_file("cards.csv").saved
    assert bmref.card("Gloomy").cards == bmref.card("Ponurak").cards
    assert bmref.card("Gloomy").cards[0].explorer is True
    assert bmref.card("vov 12").cards[0].id == "VOV-robobas"


def test_add():
    assert run("add Test Hall --set vov --kind room --treasure mage*2 --advanced --damage 3 --no-explorer").status == 0
    [card] = bmref.card("test hall").cards
    assert (card.treasure, card.advanced, card.damage, card.room_type) == (("mage", "mage"), True, 3, None)
    said = run("add", "x" * 201, "--set=vov", "--kind=room", "--damage=lots", "--room-type=, column 2").said
    assert all(error in said for error in ('the name: "xxx', '--damage: "lots"', '--room-type: ", column 2"'))


def test_an_explorer_symbol_left_blank_is_assumed_absent():
    bmref.add("Test Imp", set="vov", kind="miniboss")
    bmref.add("House Imp", set="House Cards", kind="miniboss")
    assert [bmref.can_include(name, players=4).verdict for name in ("Test Imp", "House Imp")] == ["yes", "yes"]
    assert "Test Imp has no explorer symbol" in bmref.can_include("Test Imp", players=4).assumed


def test_every_error_is_listed_and_nothing_changes(home):
    save(
        "name,set,kind,damage,treasure,xp\nGood,VOV,room,1,,\nBad,VOV,rom,two,gold,\nKing Croak,,,,,700\n"
        "Nameless,,,,,\n,VOV,room,2,,\nGood,VOV,room,2,,\nFear,,,3,,\nHalf,VOV,room,2.5,,\nWide,VOV,room,1,mage,,thief\n"
    )
    done = run("import cards.csv")
    assert done.status == 2
    for error in (
        'row 3, column kind: "rom". Write boss, miniboss, room, spell, hero or item. Did you mean room?',
        'row 3, column damage: "two". Write a whole number', 'row 3, column treasure: "gold"',
        'row 4, column name: "King Croak". It could be BMA003 or RMB005', "row 5, column set: (empty)",
        "row 6, column name: (empty)", 'row 7, column damage: "2". The same card has another value in row 2',
        'row 8, column damage: "3". A spell has no damage', 'row 9, column damage: "2.5"', 'row 10, column 7: "thief"',
    ):  # fmt: skip
        assert error in done.said
    assert not (home / "my-cards.json").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("a,b\n1,2\n", "no header row"),
        ("name,damge\nFear,1\n", "Did you mean damage?"),
        ("name,name\nFear,Fear\n", "twice"),
        ('name,text\nFear,"open\nFreeze,x\n', "Row 2 has a quote"),
        ('{"cards": 3}', "not JSON as"),
        ('{"cards": [], "version": 9}', "newer"),
        (b"PK\x03\x04junk", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (bytes(range(256)), "encoding"),
        ("name,xp\nPonurak,1.000\n", "thousands"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause):
    done = run("import", save(content))
    assert done.status == 2
    assert cause in done.said


def test_files_past_the_limit_are_refused():
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * (limits.MAX_BYTES + 1))
    assert "unpacks to over the limit of 20 MB" in run("import big.xlsx").said
    assert "over the limit of 20 MB" in run("import", save(bytes(limits.MAX_BYTES + 1))).said


NASTY = [
    "<script>alert(1)</script>", "{{ 7 * 7 }}", "../../outside", "[bold]x[/bold]", "\x1b[31mred\x1b]0;title\x07",
    "=1+1", "+1+1", "'=2+2", "@SUM(A1)", "-3", "_x001B_", 'a, "b" | (c) + d', "Trap Room", "{{ }}", "滥幢",
]  # fmt: skip


def add_nasty_cards():
    cards = [
        {"name": text, "set": "<b>=Home", "kind": "room", "text": f"{text}\nmore", "advanced": False} for text in NASTY
    ]
    cards.append({"name": "Test Imp", "set": "VOV", "kind": "miniboss", "level1": "=one", "level3": "three"})
    cards.append({"name": "House Imp", "set": "<b>=Home", "kind": "miniboss", "text": "plain", "level2": "two"})
    cards.append({"id": "BMA026", "name": "Cat's Den", "damage": 5, "aliases": ["Kitty"], "treasure": ["explorer"]})
    return bmref.import_file(save(json.dumps({"cards": cards}), "nasty.json"))


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_an_export_imported_into_an_empty_home_changes_no_answer(format, tmp_path, monkeypatch):
    add_nasty_cards()
    before = (bmref.search("-tpk"), bmref.sets())
    assert [card.name for card in bmref.search('set:"<b>=Home" kind:room').cards] == NASTY
    bmref.export(out=f"all.{format}")
    assert not bmref.import_file(f"all.{format}").saved
    monkeypatch.setenv("BMREF_HOME", str(tmp_path / "empty"))
    bmref.import_file(f"all.{format}")
    assert (bmref.search("-tpk"), bmref.sets()) == before


def test_text_stays_text_in_the_terminal_and_in_a_sheet():
    for change in add_nasty_cards().added[: len(NASTY)]:
        for done in (run("card", change.id), run("can build", change.id, "--dungeon", change.id)):
            assert done.status == 0
            assert not {"\x1b", "\x07"} & set(done.out)
    assert "[bold]x[/bold]" in run("search is:mine").out
    bmref.export("is:mine", out="mine.xlsx")
    workbook = [cell for row in load_workbook("mine.xlsx").active.iter_rows(values_only=True) for cell in row]
    sheet = [cell for row in csv.reader(io.StringIO(run("export is:mine").out)) for cell in row]
    assert "'=1+1" in sheet
    assert not [
        cell for cell in sheet + workbook if isinstance(cell, str) and (cell[:1] in tuple("=+-@") or "\x1b" in cell)
    ]


def test_export_of_a_query_as_sqlite():
    assert run("export set:vov -kind:miniboss --format sqlite --out some.db").status == 0
    with closing(sqlite3.connect("some.db")) as db:
        assert db.execute("select name from cards").fetchall() == [("Ponurak",), ("Krypta widm",)]
        assert db.execute("pragma foreign_key_check").fetchall() == []
    assert "Cannot write" in run("export --out missing/x.csv").said


@pytest.mark.parametrize(
    ("cell", "icons"),
    [
        ("thief, 2 mage", "mage mage thief"),
        ("mage + 2x thief", "mage thief thief"),
        ("mage*2 thief", "mage mage thief"),
        ("mage x2, thief", "mage mage thief"),
        ("2 mage 1 thief", "mage mage thief"),
        ("Mage 2", "mage mage"),
        ("cleric ×2", "cleric cleric"),
        ("kapłan i mag", "cleric mage"),
        ("thief 2 mage", None),
        ("mage*0", None),
        ("2", None),
    ],
)
def test_counted_treasure(cell, icons):
    done = run("add Test --set vov --kind room --dry-run --json --treasure", cell)
    assert (done.json["added"][0]["fields"]["treasure"][1] if done.status == 0 else None) == icons


def test_an_open_quote_never_swallows_the_rows_after_it():
    done = run("import", save('name,set,kind,text\nA,H,spell,"Draw a card\nB,H,spell,Foo\nC,H,spell,"Boom"\n'))
    assert done.status == 2
    assert "Row 2 has a quote" in done.said
    assert bmref.import_file(save('name,set,kind\n"A, B" , "H" ,spell\n')).added[0].name == "A, B"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("SETA1,Zed,Set B,hero,,", "Foo (SETA1) is a room"), ("SETA1,Zed,Set B,room,,", "Foo (SETA1) is in the set"),
        ("BMA009,Goblin Armory,,,,", "That is BMA015"), (",Foo,,,explorer,no", "bears the symbol"),
    ],
)  # fmt: skip
def test_a_row_never_turns_one_card_into_another(row, cause):
    bmref.add("Foo", set="Set A", kind="room", id="SETA1")
    assert cause in run("import", save(f"id,name,set,kind,treasure,explorer\n{row}\n")).said


def test_a_number_given_later_amends_the_card():
    bmref.add("Big Den", set="vov", kind="room", damage=2)
    save("id,name,set,kind,damage\nVOV030,Big Den,VOV,room,3\n")
    assert bmref.import_file("cards.csv").saved
    assert not bmref.import_file("cards.csv").saved
    assert [card.damage for card in bmref.card("Big Den").cards] == [3]
    assert bmref.card("vov 30").cards == bmref.card("Big Den").cards


def test_forgetting_one_import_leaves_the_others():
    bmref.add("Kept", set="vov", kind="boss")
    bmref.import_file(save(as_csv(ROWS)))
    assert run("forget --file cards.csv").status == 0
    assert [card.name for card in bmref.search("is:mine").cards] == ["Kept"]


def test_an_export_of_nothing_leaves_the_file_alone():
    assert run("export is:mine --out", save("my typing")).status == 1
    assert Path("cards.csv").read_text() == "my typing"


@pytest.mark.parametrize("header", ["name", "id"])
def test_a_row_finds_a_card_by_an_alias_from_the_same_file(header):
    later = {"name": ",den,,,,2", "id": "Den,,,,,2"}[header]
    save(f"id,name,set,kind,aliases,damage\n,Big Den,VOV,room,Den,\n{later}\n")
    assert len(bmref.import_file("cards.csv").added) == 1
    assert not bmref.import_file("cards.csv").saved
    assert [(card.name, card.damage) for card in bmref.search("is:mine").cards] == [("Big Den", 2)]


def test_names_that_differ_in_accents_alone_are_kept_apart_with_a_warning():
    report = bmref.import_file(save("name,set,kind,damage\nŁoś,VOV,room,1\nLos,VOV,room,2\nLos,Home,room,3\n"))
    [warning] = report.warnings
    assert warning.startswith('"Los" becomes a second card beside Łoś (VOV-los)')
    assert [card.damage for card in bmref.card("los").cards] == [1, 2, 3]
    assert not bmref.import_file("cards.csv").saved


def test_an_item_of_the_users_does_not_change_the_rule_for_its_sets_other_cards():
    before = bmref.can_include("Ponurak", players=4).reasons
    bmref.add("Test Sword", set="vov", kind="item")
    assert bmref.can_include("Ponurak", players=4).reasons == before


def test_a_printed_number_typed_over_the_templates_id_survives_a_second_import():
    save(bmref.template("vov").replace(b"VOV-krypta-widm", b"VOV030"))
    assert [bmref.import_file("cards.csv").saved for _ in range(2)] == [True, False]
    assert bmref.card("vov 30").cards[0].aliases == ("Crypt of Phantoms", "VOV030")


def test_a_row_that_a_later_row_makes_ambiguous_is_refused():
    done = run("import", save("name,set,kind,damage\nDark Altar,,,2\nDark Altar,Home,room,3\n"))
    assert 'row 2, column name: "Dark Altar". It could be BMA009 or HOME-dark-altar' in done.said


def test_no_card_gets_more_aliases_than_its_export_could_bring_back():
    aliases = ";".join(f"Name {n}" for n in range(20))
    assert bmref.add("Test Den", set="vov", kind="room", aliases=aliases).saved
    assert "20 other names" in run("add Krypta widm --set vov --kind room --aliases", aliases).said


def test_one_row_never_takes_away_the_number_that_another_gives():
    bmref.add("Krypta widm", set="vov", kind="room", id="VOV030")
    done = run("import", save("id,name,aliases\nVOV030,Krypta widm,\nVOV-krypta-widm,,Crypt\n"))
    assert "another row takes that name or number away" in done.said


def test_a_card_entered_in_two_steps_is_the_one_that_its_export_brings_back(tmp_path, monkeypatch):
    bmref.add("Test Den", set="vov", kind="room", explorer=True)
    bmref.add("Test Den", set="vov", kind="room", treasure="explorer")
    before = bmref.card("Test Den")
    bmref.export(out="all.json")
    monkeypatch.setenv("BMREF_HOME", str(tmp_path / "empty"))
    bmref.import_file("all.json")
    assert bmref.card("Test Den") == before
