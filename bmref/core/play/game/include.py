"""Does this card belong in this game's decks?"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.play.game.settings import assumptions
from bmref.core.table.game import Game
from bmref.core.verdicts.findings import relies_on, say
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import Verdict, decide


def can_include(card: Card, game: Game) -> Verdict:
    return decide([*belongs(card, game), *assumptions(game)], game.house)


def belongs(card: Card, game: Game) -> Iterator[Message]:
    if home := game.catalogue.get(card.set):
        chosen = any(card.set in (card_set.code, card_set.filed_under) for card_set in game.sets)
        yield say("set-in-game" if chosen else "set-not-in-game", card, set=home.name)
    yield from _explorer(card, game)
    if card.kind == "hero":
        yield from _hero(card, game)
    if not game.bases:
        yield say("no-base-set")
    if game.five_six and not game.seats_six:
        yield say("needs-crash-landing")


def strays(cards: Iterable[Card], game: Game) -> Iterator[Message]:
    """Warns of cards on the table that this game's decks should not hold."""
    for card in cards:
        for finding in belongs(card, game):
            if finding.status == "never":
                yield replace(finding, status="warning", dispute=None)


def _explorer(card: Card, game: Game) -> Iterator[Message]:
    yield from relies_on(card, "explorer")
    if card.explorer is False:
        yield say("no-explorer-symbol", card)
        if "id" in card.mine and "explorer" not in card.mine:  # it only follows from the treasure
            yield say("assumed-no-explorer-symbol", card)
    elif game.five_six and game.seats_six:
        yield say("explorers-go-in")
    elif card.explorer is None and "id" in card.mine:
        yield say("assumed-no-explorer-symbol", card)
    elif card.explorer is None:
        yield say("explorer-unknown", card)
    elif game.seats_six:
        yield say("explorer-with-few-players", card)
    else:
        if not game.five_six:
            yield say("explorer-set-aside", card)
        home = game.catalogue.get(card.set)
        if home and "item" in (home.contents or {}):  # the guide has rules for the Item sets' own explorer cards
            yield say("explorer-item" if card.kind == "item" else "explorer-of-item-set", card)
        elif game.five_six:
            yield say("explorer-without-crash-landing", card)


def _hero(card: Card, game: Game) -> Iterator[Message]:
    home = game.catalogue.get(card.set)
    fewest, most = (game.players, game.players) if game.players else (2, 4)
    if home and home.is_base and len(game.bases) > 1:
        yield say("one-hero-deck", card, set=home.name)
    if card.star:
        yield say("star-hero", card)
        if home and not home.is_base:
            yield say("star-hero-replaces")
    elif home and home.seats_six and game.five_six:
        yield say("all-its-heroes", set=home.name)
    elif card.min_players and most < card.min_players:
        yield say("too-few-players", card, players=card.min_players)
    elif card.min_players:
        yield say("enough-players" if fewest >= card.min_players else "players-unknown", card, players=card.min_players)
    elif home and home.is_base and fewest >= 4:
        yield say("all-base-heroes")
    elif not card.explorer:
        yield say("player-icon-unknown", card, players=fewest)
