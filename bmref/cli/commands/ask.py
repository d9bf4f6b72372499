"""ask."""

from typing import Annotated

from typer import Argument

import bmref
from bmref.cli.draw import ask as draw
from bmref.cli.reply import Reply, answers, joined


@answers
def ask(question: Annotated[list[str], Argument(help="In your own words.")]) -> Reply:
    """Find the rule that answers a question. It only quotes the reference.

    \b
    bmref ask can i put a mini boss next to another one
    bmref ask "my room got blown up, what happens to the hero in it?"
    """
    found = bmref.ask(joined(question))
    return Reply(found, draw.answers, int(not found.answers))
