"""A dungeon as it lies on the table: entrance on the left, boss on the right."""

from collections.abc import Iterator

from bmref.model import Value
from bmref.model.ability import Treasure
from bmref.model.card import Card

MAX_ROOMS = 5


class Miniboss(Value, frozen=True):
    card: Card
    level: int = 1
    new: bool = False
    reset: bool = False


class DamageMark(Value, frozen=True):
    amount: int
    added: bool  # to the printed damage; otherwise in place of it


class Stack(Value, frozen=True):
    rooms: tuple[Card, ...]  # the top one first
    miniboss: Miniboss | None = None
    new: bool = False
    deactivated: bool = False
    face_down: bool = False
    treasure: tuple[Treasure, ...] | None = None
    damage: DamageMark | None = None

    @property
    def top(self) -> Card:
        return self.rooms[0]

    @property
    def active(self) -> bool:
        return not (self.deactivated or self.face_down)


class Boss(Value, frozen=True):
    card: Card
    leveled: bool = False
    treasure: tuple[Treasure, ...] | None = None


class Dungeon(Value, frozen=True):
    stacks: tuple[Stack, ...] = ()
    boss: Boss | None = None

    @property
    def slots(self) -> range:
        return range(1, len(self.stacks) + 1)

    def stack(self, slot: int) -> Stack:
        return self.stacks[slot - 1]

    def neighbours(self, slot: int) -> list[int]:
        """The slots on either side. Slot 0 stands for a new slot at the entrance."""
        return [other for other in (slot - 1, slot + 1) if other in self.slots]

    def cards(self) -> Iterator[Card]:
        for stack in self.stacks:
            yield from stack.rooms
            if stack.miniboss:
                yield stack.miniboss.card
        if self.boss:
            yield self.boss.card
