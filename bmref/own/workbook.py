"""The cells of an xlsx workbook as text, as its owner sees them."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from bmref.errors import BadInput
from bmref.own.cells import write_cell
from bmref.own.sheets import HEADER_WITHIN, MAX_BYTES, MAX_COLUMNS, Date, FailedFormula, Line, check_size, filled

_LAST_ROW = 1_048_576


class UnsavedFormula(str):
    """A formula as it was typed, where the workbook holds no result for it."""


def worksheets(content: bytes, name: str) -> dict[str, list[Line]]:
    """The filled rows of each worksheet, by its title."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it does not read
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                limit = f"{MAX_BYTES // 10**6} MB"
                raise BadInput(f"{name} unpacks to over the limit of {limit}. Save it as CSV, or split it.")
            # Counting in the XML refuses a huge sheet at once, where openpyxl would take seconds.
            for part in archive.namelist():
                if "/worksheets/" in part:
                    rows = archive.read(part).split(b"</row>")
                    check_size(sum(b"</v>" in row or b"</is>" in row for row in rows) - HEADER_WITHIN)
            return dict(_read(content, archive))
    except BadInput:
        raise
    except Exception as error:  # openpyxl raises many kinds on a broken file
        raise BadInput(f"{name} is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV.") from None


def _read(content: bytes, archive: zipfile.ZipFile) -> Iterator[tuple[str, list[Line]]]:
    # openpyxl gives either the saved results or the formulas, so the workbook is opened for each.
    results: Any = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    typed: Any = load_workbook(io.BytesIO(content), read_only=True)
    for result_sheet, typed_sheet in zip(results.worksheets, typed.worksheets, strict=True):
        lines = filled(_rows(result_sheet, typed_sheet))
        _fill_merged(lines, archive.read(result_sheet._worksheet_path))
        yield result_sheet.title, lines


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
