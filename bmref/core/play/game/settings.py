"""The game that a question is about. A setting that nobody gave takes its ordinary value, and the answer says so."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.table.game import Game
from bmref.core.verdicts.findings import say
from bmref.core.verdicts.messages import Message
from bmref.core.words import listing


def completed(game: Game, named: Sequence[Card]) -> Game:
    """With the players and sets that the named cards call for, where `game.guessed` lists those."""
    catalogue, players, sets = game.catalogue, game.players, list(game.sets)
    homes = [catalogue[card.set] for card in named if card.set in catalogue]
    for_five = any(card.explorer for card in named) or any(home.seats_six for home in homes)
    if "players" in game.guessed and for_five:
        players = 5
    if "sets" in game.guessed:
        codes = {home.code for home in homes}
        sets = [card_set for card_set in catalogue.values() if card_set.code in codes and not card_set.seats_six]
        if not any(card_set.is_base for card_set in sets):
            sets.insert(0, next(card_set for card_set in catalogue.values() if card_set.is_base))
        if (players or 0) >= 5:
            sets += [card_set for card_set in catalogue.values() if card_set.seats_six]
    return replace(game, players=players, sets=tuple(sets))


def assumptions(game: Game) -> Iterator[Message]:
    if "players" in game.guessed:
        yield say("assumed-five-players" if game.players else "assumed-players")
    if "sets" in game.guessed:
        names = listing(card_set.name for card_set in game.sets)
        yield say("assumed-sets" if len(game.sets) > 1 else "assumed-set", sets=names)
    if "edition" in game.guessed:
        yield say("assumed-edition")
    if game.edition == "2023":
        yield say("assumed-old-cards")
