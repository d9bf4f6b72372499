"""pair."""

from typing import Annotated

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.draw import pair as draw
from bmref.cli.reply import Edition, Reply, explains


@explains
def pair(
    cards: Annotated[
        list[str], Argument(metavar="CARD CARD", autocompletion=complete.cards, help="A miniboss may be Spike@2.")
    ],
    edition: Edition = None,
    sets: Annotated[
        str | None,
        Option(
            metavar="A,B",
            envvar="BMREF_SETS",
            autocompletion=complete.sets,
            help="Where two cards share a name, take the one in these sets.",
        ),
    ] = None,
) -> Reply:
    """What each of two cards does to the other.

    \b
    bmref pair Counterspell "Bottomless Pit"
    bmref pair Robobas@2 dizzygas
    """
    return Reply(bmref.pair(*cards, edition=edition, sets=sets), draw.pair)
