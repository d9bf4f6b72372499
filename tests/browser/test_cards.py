"""The card browser."""

import pytest
from playwright.sync_api import expect

import bmref

pytestmark = pytest.mark.usefixtures("one_library")

BROKEN_WORDS = """(names) => names.filter((name) => [...name.textContent.matchAll(/[^\\s-]+/g)].some((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
})).map((name) => name.textContent)"""


def shown(page):
    return page.locator("#cards b").all_text_contents()


def found(query):
    return [card.name for card in bmref.search(query).cards]


def test_the_card_browser_agrees_with_search(visit):
    page = visit("cards.html")
    for state, query in [
        ("kind=room&treasure=mage&type=trap", "kind:room treasure:mage type:trap"),
        ("set=VOV&explorer=yes", "set:vov is:explorer"),
        ("damage=4&type=advanced", "damage>=4 is:advanced"),
        ("set=base", "set:base"),
        ("damage=0", "damage=0"),
        ("kind=hero&type=ordinary", "kind:hero is:ordinary"),
        ("does=deactivate&kind=room", "does:deactivate kind:room"),
        ("rank=epic", "is:epic"),
        ("type=trap&rank=advanced", "type:trap is:advanced"),
        ("set=BMA&set=TNL&kind=boss", "(set:bma or set:tnl) kind:boss"),
        ("Set=bma,crash+landing&kind=Room", "(set:bma or set:crl) kind:room"),
    ]:
        page.goto(f"{page.url.partition('?')[0]}?{state}")
        assert shown(page) == found(query) != [], state
        expect(page.locator("#unread")).to_be_hidden()


def test_a_part_of_the_address_that_no_filter_takes_is_named(visit):
    page = visit("cards.html?kind=boss&set=xyz&colour=red&kind=hero")
    expect(page.locator("#unread")).to_contain_text("set=xyz, colour=red, kind=hero")
    assert shown(page) == found("kind:boss")


def test_an_address_names_a_set_however_it_is_spelled(visit):
    assert shown(visit("cards.html?set=next-level")) == found("set:tnl")


def test_the_card_browser_keeps_its_state_in_the_address(visit):
    page = visit("cards.html")
    page.select_option("[name=kind]", "boss")
    page.select_option("[name=sort]", "xp")
    assert page.url.endswith("cards.html?kind=boss&sort=xp")
    page.reload()
    expect(page.locator("#cards b").first).to_have_text("Mirrax")
    page.locator("#clear").click()
    expect(page.locator("#count")).to_have_text("450 cards")


def test_the_boxes_that_you_own_are_remembered_and_a_link_does_not_change_them(visit):
    page = visit("cards.html")
    address, mine = page.url, found("set:vov or set:tnl")
    page.locator(".owned summary").click()
    page.get_by_label("Vault of Villains").check()
    page.get_by_label("The Next Level").check()

    page.goto(f"{address}?set=CRL")
    assert shown(page) == found("set:crl")
    page.locator("#clear").click()
    expect(page.locator("#count")).to_have_text(f"{len(mine)} cards")
    expect(page.locator("#elsewhere")).to_have_text(f"Show {450 - len(mine)} more in other boxes")
    page.locator("#elsewhere").click()
    page.reload()
    expect(page.locator("#count")).to_have_text("450 cards")
    page.goto(f"{address}?kind=boss")
    assert shown(page) == found("kind:boss")
    page.goto(address)
    assert shown(page) == mine

    page.locator(".owned summary").click()
    page.locator("#every-box").click()
    expect(page.locator("#count")).to_have_text("450 cards")
    page.goto(address)
    expect(page.locator("#count")).to_have_text("450 cards")


@pytest.mark.parametrize("view", ["", "?view=list"])
def test_a_tile_shows_what_the_card_does_and_clips_or_breaks_nothing_on_a_phone(visit, view):
    page = visit(f"cards.html{view}")
    expect(page.get_by_text("Each neighbouring Monster room gets +1 damage.")).to_be_visible()
    clipped = "tiles => tiles.filter((tile) => tile.scrollWidth > tile.clientWidth).map((tile) => tile.href)"
    assert page.locator(".tile").count() > 400
    assert page.locator(".tile").evaluate_all(clipped) == []
    assert page.locator(".tile b").evaluate_all(BROKEN_WORDS) == []
