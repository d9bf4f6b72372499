"""What an ability does, as data: a few verbs, and the rooms, counts and events that they work with.

Goblin Armory is one verb and one choice of rooms:

    does = [{ verb = "add-damage", amount = 1, to = { where = "neighbours", type = "monster" } }]

docs/data.md has the other keys of an ability, and docs/engine.md says how to add a verb.
"""

from typing import Literal, get_args

from bmref.core import Value

Treasure = Literal["cleric", "fighter", "mage", "thief", "explorer"]
TREASURES: tuple[Treasure, ...] = get_args(Treasure)
RoomType = Literal["monster", "trap"]
# "here" is the card's own room or a miniboss's host; "event" is the room in which its trigger happened.
Where = Literal["all", "here", "others", "neighbours", "left", "right", "first", "last", "ends", "target", "event"]


class Rooms(Value, frozen=True, omit_defaults=True):
    """Some of a dungeon's active rooms. Every field that is given must hold."""

    where: Where = "all"
    type: RoomType | None = None
    advanced: bool | None = None
    icons: int = 0  # at least this many treasure icons
    treasure: Treasure | None = None
    miniboss: bool = False  # it hosts one
    stacked: bool = False  # it covers another room
    like_waiting: bool = False  # it shares a treasure with another Hero at the entrance
    deactivated: bool = False  # the deactivated rooms instead of the active ones
    many: int = 1  # how many of the first or last rooms, or how many a target picks; 0 picks all, in any order


HERE = Rooms("here")
# What is counted for the card's user. "-behind" is against the opponent who has most; "classes" are among their Souls.
PlayerCount = Literal[
    "soul", "wound", "score", "coin", "spell", "treasure-type", "lured", "classes", "rooms-destroyed",
    "rooms-behind", "souls-behind", "soul-gain-behind",
]  # fmt: skip
RoomCount = Literal["icon", "explorer-icon", "coin-here", "counter", "level", "printed-damage", "entered-here"]
HeroCount = Literal["printed-health", "health-left", "half-health", "health-behind", "epic", "entry", "waiting"]
# "number" is what a use gives after `with`; "used" is 1 once a use has named the ability. The rest are about the
# dungeon that it is aimed at: the Heroes that have entered it, its lead over the user, and the user's lead over it.
OtherCount = Literal["number", "used", "entered", "soul-lead", "minibosses-ahead"]
Count = Literal[PlayerCount, RoomCount, HeroCount, OtherCount] | Rooms
# "opponent" is one of the user's choosing, and "player" may also be the user.
Who = Literal["you", "opponent", "opponents", "player", "everyone"]
# Cards in a hand. "any" may be Spells or not; "same" is the card whose discard set the ability off.
Cards = Literal["spell", "room", "monster", "trap", "miniboss", "any", "same"]


class Condition(Value, frozen=True, omit_defaults=True):
    count: Count
    at_least: int = 0
    at_most: int | None = None


Happening = Literal[
    "built", "uncovered", "destroyed", "level-up", "miniboss-played", "cast", "item-used", "coins-gained",
    "hero-arrives", "hero-starts", "hero-enters", "hero-survives", "hero-would-die", "hero-dies", "hero-wounds",
    "hero-appears", "discarded", "recovered", "turn-ends", "turn-begins",
]  # fmt: skip


class Trigger(Value, frozen=True, omit_defaults=True):
    event: Happening
    whose: Literal["yours", "opponents", "any", "unsure"] = "yours"  # "unsure": the card does not say
    rooms: Rooms | None = None
    by_you: bool = False  # you did it, and not a Hero or an opponent
    monster: bool = False  # for "discarded": only a Monster room


class Cost(Value, frozen=True, omit_defaults=True):
    """The part of a price that the table can see, besides a fixed number of coins."""

    destroy: Rooms | None = None
    every: bool = False  # destroy all those rooms, not one of them
    spells: int = 0
    counters: int = 0
    any_coins: bool = False  # as many as the use names
    any_spells: bool = False
    discards: Cards | None = None  # besides `spells`


class Verb(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="verb"):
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


class HideTreasure(Verb, frozen=True, tag="hide-treasure"):
    """Heroes disregard the dungeon's icons of the type that its user picks."""

    picked: tuple[Treasure, ...] = TREASURES


class AddHealth(Measured, frozen=True, tag="add-health"):
    heroes: Literal["one", "waiting"] = "one"


class Skip(Verb, frozen=True, tag="skip"):
    to: Rooms


class Repeat(Verb, frozen=True, tag="repeat"):
    """Every Hero goes through the rooms twice."""

    to: Rooms


class Hold(Verb, frozen=True, tag="hold"):
    """No Hero enters the dungeon."""


class Toll(Verb, frozen=True, tag="toll"):
    """Each Spell of the dungeon's owner costs a coin, and is cancelled if it is not paid for."""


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
    like_hero: bool = False  # only one that shares a treasure with this Hero, in the turn that it comes to town


class ExtraBuild(Verb, frozen=True, tag="extra-build"):
    phase: Literal["build", "reveal", "adventure"]
    kind: Literal["room", "miniboss"] = "room"
    type: RoomType | None = None
    advanced: bool | None = None
    new_slot: bool = True
    who: Literal["you", "opponent"] = "you"  # whose dungeon it goes in
    temporary: bool = False  # it may be a sixth room, and all that its user builds from then on lasts only the turn


class FreePromotion(Verb, frozen=True, tag="free-promotion"):
    pass


class StartLevel(Verb, frozen=True, tag="start-level"):
    level: int


class LuredBy(Verb, frozen=True, tag="lured-by"):
    treasure: tuple[Treasure, ...] = ()
    count: Literal["soul", "wound", "score"] | None = None  # instead of treasure
    fewest: bool = False
    picked: tuple[Treasure, ...] = ()  # instead, one of these
    by: Literal["nobody", "players"] | None = None  # instead: it stays, or the players say where it goes


class KeepItems(Verb, frozen=True, tag="keep-items"):
    most: int = 1  # face up at a time
    blocks: bool = False  # each further Item comes face down


class AddScore(Verb, frozen=True, tag="add-score"):
    souls: int = 0
    wounds: int = 0


class DelayEnd(Verb, frozen=True, tag="delay-end"):
    ending: Literal["win", "loss"]


# Verbs that happen once, when their ability resolves.

Heroes = Literal["one", "inside", "waiting", "other", "all", "in-target"]  # "other" is one more who waits


class Hurt(Measured, frozen=True, tag="hurt"):
    heroes: Heroes = "one"


class Kill(Verb, frozen=True, tag="kill"):
    heroes: Heroes = "one"


class MoveHero(Verb, frozen=True, tag="move-hero"):
    to: Literal["first-room", "previous-room", "entrance", "town", "opponent", "away"]  # "away" is out of the game
    heroes: Heroes = "one"


class SkipNext(Measured, frozen=True, tag="skip-next"):
    pass


class Destroy(Verb, frozen=True, tag="destroy"):
    to: Rooms = HERE


class Deactivate(Verb, frozen=True, tag="deactivate"):
    to: Rooms = HERE


class Reactivate(Verb, frozen=True, tag="reactivate"):
    pass


class Lift(Verb, frozen=True, tag="lift"):
    """A covered room comes to the top of its stack."""

    to: Rooms


class Rearrange(Verb, frozen=True, tag="rearrange"):
    """The stacks take the order in which the use names them."""


class Unbuild(Verb, frozen=True, tag="unbuild"):
    """Every face-down room goes back to its owner's hand."""


class ForgoBuild(Verb, frozen=True, tag="forgo-build"):
    """It takes the place of its user's build."""


class Poach(Verb, frozen=True, tag="poach"):
    """The target's miniboss moves to its user's slot that the use numbers, for a coin a level to its owner."""


class CopyBoss(Verb, frozen=True, tag="copy-boss"):
    what: Literal["ability", "treasure"]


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


class HandCoins(Measured, frozen=True, tag="hand-coins"):
    """Coins pass between its user and an opponent."""

    to: Literal["you", "opponent"] = "you"


class SwapHoards(Verb, frozen=True, tag="swap-hoards"):
    pass


class Draw(Measured, frozen=True, tag="draw"):
    cards: Cards = "room"
    who: Who = "you"


class Recover(Measured, frozen=True, tag="recover"):
    """From the discard pile to its user's hand."""

    cards: Cards = "any"
    only: Rooms | None = None  # the sort of room, where the card asks more than `cards` says
    played: bool = False  # a Spell that its user has cast this turn


class Discard(Measured, frozen=True, tag="discard"):
    cards: Cards = "any"
    who: Who = "you"
    whole_hand: bool = False
    redraw: bool = False  # as many of each kind are drawn again
    shared: bool = False  # each Spell that an opponent holds too


class Steal(Measured, frozen=True, tag="steal"):
    cards: Cards = "any"
    who: Who = "opponent"


class TakeHero(Verb, frozen=True, tag="take-hero"):
    """One Hero, which the use names after `taking`, moves from town or from a score."""

    source: Literal["town", "souls", "wounds", "scored", "dead"]  # "dead" is the Hero whose death set it off
    to: Literal["entrance", "souls", "wounds", "away"] | None = (
        None  # None: it stays, and gives its Health as the number
    )
    who: Literal["you", "opponent"] = "you"  # whose score
    ordinary: bool = False  # it may not be an Epic Hero
    this_turn: bool = False  # it got through the dungeon this turn
    decks: bool = False  # it may come from a Hero deck instead


class Summon(TakeHero, frozen=True, tag="summon"):
    """A Hero in town goes to this dungeon's entrance."""

    source: Literal["town"] = "town"
    to: Literal["entrance"] = "entrance"


class Heal(TakeHero, frozen=True, tag="heal"):
    """A Wound becomes a Soul."""

    source: Literal["wounds"] = "wounds"
    to: Literal["souls"] = "souls"


class ScoreHero(Verb, frozen=True, tag="score-hero"):
    """A Hero from the decks becomes a Soul."""

    epic: bool = False


class TakeItem(Verb, frozen=True, tag="take-item"):
    """One Item, which the use names after `taking`, is turned over, claimed, put away, attached or copied."""

    to: Literal["over", "you", "away", "hero", "copy"]
    who: Literal["you", "opponents", "everyone", "hero"] = "you"  # "hero" is the one that set it off
    face: Literal["up", "down"] | None = None  # how it must lie
    town: bool = False  # or it is on a Hero in town


class Cancel(Verb, frozen=True, tag="cancel"):
    pass


class Nothing(Verb, frozen=True, tag="nothing"):
    """It changes nothing that the table holds or counts."""


Lasting = (
    AddDamage | DoubleDamage | NoDamage | AlsoTraps | AddTreasure | SetTreasure | DoubleTreasure | HideTreasure
    | AddHealth | Skip | Repeat | Hold | Toll | Silence | IgnoreText | Forbid | WaiveMatch | Bar | ExtraBuild
    | FreePromotion | StartLevel | LuredBy | KeepItems | AddScore | DelayEnd
)  # fmt: skip
# These leave every dungeon and its Heroes as they are.
OffTheDungeon = GainCoins | HandCoins | SwapHoards | Draw | Recover | Discard | Steal | TakeItem | Cancel | Nothing
Instant = (
    Hurt | Kill | MoveHero | SkipNext | Destroy | Deactivate | Reactivate | Lift | Rearrange | Unbuild | ForgoBuild
    | Poach | CopyBoss | Reverse | TakeBack | SetOff | AddTokens | TakeHero | Summon | Heal | ScoreHero | OffTheDungeon
)  # fmt: skip
AnyVerb = Lasting | Instant
