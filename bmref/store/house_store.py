"""The file that holds the house rulings. docs/house.md describes its format."""

from collections.abc import Mapping
from typing import Literal

from bmref.model.game import House, HouseRuling
from bmref.model.versioned import Versioned
from bmref.store.library import Library
from bmref.store.user_file import UserFile

Answer = Literal["yes", "no"]


class StoredHouse(Versioned, frozen=True):
    rulings: dict[str, Answer]  # by dispute


HOUSE = UserFile("house", "Your house rulings", StoredHouse("bmref-house", 1, {}))


def house_of(library: Library, rulings: Mapping[str, Answer]) -> House:
    """Each ruling with its question. One on a point that is no longer a judge's call has no effect."""
    disputes = library.disputes_by_id(rulings) if rulings else {}
    return {id: HouseRuling(d.house_question, rulings[id]) for id, d in disputes.items() if d.house_question}


def remembered_house(library: Library) -> House:
    return house_of(library, HOUSE.read().rulings)
