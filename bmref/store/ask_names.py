"""The words by which a question can name a card."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bmref.core.cards.card import Card
from bmref.core.cards.stand_in import is_stand_in
from bmref.core.questions.ask.index import NAME_WORD
from bmref.core.questions.ask.stems import stem
from bmref.core.questions.ask.terms import Name, Slang, Vocabulary, spelling
from bmref.core.words import name_words, words

# One word of a name can stand for the card if no more rules use it than this, and no more cards bear it.
NICKNAME_RULES = 4
NICKNAME_CARDS = 4


def card_names(cards: Iterable[Card], vocabulary: Vocabulary, slang: Slang) -> dict[str, Name]:
    """Every name, alias and number, by its spelling."""
    everyday = {spelling(words(name)) for name in slang.everyday_names}
    bearers: dict[str, dict[str, Card]] = defaultdict(dict)
    for card in cards:
        for name, _ in card.name_keys.values():
            said = name_words(name)
            if not said or is_stand_in(name):
                continue
            bearers[spelling(said)][card.id] = card
            if card.kind in ("miniboss", "boss") and said[-1].endswith("s"):
                bearers[spelling([*said[:-1], f"{said[-1]}s"])][card.id] = card  # as in "Robobas's level 3"
    return {key: _name(list(found.values()), vocabulary, everyday=key in everyday) for key, found in bearers.items()}


def _name(cards: list[Card], vocabulary: Vocabulary, *, everyday: bool) -> Name:
    card = cards[0]
    sort = card.type_line.lower().removesuffix(card.kind).split()
    moments = {ability.when for ability in card.abilities}
    if card.kind == "room" and moments & {"built", "built-or-uncovered"}:
        sort += ["when", "built"]
    if card.kind == "room" and "activated" in moments:
        sort += ["activated", "ability"]
    if "level-up" in moments:
        sort += ["level", "up"]
    ids = tuple(one.id for one in cards)
    return Name(ids, card.kind, card.name, tuple(vocabulary.terms(sort)), everyday)


def nicknames(cards: Iterable[Card], vocabulary: Vocabulary, in_rules: Counter[str]) -> dict[str, Name]:
    """The words that may stand for a whole name, such as "Dizzygas" and "teleport". Each key is ~ and a stem."""
    bearers: dict[str, dict[str, None]] = defaultdict(dict)
    for card in cards:
        for word in words(card.name):
            term = stem(word)
            if len(word) > 2 and vocabulary.terms([word]) == [term] and in_rules[term] <= NICKNAME_RULES:
                bearers[term][card.id] = None
    return {f"~{term}": Name(tuple(ids), "") for term, ids in bearers.items() if len(ids) <= NICKNAME_CARDS}


def words_of_names(cards: Iterable[Card]) -> dict[str, Name]:
    """Each word of a name, with the cards that have it. A Hero with no ability goes by its first word alone."""
    bearers: dict[str, dict[str, None]] = defaultdict(dict)
    for card in cards:
        said = name_words(card.name)
        for word in said[:1] if card.kind == "hero" and not card.abilities else said:
            if word != "the":
                bearers[word][card.id] = None
    return {NAME_WORD + word: Name(tuple(ids), "") for word, ids in bearers.items()}
