"""The players: a tab for each, the counts of the one that is shown, and the sheet for seats and sets."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.page import commands, your_data
from bmref.core.page.parts import (
    Part,
    Parts,
    box,
    button,
    buttons,
    count,
    field,
    fields,
    fold,
    menu,
    part,
    stepper,
    tick,
    words,
)
from bmref.core.page.session import Session, Told, is_empty
from bmref.core.play.game.setup import starting_coins
from bmref.core.play.implied import seated
from bmref.core.play.referee import apply
from bmref.core.questions.oracle.keeping import record_new
from bmref.core.questions.oracle.naming import Namer
from bmref.core.questions.oracle.seats import read_names
from bmref.core.table.game import Game
from bmref.core.table.line import read_line
from bmref.core.table.moves import SetSeat
from bmref.core.table.seat import Boss, Seat
from bmref.core.table.stored import MAX_SEATS
from bmref.core.table.table import Table, Turn
from bmref.core.words import listing

_ANY_BOSS = Card("", "boss", "boss", explorer=False)


def _new_seat(table: Table, coins: int | None) -> Seat:
    taken = [seat.name for seat in table.seats]
    name = next(f"Player {n}" for n in range(1, MAX_SEATS + 2) if f"Player {n}" not in taken)
    return Seat(boss=Boss(_ANY_BOSS), name=name, bare_souls=0, bare_wounds=0, coins=coins)


def offer_new_game(session: Session, game: Game, coins: int | None) -> None:
    players = game.players or 2
    if coins is None and game.bases:
        coins = starting_coins(game)
    table = Table(game, kept=True, turn=Turn(0, "setup"))
    for _ in range(players):
        table = seated(table, _new_seat(table, coins))

    def start() -> None:
        session.change_files(table=record_new(session.files.table, table))
        session.remember(seat=0, arrived=False, run=None, heroes_out=False)
        session.requests |= {"persist": True, "forget_address": True}
        session.tell(Told("A new game. Name the players, then give each a boss and a first room."))

    def decline() -> None:
        session.requests["forget_address"] = True

    if is_empty(session.table):
        start()
    else:  # The address stays until the question is answered, so a reload asks again.
        replaced = ["Your table. Undo brings it back."]
        your_data.confirm(session, "A new game will replace", replaced, "Start it", start, decline)


def tabs(session: Session) -> Parts:
    table = session.table

    def tab(index: int, seat: Seat) -> Part:
        state = "won" if table.winner == index else "out" if seat.out else ""
        numbers = [count("coin", seat.coins, "Coins"), count("soul", seat.souls, "Souls")]
        parts = [
            words(seat.name, "name long" if any(len(word) > 9 for word in seat.name.split()) else "name"),
            words({"won": "Winner", "out": "Out"}[state], "state") if state else None,
            part("words", [*numbers, count("wound", seat.wounds, "Wounds")], look="counts"),
        ]
        return button("", partial(session.look_at, index), state or None, parts, pressed=index == session.index)

    return [tab(index, seat) for index, seat in enumerate(table.seats)] if len(table.seats) > 1 else []


def set_seat(session: Session, change: SetSeat, text: str) -> None:
    after, _ = apply(session.table, change)
    name = after.seats[change.seat].name
    session.change(after, f"{name}: {text}" if name else text)
    session.told = None


def counts(session: Session) -> Part | None:
    seat = session.seat

    def control(name: str, number: int | None) -> Part:
        def change(to: int) -> None:
            given: dict[str, Any] = {name.lower(): to}
            told = None if session.table.over else session.told
            set_seat(session, SetSeat(session.index, **given), f"{name} set to {to}")
            session.told = told  # so that nothing above the button moves it from under the finger

        return stepper(name, number, change)

    each = [("Coins", seat.coins), ("Souls", seat.souls), ("Wounds", seat.wounds), ("Spells", seat.spells)]
    return box("steppers counts", [control(name, number) for name, number in each])


def _with_settings(game: Game, **given: Any) -> Game:
    """A setting that is given as None, or as no set, is worked out from the cards."""
    open_ones = [name for name in game.guessed if name not in given]
    guessed = [*open_ones, *(name for name, value in given.items() if not value)]
    return replace(game, guessed=tuple(guessed), **given)


def _set_game(session: Session, setting: str, value: object) -> None:
    game = _with_settings(session.table.game, **{setting: value})
    session.change(replace(session.table, game=game), f"The setting of {setting} is changed")


def missing_sets(session: Session, cards: Sequence[Card]) -> Part | None:
    """A button to add each set that these cards are from, and the game lacks."""
    sets = session.catalogue.sets
    lacking = [sets[code] for code in dict.fromkeys(card.set for card in cards if not session.has_set_of(card))]
    add = partial(_set_game, session, "sets")
    return buttons(
        *(button(f"Add {s.name} to this game", partial(add, (*session.table.game.sets, s))) for s in lacking)
    )


def shared_bosses(table: Table) -> list[str]:
    holders: dict[str, list[str]] = {}
    for seat in table.seats:
        if seat.boss and seat.boss.card.id:
            holders.setdefault(seat.boss.card.label, []).append(seat.name)
    return [f"{listing(names)} have the same boss, {boss}." for boss, names in holders.items() if len(names) > 1]


def add_seat(session: Session) -> None:
    table = session.table
    if not table.kept:
        alone, new = table.seats[0], _new_seat(table, None)
        scores = {"bare_souls": alone.bare_souls or 0, "bare_wounds": alone.bare_wounds or 0}
        table = seated(
            replace(table, kept=True), replace(alone, name=new.name, boss=alone.boss or new.boss, **scores), 0
        )
    table = seated(table, _new_seat(table, None))
    session.correct(replace(table, game=_with_settings(table.game, players=len(table.seats))), "A seat is added")


def _remove_last_seat(session: Session) -> None:
    table = session.table
    left = len(table.seats) - 1
    game = _with_settings(table.game, players=left if left > 1 else None)
    session.correct(replace(table, seats=table.seats[:-1], game=game, kept=left > 1), f"{table.player(left)} leaves")
    session.asked = None


def _rename(session: Session, index: int, name: str) -> None:
    names = [name if place == index else seat.name for place, seat in enumerate(session.table.seats)]
    tidy = read_names(names)[index]
    set_seat(session, SetSeat(index, name=tidy), f"takes seat {index + 1}")


def _type_line(session: Session, text: str) -> None:
    namer = Namer(session.catalogue, session.table.game.codes, {})
    try:
        typed = read_line(text, lambda name, kind: namer.find(name, kind, among=session.seat.cards()))
    except BadInput:
        namer.check_settled()  # a name that is no card comes first, since it may be the cause
        raise
    namer.check_settled()
    set_seat(session, SetSeat(session.index, line=typed), "The dungeon is typed in")


def _sets(session: Session) -> Part:
    game, every = session.table.game, list(session.catalogue.sets.values())
    chosen = () if "sets" in game.guessed else game.sets

    def toggle(code: str, wanted: bool) -> None:
        _set_game(session, "sets", tuple(one for one in every if (wanted if one.code == code else one in chosen)))

    ticks = [tick(one.name, one in chosen, partial(toggle, one.code)) for one in every]
    return fold("Sets", [box("box-ticks", ticks)])


def _parts(session: Session) -> Parts:
    table, seat, index = session.table, session.seat, session.index
    game = table.game

    def flag(text: str, name: str) -> Part:
        def change(on: bool) -> None:
            session.correct(table.with_seat(index, **{name: on}), f"{text}: {'yes' if on else 'no'}")

        return tick(text, getattr(seat, name), change)

    names = [field(f"Seat {n + 1}", one.name, partial(_rename, session, n)) for n, one in enumerate(table.seats)]
    numbers: list[tuple[int | None, str]] = [(None, "As the cards suggest"), *((n, str(n)) for n in range(2, 7))]
    editions = [("classic", "Before 2023"), ("2023", "2023 edition")]
    who = seat.name or "This player"
    return [
        fields(*names) if table.kept else None,
        buttons(
            button("Add a seat", partial(add_seat, session)) if len(table.seats) < MAX_SEATS else None,
            button("Remove the last seat", partial(_remove_last_seat, session)) if table.kept else None,
        ),
        fields(
            None if table.kept else menu("Players", numbers, game.players, partial(_set_game, session, "players")),
            menu("Rules", editions, game.edition, partial(_set_game, session, "edition")),
        ),
        _sets(session),
        fields(field("This seat's dungeon as a line", commands.typed_line(seat), partial(_type_line, session))),
        flag(f"{who} has built this turn", "built"),
        flag(f"{who} has promoted this turn", "promoted"),
        flag(f"{who} is out of the game", "out") if table.kept else None,
    ]


def open_sheet(session: Session) -> None:
    session.open("Seats and sets", partial(_parts, session))
