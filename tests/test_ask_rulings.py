"""A question that names its cards gets the oracle's ruling, and one that cannot be read for sure gets none."""

import shlex
from collections import Counter

import pytest

import bmref
from tests.questions import naming_cards
from tests.support import run
from tests.test_pasting import PORTABLE


def test_every_command_runs_and_gives_its_rulings_verdict(cards):
    verdicts = Counter()
    for question, game in naming_cards(cards, 260):
        found = bmref.ask(question, **game)
        if found.command:
            assert PORTABLE.fullmatch(found.command), question
            done = run("", *shlex.split(found.command)[1:], "--json")
            assert done.status in (0, 1, 3), (question, done.err)
        if found.ruling:
            assert found.command == found.ruling.command
            assert (done.json["verdict"], done.json["headline"]) == (found.ruling.verdict, found.ruling.headline)
            verdicts[found.ruling.verdict] += 1
    assert min(verdicts["yes"], verdicts["no"]) > 30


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
        "can my opponent build Robobas on Dark Altar",
        "can I build Robobas on Dark Altar after Kobold Strike",
        "can I build Robobas on Dark Altar or Open Grave",
        "can I build Robobas on Dark Altar twice",
        "can I move Robobas next to Spike",
        "can I build Grumbleguts next to Spike",
        "can I cast Assassin in the build phase in the adventure phase",
        "can I cast Assassin on an epic hero",
        "do we use Ponurak",
        "Why can't I build Dracolich Lair on Goblin Armory?",
        "Is it illegal to build Robobas next to Spike?",
        "I built Dracolich Lair on Dark Altar. Is that not allowed?",
        "I built Dracolich Lair on Dark Altar",
        "I want to destroy Dark Altar. Can I?",
        "Can I build Dark Altar under Dracolich Lair?",
        "Can I build Robobas next to my opponent's Spike?",
        "can Robobas sit next to Spike",
        "does Boulder Ramp work on Dark Altar",
        "does Secret Stash work in the bait phase",
        "Can I cast Fear outside the adventure phase?",
        "can I cast Fear if it is not the build phase",
        "can I drop Dark Altar in the build phase",
        "can I play Boulder Ramp in the adventure phase",
        "Is Boulder Ramp allowed in the adventure phase?",
        "can I build Dark Altar in your build phase",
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
