"""A player at the remembered table: WHO in a move, and --for WHO in a question."""

from typing import Annotated

from typer import Argument, Context, Option

from bmref.cli import complete
from bmref.core.questions.oracle.options import Options

Who = Annotated[str, Argument(metavar="WHO", autocompletion=complete.seats, help="A player's name.")]
For = Annotated[
    str | None,
    Option("--for", metavar="WHO", autocompletion=complete.seats, help="A player at the table, in place of --dungeon."),
]


def for_seat(ctx: Context, options: Options, who: str | None) -> Options:
    return options if who is None else for_table(ctx, options) | {"who": who}


def for_table(ctx: Context, options: Options) -> Options:
    """The table knows its own game, so BMREF_SETS and the like give way to it. An option that is typed does not."""
    typed = options.copy()
    for setting in ("players", "sets", "edition"):
        source = ctx.get_parameter_source(setting)
        if source and source.name == "ENVIRONMENT":
            typed[setting] = None
    return typed
