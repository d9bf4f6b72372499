"""What else is true at the table, from options to a Game and a Turn, with what had to be assumed."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict, TypeVar

import msgspec

from bmref.api.naming import Namer, settle
from bmref.errors import BadInput
from bmref.find.names import find_set
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.model.line import read_dungeon
from bmref.model.rules import EDITIONS
from bmref.model.sets import CardSet
from bmref.model.words import did_you_mean, listing, slug
from bmref.oracle.table import PHASES, STEPS, Game, Turn
from bmref.oracle.verdict import At, Verdict, unique
from bmref.store.database import with_library
from bmref.store.library import Library

V = TypeVar("V", bound=Verdict)
T = TypeVar("T", bound=str)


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


class Table:
    """One reading of a question's names and options."""

    def __init__(self, namer: Namer, options: Options, sets: list[CardSet]) -> None:
        self.namer, self.options, self.library = namer, options, namer.library
        self.chosen_sets = sets
        self.assumed: list[str] = []
        self.players = options.get("players")
        if self.players is not None and self.players not in range(2, 7):
            raise BadInput(f"A game has 2 to 6 players, not {self.players}. Check --players or BMREF_PLAYERS.")
        edition = options.get("edition")
        self.edition = "classic" if edition is None else _one_of("edition", str(edition), EDITIONS)
        self.turn = self._turn()

    def _turn(self) -> Turn:
        get = self.options.get
        phase = None if get("phase") is None else _one_of("phase", str(get("phase")), PHASES)
        step = None if get("step") is None else _one_of("step", str(get("step")), STEPS)
        if step and phase not in (None, "adventure"):
            raise BadInput(f"A step lies within the Adventure phase, so --step cannot go with --phase {phase}.")
        coins = self.options.get("coins")
        if coins is not None and coins < 0:
            raise BadInput(f"You cannot have {coins} coins. Give --coins 0 or more.")
        names = self.options.get("spells") or ()
        spells = tuple(self.namer.card(name, "spell") for name in ([names] if isinstance(names, str) else names))
        if other := next((card for card in spells if card.kind != "spell"), None):
            raise BadInput(f"--spell takes a Spell, but {other.name} is not one ({other.type_line}).")
        return Turn("adventure" if step else phase, step, coins, bool(get("built")), bool(get("promoted")), spells)

    def dungeon(self, line: str) -> Dungeon:
        dungeon = read_dungeon(line, self.namer.find)
        self.namer.named += dungeon.cards()
        return dungeon

    def assume(self, **texts: str) -> None:
        """Note each text whose option was left out."""
        given = {option for option, value in self.options.items() if value is not None and value is not False}
        given |= {"phase"} if self.turn.step else set()
        self.assumed += [text for option, text in texts.items() if option not in given]

    def game(self, players: int | None = None) -> Game:
        """Call it once every card has been named. `players` is a number that the question itself gives."""
        catalogue, named = self.library.sets, self.namer.named
        players = players or self.players
        if players is None and any(card.explorer or _seats_six(catalogue, card) for card in named):
            players = 5
            self.assumed.append("five players, as an explorer or Crash Landing card is named")
        elif players is None:
            self.assumed.append("2 to 4 players")
        sets = self.chosen_sets
        if not sets:
            sets = [s for s in catalogue.values() if not s.seats_six and any(card.set == s.code for card in named)]
            if not any(card_set.is_base for card_set in sets):
                sets.insert(0, next(s for s in catalogue.values() if s.is_base))
            sets += [s for s in catalogue.values() if s.seats_six and (players or 0) >= 5]
            self.assumed.append(f"the set{'s' * (len(sets) > 1)} {listing(s.code for s in sets)}")
        self.assume(edition="the classic edition")
        if self.edition == "2023" and named:
            self.assumed.append("cards as printed before 2023, as the revised ones are not on file")
        return Game(tuple(sets), players, self.edition, catalogue, self.library.combinations)

    def seats(self, given: int, noun: str) -> int:
        """The number of players, for a question that lists them."""
        if given > 6 or given < (1 if self.players else 2):
            raise BadInput(f"A game has 2 to 6 players, so give 2 to 6 {noun}; there are {given}.")
        if self.players and self.players < given:
            raise BadInput(
                f"There are {given} {noun}, but only {self.players} players. Check --players or BMREF_PLAYERS."
            )
        return self.players or given


def consult(options: Options, question: Callable[[Table], V]) -> V:
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {listing(sorted(unknown))}")

    def work(library: Library) -> V:
        sets = read_sets(library, options.get("sets") or ())

        def once(namer: Namer) -> V:
            table = Table(namer, options, sets)
            verdict = question(table)
            return msgspec.structs.replace(verdict, assumed=unique([*table.assumed, *verdict.assumed]))

        return settle(library, [card_set.code for card_set in sets], once)

    return with_library(work)


def read_sets(library: Library, names: str | Iterable[str]) -> list[CardSet]:
    pieces = [piece for name in ([names] if isinstance(names, str) else names) for piece in name.split(",")]
    codes = unique(find_set(library, piece).code for piece in pieces if piece.strip())
    return [library.sets[code] for code in codes]


def read_place(at: int | str | None, dungeon: Dungeon | None) -> At | None:
    if at is not None and str(at).strip().lower() == "new" and dungeon is not None:
        return "new"
    return read_slot(at, dungeon, also=', or "new"')


def read_slot(at: int | str | None, dungeon: Dungeon | None, also: str = "") -> int | None:
    if at is None:
        return None
    if dungeon is None:
        raise BadInput('--at needs a dungeon to point into. Add --dungeon "room, room + miniboss".')
    if str(at).strip() not in map(str, dungeon.slots):
        slots = f"Give {listing(dungeon.slots, 'or')}{also}." if dungeon.stacks else "The dungeon is empty."
        raise BadInput(f"--at {at} names no slot. {slots}")
    return int(at)


def _seats_six(catalogue: dict[str, CardSet], card: Card) -> bool:
    return card.set in catalogue and catalogue[card.set].seats_six


def _one_of(option: str, value: str, choices: Sequence[T]) -> T:
    if found := next((choice for choice in choices if choice == slug(value)), None):
        return found
    raise BadInput(f'"{value}" is no {option}.{did_you_mean(value, choices)} Give {listing(choices, "or")}.')
