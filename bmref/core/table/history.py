"""table.json: the table as it stands, and the steps that take each change back or make it again.

A step holds only what its change touched, so a long game keeps the file small.
"""

from typing import Any

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.table.edits import Edits, edited, edits_between
from bmref.core.versioned import Damaged, Versioned

MAX_UNDO = 1000


class LogEntry(Value, frozen=True):
    turn: int
    text: str


class Step(Edits, frozen=True, kw_only=True):
    turn: int
    text: str
    opens: tuple[LogEntry, ...] | None = None  # it began a game; one that was imported brings its log along


class TableFile(Versioned, frozen=True):
    table: dict[str, Any] | None
    undo: tuple[Step, ...] = ()  # the latest last
    redo: tuple[Step, ...] = ()  # the next last

    def with_change(self, table: dict[str, Any] | None, step: Step) -> "TableFile":
        """`step` tells of the change. One that changes nothing takes no step."""
        back = step_between(table, self.table, step)
        if not (back.put or back.drop):
            return self
        return replace(self, table=table, undo=(*self.undo, back)[-MAX_UNDO:], redo=())

    def undone(self) -> "TableFile":
        if not self.undo:
            return self
        table = _after(self.undo[-1], self.table)
        again = step_between(table, self.table, self.undo[-1])
        return replace(self, table=table, undo=self.undo[:-1], redo=(*self.redo, again))

    def redone(self) -> "TableFile":
        if not self.redo:
            return self
        table = _after(self.redo[-1], self.table)
        back = step_between(table, self.table, self.redo[-1])
        return replace(self, table=table, undo=(*self.undo, back), redo=self.redo[:-1])

    def log(self) -> list[LogEntry]:
        """Of the game on the table, from its start."""
        entries: list[LogEntry] = []
        for step in self.undo if self.table else ():
            if step.opens is not None:
                entries = list(step.opens)
            entries.append(LogEntry(step.turn, step.text))
        return entries


NO_TABLE_FILE = TableFile("bmref-table", 2, None)


def step_between(start: Any, end: Any, step: Step) -> Step:
    """The step, with the edits that lead from one stored table to the other."""
    edits = edits_between(start, end)
    return replace(step, put=edits.put, drop=edits.drop)


def _after(step: Step, table: Any) -> Any:
    after = edited(table, step)
    if not (after is None or isinstance(after, dict)):
        raise Damaged("a step of its history leaves no table")
    return after
