"""Making a move on the board: the referee rules on it, and it is recorded or else put to the players."""

from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.page import choosing, commands
from bmref.core.page.parts import Part, button, capital, line
from bmref.core.page.session import Asked, Screen, Session, Told
from bmref.core.play.building.build import can_build
from bmref.core.play.building.promote import can_promote
from bmref.core.play.heroes.adventure import Adventure
from bmref.core.play.heroes.bait import Bait
from bmref.core.play.referee import check
from bmref.core.play.turn.next_turn import TurnEnd
from bmref.core.play.unknowns.answers import Change
from bmref.core.questions.oracle.log import log_line
from bmref.core.table.game import Moment
from bmref.core.table.moves import Build, DestroyRoom, Move, NextTurn, Promote, Run, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import count, listing

OTHER_PHASE = "turn-phases"  # the rule of the referee's warning that it takes a use in the other phase
_IF_RECORDED = {
    "Build": "That phase is over. If it was played then, you can still record it. Bait and runs are not redone.",
    "Adventure": "That phase is still to come. Recorded now, it counts as played after Bait, before a Hero goes in.",
}


def seats_of(move: Move | None) -> list[int]:
    return [move.seat] if isinstance(move, Build | Promote | DestroyRoom | Use | Run) else []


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


def other_phase(session: Session, move: Move) -> str:
    """The phase that a move would be recorded for, if it is allowed there and not in the table's."""
    table = session.table
    is_late = table.turn.phase == "adventure"
    if not table.kept or ruling(session, move).verdict == "no":
        return ""
    if isinstance(move, Build | Promote) and is_late:
        now = session.table_for(cards_of(move), Moment("adventure"))
        if isinstance(move, Build):
            allowed = can_build(now, move.seat, move.card, move.at)
        else:
            allowed = can_promote(now, move.seat, move.at)
        return "Build" if allowed.verdict == "no" else ""
    is_moved = isinstance(move, Use) and any(note.rule == OTHER_PHASE for note in ruling(session, move).warnings)
    return ("Build" if is_late else "Adventure") if is_moved else ""


def warned(session: Session, screen: Screen, phase: str, move: Move | None = None) -> Screen:
    """A move of the other `phase` may be recorded, but it gets no Yes, and what it would do is said first."""
    if phase and screen.verdict:
        after = ruling(session, move).table if move else None
        said = [_IF_RECORDED[phase], *(_losses(session.table, after, "would lose") if after else ())]
        screen.parts = [line(" ".join(said), "callout"), *screen.parts]
        if screen.verdict.verdict == "yes":
            screen.invitation, screen.look = f"Not now: only in the {phase} phase", "unclear"
    return screen


def is_plain(session: Session, move: Move, is_warned: bool = False) -> bool:
    """It is allowed, and holds no surprise."""
    if any(session.table.seats[seat].out for seat in seats_of(move)):
        return False
    result = ruling(session, move)
    return result.verdict == "yes" and result.table is not None and (is_warned or not other_phase(session, move))


def attempt(session: Session, move: Move, is_warned: bool = False) -> None:
    """A plain move is made at once. `is_warned`: the screen has said that it belongs to the other phase."""
    if is_plain(session, move, is_warned):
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
    text, phase = _logged(before, move, result), other_phase(session, move)
    command = commands.for_move(session, move, anyway)
    aside = f" (for the {phase} phase)" if phase else ""
    session.change(after, text + aside)
    losses = () if isinstance(move, DestroyRoom) else _losses(before, after, "loses")
    told = _told(before, after, move, Told(text, result, command, "unclear" if phase else look(result), losses))
    session.tell(replace(told, text=told.text + aside))
    if isinstance(move, Run):
        session.remember(run=None)


def _use_told(table: Table, use: Use) -> str:
    is_elsewhere = table.kept and use.by_opponent and not choosing.is_each(use)
    return choosing.describe(table, use) + (f", in {table.player(use.seat)}'s dungeon" if is_elsewhere else "")


def _logged(table: Table, move: Move, result: Verdict) -> str:
    """A use is logged in the words that were shown, which name its rooms: their slots may shift."""
    named = table if table.kept else table.with_seat(0, name="The player")
    if isinstance(move, Run):
        uses = "".join(f". {choosing.in_run(table, move, place, result)}" for place in range(len(move.uses)))
        faced = log_line(named, replace(move, uses=()), result)
        return faced.replace(f". {result.headline}", f"{uses}. {result.headline}")
    if isinstance(move, Use) and not move.declined:
        option = f" (option {move.option})" if move.option else ""
        return _use_told(table, move) + option + " (recorded anyway)" * (result.verdict != "yes")
    return log_line(named, move, result)


def _losses(before: Table, after: Table, verb: str) -> tuple[str, ...]:
    said = []
    for was, now in zip(before.seats, after.seats, strict=True):
        gone = [card.name for card in was.cards()]
        for card in now.cards():
            if card.name in gone:
                gone.remove(card.name)
        if gone:
            said.append(f"{was.name or 'The dungeon'} {verb} {listing(gone)}.")
    return tuple(said)


def _told(before: Table, after: Table, move: Move, told: Told) -> Told:
    """What goes badly for a player is not told in green."""
    if isinstance(move, Build) and move.card not in after.seats[move.seat].cards():
        return replace(told, text=f"{capital(move.card.name)} is discarded, and not built", look="no")
    if isinstance(move, Use) and not move.declined:
        return replace(told, text=_use_told(before, move))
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
    if ruling(session, move).verdict == "yes" and not other_phase(session, move):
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
