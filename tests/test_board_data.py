"""What the board stores, loads and shares. browser-v1.json was captured from the first release in a browser."""

import base64
import json
from pathlib import Path

import pytest

from bmref.core.page import board, house, planner, question
from bmref.core.table.line import write_line
from tests.box import site_data
from tests.phone import Phone, game, walk
from tests.support import ROOT, run

FIXTURES = ROOT / "tests" / "fixtures"
FIRST = json.loads((FIXTURES / "browser-v1.json").read_text("utf-8"))
FIRST_LINES = [
    "Boulder Ramp (new), Dizzygas Hallway + Robobas@2, Bottomless Pit | Draculord (coins: 3) (souls: 1) (wounds: 0)",
    "Gloom Hall, Goblin Armory (deactivated) / Dark Altar | Robobo (coins: 3) (souls: 3) (wounds: 1)",
    "advanced mage trap room (damage: 4) | 700 (coins: 3) (souls: 0) (wounds: 0)",
]
TWO = ("Open Grave | Draculord", "Dark Altar | Xyzax")
JUDGES_CALL = "line=room %2B Spike (reset)&ask=promote"


def lines(phone):
    return [write_line(seat) for seat in phone.table.seats]


def enter(phone, name, damage="2", effect=""):
    phone.open("enter=new")
    phone.fill("Name", name)
    phone.choose("Damage", damage)
    phone.choose("Advanced", "No")
    phone.fill("What it does", effect)
    phone.tap("Save the card")


def load(phone, text):
    phone.tap("Your data")
    phone.fill("Load a file", text)


def link_of(phone):
    phone.tap("Share")
    text = phone.sheet["parts"][0]["text"]
    phone.close()
    return text


def test_what_the_first_release_stored_opens_whole_and_is_left_in_place():
    phone = Phone(storage=dict(FIRST["game"]))
    assert FIRST["game"].items() <= phone.storage.items()
    phone = Phone(storage={name: phone.storage[name] for name in ("table", "house", "cards", "board")})
    table, session = phone.table, phone.board.session
    assert lines(phone) == FIRST_LINES and [seat.name for seat in table.seats] == ["Ann", "Ben", "Cy"]
    assert ([h.name for h in table.town], [h.name for h in table.seats[0].entrance]) == (["mage"], ["thief", "cleric"])
    assert (table.turn.phase, session.index, table.seats[0].built) == ("adventure", 1, True)
    assert [effect.name for effect in table.resolved] == ["Freeze"]
    assert session.files.house.rulings == {"equal-xp": "yes", "tiebreak-who": "no"}
    assert [card.name for card in session.files.cards.cards] == ["Gloom Hall", "Тень", "Home Pit"]
    assert table.seats[1].stacks[0].top.taught
    undone = []
    while phone.offers("Undo"):
        phone.tap("Undo")
        undone.append(phone.headline)
    assert (len(undone), undone[0], undone[6]) == (15, "Undone: Ann took 1 Soul", "Undone: Ann built Boulder Ramp")
    assert lines(phone) == [""]


def test_the_first_releases_single_dungeon_and_links_open():
    assert lines(Phone(storage=dict(FIRST["one dungeon"]))) == ["Goblin Armory + Spike (new), Dark Altar"]
    shared = base64.b64decode(FIRST["links"]["game"].removeprefix("table=")).decode()
    phone = Phone(fragment="table", shared=shared)
    phone.tap("Make it mine")
    assert lines(phone.open()) == FIRST_LINES and len(phone.table.town) == 3
    assert phone.table.seats[1].stacks[0].top.taught


@pytest.mark.parametrize("name", ["table", "house", "cards"])
def test_what_cannot_be_read_from_the_device_is_not_lost(name):
    def change_all(stored):
        phone = Phone(storage={name: stored})
        said = phone.text("notices")
        enter(phone, "Imp Pit")
        phone.build("Imp Pit")
        phone.tap("Your data")
        phone.choose("May Level Three", "Yes")
        return said, phone.storage

    said, storage = change_all("{]")
    assert "damaged" in said and storage[f"{name}-damaged"] == "{]" and json.loads(storage[name])
    newer = json.dumps({"format": f"bmref-{name}", "version": 99})
    said, storage = change_all(newer)
    assert "newer" in said and storage[name] == newer


def test_any_damage_to_the_first_releases_table_is_said_and_breaks_nothing():
    stored = json.loads(FIRST["game"]["bmrefTable"])
    stored["value"]["past"] = []
    table = stored["value"]["now"]["table"]
    for part in (table, table["seats"][0], table["seats"][0]["stacks"][1], table["resolved"][0]):
        for key in list(part):
            kept, part[key] = part[key], [[7]]
            assert "damaged" in Phone(storage={"bmrefTable": json.dumps(stored)}).text("notices"), key
            part[key] = kept


def test_a_new_game_asks_once_and_is_then_saved():
    phone = game(*TWO)
    phone.open("seats=4&sets=BMA")
    assert len(phone.reload().table.seats) == 2
    phone.tap("Start it")
    assert len(phone.reload().table.seats) == 4 and phone.sheet is None
    phone.tap("Undo")
    assert len(phone.table.seats) == 2


def test_the_three_files_go_to_the_terminal_and_come_back(home):
    phone = game(*TWO)
    enter(phone, "Imp Pit", effect="+1 damage to adjacent rooms")
    phone.build("Imp Pit")
    phone.open(JUDGES_CALL).tap("Rule yes")
    phone.open()
    for name in ("my-cards.json", "house.json", "table.json"):
        Path(name).write_text(phone.saved(name))
        assert run("import", name).status == 0
    assert run("table build Ben", "Imp Pit", "--at", "new").status == 0
    assert run("table --json").json["seats"][0]["damage"] == 5
    other = Phone()
    for name in ("my-cards.json", "house.json", "table.json"):
        load(other, "\ufeff" + (home / name).read_text("utf-8"))
    assert lines(other)[1].startswith("Imp Pit (new), Dark Altar")
    assert other.open(JUDGES_CALL).verdict == "yes"


def test_a_table_of_the_terminals_first_version_loads_after_asking():
    phone = game(*TWO)
    before = lines(phone)
    load(phone, (FIXTURES / "table-v1.json").read_text("utf-8"))
    assert "Your table" in phone.text() and lines(phone) == before
    phone.tap("Replace")
    assert lines(phone) != before
    phone.tap("Undo")
    assert lines(phone) == before


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("not json", "not JSON"),
        ("[]", "no table.json"),
        (None, "5 MB"),
        ('{"format": "bmref-table", "version": 2, "table": {"seats": 3}}', "damaged"),
        ('{"format": "bmref-house", "version": 7}', "newer"),
        ('{"format": "bmref-cards", "version": 2, "sets": [], "cards": [{"id": "../x"}]}', "damaged"),
    ],
)
def test_a_bad_file_or_link_changes_nothing_and_says_why(text, said):
    phone = Phone("line=Dark Altar")
    before = {name: phone.storage.get(name) for name in ("table", "house", "cards")}
    load(phone, text)
    assert said in phone.text()
    assert "This link gets no ruling" in phone.open(fragment="game", shared=text).text("notices")
    assert {name: phone.storage.get(name) for name in before} == before


def test_a_friends_link_is_ruled_with_their_cards_and_rulings_and_replaces_nothing_unasked():
    friend, mine = Phone(), Phone()
    enter(friend, "Imp Pit", "5")
    enter(friend, "Not In Play")
    friend.type_line("Imp Pit + Spike (reset)")
    friend.open("ask=promote&line=room %2B Spike (reset)").tap("Rule no")
    link = link_of(friend.open())
    assert "Not In Play" not in link
    enter(mine, "Imp Pit", "1")
    stored = dict(mine.storage)
    mine.open(fragment="game", shared=link)
    mine.tap("Hero", "6 Health")
    assert "dies" in mine.headline and mine.board.session.files.house.rulings == {"promote-after-reset": "no"}
    mine.tap("Make it mine")
    assert "Your card Imp Pit: its damage" in mine.text() and mine.storage["cards"] == stored["cards"]
    mine.tap("Replace")
    assert mine.open().table.seats[0].stacks[0].top.damage == 5
    fresh = Phone(fragment="game", shared=link)
    assert "1 house ruling and 1 card" in fresh.text("notices") and not fresh.storage.keys() & {"house", "cards"}
    fresh.tap("Make it mine")
    assert lines(fresh.open()) == lines(friend) and "promote-after-reset" in fresh.storage["house"]


def test_a_link_is_short_and_opens_at_the_same_step():
    phone = game(*TWO)
    phone.tap("Mage 6")
    link = link_of(phone)
    assert "Open Grave" not in link and "health" not in link and "stacks" not in link
    other = Phone(fragment="game", shared=link)
    assert other.table == phone.table and other.offers("Thief 8")


def test_the_list_of_house_rulings_is_not_drawn_again_by_an_answer():
    phone = Phone(fragment="data")

    def folds():
        return [part["text"] for part in phone.sheet["parts"] if part["is"] == "fold"]

    before = folds()
    phone.choose("May a Hero with lethal damage", "Yes")
    assert folds() == before and "1 of " in phone.text()


def test_a_card_with_no_page_is_shown_on_the_board():
    phone = Phone()
    enter(phone, "Imp Pit", effect="like Goblin Armory")
    phone.open(f"show={json.loads(phone.storage['cards'])['cards'][0]['id']}")
    assert (phone.sheet["title"], phone.offers("Change it")) == ("Imp Pit", True) and "+1 damage" in phone.text()


def test_a_tab_follows_another_and_keeps_its_question_only_for_the_same_table():
    phone = Phone(JUDGES_CALL)
    phone.storage |= house.rule(phone.storage, {}, {"promote-after-reset": "yes"})
    phone.show(board.follow(phone.board, phone.storage, False))
    assert phone.verdict == "yes"
    Phone(storage=phone.storage).build("Open Grave")
    phone.show(board.follow(phone.board, phone.storage, True))
    assert "Another tab" in phone.text("notices") and phone.board.session.asked is None
    assert lines(phone)[0].startswith("Open Grave")


def test_the_command_carries_the_house_ruling_that_it_rests_on(home):
    phone = Phone(JUDGES_CALL)
    assert phone.verdict == "unclear"
    phone.tap("Rule no")
    assert phone.verdict == phone.terminal()["verdict"] == "no"


def test_the_planner_follows_the_devices_house_rulings():
    def said(texts):
        view = planner.plan(site_data(), texts, [["sets", "BMA,VOV,CRL"], ["players", "3"]])
        return " ".join(part.get("text", "") for part in walk(view["regions"]["answer"]))

    assert "house ruling" not in said({})
    ruled = said(house.rule({}, {}, {"explorer-2-4": "yes"}))
    assert "by your house ruling" in ruled and "bmref house set explorer-2-4 yes" in ruled


def test_the_form_survives_a_reload_joins_phrases_and_gives_each_name_its_own_id():
    phone = Phone("enter=new")
    phone.fill("Name", "Тень")
    phone.tap("Add a phrase")
    phone.choose("What happens", "Damage: +1 damage to adjacent")
    phone.choose("How much", "+2")
    phone.tap("Add it")
    phone.reload()
    phone.tap("Add a phrase")
    phone.choose("What happens", "Coins")
    phone.choose("When", "when a hero dies")
    phone.tap("Add it")
    assert "Read as: Each neighbouring Monster room gets +2 damage. When a Hero dies" in phone.text()
    phone.tap("Save the card")
    assert "Keep them in a file" in phone.text("notices")
    enter(phone, "Свет")
    assert len({card["id"] for card in json.loads(phone.saved("my-cards.json"))["cards"]}) == 2
    assert "Keep them in a file" not in phone.text("notices")
    enter(phone, "Imp Pit", effect="frobnicate")
    assert phone.text().count("That is not understood") == 1 and "bmref" not in phone.text()
    assert phone.sheet["parts"][-1]["text"] == "Not saved: mend “What it does”."


def test_a_half_entered_card_is_kept_while_another_is_entered():
    phone = Phone("enter=new")
    phone.fill("Name", "Imp Pit")
    phone.open("enter=VOV-negatron").fill("What its Level One does", "+3 damage")
    phone.close()
    phone.tap("Build")
    phone.fill("Card name", "Bat Den")
    phone.tap("Enter a missing card", "Save the card")
    assert phone.open("enter=new").control("Name")["value"] == "Imp Pit"
    phone.tap("Discard", "Your data", "Finish Negatron")
    assert phone.reload().control("What its Level One does")["value"] == "+3 damage"
    phone.tap("Save the card", "Your data")
    assert not phone.offers("Finish")


def test_cards_with_an_effect_that_is_not_understood_replace_nothing():
    phone = Phone()
    enter(phone, "Imp Pit", effect="like Goblin Armory")
    phone.type_line("Imp Pit")
    stored, link = phone.storage["cards"], link_of(phone)
    load(phone, stored.replace("like Goblin Armory", "explode"))
    assert "Imp Pit is not taken in" in phone.text() and not phone.offers("Replace")
    phone.open(fragment="game", shared=link.replace("like Goblin Armory", "explode")).tap("Make it mine")
    assert "Imp Pit is not taken in" in phone.text("notices") and phone.storage["cards"] == stored


def test_a_full_history_is_stored_whole_as_its_oldest_steps_fall_out(monkeypatch):
    monkeypatch.setattr("bmref.core.table.history.MAX_UNDO", 3)
    phone = Phone("line=Dark Altar")
    for tap in [*["Coins: one more"] * 5, "Undo", "Undo", "Redo", "Souls: one more", "Souls: one more"]:
        phone.tap(tap)
        assert Phone(storage=dict(phone.storage)).board.session.mine == phone.board.session.mine


def test_a_blank_vault_card_can_be_filled_in():
    phone = Phone("enter=VOV-negatron")
    phone.fill("What its Level One does", "+3 damage")
    phone.tap("Save the card")
    assert "dies" in phone.open("line=Dark Altar %2B Negatron&ask=adventure&hero=4").headline


def test_the_search_box_marks_no_yes_and_opens_no_result_for_a_question_that_it_cannot_answer(one_library):
    referee = question.start(site_data(), {})
    pair = list(walk(question.find(referee, "Counterspell and Freeze")["top"]))
    assert any(part["is"] == "reason" for part in pair) and not any(part["is"] == "mark" for part in pair)
    nearest = question.find(referee, "how many coins does a dragon eat for breakfast")
    assert "Nothing matches all of that" in nearest["notes"][0] and not nearest["opensFirst"]
