"""Leads the table through a turn: the next step, what the last move set off, and what is still owed."""

from collections.abc import Sequence
from functools import partial

from bmref.core.page import building, choosing, commands, corrections, heroes, moves, running, seats, using, your_data
from bmref.core.page.parts import Part, Parts, box, button, buttons, fold, heading, items, line, link, part, tick, words
from bmref.core.page.passing import NO_BOSSES, NO_HEROES, NO_ITEM, no_build
from bmref.core.page.session import Screen, Session, Told, is_empty
from bmref.core.play.heroes.bait import Bait
from bmref.core.play.legal import legal_uses
from bmref.core.play.owed import Choice, owed_choices
from bmref.core.play.turn.next_step import NextStep, next_step
from bmref.core.play.turn.next_turn import TurnEnd
from bmref.core.play.unknowns.answers import Change
from bmref.core.play.unknowns.attempt import Event
from bmref.core.play.uses.choices import as_use
from bmref.core.table.moves import LureHeroes, Move, NextTurn, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing

_PHASES = {"build": "Build phase", "adventure": "Adventure phase"}


def _arrived(table: Table) -> int:
    return len([hero for _, hero in table.waiting_heroes() if hero.new])


def _is_item_due(session: Session) -> bool:
    """Items come before the Heroes, so a tap on a Hero passes them over."""
    table = session.table
    is_over = _arrived(table) or NO_ITEM in session.skipped
    return table.items_revealed < heroes.items_due(table) and not is_over


def _not_building(session: Session) -> list[int]:
    """Those who pass, and in the setup those whose dungeon was typed in."""
    table, skipped = session.table, session.skipped
    has_room = [index for index, seat in enumerate(table.seats) if seat.stacks and table.turn.phase == "setup"]
    return [index for index in table.playing if no_build(table, index) in skipped] + has_room


def step(session: Session) -> NextStep:
    """One Hero arrives for each player who started the game."""
    table, passed = session.table, _not_building(session)
    has_arrived = NO_HEROES in session.skipped or session.this_turn.arrived
    has_begun = has_arrived or passed or any(seat.built for seat in table.seats)
    now = session.known("step", passed, lambda: next_step(table, passed, arrived=True))
    return NextStep("arrive") if now.kind == "build" and not has_begun and _arrived(table) < len(table.seats) else now


def follow(session: Session, before: Table, was: NextStep) -> None:
    """Shows the dungeon of the player who is next, unless the one on show has just been played on."""
    if session.asked or session.sheet or not session.table.kept:
        return
    now, seat, told = step(session), session.seat, session.told
    if now == was or now.seat is None:
        return
    is_as_it_was = any((s.stacks, s.boss, s.scored) == (seat.stacks, seat.boss, seat.scored) for s in before.seats)
    if is_as_it_was or (told and not told.verdict):
        session.remember(seat=now.seat)


def _owed_choices(session: Session) -> Sequence[Choice]:
    return session.known("owed", None, lambda: owed_choices(session.table))


def _builders(session: Session) -> list[int]:
    """Each who would be asked to build, if those before them passed."""
    builders: list[int] = []
    now = next_step(session.table, _not_building(session), arrived=True)
    while now.kind == "build" and now.seat is not None:
        builders.append(now.seat)
        now = next_step(session.table, _not_building(session) + builders, arrived=True)
    return builders


def end_turn(session: Session) -> None:
    """The engine objects only to choices and runs that are still due, so the other steps are asked about here."""
    table, end = session.table, partial(moves.attempt, session, NextTurn(session.progress.heroes_out))
    builders = _builders(session)
    left = [f"Still to build: {listing(map(table.player, builders))}."] if builders else []
    left += ["Bait has not been recorded, so the Heroes stay in town."] if table.town else []
    if left and table.kept and table.turn.phase == "build":
        your_data.confirm(session, f"End turn {table.turn.number} already?", left, "End it", end)
    else:
        end()


def _choose(session: Session, uses: Sequence[Use]) -> None:
    choosing.choose(session, uses, partial(moves.attempt, session))


def _build(session: Session, seat: int) -> None:
    session.remember(seat=seat)
    building.start(session)


def _name_boss(session: Session, seat: int) -> None:
    session.remember(seat=seat)
    corrections.pick_boss(session)


def main_buttons(session: Session) -> Parts:
    """The main one is the next step of the turn."""
    table, now = session.table, step(session)
    seat = now.seat or 0
    name, is_setup = table.player(seat), table.turn.phase == "setup"
    unnamed = [n for n, one in enumerate(table.seats) if one.boss and one.boss.card.name == "boss"]
    if is_setup and unnamed and not (NO_BOSSES in session.skipped or any(one.stacks for one in table.seats)):
        skip = button("Skip", partial(session.skip, NO_BOSSES))
        return [skip, button(f"{table.player(unnamed[0])}'s boss", partial(_name_boss, session, unnamed[0]), "main")]
    if now.kind == "arrive" and _is_item_due(session):
        reveal = partial(heroes.pick_item, session, partial(heroes.arrive, session))
        text = f"Reveal Item {table.items_revealed + 1} of {heroes.items_due(table)}"
        return [button("No Item", partial(session.skip, NO_ITEM)), button(text, reveal, "main")]
    if now.kind == "arrive":
        by_name = partial(heroes.pick_hero, session, partial(heroes.arrive, session))
        text = f"Hero {_arrived(table) + 1} of {len(table.seats)} arrives"
        no_more = button("No more", partial(session.skip, NO_HEROES))
        return [no_more, button(text, by_name, "main")]
    if now.kind in ("build", "setup-build"):
        builds = button(f"{name} builds", partial(_build, session, seat), "main")
        return [button("Pass", partial(session.skip, no_build(table, seat)), name=f"{name} passes"), builds]
    if now.kind == "owed":
        choice = _owed_choices(session)[0]
        return [button(f"{name} chooses", partial(_choose, session, choice.uses), "main")]
    if now.kind == "bait":
        return [button("Bait", partial(moves.attempt, session, LureHeroes()), "main")]
    if now.kind == "run":
        return [button(f"{name}'s run", partial(running.start, session, seat), "main")]
    if now.kind == "over":
        return [link("New game", "planner.html", "main")]
    return [button("Begin turn 1" if is_setup else f"End turn {table.turn.number}", partial(end_turn, session), "main")]


def _take_up(session: Session, use: Use) -> None:
    if legal := legal_uses(session.table_for([use.card]), use):
        _choose(session, legal)
    else:
        using.ask(session, Use(use.card, choosing.user_of(use), use.level))


def _event(session: Session, event: Event, times: int) -> Part:
    follows = words("recorded", "tag") if event.applied else None
    if event.waiting_for and not event.applied:
        act = partial(_take_up, session, event.waiting_for)
        follows = button("Do it", act, "inline", name=f"Do it: {event.waiting_for.card.name}")
    text = event.text + f" ({times} times)" * (times > 1)
    return part("item", [follows], text=text, lead=f"{event.player}:" if event.player else None)


def _events(verdict: Verdict | None) -> Sequence[Event]:
    return verdict.then if isinstance(verdict, Change | TurnEnd | Bait) else ()


def _then(session: Session, verdict: Verdict | None) -> Part | None:
    events = _events(verdict)
    owing = [effect.card for effect in session.table.owed]
    told = [event for event in events if not (event.waiting_for and event.waiting_for.card in owing)]
    once = [event for place, event in enumerate(told) if event not in told[:place]]
    listed = items("", [_event(session, event, told.count(event)) for event in once], ordered=True)
    return box("then", [heading("Then:", 2), listed]) if listed else None


def _still_offered(session: Session, verdict: Verdict | None) -> Part | None:
    """What earlier moves set off, and their players may yet take up."""
    table, fresh = session.table, [event.card for event in _events(verdict)]
    uses = [as_use(table, effect) for effect in table.offered if effect.card.id not in fresh]
    each = [button(choosing.describe(table, use), partial(_take_up, session, use), "wordy") for use in uses]
    return fold("Offers not taken up this turn", [box("buttons", each)], "why") if each else None


def owed(session: Session) -> Parts:
    return [
        box(
            "callout",
            [
                line(choice.text, lead=f"{session.table.player(choice.player)} must choose."),
                buttons(button("Choose", partial(_choose, session, choice.uses))),
            ],
        )
        for choice in _owed_choices(session)
    ]


def _last_change(session: Session) -> Told | None:
    """A link's table comes with no log."""
    steps = session.files.table.undo
    return Told(steps[-1].text if steps else "Go on with the big button.") if session.table.kept else None


def resting_screen(session: Session) -> Screen:
    """With no question open, the page shows the last move."""
    table, told = session.table, session.told or _last_change(session)
    if told is None and is_empty(table):
        start = line("Start with the room beside your boss. The table stays on this device.")
        parts = [start, buttons(link("Set up a game for 2 to 6", "planner.html"))]
        return Screen(invitation="Tap out your dungeon, and ask anything.", parts=parts)
    turn = table.turn
    title = "Setup" if turn.phase == "setup" else f"Turn {turn.number}: {_PHASES[turn.phase]}"
    screen = Screen(("Game over" if table.over else title) if table.kept else "")
    if told is None:
        screen.invitation = "Tap a card, or ask below."
        screen.command = commands.at_seat(session, ["resolve", "adventure"], []) if session.seat.stacks else ""
        return screen
    verdict, kind = told.verdict, step(session).kind if table.kept else ""
    screen.invitation, screen.verdict, screen.look, screen.command = told.text, verdict, told.look, told.command
    if table.over and not isinstance(verdict, TurnEnd):
        screen.invitation = "Nobody has won" if table.winner is None else f"{table.player(table.winner)} has won"
    is_unnamed = turn.phase == "setup" and any(seat.name.startswith("Player ") for seat in table.seats)
    is_out = session.progress.heroes_out
    decks = tick("Tick this once both Hero decks are empty", is_out, lambda on: session.remember(heroes_out=on))
    screen.parts = [
        _then(session, verdict),
        *(line(text, "callout") for text in told.losses),
        *owed(session),
        buttons(button("Name the players", partial(seats.open_sheet, session))) if is_unnamed else None,
        decks if kind == "end" and turn.phase != "setup" else None,
    ]
    screen.after = [_still_offered(session, verdict)]
    if kind == "arrive":
        due = "Items first, then Heroes" if _is_item_due(session) else "tap each Hero that arrives"
        screen.title = f"Turn {turn.number}: {due}"
        screen.arrivals = heroes.arrivals(session)
    return screen


def move_screen(session: Session, move: Move) -> Screen:
    """A move that did not get a plain yes, or whose doubts have since been settled."""
    table, result = session.table, moves.ruling(session, move)
    title = choosing.describe(table, move) if isinstance(move, Use) else moves.title(table, move)
    screen = Screen(
        f"{title}?",
        result,
        parts=owed(session),
        actions=[moves.record_button(session, move)],
        command=commands.for_move(session, move),
    )
    return moves.warned(session, screen, moves.other_phase(session, move), move)


def open_log(session: Session) -> None:
    turns: dict[int, list[Part]] = {}
    for entry in reversed(session.files.table.log()):
        turns.setdefault(entry.turn, []).append(part("item", text=entry.text))
    parts = [one for n, said in turns.items() for one in (heading(f"Turn {n}" if n else "Setup"), items("log", said))]
    session.open("The log, latest first", lambda: parts or [line("Nothing has been recorded yet.")])
