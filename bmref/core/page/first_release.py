"""Reads the table that the first release kept in a browser, with all its steps of Undo, and put in its links."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card, Kind
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.rules import Edition
from bmref.core.cards.stand_in import boss_by_xp, plain_hero, stand_in
from bmref.core.page.device import Texts, first_value
from bmref.core.page.parts import capital
from bmref.core.page.session import Progress, is_empty
from bmref.core.play.turn.winner import winner
from bmref.core.play.uses.meanings import abilities
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.history import NO_TABLE_FILE, Step, TableFile
from bmref.core.table.seat import Seat
from bmref.core.table.stored import StoredGame, lost_card, restored, stored
from bmref.core.table.table import Table, Turn
from bmref.core.versioned import Damaged

Record = dict[str, Any]


class _Game(Value, frozen=True):
    players: int | None
    sets: tuple[str, ...]
    edition: Edition
    house: Record
    guessed: tuple[Literal["players", "sets", "edition"], ...]


class _Table(Value, frozen=True):
    version: Literal[1]
    game: _Game
    seats: tuple[Record | None, ...]  # in a step of Undo, None is a seat that the change left alone
    turn: Record
    resolved: tuple[Record, ...]
    identities: int
    kept: bool


class _State(Value, frozen=True):
    table: _Table
    town: tuple[str, ...]
    turn: int  # 0 is the setup
    heroes_out: bool = msgspec.field(default=False, name="heroesOut")
    lures: tuple[Record, ...] | None = None  # one for each Hero in town, once Bait is over
    told: Record | None = None
    did: str = ""  # the change that led to it
    lost: tuple[str, ...] = ()
    cards: Any = None  # only in a link


class _Saved(Value, frozen=True):
    now: _State
    past: tuple[_State, ...]  # the latest last


def from_browser(value: Record, catalogue: Catalogue) -> TableFile:
    """From the value of `bmrefTable`, or from {"now": a link's table, "past": []}."""
    try:
        saved = msgspec.convert(value, _Saved)
        states = [saved.now]
        for state in reversed(saved.past):
            later = dict(enumerate(states[-1].table.seats))
            seats = tuple(later.get(n) if seat is None else seat for n, seat in enumerate(state.table.seats))
            states.append(replace(state, table=replace(state.table, seats=seats)))
        tables = [(state, _table(state, catalogue)) for state in reversed(states)]
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None
    file, turn = NO_TABLE_FILE, 1
    for place, (state, table) in enumerate(tables):
        data = None if is_empty(table) and table.game.guessed else stored(table)
        step = Step(turn=turn, text=capital(state.did))
        file = file.with_change(data, step) if place else replace(file, table=data)
        turn = state.turn
    if file.table:
        restored(file.table, catalogue, {})  # it raises Damaged for what can be no table
    return file


def _table(state: _State, catalogue: Catalogue) -> Table:
    old = state.table
    game = StoredGame(old.game.sets, old.game.players, old.game.edition, old.game.guessed).game(catalogue, {})
    effects = [_effect(effect, catalogue) for effect in old.resolved]
    is_setup = old.kept and state.turn == 0
    table = Table(
        game,
        tuple(_seat(seat, catalogue) for seat in old.seats),
        resolved=tuple(effect for effect in effects if effect),
        identities=old.identities + len(state.town),
        kept=old.kept,
        turn=Turn(state.turn, "setup" if is_setup else "build" if state.lures is None else "adventure"),
        town_entered=bool(state.town),
    )
    lures = dict(enumerate(state.lures or ()))
    for place, name in enumerate(state.town):
        card = plain_hero(name) or _card(name, "hero", catalogue)
        hero, to = Hero(card, identity=old.identities + place + 1), lures.get(place, {}).get("to")
        if isinstance(to, int) and 0 < to <= len(table.seats):
            table = table.with_seat(to - 1, entrance=(*table.seats[to - 1].entrance, hero))
        else:
            table = replace(table, town=(*table.town, hero))
    if old.kept and state.told and state.told.get("title") == "The game is over":
        won = winner(table, heroes_out=state.heroes_out).winner
        table = replace(table, over=True, winner=None if won is None else won - 1)
    return table


def _card(stored_as: Any, kind: Kind | None, catalogue: Catalogue) -> Card:
    """An id, or a stand-in's words. A card that the site lacks keeps its id, so that it can be entered again."""
    if isinstance(stored_as, str):
        found = [card for card in catalogue.cards_among([stored_as]) if kind in (None, card.kind)]
        return found[0] if found else lost_card(stored_as, kind)
    words = msgspec.convert(stored_as, dict[str, str]).get("words", "")
    card = boss_by_xp(words) or stand_in(words)
    if card is None or kind not in (None, card.kind):
        raise Damaged(f'"{words}" is no card')
    return card


def _piece(old: Any, kind: Kind, catalogue: Catalogue) -> Record | None:
    if old is None:
        return None
    piece = msgspec.convert(old, Record)
    return piece | {"card": _card(piece.get("card"), kind, catalogue)}


def _seat(old: Record | None, catalogue: Catalogue) -> Seat:
    if old is None:
        raise Damaged("a seat is missing")
    stacks = []
    for stack in msgspec.convert(old.get("stacks", []), list[Record]):
        rooms = [_piece(room, "room", catalogue) for room in msgspec.convert(stack.get("rooms"), list[Record])]
        stacks.append(stack | {"rooms": rooms, "miniboss": _piece(stack.get("miniboss"), "miniboss", catalogue)})
    seat = old | {"stacks": stacks, "boss": _piece(old.get("boss"), "boss", catalogue)}
    for score in ("souls", "wounds"):
        seat[f"bare_{score}"] = seat.pop(score, None)
    return msgspec.convert(seat, Seat)


def _effect(old: Record, catalogue: Catalogue) -> Effect | None:
    """An ability went by its place on the card. One that the card no longer has was dropped then too."""
    card = _card(old.get("card"), None, catalogue)
    ability = dict(enumerate(abilities(card))).get(msgspec.convert(old.get("ability"), int))
    if ability is None:
        return None
    effect = {"user": None} | old | {"card": card, "ability": ability}
    effect["trigger_room"] = effect.pop("event", 0)
    effect.pop("unconditional", None)
    return msgspec.convert(effect, Effect)


def first_progress(texts: Texts) -> Progress:
    """The seat that was shown, and whether the Hero decks were empty."""
    try:
        seat = msgspec.convert(first_value(texts["bmrefSeat"]).get("index"), int) if "bmrefSeat" in texts else 0
        now = msgspec.convert(first_value(texts["bmrefTable"]).get("now"), _State)
    except (Damaged, msgspec.ValidationError):
        return Progress()
    return Progress(seat, now.turn, bool(now.town), heroes_out=now.heroes_out)
