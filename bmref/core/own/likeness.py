"""`like Goblin Armory`, `like Spike@1`: the abilities of a built-in card."""

import re
from collections.abc import Iterable

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.own.placing import NotTaught, Place
from bmref.core.words import did_you_mean, listing, name_key

_NAME = re.compile(r"(?P<name>.*?)(\(\s*(?P<id>[\w-]+)\s*\))?\s*(@\s*(?P<level>\d+))?[\s.]*", re.DOTALL)


class Models:
    """The cards that another may be like. An owner's own are not, since they can be changed or forgotten."""

    def __init__(self, built_in: Iterable[Card]) -> None:
        self._named: dict[str, list[Card]] = {}
        for card in built_in:
            for key in card.name_keys:
                self._named.setdefault(key, []).append(card)

    def abilities(self, text: str, place: Place) -> tuple[Card, list[Ability]]:
        """`text` is what follows "like". A miniboss with no level stands for the level that is being taught."""
        parts = _NAME.fullmatch(text)
        assert parts
        card = self._card(parts["name"].strip(), parts["id"])
        if "ability" in card.unknown:
            raise NotTaught(f"No source says what {card.name} does. Name another card, or write a phrase.")
        if card.kind != place.kind and {card.kind, place.kind} & {"hero", "item"}:
            raise NotTaught(f"A {place.kind} cannot be like {card.name}, which is a {card.type_line}.")
        if card.kind != "miniboss":
            if parts["level"]:
                raise NotTaught(f"{card.name} has no levels. Leave out the @.")
            return card, list(card.abilities)
        level = parts["level"] or str(place.level)
        if level not in ("1", "2", "3"):
            raise NotTaught(f"Say which level: like {card.name}@1, @2 or @3.")
        return card, [ability for ability in card.abilities if ability.level == int(level)]

    def _card(self, name: str, id: str | None) -> Card:
        found = self._named.get(name_key(name), [])
        if id:
            found = [card for card in self._named.get(name_key(id), []) if card in found or not name]
        if not found:
            names = [card.name for cards in self._named.values() for card in cards]
            near = f"{did_you_mean(name, sorted(names))} To copy a card of your own, give the same effect again."
            raise NotTaught(f'No built-in card is called "{name}{f" ({id})" if id else ""}".{near}')
        if any(card.abilities != found[0].abilities for card in found):
            choices = listing((f"like {card.name} ({card.id})" for card in found), "or")
            raise NotTaught(f"Several cards have that name. Write {choices}.")
        return found[0]
