"""Reads a CSV, TSV, xlsx or JSON file into a sheet."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.fields import COLUMNS
from bmref.core.errors import BadInput
from bmref.core.own.merging import EXPORT, entered_columns, exported_values
from bmref.core.own.my_cards import NO_CARDS, OwnSet
from bmref.core.own.overlay import is_assumed_plain
from bmref.core.words import first_few
from bmref.own.cells import write_cell
from bmref.own.decoding import decode, guess_encoding, note_on_accents
from bmref.own.headings import PHRASE_LIST
from bmref.own.limits import ZIP, check_rows, is_json
from bmref.own.sheets import (
    HEADER_WITHIN,
    Line,
    Row,
    Sheet,
    fan_headings,
    filled,
    header_size,
    read_header,
    read_table,
)
from bmref.own.type_line import is_type_line

DELIMITERS = "\t;,|"  # where a header has several, the earlier parts its cells
HIDDEN_SHOWN = 10
# An export has these beside a sheet's columns. They are bmref's to know, and an import passes over them.
_EXPORTED_ONLY = set(Card.__struct_fields__) - set(COLUMNS)


def read_sheet(content: bytes, path: Path, encoding: str | None = None) -> Sheet:
    if content.startswith((b"\xd0\xcf\x11\xe0", b"SQLite format", b"%PDF", b"\x1f\x8b")):
        raise BadInput(
            f"{path.name} is in a format that cannot be imported, or has a password. Save it as xlsx or CSV."
        )
    if content.startswith(ZIP):
        return _workbook(content, path.name)
    chosen = encoding or guess_encoding(content)
    text = decode(content, chosen)
    sheet = _json(text, path.name) if is_json(content, path) else read_table(_delimited(text)) or _no_header(path.name)
    codec = codecs.lookup(chosen).name
    accented = [] if codec.startswith("utf") else _accented(sheet)
    return replace(sheet, encoding=codec, note_on_accents=note_on_accents(accented, codec) if accented else None)


def _no_header(name: str) -> NoReturn:
    raise BadInput(
        f"{name} has no header row with a name or id column in its first {HEADER_WITHIN} rows. "
        "`bmref template vov` writes a sheet with the right columns."
    )


def _accented(sheet: Sheet) -> list[str]:
    """The names that have accents, and the other words that do."""
    names = [row.cells.get("name", "") for row in sheet.rows]
    others = [word for row in sheet.rows for c, cell in row.cells.items() if c != "name" for word in cell.split()]
    return [text for text in (*names, *others) if not text.isascii()]


def _delimiter(text: str) -> str:
    """The sniffer sees the header alone, since a title row or a list in a cell would mislead it."""
    lines = [bare for line in text[:50_000].splitlines() if (bare := line.strip(f"{DELIMITERS} "))][:HEADER_WITHIN]
    header = max(lines, key=lambda line: header_size(re.split(f"[{DELIMITERS}]", line)), default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    try:
        return sniffer.sniff(header[:2000], DELIMITERS).delimiter
    except csv.Error:
        return ","  # there is one column


def _delimited(text: str) -> list[Line]:
    delimiter = _delimiter(text)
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
    grids = [worksheet for worksheet in worksheets(content, name) if not _lists_phrases(worksheet.lines)]
    for worksheet in grids:
        title, lines = worksheet.title, worksheet.lines
        prefix = f"{title}, " if len(grids) > 1 else ""
        if sheet := read_table(lines, prefix, section=title if is_type_line(title) else ""):
            found = True
            whole.rows.extend(sheet.rows)
            whole.errors.extend(sheet.errors)
            whole.warnings.extend(sheet.warnings)
            if hidden := worksheet.hidden:
                whole.warnings.append(
                    f'In "{title}", {first_few(hidden, HIDDEN_SHOWN)} {"is" if len(hidden) == 1 else "are"} '
                    "hidden. What is hidden was imported with the rest; to leave it out, delete it."
                )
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
    format: object = None
    version: int = 1


def _json(text: str, name: str) -> Sheet:
    try:
        whole = f'{{"cards": {text}}}' if text.lstrip().startswith("[") else text
        document = msgspec.json.decode(whole, type=_Document)
        check_rows(len(document.cards))
        cards = msgspec.convert([msgspec.json.decode(card) for card in document.cards], list[dict[str, Any]])
        sets = [
            OwnSet(**msgspec.convert({key: s.get(key) for key in ("code", "name")}, dict[str, str]))
            for s in document.sets
        ]
    except (msgspec.MsgspecError, RecursionError) as error:
        raise BadInput(f"{name} is not JSON as `bmref export --format json` writes it: {error}.") from None
    if document.version > NO_CARDS.version:
        raise BadInput(f"{name} was written by a newer bmref (format {document.version}). Upgrade bmref to import it.")
    sheet = _json_sheet([_entered(card) for card in cards], sets)
    return replace(sheet, is_bmrefs=document.format in (NO_CARDS.format, EXPORT.format))


def _entered(card: dict[str, Any]) -> dict[str, Any]:
    if is_assumed_plain(card.get("explorer"), entered_columns(card)):
        del card["explorer"]
    return {key: value for key, value in exported_values(card).items() if key not in _EXPORTED_ONLY}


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
    return {column: write_cell(column, value) for column, value in values.items() if not _is_nested(value)}
