"""Cards as CSV, xlsx or JSON."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any

from bmref.core.cards.card import KINDS, Card, Kind
from bmref.core.cards.fields import COLUMNS, EFFECTS, CardField, value_of
from bmref.core.cards.sets import CardSet
from bmref.core.documents import dumps
from bmref.core.own.merging import EXPORT
from bmref.core.own.overlay import is_assumed_plain
from bmref.core.words import listing
from bmref.own.cells import protect, write_cell
from bmref.own.headings import EXAMPLES, PHRASE_LIST

Grid = list[list[str]]
# A template's last column. It shows what an effect looks like, and an import passes over it.
_EXAMPLES: dict[Kind, tuple[str, ...]] = {
    "boss": ("like Scythe", "+1 damage to all trap rooms", "level up: gain 3 coins", "none"),
    "miniboss": ("like Spike@1", "+1 thief", "use: 2 damage to a hero here", "+2 damage to all monster rooms"),
    "room": (
        "like Goblin Armory", "+1 damage to adjacent monster rooms", "no advanced room on top",
        "destroy this room: kill a hero here", "when built: +3 damage", "+1 damage; any room on top", "none",
    ),
    "spell": ("like Annihilator", "+2 health to a hero", "deactivate a room", "none"),
    "hero": ("none",),
    "item": ("none",),
}  # fmt: skip
SPARE_ROWS = 500  # below a template's rows, these have its drop-down lists too


def _set_cell(card_set: CardSet) -> str:
    """Another home would not know a home-made set by its code."""
    return card_set.name if card_set.category == "home-made" else card_set.code


def _row(values: dict[str, object]) -> list[str]:
    return [protect(write_cell(column, values.get(column))) for column in COLUMNS]


def grid(cards: Iterable[Card], sets: dict[str, CardSet]) -> Grid:
    def values(card: Card) -> dict[str, object]:
        given = {column: value_of(card, column) for column in COLUMNS} | {"set": _set_cell(sets[card.set])}
        return given | {"explorer": None} if is_assumed_plain(card.explorer, card.mine + card.agreed) else given

    return [list(COLUMNS), *(_row(values(card)) for card in cards)]


def template(card_set: CardSet, cards: list[Card]) -> Grid:
    """Kind by kind: the known cards, then a row for each card still missing."""

    def rows(kind: Kind) -> Iterator[list[str]]:
        yield from grid((card for card in cards if card.kind == kind), {card_set.code: card_set})[1:]
        known, boxed = card_set.coverage((kind,))
        yield from [_row({"set": _set_cell(card_set), "kind": kind})] * max(0, (boxed or 0) - known)

    return [
        [*COLUMNS, EXAMPLES],
        *([*row, f"e.g. {example}"] for kind in KINDS for row, example in zip(rows(kind), cycle(_EXAMPLES[kind]))),
    ]


def as_csv(rows: Grid, *, mark: bool, delimiter: str = ",") -> bytes:
    """Excel reads a file as UTF-8 only if it starts with the byte-order mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig" if mark else "utf-8")


def as_xlsx(rows: Grid, phrases: Sequence[Sequence[str]]) -> bytes:
    """`phrases` are rows of an effect, its meaning and a real card, for a second worksheet."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook, content = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "cards", "C2"
    for row in rows:
        sheet.append([*map(_typed, COLUMNS.values(), row), *row[len(COLUMNS) :]])
    for index, field in enumerate(COLUMNS.values(), 1):
        letter = get_column_letter(index)
        wide = field.form in ("name", "wording", "names", "effect") and field.name != "set"
        sheet.column_dimensions[letter].width = 26 if wide else 11
        if choices := _drop_down(field):
            validation = DataValidation("list", f'"{",".join(choices)}"', allow_blank=True, showErrorMessage=True)
            validation.error = f"Choose {listing(choices, 'or')}, or leave it empty."
            validation.add(f"{letter}2:{letter}{len(rows) + SPARE_ROWS}")
            sheet.add_data_validation(validation)
    _offer_phrases(workbook, phrases, len(rows) + SPARE_ROWS)
    workbook.save(content)
    return content.getvalue()


def _offer_phrases(workbook: Any, phrases: Sequence[Sequence[str]], last_row: int) -> None:
    """The effect columns get a list to pick from, and still take any other phrase."""
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    cards, listed = workbook.worksheets[0], workbook.create_sheet("effects")
    for row in (PHRASE_LIST, *phrases):
        listed.append(list(row))
    for letter, width in zip("ABC", (38, 70, 22), strict=True):
        listed.column_dimensions[letter].width = width
    validation = DataValidation("list", f"effects!$A$2:$A${len(phrases) + 1}", allow_blank=True, showErrorMessage=False)
    for column in EFFECTS:
        letter = get_column_letter(list(COLUMNS).index(column) + 1)
        validation.add(f"{letter}2:{letter}{last_row}")
        # In a cell that is not formatted as text, "+1 damage" is taken for a formula.
        cards.column_dimensions[letter].number_format = "@"
        for cell in cards[letter]:
            cell.number_format = "@"
    cards.add_data_validation(validation)
    cards.column_dimensions[get_column_letter(len(COLUMNS) + 1)].width = 40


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
    document = {"format": EXPORT.format, "version": EXPORT.version, "sets": home_made, "cards": cards}
    return f"{dumps(document)}\n".encode()
