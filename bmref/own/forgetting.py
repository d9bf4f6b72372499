"""Takes back some values of the user's, and nothing else."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from bmref.errors import BadInput
from bmref.model.own import IDENTITY, Entry, OwnCards, store_of
from bmref.model.words import listing, name_key
from bmref.own.cells import write_cell
from bmref.own.changes import Import
from bmref.own.collection import Collection, same
from bmref.own.report import Change, Report
from bmref.own.rows import Values
from bmref.own.sheets import Sheet
from bmref.store.reference import Reference


def forget_rows(built_in: Reference, own: OwnCards, sheet: Sheet, default_set: str | None) -> tuple[OwnCards, Report]:
    """A value goes if the file gives that very value. A card of the user's goes once nothing else is left of it."""
    trial = Import(built_in, own)
    trial.take(sheet, default_set)
    rows: dict[str, list[Values]] = defaultdict(list)
    for _, values, id in trial.matches:
        rows[id].append(values)
    before = Collection(built_in, own)
    left = {entry.id: _left(entry, rows[entry.id], whole=entry.id not in before.built_in) for entry in own.cards}
    store, report = _leaving(built_in, own, left)
    return store, replace(report, warnings=(sheet.guessed_encoding,) if sheet.guessed_encoding else ())


def forget_columns(
    built_in: Reference, own: OwnCards, ids: Sequence[str], columns: Sequence[str]
) -> tuple[OwnCards, Report]:
    """These cards keep their other values."""
    left: dict[str, Values] = {entry.id: entry.given() for entry in own.cards}
    whole = set(ids) - {card.id for card in built_in.cards}
    if whole and (needed := IDENTITY.intersection(columns)):
        raise BadInput(f"A card of yours needs its {listing(sorted(needed))}. Without --only, the whole card goes.")
    if unused := [column for column in columns if not any(column in left[id] for id in ids)]:
        entered = dict.fromkeys(c for id in ids for c in left[id] if not (id in whole and c in IDENTITY))
        others = f" You gave {listing(entered)}." if entered else ""
        raise BadInput(f"You gave no {listing(unused, 'or')} there. Nothing changed.{others}")
    for id in ids:
        left[id] = {column: value for column, value in left[id].items() if column not in columns}
    return _leaving(built_in, own, left)


def _leaving(built_in: Reference, own: OwnCards, left: dict[str, Values]) -> tuple[OwnCards, Report]:
    """The store with only these values, and what went."""
    before = Collection(built_in, own)
    store = store_of(own.sets, [Entry(id, **values) for id, values in left.items() if values])
    after = Collection(built_in, store)

    def texts(id: str, column: str) -> tuple[str, str]:
        return write_cell(column, before.value(id, column)), write_cell(column, after.value(id, column))

    forgotten = []
    for entry in own.cards:
        kept = left[entry.id]
        if gone := [column for column, value in entry.given().items() if kept.get(column) != value]:
            fields = {column: texts(entry.id, column) for column in gone} if kept else {}
            forgotten.append(Change("forget", entry.id, before.value(entry.id, "name"), fields))
    return store, Report(forgotten=tuple(forgotten))


def _left(entry: Entry, rows: list[Values], *, whole: bool) -> Values:
    """The entry's values that these rows do not give. `whole` says that it is a card of the user's own."""
    values: Values = entry.given()
    left = {
        column: value
        for column, value in values.items()
        if not any(column in row and same(row[column], value) for row in rows) or (whole and column in IDENTITY)
    }
    # A number that a row gave to a card without one became an alias.
    given_names = {name_key(name) for row in rows for name in (*row.get("aliases", ()), row.get("id", ""))}
    if aliases := tuple(name for name in left.pop("aliases", ()) if name_key(name) not in given_names):
        left["aliases"] = aliases
    # A file that only amends a card did not make it.
    made_it = any(row.keys() >= IDENTITY for row in rows)
    return {} if whole and made_it and left.keys() <= IDENTITY else left
