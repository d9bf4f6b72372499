"""A boss levels up once a game, when its dungeon first has five active rooms."""

from msgspec.structs import replace

from bmref.core.play.unknowns.attempt import Attempt, Event
from bmref.core.play.uses.events import listeners
from bmref.core.table.seat import MAX_ROOMS
from bmref.core.verdicts.findings import phrase


def level_up(attempt: Attempt, index: int) -> None:
    seat = attempt.table.seats[index]
    boss, player = seat.boss, seat.name or None
    if seat.room_count < MAX_ROOMS or (boss and boss.leveled):
        return
    if boss is None:
        attempt.then.append(Event(None, phrase("boss-levels-up"), player))
        return
    attempt.table = attempt.table.with_seat(index, boss=replace(boss, leveled=True, just_leveled=attempt.table.kept))
    fired = listeners(attempt, "level-up", index, index)
    attempt.set_off += fired
    if not fired:
        gains = " ".join(ability.sentence for ability in boss.card.abilities)
        text = phrase("levels-up", boss=boss.card.label, gains=gains).strip()
        attempt.then.append(Event(boss.card.id or None, text, player, applied=True))
