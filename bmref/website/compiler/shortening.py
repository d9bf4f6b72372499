"""Gives the script's global names short ones, and drops spare brackets, since a page must download them."""

import re
from collections import Counter
from itertools import chain, product
from string import ascii_letters, ascii_uppercase, digits

from bmref.website.compiler.runtime import HELPERS

# A text, a global of the program's, or a call that may be of one of the runtime's helpers.
_TOKEN = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*"|\$g[0-9]+|\b(?<![\w)\]]\.)\w+(?=\())')
_PIECE = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*"|[()\[\]{},;:])')
# Between one of these and one of those stands a whole expression: an argument, a value or a branch.
_BEFORE_WHOLE, _AFTER_WHOLE = re.compile(r"([(\[,:]|[\w$]=|(?<!\?)\?|\breturn )$"), tuple(")]},;:")
_COMMONEST = len(ascii_uppercase)


def shortened(code: str) -> str:
    """The commonest get one letter. The rest are lettered as they come, so that neighbours look alike to gzip.

    Each starts with a capital, as no local variable does.
    """
    parts = _TOKEN.split(code)
    uses = Counter({name: n for name, n in Counter(parts[1::2]).items() if name.startswith("$g") or name in HELPERS})
    names = dict.fromkeys([*(name for name, _ in uses.most_common(_COMMONEST)), *uses])
    spellings = chain.from_iterable(product(ascii_uppercase, *[ascii_letters + digits] * more) for more in range(3))
    short = {name: "".join(letters) for name, letters in zip(names, spellings, strict=False)}
    helpers = "".join(f"const {short[name]}={name};" for name in names if name in HELPERS)
    return helpers + _without_spare_marks("".join([short.get(part, part) for part in parts]))


def _without_spare_marks(code: str) -> str:
    """The compiler brackets each operation, and ends each statement. Brackets that hold a comma of their own stay."""
    pieces = [piece for piece in _PIECE.split(code) if piece]
    kept = list(pieces)
    opened: list[int | None] = []  # the place of each bracket that is open, if it may go
    for place, (piece, following) in enumerate(zip(pieces, [*pieces[1:], ""], strict=True)):
        if piece in ("(", "[", "{"):
            opened.append(place if piece == "(" and place and _BEFORE_WHOLE.search(pieces[place - 1]) else None)
        elif piece == "," and opened:
            opened[-1] = None
        elif piece in (")", "]", "}"):
            if (start := opened.pop()) is not None and following in _AFTER_WHOLE:
                kept[start] = kept[place] = ""
        elif piece == ";" and following == "}":
            kept[place] = ""
    return "".join(kept)
