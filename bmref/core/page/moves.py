"""Making a move on the board: the referee rules on it, and it is recorded or else put to the players."""

from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.page import choosing, commands
from bmref.core.page.parts import Part, button, capital
from bmref.core.page.session import Asked, Session, Told
from bmref.core.play.heroes.adventure import Adventure
from bmref.core.play.heroes.bait import Bait
from bmref.core.play.referee import check
from bmref.core.play.turn.next_turn import TurnEnd
from bmref.core.play.unknowns.answers import Change
from bmref.core.questions.oracle.log import log_line
from bmref.core.table.moves import Build, DestroyRoom, Move, NextTurn, Promote, Run, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import count, listing


def cards_of(move: Move) -> list[Card]:
    if isinstance(move, Run):
        heroes = [card for hero in move.heroes for card in (hero.card, hero.item) if card]
        return [*heroes, *(use.card for use in move.uses)]
    return [move.card] if isinstance(move, Build | Use) else []


def ruling(session: Session, move: Move) -> Change | Bait | TurnEnd:
    return session.known("ruling", move, lambda: check(_table_for(session, move), move))


def forced(session: Session, move: Move) -> Change | Bait | TurnEnd:
    """The move as it is recorded anyway."""
    return session.known("forced", move, lambda: check(_table_for(session, move), move, True))


def _table_for(session: Session, move: Move) -> Table:
    """A dungeon with no game is tapped out in one go, so only its latest card is new."""
    table = session.table_for(cards_of(move))
    if table.kept or not isinstance(move, Build):
        return table
    stacks = tuple(
        replace(stack, new=False, miniboss=stack.miniboss and replace(stack.miniboss, new=False))
        for stack in table.seats[0].stacks
    )
    resolved = tuple(effect for effect in table.resolved if not effect.ability.when.startswith("built"))
    return replace(table, resolved=resolved).with_seat(0, stacks=stacks)


def attempt(session: Session, move: Move) -> None:
    """A move that is allowed is made at once."""
    result = ruling(session, move)
    if result.verdict == "yes" and result.table:
        make(session, move)
    else:
        session.ask(Asked("move", move=move))


def make(session: Session, move: Move) -> None:
    """Whatever the verdict, so long as the cards can lie so."""
    before, result = session.table, ruling(session, move)
    anyway = result.verdict != "yes" or result.table is None
    if anyway:
        result = forced(session, move)
    if result.table is None:
        raise BadInput(f"{result.headline}. So it cannot be recorded: settle that, or correct the cards by hand.")
    after = replace(result.table, game=before.game)  # settings that nobody gave stay open
    if isinstance(move, Build) and not before.kept:
        after = after.with_seat(0, built=False)
    text = log_line(before if before.kept else before.with_seat(0, name="The player"), move, result)
    command = commands.for_move(session, move, anyway)
    session.change(after, text)
    losses = () if isinstance(move, DestroyRoom) else _losses(before, after)
    session.tell(_told(before, after, move, Told(text, result, command, look(result), losses)))
    if isinstance(move, Run):
        session.remember(run=None)


def _losses(before: Table, after: Table) -> tuple[str, ...]:
    said = []
    for was, now in zip(before.seats, after.seats, strict=True):
        gone = [card.name for card in was.cards()]
        for card in now.cards():
            if card.name in gone:
                gone.remove(card.name)
        if gone:
            said.append(f"{was.name or 'The dungeon'} loses {listing(gone)}.")
    return tuple(said)


def _told(before: Table, after: Table, move: Move, told: Told) -> Told:
    """What goes badly for a player is not told in green."""
    if isinstance(move, Build) and move.card not in after.seats[move.seat].cards():
        return replace(told, text=f"{capital(move.card.name)} is discarded, and not built", look="no")
    if isinstance(move, Use) and not move.declined:
        is_elsewhere = before.kept and move.by_opponent and not choosing.is_each(move)
        elsewhere = f", in {before.player(move.seat)}'s dungeon" if is_elsewhere else ""
        return replace(told, text=choosing.describe(before, move) + elsewhere)
    if isinstance(move, Run) and told.verdict:
        whose = f"{before.player(move.seat)}'s run: " if before.kept else ""
        if told.verdict.verdict == "yes":
            return replace(told, text=whose + told.verdict.headline)
        return replace(told, text=f"{whose}{told.verdict.headline}. Recorded with {scored(before, after, move)}")
    if not isinstance(move, NextTurn):
        return told
    if after.over:
        return replace(told, text=told.verdict.headline if told.verdict else "")
    leaving = [after.player(index) for index in before.playing if index not in after.playing]
    if leaving:
        return replace(told, text=f"Out of the game: {listing(leaving)}", look="wound")
    return replace(told, text=f"Turn {after.turn.number} begins")


def scored(before: Table, after: Table, run: Run) -> str:
    """What a run brings its player: 1 Soul and 2 Wounds."""

    def worth(table: Table, face_down: bool) -> int:
        return sum(hero.worth for hero in table.seats[run.seat].scored if hero.face_down == face_down)

    gains = [(worth(after, down) - worth(before, down), name) for down, name in ((True, "Soul"), (False, "Wound"))]
    return listing(count(gain, name) for gain, name in gains if gain > 0) or "no Soul or Wound"


def look(verdict: Verdict) -> str:
    """A run's yes only says that its result is sure, so a Hero who survives gets no green tick."""
    if isinstance(verdict, Adventure) and verdict.verdict == "yes":
        return "wound" if verdict.wounds else "soul" if verdict.souls else "yes"
    return verdict.verdict


def record_button(session: Session, move: Move, text: str = "Record") -> Part:
    if ruling(session, move).verdict == "yes":
        return button(text, partial(make, session, move), "main")
    return button(f"{text} anyway", partial(make, session, move))


def title(table: Table, move: Move) -> str:
    """For a move that is being asked about."""
    match move:
        case Build():
            return f"Build {move.card.name}"
        case Promote():
            return f"Promote the miniboss in slot {move.at}"
        case DestroyRoom():
            return f"Destroy {table.seats[move.seat].stack(move.at).top.name}"
        case NextTurn():
            return "End the turn"
    return "Record Bait"
