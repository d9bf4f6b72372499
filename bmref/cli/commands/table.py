"""The `table` commands."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import bmref
from bmref.api.pointing import slot_choices
from bmref.api.remembered import keeping, needed
from bmref.api.seats import find_seat
from bmref.cli import complete
from bmref.cli.draw import table as draw
from bmref.cli.reply import STATUS, Edition, Reply, answers, explains
from bmref.errors import BadInput
from bmref.model.command import command
from bmref.model.documents import document
from bmref.model.table import Table
from bmref.model.words import listing

if TYPE_CHECKING:
    from bmref.cli.draw.moves import Moved

# A use that belongs in the Adventure phase breaks one of these rules in the Build phase.
_TOO_EARLY = ("spell-phases", "entrance-not-dungeon")
Who = Annotated[str, Argument(metavar="WHO", autocompletion=complete.seats, help="A player's name.")]
Anyway = Annotated[bool, Option("--anyway", help="Record it whatever the verdict.")]
Count = Annotated[str | None, Option(metavar="N", help="How many they have now, or +N for so many more.")]
Where = Annotated[
    list[str] | None, Argument(metavar="[CARD]", autocompletion=complete.cards, help="Its name, in place of --at.")
]
_COUNT_IN_WORDS = re.compile(r"(coin|soul|wound)s?:? ?([-+]?[0-9]+)|([-+]?[0-9]+) (coin|soul|wound)s?", re.IGNORECASE)
_PLACE_IN_WORDS = re.compile(r"(?i)(.+?) (?:(?:on|onto|over|at|in) (?:slot |an? )?(.+?)(?: slot)?|(new|[1-5]))")


@answers
def show(
    who: Annotated[
        str | None, Argument(metavar="[WHO]", autocompletion=complete.seats, help="Left out: every player.")
    ] = None,
) -> Reply:
    """Draw every dungeon, with its damage, treasure and counts.

    `bmref table` alone does the same.
    """
    table = bmref.remembered_table()
    only = [find_seat(table.seats, who)] if table and who is not None else None
    return Reply(bmref.table_show(table), partial(draw.overview, only=only), int(table is None))


@answers
def new(
    seat: Annotated[list[str], Option(metavar="NAME:BOSS", help="Once for each player, in seating order.")],
    sets: Annotated[
        list[str] | None, Argument(metavar="SET...", autocompletion=complete.sets, help="Left out: BMREF_SETS.")
    ] = None,
    edition: Edition = None,
) -> Reply:
    """Start a game, in place of any table that is remembered.

    \b
    bmref table new base vov --seat Ann:Draculord --seat Ben:Robobo
    """
    table = bmref.table_new(*sets or [os.environ.get("BMREF_SETS", "")], seats=seat, edition=edition)
    with keeping() as keeper:
        keeper.record(table, "new")
    return Reply(bmref.table_show(table), partial(draw.started, replaced=keeper.table is not None))


@answers
def set_(
    who: Who,
    line: Annotated[
        list[str] | None, Argument(metavar="[LINE]", help='From the entrance: "Dark Altar, Open Grave + Spike@2".')
    ] = None,
    coins: Count = None,
    souls: Count = None,
    wounds: Count = None,
    boss: Annotated[
        str | None, Option(metavar="NAME", autocompletion=complete.cards, help="Another boss, with any marks.")
    ] = None,
    built: Annotated[bool | None, Option("--built/--not-built", help="Whether they have built this turn.")] = None,
    promoted: Annotated[
        bool | None, Option("--promoted/--not-promoted", help="Whether they have promoted this turn.")
    ] = None,
) -> Reply:
    """Record what really lies at a seat. What is left out is kept.

    \b
    bmref table set Ann "Dark Altar, Goblin Armory + Spike"
    bmref table set Ben --coins 5 --wounds +1
    """
    _refuse_counts(who, " ".join(line or ()))
    given = {"coins": coins, "souls": souls, "wounds": wounds, "boss": boss, "built": built, "promoted": promoted}
    named = ["the dungeon"] * bool(line) + [name for name, value in given.items() if value is not None]
    with keeping() as keeper:
        before = needed(keeper.table)
        index = find_seat(before.seats, who)
        if not named:
            raise BadInput("Say what to set: a dungeon line, or an option such as --coins 2.")
        seat = before.seats[index]
        after = bmref.table_set(
            before, who, " ".join(line) if line else None, boss=boss, built=built, promoted=promoted,
            coins=_total("coins", coins, seat.coins), souls=_total("souls", souls, seat.souls),
            wounds=_total("wounds", wounds, seat.wounds),
        )  # fmt: skip
        keeper.record(after, f"set {before.seats[index].name} ({listing(named)})")
    return Reply(bmref.table_show(after), partial(draw.overview, only=[index]))


def _refuse_counts(who: str, line: str) -> None:
    """Read as a line, "coins 3" would be one unknown room, and the mend for that would replace the dungeon."""
    counts = _COUNT_IN_WORDS.findall(line)
    if counts and not _COUNT_IN_WORDS.sub("", line).strip(" ,"):
        options = [part for one in counts for part in (f"--{(one[0] or one[3]).lower()}s", one[1] or one[2])]
        raise BadInput(f"A count goes in an option:\n  {command('table', 'set', who, *options)}")


def _total(noun: str, typed: str | None, now: int | None) -> int | None:
    if typed is None:
        return None
    if not re.fullmatch("[-+]?[0-9]{1,9}", typed.strip()):
        raise BadInput(f'Give --{noun} a number such as 3, or +1 for one more, not "{typed}".')
    return int(typed) + ((now or 0) if "+" in typed else 0)


@explains
def build(
    who: Who,
    card: Annotated[list[str], Argument(metavar="CARD", autocompletion=complete.cards, help="A room or a miniboss.")],
    at: Annotated[str | None, Option(metavar="SLOT", help='1 is the leftmost room; its name; or "new".')] = None,
    anyway: Anyway = False,
) -> Reply:
    """Build a room or a miniboss, and reveal it.

    \b
    bmref table build Ann Robobas --at 1
    bmref table build Ann Robobas on Dark Altar
    """
    name = " ".join(card)
    if at is None and (placed := _PLACE_IN_WORDS.fullmatch(name)):
        name, at = placed[1], placed[2] or placed[3]
    if at is None:
        seats = needed(bmref.remembered_table()).seats
        seat = seats[find_seat(seats, who)]
        covering = f", or --at {slot_choices(seat)}" if seat.stacks else ""
        raise BadInput(f"Say where it is built: --at new{covering}.")
    return _move(f"build {who} {name} --at {at}", partial(bmref.table_build, who=who, card=name, at=at), anyway)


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
    at = _slot(card, at)
    change = f"promote {who} --at {at}" if at else f"promote {who}"
    return _move(change, partial(bmref.table_promote, who=who, at=at), anyway)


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
    if (at := _slot(card, at)) is None:
        raise BadInput("Say which room is destroyed: its name, or its slot as in --at 1.")
    return _move(f"destroy {who} --at {at}", partial(bmref.table_destroy, who=who, at=at), anyway)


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
    anyway: Anyway = False,
) -> Reply:
    """Cast a Spell or use an ability in the Build phase.

    WHO is the player whose dungeon it acts on. Its effect lasts until `bmref table next`.

    \b
    bmref table use Ann Jackpot Stash
    bmref table use Ben Freeze on 1 by Ann
    """
    text = " ".join(use)
    return _move(f"use {who} {text}", partial(bmref.table_use, who=who, use=text), anyway)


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

    \b
    bmref table run Ann --hero 4 --hero 8 --use "Bottomless Pit hero 2"
    bmref table run Ann 4 8
    """
    if plain and hero:
        raise BadInput(f'"{" ".join(plain)}" follows no option. Give each Hero its own --hero.')
    if plain:  # Healths are a Hero each, and other words are one Hero's name
        hero = plain if all(word[:1].isdigit() for word in plain) else [" ".join(plain)]
    hero = hero or []
    change = " ".join([f"run {who}", *(f"--hero {one}" for one in hero), *(f'--use "{one}"' for one in uses or ())])
    return _move(change, partial(bmref.table_run, who=who, hero=hero, uses=uses or ()), anyway)


@explains
def next_(
    heroes_out: Annotated[bool, Option("--heroes-out", help="Both Hero decks are empty.")] = False,
    anyway: Anyway = False,
) -> Reply:
    """End the turn, and see whether anybody has won."""
    return _move("next", partial(bmref.table_next, heroes_out=heroes_out), anyway)


@answers
def undo() -> Reply:
    """Take back the last change. It may be repeated."""
    with keeping() as keeper:
        before, change = keeper.table, keeper.undo()
    overview = bmref.table_show(keeper.table)
    drawing = partial(draw.undone, change=change, overview=overview, before=before)
    return Reply(document(overview) | {"undone": change}, drawing, int(change is None))


@answers
def clear() -> Reply:
    """Put the table away after the game. `undo` brings it back."""
    with keeping() as keeper:
        if keeper.table:
            keeper.record(None, "clear")
    return Reply(bmref.table_show(None), partial(draw.cleared, was=keeper.table is not None))


def _move(change: str, make: Callable[..., "Moved"], anyway: bool) -> Reply:
    """`change` is what `undo` will call it."""
    from bmref.cli.draw.moves import move

    with keeping() as keeper:
        before = needed(keeper.table)
        result = make(before, anyway=anyway)
        if result.table:
            keeper.record(result.table, change)
    drawing = partial(move, result=result, before=before, mend="" if result.table else _mend(result, make, before))
    return Reply(document(result) | {"recorded": result.table is not None}, drawing, STATUS[result.verdict])


def _mend(result: "Moved", make: Callable[..., "Moved"], before: Table) -> str:
    """--anyway is offered only where it would record the move."""
    too_early = result.verdict == "no" and any(reason.rule in _TOO_EARLY for reason in result.reasons)
    if too_early and not hasattr(result, "heroes"):
        return "In the Adventure phase, give it to `bmref table run` with --use."
    with suppress(BadInput):
        if make(before, anyway=True).table:
            return "If it was played so, add --anyway."
    return "" if result.verdict == "no" else "`bmref table set` records an outcome that bmref cannot work out."
