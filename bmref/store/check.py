"""The checks on data/ that go across records: ids, references, fields by kind, and counts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import STATS, CardFacts, Kind, collector_number
from bmref.core.cards.check_effects import effect_faults
from bmref.core.cards.rules import source_id
from bmref.core.errors import DataError
from bmref.core.words import listing, name_key
from bmref.store.data import CardEntry, Data

_OPTIONAL: dict[Kind, tuple[str, ...]] = {
    "boss": ("subtitle",),
    "room": ("variable_damage",),
    "hero": ("hero_type", "star", "min_players"),
}
_BY_KIND = sorted({field for fields in (*STATS.values(), *_OPTIONAL.values()) for field in fields})
_COMMON = ("id", "number", "name", "copies", "explorer", "ability")


def check_data(data: Data) -> None:
    problems = [*_repeats(data), *_references(data), *_counts(data)]
    problems += [f"{card.file}: {card.facts.id}: {fault}" for card in data.cards for fault in _card(card.facts)]
    exported = dict.fromkeys(entry.file for entry in data.entries if _is_exported(entry))
    if faulty := [f"data/{file}" for file in exported if any(file in problem for problem in problems)]:
        problems.append(f"If you exported {listing(faulty, 'or')}, delete it and export again. Your cards stay.")
    if problems:
        raise DataError(problems)


def _is_exported(entry: CardEntry) -> bool:
    return entry.file != f"cards/{entry.set}.toml"


def _repeats(data: Data) -> Iterator[str]:
    def repeated(field: str, records: Iterable[tuple[str, str, str]]) -> Iterator[str]:
        seen: dict[str, str] = {}
        for file, record, key in records:
            if key in seen:
                yield f"{file}: {record}: {field}: repeats that of {seen[key]}"
            seen[key] = f"{record} in {file}"

    yield from repeated("id", ((card.file, card.facts.id, name_key(card.facts.id)) for card in data.cards))
    numbers = ((card, collector_number(card.set, card.facts.id, *card.facts.aliases)) for card in data.cards)
    yield from repeated("number", dict.fromkeys((card.file, card.facts.id, n) for card, n in numbers if n))
    yield from repeated("id", ((f, r.id, r.id) for f, chapter in data.chapters.items() for r in chapter.rules))
    yield from repeated("id", ((file, chapter.id, chapter.id) for file, chapter in data.chapters.items()))
    yield from repeated("id", (("sources.toml", s.id, s.id) for s in data.sources))
    yield from repeated("id", (("disputes.toml", d.id, d.id) for d in data.disputes))
    yield from repeated("code", (("sets.toml", s.code, s.code) for s in data.sets))
    yield from repeated("row", (("combinations.toml", f"row {c.row}", str(c.row)) for c in data.combinations))
    yield from repeated("name", (("glossary.toml", t.name, name_key(t.name)) for t in data.terms))
    rulings = (("rulings.toml", f"ruling {n}", r.question) for n, r in enumerate(data.rulings, 1))
    yield from repeated("question", rulings)


def _references(data: Data) -> Iterator[str]:
    rules = {rule.id for chapter in data.chapters.values() for rule in chapter.rules}
    sets = {card_set.code for card_set in data.sets}
    targets: dict[str, Collection[str]] = {
        **dict.fromkeys(("rule", "rules", "see", "heroes_rule"), rules),
        **dict.fromkeys(("sets", "one_of", "all_of", "adds", "filed_under"), sets),
        "cards": {card.facts.id for card in data.cards},
        "sources": {source.id for source in data.sources},
        "dispute": {dispute.id for dispute in data.disputes},
    }
    records: list[tuple[str, object]] = [
        *((f"sets.toml: {s.code}", s) for s in data.sets),
        *((f"combinations.toml: row {c.row}", c) for c in data.combinations),
        *((f"{card.file}: {card.facts.id}", card.facts) for card in data.cards),
        *((f"{file}: {rule.id}", rule) for file, chapter in data.chapters.items() for rule in chapter.rules),
        *((f"rulings.toml: ruling {n}", ruling) for n, ruling in enumerate(data.rulings, 1)),
        *((f"disputes.toml: {d.id}", d) for d in data.disputes),
        *((f"disputes.toml: {d.id}", side) for d in data.disputes for side in d.sides),
        *((f"glossary.toml: {t.name}", t) for t in data.terms),
    ]
    for where, record in records:
        for field, known in targets.items():
            value = getattr(record, field, None) or ()
            for name in (value,) if isinstance(value, str) else value:
                if (source_id(name) if field == "sources" else name) not in known:
                    yield f"{where}: {field}: `{name}` does not exist"
        if getattr(record, "sources", None) == ():
            yield f"{where}: sources: every fact needs one"
    for dispute in data.disputes:
        if (dispute.house_question is None) != (dispute.house_default is None):
            yield f"disputes.toml: {dispute.id}: house_default: goes with house_question"
    for file, code in {entry.file: entry.set for entry in data.entries if entry.set not in sets}.items():
        yield f"{file}: top level: the set `{code}` is not in sets.toml"


def _counts(data: Data) -> Iterator[str]:
    cards = sorted(data.cards, key=_is_exported)  # so that the fault falls on what was added
    for card_set in data.sets:
        copies: Counter[Kind] = Counter()
        for entry in (entry for entry in cards if entry.set == card_set.code and card_set.contents):
            card = entry.facts
            copies[card.kind] += (card.copies or 1) * card.in_box
            boxed = (card_set.contents or {}).get(card.kind, 0)
            if copies[card.kind] > boxed:
                yield (
                    f"{entry.file}: {card.id}: copies: "
                    f"makes {copies[card.kind]} {card.kind} cards, but the box has {boxed}"
                )
                break


def _card(card: CardFacts) -> Iterator[str]:
    allowed = (*STATS[card.kind], *_OPTIONAL.get(card.kind, ()))
    for field in _BY_KIND:
        value = getattr(card, field)
        if field not in allowed and value is not None and (field != "variable_damage" or value):
            yield f"{field}: a {card.kind} has none"
    for field in ("copies", *STATS[card.kind]):
        missing = getattr(card, field) is None and not (field == "damage" and card.variable_damage)
        if missing != (field in card.unknown):
            yield f"{field}: give it or list it under `unknown`, one of the two"
    for field, least in (("copies", 1), ("damage", 0), ("xp", 0), ("health", 1), ("min_players", 2)):
        if getattr(card, field) is not None and getattr(card, field) < least:
            yield f"{field}: must be at least {least}"
    for listed in ("unknown", "unconfirmed"):
        for field in getattr(card, listed):
            if field not in (*allowed, *_COMMON):
                yield f"{listed}: `{field}` is no field of a {card.kind}"
    if card.unconfirmed and not card.doubt:
        yield "doubt: an unconfirmed value needs its reason"
    for n, ability in enumerate(card.abilities):
        yield from (f"ability[{n}].{fault}" for fault in _ability(card, ability))


def _ability(card: CardFacts, ability: Ability) -> Iterator[str]:
    for field, belongs in (
        ("level", card.kind == "miniboss"),
        ("side", card.kind == "item"),
        ("trigger", ability.when == "triggered"),
    ):
        if (getattr(ability, field) is not None) != belongs:
            yield f"{field}: {'is missing' if belongs else 'does not belong here'}"
    if (ability.when == "cast") != (card.kind == "spell"):
        yield "when: a Spell is cast, and nothing else is"
    yield from effect_faults(card, ability)
