"""From the bytes of a text file to its text, whichever way it was saved."""

import codecs
import re

from bmref.errors import BadInput

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"), (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
_POLISH_LETTERS = set("ąćęłńśźżĄĆĘŁŃŚŹŻ")
_POLISH_WORDS = re.compile(r"\b(tak|nie|nazwa|rodzaj|komnata|czar|potwor\w*|wojownik|bohater\w*)\b", re.IGNORECASE)
_MEND = "Save it as CSV UTF-8, or name its encoding with --encoding"


def decode(content: bytes, encoding: str | None = None) -> str:
    encoding = encoding or _marked(content)
    try:
        text = content.decode(encoding or "utf-8")
    except LookupError:
        raise BadInput(f'"{encoding}" is no encoding. Try utf-8, utf-16, windows-1250 or windows-1252.') from None
    except UnicodeError:
        if encoding:
            raise BadInput(f"The file is not valid {encoding}; it may be cut short. {_MEND}.") from None
        text = _windows(content)
    if "\0" in text.rstrip("\0"):
        raise BadInput("The file is not text. Save the sheet as CSV or xlsx.")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _marked(content: bytes) -> str | None:
    """By its byte-order mark or, for UTF-16 without one, by where its zero bytes fall."""
    if encoding := next((name for mark, name in _MARKS if content.startswith(mark)), None):
        return encoding
    start = content[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    return None if max(even, odd) * 4 <= len(start) else "utf-16-le" if odd > even else "utf-16-be"


def _windows(content: bytes) -> str:
    """Windows-1250 (Polish) or -1252 (Western), by which of them spells words."""
    if re.search(rb"[\xc3-\xc5][\x80-\xbf]", content) and re.search(rb"\xc3\xb3|\xc5\x82|\xc3\xa9|\xe2\x80", content):
        raise BadInput(f"The file mixes UTF-8 with another encoding. {_MEND}.")
    polish, western = (content.decode(name, "replace") for name in ("cp1250", "cp1252"))
    differing = [n for n, (p, w) in enumerate(zip(polish, western, strict=True)) if p != w]
    votes = {_vote(polish, western, n) for n in differing} - {None}
    if not votes and _POLISH_WORDS.search(polish):
        votes = {"polish"}
    if not votes and re.search("[áâäçéëíîôöúüß]", western):
        votes = {"western"}
    if differing and len(votes) != 1:
        at = differing[0]
        start = at - len(re.split(r"[\s,;\"]", polish[:at])[-1])
        end = at + len(re.split(r"[\s,;\"]", polish[at:])[0])
        raise BadInput(
            f'Line {polish.count(chr(10), 0, at) + 1} could say "{polish[start:end]}" (windows-1250) or '
            f'"{western[start:end]}" (windows-1252). {_MEND}.'
        )
    text = polish if votes == {"polish"} else western
    if "\ufffd" in text:
        raise BadInput(f"The file's encoding is not UTF-8, UTF-16, windows-1250 or windows-1252. {_MEND}.")
    return text


def _vote(polish: str, western: str, at: int) -> str | None:
    letter, before, after = polish[at], polish[at - 1 : at], polish[at + 1 : at + 2]
    # In Polish, ć ń ś ź never come before a vowel, and ą ę ń never start a word.
    misplaced = (letter.lower() in "ćńśź" and after.lower() in tuple("aeiouy")) or (
        letter.lower() in "ąęń" and not before.isalpha()
    )
    if letter not in _POLISH_LETTERS or misplaced or not (before.isalpha() or after.isalpha()):
        return "western"
    if western[at] == "¿" and not before.isalpha() and after.isupper():
        return "western"
    return "polish" if not western[at].isalpha() or western[at] == "Ÿ" else None
