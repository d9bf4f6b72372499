"""Polish names and words do wherever the English ones do."""

import pytest

import bmref
from bmref.core.cards.polish import in_english
from tests.support import run


@pytest.mark.parametrize(
    ("name", "id", "likely"),
    [
        ("Drakulord", "BMA001", False),
        ("krol ropuch", "BMA003", False),
        ("Bałamutia", "BMA006", False),
        ("Kleopatra", "BMA007", False),
        ("Bajoro cieni", "RMB054", True),
        ("Rozszarpujące wahadło", "RMB043", True),
        ("Drakula Junior", "RMB057", True),
        ("Klubokawiarnia goblinów", "TNL028", True),
    ],
)
def test_a_polish_name_finds_its_card_and_a_likely_match_says_so(name, id, likely):
    shown = run("card", name).said
    assert id in shown
    assert (f"likely {name}" in shown) == likely
    assert f"Also called {name}" not in shown or not likely


@pytest.mark.parametrize(("polish", "term"), [("pedeki", "XP"), ("wejście", "Entrance"), ("talia komnat", "Room deck")])
def test_a_polish_term_finds_its_entry(polish, term):
    assert [found.name for found in bmref.rule(polish).terms] == [term]


@pytest.mark.parametrize(
    ("polish", "english"),
    [
        ("Kapłan 4 + Goblin Suit", "cleric 4 + Goblin Suit"),
        ("wypaśna komnata pułapek", "advanced trap room"),
        ("mag*2, złodziej×2", "mage*2, thief×2"),
        ("Magipede, room trap", "Magipede, room trap"),
    ],
)
def test_only_whole_polish_words_are_put_in_english(polish, english):
    assert in_english(polish) == english


@pytest.mark.usefixtures("one_library")
@pytest.mark.parametrize(
    "command",
    [
        "search type:pułapka treasure:złodziej",
        "search kind:czar phase:budowa",
        "search kind:bohater is:legendarny",
        "search is:wypaśna -type:potwór",
        'can build "wypaśna mag komnata" --dungeon "mag komnata pułapek" --at 1',
        'resolve bait --dungeon "Dark Altar | Robobo" --dungeon "Dark Laboratory | Gorgona" --town "kapłan, mag"',
        'resolve bait --dungeon "room (treasure: wojownik) | 900" --dungeon "Dark Altar | 800" --town wojownik',
        'resolve adventure --dungeon "Dark Altar" --hero "legendarny 11"',
        'resolve adventure --dungeon "Dark Altar" --hero "kapłan 4"',
    ],
)
def test_a_polish_word_gets_the_answer_of_the_english(command):
    polish, english = run(command, "--json"), run(in_english(command), "--json")
    assert in_english(command) != command
    assert polish.status == english.status != 2, polish.said
    assert in_english(polish.out) == in_english(english.out)
