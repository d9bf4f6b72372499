"""What a tap on a card opens: its text, and what can be done with it."""

from functools import partial

from msgspec.structs import replace

from bmref.core.cards import addresses
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import Card
from bmref.core.page import building, card_form, corrections, faces, moves, using
from bmref.core.page.parts import Part, Parts, box, button, buttons, heading, line, link, part
from bmref.core.page.session import Asked, Session
from bmref.core.table.hero import Item
from bmref.core.table.moves import DestroyRoom, Promote, Use
from bmref.core.table.stored import is_lost
from bmref.core.words import listing


def _use(session: Session, card: Card, slot: int | None = None, shown_level: int = 1) -> list[Part]:
    """A button for each level that a miniboss shows, and one for any other card."""
    levels = [a.level for a in card.abilities if not a.ongoing and (a.level or 1) <= shown_level]
    origin = slot if session.seat.cards().count(card) > 1 else None

    def offer(level: int | None) -> Part:
        use = Use(card, session.index, level, origin=origin)
        return button(f"Use {LEVELS[level]}" if level else "Use it", partial(using.ask, session, use))

    return [offer(level) for level in dict.fromkeys(levels or ([None] if card.unsourced_ability else []))]


def _look_up(session: Session, card: Card) -> list[Part]:
    if not card.id or is_lost(card):
        return []
    page = [link("Rulings", addresses.card(card.id))] if session.built_in.cards_among([card.id]) else []
    if "ability" in card.unknown or card.mine:
        enter = partial(card_form.fill_in, session, card)
        return [*page, button("Fill it in" if "ability" in card.unknown else "Change it", enter)]
    return page


def open_card(session: Session, card: Card) -> None:
    """For one that has no page."""
    is_built = card.kind in ("room", "miniboss")
    parts = [
        box("picks", [part("words", faces.printed_face(card), look=f"piece {faces.tone(card)}")]),
        *faces.card_text(card),
        buttons(
            button("Where can I build it?", lambda: session.ask(Asked("build", card))) if is_built else None,
            *_use(session, card, shown_level=len(LEVELS)),
            *_look_up(session, card),
        ),
    ]
    session.open(card.name, lambda: parts)


def open_room(session: Session, slot: int) -> None:
    stack, index = session.seat.stack(slot), session.index
    card, miniboss = stack.top, stack.miniboss

    def switch() -> None:
        session.sheet = None
        corrections.correct_stack(session, slot, deactivated=not stack.deactivated, face_down=False)

    covered = listing(faces.called(room.card) for room in stack.rooms[1:])
    parts = [
        line(card.type_line + (f", on top of {covered}" if covered else ""), "quiet"),
        *faces.card_text(card),
        buttons(
            button("Build over it", partial(building.start, session, slot, ["room"])),
            None if miniboss else button("Attach a miniboss", partial(building.start, session, slot, ["miniboss"])),
            *_use(session, card, slot),
            button("Destroy", partial(moves.attempt, session, DestroyRoom(slot, index))),
            button("Reactivate" if stack.deactivated else "Deactivate", switch),
            button("Correct", partial(corrections.open_room, session, slot)),
            *_look_up(session, card),
        ),
    ]
    if miniboss:
        promote = button("Promote", partial(moves.attempt, session, Promote(slot, index)))
        uses = _use(session, miniboss.card, slot, miniboss.level)
        parts += [
            heading(f"{faces.name(miniboss.card)}, at {LEVELS[miniboss.level]}"),
            *faces.card_text(miniboss.card),
            buttons(promote if miniboss.level < len(LEVELS) else None, *uses, *_look_up(session, miniboss.card)),
        ]
    session.open(f"{slot}. {faces.name(card)}", lambda: parts)


def open_boss(session: Session, card: Card) -> None:
    def parts() -> Parts:
        another = button("Another boss", partial(corrections.pick_boss, session))
        marks = corrections.boss_fields(session, session.seat.boss) if session.seat.boss else []
        return [*faces.card_text(card), buttons(*_use(session, card), another, *_look_up(session, card)), *marks]

    session.open(faces.name(card), parts)


def open_item(session: Session, item: Item) -> None:
    def put(instead: Item | None, text: str) -> None:
        items = [instead if one == item else one for one in session.seat.items]
        after = session.table.with_seat(session.index, items=tuple(one for one in items if one))
        session.correct(after, f"{item.card.name} is {text}")
        session.sheet = None

    side = "face up" if item.face_down else "face down"
    actions = buttons(
        *_use(session, item.card),
        button(f"Turn it {side}", partial(put, replace(item, face_down=not item.face_down), f"turned {side}")),
        button("Take it away", partial(put, None, "taken away")),
        *_look_up(session, item.card),
    )
    session.open(item.card.name, lambda: [*faces.card_text(item.card), actions])
