"""From the bytes of a text file to its text, whichever way it was saved."""

import re

import chardet

from bmref.errors import BadInput

CODE_PAGES = {"cp1250": "windows-1250", "cp1252": "windows-1252"}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *CODE_PAGES)
# Cells without accents say nothing of the encoding, and their English would outweigh a few Polish names.
_PLAIN_CELLS = rb"(?<![^,;\t\n])(?:[^,;\t\n\0\x80-\xff]*+[,;\t\n](?!\0))++"
_MEND = "Save the sheet as CSV UTF-8 or xlsx, or name its encoding with --encoding"


def guess_encoding(content: bytes) -> str:
    cells = re.sub(_PLAIN_CELLS, b"", content)
    return chardet.detect(cells, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except LookupError:
        raise BadInput(f'"{encoding}" is no encoding. Try utf-8, utf-16, windows-1250 or windows-1252.') from None
    except UnicodeError:
        raise BadInput(f"The file is not valid {encoding}; it may be cut short. {_MEND}.") from None
    if "\0" in text:
        raise BadInput(f"The file is not text. {_MEND}.")
    return text
