"""The treasure that a room, a boss or a whole dungeon shows now."""

from collections.abc import Iterator

from bmref.core import Value
from bmref.core.cards.effects import TREASURES, AddTreasure, CopyBoss, DoubleTreasure, SetTreasure, Treasure
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.table.effect import Effect
from bmref.core.table.seat import Seat, Stack
from bmref.core.verdicts.findings import phrase, relies_on
from bmref.core.verdicts.messages import Message

Totals = dict[Treasure, int | None]


class Icons(Value, frozen=True):
    known: tuple[Treasure, ...] = ()  # one entry an icon
    unknown: tuple[str, ...] = ()  # the places whose own icons are unknown; they can only add
    effects: tuple[Effect, ...] = ()  # the abilities that changed the count


def room_icons(view: View, stack: Stack) -> Icons:
    """Doubling counts the room's own icons again, not those that other cards gave it."""
    if not stack.active:
        return Icons()
    own = stack.top.treasure if stack.treasure is None else stack.treasure
    added: list[tuple[Effect, tuple[Treasure, ...]]] = []
    changed: list[Effect] = []
    for effect in view.effects:
        if effect.implied and stack.treasure is not None:
            continue  # the mark includes it
        for _, setting in with_verb([effect], SetTreasure):
            if view.lies(stack, setting.to, effect):
                # Explorer is a type of treasure only in the game for five or six.
                own = tuple(icon for icon in setting.treasure if icon != "explorer" or view.table.game.seats_six)
                added = [(giver, icons) for giver, icons in added if giver.ability.ongoing]
                changed.append(effect)
        for _, adding in with_verb([effect], AddTreasure):
            if adding.to != "boss" and view.lies(stack, adding.to, effect):
                added.append((effect, _given(effect, adding)))
    for effect, doubling in view.in_force(DoubleTreasure):
        if view.lies(stack, doubling.to, effect):
            added.append((effect, own or ()))
    known = (*(own or ()), *(icon for _, icons in added for icon in icons))
    unknown = (phrase("slot", slot=stack.slot),) if own is None else ()
    return Icons(known, unknown, (*changed, *(effect for effect, _ in added)))


def _given(effect: Effect, verb: AddTreasure) -> tuple[Treasure, ...]:
    return (effect.treasure,) if verb.picked and effect.treasure else verb.treasure


def boss_icons(view: View, lasting: bool = False) -> Icons:
    """Icons that a dungeon gains as a whole are counted here, unless only the `lasting` ones are wanted.

    A boss's mark includes all that its own text gave.
    """
    boss = view.seat.boss
    marked = boss is not None and boss.treasure is not None
    own = () if boss is None else boss.treasure if marked else boss.card.treasure
    gains = [(effect, verb) for effect, verb in view.in_force(AddTreasure) if verb.to == "boss"]
    gains = [(effect, verb) for effect, verb in gains if (not marked if effect.ability.ongoing else not lasting)]
    known = (*(own or ()), *(icon for effect, verb in gains for icon in _given(effect, verb)))
    # A boss that has copied another's icons or text may have more icons than the line shows.
    copying = [] if marked else unknown_copies(view)
    unknown = own is None or copying or any(not _given(effect, verb) for effect, verb in gains)
    return Icons(known, (phrase("the-boss"),) if unknown else (), (*(effect for effect, _ in gains), *copying))


def unknown_copies(view: View) -> list[Effect]:
    """The Level Ups that have copied another boss, where nobody has said which."""
    boss = view.seat.boss
    if boss is None or not boss.leveled or not any(ability.has(CopyBoss) for ability in boss.card.abilities):
        return []
    copies = with_verb(view.showing, CopyBoss)
    return [effect for effect, verb in copies if (boss.copied if verb.what == "ability" else boss.treasure) is None]


def dungeon_icons(view: View) -> Icons:
    places = [*(room_icons(view, stack) for stack in view.active), boss_icons(view)]
    return Icons(
        tuple(icon for icons in places for icon in icons.known),
        tuple(place for icons in places for place in icons.unknown),
        tuple(effect for icons in places for effect in icons.effects),
    )


def totals(icons: Icons) -> Totals:
    """None where an unknown value hides the count."""
    return {treasure: None if icons.unknown else icons.known.count(treasure) for treasure in TREASURES}


def treasure_doubts(seat: Seat) -> Iterator[Message]:
    for stack in seat.stacks:
        if stack.active and stack.treasure is None:
            yield from relies_on(stack.top, "treasure")
    if seat.boss and seat.boss.treasure is None:
        yield from relies_on(seat.boss.card, "treasure")
