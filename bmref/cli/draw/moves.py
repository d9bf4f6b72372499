"""A move at the table. One that is allowed is told in brief: what it costs, and what it sets off."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.cli.draw.ruler import Ruler
from bmref.cli.draw.table import in_brief
from bmref.cli.screen import Screen
from bmref.engine.answers import Change
from bmref.model.seat import Seat
from bmref.model.table import Table
from bmref.model.words import count, listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.engine.next_turn import TurnEnd

    Moved = Change | TurnEnd


def move(screen: Screen, _: object, library: Library, *, result: "Moved", before: Table, anyway: bool) -> None:
    after, allowed = result.table, result.verdict == "yes"
    pairs = list(zip(before.seats, after.seats, strict=True)) if after else []
    told = [sentence for was, now in pairs for sentence in _counts(was, now)]
    lead = [result.headline, *["Recorded anyway"] * bool(after and not allowed), *told]
    ruler = Ruler(screen, replace(result, headline=f"{'. '.join(part.rstrip('.') for part in lead)}."), library)
    _runs(screen, result)
    if screen.why or not allowed or result.house or getattr(result, "over", False):
        ruler.reasons(result.reasons)
    elif isinstance(result, Change):
        ruler.reasons([reason for reason in result.reasons if reason.card and not reason.aside and not result.at])
    _then(screen, result)
    for was, now in pairs if isinstance(result, Change) else ():
        if was.stacks != now.stacks:
            screen.say(in_brief(now), "dim", f"{now.name}: ", "dim")
    if not after and isinstance(result, Change) and result.board and result.at:
        screen.say(in_brief(result.board), "dim", f"{result.board.name}: ", "dim")
    ruler.close(offer_why=False)
    if after is None:
        screen.say(f"Nothing was recorded. {_mend(result, anyway)}", "bold")


def _mend(result: "Moved", anyway: bool) -> str:
    if anyway or result.verdict == "yes" or result.cause in ("depends", "unmodelled") and not result.at:
        return "`bmref table set` records whatever lies there."
    return "If the table played it so, add --anyway."


def _counts(was: Seat, now: Seat) -> Iterator[str]:
    coins, souls, wounds = (
        (after or 0) - (before or 0)
        for before, after in ((was.coins, now.coins), (was.souls, now.souls), (was.wounds, now.wounds))
    )
    changes = [
        *[f"pays {count(-coins, 'coin')} ({now.coins} left)"] * (coins < 0),
        *[f"gains {count(coins, 'coin')} (now {now.coins})"] * (coins > 0),
        *[f"{'gains' if souls > 0 else 'loses'} {count(abs(souls), 'Soul')} (now {now.souls})"] * bool(souls),
        *[f"{'takes' if wounds > 0 else 'heals'} {count(abs(wounds), 'Wound')} (now {now.wounds})"] * bool(wounds),
        *["is out"] * (now.out and not was.out),
    ]
    if changes:
        yield f"{now.name} {listing(changes)}"


def _runs(screen: Screen, result: "Moved") -> None:
    if result.table is None or not hasattr(result, "could_kill"):
        return
    from bmref.cli.draw.results import _runs as runs

    runs(screen, result)


def _then(screen: Screen, result: "Moved") -> None:
    from bmref.cli.draw.results import then

    then(screen, result.then if result.table else ())
