"""What may come next on a line at the prompt: commands, players, legal moves and cards."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.effects import TREASURES
from bmref.core.questions.oracle.short_names import FEWEST_LETTERS, is_short_for
from bmref.core.questions.prompt.lines import PLAYERS_MOVES, player_first
from bmref.core.table.moves import Promote, Use
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero, write_use
from bmref.core.words import words

_MOST_NAME_WORDS = 5


class Completion(Value, frozen=True):
    text: str
    replaces: int  # how many characters at the end of the line


def completions(catalogue: Catalogue, table: Table | None, line: str, commands: Collection[str]) -> list[Completion]:
    """The likeliest first."""
    players = [seat.name for seat in table.seats] if table else []
    found = _starting(line.lstrip(), [*players, *(name.removeprefix("table ") for name in commands), "table", "quit"])
    if " " in line.lstrip() and table:
        if player := player_first(table.seats, line.split()):
            rest = " ".join(player[1]) + " " * bool(player[1] and line.endswith(" "))
            legal = list(legal_lines(table, player[0]))
            found += _starting(rest, [*legal, *dict.fromkeys(PLAYERS_MOVES.values())])
            found += [
                Completion(one, len(rest)) for one in legal if rest and one.lower().startswith(f"use {rest.lower()}")
            ]
        before, _, word = line.rpartition(" ")
        if before.split()[-1].lower() in (*PLAYERS_MOVES, "by", "to", "on", "--for", "table"):
            found += _starting(word, players)
        if before.split()[-1].lower() in ("taking", "--remove"):
            found += _starting(word, [write_hero(hero) for hero in table.town])
        if before.split()[0].lower() == "town" and not before.endswith("+"):
            found += _starting(word, [*TREASURES])
    return list(dict.fromkeys([*found, *_cards(catalogue, table, line)]))


def legal_lines(table: Table, seat: int) -> Iterator[str]:
    """A player's legal moves, as they are typed after the player's name."""
    from bmref.core.play.legal import legal_moves

    names = [one.name for one in table.seats]
    yield from ["run"] * bool(table.seats[seat].entrance)
    for move in legal_moves(table, seat):
        if isinstance(move, Promote):
            yield f"promote {move.at}"
        elif isinstance(move, Use):
            use = write_use(replace(move, on=(), user=None, by_opponent=False, declined=False), names)
            owner = [names[move.seat]] * (move.seat != seat)
            target = " ".join([*owner, " and ".join(map(str, move.on))]).strip()
            yield f"use {use}" + f" on {target}" * bool(target) + " declined" * move.declined


def _starting(typed: str, choices: list[str]) -> list[Completion]:
    return [Completion(choice, len(typed)) for choice in choices if choice.lower().startswith(typed.lower())]


def _cards(catalogue: Catalogue, table: Table | None, line: str) -> list[Completion]:
    """The names that the longest end of the line begins, with those of the sets in play first."""
    starts = [place for place in range(len(line)) if line[place].isalnum() and line[place - 1 : place] in " ,:+/|"]
    for start in starts[-_MOST_NAME_WORDS:]:
        typed = line[start:]
        key = "".join(words(typed))
        names = [(name, card) for whole, name, card in catalogue.names() if _begins(typed, key, whole, name)]
        if names and len(key) > 1:
            cards = catalogue.cards_by_id(card for _, card in names)
            in_play = {card.id for card in cards if _plays(table, card.set)}
            if line.lower().split()[0] == "town":
                fitting = {card.id for card in cards if card.kind in ("hero", "item")} & in_play
                names = [entry for entry in names if entry[1] in fitting]
            ordered = sorted(names, key=lambda entry: (entry[1] not in in_play, entry[0]))
            return [Completion(name, len(typed)) for name, _ in ordered]
    return []


def _begins(typed: str, key: str, whole: str, name: str) -> bool:
    if whole.startswith(key) or name.lower().startswith(typed.lower()):
        return True
    return len(key) >= FEWEST_LETTERS and key[:2] in whole and is_short_for(typed, name)


def _plays(table: Table | None, code: str) -> bool:
    return table is None or code in table.game.codes
