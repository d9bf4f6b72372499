"""Cards. An unknown or variable value is None, never 0 or False."""

import re
from typing import Literal, get_args

import msgspec

from bmref.core import Value
from bmref.core.cards.ability import LEVELS, Ability, OpenPhase, Treasure
from bmref.core.cards.rules import Ruling
from bmref.core.words import listing, name_key

Kind = Literal["boss", "miniboss", "room", "spell", "hero", "item"]
KINDS: tuple[Kind, ...] = get_args(Kind)
RoomType = Literal["monster", "trap"]
ROOM_TYPES: tuple[RoomType, ...] = get_args(RoomType)
# Limits on what is typed. Whatever an import takes, a look-up and the dungeon line must take too.
MAX_NAME = 200
MAX_ICONS = 20
MAX_NAME_WORDS = 10  # the longest name that is looked for inside a query or a question
# The base set is numbered BMA001 and on in one printing, and BMR001 and on in another.
OTHER_LETTERS = {"BMA": "BMR"}

# The values that each kind of card has, and must either give or list as unknown.
STATS: dict[Kind, tuple[str, ...]] = {
    "boss": ("treasure", "xp"),
    "miniboss": (),
    "room": ("treasure", "room_type", "advanced", "damage"),
    "spell": ("phases",),
    "hero": ("treasure", "health", "epic"),
    "item": ("treasure",),
}
LEVEL_COSTS = {
    1: "1 coin at the reveal",
    2: "1 coin to promote",
    3: "1 more coin to promote; using it resets the miniboss to Level One",
}
FIELD_NAMES = {
    "id": "number",
    "xp": "XP",
    "room_type": "room type",
    "min_players": "player icon",
    "explorer": "explorer symbol",
    "advanced": "Advanced",
}


class CardFacts(Value, frozen=True, omit_defaults=True):
    """A card as data/cards gives it."""

    id: str
    name: str
    kind: Kind
    subtitle: str | None = None
    name_language: Literal["en", "pl"] = "en"
    aliases: tuple[str, ...] = ()
    likely_aliases: tuple[str, ...] = ()  # Polish names that were matched to it by their meaning alone
    copies: int | None = None
    in_box: bool = True
    treasure: tuple[Treasure, ...] | None = None
    explorer: bool | None = None
    room_type: RoomType | None = None
    advanced: bool | None = None
    damage: int | None = None
    variable_damage: bool = False
    xp: int | None = None
    phases: tuple[OpenPhase, ...] | None = None
    health: int | None = None
    epic: bool | None = None
    hero_type: Literal["dark", "hybrid"] | None = None
    star: bool | None = None
    min_players: int | None = None
    sources: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    doubt: str | None = None
    abilities: tuple[Ability, ...] = msgspec.field(default=(), name="ability")
    note: str | None = None  # how another edition of the card differs


class Card(CardFacts, frozen=True):
    """A card with all that the database knows of it. A stand-in has no id."""

    set: str = ""
    rulings: tuple[Ruling, ...] = ()
    text: str | None = None  # text and the three levels: printed wording that the user entered
    level1: str | None = None
    level2: str | None = None
    level3: str | None = None
    effect: str | None = None  # effect and the three after it: what the user says that it does, as they wrote it
    effect1: str | None = None
    effect2: str | None = None
    effect3: str | None = None
    taught: bool = False  # some of its abilities come from those
    untaught: tuple[int, ...] = ()  # the levels of a partly known miniboss that the oracle cannot read
    mine: tuple[str, ...] = ()  # the fields that the user entered; with "id", the whole card
    agreed: tuple[str, ...] = ()  # those that they entered too, but that the data now has, as after a contribution
    former_name: str | None = None  # the built-in name, where the user changed it
    namesake: bool = False  # another card goes by this name

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.namesake else self.name

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *self.likely_aliases, *filter(None, [self.former_name]))

    @property
    def numbers(self) -> tuple[str, ...]:
        """Its id, and its number in a printing that has other letters."""
        letters, digits = self.id[:3], self.id[3:]
        if letters in OTHER_LETTERS and digits.isdigit():
            return (self.id, OTHER_LETTERS[letters] + digits)
        return (self.id,)

    @property
    def late_number(self) -> str | None:
        """Its id never changes, so a printed number that is learnt later is an alias. The latest counts."""
        return collector_number(self.set, *reversed(self.aliases)) if self.id.startswith(f"{self.set}-") else None

    @property
    def other_names(self) -> list[str]:
        return [alias for alias in self.aliases if not (self.late_number and collector_number(self.set, alias))]

    @property
    def name_keys(self) -> dict[str, tuple[str, str]]:
        """Each key that finds it, with the name and its sort. A hero also goes by its name up to the comma."""
        short = [name.partition(",")[0] for name in self.names if self.kind == "hero"]
        keys: dict[str, tuple[str, str]] = {}
        for sort, names in (("name", self.names), ("number", self.numbers), ("short", short)):
            for name in names:
                keys.setdefault(name_key(name), (name, sort))
        return keys

    @property
    def type_line(self) -> str:
        """What sort of card it is: Advanced Trap Room, Epic Hybrid Hero."""
        parts = (self.advanced and "advanced", self.epic and "epic", self.room_type, self.hero_type, self.kind)
        return " ".join(part.capitalize() for part in parts if part)

    @property
    def printed(self) -> dict[str, str]:
        """The user's printed wording, by heading."""
        texts = {"": self.text, LEVELS[1]: self.level1, LEVELS[2]: self.level2, LEVELS[3]: self.level3}
        return {heading: text for heading, text in texts.items() if text}

    @property
    def texts(self) -> list[str]:
        """What a search of its text looks through."""
        return [*(ability.sentence for ability in self.abilities), *self.printed.values()]

    @property
    def summary(self) -> str:
        """All its abilities and printed wording in one run of text, each under its heading."""
        parts = [*((ability.heading, ability.sentence) for ability in self.abilities), *self.printed.items()]
        return " ".join(f"{heading}. {text}" if heading else text for heading, text in parts)

    @property
    def stats(self) -> dict[str, str]:
        """The values of its kind, in words, each with any doubt or mark of the user's."""
        values = {
            "treasure": icons(self.treasure),
            "damage": "set by its ability" if self.variable_damage else self.damage,
            "xp": self.xp,
            "health": self.health,
            "phases": " or ".join(map(str.capitalize, self.phases)) if self.phases else None,
            "min_players": "any (star)" if self.star else self.min_players and f"{self.min_players} or more",
            "copies": self.copies,
        }
        shown = (*STATS[self.kind], *["min_players"] * (self.kind == "hero"), "copies")
        labels = {"xp": "XP", "min_players": "Players"}
        return {
            labels.get(field, field.capitalize()): f"{'unknown' if value is None else value}{self.caveat(field)}"
            for field, value in values.items()
            if field in shown
        }

    def caveat(self, field: str) -> str:
        if field in self.mine and "id" not in self.mine:
            return " (yours)"
        return " (unconfirmed)" if field in self.unconfirmed else ""

    @property
    def doubts(self) -> list[str]:
        """What is unknown, unconfirmed, the user's own or different in another edition, as sentences."""
        entered = "this whole card" if "id" in self.mine else listing(map(field_name, self.mine))
        unconfirmed = self.unconfirmed and f"Unconfirmed: {listing(map(field_name, self.unconfirmed))}."
        unknown = [field_name(field) for field in self.unknown if not (field == "number" and self.late_number)]
        sentences = (
            self.mine and f"Yours: you entered {entered}.",
            self.former_name and f"Built in as {self.former_name}.",
            f"Unknown: {listing(unknown)}." if unknown else "",
            " ".join(filter(None, (unconfirmed or "", self.doubt))),
            self.name_language == "pl" and "The name is the Polish printed one; no source gives the English.",
            *(f"Its Polish name is likely {name}, matched by meaning alone." for name in self.likely_aliases),
            self.note,
        )
        return [sentence for sentence in sentences if sentence]

    @property
    def unsourced_ability(self) -> bool:
        """It has an ability that the oracle cannot read: an unknown one, or the user's own wording."""
        if self.taught:
            return bool(self.untaught)
        known_in_part = self.kind == "miniboss" and bool(self.abilities)
        return bool(self.printed) or (bool(self.untaught) if known_in_part else "ability" in self.unknown)

    def at_level(self, level: int) -> "Card":
        """A miniboss as it shows: a level that is still hidden needs no effect yet."""
        if not self.untaught:
            return self
        return msgspec.structs.replace(self, untaught=tuple(shown for shown in self.untaught if shown <= level))


def collector_number(set_code: str, *names: str) -> str | None:
    """The first of these that is a number of this set, as the data writes it: VOV012 for vov-12."""
    for name in names:
        if name.upper().startswith(set_code) and (digits := re.fullmatch("[ -]?([0-9]{1,3})", name[len(set_code) :])):
            return set_code + f"00{digits[1]}"[-3:]
    return None


def field_name(field: str) -> str:
    return FIELD_NAMES.get(field, field)


def icons(treasure: tuple[Treasure, ...] | None) -> str:
    """Treasure in words: cleric ×2, mage."""
    if not treasure:
        return "unknown" if treasure is None else "none"
    return ", ".join(f"{t} ×{n}" if (n := treasure.count(t)) > 1 else t for t in dict.fromkeys(treasure))
