import re

from playwright.sync_api import expect

import bmref
from tests.browser.board import address
from tests.support import run


def ruling(page, dispute, answer, within="#house"):
    return page.locator(f"{within} fieldset[data-dispute={dispute}]").get_by_label(answer, exact=True)


def test_a_ruling_lasts_and_shows_beside_its_dispute_and_in_another_tab(visit):
    page = visit("disputes.html")
    other = page.context.new_page()
    other.goto(page.url)
    ruling(page, "equal-xp", "No").check()
    ruling(other, "promote-after-reset", "Yes", ".dispute").check()
    page.reload()
    for tab in (page, other):
        expect(ruling(tab, "equal-xp", "No", ".dispute")).to_be_checked()
        expect(ruling(tab, "promote-after-reset", "Yes")).to_be_checked()


def test_the_recommended_rulings_keep_yours_and_print_on_one_sheet(visit):
    page = visit("disputes.html")
    ruling(page, "equal-xp", "No").check()
    page.get_by_role("button", name="Recommended for the rest").click()
    questions = page.locator("[data-house]").count()
    expect(page.locator("#house-count")).to_have_text(f"{questions} of {questions} agreed.")
    expect(ruling(page, "equal-xp", "No")).to_be_checked()
    page.evaluate("window.print = () => {}")
    for paper in ("A4", "Letter"):
        page.get_by_role("button", name="Print").click()
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_the_rulings_that_a_site_was_built_with_are_the_starting_values(visit, home, tmp_path):
    run("house set promote-after-reset yes")
    bmref.build_site(tmp_path / "event")
    root, question = f"{(tmp_path / 'event').as_uri()}/", address(line="room + Spike (reset)", ask="promote")
    page = visit(question, root)
    expect(page.locator("#headline")).to_have_attribute("data-verdict", "yes")
    page.goto(f"{root}disputes.html")
    expect(ruling(page, "promote-after-reset", "Yes")).to_be_checked()
    ruling(page, "promote-after-reset", "Open").check()
    page.goto(root + question)
    expect(page.locator("#headline")).to_have_attribute("data-verdict", "unclear")
