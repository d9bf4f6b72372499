"""The table: every seat, and the effects that last. It is frozen, so a move gives a new one."""

from msgspec.structs import replace

from bmref.model import Value
from bmref.model.ability import Ability
from bmref.model.card import Card
from bmref.model.effects import Treasure
from bmref.model.game import Game, Turn
from bmref.model.seat import Seat, Stack


class Power(Value, frozen=True):
    """One ability of one card at the table, with whatever was chosen for it.

    Rooms and Heroes go by their identities, and 0 is none.
    """

    card: Card
    ability: Ability
    seat: int  # the dungeon that it acts on
    user: int | None  # whose card it is; None for an opponent who is not named
    source: int = 0  # the card, if it is on the table
    room: int = 0  # the room that it is on
    event: int = 0  # the room in which its trigger happened
    targets: tuple[int, ...] | None = ()  # None until somebody says which
    hero: int = 0  # the one Hero that it is about
    since: int = 0  # Heroes from this one on had not yet gone in when it resolved
    number: int | None = None
    treasure: Treasure | None = None
    option: int | None = None
    implied: bool = False  # read off a (new) or (reset) mark, so other marks may already include it
    spent: bool = False  # the build or promotion that it grants has been made

    @property
    def name(self) -> str:
        """As in a sentence: Spike's Level Two."""
        name = self.card.label if self.card.id else f"the {self.card.name}"
        return f"{name}'s {self.ability.heading}" if self.ability.level else name

    @property
    def quote(self) -> str:
        level = f", {self.ability.heading}" if self.ability.level else ""
        return f"{self.card.label}{level}: {self.ability.sentence}"

    @property
    def by_opponent(self) -> bool:
        return self.user != self.seat

    def is_same(self, other: "Power") -> bool:
        """The same ability of the same card. The alternatives of a choice are one ability."""
        alike = self.ability == other.ability or (self.ability.choice and other.ability.choice)
        return (self.card.id, self.source, self.user) == (other.card.id, other.source, other.user) and alike


class Table(Value, frozen=True):
    game: Game
    seats: tuple[Seat, ...] = ()
    turn: Turn = Turn()
    resolved: tuple[Power, ...] = ()  # every ability that has resolved this turn, in order
    identities: int = 0  # the highest one given out
    kept: bool = False  # it has followed the game move by move, so nothing about this turn is assumed

    def player(self, seat: int) -> str:
        """A seat by its player's name, or else by its place."""
        return self.seats[seat].name or f"dungeon {seat + 1}"

    def with_seat(self, index: int, **changes: object) -> "Table":
        seats = list(self.seats)
        seats[index] = replace(seats[index], **changes)
        return replace(self, seats=tuple(seats))

    def with_stack(self, index: int, slot: int, **changes: object) -> "Table":
        stacks = tuple(replace(s, **changes) if s.slot == slot else s for s in self.seats[index].stacks)
        return self.with_seat(index, stacks=stacks)

    def with_miniboss(self, index: int, stack: Stack, **changes: object) -> "Table":
        return self.with_stack(index, stack.slot, miniboss=stack.miniboss and replace(stack.miniboss, **changes))

    def with_resolved(self, power: Power, instead_of: Power | None = None) -> "Table":
        if instead_of is None:
            return replace(self, resolved=(*self.resolved, power))
        return replace(self, resolved=tuple(power if old is instead_of else old for old in self.resolved))

    def renumbered(self) -> "Table":
        """With each dungeon's slots counted from 1 again, as a line shows them."""
        seats = (
            replace(seat, stacks=tuple(replace(stack, slot=slot) for slot, stack in enumerate(seat.stacks, 1)))
            for seat in self.seats
        )
        return replace(self, seats=tuple(seats))
