"""Makes one ability of its parts: a moment, a price, a condition, and effects joined by "and" or "or"."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from bmref.core.cards.ability import Ability, within_sentence
from bmref.core.cards.effects import Instant
from bmref.core.own.phrases import Filled
from bmref.core.own.placing import NotTaught, by_choice, set_off

_PLURAL_AFTER_ONE = re.compile(r"( 1 .*?)(?:es|s)\b")
_STRICTEST_FIRST = ("here", "target", "inside", "waiting", "any", "town", None)


def ability_of(phrase: Filled) -> Ability:
    """As a room would have it."""
    ability = msgspec.convert(phrase.ability | {"effect": phrase.says}, Ability)
    return set_off(ability) if ability.declared else ability


def _values(leads: Sequence[Filled]) -> tuple[list[str], Ability]:
    """The fields that the leads give, and an ability that has them. Prices of different sorts add up."""
    given: dict[str, Any] = {}
    for lead in leads:
        more = lead.ability
        if "cost" in given and "cost" in more:
            earlier = given.pop("cost")
            more["cost"] = f"{earlier} and {'pay ' if 'coins' in more else ''}{more['cost']}"
        if "pays" in given and "pays" in more and not any(key in given["pays"] for key in more["pays"]):
            more["pays"] = given.pop("pays") | more["pays"]
        if any(key in given for key in more):
            raise NotTaught("Before the colon, give at most one moment, one condition and one price of each sort.")
        given |= more
    return list(given), msgspec.convert({"when": "always", "effect": ""} | given, Ability)


def led(ability: Ability, leads: Sequence[Filled]) -> Ability:
    """With the moment, limit and price that stand before the colon."""
    leads = [lead for lead in leads if "only_if" not in lead.ability]
    if not leads:
        return ability
    fields, values = _values(leads)
    if ability.triggers and "when" in fields:
        # Stored cards may have a second moment before these, which was always read back as the card's own.
        if ability.triggers[0].event not in ("discarded", "recovered"):
            raise NotTaught("That has a moment of its own. Leave out the one before the colon.")
        fields = [field for field in fields if field not in ("when", "on", "trigger")]
    if ability.cost and "cost" in fields:
        raise NotTaught("That has a price of its own. Leave out the one before the colon.")
    values = replace(values, does=ability.does, pays=replace(values.pays, any_coins=ability.pays.any_coins))
    ability = replace(ability, **{field: value for field, value in asdict(values).items() if field in fields})
    if not ability.triggers:
        return set_off(by_choice(ability))
    # An event sets it off, but nobody has to pay a price, or to do what is used by choice.
    chosen = "cost" in fields or any(not lead.ability for lead in leads)
    return set_off(replace(ability, optional=ability.optional or chosen))


def finished(ability: Ability, leads: Sequence[Filled]) -> Ability:
    """With what the leads add once for all its effects: a price that is itself an effect, and a condition."""
    _, values = _values(leads)
    ability = replace(ability, does=(*values.does, *ability.does))
    if values.only_if is None:
        return ability
    if ability.only_if or ability.given or any(verb.provided for verb in ability.does):
        raise NotTaught("That has a condition of its own. Leave out the one before the colon.")
    given = _PLURAL_AFTER_ONE.sub(r"\1", values.given or "")
    otherwise = " Otherwise none of it happens." if ". " in ability.effect else ""
    ability = replace(ability, effect=f"If {given}, {within_sentence(ability.effect)}{otherwise}")
    # What is always on, or is one act, looks at the table as it works. Anything else looks once, before it begins.
    if ability.ongoing or (len(ability.does) == 1 and isinstance(ability.does[0], Instant)):
        return replace(ability, does=tuple(replace(verb, provided=values.only_if) for verb in ability.does))
    return replace(ability, only_if=values.only_if, given=given)


def as_one_use(abilities: Sequence[Ability]) -> Ability:
    """Several effects that happen together. They share one target and one Hero."""
    aims = [ability.aim for ability in abilities if ability.acts_on_dungeon]
    apart = any(ability.choice or ability.optional != abilities[0].optional for ability in abilities)
    if apart or ("yours" in aims and "opponents" in aims):
        raise NotTaught("The oracle cannot join these into one use. Keep the one that matters most.")
    aim = "yours" if "yours" in aims or not aims else "opponents" if "opponents" in aims else "any"
    sentences = [_with_duration(ability) for ability in abilities]
    if any(other != aim for other in aims):
        sentences.append("All of it acts on " + ("your own dungeon." if aim == "yours" else "an opponent's dungeon."))
    for shared, field in (("room", "target"), ("Hero", "hero")):
        if sum(getattr(ability, field) is not None for ability in abilities) > 1:
            sentences.append(f"It is the same {shared} throughout.")
    joined: dict[str, object] = {
        "effect": " ".join(sentences),
        "does": tuple(verb for ability in abilities for verb in ability.does),
        "affects": tuple(dict.fromkeys(topic for ability in abilities for topic in ability.affects)),
        "hero": min((ability.hero for ability in abilities), key=_STRICTEST_FIRST.index),
        "aim": aim,
        "only_if": None,  # one part's condition must not stop the others, so it is assumed
    }
    parts = [asdict(ability) for ability in abilities]
    for field, default in asdict(Ability(abilities[0].when, "")).items():
        given = [part[field] for part in parts if part[field] != default]
        if field not in joined and given:
            if field == "when" or any(value != given[0] for value in given):
                raise NotTaught("These happen together, so they cannot have different targets or prices.")
            joined[field] = given[0]
    return replace(abilities[0], **joined)


def either(abilities: Sequence[Ability]) -> list[Ability]:
    """Alternatives, of which a use picks one by its `option`. They are one ability if only their effects differ."""
    shapes = [replace(ability, effect="", does=(), affects=(), duration=None) for ability in abilities]
    if abilities[0].ongoing or any(shape != shapes[0] for shape in shapes):
        return as_choices(abilities)
    one = as_one_use(abilities)
    does = tuple(replace(verb, option=n + 1) for n, ability in enumerate(abilities) for verb in ability.does)
    first, *others = [within_sentence(_with_duration(ability)).removesuffix(".") for ability in abilities]
    return [replace(one, does=does, effect=f"Pick one: {'; or '.join([first, *others])}.")]


def as_choices(abilities: Sequence[Ability]) -> list[Ability]:
    if not all(ability.declared for ability in abilities):
        raise NotTaught('With "or", write "use:" first. After a moment, both sides must have the same target.')
    if any(verb.option for ability in abilities for verb in ability.does):
        raise NotTaught('Part all the alternatives alike, by "; or".')
    return [replace(ability, choice=True) for ability in abilities]


def _with_duration(ability: Ability) -> str:
    """Said for each part, since the next may happen only once."""
    unsaid = ability.duration and "turn" not in ability.effect
    return f"{ability.effect.removesuffix('.')} until the end of the turn." if unsaid else ability.effect
