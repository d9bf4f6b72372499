"""A dungeon's damage and treasure as they stand, for drawing it."""

from bmref.core import Value
from bmref.core.cards.effects import TREASURES, Treasure
from bmref.core.cards.stand_in import unknown_hero
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.damage import room_damage, total
from bmref.core.play.dungeon.treasure import Icons, Totals, dungeon_icons, room_icons, totals
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.answers import begin
from bmref.core.play.unknowns.attempt import Attempt, agreed, explore
from bmref.core.play.unknowns.span import Span
from bmref.core.table.hero import Hero
from bmref.core.table.table import Table


class RoomSummary(Value, frozen=True):
    slot: int
    damage: int | None  # to an ordinary, unhurt Hero; None if it turns on an unknown
    treasure: tuple[Treasure, ...] | None  # one entry an icon


class DungeonSummary(Value, frozen=True):
    rooms: tuple[RoomSummary, ...]
    damage: int | None  # of all the rooms, each once
    treasure: Totals  # with the boss's


def summary(table: Table, seat: int) -> DungeonSummary:
    def work(attempt: Attempt) -> tuple[list[tuple[Span, Icons]], Totals]:
        begin(attempt, [seat])
        view = View(attempt.table, seat, Runner(table.identities + 1, Hero(unknown_hero(False))))
        rooms = [(total(room_damage(view, stack)), room_icons(view, stack)) for stack in view.seat.stacks]
        return rooms, totals(dungeon_icons(view))

    attempts = explore(table, "damage", work, lambda _: None).results
    readable = not unmodelled(View(table, seat), "damage")
    rooms = []
    for place, slot in enumerate(table.seats[seat].slots):
        damage = agreed([found[place][0].exact for found, _ in attempts]) if readable else None
        icons = agreed([None if found[place][1].unknown else found[place][1].known for found, _ in attempts])
        rooms.append(RoomSummary(slot, damage, None if icons is None else tuple(sorted(icons, key=TREASURES.index))))
    known = [room.damage for room in rooms if room.damage is not None]
    treasure = {name: agreed([counts[name] for _, counts in attempts]) for name in TREASURES}
    return DungeonSummary(tuple(rooms), sum(known) if len(known) == len(rooms) else None, treasure)
