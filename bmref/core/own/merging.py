"""Taking in a file of another's cards, and what that replaces."""

from typing import Any

from bmref.core import Value
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.fields import COLUMNS, VARIABLE
from bmref.core.own.entering import card_faults, fits
from bmref.core.own.ids import is_made_up, made_up_code, new_id
from bmref.core.own.my_cards import NO_CARDS, OwnCards, OwnSet, Values, read_cards, same, store_of
from bmref.core.versioned import Damaged, Versioned, upgraded
from bmref.core.words import name_key

EXPORT = Versioned("bmref-export", 1)


class Merge(Value, frozen=True):
    own: OwnCards
    added: list[str]  # the names of the cards that had no value of ours
    replaced: list[tuple[str, list[str]]]  # each card's name, with the columns in which a value of ours gives way
    ids: dict[str, str]  # by a card's id in their file: its id here


def read_card_file(built_in: Catalogue, data: Any) -> OwnCards:
    """From the JSON of a my-cards.json, or the user's values in that of an export. It raises Damaged or Newer."""
    if isinstance(data, dict) and data.get("format") == EXPORT.format:
        data = _as_store(built_in, upgraded(data, EXPORT, {}))
    theirs = read_cards(data)
    codes = {*built_in.sets, *(card_set.code for card_set in theirs.sets)}
    for entry in theirs.cards:
        if entry.set is not None and entry.set not in codes:
            raise Damaged(f"{entry.id} is in the set {entry.set}, which it does not list")
        if faults := card_faults(entry.given()):
            column, mend = faults[0]
            raise Damaged(f"the {column} of {entry.id} is wrong. {mend[:-1]}")
    return theirs


def _as_store(built_in: Catalogue, export: dict[str, Any]) -> dict[str, Any]:
    """A card may name a home-made set that the file does not list."""
    cards, listed = export.get("cards"), export.get("sets", [])
    for records in (cards, listed):
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise Damaged("it holds no list of cards and sets")
    entries = [entry for entry in map(_entered, cards or []) if len(entry) > 1]
    sets, codes = list(listed), {code: code for code in [*built_in.sets, *(str(s.get("code")) for s in listed)]}
    for entry in entries:
        if isinstance(name := entry.get("set"), str):
            if name not in codes:
                codes[name] = _free_code(made_up_code(name), list(codes.values()))
                sets.append({"code": codes[name], "name": name})
            entry["set"] = codes[name]
    return {"format": NO_CARDS.format, "version": NO_CARDS.version, "sets": sets, "cards": entries}


def _entered(card: dict[str, Any]) -> Values:
    """An export lists under `mine` what its owner entered."""
    mine = entered_columns(card) if isinstance(card.get("mine"), list) else list(COLUMNS)
    values = exported_values(card)
    return {column: values[column] for column in COLUMNS if column in values and (column in mine or column == "id")}


def entered_columns(card: dict[str, Any]) -> list[object]:
    """Of an exported card."""
    return [column for key in ("mine", "agreed") if isinstance(card.get(key), list) for column in card[key]]


def exported_values(card: dict[str, Any]) -> Values:
    """An exported card's keys as a sheet's columns have them. Its `text` ends with the wording of its levels."""
    values = dict(card)
    if card.get("variable_damage") is True and card.get("damage") is None:
        values["damage"] = VARIABLE
    if isinstance(card.get("text"), str):
        levels = [f"{heading}: {card[f'level{n}']}" for n, heading in LEVELS.items() if card.get(f"level{n}")]
        values["text"] = card["text"].removesuffix("\n".join(levels)).strip() or None
    return {column: value for column, value in values.items() if value is not None}


def _free_code(wanted: str, taken: list[str]) -> str:
    code, number = wanted, 1
    while code in taken:
        number += 1
        code = f"{wanted}{number}"
    return code


def merge_cards(built_in: Catalogue, ours: OwnCards, theirs: OwnCards) -> Merge:
    """Their values lie over ours, as in an import. A card is known by its set and name, and so is a home-made set."""
    sets, codes = _merged_sets(built_in, ours, theirs)
    entries = ours.by_id()
    named = {_title(values): id for id, values in entries.items() if "kind" in values}
    known = {card.id: card.name for card in built_in.cards_among([entry.id for entry in theirs.cards])}
    added, replaced, ids = [], [], {}
    for entry in theirs.cards:
        id, values = entry.id, entry.given()
        if entry.is_whole and id not in known:
            values["set"] = codes.get(values["set"], values["set"])
            id = _id_here(id, values, entries, named)
        before = entries.get(id, {})
        name = before.get("name") or values.get("name") or known.get(id, id)
        if columns := [column for column in values if not same(before.get(column, values[column]), values[column])]:
            replaced.append((name, columns))
        elif not before:
            added.append(name)
        kind = values.get("kind")
        entries[id] = {column: value for column, value in (before | values).items() if not kind or fits(column, kind)}
        ids[entry.id] = id
    return Merge(store_of(sets, entries), added, replaced, ids)


def _title(values: Values) -> str:
    return f"{values.get('set')} {name_key(values.get('name', ''))}"


def _id_here(id: str, values: Values, entries: dict[str, Values], named: dict[str, str]) -> str:
    """Two owners may have given one card two ids, or one id to two cards."""
    if id in entries and _title(entries[id]) == _title(values):
        return id
    namesake = named.get(_title(values))
    if namesake and (id in entries or any(is_made_up(one, values["set"], values["name"]) for one in (id, namesake))):
        return namesake
    return new_id(values["set"], values["name"], lambda taken: taken in entries) if id in entries else id


def _merged_sets(built_in: Catalogue, ours: OwnCards, theirs: OwnCards) -> tuple[list[OwnSet], dict[str, str]]:
    """All the home-made sets, and the code here of each of theirs."""
    sets = {name_key(card_set.name): card_set for card_set in ours.sets}
    for card_set in theirs.sets:
        taken = [*built_in.sets, *(s.code for s in sets.values())]
        sets.setdefault(name_key(card_set.name), OwnSet(_free_code(card_set.code, taken), card_set.name))
    return list(sets.values()), {card_set.code: sets[name_key(card_set.name)].code for card_set in theirs.sets}
