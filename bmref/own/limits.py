"""How large a file may be. These checks only count, so that a refusal is as quick as a look-up."""

import io
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from bmref.core.errors import BadInput

MAX_BYTES = 20_000_000  # of the file, and of a workbook once unpacked
MAX_ROWS = 100_000  # that are filled, besides one header
# Each costs far more memory than its few bytes. A file of MAX_ROWS cards stays within both.
MAX_JSON_BRACKETS = 500_000
MAX_JSON_VALUES = 2_500_000
ZIP = b"PK\x03\x04"
_FILLED_ROW = rb'[\s,;|\0]*+(?:[^"\s,;|\0]|"[^"]*+")(?:[^"\r\n]++|"[^"]*+")*+'
_JSON_START = rb'(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*(\{\s*["}]|\[\s*[\[{\]])'


def read_within_limits(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_BYTES:
        raise BadInput(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB. Split it, or remove its pictures.")
    if content.startswith(ZIP):
        _check_workbook(content, path.name)
    elif is_json(content, path):
        _check_json(content, path.name)
    # One match for all the rows is several times as quick as one for each.
    elif re.match(rb"(?:%s){%d}+" % (_FILLED_ROW, MAX_ROWS + 2), content):
        check_rows(MAX_ROWS + 1)
    return content


def is_json(content: bytes, path: Path) -> bool:
    return path.suffix.lower() == ".json" or bool(re.match(_JSON_START, content[:1000].replace(b"\0", b"")))


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(f"The file has more than {MAX_ROWS:,} rows, which is the limit. Split it.")


class _Cards(msgspec.Struct):
    cards: list[msgspec.Raw]


def _check_json(content: bytes, name: str) -> None:
    objects = content.count(b"{")
    if objects + content.count(b"[") > MAX_JSON_BRACKETS or content.count(b",") > MAX_JSON_VALUES:
        raise BadInput(f"{name} holds more JSON than {MAX_ROWS:,} cards would, which is the limit. Split it.")
    if objects > MAX_ROWS:
        with suppress(msgspec.MsgspecError, RecursionError):  # the reader says what is wrong
            found = msgspec.json.decode(content, type=_Cards | list[msgspec.Raw])
            check_rows(len(found.cards if isinstance(found, _Cards) else found))


def _check_workbook(content: bytes, name: str) -> None:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            parts = [part for part in archive.namelist() if "/worksheets/" in part and size <= MAX_BYTES]
            worksheets = [archive.read(part) for part in parts]
    except Exception as error:  # zipfile raises many kinds on a broken file
        raise broken_workbook(name, error) from None
    if size > MAX_BYTES:
        raise BadInput(f"{name} unpacks to over the limit of {MAX_BYTES // 10**6} MB. Save it as CSV, or split it.")
    # Most filled rows end with a value, and those are quick to count.
    check_rows(sum(xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") - 1 for xml in worksheets))
    filled = [sum(b"</v>" in row or b"</is>" in row for row in xml.split(b"</row>")) for xml in worksheets]
    check_rows(sum(rows - 1 for rows in filled if rows))


def broken_workbook(name: str, error: Exception) -> BadInput:
    return BadInput(f"{name} is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV.")
