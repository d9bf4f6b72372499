"""A move at the table. One that is allowed is told in brief: what it costs, and what it sets off."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.cli.draw.ruler import Ruler, then
from bmref.cli.draw.table import in_brief
from bmref.cli.screen import Screen
from bmref.engine.answers import Change
from bmref.engine.verdict import Reason
from bmref.model.seat import Seat
from bmref.model.table import Table
from bmref.model.words import count, listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.engine.adventure import HeroResult
    from bmref.engine.next_turn import TurnEnd

    Moved = Change | TurnEnd


def move(screen: Screen, _: object, library: Library, *, result: "Moved", before: Table, mend: str) -> None:
    """`mend` says what to do about a move that was not recorded."""
    after = result.table
    pairs = list(zip(before.seats, after.seats, strict=True)) if after else []
    told = [result.headline, *["Recorded anyway"] * bool(after and result.verdict != "yes")]
    told += [sentence for was, now in pairs for sentence in _counts(was, now)]
    ruler = Ruler(screen, replace(result, headline=" ".join(f"{part.rstrip('.')}." for part in told)), library)
    if after and hasattr(result, "heroes"):
        _runs(screen, result)
    ruler.reasons(_worth_telling(result) if result.verdict == "yes" and not screen.why else result.reasons)
    if after:
        then(screen, [replace(e, text=f"{e.text} [recorded]") if e.applied else e for e in result.then])
    if isinstance(result, Change):
        # Slots are renumbered as rooms come and go, so show the numbers that the next move will need.
        moved = [now for was, now in pairs if was.stacks != now.stacks]
        for seat in moved if after or not result.board else [result.board]:
            in_brief(screen, seat)
    ruler.close(offer_why=False)
    if after is None:
        screen.say(f"Nothing was recorded. {mend}", "bold")


def _worth_telling(result: "Moved") -> Sequence[Reason]:
    """Of the reasons for a yes: a house ruling, why the game is over, and what a card that was used does."""
    if result.house or getattr(result, "over", False):
        return result.reasons
    if type(result) is not Change or result.at:
        return ()
    return [reason for reason in result.reasons if reason.card and not (reason.rule or reason.aside)]


def _runs(screen: Screen, result: "Moved") -> None:
    from bmref.engine.adventure import Adventure

    assert isinstance(result, Adventure)
    if screen.why:
        from bmref.cli.draw.results import runs

        runs(screen, result)
    elif len(result.heroes) > 1:  # the headline tells of a single one
        for number, hero in enumerate(result.heroes, 1):
            screen.say(_fate(hero), lead=f"Hero {number}: ")
    if result.could_kill:
        uses = " or ".join(f'--use "{kill.use}"' for kill in result.could_kill)
        screen.say(f"It could have been killed. To do so, undo this and add {uses}.", "bold")


def _fate(hero: "HeroResult") -> str:
    if hero.fate == "survives" and hero.health_left is not None:
        return f"survives with {hero.health_left} Health left"
    return f"dies in slot {hero.dies_at}" if hero.dies_at else hero.fate or "unclear"


def _counts(was: Seat, now: Seat) -> Iterator[str]:
    coins, souls, wounds = (
        (after or 0) - (before or 0)
        for before, after in ((was.coins, now.coins), (was.souls, now.souls), (was.wounds, now.wounds))
    )
    changes = [
        *["levels up"] * bool(was.boss and now.boss and now.boss.leveled and not was.boss.leveled),
        *[f"pays {count(-coins, 'coin')} ({now.coins} left)"] * (coins < 0),
        *[f"gains {count(coins, 'coin')} (now {now.coins})"] * (coins > 0),
        *[f"{'gains' if souls > 0 else 'loses'} {count(abs(souls), 'Soul')} (now {now.souls})"] * bool(souls),
        *[f"{'takes' if wounds > 0 else 'heals'} {count(abs(wounds), 'Wound')} (now {now.wounds})"] * bool(wounds),
        *["is out"] * (now.out and not was.out),
    ]
    if changes:
        yield f"{now.name} {listing(changes)}"
