"""One player's place at the table: a dungeon, entrance on the left and boss on the right, and the counts.

Each card in play has an identity, a number that no other card on the table has. So two copies of a room
are never confused, and an effect stays with its room when slots move.
"""

from collections.abc import Iterator

from bmref.model import Value
from bmref.model.card import Card
from bmref.model.effects import Treasure

MAX_ROOMS = 5


class Room(Value, frozen=True):
    card: Card
    identity: int = 0


class Miniboss(Value, frozen=True):
    card: Card
    identity: int = 0
    level: int = 1
    new: bool = False
    reset: bool = False
    face_down: bool = False


class Boss(Value, frozen=True):
    card: Card
    identity: int = 0
    leveled: bool = False
    treasure: tuple[Treasure, ...] | None = None
    inferred: bool = False  # nobody said that it has levelled up, but it has five rooms


class DamageMark(Value, frozen=True):
    amount: int
    added: bool  # to the printed damage; otherwise in place of it


class Stack(Value, frozen=True):
    slot: int  # as in the line; it is kept until a move is over, even if rooms are destroyed or swapped
    rooms: tuple[Room, ...]  # the top one first
    miniboss: Miniboss | None = None
    new: bool = False
    deactivated: bool = False
    face_down: bool = False
    treasure: tuple[Treasure, ...] | None = None
    damage: DamageMark | None = None
    counters: int | None = None
    coins: int | None = None

    @property
    def top(self) -> Card:
        return self.rooms[0].card

    @property
    def identity(self) -> int:
        """That of the top room."""
        return self.rooms[0].identity

    @property
    def hidden(self) -> bool:
        """A face-down room or miniboss lies on it."""
        return self.face_down or bool(self.miniboss and self.miniboss.face_down)

    @property
    def active(self) -> bool:
        return not (self.deactivated or self.hidden)

    @property
    def under(self) -> Room | None:
        """The room beneath a face-down card."""
        if self.face_down:
            return self.rooms[1] if len(self.rooms) > 1 else None
        return self.rooms[0] if self.hidden else None


class Seat(Value, frozen=True):
    """A count that is None is unknown; unknown coins are enough for anything."""

    stacks: tuple[Stack, ...] = ()
    boss: Boss | None = None
    name: str = ""
    souls: int | None = None
    wounds: int | None = None
    coins: int | None = None
    spells: int | None = None  # in hand
    built: bool = False
    promoted: bool = False
    out: bool = False  # lost by Wounds in an earlier turn
    coins_in_line: bool = True  # False if they were given apart from the line, which then does not show them
    described: bool = True  # False if the question gave no dungeon

    @property
    def slots(self) -> list[int]:
        return [stack.slot for stack in self.stacks]

    def stack(self, slot: int) -> Stack:
        return self.stacks[self.slots.index(slot)]

    def holding(self, identity: int) -> Stack | None:
        """The stack with this room on top."""
        return next((stack for stack in self.stacks if stack.identity == identity), None)

    def neighbours(self, slot: int) -> list[Stack]:
        """The stacks on either side. Slot 0 stands for a new slot at the entrance."""
        place = self.slots.index(slot) if slot else -1
        return [stack for index, stack in enumerate(self.stacks) if abs(index - place) == 1]

    def pieces(self) -> Iterator[Room | Miniboss | Boss]:
        for stack in self.stacks:
            yield from stack.rooms
            if stack.miniboss:
                yield stack.miniboss
        if self.boss:
            yield self.boss

    def cards(self) -> list[Card]:
        return [piece.card for piece in self.pieces()]

    def face_up(self) -> Iterator[Card]:
        """The top rooms, the minibosses and the boss, where they can be read."""
        for stack in self.stacks:
            if not stack.face_down:
                yield stack.top
            if stack.miniboss and not stack.miniboss.face_down:
                yield stack.miniboss.card.at_level(stack.miniboss.level)
        if self.boss:
            yield self.boss.card
