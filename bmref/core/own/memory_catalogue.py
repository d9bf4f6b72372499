"""A catalogue made from plain data, with an owner's cards laid over it. website/scripts.py makes the data."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.catalogue import Name
from bmref.core.cards.rules import Chapter, Dispute, Rule, Ruling, Source, Term
from bmref.core.cards.sets import CardSet, Combination
from bmref.core.own.my_cards import NO_CARDS, OwnCards
from bmref.core.own.overlay import lay_over
from bmref.core.own.phrases import Phrases


class MemoryCatalogue:
    """A record is converted when it is first wanted. Without the rulebook's data, rules have no text."""

    def __init__(self, data: dict[str, Any], own: OwnCards = NO_CARDS) -> None:
        self.data = data
        self.combinations = msgspec.convert(data["combinations"], list[Combination])
        self.sets = {card_set.code: card_set for card_set in msgspec.convert(data["sets"], list[CardSet])}
        self._records: dict[str, Any] = {record["id"]: record for record in data["cards"]}
        self._cards: dict[str, Card] = {}
        self.ids = list(self._records)
        self.on_device: list[str] = []  # the ids of the cards that `own` adds or changes
        if own.cards:
            phrases = msgspec.convert(data["phrases"], Phrases)
            cards, sets = lay_over(self.cards(), list(self.sets.values()), own, phrases)
            self.on_device = [card.id for card in cards if card.mine and card != self._cards.get(card.id)]
            self._cards = {card.id: card for card in cards}
            self.ids = list(self._cards)
            self.sets = {card_set.code: card_set for card_set in sets}

    def _card(self, id: str) -> Card:
        if id not in self._cards:
            card = msgspec.convert(self._records[id], Card)
            rulings = self.rulings_by_id(self._rulings_on.get(id, ()))
            self._cards[id] = replace(card, rulings=tuple(rulings.values())) if rulings else card
        return self._cards[id]

    @cached_property
    def _rulings_on(self) -> dict[str, list[str]]:
        rulings_on: dict[str, list[str]] = {}
        for id, ruling in self.data.get("rulings", {}).items():
            for card in ruling["cards"]:
                rulings_on.setdefault(card, []).append(id)
        return rulings_on

    def cards(self) -> list[Card]:
        return self.cards_by_id(self.ids)

    def cards_by_id(self, ids: Iterable[str]) -> list[Card]:
        return [self._card(id) for id in dict.fromkeys(ids)]

    def cards_among(self, ids: Iterable[str]) -> list[Card]:
        wanted = set(ids)
        return [self._card(id) for id in self.ids if id in wanted]

    @cached_property
    def _names(self) -> dict[str, Any]:
        """Each card's `name_keys`. Working them out takes a phone half a second, so a page may load them too."""
        loaded = self.data.get("names", {})
        return {
            id: loaded[id] if id in loaded and id not in self.on_device else self._outline(id).name_keys
            for id in self.ids
        }

    def _outline(self, id: str) -> Card:
        return self._cards.get(id) or msgspec.convert(self._records[id] | {"ability": []}, Card)

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for id, keys in self._names.items():
            for key in keys:
                holders.setdefault(key, []).append(id)
        return holders

    def cards_by_key(self, key: str, sorts: Iterable[str] = ("name", "number")) -> list[Card]:
        wanted = list(sorts)
        return self.cards_by_id(id for id in self._holders.get(key, ()) if self._names[id][key][1] in wanted)

    def names(self, kind: str | None = None) -> list[Name]:
        if kind is None:
            return self._all_names
        return [name for name in self._all_names if self._kind(name[2]) == kind]

    @cached_property
    def _all_names(self) -> list[Name]:
        named = self._names.items()
        return [(key, name, id) for id, keys in named for key, (name, sort) in keys.items() if sort == "name"]

    def _kind(self, id: str) -> Any:
        return self._cards[id].kind if id in self._cards else self._records[id]["kind"]

    def names_by_key(self, keys: Iterable[str]) -> list[Name]:
        held = [(key, id) for key in dict.fromkeys(keys) for id in self._holders.get(key, ())]
        return [(key, self._names[id][key][0], id) for key, id in held if self._names[id][key][1] != "short"]

    def ids_under(self, key: str) -> list[str]:
        index: dict[str, str] = self.data["index"]
        return index[key].split("|") if key in index else []

    def indexed(self, start: str) -> dict[str, list[str]]:
        return {key: self.ids_under(key) for key in self.data["index"] if key.startswith(start)}

    @cached_property
    def sources(self) -> dict[str, Source]:
        return {source.id: source for source in msgspec.convert(self.data["sources"], list[Source])}

    def chapters(self) -> list[Chapter]:
        return msgspec.convert(self.data["chapters"], list[Chapter])

    def rules_by_id(self, ids: Iterable[str]) -> dict[str, Rule]:
        rules = self._whole_or_cited("rules")
        return {id: msgspec.convert(rules[id], Rule) for id in ids if id in rules}

    def disputes(self) -> list[Dispute]:
        return list(self.disputes_by_id(self._whole_or_cited("disputes")).values())

    def disputes_by_id(self, ids: Iterable[str]) -> dict[str, Dispute]:
        disputes = self._whole_or_cited("disputes")
        return {id: msgspec.convert(disputes[id], Dispute) for id in ids if id in disputes}

    def _whole_or_cited(self, name: str) -> Any:
        return self.data.get(name) or self.data[f"cited_{name}"]

    def rulings_by_id(self, ids: Iterable[str]) -> dict[str, Ruling]:
        rulings = self.data.get("rulings", {})
        return {id: msgspec.convert(rulings[id], Ruling) for id in ids if id in rulings}

    def terms_by_name(self, names: Iterable[str]) -> dict[str, Term]:
        terms = self.data["terms"]
        return {name: msgspec.convert(terms[name], Term) for name in names if name in terms}
