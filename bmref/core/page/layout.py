"""Puts the board's page together: the parts of each region, from the table and the question that is open."""

from functools import partial

from bmref.core.errors import BadInput
from bmref.core.page import (
    answers,
    building,
    dungeon,
    heroes,
    moves,
    running,
    seats,
    settling,
    sharing,
    turn,
    using,
    your_data,
)
from bmref.core.page.citing import in_terminal
from bmref.core.page.parts import Act, Part, Parts, box, button, buttons, line, link, mark, words
from bmref.core.page.session import Asked, Screen, Session, Told, is_empty
from bmref.core.table.history import TableFile
from bmref.core.table.moves import Run, Use
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import decide

_IN_A_GAME = "First save table.json under Your data, and load it with “bmref import table.json”."
_RECORDED = "A table.json that is saved now already holds this move, so do not make it again after importing that."


def _out_screen(session: Session, seat: int) -> Screen:
    def correct() -> None:
        session.remember(seat=seat)
        seats.open_sheet(session)

    said = Message("no", None, "If that is wrong, take the tick off under “Seats and sets”.")
    headline = f"No: {session.table.player(seat)} is out of the game"
    return Screen("", decide([said], {}), headline, parts=[buttons(button("Seats and sets", correct))])


def _screen(session: Session, asked: Asked | None) -> Screen:
    if asked is None:
        return turn.resting_screen(session)
    is_about_shown = asked.kind in ("build", "promote", "level-three", "use")
    for seat in [*moves.seats_of(asked.move), *([session.index] if is_about_shown else [])]:
        if session.table.seats[seat].out:
            return _out_screen(session, seat)
    if asked.card:
        is_build = asked.kind == "build"
        return (
            building.build_screen(session, asked, asked.card)
            if is_build
            else building.include_screen(session, asked.card)
        )
    if asked.kind == "use" and isinstance(asked.move, Use):
        return using.use_screen(session, asked, asked.move)
    if asked.kind == "run" and isinstance(asked.move, Run):
        return running.RunScreen(session, asked.move, asked).screen()
    if asked.move:
        return turn.move_screen(session, asked.move)
    if asked.kind == "promote":
        return building.promote_screen(session, asked)
    return heroes.town_screen(session) if asked.kind == "town" else using.level_three_screen(session, asked)


def _notices(session: Session) -> Parts:
    said = [*([] if session.sheet else [session.notice]), *session.warnings]
    said += seats.shared_bosses(session.table) if session.table.turn.phase == "setup" else []
    return [*(line(text, "callout") for text in said if text), sharing.banner(session)]


def _reminders(session: Session, is_shown: bool) -> Parts:
    """What stays true from move to move."""
    warnings = dungeon.overview(session).warnings if is_shown else ()
    reminders: list[Part | None] = [line(text, "callout") for text in warnings]
    if session.progress.unsaved_cards and not session.visiting:
        save = button("Save my-cards.json", partial(your_data.save_cards, session))
        later = button("Later", lambda: session.remember(unsaved_cards=False))
        said = line("A browser may delete your cards. Keep them in a file.")
        reminders.append(box("callout", [said, buttons(save, later)]))
    return reminders


def _step_through(session: Session, file: TableFile, text: str) -> None:
    session.change_files(table=file)
    session.requests["forget_address"] = not session.visiting
    session.tell(Told(text))


def _undo(session: Session) -> Act | None:
    file = session.files.table
    return (lambda: _step_through(session, file.undone(), f"Undone: {file.undo[-1].text}")) if file.undo else None


def _redo(session: Session) -> Act | None:
    file = session.files.table
    return (lambda: _step_through(session, file.redone(), f"Redone: {file.redo[-1].text}")) if file.redo else None


def _town(session: Session) -> None:
    if session.table.kept:
        session.ask(Asked("town"))
    else:
        said = ["Bait compares dungeons, so it needs a second seat."]
        your_data.confirm(session, "Who lures whom?", said, "Add a seat", partial(seats.add_seat, session))


def _dock(session: Session, screen: Screen) -> Parts:
    """With a question open, its own controls. Otherwise every move, under the next step of the turn."""
    if not session.seat.described:
        return []
    close = button("Close", lambda: session.ask(None), "short")
    if any(screen.tools) or any(screen.actions):
        return [box("buttons", screen.tools), buttons(close, *screen.actions)]

    def tool(icon: str, text: str, act: Act | None, repeats: bool | None = None) -> Part:
        return button(text, act, "tool", icon=icon, repeats=repeats)

    tools = buttons(
        tool("thief", "Town", partial(_town, session)),
        tool("room", "Build", partial(building.start, session)),
        tool("spell", "Use", partial(using.start, session)),
        tool("hero", "Hero", partial(running.start, session, session.index)),
        tool("torch", "End turn", partial(turn.end_turn, session)),
        tool("no", "Close", lambda: session.ask(None)) if session.asked else tool("undo", "Undo", _undo(session), True),
    )
    if session.asked:
        return [tools]
    redo = button("Redo", _redo(session), repeats=True) if session.files.table.redo else None
    return [box("buttons next", [redo, *(turn.main_buttons(session) if session.table.kept else [])]), tools]


def _rest(session: Session) -> Parts:
    has_table = not is_empty(session.table)
    return [
        buttons(
            button("Log", partial(turn.open_log, session)) if has_table else None,
            button("Seats and sets", partial(seats.open_sheet, session)),
            button("Share", partial(sharing.share, session)) if has_table else None,
            button("Your data", partial(your_data.open_sheet, session)),
            link("New game", "planner.html"),
        )
    ]


def _terminal(session: Session, screen: Screen) -> Parts:
    if not screen.command:
        return []
    rulings = session.files.house.rulings
    resting_on = {point: rulings[point] for point in screen.verdict.house if point in rulings} if screen.verdict else {}
    note = (_IN_A_GAME if session.asked else _RECORDED) if session.table.kept else ""
    if not session.table.kept and dungeon.overview(session).effects:
        note = "A dungeon line does not hold what is in force this turn: add that with --spell or --use."
    return in_terminal(screen.command, resting_on, note)


def page(session: Session) -> tuple[dict[str, Parts], str]:
    """The parts for each region by its id, and the verdict."""
    try:
        screen = _screen(session, session.asked)
    except BadInput as error:
        screen = Screen(invitation="That cannot be asked.", parts=[line(str(error))])
    verdict, is_shown = screen.verdict, session.seat.described and not screen.body
    headline = words(screen.invitation)
    answer = list(screen.parts)
    under = [*screen.after, *(dungeon.holdings(session) if is_shown else [])]
    if verdict:
        headline = mark(screen.look or verdict.verdict, screen.invitation or verdict.headline)
        controls = settling.controls(session, verdict) if session.asked else []
        answer = [*answers.notes(session, verdict), *controls, *answer, answers.why(session, verdict, screen.more)]
        under = [*answers.doubted_values(verdict), *under]
    notices, reminders = _notices(session), _reminders(session, is_shown)
    if session.table.kept:  # A game needs the top of the screen.
        under = [*reminders, *under]
    else:
        notices = [*notices, *reminders]
    town = heroes.tokens(session, session.table.town, "Town", "in town", session.table.town_items)
    regions: dict[str, Parts] = {
        "notices": notices,
        "seats": seats.tabs(session),
        "asked": [words(screen.title)],
        "headline": [headline],
        "answer-parts": answer,
        "town": [screen.arrivals, town],
        "dungeon": dungeon.draw(session, screen.marks) if is_shown else screen.body,
        "under": under,
        "dock": _dock(session, screen),
        "rest": _rest(session),
        "terminal": _terminal(session, screen),
    }
    return regions, verdict.verdict if verdict else ""
