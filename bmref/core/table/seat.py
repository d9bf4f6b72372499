"""One player's place at the table: a dungeon, entrance on the left and boss on the right, and the counts.

Each card in play has an identity, a number that no other card on the table has. So two copies of a room
are never confused, and an effect stays with its room when slots move.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Treasure
from bmref.core.table.hero import Hero, Item

MAX_ROOMS = 5
SOULS_TO_WIN = 10
WOUNDS_TO_LOSE = 5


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
    copied: Card | None = None  # the boss whose Level Up ability it has gained
    just_leveled: bool = False  # this turn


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
    tokens_known: bool = False  # the room was seen to come into view, so it has only the tokens given here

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


class ThisTurn(Value, frozen=True):
    """What has happened in a dungeon this turn, as far as cards ask."""

    lured: int | None = None  # None until the Bait phase is recorded
    entered: int = 0  # Heroes
    rooms_entered: tuple[int, ...] = ()
    rooms_destroyed: int = 0
    souls_gained: int = 0
    has_run: bool = False
    ended: bool = False  # a choice for the End of Turn has been made


class Seat(Value, frozen=True):
    """A count that is None is unknown; unknown coins are enough for anything."""

    stacks: tuple[Stack, ...] = ()
    boss: Boss | None = None
    name: str = ""
    # Those given as a bare number, which are Heroes of unknown kind. `souls` and `wounds` add `scored` to them.
    bare_souls: int | None = None
    bare_wounds: int | None = None
    coins: int | None = None
    spells: int | None = None  # in hand
    built: bool = False
    promoted: bool = False
    out: bool = False  # lost by Wounds in an earlier turn
    coins_in_line: bool = True  # False if they were given apart from the line, which then does not show them
    described: bool = True  # False if the question gave no dungeon
    entrance: tuple[Hero, ...] = ()  # the next to go in first
    scored: tuple[Hero, ...] = ()
    items: tuple[Item, ...] = ()
    this_turn: ThisTurn = ThisTurn()
    spells_but_for_offers: int | None = None  # while an offer to draw leaves `spells` unknown

    @property
    def souls(self) -> int | None:
        if self.bare_souls is None:
            return None
        return self.bare_souls + sum(hero.worth for hero in self.scored if hero.face_down)

    @property
    def wounds(self) -> int | None:
        if self.bare_wounds is None:
            return None
        return self.bare_wounds + sum(hero.worth for hero in self.scored if not hero.face_down)

    @property
    def slots(self) -> list[int]:
        return [stack.slot for stack in self.stacks]

    def renumbered(self) -> "Seat":
        """With its slots counted from 1 again, as a line shows them."""
        if all(stack.slot == slot for slot, stack in enumerate(self.stacks, 1)):
            return self
        return replace(self, stacks=tuple(replace(stack, slot=slot) for slot, stack in enumerate(self.stacks, 1)))

    def stack(self, slot: int) -> Stack:
        return self.stacks[self.slots.index(slot)]

    def holding(self, identity: int) -> Stack | None:
        """The stack with this room on top."""
        return next((stack for stack in self.stacks if stack.identity == identity), None)

    def slots_of(self, rooms: tuple[int, ...] | None) -> list[int]:
        return [stack.slot for stack in self.stacks if stack.identity in (rooms or ())]

    @property
    def room_count(self) -> int:
        """A deactivated room does not count, and one under a face-down card still does."""
        return sum(not stack.deactivated and (not stack.face_down or len(stack.rooms) > 1) for stack in self.stacks)

    def neighbours(self, slot: int) -> list[Stack]:
        """The stacks on either side. Slot 0 stands for a new slot at the entrance."""
        place = self.slots.index(slot) if slot in self.slots else -1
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
            if self.boss.copied:
                yield self.boss.copied
