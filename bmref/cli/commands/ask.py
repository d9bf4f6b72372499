"""ask."""

from typing import Annotated

from typer import Argument, Option

from bmref.api.ask import asked
from bmref.cli import complete
from bmref.cli.draw import ask as draw
from bmref.cli.reply import Edition, Players, Reply, explains, joined
from bmref.cli.screen import complain
from bmref.core.errors import BadInput
from bmref.store.table_store import table_outline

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
    as_json: bool = False,
) -> Reply:
    """Settle a dispute, or find a rule. A question that names its cards gets a ruling.

    \b
    bmref ask can I Counterspell his Bottomless Pit
    bmref ask can Robobas be built next to Spike
    bmref ask "my room got blown up, what happens to the hero in it?"
    """
    found = asked(joined(question), players, edition, sets, brief=not as_json)
    try:
        table_outline()
    except BadInput as error:
        complain(f"{error} This answer does without it.")
    status = int(not (found.answers or found.ruling or found.named))
    return Reply(found, draw.answers, status)
