"""The options that every question takes: the game, and the moment in its turn."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict, TypeVar

from msgspec.structs import replace

from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.polish import in_english
from bmref.core.cards.rules import EDITIONS
from bmref.core.cards.sets import CardSet
from bmref.core.errors import BadInput
from bmref.core.questions.names import find_set, set_named
from bmref.core.questions.oracle.house import house_of, read_rulings
from bmref.core.questions.oracle.records import Records
from bmref.core.table.game import PHASES, STEPS, Game, House, Moment
from bmref.core.table.table import Table
from bmref.core.words import did_you_mean, listing, slug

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
    opponent: str | None  # the line of a second dungeon, whose cards may be set off too
    table: Table | None  # the game to ask about. With `who` alone, it is the remembered table
    who: str | int | None  # a player at that table, whose dungeon stands for `dungeon`


def read_game(records: Records, options: Options) -> Game:
    """As far as the options give it. `guessed` lists the settings that they leave out."""
    catalogue = records.catalogue
    sets = read_sets(catalogue, options.get("sets") or ())
    players, edition, house = options.get("players"), options.get("edition"), options.get("house")
    if players is not None and players not in range(2, 7):
        raise BadInput(f"A game has 2 to 6 players, not {players}. Check --players or BMREF_PLAYERS.")
    if table := options.get("table"):
        return _game_at(table, catalogue, sets, options)
    given = {"players": players, "sets": sets, "edition": edition}
    return Game(
        tuple(sets),
        players,
        "classic" if edition is None else one_of("edition", str(edition), EDITIONS),
        catalogue.sets,
        catalogue.combinations,
        house_of(catalogue, records.rulings()) if house is None else read_house(catalogue, house),
        guessed=tuple(setting for setting in _SETTINGS if not given[setting]),
    )


def _game_at(table: Table, catalogue: Catalogue, sets: list[CardSet], options: Options) -> Game:
    """The table's game, with any setting that is given in place of its own."""
    game, edition, house = table.game, options.get("edition"), options.get("house")
    return replace(
        game,
        sets=tuple(sets) or game.sets,
        players=options.get("players") or game.players,
        edition=game.edition if edition is None else one_of("edition", str(edition), EDITIONS),
        house=game.house if house is None else read_house(catalogue, house),
    )


def read_house(catalogue: Catalogue, rulings: Mapping[str, str]) -> House:
    return house_of(catalogue, read_rulings(catalogue, rulings))


def read_moment(options: Options) -> Moment:
    """The moment alone; the Spells in effect are names, and are read with the other names."""
    phase, step, coins = options.get("phase"), options.get("step"), options.get("coins")
    moment = Moment(
        None if phase is None else one_of("phase", str(phase), PHASES),
        None if step is None else one_of("step", str(step), STEPS),
    )
    if moment.step and moment.phase not in (None, "adventure"):
        raise BadInput(f"A step lies within the Adventure phase, so --step cannot go with --phase {moment.phase}.")
    if coins is not None and coins < 0:
        raise BadInput(f"You cannot have {coins} coins. Give --coins 0 or more.")
    return Moment("adventure", moment.step) if moment.step else moment


def read_sets(catalogue: Catalogue, names: str | Iterable[str]) -> list[CardSet]:
    """A title needs no quotes: the longest run of words that spells a set is one set."""
    typed = [names] if isinstance(names, str) else list(names)
    if all(name in catalogue.sets for name in typed):
        return [catalogue.sets[code] for code in dict.fromkeys(typed)]
    pieces = [piece.strip() for name in typed for piece in re.split("[,+]", name) if piece.strip()]
    codes = []
    while pieces:
        runs = [(size, " ".join(pieces[:size])) for size in range(min(len(pieces), _TITLE_WORDS), 0, -1)]
        size, title = next((run for run in runs if set_named(catalogue.sets.values(), run[1])), (0, pieces[0]))
        if not size and title.lower() in _BETWEEN_SETS:
            del pieces[0]
        elif not size and " " in title and set_named(catalogue.sets.values(), title.split()[0]):
            pieces[:1] = title.split()
        else:
            codes.append(find_set(catalogue, title).code)
            del pieces[:size]
    return [catalogue.sets[code] for code in dict.fromkeys(codes)]


def one_of(option: str, value: str, choices: Sequence[T]) -> T:
    if found := next((choice for choice in choices if choice == slug(in_english(value))), None):
        return found
    raise BadInput(f'"{value}" is no {option}.{did_you_mean(value, choices)} Give {listing(choices, "or")}.')
