import random

from playwright.sync_api import expect

import bmref


def findings(page):
    expect(page.locator("#pair h3")).to_be_visible()
    return page.locator(".findings li > span:first-child").all_inner_texts()


def test_the_picker_gives_the_terminals_pair_at_an_address_that_can_be_shared(visit):
    page = visit("cards/BMA046.html")
    assert page.evaluate("Object.keys(bmref.core)") == []
    page.get_by_label("With another card").fill("spike")
    page.keyboard.press("Enter")
    assert findings(page) == [finding.text for finding in bmref.pair("Freeze", "Spike").findings]
    page.locator(".levels a", has_text="1").click()
    expect(page.locator(".findings li")).to_have_count(len(bmref.pair("Freeze", "Spike@1").findings))
    assert page.url.endswith("cards/BMA046.html?with=RMB055&with-level=1#with")
    page.reload()
    assert findings(page) == [finding.text for finding in bmref.pair("Freeze", "Spike@1").findings]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.goto(page.url.replace("RMB055", "NO-SUCH-CARD"))
    expect(page.locator("#pair .callout")).to_contain_text("does not have")


def test_this_devices_cards_and_house_rulings_count(visit):
    page = visit("cards/BMA045.html?with=BMA016")
    expect(page.locator(".findings .mark")).to_have_text("Unclear")
    pit = {"id": "VOV-ogre-pit", "name": "Ogre Pit", "set": "VOV", "kind": "room", "room_type": "monster", "damage": 2}
    stored = {
        "house": {"format": "bmref-house", "version": 1, "rulings": {"rescue-by-removal": "no"}},
        "cards": {"format": "bmref-cards", "version": 2, "sets": [], "cards": [pit]},
    }
    page.evaluate(
        "files => Object.entries(files).map(([name, file]) => bmref.stored.write({[name]: JSON.stringify(file)}))",
        stored,
    )
    page.get_by_label("With another card").fill("ogre pit")
    page.keyboard.press("Enter")
    expect(page.locator("#pair h3")).to_contain_text("Fear and Ogre Pit")
    expect(page.locator(".findings .mark")).to_have_text("No")


def test_the_page_and_the_terminal_agree_on_a_seeded_sample_of_pairs(visit, cards, one_library):
    rng, able = random.Random(4), [card.id for card in cards if card.abilities]
    pairs = [rng.sample(able, 2) for _ in range(80)]
    page = visit("cards/BMA043.html?with=BMA027")
    assert findings(page)
    drawn = page.evaluate(
        """pairs => {
          const core = bmref.core.question, pairing = core.start_pairing(bmref.data, {});
          return pairs.map(([id, other]) => core.pair_view(pairing, id, [["with", other]]));
        }""",
        pairs,
    )
    for (one, other), parts in zip(pairs, drawn, strict=True):
        found = bmref.pair(one, other)
        listed = [reason["text"] for part in parts if part["is"] == "list" for reason in part["parts"]]
        assert (parts[0]["text"], listed) == (found.headline, [finding.text for finding in found.findings])
