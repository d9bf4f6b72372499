"""A table as plain data, and back. The terminal's table.json and the page's storage both hold this form.

It is the table's own fields, less those at their defaults, so a new field needs nothing here. A card is stored by its
id, name and kind alone, so a card that is corrected later is right at once.
"""

from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from bmref.core import Value
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card, Kind
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.rules import Edition
from bmref.core.cards.stand_in import boss_by_xp
from bmref.core.table.edits import Edits, edited, edits_between
from bmref.core.table.effect import Effect
from bmref.core.table.game import Game, House
from bmref.core.table.seat import Seat
from bmref.core.table.table import Position, Table
from bmref.core.versioned import Damaged
from bmref.core.words import name_key, nearest

StoredTable = dict[str, Any]
MAX_SEATS = 6
_POSITIONS = ("/turn/unrevealed", "/turn/last_spell/before")


class StoredGame(Value, frozen=True):
    sets: tuple[str, ...]
    players: int | None
    edition: Edition
    guessed: tuple[Literal["players", "sets", "edition"], ...] = ()

    def game(self, catalogue: Catalogue, house: House) -> Game:
        sets = tuple(catalogue.sets[code] for code in self.sets if code in catalogue.sets)
        return Game(sets, self.players, self.edition, catalogue.sets, catalogue.combinations, house, self.guessed)


def stored(table: Table, before: Table | None = None, stored_before: StoredTable | None = None) -> StoredTable:
    """A move touches few seats, so one that is as it was `before` keeps the form that it was stored in."""
    known = list(zip(before.seats, stored_before["seats"], strict=True)) if before and stored_before else []

    def place_of(seat: Seat) -> int:
        for place, (other, _) in enumerate(known):
            if other == seat:
                return place
        known.append((seat, plain(_with_cards(seat, _brief_card, _brief_ability))))
        return len(known) - 1

    def with_seats(position: StoredTable) -> StoredTable:
        return position | {"seats": [known[place][1] for place in position.get("seats", ())]}

    game = table.game
    settings = StoredGame(tuple(game.codes), game.players, game.edition, game.guessed)
    data = with_seats(plain(_with_cards(replace(table, game=settings), _brief_card, _brief_ability, place_of)))
    return _with_positions(data, lambda now, then: _as_data(edits_between(now, with_seats(then), ".")))


def _as_data(edits: Edits) -> Any:
    return {"put": edits.put, "drop": list(edits.drop)}


def plain(value: object) -> Any:
    """As it is read back from JSON."""
    import json  # a question only reads a table, and is the quicker without it

    return json.loads(json.dumps(msgspec.to_builtins(value)))


def restored(data: StoredTable, catalogue: Catalogue, house: House) -> Table:
    """With the cards as the catalogue has them today. Data that is no table raises Damaged."""
    try:
        game = msgspec.convert(data.get("game"), StoredGame).game(catalogue, house)
        data = _with_positions(data, lambda now, edits: edited(now, msgspec.convert(edits, Edits)))
        brief = msgspec.convert(data | {"game": game}, Table)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None
    _check(brief)
    found: dict[str, Card] = {}

    def whole(card: Card) -> Card:
        key = f"{card.id} {card.name}"
        if card.id and key not in found:
            found[key] = _whole_card(card, catalogue)
        return found.get(key, card)

    table: Table = _with_cards(brief, whole, lambda effect: _whole_ability(effect.ability, whole(effect.card)))
    return table


def _with_positions(data: StoredTable, exchange: Callable[[Any, Any], Any]) -> StoredTable:
    """An earlier position of the turn is much like the present one, so it is stored as the edits that lead to it."""
    now = {field: data[field] for field in asdict(Position()) if field in data}
    for path in _POSITIONS:
        then: Any = data
        for key in path.split("/")[1:]:
            then = then.get(key) if isinstance(then, dict) else None
        if then is not None:
            data = edited(data, Edits({path: exchange(now, then)}))
    return data


def lost_card(id: str, kind: Kind | None) -> Card:
    """One of which an older format kept only the id. That may hold its name, as VOV-imp-pit does."""
    return Card(id, id.partition("-")[2].replace("-", " ") or id, kind or "spell")


def is_lost(card: Card) -> bool:
    """It lies on the table, but the catalogue no longer has it, as after `bmref forget`."""
    return bool(card.id) and not card.set


def cards_on(table: Table) -> list[Card]:
    """Wherever they lie."""
    cards: list[Card] = []

    def note(card: Card) -> Card:
        cards.append(card)
        return card

    _with_cards((table.position, table.town_items), note, lambda effect: effect.ability)
    return cards


def _with_cards(
    whole: Any,
    card: Callable[[Card], Card],
    ability: Callable[[Effect], Ability],
    seat: Callable[[Seat], object] | None = None,
) -> Any:
    """The value with each card and ability in it, however deep, exchanged for another form of the same.

    With `seat`, each seat is exchanged whole.
    """

    def exchanged(value: Any) -> Any:
        if isinstance(value, Card):
            return card(value)
        if isinstance(value, tuple):
            return tuple(exchanged(item) if isinstance(item, (tuple, Value)) else item for item in value)
        if isinstance(value, (Game, Ability)):
            return value
        if seat and isinstance(value, Seat):
            return seat(value)
        held = asdict(value).items()
        fields = {name: exchanged(field) for name, field in held if field and isinstance(field, (tuple, Value))}
        if isinstance(value, Effect):
            fields["ability"] = ability(value)
        return replace(value, **fields)

    return exchanged(whole)


def _brief_card(card: Card) -> Card:
    """A stand-in has no id to be found by, so it is kept whole."""
    return Card(card.id, card.name, card.kind, namesake=card.namesake) if card.id else card


def _whole_card(brief: Card, catalogue: Catalogue) -> Card:
    """A card that was entered again under another id is found by its name. A lost one is an unknown card."""
    by_id = [card for card in catalogue.cards_among([brief.id]) if card.kind == brief.kind]
    if by_id and brief.name in by_id[0].names:
        return by_id[0]
    named = catalogue.cards_by_key(name_key(brief.name))
    by_name = [card for card in named if card.kind == brief.kind and (card.mine or not brief.namesake)]
    # An owner's number may have gone to quite another card.
    renamed = [card for card in by_id if "id" not in card.mine or nearest(brief.name, [card.name], cutoff=0.8)]
    found = by_name if len(by_name) == 1 else renamed
    # Version 1 wrote a boss's XP just as it wrote an id.
    by_xp = boss_by_xp(brief.id) if brief.kind == "boss" and brief.id == brief.name else None
    return found[0] if found else by_xp if by_xp and by_xp.name == brief.id else replace(brief, unknown=("ability",))


def _alike(ability: Ability, card: Card) -> list[Ability]:
    same_place = [one for one in card.abilities if (one.level, one.side) == (ability.level, ability.side)]
    return [one for one in same_place if one.when == ability.when] or same_place


def _brief_ability(effect: Effect) -> Ability:
    """Its wording is kept only where nothing else tells it from the card's other abilities."""
    ability = effect.ability
    plain = _alike(ability, effect.card) == [ability]
    return Ability(ability.when, "" if plain else ability.effect, ability.level, ability.side)


def _whole_ability(brief: Ability, card: Card) -> Ability:
    """If the card no longer has it, what it might change is unclear until the turn ends."""
    found = [one for one in _alike(brief, card) if brief.effect in ("", one.effect)]
    return found[0] if len(found) == 1 else replace(brief, affects=("bait", "damage"))


def _check(table: Table) -> None:
    """What the types alone cannot promise."""
    if not 0 < len(table.seats) <= MAX_SEATS:
        raise Damaged(f"a table has up to {MAX_SEATS} seats, and this one has {len(table.seats)}")
    effects = (*table.resolved, *table.owed, *table.offered)
    named = [place for effect in effects for place in (effect.seat, effect.user, effect.opponent)]
    places = [None, *range(len(table.seats))]
    if any(place not in places for place in [table.winner, *named]):
        raise Damaged("an effect or the winner is at a seat that is not there")
    for seat in table.seats:
        if seat.slots != list(range(1, len(seat.stacks) + 1)) or not all(stack.rooms for stack in seat.stacks):
            raise Damaged(f"{seat.name}'s slots must be numbered from 1, and each must hold a room")
