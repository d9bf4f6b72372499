"""Short names: the beginnings of words of a card's name, such as "dark lab"."""

from collections.abc import Sequence

from bmref.core.cards.card import Card, Kind
from bmref.core.cards.catalogue import Catalogue
from bmref.core.words import words

FEWEST_LETTERS = 4


def is_short_for(typed: str, name: str) -> bool:
    """Each typed word begins a word of the name, in the name's order."""
    left = words(typed)
    if len("".join(left)) < FEWEST_LETTERS:
        return False
    for word in words(name):
        if left and word.startswith(left[0]):
            left = left[1:]
    return not left


def by_short_name(catalogue: Catalogue, typed: str, kinds: Sequence[Kind]) -> list[Card]:
    """The cards of these kinds that it is short for. A card's own name counts before another card's alias."""
    longest = max(words(typed), key=len, default="")
    ids = [card for key, name, card in catalogue.names() if longest in f"the{key}" and is_short_for(typed, name)]
    cards = [card for card in catalogue.cards_by_id(ids) if card.kind in kinds]
    return [card for card in cards if is_short_for(typed, card.name)] or cards
