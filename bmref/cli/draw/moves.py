"""A move at the table. One that is allowed is told in brief: what it costs, and what it sets off."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from bmref.cli.draw.ruler import Ruler, kill_options, then
from bmref.cli.draw.table import changes, in_brief, owed
from bmref.cli.screen import Screen
from bmref.core.play.unknowns.answers import Change
from bmref.core.play.unknowns.attempt import Event
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import count, listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import HeroResult
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.questions.oracle.overview import OwedChoice
    from bmref.core.questions.oracle.table_moves import Moved

# A card's own text has no rule, unless it is an Item's.
_TELLING = (None, "item-boss-ability", "spell-canceled")


def move(screen: Screen, _: object, library: Library, *, result: "Moved", before: Table, mend: str) -> None:
    """`mend` says what to do about a move that was not recorded."""
    after = result.table
    choices = _owed(before, after)
    pairs = list(zip(before.seats, after.seats, strict=True)) if after else []
    told = [result.headline, *["Recorded anyway"] * bool(after and result.verdict != "yes")]
    told += [sentence for was, now in pairs for sentence in _counts(was, now, _has_coins(result, now))]
    if after and after.turn.number > before.turn.number and not after.over:
        told.append(f"Turn {after.turn.number} begins")
    ruler = Ruler(screen, replace(result, headline=" ".join(f"{part.rstrip('.')}." for part in told)), library)
    if after and hasattr(result, "could_kill"):
        _runs(screen, result)
    if hasattr(result, "totals") and (screen.why or result.verdict == "unclear"):
        from bmref.cli.draw.results import treasure_table

        treasure_table(screen, cast("Bait", result))
    ruler.reasons(_worth_telling(result) if result.verdict == "yes" and not screen.why else result.reasons)
    if after:
        events = [event for event in result.then if not any(event.text in choice.text for choice in choices)]
        then(screen, [replace(e, text=f"{e.text} [recorded]") if _is_done(e) else e for e in events])
    if after:
        # A new turn clears the marks in every dungeon, which is no news.
        moved = any(was.cards() != now.cards() for was, now in pairs)
        changes(screen, before, after, counts=False, rooms=moved or not hasattr(result, "over"))
    elif isinstance(result, Change) and result.board:
        in_brief(screen, result.board)
    ruler.close(offer_why=False)
    owed(screen, choices, told=[reason.text for reason in result.reasons if not after])
    if after is None:
        screen.say(f"Nothing was recorded. {mend * (not choices)}", "bold")


def _owed(before: Table, after: Table | None) -> list["OwedChoice"]:
    """The choices that the move has brought. After a move that was refused, all of them, as one may be the cause."""
    table = after or before
    if table.owed or any(len(seat.items) > 1 for seat in table.seats):
        from bmref.core.questions.oracle import overview

        earlier = overview.owed(before) if after else []
        return [choice for choice in overview.owed(table) if choice not in earlier]
    return []


def _worth_telling(result: "Moved") -> Sequence[Reason]:
    """Of the reasons for a yes: a house ruling, why the game is over, and what a card that was used does."""
    if result.house or getattr(result, "over", False):
        return result.reasons
    if type(result) is not Change or result.at:
        return [reason for reason in result.reasons if reason.rule == "spell-canceled"]
    return [reason for reason in result.reasons if reason.card and reason.rule in _TELLING and not reason.aside]


def _runs(screen: Screen, result: "Moved") -> None:
    from bmref.core.play.heroes.adventure import Adventure

    assert isinstance(result, Adventure)
    if screen.why:
        from bmref.cli.draw.results import runs

        runs(screen, result)
    elif len(result.heroes) > 1:  # the headline tells of a single one
        for number, hero in enumerate(result.heroes, 1):
            screen.say(f"{hero.hero} {_fate(hero, result.board)}", lead=f"{number}. ")
    if result.could_kill:
        screen.say("It could have been killed. To do so, undo this first.", "bold")
        kill_options(screen, result)


def _fate(hero: "HeroResult", board: Seat | None) -> str:
    if hero.fate == "survives" and hero.health_left is not None:
        return f"survives with {hero.health_left} Health left"
    if board and hero.dies_at in board.slots:  # by name, since the slots may have been renumbered since
        return f"dies in {board.stack(hero.dies_at or 0).top.name}"
    return "is neither a Soul nor a Wound" if hero.fate == "leaves" else hero.fate or "has an unclear fate"


def _is_done(event: Event) -> bool:
    """A Level Up that only gives the boss an ability quotes it, but that ability has yet to do anything."""
    return event.applied and " levels up. " not in event.text


def _has_coins(result: "Moved", seat: Seat) -> bool:
    """The move has set off something that gives or takes this player's coins."""
    mover = result.board.name if isinstance(result, Change) and result.board else ""
    return any(_is_done(one) and "coin" in one.text and (one.player or mover) == seat.name for one in result.then)


def _counts(was: Seat, now: Seat, has_coins: bool) -> Iterator[str]:
    coins, souls, wounds = (
        (after or 0) - (before or 0)
        for before, after in ((was.coins, now.coins), (was.souls, now.souls), (was.wounds, now.wounds))
    )
    told = [
        *["levels up"] * bool(was.boss and now.boss and now.boss.leveled and not was.boss.leveled),
        # Only the balance is known here: it may hold payments, gains, a swap, or a gain that a cancel took back.
        *[f"has {count(now.coins or 0, 'coin')} ({abs(coins)} {'more' if coins > 0 else 'less'})"] * bool(coins),
        *[f"still has {count(now.coins or 0, 'coin')}"] * (has_coins and not coins),
        *[f"{'gains' if souls > 0 else 'loses'} {count(abs(souls), 'Soul')} (now {now.souls})"] * bool(souls),
        *[f"{'takes' if wounds > 0 else 'loses'} {count(abs(wounds), 'Wound')} (now {now.wounds})"] * bool(wounds),
        *[f"holds {count(now.spells or 0, 'Spell')}"] * (now.spells not in (None, was.spells)),
        *["holds an unknown number of Spells"] * (now.spells is None and was.spells is not None),
    ]
    if told:
        yield f"{now.name} {listing(told)}"
