"""What a card's page adds to the card: when it may be used, the rules that govern it, and related cards."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from bmref.core import Value
from bmref.core.cards.ability import LEVELS, Treasure
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Cancel
from bmref.core.cards.rules import Dispute, Rule
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.play.uses.timing import Timing
from bmref.core.play.uses.use import can_use
from bmref.core.questions.oracle.records import Records
from bmref.core.table.moves import Use
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.words import name_key
from bmref.website.content import Content
from bmref.website.partners import PartnerLists, Partners
from bmref.website.scripts import shipped_cards

MOST_NAMES = 24
_BY_KIND = {
    "boss": ("level-up-trigger", "boss-treasure", "xp-order"),
    "miniboss": (
        "miniboss-placement",
        "miniboss-adjacent",
        "miniboss-reveal-cost",
        "miniboss-promote",
        "miniboss-level-three-use",
        "miniboss-reset",
    ),
    "room": ("room-ability-visible",),
    "spell": ("spell-phases", "spell-discard"),
    "hero": ("bait-lure", "hero-values"),
    "item": ("item-attach", "item-claim", "item-boss-ability"),
}
_BY_MOMENT = {
    "activated": "ability-timing",
    "from-hand": "ability-timing",
    "built": "build-trigger-only-built",
    "built-or-uncovered": "uncover-definition",
    "uncovered": "uncover-definition",
    "hero-dies": "adventure-death-room",
    "hero-survives": "adventure-survive-room",
    "hero-enters": "adventure-room-order",
}


class Matches(Value, frozen=True):
    shown: list[Card]
    total: int
    query: str  # finds them all


class CardNotes(Value, frozen=True):
    timings: dict[str, Timing]  # by what is used
    automatic: list[str]  # when the other abilities work
    rules: list[Rule]
    disputes: list[Dispute]
    partners: list[Partners]
    related: dict[str, list[Card]]
    matches: Matches | None


class CardPages:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.game = content.game(list(content.sets.values()), None)
        records = Records(MemoryCatalogue(shipped_cards(content)))
        self.partners = PartnerLists(records, list(content.cards.values()))
        self.matches = cache(self._matches)
        self.namesakes: dict[str, list[Card]] = defaultdict(list)
        self.naming: dict[str, list[str]] = defaultdict(list)
        for card in content.cards.values():
            self.namesakes[name_key(card.name)].append(card)
        for rule in content.rules.values():
            for id in rule.cards:
                self.naming[id].append(rule.id)

    def notes(self, card: Card) -> CardNotes:
        slugs = dict.fromkeys(
            [*_governing(card), *(r for ruling in card.rulings for r in ruling.rules), *self.naming[card.id]]
        )
        rules = [self.content.rules[slug] for slug in slugs]
        disputes = [dispute for dispute in self.content.disputes.values() if card.id in dispute.cards]
        automatic = list(dict.fromkeys(_automatic(card)))
        matches = None if card.advanced is None else self.matches(not card.advanced, frozenset(card.treasure or ()))
        partners = self.partners.of(card)
        return CardNotes(self._timings(card), automatic, rules, disputes, partners, self._related(card), matches)

    def _timings(self, card: Card) -> dict[str, Timing]:
        table = Table(self.game, (Seat(described=False),))
        if card.kind == "spell":
            return {"Cast it": can_use(table, Use(card), casting=True)}
        headings = {a.level: a.heading if a.level or a.side else "Use it" for a in card.abilities if a.declared}
        if card.kind == "miniboss":
            headings[3] = LEVELS[3]
        return {headings[n]: can_use(table, Use(card, level=n), casting=False) for n in sorted(headings, key=str)}

    def _related(self, card: Card) -> dict[str, list[Card]]:
        lists = {
            "The same name": self.namesakes[name_key(card.name)],
            "In the same rulings": [self.content.cards[id] for ruling in card.rulings for id in ruling.cards],
        }
        others = {title: {c.id: c for c in cards if c.id != card.id} for title, cards in lists.items()}
        return {title: list(cards.values()) for title, cards in others.items() if cards}

    def _matches(self, advanced: bool, treasures: frozenset[Treasure]) -> Matches | None:
        """The Advanced or the ordinary rooms that have one of these treasures."""
        rooms = [c for c in self.content.cards.values() if c.advanced is advanced and treasures & set(c.treasure or ())]
        either = " or ".join(f"treasure:{treasure}" for treasure in sorted(treasures))
        query = f"kind:room is:{'advanced' if advanced else 'ordinary'} ({either})"
        return Matches(rooms[:MOST_NAMES], len(rooms), query) if rooms else None


def ruled_cards(content: Content) -> dict[str, list[Card]]:
    """The cards that have rulings, in the order of an index and by its letters."""

    def filed(card: Card) -> str:
        return name_key(card.name.removeprefix("The "))

    cards = sorted((card for card in content.cards.values() if card.rulings), key=filed)
    return {letter: list(group) for letter, group in groupby(cards, lambda card: filed(card)[:1].upper())}


def _governing(card: Card) -> Iterator[str]:
    if card.advanced is not None:
        yield "build-advanced" if card.advanced else "build-ordinary"
    yield from _BY_KIND[card.kind]
    yield from (_BY_MOMENT[ability.when] for ability in card.abilities if ability.when in _BY_MOMENT)
    if card.explorer:
        yield "vov-explorer-out"
    if card.hero_type == "hybrid":
        yield "bait-hybrid"
    if any(ability.has(Cancel) for ability in card.abilities):
        yield "priority-cancel"


def _automatic(card: Card) -> Iterator[str]:
    for ability in card.abilities:
        if not ability.declared and ability.when != "cast":
            when = "always on" if ability.when == "always" else f"set off {ability.moment}"
            if ability.after_level_up:
                when += ", once you have levelled up"
            yield f"{ability.heading}: {when}." if ability.level or ability.side else f"{when[0].upper()}{when[1:]}."
