"""One row's values, and what is wrong with them."""

from collections.abc import Iterator
from typing import Any

from bmref.model.card import STATS, Kind
from bmref.model.fields import COLUMNS
from bmref.own.cells import Unreadable, read_cell
from bmref.own.sheets import Row

MAX_ALIASES = 20
Values = dict[str, Any]
Faults = list[tuple[str, str]]  # each a column, and its mend
_ANY_KIND = ("name", "set", "kind", "copies", "explorer", "text", "aliases")


class Refused(Exception):
    """A fault that stops a row from being read further."""

    def __init__(self, column: str, mend: str) -> None:
        self.column, self.mend = column, mend


def read_row(row: Row) -> tuple[Values, Faults]:
    values: Values = {}
    faults = []
    for column in COLUMNS:
        try:
            if (value := read_cell(column, row.cells.get(column, ""))) is not None:
                values[column] = value
        except Unreadable as error:
            faults.append((column, str(error)))
    return values, faults + card_faults(values)


def card_faults(values: Values) -> Faults:
    """What no card may have, whether one row gives it all or it adds up over several."""
    faults = []
    if values.get("explorer") is False and "explorer" in (values.get("treasure") or ()):
        faults.append(("explorer", "A card with explorer treasure bears the symbol. Write yes, or mend the treasure."))
    if len(values.get("aliases", ())) > MAX_ALIASES:
        faults.append(("aliases", f"A card may have {MAX_ALIASES} other names, its built-in ones included."))
    return faults


def fits(column: str, kind: Kind) -> bool:
    return column in (*_ANY_KIND, "id", *STATS.get(kind, ())) or (column.startswith("level") and kind == "miniboss")


def misfits(values: Values, kind: Kind) -> Faults:
    """Values that this kind of card does not have. A "no" or a 0 there is only a filled-down cell."""
    wrong = {column: values.pop(column) for column in list(values) if not fits(column, kind)}
    return [
        (column, f"A {kind} has no {column}. Empty the cell, or change the kind.") for column, v in wrong.items() if v
    ]


def described(row: Row, faults: Faults) -> Iterator[str]:
    """Each fault with its row, column, value and mend."""
    for column, mend in faults:
        text = row.cells.get(column, "").strip()
        shown = f'"{text[:40]}{"…" * (len(text) > 40)}"' if text else "(empty)"
        yield f"{row.where(column)}: {shown}. {mend}"
