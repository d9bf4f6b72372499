"""The user's own cards: entering them, and taking them back."""

import hashlib
from collections.abc import Callable, Container, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path

import msgspec
from msgspec.structs import replace

from bmref import paths
from bmref.api.importing import named_format
from bmref.core.cards.fields import COLUMNS
from bmref.core.errors import BadInput
from bmref.core.own.my_cards import NO_CARDS, OwnCards
from bmref.core.own.overlay import with_built_in_ids
from bmref.core.questions.names import exact
from bmref.core.words import listing
from bmref.own.cells import Unreadable, read_cell, write_cell
from bmref.own.collection import number_clashes
from bmref.own.forgetting import forget_cards, forget_columns, forget_file
from bmref.own.importer import Importer
from bmref.own.imports import IMPORTS, Imports, Origin, changed_columns
from bmref.own.limits import read_within_limits
from bmref.own.reading import read_sheet
from bmref.own.report import Report
from bmref.own.rereading import NewIds, reported_since, without_misreading
from bmref.own.sheets import Row, Sheet
from bmref.store.database import with_library
from bmref.store.files import staged
from bmref.store.library import Library
from bmref.store.own_store import MY_CARDS
from bmref.store.reference import Reference, load_reference

File = str | PathLike[str]
_NO_CARDS_IN = {
    "bmref-house": "`bmref house clear` opens a point again.",
    "bmref-table": "`bmref table undo` takes back a table.",
}
Edit = Callable[[Reference, OwnCards, Imports], tuple[OwnCards, Imports, Report]]


def import_cards(content: bytes, path: Path, dry_run: bool, encoding: str | None, set: str | None) -> Report:
    sheet, origin = _read(content, path, encoding)
    default_set = _set_name(set)

    def edit(built_in: Reference, own: OwnCards, imports: Imports) -> tuple[OwnCards, Imports, Report]:
        start, ids = own, NewIds()
        # An import of these very bytes in another encoding garbled their accents.
        earlier = [one.origin.encoding for one in imports.of({origin.checksum}) if encoding]
        for wrong in dict.fromkeys(other for other in earlier if other != origin.encoding):
            misread = read_sheet(content, path, wrong)
            start, imports, ids = without_misreading(built_in, start, imports, origin, misread, sheet)
        importer = Importer(built_in, start)
        after, report = importer.take(sheet, default_set)
        given = {id: list(values) for id, (_, values) in importer.seen.items()}
        report = report if start == own else reported_since(built_in, own, after, ids, report)
        return after, imports.with_import(origin, start, after, given), report

    return _change(edit, dry_run)


def _read(content: bytes, path: Path, encoding: str | None) -> tuple[Sheet, Origin]:
    """A file that was imported before is read as it was then."""
    checksum = hashlib.sha256(content).hexdigest()
    earlier = {one.origin.checksum: one.origin.encoding for one in IMPORTS.read().imports}
    sheet = read_sheet(content, path, encoding or earlier.get(checksum))
    return sheet, Origin(path.resolve().as_uri(), checksum, sheet.encoding)


def add(
    name: str, *, set: str | None = None, kind: str | None = None, dry_run: bool = False, **columns: object
) -> Report:
    """Enter a new card, with its set and kind, or amend a known one. The other keywords are the sheet's columns."""
    if unknown := columns.keys() - {*COLUMNS}:
        raise TypeError(f"unexpected keyword argument {listing(sorted(unknown))}")
    if not name.strip():
        raise BadInput("A card needs a name.")
    given = {"name": name, "set": set, "kind": kind, **columns}
    cells = {column: write_cell(column, value) for column, value in given.items() if value is not None}
    return _change(_by_hand(lambda built_in, own: Importer(built_in, own).take(Sheet([Row(None, cells)]))), dry_run)


def forget(
    *cards: str,
    all: bool = False,
    file: File | None = None,
    encoding: str | None = None,
    set: str | None = None,
    only: str | Sequence[str] | None = None,
    dry_run: bool = False,
) -> Report:
    """Take back the user's cards and values: by id or name, those that a file's import gave, or all.

    `encoding` and `set` are those with which the file was imported. `only` names the columns to take from `cards`.
    """
    if bool(cards) + all + (file is not None) != 1:
        raise BadInput(
            "Give one of these: the cards to forget, --file FILE, or --all. `bmref search is:mine` lists yours."
        )
    if file is None and set is not None:
        raise BadInput("--set only goes with --file. Nothing changed.")
    if only is not None and not cards:
        raise BadInput("--only needs the cards that it is for. Nothing changed.")

    def by_name(built_in: Reference, own: OwnCards) -> tuple[OwnCards, Report]:
        entered = own.by_id()
        ids = list(entered) if all else with_library(lambda library: _named(library, cards, entered))
        return forget_cards(built_in, own, ids) if only is None else forget_columns(built_in, own, ids, _columns(only))

    edit = _by_hand(by_name)
    if file is not None:
        content = read_within_limits(Path(file))
        if way := _NO_CARDS_IN.get(named_format(content, Path(file))):
            raise BadInput(f"{file} holds no cards. {way}")
        sheet, origin = _read(content, Path(file), encoding)
        edit = partial(forget_file, origin=origin, sheet=sheet, default_set=_set_name(set))

    def with_warnings(built_in: Reference, own: OwnCards, imports: Imports) -> tuple[OwnCards, Imports, Report]:
        after, recorded, report = edit(built_in, own, imports)
        in_play = _in_play([change.id for change in report.forgotten])
        backup = _backed_up() if all and own.cards and not dry_run else None
        return after, recorded, replace(report, warnings=(*report.warnings, *in_play), backup=backup)

    return _change(with_warnings, dry_run)


def _backed_up() -> str:
    """The previous copy lasts for one change, which is too little for all of an owner's typing."""
    names = (paths.home() / f"my-cards.forgotten-{number}.json" for number in count(1))
    backup = next(name for name in names if not name.exists())
    with staged(backup, MY_CARDS.content() or b"", mode_of=MY_CARDS.path):
        return str(backup)


def _in_play(ids: list[str]) -> list[str]:
    from bmref.api.remembered import cards_in_play

    if not paths.user_file("table").exists():  # asking would build the database
        return []
    with suppress(BadInput):  # a damaged table is no reason to keep a card
        return [f"{name} is in play, so rulings at the table may change." for name in cards_in_play(ids)]
    return []


def _set_name(option: str | None) -> str | None:
    try:
        name = read_cell("set", option or "")
    except Unreadable as error:
        raise BadInput(f"--set: {error}") from None
    return str(name) if name else None


def _columns(only: str | Sequence[str]) -> list[str]:
    """As a sheet heads them, or as `add` spells its options."""
    written = (only if isinstance(only, str) else ",".join(only)).lower().split(",")
    return [column.strip(" -").replace("-", "_") or '""' for column in written]


def _named(library: Library, names: Sequence[str], entered: Container[str]) -> list[str]:
    """The ids of these cards. A name that was typed without quotes comes as several words."""
    try:
        return [_mine(library, name, entered) for name in names]
    except BadInput:
        if not exact(library, " ".join(names)):
            raise
        return [_mine(library, " ".join(names), entered)]


def _mine(library: Library, name: str, entered: Container[str]) -> str:
    found = [card.id for card in exact(library, name) if card.id in entered]
    found = [id for id in found if id.lower() == name.lower()] or found
    if len(found) != 1:
        problem = f"could be {listing(found, 'or')}" if found else "is no card with values of yours"
        raise BadInput(f'"{name}" {problem}. Nothing changed. `bmref search is:mine` lists yours, with their ids.')
    return found[0]


def _by_hand(change: Callable[[Reference, OwnCards], tuple[OwnCards, Report]]) -> Edit:
    """What the user changes themselves is no import's to take back."""

    def edit(built_in: Reference, own: OwnCards, imports: Imports) -> tuple[OwnCards, Imports, Report]:
        after, report = change(built_in, own)
        return after, imports.without(changed_columns(own, after)), report

    return edit


def _change(edit: Edit, dry_run: bool) -> Report:
    built_in = load_reference(paths.DATA, NO_CARDS)
    with nullcontext() if dry_run else MY_CARDS.locked():
        stored, imports = MY_CARDS.read(), IMPORTS.read()
        own = with_built_in_ids(stored, built_in.cards)
        after, recorded, report = edit(built_in, own, imports)
        clashes = number_clashes(built_in.cards, stored).values()
        report = replace(report, warnings=(*report.warnings, *clashes, *_strays(built_in, after)))
        if dry_run or (after, recorded) == (own, imports):
            return report
        # The record holds earlier wording, so it is as private as the cards.
        record = staged(IMPORTS.path, msgspec.json.encode(recorded), mode_of=MY_CARDS.path)
        with nullcontext() if recorded == imports else record:
            if after != own:
                MY_CARDS.write(after)
    return replace(report, saved=after != own)


def _strays(built_in: Reference, own: OwnCards) -> list[str]:
    """An id that was mistyped in the file amends nothing."""
    ids = {card.id for card in built_in.cards}
    strays = [entry.id for entry in own.cards if not entry.is_whole and entry.id not in ids]
    return [f"{MY_CARDS.path} has values for {id}, which is no card. They have no effect." for id in strays]
