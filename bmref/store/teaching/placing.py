"""Fits an ability to the card, or the miniboss's level, that is taught it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import fields, replace

from bmref.model import Value
from bmref.model.ability import Ability
from bmref.model.card import CardFacts, Kind
from bmref.model.effects import Lasting, Rooms, WaiveMatch
from bmref.store.check_effects import FROM_OWN_ROOM, effect_faults

Level = Literal[1, 2, 3]
_CHOSEN = ("always", "activated", "cast", "from-hand")  # no event sets these off
_ROOMS_ONLY = ("built", "uncovered", "built-or-uncovered", "from-hand")
_STRICTEST_FIRST = ("here", "target", "inside", "waiting", "any", None)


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
    lasts = any(isinstance(effect, Lasting) for effect in ability.does)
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
    ability = replace(
        ability,
        level=place.level,
        after_level_up=kind == "boss" and ability.when != "level-up",
        effect=worded(ability.effect, kind),
        cost=ability.cost and worded(ability.cost, kind),
        trigger=ability.trigger and worded(ability.trigger, kind),
    )
    if kind in ("boss", "spell") and _needs_own_room(ability):
        raise NotTaught(
            f'A {kind} is in no room. Say where, as in "+1 damage to all trap rooms", "+3 damage to a room", '
            '"+1 thief to the dungeon" or "kill a hero".'
        )
    if any(effect_faults(CardFacts("", "", kind, abilities=(ability,)), ability)):
        raise NotTaught(f"The oracle cannot give that to a {kind}.")
    return ability


def worded(text: str, kind: Kind) -> str:
    """A miniboss speaks of its host, and a room of itself."""
    for of_room, of_miniboss in (("this room", "the host room"), ("This room", "The host room")):
        text = text.replace(of_room, of_miniboss) if kind == "miniboss" else text.replace(of_miniboss, of_room)
    return text


def _needs_own_room(ability: Ability) -> bool:
    places = [
        ability.hero, ability.target, ability.pays.destroy, *(trigger.rooms for trigger in ability.triggers),
        *(getattr(effect, key, None) for effect in ability.does for key in ("to", "where")),
    ]  # fmt: skip
    return any((place.where if isinstance(place, Rooms) else place) in FROM_OWN_ROOM for place in places)


def as_one_use(abilities: Sequence[Ability]) -> Ability:
    """Several effects that happen together. They share one target and one Hero."""
    aims = {ability.aim for ability in abilities if ability.acts_on_dungeon}
    if any(ability.choice or ability.optional for ability in abilities) or aims >= {"yours", "opponents"}:
        raise NotTaught("The oracle cannot join these into one use. Keep the one that matters most.")
    aim = "yours" if "yours" in aims or not aims else "opponents" if "opponents" in aims else "any"
    sentences = [_with_duration(ability) for ability in abilities]
    if len(aims) > 1:
        sentences.append("All of it acts on " + ("your own dungeon." if aim == "yours" else "an opponent's dungeon."))
    joined: dict[str, object] = {
        "effect": " ".join(sentences),
        "does": tuple(effect for ability in abilities for effect in ability.does),
        "affects": tuple(dict.fromkeys(topic for ability in abilities for topic in ability.affects)),
        "hero": min((ability.hero for ability in abilities), key=_STRICTEST_FIRST.index),
        "aim": aim,
    }
    for field in fields(Ability):
        given = {getattr(ability, field.name) for ability in abilities} - {field.default}
        if field.name not in joined and given:
            if len(given) > 1:
                raise NotTaught("These happen together, so they cannot have different targets or prices.")
            joined[field.name] = given.pop()
    return replace(abilities[0], **joined)


def _with_duration(ability: Ability) -> str:
    """Said for each part, since the next may happen only once."""
    unsaid = ability.duration and "turn" not in ability.effect
    return f"{ability.effect.removesuffix('.')} until the end of the turn." if unsaid else ability.effect
