"""Playing on the board, through the core's own calls. The expected values are model-labelled."""

from pathlib import Path
from random import Random

import pytest

from bmref.core.table.line import write_line
from tests.phone import Phone, game, label
from tests.support import run

THREE = ("Open Grave | Draculord", "Neanderthal Cave | King Croak (BMA003)", "Haunted Library | Cerebellus")


def lines(phone):
    return [write_line(seat).partition("|")[0].strip() for seat in phone.table.seats]


def to_the_run(phone, *heroes):
    phone.tap(*heroes)
    if phone.offers("No more"):
        phone.tap("No more")
    while phone.main["text"].endswith("builds"):
        phone.use(phone.regions["dock"][0]["parts"][0])
    phone.go_on("Bait")
    phone.use(phone.main)


def test_a_plain_turn_for_three_takes_twenty_taps_at_most():
    phone = game(*THREE)
    phone.taps = 0
    phone.tap("Cleric 4", "Fighter 6", "Mage 8")
    for name, room in (("Ann", "Succubus Spa"), ("Ben", "Golem Factory"), ("Cy", "Dark Laboratory")):
        phone.go_on(f"{name} builds")
        phone.pick(room)
        phone.place("new")
    phone.go_on("Bait")
    for name in ("Ann", "Ben", "Cy"):
        phone.go_on(f"{name}'s run")
        phone.go_on("Record")
    phone.go_on("End turn 1")
    assert phone.taps <= 20
    assert [seat.wounds for seat in phone.table.seats] == [1, 1, 1]
    assert phone.main["text"] == "Reveal Item 1 of 1"  # a tap on a Hero passes that over
    phone.tap("Log")
    assert "Ben builds Golem Factory" in phone.text()


def test_setup_asks_for_bosses_and_first_rooms_and_allows_no_spell():
    phone = Phone("seats=2&sets=BMA,VOV")
    for player, boss in (("Player 1", "Robobo"), ("Player 2", "Draculord")):
        phone.go_on(f"{player}'s boss")
        phone.tap(boss)
    phone.tap("Use")
    phone.pick("Motivation")
    assert phone.verdict == "no"
    phone.close()
    for player in ("Player 2", "Player 1"):
        phone.go_on(f"{player} builds")
        phone.pick("Open Grave")
        phone.place("new")
    phone.go_on("Begin turn 1")
    assert (phone.table.turn.number, [seat.coins for seat in phone.table.seats]) == (1, [3, 3])


def test_a_spell_carried_to_an_opponents_tab_stays_its_casters():
    phone = game(*THREE)
    phone.tap("Spells: one more", "Spells: one more", "Use")
    phone.pick("Freeze")
    phone.seat(2)
    assert phone.text("asked") == "Can Ann cast Freeze on Ben's dungeon?"
    phone.place(1)
    assert lines(phone)[1] == "Neanderthal Cave (deactivated)"
    assert phone.table.seats[0].spells == 1
    assert "Ann" in phone.headline


def test_a_run_is_stepped_with_every_seats_responses_and_keeps_them_through_a_look_and_a_reload():
    phone = game("Open Grave, Bottomless Pit, Dark Altar | Draculord", THREE[1])
    to_the_run(phone, "Cleric 8")
    assert "survives" in phone.headline and phone.offers("Kill it by destroying Bottomless Pit")
    phone.tap("Room by room", "Next room")
    assert not phone.offers("Ann: Bottomless Pit")
    phone.tap("+ Spell")
    phone.pick("Assassin")
    phone.tap("Ben", "Next room", "Ann: Bottomless Pit")
    phone.seat(2)
    assert "dies in" in phone.reload().headline
    phone.close()
    phone.reload().go_on("Ann's run")
    assert "Ben: Assassin while the Hero is in slot 1" in phone.text("answer-parts")
    assert "dies in" in phone.headline
    phone.go_on("Record")
    assert (phone.table.seats[0].souls, lines(phone)[0]) == (1, "Open Grave, Dark Altar")


def test_each_visit_to_a_room_is_a_step():
    phone = Phone("line=Golem Factory, Minotaur's Maze, Dark Altar&ask=adventure&hero=11")
    phone.tap("Room by room")
    steps = []
    while phone.offers("Next room"):
        phone.tap("Next room")
        where = next(part["text"] for part in phone.regions["answer-parts"] if part["is"] == "heading")
        steps.append((where.partition(",")[0], phone.rows()[1]["parts"][0]["parts"][1]["text"]))
    assert steps == [
        ("In Golem Factory", "−2\n9 left"),
        ("In Minotaur's Maze", "−2\n9 left"),
        ("In Golem Factory again", "−2 −2\n7 left"),
        ("In Minotaur's Maze again", "−2 −2\n7 left"),
        ("In Dark Altar", "−2 −2\n7 left"),
    ]
    phone.tap("‹ Back", "‹ Back", "+ Spell")
    phone.pick("Fear")
    assert "while the Hero is in slot 1 again" in phone.text("answer-parts")
    assert phone.terminal()["path"] == [1, 2, 1]


def test_the_main_button_follows_a_spell_that_forbids_or_grants_a_build():
    phone = game("Open Grave | Draculord", "Dark Altar, Golem Factory, Goblin Armory | Xyzax")
    phone.tap("Mage 6", "No more")
    phone.build("Succubus Spa")
    for spell, step in (("Motivation", "Ann builds"), ("Kobold Strike", "Bait")):
        phone.tap("Use")
        phone.pick(spell)
        phone.tap("Record")
        assert phone.main["text"] == step
    phone.tap("End turn")
    assert "Still to build" not in phone.text()


def test_a_run_with_a_judges_call_says_what_is_recorded():
    phone = game("Open Grave, Dark Altar | Draculord", THREE[1])
    to_the_run(phone, "Cleric 6")
    phone.tap("Room by room", "Next room", "Next room", "+ Spell")
    phone.pick("Annihilator")
    phone.tap("Ann", "Dark Altar")
    assert "Judge's call" in phone.headline and "“Record anyway” gives 1 Wound." in phone.text("answer-parts")
    phone.tap("Record anyway")
    assert phone.headline.endswith("Recorded with 1 Wound") and phone.table.seats[0].wounds == 1
    assert not phone.offers("Rule yes")


def test_undo_takes_back_a_step_that_was_passed_over_in_its_turn():
    phone = game(*THREE)
    phone.tap("No Item")
    assert phone.main["text"] == "Hero 1 of 3 arrives"
    phone.tap("Mage 6", "No more", "Ann passes")
    phone.go_on("Ben builds")
    phone.pick("Golem Factory")
    phone.place("new")
    phone.tap("Cy passes")
    offered = []
    for _ in range(6):
        phone.reload().tap("Undo")
        offered.append(phone.main["text"])
    arrivals = ["Hero 2 of 3 arrives", "Hero 1 of 3 arrives", "Reveal Item 1 of 1"]
    assert offered == ["Cy builds", "Ben builds", "Ann builds", *arrivals]
    assert phone.headline == "Undone: No Item is revealed"


def test_a_dungeon_that_is_typed_in_needs_no_first_room():
    phone = Phone("seats=2&sets=BMA")
    phone.type_line("Open Grave, Dark Altar | Draculord (souls: 8)")
    assert phone.main["text"] == "Player 2 builds"
    phone.seat(2)
    phone.type_line("Golem Factory | Xyzax")
    assert phone.main["text"] == "Begin turn 1"


def test_a_player_with_two_items_is_asked_which_to_turn_down():
    phone = game(*THREE[:2])
    for item in ("Extra Life", "Ice Rod"):
        phone.tap("Give this seat an Item")
        phone.pick(item)
    phone.go_on("Ann chooses")
    assert phone.sheet["title"] == "Turn which Item face down?"


def test_a_stand_in_that_leaves_a_count_of_rooms_open_is_asked_about():
    phone = Phone("line=Monster's Ballroom, room (damage: 1), Golem Factory&ask=adventure&hero=6")
    assert phone.verdict == "unclear"
    phone.choose("Slot 2: Monster or Trap", "Monster")
    assert (phone.verdict, lines(phone)) == ("yes", ["Monster's Ballroom, monster room (damage: 1), Golem Factory"])


def test_in_a_game_a_standing_warning_lies_under_the_dungeon():
    phone = game("Spawn Point | Draculord", THREE[1])
    assert "not among this game's sets" in phone.text("under") and not phone.text("notices")


def test_a_level_up_that_makes_opponents_choose_is_owed_and_settled():
    phone = game("room, room, room, room | Robobo", "Open Grave, Dark Altar | Draculord")
    phone.build("Golem Factory")
    assert "Ben must choose" in phone.text("answer-parts")
    phone.tap("Ben passes")
    phone.go_on("Ben chooses")
    assert "Ben, for Ann's Robobo, chooses" in phone.text()
    phone.tap("Dark Altar")
    assert lines(phone)[1] == "Open Grave" and not phone.table.owed
    assert "Ben loses Dark Altar." in phone.text("answer-parts")


def test_a_room_that_the_reveal_destroys_can_be_built_on_until_all_have_built():
    phone = game("room, room, room, room | Robobo", "Open Grave, Dark Altar | Draculord")
    phone.build("Golem Factory")
    phone.tap("Choose", "Dark Altar")
    phone.go_on("Ben builds")
    phone.pick("Succubus Spa")
    assert phone.marks() == {"new": "yes", 1: "yes", 2: "yes"} and "lost at the reveal" in str(phone.rows()[2])
    phone.place(2)
    assert phone.table.seats[1].built


def test_an_item_goes_to_the_oldest_hero_that_fits_or_waits_for_the_next():
    phone = game(*THREE)

    def turn(item, *heroes):
        phone.go_on("Reveal Item 1 of 1")
        phone.pick(item)
        phone.tap(*heroes, "End turn", "End it")
        return [hero.item and hero.item.name for hero in phone.reload().table.town]

    assert turn("Vorpal Blade", "Mage 4", "Mage 6") == [None, None] and phone.offers("Vorpal Blade")
    assert turn("Ice Rod", "Fighter 4", "Fighter 6") == ["Ice Rod", None, "Vorpal Blade", None]
    assert turn("Staff of Healing") == ["Ice Rod", None, "Vorpal Blade", None]
    phone.tap("Staff of Healing", "Give it to Fighter 6")
    assert (phone.headline, phone.table.town_items) == ("Fighter 6 takes Staff of Healing", ())


def test_a_use_is_told_with_what_its_number_counts():
    phone = game("Paywall | Draculord", THREE[1])
    to_the_run(phone, "Thief 8")
    phone.tap("Room by room", "Ben: Paywall", "2")
    assert "Ben: Paywall (the coins handed over this turn: 2)" in phone.text("answer-parts")


def test_only_the_spell_that_is_countered_is_listed_as_cancelled():
    phone = game("Open Grave, Golem Factory | Draculord", THREE[1])
    to_the_run(phone, "Cleric 8")
    for spell, user in (("Giant Size", "Ann"), ("Counterspell", "Ben"), ("Giant Size", "Ann")):
        phone.tap("+ Spell")
        phone.pick(spell)
        phone.tap(user)
    listed = [one["name"] for one in phone.controls() if one.get("look") == "remove"]
    assert ["(cancelled)" in text for text in listed] == [True, False, False]


def test_the_turn_is_not_ended_unasked_before_its_builds_and_bait():
    phone = game(*THREE[:2])
    phone.tap("Mage 6", "End turn")
    assert "Still to build: Ann and Ben" in phone.text() and "Bait" in phone.text() and phone.table.turn.number == 1
    phone.tap("End it")
    assert phone.table.turn.number == 2


def test_a_set_that_the_game_lacks_can_be_added_where_it_is_missed():
    phone = Phone("line=Dark Altar&sets=BMA,VOV&ask=build&card=Spike")
    assert phone.verdict == "no"
    phone.tap("Add Rise of the Minibosses to this game")
    assert phone.verdict == "yes"


def test_a_boss_that_two_players_take_is_pointed_out():
    phone = Phone("seats=2&sets=BMA")
    for _ in range(2):
        phone.go_on("Player")
        phone.pick("Xyzax")
    assert "Player 1 and Player 2 have the same boss" in phone.text("notices")


@pytest.mark.parametrize("room", ["Doppelganger Hive", "The Dreadmill", "Magipede"])
def test_a_depends_on_comes_with_the_control_that_settles_it(room):
    phone = Phone(f"line={room}&ask=adventure&hero=4")
    assert phone.verdict == "unclear"
    [control] = [one for one in phone.controls() if one["is"] == "menu"]
    phone.choose(label(control), "2")
    assert (phone.verdict, "dies" in phone.headline) == ("yes", True)


def test_those_who_are_out_and_the_winner_stay_marked():
    phone = game("| Draculord (souls: 9)", "| Xyzax (wounds: 4)", "| Gorgona")
    phone.seat(2)
    phone.tap("Wounds: one more")
    phone.tap("End turn", "End it")
    assert (phone.headline, phone.regions["headline"][0]["look"]) == ("Out of the game: Ben", "wound")
    for action, card in (("Build", "Open Grave"), ("Use", "Jeopardy")):
        phone.tap(action)
        phone.pick(card)
        assert (phone.verdict, phone.headline, phone.marks()) == ("no", "No: Ben is out of the game", {})
        assert "Seats and sets" in phone.text("answer-parts") and not phone.offers("Record")
    phone.close()
    phone.seat(1)
    phone.tap("Souls: one more", "End turn", "End it")
    phone.reload()
    assert (phone.text("asked"), phone.headline) == ("Game over", "Ann has won")
    assert "Ann Winner" in phone.text("seats") and "Ben Out" in phone.text("seats")
    phone.tap("Undo")
    assert "Winner" not in phone.text("seats")
    phone.tap("Redo")
    assert "Winner" in phone.text("seats")


def test_one_dungeon_needs_no_set_up_and_allows_one_promotion_a_turn():
    phone = Phone()
    for room in ("Dark Altar", "Goblin Armory"):
        phone.tap("+ Build a room here")
        phone.pick(room)
    phone.build("Spike", 1)
    phone.tap("End turn")
    assert phone.headline == "Turn 2 begins"
    for _ in range(2):
        phone.place(1)
        phone.tap("Promote")
    assert (phone.verdict, lines(phone)) == ("no", ["Goblin Armory + Spike@2, Dark Altar"])
    assert phone.terminal()["verdict"] == "no"


def test_a_no_gives_its_rule_and_can_be_overruled():
    phone = Phone("line=room%2BSpike,room&card=VOV-robobas")
    phone.place(2)
    assert "next to" in phone.text("dungeon") or "beside" in phone.text("dungeon")
    phone.tap("Build anyway")
    assert lines(phone) == ["room + Spike, room + Robobas (new)"]


def test_a_miniboss_that_is_discarded_unpaid_is_not_told_as_built():
    phone = game("Dark Altar | Draculord (coins: 0)", THREE[1])
    phone.build("Robobas", 1)
    if phone.offers("Build anyway"):
        phone.tap("Build anyway")
    assert "discarded" in phone.headline and phone.regions["headline"][0]["look"] == "no"


def test_a_line_that_gives_only_counts_keeps_the_boss():
    phone = game(*THREE)
    phone.type_line("Dark Altar | (coins: 2)")
    assert (phone.table.seats[0].boss.card.name, phone.table.seats[0].coins) == ("Draculord", 2)


def test_the_cards_can_be_corrected_by_hand():
    phone = game("Open Grave, Dark Altar | Draculord", THREE[1])
    phone.place(2)
    phone.tap("Correct", "Bonus: one more", "Put a miniboss here")
    phone.pick("Spike")
    phone.place(2)
    phone.tap("Correct", "Move up")
    assert lines(phone)[0] == "Dark Altar (damage: +1) + Spike, Open Grave"
    phone.tap("Mage 6", "Mage 6, in town", "Give it an Item", "Ice Rod", "Mage 6 with Ice Rod")
    phone.choose("It lies", "at Ben")
    assert [(hero.name, hero.item.name) for hero in phone.table.seats[1].entrance] == [("mage 6", "Ice Rod")]


def test_each_command_that_a_game_shows_makes_the_same_move_in_the_terminal(home):
    phone = game(*THREE)
    Path("table.json").write_text(phone.saved("table.json"))
    assert run("import table.json").status == 0
    phone.build("Succubus Spa")
    assert phone.terminal()["verdict"] == "yes"
    phone.tap("Use")
    phone.pick("Freeze")
    phone.seat(2)
    phone.place(1)
    assert phone.terminal()["verdict"] == "yes"
    assert [seat["line"] for seat in run("table --json").json["seats"]] == list(map(write_line, phone.table.seats))


@pytest.mark.parametrize("seed", range(4))
def test_tapping_at_random_raises_no_error_and_leaves_a_table_that_reloads(seed):
    random = Random(seed)
    full = "Boulder Ramp, Dizzygas Hallway + Robobas@3, Paywall, Bottomless Pit + Spike@2 | Robobo"
    phone = game(full, *THREE[:2]) if seed % 2 else Phone(f"line={full}".replace("+", "%2B"))
    for _ in range(150):
        control = random.choice(
            [one for one in phone.controls() if one["is"] != "file"] or [{"tap": "close", "is": ""}]
        )
        values = {
            "menu": random.randrange(len(control.get("options", "x"))),
            "tick": random.random() < 0.5,
            "field": random.choice(["", "Zed", "Open Grave, room + Spike | 700", "+1 damage"]),
            "search": random.choice("abcdfgmst"),
        }
        phone.use(control, values.get(control["is"]))
        if random.random() < 0.05:
            phone.close()
    table = phone.table
    assert phone.open().table.seats == table.seats
