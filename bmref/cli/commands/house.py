"""The `house` commands."""

from typing import Annotated

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.draw import house_sheet as draw
from bmref.cli.reply import Reply, answers

Point = Annotated[
    str | None, Argument(metavar="[DISPUTE]", autocompletion=complete.house_points, help="As `bmref house` lists it.")
]


@answers
def show() -> Reply:
    """List the points that are a judge's call, and your rulings.

    `bmref house` alone does the same.
    """
    return Reply(bmref.house(), draw.sheet)


@answers
def set_(
    dispute: Point = None,
    ruling: Annotated[
        str | None, Argument(metavar="[yes|no]", autocompletion=complete.yes_no, help="The answer to its question.")
    ] = None,
    recommended: Annotated[
        bool, Option("--recommended", help="Take the recommended answer; with no DISPUTE, on every open point.")
    ] = False,
) -> Reply:
    """Settle a point, so that the oracle's verdict on it is firm.

    \b
    bmref house set miniboss-on-deactivated yes
    bmref house set --recommended
    """
    return Reply(bmref.house_set(dispute, ruling, recommended=recommended), draw.changes)


@answers
def clear(dispute: Point = None, every: Annotated[bool, Option("--all", help="Clear every ruling.")] = False) -> Reply:
    """Make a point a judge's call again.

    \b
    bmref house clear miniboss-on-deactivated
    """
    return Reply(bmref.house_clear(dispute, all=every), draw.changes)
