"""Text for a terminal: wrapped to fit, coloured only where that is welcome, and never a control sequence."""

import codecs
import errno
import os
import re
import shutil
import sys
import unicodedata
from collections.abc import Sequence
from io import TextIOWrapper
from typing import TextIO

from bmref.core.errors import BadInput
from bmref.core.words import LETTERS

_STYLES = {"bold": "1", "dim": "2", "yes": "1;32", "no": "1;31", "unclear": "1;33", "warn": "33", "name": "1;36"}
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_WORD = re.compile(r"\(rule \d\S*|\S+")  # a rule's number stays with "(rule"
_ASCII = {
    **dict.fromkeys("┌┬┐├┼┤└┴┘", "+"), **dict.fromkeys("─–·", "-"), "│": "|", "×": "x", "…": "~", "→": ">",
    "’": "'", "§": "s.", "Ł": "L", **LETTERS,
}  # fmt: skip


def harmless(text: str) -> str:
    """Control characters as visible escapes, so that a user's text cannot drive the terminal."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, lambda found: found[0].encode("unicode_escape").decode(), text)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def pad(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _head(text: str, width: int) -> str:
    end = max(1, width)
    while end > 1 and width_of(text[:end]) > width:
        end -= 1
    return text[:end]


def clip(text: str, width: int) -> str:
    return text if width_of(text) <= width else _head(text, width - 1) + "…"


def wrap(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.replace("\r\n", "\n").split("\n"):
        line, used = "", 0
        for word in _WORD.findall(harmless(paragraph)):
            size = width_of(word)
            if line and used + 1 + size <= width:
                line, used = f"{line} {word}", used + 1 + size
                continue
            lines += [line] if line else []
            while width_of(word) > width and len(word) > 1:
                lines.append(_head(word, width))
                word = word[len(lines[-1]) :]
            line, used = word, width_of(word)
        lines.append(line)
    return lines


def _takes_colour() -> bool:
    """The classic Windows console prints colour codes as text, so on Windows only Windows Terminal gets them."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ


class Screen:
    def __init__(self, stream: TextIO, *, why: bool = False) -> None:
        self.stream, self.lines = stream, list[str]()
        self.why = why  # a ruling is wanted in full
        terminal = stream.isatty()
        self.colour = terminal and _takes_colour()
        self.width = max(40, min(shutil.get_terminal_size().columns, 100)) if terminal else 80

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and style and text.strip() else text

    def say(self, text: str, style: str = "", lead: str = "", lead_style: str = "") -> None:
        """A paragraph. `lead` starts its first line, and the others hang under its end."""
        lead = harmless(lead)
        for n, line in enumerate(wrap(text, max(10, self.width - width_of(lead)))):
            start = " " * width_of(lead) if n else self.paint(lead, lead_style)
            self.lines.append((start + self.paint(line, style)).rstrip())

    def command(self, text: str) -> None:
        """A command to paste. It stays on one line, however long, and the terminal folds it."""
        self.lines.append(f"  {harmless(text)}")

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def heading(self, text: str, style: str = "bold") -> None:
        self.gap()
        self.say(text, style)

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]], styles: Sequence[str] = ()) -> None:
        """Columns that fit: the widest gives way. `styles` has one entry a row."""
        cells = [[harmless(cell) for cell in row] for row in (header, *rows)]
        widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
        for _ in range(sum(widths) + 2 * (len(widths) - 1) - self.width):
            widths[widths.index(max(widths))] -= 1
        for row, style in zip(cells, ("dim", *(styles or [""] * len(rows))), strict=True):
            line = "  ".join(pad(clip(cell, width), width) for cell, width in zip(row, widths, strict=True))
            self.lines.append(self.paint(line.rstrip(), style))

    def show(self) -> None:
        write(self.stream, "".join(f"{line}\n" for line in self.lines))


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _ASCII.get(char) or bare or "?", error.start + 1


def write(stream: TextIO, content: str | bytes) -> None:
    """A stream that cannot encode a letter gets a plainer one. A closed pipe is no fault."""
    try:
        if isinstance(content, bytes):
            stream.buffer.write(content)
        else:
            if isinstance(stream, TextIOWrapper):
                codecs.register_error("bmref", _plainer)
                stream.reconfigure(errors="bmref")
            stream.write(content)
        stream.flush()
    except OSError as error:
        discard(stream)
        # Windows calls a write to a closed pipe an invalid argument.
        closed = isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)
        if stream is not sys.stderr and not closed:
            raise BadInput(f"Cannot write to standard output: {error.strerror}.") from None


def discard(stream: TextIO) -> None:
    """Drop what a broken stream still holds, or Python would try it again on exit and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    """Lines that start with a space keep their layout, so a command stays on one line, ready to paste."""
    screen = Screen(sys.stderr)
    for line in f"bmref: {message}".split("\n"):
        if line.startswith("  - "):
            screen.say(line[4:], lead="  - ")
        elif line.startswith(" "):
            screen.lines.append(harmless(line))
        else:
            screen.say(line)
    screen.show()


def number_or_unknown(number: int | None) -> str:
    return "?" if number is None else str(number)
