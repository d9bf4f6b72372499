"""What an ability does, as data: a few verbs, and the rooms, counts and events that they work with.

Goblin Armory is one verb and one choice of rooms:

    does = [{ verb = "add-damage", amount = 1, to = { where = "neighbours", type = "monster" } }]

docs/engine.md lists the verbs, and docs/data.md the other keys of an ability.
"""

from typing import Literal, get_args

from bmref.model import Value

Treasure = Literal["cleric", "fighter", "mage", "thief", "explorer"]
TREASURES: tuple[Treasure, ...] = get_args(Treasure)
RoomType = Literal["monster", "trap"]
# "here" is the card's own room or a miniboss's host; "event" is the room in which its trigger happened.
Where = Literal["all", "here", "others", "neighbours", "left", "right", "first", "last", "ends", "target", "event"]


class Rooms(Value, frozen=True):
    """Some of a dungeon's active rooms. Every field that is given must hold."""

    where: Where = "all"
    type: RoomType | None = None
    advanced: bool | None = None
    icons: int = 0  # at least this many treasure icons
    treasure: Treasure | None = None
    miniboss: bool = False  # it hosts one
    stacked: bool = False  # it covers another room
    deactivated: bool = False  # the deactivated rooms instead of the active ones
    many: int = 1  # how many of the first or last rooms, or how many a target picks


HERE = Rooms("here")
PlayerCount = Literal["soul", "wound", "score", "coin", "spell", "treasure-type"]
RoomCount = Literal["icon", "explorer-icon", "coin-here", "counter", "level", "printed-damage"]
HeroCount = Literal["printed-health", "health-left", "half-health", "epic", "entry", "waiting"]
# "number" is what a use gives after `with`; "used" is 1 once a use has named the ability;
# "soul-lead" is how many more Souls this dungeon's player has than the card's user.
Count = Literal[PlayerCount, RoomCount, HeroCount, "number", "used", "soul-lead"] | Rooms


class Condition(Value, frozen=True):
    count: Count
    at_least: int = 0
    at_most: int | None = None


Happening = Literal[
    "built", "uncovered", "destroyed", "level-up", "miniboss-played", "cast", "item-used", "coins-gained",
    "hero-arrives", "hero-starts", "hero-enters", "hero-survives", "hero-would-die", "hero-dies", "hero-wounds",
    "turn-ends", "turn-begins",
]  # fmt: skip


class Trigger(Value, frozen=True):
    event: Happening
    whose: Literal["yours", "opponents", "any", "unsure"] = "yours"  # "unsure": the card does not say
    rooms: Rooms | None = None
    by_you: bool = False  # you did it, and not a Hero or an opponent


class Cost(Value, frozen=True):
    """The part of a price that the table can see, besides a fixed number of coins."""

    destroy: Rooms | None = None
    every: bool = False  # destroy all those rooms, not one of them
    spells: int = 0
    counters: int = 0
    any_coins: bool = False  # as many as the use names
    any_spells: bool = False


class Verb(Value, frozen=True, kw_only=True, tag_field="verb"):
    provided: Condition | None = None
    option: int | None = None  # it belongs to one of the ability's alternatives


class Measured(Verb, frozen=True, kw_only=True):
    """Its size is `amount`, or `amount` for each thing that `per` counts."""

    amount: int = 1
    per: Count | None = None


# Verbs that last. They are read while their ability is in force.


class AddDamage(Measured, frozen=True, tag="add-damage"):
    to: Rooms = HERE


class DoubleDamage(Verb, frozen=True, tag="double-damage"):
    to: Rooms = HERE


class NoDamage(Verb, frozen=True, tag="no-damage"):
    to: Rooms = HERE


class AlsoTraps(Verb, frozen=True, tag="also-traps"):
    """Monster rooms count as Trap rooms too."""


class AddTreasure(Verb, frozen=True, tag="add-treasure"):
    treasure: tuple[Treasure, ...] = ()
    picked: tuple[Treasure, ...] = ()  # instead, one of these
    to: Literal["here", "target", "all", "boss"] = "here"


class SetTreasure(Verb, frozen=True, tag="set-treasure"):
    treasure: tuple[Treasure, ...] = ()
    to: Literal["here", "target", "all"] = "target"


class DoubleTreasure(Verb, frozen=True, tag="double-treasure"):
    to: Literal["here", "target", "all"] = "here"


class AddHealth(Measured, frozen=True, tag="add-health"):
    heroes: Literal["one", "waiting"] = "one"


class Skip(Verb, frozen=True, tag="skip"):
    to: Rooms


class Silence(Verb, frozen=True, tag="silence"):
    """The rooms lose their ability text."""

    to: Literal["target", "all"] = "target"


class IgnoreText(Verb, frozen=True, tag="ignore-text"):
    """That text does not apply to Heroes. A "boost" is a room's text that changes other rooms' damage."""

    of: Literal["rooms", "boosts", "dungeon", "heroes"]


class Forbid(Verb, frozen=True, tag="forbid"):
    what: Literal["your-spells", "all-spells", "spells-on-it", "room-abilities"]


class WaiveMatch(Verb, frozen=True, tag="waive-match"):
    to: Literal["here", "itself", "all"] = "here"  # "itself" is this card, while it is being built


class Bar(Verb, frozen=True, tag="bar"):
    """Such a room may not be built there."""

    where: Literal["here", "neighbours", "your-dungeon", "every-dungeon"] = "here"
    type: RoomType | None = None
    advanced: bool | None = None


class ExtraBuild(Verb, frozen=True, tag="extra-build"):
    phase: Literal["build", "reveal", "adventure"]
    kind: Literal["room", "miniboss"] = "room"
    type: RoomType | None = None
    advanced: bool | None = None
    new_slot: bool = True


class FreePromotion(Verb, frozen=True, tag="free-promotion"):
    pass


class StartLevel(Verb, frozen=True, tag="start-level"):
    level: int


class LuredBy(Verb, frozen=True, tag="lured-by"):
    treasure: tuple[Treasure, ...] = ()
    count: Literal["soul", "wound", "score"] | None = None  # instead of treasure
    fewest: bool = False


class Summon(Verb, frozen=True, tag="summon"):
    """A Hero in town goes to this dungeon, or stays, whatever the treasure."""

    stays: bool = False
    ordinary: bool = False  # it may not be an Epic Hero


class AddScore(Verb, frozen=True, tag="add-score"):
    souls: int = 0
    wounds: int = 0


class DelayEnd(Verb, frozen=True, tag="delay-end"):
    ending: Literal["win", "loss"]


# Verbs that happen once, when their ability resolves.

Heroes = Literal["one", "waiting", "all", "in-target"]


class Hurt(Measured, frozen=True, tag="hurt"):
    heroes: Heroes = "one"


class Kill(Verb, frozen=True, tag="kill"):
    heroes: Heroes = "one"


class MoveHero(Verb, frozen=True, tag="move-hero"):
    to: Literal["first-room", "previous-room", "entrance", "town", "away"]
    heroes: Heroes = "one"


class SkipNext(Measured, frozen=True, tag="skip-next"):
    pass


class Destroy(Verb, frozen=True, tag="destroy"):
    to: Rooms = HERE


class Deactivate(Verb, frozen=True, tag="deactivate"):
    to: Rooms = HERE


class Reverse(Verb, frozen=True, tag="reverse"):
    """The stacks change places, last to first. For two, that is a swap."""

    to: Rooms


class TakeBack(Verb, frozen=True, tag="take-back"):
    """The card goes back to its owner's hand."""

    kind: Literal["room", "miniboss"]
    to: Rooms


class SetOff(Verb, frozen=True, tag="set-off"):
    """The rooms' own abilities fire as if this had just happened to them."""

    events: tuple[Literal["built", "uncovered"], ...]
    to: Rooms


class AddTokens(Measured, frozen=True, tag="add-tokens"):
    token: Literal["counter", "coin"] = "counter"
    to: Rooms = HERE


class GainCoins(Measured, frozen=True, tag="gain-coins"):
    pass


class Heal(Verb, frozen=True, tag="heal"):
    """An ordinary Wound becomes a Soul."""


class Cancel(Verb, frozen=True, tag="cancel"):
    pass


class Outside(Verb, frozen=True, tag="outside"):
    """It happens in hands, decks or other places that the table does not hold.

    "build" puts a card into another dungeon, and "unbuild" takes back this turn's rooms. The players record those.
    """

    what: Literal["draw", "discard", "recover", "steal", "score", "coins", "items", "build", "unbuild", "nothing"]


Lasting = (
    AddDamage | DoubleDamage | NoDamage | AlsoTraps | AddTreasure | SetTreasure | DoubleTreasure | AddHealth | Skip
    | Silence | IgnoreText | Forbid | WaiveMatch | Bar | ExtraBuild | FreePromotion | StartLevel | LuredBy | Summon
    | AddScore | DelayEnd
)  # fmt: skip
Instant = (
    Hurt | Kill | MoveHero | SkipNext | Destroy | Deactivate | Reverse | TakeBack | SetOff | AddTokens | GainCoins
    | Heal | Cancel | Outside
)  # fmt: skip
Effect = Lasting | Instant
