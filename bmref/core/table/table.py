"""The table: all that lies face up, and the turn. It is frozen, so a move gives a new one."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.table.effect import Effect
from bmref.core.table.game import Game, Moment
from bmref.core.table.hero import Hero, Item
from bmref.core.table.moves import Build, DestroyRoom, Use
from bmref.core.table.seat import Seat, Stack


class Position(Value, frozen=True):
    """How the cards lay earlier in this turn. The fields are the table's."""

    seats: tuple[Seat, ...] = ()
    town: tuple[Hero, ...] = ()
    resolved: tuple[Effect, ...] = ()
    owed: tuple[Effect, ...] = ()
    offered: tuple[Effect, ...] = ()


class LaterMove(Value, frozen=True):
    """A move that comes after the reveal, kept so that it can be made again."""

    move: Build | DestroyRoom | Use
    slots: tuple[tuple[int, ...], ...] = ()  # by seat: the bottom room of each slot, as they were then shown
    identities: int = 0
    cancels: tuple[Use, ...] = ()
    anyway: bool = False


class LastSpell(Value, frozen=True):
    """The Spell that was recorded last, which a cancel may still take back."""

    uses: tuple[Use, ...]  # the Spell, and the cancels that have followed it
    before: Position  # with its slots numbered as the Spell names them


class Turn(Value, frozen=True):
    number: int = 1  # 0 during setup
    phase: Literal["setup", "build", "adventure"] = "build"
    # The Build phase with its cards still face down. The table shows it revealed, with `after_reveal` made.
    unrevealed: Position | None = None
    after_reveal: tuple[LaterMove, ...] = ()
    last_spell: LastSpell | None = None


class Table(Value, frozen=True):
    game: Game
    seats: tuple[Seat, ...] = ()
    moment: Moment = Moment()  # the one that a question asks about; it is no part of a remembered table
    resolved: tuple[Effect, ...] = ()  # every ability that has resolved this turn, in order, and those that last
    identities: int = 0  # the highest one given out
    kept: bool = False  # it has followed the game move by move, so nothing about this turn is assumed
    turn: Turn = Turn()
    town: tuple[Hero, ...] = ()  # the oldest first
    town_entered: bool = False  # otherwise the town may hold any Hero, and a pick from it is taken on trust
    town_items: tuple[Card, ...] = ()  # those that wait for a Hero, the oldest first
    items_revealed: int = 0  # this turn
    owed: tuple[Effect, ...] = ()  # compulsory, and waiting for a player's choice
    offered: tuple[Effect, ...] = ()  # set off, and waiting for a player who may want it
    over: bool = False
    winner: int | None = None  # a seat

    @property
    def position(self) -> Position:
        return Position(self.seats, self.town, self.resolved, self.owed, self.offered)

    def at(self, position: Position) -> "Table":
        """With the cards as they lay then."""
        return replace(
            self, seats=position.seats, town=position.town, resolved=position.resolved, owed=position.owed,
            offered=position.offered,
        )  # fmt: skip

    @property
    def playing(self) -> list[int]:
        """The seats that are still in the game, highest XP first. Equal or unknown XP keeps the seating order."""
        bosses = {index: seat.boss for index, seat in enumerate(self.seats) if not seat.out}
        xp = {index: (boss.card.xp or 0) if boss else 0 for index, boss in bosses.items()}
        return sorted(xp, key=lambda index: -xp[index])

    def opponents(self, seat: int | None) -> list[int]:
        return [index for index in self.playing if index != seat]

    def player(self, seat: int) -> str:
        """A seat by its player's name, or else by its place."""
        return self.seats[seat].name or f"dungeon {seat + 1}"

    def waiting_heroes(self) -> list[tuple[int | None, Hero]]:
        """Each Hero at an entrance, with that seat, and each one in town."""
        found: list[tuple[int | None, Hero]] = [(None, hero) for hero in self.town]
        return found + [(index, hero) for index, seat in enumerate(self.seats) for hero in seat.entrance]

    def claimed(self, card: Card) -> tuple[int, Item] | None:
        """The seat that has this Item."""
        held = ((index, item) for index, seat in enumerate(self.seats) for item in seat.items)
        return next((pair for pair in held if pair[1].card.id == card.id), None)

    def has_seen(self, item: Card) -> bool:
        carried = [hero.item.id for _, hero in self.waiting_heroes() if hero.item] + [one.id for one in self.town_items]
        return self.claimed(item) is not None or item.id in carried or self.has_tucked(item)

    def has_tucked(self, item: Card) -> bool:
        """A Level Up has put it beneath a room for good."""
        return any(effect.ability.permanent and effect.taken_card == item for effect in self.resolved)

    def with_hero(self, hero: Hero) -> "Table":
        """With a waiting Hero changed."""
        return self._with_heroes(lambda heroes: tuple(hero if h.identity == hero.identity else h for h in heroes))

    def without_hero(self, identity: int) -> "Table":
        return self._with_heroes(lambda heroes: tuple(hero for hero in heroes if hero.identity != identity))

    def _with_heroes(self, change: Callable[[tuple[Hero, ...]], tuple[Hero, ...]]) -> "Table":
        seats = tuple(replace(seat, entrance=change(seat.entrance), scored=change(seat.scored)) for seat in self.seats)
        return replace(self, seats=seats, town=change(self.town))

    def with_seat(self, index: int, **changes: object) -> "Table":
        seats = list(self.seats)
        seats[index] = replace(seats[index], **changes)
        return replace(self, seats=tuple(seats))

    def with_stack(self, index: int, slot: int, **changes: object) -> "Table":
        stacks = tuple(replace(s, **changes) if s.slot == slot else s for s in self.seats[index].stacks)
        return self.with_seat(index, stacks=stacks)

    def with_miniboss(self, index: int, stack: Stack, **changes: object) -> "Table":
        return self.with_stack(index, stack.slot, miniboss=stack.miniboss and replace(stack.miniboss, **changes))

    def with_resolved(self, effect: Effect, instead_of: Effect | None = None) -> "Table":
        if instead_of is None:
            return replace(self, resolved=(*self.resolved, effect))
        return replace(self, resolved=tuple(effect if old is instead_of else old for old in self.resolved))

    def renumbered(self) -> "Table":
        return replace(self, seats=tuple(seat.renumbered() for seat in self.seats))
