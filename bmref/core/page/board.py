"""The board, as its page calls it. `load` gives a handle, and the other calls take that handle and plain data.

Each gives a view: the parts to draw in each region and in the sheet, and what the page is to do once.
"""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core import Value
from bmref.core.errors import BadInput
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.own.my_cards import NO_CARDS
from bmref.core.page import card_form, layout, sharing, turn
from bmref.core.page.address import open_address
from bmref.core.page.device import (
    Opened,
    Texts,
    as_text,
    open_cards,
    open_house,
    opened,
    parsed,
    to_store,
    with_rulings,
)
from bmref.core.page.first_release import first_progress, from_browser
from bmref.core.page.parts import Change, line, wired
from bmref.core.page.session import Asked, Files, Progress, Session, need_the_rest
from bmref.core.table.history import NO_TABLE_FILE, Step, TableFile
from bmref.core.table.table import Table

__all__ = ["ask", "dump", "follow", "load", "play", "refused", "supply", "view"]
View = dict[str, Any]
_REFUSED = "This browser will not store your data, so changes last only while this page stays open."
_STALE = "Another tab had changed your data, so that tap was not made. This is the table now."


class _Tab(Value, frozen=True, omit_defaults=True):
    """What one tab had open. A question names slots and Heroes, so it holds only for the table that it was about."""

    table: str = ""
    address: Any = None
    asked: Asked | None = None
    entering: dict[str, Any] | None = None  # what the card form was opened with


class _StepsText:
    """Each step is made into text only once, so that a long game is stored as quickly as a short one."""

    def __init__(self) -> None:
        self.steps: tuple[Step, ...] = ()
        self.texts: list[str] = []

    def of(self, steps: tuple[Step, ...]) -> str:
        """Steps come and go at the end, and the oldest falls out of a full history."""
        dropped = int(bool(steps) and len(self.steps) > 1 and steps[0] is self.steps[1])
        shared = min(len(self.steps) - dropped, len(steps))
        while shared and self.steps[dropped + shared - 1] is not steps[shared - 1]:
            shared -= 1
        self.texts = self.texts[dropped : dropped + shared] + [as_text(step) for step in steps[shared:]]
        self.steps = steps
        return f"[{', '.join(self.texts)}]"


class Board:
    def __init__(self, data: dict[str, Any], texts: Texts) -> None:
        self.built_in = MemoryCatalogue(data)
        self.taps: dict[str, Change] = {}
        self.drawn: Table | None = None
        self.address: Any = None
        self.refused = ""  # the tap that the notice answers, if its value was typed
        self.undo_text, self.redo_text = _StepsText(), _StepsText()
        self.read(texts)

    def read(self, texts: Texts) -> None:
        built_in = self.built_in
        cards, house = open_cards(built_in, texts), open_house(texts, built_in.data["house"])
        rulings = house.value or with_rulings(built_in.data["house"])
        progress = _stored(texts, "board", Progress) or Progress()
        if "bmrefTable" in texts and "table" not in texts:
            need_the_rest(built_in)
            progress = first_progress(texts)
        session = Session(built_in, Files(NO_TABLE_FILE, rulings, cards.value or NO_CARDS), progress)

        def shown(file: TableFile) -> TableFile:
            session.change_files(table=file)
            return file

        table = opened(
            texts,
            "table",
            lambda document: shown(session.read_table(document)),
            lambda value: shown(from_browser(value, session.catalogue)),
        )
        self.texts, self.session = texts, session
        self.found: dict[str, Opened] = {"table": table, "house": house, "cards": cards}
        session.warnings = [found.warning for found in self.found.values() if found.warning]
        if "refused" in texts:
            session.warnings.append(_REFUSED)
        self.undo_text.of(session.mine.table.undo)  # or the first move would wait for it
        # What was migrated is stored at once, and so becomes this site's own.
        self.saved = {name: value for name, value in self.kept().items() if not self.is_migrated(name)}

    def is_migrated(self, name: str) -> bool:
        return self.found[name].migrated if name in self.found else name == "board" and self.found["table"].migrated

    def kept(self) -> dict[str, Any]:
        session = self.session
        is_entering = session.sheet is not None and session.sheet.look == card_form.FORM_LOOK
        tab = _Tab(self.fingerprint(), self.address, session.asked, session.entering if is_entering else None)
        return msgspec.structs.asdict(session.mine) | {"board": session.progress, "tab": tab}

    def table_text(self, file: TableFile) -> str:
        undo, redo = self.undo_text.of(file.undo), self.redo_text.of(file.redo)
        rest = {name: value for name, value in msgspec.structs.asdict(file).items() if name not in ("undo", "redo")}
        return f'{json.dumps(rest)[:-1]}, "undo": {undo}, "redo": {redo}}}'

    def fingerprint(self) -> str:
        file, table = self.session.files.table, self.session.table
        last = file.undo[-1].text if file.undo else ""
        return f"{len(file.undo)} {len(file.redo)} {table.identities} {last}"


def _stored(texts: Texts, name: str, kind: Any) -> Any:
    """None of a player's data is in these, so one that cannot be read is dropped."""
    try:
        return msgspec.convert(parsed(texts[name]), kind) if name in texts else None
    except (BadInput, msgspec.ValidationError):
        return None


def load(data: dict[str, Any], texts: Texts, address: dict[str, Any]) -> Board:
    """`address` has the query's `readings`, the `fragment` with its `shared` text, and whether one is `returning`."""
    board = Board(data, texts)
    session = board.session
    open_address(session, address)
    board.address = address["readings"][0] or None
    left: _Tab | None = _stored(texts, "tab", _Tab)
    # A link that is newly followed asks its own question.
    is_same_place = left and ((left.address == board.address and address["returning"]) or not board.address)
    if left and is_same_place and not (session.sheet or session.notice):
        if left.table == board.fingerprint():
            session.asked = left.asked
        if left.entering is not None:
            card_form.enter(session, left.entering)
    return board


def supply(board: Board, data: dict[str, Any]) -> None:
    """Adds the data that a call was `Lacking`."""
    board.built_in.data.update(data)


def view(board: Board) -> View:
    """While a sheet covers the page, the page is drawn again only if the table has changed."""
    session, sheet = board.session, board.session.sheet
    drawn: View = {"regions": {}, "sheet": None, "awake": session.table.kept and not session.table.over}
    if sheet is None or board.drawn is not session.table:
        board.taps, board.drawn = {}, session.table
        regions, drawn["verdict"] = layout.page(session)
        drawn["regions"] = {name: wired(name, parts, board.taps) for name, parts in regions.items()}
    if sheet:
        parts = wired("sheet", sheet.parts(), board.taps)
        if session.notice:  # Under what was typed, where a phone's keyboard does not hide it.
            place = int(board.refused.split(".")[1]) + 1 if board.refused else len(parts)
            parts = [*parts[:place], line(session.notice, "callout problem") | {"role": "alert"}, *parts[place:]]
        drawn["sheet"] = {"title": sheet.title, "look": sheet.look, "parts": parts}
    requests, session.requests = session.requests, {}
    if requests.get("forget_address"):
        board.address = None
    return drawn | requests


def ask(board: Board) -> View:
    """The view with the slow parts of its answer, which an `unfinished` one leaves out."""
    board.session.patient = True
    whole = view(board)
    board.session.patient = False
    return whole


def play(board: Board, tap: str, value: Any = None) -> View:
    """Uses a control of the last view. The tap "close" closes the sheet, or else the question."""
    session = board.session
    before, asked, step = session.table, session.asked, turn.step(session)
    # A field is judged as it is left, which may be by the tap that closes its sheet.
    session.notice, board.refused = session.notice if tap == "close" and board.refused else "", ""
    try:
        if tap == "close" and session.sheet:
            session.sheet = None
        elif tap == "close":
            session.ask(None)
        elif tap in board.taps:
            board.taps[tap](value)
    except BadInput as error:
        session.notice, board.refused = str(error), tap if session.sheet and isinstance(value, str) else ""
        session.requests["answers"] = True
    have_moved = [seat.slots for seat in before.seats] != [seat.slots for seat in session.table.seats]
    if have_moved and session.progress.run:
        session.remember(run=None)
    if have_moved and asked and session.asked is asked:
        session.asked = replace(asked, at=None, opened=None) if asked.kind in ("build", "town") else None
    turn.follow(session, before, step)
    return view(board)


def dump(board: Board) -> Texts:
    """The texts that have changed since the last call, to be stored."""
    changed: Texts = {}
    for name, value in board.kept().items():
        if name not in board.saved or value != board.saved[name]:
            found = board.found.get(name)
            text = board.table_text(value) if name == "table" else as_text(value)
            changed |= to_store(board.texts, name, found, text) if found else {name: text}
            board.saved[name] = value
    return changed


def refused(board: Board) -> View:
    """The browser would not store the last `dump`."""
    if _REFUSED not in board.session.warnings:
        board.session.warnings.append(_REFUSED)
    board.saved, board.drawn = {}, None
    return view(board)


def follow(board: Board, texts: Texts, has_tapped: bool) -> View:
    """Another tab has changed what is stored. The question stays open if it was about the same table."""
    old, fingerprint = board.session, board.fingerprint()
    board.read(texts)
    session = board.session
    if old.is_trying and session.mine.table.table is None:
        sharing.try_out(session, old.files.table)
    elif old.visiting and not old.is_trying:
        own = {name: value for name, value in msgspec.structs.asdict(session.mine).items() if old.is_own(name)}
        session.show(replace(old.files, **own), visiting=True)
    session.remember(seat=old.progress.seat)
    if fingerprint == board.fingerprint():
        session.asked = old.asked
    session.notice, board.drawn = _STALE if has_tapped else "", None
    board.saved["board"] = session.progress
    return view(board)
