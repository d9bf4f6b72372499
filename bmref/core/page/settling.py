"""A control for each thing that an unclear verdict depends on, and for a set that the game lacks."""

from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import ROOM_TYPES
from bmref.core.cards.stand_in import stand_in
from bmref.core.page import card_form, card_sheet, choosing, corrections, moves, seats
from bmref.core.page.parts import Part, Parts, box, button, buttons, capital, fields, menu
from bmref.core.page.session import Session
from bmref.core.play.legal import settling
from bmref.core.table.moves import Run, SetSeat, Use
from bmref.core.table.seat import Stack
from bmref.core.verdicts.messages import Missing
from bmref.core.verdicts.verdict import Verdict

_MOST = 20
_LABELS = {"spells": "Spells in hand", "room-coins": "coins", "souls": "Souls", "wounds": "Wounds"}


def _add_use(session: Session, use: Use) -> None:
    """In a run it takes the place of the use that left something open. Elsewhere it is a move of its own."""
    asked = session.asked
    move = asked.move if asked else None
    if isinstance(move, Run):
        alike = [old for old in move.uses if old.card == use.card][-1:]
        uses = [use if alike and old is alike[0] else old for old in move.uses]
        session.amend(move=replace(move, uses=tuple(uses if alike else [*uses, use])))
        return
    moves.attempt(session, use)
    if session.asked is None and not (isinstance(move, Use) and move.card == use.card):
        session.asked = asked


def _give(session: Session, missing: Missing, number: int | None) -> None:
    if number is None:
        return
    move = settling(session.table, missing, number)
    if isinstance(move, Use):
        _add_use(session, move)
    elif isinstance(move, SetSeat):
        seats.set_seat(session, move, f"{_LABELS.get(missing.what, missing.what)} set to {number}")


def _control(session: Session, missing: Missing) -> Part | None:
    seat = session.table.seats[missing.seat]
    if missing.what == "use":
        return box("buttons", choosing.offers(session, missing.uses, partial(_add_use, session)))
    if missing.what == "health":
        return None  # a run has its own buttons for that
    top = seat.stack(missing.slot).top if missing.slot in seat.slots and missing.slot else None
    room = "" if top is None else top.name if top.id else f"slot {missing.slot}"
    if missing.what == "treasure":

        def correct() -> None:
            session.remember(seat=missing.seat)
            if missing.slot:
                corrections.open_room(session, missing.slot)
            elif seat.boss and seat.boss.card.name != "boss":
                card_sheet.open_boss(session, seat.boss.card)
            else:
                corrections.pick_boss(session)

        boss = f"{seat.name}'s boss" if seat.name else "the boss"
        return buttons(button(f"Give the treasure of {room or boss}", correct))
    about = missing.uses[0].card if missing.uses else None
    numbered = [ability.number for ability in about.abilities if ability.number] if about else []
    whose = about.name if about else room or seat.name
    label = capital(
        ": ".join(filter(None, [whose, numbered[0] if numbered else _LABELS.get(missing.what, missing.what)]))
    )
    numbers: list[tuple[int | None, str]] = [(None, "Choose"), *((n, str(n)) for n in range(_MOST + 1))]
    return fields(menu(label, numbers, None, partial(_give, session, missing)))


def _room_type(session: Session, stack: Stack) -> Part | None:
    def give(room_type: str) -> None:
        top = replace(stack.rooms[0], card=stand_in(f"{room_type} {stack.top.name}"))
        corrections.correct_stack(session, stack.slot, rooms=(top, *stack.rooms[1:]))

    options = [("", "Choose"), *((room_type, capital(room_type)) for room_type in ROOM_TYPES)]
    return fields(menu(f"Slot {stack.slot}: Monster or Trap", options, "", give))


def _stand_ins(session: Session) -> Parts:
    """What is not known of them leaves a count of rooms open."""
    plain = [stack for stack in session.seat.stacks if not stack.top.id]
    untyped = [_room_type(session, stack) for stack in plain if stack.top.room_type is None]
    iconless = [stack for stack in plain if stack.top.treasure is None and stack.treasure is None]
    return untyped or [_control(session, Missing("treasure", session.index, stack.slot)) for stack in iconless]


def controls(session: Session, verdict: Verdict) -> Parts:
    named = session.catalogue.cards_among([reason.card for reason in verdict.reasons if reason.card])
    if verdict.verdict != "unclear":
        return [seats.missing_sets(session, named)]
    lacking = dict.fromkeys(reason.missing for reason in verdict.reasons if reason.missing)
    blanks = [
        button(f"Fill in {card.name}", partial(card_form.fill_in, session, card))
        for card in named
        if any(field not in ("copies", "number", "min_players") for field in card.unknown)
    ]
    found = [*(_control(session, missing) for missing in lacking), buttons(*blanks)]
    return _stand_ins(session) if verdict.cause == "depends" and not (lacking or blanks) else found
