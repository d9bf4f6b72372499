"""Takes back some values of the user's, and nothing else."""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.own.my_cards import IDENTITY, OwnCards, Values, store_of
from bmref.core.words import listing
from bmref.own.cells import write_cell
from bmref.own.collection import Collection
from bmref.own.importer import Importer
from bmref.own.imports import Imports, Origin, Versions, changed_columns
from bmref.own.report import Change, Report
from bmref.own.sheets import Sheet
from bmref.store.reference import Reference


def forget_file(
    built_in: Reference, own: OwnCards, imports: Imports, origin: Origin, sheet: Sheet, default_set: str | None
) -> tuple[OwnCards, Imports, Report]:
    """Every import of this sheet, however it has been edited between them."""
    trial = Importer(built_in, own)
    trial.take(sheet, default_set)
    versions, entries = imports.versions(origin, trial.seen), own.by_id()
    after, imports, report = take_back(built_in, own, imports, versions)
    others = [one for one in imports.imports if one.origin.path == origin.path and one.origin.checksum not in versions]
    warnings = []
    if not versions:
        mend = _by_name([id for id in trial.seen if id in entries])
        warnings.append(f"No import of this file that changed anything is on record.{mend}")
    if left := list(dict.fromkeys(id for one in others for id in one.columns if id in entries)):
        warnings.append(f"An earlier file of this name shared no card with it, and its import stays.{_by_name(left)}")
    return after, imports, replace(report, warnings=tuple(warnings))


def _by_name(ids: list[str]) -> str:
    return f" To forget its cards by name: `bmref forget {' '.join(ids[:100])}`" * bool(ids)


def take_back(
    built_in: Reference, own: OwnCards, imports: Imports, versions: Versions
) -> tuple[OwnCards, Imports, Report]:
    """Each value that these imports set, and that still stands, goes back to what it was before."""
    imports = imports.handed_on(versions)
    ids, left, set_by = {card.id for card in built_in.cards}, own.by_id(), imports.set_by(versions, own)
    for id, earlier in set_by.items():
        if id in left or id in ids:
            left[id] = _as_before(left.get(id, {}), earlier, is_built_in=id in ids)
    after, report = _leaving(built_in, own, left)
    # Where the file only repeated a value, nothing changes but the record.
    repeated = {id: [c for c in set_by[id] if set_by[id][c] == left.get(id, {}).get(c)] for id in set_by}
    return after, imports.without(changed_columns(own, after), versions).without(repeated, versions), report


def _as_before(values: Values, earlier: Values, *, is_built_in: bool) -> Values:
    left = {column: value for column, value in (values | earlier).items() if value is not None}
    if is_built_in or not left:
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
