"""From a question's words to the table that it is about."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bmref.api.naming import Namer, Picks, agreed_answer
from bmref.api.options import Options, read_game, read_turn
from bmref.api.seats import find_seat
from bmref.engine.implied import seated
from bmref.engine.settings import completed
from bmref.engine.verdict import Verdict
from bmref.errors import BadInput
from bmref.model.card import Card
from bmref.model.game import Game
from bmref.model.line import read_line
from bmref.model.seat import Seat
from bmref.model.table import Table
from bmref.store.database import with_library
from bmref.store.library import Library

V = TypeVar("V", bound=Verdict)


class Question:
    """One reading of a question's names and options. Read every name first, and then ask for the table."""

    def __init__(self, library: Library, options: Options, picks: Picks) -> None:
        self.library, self.options = library, options
        self.kept, who = options.get("table"), options.get("who")
        self.for_seat = self.kept is not None and who is not None
        self.index = find_seat(self.kept.seats, who) if self.kept and who is not None else 0  # the asker's seat
        self.settings = read_game(library, options)
        self.namer = Namer(library, self.settings.codes, picks, self.kept.seats if self.kept else ())
        spells = tuple(map(self._spell, one_or_many(options.get("spells"))))
        self.turn = replace(read_turn(options), spells=spells)

    def _spell(self, name: str) -> Card:
        card = self.namer.card(name, "spell")
        if card.kind != "spell" and name not in self.namer.misses:
            raise BadInput(f"--spell takes a Spell, but {card.name} is not one ({card.type_line}).")
        return card

    def line(self, line: str) -> Seat:
        seat = read_line(line, self.namer.find)
        self.namer.named += seat.cards()
        return seat

    def seat(self, line: str | None) -> Seat:
        """The asker's own seat, with what the options say of it."""
        if self.kept and self.for_seat:
            if line is not None:
                raise BadInput("Give --for or --dungeon, but not both: --for stands for that player's dungeon.")
            seat = self.kept.seats[self.index]
        else:
            seat = Seat(described=False) if line is None else self.line(line)
        if (coins := self.options.get("coins")) is not None:
            seat = replace(seat, coins=coins, coins_in_line=seat.coins is not None)
        built, promoted = bool(self.options.get("built")), bool(self.options.get("promoted"))
        return replace(seat, built=seat.built or built, promoted=seat.promoted or promoted)

    def game(self, players: int | None = None) -> Game:
        """`players` is a number that the question itself gives."""
        game = self.settings
        if players:
            game = replace(game, players=players, guessed=tuple(name for name in game.guessed if name != "players"))
        return completed(game, self.namer.named)

    def table(self, *seats: Seat, players: int | None = None) -> Table:
        """With these seats, from lines; or, for a player at a table, that table with their seat as it is given."""
        self.namer.check()
        if self.for_seat:
            whole = self.whole_table()
            return replace(whole, seats=(*whole.seats[: self.index], *seats, *whole.seats[self.index + 1 :]))
        table = Table(self.game(players), turn=self.turn)
        for seat in seats:
            table = seated(table, seat)
        return table

    def whole_table(self) -> Table:
        assert self.kept is not None
        self.namer.check()
        return replace(self.kept, game=self.settings, turn=self.turn)

    def players(self, given: int, noun: str) -> int:
        """The number of players, for a question that lists them."""
        players = self.settings.players
        if given > 6 or given < (1 if players else 2):
            raise BadInput(f"A game has 2 to 6 players, so give 2 to 6 {noun}, not {given}.")
        if players and players < given:
            raise BadInput(f"There are {given} {noun}, but only {players} players. Check --players or BMREF_PLAYERS.")
        return players or given


def one_or_many(texts: str | int | Sequence[str | int] | None) -> list[str]:
    if texts is None:
        return []
    return [str(texts)] if isinstance(texts, str | int) else [str(text) for text in texts]


def at_table(options: Options, otherwise: str = "") -> Options:
    """With the remembered table, unless they bring one."""
    from bmref.api.remembered import needed, remembered_table

    return options | {"table": options.get("table") or needed(remembered_table(), otherwise)}


def consult(options: Options, answer: Callable[[Question], V], *, one_table: bool = False) -> V:
    return with_library(partial(_consult, options, answer, one_table))


def _consult(options: Options, answer: Callable[[Question], V], one_table: bool, library: Library) -> V:
    """A name that several cards share is read each way, and the answers must agree."""
    if options.get("who") is not None:
        options = at_table(options)
    question = Question(library, options, {})
    try:
        answers = [answer(question)]
    finally:
        question.namer.check()  # a name that is no card comes before any other fault, since it may be the cause
    answers += [answer(Question(library, options, picks)) for picks in question.namer.other_readings()]
    return agreed_answer(answers, question.namer.shared, one_table=one_table)
