"""What an address of the board means: a table, a question, or both. docs/board.md lists the forms."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from bmref.core.cards.card import Card, Kind
from bmref.core.cards.stand_in import stand_in
from bmref.core.errors import BadInput
from bmref.core.page import card_form, card_sheet, seats, sharing, your_data
from bmref.core.page.session import Asked, Session
from bmref.core.play.implied import seated
from bmref.core.questions.names import exact
from bmref.core.questions.oracle.heroes import read_runners
from bmref.core.questions.oracle.naming import Namer
from bmref.core.questions.oracle.options import read_game
from bmref.core.questions.oracle.uses import read_uses
from bmref.core.table.game import PHASES, STEPS, Game, Moment
from bmref.core.table.history import NO_TABLE_FILE
from bmref.core.table.line import read_line
from bmref.core.table.moves import At, Run, Use
from bmref.core.table.seat import Seat
from bmref.core.table.stored import stored
from bmref.core.table.table import Table
from bmref.core.words import listing

T = TypeVar("T")
Pairs = list[list[str]]  # each a key and its value
_ASKS = ("build", "promote", "cast", "activate", "include", "adventure")
_PLACES: tuple[At, ...] = ("new", 1, 2, 3, 4, 5)
_PLAYERS = (2, 3, 4, 5, 6)
# With any of these, the address is about a dungeon of its own, and not about the table on this device.
_STANDS_ALONE = ("line", "ask", "players", "sets", "edition", "phase", "step", "coins", "built", "promoted")
_FIELD_TO_A_CARD = r"(room|mini|level|state|turn)[1-5]|boss|leveled"


def open_address(session: Session, address: dict[str, Any]) -> None:
    """`readings` has its query read both ways, since a + that is typed into it may be a space or a plus."""
    try:
        if address["fragment"] in ("game", "table"):
            sharing.open_link(session, address["shared"], is_first_release=address["fragment"] == "table")
        elif address["fragment"] == "data":
            your_data.open_sheet(session)
            session.requests["forget_address"] = True
        elif address["readings"][0]:
            _best_reading(session, address["readings"]).open()
    except BadInput as error:
        session.notice = f"This link gets no ruling. {error}"


def _best_reading(session: Session, readings: list[Pairs]) -> "_Address":
    """The first that can be read and names only known cards, or else the first."""
    for pairs in readings:
        try:
            address = _Address(session, pairs)
        except BadInput:
            continue
        if not address.lost:
            return address
    return _Address(session, readings[0])


class _Address:
    def __init__(self, session: Session, pairs: Pairs) -> None:
        self.session, self.pairs = session, pairs
        self.given = {key: value for key, value in pairs if value or key == "line"}
        self.lost: list[str] = []
        if any(re.fullmatch(_FIELD_TO_A_CARD, key) for key in self.given):
            raise BadInput(
                "It gives a field to each card, which the board no longer reads. "
                "Write the dungeon as a line: board.html?line=Dark Altar, room + Spike"
            )
        self.game = self.read_game()
        self.namer = Namer(session.catalogue, self.game.codes, {})
        stands_alone = any(key in self.given for key in _STANDS_ALONE) and "seats" not in self.given
        self.table = self.read_table() if stands_alone else None
        self.asked = self.read_question(self.table.seats[0] if self.table else session.seat)
        self.namer.check_settled()

    def every(self, wanted: str) -> list[str]:
        return [value for key, value in self.pairs if key == wanted and value]

    def one_of(self, key: str, allowed: Sequence[T]) -> T | None:
        if key not in self.given:
            return None
        for value in allowed:
            if str(value) == self.given[key].lower():
                return value
        raise BadInput(f"Its {key} can be {listing(allowed, 'or')}, not “{self.given[key]}”.")

    def read_game(self) -> Game:
        players = self.one_of("seats", _PLAYERS) or self.one_of("players", _PLAYERS)
        edition = self.one_of("edition", ("classic", "2023"))
        return read_game(self.session.records, {"sets": self.every("sets"), "players": players, "edition": edition})

    @property
    def coins(self) -> int | None:
        if "coins" in self.given and not re.fullmatch("[0-9]{1,3}", self.given["coins"]):
            raise BadInput(f"“{self.given['coins']}” is no number of coins.")
        return int(self.given["coins"]) if "coins" in self.given else None

    def find(self, name: str, kind: Kind) -> Card:
        """A card that the site lacks keeps its place, and all about it is unknown."""
        catalogue = self.session.catalogue
        if exact(catalogue, name):
            return self.namer.find(name, kind)
        said = name.split()
        for ending in (" ".join(said[start:]) for start in range(1, min(len(said), 8))):
            if any(card and card.kind == "miniboss" for card in [stand_in(ending), *exact(catalogue, ending)]):
                raise BadInput(f"“{name}” is no card. In an address, write the + before a miniboss as %2B.")
        self.lost.append(name)
        return Card(name, name, kind, unknown=("ability",))

    def read_table(self) -> Table:
        if "line" in self.given:
            seat = read_line(self.given["line"], self.find)
        else:
            seat = Seat(described="ask" not in self.given)
        if self.coins is not None:
            seat = replace(seat, coins=self.coins)
        return seated(Table(self.game), replace(seat, built="built" in self.given, promoted="promoted" in self.given))

    def read_question(self, seat: Seat) -> Asked | None:
        ask, name = self.one_of("ask", _ASKS), self.given.get("card")
        if not (ask or name):
            return None
        step, at = self.one_of("step", STEPS), self.one_of("at", _PLACES)
        moment = Moment(self.one_of("phase", PHASES) or ("adventure" if step else None), step)
        if step and moment.phase != "adventure":
            raise BadInput("A step lies within the Adventure phase.")
        card = self.namer.card(name) if name else None
        ask = ask or {"room": "build", "miniboss": "build", "spell": "cast"}.get(card.kind if card else "", "activate")
        if at is not None and at not in [*seat.slots, *(["new"] if ask == "build" else [])]:
            raise BadInput(f"Its dungeon has no slot {at}.")
        if ask == "promote":
            return Asked("promote", at=at, moment=moment)
        if ask == "adventure":
            heroes = read_runners(self.namer, self.every("hero"))
            return Asked("run", move=Run(heroes, read_uses(self.namer, self.every("use"), seat, 0, len(heroes))))
        if card is None:
            if ask != "activate":
                raise BadInput("It names no card to ask about.")
            return Asked("level-three", at=at, moment=moment)
        if ask in ("build", "include"):
            return Asked("build" if ask == "build" else "include", card, at=at, moment=moment)
        user, level = 0 if self.table else self.session.index, self.one_of("level", (1, 2, 3))
        use = Use(card, user, level, origin=int(at) if at else None)
        return Asked("use", move=use, moment=moment, casting=ask == "cast")

    def open(self) -> None:
        session = self.session
        if "seats" in self.given:
            seats.offer_new_game(session, self.game, self.coins)
        elif wanted := self.given.get("show"):
            if not session.catalogue.cards_among([wanted]):
                raise BadInput(f"This device has no card {wanted}.")
            card_sheet.open_card(session, session.catalogue.cards_by_id([wanted])[0])
        elif wanted := self.given.get("enter"):
            known = session.catalogue.cards_among([wanted])
            if not (known or wanted == "new"):
                raise BadInput(f"This site has no card {wanted}.")
            if known:
                card_form.fill_in(session, known[0])
            else:
                card_form.enter(session, {})
            session.requests["forget_address"] = True
        else:
            if self.table:
                sharing.try_out(session, replace(NO_TABLE_FILE, table=stored(self.table)))
            if self.asked:
                session.ask(self.asked)
