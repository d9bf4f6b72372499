"""The table: each dungeon from its entrance down, a room to a row."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bmref.api.remembered import NO_TABLE, START_ONE
from bmref.cli.screen import Screen, harmless, number_or_unknown, pad, width_of, wrap
from bmref.model.card import icons
from bmref.model.effects import TREASURES
from bmref.model.rules import EDITION_NAMES
from bmref.model.seat import Seat, Stack
from bmref.model.table import Table
from bmref.model.words import count, listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.api.overview import Overview, SeatOverview

_ROOM_WIDTH = 40  # at 80 columns


def overview(screen: Screen, table: "Overview", library: Library, only: Sequence[int] | None = None) -> None:
    """`only` has the seats to draw, from 0."""
    if not table.seats:
        screen.say(NO_TABLE)
        screen.command(START_ONE)
        return
    if only is None:
        _game(screen, table, library)
    for place in table.order:
        if only is None or place - 1 in only:
            _seat(screen, table.seats[place - 1])


def started(screen: Screen, table: "Overview", library: Library, replaced: bool) -> None:
    _game(screen, table, library)
    seats = [table.seats[place - 1] for place in table.order]
    screen.table(("In XP order", "Boss", "Coins"), [(seat.name, _boss(seat.board), str(seat.coins)) for seat in seats])
    for seat in seats:
        _warnings(screen, seat.warnings)
    if replaced:
        screen.say("`bmref table undo` brings back the table that this replaces.", "dim")


def undone(
    screen: Screen, _: object, library: Library, *, change: str | None, overview: "Overview", before: Table | None
) -> None:
    if change is None:
        screen.say("There is nothing to undo.")
        return
    screen.say(change, lead="Took back: ", lead_style="bold")
    if not overview.seats:
        screen.say("No table is remembered now.")
    for seat in (overview.seats[place - 1] for place in overview.order):
        if before is None or seat.board not in before.seats:
            in_brief(screen, seat.board, _counts(seat.board))


def cleared(screen: Screen, table: "Overview", library: Library, was: bool) -> None:
    screen.say("The table is put away. `bmref table undo` brings it back." if was else "No table is remembered.")


def in_brief(screen: Screen, seat: Seat, *more: str) -> None:
    """A dungeon in a line or two, with the number of each slot. It folds between slots."""
    lead = f"{seat.name}: "
    first, *rest = [f"{stack.slot} {_stack(stack, covered=False)}" for stack in seat.stacks] or ["no rooms"]
    rows = [first]
    for part in (*rest, *more):
        if width_of(f"{lead}{rows[-1]} · {part}") <= screen.width:
            rows[-1] += f" · {part}"
        else:
            rows.append(part)
    screen.say("\n".join(rows), "dim", lead, "dim")


def _game(screen: Screen, table: "Overview", library: Library) -> None:
    sets = listing(library.sets[code].name for code in table.sets)
    edition = EDITION_NAMES[table.edition or "classic"]
    screen.say(f"{count(len(table.seats), 'player')}; {sets}; {edition[0].lower()}{edition[1:]}", "dim")
    _warnings(screen, table.warnings)


def _warnings(screen: Screen, warnings: Sequence[str]) -> None:
    for warning in warnings:
        screen.say(warning, "warn", "! ", "warn")


def _seat(screen: Screen, seat: "SeatOverview") -> None:
    screen.gap()
    _title(screen, seat)
    for stack, room in zip(seat.board.stacks, seat.rooms, strict=True):
        _row(screen, str(stack.slot), _stack(stack), room.damage, icons(room.treasure))
    _row(screen, "", "In all, with the boss", seat.damage, _treasure(seat), "bold")
    done = [word for word, holds in (("built", seat.built), ("promoted", seat.promoted)) if holds]
    notes = [f"Has {listing(done)} this turn."] * bool(done)
    notes += [f"In effect: {'; '.join(seat.effects)}."] * bool(seat.effects)
    if notes:
        screen.say(" ".join(notes), "dim", "     ")
    _warnings(screen, seat.warnings)


def _treasure(seat: "SeatOverview") -> str:
    totals = [(name, seat.treasure[name]) for name in TREASURES if seat.treasure[name] != 0]
    if totals and all(number is None for _, number in totals):
        return "unknown"
    return (
        ", ".join(name if number == 1 else f"{name} ×{number_or_unknown(number)}" for name, number in totals) or "none"
    )


def _title(screen: Screen, seat: "SeatOverview") -> None:
    """The counts stand at the right if there is room for them, and below if not."""
    name, boss, counts = harmless(f"{seat.name}: "), harmless(_boss(seat.board)), _counts(seat.board)
    spare = min(screen.width, 80) - width_of(name + boss + counts)
    if spare >= 2:
        screen.lines.append(screen.paint(name, "name") + boss + " " * spare + counts)
    else:
        screen.say(boss, lead=name, lead_style="name")
        screen.say(counts, lead="     ")


def _row(screen: Screen, slot: str, room: str, damage: int | None, treasure: str, style: str = "") -> None:
    """A long name or list folds within its column."""
    left = min(_ROOM_WIDTH, screen.width // 2 - 3)
    rooms, treasures = wrap(room, left), wrap(treasure, screen.width - left - 15)
    for n in range(max(len(rooms), len(treasures))):
        cells = [
            part[n] if n < len(part) else ""
            for part in ([slot], rooms, [f"{number_or_unknown(damage)} dmg"], treasures)
        ]
        line = f"  {cells[0]:<3}{pad(cells[1], left)} {cells[2]:>7}  {cells[3]}"
        screen.lines.append(screen.paint(line.rstrip(), style))


def _counts(seat: Seat) -> str:
    numbers = ((seat.coins, "coin"), (seat.souls, "Soul"), (seat.wounds, "Wound"), (seat.spells, "Spell"))
    return ", ".join([*(count(number, noun) for number, noun in numbers if number is not None), *["out"] * seat.out])


def _boss(seat: Seat) -> str:
    assert seat.boss is not None
    card = seat.boss.card
    name = card.label if card.id else "a boss"
    return f"{name}, {number_or_unknown(card.xp)} XP" + ", levelled up" * seat.boss.leveled


def _stack(stack: Stack, *, covered: bool = True) -> str:
    marks = [
        *["new"] * stack.new,
        *["deactivated"] * stack.deactivated,
        *["face down"] * stack.face_down,
        *(count(number, noun) for number, noun in ((stack.counters, "counter"), (stack.coins, "coin")) if number),
    ]
    text = stack.top.name + _in_brackets(marks)
    if covered and len(stack.rooms) > 1:
        text += f" on {stack.rooms[1].card.name}" + " …" * (len(stack.rooms) > 2)
    if miniboss := stack.miniboss:
        marks = [*["new"] * miniboss.new, *["reset"] * miniboss.reset, *["face down"] * miniboss.face_down]
        text += f" + {miniboss.card.name} L{miniboss.level}{_in_brackets(marks)}"
    return text


def _in_brackets(marks: list[str]) -> str:
    return f" ({', '.join(marks)})" if marks else ""
