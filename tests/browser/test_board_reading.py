"""What the board says, as someone who has just opened the box reads it."""

from playwright.sync_api import expect

from tests.browser.board import NEW_TABLE, Player, address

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


def test_a_run_is_as_it_was_left_after_a_look_at_a_card_or_a_reload(visit):
    player = Player(page := visit(address(line="Goblin Armory, Bottomless Pit"), has_touch=True))
    player.tap("Hero", "8 Health", "+ Item")
    player.pick("gob", "Goblin Suit")
    player.tap("+ Use a Spell or a power")
    player.pick("ann", "Annihilator")
    asked = page.locator("#command").text_content()
    assert '--hero "8 + Goblin Suit" --use Annihilator' in asked

    player.place(1)
    page.locator("#sheet").get_by_role("link", name="Rulings").tap()
    page.wait_for_url("**/cards/*")
    page.go_back()
    expect(page.locator("#command")).to_have_text(asked)
    page.reload()
    expect(page.locator("#command")).to_have_text(asked)
    page.get_by_role("link", name="Guide", exact=True).tap()
    page.wait_for_url("**/guide.html")
    page.get_by_role("link", name="Board", exact=True).tap()
    expect(page.locator("#command")).to_have_text(asked)
    player.expect_as_terminal()


def test_a_question_is_dropped_once_another_tab_has_changed_the_table(visit):
    one = Player(visit(address(line="Dark Altar"), has_touch=True))
    board = one.page.url.partition("?")[0]
    one.tap("Hero", "4 Health")
    one.page.goto(board.replace("board.html", "guide.html"))
    other = Player(one.page.context.new_page())
    other.page.goto(board)
    other.build("Open Grave")
    one.page.goto(board)
    expect(one.headline).to_have_text("Built Open Grave")


def test_a_judge_comes_back_to_the_same_question_and_finds_it_firm(visit):
    player = Player(page := visit(address(line=ONE_UNCLEAR), has_touch=True))
    player.build("Robobas", at=1)
    page.get_by_role("link", name="Set a house ruling").tap()
    yes = page.locator("#miniboss-on-deactivated").get_by_label("Yes", exact=True)
    expect(yes).to_be_in_viewport()
    yes.check()
    page.go_back()
    expect(player.headline).to_have_text("Yes, on slot 1 or 2")
    expect(page.get_by_role("link", name="Your house ruling").first).to_be_in_viewport()


def test_the_turn_is_named_after_a_move(visit):
    player = Player(visit(NEW_TABLE, has_touch=True))
    player.tap("Next turn")
    player.build("Dark Altar")
    expect(player.page.locator("#asked")).to_have_text("Turn 1")
