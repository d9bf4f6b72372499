"""Where can it be built, which miniboss can be promoted, and does a card belong in the decks?"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import Card, Kind
from bmref.core.page import answers, commands, faces, moves
from bmref.core.page.parts import button, buttons, capital, mark
from bmref.core.page.picker import pick
from bmref.core.page.session import Asked, Mark, Screen, Session, is_empty
from bmref.core.play.building.build import can_build
from bmref.core.play.building.promote import can_promote
from bmref.core.play.game.include import can_include
from bmref.core.table.game import Moment
from bmref.core.table.line import line_name
from bmref.core.table.moves import At, Build, Move, Promote
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import BoardVerdict, Verdict


def start(session: Session, at: At | None = None, kinds: Sequence[Kind] = ("room", "miniboss")) -> None:
    """With `at`, a card that may go there is built at once."""

    def picked(card: Card) -> None:
        move = Build(card, at, session.index) if at else None
        if move and moves.is_plain(session, move):
            waiting = session.asked if is_empty(session.table) else None  # a question that wanted a dungeon
            moves.make(session, move)
            session.asked = waiting
        else:
            session.ask(Asked("build", card, opened=at))

    pick(session, f"{session.seat.name} builds" if session.seat.name else "Build", kinds, picked)


def place_mark(session: Session, at: At, verdict: Verdict, verb: str = "", move: Move | None = None) -> Mark:
    """A tap on a yes makes the move. A tap on another mark opens its rule, and a way to make the move anyway."""
    if move and verdict.verdict == "yes":
        return Mark(mark("yes", verb), "yes", partial(moves.attempt, session, move))
    badge = mark(verdict.verdict, verdict.verdict)
    if session.asked is None or session.asked.opened != at:
        return Mark(badge, verdict.verdict, lambda: session.amend(opened=at))
    anyway = buttons(button(f"{capital(verb)} anyway", partial(moves.make, session, move))) if move else None
    return Mark(
        badge, verdict.verdict, lambda: session.amend(opened=None), [*answers.of_place(session, verdict), anyway]
    )


def place_marks(
    session: Session, everywhere: BoardVerdict, verb: str = "", move_at: Callable[[At], Move | None] = lambda _: None
) -> Callable[[At], Mark | None]:
    places = {place.at: place for place in everywhere.slots or ()}
    return lambda at: place_mark(session, at, places[at], verb, move_at(at)) if at in places else None


def _if_late(session: Session, screen: Screen, judge: Callable[[Table], Verdict]) -> Screen:
    """After Bait, what only the Build phase allows is marked as late."""
    table, marks = session.table, screen.marks
    if not (table.kept and table.turn.phase == "adventure" and marks and screen.verdict):
        return screen
    if screen.verdict.verdict == "no" or judge(session.table_for((), Moment("adventure"))).verdict != "no":
        return screen

    def late(at: At) -> Mark | None:
        found = marks(at)
        return replace(found, badge=mark("unclear", "late")) if found and found.verdict == "yes" else found

    return moves.warned(session, replace(screen, marks=late), "Build")


def _where(at: At | None) -> str:
    return "" if at is None else " in a new slot" if at == "new" else f" on slot {at}"


def _asking(session: Session, verb: str) -> str:
    return f"Can {session.seat.name} {verb}" if session.seat.name else capital(verb)


def build_screen(session: Session, asked: Asked, card: Card) -> Screen:
    index, table = session.index, session.table_for([card], asked.moment)
    everywhere = session.known("places", (index, card, asked.moment), lambda: can_build(table, index, card, None))
    if is_empty(session.table) and not session.visiting and everywhere.verdict == "no":
        return Screen(f"Where can {faces.called(card)} go?", invitation="Tap out your dungeon first.")
    options = [("at", asked.at), ("phase", asked.moment.phase), *commands.this_turn(session.seat)]
    screen = Screen(
        f"{_asking(session, 'build')} {faces.called(card)}{_where(asked.at)}?",
        can_build(table, index, card, asked.at) if asked.at else everywhere,
        more=faces.card_text(card),
        marks=place_marks(session, everywhere, "build", lambda at: Build(card, at, index)),
        command=commands.at_seat(session, ["can", "build", line_name(card)], options),
    )
    return _if_late(session, screen, lambda now: can_build(now, index, card, asked.at))


def promote_screen(session: Session, asked: Asked) -> Screen:
    index, table = session.index, session.table_for((), asked.moment)
    everywhere = can_promote(table, index, None)
    options = [("at", asked.at), ("phase", asked.moment.phase), *commands.this_turn(session.seat)]
    screen = Screen(
        f"{_asking(session, 'promote')}{_where(asked.at)}?",
        can_promote(table, index, int(asked.at)) if asked.at else everywhere,
        marks=place_marks(session, everywhere, "promote", lambda at: Promote(int(at), index)),
        command=commands.at_seat(session, ["can", "promote"], options),
    )
    return _if_late(session, screen, lambda now: can_promote(now, index, None))


def include_screen(session: Session, card: Card) -> Screen:
    return Screen(
        f"Does {faces.called(card)} belong in the decks?",
        can_include(card, session.table_for([card]).game),
        more=faces.card_text(card),
        command=commands.in_game(session, ["can", "include", line_name(card)], []),
    )
