"""A table as a value: starting one, and correcting it."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.play.implied import seated
from bmref.core.play.referee import apply
from bmref.core.questions.oracle.limits import check_size
from bmref.core.questions.oracle.naming import Namer
from bmref.core.questions.oracle.options import read_game
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.oracle.seats import MAX_SEAT_NAME, find_seat, read_names
from bmref.core.table.line import read_boss, read_line
from bmref.core.table.moves import SetSeat
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table, Turn

MAX_COUNT = 999
_UNKNOWN = ("boss", False)  # a miss with no near name


def table_new(
    records: Records,
    *sets: str,
    seats: Mapping[str, str] | Sequence[str],
    edition: str | None = None,
    house: Mapping[str, str] | None = None,
    setup: bool = False,
) -> Table:
    """A table with empty dungeons. `seats` is {"Ann": "Draculord"} or ["Ann:Draculord"], in seating order.

    With `setup` it starts before turn 1, when each player builds a first room.
    """
    from bmref.core.play.game.setup import starting_coins
    from bmref.core.play.turn.correction import with_counts

    given = list(seats) if isinstance(seats, list | tuple) else dict(cast("Mapping[str, str]", seats))
    check_size(sets, given, edition)
    players: Sequence[tuple[str | None, str]]
    players = list(given.items()) if isinstance(given, dict) else [_name_and_boss(seat) for seat in given]
    if not 2 <= len(players) <= 6:
        raise BadInput(f'A table has 2 to 6 players, not {len(players)}. Give each one: --seat "Ann:Draculord".')
    game = read_game(records, {"sets": sets, "players": len(players), "edition": edition, "house": house})
    if not game.sets:
        raise BadInput("Name the sets, such as: base vov. `bmref sets` lists them.")
    namer = Namer(records.catalogue, game.codes, {})
    bosses = [read_boss(boss, namer.find) for _, boss in players]
    if nameless := next((boss for name, boss in players if name is None and namer.misses.get(boss) == _UNKNOWN), None):
        raise BadInput(f'"{nameless}" is no boss. Write a seat as NAME:BOSS, such as "{nameless}:Draculord".')
    namer.check_settled()
    pairs = zip(players, bosses, strict=True)
    names = read_names([_after_its_boss(seat) if name is None else name for (name, _), seat in pairs])
    table = Table(replace(game, guessed=()), kept=True, turn=Turn(0, "setup") if setup else Turn())
    start = Seat(coins=starting_coins(game), bare_souls=0, bare_wounds=0)
    for name, boss in zip(names, bosses, strict=True):
        table = seated(table, replace(with_counts(start, boss), boss=boss.boss, name=name))
    return table


def _name_and_boss(seat: str) -> tuple[str | None, str]:
    """A colon may also stand within a boss's marks."""
    name, colon, boss = seat.partition(":")
    if not colon or ("(" in name and ")" not in name):
        return None, seat.strip()
    if not boss.strip():
        raise BadInput(f'Write a seat as NAME:BOSS, such as "Ann:Draculord"; "{seat}" has no boss.')
    return name, boss.strip()


def _after_its_boss(seat: Seat) -> str:
    return seat.boss.card.name[:MAX_SEAT_NAME].replace(":", "") if seat.boss else ""


def table_set(
    records: Records,
    table: Table,
    who: str | int,
    line: str | None = None,
    *,
    boss: str | None = None,
    coins: int | str | None = None,
    souls: int | str | None = None,
    wounds: int | str | None = None,
    spells: int | str | None = None,
    item: str | None = None,
    name: str | None = None,
    built: bool | None = None,
    promoted: bool | None = None,
) -> Table:
    """The table with one seat as it really lies, allowed or not. What is left out, the boss too, is kept.

    A count given as "+2" or "-1" changes the one that is there. `item` is a further Item, face up.
    """
    check_size(who, line, boss, coins, souls, wounds, spells, item, name)
    index = find_seat(table.seats, who)
    seat = table.seats[index]
    namer = Namer(records.catalogue, table.game.codes, {})
    find = partial(namer.find, among=seat.cards())
    names = [name if place == index else other.name for place, other in enumerate(table.seats)]
    try:
        correction = SetSeat(
            index,
            line=None if line is None else read_line(line, find),
            boss=None if boss is None else read_boss(boss, find),
            coins=_count("coins", coins, seat.coins),
            souls=_count("souls", souls, seat.souls),
            wounds=_count("wounds", wounds, seat.wounds),
            spells=_count("spells", spells, seat.spells),
            built=built,
            promoted=promoted,
            name=None if name is None else read_names([one or "" for one in names])[index],
            item=None if item is None else namer.item(item),
        )
    finally:
        namer.check_settled()
    return apply(table, correction)[0]


def _count(noun: str, typed: int | str | None, now: int | None) -> int | None:
    if typed is None:
        return None
    found = re.fullmatch("([-+]?)([0-9]{1,9})", str(typed).strip().replace("−", "-"))
    if not found:
        raise BadInput(f'Give --{noun} a number such as 3, or +1 for one more, not "{typed}".')
    number = int(found[0])
    if found[1] and isinstance(typed, str):
        if now is None:
            raise BadInput(f"The table does not know how many {noun} there were. Give the whole count: --{noun} 2.")
        number += now
    if not 0 <= number <= MAX_COUNT:
        raise BadInput(f"Give --{noun} from 0 to {MAX_COUNT}; this would make it {number}.")
    return number
