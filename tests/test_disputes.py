"""The disputes, as a judge reads them."""

import re

import bmref

# The recommended answer to each question that a house ruling can settle.
HOUSE_YES = {
    "miniboss-beside-deactivated",
    "five-six-no-crl",
    "five-six-split-special",
    "heroes-run-out",
    "equal-xp",
    "rescue-by-removal",
    "room-text-in-bait",
}
HOUSE_NO = {
    "miniboss-extra-build", "miniboss-under-build-ban", "miniboss-on-deactivated", "under-face-down",
    "promote-deactivated", "promote-after-reset", "level-three-any-time", "explorer-2-4", "tiebreak-who",
    "unlimited-lives-ten", "boost-after-damage", "free-promotion-second", "free-promotion-adventure",
    "hero-text-or-room-text", "silence-a-cancel", "reduction-or-doubling", "item-text-ignored",
}  # fmt: skip
CODES = re.compile(r"\b(rmb|vov|tnl|crl|faq|BMR|RMB|VOV|TNL|CRL|IOD|THK|base p\d+|monster_boss|wiki_js)\b")
TO_A_PROGRAMMER = re.compile(r"setting\b|re-deriv|\b(Report|Label|Offer|Flag|Default to)\b")


def test_house_questions_have_their_recommended_answers():
    house = [dispute for dispute in bmref.disputes() if dispute.house_question]
    assert {d.id for d in house if d.house_default == "yes"} == HOUSE_YES
    assert {d.id for d in house if d.house_default == "no"} == HOUSE_NO
    assert all(dispute.is_judges_call for dispute in house)


def test_a_dispute_asks_a_question_and_names_its_sources_in_words():
    for dispute in bmref.disputes():
        assert dispute.title.endswith("?"), dispute.id
        text = " ".join([dispute.title, dispute.recommendation, dispute.why or "", *dispute.readings])
        assert not CODES.search(text), dispute.id
        assert not TO_A_PROGRAMMER.search(text), dispute.id


def test_the_edition_is_the_first_point_to_agree_on():
    to_agree = [dispute.id for dispute in bmref.disputes() if dispute.to_agree]
    assert to_agree[0] == "edition-priority"
    assert not {"maze-first-entry", "crushinator-itself"} & set(to_agree)


def test_rulings_name_their_sources_and_flags_in_words(cards):
    rulings = {ruling for card in cards for ruling in card.rulings}
    assert not [
        ruling.answer for ruling in rulings if CODES.search(" ".join([ruling.question, ruling.answer, *ruling.flags]))
    ]
    assert {flag for ruling in bmref.rulings("Jeopardy") for flag in ruling.flags} == {
        "This is for the rules before 2023, and may not hold under the 2023 rules"
    }
