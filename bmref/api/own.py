"""The user's own cards: in, out, and back out again."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

import msgspec

from bmref import paths
from bmref.errors import BadInput
from bmref.find import search as queries
from bmref.find.names import exact, find_set
from bmref.model import Value
from bmref.model.card import Card
from bmref.model.fields import COLUMNS
from bmref.model.own import NO_CARDS, OwnCards, store_of
from bmref.model.words import did_you_mean, listing
from bmref.own import writing
from bmref.own.cells import write_cell
from bmref.own.changes import Import
from bmref.own.report import Change, Report
from bmref.own.sheets import Row, Sheet, read_sheet
from bmref.store.database import with_library
from bmref.store.files import write_atomically
from bmref.store.library import Library
from bmref.store.own_store import MY_CARDS
from bmref.store.reference import load_reference

FORMATS = ("csv", "json", "sqlite", "xlsx")
File = str | PathLike[str]


class Export(Value, frozen=True):
    content: bytes
    cards: int


def import_file(file: File, *, dry_run: bool = False, encoding: str | None = None) -> Report:
    """Take the cards of a CSV, TSV, xlsx or JSON file. A file with errors changes nothing."""
    return _take(read_sheet(Path(file), encoding), dry_run)


def add(name: str, *, set: str, kind: str, dry_run: bool = False, **columns: object) -> Report:
    """Enter one card. The other keywords are the sheet's columns."""
    if unknown := columns.keys() - {*COLUMNS}:
        raise TypeError(f"unexpected keyword argument {listing(sorted(unknown))}")
    if not name.strip():
        raise BadInput("A card needs a name.")
    cells = {
        column: write_cell(column, value)
        for column, value in {"name": name, "set": set, "kind": kind, **columns}.items()
    }
    return _take(Sheet([Row(None, cells)]), dry_run)


def forget(*cards: str, all: bool = False, file: File | None = None, encoding: str | None = None) -> Report:
    """Take back the user's cards and values: by id or name, those that a file names, or all. Built-in values return."""
    if bool(cards) + all + (file is not None) != 1:
        raise BadInput(
            "Give one of these: the cards to forget, --file FILE, or --all. `bmref search is:mine` lists yours."
        )

    def chosen(library: Library, own: OwnCards) -> list[Card]:
        found = [_mine(library, name) for name in cards] or library.cards("mine")
        if file is not None:
            trial = Import(load_reference(paths.DATA, NO_CARDS), own)
            trial.take(read_sheet(Path(file), encoding))
            found = [card for card in found if card.id in trial.seen]
        return list({card.id: card for card in found}.values())

    def edit(own: OwnCards) -> tuple[OwnCards, Report]:
        found = with_library(lambda library: chosen(library, own))
        forgotten = tuple(Change("forget", card.id, card.name, {}) for card in found)
        ids = {card.id for card in found}
        return store_of(own.sets, [entry for entry in own.cards if entry.id not in ids]), Report(forgotten=forgotten)

    return _change(edit, dry_run=False)


def _mine(library: Library, name: str) -> Card:
    found = [card for card in exact(library, name) if card.mine]
    found = [card for card in found if card.id.lower() == name.lower()] or found
    if len(found) != 1:
        problem = (
            f"could be {listing((card.id for card in found), 'or')}" if found else "is no card with values of yours"
        )
        raise BadInput(f'"{name}" {problem}. Nothing changed. `bmref search is:mine` lists yours, with their ids.')
    return found[0]


def _take(sheet: Sheet, dry_run: bool) -> Report:
    built_in = load_reference(paths.DATA, NO_CARDS)
    return _change(lambda own: Import(built_in, own).take(sheet), dry_run)


def _change(edit: Callable[[OwnCards], tuple[OwnCards, Report]], dry_run: bool) -> Report:
    if dry_run:
        return edit(MY_CARDS.read())[1]
    with MY_CARDS.locked():
        before = MY_CARDS.read()
        after, report = edit(before)
        if after != before:
            MY_CARDS.write(after)
    return msgspec.structs.replace(report, saved=after != before)


def export(query: str = "", *, format: str | None = None, out: File | None = None) -> Export:
    """The cards of a query, or all cards, as a file's content. It is written to `out` unless there are none."""
    chosen = _format(format, out)

    def work(library: Library) -> Export:
        cards = list(queries.search(library, query, correct=False).cards) if query.strip() else library.cards()
        return Export(content(cards, library), len(cards))

    def content(cards: list[Card], library: Library) -> bytes:
        if chosen == "json":
            return writing.as_json(cards, library.sets)
        if chosen == "sqlite":
            from bmref.store.build import build_database

            own = MY_CARDS.read()
            return build_database(msgspec.structs.replace(load_reference(paths.DATA, own), cards=cards))
        rows = writing.grid(cards, library.sets)
        return writing.as_xlsx(rows) if chosen == "xlsx" else writing.as_csv(rows, mark=out is not None)

    exported = with_library(work)
    _deliver(exported.content, out if exported.cards else None)
    return exported


def template(set: str, *, out: File | None = None, overwrite: bool = False) -> bytes:
    """A sheet of a set's known cards, with a row for each one missing: CSV, or xlsx if `out` ends so."""

    def rows(library: Library) -> writing.Grid:
        card_set = find_set(library, set)
        return writing.template(card_set, library.cards("set_code = ?", [card_set.code]))

    if (chosen := _format(None, out)) not in ("csv", "xlsx"):
        raise BadInput(f"A template is a sheet, so end its name with .csv or .xlsx, not as {out}.")
    grid, xlsx = with_library(rows), chosen == "xlsx"
    content = writing.as_xlsx(grid) if xlsx else writing.as_csv(grid, mark=out is not None)
    if out is not None and not overwrite and Path(out).is_file() and Path(out).read_bytes() not in (content, b""):
        raise BadInput(f"{out} exists, and may hold your typing. Choose another name, or add --overwrite.")
    return _deliver(content, out)


def _format(format: str | None, out: File | None) -> str:
    if format is None:
        suffix = Path(out or "").suffix.lower().lstrip(".")
        return suffix if suffix in FORMATS else "sqlite" if suffix in ("db", "sqlite3") else "csv"
    if format.lower() not in FORMATS:
        raise BadInput(f'"{format}" is no format.{did_you_mean(format, FORMATS)} Give {listing(FORMATS, "or")}.')
    return format.lower()


def _deliver(content: bytes, out: File | None) -> bytes:
    if out is None:
        return content
    path = Path(out)
    try:
        if paths.is_kept_by_bmref(path):
            raise BadInput(f"{out} is one of the files in which bmref keeps your data. Choose another file.")
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe; a folder gives the error below
        else:
            write_atomically(path, content)
    except OSError as error:
        raise BadInput(f"Cannot write {out}: {error.strerror}.") from None
    return content
