"""What the board says, as someone who has just opened the box reads it."""

from playwright.sync_api import expect

from tests.browser.board import Player, address

ONE_UNCLEAR = "Open Grave (deactivated), Jackpot Stash"


def test_alone_is_said_only_when_every_other_place_is_a_no(visit):
    player = Player(visit(address(line=ONE_UNCLEAR, ask="build", card="miniboss")))
    assert player.marks() == {"new": "no", "1": "unclear", "2": "yes"}
    assert player.expect_as_terminal()["headline"] == "Yes, on slot 2"


def test_a_heros_path_counts_down_its_health(visit):
    page = visit(address(line="Open Grave, Jackpot Stash", ask="adventure", hero=4))
    expect(page.locator("#strip .mark small")).to_have_text(["2 left", "1 left"])
    page = visit(address(line="Open Grave, Jackpot Stash", ask="adventure"))
    expect(page.locator("#strip .mark small")).to_have_text(["2 in all", "3 in all"])


def test_the_command_stays_off_the_first_screen(visit):
    page = visit(address(line="Open Grave"))
    expect(page.locator("#command")).to_be_visible()
    expect(page.locator("#terminal")).not_to_be_in_viewport()


def test_bosses_and_items_are_offered_untyped_and_go_by_their_names(visit):
    player = Player(visit("board.html?seats=2&sets=BMA,THK&coins=0", has_touch=True))
    player.place("boss")
    player.pick("", "King Croak")
    expect(player.row("boss").locator("b")).to_have_text("King Croak")
    expect(player.row("boss").locator(".type")).to_contain_text("BMA003")
    player.tap("Hero", "4 Health", "+ Item")
    player.pick("", "Staff of Healing")
    player.tap("Seats and sets")
    expect(player.page.locator("#sheet summary")).to_have_text("Sets: Boss Monster, Tools of Hero-Kind")
