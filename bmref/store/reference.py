"""Everything that the database holds: checked data, the user's cards, and the values derived from them."""

import zlib
from collections import defaultdict
from pathlib import Path

from bmref.core import Value, extend
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import Card, CardFacts
from bmref.core.cards.rules import Authority, Chapter, Dispute, Rule, Ruling, Source, Term, readings, source_id
from bmref.core.cards.sets import CardSet, Combination
from bmref.core.own.my_cards import OwnCards
from bmref.core.own.overlay import lay_over
from bmref.core.own.phrases import Phrases
from bmref.core.questions.ask.terms import Slang
from bmref.store.check import check_data
from bmref.store.data import Data, read_data


class Reference(Value, frozen=True):
    sources: list[Source]
    sets: list[CardSet]
    combinations: list[Combination]
    cards: list[Card]
    chapters: list[Chapter]
    rules: list[Rule]
    rulings: list[Ruling]
    disputes: list[Dispute]
    terms: list[Term]
    slang: Slang
    phrases: Phrases


def load_reference(folder: Path, own: OwnCards) -> Reference:
    data = read_data(folder)
    check_data(data)
    official = {source.id for source in data.sources if source.authority == "official"}

    def authority(citations: tuple[str, ...]) -> Authority:
        return "official" if official.intersection(map(source_id, citations)) else "community"

    chapters = list(data.chapters.values())
    rules = [
        extend(
            rule, Rule, number=f"{c}.{r}", chapter=chapter.id, authority=authority(rule.sources),
            disputes=tuple(dispute.id for dispute in data.disputes if rule.id in dispute.rules),
        )
        for c, chapter in enumerate(chapters, 1)
        for r, rule in enumerate(chapter.rules, 1)
    ]  # fmt: skip
    # An id from the question keeps a ruling's address when others are added around it.
    rulings = [
        extend(r, Ruling, id=r.id or f"r-{zlib.crc32(r.question.encode()):08x}", authority=authority(r.sources))
        for r in data.rulings
    ]
    sources = {source.id: source for source in data.sources}
    cards, sets = lay_over(_cards(data, rulings), data.sets, own, data.phrases)
    return Reference(
        sources=data.sources,
        sets=sets,
        combinations=data.combinations,
        cards=cards,
        chapters=[Chapter(c.id, n, c.title, c.intro, len(c.rules)) for n, c in enumerate(chapters, 1)],
        rules=rules,
        rulings=rulings,
        disputes=[extend(dispute, Dispute, readings=readings(dispute, sources)) for dispute in data.disputes],
        terms=data.terms,
        slang=data.slang,
        phrases=data.phrases,
    )


def _cards(data: Data, rulings: list[Ruling]) -> list[Card]:
    cards, rulings_on = data.cards, defaultdict(list)
    for ruling in rulings:
        for card_id in ruling.cards:
            rulings_on[card_id].append(ruling)
    return [
        extend(
            card,
            Card,
            set=s.code,
            explorer=_explorer(card),
            untaught=_unknown_levels(card),
            rulings=tuple(rulings_on[card.id]),
        )
        for s in data.sets
        for card in (entry.facts for entry in cards if entry.set == s.code)
    ]


def _unknown_levels(card: CardFacts) -> tuple[int, ...]:
    """Of a miniboss that is known in part."""
    known = [ability.level for ability in card.abilities if ability.level]
    return tuple(level for level in LEVELS if level not in known) if known and "ability" in card.unknown else ()


def _explorer(card: CardFacts) -> bool | None:
    """Where it is not given, a card bears the symbol when its treasure has explorer."""
    if card.explorer is not None or "explorer" in card.unknown:
        return card.explorer
    return "explorer" in (card.treasure or ())
