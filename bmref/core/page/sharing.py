"""A table in a link, with the house rulings and cards that it rests on. It never takes a device's own place unasked."""

from typing import Any

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.own.house import read_house
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.own.merging import read_card_file
from bmref.core.own.my_cards import without
from bmref.core.page import card_form
from bmref.core.page.device import cause, first_cards, parsed
from bmref.core.page.first_release import from_browser
from bmref.core.page.links import link_text, written_out
from bmref.core.page.parts import Part, box, button, buttons, line, part
from bmref.core.page.session import Files, Session, is_empty, need_the_rest
from bmref.core.page.your_data import Arrival, known_rulings
from bmref.core.table.history import NO_TABLE_FILE, Step, TableFile
from bmref.core.table.stored import cards_on, stored
from bmref.core.versioned import Damaged, Newer
from bmref.core.words import count, listing


def share(session: Session) -> None:
    files = session.files
    on_table = [card.id for card in cards_on(session.table)]
    cards = without(files.cards, [entry.id for entry in files.cards.cards if entry.id not in on_table])
    passed = tuple(Step(turn=session.table.turn.number, text=text) for text in session.skipped)
    table = replace(NO_TABLE_FILE, table=stored(session.table), undo=passed)
    text = link_text(Files(table, files.house, cards), session.built_in)
    said = "The link holds the table as it is now, your house rulings, and those of your cards that are on the table."
    session.open("Share this table", lambda: [part("share", text=text), line(said, "quiet")])


def _shared_files(session: Session, document: Any, is_first_release: bool) -> Files:
    if not isinstance(document, dict):
        raise Damaged("it holds no table")
    if is_first_release:
        need_the_rest(session.built_in)
        cards = first_cards(session.built_in, document.get("cards", []))
        table = from_browser({"now": document, "past": []}, MemoryCatalogue(session.built_in.data, cards))
        return Files(table, session.mine.house, cards)
    document = written_out(document, session.built_in)
    cards = read_card_file(session.built_in, document.get("cards"))
    house = known_rulings(session, read_house(document.get("house")))
    return Files(session.read_table(document.get("table")), house, cards)


def open_link(session: Session, text: str | None, is_first_release: bool) -> None:
    """`text` is None if the link could not be unpacked."""
    try:
        if text is None:
            raise Damaged("it is cut short, or changed")
        _visit(session, _shared_files(session, parsed(text), is_first_release))
    except Damaged as error:
        raise BadInput(f"Its table is damaged: {cause(error)}. Ask for the link again.") from None
    except Newer as error:
        raise BadInput(f"Its table {error}") from None


def _arrival(session: Session) -> Arrival:
    return Arrival(session, session.files.table, session.files.house, session.files.cards)


def _visit(session: Session, files: Files) -> None:
    """The link's table becomes this device's only where that replaces nothing, and brings no ruling or card along."""
    session.show(files, visiting=True)
    if is_empty(session.table):
        return
    arrival = _arrival(session)
    if not (arrival.replaced or _brought(session)) and arrival.files.house == files.house:
        session.show(arrival.files, visiting=False)


def try_out(session: Session, table: TableFile) -> None:
    """An address's dungeon may be only an example. On a device with no table, the first move makes it its own."""
    mine = session.mine
    session.show(replace(mine, table=table), visiting=True)
    if mine.table.table is None and not is_empty(session.table):
        session.show(replace(mine, table=Arrival(session, table).files.table), visiting=True)
        session.is_trying = True


def _brought(session: Session) -> str:
    """What the link's table is ruled with, and this device lacks."""
    files, mine = session.files, session.mine
    rulings = [point for point, answer in files.house.rulings.items() if mine.house.rulings.get(point) != answer]
    cards = [entry for entry in files.cards.cards if entry not in mine.cards.cards]
    return listing(count(len(these), name) for these, name in ((rulings, "house ruling"), (cards, "card")) if these)


def banner(session: Session) -> Part | None:
    if not session.visiting or session.is_trying:
        return None
    if is_empty(session.table):
        return buttons(button("Go to my table", session.leave_visit))

    def keep() -> None:
        if not session.is_own("cards"):
            card_form.check_effects(session, session.files.cards)
        _arrival(session).offer("The link's table is now yours.")

    choice = buttons(
        button("Back to mine" if session.mine.table.table else "Leave it", session.leave_visit),
        button("Make it mine", keep),
    )
    brought = _brought(session)
    said = f" It comes with {brought}, which you would take on too." if brought else ""
    return box("callout visit", [line(f"A link's table: what you do to it is not saved.{said}"), choice])
