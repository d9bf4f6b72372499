"""From a question's words to the table that it is about."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.play.building.unrevealed import seat_to_build_on
from bmref.core.play.game.settings import completed
from bmref.core.play.implied import seated
from bmref.core.questions.oracle.limits import check_size
from bmref.core.questions.oracle.naming import Namer, Picks, agreed_answer, with_full_names
from bmref.core.questions.oracle.options import Options, read_game, read_moment
from bmref.core.questions.oracle.records import Records, needed
from bmref.core.questions.oracle.seats import find_seat
from bmref.core.table.game import Game
from bmref.core.table.line import read_line
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict

V = TypeVar("V", bound=Verdict)


class Question:
    """One reading of a question's names and options. Read every name first, and then ask for the table."""

    def __init__(self, records: Records, options: Options, picks: Picks) -> None:
        self.records, self.catalogue, self.options = records, records.catalogue, options
        self.kept, who = options.get("table"), options.get("who")
        self.for_seat = self.kept is not None and who is not None
        self.index = find_seat(self.kept.seats, who) if self.kept and who is not None else 0  # the asker's seat
        self.settings = read_game(records, options)
        self.namer = Namer(
            self.catalogue, self.settings.codes, picks, self.kept.seats if self.kept and self.for_seat else ()
        )
        if self.kept:
            scored = [hero.card for seat in self.kept.seats for hero in seat.scored]
            self.namer.heroes = [hero.card for _, hero in self.kept.waiting_heroes()] + scored
        spells = tuple(map(self._spell, one_or_many(options.get("spells"))))
        self.moment = replace(read_moment(options), spells=spells)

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

    def to_build_on(self, seat: Seat, promoting: bool = False) -> Seat:
        """The asker's seat, with each room that a build or a promotion may name."""
        return seat_to_build_on(self.table(seat), self.index, promoting) if self.for_seat else seat

    def game(self, players: int | None = None) -> Game:
        """`players` is a number that the question itself gives."""
        game = self.settings
        if players:
            game = replace(game, players=players, guessed=tuple(name for name in game.guessed if name != "players"))
        return completed(game, self.namer.named)

    def table(self, *seats: Seat, players: int | None = None) -> Table:
        """With these seats, from lines; or, for a player at a table, that table with their seat as it is given."""
        opponent = self.options.get("opponent")
        others = [] if opponent is None else [self.line(opponent)]
        self.namer.check()
        if self.for_seat and others:
            raise BadInput("Give --for or --opponent, but not both: the table has the other dungeons.")
        if self.for_seat:
            whole = self.whole_table()
            return replace(whole, seats=(*whole.seats[: self.index], *seats, *whole.seats[self.index + 1 :]))
        table = Table(self.game(players), moment=self.moment)
        for seat in (*seats, *others):
            table = seated(table, seat)
        return table

    def whole_table(self) -> Table:
        assert self.kept is not None
        self.namer.check()
        return replace(self.kept, game=self.settings, moment=self.moment)

    def players(self, given: int, noun: str) -> int:
        """The number of players, for a question that lists them."""
        players = self.settings.players
        if given > 6 or given < (1 if players else 2):
            raise BadInput(f"A game has 2 to 6 players, so give 2 to 6 {noun}, not {given}.")
        if players and players < given:
            raise BadInput(f"There are {given} {noun}, but only {players} players. Check --players or BMREF_PLAYERS.")
        return players or given


def one_or_many(texts: str | int | Sequence[str | int] | None) -> tuple[str, ...]:
    if texts is None:
        return ()
    return (str(texts),) if isinstance(texts, str | int) else tuple(str(text) for text in texts)


def at_table(records: Records, options: Options, otherwise: str = "") -> Options:
    """With the remembered table, unless they bring one."""
    return options | {"table": options.get("table") or needed(records.table(), otherwise)}


def consult(
    records: Records, options: Options, answer: Callable[[Question], V], *texts: object, one_table: bool = False
) -> V:
    """A name that several cards share is read each way, and the answers must agree. `texts` are all that it reads."""
    check_size(*texts, *options.values())
    if options.get("who") is not None:
        options = at_table(records, options)
    question = Question(records, options, {})
    try:
        answers = [answer(question)]
    finally:
        question.namer.check()  # a name that is no card comes before any other fault, since it may be the cause
    answers += [answer(Question(records, options, picks)) for picks in question.namer.other_readings()]
    return with_full_names(agreed_answer(answers, question.namer.shared, one_table=one_table), question.namer.shortened)
