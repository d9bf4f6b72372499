"""Addresses of the board, and the table that is kept on the device."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.board import NEW_TABLE, Player, address
from tests.support import run

RELEASED = "board.html?card=VOV-robobas&room1=BMA009&room2=BMA015&mini2=RMB055&room3=BMA010&room4=BMA027"
FOUR_ROOMS = "Dark Altar, Goblin Armory + Spike, Open Grave, Bottomless Pit"
# Each address, and the command that it stands for.
ADDRESSES = {
    RELEASED: f'can build Robobas --dungeon "{FOUR_ROOMS}"',
    f"{RELEASED}&coins=0&phase=bait&built=1": (
        f'can build Robobas --dungeon "{FOUR_ROOMS}" --coins 0 --phase bait --built'
    ),
    "board.html?room1=room&room3=advanced-mage-room&mini3=miniboss": (
        'can build miniboss --dungeon "room, advanced mage room + miniboss"'
    ),
    "board.html?ask=promote&room1=BMA009&mini1=VOV-negatron&players=4": (
        'can promote --dungeon "Dark Altar + Negatron" --players 4'
    ),
    "board.html?ask=promote&room1=BMA009&state1=deactivated&mini1=RMB055&level1=2&turn1=reset&boss=BMA001&leveled=1": (
        'can promote --dungeon "Dark Altar (deactivated) + Spike@2 (reset) | BMA001 (leveled)"'
    ),
    address(line="room + Spike, room", ask="build", card="VOV-robobas", at=2): (
        'can build Robobas --dungeon "room + Spike, room" --at 2'
    ),
    address(ask="build", card="advanced room", phase="adventure"): 'can build "advanced room" --phase adventure',
    address(ask="cast", card="Annihilator", step="entering"): "can cast Annihilator --phase adventure --step entering",
    address(ask="activate", card="VOV-robobas", level=3, phase="bait"): "can activate Robobas --level 3 --phase bait",
    address(ask="activate", line="room + Robobas@3, room"): 'can activate --dungeon "room + Robobas@3, room"',
    address(ask="include", card="VOV-negatron", players=3, sets="BMA,VOV", edition=2023): (
        "can include Negatron --players 3 --sets BMA,VOV --edition 2023"
    ),
    address(ask="adventure", line=FOUR_ROOMS, hero=["4", "6 + Goblin Suit"]): (
        f'resolve adventure --dungeon "{FOUR_ROOMS}" --hero 4 --hero "6 + Goblin Suit"'
    ),
}


def go(page, where):
    page.goto(page.url.split("board.html")[0] + where)


def test_an_address_gets_the_whole_answer_of_its_command(visit):
    player = Player(visit("board.html"))
    for where, command in ADDRESSES.items():
        go(player.page, where)
        answer, shown = run(f"{command} --json").json, player.page.locator("#answer").text_content()
        assert player.expect_as_terminal()["headline"] == answer["headline"], where
        for text in [*(said["text"] for said in answer["reasons"] + answer["warnings"]), *answer["assumed"]]:
            assert text in shown, where


def test_released_addresses_at_random_agree_with_the_command_that_they_show(visit, cards):
    random, player = Random(1), Player(visit("board.html"))

    def pick(kind):
        return random.choice([card.id for card in cards if card.kind == kind])

    for _ in range(10):
        fields = {"card": pick(random.choice(("room", "miniboss"))), "boss": pick("boss")}
        for n in range(1, random.randint(1, 5) + 1):
            fields |= {f"room{n}": pick("room"), f"state{n}": random.choice(("", "", "deactivated", "face-down"))}
            fields |= random.choice(({}, {f"mini{n}": pick("miniboss"), f"level{n}": random.randint(1, 3)}))
        go(player.page, address(**fields))
        assert player.marks() == {str(place["at"]): place["verdict"] for place in player.expect_as_terminal()["slots"]}


@pytest.mark.parametrize(
    ("where", "deciding"),
    [(RELEASED.replace("robobas", "negatron"), "5 players"), (f"{RELEASED}&coins=0", "discard")],
)
def test_what_decides_a_verdict_stands_beside_it(visit, where, deciding):
    page = visit(where)
    expect(page.locator("#headline")).to_be_in_viewport(ratio=1)
    expect(page.locator("#answer .notes li", has_text=deciding)).to_be_in_viewport(ratio=1)


def test_a_card_that_the_site_lacks_is_named_and_a_stand_in_keeps_its_place(visit):
    player = Player(visit("board.html?room1=VOV-not-here&mini1=RMB055&room2=BMA009", has_touch=True))
    player.build("Open Grave")
    player.page.reload()
    expect(player.page.locator("#notices")).to_contain_text("VOV-not-here")
    assert player.line() == "Open Grave (new), room + Spike, Dark Altar"


def test_a_bad_link_names_its_fault_and_changes_nothing(visit):
    player = Player(visit(address(line="Dark Altar")))
    for where, named in [
        (address(line="room, room, room, room, room, room"), "5 slots"),
        (address(line="room", ask="build", card="room", at=3), "no slot 3"),
        (address(line="room", players=7), "“7”"),
        (address(card="VOV-not-here"), "VOV-not-here"),
        ("board.html#table=eyJ0YWJsZSI6", "cut short"),
    ]:
        go(player.page, where)
        expect(player.page.locator("#notices")).to_contain_text(named)
        expect(player.page.locator("#board .mark")).to_have_count(0)
        assert player.line() == "Dark Altar"


def test_a_shared_link_becomes_the_table_only_where_there_is_none(visit):
    host = Player(visit(NEW_TABLE, has_touch=True))
    host.build("Dark Altar")
    host.tap("Share")
    link = "board.html#" + host.page.get_by_label("Link").input_value().partition("#")[2]

    newcomer = Player(visit(link))
    go(newcomer.page, "board.html")
    assert newcomer.line() == host.line()

    playing = Player(visit(address(line="Open Grave"), has_touch=True))
    go(playing.page, link)
    expect(playing.page.locator("#visit")).to_be_visible()
    playing.tap("Coins: one more", "Back to mine")
    assert playing.line() == "Open Grave"
    go(playing.page, link)
    playing.tap("Replace mine")
    playing.page.reload()
    assert playing.line() == host.line()
    playing.tap("Undo")
    assert playing.line() == "Open Grave"


def test_two_tabs_do_not_undo_each_other(visit):
    one = Player(visit(address(line="Dark Altar"), has_touch=True))
    other = Player(one.page.context.new_page())
    other.page.add_init_script(
        "addEventListener('storage', (event) => window.asleep && event.stopImmediatePropagation())"
    )
    other.page.goto(one.page.url)
    one.build("Open Grave")
    expect(other.row(1)).to_contain_text("Open Grave")
    other.page.evaluate("window.asleep = true")
    one.build("Bottomless Pit")
    other.tap("Coins: one more")
    expect(other.page.locator("#notices")).to_contain_text("Another tab")
    other.tap("Coins: one more")
    expect(one.page.get_by_role("group", name="Coins")).to_contain_text("1")
    assert one.line() == other.line() == "Bottomless Pit (new), Open Grave, Dark Altar"


def test_where_storage_is_refused_it_says_so_and_works_on(visit):
    player = Player(visit("board.html", has_touch=True))
    player.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })")
    player.page.reload()
    player.build("Dark Altar")
    player.build("Open Grave")
    player.tap("Undo")
    expect(player.page.locator("#notices")).to_contain_text("will not store your table")
    assert player.line() == "Dark Altar (new)"


@pytest.mark.parametrize(
    ("stored", "said", "kept_as"),
    [
        ('{"version": 2, "value": {}}', "newer version", "bmrefTable"),
        ('{"version": 1, "val', "set aside", "bmrefTableDamaged"),
        ('{"version": 1, "value": {"now": {"table": 5}}}', "set aside", "bmrefTableDamaged"),
    ],
)
def test_what_it_cannot_read_from_the_device_is_not_lost(visit, stored, said, kept_as):
    player = Player(visit("board.html", has_touch=True))
    player.page.evaluate("(stored) => localStorage.bmrefTable = stored", stored)
    player.page.reload()
    expect(player.page.locator("#notices")).to_contain_text(said)
    player.build("Dark Altar")
    assert player.page.evaluate("(key) => localStorage[key]", kept_as) == stored


def test_a_table_of_version_1_opens_in_a_build_that_lacks_one_of_its_cards(visit):
    stacks = [
        {"slot": 1, "rooms": [{"card": "VOV-gone", "identity": 1}], "miniboss": {"card": "RMB055", "identity": 2}}
    ]
    game = {"players": None, "sets": [], "edition": "classic", "house": {}, "guessed": ["players", "sets", "edition"]}
    table = {
        "version": 1, "game": game, "seats": [{"stacks": stacks}], "turn": {}, "resolved": [], "identities": 2,
        "kept": False,
    }  # fmt: skip
    player = Player(visit("board.html"))
    stored = json.dumps({"version": 1, "value": {"now": {"table": table, "town": []}, "past": []}})
    player.page.evaluate("(stored) => localStorage.bmrefTable = stored", stored)
    player.page.reload()
    expect(player.page.locator("#notices")).to_contain_text("VOV-gone")
    assert player.line() == "room + Spike"
