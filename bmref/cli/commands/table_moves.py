"""The `table` commands that make a move."""

from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace
from typer import Argument, Option

from bmref.api.records import with_records
from bmref.api.remembered import record_move
from bmref.cli import complete
from bmref.cli.at_table import Who
from bmref.cli.reply import STATUS, Reply, explains
from bmref.core.documents import document
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.limits import check_size
from bmref.core.questions.oracle.move_words import MoveWords, card_and_place
from bmref.core.table.table import Table
from bmref.store.database import with_library

if TYPE_CHECKING:
    from bmref.core.questions.oracle.table_moves import Moved

_ANYWAY = "If it was played so, add --anyway."
_SETUP = " If these are the rooms built before turn 1, start with `bmref table new --setup`."
Anyway = Annotated[bool, Option("--anyway", help="Record it whatever the verdict.")]
Where = Annotated[
    list[str] | None, Argument(metavar="[CARD]", autocompletion=complete.cards, help="Its name, in place of --at.")
]


@explains
def build(
    who: Who,
    card: Annotated[list[str], Argument(metavar="CARD", autocompletion=complete.cards, help="A room or a miniboss.")],
    at: Annotated[str | None, Option(metavar="SLOT", help='1 is the leftmost room; its name; or "new".')] = None,
    anyway: Anyway = False,
) -> Reply:
    """Build a room or a miniboss, and reveal it.

    With no slot, it goes in the only legal place, or else in a new slot.

    \b
    bmref table build Ann dizzygas
    bmref table build Ann Robobas --at 1
    bmref table build Ann Robobas on Dark Altar
    """
    name = " ".join(card)
    check_size(name)
    if at is None:
        name, at = with_library(lambda library: card_and_place(library, name))
    return _move(MoveWords("build", who, name, at, anyway=anyway))


@explains
def promote(
    who: Who,
    card: Where = None,
    at: Annotated[str | None, Option(metavar="SLOT", help="Needed if the dungeon has several minibosses.")] = None,
    anyway: Anyway = False,
) -> Reply:
    """Promote a miniboss.

    \b
    bmref table promote Ann --at 1
    """
    return _move(MoveWords("promote", who, at=_slot(card, at), anyway=anyway))


@explains
def destroy(
    who: Who,
    card: Where = None,
    at: Annotated[str | None, Option(metavar="SLOT", help="1 is the leftmost room.")] = None,
    anyway: Anyway = False,
) -> Reply:
    """Destroy the top room of a slot.

    \b
    bmref table destroy Ann --at 2
    """
    return _move(MoveWords("destroy", who, at=_slot(card, at), anyway=anyway))


def _slot(card: list[str] | None, at: str | None) -> str | None:
    if card and at is not None:
        raise BadInput("Give the card's name or --at, but not both.")
    return " ".join(card) if card else at


@explains
def use(
    who: Who,
    use: Annotated[
        list[str], Argument(metavar="USE", autocompletion=complete.cards, help="A Spell or an ability, and any target.")
    ],
    phase: Annotated[str | None, Option(metavar="NAME", help="build or adventure. Left out: the table's.")] = None,
    anyway: Anyway = False,
) -> Reply:
    """Cast a Spell or use an ability.

    WHO is the player whose dungeon it acts on. Its effect lasts until `bmref table next`.

    \b
    bmref table use Ann Jackpot Stash
    bmref table use Ben Freeze on 1 by Ann
    bmref table use Ann Princess in Peril taking mage 6
    """
    return _move(MoveWords("use", who, " ".join(use), phase=phase, anyway=anyway))


@explains
def town(
    heroes: Annotated[list[str], Argument(metavar="HERO...", autocompletion=complete.cards, help="The oldest first.")],
    remove: Annotated[bool, Option("--remove", help="Take them out of town, as a correction.")] = False,
) -> Reply:
    """Bring Heroes to town.

    \b
    bmref table town mage 6 thief 11
    bmref table town "The Fool" "cleric 4 + Goblin Suit"
    """
    return _move(MoveWords("town", heroes=_heroes(heroes), remove=remove))


def _heroes(arguments: list[str] | None) -> tuple[str, ...]:
    """An argument of several words stands alone. Single words in a row are read together, as in mage 6 thief 11."""
    rows = groupby(arguments or (), key=lambda argument: " " in argument)
    return tuple(text for is_quoted, row in rows for text in (row if is_quoted else [" ".join(row)]))


@explains
def bait(anyway: Anyway = False) -> Reply:
    """Lure the Heroes in town to the dungeons' entrances."""
    return _move(MoveWords("bait", anyway=anyway))


@explains
def run(
    who: Who,
    plain: Annotated[
        list[str] | None, Argument(metavar="[HERO]", help="A name, or one Health or several, in place of --hero.")
    ] = None,
    hero: Annotated[
        list[str] | None,
        Option(
            metavar="HERO", autocompletion=complete.cards, help="A Health or a name. Repeat it for Heroes in a row."
        ),
    ] = None,
    uses: Annotated[
        list[str] | None,
        Option("--use", metavar="USE", autocompletion=complete.cards, help="A Spell or an ability. May be repeated."),
    ] = None,
    anyway: Anyway = False,
) -> Reply:
    """Run Heroes through a dungeon, and score them.

    With no Hero named, all who wait at the entrance run, in order.

    \b
    bmref table run Ann
    bmref table run Ann --hero 4 --hero 8 --use "Bottomless Pit hero 2"
    bmref table run Ann 4 8
    """
    if plain and hero:
        raise BadInput(f'"{" ".join(plain)}" follows no option. Give each Hero its own --hero.')
    return _move(MoveWords("run", who, heroes=tuple(hero or _heroes(plain)), uses=tuple(uses or ()), anyway=anyway))


@explains
def next_(
    heroes_out: Annotated[bool, Option("--heroes-out", help="Both Hero decks are empty.")] = False,
    anyway: Anyway = False,
) -> Reply:
    """End the turn, and see whether anybody has won."""
    return _move(MoveWords("next", heroes_out=heroes_out, anyway=anyway))


def _move(words: MoveWords) -> Reply:
    from bmref.cli.draw.moves import move

    recorded = record_move(words)
    result, before = recorded.result, recorded.before
    drawing = partial(move, result=result, before=before, mend="" if result.table else _mend(result, words, before))
    return Reply(document(result) | {"recorded": result.table is not None}, drawing, STATUS[result.verdict])


def _mend(result: "Moved", words: MoveWords, before: Table) -> str:
    """--anyway is offered only where it would record the move."""
    from bmref.core.questions.oracle.table_moves import make_move

    if any("--anyway" in reason.advice for reason in result.reasons):
        return ""
    with suppress(BadInput):
        if with_records(make_move)(before, replace(words, anyway=True)).table:
            second = before.turn.number == 1 and [reason.rule for reason in result.reasons] == ["build-one"]
            return _ANYWAY + _SETUP * second
    return "" if result.verdict == "no" else "`bmref table set` records an outcome that bmref cannot work out."
