"""Reads a CSV, TSV, xlsx or JSON file into a sheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from bmref.errors import BadInput
from bmref.model.ability import LEVELS
from bmref.model.card import Card
from bmref.model.fields import COLUMNS, VARIABLE
from bmref.model.own import NO_CARDS, OwnSet, is_assumed_plain
from bmref.model.words import listing
from bmref.own.cells import write_cell
from bmref.own.decoding import CODE_PAGES, decode, guess_encoding
from bmref.own.headings import PHRASE_LIST
from bmref.own.sheets import (
    HEADER_WITHIN,
    MAX_BYTES,
    Line,
    Row,
    Sheet,
    check_size,
    fan_headings,
    filled,
    header_size,
    read_header,
    read_table,
)
from bmref.own.type_line import is_type_line

ACCENTED_SHOWN = 10
# An export has these beside a sheet's columns. They are bmref's to know, and an import passes over them.
_EXPORTED_ONLY = set(Card.__struct_fields__) - set(COLUMNS)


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
    chosen = encoding or guess_encoding(content)
    text = decode(content, chosen)
    if re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', text) or path.suffix.lower() == ".json":
        sheet = _json(text, path.name)
    else:
        sheet = read_table(_delimited(text)) or _no_header(path.name)
    if encoding is None and chosen in CODE_PAGES and not content.isascii():
        return msgspec.structs.replace(sheet, guessed_encoding=_announce(chosen, sheet))
    return sheet


def _no_header(name: str) -> NoReturn:
    raise BadInput(
        f"{name} has no header row with a name or id column in its first {HEADER_WITHIN} rows. "
        "`bmref template vov` writes a sheet with the right columns."
    )


def _announce(guess: str, sheet: Sheet) -> str:
    """No reader can be sure of a Windows code page, so the owner is shown what the guess made of the accents."""
    [other] = CODE_PAGES.keys() - {guess}
    names = [row.cells.get("name", "") for row in sheet.rows]
    other_words = [word for row in sheet.rows for cell in row.cells.values() for word in cell.split()]
    accented = [name for name in names if not name.isascii()] or [word for word in other_words if not word.isascii()]
    otherwise = {text: text.encode(guess).decode(other, "replace") for text in accented}
    # Those that the two code pages read differently come first.
    shown = sorted(otherwise, key=lambda text: otherwise[text] == text)[:ACCENTED_SHOWN]
    message = f"The file does not say how it is encoded, and was read as {CODE_PAGES[guess]}"
    if shown:
        more = [f"{len(otherwise) - len(shown)} more"] if len(otherwise) > len(shown) else []
        message += ": " + listing([*(f'"{text}"' for text in shown), *more])
    return (
        f"{message}. If the accents are wrong, import it with --encoding {CODE_PAGES[other]}, "
        "after `bmref forget --file` if it has been saved."
    )


def _delimited(text: str) -> list[Line]:
    # The delimiter is the one under which a header shows. csv.Sniffer is misled by a title row or a list in a cell.
    start = [line for line in text[:50_000].splitlines() if line.strip(",;\t| ")][:HEADER_WITHIN]
    delimiter = max(",;\t|", key=lambda mark: max((header_size(line.split(mark)) for line in start), default=0))
    try:
        return filled(_rows(text, delimiter))
    except _OpenQuote:
        # The strict reader also trips on a space after a closing quote.
        return filled(_rows(re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text), delimiter))


class _OpenQuote(BadInput):
    pass


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Strictly, since the lenient reader lets an open quote swallow the rows after it."""
    number = 1
    try:
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield cells
            number += 1
    except csv.Error:
        raise _OpenQuote(
            f"Row {number} has a quote that is not closed at the end of its cell, or a huge cell. "
            'Put quotes round the whole cell, and write "" for a quote mark inside it.'
        ) from None


def _workbook(content: bytes, name: str) -> Sheet:
    from bmref.own.workbook import UnsavedFormula, worksheets

    whole, found = Sheet([]), False
    grids = {title: lines for title, lines in worksheets(content, name).items() if not _lists_phrases(lines)}
    for title, lines in grids.items():
        prefix = f"{title}, " if len(grids) > 1 else ""
        if sheet := read_table(lines, prefix, section=title if is_type_line(title) else ""):
            found = True
            whole.rows.extend(sheet.rows)
            whole.errors.extend(sheet.errors)
            whole.warnings.extend(sheet.warnings)
            if unsaved := [n for n, cells in lines if any(isinstance(cell, UnsavedFormula) for cell in cells)]:
                whole.warnings.append(
                    f"{prefix}Formulas with no saved result were read as typed, the first in row {unsaved[0]}. "
                    "For their results, open the workbook and save it again."
                )
        elif lines:
            whole.warnings.append(f'The sheet "{title}" has no name or id column, and was ignored.')
    return whole if found else _no_header(name)


def _lists_phrases(lines: list[Line]) -> bool:
    return bool(lines) and tuple(filter(None, lines[0][1])) == PHRASE_LIST


class _Document(msgspec.Struct):
    cards: list[msgspec.Raw]  # read only once they are known to be few enough
    sets: list[dict[str, Any]] = []
    version: int = 1


def _json(text: str, name: str) -> Sheet:
    try:
        whole = f'{{"cards": {text}}}' if text.lstrip().startswith("[") else text
        document = msgspec.json.decode(whole, type=_Document)
        check_size(len(document.cards))
        cards = msgspec.convert([msgspec.json.decode(card) for card in document.cards], list[dict[str, Any]])
        sets = [
            OwnSet(**msgspec.convert({key: s.get(key) for key in ("code", "name")}, dict[str, str]))
            for s in document.sets
        ]
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(f"{name} is not JSON as `bmref export --format json` writes it: {error}.") from None
    if document.version > NO_CARDS.version:
        raise BadInput(f"{name} was written by a newer bmref (format {document.version}). Upgrade bmref to import it.")
    return _json_sheet([_entered(card) for card in cards], sets)


def _entered(card: dict[str, Any]) -> dict[str, Any]:
    if card.get("variable_damage") is True and card.get("damage") is None:
        card["damage"] = VARIABLE
    if isinstance(card.get("mine"), list) and is_assumed_plain(card.get("explorer"), card["mine"]):
        del card["explorer"]
    return {key: value for key, value in card.items() if key not in _EXPORTED_ONLY and value is not None}


def _json_sheet(cards: list[dict[str, Any]], sets: list[OwnSet]) -> Sheet:
    """Keys are read as a sheet's headings are, once for all the cards that have the same keys."""
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for number, card in enumerate(cards, 1):
        alike[tuple(card)].append(number)
    sheet, rows = Sheet([], sets), {}
    for keys, numbers in alike.items():
        body = [[write_cell("", value) for value in cards[number - 1].values()] for number in numbers]
        columns = read_header(list(keys), body, sheet, f"card {numbers[0]}")
        headings = fan_headings(list(keys), columns)
        for number in numbers:
            values = {column: cards[number - 1][key] for column, key in zip(columns, keys, strict=False) if column}
            rows[number] = Row(f"card {number}", _json_cells(values), headings)
            for column in [column for column, value in values.items() if _is_nested(value)]:
                sheet.errors.append(f"{rows[number].where(column)}: it holds more JSON. Give text or a number.")
    sheet.rows.extend(rows[number] for number in sorted(rows))
    return sheet


def _is_nested(value: object) -> bool:
    return any(isinstance(item, dict | list) for item in (value if isinstance(value, list) else [value]))


def _json_cells(values: dict[str, Any]) -> dict[str, str]:
    cells = {column: write_cell(column, value) for column, value in values.items() if not _is_nested(value)}
    # In an export, `text` ends with the levels' wording.
    levels = [f"{heading}: {cells[f'level{n}']}" for n, heading in LEVELS.items() if cells.get(f"level{n}")]
    return cells | {"text": cells.get("text", "").removesuffix("\n".join(levels))}
