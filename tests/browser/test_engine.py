"""The page's engine gives the same whole answers as the Python."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import bmref
from bmref import paths
from bmref.api.naming import Namer
from bmref.api.reading import read_strict_use
from bmref.checks.messages import MESSAGES
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.line import line_name, read_line, write_line
from bmref.model.seat import Seat
from bmref.model.use_text import write_use
from bmref.model.words import listing
from bmref.store.database import with_library
from bmref.website.content import Content
from bmref.website.engine_data import FOLDERS, engine_data, engine_script
from bmref.website.script_data import script
from tests.browser import engine_stories
from tests.browser.engine_stories import CALLS, MOVES, VERBS, Dealer, Story, plain
from tests.support import ROOT

PYTHON, SCRIPTS = ROOT / "bmref" / "engine", paths.SITE / "js" / "engine"
# An owner's cards, made up for these tests: taught, half taught, with unknown values, and with awkward names.
OWN_CARDS = """name;set;kind;room_type;advanced;treasure;damage;xp;text;effect;effect1;effect2;effect3
Test Den;VOV;room;monster;no;mage;1;;;like Goblin Armory;;;
Test Pit, Deep;VOV;room;trap;yes;thief;*;;;like Bottomless Pit;;;
Test Cave;VOV;room;;;;;;Some wording.;;;;
Test Hall;VOV;room;;no;cleric;2;;;No advanced room on top;;;
Test Imp;VOV;miniboss;;;;;;;;+1 damage;+1 thief;+2 damage to all monster rooms
Test Elf;VOV;miniboss;;;;;;;;like Spike@1;;
Test Lord;VOV;boss;;;;;;;;;;
Test Hex;VOV;spell;;;;;;Some wording.;;;;
"""


@pytest.fixture(scope="module")
def own_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("own")
    (home / "cards.csv").write_text(OWN_CARDS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BMREF_HOME", str(home))
        bmref.import_file(home / "cards.csv")
        yield home


@pytest.fixture(scope="module")
def content(own_home):
    return with_library(Content)


@pytest.fixture(scope="module")
def page(browser, content):
    page = browser.new_page()
    for source in (b"window.bmref = {};", script("engineData", engine_data(content)), engine_script()):
        page.add_script_tag(content=source.decode())
    page.add_script_tag(path=Path(__file__).with_name("engine_stories.js"))
    yield page
    page.close()


@pytest.fixture(scope="module")
def questions(content):
    return engine_stories.questions(content, 2000)


def told(stories):
    return json.dumps([story.told for story in stories])


def assert_same_answers(page, stories):
    for story, answers in zip(stories, json.loads(page.evaluate("tell", told(stories))), strict=True):
        for step, theirs, ours in zip(story.told["steps"], answers, story.answers, strict=True):
            assert theirs == ours, (step, story.told["seats"], story.told["turn"])


def test_the_same_answers_to_2000_questions(page, questions):
    assert_same_answers(page, questions)
    answers = [story.answers[-1] for story in questions]
    kinds = Counter((answer.get("verdict"), answer.get("cause")) for answer in answers)
    causes = [("yes", None), ("no", None), *(("unclear", cause) for cause in ("judge", "depends", "unmodelled"))]
    assert min(kinds[kind] for kind in causes) >= 5
    for part in ("warnings", "assumed", "house", "after", "then", "could_kill"):
        assert sum(bool(answer.get(part)) for answer in answers) >= 5, part


def test_the_same_answers_to_the_cases(page):
    cases = engine_stories.cases()
    assert len(cases) > 250
    assert_same_answers(page, cases)


def test_some_answer_turns_on_each_verb(page, questions):
    assert page.evaluate("([json, verbs]) => idleVerbs(json, verbs)", [told(questions), [*VERBS, "none"]]) == ["none"]


def test_the_same_answers_in_200_games(page, content, questions):
    games = engine_stories.games(content, 200)
    assert_same_answers(page, games)
    answers = [answer for game in games for answer in game.answers if isinstance(answer, dict)]
    assert any("error" in answer for answer in answers)
    assert sum(bool(answer.get("winner")) for answer in answers) >= 20
    steps = [step for story in games + questions for step in story.told["steps"]]
    assert {step[0] for step in steps} == CALLS.keys()
    assert {step[1]["move"] for step in steps if step[0] == "check"} == set(MOVES.values())


def test_each_file_of_the_engine_has_its_mirror():
    assert {path.stem for path in SCRIPTS.glob("*.js")} == {path.stem for path in PYTHON.glob("[a-z]*.py")}


def test_both_engines_name_the_same_messages():
    def keys(paths):
        """A key may be put together from parts, as in "hero-{fate}"."""
        source = "".join(path.read_text("utf-8") for path in paths)
        whole = set(re.findall(r'"([a-z0-9-]+)"', source)) & MESSAGES.keys()
        return whole, set(re.findall(r'(?:f"|`)([a-z-]+-)\$?\{', source))

    assert keys(SCRIPTS.glob("*.js")) == keys(PYTHON.glob("*.py"))


def test_no_two_scripts_declare_one_name():
    """They share a scope, where a second function would silently replace the first."""
    source = "".join(path.read_text("utf-8") for folder in FOLDERS for path in folder.glob("*.js"))
    names = Counter(re.findall(r"^(?:function\*?|const|class) (\w+)", source, re.MULTILINE))
    assert names.most_common(1)[0][1] == 1


def test_every_rule_that_an_answer_cites_has_a_link(page, questions):
    cited = set(re.findall(r'"rule": "([^"]+)"', json.dumps([story.answers for story in questions])))
    assert len(cited) > 50
    assert cited <= set(page.evaluate("Object.keys(E.rules)"))


def test_the_page_works_out_the_same_facts_of_each_card(page, content):
    def facts(card):
        abilities = [[a.heading, a.declared, a.ongoing, [t.event for t in a.triggers]] for a in card.abilities]
        return [card.label, card.type_line, line_name(card), abilities]

    theirs = page.evaluate("""[...E.cards.values()].map((card) => [card.label, card.type_line, card.line_name,
        card.abilities.map((a) => [a.heading, a.declared, a.ongoing, a.triggers.map((t) => t.event)])])""")
    assert theirs == [facts(card) for card in content.cards.values()]


def mistyped(random, text):
    """As it is, or with a slip in it."""
    at = random.randint(0, len(text))
    slips = ("", " ", *',/+|@():*"x0', " (new)", " (face-down)", " (coin: 2)", " (damage: −1)", " on 1", " trap ")
    return text if random.random() < 0.3 else text[:at] + random.choice(slips) + text[at + random.randint(0, 2) :]


def or_error(read, *given):
    try:
        return plain(read(*given))
    except BadInput as error:
        return {"error": str(error)}


def finder(library):
    """The page names no likely card for a name that it does not know, and does not try each card of a shared one."""

    def find(name, kind=None, **_):
        cards = exact(library, name)
        cards = [card for card in cards if card.kind == kind] or cards
        if len(cards) == 1:
            return cards[0]
        labels = listing((card.label for card in cards), "or")
        raise BadInput(f'"{name}" could be {labels}. Give its number.' if cards else f'No card is called "{name}".')

    return find


def test_lines_are_read_alike_and_refused_in_the_same_words(page, content):
    dealer, random = Dealer(content, seed=15), Random(15)
    lines = [mistyped(random, write_line(dealer.seat(face_down=True))) for _ in range(600)]
    lines += ["room, " * 5 + "room", "x" * 2001, "room | (coins: 1)", "King Croak (RMB005)", "room + _", '"room"']
    ours = with_library(lambda library: [or_error(read_line, line, finder(library)) for line in lines])
    theirs = page.evaluate("(lines) => write(lines.map((line) => orError(() => E.readLine(line))))", lines)
    for line, one, other in zip(lines, json.loads(theirs), ours, strict=True):
        assert one == other, line
    assert 100 < sum("error" in answer for answer in ours) < 500


def test_uses_are_written_and_read_alike(page, content):
    dealer = Dealer(content, seed=16)
    seat = dealer.showing(Seat(), dealer.card("miniboss"))
    table = Story(dealer.game(1), [seat], dealer.turn(), kept=False).table
    uses = [dealer.use(table, 0) for _ in range(300)]
    texts = [write_use(use) for use in uses]
    assert page.evaluate("(json) => read(json).map(E.writeUse)", json.dumps(plain(uses))) == texts
    texts += ["Annihilator on 1 on 1", "Assassin@2", "Robobas@4", "Assassin hero 0", "spell, on slot 1 by an opponent"]
    ours = with_library(
        lambda library: [or_error(read_strict_use, Namer(library, [], {}), text, seat) for text in texts]
    )
    theirs = page.evaluate("(texts) => write(texts.map((text) => orError(() => E.readUse(text))))", texts)
    assert json.loads(theirs) == ours


SEATED = """const seat = E.readLine(line);
    const table = E.seated(E.newTable(E.completed(E.newGame(), E.cardsOf(seat)), { kept: true }), seat);"""


def on_table(page, line, code):
    return page.evaluate(f"(line) => {{ {SEATED} {code} }}", line)


def test_a_card_offers_its_uses_with_the_legal_choices(page):
    def offers(name, slot="null"):
        line = "Boulder Ramp, Goblin Armory / Bottomless Pit, Boulder Ramp + Kid Croak@2"
        ways = f"E.usableWays(table, 0, E.findCard('{name}'), {slot})"
        return on_table(page, line, f"return {ways}.map((way) => [E.writeUse(way.use), way.targets, way.destroying]);")

    assert offers("Annihilator") == [["Annihilator", [[1], [3]], []]]
    assert offers("Boulder Ramp") == [["Boulder Ramp from 1", [[]], [2, 3]], ["Boulder Ramp from 3", [[]], [1, 2]]]
    assert offers("Boulder Ramp", 3) == [["Boulder Ramp from 3", [[]], [1, 2]]]
    assert offers("Kid Croak") == [["Kid Croak@2", [[1, 2], [1, 3], [2, 3]], []]]
    assert offers("Goblin Armory") == []  # it works by itself
    assert offers("Bottomless Pit") == []  # it is covered


def test_a_stored_table_outlives_a_card_that_the_site_has_lost(page):
    code = """const cast = E.apply(table, { move: "use", card: E.findCard("Robobas") }).table;
        const stored = JSON.stringify(E.store(cast)).replaceAll("VOV-robobas", "VOV-gone");
        const restored = E.restore(JSON.parse(stored));
        return [E.writeLine(restored.table.seats[0]), restored.lost, cast.resolved.length, restored.table.resolved];"""
    found = on_table(page, "Open Grave + Robobas@3, mage room | 300", code)
    assert found == ["Open Grave + miniboss (reset), mage room | 300", ["VOV-gone"], 1, []]


def test_a_damaged_table_is_refused_or_can_be_asked_about(page):
    """Each part of it in turn is swapped for something that does not belong there."""
    code = """const cast = E.apply(table, { move: "use", card: E.findCard("Robobas") }).table;
        const stored = { whole: E.store(cast) };
        const ends = [];
        (function damage(part) {
          for (const [key, sound] of Object.entries(part)) {
            for (const wrong of [undefined, null, "x", -1, 99, [], [null], {}]) {
              part[key] = wrong;
              const saved = JSON.parse(JSON.stringify(stored)).whole;
              ends.push(orError(() => E.check(E.restore(saved).table, { move: "next-turn" })).error ?? "answered");
            }
            part[key] = sound;
            if (sound && typeof sound === "object") damage(sound);
          }
        })(stored);
        return ends;"""
    ends = on_table(page, "Open Grave (damage: +1) + Robobas@3, mage room | Draculord (coins: 2)", code)
    assert [end for end in ends if "\n" in end] == []  # a fault that is no BadInput comes with its stack
    assert "This table was saved by a newer version of the site." in ends
    assert ends.count("This saved table is damaged, so it cannot be opened.") > len(ends) / 2
