"""The reveal: face-down cards turn up, minibosses are paid for, and the boss may level up."""

from msgspec.structs import replace

from bmref.engine.events import announce, listeners
from bmref.engine.findings import phrase, say
from bmref.engine.implied import room_count
from bmref.engine.play import Event, Play
from bmref.engine.triggers import resolve_triggers
from bmref.model.effects import StartLevel
from bmref.model.seat import MAX_ROOMS, Stack

MINIBOSS_PRICE = 1


def reveal(play: Play, index: int) -> None:
    before = play.table.seats[index]
    rooms = [stack for stack in before.stacks if stack.face_down]
    for stack in rooms:
        play.table = play.table.with_stack(index, stack.slot, face_down=False, new=True)
    for stack in before.stacks:
        if stack.miniboss and stack.miniboss.face_down:
            _pay_for_miniboss(play, index, stack)
    built = [found for stack in rooms for found in listeners(play, "built", index, index, stack.identity)]
    # Level Up comes before the fifth room's own effect.
    seat = play.table.seats[index]
    if room_count(before) < MAX_ROOMS:
        level_up(play, index)
    if len(seat.stacks) == MAX_ROOMS and room_count(seat) < MAX_ROOMS and not (seat.boss and seat.boss.leveled):
        play.findings.append(say("level-up-delayed"))
    play.set_off += built
    resolve_triggers(play)


def _pay_for_miniboss(play: Play, index: int, stack: Stack) -> None:
    coins = play.table.seats[index].coins
    if stack.miniboss and coins is not None and coins < MINIBOSS_PRICE:
        play.discarded.append(stack.miniboss.card.name)
        play.findings.append(say("miniboss-unpaid", stack.miniboss.card))
        play.table = play.table.with_stack(index, stack.slot, miniboss=None)
        return
    level = max([1, *(effect.level for _, effect in play.view(index).in_force(StartLevel))])
    play.table = play.table.with_miniboss(index, stack, face_down=False, new=True, level=level)
    if coins is not None:
        play.table = play.table.with_seat(index, coins=coins - MINIBOSS_PRICE)
    announce(play, "miniboss-played", index, index)


def level_up(play: Play, index: int) -> None:
    """It happens once a game, when the dungeon first has five active rooms."""
    seat = play.table.seats[index]
    boss, player = seat.boss, seat.name or None
    if room_count(seat) < MAX_ROOMS or (boss and boss.leveled):
        return
    if boss is None:
        play.then.append((None, Event(None, phrase("boss-levels-up"), player)))
        return
    play.table = play.table.with_seat(index, boss=replace(boss, leveled=True))
    fired = listeners(play, "level-up", index, index)
    play.set_off += fired
    if not fired:
        gains = " ".join(ability.sentence for ability in boss.card.abilities)
        text = phrase("levels-up", boss=boss.card.label, gains=gains).strip()
        play.then.append((None, Event(boss.card.id or None, text, player, applied=True)))
