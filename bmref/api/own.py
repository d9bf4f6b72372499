"""The user's own cards: in, out, and back out again."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

import msgspec

from bmref import paths
from bmref.api.cards import sets_in_play
from bmref.api.effects import effects
from bmref.errors import BadInput
from bmref.find import search as queries
from bmref.find.names import exact, find_set
from bmref.model import Value
from bmref.model.card import Card
from bmref.model.fields import COLUMNS
from bmref.model.own import NO_CARDS, OwnCards, store_of
from bmref.model.words import listing
from bmref.own import writing
from bmref.own.cells import Unreadable, read_cell, write_cell
from bmref.own.changes import Import
from bmref.own.forgetting import forget_columns, forget_rows
from bmref.own.output import deliver, format_of, holds_other_content
from bmref.own.reading import read_sheet
from bmref.own.report import Change, Report
from bmref.own.sheets import Row, Sheet
from bmref.store.database import with_library
from bmref.store.library import Library
from bmref.store.own_store import MY_CARDS
from bmref.store.reference import load_reference

File = str | PathLike[str]


class Export(Value, frozen=True):
    content: bytes
    cards: int


def import_file(file: File, *, dry_run: bool = False, encoding: str | None = None, set: str | None = None) -> Report:
    """Take the cards of a CSV, TSV, xlsx or JSON file. A file with errors changes nothing.

    `set` is for the rows that name none.
    """
    return _take(read_sheet(Path(file), encoding), dry_run, _set_name(set))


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
    return _take(Sheet([Row(None, cells)]), dry_run)


def forget(
    *cards: str,
    all: bool = False,
    file: File | None = None,
    encoding: str | None = None,
    set: str | None = None,
    only: str | Sequence[str] | None = None,
) -> Report:
    """Take back the user's cards and values: by id or name, those that a file gives, or all. Built-in values return.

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
    if file is not None:
        sheet, built_in = read_sheet(Path(file), encoding), load_reference(paths.DATA, NO_CARDS)
        return _change(lambda own: forget_rows(built_in, own, sheet, _set_name(set)), dry_run=False)

    def chosen(library: Library) -> dict[str, Card]:
        return {card.id: card for card in (_named(library, cards) if cards else library.cards("mine"))}

    def edit(own: OwnCards) -> tuple[OwnCards, Report]:
        found = with_library(chosen)
        if only is not None:
            return forget_columns(load_reference(paths.DATA, NO_CARDS), own, list(found), _columns(only))
        forgotten = tuple(Change("forget", card.id, card.name, {}) for card in found.values())
        return store_of(own.sets, [entry for entry in own.cards if entry.id not in found]), Report(forgotten=forgotten)

    return _change(edit, dry_run=False)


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


def _named(library: Library, names: Sequence[str]) -> list[Card]:
    """A name that was typed without quotes comes as several words."""
    try:
        return [_mine(library, name) for name in names]
    except BadInput:
        if not exact(library, " ".join(names)):
            raise
        return [_mine(library, " ".join(names))]


def _mine(library: Library, name: str) -> Card:
    found = [card for card in exact(library, name) if card.mine]
    found = [card for card in found if card.id.lower() == name.lower()] or found
    if len(found) != 1:
        problem = (
            f"could be {listing((card.id for card in found), 'or')}" if found else "is no card with values of yours"
        )
        raise BadInput(f'"{name}" {problem}. Nothing changed. `bmref search is:mine` lists yours, with their ids.')
    return found[0]


def _take(sheet: Sheet, dry_run: bool, default_set: str | None = None) -> Report:
    built_in = load_reference(paths.DATA, NO_CARDS)
    return _change(lambda own: Import(built_in, own).take(sheet, default_set), dry_run)


def _change(edit: Callable[[OwnCards], tuple[OwnCards, Report]], dry_run: bool) -> Report:
    if dry_run:
        return edit(MY_CARDS.read())[1]
    with MY_CARDS.locked():
        before = MY_CARDS.read()
        after, report = edit(before)
        if after != before:
            MY_CARDS.write(after)
    return msgspec.structs.replace(report, saved=after != before)


def export(
    query: str = "", *, format: str | None = None, out: File | None = None, sets: str | Sequence[str] | None = None
) -> Export:
    """The cards of a query, or all cards, as a file's content. It is written to `out` unless there are none.

    `sets` names the sets in play, which `is:playing` keeps to.
    """
    chosen = format_of(format, out)

    def work(library: Library) -> Export:
        if query.strip():
            cards = list(queries.search(library, query, correct=False, playing=sets_in_play(sets)).cards)
        else:
            cards = library.cards()
        return Export(content(cards, library), len(cards))

    def content(cards: list[Card], library: Library) -> bytes:
        if chosen == "json":
            return writing.as_json(cards, library.sets)
        if chosen == "sqlite":
            from bmref.store.build import build_database

            own = MY_CARDS.read()
            return build_database(msgspec.structs.replace(load_reference(paths.DATA, own), cards=cards))
        return _sheet(writing.grid(cards, library.sets), chosen, out)

    exported = with_library(work)
    if out is not None and exported.cards:
        deliver(exported.content, Path(out))
    return exported


def template(set: str, *, out: File | None = None, overwrite: bool = False) -> bytes:
    """A sheet of a set's known cards, with a row for each one missing: CSV, or TSV or xlsx if `out` ends so."""

    def rows(library: Library) -> writing.Grid:
        card_set = find_set(library, set)
        return writing.template(card_set, library.cards("set_code = ?", [card_set.code]))

    if (chosen := format_of(None, out)) not in ("csv", "tsv", "xlsx"):
        raise BadInput(f"A template is a sheet, so end its name with .csv or .xlsx, not as {out}.")
    content = _sheet(with_library(rows), chosen, out)
    if out is not None:
        if not overwrite and holds_other_content(Path(out), content):
            raise BadInput(f"{out} exists, and may hold your typing. Choose another name, or add --overwrite.")
        deliver(content, Path(out))
    return content


def _sheet(rows: writing.Grid, format: str, out: File | None) -> bytes:
    if format == "xlsx":
        return writing.as_xlsx(rows, [(one.phrase, one.means, one.card) for one in effects().effects])
    return writing.as_csv(rows, mark=out is not None, delimiter="\t" if format == "tsv" else ",")
