"""The End of Turn: its triggers, the check for a winner, and the end of all that lasted the turn."""

from msgspec.structs import replace

from bmref.engine.answers import events, table_after, with_notes
from bmref.engine.events import announce, listeners, xp_order
from bmref.engine.play import Event, Play, explore
from bmref.engine.reveal import level_up
from bmref.engine.triggers import resolve_triggers
from bmref.engine.winner import Outcome, winner
from bmref.model import extend
from bmref.model.effects import Happening
from bmref.model.moves import NextTurn
from bmref.model.seat import Boss, Seat, Stack
from bmref.model.table import Table


class TurnEnd(Outcome, frozen=True, kw_only=True):
    then: tuple[Event, ...] = ()
    table: Table | None = None  # at the start of the next turn


def next_turn(table: Table, move: NextTurn) -> TurnEnd:
    """The turn ends whatever the verdict on who has won."""
    ending = explore(table, None, _end_turn, lambda _: None)
    ended = table_after(ending) or table
    outcome = with_notes(winner(ended, heroes_out=move.heroes_out), ending.findings)
    seats = [
        _fresh(seat, out=seat.out or position in outcome.eliminated) for position, seat in enumerate(ended.seats, 1)
    ]
    kept = tuple(power for power in ended.resolved if power.ability.permanent)
    fresh = replace(ended, seats=tuple(seats), resolved=kept)
    then = events(ending)
    if not outcome.over:
        # These are reminders only, since the players have yet to begin the turn.
        beginning = explore(fresh, None, lambda play: _announce_to_all(play, "turn-begins"), lambda _: None)
        then += tuple(replace(event, applied=False) for event in events(beginning))
    return extend(outcome, TurnEnd, then=then, table=fresh)


def _announce_to_all(play: Play, event: Happening) -> bool:
    for seat in xp_order(play.table):
        announce(play, event, seat, seat)
        resolve_triggers(play)
    return True


def _end_turn(play: Play) -> bool:
    """Rooms that turn upright may bring a Level Up, or a when-built effect, that had to wait."""
    _announce_to_all(play, "turn-ends")
    for index in xp_order(play.table):
        stacks = play.table.seats[index].stacks
        if any(stack.deactivated for stack in stacks):
            play.table = play.table.with_seat(index, stacks=tuple(replace(s, deactivated=False) for s in stacks))
            level_up(play, index)
            for stack in stacks:
                if stack.deactivated and stack.new:
                    _remind_of_when_built(play, index, stack)
            resolve_triggers(play)
    return True


def _remind_of_when_built(play: Play, index: int, stack: Stack) -> None:
    """The room may have been deactivated before its effect, or after it."""
    done = [power for power in play.table.resolved if not power.implied]
    for power, _ in listeners(play, "built", index, index, stack.identity):
        if power.source == stack.identity and not any(power.is_same(other) for other in done):
            play.set_off.append((power, False))


def _fresh(seat: Seat, out: bool) -> Seat:
    """Hands are not followed, so a count of Spells does not outlast the turn."""
    stacks = tuple(map(_fresh_stack, seat.stacks))
    boss = seat.boss and _fresh_boss(seat.boss)
    return replace(seat, stacks=stacks, boss=boss, built=False, promoted=False, spells=None, out=out)


def _fresh_stack(stack: Stack) -> Stack:
    """A mark that gives a value which the card's record lacks tells of the card itself, so it stays."""
    room = stack.top
    gives_damage = room.damage is None and not room.variable_damage and stack.damage and not stack.damage.added
    return replace(
        stack,
        new=False,
        miniboss=stack.miniboss and replace(stack.miniboss, new=False, reset=False),
        damage=stack.damage if gives_damage else None,
        treasure=stack.treasure if room.treasure is None else None,
    )


def _fresh_boss(boss: Boss) -> Boss:
    card = boss.card
    lasts = not card.id or card.treasure is None or any(ability.permanent for ability in card.abilities)
    return replace(boss, treasure=boss.treasure if lasts else None, inferred=False)
