"""What the core needs of the database. SQLite supplies it in the terminal, and plain data in a page."""

from collections.abc import Iterable
from typing import Protocol

from bmref.core.cards.card import Card
from bmref.core.cards.rules import Chapter, Dispute, Rule, Ruling, Term
from bmref.core.cards.sets import CardSet, Combination

Name = tuple[str, str, str]  # a name's key, the name as it is written, and the id of its card


class Catalogue(Protocol):
    @property
    def sets(self) -> dict[str, CardSet]:
        """By code."""

    @property
    def combinations(self) -> list[Combination]:
        """The insert's table of how sets combine."""

    def cards(self) -> list[Card]:
        """Every card, in collection order. It reads them all, so no quick question may use it."""

    def cards_by_id(self, ids: Iterable[str]) -> list[Card]:
        """In the order of `ids`, each once. An id that is no card's raises KeyError."""

    def cards_among(self, ids: Iterable[str]) -> list[Card]:
        """Those that exist, in collection order."""

    def cards_by_key(self, key: str, sorts: Iterable[str] = ("name", "number")) -> list[Card]:
        """The cards that have this name key as one of these sorts of name; see `Card.name_keys`."""

    def names(self, kind: str | None = None) -> list[Name]:
        """Every name and alias."""

    def names_by_key(self, keys: Iterable[str]) -> list[Name]:
        """The names, aliases and numbers that have these keys."""

    def ids_under(self, key: str) -> list[str]:
        """What one key of the index finds; see questions/search/index.py."""

    def indexed(self, start: str) -> dict[str, list[str]]:
        """What each key that starts so finds."""

    def chapters(self) -> list[Chapter]:
        """In order."""

    def rules_by_id(self, ids: Iterable[str]) -> dict[str, Rule]:
        """Those that exist."""

    def disputes(self) -> list[Dispute]:
        """All of them."""

    def disputes_by_id(self, ids: Iterable[str]) -> dict[str, Dispute]:
        """Those that exist."""

    def rulings_by_id(self, ids: Iterable[str]) -> dict[str, Ruling]:
        """Those that exist."""

    def terms_by_name(self, names: Iterable[str]) -> dict[str, Term]:
        """Those that exist."""
