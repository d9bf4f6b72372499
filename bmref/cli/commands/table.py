"""The `table` commands that show, start and correct a game, and go through its history."""

import os
from functools import partial
from typing import Annotated

from typer import Argument, Option

import bmref
from bmref.api.remembered import Changed, change_file, remembered_log
from bmref.cli import complete
from bmref.cli.at_table import Who
from bmref.cli.draw import table as draw
from bmref.cli.reply import Edition, Reply, answers
from bmref.core.command import command
from bmref.core.documents import document
from bmref.core.errors import BadInput
from bmref.core.questions.oracle import keeping
from bmref.core.questions.oracle.limits import check_size
from bmref.core.questions.oracle.move_words import count_options
from bmref.core.questions.oracle.records import needed
from bmref.core.questions.oracle.seats import find_seat
from bmref.core.table.history import Step, TableFile
from bmref.core.table.table import Table

Count = Annotated[str | None, Option(metavar="N", help="How many they have now, or a change such as +2 or -1.")]


@answers
def show(
    who: Annotated[
        str | None, Argument(metavar="[WHO]", autocompletion=complete.seats, help="Left out: every player.")
    ] = None,
) -> Reply:
    """Draw every dungeon, with its damage, treasure and counts.

    `bmref table` alone does the same.
    """
    table = bmref.remembered_table()
    only = [find_seat(table.seats, who)] if table and who is not None else None
    return Reply(bmref.table_show(table), partial(draw.overview, only=only), int(table is None))


@answers
def new(
    seat: Annotated[
        list[str],
        Option(metavar="NAME:BOSS", help="Once for each player, in seating order. A boss alone names its seat."),
    ],
    sets: Annotated[
        list[str] | None, Argument(metavar="SET...", autocompletion=complete.sets, help="As `bmref sets` lists them.")
    ] = None,
    edition: Edition = None,
    setup: Annotated[bool, Option("--setup", help="Start with the first rooms; `next` then begins turn 1.")] = False,
) -> Reply:
    """Start a game, in place of any table that is remembered.

    \b
    bmref table new base vov --seat Ann:Draculord --seat Ben:Robobo
    """
    table = bmref.table_new(*sets or [os.environ.get("BMREF_SETS", "")], seats=seat, edition=edition, setup=setup)
    changed = change_file(lambda file, _: keeping.record_new(file, table))
    return Reply(bmref.table_show(table), partial(draw.started, replaced=changed.before is not None))


@answers
def set_(
    who: Who,
    line: Annotated[
        list[str] | None, Argument(metavar="[LINE]", help='From the entrance: "Dark Altar, Open Grave + Spike@2".')
    ] = None,
    coins: Count = None,
    souls: Count = None,
    wounds: Count = None,
    spells: Count = None,
    item: Annotated[
        str | None, Option(metavar="NAME", autocompletion=complete.cards, help="An Item that they have, face up.")
    ] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Another name for the player.")] = None,
    boss: Annotated[
        str | None, Option(metavar="NAME", autocompletion=complete.cards, help="Another boss, with any marks.")
    ] = None,
    built: Annotated[bool | None, Option("--built/--not-built", help="Whether they have built this turn.")] = None,
    promoted: Annotated[
        bool | None, Option("--promoted/--not-promoted", help="Whether they have promoted this turn.")
    ] = None,
) -> Reply:
    """Record what really lies at a seat. What is left out is kept.

    \b
    bmref table set Ann "Dark Altar, Goblin Armory + Spike"
    bmref table set Ben --coins 5 --wounds +1
    """
    given = {
        "coins": coins,
        "souls": souls,
        "wounds": wounds,
        "spells": spells,
        "boss": boss,
        "item": item,
        "name": name,
    }
    marks = {"built": built, "promoted": promoted}
    typed = " ".join(line) if line else None
    check_size(typed)
    _refuse_counts(who, typed or "")
    told = [] if typed is None else [typed or "no rooms"]
    told += [f"{option} {value}" for option, value in given.items() if value is not None]
    told += [mark if value else f"not {mark}" for mark, value in marks.items() if value is not None]

    def correct(file: TableFile, table: Table | None) -> TableFile:
        before = needed(table)
        player = before.player(find_seat(before.seats, who))
        if not told:
            raise BadInput("Say what to set: a dungeon line, or an option such as --coins 2.")
        after = bmref.table_set(before, who, typed, **given, built=built, promoted=promoted)
        return keeping.record_table(file, before, after, f"Set for {player}: {'; '.join(told)}")

    table = needed(change_file(correct).after)
    return Reply(bmref.table_show(table), partial(draw.overview, only=[find_seat(table.seats, name or who)]))


def _refuse_counts(who: str, line: str) -> None:
    """Read as a line, "coins 3" would be one unknown room, and the mend for that would replace the dungeon."""
    if options := count_options(line):
        raise BadInput(f"A count goes in an option:\n  {command('table', 'set', who, *options)}")


@answers
def undo() -> Reply:
    """Take back the last change. It may be repeated."""
    changed = change_file(lambda file, _: file.undone())
    return _stepped("undone", changed.file.undo, changed)


@answers
def redo() -> Reply:
    """Make the change that `undo` took back again."""
    changed = change_file(lambda file, _: file.redone())
    return _stepped("redone", changed.file.redo, changed)


def _stepped(key: str, steps: tuple[Step, ...], changed: Changed) -> Reply:
    change, table = steps[-1].text if steps else None, changed.after
    drawing = partial(draw.stepped, back=key == "undone", change=change, table=table, before=changed.before)
    return Reply(document(bmref.table_show(table)) | {key: change}, drawing, int(change is None))


@answers
def log() -> Reply:
    """List the game's moves and corrections, turn by turn."""
    entries = remembered_log()
    return Reply({"log": entries}, draw.log, int(not entries))


@answers
def clear() -> Reply:
    """Put the table away after the game. `undo` brings it back."""
    changed = change_file(lambda file, _: keeping.record_clear(file))
    return Reply(bmref.table_show(None), partial(draw.cleared, was=changed.before is not None))
