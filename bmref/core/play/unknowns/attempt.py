"""Playing something out on a table, and trying each way where something has not been said.

When an attempt meets a choice that nobody has made, such as a Spell's target, `explore` plays it again for each
possibility. If they all end alike the answer is firm; if not, it says what to add.
"""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.ability import Topic
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.runner import Runner
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import say, unique
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import settled

T = TypeVar("T")
# Past either, no further way is tried, and the answer says that too much is unknown.
MAX_ATTEMPTS, MAX_VISITS = 300, 1200


class Event(Value, frozen=True):
    """An ability that a move set off, or an Item that it won."""

    card: str | None
    text: str
    player: str | None = None  # whose card it is, at a table with names
    applied: bool = False  # the table afterwards includes it
    waiting_for: Use | None = None  # the use, still to be completed, with which its player takes it up


class Undecided(Exception):
    def __init__(self, ways: int, doubt: Message | None, supposed: bool) -> None:
        self.ways, self.doubt, self.supposed = ways, doubt, supposed


class Refused(Exception):
    """Something was not allowed, so nothing more is worked out."""


class Attempt:
    def __init__(self, table: Table, topic: Topic | None, picks: list[int], anyway: bool = False) -> None:
        self.table = table
        self.topic = topic  # what is being asked, so that an ability that cannot bear on it is passed over
        self.picks = picks  # the choices that this attempt makes, in the order in which they come up
        self.anyway = anyway  # carry out what is not allowed, too
        self.findings: list[Message] = []
        self.then: list[Event] = []
        self.set_off: list[tuple[Effect, bool]] = []  # yet to resolve, and whether it surely fired
        self.named: list[Use] = []  # uses that wait for their ability's trigger
        self.discarded: list[str] = []
        self.heroes: list[Runner] = []
        self.hero: Runner | None = None  # the one whose go it is
        self.runs_at: int | None = None  # the seat whose dungeon they run through, or wait at
        self.unknowns: list[tuple[Runner, Message]] = []  # values that a Hero's fate may turn on
        self.refused = False
        self._last_views: dict[int, tuple[object, View]] = {}  # by seat

    def view(self, seat: int, hero: Runner | None = None) -> View:
        """A seat's last view is kept while nothing that it rests on has changed, since a run asks at every step."""
        hero = (hero or self.hero) if seat == self.runs_at else None
        state = hero and (hero.identity, hero.inside, hero.ignores_first, hero.item_ignored, hero.item is None)
        last = self._last_views.get(seat)
        if last is None or last[0] != state or last[1].table is not self.table:
            waiting = [other for other in self.waiting() if other is not hero] if seat == self.runs_at else []
            last = self._last_views[seat] = (state, View(self.table, seat, hero, waiting))
        return last[1]

    def forget_views(self) -> None:
        """The Heroes that wait have changed."""
        self._last_views = {}

    def meet_entrance(self, seat: int) -> None:
        """The Heroes at this entrance can be hurt, killed or held by what follows."""
        self.runs_at = seat
        met = [runner.identity for runner in self.heroes]
        self.heroes += [
            Runner(hero.identity, hero) for hero in self.table.seats[seat].entrance if hero.identity not in met
        ]
        self.forget_views()

    def waiting(self) -> list[Runner]:
        return [hero for hero in self.heroes if not (hero.inside or hero.gone)]

    def new_identity(self) -> int:
        self.table = replace(self.table, identities=self.table.identities + 1)
        return self.table.identities

    def note_turn(self, seat: int, **facts: object) -> None:
        """Only a table that follows the whole game knows all that has happened this turn."""
        if self.table.kept:
            self.table = self.table.with_seat(seat, this_turn=replace(self.table.seats[seat].this_turn, **facts))

    def choose(self, options: Sequence[T], doubt: Message | None, supposed: bool = False) -> T:
        """`doubt` is what to say if the choice turns out to matter.

        With `supposed`, the first option is how things stand, and the others only test whether the answer would hold.
        """
        if len(options) == 1:
            return options[0]
        if not self.picks:
            raise Undecided(len(options), doubt, supposed)
        return options[self.picks.pop(0)]

    def disputed(self, call: Message) -> bool:
        """The yes or no to a judge's call: the house ruling, or else each in turn, the recommended one first."""
        house = self.table.game.house
        if call.dispute in house:
            self.findings.append(settled(call, house))
            return house[call.dispute].ruling == "yes"
        recommended = call.lean == call.allowed_on
        return self.choose([recommended, not recommended], call)

    def refuse(self, findings: Sequence[Message]) -> None:
        self.findings += findings
        if not self.anyway:
            self.refused = True
            raise Refused

    @property
    def blind(self) -> bool:
        """Something bears on the result that cannot be worked out."""
        return self.refused or any(finding.status == "unmodelled" for finding in self.findings)


class Explored(Generic[T]):
    def __init__(self, attempts: list[tuple[Attempt, T | None]], doubts: list[Message], complete: bool = True) -> None:
        self.attempts = attempts  # each with its result; None if it was refused
        self.doubts = doubts  # the choices that matter
        self.complete = complete

    @property
    def findings(self) -> list[Message]:
        """Where the attempts disagree, what stopped one of them is no reason to say no."""
        found = unique(finding for attempt, _ in self.attempts for finding in attempt.findings)
        if any(doubt.status != "judge" for doubt in self.doubts):
            return [*self.doubts, *(finding for finding in found if finding.status in ("warning", "assumed"))]
        return [*self.doubts, *found]

    @property
    def results(self) -> list[T]:
        """Every possible result; none if any of them cannot be worked out."""
        found = [result for attempt, result in self.attempts if result is not None and not attempt.blind]
        return found if self.complete and len(found) == len(self.attempts) else []


def explore(
    table: Table,
    topic: Topic | None,
    work: Callable[[Attempt], T],
    essence: Callable[[T], object],
    anyway: bool = False,
    answer: Callable[[T], object] | None = None,
) -> Explored[T]:
    """Two results with the same `essence` count as one. A supposition matters only if it changes the `answer`."""
    made = visits = 0

    def tried(picks: list[int]) -> Explored[T]:
        nonlocal made, visits
        attempt = Attempt(table, topic, list(picks), anyway)
        if made >= MAX_ATTEMPTS or visits > MAX_VISITS:
            return Explored([(attempt, None)], [say("too-much-unknown")], complete=False)
        try:
            return Explored([(attempt, work(attempt))], [])
        except Refused:
            return Explored([(attempt, None)], [])
        except Undecided as undecided:
            choice = undecided
        finally:
            made += 1
            visits += sum(len(hero.visits) for hero in attempt.heroes)
        return joined([tried([*picks, way]) for way in range(choice.ways)], choice)

    def joined(ways: list[Explored[T]], choice: Undecided) -> Explored[T]:
        doubt, part = choice.doubt, answer if choice.supposed and answer else essence
        ends = [{None if result is None else part(result) for _, result in way.attempts} for way in ways]
        doubts = [doubt] if doubt and any(end != ends[0] for end in ends) else []
        if doubt and (doubt.status == "judge" or (choice.supposed and not doubts)):
            ways = ways[:1]  # the result of a judge's call is the recommended one
        return Explored(
            [found for way in ways for found in way.attempts],
            list(unique([*doubts, *(deeper for way in ways for deeper in way.doubts)])),
            all(way.complete for way in ways),
        )

    return tried([])


def agreed(values: Sequence[T]) -> T | None:
    """The value, if every attempt gives the same one."""
    return values[0] if values and all(value == values[0] for value in values) else None
