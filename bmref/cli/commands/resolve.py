"""The `resolve` commands."""

from typing import Annotated

from typer import Context, Option

import bmref
from bmref.cli import complete
from bmref.cli.at_table import For, for_seat, for_table
from bmref.cli.commands.can import CardName, Line
from bmref.cli.draw import results as draw
from bmref.cli.reply import Reply, answers, ruled
from bmref.core.questions.oracle.options import Options

Slot = Annotated[str | None, Option(metavar="SLOT", help="1 is the leftmost.")]
Opponent = Annotated[str | None, Option(metavar="LINE", help="An opponent's dungeon, whose cards may be set off.")]
EACH = "Once for each player. Left out: the table."
USE = 'A Spell or an ability: "Annihilator on 2", Robobas@3, "Boulder Ramp destroying 1". May be repeated.'
Uses = Annotated[list[str] | None, Option("--use", metavar="USE", autocompletion=complete.cards, help=USE)]
SeatedUses = Annotated[
    list[str] | None, Option("--use", metavar="N: USE", help="A Spell or an ability on the Nth player, or a named one.")
]


@answers
def build(
    ctx: Context,
    options: Options,
    card: CardName,
    at: Annotated[str | None, Option(metavar="SLOT", help='1 is the leftmost room, or "new".')] = None,
    dungeon: Line = None,
    who: For = None,
    opponent: Opponent = None,
) -> Reply:
    """Build a card: the dungeon afterwards, and what that sets off.

    \b
    bmref resolve build "Spiked Pit" --dungeon "Dark Altar | Draculord" --at new
    """
    options["opponent"] = opponent
    result = bmref.resolve_build(" ".join(card), dungeon, at, **for_seat(ctx, options, who))
    return ruled(result, draw.change)


@answers
def promote(ctx: Context, options: Options, at: Slot = None, dungeon: Line = None, who: For = None) -> Reply:
    """Promote a miniboss: the new dungeon, and what it sets off.

    \b
    bmref resolve promote --dungeon "Dark Altar + Spike" --at 1
    """
    result = bmref.resolve_promote(dungeon, at, **for_seat(ctx, options, who))
    return ruled(result, draw.change)


@answers
def destroy(ctx: Context, options: Options, at: Slot = None, dungeon: Line = None, who: For = None) -> Reply:
    """Destroy a room: what is discarded, and what it sets off.

    \b
    bmref resolve destroy --dungeon "Dark Altar / Open Grave + Spike@2" --at 1
    """
    result = bmref.resolve_destroy(dungeon, at, **for_seat(ctx, options, who))
    return ruled(result, draw.change)


@answers
def bait(
    ctx: Context,
    options: Options,
    town: Annotated[
        str, Option(metavar="HEROES", help='Oldest first: "cleric*2, mage 6". Default: the table\'s.')
    ] = "",
    dungeon: Annotated[list[str] | None, Option(metavar="LINE", help=EACH)] = None,
    uses: SeatedUses = None,
) -> Reply:
    """Which dungeon lures each Hero in town.

    \b
    bmref resolve bait --town "mage, cleric*2" \\
        --dungeon "Dark Laboratory | Draculord" --dungeon "Dark Altar | Robobo"
    """
    options = options if dungeon else for_table(ctx, options)
    result = bmref.resolve_bait(dungeon or (), town, uses=uses or (), **options)
    return ruled(result, draw.bait)


@answers
def adventure(
    ctx: Context,
    options: Options,
    dungeon: Line = None,
    who: For = None,
    hero: Annotated[
        list[str] | None,
        Option(
            metavar="HERO",
            autocompletion=complete.cards,
            help='Such as 6, "epic 11", Archer or "6 + Goblin Suit". Repeat it for Heroes in a row.',
        ),
    ] = None,
    uses: Uses = None,
    opponent: Opponent = None,
) -> Reply:
    """Each room's damage, and whether the Hero dies.

    \b
    bmref resolve adventure --dungeon "Goblin Armory, Golem Factory" --hero 4
    bmref resolve adventure --dungeon "Bottomless Pit" --hero 8 \\
        --use "Bottomless Pit"
    """
    options["opponent"] = opponent
    result = bmref.resolve_adventure(dungeon, hero, uses=uses or (), **for_seat(ctx, options, who))
    return ruled(result, draw.adventure)


@answers
def order(
    options: Options,
    active: Annotated[str, Option(metavar="BOSS", autocompletion=complete.cards, help="By name, XP or player.")],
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
    ctx: Context,
    options: Options,
    player: Annotated[list[str] | None, Option(metavar="BOSS:SOULS:WOUNDS", help=EACH)] = None,
    heroes_out: Annotated[bool, Option("--heroes-out", help="Both Hero decks are empty.")] = False,
    uses: SeatedUses = None,
) -> Reply:
    """Whether the game ends with this turn, and who wins.

    \b
    bmref resolve winner --player "Draculord:10:2" --player "Robobo:11:3"
    """
    options = options if player else for_table(ctx, options)
    result = bmref.resolve_winner(player or (), heroes_out=heroes_out, uses=uses or (), **options)
    return ruled(result, draw.outcome)
