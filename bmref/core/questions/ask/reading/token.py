"""One piece of a question: a card, a player, a number, or a tag of data/sayings.toml."""

from collections.abc import Sequence

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.cards.effects import HERE, AnyVerb, Summon, Verb
from bmref.core.words import words

KINDS = ("ROOM", "MINIBOSS", "SPELL", "BOSS", "HERO", "ITEM")
PRONOUNS = ("he", "she", "they")


class Unread(Exception):
    """The question cannot be read in just one way, or says something that a ruling would not heed."""


def sure(condition: object) -> None:
    """No ruling, unless this holds."""
    if not condition:
        raise Unread


class Token:
    """A card's tag is its kind, and one that is not named ("a Trap room") has no `card`.

    Its marks are what is said of it: owner, level, side, state, slot, sort, health and so on.
    """

    def __init__(self, tagged: str, word: str = "", card: Card | None = None) -> None:
        self.tag, _, self.value = tagged.partition("=")
        self.word = word  # the stem of its first word
        self.is_passive = False  # "countered" and "counterable" have the stem of "counter"
        self.card = card
        self.marks: dict[str, str] = {}

    @property
    def owner(self) -> str:
        """ "me", a pronoun, "other", or a name. A name at the remembered table starts with @."""
        return self.marks.get("owner", "")

    @property
    def sorts(self) -> list[str]:
        return self.marks.get("sort", "").split()

    @property
    def abilities(self) -> list[Ability]:
        """Those that it has at its level, or on the side that is meant."""
        level, side = int(self.marks.get("level", 3)), self.marks.get("side")
        every = self.card.abilities if self.card else ()
        return [ability for ability in every if (ability.level or 0) <= level and side in (None, ability.side)]

    def has(self, *verbs: type[Verb]) -> bool:
        return any(ability.has(*verbs) for ability in self.abilities)

    @property
    def effects(self) -> list[AnyVerb]:
        return [effect for ability in self.abilities for effect in ability.does]

    def may_be_used_to(self, verb: type[Verb]) -> bool:
        """It does this when a player chooses to use it, and not by itself."""
        return any(ability.declared and ability.has(verb) for ability in self.abilities)

    def waits_for(self, *events: str) -> bool:
        return any(trigger.event in events for ability in self.abilities for trigger in ability.triggers)

    @property
    def is_declared(self) -> bool:
        """A player chooses when to use it."""
        return not self.is_on_hero and any(ability.declared for ability in self.abilities)

    @property
    def is_aimed(self) -> bool:
        """Its user picks a room for it, as its target or its price."""
        return any(ability.target or ability.pays.destroy not in (None, HERE) for ability in self.abilities)

    @property
    def picks_a_hero(self) -> bool:
        """One in a dungeon, at an entrance or in town."""
        return bool(self.abilities) and all(each.hero or each.has(Summon) for each in self.abilities[-1:])

    @property
    def is_on_hero(self) -> bool:
        """It is a Hero with an ability, or an Item that a Hero carries."""
        return self.marks.get("side") == "hero" or (self.tag == "HERO" and bool(self.abilities))

    @property
    def is_played_from_hand(self) -> bool:
        return any(ability.when in ("cast", "from-hand") for ability in self.abilities)

    @property
    def is_a_room_used_from_hand(self) -> bool:
        return self.tag == "ROOM" and self.is_played_from_hand

    @property
    def kills(self) -> bool:
        """It kills outright, rather than by damage."""
        said = [word for ability in self.abilities for word in words(ability.effect)]
        return not self.is_on_hero and ("kill" in said or "killing" in said)


def having(tokens: Sequence[Token], *tags: str) -> list[Token]:
    return [token for token in tokens if token.tag in tags]


def without(tokens: Sequence[Token], *tags: str) -> list[Token]:
    return [token for token in tokens if token.tag not in tags]


def may_be_one(player: str, other: str) -> bool:
    """ "Dave", "he" and "my friend" may be one player, but "Dave" and "Sue" are two. Nothing said fits anyone."""
    if player == other or not (player and other):
        return True
    return "me" not in (player, other) and any(each in (*PRONOUNS, "other") for each in (player, other))


def seated(tokens: Sequence[Token]) -> list[str]:
    """The players at the remembered table whom these tokens name."""
    players = [token.value if token.tag == "WHO" else token.owner for token in tokens]
    return list(dict.fromkeys(player[1:] for player in players if player.startswith("@")))
