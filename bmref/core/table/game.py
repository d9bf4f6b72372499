"""The game being played, and the moment in its turn."""

from typing import Literal, get_args

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.rules import Edition
from bmref.core.cards.sets import CardSet, Combination

Phase = Literal["setup", "beginning", "build", "reveal", "bait", "adventure", "end"]
Step = Literal["before-entry", "entering", "after-damage", "between-rooms", "scoring"]
PHASES: tuple[Phase, ...] = get_args(Phase)
STEPS: tuple[Step, ...] = get_args(Step)
PHASE_NAMES: dict[Phase, str] = {
    "setup": "setup",
    "beginning": "the Beginning of Turn",
    "build": "the Build phase",
    "reveal": "the reveal",
    "bait": "the Bait phase",
    "adventure": "the Adventure phase",
    "end": "the End of Turn",
}


class HouseRuling(Value, frozen=True):
    """How the players have agreed to settle a dispute."""

    question: str
    ruling: Literal["yes", "no"]


House = dict[str, HouseRuling]  # by dispute


class Game(Value, frozen=True):
    sets: tuple[CardSet, ...]
    players: int | None  # None: two to four
    edition: Edition
    catalogue: dict[str, CardSet]  # every set, in this game or not
    combinations: list[Combination]
    house: House = {}  # noqa: RUF012 (msgspec copies it)
    guessed: tuple[Literal["players", "sets", "edition"], ...] = ()  # the settings that nobody gave

    @property
    def five_six(self) -> bool:
        return (self.players or 0) >= 5

    @property
    def seats_six(self) -> bool:
        """The 5-6 player expansion is among the sets."""
        return any(card_set.seats_six for card_set in self.sets)

    @property
    def bases(self) -> list[CardSet]:
        return [card_set for card_set in self.sets if card_set.is_base]

    @property
    def codes(self) -> list[str]:
        return [card_set.code for card_set in self.sets]


class Moment(Value, frozen=True):
    """When in the turn a question is asked."""

    phase: Phase | None = None
    step: Step | None = None
    spells: tuple[Card, ...] = ()  # in effect, with no word of who cast them at what
