"""From the attempts at a question to its answer."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from bmref.engine.findings import Finding, unique
from bmref.engine.in_effect import begin
from bmref.engine.play import Event, Explored, Play, agreed, explore
from bmref.engine.verdict import BoardVerdict, Verdict, decide
from bmref.engine.view import View
from bmref.model import extend
from bmref.model.ability import Topic
from bmref.model.line import write_line
from bmref.model.table import Table

T = TypeVar("T")
V = TypeVar("V", bound=Verdict)


class Change(BoardVerdict, frozen=True, kw_only=True):
    """The verdict on a move, and what the move does."""

    after: str | None = None  # the line as the cards then lie
    then: tuple[Event, ...] = ()  # what it sets off, in the order of play
    table: Table | None = None  # the whole table afterwards


def judge(table: Table, seat: int, topic: Topic, find: Callable[[View], Iterable[Finding]]) -> Verdict:
    """The verdict on a question that changes nothing, once the Spells in effect have been placed."""
    house = table.game.house

    def work(play: Play) -> Verdict:
        begin(play, [seat])
        play.findings = [finding for finding in play.findings if finding.status != "yes"]
        play.findings += find(play.view(seat))
        return decide(play.findings, house)

    explored = explore(table, topic, work, lambda decided: decided.verdict)
    if explored.doubts:
        return decide(explored.findings, house)
    (first, decided), *others = explored.attempts
    whole = decided or decide(first.findings, house)
    if not others:
        return whole
    # Give the reasons that hold wherever a Spell was aimed, if those are enough.
    shared = decide((f for f in first.findings if all(f in play.findings for play, _ in others)), house)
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


def table_after(explored: Explored[T]) -> Table | None:
    """None unless every attempt leaves the cards lying alike. A target that they differ on stays open."""
    if not explored.results:
        return None
    tables = [play.table.renumbered() for play, _ in explored.attempts]
    if agreed([(table.seats, len(table.resolved)) for table in tables]) is None:
        return None
    resolved = []
    for powers in zip(*(table.resolved for table in tables), strict=True):
        resolved.append(
            powers[0] if agreed([power.targets for power in powers]) is not None else replace(powers[0], targets=None)
        )
    return replace(tables[0], resolved=tuple(resolved))


def events(explored: Explored[T]) -> tuple[Event, ...]:
    """Those that every attempt has."""
    lists = [[event for _, event in play.then] for play, _ in explored.attempts]
    return tuple(event for event in lists[0] if all(event in other for other in lists))


def changed(verdict: Verdict, table: Table, seat: int, explored: Explored[T] | None, anyway: bool) -> Change:
    """A move that is not allowed changes nothing, unless it is made `anyway`."""
    change = extend(on_board(verdict, table, seat), Change)
    after = table_after(explored) if explored and (verdict.verdict == "yes" or anyway) else None
    if explored is None or after is None:
        return change
    return replace(change, after=write_line(after.seats[seat]), then=events(explored), table=after)


def with_notes(verdict: V, findings: Iterable[Finding]) -> V:
    """With the warnings and assumptions among these findings."""
    notes = decide((finding for finding in findings if finding.status in ("warning", "assumed")), {})
    return replace(
        verdict,
        warnings=unique(verdict.warnings + notes.warnings),
        assumed=unique(verdict.assumed + notes.assumed),
        hinges_on=unique(verdict.hinges_on + notes.hinges_on),
        disputes=unique(verdict.disputes + notes.disputes),
    )
