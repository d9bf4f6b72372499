"""An owner's cards as entries for data/cards: values and effects, and never printed wording."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core.cards.card import STATS, Card, CardFacts, collector_number
from bmref.core.cards.fields import EFFECTS, WORDING
from bmref.core.cards.rules import OWNER, source_id
from bmref.core.errors import BadInput, DataError
from bmref.core.own.ids import made_up_id
from bmref.core.words import count, first_few, listing, name_key
from bmref.store.check import check_data
from bmref.store.data import CardEntry, Data

_NAMES_SHOWN = 5
_ASSUMED_PLAIN = "Its owner did not say whether it bears the explorer symbol, so it is taken to have none."


def contribution(data: Data, cards: list[Card], credit: str | None, file: str) -> tuple[list[CardEntry], list[str]]:
    """The entries of a file that adds what these cards have and the data lacks, and any warnings.

    If the data has that file already, its other entries stay, since nothing else may hold their values.
    A file is one owner's, so `credit` replaces the name throughout it. Without one, the name stays.
    """
    known = {entry.facts.id: entry for entry in data.cards}
    published = {card_set.code: card_set for card_set in data.sets}
    entered = [card for card in cards if set(card.mine) - set(WORDING) or card.agreed]
    home_made = [card.name for card in entered if card.set not in published]
    if home_made and len(home_made) == len(entered):
        raise BadInput(
            f"The data holds published sets only, and all that you chose is home-made: "
            f"{first_few(home_made, _NAMES_SHOWN)}. A Vault card needs the set vov, and `is:mine set:vov` finds those. "
            "To share home-made cards, use --format json."
        )
    ours = [entry for entry in data.entries if entry.file == file]
    former = next((source for entry in ours for source in entry.facts.sources if source_id(source) == OWNER), None)
    name = " ".join((credit or "").split())
    citation = f"{OWNER} ({name})" if name else former if former and credit is None else OWNER
    others = [entry for entry in data.entries if entry.file != file]
    elsewhere = {entry.facts.id for entry in others}
    new = []
    for card in entered:
        if (home := published.get(card.set)) and set(card.mine) - set(WORDING):
            old = known.get(card.id)
            if card.id not in elsewhere:
                card = replace(card, former_name=None)  # a name that only this file had was a slip, and is no alias
            elif old and card.former_name and old.facts.name_language == "en":
                # A box in another language adds its name, and renames the card for nobody.
                card = replace(card, name=card.former_name, former_name=card.name)
            facts = _facts(card, old.facts if old else None, citation, marks_explorers=home.marks_explorers)
            if not old or replace(facts, sources=old.facts.sources) != old.facts:
                new.append(CardEntry(card.set, old.revision + (old.file != file) if old else 0, facts, file))
    # Its card may since have been given another number.
    ids, renumbered = {e.facts.id for e in new}, {_title(e) for e in new if e.facts.id not in known}
    kept = [e for e in ours if e.facts.id not in ids and _title(e) not in renumbered]
    entries = [*(replace(e, facts=_credited(e.facts, citation)) for e in kept), *new]
    try:
        check_data(replace(data, entries=[*others, *entries]))
    except DataError as error:
        faults = [problem.removeprefix(f"{file}: ") for problem in error.problems if problem.startswith("cards/")]
        lines = ["Nothing was written, since the data would refuse it. Mend these with `bmref add`:", *faults]
        raise BadInput("\n  - ".join(lines)) from None
    warnings = []
    if home_made:
        warnings.append(
            f"Left out {count(len(home_made), 'card')} of home-made sets: {first_few(home_made, _NAMES_SHOWN)}."
        )
    if cards and not entries:
        warnings.append("The data lacks no value or effect that you gave these cards.")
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


def _credited(facts: CardFacts, citation: str) -> CardFacts:
    sources = (citation if source_id(source) == OWNER else source for source in facts.sources)
    return replace(facts, sources=tuple(dict.fromkeys(sources)))


def _doubt(card: Card, built_in: CardFacts) -> str | None:
    """It goes once the owner has read from the card what was in doubt, or what its source did not show."""
    entered = {*card.mine, *card.agreed}
    levels = {EFFECTS[column] for column in entered & EFFECTS.keys()}
    is_read = None in levels or len(levels) == 3 or entered & {*STATS[card.kind]} & {*built_in.unknown}
    return None if not card.unconfirmed and (built_in.unconfirmed or is_read) else built_in.doubt


def _facts(card: Card, built_in: CardFacts | None, citation: str, *, marks_explorers: bool) -> CardFacts:
    facts = CardFacts(**{field: getattr(card, field) for field in CardFacts.__struct_fields__})
    # Wording stays out, so an ability that the owner gave in words alone is unknown again.
    was_unknown = built_in is None or "ability" in built_in.unknown
    levels = {ability.level for ability in card.abilities}
    incomplete = was_unknown and len(levels) < (3 if card.kind == "miniboss" else 1)
    settled = ("ability", "number") if card.late_number else ("ability",)
    unknown = [field for field in card.unknown if field not in settled] + ["ability"] * incomplete
    facts = replace(
        facts,
        aliases=tuple(dict.fromkeys(filter(None, (*card.other_names, card.former_name, card.late_number)))),
        sources=tuple(dict.fromkeys((*card.sources, OWNER))),
        abilities=tuple(replace(ability, taught=False) for ability in card.abilities),
        doubt=_doubt(card, built_in) if built_in else None,
    )
    if built_in is None:
        number = collector_number(card.set, card.id, card.set + card.id, *card.aliases)
        unnumbered = card.id if card.id.startswith(f"{card.set}-") else made_up_id(card.set, card.name)
        aliases = tuple(alias for alias in facts.aliases if not collector_number(card.set, alias))
        facts = replace(facts, id=number or unnumbered, aliases=aliases)
        unknown = ["number"] * (not number) + [field for field in unknown if field != "explorer"]
        if marks_explorers and not card.explorer and "explorer" not in card.mine:
            facts = replace(facts, explorer=False, unconfirmed=("explorer",), doubt=_ASSUMED_PLAIN)
    return _credited(replace(facts, unknown=tuple(unknown)), citation)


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
