"""Reads a table.json of version 1, which held each seat as a dungeon line, with all its steps of undo."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict, replace

from bmref.core import Value
from bmref.core.cards.ability import Ability, When
from bmref.core.cards.card import Card, Kind
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.effects import Treasure
from bmref.core.cards.rules import Edition
from bmref.core.cards.stand_in import stand_in
from bmref.core.errors import BadInput
from bmref.core.table.effect import Effect
from bmref.core.table.game import Game
from bmref.core.table.history import NO_TABLE_FILE, Step, step_between
from bmref.core.table.line import read_line
from bmref.core.table.seat import Seat
from bmref.core.table.stored import StoredTable, lost_card, stored
from bmref.core.table.table import Table, Turn
from bmref.core.versioned import Damaged, Document, Versioned

Number = Annotated[int, msgspec.Meta(ge=0)]
# A card's place in a stored line, where an id stands as one word.
_ID = r"(^|[,/+|] )([\w-]+)(?= \(| [/+|]|[@,]|$)"


class _Seat(Value, frozen=True):
    name: str
    line: str
    numbers: tuple[Number, ...]  # the identity of each card of the line, in its order
    built: bool = False
    promoted: bool = False
    out: bool = False


class _Effect(Value, frozen=True):
    """From `seat` on, the fields are an Effect's."""

    card: str
    when: When
    seat: Number
    user: Number | None
    level: Literal[1, 2, 3] | None = None
    side: Literal["hero", "boss"] | None = None
    part: Number = 0  # among the card's abilities with the same `when`, `level` and `side`
    source: Number = 0
    room: Number = 0
    event: Number = 0
    targets: tuple[Number, ...] | None = ()
    hero: Number = 0
    since: Number = 0
    number: int | None = None
    treasure: Treasure | None = None
    option: int | None = None
    implied: bool = False
    spent: bool = False


class _Table(Value, frozen=True):
    sets: tuple[str, ...]
    edition: Edition
    seats: tuple[_Seat, ...]
    effects: tuple[_Effect, ...]
    last_number: Number


class _Step(Value, frozen=True):
    change: str  # the command, as it was typed
    whole: _Table | None = None  # what a new table, or none, replaced
    seats: tuple[_Seat, ...] | None = None  # for any other change: the seats that it changed, as they were
    effects_kept: Number = 0  # how many of the effects, from the first, it left alone
    effects: tuple[_Effect, ...] = ()  # those that came after them
    last_number: Number = 0


class _File(Versioned, frozen=True):
    table: _Table | None
    undo: tuple[_Step, ...]


def from_version_1(document: Document, catalogue: Catalogue) -> Document:
    """Version 1 kept no turn or phase. They are counted from the commands in its history."""
    try:
        file = msgspec.convert(document, _File)
        table, undo = _replayed(file, _Reader(catalogue))
    except (BadInput, msgspec.ValidationError) as error:
        raise Damaged(str(error).rstrip(".")) from None
    return dict(msgspec.to_builtins(replace(NO_TABLE_FILE, table=table, undo=tuple(undo))))


def _replayed(file: _File, reader: "_Reader") -> tuple[StoredTable | None, list[Step]]:
    tables = [file.table]
    for step in reversed(file.undo):
        tables.append(_before(tables[-1], step))
    turn, adventure = 1, False
    now = reader.table(tables.pop(), turn, adventure)
    undo = []
    for step in file.undo:
        verb = step.change.partition(" ")[0]
        told = Step(turn=1 if verb == "new" else turn, text=step.change, opens=() if verb == "new" else None)
        turn = told.turn + (verb == "next")
        adventure = verb == "run" or (adventure and verb not in ("new", "next"))
        before, now = now, reader.table(tables.pop(), turn, adventure)
        undo.append(step_between(now, before, told))
    return now, undo


def _before(table: _Table | None, step: _Step) -> _Table | None:
    if step.seats is None or table is None:
        return step.whole
    earlier = {seat.name: seat for seat in step.seats}
    seats = tuple(earlier.get(seat.name, seat) for seat in table.seats)
    effects = table.effects[: step.effects_kept] + step.effects
    return replace(table, seats=seats, effects=effects, last_number=step.last_number)


class _Reader:
    """A history repeats most of its seats and cards, so each is read once."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.seats: dict[_Seat, Seat] = {}

    def table(self, old: _Table | None, turn: int, adventure: bool) -> StoredTable | None:
        if old is None:
            return None
        for seat in old.seats:
            if seat not in self.seats:
                self.seats[seat] = self._seat(seat)
        game = Game((), len(old.seats), old.edition, {}, [])
        seats = tuple(self.seats[seat] for seat in old.seats)
        resolved = tuple(self._effect(effect) for effect in old.effects if not effect.hero)  # those Heroes have gone
        now = Turn(turn, "adventure" if adventure else "build")
        table = stored(Table(game, seats, resolved=resolved, identities=old.last_number, kept=True, turn=now))
        return table | {"game": table["game"] | {"sets": list(old.sets)}}

    def _seat(self, old: _Seat) -> Seat:
        # In quotes, an id such as 12 is looked up before it can be taken for a boss's XP.
        seat = read_line(re.sub(_ID, lambda found: f'{found[1]}"{found[2]}"', old.line), self._card)
        if seat.boss is None or len(old.numbers) != len(list(seat.pieces())):
            raise BadInput(f"{old.name}'s seat needs a boss, and one number for each card")
        numbers = list(old.numbers)
        stacks = []
        for stack in seat.stacks:
            rooms = tuple(replace(room, identity=numbers.pop(0)) for room in stack.rooms)
            miniboss = stack.miniboss and replace(stack.miniboss, identity=numbers.pop(0))
            stacks.append(replace(stack, rooms=rooms, miniboss=miniboss))
        boss = replace(seat.boss, identity=numbers.pop(0))
        return replace(
            seat, stacks=tuple(stacks), boss=boss, name=old.name, built=old.built, promoted=old.promoted, out=old.out
        )

    def _card(self, id: str, kind: Kind | None) -> Card:
        """A stand-in was written by its whole name. A boss's number stays an id: `restored` may read it as XP."""
        plain = stand_in(id)
        cards = [*self.catalogue.cards_among([id]), plain if plain and (plain.name == id or " " in id) else None]
        return next((card for card in cards if card and kind in (None, card.kind)), lost_card(id, kind))

    def _effect(self, effect: _Effect) -> Effect:
        card = self._card(effect.card, None)
        if card.id and not card.set and effect.when != "cast":
            card = self._card(effect.card, "miniboss" if effect.level else "room")
        alike = [one for one in card.abilities if (one.level, one.side) == (effect.level, effect.side)]
        alike = [one for one in alike if one.when == effect.when] or alike
        gone = Ability(effect.when, "It has changed since it was used." if alike else "", effect.level, effect.side)
        ability = alike[effect.part] if effect.part < len(alike) else gone
        choices = {name: value for name, value in asdict(effect).items() if name not in _NOT_COPIED}
        choices["trigger_room"] = choices.pop("event")
        return Effect(card, ability, **choices)


_NOT_COPIED = ("card", "when", "level", "side", "part", "since")
