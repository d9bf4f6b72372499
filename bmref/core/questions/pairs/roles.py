"""The parts that a card can play in a scene: one for each way to use each ability, and one as a bare card."""

from typing import TypeVar

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import OPEN_PHASES, Ability
from bmref.core.cards.card import Card
from bmref.core.cards.effects import HERE, Rooms
from bmref.core.questions.pairs.values import Piece

V = TypeVar("V", bound=verbs.Verb)
NO_ABILITY = Ability("always", "")
ANY_ROOM = Rooms()
_MEDDLING = (
    verbs.Deactivate, verbs.TakeBack, verbs.Reverse, verbs.Rearrange, verbs.Lift, verbs.Poach, verbs.ExtraBuild,
    verbs.MoveHero, verbs.Kill, verbs.SkipNext, verbs.Hold, verbs.Discard, verbs.Steal, verbs.TakeItem, verbs.Cancel,
    verbs.Toll, verbs.CopyBoss,
)  # fmt: skip


class Role(Value, frozen=True):
    piece: Piece
    ability: Ability = NO_ABILITY
    option: int | None = None

    @property
    def card(self) -> Card:
        return self.piece.card

    @property
    def bare(self) -> bool:
        return self.ability is NO_ABILITY

    @property
    def label(self) -> str:
        if self.piece.second:
            return f"a second {self.card.label.removeprefix('The ')}"
        return self.card.label if self.card.id else f"the {self.card.name.removeprefix('the ')}"

    @property
    def name(self) -> str:
        """As in a sentence: Spike's Level Two, a Hero's Goblin Suit."""
        if self.ability.side == "hero":
            return f"a Hero's {self.label.removeprefix('The ')}"
        return f"{self.label}'s {self.ability.heading}" if self.ability.level or self.ability.side else self.label

    @property
    def way(self) -> str:
        """The name, with which of its alternatives is meant."""
        return f"{self.name} (option {self.option})" if self.option else self.name

    @property
    def used(self) -> str:
        return "cast" if self.card.kind == "spell" else "used"

    @property
    def does(self) -> list[verbs.AnyVerb]:
        return [effect for effect in self.ability.does if effect.option in (None, self.option)]

    def has(self, *kinds: type[verbs.Verb]) -> bool:
        return any(isinstance(effect, kinds) for effect in self.does)

    def each(self, kind: type[V]) -> list[V]:
        return [effect for effect in self.does if isinstance(effect, kind)]

    @property
    def events(self) -> list[str]:
        return [trigger.event for trigger in self.ability.triggers]

    @property
    def on_hero(self) -> bool:
        """It comes into the dungeon with a Hero."""
        return self.card.kind == "hero" or (self.card.kind == "item" and self.ability.side != "boss")

    @property
    def in_room(self) -> bool:
        return self.card.kind in ("room", "miniboss") and self.ability.when != "from-hand"

    @property
    def phases(self) -> tuple[str, ...]:
        """Those in which a player may use it."""
        if self.ability.needs_hero_inside:
            return ("adventure",)
        return self.ability.phases or self.card.phases or OPEN_PHASES

    @property
    def hidden(self) -> bool:
        """The miniboss was given with too low a level for this ability."""
        return (self.ability.level or 0) > (self.piece.level or 3)

    @property
    def shielding_level(self) -> int:
        """The level at which this miniboss switches off Heroes' text, if it is showing by now. Otherwise 0."""
        level = next((ability.level or 0 for ability in self.card.abilities if ability.has(verbs.IgnoreText)), 0)
        return level if level <= (self.piece.level or self.ability.level or 1) else 0

    @property
    def at_turns_edge(self) -> bool:
        return any(event.startswith("turn-") for event in self.events)

    @property
    def rooms(self) -> Rooms:
        """The rooms that it acts on. For an ability that waits for something to happen to a room, those."""
        ability = self.ability
        if ability.hero == "here":
            return HERE
        if ability.target:
            return ability.target
        watched = next((trigger.rooms for trigger in ability.triggers if trigger.rooms), ANY_ROOM)
        for effect in self.does:
            to = getattr(effect, "to", None)
            if isinstance(to, Rooms) and getattr(effect, "per", None) == "explorer-icon":
                return replace(to, treasure="explorer")
            if isinstance(to, Rooms):
                return watched if to.where == "event" else to
            if to == "here":
                return HERE
        return ANY_ROOM

    @property
    def given_up(self) -> Rooms | None:
        """The other rooms that its user may destroy to pay for it."""
        rooms = self.ability.pays.destroy
        return None if rooms is None or rooms.where == "here" else rooms

    @property
    def destroys(self) -> Rooms | None:
        """The rooms that it destroys, as its price or its effect."""
        return self.ability.pays.destroy or (self.rooms if self.has(verbs.Destroy) else None)

    @property
    def counts(self) -> list[verbs.Count]:
        """What its size and its conditions turn on."""
        sizes = [effect.per for effect in self.each(verbs.Measured) if effect.per]
        return [*sizes, *(condition.count for condition in self.conditions)]

    @property
    def counted_rooms(self) -> list[Rooms]:
        return [count for count in self.counts if isinstance(count, Rooms)]

    @property
    def proviso(self) -> str:
        """The end of a sentence, if it works only on a condition."""
        if self.ability.given:
            return f", if {self.ability.given}"
        is_open = any(condition.count not in ("used", "number") for condition in self.conditions)
        return ", if its condition is met" if is_open else ""

    @property
    def conditions(self) -> list[verbs.Condition]:
        return [
            found
            for found in (self.ability.needs, self.ability.only_if, *(effect.provided for effect in self.does))
            if found
        ]

    @property
    def changes_damage(self) -> bool:
        counters = any(effect.token == "counter" for effect in self.each(verbs.AddTokens))
        return counters or self.has(verbs.AddDamage, verbs.DoubleDamage, verbs.NoDamage)

    @property
    def sends_back(self) -> bool:
        return any(e.to in ("previous-room", "first-room") for e in self.each(verbs.MoveHero))

    @property
    def boosts_uncovered(self) -> bool:
        return self.changes_damage and "destroyed" in self.events

    @property
    def meddles(self) -> bool:
        """It moves, removes or adds cards, so it may bear on another in ways that no one scene shows."""
        return self.destroys not in (None, HERE) or self.has(*_MEDDLING)

    @property
    def changes_own_damage(self) -> bool:
        return self.changes_damage and not self.reaches_others

    @property
    def changes_treasure(self) -> bool:
        """Icons that a dungeon gains as a whole belong to no card."""
        kinds = (verbs.AddTreasure, verbs.SetTreasure, verbs.DoubleTreasure)
        return self.has(verbs.HideTreasure) or any(isinstance(e, kinds) and e.to != "boss" for e in self.does)

    @property
    def reaches_others(self) -> bool:
        """It can act on a room that is another card. A miniboss's own room is one."""
        return self.rooms.where != "here" or self.card.kind == "miniboss"


def roles_of(piece: Piece) -> list[Role]:
    """The further parts of a Spell go with its first."""
    card, roles, choices = piece.card, [Role(piece)], 0
    for place, ability in enumerate(card.abilities):
        if piece.side not in (None, ability.side) or not ability.does:
            continue
        if ability.choice:
            choices += 1
            roles.append(Role(piece, ability, choices))
        elif card.kind != "spell" or place == 0:
            options = sorted({effect.option for effect in ability.does if effect.option})
            roles += [Role(piece, ability, option) for option in options] or [Role(piece, ability)]
    return roles


def misfit(rooms: Rooms, card: Card) -> bool:
    """As printed, the card is surely no such room."""
    if card.kind != "room":
        return False
    if rooms.type and card.room_type not in (None, rooms.type):
        return True
    if rooms.advanced is not None and card.advanced not in (None, rooms.advanced):
        return True
    icons = card.treasure
    return icons is not None and (len(icons) < rooms.icons or rooms.treasure not in (None, *icons))


def both(one: Rooms, other: Rooms) -> Rooms | None:
    """A room of both sorts, if there can be one."""
    if (one.type and other.type not in (None, one.type)) or {one.advanced, other.advanced} == {True, False}:
        return None
    return replace(
        one,
        type=one.type or other.type,
        advanced=one.advanced or other.advanced,
        icons=max(one.icons, other.icons),
        treasure=one.treasure or other.treasure,
        miniboss=one.miniboss or other.miniboss,
    )
