"""The table: each dungeon from its entrance down, a room to a row."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bmref.cli.screen import Screen, harmless, number_or_unknown, pad, width_of, wrap
from bmref.core.cards.card import icons
from bmref.core.cards.effects import TREASURES
from bmref.core.cards.rules import EDITION_NAMES
from bmref.core.questions.oracle.records import NO_TABLE, START_ONE
from bmref.core.table.hero import Hero
from bmref.core.table.history import LogEntry
from bmref.core.table.seat import Seat, Stack
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero
from bmref.core.words import count, listing
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.questions.oracle.overview import Overview, OwedChoice, SeatOverview

_ROOM_WIDTH = 40  # at 80 columns
_MOST_CHOICES = 12


def overview(screen: Screen, table: "Overview", library: Library, only: Sequence[int] | None = None) -> None:
    """`only` has the seats to draw, from 0."""
    if not table.seats:
        screen.say(NO_TABLE)
        screen.command(START_ONE)
        return
    if only is None:
        _game(screen, table, library)
        screen.say(where_it_stands(table), "bold")
        if table.town:
            screen.say(" · ".join(_hero(h.name, h.card, h.treasure, h.health) for h in table.town), lead="In town: ")
        if table.town_items:
            screen.say(", ".join(item.name for item in table.town_items), lead="Items in town: ")
    for place in _in_order(table):
        if only is None or place in only:
            _seat(screen, table.seats[place])
    if table.owed:
        screen.gap()
        owed(screen, table.owed)


def where_it_stands(table: "Overview") -> str:
    if table.over:
        return f"Game over: {table.seats[table.winner - 1].name} has won." if table.winner else "Game over."
    return f"Turn {table.turn}, {'Build' if table.phase == 'build' else 'Adventure'} phase" if table.turn else "Setup"


def owed(screen: Screen, choices: Sequence["OwedChoice"], told: Sequence[str] = ()) -> None:
    """What a reason has already `told` is not said again."""
    for choice in choices:
        who, _, what = choice.text.partition(" must choose. ")
        is_told = any(what in text for text in told)
        screen.say(f"{who} chooses:" if is_told else choice.text, lead="Owed: ", lead_style="unclear")
        for one in choice.commands[:_MOST_CHOICES]:
            screen.command(one)
        if len(choice.commands) > _MOST_CHOICES:
            screen.say(f"and {len(choice.commands) - _MOST_CHOICES} more", "dim", "  ")


def _in_order(table: "Overview") -> list[int]:
    """From 0, with those who are out last."""
    return [*(place - 1 for place in table.order), *(place for place, seat in enumerate(table.seats) if seat.out)]


def started(screen: Screen, table: "Overview", library: Library, replaced: bool) -> None:
    _game(screen, table, library)
    seats = [table.seats[place - 1] for place in table.order]
    screen.table(("In XP order", "Boss", "Coins"), [(seat.name, _boss(seat.board), str(seat.coins)) for seat in seats])
    for seat in seats:
        _warnings(screen, seat.warnings)
    if replaced:
        screen.say("`bmref table undo` brings back the table that this replaces.", "dim")


def stepped(
    screen: Screen,
    _: object,
    library: Library,
    *,
    back: bool,
    change: str | None,
    table: Table | None,
    before: Table | None,
) -> None:
    if change is None:
        screen.say(f"There is nothing to {'undo' if back else 'redo'}.")
        return
    screen.say(change, lead="Took back: " if back else "Again: ", lead_style="bold")
    if table is None:
        screen.say("No table is remembered now.")
    else:
        changes(screen, before, table)


def log(screen: Screen, result: dict[str, list[LogEntry]], library: Library) -> None:
    turn = None
    for entry in result["log"]:
        if entry.turn != turn:
            turn = entry.turn
            screen.heading(f"Turn {turn}" if turn else "Setup")
        screen.say(entry.text, lead="- ")
    if turn is None:
        screen.say(NO_TABLE)
        screen.command(START_ONE)


def cleared(screen: Screen, table: "Overview", library: Library, was: bool) -> None:
    screen.say("The table is put away. `bmref table undo` brings it back." if was else "No table is remembered.")


def changes(screen: Screen, before: Table | None, after: Table, *, counts: bool = True, rooms: bool = True) -> None:
    """Whatever lies otherwise than it did. Slots are renumbered as rooms come and go, so it shows their numbers."""
    earlier = dict(enumerate(before.seats if before else ()))
    for place, seat in enumerate(after.seats):
        was = earlier.get(place, Seat())
        if (rooms and was.stacks != seat.stacks) or (counts and _counts(was) != _counts(seat)):
            in_brief(screen, seat, *[_counts(seat)] * counts)
        if _heroes(was.entrance) != _heroes(seat.entrance) and (seat.entrance or counts):
            screen.say(_heroes(seat.entrance) or "nobody", "dim", f"At {seat.name}'s entrance: ", "dim")
        if _items(was) != _items(seat):
            screen.say(_items(seat) or "none", "dim", f"{seat.name}'s Items: ", "dim")
    if _heroes(before.town if before else ()) != _heroes(after.town):
        screen.say(_heroes(after.town) or "nobody", "dim", "In town: ", "dim")
    if (before.town_items if before else ()) != after.town_items:
        screen.say(", ".join(item.name for item in after.town_items) or "none", "dim", "Items in town: ", "dim")


def in_brief(screen: Screen, seat: Seat, *more: str) -> None:
    """A dungeon in a line or two, with the number of each slot. It folds between slots."""
    lead = f"{seat.name}: "
    first, *rest = [f"{stack.slot}. {_stack(stack, covered=False)}" for stack in seat.stacks] or ["no rooms"]
    rows = [first]
    for part in (*rest, *more):
        if width_of(f"{lead}{rows[-1]} · {part}") <= screen.width:
            rows[-1] += f" · {part}"
        else:
            rows.append(part)
    screen.say("\n".join(rows), "dim", lead, "dim")


def _game(screen: Screen, table: "Overview", library: Library) -> None:
    sets = listing(library.sets[code].name for code in table.sets)
    edition = EDITION_NAMES[table.edition or "classic"]
    screen.say(f"{count(len(table.seats), 'player')}; {sets}; {edition[0].lower()}{edition[1:]}", "dim")
    _warnings(screen, table.warnings)


def _warnings(screen: Screen, warnings: Sequence[str]) -> None:
    for warning in warnings:
        screen.say(warning, "warn", "! ", "warn")


def _seat(screen: Screen, seat: "SeatOverview") -> None:
    screen.gap()
    _title(screen, seat)
    for stack, room in zip(seat.board.stacks, seat.rooms, strict=True):
        _row(screen, str(stack.slot), _stack(stack), room.damage, icons(room.treasure))
    _row(screen, "", "In all, with the boss", seat.damage, _treasure(seat), "bold")
    board = seat.board
    souls = _score([hero for hero in board.scored if hero.face_down], board.bare_souls)
    wounds = _score([hero for hero in board.scored if not hero.face_down], board.bare_wounds)
    for label, text in (
        ("Entrance", _heroes(board.entrance)),
        ("Souls", souls),
        ("Wounds", wounds),
        ("Items", _items(board)),
    ):
        if text:
            screen.say(text, lead=f"     {label}: ", lead_style="dim")
    done = [word for word, holds in (("built", seat.built), ("promoted", seat.promoted)) if holds]
    notes = [f"Has {listing(done)} this turn."] * bool(done)
    notes += [f"In effect: {'; '.join(seat.effects).rstrip('.')}."] * bool(seat.effects)
    if notes:
        screen.say(" ".join(notes), "dim", "     ")
    _warnings(screen, seat.warnings)


def _heroes(heroes: Sequence[Hero]) -> str:
    """A comma would not do between them, since names have commas."""
    return " · ".join(
        _hero(write_hero(hero), hero.card.id, hero.card.treasure, hero.card.health) + " (held)" * (hero.waits == "held")
        for hero in heroes
    )


def _hero(name: str, card: str | None, treasure: Sequence[str] | None, health: int | None) -> str:
    values = " ".join([*(treasure or ()), *[f"{health}{'' if treasure else ' Health'}"] * bool(health)])
    return f"{name} ({values})" if card and values else name + " Hero" * (name in ("ordinary", "epic"))


def _score(heroes: Sequence[Hero], bare: int | None) -> str:
    """Where no Hero is known, the count says it all."""
    return _heroes(heroes) + f" and {bare} more" * bool(heroes and bare)


def _items(seat: Seat) -> str:
    return ", ".join(item.card.name + " (face down)" * item.face_down for item in seat.items)


def _treasure(seat: "SeatOverview") -> str:
    totals = [(name, seat.treasure[name]) for name in TREASURES if seat.treasure[name] != 0]
    if totals and all(number is None for _, number in totals):
        return "unknown"
    return (
        ", ".join(name if number == 1 else f"{name} ×{number_or_unknown(number)}" for name, number in totals) or "none"
    )


def _title(screen: Screen, seat: "SeatOverview") -> None:
    """The counts stand at the right if there is room for them, and below if not."""
    name, counts = harmless(f"{seat.name}: "), _counts(seat.board)
    boss = harmless(_boss(seat.board).removeprefix(f"{seat.name}, "))
    spare = min(screen.width, 80) - width_of(name + boss + counts)
    if spare >= 2:
        screen.lines.append(screen.paint(name, "name") + boss + " " * spare + counts)
    else:
        screen.say(boss, lead=name, lead_style="name")
        screen.say(counts, lead="     ")


def _row(screen: Screen, slot: str, room: str, damage: int | None, treasure: str, style: str = "") -> None:
    """A long name or list folds within its column."""
    left = min(_ROOM_WIDTH, screen.width // 2 - 3)
    rooms, treasures = wrap(room, left), wrap(treasure, screen.width - left - 15)
    for n in range(max(len(rooms), len(treasures))):
        cells = [
            part[n] if n < len(part) else ""
            for part in ([slot], rooms, [f"{number_or_unknown(damage)} dmg"], treasures)
        ]
        line = f"  {cells[0]:<3}{pad(cells[1], left)} {cells[2]:>7}  {cells[3]}"
        screen.lines.append(screen.paint(line.rstrip(), style))


def _counts(seat: Seat) -> str:
    numbers = ((seat.coins, "coin"), (seat.souls, "Soul"), (seat.wounds, "Wound"), (seat.spells, "Spell"))
    return ", ".join([*(count(number, noun) for number, noun in numbers if number is not None), *["out"] * seat.out])


def _boss(seat: Seat) -> str:
    assert seat.boss is not None
    card = seat.boss.card
    name = card.label if card.id else "a boss"
    return f"{name}, {number_or_unknown(card.xp)} XP" + ", levelled up" * seat.boss.leveled


def _stack(stack: Stack, *, covered: bool = True) -> str:
    marks = [
        *["new"] * stack.new,
        *["deactivated"] * stack.deactivated,
        *["face down"] * stack.face_down,
        *(count(number, noun) for number, noun in ((stack.counters, "counter"), (stack.coins, "coin")) if number),
    ]
    text = stack.top.name + _in_brackets(marks)
    if covered and len(stack.rooms) > 1:
        text += f" on {stack.rooms[1].card.name}" + f" and {len(stack.rooms) - 2} more" * (len(stack.rooms) > 2)
    if miniboss := stack.miniboss:
        marks = [*["new"] * miniboss.new, *["reset"] * miniboss.reset, *["face down"] * miniboss.face_down]
        text += f" + {miniboss.card.name} L{miniboss.level}{_in_brackets(marks)}"
    return text


def _in_brackets(marks: list[str]) -> str:
    return f" ({', '.join(marks)})" if marks else ""
