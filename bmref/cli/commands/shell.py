"""shell."""

import sys
from typing import Annotated

from typer import Option


def shell(as_json: Annotated[bool, Option("--json", help="Print one JSON document a line.")] = False) -> int:
    """Keep one prompt open for the evening.

    A line is a command without `bmref`, a move without `bmref table`, a player and their move, or anything that
    you would look up. Quotes are never needed. Lines may be piped in.

    \b
    ann dizzygas
    ann robobas on open grave
    ann 6
    can i counterspell his bottomless pit
    """
    from bmref.cli.shell.answering import answer_lines

    if sys.stdin.isatty() and sys.stdout.isatty():
        from bmref.cli.shell.prompt import typed_lines

        answer_lines(typed_lines(), as_json)
    else:
        answer_lines((line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer), as_json)
    return 0
