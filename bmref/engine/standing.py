"""A dungeon's damage and treasure as they stand, for drawing it."""

from bmref.engine.counts import unmodelled
from bmref.engine.damage import room_damage, total
from bmref.engine.in_effect import begin
from bmref.engine.play import Play, agreed, explore
from bmref.engine.runner import Runner
from bmref.engine.span import Span
from bmref.engine.treasure import Icons, Totals, dungeon_icons, room_icons, totals
from bmref.engine.view import View
from bmref.model import Value
from bmref.model.effects import TREASURES, Treasure
from bmref.model.table import Table


class RoomStanding(Value, frozen=True):
    slot: int
    damage: int | None  # to an ordinary, unhurt Hero; None if it turns on an unknown
    treasure: tuple[Treasure, ...] | None  # one entry an icon


class Standing(Value, frozen=True):
    rooms: tuple[RoomStanding, ...]
    damage: int | None  # of all the rooms, each once
    treasure: Totals  # with the boss's


def standing(table: Table, seat: int) -> Standing:
    def work(play: Play) -> tuple[list[tuple[Span, Icons]], Totals]:
        begin(play, [seat])
        view = View(play.table, seat, Runner(table.identities + 1, None, epic=False))
        rooms = [(total(room_damage(view, stack)), room_icons(view, stack)) for stack in view.seat.stacks]
        return rooms, totals(dungeon_icons(view))

    attempts = explore(table, "damage", work, lambda _: None).results
    readable = not unmodelled(View(table, seat), "damage")
    rooms = []
    for place, slot in enumerate(table.seats[seat].slots):
        damage = agreed([found[place][0].exact for found, _ in attempts]) if readable else None
        icons = agreed([None if found[place][1].unknown else found[place][1].known for found, _ in attempts])
        rooms.append(RoomStanding(slot, damage, None if icons is None else tuple(sorted(icons, key=TREASURES.index))))
    known = [room.damage for room in rooms if room.damage is not None]
    treasure = {name: agreed([counts[name] for _, counts in attempts]) for name in TREASURES}
    return Standing(tuple(rooms), sum(known) if len(known) == len(rooms) else None, treasure)
