"""A table as a value: starting one, and correcting it. No call here touches a file."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bmref.api.naming import Namer
from bmref.api.options import read_game
from bmref.api.seats import find_seat, read_names
from bmref.engine.implied import seated
from bmref.engine.winner import WOUNDS_TO_LOSE
from bmref.errors import BadInput
from bmref.model.card import Card, Kind
from bmref.model.line import COUNTS, read_boss, read_line
from bmref.model.seat import Seat
from bmref.model.table import Table
from bmref.store.database import with_library
from bmref.store.library import Library

MAX_COUNT = 999


def table_new(
    *sets: str,
    seats: Mapping[str, str] | Sequence[str],
    edition: str | None = None,
    house: Mapping[str, str] | None = None,
) -> Table:
    """A table with empty dungeons. `seats` is {"Ann": "Draculord"} or ["Ann:Draculord"], in seating order."""
    from bmref.oracle.setup import set_up

    players = list(seats.items()) if isinstance(seats, Mapping) else [_name_and_boss(seat) for seat in seats]
    if not 2 <= len(players) <= 6:
        raise BadInput(f'A table has 2 to 6 players, not {len(players)}. Give each one: --seat "Ann:Draculord".')
    names = read_names([name for name, _ in players])

    def work(library: Library) -> Table:
        game = read_game(library, {"sets": sets, "players": len(players), "edition": edition, "house": house})
        if not game.sets:
            raise BadInput("Name the sets, such as: base vov. `bmref sets` lists them.")
        namer = Namer(library, game.codes, {})
        bosses = [read_boss(boss, namer.find) for _, boss in players]
        namer.check_settled()
        table = Table(replace(game, guessed=()), kept=True)
        start = Seat(coins=set_up(game, len(players), []).coins, souls=0, wounds=0)
        for name, boss in zip(names, bosses, strict=True):
            table = seated(table, replace(_with_counts(start, boss), boss=boss.boss, name=name))
        return table

    return with_library(work)


def _name_and_boss(seat: str) -> tuple[str, str]:
    name, _, boss = seat.partition(":")
    if not boss.strip():
        raise BadInput(f'Write a seat as NAME:BOSS, such as "Ann:Draculord"; "{seat}" has no boss.')
    return name, boss.strip()


def table_set(
    table: Table,
    who: str | int,
    line: str | None = None,
    *,
    boss: str | None = None,
    coins: int | None = None,
    souls: int | None = None,
    wounds: int | None = None,
    built: bool | None = None,
    promoted: bool | None = None,
) -> Table:
    """The table with one seat as it really lies, allowed or not. What is left out, the boss too, is kept."""
    index = find_seat(table.seats, who)
    for noun, number in (("coins", coins), ("souls", souls), ("wounds", wounds)):
        if number is not None and not 0 <= number <= MAX_COUNT:
            raise BadInput(f"Give --{noun} from 0 to {MAX_COUNT}, not {number}.")
    before = table.seats[index]
    seat = with_library(lambda library: _as_typed(Namer(library, table.game.codes, {}), before, line, boss))
    seat = _with_counts(seat, Seat(coins=coins, souls=souls, wounds=wounds))
    seat = replace(
        seat,
        built=seat.built if built is None else built,
        promoted=seat.promoted if promoted is None else promoted,
        out=seat.out and (seat.wounds or 0) >= min(before.wounds or 0, WOUNDS_TO_LOSE),
    )
    if boss is not None or (seat.boss and before.boss and seat.boss.card != before.boss.card):
        table = _without_boss_effects(table, index)
    table = seated(table, seat, index)
    now = table.seats[index].boss
    return table.with_seat(index, boss=now and replace(now, inferred=False))


def _as_typed(namer: Namer, seat: Seat, line: str | None, boss: str | None) -> Seat:
    """A name that two cards share means the one that is already at this seat."""
    there = seat.cards()

    def find(name: str, kind: Kind) -> Card:
        return namer.find(name, kind, among=there)

    try:
        if line is not None:
            seat = _with_line(seat, read_line(line, find))
        if boss is not None:
            typed = read_boss(boss, find)
            seat = replace(_with_counts(seat, typed), boss=typed.boss)
    finally:
        namer.check_settled()
    return seat


def _with_line(seat: Seat, typed: Seat) -> Seat:
    seat = _with_counts(seat, typed)
    if typed.boss is None or seat.boss is None:
        return replace(seat, stacks=typed.stacks)
    unnamed = not typed.boss.card.id and typed.boss.card.xp is None
    boss = typed.boss
    if unnamed or typed.boss.card == seat.boss.card:
        # A boss levels up once a game, so typing the line again does not take that back.
        treasure = seat.boss.treasure if unnamed and boss.treasure is None else boss.treasure
        boss = replace(seat.boss, leveled=seat.boss.leveled or boss.leveled, treasure=treasure)
    only_marks = unnamed and not typed.stacks  # such as "| (wounds: 3)"
    return replace(seat, stacks=seat.stacks if only_marks else typed.stacks, boss=boss)


def _with_counts(seat: Seat, given: Seat) -> Seat:
    return replace(seat, **{count: getattr(given, count) for count in COUNTS if getattr(given, count) is not None})


def _without_boss_effects(table: Table, index: int) -> Table:
    boss = table.seats[index].boss
    return replace(
        table, resolved=tuple(power for power in table.resolved if not boss or power.source != boss.identity)
    )
