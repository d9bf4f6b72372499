"""Mends what an import garbled by reading its file in the wrong encoding."""

from msgspec.structs import replace

from bmref.core.cards.fields import COLUMNS
from bmref.core.own.ids import is_made_up, new_id
from bmref.core.own.my_cards import OwnCards, store_of
from bmref.core.own.overlay import with_built_in_ids
from bmref.core.words import name_key
from bmref.own.cells import write_cell
from bmref.own.collection import Collection
from bmref.own.forgetting import take_back
from bmref.own.imports import Import, Imports, Origin, changed_columns
from bmref.own.report import Change, Report
from bmref.own.rows import RowReader
from bmref.own.sheets import Sheet
from bmref.store.reference import Reference

NewIds = dict[str, str]  # by the garbled card's id


def without_misreading(
    built_in: Reference, own: OwnCards, imports: Imports, origin: Origin, misread: Sheet, sheet: Sheet
) -> tuple[OwnCards, Imports, NewIds]:
    """That import is taken back. A card of its making that has other values too keeps them, under its right name."""
    right = {row.place: RowReader(row).values for row in sheet.rows}
    pairs = [(RowReader(row).values, right.get(row.place, {})) for row in misread.rows]
    spelling = {was[c]: now[c] for was, now in pairs for c in ("name", "set") if c in was and c in now}
    named = {
        id
        for one in imports.imports
        if one.origin.is_same_file(origin)
        for id in one.columns
        if "name" in one.columns[id]
    }
    own, imports, _ = take_back(built_in, own, imports, {origin.checksum})
    entries, ids = own.by_id(), {}
    by_title = {(entry.set, name_key(entry.name or "")): entry.id for entry in own.cards if entry.is_whole}
    for entry in own.cards:
        if entry.id in named and entry.name and (name := spelling.get(entry.name, entry.name)) != entry.name:
            values, id = entries.pop(entry.id) | {"name": name}, entry.id
            if entry.set and is_made_up(id, entry.set, entry.name):
                id = by_title.get((entry.set, name_key(name))) or new_id(entry.set, name, entries.__contains__)
            entries[id], ids[entry.id] = values | entries.get(id, {}), id
    taken = {card_set.name for card_set in own.sets}
    sets = [s if spelling.get(s.name, s.name) in taken else replace(s, name=spelling[s.name]) for s in own.sets]

    def respelt(one: Import) -> Import:
        after = {id: replace(e, name=spelling.get(e.name, e.name)) if id in ids else e for id, e in one.after.items()}
        return Import(
            origin if one.origin.checksum == origin.checksum else one.origin,
            {ids.get(id, id): columns for id, columns in one.columns.items()},
            {ids.get(id, id): entry for id, entry in one.before.items()},
            {ids.get(id, id): entry for id, entry in after.items()},
            tuple(ids.get(id, id) for id in one.cards),
        )

    mended = with_built_in_ids(store_of(sets, entries), built_in.cards)
    return mended, replace(imports, imports=tuple(map(respelt, imports.imports))), ids


def reported_since(built_in: Reference, own: OwnCards, after: OwnCards, ids: NewIds, report: Report) -> Report:
    """The report, told from the cards as the user last saw them, and not from those with the misreading taken back."""
    was, now = Collection(built_in, own), Collection(built_in, after)
    old_ids = {new: old for old, new in ids.items()}
    changes = []
    for id in changed_columns(own, after):
        old = old_ids.get(id, id)
        if not now.with_id(id):
            changes += [Change("forget", id, was.value(id, "name"), {})] * (not now.with_id(ids.get(id, "")))
            continue
        texts = {c: (write_cell(c, was.value(old, c)), write_cell(c, now.value(id, c))) for c in COLUMNS if c != "id"}
        fields = {column: pair for column, pair in ({"id": (old, id)} | texts).items() if pair[0] != pair[1]}
        changes.append(Change("change" if was.with_id(old) else "add", id, now.value(id, "name"), fields))
    added, changed, forgotten = (tuple(c for c in changes if c.action == a) for a in ("add", "change", "forget"))
    rows = len(report.added) + len(report.changed) + report.unchanged
    return replace(
        report, added=added, changed=changed, forgotten=forgotten, unchanged=max(0, rows - len(added) - len(changed)),
        new_sets=tuple(card_set for card_set in report.new_sets if card_set not in own.sets),
    )  # fmt: skip
