"""Reads CSV, TSV, xlsx or bmref's own JSON into rows of text by column."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from bmref.errors import BadInput
from bmref.model import Value
from bmref.model.ability import LEVELS
from bmref.model.fields import COLUMNS
from bmref.model.own import NO_CARDS, OwnSet
from bmref.model.words import did_you_mean
from bmref.own.cells import column_of, unprotect, write_cell
from bmref.own.decoding import decode

MAX_BYTES = 20_000_000  # of the file, and of a workbook once unpacked
MAX_ROWS = 100_000
MAX_COLUMNS = 200
HEADER_WITHIN = 30
Grid = list[list[str]]


class Row(Value, frozen=True):
    place: str | None  # "row 7"; None for the options of `bmref add`
    cells: dict[str, str]

    def where(self, column: str) -> str:
        if self.place:
            return f"{self.place}, column {column}"
        return "the name" if column == "name" else f"--{column.replace('_', '-')}"


class Sheet(Value, frozen=True):
    rows: list[Row]
    sets: list[OwnSet] = []  # noqa: RUF012 (msgspec copies it)
    warnings: list[str] = []  # noqa: RUF012
    errors: list[str] = []  # noqa: RUF012


def read_sheet(path: Path, encoding: str | None = None) -> Sheet:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_BYTES:
        raise BadInput(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB. Split it, or remove its pictures.")
    if content.startswith((b"\xd0\xcf\x11\xe0", b"SQLite format", b"%PDF", b"\x1f\x8b")):
        raise BadInput(
            f"{path.name} is in a format that cannot be imported, or has a password. Save it as xlsx or CSV."
        )
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, path.name)
    text = decode(content, encoding)
    if re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', text) or path.suffix.lower() == ".json":
        return _json(text, path.name)
    return _table(_delimited(text), "") or _no_header(path.name)


def _no_header(name: str) -> Sheet:
    raise BadInput(
        f"{name} has no header row with a name or id column in its first {HEADER_WITHIN} rows. "
        "`bmref template vov` writes a sheet with the right columns."
    )


def _header_at(grid: Grid) -> tuple[int, int]:
    """How many columns the likeliest header names, and its index."""
    found = [{column_of(cell) for cell in row[:MAX_COLUMNS] if len(cell) < 40} - {None} for row in grid[:HEADER_WITHIN]]
    scored = [(len(columns), -index) for index, columns in enumerate(found) if columns & {"id", "name"}]
    size, index = max(scored, default=(0, 0))
    return size, -index


def _delimited(text: str) -> Grid:
    """The delimiter is the one under which the header names the most columns."""
    start = text[:50_000]

    def fit(delimiter: str) -> int:
        return _header_at(
            [next(csv.reader([line], delimiter=delimiter), []) for line in start.splitlines()[:HEADER_WITHIN]]
        )[0]

    delimiter = max(",;\t|", key=fit)
    # The lenient reader lets an open quote swallow the rows after it. The strict one trips on a space after a quote.
    for attempt in (text, re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text)):
        grid: Grid = []
        with suppress(csv.Error):
            grid.extend(
                csv.reader(io.StringIO(attempt, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
            )
            return grid
    raise BadInput(
        f"Row {len(grid) + 1} has a quote that is not closed at the end of its cell, or a huge cell. "
        'Put quotes round the whole cell, and write "" for a quote mark inside it.'
    )


def _table(grid: Grid, title: str) -> Sheet | None:
    size, at = _header_at(grid)
    if not size:
        return None
    header = [cell.strip() for cell in grid[at]]
    columns = [column_of(cell) for cell in header]
    sheet = Sheet([])
    body = [(n, row) for n, row in enumerate(grid[at + 1 :], at + 2) if any(cell.strip() for cell in row)]
    if len(body) > MAX_ROWS:
        raise BadInput(f"The sheet has {len(body)} rows; the limit is {MAX_ROWS}. Split it.")
    for index, (cell, column) in enumerate(zip(header, columns, strict=True)):
        if column and columns.index(column) < index:
            sheet.errors.append(f'{title}row {at + 1}, column {column}: "{cell}" is there twice. Keep one.')
        elif not column and any(index < len(row) and row[index].strip() for _, row in body):
            if near := did_you_mean(cell, COLUMNS, cutoff=0.8):
                sheet.errors.append(f'{title}row {at + 1}, column {index + 1}: "{cell}" is no column.{near}')
            elif cell or index < max(n for n, c in enumerate(columns) if c):
                sheet.warnings.append(f'{title}Column {index + 1} ("{cell}") is not one of bmref\'s, and was ignored.')
    width = max(index for index, cell in enumerate(header) if cell) + 1
    for number, row in body:
        if extra := [cell for cell in row[width:] if cell.strip()]:
            mend = "Remove it, or put quotes round a cell that holds the delimiter."
            sheet.errors.append(f'{title}row {number}, column {width + 1}: "{extra[0][:40]}" has no header. {mend}')
        elif [column_of(cell) for cell in row[:1]] != columns[:1] or [column_of(cell) for cell in row] != columns:
            cells = {column: unprotect(cell.strip()) for column, cell in zip(columns, row, strict=False) if column}
            sheet.rows.append(Row(f"{title}row {number}", cells))
    return sheet


def _workbook(content: bytes, name: str) -> Sheet:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise BadInput(
                    f"{name} unpacks to over the limit of {MAX_BYTES // 10**6} MB. Save it as CSV, or split it."
                )
        grids = dict(_grids(content))
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises many kinds on a broken file
        raise BadInput(f"{name} is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV.") from None
    tables = {title: _table(grid, f"{title}, " if len(grids) > 1 else "") for title, grid in grids.items()}
    sheets = [sheet for sheet in tables.values() if sheet] or [_no_header(name)]
    skipped = [
        f'The sheet "{t}" has no name or id column, and was ignored.' for t, s in tables.items() if not s and grids[t]
    ]
    return Sheet(
        rows=[row for sheet in sheets for row in sheet.rows],
        warnings=[*skipped, *(warning for sheet in sheets for warning in sheet.warnings)],
        errors=[error for sheet in sheets for error in sheet.errors],
    )


def _grids(content: bytes) -> Iterator[tuple[str, Grid]]:
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # A formula gives its saved result; where none was saved, what was typed.
        results, typed = (load_workbook(io.BytesIO(content), read_only=True, data_only=d) for d in (True, False))
        for pair in zip(results.worksheets, typed.worksheets, strict=True):
            grid: Grid = []
            for sheet in pair:
                sheet.reset_dimensions()
            for values, formulas in zip(*(sheet.iter_rows(values_only=True) for sheet in pair), strict=True):
                cells = zip(values[:MAX_COLUMNS], formulas, strict=False)
                grid.append([write_cell("", formula if value is None else value) for value, formula in cells])
                if len(grid) > 1_048_576:
                    raise ValueError("it has more rows than a workbook can")
            yield pair[0].title, grid


class _Document(msgspec.Struct):
    cards: list[dict[str, Any]]
    sets: list[dict[str, Any]] = []
    version: int = 1


def _json(text: str, name: str) -> Sheet:
    try:
        document = msgspec.json.decode(
            f'{{"cards": {text}}}' if text.lstrip().startswith("[") else text, type=_Document
        )
        sets = [
            OwnSet(**msgspec.convert({key: s.get(key) for key in ("code", "name")}, dict[str, str]))
            for s in document.sets
        ]
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(f"{name} is not JSON as `bmref export --format json` writes it: {error}.") from None
    if document.version > NO_CARDS.version:
        raise BadInput(f"{name} was written by a newer bmref (format {document.version}). Upgrade bmref to import it.")
    if len(document.cards) > MAX_ROWS:
        raise BadInput(f"{name} has {len(document.cards)} cards; the limit is {MAX_ROWS}. Split it.")
    return Sheet([Row(f"card {n}", _cells(card)) for n, card in enumerate(document.cards, 1)], sets)


def _cells(card: dict[str, Any]) -> dict[str, str]:
    cells = {
        column: write_cell(column, value)
        for key, value in card.items()
        if (column := column_of(key)) and key != "ability"
    }
    # In a document, `text` ends with the levels' wording.
    levels = [f"{heading}: {cells[f'level{n}']}" for n, heading in LEVELS.items() if cells.get(f"level{n}")]
    return cells | {"text": cells.get("text", "").removesuffix("\n".join(levels))}
