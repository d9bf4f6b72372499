"""A fan's list may head the printed wording "Effect", which in bmref's own sheets holds phrases."""

from msgspec.structs import replace

from bmref.core.cards.fields import EFFECTS
from bmref.core.own.teacher import Teacher
from bmref.own.cells import says_nothing
from bmref.own.sheets import Row, Sheet

FEWEST_SENTENCES = 3  # fewer may be slips, which get an error each


def with_prose_as_wording(sheet: Sheet, teacher: Teacher) -> Sheet:
    rows, warnings = sheet.rows, list(sheet.warnings)
    for column, level in EFFECTS.items():
        cells = [cell for row in rows if not says_nothing(cell := row.cells.get(column, ""))]
        sentences = sum(cell.endswith((".", "!", ".)")) and not teacher.knows(cell) for cell in cells)
        if sentences < FEWEST_SENTENCES or sentences * 4 < len(cells) * 3:
            continue
        wording = f"level{level}" if level else "text"
        taken = any(row.cells.get(wording) for row in rows)
        rows = [_moved(row, column, None if taken else wording) for row in rows]
        warnings.append(
            f"The column {column} holds sentences, not the phrases of `bmref effects`, so it was "
            + ("ignored." if taken else "read as printed wording, and teaches the oracle nothing.")
        )
    return replace(sheet, rows=rows, warnings=warnings)


def _moved(row: Row, column: str, to: str | None) -> Row:
    cells = {name: cell for name, cell in row.cells.items() if name != column}
    return replace(row, cells=cells | {to: row.cells[column]} if to and column in row.cells else cells)
