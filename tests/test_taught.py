"""Effects that an owner teaches. The cards are made up, and the expected values are model-labelled."""

import csv
import json
import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

import bmref
from bmref import paths
from bmref.core.errors import BadRows
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher
from bmref.core.play.referee import check
from bmref.own.headings import EXAMPLES
from bmref.store.data import read_phrases
from tests.support import of_kind, random_dungeon, run, table_of
from tests.test_moves import random_move
from tests.test_phrases import random_effect

PHRASES = read_phrases(paths.DATA)
SHEET = """\
name,set,kind,treasure,damage,xp,phases,level1,effect,effect1,effect2,effect3
Den,VOV,Monster Room,mage,1,,,,like Goblin Armory,,,
Pit,VOV,Trap Room,thief,1,,,,destroy this room: kill a hero here,,,
Mint,VOV,Trap Room,thief,2,,,,"once a turn, when a hero dies here: gain 2 coins",,,
Swarm,VOV,Monster Room,mage,*,,,,+1 damage for each monster room,,,
Riddle,VOV,Monster Room,mage,*,,,,+1 damage to adjacent trap rooms,,,
Vague,VOV,Monster Room,mage,*,,,,,,,
Shed,VOV,Trap Room,mage,2,,,,none,,,
Lever,VOV,Trap Room,mage,1,,,,use: +2 damage; deactivate a room,,,
Imp,VOV,miniboss,,,,,Some wording.,,+1 cleric,any room on top,+2 damage; 1 damage to a hero here
Wisp,VOV,miniboss,,,,,Some wording.,,-1 damage,,
Bot,VOV,miniboss,,,,,,,monster rooms are also traps,none,none
Tyrant,VOV,boss,mage,,123,,,+1 damage to all trap rooms,,,
Urn,VOV,Trap Room,thief,1,,,,destroy this room: kill a hero here and gain 2 coins,,,
Jar,VOV,Trap Room,thief,1,,,,when a hero dies here: gain 1 coin and draw a card; +1 damage and +1 mage,,,
Hex,VOV,spell,,,,adventure,,+2 health to a hero,,,
Nope,VOV,spell,,,,both,,cancel a spell,,,
"""


@pytest.fixture(scope="module")
def teacher(cards):
    return Teacher(PHRASES, cards)


@pytest.fixture(scope="module")
def taught_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    (folder / "vault.csv").write_text(SHEET)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BMREF_HOME", str(folder))
        bmref.import_file(folder / "vault.csv")
    return folder


@pytest.fixture
def vault(taught_home, monkeypatch):
    monkeypatch.setenv("BMREF_HOME", str(taught_home))


def adventure(line, more=""):
    return run(f"resolve adventure --json {more} --dungeon", line).json


def warnings_on(answer, name):
    return [warning["text"] for warning in answer["warnings"] if warning["card"] == f"VOV-{name.lower()}"]


@pytest.mark.parametrize(
    ("line", "more", "damage"),
    [
        ("Golem Factory, Den, Shed", "", [3, 1, 2]),
        ("Swarm, Golem Factory, Shed", "", [2, 2, 2]),
        ("Riddle, Shed", "", [None, 3]),
        ("Vague, Shed", "", [None, 2]),
        ("Shed + Wisp", "", [1]),
        ("Shed, Golem Factory | Tyrant", "", [2, 2]),
        ("Shed, Golem Factory | Tyrant (leveled)", "", [3, 2]),
        ("Lever", "", [1]),
        ("Lever", "--use 'Lever option 1'", [3]),
        ("Lever, Shed", "--use 'Lever option 2 on 2'", [1, 0]),
        ("Shed + Imp@3", "", [2]),
    ],
)
def test_damage(vault, line, more, damage):
    assert adventure(line, f"--hero 8 {more}")["damage"] == damage


def test_all_of_a_level_three_is_one_use(vault):
    answer = adventure("Shed + Imp@3", "--hero 8 --use Imp@3 --edition 2023")
    assert answer["after"] == "Shed + Imp (reset)"
    assert answer["dealt"] == 5


def test_a_spell(vault):
    assert adventure("Shed", "--hero 2 --use Hex")["health_left"] == 2
    assert run("can cast Hex --phase build").status == 1


def test_could_kill_and_then(vault):
    assert [kill["use"] for kill in adventure("Pit, Mint", "--hero 8")["could_kill"]] == ["Pit"]
    answer = adventure("Mint | boss (coins: 1)", "--hero 2")
    assert "coins: 3" in answer["after"]
    assert [event["text"] for event in answer["then"]] == [
        "Mint: When a Hero dies in this room, once a turn, gain 2 coins. (Your effect.)"
    ]


def test_phrases_joined_by_and_share_a_price_or_a_moment(vault):
    answer = adventure("Shed, Urn | boss (coins: 0)", "--hero 8 --use Urn")
    assert (answer["dies_at"], answer["after"]) == (2, "Shed | boss (coins: 2)")
    answer = adventure("Jar | boss (coins: 0)", "--hero 2")
    assert (answer["damage"], answer["treasure"]["mage"]) == ([2], None)
    assert "(coins: 1)" in answer["after"]
    assert ["Draw a card" in event["text"] for event in answer["then"]] == [True]


def test_a_short_answer_has_one_note_for_the_values_of_all_the_owners_cards(vault):
    short = run("resolve adventure --dungeon 'Shed, Den, Mint' --hero 9").said
    assert short.count("you entered") == 1
    full = run("resolve adventure --dungeon 'Shed, Den, Mint' --hero 9 --why").said
    assert full.count("cards of yours") == 1
    assert "you entered for Mint: damage" in full


def test_a_card_of_the_owners_with_no_effect_says_how_to_give_one(vault):
    said = run("can build Vague --dungeon Shed").said
    assert "You gave no effect for Vague" in said
    assert "`bmref effects`" in said


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("resolve adventure --dungeon Pit --hero 8", "Pit"),  # you could kill it
        ("resolve adventure --dungeon 'Shed, Swarm' --hero 1", "Swarm"),  # a room that the Hero never reached
        ("can cast Annihilator on 1 --dungeon 'Golem Factory + Bot' --phase adventure", "Bot"),
    ],
)
def test_an_effect_that_counts_from_afar_is_named(vault, question, name):
    assert f"your own effect for {name}" in run(question).said


def test_a_miniboss_that_is_only_in_the_way_does_not_rest_on_its_effect(vault):
    assert "your own effect" not in run("can build Spike --dungeon 'Shed + Wisp, Shed'").said


def test_bait_and_building(vault):
    assert (
        run("resolve bait --json --dungeon 'Shed + Imp' --dungeon Pit --town cleric").json["totals"][0]["cleric"] == 1
    )
    assert run("can build 'Dracolich Lair' --dungeon Shed --at 1").status == 1
    for line in ("Shed + Imp", "Shed + Imp@2"):
        answer = run("can build 'Dracolich Lair' --at 1 --json --dungeon", line).json
        assert answer["verdict"] == "yes"
        assert "your own effect for Imp" in " ".join(warnings_on(answer, "Imp"))


def test_only_a_verdict_that_rests_on_an_effect_says_whose_it_is(vault):
    assert "your own effect for Den" in run("resolve adventure --dungeon 'Golem Factory, Den'").said
    assert not [text for text in warnings_on(adventure("Den, Shed"), "Den") if "you entered for" not in text]


def test_an_order_that_rests_on_a_taught_cancel_says_so(vault):
    answer = run("resolve order --json --active Draculord --play Draculord:Hex --play Xyzax:Nope").json
    assert answer["order"] == [2, 1]
    assert "your own effect for Nope" in " ".join(warnings_on(answer, "Nope"))
    assert warnings_on(answer, "Hex") == []


def test_a_room_whose_explorer_symbol_is_not_given_is_assumed_to_lack_it(vault):
    assert "Den has no explorer symbol" in bmref.can_include("Den", players=3).assumed


def test_the_owners_site_shows_and_ships_the_effect(vault, tmp_path):
    bmref.build_site(tmp_path / "site")
    [page] = (tmp_path / "site").rglob("VOV-den.html")
    assert "gets +1 damage. (Your effect.)" in re.sub("<[^>]+>", "", page.read_text("utf-8"))
    [shipped] = (tmp_path / "site").rglob("data/cards.js")
    assert "taught:true" in shipped.read_text("utf-8")


def test_a_level_with_no_effect_is_warned_of_once_it_shows(vault):
    assert not [text for text in warnings_on(adventure("Shed + Wisp"), "Wisp") if "Check the card" in text]
    assert "no effect for Wisp's Level Two" in " ".join(warnings_on(adventure("Shed + Wisp@2"), "Wisp"))
    assert adventure("Shed + Wisp@3", "--hero 4 --use Wisp@3")["verdict"] == "unclear"


def test_sets_names_the_cards_with_no_effect(vault):
    assert [(card.name, card.columns) for card in bmref.sets("vov").untaught] == [
        ("Vague", ("effect",)),
        ("Wisp", ("effect2", "effect3")),
    ]
    assert "Wisp (VOV-wisp): effect2, effect3" in run("sets vov").said
    assert not bmref.sets("base").untaught


def test_search_finds_a_card_by_what_it_was_taught(vault):
    assert [card.name for card in bmref.search("is:mine does:kill").cards] == ["Pit", "Urn"]


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx", "mine.json"])
def test_effects_survive_export_and_import(name, taught_home, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("BMREF_HOME", str(taught_home))
        bmref.export("is:mine", out=name)
    bmref.import_file(name)
    assert (home / "my-cards.json").read_text() == (taught_home / "my-cards.json").read_text()


def test_an_effect_is_said_back_and_can_be_forgotten(home):
    said = run("add Robobas --effect2 '+ 2MAGE'").said
    assert "Level Two. The host room gains 2 mage icons." in said
    assert [ability.taught for ability in bmref.card("Robobas").cards[0].abilities] == [False, True, False]
    bmref.forget("Robobas")
    assert not bmref.card("Robobas").cards[0].taught


def test_one_effect_can_be_cleared(home):
    bmref.add("Example Imp", set="vov", kind="miniboss", effect1="+1 damage", effect2="+1 mage", copies=2)
    assert "bmref forget VOV-example-imp --only effect2" in run("add Example Imp --effect2 ''").said
    assert "effect2: +1 mage → (empty)" in run("forget Example Imp --only effect2").said
    [card] = bmref.card("Example Imp").cards
    assert (card.effect1, card.effect2, card.copies, card.untaught) == ("+1 damage", None, 2, (2, 3))
    for only, mend in (("effect2", "You gave copies and effect1."), ("kind", "needs its kind"), ("''", "gave no")):
        refused = run(f"forget Example Imp --only {only}")
        assert (refused.status, mend in refused.said) == (2, True)
    assert run("forget --all --only effect1").status == 2
    bmref.add("Open Grave", damage=5, effect="none")
    bmref.forget("Open Grave", "Example Imp", only="damage,copies")
    assert bmref.card("Open Grave").cards[0].mine == ("effect",)


def test_an_effect_that_was_rubbed_out_of_a_sheet_is_said_to_stay(home):
    Path("mine.csv").write_text("name,level1,effect1\nNegatron,Some wording.,+1 damage")
    assert bmref.import_file("mine.csv").warnings == ()
    Path("mine.csv").write_text("name,level1,effect1\nNegatron,,")
    [warning] = bmref.import_file("mine.csv").warnings
    assert "forget VOV-negatron --only effect1" in warning


def test_a_slip_in_the_name_of_an_own_card_is_recognised(vault):
    assert "Did you mean Tyrant?" in run("add Tyrannt --xp 5 --dry-run").said


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx", "mine.json"])
def test_an_explorer_no_is_kept_and_is_no_assumption(name, home):
    for room in ("Example Den", "Example Pit"):
        bmref.add(room, set="vov", kind="Trap Room", treasure="mage")
    assert bmref.add("Example Den", explorer=False).changed[0].fields == {"explorer": ("", "no")}
    assert not bmref.add("Example Den", explorer=False).changed
    bmref.export("is:mine", out=name)
    bmref.forget(all=True)
    bmref.import_file(name)
    assert "Example Den has no explorer symbol" not in bmref.can_include("Example Den", players=3).assumed
    assert "Example Pit has no explorer symbol" in bmref.can_include("Example Pit", players=3).assumed


def test_a_stored_effect_that_is_not_understood_leaves_the_card_untaught(home):
    store = {"format": "bmref-cards", "version": 2, "sets": [], "cards": [{"id": "VOV-negatron", "effect1": "fly"}]}
    (home / "my-cards.json").write_text(json.dumps(store))
    assert "Your effect1 is left out" in run("card Negatron").said
    assert "No source gives the ability of Negatron" in run("resolve adventure --dungeon 'Open Grave + Negatron'").said


def test_a_lists_printed_wording_under_effect_is_wording(home):
    rows = [f"{name},Some wording of mine." for name in ("Open Grave", "Dark Altar", "Freeze")]
    Path("list.csv").write_text("\n".join(["Name,Effect", *rows]))
    report = bmref.import_file("list.csv", dry_run=True)
    assert [list(change.fields) for change in report.changed] == [["text"]] * 3
    assert "read as printed wording" in report.warnings[0]
    Path("list.csv").write_text("\n".join(["Name,Effect", rows[0]]))
    with pytest.raises(BadRows, match="Printed wording goes under text"):
        bmref.import_file("list.csv")


@pytest.mark.parametrize(
    ("text", "column", "kind", "mend"),
    [
        ("+1 damage to adjacant monster rooms", "effect", "room", 'nearest: "+1 damage to adjacent monster rooms"'),
        ("2 damage", "effect", "room", '"+2 damage"'),
        ("+1.0 damage", "effect", "room", "not understood"),
        ("+1 damage; +1 theif", "effect", "room", 'In "+1 theif": That is not understood. The nearest: "+1 thief"'),
        ("once each turn: +1 damage", "effect", "room", 'nearest: "once a turn: +1 damage"'),
        ("destroy this room: kil a hero here", "effect", "room", 'nearest: "destroy this room: kill a hero here"'),
        ("use: +1 damage and +1 theif", "effect", "room", 'nearest: "use: +1 damage and +1 thief"'),
        ("+2 damage until end of turn", "effect", "room", "Leave out how long it lasts"),
        ("destroy this room: kill a hero here; gain 2 coins", "effect", "room", "kill a hero here and gain 2 coins"),
        ("when a hero dies here: gain 1 coin; draw a card", "effect1", "miniboss", 'write "use: draw a card"'),
        ("level up: gain 1 coin; draw a card", "effect", "boss", 'ends at the ";"'),
        ("+1 damage and draw a card", "effect", "room", 'Part them by ";"'),
        ("none and +1 damage", "effect", "room", "stands alone"),
        ("like Example Chute", "effect", "room", "To copy a card of your own"),
        ("none; +1 damage", "effect", "room", "stands alone"),
        ("like Goblin Armoury", "effect", "room", "Did you mean Goblin Armory?"),
        ("like King Croak", "effect", "boss", "like King Croak (RMB005)"),
        ("like Negatron@1", "effect1", "miniboss", "No source says"),
        ("like Spike", "effect", "room", "Say which level"),
        ("like Spike@4", "effect1", "miniboss", "Say which level"),
        ("like Golem Factory@1", "effect", "room", "has no levels"),
        ("+1 damage", "effect", "miniboss", "effect1, effect2 or effect3"),
        ("+1 damage", "effect", "spell", "in no room"),
        ("like Goblin Armory", "effect", "boss", "in no room"),
        ("like Frostbat Cave", "effect", "spell", "in no room"),
        ("like Golem Factory", "effect3", "miniboss", "used by choice"),
        ("like Spiked Pit", "effect1", "miniboss", "Only a room"),
        ("like Elicon", "effect", "room", "Only a boss"),
        ("+3 damage to a trap room; deactivate a monster room", "effect", "spell", "different targets"),
        ("pay 1 coin, pay 2 coins: +1 damage", "effect", "room", "one price of each sort"),
        ("+1 damage", "effect", "hero", "A Hero cannot have"),
        ("+1 damage", "effect", "item", "takes only"),
        ("draw a spell", "effect", "hero", '"when it dies: draw a spell"'),
        ("it skips the last room", "effect", "room", "Only a Hero"),
        ("once a turn: it skips the last room", "effect", "hero", "does not go with"),
        ("take the discarded card", "effect", "room", 'needs "when an opponent discards"'),
        ("remove the dead hero: draw a spell", "effect", "room", 'needs "when a hero dies here"'),
        ("discard this card: +1 damage", "effect", "room", "in your hand is in no room"),
        ("when you gain coins: gain 1 coin", "effect", "room", "set itself off for ever"),
        ("when a hero enters here: send a hero here to the previous room", "effect", "room", "for ever"),
        ("+1 damage or +1 thief", "effect", "room", 'write "use:" first'),
        ("once a turn, pay 1 coin to draw a spel", "effect", "room", '"once a turn, pay 1 coin: draw a spell"'),
        ("once a turn, pay 1 con to draw a spell", "effect", "room", '"once a turn, pay 1 coin: draw a spell"'),
        ("draw a spel or gain 1 coin", "effect", "room", 'nearest: "draw a spell or gain 1 coin"'),
        ("if you have no coins: +3 damage to a room; draw a card", "effect", "spell", "cover the whole use"),
    ],
)
def test_a_mistake_is_named_with_its_mend(teacher, text, column, kind, mend):
    with pytest.raises(NotTaught, match=re.escape(mend)):
        teacher.read(text, column, kind)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("once a turn, pay 1 coin to draw a spell", "once a turn, pay 1 coin: draw a spell"),
        ("once a turn pay 1 coin draw a spell", "once a turn, pay 1 coin: draw a spell"),
        ("You may destroy this room to kill one Hero standing in this room.", "destroy this room: kill a hero here"),
        ("when built or uncovered destroy this room", "when built or uncovered: destroy this room"),
    ],
)
def test_a_price_needs_no_colon(teacher, text, phrase):
    assert teacher.read(text, "effect", "room") == teacher.read(phrase, "effect", "room")


@pytest.mark.parametrize(
    ("text", "column", "kind", "sentence"),
    [
        ("−1 DAMAGE.", "effect", "room", "This room gets -1 damage."),
        ("+2 damage to the next trap room", "effect", "room", "Any Trap room directly after this room gets +2 damage."),
        ("like Spike@1", "effect", "room", "This room gets +1 damage."),
        ("Once per turn: Deal 3 damage to a Hero in this room.", "effect", "room",
         "Once a turn, when you use it, deal 3 damage to one Hero standing in this room."),
        ("like spike", "effect1", "miniboss", "The host room gets +1 damage."),
        ("like Spike@1", "effect3", "miniboss",
         "When you use it, the host room gets +1 damage (until the end of the turn)."),
        ("use: like Spike@1", "effect", "room",
         "When you use it, this room gets +1 damage (until the end of the turn)."),
        ("pay 2 coins: kill a hero", "effect", "boss",
         "Once you have levelled up, you may pay 2 coins to kill one Hero inside your dungeon."),
        ("destroy this room, pay a coin: draw 1 Room card", "effect", "room",
         "You may destroy this room and pay 1 coin to draw a Room card."),
        ("if you have at least 3 wounds: +2 damage", "effect", "room",
         "If you have at least 3 Wounds, this room gets +2 damage."),
        ("if you have exactly 1 miniboss: gain 1 coin and draw a spell", "effect", "spell",
         "If you have exactly 1 miniboss, gain 1 coin. Draw a Spell. Otherwise none of it happens."),
        ("when it dies, you may: draw 2 cards", "effect", "hero",
         "When this Hero becomes your Soul, you may draw 2 cards."),
        ("like Bottomless Pit", "effect2", "miniboss",
         "You may destroy the host room to kill one Hero standing in the host room."),
    ],
)  # fmt: skip
def test_how_an_effect_is_read(teacher, text, column, kind, sentence):
    assert [ability.restated for ability in teacher.read(text, column, kind)] == [sentence]


def test_a_templates_examples_fit_their_rows_and_are_not_read(teacher, home):
    for row in csv.DictReader(bmref.template("vov").decode().splitlines()):
        column = "effect2" if row["kind"] == "miniboss" else "effect"
        assert teacher.read(row[EXAMPLES].removeprefix("e.g. "), column, row["kind"])
    bmref.template("vov", out="vault.xlsx")
    book = load_workbook("vault.xlsx")
    [rule] = [rule for rule in book.active.data_validations.dataValidation if rule.formula1.startswith("effects!")]
    assert not rule.showErrorMessage
    cells = [book.active.cell(2, area.min_col) for area in rule.sqref.ranges]
    assert {book.active.cell(1, cell.column).value for cell in cells} == {"effect", "effect1", "effect2", "effect3"}
    assert {cell.number_format for cell in cells} == {"@"}
    assert bmref.import_file("vault.xlsx").warnings == ()


def test_the_oracle_answers_for_any_effect_that_is_taken(teacher, cards, game):
    """Any lead, phrase and likeness, on any kind of card."""
    random = Random(5)

    def piece():
        model = random.choice(cards)
        like = f"like {model.id}" + f"@{random.randint(1, 3)}" * (model.kind == "miniboss")
        return random.choice([like, *[random_effect(random, PHRASES)] * 3])

    def made_up(number, model):
        columns = ("effect1", "effect2", "effect3") if model.kind == "miniboss" else ("effect",)
        texts = {column: "; ".join(piece() for _ in range(random.choice([1, 1, 2]))) for column in columns}
        return teacher.teach(replace(model, id=f"X{number}", abilities=(), **texts))

    made = [made_up(n, card) for n, card in enumerate(of_kind(cards, "room", "miniboss", "boss", "spell", "hero") * 3)]
    pool = [card for card in made if card.taught] + of_kind(cards, "item")
    verdicts = set()
    for _ in range(400):
        table = table_of(game, random_dungeon(random, pool))
        verdicts.add(check(table, random_move(random, pool, table.seats[0])).verdict)
    assert verdicts == {"yes", "no", "unclear"}
