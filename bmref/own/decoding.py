"""From the bytes of a text file to its text, and what the owner is told of its accents."""

import re

import chardet

from bmref.core.errors import BadInput
from bmref.core.words import first_few, listing

CODE_PAGES = {"cp1250": "windows-1250", "iso8859-2": "iso-8859-2", "cp1252": "windows-1252"}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *CODE_PAGES)
# Cells without accents say nothing of the encoding, and their English would outweigh a few Polish names.
_PLAIN_CELLS = rb"(?<![^,;\t\n])(?:[^,;\t\n\0\x80-\xff]*+[,;\t\n](?!\0))++"
_MEND = "Save the sheet as CSV UTF-8 or xlsx, or name its encoding with --encoding"
ACCENTED_SHOWN = 10


def guess_encoding(content: bytes) -> str:
    cells = re.sub(_PLAIN_CELLS, b"", content)
    guess = chardet.detect(cells, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"
    # The ą of Windows-1250 is š or ¹ in the other code pages, and Polish has neither.
    return "cp1250" if guess in CODE_PAGES and "ą" in cells.decode("cp1250", "replace") else guess


def decode(content: bytes, encoding: str) -> str:
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except LookupError:
        raise BadInput(f'"{encoding}" is no encoding. Try utf-8, {listing(CODE_PAGES.values(), "or")}.') from None
    except UnicodeError:
        raise BadInput(f"The file is not valid {encoding}; it may be cut short. {_MEND}.") from None
    if "\0" in text:
        raise BadInput(f"The file is not text. {_MEND}.")
    return text


def note_on_accents(accented: list[str], encoding: str) -> str:
    """Nobody can be sure of a code page, so the owner is shown the accents as they were read, and the other ways."""

    def read_as(other: str, text: str) -> str:
        return text.encode(encoding, "replace").decode(other, "replace")

    # Those that the code pages read in the most ways come first.
    texts = sorted(dict.fromkeys(accented), key=lambda text: -len({read_as(page, text) for page in CODE_PAGES}))
    quoted = first_few([f'"{text}"' for text in texts], ACCENTED_SHOWN)
    others = []
    for page, name in CODE_PAGES.items():
        differing = [other for text in texts if (other := read_as(page, text)) != text]
        if differing and differing[0].isprintable():
            others.append(f'--encoding {name} gives "{differing[0]}"')
    note = f"The file was read as {CODE_PAGES.get(encoding, encoding)}: {quoted}."
    if others:
        note += f" If the accents are wrong, import it again, in place of this reading: {'; '.join(others)}."
    return note
