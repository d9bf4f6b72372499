"""The `resolve` commands."""

from typing import Annotated

from typer import Option

import bmref
from bmref.api.options import Options
from bmref.cli import complete
from bmref.cli.commands.can import LINE
from bmref.cli.draw import results as draw
from bmref.cli.reply import Reply, answers, ruled

Line = Annotated[str, Option(metavar="LINE", help=LINE)]


@answers
def destroy(
    options: Options, dungeon: Line, at: Annotated[str, Option(metavar="SLOT", help="1 is the leftmost.")]
) -> Reply:
    """What is discarded when a room is destroyed, and where its miniboss goes.

    \b
    bmref resolve destroy --dungeon "Dark Altar / Open Grave + Spike@2" --at 1
    """
    result = bmref.resolve_destroy(dungeon, at, **options)
    return ruled(result, draw.destruction)


@answers
def bait(
    options: Options,
    dungeon: Annotated[list[str], Option(metavar="LINE", help="Once for each player.")],
    town: Annotated[str, Option(metavar="HEROES", help='Oldest first: "cleric*2, Monster Hunter".')],
) -> Reply:
    """Which dungeon lures each Hero in town.

    \b
    bmref resolve bait --town "mage, cleric*2" \\
        --dungeon "Dark Laboratory | Draculord" --dungeon "Dark Altar | Robobo"
    """
    result = bmref.resolve_bait(dungeon, town, **options)
    return ruled(result, draw.bait)


@answers
def adventure(
    options: Options,
    dungeon: Line,
    hero: Annotated[
        str | None, Option(metavar="HEALTH|NAME", autocompletion=complete.cards, help='Such as 6, "epic 11" or Archer.')
    ] = None,
) -> Reply:
    """Each room's damage, and whether the Hero dies.

    \b
    bmref resolve adventure --dungeon "Goblin Armory, Golem Factory" --hero 4
    """
    result = bmref.resolve_adventure(dungeon, hero, **options)
    return ruled(result, draw.adventure)


@answers
def order(
    options: Options,
    active: Annotated[str, Option(metavar="BOSS", autocompletion=complete.cards, help="By name or by XP.")],
    play: Annotated[list[str], Option(metavar="BOSS:CARD", help="Once for each play, as declared.")],
) -> Reply:
    """The order in which declared Spells and abilities resolve.

    \b
    bmref resolve order --active Draculord \\
        --play "Robobo:Freeze" --play "Draculord:Bottomless Pit"
    """
    result = bmref.resolve_order(active, play, **options)
    return ruled(result, draw.order)


@answers
def winner(
    options: Options,
    player: Annotated[list[str], Option(metavar="BOSS:SOULS:WOUNDS", help="Once for each player.")],
    heroes_out: Annotated[bool, Option("--heroes-out", help="Both Hero decks are empty.")] = False,
) -> Reply:
    """Whether the game ends with this turn, and who wins.

    \b
    bmref resolve winner --player "Draculord:10:2" --player "Robobo:11:3"
    """
    result = bmref.resolve_winner(player, heroes_out=heroes_out, **options)
    return ruled(result, draw.outcome)
