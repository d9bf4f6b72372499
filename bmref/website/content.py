"""All that the pages show, read from the database once."""

from bmref.core.cards.card import Card
from bmref.core.cards.rules import Edition
from bmref.core.cards.sets import CardSet
from bmref.core.table.game import Game
from bmref.store.house_store import remembered_house
from bmref.store.library import Library


class Content:
    def __init__(self, library: Library) -> None:
        self.cards = {card.id: card for card in library.cards()}
        self.sets = library.sets
        self.by_set: dict[str, list[Card]] = {code: [] for code in self.sets}
        for card in self.cards.values():
            self.by_set[card.set].append(card)
        self.combinations = library.combinations
        self.sources = library.sources
        self.chapters = library.chapters()
        self.rules = {rule.id: rule for rule in library.rules()}
        self.rulings = library.rulings()
        self.disputes = {dispute.id: dispute for dispute in library.disputes()}
        self.house = remembered_house(library)
        self.terms = library.terms()
        self.ask = library.ask.whole()
        self.index = library.indexed("")
        self.database = library.image()

    def game(self, sets: list[CardSet], players: int | None, *, anniversary: bool = False) -> Game:
        edition: Edition = "2023" if anniversary else "classic"
        return Game(tuple(sets), players, edition, self.sets, self.combinations, self.house)
