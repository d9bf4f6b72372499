"""ask."""

from typing import Annotated

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.draw import ask as draw
from bmref.cli.reply import Edition, Players, Reply, explains, joined
from bmref.cli.screen import complain
from bmref.errors import BadInput
from bmref.store.table_store import TABLE

Sets = Annotated[
    str | None,
    Option(metavar="A,B", envvar="BMREF_SETS", autocompletion=complete.sets, help="The sets in this game."),
]


@explains
def ask(
    question: Annotated[list[str], Argument(help="In your own words.")],
    players: Players = None,
    edition: Edition = None,
    sets: Sets = None,
) -> Reply:
    """Find the rule that answers a question. One that names its cards gets a ruling.

    \b
    bmref ask can Robobas be built next to Spike
    bmref ask "my room got blown up, what happens to the hero in it?"
    """
    found = bmref.ask(joined(question), players=players, edition=edition, sets=sets)
    try:
        TABLE.read()
    except BadInput as error:
        complain(f"{error} This answer does without it.")
    return Reply(found, draw.answers, int(not (found.answers or found.ruling)))
