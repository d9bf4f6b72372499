"""The table of phrases, held to the built-in cards."""

import json
import tomllib

import msgspec
import pytest
from msgspec.structs import replace

import bmref
from bmref import paths
from bmref.core.cards.ability import Ability
from bmref.core.cards.fields import EFFECTS
from bmref.core.own.joining import ability_of
from bmref.core.own.phrases import Filled
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher
from bmref.core.own.wording import Wordings
from bmref.store.data import read_phrases
from tests.support import ROOT, of_kind, run

PHRASES = read_phrases(paths.DATA)
FIXTURES = ROOT / "tests/fixtures"
WORDS = ("cost", "trigger", "given", "number")


@pytest.fixture(scope="module")
def teacher(cards):
    return Teacher(PHRASES, cards)


def random_effect(random, table, simple=False):
    """A `simple` one has at most one lead and one phrase, and is often of those that are always on."""

    def one(phrases):
        phrase = random.choice(phrases)
        return Filled(phrase, {name: random.choice(table.choices(name)) for name in phrase.blanks}).words

    if simple:
        of_rooms = [phrase for phrase in table.phrase if phrase.heroes != "only"]
        effect = one(random.choice([of_rooms, [phrase for phrase in of_rooms if phrase.ability["when"] == "always"]]))
        return random.choice([effect, effect, f"{one(table.lead)}: {effect}"])
    leads = ", ".join(one(table.lead) for _ in range(random.choice([0, 0, 1, 1, 2])))
    more = random.choice(["", "", "", f" and {one(table.phrase)}", f" or {one(table.phrase)}"])
    return f"{leads}{': ' if leads else ''}{one(table.phrase)}{more}"


def as_the_oracle_has_it(ability):
    """All but its words, and the topics that it is mentioned under."""
    blanked = {key: getattr(ability, key) and "some" for key in WORDS}
    return replace(ability, effect="", affects=(), taught=False, **blanked)


def test_four_in_five_of_the_minibosses_set_can_be_said_in_phrases(teacher, cards):
    said = tomllib.loads((FIXTURES / "minibosses-in-phrases.toml").read_text("utf-8"))
    in_set = {card.name: card for card in of_kind(cards, "room", "miniboss", "spell") if card.set == "RMB"}
    for name, texts in said.items():
        card = in_set[name]
        cells = zip(list(EFFECTS)[1:], texts, strict=True) if card.kind == "miniboss" else [("effect", texts)]
        taught = [ability for column, text in cells for ability in teacher.read(text, column, card.kind)]
        assert "like" not in str(texts)
        assert list(map(as_the_oracle_has_it, taught)) == list(map(as_the_oracle_has_it, card.abilities)), name
    assert len(said) / len(in_set) >= 0.8
    assert f"{len(said)} of the {len(in_set)}" in (ROOT / "docs/measurements.md").read_text("utf-8")


def test_a_stored_effect_keeps_its_meaning(teacher):
    """The sentences are those that the release with version 2 of my-cards.json gave."""
    for text, column, kind, sentence in json.loads((FIXTURES / "effects-v2.json").read_text("utf-8")):
        assert [ability.restated for ability in teacher.read(text, column, kind)] == [sentence]
    for text in ("when built: like Imp Hoard", "discard a spell: like Minion Clinic", "once a turn: like Kid Croak@3"):
        assert teacher.read(text, "effect", "room")


@pytest.mark.parametrize("phrases", [PHRASES.phrase, PHRASES.lead], ids=["effects", "leads"])
def test_each_choice_of_each_phrase_is_read_as_itself(phrases):
    wordings = Wordings(PHRASES, phrases)
    for phrase in phrases:
        example = PHRASES.example(phrase)
        for way in [example, *(example.having(name, c) for name in phrase.blanks for c in PHRASES.choices(name))]:
            assert wordings.get(way.words) == way
            assert msgspec.convert({"when": "always", "effect": ""} | way.ability, Ability)


def test_only_the_first_mistakes_are_shown_the_nearest_phrases(monkeypatch):
    monkeypatch.setattr("bmref.core.own.wording.MAX_HINTS", 1)
    wordings = Wordings(PHRASES, PHRASES.phrase)
    for mend in ('The nearest: "draw a spell"', "understood. `bmref effects`"):
        with pytest.raises(NotTaught, match=mend):
            wordings.find("draw a spel")


def real_abilities(phrase):
    name, _, level = phrase.card.partition("@")
    return [a for a in bmref.card(name).cards[0].abilities if a.level == (int(level) if level else None)]


def test_each_phrases_real_card_does_the_same():
    for phrase in filter(lambda phrase: phrase.card, PHRASES.phrase):
        [verb] = ability_of(PHRASES.example(phrase)).does
        assert verb in [replace(does, option=None) for real in real_abilities(phrase) for does in real.does], (
            phrase.words
        )


def test_each_leads_real_card_has_that_moment_price_or_condition():
    for lead in PHRASES.lead:
        given = PHRASES.example(lead).ability
        wanted = msgspec.convert({"when": "always", "effect": ""} | given, Ability)

        def has(real, key, wanted=wanted):
            if key == "only_if":
                return wanted.only_if in (real.only_if, real.does[0].provided)
            if key in ("on", "does"):
                return getattr(wanted, key)[0] in getattr(real, key)
            return key in WORDS or getattr(real, key) == getattr(wanted, key)

        assert any(all(has(real, key) for key in given) for real in real_abilities(lead)), lead.words


def test_the_list_has_every_phrase_and_fits_the_terminal():
    listed = run("effects --json").json
    assert [one["phrase"] for one in listed["leads"]] == [PHRASES.example(lead).words for lead in PHRASES.lead]
    said = run("effects").said
    assert "+1 damage to adjacent monster rooms Each neighbouring Monster room" in said
    assert [one["phrase"] for one in listed["effects"] if one["phrase"] not in said] == []
    for name, blank in PHRASES.blanks.items():
        if not blank.numbers and name not in ("coins", "icons"):
            assert all(choice.words.removeprefix("for each ") in said for choice in blank.choices)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("heal 1 wound", "heal a wound"),
        ("kill one hero here", "kill a hero here"),
        ("draw two spells", "draw 2 spells"),
        ("draw a spell card", "draw a spell"),
        ("when a hero dies here, draw a spell", "when a hero dies here: draw a spell"),
        ("once a turn, pay one coin, gain 2 coins", "once a turn, pay 1 coin: gain 2 coins"),
        ("+1 złodziej", "+1 thief"),
        ("+2 damage to a pułapka room", "+2 damage to a trap room"),
    ],
)
def test_an_effect_may_be_typed_as_people_write(teacher, typed, usual):
    assert teacher.read(typed, "effect", "room") == teacher.read(usual, "effect", "room")
