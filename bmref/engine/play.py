"""Playing something out on a table, and trying each way where something has not been said.

A Play is one attempt. When it meets a choice that nobody has made, such as a Spell's target, `explore` plays it
again for each possibility. If they all end alike the answer is firm; if not, it says what to add.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bmref.engine.findings import Finding, say, unique
from bmref.engine.runner import Runner
from bmref.engine.verdict import settled
from bmref.engine.view import View
from bmref.model import Value
from bmref.model.ability import Topic
from bmref.model.moves import Use
from bmref.model.table import Power, Table

T = TypeVar("T")
MAX_ATTEMPTS = 300


class Event(Value, frozen=True):
    """An ability that a move set off, or an Item that it won."""

    card: str | None
    text: str
    player: str | None = None  # whose card it is, at a table with names
    applied: bool = False  # the table afterwards includes it


class Undecided(Exception):
    def __init__(self, ways: int, doubt: Finding | None) -> None:
        self.ways, self.doubt = ways, doubt


class Refused(Exception):
    """Something was not allowed, so nothing more is worked out."""


@dataclass
class Play:
    table: Table
    topic: Topic | None  # what is being asked, so that an ability that cannot bear on it is passed over
    picks: list[int]  # the choices that this attempt makes, in the order in which they come up
    anyway: bool = False  # carry out what is not allowed, too
    findings: list[Finding] = field(default_factory=list)
    then: list[tuple[Power | None, Event]] = field(default_factory=list)
    set_off: list[tuple[Power, bool]] = field(default_factory=list)  # yet to resolve, and whether it surely fired
    named: list[Use] = field(default_factory=list)  # uses that wait for their ability's trigger
    discarded: list[str] = field(default_factory=list)
    heroes: list[Runner] = field(default_factory=list)
    hero: Runner | None = None  # the one whose go it is
    runs_at: int | None = None  # the seat whose dungeon they run through
    unknowns: list[tuple[Runner, Finding]] = field(default_factory=list)  # values that a Hero's fate may turn on
    refused: bool = False
    last_views: dict[int, tuple[object, View]] = field(default_factory=dict)  # by seat

    def view(self, seat: int, hero: Runner | None = None) -> View:
        """A seat's last view is kept while nothing that it rests on has changed, since a run asks at every step."""
        hero = (hero or self.hero) if seat == self.runs_at else None
        waiting = [other for other in self.waiting() if other is not hero] if hero else []
        state = (len(waiting), hero and (hero.identity, hero.inside, hero.ignores_first))
        last = self.last_views.get(seat)
        if last is None or last[0] != state or last[1].table is not self.table:
            last = self.last_views[seat] = (state, View(self.table, seat, hero, waiting))
        return last[1]

    def waiting(self) -> list[Runner]:
        return [hero for hero in self.heroes if not (hero.inside or hero.gone)]

    def choose(self, options: Sequence[T], doubt: Finding | None) -> T:
        """`doubt` is what to say if the choice turns out to matter."""
        if len(options) == 1:
            return options[0]
        if not self.picks:
            raise Undecided(len(options), doubt)
        return options[self.picks.pop(0)]

    def disputed(self, call: Finding) -> bool:
        """The yes or no to a judge's call: the house ruling, or else each in turn, the recommended one first."""
        house = self.table.game.house
        if call.dispute in house:
            self.findings.append(settled(call, house))
            return house[call.dispute].ruling == "yes"
        recommended = call.lean == call.allowed_on
        return self.choose([recommended, not recommended], call)

    def refuse(self, findings: Sequence[Finding]) -> None:
        self.findings += findings
        if not self.anyway:
            self.refused = True
            raise Refused

    @property
    def blind(self) -> bool:
        """Something bears on the result that cannot be worked out."""
        return self.refused or any(finding.status == "unmodelled" for finding in self.findings)


@dataclass
class Explored(Generic[T]):
    attempts: list[tuple[Play, T | None]]  # each with its result; None if it was refused
    doubts: list[Finding]  # the choices that matter
    complete: bool = True

    @property
    def findings(self) -> list[Finding]:
        """Where the attempts disagree, what stopped one of them is no reason to say no."""
        found = unique(finding for play, _ in self.attempts for finding in play.findings)
        if any(doubt.status != "judge" for doubt in self.doubts):
            return [*self.doubts, *(finding for finding in found if finding.status in ("warning", "assumed"))]
        return [*self.doubts, *found]

    @property
    def results(self) -> list[T]:
        """Every possible result; none if any of them cannot be worked out."""
        found = [result for play, result in self.attempts if result is not None and not play.blind]
        return found if self.complete and len(found) == len(self.attempts) else []


def explore(
    table: Table, topic: Topic | None, work: Callable[[Play], T], essence: Callable[[T], object], anyway: bool = False
) -> Explored[T]:
    """Two results with the same `essence` count as the same answer."""
    made = 0

    def attempt(picks: list[int]) -> Explored[T]:
        nonlocal made
        made += 1
        play = Play(table, topic, list(picks), anyway)
        try:
            return Explored([(play, work(play))], [])
        except Refused:
            return Explored([(play, None)], [])
        except Undecided as choice:
            if made > MAX_ATTEMPTS:
                return Explored([(play, None)], [choice.doubt or say("too-much-unknown")], complete=False)
            return joined([attempt([*picks, way]) for way in range(choice.ways)], choice.doubt)

    def joined(ways: list[Explored[T]], doubt: Finding | None) -> Explored[T]:
        ends = [{None if result is None else essence(result) for _, result in way.attempts} for way in ways]
        doubts = [doubt] if doubt and any(end != ends[0] for end in ends) else []
        if doubt and doubt.status == "judge":
            ways = ways[:1]  # the result of a judge's call is the recommended one
        return Explored(
            [found for way in ways for found in way.attempts],
            list(unique([*doubts, *(deeper for way in ways for deeper in way.doubts)])),
            all(way.complete for way in ways),
        )

    return attempt([])


def agreed(values: Sequence[T]) -> T | None:
    """The value, if every attempt gives the same one."""
    return values[0] if values and all(value == values[0] for value in values) else None
