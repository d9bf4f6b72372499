"""What a player can do at the table. `seat` counts from 0, and slots from 1."""

from typing import Literal

from bmref.model import Value
from bmref.model.card import Card
from bmref.model.effects import Treasure

At = int | Literal["new"]


class Use(Value, frozen=True):
    """One Spell cast or one ability used, on the dungeon at `seat`. What is left out is worked out or asked for."""

    card: Card
    seat: int = 0
    level: int | None = None
    on: tuple[int, ...] = ()
    origin: int | None = None  # "from 3": the card's own slot
    moment: int | None = None  # "in 3": the slot that the Hero is in
    destroying: int | None = None
    number: int | None = None  # "with 4"
    treasure: Treasure | None = None  # "as mage"
    option: int | None = None
    hero: int | None = None  # counts from 1
    by_opponent: bool = False
    user: int | None = None  # the seat of the player who makes it, where a table names one


class Hero(Value, frozen=True):
    card: Card
    item: Card | None = None


class Build(Value, frozen=True):
    card: Card
    at: At
    seat: int = 0


class Promote(Value, frozen=True):
    at: int
    seat: int = 0


class DestroyRoom(Value, frozen=True):
    at: int
    seat: int = 0


class Run(Value, frozen=True):
    """Heroes go through a dungeon, one after another. With none, one with no ability goes all the way."""

    heroes: tuple[Hero, ...] = ()
    uses: tuple[Use, ...] = ()
    seat: int = 0


class NextTurn(Value, frozen=True):
    heroes_out: bool = False  # both Hero decks are empty


Move = Build | Promote | DestroyRoom | Use | Run | NextTurn
