"""A room's damage, and how it adds up. What is unknown is carried as the least and the most that it could be."""

import math
from collections.abc import Iterator

from bmref.model import Value
from bmref.model.ability import Effect
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.oracle.build_facts import is_kind
from bmref.oracle.force import Power, effects, has_unseen_bonus
from bmref.oracle.treasure import icons_at


class Span(Value, frozen=True):
    low: float
    high: float

    @classmethod
    def of(cls, value: int | bool | None) -> "Span":
        """A number; or a condition, as 1 or 0, where None could be either."""
        return cls(0, 1) if value is None else cls(value, value)

    def __add__(self, other: "Span") -> "Span":
        return Span(self.low + other.low, self.high + other.high)

    def __mul__(self, other: "Span") -> "Span":
        products = [a * b if a and b else 0 for a in (self.low, self.high) for b in (other.low, other.high)]
        return Span(min(products), max(products))

    @property
    def exact(self) -> int | None:
        return int(self.low) if self.low == self.high else None


NOTHING, ANY = Span(0, 0), Span(0, math.inf)


class Share(Value, frozen=True):
    """One part of a room's damage."""

    label: str
    span: Span
    power: Power | None = None
    unknown: str = ""  # what it turns on, if the span is not exact


class Visit(Value, frozen=True):
    """A hero about to enter a room."""

    dungeon: Dungeon
    slot: int
    powers: list[Power]  # in force, and applying to this hero
    hero: Card | None
    half_dead: bool | None
    survived: list[Power]  # this room's abilities that the hero has already set off
    deaf: bool  # room text does not apply to this hero


def damage_of(shares: list[Share]) -> Span:
    total = sum((share.span for share in shares), NOTHING)
    return Span(max(total.low, 0), max(total.high, 0))


def room_damage(visit: Visit) -> list[Share]:
    """Shares that add up to the damage, which is never below zero."""
    stack = visit.dungeon.stack(visit.slot)
    if not stack.active:
        return [Share("deactivated", NOTHING)]
    for power, _ in effects(visit.survived, "zero-damage"):
        return [Share(f"{power.card.label}, once survived", NOTHING, power)]
    shares = [*_own(visit), *(share for share in _bonuses(visit) if share.span != NOTHING)]
    if (most := sum(share.span.high for share in shares)) < 0:
        shares.append(Share("never below 0", Span(-most, -most)))
    for power, effect in effects(visit.powers, "double-damage"):
        if power.slot == visit.slot and (doubled := _provided(effect, visit)) != NOTHING:
            unknown = _unknown(effect, visit) if doubled.exact is None else ""
            shares.append(Share(f"{power.card.label}, doubled", damage_of(shares) * doubled, power, unknown))
    return shares


def _own(visit: Visit) -> Iterator[Share]:
    stack = visit.dungeon.stack(visit.slot)
    room, mark = stack.top, stack.damage
    if mark is None or mark.added:
        if room.damage is not None or room.variable_damage:
            yield Share("yours" if "damage" in room.mine else "printed", Span.of(room.damage or 0))
        else:
            yield Share("printed", ANY, unknown=f"the damage of slot {visit.slot}")
    if mark and visit.deaf and has_unseen_bonus(room):
        unknown = f"how much of slot {visit.slot}'s mark is its own text, which this Hero ignores"
        yield Share("marked", Span(-math.inf, math.inf), unknown=unknown)
    elif mark:
        yield Share("marked", Span.of(mark.amount))


def _bonuses(visit: Visit) -> Iterator[Share]:
    stack = visit.dungeon.stack(visit.slot)
    standing = [power for power in visit.powers if power.ability.when == "always"]
    for power, effect in effects([*standing, *visit.survived], "add-damage"):
        replaced = stack.damage and not stack.damage.added and stack.top.variable_damage and power.card is stack.top
        reaches = power in visit.survived or _reaches(effect, power, visit)
        if reaches and not (replaced and power.slot == visit.slot):
            span = Span.of(effect.amount) * _fits(effect, visit) * _times(effect, visit) * _provided(effect, visit)
            yield Share(power.card.label, span, power, _unknown(effect, visit))


def last_room(dungeon: Dungeon) -> int | None:
    """A deactivated room is not counted, so the one before it is the last."""
    return max((slot for slot in dungeon.slots if dungeon.stack(slot).active), default=None)


def _reaches(effect: Effect, power: Power, visit: Visit) -> bool:
    slot, source = visit.slot, power.slot or 0
    return {
        "here": slot == source,
        "neighbours": abs(slot - source) == 1,
        "left": slot == source - 1,
        "right": slot == source + 1,
        "last": slot == last_room(visit.dungeon),
        "others": slot != source,
        "all": True,
    }[effect.where]


def _fits(effect: Effect, visit: Visit) -> Span:
    if effect.what == "trap" and any(effects(visit.powers, "monsters-are-traps")):
        return Span.of(True)
    return Span.of(is_kind(visit.dungeon.stack(visit.slot).top, effect.what))


def _times(effect: Effect, visit: Visit) -> Span:
    dungeon = visit.dungeon
    if effect.per == "monster-room":
        return sum((Span.of(is_kind(s.top, "monster")) for s in dungeon.stacks if s.active), NOTHING)
    if effect.per in ("icon", "explorer-icon"):
        icons = icons_at(dungeon, visit.slot)
        known = icons.known.total() if effect.per == "icon" else icons.known["explorer"]
        return Span(known, math.inf if icons.unknown else known)
    if effect.per == "unseen":
        return NOTHING if dungeon.stack(visit.slot).damage else ANY
    return Span.of(1)


def _provided(effect: Effect, visit: Visit) -> Span:
    if effect.provided == "other-explorer-room":
        others = [icons_at(visit.dungeon, slot) for slot in visit.dungeon.slots if slot != visit.slot]
        found = any(icons.known["explorer"] for icons in others)
        return Span.of(found or (None if any(icons.unknown for icons in others) else False))
    epic = visit.hero.epic if visit.hero else None
    known = {None: True, "epic-hero": epic, "half-health": visit.half_dead, "unseen": None}[effect.provided]
    # A (damage: ...) mark stands for a bonus that the line cannot show.
    return NOTHING if known is None and visit.dungeon.stack(visit.slot).damage else Span.of(known)


def _unknown(effect: Effect, visit: Visit) -> str:
    if effect.unseen:
        return effect.unseen
    if _fits(effect, visit).exact is None:
        return f"what kind of room slot {visit.slot} is"
    return {
        "monster-room": "how many of your rooms are Monster rooms",
        "icon": f"the treasure of slot {visit.slot}",
        "explorer-icon": f"the treasure of slot {visit.slot}",
        "other-explorer-room": "whether another room has an explorer icon",
        "epic-hero": "whether the Hero is Epic",
        "half-health": "whether the Hero has lost half its Health",
    }.get(effect.per or effect.provided or "", "")
