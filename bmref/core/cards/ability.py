"""A card's ability: its wording, and its cost, target and effects as the oracle reads them."""

import re
from typing import Literal, get_args

from bmref.core import Value
from bmref.core.cards.effects import (
    HERE,
    AddDamage,
    AnyVerb,
    Cancel,
    Condition,
    Cost,
    HandCoins,
    OffTheDungeon,
    Rooms,
    Trigger,
    Verb,
)
from bmref.core.cards.effects import TREASURES as TREASURES
from bmref.core.cards.effects import Treasure as Treasure
from bmref.core.words import listing

OpenPhase = Literal["build", "adventure"]
OPEN_PHASES: tuple[OpenPhase, ...] = get_args(OpenPhase)
Topic = Literal["build", "promote", "timing", "bait", "damage", "score", "coins"]
When = Literal[
    "always", "level-up", "built", "built-or-uncovered", "uncovered", "hero-enters", "hero-dies",
    "hero-survives", "triggered", "activated", "from-hand", "cast",
]  # fmt: skip
LEVELS = {1: "Level One", 2: "Level Two", 3: "Level Three"}
TAUGHT_MARK = "(Your effect.)"
_TRIGGERS: dict[When, tuple[Trigger, ...]] = {
    "level-up": (Trigger("level-up"),),
    "built": (Trigger("built", rooms=HERE),),
    "uncovered": (Trigger("uncovered", rooms=HERE),),
    "built-or-uncovered": (Trigger("built", rooms=HERE), Trigger("uncovered", rooms=HERE)),
    "hero-enters": (Trigger("hero-enters", rooms=HERE),),
    "hero-dies": (Trigger("hero-dies", rooms=HERE),),
    "hero-survives": (Trigger("hero-survives", rooms=HERE),),
}
# An effect that tells its player to do something, perhaps on a condition, can follow "you may" or "to".
_ORDER = (
    r"(?P<condition>(?:if [^,]+, )?)(?P<rest>(?:attach|build|cancel|deactivate|destroy|discard|draw|fetch|flip|gain"
    r"|heal|kill|look|move|name|pick|promote|put|reactivate|remove|return|send|swap|take|trigger|turn|use) .*)"
)
_CAPITALISED = ("Advanced", "Epic", "Hero", "Item", "Monster", "Room", "Soul", "Spell", "Trap", "Wound")


class Ability(Value, frozen=True, omit_defaults=True):
    when: When
    effect: str
    level: Literal[1, 2, 3] | None = None
    side: Literal["hero", "boss"] | None = None
    after_level_up: bool = False
    trigger: str | None = None
    cost: str | None = None
    coins: int | None = None
    limit: Literal["once-per-turn"] | None = None
    phases: tuple[OpenPhase, ...] | None = None
    duration: Literal["turn"] | None = None
    optional: bool = False
    choice: bool = False
    affects: tuple[Topic, ...] = ()
    # The rest is for the oracle. An ability that `does` nothing is not modelled.
    does: tuple[AnyVerb, ...] = ()
    on: tuple[Trigger, ...] = ()  # what sets it off, where `when` does not say
    pays: Cost = Cost()
    aim: Literal["yours", "opponents", "any"] = "yours"  # whose dungeon it may be aimed at
    target: Rooms | None = None
    each: bool = False  # it acts on every opponent's dungeon, and each picks their own target unless it is optional
    hero: Literal["here", "target", "inside", "waiting", "any", "town"] | None = None  # where its Hero must be
    needs: Condition | None = None  # a condition on what it is aimed at
    only_if: Condition | None = None  # if this is not met as it is used, it does nothing
    given: str | None = None  # its condition in words, which is assumed where the table cannot see it
    number: str | None = None  # what the number is that it leaves open
    die: bool = False  # that number is one roll of a die
    from_entrance: bool = False  # a Hero's or an Item's text that works while the Hero is still waiting
    permanent: bool = False  # a Level Up or a Spell that lasts for the rest of the game
    taught: bool = False  # the card's owner gave it, and no source

    def has(self, *verbs: type[Verb]) -> bool:
        return any(isinstance(verb, verbs) for verb in self.does)

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        return self.on or _TRIGGERS.get(self.when, ())

    @property
    def ongoing(self) -> bool:
        """It works for as long as its text does, with no use or trigger."""
        return self.when == "always" and not self.on

    @property
    def acts_on_dungeon(self) -> bool:
        """It does more than cancel, or move coins, Items and cards in hand."""
        return not all(isinstance(verb, OffTheDungeon) for verb in self.does)

    @property
    def is_paid_by_opponents(self) -> bool:
        return self.ongoing and self.has(HandCoins)

    @property
    def needs_hero_inside(self) -> bool:
        return self.hero in ("here", "target", "inside")

    @property
    def declared(self) -> bool:
        """A player chooses to use it in an open window, as with a Spell."""
        if self.when == "triggered":
            return self.has(Cancel) or self.hero == "waiting"
        return self.when in ("activated", "from-hand", "cast")

    @property
    def sets_damage(self) -> bool:
        """It gives its own room's damage, where none is printed."""
        counted = (isinstance(e, AddDamage) and e.to == HERE and e.per is not None and e.amount > 0 for e in self.does)
        return self.ongoing and any(counted)

    @property
    def heading(self) -> str:
        if self.level:
            return LEVELS[self.level]
        if self.side:
            return f"{self.side.capitalize()} ability"
        return "Choose one" if self.choice else ""

    @property
    def sentence(self) -> str:
        """The effect with its moment, price and limits, as one readable whole. An owner's says so."""
        return f"{self.restated} {TAUGHT_MARK}" if self.taught else self.restated

    @property
    def restated(self) -> str:
        lead = [
            "once you have levelled up" if self.after_level_up else "",
            self.moment,
            "once a turn" if self.limit else "",
            # A trigger already names its phase.
            f"in the {listing(map(str.capitalize, self.phases), 'or')} phase"
            if self.phases and not self.trigger
            else "",
        ]
        effect = _for_the_turn(self.effect) if self.duration else self.effect
        text = ", ".join(filter(None, [*lead, self._priced(within_sentence(effect))]))
        return text[:1].upper() + text[1:]

    @property
    def moment(self) -> str:
        if self.trigger:
            if self.trigger == "end of turn":
                return "at the end of the turn"
            return self.trigger if self.trigger.startswith("once") else f"when {self.trigger}"
        room = "the host room" if self.level else "this room"
        return {
            "level-up": "when you level up",
            "built": "when you build this room",
            "built-or-uncovered": "when this room is built or uncovered",
            "uncovered": "when this room is uncovered",
            "hero-enters": f"when a Hero enters {room}",
            "hero-dies": f"when a Hero dies in {room}",
            "hero-survives": f"when a Hero survives {room}",
            "from-hand": "from your hand",
        }.get(self.when, "")

    def _priced(self, effect: str) -> str:
        """With its cost, and a "you may" if it is a choice."""
        chosen = self.optional or self.when in ("activated", "from-hand")
        order = re.match(_ORDER, effect)
        if not self.cost:
            if not chosen or "may" in effect.split():
                return effect
            if order:
                return f"{order['condition']}you may {order['rest']}"
            return f"{'when you use it' if self.when == 'activated' else 'if you choose'}, {effect}"
        if self.cost.startswith("an opponent"):
            return f"if {self.cost}, {effect}"
        price = f"pay {self.cost}" if self.cost.startswith(("any ", *"0123456789")) else self.cost
        price = f"you may {price}" if chosen else price
        if order and not order["condition"]:
            return f"{price} to {effect}"
        return f"{price}. {'If you do,' if chosen else 'Then'} {effect.removeprefix('in addition, ')}"


def _for_the_turn(effect: str) -> str:
    """The duration follows the first clause, unless that only picks what the rest acts on."""
    first, semicolon, rest = effect.removesuffix(".").partition(";")
    if "turn" in first:
        return effect
    if first.startswith(("Pick ", "Name ")):
        return f"{first}{semicolon}{rest} (until the end of the turn)."
    return f"{first} (until the end of the turn){semicolon}{rest}."


def within_sentence(text: str) -> str:
    """With a small first letter, unless it starts with one of the game's capitalised words."""
    return text if text.startswith(_CAPITALISED) else text[:1].lower() + text[1:]
