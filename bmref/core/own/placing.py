"""Fits an ability to the card, or the miniboss's level, that is taught it."""

from typing import Literal

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import CardFacts, Kind
from bmref.core.cards.check_effects import FROM_OWN_ROOM, effect_faults
from bmref.core.cards.effects import ExtraBuild, GainCoins, HandCoins, Lasting, MoveHero, Rooms, WaiveMatch

Level = Literal[1, 2, 3]
_CHOSEN = ("always", "activated", "cast", "from-hand")  # no event sets these off
_ROOMS_ONLY = ("built", "uncovered", "built-or-uncovered", "from-hand")


class NotTaught(ValueError):
    """The message is the mend."""


class Place(Value, frozen=True):
    kind: Kind
    level: Level | None = None

    @property
    def is_one_use(self) -> bool:
        """A Spell and a Level Three are used by choice, and all that they do happens at once."""
        return self.kind == "spell" or self.level == 3


def by_choice(ability: Ability) -> Ability:
    return set_off(replace(ability, when="activated")) if ability.when == "always" and not ability.on else ability


def set_off(ability: Ability) -> Ability:
    """What lasts, once it has been used or triggered, lasts the turn."""
    lasts = any(isinstance(verb, Lasting) and not isinstance(verb, ExtraBuild) for verb in ability.does)
    return replace(ability, duration="turn") if lasts else ability


def placed(ability: Ability, place: Place) -> Ability:
    """The ability as a card of this kind would have it."""
    kind = place.kind
    if place.is_one_use:
        if ability.when not in _CHOSEN or ability.on:
            raise NotTaught("A Spell or a Level Three is used by choice, so nothing else can set it off.")
        ability = by_choice(ability)
    if kind == "spell":
        cost = None if ability.when == "from-hand" else ability.cost
        ability = replace(ability, when="cast", cost=cost, limit=None, phases=None)
    elif ability.when == "cast":
        ability = replace(ability, when="activated")
    if ability.when == "level-up" and kind != "boss":
        raise NotTaught("Only a boss levels up.")
    builds_itself = any(isinstance(effect, WaiveMatch) and effect.to == "itself" for effect in ability.does)
    if (ability.when in _ROOMS_ONLY or builds_itself) and kind != "room":
        raise NotTaught("Only a room can do that.")
    return replace(
        ability,
        level=place.level,
        after_level_up=kind == "boss" and ability.when != "level-up",
        effect=worded(ability.effect, kind),
        cost=ability.cost and worded(ability.cost, kind),
        trigger=ability.trigger and worded(ability.trigger, kind),
    )


def checked(ability: Ability, kind: Kind) -> Ability:
    """Refuses what the oracle would pass over or misread."""
    if kind in ("boss", "spell") and _needs_own_room(ability):
        raise NotTaught(
            f'A {kind} is in no room. Say where, as in "+1 damage to all trap rooms", "+3 damage to a room", '
            '"+1 thief to the dungeon" or "kill a hero".'
        )
    if ability.when == "from-hand" and _needs_own_room(ability):
        raise NotTaught('A card in your hand is in no room. Say where, as in "+3 damage to a room".')
    if _sets_itself_off(ability):
        raise NotTaught('That would set itself off for ever. Add "once a turn" or "if it is the first time".')
    if any(effect_faults(CardFacts("", "", kind, abilities=(ability,)), ability)):
        raise NotTaught(f"The oracle cannot give that to a {kind}.")
    return ability


def worded(text: str, kind: Kind) -> str:
    """A miniboss speaks of its host, and a room of itself."""
    for of_room, of_miniboss in (("this room", "the host room"), ("This room", "The host room")):
        text = text.replace(of_room, of_miniboss) if kind == "miniboss" else text.replace(of_miniboss, of_room)
    return text


def _sets_itself_off(ability: Ability) -> bool:
    conditions = [ability.only_if, *(verb.provided for verb in ability.does)]
    if ability.limit or ability.optional or any(condition and condition.count == "entry" for condition in conditions):
        return False
    events = [trigger.event for trigger in ability.triggers]
    sends_back = any(isinstance(verb, MoveHero) and verb.to.endswith("room") for verb in ability.does)
    return ("hero-enters" in events and sends_back) or ("coins-gained" in events and ability.has(GainCoins, HandCoins))


def _needs_own_room(ability: Ability) -> bool:
    places = [
        ability.hero, ability.target, ability.pays.destroy, *(trigger.rooms for trigger in ability.triggers),
        *(getattr(verb, key, None) for verb in ability.does for key in ("to", "where")),
    ]  # fmt: skip
    return any((place.where if isinstance(place, Rooms) else place) in FROM_OWN_ROOM for place in places)
