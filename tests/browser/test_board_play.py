"""Games on the board page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import NEW_TABLE, Player, Typist, address

ADD_USE = "+ Use a Spell or a power"
FOUR_ROOMS = "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit"


@pytest.fixture
def play(visit):
    return lambda where, **options: Player(visit(where, has_touch=True, **options))


@pytest.mark.parametrize("hands", [Player, Typist], ids=["touch", "keyboard"])
def test_several_turns_from_the_planner_to_a_winner(visit, hands):
    page = visit("planner.html?sets=BMA&sets=VOV&players=2", has_touch=True)
    page.locator("#start").press("Enter")
    player = hands(page)
    for seat, boss, room in ((1, "Draculord", "Open Grave"), (2, "Robobo", "Goblin Armory")):
        player.seat(seat)
        player.place("boss")
        player.pick(boss[:4], boss)
        player.place("new")
        player.pick(room[:3], room)
    player.tap("Next turn")
    expect(page.locator("#asked")).to_have_text("Turn 1")

    player.taps = 0
    player.build("Golem Factory")
    assert player.taps == 3
    player.tap("Build")
    player.pick("rob", "Robobas")
    assert set(player.marks().values()) == {"no"}  # one build a turn
    player.expect_as_terminal()
    player.tap("Close", "Bait", "Fighter", "Cleric", "To Player 2: Fighter Hero", "4 Health")
    assert player.expect_as_terminal()["dies_at"] == 2
    player.tap("Record")
    expect(page.locator("#seats button").nth(1)).to_contain_text("Souls 1")
    expect(page.locator("#answer .added > li")).to_have_text("Cleric HeroTo Player 1")
    player.tap("Next turn")

    player.build("Robobas", at=1)
    player.tap("Next turn")
    player.place(1)
    player.tap("Promote")
    assert player.line() == "Golem Factory + Robobas@2, Goblin Armory | Robobo (coins: 1) (souls: 1) (wounds: 0)"
    player.seat(1)
    for _ in range(3):
        player.tap("Hero", "13 Health", "Record")
    player.tap("Next turn")
    expect(page.locator("#asked")).to_have_text("The game is over")
    expect(player.headline).to_contain_text("Player 2")
    assert player.terminal()["winner"] == 2
    player.tap("Undo", "Undo")
    assert "(wounds: 4)" in player.line()


def test_a_first_visit_invites_and_one_dungeon_needs_no_set_up(play):
    player = play("board.html")
    expect(player.headline).to_contain_text("Tap out your dungeon")
    expect(player.page.locator("#board .mark")).to_have_count(0)
    for room in ("Bottomless Pit", "Open Grave"):
        player.place("new")
        player.pick(room[:3], room)
    player.tap("Build")
    player.pick("mage trap", "Any mage trap room")
    player.place("new")
    assert player.line() == "mage trap room (new), Open Grave, Bottomless Pit"
    player.tap("Next turn")
    assert player.line() == "mage trap room, Open Grave, Bottomless Pit"


def test_building_at_the_entrance_moves_whole_stacks_along(play):
    player = play(address(line=FOUR_ROOMS))
    player.build("Witch's Kitchen")
    player.page.goto(player.page.url.replace("board.html", "cards/VOV-robobas.html"))
    player.page.get_by_role("link", name="Where can I build it?").tap()
    expect(player.headline).to_have_text("Yes, on slot 1 or 5")
    assert player.line() == f"Witch's Kitchen (new), {FOUR_ROOMS}"
    assert player.marks() == {"new": "no", "1": "yes", "2": "no", "3": "no", "4": "no", "5": "yes"}
    player.place(4)
    expect(player.row(4).locator(".detail")).to_contain_text("Spike")
    expect(player.row(4).get_by_role("link", name="Rule 5.7")).to_be_in_viewport()


def test_a_destroyed_room_uncovers_the_one_below_with_its_miniboss(play):
    player = play(address(line=FOUR_ROOMS))
    player.place(2)
    player.tap("Build over it")
    player.pick("gol", "Golem Factory")
    assert player.taps == 3
    player.place(2)
    player.tap("Destroy")
    assert player.line() == FOUR_ROOMS
    player.page.reload()
    player.tap("Undo")
    assert "Golem Factory (new) / Goblin Armory + Spike" in player.line()


def test_then_follows_a_move(play):
    player = play(address(line="room, room, room, room | Draculord"))
    player.build("Construction Zone")
    expect(player.page.locator("#then li")).to_have_text([event["text"] for event in player.terminal()["then"]])
    expect(player.page.locator("#then li")).to_have_count(2)


def test_does_it_die_with_an_item_a_spell_and_what_could_kill(play):
    player = play(address(line="Dizzygas Hallway + Robobas@3, Witch's Kitchen, Bottomless Pit | Robobo (souls: 0)"))
    player.tap("Hero", "8 Health")
    kills = player.expect_as_terminal()["could_kill"]
    expect(player.button(re.compile("^Kill it"))).to_have_count(len(kills))
    player.tap(re.compile("^Kill it.*Robobas"))
    assert player.expect_as_terminal()["heroes"][0]["fate"] == "dies"
    player.tap("Remove Robobas", "+ Item")
    player.pick("gob", "Goblin Suit")
    player.tap(ADD_USE)
    player.pick("ann", "Annihilator")
    player.place(3)
    expect(player.page.locator("#command")).to_contain_text('--hero "8 + Goblin Suit" --use "Annihilator on 3"')
    after = player.expect_as_terminal()["after"]
    player.tap("Record")
    assert player.line() == after


def test_a_lured_hero_keeps_its_dungeon_whatever_the_first_run_destroys(play):
    player = play(NEW_TABLE)
    player.tap("Seats and sets")
    player.page.get_by_label("dungeon as a line").fill("Bottomless Pit | Draculord")
    player.tap("Close the sheet")
    player.seat(2)
    player.place("boss")
    player.pick("robobo", "Robobo")
    player.tap("Bait", "Thief", "Cleric", "Thief")
    player.tap("To Player 1: Cleric Hero", "8 Health", re.compile("^Kill it"), "Record", "Bait")
    assert player.line().startswith("| Draculord")
    expect(player.button("To Player 1: Thief Hero")).to_have_count(2)
    player.tap("Close", "Next turn", "Bait")
    assert [hero["to"] for hero in player.expect_as_terminal()["heroes"]] == [None, None]


def test_a_cost_is_paid_by_tapping_a_room_and_then_offers_a_waiting_ability(play):
    player = play(address(line="Boulder Ramp, Goblin Armory, Golem Factory"))
    player.tap("Hero", "6 Health", ADD_USE)
    player.pick("", "Boulder Ramp")
    player.place(2)
    expect(player.page.locator("#command")).to_contain_text("Boulder Ramp destroying 2")
    player.tap("Close")
    player.build("Shrooman Cave")
    player.tap("Do it: Shrooman Cave")
    player.place(3)
    expect(player.page.locator("#in-force")).to_contain_text("Shrooman Cave on slot 3")


def test_a_card_that_acts_on_an_opponent_is_not_turned_on_its_owner(play):
    player = play(NEW_TABLE)
    player.seat(2)
    player.build("Dark Altar")
    player.seat(1)
    player.place("boss")
    player.pick("robobo", "Robobo")
    player.place("boss")
    player.tap("Use it")
    expect(player.page.locator("#strip .mark")).to_have_count(0)
    player.tap("On Player 2")
    player.place(1)
    assert player.line().startswith("| boss")


@pytest.mark.parametrize("starting_at", [1, 2])
def test_a_level_three_used_on_an_opponent_is_reset_at_its_own_seat(play, starting_at):
    player = play(NEW_TABLE)
    for seat, line in enumerate(["Boulder Ramp + Icicle Man@3", "Dark Altar"], 1):
        player.seat(seat)
        player.tap("Seats and sets")
        player.page.get_by_label("dungeon as a line").fill(line)
        player.page.keyboard.press("Enter")
        player.page.keyboard.press("Escape")
    player.seat(starting_at)
    player.tap("Use")
    player.pick("icicle", "Icicle Man")
    player.seat(2)
    player.place(1)
    assert "Dark Altar (deactivated)" in player.line()
    player.seat(1)
    assert "Icicle Man (reset)" in player.line()


def test_the_opponent_who_casts_a_spell_can_be_named(play):
    player = play("board.html?seats=3&sets=BMA,RMB&coins=3")
    player.build("Alchemist's Lab")
    player.seat(2)
    player.build("Dark Altar")
    player.tap("Use")
    player.pick("free", "Freeze")
    player.page.get_by_label("Used by").select_option("Player 1")
    player.place(1)
    expect(player.page.locator("#seats button").first).to_contain_text("Coins 5")


def test_a_stand_in_reads_as_part_of_the_question(play):
    player = play(address(line="Dark Altar"))
    player.tap("Build")
    player.pick("minib", "Any miniboss")
    expect(player.page.locator("#asked")).to_have_text("Build a miniboss?")


def test_a_spell_is_judged_for_each_moment_and_target_and_lasts_the_turn(play):
    player = play(address(line="Goblin Armory, Bottomless Pit"))
    player.tap("Use")
    player.pick("ann", "Annihilator")
    expect(player.page.locator("#strip .mark")).to_have_text(["no", "aim"])
    player.place(1)
    expect(player.row(1).locator(".detail")).to_contain_text("Trap")
    player.tap("Close")
    player.taps = 0
    player.tap("Use")
    player.pick("fai", "Fairy Fountain")
    player.page.get_by_label("Now is").select_option("Bait")
    assert player.expect_as_terminal()["verdict"] == "no"
    player.page.get_by_label("Now is").select_option("Build, until the reveal")
    player.place(2)
    assert player.taps == 3
    player.page.reload()
    expect(player.row(2).locator(".stat")).to_have_text("0 damage")
    expect(player.page.locator("#in-force")).to_contain_text("Fairy Fountain on slot 2")
    player.tap("Next turn")
    expect(player.row(2).locator(".stat")).to_have_text("1 damage")


def test_corrections_and_a_build_against_the_verdict(play):
    player = play(address(line=FOUR_ROOMS))
    player.place(2)
    player.tap("Correct", "Counters: one more")
    player.page.get_by_label("Level").select_option("Level Three")
    player.tap("Move up")
    player.place(4)
    player.tap("Deactivate")
    player.build("Robobas", at=2)
    player.tap("Build anyway")
    line = "Goblin Armory (counters: 1) + Spike@3, Dark Altar + Robobas (new), Open Grave, Bottomless Pit (deactivated)"
    assert player.line() == line
    player.tap("Seats and sets")
    typed = player.page.get_by_label("dungeon as a line")
    typed.fill("Goblin Armry")
    typed.press("Enter")
    expect(player.page.get_by_role("alert")).to_contain_text("Goblin Armry")
    assert player.line() == line


def test_six_seats_and_the_picker_keeps_to_the_sets_in_play(play):
    player = play(NEW_TABLE)
    player.tap("Seats and sets", *["Add a seat"] * 4)
    expect(player.button("Add a seat")).to_have_count(0)
    player.tap("Close the sheet", "Build")
    player.page.keyboard.type("gob")
    expect(player.page.locator(".picks b")).to_have_text(["Goblin Armory"])
    expect(player.page.locator("#seats button")).to_have_count(6)


def test_a_house_ruling_makes_a_judges_call_firm(play):
    player = play(address(line="Dark Altar + Spike (reset)", ask="promote", at=1))
    expect(player.headline).to_have_attribute("data-verdict", "unclear")
    player.page.get_by_role("link", name="Set a house ruling").first.tap()
    player.page.locator("#promote-after-reset").get_by_label("Yes", exact=True).check()
    player.page.go_back()
    expect(player.headline).to_have_attribute("data-verdict", "yes")
    expect(player.page.locator("#answer .notes")).to_contain_text(re.compile("house ruling", re.IGNORECASE))


# Presses buttons and picks from menus at random, with a seed.
FIDDLE = """([seed, taps]) => {
    const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
    const { engine, board: { game } } = bmref;
    const names = [...engine.cards.values()].map(({ name }) => name);
    const changes = new Set();
    for (let tap = 0; tap < taps; tap++) {
        const sheet = document.querySelector("dialog[open]");
        const search = sheet?.querySelector("[type=search]");
        if (search && random(4)) {
            search.value = names[random(names.length)].slice(0, 2);
            search.dispatchEvent(new Event("input"));
        }
        const parts = ["#dock", "#dock", "#dungeon", "#dungeon", "#answer", "#seats", "#under"];
        const within = sheet ?? document.querySelector(parts[random(parts.length)]);
        const controls = [...within.querySelectorAll("button, select, [type=checkbox]")];
        const control = controls[random(controls.length || 1)];
        if (control?.options) {
            control.selectedIndex = random(control.options.length);
            control.dispatchEvent(new Event("change"));
        } else control?.click();
        changes.add(game.state.did);
    }
    return changes.size;
}"""


@pytest.mark.parametrize("where", [NEW_TABLE, address(line=FOUR_ROOMS)], ids=["seats", "alone"])
def test_tapping_at_random_raises_no_error_and_leaves_a_table_that_reloads(play, where):
    player = play(where)
    assert player.page.evaluate(FIDDLE, [1, 300]) > 10
    line = player.line()
    player.page.reload()
    assert player.line() == line
