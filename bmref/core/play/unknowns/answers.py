"""From the attempts at a question to its answer."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from bmref.core import extend
from bmref.core.cards.ability import Topic
from bmref.core.cards.effects import Lasting
from bmref.core.play.dungeon.view import View
from bmref.core.play.unknowns.attempt import Attempt, Event, Explored, agreed, explore
from bmref.core.table.hero import Hero
from bmref.core.table.line import write_line
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import unique
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import BoardVerdict, Verdict, decide

T = TypeVar("T")
V = TypeVar("V", bound=Verdict)


class Change(BoardVerdict, frozen=True, kw_only=True):
    """The verdict on a move, and what the move does."""

    after: str | None = None  # the line as the cards then lie
    then: tuple[Event, ...] = ()  # what it sets off, in the order of play
    table: Table | None = None  # the whole table afterwards


def begin(attempt: Attempt, seats: list[int]) -> None:
    """Places what is in effect on the seats that a question is about. Most questions have nothing of the kind."""
    table = attempt.table
    if table.moment.spells or table.owed or any(effect.targets is None for effect in table.resolved):
        from bmref.core.play.uses.in_effect import place_effects

        place_effects(attempt, seats)


def judge(table: Table, seat: int, topic: Topic, find: Callable[[View], Iterable[Message]]) -> Verdict:
    """The verdict on a question that changes nothing, once the Spells in effect have been placed."""
    house = table.game.house

    def work(attempt: Attempt) -> Verdict:
        begin(attempt, [seat])
        attempt.findings = [finding for finding in attempt.findings if finding.status != "yes"]
        attempt.findings += find(attempt.view(seat))
        return decide(attempt.findings, house)

    explored = explore(table, topic, work, lambda decided: decided.verdict)
    if explored.doubts:
        return decide(explored.findings, house)
    (first, decided), *others = explored.attempts
    whole = decided or decide(first.findings, house)
    if not others:
        return whole
    # Give the reasons that hold wherever a Spell was aimed, if those are enough.
    shared = decide((f for f in first.findings if all(f in attempt.findings for attempt, _ in others)), house)
    return shared if shared.reasons and shared.verdict == whole.verdict else whole


def on_board(verdict: Verdict, table: Table, seat: int) -> BoardVerdict:
    """With the dungeon as it was given."""
    board = table.seats[seat]
    if not isinstance(verdict, BoardVerdict):
        verdict = extend(verdict, BoardVerdict)
    if not board.described:
        return verdict
    given = replace(board, boss=replace(board.boss, leveled=False)) if board.boss and board.boss.inferred else board
    return replace(verdict, dungeon=write_line(given), board=board)


def look(table: Table) -> object:
    """All that a player could see on the table. Two tables that look alike differ only in which copy is which."""

    def names(heroes: tuple[Hero, ...]) -> object:
        return tuple((h.name, h.item and h.item.id, h.face_down, h.damage, h.waits) for h in heroes)

    def seen(seat: Seat) -> object:
        items = tuple((item.card.id, item.face_down) for item in seat.items)
        copied = seat.boss and seat.boss.copied and seat.boss.copied.id
        counts = (seat.coins, seat.souls, seat.wounds, seat.spells, seat.spells_but_for_offers)
        return write_line(seat), counts, names(seat.entrance), names(seat.scored), items, copied

    lasting = tuple(
        (e.card.id, e.ability.effect, e.seat, e.targets, e.hero, e.number, e.treasure, e.option, e.opponent)
        for e in table.resolved
        if any(isinstance(verb, Lasting) for verb in e.ability.does)
    )
    return tuple(map(seen, table.seats)), names(table.town), lasting


def table_after(explored: Explored[T]) -> Table | None:
    """None unless every attempt leaves the cards lying alike. A count or target that they differ on is left unknown."""
    if not explored.results:
        return None
    tables = [attempt.table.renumbered() for attempt, _ in explored.attempts]
    if len(tables) == 1:
        return tables[0]
    for index in range(len(tables[0].seats)):
        coins = agreed([table.seats[index].coins for table in tables])
        spells = agreed([table.seats[index].spells for table in tables])
        but = agreed([table.seats[index].spells_but_for_offers for table in tables])
        tables = [table.with_seat(index, coins=coins, spells=spells, spells_but_for_offers=but) for table in tables]
    if agreed([(look(replace(table, resolved=())), len(table.resolved)) for table in tables]) is None:
        return None
    resolved = []
    for effects in zip(*(table.resolved for table in tables), strict=True):
        settled = agreed([effect.targets for effect in effects]) is not None
        resolved.append(effects[0] if settled else replace(effects[0], targets=None))
    return replace(tables[0], resolved=tuple(resolved))


def events(explored: Explored[T]) -> tuple[Event, ...]:
    """Those that every attempt has."""
    lists = [attempt.then for attempt, _ in explored.attempts]
    return tuple(event for event in lists[0] if all(event in other for other in lists))


def changed(verdict: Verdict, table: Table, seat: int, explored: Explored[T] | None, anyway: bool) -> Change:
    """A move that is not allowed changes nothing, unless it is made `anyway`."""
    change = extend(on_board(verdict, table, seat), Change)
    after = table_after(explored) if explored and (verdict.verdict == "yes" or anyway) else None
    if explored is None or after is None:
        return change
    return replace(change, after=write_line(after.seats[seat]), then=events(explored), table=after)


def overruled(verdict: V, objections: list[Message]) -> V:
    """The verdict of these reasons, with the keys that the answer always has."""
    no = decide(objections, {})
    return replace(verdict, verdict=no.verdict, headline=no.headline, reasons=no.reasons, lean=None, cause=no.cause)


def with_notes(verdict: V, findings: Iterable[Message]) -> V:
    """With the warnings and assumptions among these findings."""
    notes = decide((finding for finding in findings if finding.status in ("warning", "assumed")), {})
    return replace(
        verdict,
        warnings=unique(verdict.warnings + notes.warnings),
        assumed=unique(verdict.assumed + notes.assumed),
        hinges_on=unique(verdict.hinges_on + notes.hinges_on),
        disputes=unique(verdict.disputes + notes.disputes),
    )
