"""All that the board holds while its page is open: the three files, the table that they give, and what is on screen."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.own.house import StoredHouse
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.own.my_cards import OwnCards, Values
from bmref.core.page.parts import Part, Parts
from bmref.core.page.passing import passes, with_step
from bmref.core.play.game.settings import completed
from bmref.core.play.turn.correction import corrected
from bmref.core.questions.oracle.house import house_of
from bmref.core.questions.oracle.keeping import open_file, record_table, table_in
from bmref.core.questions.oracle.records import Records
from bmref.core.table.game import Moment
from bmref.core.table.history import Step, TableFile
from bmref.core.table.moves import At, Move, Run
from bmref.core.table.seat import Seat
from bmref.core.table.stored import StoredGame, cards_on
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict

T = TypeVar("T")
_NO_SETTINGS = StoredGame((), None, "classic", ("players", "sets", "edition"))


class Lacking(Exception):
    """The page must load the rest of the board, `supply` its data, and call again."""


def need_the_rest(built_in: MemoryCatalogue) -> None:
    """The phrases, and the code for an owner's cards and for older formats, are loaded only when they are wanted."""
    if "phrases" not in built_in.data:
        raise Lacking()


class Files(Value, frozen=True):
    """What table.json, house.json and my-cards.json hold."""

    table: TableFile
    house: StoredHouse
    cards: OwnCards


class Progress(Value, frozen=True, forbid_unknown_fields=False):
    """What the board remembers besides the files. None of it bears on a ruling, so an unknown key is passed over."""

    seat: int = 0  # the one that is shown
    turn: int = 0  # the one that the next two are about
    arrived: bool = False  # the first release had this turn's Heroes in town
    run: Run | None = None  # one that was closed with uses in it, and not recorded
    heroes_out: bool = False
    drafts: dict[str, Values] = {}  # noqa: RUF012 (msgspec copies it) the half-entered cards
    unsaved_cards: bool = False  # some were entered since they were last saved to a file


class Asked(Value, frozen=True, omit_defaults=True):
    """The question that is open. It is about the seat that is shown, unless its move names another."""

    kind: Literal["build", "promote", "level-three", "include", "use", "run", "town", "move"]
    card: Card | None = None
    move: Move | None = None
    at: At | None = None
    opened: At | None = None  # the place whose reasons are shown
    moment: Moment = Moment()
    casting: bool | None = None  # None: as the card's kind suggests
    hero: int = 1  # the one of a run's Heroes whose way is shown
    step: int | None = None  # how far a run has been stepped: 0 is the entrance


class Told(Value, frozen=True):
    """The last move, with its answer."""

    text: str
    verdict: Verdict | None = None
    command: str = ""
    look: str = ""  # another icon and colour than the verdict's own
    losses: tuple[str, ...] = ()  # the cards that it took out of dungeons


class Sheet(msgspec.Struct):
    """It slides over the page. Its parts are asked for again after each tap."""

    title: str
    parts: Callable[[], Parts]
    look: str = ""


class Session:
    def __init__(self, built_in: MemoryCatalogue, files: Files, progress: Progress) -> None:
        self.built_in = self.catalogue = built_in
        self.mine = self.files = files
        self.visiting = False  # `files` are a link's, and nothing of them is stored
        self.is_trying = False  # the visit ends with the first move, which makes its table this device's
        self.progress = progress
        self.asked: Asked | None = None
        self.told: Told | None = None
        self.sheet: Sheet | None = None
        self.entering: Values | None = None  # what the card form was last opened with
        self.notice = ""
        self.warnings: list[str] = []
        self.requests: dict[str, Any] = {}  # what the page is to do once, such as to start a download
        self.table = self._open(files, cards_changed=True)
        self.patient = False  # the slow parts of the answer are wanted too
        self._known: dict[str, tuple[Table, object, Any]] = {}

    def _open(self, files: Files, cards_changed: bool) -> Table:
        """Nothing changes if the table is damaged."""
        catalogue = self.catalogue
        if files.cards.cards:
            need_the_rest(self.built_in)
        if cards_changed:
            catalogue = MemoryCatalogue(self.built_in.data, files.cards) if files.cards.cards else self.built_in
        table = table_in(Records(catalogue, rulings=lambda: files.house.rulings), files.table)
        self.catalogue, self.files = catalogue, files
        return table or Table(_NO_SETTINGS.game(catalogue, house_of(catalogue, files.house.rulings)), (Seat(),))

    def read_table(self, document: Any) -> TableFile:
        """From the JSON of a table.json."""
        if isinstance(document, dict) and document.get("version") == 1:
            need_the_rest(self.built_in)
        return open_file(self.catalogue, document)

    def look_at(self, seat: int) -> None:
        """A question about a place in one dungeon becomes one about all of the other."""
        self.remember(seat=seat)
        self.amend(at=None, opened=None)

    def show(self, files: Files, visiting: bool) -> None:
        self.table = self._open(files, files.cards != self.files.cards)
        self.visiting = visiting
        self.is_trying = self.is_trying and visiting
        if not visiting:
            self.mine = files

    def change_files(self, **changes: Any) -> None:
        """During a visit, the house rulings and cards that the link did not bring are still this device's own."""
        own = {name: value for name, value in changes.items() if name != "table" and self.is_own(name)}
        self.show(replace(self.files, **changes), self.visiting)
        self.mine = replace(self.mine, **own)

    def is_own(self, name: str) -> bool:
        return getattr(self.files, name) is getattr(self.mine, name)

    def leave_visit(self) -> None:
        if self.visiting:
            self.show(self.mine, visiting=False)
            self.asked = self.told = None
            self.requests["forget_address"] = True

    def correct(self, after: Table, text: str) -> None:
        """Records the cards as they lie, with no ruling."""
        self.change(corrected(self.table, after), text)
        self.told = None

    def change(self, after: Table, text: str) -> None:
        """Records the table as it now is."""
        self._keep(record_table(self.files.table, self.table, after, text))
        self.table = after

    def skip(self, text: str) -> None:
        self._keep(with_step(self.files.table, Step(turn=self.table.turn.number, text=text)))
        self.tell(Told(text))

    def _keep(self, file: TableFile) -> None:
        self.files = replace(self.files, table=file)
        if self.is_trying or not self.visiting:
            self.mine, self.visiting, self.is_trying = self.files, False, False
            self.requests["forget_address"] = True

    def remember(self, **changes: Any) -> None:
        self.progress = replace(self.this_turn, **changes)

    @property
    def skipped(self) -> list[str]:
        return passes(self.files.table, self.table.turn.number)

    @property
    def this_turn(self) -> Progress:
        turn = self.table.turn.number
        if self.progress.turn == turn:
            return self.progress
        return replace(self.progress, turn=turn, arrived=False, run=None)

    @property
    def records(self) -> Records:
        return Records(self.catalogue, rulings=lambda: self.files.house.rulings)

    @property
    def index(self) -> int:
        """Of the seat that is shown."""
        return self.progress.seat if 0 <= self.progress.seat < len(self.table.seats) else 0

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.index]

    def table_for(self, named: Sequence[Card] = (), moment: Moment | None = None) -> Table:
        """The table to ask about, with any settings that nobody gave worked out from its cards and these."""
        table = replace(self.table, moment=moment) if moment else self.table
        if not table.game.guessed:
            return table
        return replace(table, game=completed(table.game, [*named, *cards_on(self.table)]))

    def has_set_of(self, card: Card) -> bool:
        game = self.table.game
        return not card.set or "sets" in game.guessed or any(card.set in (s.code, s.filed_under) for s in game.sets)

    def known(self, name: str, about: object, work: Callable[[], T]) -> T:
        """An answer is worked out once, for as long as the table and what it is `about` stay the same."""
        if not self._is_known(name, about):
            self._known[name] = (self.table, about, work())
        answer: T = self._known[name][2]
        return answer

    def later(self, name: str, about: object, work: Callable[[], T]) -> T | None:
        """The same for a slow answer. It is None until the verdict has been drawn."""
        if self.patient or self._is_known(name, about):
            return self.known(name, about, work)
        self.requests["unfinished"] = True
        return None

    def _is_known(self, name: str, about: object) -> bool:
        return name in self._known and self._known[name][0] is self.table and self._known[name][1] == about

    def ask(self, asked: Asked | None, seat: int | None = None) -> None:
        """Opens a question, or with None closes it."""
        left = self.asked.move if self.asked else None
        if isinstance(left, Run) and self.table.kept and (left.uses or self.this_turn.run):
            self.remember(run=left)
        self.asked, self.sheet = asked, None
        self.requests["answers"] = True
        if seat is not None:
            self.remember(seat=seat)

    def amend(self, **changes: Any) -> None:
        self.asked, self.sheet = self.asked and replace(self.asked, **changes), None

    def tell(self, told: Told) -> None:
        self.told = told
        self.ask(None)

    def open(self, title: str, parts: Callable[[], Parts], look: str = "") -> None:
        self.sheet = Sheet(title, parts, look)


def is_empty(table: Table) -> bool:
    return not (table.kept or any(seat.stacks or seat.boss for seat in table.seats))


class Mark(msgspec.Struct):
    """What a question says beside one place of the dungeon."""

    badge: Part
    verdict: str | None = None
    act: Callable[[], object] | None = None  # in place of opening the card
    detail: Parts = ()


class Screen(msgspec.Struct):
    """What a question shows. Without a verdict, the `invitation` is its headline."""

    title: str = ""
    verdict: Verdict | None = None
    invitation: str = ""
    look: str = ""  # another icon and colour than the verdict's own
    parts: Parts = ()  # under the verdict
    more: Parts = ()  # among the sources
    marks: Callable[[At], Mark | None] | None = None
    arrivals: Part | None = None  # above the town
    body: Parts = ()  # in place of the dungeon
    after: Parts = ()  # under the dungeon
    tools: Parts = ()  # above the actions
    actions: Parts = ()
    command: str = ""
