"""The command that gives the board's answer in a terminal."""

from msgspec.structs import replace

from bmref.core.command import command
from bmref.core.page.session import Session
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.seats import as_one_word
from bmref.core.table.line import line_name, write_line
from bmref.core.table.moves import Build, ChangeTown, DestroyRoom, LureHeroes, Move, NextTurn, Promote, Run, Use
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero, write_use

Options = list[tuple[str, object]]  # a value that is True gives a flag, and None or False leaves the option out


def typed_line(seat: Seat) -> str:
    """A Level Up that the oracle inferred is left for it to infer again."""
    if seat.boss and seat.boss.inferred:
        return write_line(replace(seat, boss=replace(seat.boss, leveled=False)))
    return write_line(seat)


def _written(words: list[str], options: Options) -> str:
    given = [(f"--{name}", value) for name, value in options if value is not None and value is not False]
    return command(*words, *(word for name, value in given for word in ([name] if value is True else [name, value])))


def in_game(session: Session, words: list[str], options: Options) -> str:
    """With the settings that somebody gave."""
    game = session.table.game
    settings: Options = [("players", game.players), ("sets", ",".join(game.codes)), ("edition", game.edition)]
    return _written(words, [*options, *(setting for setting in settings if setting[0] not in game.guessed)])


def at_seat(session: Session, words: list[str], options: Options) -> str:
    """About the dungeon that is shown: a player's in a game, and otherwise a line."""
    seat = session.seat
    if session.table.kept:
        return _written(words, [("for", _who(session.table, session.index)), *options])
    line = typed_line(seat) if seat.described else None
    coins = None if seat.boss and seat.coins_in_line else seat.coins
    return in_game(session, words, [("dungeon", line), *options, ("coins", coins)])


def this_turn(seat: Seat) -> Options:
    """A game knows these by itself."""
    return [] if seat.name else [("built", seat.built), ("promoted", seat.promoted)]


def for_move(session: Session, move: Move, anyway: bool = False) -> str:
    if session.table.kept:
        words = _move_words(session.table, move)
        return replace(words, anyway=anyway).command() if words else ""
    match move:
        case Build():
            options = [("at", move.at), *this_turn(session.seat)]
            return at_seat(session, ["resolve", "build", line_name(move.card)], options)
        case Promote():
            return at_seat(session, ["resolve", "promote"], [("at", move.at), *this_turn(session.seat)])
        case DestroyRoom():
            return at_seat(session, ["resolve", "destroy"], [("at", move.at)])
        case Use():
            return at_seat(session, ["can", "cast" if move.card.kind == "spell" else "activate", write_use(move)], [])
        case Run():
            heroes: Options = [("hero", write_hero(hero)) for hero in move.heroes]
            uses: Options = [("use", write_use(use)) for use in move.uses]
            return at_seat(session, ["resolve", "adventure"], heroes + uses)
    return ""


def _who(table: Table, seat: int) -> str:
    return as_one_word(table.seats[seat].name) or str(seat + 1)


def use_words(table: Table, use: Use) -> str:
    return write_use(use, [_who(table, seat) for seat in range(len(table.seats))])


def _move_words(table: Table, move: Move) -> MoveWords | None:
    match move:
        case Build():
            return MoveWords("build", _who(table, move.seat), line_name(move.card), str(move.at))
        case Promote():
            return MoveWords("promote", _who(table, move.seat), at=str(move.at))
        case DestroyRoom():
            return MoveWords("destroy", _who(table, move.seat), at=str(move.at))
        case Use():
            return MoveWords("use", _who(table, move.seat), use_words(table, move), phase=move.phase)
        case Run():
            uses = tuple(use_words(table, use) for use in move.uses)
            return MoveWords("run", _who(table, move.seat), heroes=tuple(map(write_hero, move.heroes)), uses=uses)
        case ChangeTown():
            return MoveWords("town", heroes=tuple(map(write_hero, move.arriving)))
        case LureHeroes():
            return MoveWords("bait")
        case NextTurn():
            return MoveWords("next", heroes_out=move.heroes_out)
    return None
