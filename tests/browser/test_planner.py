import pytest
from playwright.sync_api import expect

import bmref


def test_it_gives_the_oracles_setup(visit):
    page = visit("planner.html")
    page.get_by_label("Vault of Villains").check()
    expect(page.locator("#headline")).to_have_text("No")
    expect(page.locator(".start")).to_be_hidden()
    page.get_by_label("The Next Level").check()
    page.select_option("[name=players]", "3")
    steps = [step.text for step in bmref.setup("tnl", "vov", players=3).steps]
    assert page.locator(".setup li > span:first-child").all_inner_texts() == steps
    expect(page.locator("#command")).to_have_text("bmref setup TNL VOV --players 3")


def test_five_players_get_the_answer_on_the_first_screen_with_the_inserts_names(visit):
    page = visit("planner.html?sets=base,vov&sets=hard+landing&players=5")
    expect(page.locator("#command")).to_have_text("bmref setup BMA VOV CRL --players 5")
    for part in ("#headline", ".start"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Hard Landing")).to_be_checked()
    for name in ("Negatron", "Istota", "Ponurak"):
        expect(page.locator(".setup li").first).to_contain_text(name)


@pytest.mark.parametrize(
    ("address", "named"), [("sets=BMA&players=7", "7"), ("sets=BMA&sets=vault2", "vault2"), ("edition=1999", "1999")]
)
def test_an_address_that_it_cannot_read_is_named_and_gets_no_answer(visit, address, named):
    page = visit(f"planner.html?{address}")
    expect(page.locator("#answer > .callout")).to_contain_text(f"“{named}”")
    expect(page.locator("#command")).to_have_count(0)
    page.get_by_label("The Next Level").check()
    expect(page.locator("#answer > .callout")).to_be_hidden()
    expect(page.locator("#command")).to_contain_text("TNL --players 2")
