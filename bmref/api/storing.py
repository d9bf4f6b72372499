"""A table as it is stored, and back."""

from functools import cache

from msgspec.structs import replace

from bmref.errors import BadInput
from bmref.model.ability import Ability, When
from bmref.model.card import Card, Kind
from bmref.model.game import Game, House
from bmref.model.line import read_line, write_line
from bmref.model.seat import Seat
from bmref.model.stand_in import stand_in
from bmref.model.table import Power, Table
from bmref.store.library import Library
from bmref.store.table_store import StoredEffect, StoredSeat, StoredTable

# The fields that a Power and a StoredEffect share.
_CHOICES = (
    "seat", "user", "source", "room", "event", "targets", "hero", "since", "number", "treasure", "option", "implied",
    "spent",
)  # fmt: skip


def stored(table: Table) -> StoredTable:
    seats, effects = tuple(map(_stored_seat, table.seats)), tuple(map(_stored_effect, table.resolved))
    return StoredTable(tuple(table.game.codes), table.game.edition, seats, effects, table.identities)


def _by_id(card: Card) -> str:
    return card.id or card.name


def _stored_seat(seat: Seat) -> StoredSeat:
    numbers = tuple(piece.identity for piece in seat.pieces())
    return StoredSeat(seat.name, write_line(seat, _by_id), numbers, seat.built, seat.promoted, seat.out)


def _stored_effect(power: Power) -> StoredEffect:
    ability = power.ability
    alike = _abilities_like(power.card, ability.when, ability.level, ability.side)
    return StoredEffect(
        _by_id(power.card), ability.when, level=ability.level, side=ability.side,
        part=alike.index(ability) if ability in alike else len(alike),
        **{field: getattr(power, field) for field in _CHOICES},
    )  # fmt: skip


def _abilities_like(card: Card, when: str, level: int | None, side: str | None) -> list[Ability]:
    return [ability for ability in card.abilities if (ability.when, ability.level, ability.side) == (when, level, side)]


def is_lost(card: Card) -> bool:
    """It lies on the table, but the database no longer has it, as after `bmref forget`."""
    return bool(card.id) and not card.set


class Restorer:
    """Gives a stored table the cards of today's database. It raises BadInput for what makes no sense."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.known = cache(lambda id: library.cards("id = ?", [id]))

    def table(self, table: StoredTable, house: House) -> Table:
        library = self.library
        sets = tuple(library.sets[code] for code in table.sets if code in library.sets)
        game = Game(sets, len(table.seats), table.edition, library.sets, library.combinations, house)
        seats, resolved = tuple(map(self.seat, table.seats)), tuple(map(self._power, table.effects))
        return Table(game, seats, resolved=resolved, identities=table.last_number, kept=True)

    def seat(self, stored: StoredSeat) -> Seat:
        seat = read_line(stored.line, self._card)
        if seat.boss is None or len(stored.numbers) != len(seat.cards()):
            raise BadInput(f"{stored.name}'s seat needs a boss, and one number for each card")
        numbers = iter(stored.numbers)
        stacks = []
        for stack in seat.stacks:
            rooms = tuple(replace(room, identity=next(numbers)) for room in stack.rooms)
            miniboss = stack.miniboss and replace(stack.miniboss, identity=next(numbers))
            stacks.append(replace(stack, rooms=rooms, miniboss=miniboss))
        return replace(
            seat, stacks=tuple(stacks), boss=replace(seat.boss, identity=next(numbers)), name=stored.name,
            built=stored.built, promoted=stored.promoted, out=stored.out,
        )  # fmt: skip

    def _card(self, id: str, kind: Kind) -> Card:
        """A card that is lost keeps its id and its place, and all else about it is unknown."""
        found: list[Card] = self.known(id)
        return found[0] if found and found[0].kind == kind else Card(id, id, kind, unknown=("ability",))

    def _power(self, effect: StoredEffect) -> Power:
        kind: Kind = "spell" if effect.when == "cast" else "miniboss" if effect.level else "room"
        card = stand_in(effect.card) or next(iter(self.known(effect.card)), None) or self._card(effect.card, kind)
        alike = _abilities_like(card, effect.when, effect.level, effect.side)
        ability = alike[effect.part] if effect.part < len(alike) else _unread(effect)
        return Power(card, ability, **{field: getattr(effect, field) for field in _CHOICES})


def _unread(effect: StoredEffect) -> Ability:
    """For an ability that the card does not have today. Until the turn ends, what it might change is unclear."""
    when: When = "cast" if effect.when == "cast" else "activated"
    return Ability(when, "", level=effect.level, affects=("bait", "damage"))
