"""A card's ability, and the closed vocabulary in which it says how it bends a rule."""

from typing import Literal, get_args

from bmref.model import Value
from bmref.model.words import listing

Treasure = Literal["cleric", "fighter", "mage", "thief", "explorer"]
TREASURES: tuple[Treasure, ...] = get_args(Treasure)
OpenPhase = Literal["build", "adventure"]
OPEN_PHASES: tuple[OpenPhase, ...] = get_args(OpenPhase)
Question = Literal["build", "promote", "timing", "bait", "damage", "score", "coins"]
When = Literal[
    "always", "level-up", "built", "built-or-uncovered", "uncovered", "hero-enters", "hero-dies",
    "hero-survives", "triggered", "activated", "from-hand", "cast",
]  # fmt: skip
Does = Literal[
    "add-treasure", "double-treasure", "copy-treasure", "lured-by", "waive-match", "bar", "extra-build",
    "free-promotion", "start-level", "add-souls", "cancel", "add-damage", "double-damage", "zero-damage",
    "monsters-are-traps", "send-back", "destroy", "skip", "ignore-room-text", "ignore-hero-text", "add-health",
]  # fmt: skip
Reach = Literal["deactivation", "room-text", "more-treasure", "less-treasure", "damage", "room-building", "spells"]
LEVELS = {1: "Level One", 2: "Level Two", 3: "Level Three"}


class Effect(Value, frozen=True):
    """One way in which an ability bends a rule. docs/data.md lists the vocabulary."""

    does: Does
    what: Literal["room", "monster", "trap", "advanced", "miniboss"] = "room"
    # "here" is this room or a miniboss's host; "itself" is this card while it is being built.
    where: Literal["here", "itself", "neighbours", "left", "right", "last", "others", "stacks", "all"] = "here"
    treasure: tuple[Treasure, ...] = ()
    amount: int = 0
    phase: OpenPhase | None = None
    per: Literal["monster-room", "icon", "explorer-icon", "unseen"] | None = None
    provided: Literal["other-explorer-room", "epic-hero", "half-health", "unseen"] | None = None
    unseen: str | None = None  # what it turns on, where the dungeon line cannot show that
    unless: str | None = None  # an opponent's way to switch it off, taken as unused

    @property
    def counts_icons(self) -> bool:
        return self.per in ("icon", "explorer-icon") or self.provided == "other-explorer-room"


class Ability(Value, frozen=True):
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
    affects: tuple[Question, ...] = ()
    bends: tuple[Effect, ...] = ()
    leaves_open: Reach | None = None  # all that an ability with no `bends` can change
    in_force: bool | None = None  # only where `kind` and `when` give the wrong answer
    destroys: Literal["room", "monster"] | None = None  # the cost needs another such room

    def does(self, does: Does) -> bool:
        return any(effect.does == does for effect in self.bends)

    @property
    def declared(self) -> bool:
        """Its owner chooses to use it in an open window. A cancel is declared in answer to a Spell."""
        return self.when in ("activated", "from-hand") or (self.when == "triggered" and self.does("cancel"))

    @property
    def heading(self) -> str:
        if self.level:
            return LEVELS[self.level]
        if self.side:
            return f"{self.side.capitalize()} ability"
        return "Choose one" if self.choice else ""

    @property
    def sentence(self) -> str:
        """The effect with its moment, price and limits, as one readable whole."""
        lead = [
            "once you have levelled up" if self.after_level_up else "",
            self.moment,
            "once a turn" if self.limit else "",
            f"in the {listing(map(str.capitalize, self.phases), 'or')} phase" if self.phases else "",
            self._price(),
        ]
        if self.trigger and self.phases:
            lead[3] = ""  # the trigger already names the phase
        text = ", ".join(filter(None, lead))
        effect = self.effect
        if self.duration and "turn" not in effect.split(";")[0]:
            effect = f"{effect.removesuffix('.')} (until the end of the turn)."
        return f"{text[0].upper()}{text[1:]}: {effect}" if text else effect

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

    def _price(self) -> str:
        chosen = self.optional or self.when in ("activated", "from-hand")
        if not self.cost:
            return "if you choose" if chosen and "may" not in self.effect.split() else ""
        if self.cost.startswith("an opponent"):
            return f"if {self.cost}"
        price = f"pay {self.cost}" if self.cost.startswith(("any ", *"0123456789")) else self.cost
        return f"you may {price}" if chosen else price
