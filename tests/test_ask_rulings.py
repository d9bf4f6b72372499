"""A question that names its cards gets the oracle's ruling, and one that cannot be read for sure gets none."""

import shlex
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import bmref
from benchmarks import ruling_accuracy
from bmref.api.ask import asked
from bmref.store.ask_grammar import read_grammar
from tests.questions import naming_cards
from tests.support import ROOT, run
from tests.test_pasting import PORTABLE


def test_every_command_runs_and_gives_its_rulings_verdict(cards):
    verdicts = Counter()
    for question, game in naming_cards(cards, 180):
        found = bmref.ask(question, **game)
        if found.command:
            assert PORTABLE.fullmatch(found.command), question
            done = run("", *shlex.split(found.command)[1:], "--json")
            assert done.status in (0, 1, 3), (question, done.err)
        if found.ruling:
            assert found.command == found.ruling.command
            assert (done.json["verdict"], done.json["headline"]) == (found.ruling.verdict, found.ruling.headline)
            verdicts[found.ruling.verdict] += 1
    assert min(verdicts["yes"], verdicts["no"]) > 20


@pytest.mark.parametrize(
    ("question", "verdict", "command"),
    [
        ("can Robobas be built next to Spike", "no", 'build Robobas --dungeon "room + Spike, room" --at 2'),
        ("Hi, may I put Robobas onto dark altar?", "yes", 'build Robobas --dungeon "Dark Altar" --at 1'),
        ("can I cover Goblin Armory with Liger's Den", "no", 'build "Ligers Den" --dungeon "Goblin Armory" --at 1'),
        ("build robbobas on dark altr in Boss Monster", "yes", 'build Robobas --dungeon "Dark Altar" --at 1'),
        ("Can I build Golem Factory next to Fetid Beast?", "no",
         'build "Golem Factory" --dungeon "Fetid Beast, room" --at 2'),
        ("I have Spike on Open Grave. Can I put Robobas next to him?", "no",
         'build Robobas --dungeon "Open Grave + Spike, room" --at 2'),
        ("we are three players, is Ponurak in the deck?", "no", "include Ponurak --players 3"),
        ("can I promote Spike at level 3", "no", 'promote --dungeon "room + Spike@3" --at 1'),
        ("can I promote Spike with no coins", "no", 'promote --dungeon "room + Spike" --at 1 --coins 0'),
        ("can Assassin be cast during the Build phase", "no", "cast Assassin --phase build"),
        ("do we use Ponurak with four players", "no", "include Ponurak --players 4"),
        ("can I play Vault of Villains alone", "no", "combine VOV"),
        *((question, "yes", 'build "Dracolich Lair" --dungeon "Dark Altar" --at 1') for question in (
            "Would Dracolich Lair be legal on Dark Altar?",
            "I want to build Dracolich Lair on Dark Altar. Can I?",
            "I put Dracolich Lair straight over my Dark Altar, was that ok?",
            "Can I replace Dark Altar with Dracolich Lair?",
            "can Dark Altar be upgraded to Dracolich Lair",
            "can Dracolich Lair cover Dark Altar",
            "I have Dark Altar in my dungeon. Can I cover it with Dracolich Lair?",
        )),
        *((question, "no", 'build Robobas --dungeon "room + Spike, room" --at 2') for question in (
            "can i drop robobas right next to spike",
            "Is Robobas allowed to go beside Spike?",
            "is it possible for Robobas to be built next to Spike",
            "I have Spike out. Can I play Robobas next to him?",
            "can I build Spike and Robobas side by side",
        )),
        ("can I put Spike under Dark Altar", "yes", 'build Spike --dungeon "Dark Altar" --at 1'),
        ("It's the build phase. Can I cast Fear?", "no", "cast Fear --phase build"),
        ("I played Fear in the build phase. Is that legal?", "no", "cast Fear --phase build"),
        ("is it ok if I play Fear while we're in the adventure phase", "yes", "cast Fear --phase adventure"),
        ("can I pop Jackpot Stash during bait", "no", 'activate "Jackpot Stash" --phase bait'),
        ("Is Ponurak ok for three players?", "no", "include Ponurak --players 3"),
        ("4 player game, can I be Ponurak?", "no", "include Ponurak --players 4"),
        ("Should I shuffle in Negatron for a 6 player game", "yes", "include Negatron --players 6"),
    ],
)  # fmt: skip
def test_how_a_question_is_read(question, verdict, command):
    ruling = bmref.ask(question).ruling
    assert (ruling.verdict, ruling.command) == (verdict, f"bmref can {command}")


@pytest.mark.parametrize(
    "question",
    [
        "what does Robobas do at level 2",
        "can I not build Robobas on Dark Altar",
        "can I build Robobas on Dark Altar or Open Grave",
        "can I build Robobas on Dark Altar twice",
        "can I move Robobas next to Spike",
        "can I build Grumbleguts next to Spike",
        "can I cast Assassin in the build phase in the adventure phase",
        "do we use Ponurak",
        "Why can't I build Dracolich Lair on Goblin Armory?",
        "I built Dracolich Lair on Dark Altar. Is that not allowed?",
        "I built Dracolich Lair on Dark Altar",
        "I want to destroy Dark Altar. Can I?",
        "Can I build Dark Altar under Dracolich Lair?",
        "Can I build Robobas next to my opponent's Spike?",
        "can Robobas sit next to Spike",
        "Can I cast Fear outside the adventure phase?",
        "can I cast Fear if it is not the build phase",
        "can I drop Dark Altar in the build phase",
        "can I play Boulder Ramp in the adventure phase",
        "Is Boulder Ramp allowed in the adventure phase?",
        "two players cast Fear in the build phase",
        "Do we remove Ponurak with four players?",
        "do we leave Ponurak out with four players",
        "Can I use Ponurak with more than four players?",
        "can I use Ponurak with 2-4 players",
    ],
)
def test_no_ruling_where_the_reading_is_in_doubt(question):
    assert bmref.ask(question).ruling is None


def test_using_a_card_is_not_taken_for_including_it():
    assert bmref.ask("should I use Boulder Ramp", players=3).ruling is None


def test_the_settings_hold_unless_the_question_says_otherwise(monkeypatch):
    monkeypatch.setenv("BMREF_PLAYERS", "6")
    monkeypatch.setenv("BMREF_SETS", "base,vov,crl")
    assert run("ask do we use Ponurak --json").json["ruling"]["verdict"] == "yes"
    assert run("ask do we use Ponurak with 3 players --json").json["ruling"]["verdict"] == "no"
    assert run("ask a tie for treasure --json").json["answers"][0]["id"] == "five-six-split"
    assert run("ask a tie for treasure with three players --json").json["answers"][0]["id"] == "bait-tie"


@pytest.mark.parametrize(
    ("typed", "verdict", "status"),
    [
        ("build Robobas on Dark Altar", "yes", 0),
        ("Robobas be built next to Spike", "no", 1),
        ('"I cast Assassin in the build phase?"', "no", 1),
        ("promote Spike at level 3", "no", 1),
        ("we include Ponurak --players 4", "no", 1),
        ("i put a mini boss next to another one", "unclear", 3),
    ],
)
def test_can_takes_plain_words(typed, verdict, status):
    done = run(f"can {typed}")
    assert (done.status, done.out) == (status, run(f"ask can {typed}").out)
    assert run(f"can {typed} --json").json["verdict"] == verdict


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("biuld Robobas", "Did you mean 'build'"),
        ("build Grumbleguts", "is no card"),
        ("build Robobas on Dark Altar --built", "is no card"),
        ("", "needs a command"),
    ],
)
def test_can_keeps_its_errors(typed, says):
    done = run(f"can {typed}")
    assert done.status == 2
    assert says in done.said


@pytest.mark.parametrize("typed", ["ask can Robobas be built next to Spike", "can build Robobas on Dark Altar"])
def test_why_adds_the_sources(typed):
    assert "Sources" not in run(typed).out
    assert "Sources" in run(f"{typed} --why").out


# For time, the later files are only sampled. Each of their questions that was ever wrong is in misleading.toml.
SAMPLED = [file for file in ruling_accuracy.FILES if file.stem[6:].isdigit() and int(file.stem[6:]) > 8]


def test_a_sample_of_the_later_questions_gets_the_right_ruling_or_none(one_library):
    cases = [case for file in SAMPLED for case in ruling_accuracy.labelled(file).items()][::9]
    outcomes = {question: ruling_accuracy.outcome(question, wanted) for question, wanted in cases}
    assert [question for question, outcome in outcomes.items() if outcome == "wrong"] == []
    assert Counter(outcomes.values())["right"] >= len(cases) * 0.8 > 0


@pytest.mark.parametrize("file", sorted({*ruling_accuracy.FILES} - {*SAMPLED}), ids=lambda file: file.stem)
def test_players_questions_get_the_right_ruling_or_none(file, one_library):
    outcomes = ruling_accuracy.score(file)
    assert outcomes["wrong"] == []
    assert len(outcomes["no ruling"]) <= len(outcomes["right"]) / 4


def test_a_word_that_is_not_heeded_gives_no_wrong_ruling(one_library):
    outcomes = ruling_accuracy.score(ROOT / "benchmarks/questions/misleading.toml")
    assert outcomes["wrong"] == []
    assert len(outcomes["right"]) >= 40


def test_no_phrase_takes_away_the_end_of_a_question():
    for phrase in read_grammar().phrases:
        name, choices, _ = phrase.pattern[-1]
        assert "END" not in choices or phrase.result[-1].startswith((name, "END")), phrase.pattern


def test_the_icon_that_is_taken_to_be_picked_is_told():
    ruling = bmref.ask("I cast Secret Stash on my Bottomless Pit. Can I build Beast Menagerie on it?").ruling
    assert ruling.verdict == "yes" and ruling.reading.endswith("after Secret Stash (treasure: fighter thief)?")


def test_a_question_that_is_a_dispute_leads_with_it():
    first = bmref.ask("may a miniboss be built on a deactivated or face-down room?").answers[0]
    assert (first.kind, first.id) == ("dispute", "miniboss-on-deactivated")
    near = bmref.ask("can a miniboss be built on a deactivated room?").answers[0]
    assert "miniboss-on-deactivated" in dict(near.disputes)


def test_a_garbled_question_is_answered_without_a_crash(one_library):
    random = Random(1)
    questions = [question.split() for file in ruling_accuracy.FILES for question in ruling_accuracy.labelled(file)]
    rulings = 0
    for _ in range(400):
        first, second = random.sample(questions, 2)
        cut = random.randrange(len(first))
        spliced = [*first[:cut], random.choice(second), *first[cut + random.randrange(3) :]]
        spliced = spliced[: cut + 1] if random.random() < 0.1 else spliced
        rulings += bool(asked(" ".join(spliced), None, None, None, brief=True).ruling)
    assert rulings > 50


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("can I Counterspell his Bottomless Pit?", "No\n"),
        ("does Assassin save a hero from Cave-In?", "No\n"),
        ("does Recycling Center trigger when I Cave-In another room", "Yes\n"),
        ("Is it illegal to build Robobas next to Spike?", "Yes, it is illegal\n"),
        ("does neanderthal cave then golem factory kill a 6", "No. The Hero survives"),
        ("how much does boulder ramp hit for with annihilator", "4 damage\n"),
    ],
)
def test_the_verdict_comes_first_then_the_reason_then_the_reading(question, opening):
    out = run("ask", question).out
    assert out.startswith(opening)
    assert 0 < out.index("\n- ") < out.index("\nRead as: ")


def test_each_command_shown_for_a_dispute_runs(one_library):
    for question in list(ruling_accuracy.labelled(ROOT / "tests/cases/disputes.toml"))[::3]:
        command = asked(question, None, None, None, brief=True).command
        assert run("", *shlex.split(command)[1:]).status in (0, 1), command


def test_two_cards_with_no_ruling_get_their_findings_first():
    question = "can I Counterspell his Bottomless Pit on a Tuesday unless it rains"
    found = run("ask --json", question).json
    assert (found["ruling"], found["pair"]["cards"]) == (None, ["BMA043", "BMA027"])
    out = run("ask", question).out
    assert out.startswith("No ruling")
    assert out.index("Counterspell cannot cancel Bottomless Pit") < out.index("On the question: ")


def test_a_ruling_on_two_cards_has_their_pair_too():
    found = run("ask --json", "can a level 1 mageseeker cancel fear").json
    assert found["ruling"]["verdict"] == "no"
    assert [finding["verdict"] for finding in found["pair"]["findings"] if finding["relation"] == "cancel"] == ["no"]


def test_questions_about_the_remembered_table(home):
    for line in (
        "new base vov rmb --seat Ann:Draculord --seat Ben:Robobo --seat Cy:Xyzax",
        "set Ann 'Dark Altar + Spike, Goblin Armory, Golem Factory' --souls 3",
        "set Ben 'Dark Laboratory'",
        "set Cy 'Dizzygas Hallway, Boulder Ramp, Bottomless Pit, Neanderthal Cave'",
    ):
        assert run(f"table {line}").status == 0
    for question, opening in {
        "where can Ann build Robobas": "Yes, on slot 3",
        "can Ann build Robobas on Goblin Armory": "No",
        "is Ben allowed to put Liger's Den on his Dark Lab?": "Yes",
        "does Cy kill an 8": "Yes",
        "does Cy kill an epic 11": "No",
        "can Cy kill an epic 11?": "Yes",
        "who gets the mage": "Ben gets the mage",
        "does Ann lure the mage": "No. Ben gets",
        "who's winning right now?": "Ann leads, with 3 Souls",
        "how much damage does Cy's Boulder Ramp do": "3 damage",
        "does Ben kill a 4 with Annihilator": "Yes",
        "how much damage does Ann's Golem Factory do with Giant Size on it": "6 damage",
        "does Cy's Dizzygas buff his Neanderthal Cave": "No",
        "can Ann Counterspell Ben's Fear": "Yes",
        "can Ann cast Annihilator": "Yes",
        "can Ann cast Annihilator now": "No",
    }.items():
        assert bmref.ask(question).ruling.headline.startswith(opening), question
    assert bmref.ask("can Ann build Robobas if she sells her hand").ruling is None


def test_a_question_with_no_ruling_is_told_what_it_lacks(one_library):
    assert "No player called Cy" in bmref.ask("does Cy kill an 8?").notes[0]
    assert "resolve order" in bmref.ask("he destroys Bottomless Pit, can I Freeze it in response?").notes[0]
    assert bmref.ask("does he kill an 8?").notes == ()


def test_a_named_player_brings_in_all_of_the_table(home):
    for line in (
        "new base vov rmb tnl --seat Ann:Draculord --seat Ben:Scott --seat Cy:Robobo",
        """set Ann "Dark Altar, Open Grave + Spike@2, Liger's Den" --coins 0 --souls 6 --wounds 4 --spells 2""",
        """set Ben "Dizzygas Hallway, Boulder Ramp, Witch's Kitchen" --souls 5 --wounds 0""",
        "set Cy 'Goblin Armory, Neanderthal Cave + Robobas, Golem Factory, Fetid Beast' --souls 2 --wounds 1",
        "town mage 6 thief 4",
    ):
        assert run(f"table {line}").status == 0
    for question, answer in {
        "does Cy kill a 6 if Ann casts Assassin?": "yes",
        "does Cy kill an 8 if Ann casts Assassin?": "no",
        "does Cy kill an 11 if he casts Giant Size on Golem Factory?": "yes",
        "does Cy kill a 6 if Ann freezes Golem Factory?": "yes",
        "does Cy kill a 9 if Ann freezes Golem Factory?": "no",
        "does Cy kill an 11 if Ann casts Giant Size on her Liger's Den?": "none",
        "does Ann kill an 8 with Exhaustion?": "yes",
        "does Ann kill an 8 with Spike?": "yes",
        "does Ben kill an 8 with Boulder Ramp?": "yes",
        "does Ben kill a 6 if he builds Open Grave?": "none",
        "does a 6 die in Cy's Golem Factory?": "yes",
        "does a 4 die in Cy's Golem Factory?": "no",
        "does a 6 get past Cy's Neanderthal Cave?": "yes",
        "does a 6 reach Cy's Fetid Beast?": "no",
        "does a 6 die in Ann's first room?": "no",
        "does Ben kill the thief?": "yes",
        "does Ben kill the mage?": "no",
        "does Ben take a wound from a 6?": "yes",
        "does Cy's Goblin Armory boost Golem Factory?": "no",
        "does Scott boost Ben's Boulder Ramp?": "no",
        "does Ann's Spike boost Liger's Den?": "no",
        "does Liger's Den trigger when Ann casts Fear?": "yes",
        "does Liger's Den trigger when Ben casts Fear?": "no",
        "can Cy build Golem Factory on Golem Factory?": "no",
        "can Cy cast Trepidation on Cy?": "no",
        "can Cy cast Trepidation on Ann?": "yes",
        "can Ben cast Annihilator on Golem Factory?": "yes",
        "how much damage does Ben's Boulder Ramp's ability do?": 5,
        "how much damage does Cy's dungeon do to Archer?": 7,
        "does Annihilator work on Cy's Golem Factory?": "yes",
        "can Ann cast Exhaustion on a hero in Ann's dungeon?": "yes",
        "can Ann cast Assassin on a hero in Ann's dungeon?": "no",
        "can Ann cast Trepidation on herself?": "none",
        "how many souls does Ann have?": 6,
    }.items():
        assert ruling_accuracy.outcome(question, answer) == "right", question
    assert "where Ben has Boulder Ramp" in run("ask how much damage does Boulder Ramp do").said
    assert "The lead goes by Souls" in run("ask is Ann winning").said
    assert "Ann's Liger's Den set off by Ben's Fear" in run('ask "does Ligers Den trigger when Ben casts Fear"').said


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("Does Giant Size double Golem Factory's damage?", "Giant Size double the damage"),
        ("does a 4 health mage with Goblin Suit survive Neanderthal Cave?", "carrying Goblin Suit"),
        ("how much damage does Ghoulyard do to an epic hero?", "to an Epic Hero"),
        ("Dizzygas, Boulder Ramp, Open Grave. Does a 4 die in Open Grave?", "die in slot 3 of"),
        ("Can I build Dracolich Lair next to Dark Altar?", "on a cleric room next to"),
    ],
)
def test_the_reading_has_all_that_decided_the_ruling(question, part):
    assert part in bmref.ask(question).ruling.reading


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("can Liger's Den go on Dark Altar", "and Dark Altar has cleric"),
        ("can Robobas be built next to Spike", "The other room has Spike"),
        ("My Boulder Ramp is frozen. Can I use it?", "Boulder Ramp is deactivated"),
    ],
)
def test_a_reason_names_a_room_that_was_given_no_slot(question, part):
    assert part in bmref.ask(question).ruling.reasons[0].text


def test_a_question_on_the_rules_loads_no_engine(home):
    program = "import sys, bmref; bmref.ask('can i put a mini boss next to another one'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "bmref.core.questions.ask.rank" in loaded
    assert not [name for name in loaded.split() if name.startswith(("bmref.core.play", "bmref.core.verdicts"))]
