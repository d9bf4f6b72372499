"""Which abilities are in force. All others count as unused, since the line shows the table as it is."""

from collections.abc import Iterable, Iterator
from typing import Literal

from bmref.model import Value
from bmref.model.ability import Ability, Does, Effect, Question, Reach
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon, Stack
from bmref.oracle.verdict import Finding, assumed

Standing = Literal["modelled", "never in force", "not modelled"]
# The mark with which a line can show what an unmodelled ability did.
_MARKS: dict[Reach | None, tuple[str, str]] = {
    "deactivation": ("deactivated", "(deactivated) after the room"),
    "more-treasure": ("treasure", "(treasure: ...) after the room"),
    "less-treasure": ("treasure", "(treasure: ...) after the room"),
    "damage": ("damage", "(damage: +N) after the room"),
}


class Power(Value, frozen=True):
    """An ability on the table. `slot` is None for a boss, a Spell or a hero."""

    card: Card
    ability: Ability
    slot: int | None = None

    @property
    def quote(self) -> str:
        level = f", {self.ability.heading}" if self.ability.level else ""
        return f"{self.card.label}{level}: {self.ability.sentence}"


def can_be_in_force(card: Card, ability: Ability) -> bool:
    if ability.in_force is not None:
        return ability.in_force
    if ability.when in ("hero-enters", "hero-survives"):
        return not ability.optional
    return ability.when in ("always", "cast") and card.kind != "item"


def standing(card: Card, ability: Ability) -> Standing:
    if ability.bends:
        return "modelled"
    return "not modelled" if can_be_in_force(card, ability) else "never in force"


def stack_powers(stack: Stack, slot: int) -> Iterator[Power]:
    yield from (Power(stack.top, ability, slot) for ability in stack.top.abilities)
    if miniboss := stack.miniboss:
        revealed = (a for a in miniboss.card.abilities if (a.level or 1) <= miniboss.level)
        yield from (Power(miniboss.card, ability, slot) for ability in revealed)


def showing(dungeon: Dungeon) -> Iterator[Power]:
    """The abilities of active top rooms, of their minibosses' revealed levels, and of the boss."""
    for slot, stack in enumerate(dungeon.stacks, 1):
        if stack.active:
            yield from stack_powers(stack, slot)
    if boss := dungeon.boss:
        for ability in boss.card.abilities:
            if boss.leveled or not (ability.after_level_up or ability.when == "level-up"):
                yield Power(boss.card, ability)


def in_force(dungeon: Dungeon, others: Iterable[Card] = ()) -> list[Power]:
    """`others` are the Spells in effect and the hero in question."""
    powers = [*showing(dungeon), *(Power(card, ability) for card in others for ability in card.abilities)]
    return [power for power in powers if can_be_in_force(power.card, power.ability)]


def effects(powers: Iterable[Power], *does: Does) -> Iterator[tuple[Power, Effect]]:
    return ((power, effect) for power in powers for effect in power.ability.bends if effect.does in does)


def in_play(dungeon: Dungeon) -> Iterator[Card]:
    for stack in dungeon.stacks:
        if not stack.face_down:
            yield stack.top
        if stack.miniboss:
            yield stack.miniboss.card
    if dungeon.boss:
        yield dungeon.boss.card


def unmodelled(powers: Iterable[Power], question: Question) -> list[Power]:
    return [power for power in powers if question in power.ability.affects and not power.ability.bends]


def is_marked(power: Power, *dungeons: Dungeon) -> bool:
    """A line has the mark that shows what this ability did."""
    if power.ability.leaves_open not in _MARKS:
        return False
    field = _MARKS[power.ability.leaves_open][0]
    marked = [stack for d in dungeons for stack in d.stacks if getattr(stack, field) not in (None, False)]
    # On a room with a bonus that the line cannot show, a damage mark may stand for that alone.
    return any(field != "damage" or not has_unseen_bonus(stack.top) for stack in marked)


def has_unseen_bonus(room: Card) -> bool:
    return any(effect.unseen for ability in room.abilities for effect in ability.bends)


def unused(powers: Iterable[Power], question: Question, dungeon: Dungeon) -> Iterator[Finding]:
    """Names the abilities in view that count as unused, but could change the outcome."""
    for power in powers:
        ability = power.ability
        expired = ability.when == "built" and ability.duration and not (power.slot and dungeon.stack(power.slot).new)
        idle = not (can_be_in_force(power.card, ability) or ability.when == "from-hand" or expired)
        if idle and question in ability.affects:
            hint = "" if ability.declared else " If it has happened, show it with a mark."
            yield Finding("warning", None, f"Counted as unused: {power.quote}{hint}", power.card.id)


def not_modelled(power: Power, *dungeons: Dungeon) -> Finding:
    """Makes the verdict unclear by name, unless a line already shows what the ability did."""
    if is_marked(power, *dungeons):
        return assumed(f"the marks show all that {power.card.label} did")
    text = f"{power.quote} The oracle does not model this, so any other reason leaves it out."
    if mark := _MARKS.get(power.ability.leaves_open):
        text += f" Show what it did with {mark[1]}."
    return Finding("unmodelled", None, text, power.card.id, topic=power.card.label)
