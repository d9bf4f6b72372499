"""The card list's menus. They take their cards from the index of search, so that the two agree."""

from typing import Any

from bmref.core import Value
from bmref.core.cards import brief
from bmref.core.cards.card import Card
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.page.results import card_address
from bmref.core.questions.search.deeds import DEEDS
from bmref.core.questions.search.fields import CHOICES
from bmref.core.questions.search.index import values_of

MOST_DAMAGE = 4
_RANKS = ("ordinary", "advanced", "epic")


class Menu(Value, frozen=True):
    name: str
    label: str
    options: dict[str, str]  # each value's label


def menus() -> list[Menu]:
    def labelled(values: tuple[str, ...]) -> dict[str, str]:
        return {value: value.capitalize() for value in values}

    return [
        Menu("does", "What it does", {name: deed.label for name, deed in DEEDS.items()}),
        Menu("kind", "Kind", labelled(CHOICES["kind"])),
        Menu("treasure", "Treasure", labelled(CHOICES["treasure"])),
        Menu("type", "Type", labelled(CHOICES["type"]) | {"dark": "Dark Hero", "hybrid": "Hybrid Hero"}),
        Menu("rank", "Rank", labelled(_RANKS)),
        Menu(
            "damage",
            "Damage",
            {str(n): str(n) for n in range(MOST_DAMAGE)} | {str(MOST_DAMAGE): f"{MOST_DAMAGE} or more"},
        ),
        Menu("explorer", "Explorer", {"yes": "With", "no": "Without"}),
    ]


def listed_by(card: Card) -> dict[str, str]:
    """What the list filters and sorts a card by. `fits` has the options that show it, such as kind=room."""
    fits = []
    for field, value in values_of(card):
        if field in ("does", "kind", "treasure", "type") and value:
            fits.append(f"{field}={value}")
        elif field == "is" and value in _RANKS:
            fits.append(f"rank={value}")
    if card.damage is not None:
        fits.append(f"damage={min(card.damage, MOST_DAMAGE)}")
    if card.explorer is not None:
        fits.append("explorer=yes" if card.explorer else "explorer=no")
    numbers = {"damage": card.damage, "xp": card.xp, "health": card.health}
    known = {field: str(number) for field, number in numbers.items() if number is not None}
    return {"id": card.id, "set": card.set, "fits": " ".join(dict.fromkeys(fits))} | known


def tile(catalogue: MemoryCatalogue, card: Card) -> dict[str, Any]:
    return {
        "by": listed_by(card),
        "box": catalogue.sets[card.set].name,
        "href": card_address(catalogue, card),
        "look": f"tile k-{card.kind} t-{card.treasure[0] if card.treasure else 'none'}",
        "name": card.name,
        "facts": " · ".join(brief.facts(card)),
        "abilities": brief.abilities(card),
    }
