import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bmref
from tests.browser.conftest import DropsHtml, Unreliable, hosting, serving
from tests.test_import import add_nasty_cards

KINDS_OF_PAGE = [
    "index.html", "search.html?q=goblin", "cards.html?set=VOV", "cards.html?kind=item&view=list",
    "cards/VOV-robobas.html", "cards/BMA025.html", "cards/BMA043.html", "cards/TNL112.html", "cards/THK014.html",
    "cards/VOV-ponurak.html", "sets.html", "sets/VOV.html", "planner.html?sets=BMA&sets=VOV&sets=CRL&players=5",
    "rules.html", "rules/minibosses.html", "glossary.html", "rulings.html", "disputes.html", "guide.html", "aid.html",
    "board.html?card=BMA026&line=room,BMA022%2BVOV-negatron,RMB029,BMA009(deactivated),room|BMA001",
    "turn.html", "learn.html", "downloads.html", "about.html", "404.html",
]  # fmt: skip


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


# The dark theme changes only colours, so it is tried on fewer pages. test_board.py tries the board in it.
DARK = ("search", "cards.html?set", "cards/VOV-robobas", "turn")
THEMED = [(page, "light") for page in KINDS_OF_PAGE]
THEMED += [(page, "dark") for page in KINDS_OF_PAGE if page.startswith(DARK)]


# axe is slow on a long page, so of the parts that differ only in their text and addresses it gets the first few.
DROP_REPEATS = """() => {
    const seen = {};
    for (const part of document.querySelectorAll("main :is(article, li, .dispute, .ruling)")) {
        const shape = [part, ...part.querySelectorAll("*")].map((e) => `${e.tagName}.${e.getAttribute("class")}`);
        const key = [...new Set(shape)].sort().join();
        seen[key] = (seen[key] ?? 0) + 1;
        if (seen[key] > 3) part.remove();
    }
}"""


@pytest.mark.parametrize(("address", "theme"), THEMED)
def test_a_page_is_accessible_and_fits_a_phone(visit, served, address, theme):
    # axe reads the style sheet again, which it can do only over HTTP.
    page = visit(address, served, color_scheme=theme, service_workers="block")
    if address.startswith("search"):
        page.wait_for_selector("#results a")
    assert not scrolls_sideways(page)
    page.evaluate(DROP_REPEATS)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_every_kind_of_page_opens_from_a_file_and_fits_a_phone_with_text_twice_the_size(visit, site):
    page = visit("index.html")
    too_wide = []
    for address in KINDS_OF_PAGE:
        page.goto(f"{site.as_uri()}/{address}")
        expect(page.locator(".too-old")).to_be_hidden()
        for size in ("100%", "130%", "200%"):
            page.add_style_tag(content=f"html {{ font-size: {size} }}")
            too_wide += [(address, size)] * scrolls_sideways(page)
        assert page.locator("#q").bounding_box()["width"] > 150, address
    assert too_wide == []


def test_a_browser_that_is_too_old_is_told_so(visit):
    page = visit("guide.html")
    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.get_by_text("iOS or Safari 16.4")).to_be_visible()


def test_no_kind_of_page_is_left_out(site):
    tested = {re.sub(r"/.*|\?.*", "", address) for address in KINDS_OF_PAGE}
    assert tested == {path.relative_to(site).parts[0] for path in site.rglob("*.html")}


def test_it_reads_without_javascript(visit):
    page = visit("cards.html", java_script_enabled=False)
    expect(page.locator("#cards > li:visible")).to_have_count(450)
    page.get_by_role("link", name="Robobas").click()
    expect(page.get_by_text("1 coin to promote")).to_be_visible()


def test_the_theme_switch_lasts(visit):
    page = visit("index.html", color_scheme="light")
    page.get_by_role("button", name="Switch between").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 17, 29)")


def test_the_player_aid_prints_on_one_sheet(visit):
    page = visit("aid.html", color_scheme="dark")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_a_users_text_stays_text(visit, home, tmp_path):
    add_nasty_cards()
    bmref.add("W" * 200, set="vov", kind="room", text="W" * 500)
    bmref.build_site(tmp_path / "mine")
    root, id = f"{(tmp_path / 'mine').as_uri()}/", bmref.card("<script>alert(1)</script>").cards[0].id
    expect(visit(f"cards/{id}.html", root).locator("h1")).to_have_text("<script>alert(1)</script>")
    expect(visit("search.html?q=script+alert", root).locator("#results b").first).to_have_text(
        "<script>alert(1)</script>"
    )
    expect(visit(f"board.html?line={id}", root).locator(".strip")).to_contain_text("<script>alert(1)</script>")
    assert not scrolls_sideways(visit(f"cards/{bmref.card('W' * 200).cards[0].id}.html", root))


def test_a_missing_page_at_any_depth_leads_back(visit, site):
    with serving(site) as root:
        page = visit("cards/deep/nothing.html", root, service_workers="block")
        expect(page.locator(".logo")).to_have_css("display", "flex")
        page.get_by_role("link", name="entrance").click()
        assert page.url == f"{root}index.html"


def test_offline_after_one_visit_and_a_rebuild_replaces_the_copy(visit, site, home, tmp_path):
    out = shutil.copytree(site, tmp_path / "www/bmref")
    with serving(out) as root:
        page = visit("index.html", root)
        expect(page.locator("#offline")).to_be_visible(timeout=60_000)
        [first] = page.evaluate("caches.keys()")
        bmref.add("Test Imp", set="vov", kind="miniboss", explorer=False)
        bmref.build_site(out)
        page.reload()
        expect(page.get_by_text("451 Boss Monster cards")).to_be_visible()
        page.evaluate("""async (first) => {
            await (await navigator.serviceWorker.ready).update();
            for (let tries = 0; tries < 600 && await caches.has(first); tries++)
                await new Promise((go) => setTimeout(go, 100));
        }""", first)  # fmt: skip
        assert first not in page.evaluate("caches.keys()")
    # The server is gone now.
    page.goto(f"{root}cards/VOV-test-imp.html")
    expect(page.locator("h1")).to_have_text("Test Imp")
    page.goto(f"{root}board.html?card=VOV-test-imp&line=room")
    expect(page.locator("#headline")).to_have_text("Yes, on slot 1 alone")
    page.goto(root)
    page.locator("#q").fill("ligers den")
    expect(page.locator("#results b").first).to_have_text("Liger's Den")


def test_offline_on_a_host_that_drops_html(visit, site):
    with hosting(site, DropsHtml) as host:
        page = visit("guide.html", host.root)
        assert page.url == f"{host.root}guide"
        expect(page.locator("#offline")).to_be_visible(timeout=60_000)
        host.emptied = True  # it now answers 404 to everything
        page.goto(f"{host.root}cards/BMA009.html")
        expect(page.locator("h1")).to_have_text("Dark Altar")
    # The server is gone now.
    for address, heading in [
        (f"{host.root}aid.html", "player aid"),
        (f"{host.root}cards", "Cards"),
        (f"{host.root}rules/minibosses#miniboss-adjacent", "Minibosses"),
        (host.root, "Settle it"),
        (host.root.rstrip("/"), "Settle it"),
    ]:
        page.goto(address)
        expect(page.locator("h1")).to_contain_text(heading)
        expect(page.locator(".logo")).to_have_css("display", "flex")


def test_a_save_that_is_cut_short_goes_on_from_there(visit, site):
    with hosting(site, Unreliable) as host:
        host.broken = ["turn.html"]
        page = visit("about.html", host.root)
        for _ in range(600):
            if host.asked.count("turn.html") > 1:
                break
            page.wait_for_timeout(100)
        host.broken = []
        page.reload()
        expect(page.locator("#offline")).to_be_visible(timeout=60_000)
        assert host.asked.count("turn.html") > 2
        assert host.asked.count("cards/BMA009.html") == 1


def test_the_points_to_agree_on_print_on_one_sheet_of_two_sides(visit):
    page = visit("disputes.html")
    page.add_style_tag(content=".to-agree ~ *, footer { display: none }")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 2


def test_the_worked_dungeon_opens_on_the_board(visit):
    page = visit("turn.html")
    page.get_by_role("link", name="Open it on the board").last.click()
    expect(page.locator("main")).to_contain_text(
        "Dizzygas Hallway, Golem Factory + Robobas@2, Goblin Armory | Cleopatra"
    )
