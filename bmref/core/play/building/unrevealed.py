"""The table as it lies during the Build phase, with this turn's cards still face down."""

from msgspec.structs import replace

from bmref.core.table.moves import At
from bmref.core.table.seat import Stack
from bmref.core.table.table import Table, Turn

_UNSHOWN = 100  # the slots from here on are those that the players no longer see


def shown_slots(table: Table) -> tuple[tuple[int, ...], ...]:
    """By seat, the bottom room of each slot."""
    return tuple(tuple(stack.rooms[-1].identity for stack in seat.stacks) for seat in table.seats)


def numbered_as(table: Table, shown: tuple[tuple[int, ...], ...]) -> Table:
    """With each slot numbered as it was shown, so that a move's numbers mean the same stacks."""

    def numbered(stack: Stack, bottoms: tuple[int, ...]) -> Stack:
        slots = [bottoms.index(room.identity) + 1 for room in stack.rooms if room.identity in bottoms]
        return replace(stack, slot=slots[0] if slots else _UNSHOWN + stack.slot)

    for index, bottoms in enumerate(shown):
        table = table.with_seat(index, stacks=tuple(numbered(stack, bottoms) for stack in table.seats[index].stacks))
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
