"""Heroes and Items as they lie on the table."""

from typing import Literal

from bmref.core import Value
from bmref.core.cards.card import Card

# Every known ordinary Hero has 8 Health or less, and every known Epic one 11 or more.
MOST_ORDINARY_HEALTH, LEAST_EPIC_HEALTH = 8, 11


class Hero(Value, frozen=True):
    """A Hero in town, at an entrance or in a score."""

    card: Card
    item: Card | None = None
    identity: int = 0
    face_down: bool = False  # in a score: it counts as Souls, and not as Wounds
    new: bool = False  # it came to town, or was scored by a run, this turn
    damage: int | None = 0  # taken this turn while it waited; None if that is unknown
    # At an entrance: a card holds it until next turn, or it came after the player's run and may wait.
    waits: Literal["held", "late"] | None = None
    lured: bool = False  # by this turn's bait, so it was still in town during the Build phase

    @property
    def epic(self) -> bool | None:
        return rank(self.card)

    @property
    def worth(self) -> int:
        """In Souls or Wounds."""
        return 2 if self.epic else 1

    @property
    def name(self) -> str:
        """As a player would type it: The Fool, mage 6, epic 9."""
        card = self.card
        if card.id:
            return card.label
        told_by_health = card.health is not None and card.epic == _rank_by_health(card.health)
        said_rank = "" if card.epic is None or told_by_health else "epic" if card.epic else "ordinary"
        words = [said_rank, *(card.treasure or ()), str(card.health or "")]
        return " ".join(word for word in words if word) or "hero"

    def fits(self, wanted: "Hero") -> bool:
        """It is all that `wanted` says: mage 6 fits mage, 6 and ordinary."""
        card, named = self.card, wanted.card
        if wanted.item and not (self.item and self.item.id == wanted.item.id):
            return False
        if named.id:
            return card.id == named.id
        return (
            named.health in (None, card.health)
            and named.epic in (None, self.epic)
            and all(treasure in (card.treasure or ()) for treasure in named.treasure or ())
        )


class Item(Value, frozen=True):
    """An Item that a player has claimed."""

    card: Card
    identity: int = 0
    face_down: bool = False
    new: bool = False  # claimed from a Hero this turn


def rank(card: Card) -> bool | None:
    """Whether a Hero is Epic. Where that is not given, its Health may tell."""
    if card.epic is not None or card.health is None:
        return card.epic
    return _rank_by_health(card.health)


def _rank_by_health(health: int) -> bool | None:
    if health <= MOST_ORDINARY_HEALTH:
        return False
    return True if health >= LEAST_EPIC_HEALTH else None
