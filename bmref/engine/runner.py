"""One Hero on its way through a dungeon. It changes as it goes, unlike the table."""

from dataclasses import dataclass, field
from typing import Literal

from bmref.engine.span import NOTHING, Span
from bmref.model import Value
from bmref.model.card import Card
from bmref.model.table import Power

Fate = Literal["dies", "survives", "leaves"]
# Every known ordinary Hero has 8 Health or less, and every known Epic one 11 or more.
MOST_ORDINARY_HEALTH, LEAST_EPIC_HEALTH = 8, 11


class Share(Value, frozen=True):
    """One part of a room's damage, or of a Hero's Health."""

    label: str
    span: Span
    power: Power | None = None
    unknown: str = ""  # what it turns on, if the span is not exact
    remedy: str = ""  # how to say it


@dataclass
class Visit:
    slot: int
    room: int
    shares: list[Share]  # the room's damage
    hurt: Span = NOTHING  # damage from Spells and abilities while it was there


@dataclass(eq=False)
class Runner:
    identity: int
    card: Card | None  # None: a Hero with no ability, who survives whatever it takes
    item: Card | None = None
    epic: bool | None = None
    dealt: Span = NOTHING
    visits: list[Visit] = field(default_factory=list)
    inside: bool = False
    ahead: int = 0  # the index of the stack that it comes to next
    skips: int = 0
    killed: bool = False  # outright, whatever its Health
    sent: Literal["entrance", "town", "away"] | None = None
    ignores_first: bool = False  # its own text wins over a room's that would switch it off
    fate: Fate | None = None
    lived_with: Span | None = None  # the Health left with which it was last found alive
    health: Span | None = None  # as it was when the run ended

    @property
    def visit(self) -> Visit | None:
        """The room that it is in, or has just left."""
        return self.visits[-1] if self.inside and self.visits else None

    @property
    def gone(self) -> bool:
        return self.fate is not None or self.killed or self.sent is not None


def rank(card: Card) -> bool | None:
    """Whether a Hero is Epic. Where that is not given, its Health may tell."""
    if card.epic is not None or card.health is None:
        return card.epic
    if card.health <= MOST_ORDINARY_HEALTH:
        return False
    return True if card.health >= LEAST_EPIC_HEALTH else None
