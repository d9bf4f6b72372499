"""Sets the cards as they lie, with no ruling: for a slip, or for an effect that the oracle does not model."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Treasure
from bmref.core.page import faces, seats
from bmref.core.page.parts import Part, Parts, box, button, buttons, fields, fold, heading, menu, stepper, tick
from bmref.core.page.picker import pick
from bmref.core.page.session import Session
from bmref.core.play.implied import seated
from bmref.core.table.moves import SetSeat
from bmref.core.table.seat import Boss, DamageMark, Miniboss, Room, Seat, Stack


def _correct(session: Session, seat: Seat, text: str) -> None:
    after = seated(session.table, seat.renumbered(), session.index)
    session.correct(after, f"{seat.name}: {text}" if seat.name else text)


def correct_stack(session: Session, slot: int, **changes: Any) -> None:
    seat = session.seat
    stacks = tuple(replace(stack, **changes) if stack.slot == slot else stack for stack in seat.stacks)
    _correct(session, replace(seat, stacks=stacks), f"Slot {slot} is corrected")


def _treasure(marked: Sequence[Treasure] | None, card: Card, change: Callable[[Any], None]) -> Part:
    """A mark gives all of a card's icons, in place of the printed ones."""
    icons = card.treasure or () if marked is None else marked
    steppers = faces.treasure_steppers(icons, lambda counted: change(tuple(counted)))
    printed = None if marked is None else buttons(button("As printed", lambda: change(None)))
    return fold("Its treasure icons", [steppers, printed])


def _miniboss(session: Session, stack: Stack) -> Parts:
    miniboss, put = stack.miniboss, partial(correct_stack, session, stack.slot)

    def swap() -> None:
        level = miniboss.level if miniboss else 1
        pick(session, "Which miniboss?", ["miniboss"], lambda card: put(miniboss=Miniboss(card, level=level)))

    if miniboss is None:
        return [buttons(button("Put a miniboss here", swap))]

    def set_mark(mark: str) -> None:
        put(miniboss=replace(miniboss, new=mark == "new", reset=mark == "reset", face_down=False))

    def set_level(level: int) -> None:
        put(miniboss=replace(miniboss, level=level, face_down=False))

    marks = [("", "Nothing"), ("new", "Built"), ("reset", "Reset")]
    return [
        heading(faces.name(miniboss.card)),
        fields(
            menu("Level", list(LEVELS.items()), miniboss.level, set_level),
            menu("This turn", marks, "new" if miniboss.new else "reset" if miniboss.reset else "", set_mark),
        ),
        buttons(button("Another miniboss", swap), button("Take the miniboss away", lambda: put(miniboss=None))),
    ]


def _room(session: Session, slot: int) -> Parts:
    seat, stack = session.seat, session.seat.stack(slot)
    put = partial(correct_stack, session, slot)

    def lay(stacks: list[Stack]) -> None:
        session.sheet = None
        _correct(session, replace(seat, stacks=tuple(stacks)), f"Slot {slot} is corrected")

    def unmarked(rooms: tuple[Room, ...], face_down: bool = False) -> list[Stack]:
        plain = [Stack(slot, rooms, stack.miniboss, face_down=face_down)] if rooms else []
        return [*seat.stacks[: slot - 1], *plain, *seat.stacks[slot:]]

    def swap_with(other: int) -> None:
        lay([stack if one.slot == other else seat.stack(other) if one.slot == slot else one for one in seat.stacks])

    def pick_room(rooms: Callable[[Room], tuple[Room, ...]]) -> None:
        pick(session, "Which room?", ["room"], lambda card: put(rooms=rooms(Room(card))))

    # An unknown printed damage is given whole; a known one is added to.
    whole = not stack.damage.added if stack.damage else stack.top.damage is None and not stack.top.variable_damage
    amount = stack.damage.amount if stack.damage else None if whole else 0

    def set_damage(number: int) -> None:
        put(damage=DamageMark(number, added=not whole) if number or whole else None)

    numbers = [
        stepper("Damage" if whole else "Bonus", amount, set_damage, 0 if whole else -999),
        stepper("Counters", stack.counters or 0, lambda number: put(counters=number)),
        stepper("Coins on it", stack.coins or 0, lambda number: put(coins=number)),
    ]
    marks = [
        tick("Built this turn", stack.new, lambda on: put(new=on)),
        box("steppers", numbers),
        _treasure(stack.treasure, stack.top, lambda icons: put(treasure=icons)),
    ]
    return [
        buttons(
            button("Another room", partial(pick_room, lambda room: (room, *stack.rooms[1:]))),
            button("Take it away", lambda: lay(unmarked(stack.rooms[1:]))),
            button("Put a room under it", partial(pick_room, lambda room: (*stack.rooms, room))),
            button("Move up", partial(swap_with, slot - 1)) if slot > 1 else None,
            button("Move down", partial(swap_with, slot + 1)) if slot < len(seat.stacks) else None,
        ),
        tick("Face down", stack.face_down, lambda on: lay(unmarked(stack.rooms, on))),
        *([] if stack.face_down else marks),
        *_miniboss(session, stack),
    ]


def open_room(session: Session, slot: int) -> None:
    session.open(f"Correct slot {slot}", partial(_room, session, slot))


def pick_boss(session: Session) -> None:
    def picked(card: Card) -> None:
        seats.set_seat(session, SetSeat(session.index, boss=Seat(boss=Boss(card))), f"{faces.name(card)} is the boss")

    title = f"{session.seat.name}'s boss" if session.seat.name else "Which boss?"
    pick(session, title, ["boss"], picked, hint="Its name, or its XP")


def boss_fields(session: Session, boss: Boss) -> Parts:
    def put(**changes: Any) -> None:
        _correct(session, replace(session.seat, boss=replace(boss, inferred=False, **changes)), "The boss is corrected")

    return [
        tick("It has levelled up", boss.leveled, lambda on: put(leveled=on)),
        _treasure(boss.treasure, boss.card, lambda icons: put(treasure=icons)),
    ]
