"""The options that every question takes: the game, and the moment in its turn."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict, TypeVar

from msgspec.structs import replace

from bmref.api.house import read_rulings
from bmref.api.pointing import slot_named
from bmref.errors import BadInput
from bmref.find.names import find_set, set_named
from bmref.model.game import PHASES, STEPS, Game, House, Turn
from bmref.model.moves import At
from bmref.model.rules import EDITIONS
from bmref.model.seat import Seat
from bmref.model.sets import CardSet
from bmref.model.table import Table
from bmref.model.words import did_you_mean, listing, slug
from bmref.store.house_store import house_of, remembered_house
from bmref.store.library import Library

T = TypeVar("T", bound=str)
_TITLE_WORDS = 8
_BETWEEN_SETS = ("and", "&", "with", "plus")
_SETTINGS: tuple[Literal["players", "sets", "edition"], ...] = ("players", "sets", "edition")


class Options(TypedDict, total=False):
    """Keyword arguments that every oracle call takes. One left out, or None, takes the ordinary value."""

    phase: str | None
    step: str | None
    coins: int | None
    built: bool
    promoted: bool
    players: int | None
    sets: str | Sequence[str] | None
    spells: Sequence[str] | None
    edition: str | None
    house: Mapping[str, str] | None  # "yes" or "no" by dispute, in place of the remembered house rulings
    table: Table | None  # the game to ask about. With `who` alone, it is the remembered table
    who: str | int | None  # a player at that table, whose dungeon stands for `dungeon`


def read_game(library: Library, options: Options) -> Game:
    """As far as the options give it. `guessed` lists the settings that they leave out."""
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {listing(sorted(unknown))}")
    sets = read_sets(library, options.get("sets") or ())
    players, edition = options.get("players"), options.get("edition")
    if players is not None and players not in range(2, 7):
        raise BadInput(f"A game has 2 to 6 players, not {players}. Check --players or BMREF_PLAYERS.")
    if table := options.get("table"):
        return _game_at(table, library, sets, options)
    given = {"players": players, "sets": sets, "edition": edition}
    return Game(
        tuple(sets),
        players,
        "classic" if edition is None else _one_of("edition", str(edition), EDITIONS),
        library.sets,
        library.combinations,
        read_house(library, options.get("house")),
        guessed=tuple(setting for setting in _SETTINGS if not given[setting]),
    )


def _game_at(table: Table, library: Library, sets: list[CardSet], options: Options) -> Game:
    """The table's game, with any setting that is given in place of its own."""
    game, edition, house = table.game, options.get("edition"), options.get("house")
    return replace(
        game,
        sets=tuple(sets) or game.sets,
        players=options.get("players") or game.players,
        edition=game.edition if edition is None else _one_of("edition", str(edition), EDITIONS),
        house=game.house if house is None else read_house(library, house),
    )


def read_house(library: Library, rulings: Mapping[str, str] | None) -> House:
    return remembered_house(library) if rulings is None else house_of(library, read_rulings(library, rulings))


def read_turn(options: Options) -> Turn:
    """The moment alone; the Spells in effect are names, and are read with the other names."""
    phase, step, coins = options.get("phase"), options.get("step"), options.get("coins")
    turn = Turn(
        None if phase is None else _one_of("phase", str(phase), PHASES),
        None if step is None else _one_of("step", str(step), STEPS),
    )
    if turn.step and turn.phase not in (None, "adventure"):
        raise BadInput(f"A step lies within the Adventure phase, so --step cannot go with --phase {turn.phase}.")
    if coins is not None and coins < 0:
        raise BadInput(f"You cannot have {coins} coins. Give --coins 0 or more.")
    return Turn("adventure", turn.step) if turn.step else turn


def read_sets(library: Library, names: str | Iterable[str]) -> list[CardSet]:
    """A title needs no quotes: the longest run of words that spells a set is one set."""
    typed = [names] if isinstance(names, str) else list(names)
    pieces = [piece.strip() for name in typed for piece in re.split("[,+]", name) if piece.strip()]
    codes = []
    while pieces:
        runs = [(size, " ".join(pieces[:size])) for size in range(min(len(pieces), _TITLE_WORDS), 0, -1)]
        size, title = next((run for run in runs if set_named(library.sets.values(), run[1])), (0, pieces[0]))
        if not size and title.lower() in _BETWEEN_SETS:
            del pieces[0]
        elif not size and " " in title and set_named(library.sets.values(), title.split()[0]):
            pieces[:1] = title.split()
        else:
            codes.append(find_set(library, title).code)
            del pieces[:size]
    return [library.sets[code] for code in dict.fromkeys(codes)]


def read_place(at: int | str | None, seat: Seat) -> At | None:
    if at is not None and str(at).strip().lower() == "new" and seat.described:
        return "new"
    return read_slot(at, seat, also=', or "new"')


def read_slot(at: int | str | None, seat: Seat, also: str = "", option: str = "--at") -> int | None:
    if at is None:
        return None
    if not seat.described:
        raise BadInput(f'{option} needs a dungeon to point into. Add --dungeon "room, room + miniboss".')
    if str(at).strip() not in map(str, seat.slots):
        if slot := slot_named(seat, str(at)):
            return slot
        empty = 'The dungeon is empty, so give "new".' if also else "The dungeon is empty."
        slots = f"Give {listing(seat.slots, 'or')}{also}." if seat.stacks else empty
        raise BadInput(f"{option} {at} names no slot. {slots}")
    return int(at)


def place_to_build(at: int | str | None, seat: Seat) -> At:
    if (place := read_place(at, seat)) is None:
        raise BadInput("Say where it is built, such as --at 1 or --at new.")
    return place


def slot_to_destroy(at: int | str | None, seat: Seat) -> int:
    if (slot := read_slot(at, seat)) is None:
        raise BadInput("Say which slot is destroyed, such as --at 1.")
    return slot


def _one_of(option: str, value: str, choices: Sequence[T]) -> T:
    if found := next((choice for choice in choices if choice == slug(value)), None):
        return found
    raise BadInput(f'"{value}" is no {option}.{did_you_mean(value, choices)} Give {listing(choices, "or")}.')
