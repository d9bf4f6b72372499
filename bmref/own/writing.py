"""Cards as CSV, xlsx or JSON."""

import csv
import io
from collections.abc import Iterable, Iterator

from bmref.model.card import KINDS, Card
from bmref.model.documents import dumps
from bmref.model.fields import COLUMNS, CardField, value_of
from bmref.model.sets import CardSet
from bmref.model.words import listing
from bmref.own.cells import protect, write_cell

Grid = list[list[str]]
EXPORT_VERSION = 1
SPARE_ROWS = 500  # below a template's rows, these have its drop-down lists too


def _set_cell(card_set: CardSet) -> str:
    """Another home would not know a home-made set by its code."""
    return card_set.name if card_set.category == "home-made" else card_set.code


def _row(values: dict[str, object]) -> list[str]:
    return [protect(write_cell(column, values.get(column))) for column in COLUMNS]


def grid(cards: Iterable[Card], sets: dict[str, CardSet]) -> Grid:
    rows = (
        {column: value_of(card, column) for column in COLUMNS} | {"set": _set_cell(sets[card.set])} for card in cards
    )
    return [list(COLUMNS), *map(_row, rows)]


def template(card_set: CardSet, cards: list[Card]) -> Grid:
    """Kind by kind: the known cards, then a row for each card still missing."""

    def rows() -> Iterator[list[str]]:
        for kind in KINDS:
            yield from grid((card for card in cards if card.kind == kind), {card_set.code: card_set})[1:]
            known, boxed = card_set.coverage((kind,))
            yield from [_row({"set": _set_cell(card_set), "kind": kind})] * max(0, (boxed or 0) - known)

    return [list(COLUMNS), *rows()]


def as_csv(rows: Grid, *, mark: bool, delimiter: str = ",") -> bytes:
    """Excel reads a file as UTF-8 only if it starts with the byte-order mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if mark else "utf-8")


def as_xlsx(rows: Grid) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook, content = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "cards", "C2"
    for row in rows:
        sheet.append([_typed(field, cell) for field, cell in zip(COLUMNS.values(), row, strict=True)])
    for index, field in enumerate(COLUMNS.values(), 1):
        letter = get_column_letter(index)
        wide = field.form in ("name", "wording", "names") and field.name != "set"
        sheet.column_dimensions[letter].width = 26 if wide else 11
        if choices := _drop_down(field):
            validation = DataValidation("list", f'"{",".join(choices)}"', allow_blank=True, showErrorMessage=True)
            validation.error = f"Choose {listing(choices, 'or')}, or leave it empty."
            validation.add(f"{letter}2:{letter}{len(rows) + SPARE_ROWS}")
            sheet.add_data_validation(validation)
    workbook.save(content)
    return content.getvalue()


def _typed(field: CardField, cell: str) -> int | str | None:
    return int(cell) if field.form == "number" and cell.isascii() and cell.isdigit() else cell or None


def _drop_down(field: CardField) -> tuple[str, ...]:
    """All that a closed column can hold. Treasure is open, since icons combine."""
    if field.name == "phases":
        return (*field.choices, "both")
    return {"flag": ("yes", "no"), "choice": field.choices}.get(field.form, ())


def as_json(cards: Iterable[Card], sets: dict[str, CardSet]) -> bytes:
    cards = list(cards)
    used = {card.set for card in cards}
    home_made = [
        {"code": s.code, "name": s.name} for s in sets.values() if s.category == "home-made" and s.code in used
    ]
    document = {"format": "bmref-export", "version": EXPORT_VERSION, "sets": home_made, "cards": cards}
    return f"{dumps(document)}\n".encode()
