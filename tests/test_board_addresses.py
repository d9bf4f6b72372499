"""An address of the board gets the answer of the command that it stands for."""

import re
from urllib.parse import urlencode

import pytest

from bmref.core.table.line import write_line
from bmref.core.verdicts.messages.by_key import MESSAGES
from tests.phone import Phone, board_data
from tests.support import run

FOUR = "room, room + miniboss, room, room"
ADDRESSES = [
    ({"line": FOUR, "card": "VOV-robobas"}, f'can build Robobas --dungeon "{FOUR}"'),
    (
        {"line": FOUR, "card": "VOV-robobas", "coins": 0, "phase": "bait", "built": 1},
        f'can build Robobas --dungeon "{FOUR}" --coins 0 --phase bait --built',
    ),
    (
        {"line": "Dark Altar + Negatron", "ask": "promote", "players": 4},
        'can promote --dungeon "Dark Altar + Negatron" --players 4',
    ),
    (
        {"line": "room + Spike, room", "ask": "build", "card": "VOV-robobas", "at": 2},
        'can build Robobas --dungeon "room + Spike, room" --at 2',
    ),
    ({"ask": "build", "card": "advanced room", "phase": "adventure"}, 'can build "advanced room" --phase adventure'),
    ({"ask": "cast", "card": "Annihilator", "step": "entering"}, "can cast Annihilator --step entering"),
    (
        {"ask": "activate", "card": "VOV-robobas", "level": 3, "phase": "bait"},
        "can activate Robobas --level 3 --phase bait",
    ),
    ({"ask": "activate", "line": "room + Robobas@3, room"}, 'can activate --dungeon "room + Robobas@3, room"'),
    (
        {"ask": "include", "card": "VOV-negatron", "players": 3, "sets": "BMA,VOV", "edition": 2023},
        "can include Negatron --players 3 --sets BMA,VOV --edition 2023",
    ),
    (
        {
            "ask": "adventure",
            "line": "Golem Factory, Open Grave",
            "hero": ["4", "6 + Goblin Suit"],
            "use": "Giant Size",
        },
        'resolve adventure --dungeon "Golem Factory, Open Grave" --hero 4 --hero "6 + Goblin Suit" --use "Giant Size"',
    ),
]


@pytest.mark.parametrize(("parameters", "command"), ADDRESSES)
def test_an_address_gets_the_answer_of_its_command(parameters, command):
    phone, wanted = Phone(urlencode(parameters, doseq=True)), run(f"{command} --json").json
    assert (phone.verdict, phone.headline) == (wanted["verdict"], wanted["headline"])
    shown = phone.terminal()
    assert (shown["headline"], shown["reasons"]) == (wanted["headline"], wanted["reasons"])
    if wanted.get("slots"):
        assert phone.marks() == {place["at"]: place["verdict"] for place in wanted["slots"]}


@pytest.mark.parametrize("line", ["Dark%20Altar,%20room%20+%20Spike", "Dark+Altar,room+%2B+Spike", "BMA009,room+Spike"])
def test_a_plus_that_is_typed_into_an_address_is_kept(line):
    phone = Phone(f"line={line}&ask=build&card=VOV-robobas&at=1")
    assert (write_line(phone.table.seats[0]), phone.verdict) == ("Dark Altar, room + Spike", "no")


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("card=VOV-robobas&room1=BMA009&room2=room&mini2=RMB055", "line="),
        ("line=Dark+Altar,room+Spike&card=VOV-robobas", "%2B"),
        ("line=room&card=VOV-robobas&at=3", "no slot 3"),
        ("line=room&ask=fly", "fly"),
        ("ask=build", "no card"),
        ("card=Nonesuch", "Nonesuch"),
        ("seats=9", "9"),
        ("line=room&coins=many", "many"),
        ("line=room&sets=vault2", "vault2"),
        ("enter=VOV-nonesuch", "VOV-nonesuch"),
    ],
)
def test_an_address_that_cannot_be_read_gets_no_ruling_and_changes_nothing(query, said):
    phone = Phone(query)
    assert phone.text("notices").startswith("This link gets no ruling.") and said in phone.text("notices")
    assert phone.verdict == "" and "table" not in phone.storage


def test_a_card_that_the_site_lacks_is_named_and_keeps_its_place():
    phone = Phone("line=VOV-not-here %2B Spike, Dark Altar")
    assert "VOV-not-here" in phone.text("notices") and len(phone.table.seats[0].stacks) == 2


def test_a_links_dungeon_takes_the_place_of_no_table():
    phone = Phone("line=room")
    assert phone.text("notices") == "" and "table" not in phone.storage  # it may be only an example
    phone.open("line=Dark Altar").tap("Coins: one more")
    phone.open("line=Open Grave").build("Golem Factory")
    assert "not saved" in phone.text("notices")
    phone.tap("Back to mine")
    assert write_line(phone.reload().table.seats[0]).startswith("Dark Altar")


def test_no_page_links_to_a_field_for_each_card(site):
    assert not [page.name for page in site.rglob("*.html") if re.search(r"board\.html\?[^\"]*room1", page.read_text())]


def test_every_rule_that_a_message_cites_is_shipped_to_the_board():
    cited = {message.rule for message in MESSAGES.values() if message.rule}
    assert len(cited) > 50 and cited <= board_data()["cited_rules"].keys()
