"""Is it allowed? Each call imports its own part of the oracle, so that a command starts at once."""

from typing import TYPE_CHECKING, TypeVar, Unpack

import msgspec

from bmref.api.options import Options, Table, consult, read_place, read_slot
from bmref.errors import BadInput
from bmref.model.dungeon import Dungeon
from bmref.model.line import read_level, write_dungeon
from bmref.oracle.include import can_include as include
from bmref.oracle.include import strays
from bmref.oracle.table import Game
from bmref.oracle.verdict import At, BoardVerdict, Verdict, decide, unique

if TYPE_CHECKING:
    from bmref.oracle.setup import Setup
    from bmref.oracle.windows import Timing

B = TypeVar("B", bound=BoardVerdict)


def can_build(
    card: str, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> BoardVerdict:
    """May this room or miniboss be built at a slot or in a "new" one? With no `at`, every place is judged."""
    from bmref.oracle.build import can_build

    def question(table: Table) -> BoardVerdict:
        built = table.namer.card(card)
        board = None if dungeon is None else table.dungeon(dungeon)
        place = read_place(at, board)
        table.assume(phase="the Build phase", built="nothing built yet this turn")
        if built.kind == "miniboss":
            table.assume(coins="a coin to pay at the reveal")
        game = table.game()
        return _on_board(can_build(built, board, place, table.turn, game), table, board, place, game)

    return consult(options, question)


def can_promote(dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]) -> BoardVerdict:
    """May the miniboss at this slot be promoted? With no `at`, every slot is judged."""
    from bmref.oracle.promote import can_promote

    def question(table: Table) -> BoardVerdict:
        board = None if dungeon is None else table.dungeon(dungeon)
        slot = read_slot(at, board)
        table.assume(
            phase="your part of the Build phase", promoted="nothing promoted yet this turn", coins="enough coins"
        )
        return _on_board(can_promote(board, slot, table.turn), table, board, slot, table.game())

    return consult(options, question)


def can_activate(
    card: str | None = None,
    dungeon: str | None = None,
    at: int | str | None = None,
    *,
    level: int | None = None,
    **options: Unpack[Options],
) -> "Timing":
    """May this card's ability be used? With no card: the Level Three power of a miniboss in the dungeon."""
    from bmref.oracle.activate import can_activate, can_use_level_three

    def question(table: Table) -> "Timing":
        name, written = read_level(card or "")
        wanted = written if level is None else level
        if wanted not in (None, 1, 2, 3):
            raise BadInput(f"A miniboss has levels 1, 2 and 3, not {wanted}.")
        board = None if dungeon is None else table.dungeon(dungeon)
        slot = read_slot(at, board)
        table.assume(coins="enough coins")
        if card is None and wanted not in (None, 3):
            raise BadInput(f"Name the miniboss whose level {wanted} you mean: bmref can activate NAME --level {wanted}")
        if card is None and board is not None:
            timing = can_use_level_three(board, slot, table.turn)
        else:
            used = table.namer.card("miniboss" if card is None else name)
            if wanted and used.kind != "miniboss":
                raise BadInput(f"Only a miniboss has levels, and {used.name} is not one. Leave the level out.")
            timing = can_activate(used, wanted, board, slot, table.turn)
        return _on_board(timing, table, board, slot, table.game())

    return consult(options, question)


def can_cast(spell: str, dungeon: str | None = None, **options: Unpack[Options]) -> "Timing":
    """May this Spell be cast? With no `phase`, the verdict is yes if there is a phase that allows it."""
    from bmref.oracle.cast import can_cast

    def question(table: Table) -> "Timing":
        card = table.namer.card(spell, "spell")
        board = None if dungeon is None else table.dungeon(dungeon)
        game = table.game()
        return _on_board(can_cast(card, board or Dungeon(), table.turn, game), table, board, None, game)

    return consult(options, question)


def can_include(card: str, **options: Unpack[Options]) -> Verdict:
    """Does this card belong in the decks of a game with these `players` and `sets`?"""
    return consult(options, lambda table: include(table.namer.card(card), table.game()))


def can_combine(*sets: str, players: int | None = None, edition: str | None = None) -> Verdict:
    """May these sets be played together?"""
    from bmref.oracle.combine import can_combine

    def question(table: Table) -> Verdict:
        _need_sets(table)
        if table.players is None and any(card_set.seats_six for card_set in table.chosen_sets):
            table.assumed.append("five players, as Crash Landing is named")
            return can_combine(table.game(5))
        return can_combine(table.game())

    return consult({"sets": sets, "players": players, "edition": edition}, question)


def setup(*sets: str, players: int, edition: str | None = None) -> "Setup":
    """The steps that set up a game."""
    from bmref.oracle.setup import set_up

    def question(table: Table) -> "Setup":
        _need_sets(table)
        return set_up(table.game(), players, table.library.cards("explorer"))

    return consult({"sets": sets, "players": players, "edition": edition}, question)


def _need_sets(table: Table) -> None:
    if not table.chosen_sets:
        raise BadInput("Name the sets, such as: base vov. `bmref sets` lists them.")


def _on_board(verdict: B, table: Table, board: Dungeon | None, at: At | None, game: Game) -> B:
    """Adds the board as it was read, and warns of cards on it that this game should not hold."""
    table.assumed.append("no Items")
    stray = decide(strays(board.cards() if board else (), game)).warnings
    line = None if board is None else write_dungeon(board)
    return msgspec.structs.replace(verdict, dungeon=line, at=at, warnings=unique(verdict.warnings + stray))
