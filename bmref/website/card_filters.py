"""The card browser's menus. They take their cards from search, so that the two agree."""

from collections import defaultdict

from bmref.model import Value
from bmref.model.deeds import DEEDS
from bmref.website.content import Content

MOST_DAMAGE = 4


class Menu(Value, frozen=True):
    name: str
    label: str
    options: dict[str, str]  # each value's label


class Filters:
    def __init__(self, content: Content) -> None:
        self.menus: list[Menu] = []
        self.fits: dict[str, list[str]] = defaultdict(list)  # by card: the options that show it, as "kind=room"
        choices, flags = content.choices, content.choices["is"]
        damage: dict[str, set[str]] = {str(n): set() for n in range(MOST_DAMAGE + 1)}
        plain: set[str] = set()
        for card in content.cards.values():
            if card.damage is not None:
                damage[str(min(card.damage, MOST_DAMAGE))].add(card.id)
            if card.explorer is False:
                plain.add(card.id)

        self._add("does", "What it does", choices["does"], {name: deed.label for name, deed in DEEDS.items()})
        self._add("kind", "Kind", choices["kind"])
        self._add("treasure", "Treasure", choices["treasure"])
        self._add("type", "Type", choices["type"], {"dark": "Dark Hero", "hybrid": "Hybrid Hero"})
        self._add("rank", "Rank", {rank: flags[rank] for rank in ("ordinary", "advanced", "epic")})
        self._add("damage", "Damage", damage, {str(MOST_DAMAGE): f"{MOST_DAMAGE} or more"})
        self._add("explorer", "Explorer", {"yes": flags["explorer"], "no": plain}, {"yes": "With", "no": "Without"})

    def _add(self, name: str, label: str, cards: dict[str, set[str]], labels: dict[str, str] | None = None) -> None:
        self.menus.append(Menu(name, label, {value: (labels or {}).get(value, value.capitalize()) for value in cards}))
        for value, ids in cards.items():
            for id in ids:
                self.fits[id].append(f"{name}={value}")
