"""Gives the script's global names short ones, since a page must download them."""

import re
from collections import Counter
from itertools import chain, product
from string import ascii_letters, ascii_uppercase, digits

from bmref.website.compiler.runtime import HELPERS

# A text, which is passed over; a global of the program's; or a call of one of the runtime's helpers.
_HELPER = rf"(?<![\w)\]]\.)\b(?:{'|'.join(HELPERS)})(?=\()"
_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*"|(\$[gs][0-9]+|{_HELPER})')
_COMMONEST = len(ascii_uppercase)


def shortened(code: str) -> str:
    """The commonest get one letter. The rest are lettered as they come, so that neighbours look alike to gzip.

    Each starts with a capital, as no local variable does.
    """
    uses = Counter(name for name in _TOKEN.findall(code) if name)
    names = dict.fromkeys([*(name for name, _ in uses.most_common(_COMMONEST)), *uses])
    spellings = chain.from_iterable(product(ascii_uppercase, *[ascii_letters + digits] * more) for more in range(3))
    short = {name: "".join(letters) for name, letters in zip(names, spellings, strict=False)}
    helpers = "".join(f"const {short[name]}={name};" for name in names if name in HELPERS)
    return helpers + _TOKEN.sub(lambda token: short.get(token[1], token[0]), code)
