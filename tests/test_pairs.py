"""What two cards do to each other. tests/cases/pairs.toml has more, by relation."""

import random

import pytest

import bmref
from bmref.api.records import stored_records
from bmref.core.questions.pairs import scene
from bmref.core.questions.pairs.amounts import amount, used_twice
from bmref.core.questions.pairs.pair import RELATIONS, pair_of, relate
from bmref.core.questions.pairs.values import Piece, Setting
from bmref.store.database import with_library
from tests.support import run

pytestmark = pytest.mark.usefixtures("one_library")

# What each published ruling on several cards says of them, as (actor, relation, other, verdict). Model-labelled.
# One that is about something no relation asks, such as the order of two effects, has no claim.
CLAIMS = {
    "r-5bf3e0d9": [("BMA043", "cancel", "BMA025", "no"), ("TNL062", "cancel", "BMA025", "yes")],
    "r-2cf36c7f": [("BMA043", "cancel", "TNL031", "no"), ("TNL062", "cancel", "TNL031", "yes")],
    "r-3cc96b64": [("BMA043", "cancel", "TNL008", "no")],
    "r-ea340f27": [("BMA047", "damage", "TPU008", "yes"), ("BMA015", "damage", "TPU008", "yes")],
    "r-012bbc83": [("BMA049", "block", "BMA007", "yes"), ("BMA049", "block", "BMA003", "yes")],
    "r-99a60f9e": [("TNL062", "cancel", "TNL031", "yes"), ("TNL062", "block", "TNL022", "yes")],
    "r-bc74bfb5": [("THK019", "save", "BMA027", "no"), ("THK019", "damage", "BMA027", "yes")],
    "r-0a5a2540": [
        ("TNL021", "build-on", room, verdict)
        for room, verdict in (("TNL013", "yes"), ("TNL054", "yes"), ("TNL026", "no"))
    ],
    "r-b5f45bf3": [
        ("RMB019", "build-on", room, verdict)
        for room, verdict in (("RMB013", "yes"), ("RMB052", "yes"), ("RMB026", "no"))
    ],
    "r-3b4d4fed": [
        ("BMA013", "build-on", room, verdict)
        for room, verdict in (("BMA009", "yes"), ("BMA038", "yes"), ("BMA016", "no"))
    ],
    "r-5750134c": [("BMA040", "damage", "BMA027", "yes"), ("BMA041", "save", "BMA027", "no")],
    "r-c2f2dad9": [("TNL001", "block", "BMA051", "not yes")],
    "r-e726029c": [("BMA017", "trigger", "BMA053", "not yes")],
    "r-ee0d62e5": [("BMA051", "block", "TNL069", "not yes")],
    "r-ecd83f1b": [("TNL070", "block", "BMA050", "not yes")],
    "r-6dc93125": [("TNL045", "block", "TNL067", "not yes")],
    "r-4ada5798": [("BMA043", "cancel", "BMA009", "no")],
    "r-8551a9bb": [("TNL000", "target", "KSA001", "yes")],
    **{id: [] for id in ("r-09370cc3", "r-cf5e061c", "r-c6018f5b", "r-d383e3fe")},
}


def verdicts(pair, actor, relation):
    return {finding.verdict for finding in pair.findings if (finding.actor, finding.relation) == (actor, relation)}


def test_every_published_ruling_on_two_cards_is_shown_and_agrees_with_the_findings(cards):
    names = {card.id: card.name for card in cards}
    rulings = {r.id: r for card in cards for r in card.rulings if len({names[id] for id in r.cards}) > 1}
    assert rulings.keys() == CLAIMS.keys()
    for id, ruling in rulings.items():
        assert ruling in bmref.pair(*ruling.cards[:2]).rulings
        for actor, relation, other, verdict in CLAIMS[id]:
            assert {actor, other} <= set(ruling.cards)
            found = verdicts(bmref.pair(actor, other), actor, relation)
            assert "yes" not in found if verdict == "not yes" else found == {verdict}, (ruling.question, found)


def test_each_command_shows_what_its_finding_rests_on(cards, rules, monkeypatch):
    answers = {}
    real = scene.Shown.__init__

    def remembered(shown, answer, command):
        real(shown, answer, command)
        answers[command] = answer

    monkeypatch.setattr(scene.Shown, "__init__", remembered)
    able, rng = [card for card in cards if card.abilities], random.Random(21)
    pairs = [rng.sample(able, 2) for _ in range(120)]
    findings = [finding for one, other in pairs for finding in bmref.pair(one.id, other.id).findings]
    findings += [*bmref.pair("RMB049", "RMB058").findings, *bmref.pair("BMA016", "RMB025").findings]
    for both in ("Lamia,Wild Monster", "Calabeza,Robobas", "Fetid Beast,Wild Monster", "Antifreeze,Freeze"):
        findings += bmref.pair(*both.split(",")).findings
    findings += bmref.pair("Freeze", "Spike@2", edition="2023").findings
    assert {finding.relation for finding in findings} == RELATIONS.keys()
    for finding in findings:
        assert finding.rule in rules and finding.text.endswith((".", "!"))
        if finding.command.startswith("bmref card "):  # the discard pile is no part of the table
            assert run(finding.command.removeprefix("bmref "), "--json").status == 0
            continue
        pasted, answer = run(finding.command.removeprefix("bmref "), "--json").json, answers[finding.command]
        assert (pasted["verdict"], pasted["headline"]) == (answer.verdict, answer.headline), finding.command
        if finding.relation in ("target", "build-on", "build-beside"):
            assert pasted["verdict"] == finding.verdict
        if finding.relation == "trigger" and finding.verdict != "unclear":
            assert any(event["card"] == finding.actor for event in pasted["then"]) >= (finding.verdict == "yes")


@pytest.mark.parametrize(
    ("one", "other", "said"),
    [
        ("Dizzygas Hallway", "Blockpile Puzzle", "from 5 to 7, when it is directly right of Dizzygas Hallway."),
        ("Robobas", "Annihilator", "Robobas's Level One makes Annihilator work on Monster rooms too"),
        ("Mageseeker", "Fear", "Mageseeker's Level Two can cancel Fear."),
        ("Mageseeker@1", "Fear", "Not at Level One."),
        ("Goblin Suit", "Giant Size", "stops the extra damage of Giant Size too"),
        ("Golem Factory", "Monster's Ballroom", "Golem Factory raises the damage of Monster's Ballroom by 1"),
        ("Darkling Lair", "The Prince", "Darkling Lair deals 3 damage to The Prince."),
        ("Fear", "Bottomless Pit", "Fear can save a Hero from Bottomless Pit, if it resolves first."),
        ("Cave-In", "Brainsucker Hive", "Brainsucker Hive is not set off when its player casts Cave-In"),
        ("Eclipse", "The Smashinator", "Eclipse is set off when its player uses The Smashinator"),
        ("Paddywhack", "Trophy Room", "Paddywhack's Level Two is set off by Trophy Room."),
        ("Secret Map", "Golem Factory", "when another Hero at the entrance shares a treasure with it."),
        ("Smash!", "Archer", "deals 2 damage to Archer."),
        ("Megaworm Burrow", "Paywall", "Megaworm Burrow may be used on Paywall"),
        ("Krypta widm", "Open Grave", "Whether Krypta widm may be built on Open Grave depends on"),
        ("Power Leech", "Minotaur's Maze", "from 0 to 2"),
        ("Pet Monster", "Bom-Boy Factory", "does not deactivate Bom-Boy Factory"),
        ("Freeze", "Draculord", "a boss is not one"),
        ("Shining Armor", "Lightning Bolt", "Lightning Bolt! cannot be cast on a Hero carrying Shining Armor"),
        ("Antifreeze", "Frostbat Cave", "undoes Frostbat Cave: it reactivates the room"),
        ("RMB005", "Spike", "who comes in at Level Two."),
        ("Calabeza", "Robobas", "may promote Robobas with no coin"),
        ("Lamia", "Wild Monster", "Lamia is set off by the room that Wild Monster builds."),
        ("Beast Menagerie", "BMA003", "Beast Menagerie is set off by the room that King Croak"),
        ("Dr. Deadly", "Wild Monster", "is not set off by the room that Wild Monster builds: it waits for a Trap"),
        ("Archer", "Killa", "Archer spares the Hero the extra damage of Killa"),
        ("Oculus", "Spike", "when a Hero dies in the room that has Spike."),
        ("Oculus", "Ambush", "if that kills a Hero in a room with a miniboss."),
        ("Cave-In", "Spike", "With no room left beneath, Spike is discarded."),
        ("Freeze", "Giant Size", "keeps Giant Size from being cast on a room that it has deactivated."),
        ("Freeze", "Giant Size", "stops the extra damage of Giant Size"),
        ("Pause", "Boulder Ramp", "Pause can save a Hero from Boulder Ramp"),
        ("Jeopardy", "Magipede", "Jeopardy changes the damage of Magipede"),
        ("Cerebellus", "Elemental Generator", "raises the damage of Elemental Generator by 2"),
        ("Zoning Board", "Neanderthal Cave", "cannot put an Advanced room on Neanderthal Cave"),
        ("Fetid Beast", "Wild Monster", "keeps the room that Wild Monster grants from being built next to it."),
        ("Meddling Kids!", "Minion Clinic", "raises the damage of Minion Clinic by taking its text away"),
        ("Sabotage!", "Golem Factory", "from dealing damage, if its caster's minibosses outnumber"),
        ("Heist", "Secret Stash", "if it resolves second."),
        ("Elicon", "Secret Stash", "does not change the treasure that Secret Stash adds"),
        ("Respawn", "Digicron Library", "Digicron Library is set off when its player casts Respawn, if its condition"),
        ("Icicle Man@2", "Cheat Code", "Cheat Code takes the text of its room away first."),
        ("Burial Mound", "Ice Rod", "while its user has it face-down."),
        ("Trap Master", "Icicle Man@3", "Recommended: Trap Master does not keep Icicle Man's Level Three from"),
        ("Trap Master", "Icicle Man@2", "Recommended: Trap Master does not keep Icicle Man's Level One from"),
        ("Trap Master", "Icicle Man", "Level One from working on that Hero, while Level Two is not showing."),
        ("Trap Master", "Shrooman Aviary", "Shrooman Aviary cannot be used on Trap Master"),
        ("Trap Master", "Antimagic Zone", "keeps Antimagic Zone from being used"),
        ("Trap Master", "All-Seeing Eye", "keeps All-Seeing Eye from being used"),
        ("Haunted Cavern", "BMA056", "while that Hero waits at its user's entrance."),
        ("Energy Bow", "BMA056", "while that Hero waits at an opponent's entrance."),
        ("Beast Menagerie", "Beast Menagerie", "when its player builds a second Beast Menagerie."),
        ("Boulder Ramp", "Boulder Ramp", "may destroy a second Boulder Ramp as its price"),
        ("The Prince", "Ambush", "if that kills The Prince."),
        ("Blast Box", "Ambush", "if that kills that Hero."),
        ("Smash!", "Spike", "may be cast on a Hero in the room that has Spike"),
        ("Recycling Center", "Blockpile Puzzle", "Recycling Center is set off by Blockpile Puzzle"),
        ("Cursed Tomb", "Blockpile Puzzle", "if that destroys Cursed Tomb."),
        ("Sorcerobe School", "Hydra's Mire", "when Hydra's Mire destroys itself, if that uncovers"),
        ("Kaw'nee", "BMA056", "once it has been scored."),
        ("Vampire Bordello", "BMA081", "once it has been scored as a Wound."),
        ("Orcish Smithy", "Demigod", "may attach an Item to Demigod"),
        ("Dark Altar", "Counterspell", "Dark Altar may take Counterspell from the discard pile."),
        ("Crash Site", "Bottomless Pit", "cannot take Bottomless Pit from the discard pile"),
        ("Boots of Jumping", "Minotaur's Maze", "keeps Minotaur's Maze from working on a Hero that skips it."),
        ("Greg", "Golem Factory", "Greg can raise the damage of Golem Factory by 1"),
        ("Fear", "Spellslime Pit", "Fear can raise the damage of Spellslime Pit by 1"),
        ("Flame of Achoom", "Dragon's Nest", "keeps Dragon's Nest from working on that Hero."),
        ("Annihilator", "Trash Compactor", "That is lost when a Hero survives it."),
        ("Super Magnet", "Draculord", "disregard the treasure of Draculord"),
        ("Imp Hoard", "Cursed Well", "Imp Hoard is set off when an opponent uses Cursed Well."),
        ("Torix Uz'Kali", "Shrooman Aviary", "is set off when a player uses Shrooman Aviary."),
        ("Imp Temple", "Elder Portal", "is set off when its player uses Elder Portal."),
        ("Celestial Map", "Alien Excavator", "if that uncovers Celestial Map."),
        ("Monster Academy", "Laser Drill", "is set off by a Hero's Laser Drill"),
        ("Brainsucker Hive", "Paddywhack@3", "Level Three, if that kills a Hero in its room."),
        ("Dragon Graveyard", "Minion Clinic", "Dragon Graveyard is set off by Minion Clinic."),
    ],
)
def test_a_finding_says_what_it_needs(one, other, said):
    assert any(said in finding.text for finding in bmref.pair(one, other).findings)


@pytest.mark.parametrize(
    ("one", "other", "said"),
    [
        ("Jarin", "BMA080", "Jarin can change a player's Souls"),
        ("Druid", "Dark Laboratory", "Dark Laboratory can change the Spells in hand"),
        ("Healing Tank", "Killa", "Healing Tank can change a player's Wounds"),
        ("Hellcow", "Power Leech", "which rooms are first, last or side by side"),
        ("Motivation", "Dr. Deadly", "which rooms are built"),
        ("Dark Laboratory", "Trophy Room", "Dark Laboratory is one of the rooms that Trophy Room counts"),
        ("Meteorite", "Alien Ooze", "Meteorite can change a room's treasure"),
        ("Kobold Strike", "Traitor", "Kobold Strike can change what may be built"),
        ("Gorgona", "Extra Life", "whether a Hero in town is killed"),
        ("Bone Crank", "Dark Laboratory", "when a new room's ability resolves"),
        ("Endless Gallery", "Trophy Room", None),  # its icon is no room's
        ("Trash Compactor", "Shark Tank", None),  # each keeps to its own room
        ("Specter's Sanctum", "Torix Uz'Kali", None),  # a Spell is no Monster room
    ],
)
def test_a_card_that_changes_what_the_other_depends_on_is_said_to(one, other, said):
    found = bmref.pair(one, other)
    told = [gap for gap in found.gaps if "is not worked out" in gap]
    assert any(said in gap for gap in told) and "neither" not in found.headline if said else not told


def test_cards_with_nothing_between_them_set_no_scene(monkeypatch):
    monkeypatch.setattr(scene.Shown, "__init__", lambda *_: pytest.fail("a scene was played"))
    found = bmref.pair("Golem Factory", "Mimic Vault")
    assert (found.findings, found.gaps) == ((), ())
    assert "neither card changes the other" in found.headline


def test_an_unknown_ability_is_never_passed_off_as_nothing():
    found = bmref.pair("Ponurak", "Golem Factory")
    assert "neither" not in found.headline and found.gaps == ("What Ponurak does is not known.",)


def test_an_owners_card_and_a_house_ruling_count(home):
    add = 'add "Ogre Pit" --set vov --kind room --room-type monster --damage 2 --treasure fighter --no-advanced'
    assert run(add, "--effect", "like Goblin Armory").status == 0
    found = bmref.pair("Ogre Pit", "Golem Factory")
    assert verdicts(found, found.cards[0], "damage") == {"yes"}
    assert verdicts(bmref.pair("Fear", "Golem Factory"), "BMA045", "save") == {"unclear"}
    for answer in ("yes", "no"):
        assert run(f"house set rescue-by-removal {answer}").status == 0
        assert verdicts(bmref.pair("Fear", "Golem Factory"), "BMA045", "save") == {answer}


def test_the_terminal_takes_names_as_people_type_them():
    quoted = run('pair Counterspell "Bottomless Pit"')
    assert quoted.status == 0 and "NO Counterspell cannot cancel Bottomless Pit" in quoted.said
    assert run("pair counterspell bottomless pit").out == run("pair Counterspell and Bottomless Pit").out == quoted.out
    assert "bmref resolve order" in run('pair Counterspell "Bottomless Pit" --why').out
    assert {"relation", "actor", "other", "verdict", "text", "command"} <= run("pair Fear Counterspell --json").json[
        "findings"
    ][0].keys()
    for typed, said in (
        ("Fear", "two cards"),
        ("Fear Spyke", "Spike"),
        ("Fear@2 Spike", "levels"),
        ("Kirax Fear", "KSA001"),
    ):
        done = run(f"pair {typed}")
        assert done.status == 2 and said in done.said


@pytest.fixture
def asking(cards):
    by_name = {card.name: card for card in cards}

    def piece(text):
        name, _, level = text.removesuffix(" (new)").partition("@")
        return Piece(by_name[name], int(level) if level else None, new=text.endswith("(new)"))

    return with_library(stored_records), piece


@pytest.mark.parametrize(
    ("actor", "relation", "other", "setting", "verdict"),
    [
        ("Goblin Nursery", "damage", "Spawn Point", Setting(place="left"), "no"),
        ("Goblin Armory", "damage", "Spawn Point", Setting(place="apart"), "no"),
        ("Star of Invulnerability", "damage", "Spawn Point", Setting(slot=4), "no"),
        ("Hall of Mirrors", "trigger", "Fear", Setting("own"), "no"),
        ("Liger's Den", "trigger", "Fear", Setting("opponents"), "no"),
        ("Cave-In", "target", "Spawn Point", Setting("opponents"), "no"),
        ("Fear", "target", "The Prince", Setting(hero_at="town"), "no"),
        ("Decapitator", "block", "Deadly Treadmill", Setting(), "no"),
        ("Spawn Point", "build-on", "Dark Altar", Setting(), "yes"),
        ("The Catapult", "target", "Blockpile Puzzle", Setting("own"), "no"),
        ("Essence Transfer", "target", "The Prince", Setting("own"), "no"),
        ("Kobold Strike", "block", "Wild Monster", Setting("opponents"), "yes"),
        ("Goblin Armory", "damage", "Golem Factory", Setting("opponents"), "no"),
        ("Heist", "block", "Boulder Ramp", Setting("opponents"), "no"),
        ("Freeze", "cancel", "Jeopardy", Setting(), "no"),
        ("Freeze", "cancel", "Annihilator", Setting(), None),
        ("Armor Up!", "target", "The Prince", Setting(hero_at="entrance"), "yes"),
        ("Ring of Invisibility", "block", "Jeopardy", Setting(hero_at="entrance"), "yes"),
        ("Scythe", "damage", "Boulder Ramp", Setting(slot=1), None),
        ("Counterspell", "save", "Cave-In", Setting(), None),
        ("Counterspell", "block", "Fear", Setting(), "yes"),
        ("Cave-In", "block", "Witch's Kitchen", Setting(), None),
        ("Dr. Deadly", "trigger", "Motivation", Setting(), None),
        ("Freeze", "save", "Bottomless Pit", Setting(), "yes"),
        ("Dark Portal", "target", "Golem Factory", Setting(), "yes"),
        ("Dark Portal", "target", "Fear", Setting(), "no"),
        ("Crash Site", "target", "Golem Factory", Setting(), "no"),
        ("Monstrous Monument", "target", "Dark Altar", Setting(), "no"),
        ("Spike", "treasure", "Golem Factory", Setting(), "no"),
        ("Paddywhack", "damage", "Golem Factory", Setting(), "no"),
        ("Energy Bow", "save", "Ambush", Setting(), None),
        ("Cheat Code", "block", "The Catapult", Setting(), "yes"),
        ("Dizzygas Hallway", "damage", "Monster's Ballroom", Setting(), "no"),
        ("Ghoulyard", "damage", "Monster Hunter", Setting(), "yes"),
        ("Counterspell", "target", "Bottomless Pit", Setting(), "no"),
        ("Shellda", "trigger", "Fear", Setting(), "no"),
        ("Gregore", "trigger", "Lightning Bolt!", Setting(), None),
        ("Extra Life", "damage", "Golem Factory", Setting(), "no"),
        ("Bottomless Pit", "target", "The Prince", Setting("opponents"), "no"),
        ("Fear", "damage", "Spellslime Pit", Setting(), None),
        ("Negatron", "damage", "Spawn Point", Setting(), None),
        ("Archer", "block", "Scythe", Setting(), "yes"),
        ("Archer", "block", "Giant Size", Setting(), None),
        ("Heist", "block", "Secret Stash", Setting(), None),
        ("Reactor Core", "damage", "Alien Ooze", Setting(), "yes"),
        ("Goblin Armory", "damage", "Monster's Ballroom", Setting(place="apart"), None),
        ("Heist", "block", "Jackpot Stash", Setting(), "no"),
        ("Pause", "save", "Boulder Ramp", Setting("opponents"), "no"),
        ("Torix Uz'Kali", "trigger", "The Smashinator", Setting(), "yes"),
        ("Trap Master", "damage", "Magipede", Setting(), "yes"),
        ("Trap Master", "block", "Darkling Lair", Setting(), None),
        ("Shining Armor", "block", "Princess in Peril", Setting(), None),
        ("Recycling Center", "trigger", "Robobo", Setting("own"), "no"),
    ],
)
def test_one_relation_follows_how_the_cards_lie(asking, actor, relation, other, setting, verdict):
    records, piece = asking
    found = relate(records, relation, piece(actor), piece(other), setting)
    assert (found and found.verdict) == verdict


@pytest.mark.parametrize(
    ("what", "room", "beside", "setting", "number"),
    [
        ("damage", "Spiked Pit (new)", ["Annihilator"], Setting(), 7),
        ("damage", "Madman's Manor", ["Super Effective!"], Setting(lured=2), 4),
        ("damage", "Madman's Manor", ["Super Effective!"], Setting(), None),
        ("damage", "Golem Factory", ["Robobas@3", "Dizzygas Hallway"], Setting(place="left"), 5),
        ("damage", "Magipede", ["Giant Size"], Setting(), None),
        ("damage", "Magipede", [], Setting(counts=(("spells", 3),)), 5),
        ("damage", "Incubus Gym", ["Fairy Fountain"], Setting(), 0),
        ("damage", "Ghoulyard", ["Demigod"], Setting(), 4),
        ("damage", "Boulder Ramp", ["Scott"], Setting(), 2),
        ("damage", "Doppelganger Hive", [], Setting(lured=3), 5),
        ("treasure", "Goblin Armory", ["Freeze"], Setting(), 0),
        ("treasure", "Imp Temple", ["Jackpot Stash"], Setting(), 4),
        ("treasure", "Bottomless Pit", ["Robobas@2"], Setting(), 2),
    ],
)
def test_an_amount_is_given_only_where_nothing_is_left_open(asking, what, room, beside, setting, number):
    records, piece = asking
    found = amount(records, what, piece(room), [piece(name) for name in beside], setting)
    assert (found and found.number) == number


@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        ("Boulder Ramp", "yes"),
        ("Living Trap", "yes"),
        ("The Crushinator", "no"),
        ("The Catapult", "no"),
        ("Spike@3", "no"),
        ("Dark Altar", "no"),
    ],
)
def test_using_a_card_twice_in_a_turn(asking, card, verdict):
    records, piece = asking
    assert used_twice(records, piece(card)).verdict == verdict


def test_a_card_meets_a_second_copy_of_itself(asking, cards):
    records, _ = asking
    found = [
        pair_of(records, Piece(card), Piece(card)) for card in cards if card.name in ("Counterspell", "Goblin Armory")
    ]
    assert all(any(finding.verdict == "yes" for finding in pair.findings) for pair in found)


@pytest.mark.parametrize("card", ["Chump Chomper", "Paddywhack@2"])
def test_a_card_with_one_copy_never_meets_itself(card):
    found = bmref.pair(card, card)
    assert not found.findings and "only one copy" in found.headline
