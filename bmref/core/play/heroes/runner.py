"""One Hero on its way through a dungeon. It changes as it goes, unlike the table."""

from typing import Literal

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.play.unknowns.span import NOTHING, Span, exactly
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.verdicts.messages import Missing

Fate = Literal["dies", "survives", "leaves"]


class Share(Value, frozen=True):
    """One part of a room's damage, or of a Hero's Health."""

    label: str
    span: Span
    effect: Effect | None = None
    unknown: str = ""  # what it turns on, if the span is not exact
    remedy: str = ""  # how to say it
    missing: Missing | None = None


class Visit:
    def __init__(self, slot: int, room: int, shares: list[Share]) -> None:
        self.slot, self.room = slot, room
        self.shares = shares  # the room's damage
        self.hurt = NOTHING  # damage from Spells and abilities while it was there
        self.left: Span | None = None  # the Health with which it left the room


class Runner:
    def __init__(self, identity: int, hero: Hero | None = None) -> None:
        """With no `hero`, it is one with no ability, who survives whatever it takes."""
        self.identity = identity
        self.card: Card | None = hero.card if hero else None
        self.item: Card | None = hero.item if hero else None
        self.epic = hero.epic if hero else None
        self.waits = hero.waits if hero else None
        self.dealt = exactly(hero.damage) if hero else NOTHING
        self.visits: list[Visit] = []
        self.inside = False
        self.ahead = 0  # the index of the stack that it comes to next
        self.skips = 0
        self.killed = False  # outright, whatever its Health
        self.removed = False  # from the game, once dead
        self.sent: Literal["entrance", "town", "opponent", "away"] | None = None
        self.sent_to: int | None = None  # the opponent
        self.ignores_first = False  # its own text wins over a room's that would switch it off
        self.item_ignored = False  # what switches off its own text switches off its Item too
        self.reduces_last: bool | None = None  # its own reduction comes after a doubling; None until that matters
        self.fate: Fate | None = None
        self.lived_with: Span | None = None  # the Health left with which it was last found alive
        self.health: Span | None = None  # as it was when the run ended

    def as_hero(self) -> Hero:
        card = self.card or Card("", "the Hero", "hero")
        return Hero(card, self.item, self.identity, damage=self.dealt.exact, waits=self.waits)

    @property
    def visit(self) -> Visit | None:
        """The room that it is in, or has just left."""
        return self.visits[-1] if self.inside and self.visits else None

    @property
    def gone(self) -> bool:
        return self.fate is not None or self.killed or self.sent is not None
