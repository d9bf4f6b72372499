"""A boss levels up once a game, when its dungeon first has five active rooms."""

from msgspec.structs import replace

from bmref.core.cards.effects import Deactivate, Destroy
from bmref.core.play.unknowns.attempt import Attempt, Event
from bmref.core.play.uses.events import listeners
from bmref.core.play.uses.waiting import ways_to_resolve
from bmref.core.table.effect import Effect
from bmref.core.table.seat import MAX_ROOMS, Boss
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase


def is_due(table: Table, index: int) -> bool:
    seat = table.seats[index]
    return seat.room_count >= MAX_ROOMS and seat.boss is not None and not seat.boss.leveled


def awaited_choice(table: Table, index: int) -> Effect | None:
    """An owed choice that comes before this boss's Level Up, and may leave it a room short."""
    for owed in table.owed if is_due(table, index) else ():
        ability = owed.ability
        for way, use in ways_to_resolve(table, owed) if ability.has(Destroy, Deactivate) else ():
            stacks = [table.seats[index].stack(slot) for slot in use.on] if way.seat == index else []
            if any(ability.has(Deactivate) or len(stack.rooms) == 1 for stack in stacks):
                return owed
    return None


def level_up(attempt: Attempt, index: int) -> None:
    seat = attempt.table.seats[index]
    boss = seat.boss
    if boss is None and seat.room_count >= MAX_ROOMS:
        attempt.then.append(Event(None, phrase("boss-levels-up"), seat.name or None))
    if boss is None or not is_due(attempt.table, index):
        return
    # A use of its Level Up shows that it did not fall short.
    if awaited_choice(attempt.table, index) and all(use.card != boss.card for use in attempt.named):
        return
    set_off_level_up(attempt, index, boss)


def set_off_level_up(attempt: Attempt, index: int, boss: Boss) -> None:
    attempt.table = attempt.table.with_seat(index, boss=replace(boss, leveled=True, just_leveled=attempt.table.kept))
    fired = listeners(attempt, "level-up", index, index)
    attempt.set_off += fired
    if not fired:
        gains = " ".join(ability.sentence for ability in boss.card.abilities)
        text = phrase("levels-up", boss=boss.card.label, gains=gains).strip()
        attempt.then.append(Event(boss.card.id or None, text, attempt.table.seats[index].name or None, applied=True))
