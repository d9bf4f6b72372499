"""Which rooms an effect means. None stands for "perhaps", where a room's type or treasure is unknown."""

from bmref.engine.span import all_hold
from bmref.engine.treasure import room_icons
from bmref.engine.view import View
from bmref.model.card import Card
from bmref.model.effects import AddTreasure, AlsoTraps, DoubleTreasure, Rooms, RoomType, SetTreasure
from bmref.model.seat import Stack
from bmref.model.table import Power


def select(view: View, rooms: Rooms, power: Power) -> list[tuple[Stack, bool | None]]:
    """The stacks that are or may be meant, from the entrance to the boss, each with whether it surely is."""
    stacks = [stack for stack in view.seat.stacks if stack.deactivated] if rooms.deactivated else view.active
    placed = [(stack, fits(view, stack, rooms)) for stack in stacks if view.lies(stack, rooms.where, power)]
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


def reaches(view: View, rooms: Rooms, power: Power, stack: Stack) -> bool | None:
    if not view.lies(stack, rooms.where, power):
        return False
    return next((sure for found, sure in select(view, rooms, power) if found.slot == stack.slot), False)


def fits(view: View, stack: Stack, rooms: Rooms) -> bool | None:
    """Whether it is such a room, wherever it lies."""
    wanted_type = None if rooms.type == "trap" and view.in_force(AlsoTraps) else rooms.type
    conditions = [is_such(stack.top, wanted_type, rooms.advanced)]
    if rooms.miniboss:
        conditions.append(stack.miniboss is not None)
    if rooms.stacked:
        conditions.append(len(stack.rooms) > 1)
    if rooms.icons or rooms.treasure:
        icons = room_icons(view, stack)
        shown = len(icons.known) >= rooms.icons and (rooms.treasure is None or rooms.treasure in icons.known)
        conditions.append(None if icons.unknown and not shown else shown)
    return all_hold(conditions)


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
    return [power.card for power in view.powers if power.ability.has(*verbs)]


def describe(rooms: Rooms) -> str:
    """Such a room in words: Advanced Trap room."""
    rank = {True: "Advanced", False: "ordinary", None: ""}[rooms.advanced]
    words = [rank, (rooms.type or "").capitalize(), "room", "with a miniboss" if rooms.miniboss else ""]
    return " ".join(word for word in words if word)
