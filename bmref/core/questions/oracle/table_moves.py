"""Moves at a table. Each gives its `resolve` call's verdict, whose `table` is the table afterwards.

That is None if the move is not made. It is made on a yes, or `anyway` if the cards can lie so at all.
"""

from typing import TYPE_CHECKING, cast

from msgspec.structs import asdict, replace

from bmref.core.cards.ability import OPEN_PHASES
from bmref.core.errors import BadInput
from bmref.core.play.referee import check
from bmref.core.questions.oracle.log import log_line
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.options import Options, one_of
from bmref.core.questions.oracle.question import Question, consult
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.oracle.slots import slot_to_destroy, slot_to_promote
from bmref.core.table.moves import Build, ChangeTown, DestroyRoom, LureHeroes, Move, NextTurn, Promote, Run
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.turn.next_turn import TurnEnd
    from bmref.core.play.unknowns.answers import Change

    Moved = Change | Bait | TurnEnd


def make_move(records: Records, table: Table, words: MoveWords) -> "Moved":
    return told_move(records, table, words)[0]


def told_move(records: Records, table: Table, words: MoveWords) -> tuple["Moved", str]:
    """The verdict, and the move's line for the log."""
    moves: list[Move] = []

    def answer(question: Question) -> "Moved":
        moves.append(move := _read_move(question, words))
        result = check(question.whole_table(), move, words.anyway)
        if isinstance(move, Run):
            from bmref.core.play.heroes.adventure import with_could_kill

            result = with_could_kill(question.whole_table(), move, cast("Adventure", result))
        return result if result.verdict == "yes" or words.anyway else replace(result, table=None)

    options: Options = {"table": table, "who": None if words.verb in ("town", "bait", "next") else words.who}
    result = consult(records, options, answer, *asdict(words).values(), one_table=True)
    return result, log_line(table, moves[0], result) if result.table else ""


def _read_move(question: Question, words: MoveWords) -> Move:
    namer, catalogue, index = question.namer, question.catalogue, question.index
    seat = question.whole_table().seats[index]
    match words.verb:
        case "build":
            from bmref.core.questions.oracle.placing import place_to_build

            card = namer.to_build(words.what, seat)
            return Build(card, place_to_build(question, question.whole_table(), card, words.at, words.anyway), index)
        case "promote":
            return Promote(slot_to_promote(catalogue, words.at, question.to_build_on(seat, promoting=True)), index)
        case "destroy":
            return DestroyRoom(slot_to_destroy(catalogue, words.at, seat), index)
        case "use":
            from bmref.core.questions.oracle.uses import read_use

            phase = None if words.phase is None else one_of("phase for a use", words.phase, OPEN_PHASES)
            return replace(read_use(namer, words.what, question.to_build_on(seat, promoting=True), index), phase=phase)
        case "run":
            return _read_run(question, words, seat)
        case "town":
            from bmref.core.questions.oracle.heroes import items_among, read_heroes, read_town

            if words.remove and words.heroes:
                return ChangeTown(removed=read_heroes(namer, words.heroes, "mage"))
            items, rest = items_among(namer, words.heroes)
            return ChangeTown(read_town(namer, rest) if rest or not items else (), items=items)
        case "bait":
            return LureHeroes()
        case _:
            return NextTurn(words.heroes_out)


def _read_run(question: Question, words: MoveWords, seat: Seat) -> Run:
    from bmref.core.questions.oracle.heroes import read_runners
    from bmref.core.questions.oracle.uses import read_uses, revealed

    heroes = read_runners(question.namer, words.heroes, seat.entrance)
    if not (heroes or seat.entrance or seat.out or question.whole_table().over):
        raise BadInput(
            f"No Hero waits at {seat.name}'s entrance, so no run is due. To run one all the same, name it: 6, mage 6."
        )
    uses = read_uses(question.namer, words.uses, revealed(seat), question.index, len(heroes or seat.entrance))
    return Run(heroes, uses, question.index, from_entrance=not heroes)
