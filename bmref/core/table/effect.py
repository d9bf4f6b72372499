"""An ability at work on the table."""

from bmref.core import Value
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Treasure
from bmref.core.table.hero import Hero

UNNAMED_HERO = -1  # it was aimed at a Hero that the table does not hold


class Effect(Value, frozen=True):
    """One ability of one card, with its user and whatever was chosen for it.

    Cards, rooms and Heroes go by their identities, and 0 is none.
    """

    card: Card
    ability: Ability
    seat: int  # the dungeon that it acts on
    user: int | None  # whose card it is; None for an opponent who is not named
    source: int = 0  # the card, if it is on the table
    room: int = 0  # the room that it is on
    trigger_room: int = 0  # the room in which its trigger happened
    targets: tuple[int, ...] | None = ()  # None until somebody says which
    hero: int = 0  # the one Hero that it is about
    spares: int = 0  # the Hero that had already gone in when it resolved
    since: int = 0  # cards from this identity on came to the table after it
    number: int | None = None
    treasure: Treasure | None = None
    option: int | None = None
    opponent: int | None = None  # the other player that it picks, or who pays for it
    taken: Hero | None = None  # the Hero that it picks from town or a score
    taken_card: Card | None = None  # the Item, room or boss that it picks
    implied: bool = False  # read off a line's marks, so other marks may already include it
    named: bool = False  # nobody declares it, but a use has given its choices or taken up its offer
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

    def is_same(self, other: "Effect") -> bool:
        """The same ability of the same card. The alternatives of a choice are one ability."""
        if self.source != other.source or self.card.id != other.card.id:
            return False
        # A Hero's ability is one, whoever uses it.
        if self.user != other.user and self.card.kind != "hero":
            return False
        return self.ability == other.ability or (self.ability.choice and other.ability.choice)
