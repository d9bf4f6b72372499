"""The search box and the card list, without the engine. `question.py` adds what answers a question."""

from typing import Any

from bmref.core.cards.card import KINDS, Card
from bmref.core.cards.sets import CardSet
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.page.card_list import tile
from bmref.core.page.device import Texts, own_cards
from bmref.core.page.results import results_for
from bmref.core.questions.search.index import search_index
from bmref.core.words import name_key

__all__ = ["find", "name_key", "own_tiles", "start"]


def start(data: dict[str, Any], texts: Texts) -> MemoryCatalogue:
    """The cards as this device has them, with its own in the index."""
    built_in = MemoryCatalogue(data)
    own = own_cards(built_in, texts)
    if not own.cards:
        return built_in
    catalogue = MemoryCatalogue(data, own)
    before, after = built_in.cards_among(catalogue.on_device), catalogue.cards_by_id(catalogue.on_device)
    catalogue.data = data | {"index": _reindexed(data["index"], before, after)}
    return catalogue


def _reindexed(shipped: dict[str, str], before: list[Card], after: list[Card]) -> dict[str, str]:
    index = dict(shipped)
    for key, ids in search_index(before).items():
        index[key] = "|".join(id for id in index.get(key, "").split("|") if id not in ids)
    for key, ids in search_index(after).items():
        index[key] = "|".join(filter(None, [index.get(key), *ids]))
    return {key: ids for key, ids in index.items() if ids}


def find(catalogue: MemoryCatalogue, text: str) -> dict[str, Any]:
    return results_for(catalogue, text, None)


def own_tiles(catalogue: MemoryCatalogue) -> dict[str, Any]:
    """The cards that were entered or changed on this device, and what is known of each box with them."""
    return {
        "tiles": [tile(catalogue, card) for card in catalogue.cards_by_id(catalogue.on_device)],
        "gaps": {code: card_set.gap() for code, card_set in catalogue.sets.items()},
        "known": {code: _known(catalogue, card_set) for code, card_set in catalogue.sets.items()},
    }


def _known(catalogue: MemoryCatalogue, card_set: CardSet) -> dict[str, int]:
    """Its copies of each kind and of all, and its different cards."""
    different = len([card for card in catalogue.cards() if card.set == card_set.code])
    return {kind: card_set.coverage((kind,))[0] for kind in KINDS} | {"all": card_set.coverage()[0], "names": different}
