"""Which rooms an effect means. None stands for "perhaps", where a room's type or treasure is unknown."""

from bmref.core.cards.card import Card
from bmref.core.cards.effects import AddTreasure, AlsoTraps, DoubleTreasure, Rooms, RoomType, SetTreasure
from bmref.core.play.dungeon.treasure import room_icons
from bmref.core.play.dungeon.view import View
from bmref.core.play.unknowns.span import all_hold
from bmref.core.table.effect import Effect
from bmref.core.table.seat import Stack


def select(view: View, rooms: Rooms, effect: Effect) -> list[tuple[Stack, bool | None]]:
    """The stacks that are or may be meant, from the entrance to the boss, each with whether it surely is."""
    stacks = [stack for stack in view.seat.stacks if stack.deactivated] if rooms.deactivated else view.active
    placed = [(stack, fits(view, stack, rooms)) for stack in stacks if view.lies(stack, rooms.where, effect)]
    found: list[tuple[Stack, bool | None]] = [(stack, sure) for stack, sure in placed if sure is not False]
    if rooms.where == "first":
        return _leading(found, rooms.many)
    if rooms.where == "last":
        return _leading(found[::-1], rooms.many)[::-1]
    if rooms.where == "ends":
        return found[:1] + found[1:][-1:]
    return found


def _leading(found: list[tuple[Stack, bool | None]], many: int) -> list[tuple[Stack, bool | None]]:
    """The first few. A room that follows a doubtful one may be among them or not."""
    chosen: list[tuple[Stack, bool | None]] = []
    certain = 0
    for place, (stack, sure) in enumerate(found):
        if certain < many:
            chosen.append((stack, sure if place < many else None))
        if sure:
            certain += 1
    return chosen


def reaches(view: View, rooms: Rooms, effect: Effect, stack: Stack) -> bool | None:
    if not view.lies(stack, rooms.where, effect):
        return False
    return next((sure for found, sure in select(view, rooms, effect) if found.slot == stack.slot), False)


def fits(view: View, stack: Stack, rooms: Rooms) -> bool | None:
    """Whether it is such a room, wherever it lies."""
    wanted_type = None if rooms.type == "trap" and view.in_force(AlsoTraps) else rooms.type
    conditions = [is_such(stack.top, wanted_type, rooms.advanced)]
    if rooms.miniboss:
        conditions.append(stack.miniboss is not None)
    if rooms.stacked:
        conditions.append(len(stack.rooms) > 1)
    if rooms.like_waiting:
        conditions.append(_is_like_waiting(view, stack))
    if rooms.icons or rooms.treasure:
        icons = room_icons(view, stack)
        shown = len(icons.known) >= rooms.icons and (rooms.treasure is None or rooms.treasure in icons.known)
        conditions.append(None if icons.unknown and not shown else shown)
    return all_hold(conditions)


def _is_like_waiting(view: View, stack: Stack) -> bool | None:
    icons = room_icons(view, stack)
    treasures = [hero.card.treasure for hero in view.waiting if hero.card]
    if any(icon in icons.known for treasure in treasures for icon in treasure or ()):
        return True
    return None if treasures and (icons.unknown or None in treasures) else False


def is_such(card: Card, room_type: RoomType | None, advanced: bool | None) -> bool | None:
    """Whether a Room card is of this type and rank, as printed."""
    conditions: list[bool | None] = []
    if room_type is not None:
        conditions.append(None if card.room_type is None else card.room_type == room_type)
    if advanced is not None:
        conditions.append(None if card.advanced is None else card.advanced == advanced)
    return all_hold(conditions)


def fields_read(rooms: Rooms) -> list[str]:
    """The values of a card on which it turns whether the card is such a room."""
    tested = {"room_type": rooms.type is not None, "advanced": rooms.advanced is not None}
    tested["treasure"] = bool(rooms.icons or rooms.treasure)
    return [field for field, is_tested in tested.items() if is_tested]


def altering(view: View) -> list[Card]:
    """The cards that change a room's type or icons, and so which rooms other effects mean."""
    verbs = (AlsoTraps, AddTreasure, SetTreasure, DoubleTreasure)
    return [effect.card for effect in view.effects if effect.ability.has(*verbs)]


def describe(rooms: Rooms) -> str:
    """Such a room in words: Advanced Trap room."""
    rank = {True: "Advanced", False: "ordinary", None: ""}[rooms.advanced]
    words = [rank, (rooms.type or "").capitalize(), "room", "with a miniboss" if rooms.miniboss else ""]
    words.append("that covers another" if rooms.stacked else "")
    return " ".join(word for word in words if word)
