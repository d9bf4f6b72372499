"""Everything that the database holds: checked data, the user's cards, and the values derived from them."""

import zlib
from collections import Counter, defaultdict
from pathlib import Path

import msgspec

from bmref.model import Value, extend
from bmref.model.asking import Slang
from bmref.model.card import KINDS, Card, CardFacts, Kind
from bmref.model.own import OwnCards, amend, blank_card
from bmref.model.phrases import Phrases
from bmref.model.rules import Authority, Chapter, Dispute, Rule, Ruling, Source, Term, readings, source_id
from bmref.model.sets import CardSet, Combination, SetFacts
from bmref.model.words import name_key
from bmref.store.check import check_data
from bmref.store.data import Data, read_data
from bmref.store.teaching.teacher import Teacher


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
    cards = _cards(data, rulings, own)
    built_in = {card_set.code for card_set in data.sets}
    home_made = [SetFacts(s.code, s.name, "home-made") for s in own.sets if s.code not in built_in]
    return Reference(
        sources=data.sources,
        sets=_count([*data.sets, *home_made], cards),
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


def _cards(data: Data, rulings: list[Ruling], own: OwnCards) -> list[Card]:
    rulings_on = defaultdict(list)
    for ruling in rulings:
        for card_id in ruling.cards:
            rulings_on[card_id].append(ruling)
    cards = {
        card.id: extend(card, Card, set=s.code, explorer=_explorer(card), rulings=tuple(rulings_on[card.id]))
        for s in data.sets
        for card in data.cards.get(s.code, [])
    }
    marking = {s.code for s in data.sets if s.marks_explorers}
    teacher = Teacher(data.phrases, cards.values())
    for entry in own.cards:
        if card := cards.get(entry.id) or blank_card(entry):
            cards[entry.id] = teacher.teach(amend(card, entry, marks_explorers=card.set in marking))
    holders = Counter(key for card in cards.values() for key in {*map(name_key, (*card.names, card.id))})
    return [msgspec.structs.replace(c, namesake=holders[name_key(c.name)] > 1) for c in cards.values()]


def _explorer(card: CardFacts) -> bool | None:
    """Where it is not given, a card bears the symbol when its treasure has explorer."""
    if card.explorer is not None or "explorer" in card.unknown:
        return card.explorer
    return "explorer" in (card.treasure or ())


def _count(sets: list[SetFacts], cards: list[Card]) -> list[CardSet]:
    known: Counter[tuple[str, Kind]] = Counter()
    mine: Counter[str] = Counter()
    for card in cards:
        known[card.set, card.kind] += (card.copies or 1) * card.in_box
        mine[card.set] += (card.copies or 1) * ("id" in card.mine)
    return [
        extend(s, CardSet, known={k: known[s.code, k] for k in KINDS if known[s.code, k]}, mine=mine[s.code])
        for s in sets
    ]
