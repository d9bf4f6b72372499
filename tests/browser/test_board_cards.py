"""An owner's cards on the board."""

import json

from playwright.sync_api import expect

import bmref
from bmref import paths
from bmref.store.data import read_phrases
from bmref.store.teaching.teacher import Teacher
from tests.browser.board import Player, address
from tests.support import run


def test_a_card_entered_in_the_picker_rules_and_goes_to_the_terminal(visit, home, tmp_path):
    player = Player(page := visit(address(line="Golem Factory"), has_touch=True))
    player.place("new")
    page.keyboard.type("<b>War Drum</b>")
    player.tap("Enter a missing card", "Mage: one more")
    for label, option in [
        ("Type", "Trap"), ("Advanced", "No"), ("Damage", "1"), ("Effect", "+1 damage to adjacent monster rooms"),
        ("Change", "+3"),
    ]:  # fmt: skip
        page.get_by_role("combobox", name=label, exact=True).select_option(option)
    player.tap("Save the card")
    page.reload()
    expect(player.row(1).locator("b")).to_have_text("<b>War Drum</b>")
    player.tap("Hero", "6 Health", "Your cards")
    with page.expect_download() as saving:
        player.tap("Save to a file")
    saving.value.save_as(tmp_path / "cards.json")
    assert run("import", str(tmp_path / "cards.json")).status == 0
    answer = player.expect_as_terminal()
    assert (answer["damage"], answer["dies_at"]) == ([1, 5], 2)
    for said in answer["warnings"]:
        expect(page.locator("#answer")).to_contain_text(said["text"])


def test_an_export_loads_and_a_bad_file_changes_nothing(visit, home, tmp_path):
    bmref.add("Test Imp", set="vov", kind="miniboss", effect1="+2 Damage;  +1 thief", effect2="like Robobas@2")
    bmref.add("Test Den", set="House Cards", kind="room", damage="*", effect="when built: gain 1 coin")
    bmref.add("Negatron", level1="My wording.")
    exported = run("export is:mine --format json").out
    player = Player(page := visit("board.html", has_touch=True))
    player.tap("Your cards")
    for content, said in [
        (b"name,kind", "not JSON"),
        (json.dumps({"cards": [{"name": "A", "set": "VOV", "kind": "room", "damage": "x"}]}).encode(), "no damage"),
        (exported.encode("utf-16"), "Loaded 2 cards. Left out 1 that this site has already. The effect of Test Den"),
    ]:
        assert page.evaluate("bmref.board.ownCards.entries()") == []
        page.get_by_label("Load from a file").set_input_files(
            {"name": "mine.json", "mimeType": "application/json", "buffer": content}
        )
        expect(page.locator("#sheet [role=status]")).to_contain_text(said)
    page.goto(page.url + address(line="Dark Altar + Test Imp@2", ask="adventure").removeprefix("board.html"))
    assert player.expect_as_terminal()["treasure"]["thief"] == 2
    expect(player.row(1).get_by_role("img")).to_have_accessible_name("Treasure: cleric, cleric, thief, thief")
    (tmp_path / "again.json").write_text(page.evaluate("bmref.board.ownCards.asFile()"), "utf-8")
    assert "0 added, 0 changed, 2 unchanged" in run("import", str(tmp_path / "again.json")).out


def test_every_phrase_teaches_the_page_what_it_teaches_the_terminal(visit, cards):
    taught = visit("board.html").evaluate("""() => ["room", "boss", "spell", "miniboss"].flatMap((kind) => {
        const { phrases, ownCards } = bmref.board;
        return ownCards.effectColumns(kind).flatMap((column) => {
            const level = phrases.levelOf(column);
            const texts = [
                ...phrases.offersFor(kind, column).phrases.map((phrase) => phrases.write(phrase, phrase.example)),
                ...phrases.models(kind, level).slice(0, 5).map(({ id }) => `like ${id}${level ? `@${level}` : ""}`),
            ];
            const cardWith = (text) => ownCards.cardOf({ id: "X", name: "X", kind, [column]: text });
            return texts.map((text) => [kind, column, text, cardWith(text)]);
        });
    })""")
    teacher = Teacher(read_phrases(paths.DATA), cards)
    assert len(taught) > 150
    for kind, column, text, card in taught:
        expected = teacher.read(text, column, kind)
        got = [(a["sentence"], a["declared"], a["ongoing"], [e["verb"] for e in a["does"]]) for a in card["abilities"]]
        verbs = [[type(effect).__struct_config__.tag for effect in ability.does] for ability in expected]
        assert got == [(a.sentence, a.declared, a.ongoing, v) for a, v in zip(expected, verbs, strict=True)], text


def test_a_shared_link_carries_the_owners_cards_that_are_on_the_table(visit):
    def names(player):
        return [entry["name"] for entry in player.page.evaluate("bmref.board.ownCards.entries()")]

    host = Player(visit("board.html", has_touch=True))
    for name in ("Test Cellar", "Test Crypt"):
        host.tap("Clear")
        host.place("new")
        host.page.keyboard.type(name)
        host.tap("Enter a missing card")
        for label, option in [("Advanced", "No"), ("Damage", "2"), ("Effect", "when used: +1 damage")]:
            host.page.get_by_role("combobox", name=label, exact=True).select_option(option)
        host.tap("Save the card")
    host.tap("Share")
    shared = "#" + host.page.get_by_label("Link").input_value().partition("#")[2]

    newcomer = Player(visit(f"board.html{shared}", has_touch=True))
    newcomer.page.goto(newcomer.page.url.partition("#")[0])
    expect(newcomer.row(1).locator(".stat")).to_have_text("2 damage")
    assert names(newcomer) == ["Test Crypt"]

    playing = Player(visit(address(line="Open Grave"), has_touch=True))
    link = playing.page.url.partition("?")[0] + shared
    playing.page.goto(link)
    expect(playing.row(1)).to_contain_text("Test Crypt")
    playing.tap("Back to mine")
    assert names(playing) == []
    playing.page.goto(link)
    playing.tap("Replace mine")
    playing.page.reload()
    assert (playing.line(), names(playing)) == (host.line(), ["Test Crypt"])
