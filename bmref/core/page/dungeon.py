"""Draws the seat that is shown: its dungeon from the entrance down to the boss, and what it has scored."""

from collections.abc import Callable, Sequence
from functools import partial

from bmref.core.cards.ability import LEVELS
from bmref.core.page import building, card_sheet, corrections, faces, heroes, seats
from bmref.core.page.parts import Act, Part, Parts, box, button, buttons, count, line, part, words
from bmref.core.page.session import Mark, Session
from bmref.core.play.building.unrevealed import seat_to_build_on
from bmref.core.questions.oracle.overview import SeatOverview, seat_overview
from bmref.core.table.moves import At, SetSeat
from bmref.core.table.seat import MAX_ROOMS, Boss, Miniboss, Stack

Marks = Callable[[At], Mark | None]


def overview(session: Session) -> SeatOverview:
    index = session.index
    return session.known(f"seat {index}", index, lambda: seat_overview(session.table_for(), index))


def _flags(flags: Sequence[tuple[object, str]]) -> list[str]:
    return [text for holds, text in flags if holds]


def _band(miniboss: Miniboss) -> Part:
    notes = _flags([(miniboss.new, "new"), (miniboss.reset, "reset"), (miniboss.face_down, "face down")])
    return part("face", name=faces.name(miniboss.card), type=LEVELS[miniboss.level], notes=notes, look="band")


def _room_notes(stack: Stack) -> list[str]:
    under = [f"on {faces.called(room.card)}" for room in stack.rooms[1:2]]
    marks = [(stack.new, "new"), (stack.deactivated, "deactivated"), (stack.face_down, "face down")]
    tokens = [(stack.counters, f"counters: {stack.counters}"), (stack.coins, f"coins: {stack.coins}")]
    return [*_flags(marks), *under, *_flags(tokens)]


def _row(at: At | str, face: Parts, look: str, act: Act, mark: Mark | None = None) -> Part:
    """While a mark has something to do, the whole row is that one button."""
    piece = part("words", face, look=f"piece {look}")
    if mark is None:
        return part("item", [button("", act, parts=[piece])], at=at)
    control = button("", mark.act or act, parts=[piece, mark.badge], expanded=True if mark.detail else None)
    return part("item", [control, box("detail", mark.detail)], at=at, verdict=mark.verdict)


def _boss_row(session: Session, boss: Boss | None) -> Part:
    if boss is None or not (boss.card.id or boss.card.xp is not None or boss.leveled or boss.treasure):
        return _row("boss", [words("+ Name the boss")], "vacant k-boss", partial(corrections.pick_boss, session))
    icons = boss.card.treasure if boss.treasure is None else boss.treasure
    face = [faces.naming(boss.card, _flags([(boss.leveled, "levelled up")])), faces.numbers(boss.card, icons, None)]
    return _row("boss", face, "k-boss", partial(card_sheet.open_boss, session, boss.card))


def _emptied_rows(session: Session, marks: Marks) -> list[Part]:
    """A stack that the reveal has destroyed is still there to be built on, until all have built."""
    asked = session.asked.kind if session.asked else ""
    if asked not in ("build", "promote") or not marks(len(session.seat.stacks) + 1):
        return []
    stacks = seat_to_build_on(session.table, session.index, asked == "promote").stacks[len(session.seat.stacks) :]
    return [
        _row(stack.slot, [faces.naming(stack.top, ["lost at the reveal"])], "off", lambda: None, marks(stack.slot))
        for stack in stacks
    ]


def draw(session: Session, marks: Marks | None) -> Parts:
    seat, stands = session.seat, overview(session)
    rows = []
    entrance = marks("new") if marks else None
    if entrance or (len(seat.stacks) < MAX_ROOMS and not (marks or seat.out)):
        text = "A new slot" if entrance else "+ Build a room here"
        rows.append(_row("new", [words(text)], "vacant", partial(building.start, session, "new"), entrance))
    for stack, now in zip(seat.stacks, stands.rooms, strict=True):
        face = [
            part("words", [words("Slot ", "unseen"), words(str(stack.slot))], look="slot-number"),
            faces.naming(stack.top, _room_notes(stack)),
            faces.numbers(stack.top, now.treasure, now.damage),
            _band(stack.miniboss) if stack.miniboss else None,
        ]
        look = faces.tone(stack.top) + (" off" if stack.deactivated or stack.face_down else "")
        act = partial(card_sheet.open_room, session, stack.slot)
        rows.append(_row(stack.slot, face, look, act, marks(stack.slot) if marks else None))
    rows += _emptied_rows(session, marks) if marks else []
    totals = [*faces.totals(stands.treasure), count("heart", stands.damage, "damage in all")] if seat.stacks else []
    name = f"{seat.name}'s dungeon" if seat.name else "The dungeon"
    parts = [
        part("line", totals, lead="Entrance", look="totals"),
        heroes.tokens(session, seat.entrance, "Waiting", "at the entrance"),
        part("list", [*rows, _boss_row(session, seat.boss)], look="strip", ordered=True, name=name),
        line(f"In force: {'; '.join(stands.effects)}.", "in-force") if stands.effects else None,
    ]
    return [box("stone", parts)]


def _items(session: Session) -> Part | None:
    each = [
        button(item.card.name, partial(card_sheet.open_item, session, item), "token", icon="item")
        | {"parts": [words("face down" if item.face_down else "face up", "note")]}
        for item in session.seat.items
    ]
    return box("tokens", [words("Items", "label"), *each], "Items") if each else None


def holdings(session: Session) -> Parts:
    seat = session.seat

    def give_item() -> None:
        heroes.pick_item(
            session, lambda card: seats.set_seat(session, SetSeat(session.index, item=card), f"gets {card.name}")
        )

    has_items = session.table.kept and heroes.items_due(session.table)
    return [
        _items(session),
        heroes.tokens(session, tuple(hero for hero in seat.scored if hero.face_down), "Souls", "among the Souls"),
        heroes.tokens(session, tuple(hero for hero in seat.scored if not hero.face_down), "Wounds", "among the Wounds"),
        seats.counts(session),
        buttons(button("Give this seat an Item", give_item, "aside")) if has_items else None,
    ]
