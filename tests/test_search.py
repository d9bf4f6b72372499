import string
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bmref
from bmref.core.questions.search.query import MAX_DEPTH, MAX_LENGTH
from bmref.core.questions.typos import nearest
from tests.support import run

pytestmark = pytest.mark.usefixtures("one_library")

TERMS = [
    "goblin", "draw", "den", "tpk", '"draw a spell"', "Not Dead Yet", "kind:room", "kind:hero", "set:vov", "type:trap",
    "treasure:mage", "damage>=3", "damage!=1", "xp<500", "health=8", "damage:2..3", "phase:build", "when:built",
    "level:3", "name:cave", "text:coin", "is:advanced", "is:ordinary", "is:epic", "is:explorer", "is:multi",
    "is:incomplete", "has:rulings", "treasure:none", "thief", "set:base,tnl", "t:trap", 'o:"+1 damage"', "type: trap",
]  # fmt: skip
queries = st.recursive(
    st.sampled_from(TERMS),
    lambda inner: st.one_of(
        st.builds("{} {}".format, inner, inner),
        st.builds("({} or {})".format, inner, inner),
        st.builds("-({})".format, inner),
    ),
    max_leaves=6,
)
pieces = st.sampled_from(
    [*TERMS, *string.punctuation, "or", "not", "and", "NEAR", "≥", "“", "set:", "damage", "9" * 30, " ", "\0"]
)
any_text = st.one_of(
    st.text(st.characters(exclude_categories=())), st.lists(pieces).map("".join), st.lists(pieces).map(" ".join)
)


def ids(query):
    found = bmref.search(query)
    assert found.correction is None
    return [card.id for card in found.cards]


@given(queries)
def test_a_query_and_its_negation_split_the_cards(cards, query):
    assert sorted(ids(query) + ids(f"not ({query})")) == sorted(card.id for card in cards)


@pytest.mark.parametrize("command", ["search", "card", "ask", "rule", "rulings", "disputes", "sets", "can build"])
@given(text=any_text)
def test_any_text_gives_results_or_a_clean_refusal(command, text):
    done = run(command, "--", text)
    assert done.status in (0, 1, 2, 3), done.err
    assert bool(done.err) == (done.status == 2) != bool(done.out)
    assert "\x1b" not in done.out + done.err


line_pieces = st.sampled_from(
    [
        *",/+|()@:*_ ",
        "room",
        "Spike",
        "Dark Altar",
        "Draculord",
        "(new)",
        "(damage: +1)",
        "(treasure: mage*2)",
        "2",
        "²",
        "(leveled)",
    ]
)


@given(st.one_of(any_text, st.lists(line_pieces, max_size=12).map("".join)))
def test_any_line_gives_a_ruling_or_a_clean_refusal(text):
    for command, option in (
        ("can build Spike", "dungeon"),
        ("resolve adventure --dungeon room", "hero"),
        ("resolve order --active 1", "play"),
        ("resolve bait --dungeon room --dungeon room", "town"),
        ("resolve winner --player 1:0:0", "player"),
    ):
        done = run(command, f"--{option}={text}")
        assert done.status in (0, 1, 2, 3), done.err


def test_every_card_is_found_first_by_each_name_and_by_number(cards):
    for card in cards:
        for name in (*card.names, card.id, card.name.upper()):
            assert card in bmref.card(name).cards
            assert bmref.search(name).cards[0].name == card.name, name


def test_a_typo_is_corrected_and_announced():
    assert "No exact match. Showing Bottomless Pit." in run("card botomless pitt").out
    assert "No exact match. Showing goblin." in run("search gobiln").out
    assert "No exact match" not in run("card bottomless pit").out


def test_a_miss_suggests_names_and_tells_of_the_gap():
    said = run("card golem fortress").said
    assert "Golem Factory" in said
    assert "5 known; the box has 64" in said
    assert "3 known; the box has 15" in run("search set:vov kind:miniboss").said


def test_names_come_before_text():
    names = [card.name for card in bmref.search("trap").cards]
    assert names[:2] == ["Trap Master", "Living Trap"]
    assert "Annihilator" in names[2:]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("type: trap damage >= 3", "type:trap damage>=3"), ("treasure : thief", "treasure:thief"),
        ("damage:>=3", "damage>=3"), ("dmg=>3", "damage>=3"), ("hp ≤ 4", "health<=4"), ("damage:2-3", "damage:2..3"),
        ("set:base,tnl", "set:base or set:tnl"), ("-kind:room, spell", "-kind:room -kind:spell"),
        ("set:base, crash landing kind:boss", "(set:base or set:crl) kind:boss"), ("damage:1,2", "damage:1..2"),
        ("set:boss monster 2", "set:tnl"), ("set:vault of villains", "set:vov"), ("set:paper & pixels", "set:dbm"),
        ("treasure:fighter, goblin", "treasure:fighter goblin"), ("when:hero dies", "when:hero-dies"),
        ("goblin !armory", "goblin -armory"), ("goblin –armory", "goblin -armory"), ("goblin&hall", "goblin hall"),
        ("tpk | robobas", "tpk or robobas"), ("t:trap o:draw", "type:trap text:draw"), ("t:epic", "is:epic"),
        ('t:"advanced trap room"', "is:advanced type:trap"), ("text:'draw a spell'", 'text:"draw a spell"'),
        ("text:draw-a-spell", 'text:"draw a spell"'), ("thieves", "treasure:thief"), ("gob*", "gob"),
        ("type:pułapka treasure:mag is:wypaśna", "type:trap treasure:mage is:advanced"), ("kind:czar", "kind:spell"),
        ("rooms that kill heroes", "kind:room does:kill"), ("spells that kill a hero", "kind:spell does:kill"),
        ("rooms that draw a spell", "kind:room does:draw text:spell"), ("what minibosses are there", "kind:miniboss"),
        ("kapłan komnata", "treasure:cleric kind:room"), ("base set thief traps", "set:base treasure:thief type:trap"),
        ("monster rooms with 3 damage", "type:monster damage=3"), ("cards that kill", "does:kill"),
        ("which rooms deal at least four damage", "damage>=4"), ("bosses with 800 or more xp", "xp>=800"),
        ("mini bosses", 'kind:miniboss or "mini boss"'), ("crash landing -kind:hero", "set:crl -kind:hero"),
    ],
)  # fmt: skip
def test_a_query_as_people_type_it(typed, meant):
    assert sorted(ids(typed)) == sorted(ids(meant))
    assert ids(meant) or meant == "set:dbm"


@pytest.mark.parametrize(
    "text", ["what are epic heroes", "do trap rooms deal 2 damage", "rooms with goblins", "3 damage"]
)
def test_other_words_are_not_read_as_a_description(text):
    assert bmref.search(text).reading is None


def test_a_description_says_how_it_was_read():
    assert run("search monster rooms with 3 damage").out.startswith("Read as type:monster kind:room damage=3.")


def fewest_typos(a, b):
    """By the textbook's table, where a swap of two neighbours is one typo."""
    cost = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1)}
    for i, j in product(range(1, len(a) + 1), range(1, len(b) + 1)):
        cost[i, j] = min(cost[i - 1, j] + 1, cost[i, j - 1] + 1, cost[i - 1, j - 1] + (a[i - 1] != b[j - 1]))
        if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
            cost[i, j] = min(cost[i, j], cost[i - 2, j - 2] + 1)
    return cost[len(a), len(b)]


@given(st.text("abc", min_size=7, max_size=9), st.lists(st.text("abc", min_size=5, max_size=10), min_size=1))
def test_the_nearest_words_are_those_with_the_fewest_typos(typed, choices):
    least = min(fewest_typos(typed, choice) for choice in choices)
    assert nearest(typed, choices) == [c for c in choices if fewest_typos(typed, c) == least <= 2]


def test_a_sign_before_a_number_counts():
    more, less, either = (set(ids(f'text:"{number} damage"')) for number in ("+1", "-1", "1"))
    assert "BMA015" in more - less
    assert "TNL040" in less - more
    assert more | less <= either
    assert set(ids("-1 damage")) >= less
    assert "TPU012" not in ids("text:-6")  # its 1-6 is a range


@pytest.mark.parametrize(
    ("query", "said"),
    [
        *((pattern, "regular expression") for pattern in ("/gob/", "o:/draw.*/", "^goblin", "g*n", "trap/monster")),
        ("goblin - hall", "no space after"), ("3 < damage", "field must come first"), ("xp>1,000", "list cannot"),
        ("name: kind:room", "needs a value"), ("kind:room,goblin", '"goblin" does not go'), ("level:4", "no level 4"),
        ("kind:room|spell", "regular expression"), ("is:!epic", "-is:epic"), ("damage 3+", "field must come first"),
        ("kind:trap", "type:trap"), ("is:playing", "BMREF_SETS"),
    ],
)  # fmt: skip
def test_what_could_be_misread_is_refused(query, said):
    with pytest.raises(bmref.BadInput, match=said):
        bmref.search(query)


def test_cards_that_are_what_the_words_say_come_before_those_that_mention_them():
    bosses = ids("kind:boss treasure:thief")
    assert sorted(ids("thief boss")[: len(bosses)]) == sorted(bosses)


def test_is_playing_keeps_to_the_sets_in_play(monkeypatch):
    monkeypatch.setenv("BMREF_SETS", "base, vault")
    assert [card["id"] for card in run("search is:playing --json").json["cards"]] == ids("set:base,vov")
    monkeypatch.setenv("BMREF_SETS", "nope")
    assert '"nope" is no set' in run("search is:playing").err
    assert run("search goblin").status == 0


def test_a_list_shows_abilities_and_copies_and_its_names_can_be_typed_back(cards):
    listed = run("search -zzz").out
    assert "Goblin Armory (BMA015)  Monster Room · fighter ×2 · 1 damage · 3 copies\n    Each neighbouring" in listed
    for card in cards:
        assert f"{card.name} ({card.id})" in listed
        assert bmref.card(f"{card.name} ({card.id})").cards == (card,)


def test_several_names_show_each_card_whole():
    for names in ("Draculord Scott", "Draculrd and Scot"):
        assert run(f"card {names}").out.count("Sources:") == 2


def test_unknown_values_sort_last_both_ways():
    for sort in ("xp", "-xp"):
        assert bmref.search("kind:boss", sort=sort).cards[-1].name == "Ponurak"


def test_an_error_points_at_the_spot():
    assert run("search goblin tresure:mage").err.splitlines()[-2:] == ["  goblin tresure:mage", "         ^^^^^^^^^^^^"]


def test_limits():
    assert ids("(" * MAX_DEPTH + "tpk" + ")" * MAX_DEPTH) == ["KSA013"]
    assert ids(("a " * MAX_LENGTH)[:MAX_LENGTH])
    for query, limit in (
        ("(" * 100 + "a" + ")" * 100, MAX_DEPTH),
        ("-" * 100 + "a", MAX_DEPTH),
        ("a " * 9999, MAX_LENGTH),
    ):
        with pytest.raises(bmref.BadInput, match=str(limit)):
            bmref.search(query)
