"""The `can` commands, and setup."""

import os
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

import bmref
from bmref.cli import complete
from bmref.cli.at_table import For, for_seat
from bmref.cli.draw import verdicts as draw
from bmref.cli.reply import Edition, Players, Reply, answers, explains, ruled
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.options import Options

if TYPE_CHECKING:
    from bmref.core.play.uses.timing import Timing

LINE = 'From entrance to boss: "Dark Altar, Open Grave / room + Spike@2, room (deactivated) | Draculord".'
CardName = Annotated[
    list[str], Argument(metavar="CARD", autocompletion=complete.cards, help="A name, number or stand-in.")
]
SetNames = Annotated[list[str], Argument(metavar="SET...", autocompletion=complete.sets, help="Codes or titles.")]
Line = Annotated[str | None, Option(metavar="LINE", help=LINE)]
Slot = Annotated[str | None, Option(metavar="SLOT", help="1 is the leftmost room. Left out: every slot.")]


@answers
def build(
    ctx: Context,
    options: Options,
    card: CardName,
    dungeon: Line = None,
    who: For = None,
    at: Annotated[str | None, Option(metavar="SLOT", help='1 is the leftmost room, or "new". Left out: all.')] = None,
) -> Reply:
    """Can this room or miniboss be built here?

    For a card that bmref lacks, or that does not matter, use a stand-in: room, miniboss, "advanced thief
    trap room".

    \b
    bmref can build Robobas --dungeon "Dark Altar, Goblin Armory + Spike, room"
    bmref can build "Liger's Den" --dungeon "mage room" --at 1
    """
    verdict = bmref.can_build(" ".join(card), dungeon, at, **for_seat(ctx, options, who))
    return ruled(verdict, draw.board)


@answers
def promote(ctx: Context, options: Options, dungeon: Line = None, who: For = None, at: Slot = None) -> Reply:
    """Can this miniboss be promoted?

    \b
    bmref can promote --dungeon "room + Spike@2, room, room + Jinx (new)"
    """
    verdict = bmref.can_promote(dungeon, at, **for_seat(ctx, options, who))
    return ruled(verdict, draw.board)


@answers
def activate(
    ctx: Context,
    options: Options,
    card: Annotated[
        list[str] | None,
        Argument(
            metavar="[USE]", autocompletion=complete.cards, help="A card and any target. Left out: a Level Three."
        ),
    ] = None,
    level: Annotated[int | None, Option(metavar="N", help="Which of a miniboss's levels.")] = None,
    dungeon: Line = None,
    who: For = None,
    at: Slot = None,
) -> Reply:
    """Can this ability, or a Level Three power, be used now?

    With no --phase, it shows a chart of the turn.

    \b
    bmref can activate "Bottomless Pit" --step after-damage
    bmref can activate --dungeon "room + Robobas@3" --phase adventure
    """
    options = for_seat(ctx, options, who)
    return _timing(bmref.can_activate(" ".join(card) if card else None, dungeon, at, level=level, **options), options)


@answers
def cast(
    ctx: Context,
    options: Options,
    spell: Annotated[list[str], Argument(metavar="USE", autocompletion=complete.cards, help="A Spell and any target.")],
    dungeon: Line = None,
    who: For = None,
) -> Reply:
    """Can this Spell be cast now?

    With no --phase, it shows a chart of the turn.

    \b
    bmref can cast Assassin
    bmref can cast Freeze --phase reveal
    bmref can cast Annihilator on 2 --dungeon "Dark Altar, Bottomless Pit"
    """
    return _timing(bmref.can_cast(" ".join(spell), dungeon, **for_seat(ctx, options, who)), options)


def _timing(timing: "Timing", options: Options) -> Reply:
    return ruled(timing, draw.board if options["phase"] or options["step"] else draw.chart)


@answers
def include(options: Options, card: CardName) -> Reply:
    """Does this card belong in this game's decks?

    \b
    bmref can include Ponurak --players 4
    """
    verdict = bmref.can_include(" ".join(card), **options)
    return ruled(verdict, draw.plain)


@explains
def combine(sets: SetNames, players: Players = None, edition: Edition = None) -> Reply:
    """Can these sets be played together?

    \b
    bmref can combine base vov "Crash Landing" --players 5
    """
    verdict = bmref.can_combine(*sets, players=players, edition=edition)
    return ruled(verdict, draw.plain)


@explains
def setup(
    sets: Annotated[
        list[str] | None, Argument(metavar="SET...", autocompletion=complete.sets, help="Left out: BMREF_SETS.")
    ] = None,
    players: Players = None,
    edition: Edition = None,
) -> Reply:
    """Show the steps that set up a game.

    \b
    bmref setup base vov --players 3
    """
    if players is None:
        raise BadInput("Setup depends on how many play. Add --players N, from 2 to 6.")
    steps = bmref.setup(*sets or [os.environ.get("BMREF_SETS", "")], players=players, edition=edition)
    return ruled(steps, draw.setup)
