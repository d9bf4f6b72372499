"""The board keeps to the turn that it shows, and says what a tap will do. The expected values are model-labelled."""

import json

import pytest

from bmref.core.page import question
from bmref.core.page.house import rule
from tests.box import site_data
from tests.phone import Phone, game, label, walk
from tests.support import run
from tests.test_board_data import enter, link_of, load
from tests.test_board_play import THREE, lines, to_the_run

SPIKED = "Open Grave + Spike, Dark Altar | Draculord (coins: 3)"


def after_bait():
    phone = game(SPIKED, THREE[1])
    to_the_run(phone, "Cleric 8")
    return phone


def cast(phone, spell, user):
    phone.tap("+ Spell")
    phone.pick(spell)
    phone.tap(user)


def use(phone, card):
    phone.tap("Use")
    phone.pick(card)


def is_warned(phone, phase):
    return (phone.headline, phone.regions["headline"][0]["look"]) == (f"Not now: only in the {phase} phase", "unclear")


def log(phone):
    return [entry.text for entry in phone.board.session.files.table.log()]


def test_a_build_spell_after_bait_gets_no_yes_and_says_what_it_would_take():
    phone = game(*THREE[:2])
    phone.build("Golem Factory")
    phone.tap("Ben passes", "Bait")
    phone.seat(2)
    use(phone, "Kobold Strike")
    assert is_warned(phone, "Build") and "Ann would lose Golem Factory." in phone.text("answer-parts")
    phone.tap("Record anyway")
    assert lines(phone)[0] == "Open Grave"
    assert phone.headline == log(phone)[-1] == "Ben: Kobold Strike (for the Build phase)"
    assert phone.regions["headline"][0]["look"] != "yes"


def test_an_adventure_spell_before_bait_gets_no_yes_unless_that_moment_is_asked_about():
    phone = game(*THREE[:2])
    use(phone, "Giant Size")
    assert is_warned(phone, "Adventure")
    phone.choose("Now is", "Adventure: at any step")
    assert phone.headline == "Yes"
    phone.close()
    use(phone, "Freeze")
    assert phone.headline.startswith("Yes")


@pytest.mark.parametrize(
    "taps", [("Build", "Golem Factory", "new"), ("+ Build a room here", "Golem Factory"), (1, "Promote")]
)
def test_a_build_or_promotion_after_bait_is_recorded_only_after_a_warning(taps):
    phone = after_bait()
    phone.close()
    before = phone.table
    for tap in taps:
        {"Golem Factory": phone.pick, "new": phone.place, 1: phone.place}.get(tap, phone.tap)(tap)
    assert is_warned(phone, "Build") and phone.table is before
    if not phone.offers("Record anyway"):
        assert "late" in phone.text("dungeon")
        phone.place("new")
    phone.tap("Record anyway")
    assert log(phone)[-1].endswith("(for the Build phase)")


def test_a_spell_in_a_run_asks_where_the_hero_is_if_that_changes_the_end():
    phone = after_bait()
    cast(phone, "Teleportation", "Ann")
    assert [label(one).partition(":")[0] for one in phone.controls()] == ["In Open Grave", "In Dark Altar"]
    phone.tap("In Dark Altar: The Hero dies")
    assert "dies" in phone.headline
    cast(phone, "Counterspell", "Ben")
    assert "survives" in phone.headline and "(cancelled)" in phone.text("answer-parts")
    phone.tap("Record")
    assert "Ann: Teleportation while the Hero is in slot 2 (cancelled). Ben: Counterspell" in log(phone)[-1]


def test_a_spell_that_is_tried_on_a_hero_asks_that_too():
    phone = after_bait()
    phone.close()
    use(phone, "Teleportation")
    phone.tap("Try it on a Hero", "In Dark Altar")
    assert "dies" in phone.headline


def test_a_room_that_an_earlier_response_rules_out_is_offered_and_gets_its_reason():
    phone = after_bait()
    cast(phone, "Assassin", "Ben")
    cast(phone, "Freeze", "Ben")
    assert phone.offers("Dark Altar")
    phone.tap("Open Grave")
    assert phone.verdict == "no" and "slot 1" in phone.text("answer-parts")


def test_a_recorded_move_is_not_to_be_made_again_in_the_terminal():
    phone = after_bait()
    assert "First save" in phone.text("terminal")
    phone.tap("Record")
    assert "already holds this move" in phone.text("terminal") and "First save" not in phone.text("terminal")


def test_the_log_names_rooms_and_levels():
    phone = game("room, room, room, room | Robobo", "Open Grave + Spike@2, Dark Altar | Draculord")
    phone.build("Golem Factory")
    phone.tap("Choose", "Dark Altar")
    assert log(phone)[-1] == phone.reload().headline == "Ben, for Ann's Robobo, chooses Dark Altar (slot 2)"
    phone.seat(2)
    phone.tap("Hero", "4 Health", "Kill it with Spike", "Record")
    assert "Ben: Spike's Level Two" in log(phone)[-1] and "@" not in log(phone)[-1]


def test_passes_go_with_the_table_and_are_in_its_log(home):
    phone = game(*THREE)
    phone.tap("Mage 6", "No more")
    earlier = phone.saved("table.json")
    phone.tap("Ann passes", "Ben passes", "Undo", "Redo")
    assert log(phone)[-2:] == ["Ann builds nothing", "Ben builds nothing"]
    (home.parent / "passed.json").write_text(later := phone.saved("table.json"))
    assert run("import", str(home.parent / "passed.json")).status == 0
    other = game(*THREE[:2])
    load(other, later)
    other.tap("Replace")
    for device in (phone, other, Phone(fragment="game", shared=link_of(phone))):
        assert device.main["text"] == "Cy builds"
    load(phone, earlier)
    phone.tap("Replace")
    assert phone.main["text"] == "Ann builds"
    phone.tap("Undo")
    assert phone.main["text"] == "Cy builds"


def test_the_tab_follows_the_turn_but_stays_on_a_move_just_made():
    phone = game(*THREE)
    phone.seat(3)
    shown = []
    for taps in (("Mage 6", "No more"), ("Ann passes",)):
        phone.tap(*taps)
        shown.append(phone.board.session.seat.name)
    phone.build("Golem Factory")
    assert [*shown, phone.board.session.seat.name] == ["Ann", "Ben", "Ben"]
    use(phone, "Motivation")
    phone.choose("Who uses it", "Cy")
    assert phone.text("asked") == "Can Cy cast Motivation?"


def test_nothing_is_said_twice():
    phone = game("Open Grave, Dark Altar, Golem Factory | Draculord", THREE[1])
    use(phone, "Motivation")
    in_sight = [part for part in phone.regions["answer-parts"] if part["is"] != "fold"]
    assert json.dumps(in_sight).count("one extra room") == 1
    phone.close()
    phone.tap("Hero", "11 Health", "+ Item")
    phone.pick("Ice Rod")
    phone.tap("Record")
    then = json.dumps([part for part in phone.regions["answer-parts"] if part.get("look") == "then"])
    assert then.count("Ice Rod") == 1 and "(3 times)" in then


def test_an_item_that_waits_shows_its_treasure():
    phone = game(*THREE)
    phone.tap("Reveal Item", "The Bomb")
    assert [part["icons"] for part in walk(phone.regions["town"]) if part["is"] == "treasure"] == [["thief"]]


def test_a_name_that_is_taken_is_refused_beside_it_and_past_the_closing_of_the_sheet():
    phone = game(*THREE)
    phone.tap("Seats and sets")
    phone.fill("Seat 3", "ann")
    assert "Two players are called" in phone.sheet["parts"][1]["text"]
    phone.close()
    assert "Two players are called" in phone.text("notices")


def test_a_ruling_on_no_judges_call_is_left_out_of_a_file_and_of_a_link():
    def house(**rulings):
        return {"format": "bmref-house", "version": 1, "rulings": {"no-such": "yes"} | rulings}

    phone = game(*THREE[:2])
    load(phone, json.dumps(house()))
    assert "Nothing changed" in phone.text() and '"no-such"' in phone.text()
    phone.fill("Load a file", json.dumps(house(**{"equal-xp": "no"})))
    assert phone.headline == """Loaded 1 house ruling. Left out, as no judge's call: "no-such"."""
    assert json.loads(phone.saved("house.json"))["rulings"] == {"equal-xp": "no"}
    link = link_of(phone).replace('"equal-xp"', '"no-such":"yes","equal-xp"')
    assert "comes with 1 house ruling," in Phone(fragment="game", shared=link).text("notices")


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ({"id": "VOV-x", "name": "Gloom Cellar", "room_type": "banana"}, "“room type” of Gloom Cellar is wrong"),
        ({"id": "VOV-x", "treasure": ["gold"]}, "“treasure” of card 1 is wrong"),
        ({"name": "Gloom Cellar"}, "“id” of Gloom Cellar is wrong"),
    ],
)
def test_a_damaged_card_is_named_with_its_field(card, said):
    phone = Phone()
    load(phone, json.dumps({"format": "bmref-cards", "version": 2, "sets": [], "cards": [card]}))
    assert said in phone.text() and "`" not in phone.text()


def test_forgetting_a_card_says_that_it_is_on_the_table():
    phone = game(*THREE[:2])
    enter(phone, "Gloom Cellar")
    phone.build("Gloom Cellar")
    phone.tap("Your data", "Forget Gloom Cellar")
    assert "Gloom Cellar is on the table" in phone.text()


def test_a_question_that_is_a_dispute_leads_to_it_and_to_the_house_ruling():
    referee = question.start(site_data(), rule({}, {}, {"miniboss-on-deactivated": "yes"}))
    beside = question.find(referee, "can a miniboss be built on a deactivated room?")["results"][1]
    assert beside["href"].endswith("#miniboss-on-deactivated") and beside["text"].startswith("Your house ruling")
    assert question.find(referee, "can a room be built on a deactivated room?")["results"][0]["kind"] == "Rule 4.13"
    missed = []
    for dispute in referee.catalogue.disputes():
        for text in filter(None, (dispute.title, dispute.house_question)):
            found = question.find(referee, text)
            if found["opensFirst"] and not found["results"][0]["href"].endswith(f"#{dispute.id}"):
                missed.append((text, found["results"][0]["title"]))
    assert missed == []
