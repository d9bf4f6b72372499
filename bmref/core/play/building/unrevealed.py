"""The table as it lies during the Build phase, with this turn's cards still face down."""

from msgspec.structs import replace

from bmref.core.table.moves import At
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table, Turn


def shown_slots(table: Table) -> tuple[tuple[int, ...], ...]:
    """By seat, the bottom room of each slot."""
    return tuple(tuple(stack.rooms[-1].identity for stack in seat.stacks) for seat in table.seats)


def numbered_as(table: Table, shown: tuple[tuple[int, ...], ...]) -> Table:
    """With each slot numbered as it was shown, so that a move's numbers mean the same stacks.

    Those that were not shown take the next numbers.
    """
    for index, bottoms in enumerate(shown):
        seat = table.seats[index]
        if [(stack.slot, stack.rooms[-1].identity) for stack in seat.stacks] == list(enumerate(bottoms, 1)):
            continue
        stacks, last = [], len(bottoms)
        for stack in seat.stacks:
            slots = [bottoms.index(room.identity) + 1 for room in stack.rooms if room.identity in bottoms]
            last += 0 if slots else 1
            stacks.append(replace(stack, slot=slots[0] if slots else last))
        table = table.with_seat(index, stacks=tuple(stacks))
    return table


def before_reveal(table: Table) -> Table:
    """A new room whose reveal is final, or that was typed in, is just turned face down."""
    turn = table.turn
    if turn.unrevealed:
        table = numbered_as(replace(table.at(turn.unrevealed), turn=Turn(turn.number, turn.phase)), shown_slots(table))
    return with_new_rooms(table, face_down=True)


def with_new_rooms(table: Table, face_down: bool) -> Table:
    for index, seat in enumerate(table.seats):
        for stack in seat.stacks:
            if stack.new:
                table = table.with_stack(index, stack.slot, face_down=face_down)
    return table


def table_to_build_on(table: Table, seat: int, at: At | None, promoting: bool = False) -> Table:
    """A promotion and the turn's usual build come before the reveal, whoever has built already."""
    if table.turn.unrevealed is None or table.moment.phase not in (None, "build"):
        return table
    earlier = before_reveal(table)
    there = not isinstance(at, int) or at in earlier.seats[seat].slots
    return earlier if there and (promoting or not table.seats[seat].built) else table


def seat_to_build_on(table: Table, seat: int, promoting: bool = False) -> Seat:
    """As it is shown, and with the slots that the reveal has emptied, since they are there until all have built."""
    shown = table.seats[seat]
    if table.turn.unrevealed is None:
        return shown
    earlier = table_to_build_on(table, seat, None, promoting).seats[seat]
    return replace(shown, stacks=(*shown.stacks, *(stack for stack in earlier.stacks if stack.slot not in shown.slots)))
