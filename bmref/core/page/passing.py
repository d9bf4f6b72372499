"""A step of the turn that the players pass over. It moves no card, so it is only a line of the table's log.

So Undo, Redo and a saved file treat it as any other change.
"""

from msgspec.structs import replace

from bmref.core.table.history import MAX_UNDO, Step, TableFile
from bmref.core.table.table import Table

# Saved files are read by these words.
NO_BOSSES, NO_ITEM, NO_HEROES = "The bosses are skipped", "No Item is revealed", "No more Heroes arrive"
_NO_BUILD = " builds nothing"


def no_build(table: Table, seat: int) -> str:
    return table.player(seat) + _NO_BUILD


def with_step(file: TableFile, step: Step) -> TableFile:
    return replace(file, undo=(*file.undo, step)[-MAX_UNDO:], redo=())


def passes(file: TableFile, turn: int) -> list[str]:
    """Those of the file's present turn, in order."""
    said: list[str] = []
    for step in reversed(file.undo):
        if step.turn != turn:
            break
        if step.opens is not None:
            said = [*(entry.text for entry in step.opens if entry.turn == turn), *said]
            break
        said = [step.text, *said]
    return [text for text in said if text in (NO_BOSSES, NO_ITEM, NO_HEROES) or text.endswith(_NO_BUILD)]
