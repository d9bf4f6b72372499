"""From a grid of text to rows of cells by column: finds the header, and what each heading stands for."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bmref.core import Value
from bmref.core.cards.fields import COLUMNS
from bmref.core.own.my_cards import OwnSet
from bmref.core.words import did_you_mean, name_key
from bmref.own import limits
from bmref.own.cells import unprotect
from bmref.own.headings import EXAMPLES, ICON_COUNTS, SERIAL, STAT, STAT_OF, SUBTYPE, column_of, precedence
from bmref.own.type_line import is_type_line

MAX_COLUMNS = 200
HEADER_WITHIN = 30
Line = tuple[int, list[str]]  # a row's number, and its cells
# What a spreadsheet shows for a formula that failed, in any language: #VALUE!, #NAME?, #DZIEL/0!, Err:502.
_FAILED_FORMULA = re.compile(r"#[^\Wa-z\d]{3,}(/0)?[!?]|Err:\d{3}")


class FailedFormula(str):
    """A cell that a workbook marks as an error."""


class Date(str):
    """A cell that a workbook holds as a date or a time."""


class Row(Value, frozen=True):
    place: str | None  # "row 7"; None for the options of `bmref add`
    cells: dict[str, str]
    headings: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it); of the columns that are not bmref's own
    section: str = ""  # the type line that its worksheet or a row above it gives, such as "Spells"

    def where(self, column: str) -> str:
        if self.place:
            return f"{self.place}, column {self.headings.get(column, column)}"
        return "the name" if column == "name" else f"--{column.replace('_', '-')}"


class Sheet(Value, frozen=True):
    rows: list[Row]
    sets: list[OwnSet] = []  # noqa: RUF012
    warnings: list[str] = []  # noqa: RUF012
    errors: list[str] = []  # noqa: RUF012
    encoding: str | None = None  # of a text file
    note_on_accents: str | None = None  # where it is in a code page
    is_bmrefs: bool = False  # bmref wrote it


def filled(grid: Iterable[list[str]]) -> list[Line]:
    """The rows that are not empty."""
    lines = ((number, cells) for number, cells in enumerate(grid, 1) if any(map(str.strip, cells)))
    # An odd quote mark can hide rows from the first count.
    kept = list(islice(lines, limits.MAX_ROWS + 2))
    limits.check_rows(len(kept) - 1)
    return kept


def header_size(cells: list[str]) -> int:
    """How many columns a row would name as a header. A header has a name or an id."""
    columns = set(map(column_of, cells[:MAX_COLUMNS])) - {None}
    return len(columns) if columns & {"id", "name"} else 0


def read_table(lines: list[Line], title: str = "", section: str = "") -> Sheet | None:
    """None if there is no header. `title` starts each message."""
    sizes = [header_size(cells) for _, cells in lines[:HEADER_WITHIN]]
    if not any(sizes):
        return None
    at = next(n for n, size in enumerate(sizes) if size == max(sizes) or (size and _is_header(lines[n][1])))
    if at and _is_section(lines[at - 1][1]):
        section = "".join(lines[at - 1][1])
    sheet = Sheet([])
    for (number, header), *body in _blocks(lines[at:]):
        cards = [cells for _, cells in body if not _is_section(cells)]
        width = max(index for index, cell in enumerate(header) if cell.strip()) + 1
        columns = read_header(header[:width], cards, sheet, f"{title}row {number}", title)
        headings = fan_headings(header, columns)
        for number, cells in body:
            if _is_section(cells):
                section = "".join(cells)
                continue
            by_column = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            texts = {column: unprotect(cell.strip()) for column, cell in by_column.items()}
            row = Row(f"{title}row {number}", texts, headings, section)
            if errors := [*_spoilt_cells(row, by_column), *_overflow(row, cells, width)]:
                sheet.errors.extend(errors)
            else:
                sheet.rows.append(row)
    return sheet


def _is_header(cells: list[str]) -> bool:
    """Beyond doubt: it names several columns, and most of its cells do."""
    size = header_size(cells)
    return size > 1 and size * 2 > sum(bool(cell.strip()) for cell in cells)


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Each header with the rows under it. A list may repeat its header, or have another for each kind of card."""
    first = lines[0][1]
    keys = {cell.strip().lower() for cell in first if column_of(cell) in ("id", "name")}
    blocks = [[lines[0]]]
    for number, cells in lines[1:]:
        if cells == first or (any(cell.strip().lower() in keys for cell in cells) and _is_header(cells)):
            blocks.append([])
        blocks[-1].append((number, cells))
    return blocks


def _is_section(cells: list[str]) -> bool:
    """A row that only says what follows, in the plural: Rooms, Epic Heroes."""
    text = "".join(cells).strip(" :")
    plural = text.lower().endswith(("rooms", "bosses", "spells", "heroes", "items", "cards"))
    return plural and sum(bool(cell.strip()) for cell in cells) == 1 and is_type_line(text)


def read_header(
    header: list[str], body: list[list[str]], sheet: Sheet, place: str, title: str = ""
) -> list[str | None]:
    """The column under each heading, or None for one that is not read. Its errors and warnings go into `sheet`."""

    def cells_under(index: int) -> list[str]:
        return [cells[index].strip() for cells in body if index < len(cells) and cells[index].strip()]

    header = [cell.strip() for cell in header[:MAX_COLUMNS]]
    named = list(map(column_of, header))
    columns = [
        _confirmed(column, heading, cells_under(index), named) if column in (SERIAL, SUBTYPE, STAT) else column
        for index, (heading, column) in enumerate(zip(header, named, strict=True))
    ]
    taken: dict[str, int] = {}
    for index in sorted(range(len(header)), key=lambda index: precedence(header[index])):
        heading, column = header[index], columns[index]
        ignored = f'{title}Column {index + 1} ("{heading}")'
        if column and column not in taken:
            taken[column] = index
        elif column and name_key(heading) == name_key(header[taken[column]]):
            sheet.errors.append(f'{place}, column {column}: "{heading}" is there twice. Keep one.')
        elif heading == EXAMPLES or not cells_under(index):
            continue
        elif column:
            sheet.warnings.append(f'{ignored} was ignored, since "{header[taken[column]]}" gives the {column}.')
        elif not named[index] and (near := did_you_mean(heading, (*COLUMNS, *ICON_COUNTS), cutoff=0.8)):
            sheet.errors.append(f'{place}, column {index + 1}: "{heading}" is no column.{near}')
        else:
            sheet.warnings.append(f"{ignored} is not one of bmref's, and was ignored.")
    return [column if column and taken[column] == index else None for index, column in enumerate(columns)]


def _confirmed(column: str, heading: str, cells: list[str], named: list[str | None]) -> str | None:
    """Headings such as "No", "Class" and "Value" may mean anything, so the rest of the sheet must bear them out."""
    if column == SERIAL:
        return "id" if any(re.fullmatch(r"[A-Za-z]{3}[ -]?\d+", cell) for cell in cells) else None
    if column == SUBTYPE:
        return column if sum(map(is_type_line, cells)) * 2 >= len(cells) else None
    if not heading.isalpha():
        return column  # it spells out what it holds: XP/Damage
    prices = any(re.search(r"[$€£]|zł|\d[.,]\d\d", cell) for cell in cells)
    return None if prices or set(named) & set(STAT_OF.values()) else column


def fan_headings(header: list[str], columns: list[str | None]) -> dict[str, str]:
    return {
        column: heading.strip()
        for column, heading in zip(columns, header, strict=False)
        if column and column not in COLUMNS
    }


def _spoilt_cells(row: Row, cells: dict[str, str]) -> Iterator[str]:
    for column, cell in cells.items():
        # Typed into a text file, #N/A is only a way to leave a value out.
        if isinstance(cell, FailedFormula) or _FAILED_FORMULA.fullmatch(cell) or (column, cell) == ("name", "#N/A"):
            mend = "That is a spreadsheet's error. Type the value; put an apostrophe before a leading +, - or =."
            yield f'{row.where(column)}: "{cell}". {mend}'
        elif isinstance(cell, Date):
            yield f'{row.where(column)}: "{cell}". The spreadsheet made a date of it. Type it after an apostrophe.'


def _overflow(row: Row, cells: list[str], width: int) -> Iterator[str]:
    if extra := [cell for cell in cells[width:] if cell.strip()]:
        mend = "Remove it, or put quotes round a cell that holds the delimiter."
        yield f'{row.place}, column {width + 1}: "{extra[0][:40]}" has no header. {mend}'
