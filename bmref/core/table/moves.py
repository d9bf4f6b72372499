"""What a player can do at the table. Seats count from 0, and slots from 1."""

from typing import Literal

from bmref.core import Value
from bmref.core.cards.ability import OpenPhase
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Treasure
from bmref.core.table.hero import Hero
from bmref.core.table.seat import Seat

At = int | Literal["new"]


class Use(Value, frozen=True, tag="use"):
    """One Spell cast or one ability used, on the dungeon at `seat`. What is left out is worked out or asked for."""

    card: Card
    seat: int = 0
    level: int | None = None
    on: tuple[int, ...] = ()
    origin: int | None = None  # "from 3": the card's own slot, in its user's dungeon
    moment: int | None = None  # "in 3": the slot that the Hero is in
    destroying: int | None = None  # a slot in its user's dungeon
    number: int | None = None  # "with 4"
    treasure: Treasure | None = None  # "as mage"
    option: int | None = None
    hero: int | None = None  # counts from 1
    by_opponent: bool = False
    user: int | None = None  # the seat of the opponent who makes it, where a table names one
    taking: Hero | None = None  # "taking mage 6": what it leaves unknown fits any Hero
    taking_card: Card | None = None  # "taking Goblin Suit": an Item, a room or a boss
    to: int | None = None  # "to Cy": the opponent that it picks
    phase: OpenPhase | None = None  # None: the table's phase, or else the other one
    declined: bool = False  # its player passes up a "may", or turns an Item face down unused
    visit: int | None = None  # "in 3 visit 2": the Hero's second time in that slot


class Build(Value, frozen=True, tag="build"):
    card: Card
    at: At
    seat: int = 0


class Promote(Value, frozen=True, tag="promote"):
    at: int
    seat: int = 0


class DestroyRoom(Value, frozen=True, tag="destroy"):
    at: int
    seat: int = 0


class ChangeTown(Value, frozen=True, tag="town"):
    arriving: tuple[Hero, ...] = ()  # the oldest first
    removed: tuple[Hero, ...] = ()  # a correction: for each, the oldest in town that fits
    items: tuple[Card, ...] = ()  # revealed before those Heroes


class LureHeroes(Value, frozen=True, tag="bait"):
    """The Bait phase."""


class Run(Value, frozen=True, tag="run"):
    """Heroes go through a dungeon, one after another. With none, one with no ability goes all the way.

    Each of `heroes` is the first at the entrance that fits, and otherwise a new one.
    """

    heroes: tuple[Hero, ...] = ()
    uses: tuple[Use, ...] = ()
    seat: int = 0
    from_entrance: bool = False  # instead of `heroes`, all who wait there


class NextTurn(Value, frozen=True, tag="next"):
    heroes_out: bool = False  # both Hero decks are empty


class SetSeat(Value, frozen=True, tag="set"):
    """One seat as it really lies, allowed or not. What is None is kept."""

    seat: int = 0
    line: Seat | None = None  # as `read_line` gives it
    boss: Seat | None = None  # as `read_boss` gives it: another boss
    coins: int | None = None
    souls: int | None = None
    wounds: int | None = None
    spells: int | None = None
    built: bool | None = None
    promoted: bool | None = None
    name: str | None = None
    item: Card | None = None  # a further Item, face up


Move = Build | Promote | DestroyRoom | Use | ChangeTown | LureHeroes | Run | NextTurn | SetSeat
