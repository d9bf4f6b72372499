"""The board in a browser. What it says and stores is tested without one, in tests/test_board_*.py."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.board import BUDGET_KB, gzipped_kb
from tests.browser.board import Player, Typist, address
from tests.browser.conftest import serving
from tests.support import ROOT, run

FIRST = json.loads((ROOT / "tests" / "fixtures" / "browser-v1.json").read_text("utf-8"))
FULL = (
    "Dizzygas Hallway + Robobas@3, Minotaur's Maze (deactivated), Neanderthal Cave / Goblin Armory + Brassknuckle@2,"
    " Construction Zone (new), Dracolich Lair + Kid Croak@2 | Cleopatra (coins: 12) (souls: 7)"
)
NASTY = "<img src=x onerror=a()>W"
MISFITS = """() => [
    ...[document.documentElement, ...document.querySelectorAll("dialog[open], .piece, #dock button, #seats button")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1),
    ...[...document.querySelectorAll("main :is(button, select)")]
        .filter((box) => box.offsetWidth && Math.min(box.offsetWidth, box.offsetHeight) < 44),
].map((box) => box.textContent.slice(0, 60))"""


def build(player, name, room):
    player.go_on(f"{name} builds")
    player.pick(room)
    player.place("new")


def runs(player, *names):
    for name in names:
        player.go_on(f"{name}'s run")
        player.go_on("Record")


def play_to_the_end(player):
    """It pauses after each turn. The outcomes are model-labelled."""
    player.tap("Name the players")
    for number, name in enumerate(("Ann", "Ben", "Cy"), 1):
        player.fill(f"Seat {number}", name)
    player.tap("Close the sheet")
    for name, boss in (("Ann", "Draculord"), ("Ben", "King Croak"), ("Cy", "Cerebellus")):
        player.go_on(f"{name}'s boss")
        player.tap(boss)
    for name, room in (("Ann", "Open Grave"), ("Ben", "Neanderthal Cave"), ("Cy", "Haunted Library")):
        build(player, name, room)
    player.go_on("Begin turn 1")

    player.tap("Reveal Item", "Staff of Healing")
    player.reload()
    player.tap("Cleric 4", "Fighter 4", "Mage 4")
    build(player, "Ann", "Specter's Sanctum")
    build(player, "Ben", "Golem Factory")
    player.tap("Cy passes")
    player.reload()
    player.go_on("Bait")
    player.go_on("Ann's run")
    player.tap("+ Spell")
    player.pick("Annihilator")
    player.tap("Ann")
    player.go_on("Record")
    player.go_on("Ben's run")
    player.tap("Room by room", "Next room", "+ Spell")
    player.pick("Assassin")
    player.tap("Cy")
    player.reload()
    player.go_on("Record")
    runs(player, "Cy")
    player.go_on("End turn 1")
    yield

    player.tap("Cleric 4", "Fighter 11", "Mage 11")
    player.seat(2)
    player.tap("Use")
    player.pick("Freeze")
    player.seat(1)
    player.place(1)
    player.tap("Ann passes", "Ben passes", "Cy passes")
    player.go_on("Bait")
    runs(player, "Ann", "Ben", "Cy")
    player.seat(1)
    player.tap("Staff of Healing", "Use it")
    player.go_on("Record")
    player.go_on("End turn 2")
    yield

    player.tap("Fighter 13", "Mage 13", "No more", "Ann passes", "Ben passes", "Cy passes")
    player.go_on("Bait")
    runs(player, "Ben", "Cy")
    player.go_on("End turn 3")
    player.reload()
    yield


def test_a_game_for_three_is_played_to_its_end_and_continues_in_the_terminal(visit, home):
    page = visit("planner.html?sets=BMA&sets=THK&players=3", has_touch=True)
    page.get_by_role("link", name="Start this table").tap()
    player = Player(page)
    files = [player.saved("table.json") for _ in play_to_the_end(player)]
    expect(player.headline).to_have_text("Ann has won")
    expect(page.locator("#seats .state")).to_have_text(["Winner", "Out", "Out"])

    assert run("import", shutil.copy(files[1], "table.json")).status == 0
    seats = run("table --json").json["seats"]
    assert [(seat["souls"], seat["wounds"]) for seat in seats] == [(2, 0), (0, 3), (0, 3)]
    assert [(item["card"], item["face"]) for item in seats[0]["items"]] == [("THK004", "down")]
    for command in ("town 'fighter 13' 'mage 13'", "bait", "run Ben", "run Cy", "next"):
        assert run(f"table {command}").status == 0, command
    assert run("table --json").json["winner"] == 1


def test_the_keyboard_alone_builds_and_runs_a_hero(visit):
    typist = Typist(visit("board.html"))
    typist.build("Open Grave")
    typist.tap("Build")
    typist.page.keyboard.type("neander")
    typist.page.keyboard.press("Enter")
    typist.place("new")
    typist.tap("Hero", "4 Health")
    expect(typist.headline).to_contain_text("dies")
    typist.page.keyboard.press("Escape")
    expect(typist.button("Undo")).to_be_visible()


def test_a_double_tap_makes_one_move_and_does_not_fall_through_a_sheet(visit):
    player = Player(visit(address(line="Open Grave", ask="adventure", hero=8), has_touch=True), hurried=True)
    player.button("Record").dblclick()
    expect(player.headline).to_contain_text("survives")
    player.page.wait_for_timeout(450)
    player.button("Coins: one more").dblclick()
    expect(player.page.locator(".stepper .value").first).to_have_text("2")
    player.row(1).click()
    player.button("Close the sheet").dblclick()
    expect(player.page.locator("dialog")).to_be_hidden()


def test_a_short_link_and_its_qr_code_carry_a_table_from_the_first_release(visit, served):
    page = visit("about.html", served, has_touch=True, service_workers="block")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", FIRST["game"])
    page.add_init_script("navigator.wakeLock.request = async (kind) => ((window.locked = kind), new EventTarget())")
    page.goto(f"{served}board.html")
    player = Player(page)
    player.tap("Share")
    expect(page.locator("#qr")).to_be_visible()
    link = page.locator("#link").input_value()
    assert len(link) < 1300 and page.evaluate("locked") == "screen"
    for fragment in (link.partition("#")[2], FIRST["links"]["game"]):
        friend = Player(visit(f"board.html#{fragment}", has_touch=True))
        friend.seat(2)
        expect(friend.row(1)).to_contain_text("Gloom Hall")
    expect(visit(f"board.html#{link.partition('#')[2][:-30]}").locator("#notices")).to_contain_text("cut short")


def test_a_card_is_entered_and_an_old_file_is_loaded_with_the_code_that_loads_late(visit):
    player = Player(visit("board.html", has_touch=True))
    player.tap("Your data")
    player.page.get_by_label("Load a file").set_input_files(ROOT / "tests" / "fixtures" / "table-v1.json")
    expect(player.headline).to_have_text("The table is loaded.")
    player.page.reload()
    player.tap("Build", "Enter a missing card")
    player.page.get_by_label("Name", exact=True).press_sequentially("Imp Pit")
    player.page.reload()
    player.tap("Add a phrase")
    player.page.get_by_label("What happens").select_option(index=1)
    player.tap("Add it", "Save the card")
    expect(player.headline).to_contain_text("Imp Pit is saved")


def test_tabs_follow_each_other_and_two_sites_on_one_origin_do_not(visit, site, tmp_path):
    for name in ("one", "other"):
        (tmp_path / name).symlink_to(site)
    with serving(tmp_path / "one") as root:
        first = Player(visit("board.html", root, has_touch=True, service_workers="block"))
        second, elsewhere = first.page.context.new_page(), first.page.context.new_page()
        second.goto(f"{root}board.html")
        first.page.bring_to_front()
        first.build("Open Grave")
        expect(second.locator(".strip")).to_contain_text("Open Grave")
        elsewhere.goto(f"{root}../other/board.html")
        expect(elsewhere.locator("#headline")).to_contain_text("Tap out your dungeon")


def test_where_storage_is_refused_it_says_so_and_works_on(visit):
    page = visit("about.html", has_touch=True)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(page.url.replace("about.html", "board.html"))
    player = Player(page)
    player.build("Open Grave")
    expect(page.locator("#notices")).to_contain_text("will not store")
    expect(player.row(1)).to_contain_text("Open Grave")


def screens(player):
    """Takes the page through each kind of screen."""
    player.tap("Seats and sets", *["Add a seat"] * 5)
    player.fill("Seat 1", NASTY)
    yield "seats and sets"
    player.tap("Close the sheet", "Thief 6", "Mage 13")
    yield "Heroes arrive"
    player.tap("No more", "Build")
    player.page.keyboard.type("dra")
    yield "the picker"
    player.tap("Enter a missing card")
    yield "the card form"
    player.tap("Close the sheet")
    player.build("Spike", 2)
    yield "marks, and a rule"
    player.tap("Close", "Town")
    yield "bait"
    player.tap("Close", "Hero", "13 Health", "Room by room")
    yield "a run"
    player.tap("Close", "Your data")
    yield "your data"


@pytest.mark.parametrize(("theme", "text_size"), [("dark", 100), ("light", 130)])
def test_every_screen_is_accessible_and_fits(visit, served, theme, text_size):
    page = visit(address(line=FULL), served, color_scheme=theme, service_workers="block", has_touch=True)
    page.add_style_tag(content=f"html {{ font-size: {text_size}% }}")
    axe = Axe()
    for screen in screens(Player(page)):
        assert page.evaluate(MISFITS) == [], screen
        results = axe.run(page, "main")
        assert results.violations_count == 0, (screen, results.generate_report())
    expect(page.locator("#seats .name").first).to_have_text(NASTY)
    expect(page.locator("main img")).to_have_count(0)


def test_all_that_the_board_loads_is_within_its_budget(site):
    assert gzipped_kb(site) < BUDGET_KB


@pytest.mark.parametrize("query", ["", "?line=Dark Altar"])
def test_back_closes_a_sheet_and_then_leaves_the_board(visit, site, query):
    page = visit("index.html", has_touch=True)
    page.goto(f"{site.as_uri()}/board.html{query}")
    player, sheet = Player(page), page.locator("#sheet")
    player.tap("Seats and sets")
    page.evaluate("history.back()")
    expect(sheet).to_be_hidden()
    player.tap("Build")
    player.pick("Open Grave")
    player.place("new")
    player.tap("Seats and sets")
    page.evaluate("history.back()")
    expect(sheet).to_be_hidden()
    assert page.url.endswith("board.html")  # a reload must not bring the address's dungeon back
    player.tap("Your data", "Close the sheet")
    page.evaluate("history.back()")
    page.wait_for_url("**/index.html")


def test_a_card_that_is_filled_in_shows_on_the_home_page(visit, site):
    page = visit("board.html?enter=VOV-negatron", has_touch=True)
    page.get_by_label("What its Level One does", exact=True).fill("+1 damage")
    Player(page).tap("Save the card")
    page.goto(f"{site.as_uri()}/index.html")
    expect(page.locator(".tile", has_text="Negatron")).to_contain_text("+1 damage")
