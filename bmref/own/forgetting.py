"""Takes back some values of the user's, and nothing else."""

from collections import defaultdict
from collections.abc import Sequence

from bmref.core.errors import BadInput
from bmref.core.own.my_cards import IDENTITY, OwnCards, Values, same, store_of
from bmref.core.words import listing
from bmref.own.cells import write_cell
from bmref.own.collection import Collection
from bmref.own.importer import Importer
from bmref.own.imports import Imports, Origin, changed_columns
from bmref.own.report import Change, Report
from bmref.own.sheets import Sheet
from bmref.store.reference import Reference


def forget_import(
    built_in: Reference, own: OwnCards, imports: Imports, origin: Origin, sheet: Sheet, default_set: str | None
) -> tuple[OwnCards, Report]:
    """Each value that this file's import set, and that still stands, goes back to what it was before."""
    trial = Importer(built_in, own)
    trial.take(sheet, default_set)
    rows: dict[str, list[Values]] = defaultdict(list)
    for _, values, id in trial.matches:
        rows[id].append(values)
    cards, left = Collection(built_in, own), own.by_id()
    if not any(one.origin.is_same_file(origin) for one in imports.imports):
        named = [id for id in rows if id in left]
        mend = f" To forget its cards by name: `bmref forget {' '.join(named[:100])}`" * bool(named)
        return own, Report(warnings=(f"No import of this file that changed anything is on record.{mend}",))
    for id in rows:
        left[id] = _as_before(cards, id, left.get(id, {}), rows[id], imports.set_by(origin, id))
    return _leaving(built_in, own, left)


def _as_before(cards: Collection, id: str, values: Values, rows: list[Values], earlier: Values) -> Values:
    def still_stands(column: str) -> bool:
        given = [row[column] for row in rows if column in row]
        # A row's number may have become an alias, and its aliases have joined the built-in ones.
        return column == "aliases" or any(same(value, cards.value(id, column)) for value in given)

    before = values | {column: value for column, value in earlier.items() if still_stands(column)}
    left = {column: value for column, value in before.items() if value is not None}
    if id in cards.built_in or not left:
        return left
    # A card that the import made stays for as long as it has a value from elsewhere.
    identity = {column: values[column] for column in IDENTITY if column in values}
    made_it = "kind" in earlier and earlier["kind"] is None
    return {} if made_it and left.keys() <= identity.keys() else identity | left


def forget_columns(
    built_in: Reference, own: OwnCards, ids: Sequence[str], columns: Sequence[str]
) -> tuple[OwnCards, Report]:
    """These cards keep their other values."""
    left = own.by_id()
    whole = set(ids) - {card.id for card in built_in.cards}
    if whole and (needed := set(IDENTITY).intersection(columns)):
        raise BadInput(f"A card of yours needs its {listing(sorted(needed))}. Without --only, the whole card goes.")
    if unused := [column for column in columns if not any(column in left[id] for id in ids)]:
        entered = dict.fromkeys(c for id in ids for c in left[id] if not (id in whole and c in IDENTITY))
        others = f" You gave {listing(entered)}." if entered else ""
        raise BadInput(f"You gave no {listing(unused, 'or')} there. Nothing changed.{others}")
    for id in ids:
        left[id] = {column: value for column, value in left[id].items() if column not in columns}
    return _leaving(built_in, own, left)


def forget_cards(built_in: Reference, own: OwnCards, ids: Sequence[str]) -> tuple[OwnCards, Report]:
    return _leaving(built_in, own, own.by_id() | {id: {} for id in ids})


def _leaving(built_in: Reference, own: OwnCards, left: dict[str, Values]) -> tuple[OwnCards, Report]:
    """The store with only these values, and what went."""
    before = Collection(built_in, own)
    store = store_of(own.sets, left)
    after = Collection(built_in, store)

    def texts(id: str, column: str) -> tuple[str, str]:
        return write_cell(column, before.value(id, column)), write_cell(column, after.value(id, column))

    forgotten = []
    for id, columns in changed_columns(own, store).items():
        fields = {column: texts(id, column) for column in columns} if left[id] else {}
        forgotten.append(Change("forget", id, before.value(id, "name") or id, fields))
    return store, Report(forgotten=tuple(forgotten))
