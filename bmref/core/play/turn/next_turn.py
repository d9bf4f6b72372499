"""The End of Turn: its triggers, the check for a winner, and the start of the next turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core import extend
from bmref.core.cards.effects import ExtraBuild, Happening
from bmref.core.command import command
from bmref.core.play.building.level_up import level_up
from bmref.core.play.dungeon.stacks import destroy_room
from bmref.core.play.dungeon.view import with_verb
from bmref.core.play.owed import owed_choices
from bmref.core.play.turn.next_step import due_to_run
from bmref.core.play.turn.winner import Outcome, winner
from bmref.core.play.unknowns.answers import events, table_after, with_notes
from bmref.core.play.unknowns.attempt import Attempt, Event, explore
from bmref.core.play.uses.events import announce, listeners
from bmref.core.play.uses.triggers import resolve_level_ups, resolve_triggers
from bmref.core.play.verbs.items import turn_item
from bmref.core.play.verbs.scores import to_town, uncounted
from bmref.core.table.hero import Hero
from bmref.core.table.moves import NextTurn, Use
from bmref.core.table.seat import Boss, Seat, Stack, ThisTurn
from bmref.core.table.table import Table, Turn
from bmref.core.table.use_text import write_use
from bmref.core.verdicts.findings import phrase, say
from bmref.core.verdicts.messages import Message, Missing
from bmref.core.verdicts.verdict import Reason, decide
from bmref.core.words import count


class TurnEnd(Outcome, frozen=True, kw_only=True):
    then: tuple[Event, ...] = ()
    table: Table | None = None  # at the start of the next turn


def next_turn(table: Table, move: NextTurn, anyway: bool = False) -> TurnEnd:
    """`anyway` drops the choices that are owed, and sends the Heroes that should have run to town."""
    objections = list(_unfinished(table))
    if objections and not anyway:
        return extend(decide(objections, {}), TurnEnd, over=False, winner=None, eliminated=(), scores=())
    ending = explore(table, None, _end_turn, lambda _: None)
    ended = table_after(ending) or ending.attempts[0][0].table.renumbered()
    # What the End of Turn sets off comes before the check, even if it is only a "may".
    open_choices = (*ended.owed, *ended.offered)
    outcome = with_notes(winner(replace(ended, owed=open_choices), heroes_out=move.heroes_out), ending.findings)
    if objections:
        outcome = with_notes(outcome, [replace(objection, status="warning", advice="") for objection in objections])
    if outcome.verdict != "yes" and not anyway:
        reasons = tuple(_with_example(table, ended, reason) for reason in outcome.reasons)
        return extend(outcome, TurnEnd, reasons=reasons, then=events(ending))
    fresh = _fresh_table(ended, outcome)
    if outcome.over:
        return extend(outcome, TurnEnd, then=events(ending), table=fresh)
    beginning = explore(fresh, None, lambda attempt: _announce_to_all(attempt, "turn-begins"), lambda _: None)
    then = events(ending) + events(beginning)
    if table.turn.phase == "setup":
        outcome = replace(outcome, headline=phrase("headline-game-begins"))
    return extend(outcome, TurnEnd, then=then, table=table_after(beginning) or fresh)


def _with_example(table: Table, ended: Table, reason: Reason) -> Reason:
    """A choice that only the End of Turn brings is not yet among those that the table shows as owed."""
    if reason.advice or not (reason.missing and reason.missing.what == "use" and reason.missing.uses):
        return reason
    use, names = reason.missing.uses[0], [seat.name for seat in table.seats]
    if use.card.kind == "room" and use.card not in table.seats[use.seat].face_up():  # it has yet to be uncovered
        causes = [e for e in ended.resolved[len(table.resolved) :] if e.ability.target and e.seat == use.seat]
        if not causes:
            return reason
        use = Use(causes[0].card, use.seat)
    example = command("table", "use", names[use.seat] or use.seat + 1, write_use(use, names))
    return replace(reason, advice=phrase("choose-first", command=example))


def _unfinished(table: Table) -> Iterator[Message]:
    for choice in owed_choices(table):
        said = say("still-owed", choice.card, player=table.player(choice.player), choice=choice.text)
        yield replace(said, missing=Missing("use", choice.player, uses=choice.uses))
    for seat in table.playing if table.turn.phase != "setup" else ():
        if heroes := due_to_run(table, seat):
            yield say("still-waiting", player=table.player(seat), heroes=count(len(heroes), "Hero"))


def _announce_to_all(attempt: Attempt, event: Happening) -> bool:
    for seat in attempt.table.playing:
        announce(attempt, event, seat, seat)
        resolve_triggers(attempt)
    return True


def _end_turn(attempt: Attempt) -> bool:
    """Rooms that turn upright may bring a Level Up, or a when-built effect, that had to wait."""
    _drop_unfinished(attempt)
    if attempt.table.turn.phase == "setup":
        return True
    resolve_level_ups(attempt)
    _announce_to_all(attempt, "turn-ends")
    for index in attempt.table.playing:
        stacks = attempt.table.seats[index].stacks
        if any(stack.deactivated for stack in stacks):
            upright = tuple(replace(stack, deactivated=False) for stack in stacks)
            attempt.table = attempt.table.with_seat(index, stacks=upright)
            level_up(attempt, index)
            for stack in stacks:
                if stack.deactivated and stack.new:
                    _set_off_when_built(attempt, index, stack)
            resolve_triggers(attempt)
    for effect, verb in with_verb(attempt.table.resolved, ExtraBuild):
        while verb.temporary and (built := _built_since(attempt.table.seats[effect.seat], effect.since)):
            destroy_room(attempt, effect.seat, built, None)
            resolve_triggers(attempt)
    return True


def _built_since(seat: Seat, identity: int) -> Stack | None:
    return next((stack for stack in seat.stacks if stack.identity >= identity), None)


def _drop_unfinished(attempt: Attempt) -> None:
    """What was on offer this turn lapses too, and a count that it left unknown stays so."""
    table = attempt.table
    for index in table.playing if table.turn.phase != "setup" else ():
        for hero in due_to_run(table, index):
            attempt.table = attempt.table.without_hero(hero.identity)
            to_town(attempt, hero)
    seats = tuple(replace(seat, spells_but_for_offers=None) for seat in attempt.table.seats)
    attempt.table = replace(attempt.table, seats=seats, owed=(), offered=())
    while choices := owed_choices(attempt.table):
        turn_item(attempt, choices[0].player, choices[0].uses[0].card, face_down=True)


def _set_off_when_built(attempt: Attempt, index: int, stack: Stack) -> None:
    """A room that was typed in as deactivated may have had its effect before that."""
    done = [effect for effect in attempt.table.resolved if not effect.implied]
    for effect, _ in listeners(attempt, "built", index, index, stack.identity):
        if effect.source == stack.identity and not any(effect.is_same(other) for other in done):
            attempt.set_off.append((effect, stack.tokens_known and not effect.ability.optional))


def _fresh_table(table: Table, outcome: Outcome) -> Table:
    """The Heroes at the entrance of a player who is out go back to town."""
    seats = [_fresh(seat, seat.out or place in outcome.eliminated) for place, seat in enumerate(table.seats, 1)]
    town = [*table.town, *(hero for seat in seats if seat.out for hero in seat.entrance)]
    out = [index for index, seat in enumerate(seats) if seat.out]
    since = table.identities + 1  # what is left over from this turn cannot pick what comes in the next
    return replace(
        table,
        seats=tuple(replace(seat, entrance=()) if seat.out else seat for seat in seats),
        town=tuple(map(_rested, town)),
        items_revealed=0,
        resolved=tuple(effect for effect in uncounted(table).resolved if effect.ability.permanent),
        owed=tuple(replace(e, since=since) for e in table.owed if e.seat not in out and e.user not in out),
        offered=tuple(replace(effect, since=since) for effect in table.offered),
        turn=Turn(table.turn.number, "adventure") if outcome.over else Turn(table.turn.number + 1),
        over=bool(outcome.over),
        winner=outcome.winner and outcome.winner - 1,
    )


def _rested(hero: Hero) -> Hero:
    return Hero(hero.card, hero.item, hero.identity, hero.face_down)


def _fresh(seat: Seat, out: bool) -> Seat:
    return replace(
        seat, stacks=tuple(map(_fresh_stack, seat.stacks)), boss=seat.boss and _fresh_boss(seat.boss), built=False,
        promoted=False, out=out, entrance=tuple(map(_rested, seat.entrance)), scored=tuple(map(_rested, seat.scored)),
        items=tuple(replace(item, new=False) for item in seat.items), this_turn=ThisTurn(),
    )  # fmt: skip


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
    return replace(boss, treasure=boss.treasure if lasts else None, inferred=False, just_leveled=False)
