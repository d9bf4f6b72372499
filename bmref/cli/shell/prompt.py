"""The prompt at a terminal: completion, history, and a bar that says where the game stands."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

import bmref
from bmref import paths
from bmref.cli.main import COMMANDS
from bmref.cli.screen import harmless, write
from bmref.cli.shell.answering import readable_table, standing
from bmref.core.errors import BadInput
from bmref.core.questions.prompt.completions import completions
from bmref.store.database import with_library
from bmref.store.table_store import TABLE

_REFRESH_SECONDS = 2


class _Completer(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        with suppress(BadInput):
            for found in with_library(lambda library: completions(library, readable_table(), line, COMMANDS)):
                yield Completion(harmless(found.text), -found.replaces)


class _Bar:
    """It is drawn at every key, so it is worked out again only when the table's file has changed."""

    def __init__(self) -> None:
        self.content: bytes | None = b""
        self.text = ""

    def __call__(self) -> str:
        try:
            if (content := TABLE.content()) != self.content:
                self.text, self.content = standing(bmref.remembered_table()), content
        except BadInput:
            return "The table cannot be read: `table` says why."
        return self.text


def _history() -> History:
    """It lasts only for this prompt where the user's folder cannot be written."""
    file = paths.home() / "shell-history.txt"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(file)


def typed_lines() -> Iterator[str]:
    write(sys.stdout, "Type a move, a name or a question. `help` has examples, and `quit` ends.\n")
    session: PromptSession[str] = PromptSession(
        "bmref> ",
        history=_history(),
        completer=_Completer(),
        complete_while_typing=False,
        bottom_toolbar=_Bar(),
        refresh_interval=_REFRESH_SECONDS,
    )
    while True:
        try:
            yield from session.prompt().splitlines()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
