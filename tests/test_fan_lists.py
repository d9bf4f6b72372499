"""Lists as fans keep them, and what spreadsheets do to a list. Cards that are not built in are made up."""

import datetime
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

import bmref
from bmref import paths
from bmref.core.errors import BadInput, BadRows
from bmref.core.own.my_cards import NO_CARDS
from bmref.own import limits, sheets
from bmref.own.importer import Importer
from bmref.own.reading import read_sheet
from bmref.store.reference import load_reference
from tests.support import run
from tests.test_import import as_csv, as_xlsx


@pytest.fixture(scope="module")
def built_in():
    return load_reference(paths.DATA, NO_CARDS)


@pytest.fixture
def sheet(tmp_path):
    def read(content):
        (tmp_path / "list").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sheet(limits.read_within_limits(tmp_path / "list"), tmp_path / "list")

    return read


@pytest.fixture
def take(built_in, sheet):
    """The store and the report that a file's content gives. Rows with no set are in House."""
    return lambda content, own=NO_CARDS, set="House": Importer(built_in, own).take(sheet(content), set)


@pytest.fixture
def values(take):
    """What each card of a file gets, other than its name and set."""

    def read(content):
        own, _ = take(content)
        assert take(content, own)[0] == own
        return [{k: v for k, v in entry.given().items() if k not in ("name", "set")} for entry in own.cards]

    return read


def saved(workbook):
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def stat(card):
    if card.kind == "spell":
        return "/".join(card.phases).title()
    return "*" if card.variable_damage else {"boss": card.xp, "room": card.damage, "hero": card.health}[card.kind]


def title(card):
    return card.treasure[0].title() if card.kind == "hero" and card.treasure else card.name


def icons(card):
    return [(card.treasure or ()).count(name) for name in ("cleric", "fighter", "mage", "thief")]


def counted_list(cards):
    header = "Card №,Name,Type,Cleric,Fighter,Mage,Thief,XP/Damage/Health/Phase,Effect/Description,Quantity"
    rows = [["BMR" + c.id[3:], title(c), c.type_line, *icons(c), stat(c), f"On {c.id}", c.copies] for c in cards]
    return as_csv([header.split(","), *rows])


def subtitled_list(cards):
    header = "Card #,Title,Card Type,Subtitle,Treasure,Value,Description,Qty"
    rows = [
        [f"{int(c.id[3:])}/96", title(c), c.kind.upper(), c.subtitle or c.type_line,
         " + ".join(c.treasure or ()), stat(c), f"On {c.id}", f"x{c.copies}"]
        for c in cards
    ]  # fmt: skip
    return as_csv([["My base set"], header.split(","), *rows], ";")


def tabbed_workbook(cards):
    workbook = Workbook()
    tabs = {"boss": ("Bosses", "XP"), "room": ("Rooms", "Dmg"), "spell": ("Spells", "Phase"), "hero": ("Heroes", "HP")}
    for kind, (name, heading) in tabs.items():
        tab = workbook.create_sheet(name)
        tab.append(["Card", heading, "Ability", "Count"])
        for card in cards:
            if card.kind == kind:
                tab.append([card.name.partition(",")[0], stat(card), f"On {card.id}", card.copies])
    return saved(workbook)


@pytest.mark.parametrize("layout", [counted_list, subtitled_list, tabbed_workbook])
def test_a_whole_list_of_the_base_set_changes_only_the_wording(layout, built_in, take):
    cards = [card for card in built_in.cards if card.set == "BMA"]
    own, report = take(layout(cards), set="base")
    assert len(cards) == 96
    assert {entry.id: entry.given() for entry in own.cards} == {card.id: {"text": f"On {card.id}"} for card in cards}
    assert report.warnings == ()


TRAP = {"kind": "room", "room_type": "trap"}
LAYOUTS = {
    "a type line": (
        "name,type\nA,Advanced Trap Room\nB,trap room",
        [TRAP | {"advanced": True}, TRAP | {"advanced": False}],
    ),
    "a bare room type says nothing of Advanced": ("name,type\nA,Trap", [TRAP]),
    "an empty Advanced cell stays unknown": ("name,type,advanced\nA,Trap Room,", [TRAP]),
    "a type line as the kind": ("name,kind\nA,Mini-Boss\nB,Boss Monster", [{"kind": "miniboss"}, {"kind": "boss"}]),
    "Hero beside Epic Hero": (
        "name,type\nA,Epic Hero\nB,Hero - Mage",
        [{"kind": "hero", "epic": True}, {"kind": "hero", "epic": False, "treasure": ("mage",)}],
    ),
    "Hero alone": ("name,type\nA,Hero", [{"kind": "hero"}]),
    "a subtype": ("name,type,subtype\nA,Room,Advanced Trap", [TRAP | {"advanced": True}]),
    "a Spell's phase in its type": ("name,type\nA,Build Spell", [{"kind": "spell", "phases": ("build",)}]),
    "Polish": ("nazwa,typ\nA,Wypasna komnata pułapek", [TRAP | {"advanced": True}]),
    "ticks and counts": (
        "name,kind,Mage icons,Treasure (thief),Explorer\nA,room,x,2,1\nB,room,0,0,\nC,room,,,\nD,spell,0,0,1",
        [{"kind": "room", "treasure": ("mage", "thief", "thief", "explorer")}, {"kind": "room", "treasure": ()},
         {"kind": "room"}, {"kind": "spell", "explorer": True}],
    ),
    "numbered treasure": (
        "name,kind,Treasure 1,Treasure 2\nA,room,thief,mage", [{"kind": "room", "treasure": ("mage", "thief")}]
    ),
    "one column of values": (
        "name,kind,Damage / Health / XP\nA,boss,900 XP\nB,hero,6 HP\nC,room,2\nD,item,-",
        [{"kind": "boss", "xp": 900}, {"kind": "hero", "health": 6}, {"kind": "room", "damage": 2}, {"kind": "item"}],
    ),
    "zeros for what a kind lacks": ("name,kind,xp,health,treasure\nA,spell,0,0,0", [{"kind": "spell"}]),
    "a price is no stat": ("name,kind,damage,Value\nA,room,1,25", [{"kind": "room", "damage": 1}]),
    "nor is one with cents": ("name,kind,Value\nA,room,2.00", [{"kind": "room"}]),
    "a section says nothing of Advanced": ("Trap Rooms\nname,copies\nA,2", [TRAP | {"copies": 2}]),
    "sections with their own headers": (
        "Bosses\nName,XP\nA,800\n\nAdvanced Trap Rooms\nName,Damage\nB,3\nOrdinary Heroes\nName,HP\nC,4",
        [{"kind": "boss", "xp": 800}, TRAP | {"advanced": True, "damage": 3},
         {"kind": "hero", "epic": False, "health": 4}],
    ),
    "stars": (
        "name,kind,damage\nA,room,*\nB,room,X\nC,room,1*",
        [{"kind": "room", "damage": damage} for damage in ("*", "*", 1)],
    ),
    "a spreadsheet's own true and false": (
        "name,kind,advanced\nA,room,WAHR\nB,room,VRAI\nC,room,FAŁSZ\nD,room,FAUX\nE,room,ЛОЖЬ",
        [{"kind": "room", "advanced": truth} for truth in (True, True, False, False, False)],
    ),
    "text before description": ("name,kind,description,text\nA,boss,Shiny,Draw.", [{"kind": "boss", "text": "Draw."}]),
    "JSON with a fan's keys": (
        '[{"Name": "A", "Type": "Advanced Trap Room", "Mage": 2}]',
        [TRAP | {"advanced": True, "treasure": ("mage", "mage")}],
    ),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_gives_its_values(layout, values):
    content, expected = LAYOUTS[layout]
    assert values(content) == expected


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("name,Type\nA,Advnced Trap Room", 'row 2, column Type: "Advnced Trap Room". Write boss'),
        ("name,kind,Type\nA,spell,Trap Room", "gives spell as its kind"),
        ("name,Type,advanced\nA,Advanced Trap Room,no", "gives yes as its advanced"),
        ("name,kind,Mage\nA,room,lots", 'column Mage: "lots"'),
        ("name,kind,Mage\nA,spell,1", "A spell has no treasure"),
        ("name,kind,treasure,Mage\nA,room,thief,1", "gives mage as its treasure"),
        ("name,kind,Mage,Theif\nA,room,1,1", "Did you mean thief?"),
        ("name,kind,XP/Damage\nA,room,build", 'column XP/Damage: "build". Write a whole number'),
        ("name,kind,XP/Damage\nA,miniboss,3", "A miniboss has no such value"),
        ("name,kind,health\nA,hero,6 XP", "Write a whole number"),
        ("name,kind,health\nMage,hero,4\nMage,hero,6", "two Heroes with one title, give each its own id"),
        ("name,kind,text\nA,room,#VALUE!", 'row 2, column text: "#VALUE!". That is a spreadsheet\'s error'),
        ('[{"name": "A", "kind": "room", "damge": 3}]', '"damge" is no column. Did you mean damage?'),
        ('[{"name": "A", "kind": "room", "text": {"en": "Draw."}}]', "card 1, column text: it holds more JSON"),
    ],
)
def test_what_cannot_be_read_is_one_error(content, error, take):
    with pytest.raises(BadRows) as refused:
        take(content)
    [only] = refused.value.errors
    assert error in only


def test_a_list_that_is_less_exact_takes_nothing_from_a_built_in_card(take):
    content = "name,type,mage,damage\nBeast Menagerie,Monster Room,,*\nDraculord,Boss,0,\nBMR027,,,1"
    own, report = take(content, set=None)
    assert (own.cards, report.unchanged) == ((), 3)


def test_a_curled_apostrophe_renames_no_card(take):
    _, report = take("id,name\nBMA020,Monster’s Ballroom\n", set=None)
    assert (report.changed, report.unchanged) == ((), 1)


def test_a_section_or_a_class_is_only_a_rough_guide_to_a_known_card(take):
    own, _ = take("Bosses\nname,class,text\nSpike,,Mine.\nGoblin Armory,Fighter,Mine.", set=None)
    assert [entry.given() for entry in own.cards] == [{"text": "Mine."}] * 2


def test_heroes_with_one_title_and_their_own_ids_are_several(take):
    own, report = take("id,name,kind,health\nH1,Knight,hero,4\nH2,Knight,hero,6")
    assert ([(entry.id, entry.name, entry.health) for entry in own.cards], report.warnings) == (
        [("H1", "Knight", 4), ("H2", "Knight", 6)],
        (),
    )
    assert "give each its own id" in take("name,kind,health\nKnight,hero,4\nKnight,hero,4")[1].warnings[0]


def test_a_column_that_only_counts_the_rows_gives_no_ids(take):
    assert [entry.id for entry in take("#,name,kind\n1,A,boss")[0].cards] == ["HOUSE-a"]
    [entry] = take("#,name,kind\nVOV012,A,boss", set=None)[0].cards
    assert (entry.id, entry.set) == ("VOV012", "VOV")


def test_the_first_twenty_errors_are_shown_and_the_rest_counted(take):
    with pytest.raises(BadRows) as refused:
        take("name,kind,xp\n" + "".join(f"Card {n},boss,lots\n" for n in range(50)))
    assert len(refused.value.errors) == 50
    assert str(refused.value).count("\n  - ") == 20
    assert str(refused.value).endswith("\nand 30 more.")


def test_a_formula_gives_its_saved_result_even_an_empty_one(take):
    formula = '=IF(E2="","",E2)'
    unsaved, content = as_xlsx([["name", "kind", "text"], ["A", "room", formula], [formula, "room"]]), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(unsaved)) as old, zipfile.ZipFile(content, "w") as new:
        for part in old.namelist():
            new.writestr(part, re.sub(rb'(<c r="\w+")><f>', rb'\1 t="str"><f>', old.read(part)))
    own, report = take(content.getvalue())
    assert ([(entry.name, entry.text) for entry in own.cards], report.warnings) == ([("A", None)], ())
    assert "no saved result were read as typed, the first in row 2" in take(unsaved)[1].warnings[0]


def test_each_error_cell_and_date_is_refused_with_its_place(take):
    rows = [["name", "kind", "text"], ["A", "room", "#N/A"], ["#REF!", "room", datetime.date(2024, 1, 2)]]
    with pytest.raises(BadRows) as refused:
        take(as_xlsx(rows))
    assert [error.partition(". ")[0] for error in refused.value.errors] == [
        'row 2, column text: "#N/A"',
        'row 3, column name: "#REF!"',
        'row 3, column text: "2024-01-02"',
    ]


def test_a_merged_cell_counts_in_each_of_its_rows(values):
    workbook = Workbook()
    for row in (["name", "kind", "Treasure"], [None, None, "Mage", "Thief"], ["A", "room", 1], ["B"], [], ["C"]):
        workbook.active.append(row)
    for merged in ("A1:A2", "B1:B2", "C1:D1", "B3:B6", "C3:C4"):
        workbook.active.merge_cells(merged)
    assert values(saved(workbook)) == [{"kind": "room", "treasure": ("mage",)}] * 2 + [{"kind": "room"}]


@pytest.mark.parametrize(
    "write",
    [as_csv, as_xlsx, lambda rows: json.dumps([{"name": name} for [name] in rows[1:]])],
    ids=["csv", "xlsx", "json"],
)
def test_the_row_limit(write, sheet, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    assert len(sheet(write([["name"], *[["A"]] * 5])).rows) == 5
    for rows in (6, 100):
        with pytest.raises(BadInput, match="more than 5 rows"):
            sheet(write([["name"], *[["A"]] * rows]))


def test_a_sheet_past_the_row_limit_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 5)
    rows = iter([["A"]] * 1000)
    with pytest.raises(BadInput):
        sheets.filled(rows)
    assert len(list(rows)) > 900


def test_numbered_sets_stay_apart(take):
    names = [f"House {n}" for n in range(500, 0, -1)]
    own, _ = take("name,set,kind\n" + "".join(f"A,{name},boss\n" for name in names))
    assert [(card_set.code, card_set.name) for card_set in own.sets] == [(f"HOUSE{name[6:]}", name) for name in names]


def test_a_sets_name_is_not_taken_for_anothers_code(home, tmp_path):
    (tmp_path / "sets.csv").write_text("name,set,kind\nA,Custom,boss\nB,Customs,boss\nC,Custom 2,boss\n")
    assert [card_set.code for card_set in bmref.import_file(tmp_path / "sets.csv").new_sets] == [
        "CUSTOM", "CUSTOM2", "CUSTOM22",
    ]  # fmt: skip
    assert [bmref.sets(name).sets[0].name for name in ("custom 2", "CUSTOM2")] == ["Custom 2", "Customs"]


def test_a_bmr_number_goes_wherever_a_name_does():
    assert bmref.card("bmr 27") == bmref.card("BMA027")
    assert bmref.can_build("BMR031", "room, BMR027", 2).verdict == "yes"


def test_add_amends_a_known_card_and_takes_a_star(home):
    assert "change  Bottomless Pit (BMA027)" in run("add BMR027 --text Mine.").out
    assert "a new card needs set and kind" in run("add Nowhere --text Mine.").said
    assert run('add "Test Hall" --set vov --kind "Advanced Trap Room" --damage "*"').status == 0
    [card] = bmref.card("Test Hall").cards
    assert (card.type_line, card.damage, card.variable_damage) == ("Advanced Trap Room", None, True)
    for name in ("mine.json", "mine.tsv"):
        bmref.export("is:mine", out=name)
        assert [row.cells["damage"] for row in read_sheet(Path(name).read_bytes(), Path(name)).rows] == ["1", "*"]


def test_a_workbook_template_has_drop_down_lists(tmp_path):
    bmref.template("vov", out=tmp_path / "vault.xlsx")
    tab = load_workbook(tmp_path / "vault.xlsx").active
    closed = [rule for rule in tab.data_validations.dataValidation if rule.showErrorMessage]
    lists = {tab[f"{str(rule.sqref)[0]}1"].value: rule.formula1 for rule in closed}
    assert lists == {
        "kind": '"boss,miniboss,room,spell,hero,item"',
        "room_type": '"monster,trap"',
        "phases": '"build,adventure,both"',
        **dict.fromkeys(("advanced", "epic", "explorer"), '"yes,no"'),
    }
