"""The treasure that a room, a boss or a whole dungeon shows now."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bmref.model import Value
from bmref.model.ability import TREASURES, Treasure
from bmref.model.dungeon import Dungeon
from bmref.oracle.force import Power, effects, in_force, is_marked, unmodelled
from bmref.oracle.verdict import Finding, relies_on

Totals = dict[Treasure, int | None]


class Icons(Value, frozen=True):
    known: Counter[Treasure]
    unknown: tuple[str, ...] = ()  # the places whose own icons are unknown; they can only add
    powers: tuple[Power, ...] = ()  # the abilities that changed the count


def icons_at(dungeon: Dungeon, slot: int | None) -> Icons:
    """The icons of one slot, or with None of the boss."""
    holder = dungeon.boss if slot is None else dungeon.stack(slot)
    if holder is None or (slot is not None and not dungeon.stack(slot).active):
        return Icons(Counter())
    card = dungeon.stack(slot).top if slot is not None else dungeon.boss and dungeon.boss.card
    own = card.treasure if card and holder.treasure is None else holder.treasure
    # A boss's mark is its whole treasure; on a room, a miniboss's grant is still added.
    settled = slot is None and holder.treasure is not None
    here = [] if settled else [power for power in in_force(dungeon) if power.slot == slot]
    changes = list(effects(here, "double-treasure", "add-treasure", "copy-treasure"))
    known = Counter(own)
    for _, effect in changes:
        known.update(own if effect.does == "double-treasure" else effect.treasure)
    place = "the boss" if slot is None else f"slot {slot}"
    unknown = own is None or any(effects(here, "copy-treasure"))  # the line does not show what was copied
    return Icons(known, (place,) if unknown else (), tuple(power for power, _ in changes))


def dungeon_icons(dungeon: Dungeon) -> Icons:
    places = [icons_at(dungeon, slot) for slot in (*dungeon.slots, None)]
    return Icons(
        sum((icons.known for icons in places), Counter()),
        tuple(place for icons in places for place in icons.unknown),
        tuple(power for icons in places for power in icons.powers),
    )


def totals(icons: Icons, powers: Iterable[Power], *dungeons: Dungeon) -> Totals:
    """None where an unknown value hides the count, or an unmodelled ability that no line marks."""
    hidden = icons.unknown or not all(is_marked(power, *dungeons) for power in unmodelled(powers, "bait"))
    return {treasure: None if hidden else icons.known[treasure] for treasure in TREASURES}


def treasure_doubts(dungeon: Dungeon) -> Iterator[Finding]:
    for stack in dungeon.stacks:
        if stack.active and stack.treasure is None:
            yield from relies_on(stack.top, "treasure")
    if dungeon.boss and dungeon.boss.treasure is None:
        yield from relies_on(dungeon.boss.card, "treasure")
