"""Does this card belong in this game's decks?"""

from collections.abc import Iterable, Iterator

from bmref.model.card import Card
from bmref.oracle.table import Game
from bmref.oracle.verdict import Finding, Verdict, decide, relies_on


def can_include(card: Card, game: Game) -> Verdict:
    return decide(belongs(card, game))


def belongs(card: Card, game: Game) -> Iterator[Finding]:
    if home := game.catalogue.get(card.set):
        if any(card.set in (card_set.code, card_set.filed_under) for card_set in game.sets):
            yield Finding("yes", "combine-only-chosen", f"{card.label} is from {home.name}, which is in this game.")
        else:
            text = f"{card.label} is from {home.name}, which is not among this game's sets."
            yield Finding("never", "combine-only-chosen", text, card.id)
    yield from _explorer(card, game)
    if card.kind == "hero":
        yield from _hero(card, game)
    if not game.bases:
        yield Finding("warning", "sets-standalone", "These sets are no game by themselves: add a base set.")
    if game.five_six and not game.seats_six:
        yield Finding("warning", "five-six-crl", "The official game for five or six players needs Crash Landing.")


def strays(cards: Iterable[Card], game: Game) -> Iterator[Finding]:
    """Warns of cards on the table that this game's decks should not hold."""
    for card in cards:
        for finding in belongs(card, game):
            if finding.status == "never":
                yield Finding("warning", finding.rule, finding.text, finding.card)


def _explorer(card: Card, game: Game) -> Iterator[Finding]:
    name = card.label
    yield from relies_on(card, "explorer")
    if card.explorer is False:
        yield Finding("yes", "vov-explorer-out", f"{name} has no explorer symbol, so it is not set aside.")
    elif game.five_six and game.seats_six:
        yield Finding("yes", "vov-explorer-in", "With Crash Landing and 5–6 players, every explorer card goes in.")
    elif card.explorer is None:
        yield Finding(
            "depends", "vov-explorer-out",
            f"It is unknown whether {name} bears the explorer symbol. If it does, it is set aside in this game.",
            card.id, topic=f"whether {name} bears the explorer symbol: yes if not",
        )  # fmt: skip
    elif game.seats_six:
        yield Finding(
            "judge", "vov-explorer-out",
            f"{name} bears the explorer symbol, and Crash Landing is on the table. Against: the insert sets all "
            "such cards aside with 2–4 players. For: it also adds them all when Crash Landing is used.",
            card.id, "explorer-2-4", "no",
        )  # fmt: skip
    else:
        if not game.five_six:
            text = f"{name} bears the explorer symbol, so it is set aside with 2–4 players."
            yield Finding("never", "vov-explorer-out", text, card.id, "explorer-2-4")
        home = game.catalogue.get(card.set)
        rule = "vov-explorer-only-crl"
        if home and "item" in (home.contents or {}):  # the guide has rules for the Item sets' own explorer cards
            rule = "item-explorer" if card.kind == "item" else "iod-without-crl-boss"
        if game.five_six or rule != "vov-explorer-only-crl":
            text = f"{name} bears the explorer symbol, and is left out of a game without Crash Landing."
            yield Finding("never", rule, text, card.id, "explorer-2-4")


def _hero(card: Card, game: Game) -> Iterator[Finding]:
    name, home = card.label, game.catalogue.get(card.set)
    fewest, most = (game.players, game.players) if game.players else (2, 4)
    if home and home.is_base and len(game.bases) > 1:
        text = f"Only one base set's Heroes are used: {name} is in if you choose those of {home.name}."
        yield Finding("warning", "combine-one-hero-deck", text, card.id)
    if card.star:
        yield Finding("yes", "setup-star-heroes", f"{name} has a star, and stays in at every player count.")
        if home and not home.is_base:
            yield Finding("yes", "deck-star-heroes", "It may replace a similar Hero of the base deck.")
    elif home and home.seats_six and game.five_six:
        yield Finding("yes", "five-six-heroes", f"With 5–6 players, every Hero of {home.name} is used.")
    elif card.min_players and most < card.min_players:
        text = f"{name} is marked for {card.min_players} or more players."
        yield Finding("never", "setup-hero-icons", text, card.id)
    elif card.min_players and fewest >= card.min_players:
        yield Finding("yes", "setup-hero-icons", f"{name} is marked for {card.min_players} or more players.")
    elif card.min_players:
        text = f"{name} is marked for {card.min_players} or more players. Give --players."
        topic = f"the number of players: yes with {card.min_players} or more"
        yield Finding("depends", "setup-hero-icons", text, card.id, topic=topic)
    elif home and home.is_base and fewest >= 4:
        yield Finding("yes", "setup-hero-icons", "With four or more players, all of a base set's Heroes are used.")
    elif not card.explorer:
        text = f"The player icon of {name} is unknown. Look at the card."
        topic = f"the player icon of {name}: yes if a star, or at most {fewest} players"
        yield Finding("depends", "setup-hero-icons", text, card.id, topic=topic)
