"""An owner's cards as entries for data/cards: values and effects, and never printed wording."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core.cards.card import Card, CardFacts
from bmref.core.cards.fields import WORDING
from bmref.core.errors import BadInput, DataError
from bmref.core.own.ids import collector_number, made_up_id
from bmref.core.words import count, listing, name_key
from bmref.store.check import check_data
from bmref.store.data import CardEntry, Data

SOURCE = "owner"  # in data/sources.toml
_ASSUMED_PLAIN = "Its owner did not say whether it bears the explorer symbol, so it is taken to have none."


def contribution(data: Data, cards: list[Card], credit: str | None, file: str) -> tuple[list[CardEntry], list[str]]:
    """The entries of a file that adds what these cards have and the data lacks, and any warnings.

    If the data has that file already, its other entries stay, since nothing else may hold their values.
    """
    known = {entry.facts.id: entry for entry in data.cards}
    published = {card_set.code: card_set for card_set in data.sets}
    entered = [card for card in cards if set(card.mine) - set(WORDING)]
    home_made = [card for card in entered if card.set not in published]
    if home_made and len(home_made) == len(entered):
        raise BadInput("The data holds published sets only. To share home-made cards, use --format json.")
    citation = f"{SOURCE} ({' '.join(credit.split())})" if credit else SOURCE
    others = [entry for entry in data.entries if entry.file != file]
    elsewhere = {entry.facts.id for entry in others}
    new = []
    for card in entered:
        if home := published.get(card.set):
            old = known.get(card.id)
            # A name that only this file had was a slip, and is no alias.
            card = card if card.id in elsewhere else replace(card, former_name=None)
            facts = _facts(card, old.facts if old else None, citation, marks_explorers=home.marks_explorers)
            new.append(CardEntry(card.set, old.revision + (old.file != file) if old else 0, facts, file))
    # Its card may since have been given another number.
    ids, renumbered = {e.facts.id for e in new}, {_title(e) for e in new if e.facts.id not in known}
    kept = [e for e in data.entries if e.file == file and e.facts.id not in ids and _title(e) not in renumbered]
    entries = [*kept, *new]
    try:
        check_data(replace(data, entries=[*others, *entries]))
    except DataError as error:
        faults = [problem.removeprefix(f"{file}: ") for problem in error.problems if problem.startswith("cards/")]
        lines = ["Nothing was written, since the data would refuse it. Mend these with `bmref add`:", *faults]
        raise BadInput("\n  - ".join(lines)) from None
    warnings = [f"Left out {count(len(home_made), 'card')} of home-made sets."] if home_made else []
    if unread := [entry.facts.name for entry in entries if "ability" in entry.facts.unknown]:
        warnings.append(f"Where you gave no effect, the ability goes in as unknown: {listing(unread)}.")
    if unsure := [entry.facts.name for entry in entries if entry.facts.doubt == _ASSUMED_PLAIN]:
        warnings.append(
            f"You left explorer empty, so these go in as having no such symbol, marked unconfirmed: {listing(unsure)}. "
            "Write yes or no there, and export again."
        )
    return entries, warnings


def _title(entry: CardEntry) -> tuple[str, str, str]:
    """Heroes may share a name."""
    card = entry.facts
    return entry.set, card.kind, card.id if card.kind == "hero" else name_key(card.name)


def _facts(card: Card, built_in: CardFacts | None, citation: str, *, marks_explorers: bool) -> CardFacts:
    facts = CardFacts(**{field: getattr(card, field) for field in CardFacts.__struct_fields__})
    # Wording stays out, so an ability that the owner gave in words alone is unknown again.
    was_unknown = built_in is None or "ability" in built_in.unknown
    levels = {ability.level for ability in card.abilities}
    incomplete = was_unknown and len(levels) < (3 if card.kind == "miniboss" else 1)
    unknown = [field for field in card.unknown if field != "ability"] + ["ability"] * incomplete
    facts = replace(
        facts,
        aliases=tuple(dict.fromkeys(filter(None, (*card.aliases, card.former_name)))),
        sources=tuple(dict.fromkeys((*card.sources, citation))),
        abilities=tuple(replace(ability, taught=False) for ability in card.abilities),
        doubt=built_in.doubt if built_in and (card.unconfirmed or built_in.doubt != _ASSUMED_PLAIN) else None,
    )
    if built_in is None:
        number = collector_number(card.set, card.id, card.set + card.id, *card.aliases)
        unnumbered = card.id if card.id.startswith(f"{card.set}-") else made_up_id(card.set, card.name)
        aliases = tuple(alias for alias in facts.aliases if not collector_number(card.set, alias))
        facts = replace(facts, id=number or unnumbered, aliases=aliases)
        unknown = ["number"] * (not number) + [field for field in unknown if field != "explorer"]
        if marks_explorers and not card.explorer and "explorer" not in card.mine:
            facts = replace(facts, explorer=False, unconfirmed=("explorer",), doubt=_ASSUMED_PLAIN)
    return replace(facts, unknown=tuple(unknown))


def as_toml(entries: list[CardEntry]) -> bytes:
    """Laid out as the files in data/cards are, so that it can also be added to the end of one."""
    return "".join(f"{line}\n" for entry in entries for line in _lines(entry)).encode()


def _lines(entry: CardEntry) -> Iterator[str]:
    values = msgspec.to_builtins(entry.facts)
    abilities = values.pop("ability", ())
    place = {"id": values["id"], "set": entry.set} | ({"revision": entry.revision} if entry.revision else {})
    for heading, table in (("card", place | values), *(("card.ability", ability) for ability in abilities)):
        yield from ("", f"[[{heading}]]", *_pairs(table))


def _pairs(table: dict[str, Any]) -> list[str]:
    return [f"{key} = {_inline(value)}" for key, value in table.items() if value is not None]


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    # JSON writes text as TOML does, but for the controls from DEL on, which it leaves bare.
    return re.sub("[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", json.dumps(value, ensure_ascii=False))
