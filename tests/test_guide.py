"""The guide, the worked turn and the player aid."""

import html
import re
from urllib.parse import unquote_plus

import pytest

import bmref
from bmref.core.cards.rules import source_id
from bmref.store.database import with_library
from tests.support import ROOT

BEFORE = "Dizzygas Hallway, Golem Factory + Robobas, Goblin Armory | Cleopatra"
AFTER = "Dragon Hatchery, Dizzygas Hallway, Golem Factory + Robobas@2, Goblin Armory | Cleopatra"
RIVAL = "Brainsucker Hive, Jackpot Stash, Open Grave | Gorgona"


def main_of(site, name):
    return (site / name).read_text("utf-8").partition("<main")[2].partition("</main>")[0]


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())


def steps():
    """The guide's paragraphs, by each rule in their margin."""
    found = {}
    for paragraph in re.split(r"\n\n|\n\d\. ", (ROOT / "site/pages/guide.md").read_text("utf-8")):
        text, _, slugs = " ".join(paragraph.split()).partition("{rules: ")
        for slug in slugs.rstrip("}").split():
            found[slug] = text
    return found


def test_each_rule_that_cites_the_insert_stands_beside_a_step_of_the_guide(site, rules):
    from_insert = {rule.id for rule in rules.values() if "vov" in map(source_id, rule.sources)}
    margins = " ".join(re.findall(r'<span class="margin">.*?</a>\n</span>', main_of(site, "guide.html"), re.DOTALL))
    assert len(from_insert) > 40
    assert from_insert - set(re.findall(r'\.html#([\w-]+)"', margins)) == set()


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("box-vov", "32 coin tokens and 64 cards: 35 rooms, 15 minibosses, 9 Spells and 5 Bosses"),
        ("vov-shuffle-in", "Spells into the Spell deck, and Bosses into the Boss deck"),
        ("five-six-crl", "Hard Landing"),
        ("coin-hoard", "hoard"),
        ("coin-gain", "coins come from rooms"),
        ("coin-spend", "strengthening those rooms"),
        ("miniboss-anatomy", "miniboss symbol"),
        ("miniboss-passive", "always on"),
        ("miniboss-timing", "same moments as a room's ability or a Spell"),
        ("miniboss-level-three-use", "use it at once"),
        ("miniboss-adjacent-later", "An effect may move two minibosses side by side"),
    ],
)
def test_the_step_teaches_what_its_rule_says(rule, said):
    assert said in steps()[rule]


@pytest.mark.parametrize("page", ["guide.html", "turn.html", "learn.html"])
def test_a_lesson_reads_as_prose(site, page):
    said = " ".join(re.findall(r'<span class="step"><span>(.*?)<span class="margin">', main_of(site, page), re.DOTALL))
    linked = " ".join(re.findall(r"<a .*?</a>", said))
    assert 0 < len(text_of(linked)) < len(text_of(said)) / 12
    assert "rules/" not in said and "{rules" not in main_of(site, page)


def test_the_turn_chart_explains_its_marks_and_agrees_with_the_rule(site):
    for page in ("guide.html", "aid.html"):
        text = text_of(main_of(site, page))
        assert "judge: no means that the sources leave it to a judge" in text
        assert "The insert and the Minibosses rulebook both allow Level Three" in text


def test_the_guide_says_where_a_recommendation_goes_against_the_insert(site):
    against = [dispute.id for dispute in with_library(lambda library: library.disputes()) if dispute.against_insert]
    assert against
    assert [id for id in against if f"disputes.html#{id}" not in main_of(site, "guide.html")] == []
    assert 'discarded "from the game"' in steps()["miniboss-reveal-cost"]


def test_the_aid_has_setup_and_coins(site):
    aid = main_of(site, "aid.html")
    for rule in ("vov-shuffle-in", "vov-explorer-in", "setup-coins", "coin-hoard", "coin-gain", "coin-spend"):
        assert f'#{rule}"' in aid


def test_the_worked_turn_goes_as_the_oracle_rules(site):
    text = text_of(main_of(site, "turn.html"))
    assert bmref.can_promote(BEFORE, coins=2).verdict == "yes"
    assert bmref.can_build("Dragon Hatchery", BEFORE, at="new").verdict == "yes"
    for line, lured in [(BEFORE, [2, 2]), (AFTER, [1, None])]:
        assert [hero.to for hero in bmref.resolve_bait([line, RIVAL], "BMA076, BMA056").heroes] == lured

    run = bmref.resolve_adventure(AFTER, "Jesta the Rogue")
    assert run.headline == "Jesta the Rogue dies in slot 3"
    for room, damage in zip(("Dragon Hatchery", "Dizzygas Hallway", "Golem Factory"), run.damage, strict=False):
        assert f"{room} deals {damage}." in text
    alone = bmref.resolve_adventure(AFTER.replace(" + Robobas@2", ""), "Jesta the Rogue")
    assert f"the whole dungeon would deal only {sum(alone.damage)}." in text
    boosted = bmref.resolve_adventure(AFTER.replace("@2", "@3"), 13, uses=["Robobas@3"])
    assert f"from {sum(run.damage)} damage to {sum(boosted.damage)}" in text


def dungeons_drawn(site, page):
    """Each dungeon of a page's figures, as its link to the board gives it."""
    return [unquote_plus(line) for line in re.findall(r'board\.html\?line=([^"]+)"', main_of(site, page))]


def test_the_first_turn_goes_as_the_oracle_rules(site):
    text = text_of(main_of(site, "learn.html"))
    set_up, yours, hers, _, _ = dungeons_drawn(site, "learn.html")
    for boss in ("Xyzax", "Gorgona"):
        assert f"{boss}, with {bmref.card(boss).cards[0].xp} XP" in text
    assert bmref.can_build("Goblin Armory", set_up, at="new").verdict == "yes"

    bait = bmref.resolve_bait([yours, hers], "Boden the Pantless, BMA074")
    assert [hero.to for hero in bait.heroes] == [1, 2]
    you, she = bait.totals
    assert f"You have {you['fighter']} fighter icons and Gorgona has {she['fighter']}," in text
    assert f"She has {she['thief']} thief icons and you have {you['thief']}," in text

    boden = bmref.resolve_adventure(yours, "Boden the Pantless")
    assert boden.dies_at == 2
    assert "Goblin Armory deals {}. Golem Factory deals {}:".format(*boden.damage) in text
    assert f"That makes {boden.dealt}, so Boden dies" in text
    joman = bmref.resolve_adventure(hers, "BMA074")
    assert "Gorgona's rooms deal {} and {},".format(*joman.damage) in text
    assert f"gets through with {joman.health_left} Health left" in text
    grown = bmref.resolve_adventure(hers, "BMA074", uses=["Giant Size on 1"])
    assert grown.dies_at is not None
    assert f"would have dealt {sum(grown.damage)}," in text


def test_the_later_builds_go_as_the_oracle_rules(site):
    text = text_of(main_of(site, "learn.html"))
    _, yours, _, advanced, with_spike = dungeons_drawn(site, "learn.html")
    assert bmref.can_build("Beast Menagerie", yours, at=2).verdict == "yes"
    assert f"Your dungeon then deals {sum(bmref.resolve_adventure(advanced, 13).damage)}." in text
    assert bmref.can_build("Spike", advanced, at=2, coins=1).verdict == "yes"
    assert f"your dungeon deals {sum(bmref.resolve_adventure(with_spike, 13).damage)}." in text
