"""The cells of an xlsx workbook as text, as its owner sees them."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from bmref.core import Value
from bmref.core.errors import BadInput
from bmref.own.cells import write_cell
from bmref.own.limits import broken_workbook
from bmref.own.sheets import MAX_COLUMNS, Date, FailedFormula, Line, filled

_LAST_ROW = 1_048_576
_STRICT = rb"http://purl\.oclc\.org/ooxml/(\w+)/"


class UnsavedFormula(str):
    """A formula as it was typed, where the workbook holds no result for it."""


class Worksheet(Value, frozen=True):
    title: str
    lines: list[Line]  # its filled rows
    hidden: list[str]  # what of it is hidden, in words


def worksheets(content: bytes, name: str) -> list[Worksheet]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it does not read
            return list(_read(_transitional(content)))
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises many kinds on a broken file
        raise broken_workbook(name, error) from None


def _transitional(content: bytes) -> io.BytesIO:
    """A Strict Open XML workbook differs in its namespaces, and openpyxl knows only the usual ones."""
    usual = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(usual, "w") as new:
        for part in dict.fromkeys(old.namelist()):
            new.writestr(part, re.sub(_STRICT, rb"http://schemas.openxmlformats.org/\1/2006/", old.read(part)))
    return usual


def _read(file: io.BytesIO) -> Iterator[Worksheet]:
    # openpyxl gives either the saved results or the formulas, so the workbook is opened for each.
    results: Any = load_workbook(file, read_only=True, data_only=True)
    typed: Any = load_workbook(file, read_only=True)
    archive = zipfile.ZipFile(file)
    for result_sheet, typed_sheet in zip(results.worksheets, typed.worksheets, strict=True):
        lines, xml = filled(_rows(result_sheet, typed_sheet)), archive.read(result_sheet._worksheet_path)
        _fill_merged(lines, xml)
        hidden = _hidden(lines, xml) if result_sheet.sheet_state == "visible" else ["the whole worksheet"]
        yield Worksheet(result_sheet.title, lines, hidden)


def _hidden(lines: list[Line], xml: bytes) -> list[str]:
    """The filled rows and columns that are hidden or filtered out. In read-only mode, openpyxl does not list them."""
    rows: set[int | None] = set()
    columns: set[int] = set()
    for tag, attributes in re.findall(rb"""<(?:\w+:)?(row|col)( [^<>]*?\bhidden=["'](?:1|true)[^<>]*)""", xml):
        numbers = {name: int(value) for name, value in re.findall(rb"""\b(r|min|max)=["'](\d+)""", attributes)}
        if tag == b"row":
            rows.add(numbers.get(b"r"))
        else:
            columns.update(range(numbers[b"min"], min(numbers[b"max"], MAX_COLUMNS) + 1))
    used = {index for _, cells in lines for index, cell in enumerate(cells, 1) if cell}
    hidden_rows = [f"row {number}" for number, _ in lines if number in rows]
    return [*(f"column {get_column_letter(index)}" for index in sorted(columns & used)), *hidden_rows]


def _rows(results: Any, typed: Any) -> Iterator[list[str]]:
    # Some programs record a wrong size.
    results.reset_dimensions()
    typed.reset_dimensions()
    for number, (cells, formulas) in enumerate(zip(results.rows, typed.values, strict=True), 1):
        if number > _LAST_ROW:
            raise ValueError("it has more rows than a workbook can")
        yield [_text(cell, formula) for cell, formula in zip(cells[:MAX_COLUMNS], formulas, strict=False)]


def _text(cell: Any, typed: object) -> str:
    if cell.data_type == "e":
        return FailedFormula(cell.value or "#N/A")
    if isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta):
        return Date(str(cell.value).removesuffix(" 00:00:00"))
    # A formula whose result is the empty text keeps the type "str".
    if cell.value is None and typed is not None and cell.data_type not in ("str", "s"):
        return UnsavedFormula(getattr(typed, "text", typed))
    return write_cell("", cell.value)


def _fill_merged(lines: list[Line], xml: bytes) -> None:
    """A cell that is merged down several rows belongs to each. In read-only mode, openpyxl does not list them."""
    rows = dict(lines)
    for merged in re.findall(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""", xml):
        column, top, _, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
        if column > len(rows.get(top, ())):
            continue
        for number in range(top + 1, min(bottom, lines[-1][0]) + 1):
            if cells := rows.get(number):
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = rows[top][column - 1]
