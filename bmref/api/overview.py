"""A table as it stands: every dungeon with its damage and treasure, and the counts."""

from collections.abc import Iterator

from bmref.api.storing import is_lost
from bmref.engine.events import xp_order
from bmref.engine.findings import unique
from bmref.engine.include import strays
from bmref.engine.standing import RoomStanding, standing
from bmref.engine.treasure import Totals
from bmref.model import Value
from bmref.model.effects import HERE, Lasting
from bmref.model.line import write_line
from bmref.model.rules import Edition
from bmref.model.seat import Seat
from bmref.model.table import Power, Table
from bmref.model.words import listing
from bmref.oracle.combine import combine


class SeatOverview(Value, frozen=True):
    name: str
    line: str
    coins: int | None
    souls: int | None
    wounds: int | None
    built: bool
    promoted: bool
    out: bool
    rooms: tuple[RoomStanding, ...]
    damage: int | None  # of all the rooms; None if it turns on an unknown
    treasure: Totals  # with the boss's
    effects: tuple[str, ...]  # what has been used on this dungeon, and still lasts
    warnings: tuple[str, ...]
    board: Seat


class Overview(Value, frozen=True):
    """With no table, all is empty."""

    seats: tuple[SeatOverview, ...] = ()  # in seating order
    order: tuple[int, ...] = ()  # their places, from 1: the highest XP first, and those who are out last
    sets: tuple[str, ...] = ()
    edition: Edition | None = None
    warnings: tuple[str, ...] = ()


def table_show(table: Table | None) -> Overview:
    """What `bmref table` shows."""
    if table is None:
        return Overview()
    seats = tuple(_seat(table, index) for index in range(len(table.seats)))
    order = [*xp_order(table), *(index for index, seat in enumerate(table.seats) if seat.out)]
    warnings = tuple(finding.text for finding in combine(table.game) if finding.status == "never")
    return Overview(seats, tuple(index + 1 for index in order), tuple(table.game.codes), table.game.edition, warnings)


def _seat(table: Table, index: int) -> SeatOverview:
    seat, stands = table.seats[index], standing(table, index)
    lasting = (power for power in table.resolved if power.seat == index and _lasts(power, seat))
    return SeatOverview(
        seat.name, write_line(seat), seat.coins, seat.souls, seat.wounds, seat.built, seat.promoted, seat.out,
        stands.rooms, stands.damage, stands.treasure, tuple(_effect(power, seat) for power in lasting),
        unique(_warnings(table, seat)), seat,
    )  # fmt: skip


def _lasts(power: Power, seat: Seat) -> bool:
    """An effect on one Hero, or on the card's own room, has gone with it."""
    lasting = [effect for effect in power.ability.does if isinstance(effect, Lasting)]
    if seat.holding(power.room) is None:
        lasting = [effect for effect in lasting if getattr(effect, "to", None) not in (HERE, "here")]
    return not (power.hero or power.spent) and bool(lasting or not power.ability.does)


def _effect(power: Power, seat: Seat) -> str:
    if power.targets is None:
        return f"{power.name} (on a room yet to be named)"
    slots = [stack.slot for stack in seat.stacks if stack.identity in power.targets]
    return f"{power.name} on {listing(slots)}" if slots else power.name


def _warnings(table: Table, seat: Seat) -> Iterator[str]:
    for card in filter(is_lost, seat.cards()):
        yield f"bmref no longer has the card {card.id}, so nothing is known of it until you enter it again."
    yield from (finding.text for finding in strays(seat.cards(), table.game) if finding.card)
