"""The steps that set up a game with these sets and this many players."""

from collections.abc import Iterator

from bmref.core import Value, extend
from bmref.core.cards.card import Card
from bmref.core.play.game.combine import combine
from bmref.core.play.game.settings import assumptions
from bmref.core.table.game import Game
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import Verdict, decide
from bmref.core.words import count, listing

STARTING_COINS = 3


class Heroes(Value, frozen=True):
    ordinary: int
    epic: int


class SetupStep(Value, frozen=True):
    rule: str
    text: str


class Setup(Verdict, frozen=True, kw_only=True):
    sets: tuple[str, ...]
    players: int
    coins: int
    heroes: Heroes | None  # None, like no steps, where the sets make no game
    set_aside: tuple[str, ...]
    steps: tuple[SetupStep, ...]
    spare_heroes: tuple[str, ...] = ()  # those known to come out with this few players


def starting_coins(game: Game) -> int:
    return STARTING_COINS if any(card_set.coin_tokens for card_set in game.sets) else 0


def set_up(game: Game, players: int, cards: list[Card]) -> Setup:
    """`cards`, of any set, include all that are known to bear the explorer symbol or a player icon."""
    findings = [*combine(game), *assumptions(game)]
    if len(game.bases) > 1:
        text = f"the Heroes are those of {game.bases[0].name}, the first base set named"
        findings.append(Message("assumed", None, text))
    verdict = decide(findings, game.house, f"Setup for {players} players: {listing(s.name for s in game.sets)}")
    coins = starting_coins(game)
    boxed = [card for card in cards if card.explorer and card.set in game.codes]
    aside = [] if _keeps_explorers(game) else boxed
    heroes, steps, spare = None, [], []
    if verdict.verdict != "no":
        heroes, hero_step = _heroes(game, players)
        base = game.bases[0].code
        spare = [card for card in cards if card.set == base and (card.min_players or 0) > players]
        steps = [
            *_explorers(game, boxed), *_decks(game), *_spare_heroes(game, players, spare), hero_step,
            *_deal(game, coins), *_changes(game, players),
        ]  # fmt: skip
    return extend(
        verdict, Setup, sets=tuple(game.codes), players=players, coins=coins, heroes=heroes,
        set_aside=tuple(sorted(card.id for card in aside)), steps=tuple(steps),
        spare_heroes=tuple(sorted(card.id for card in spare)),
    )  # fmt: skip


def _keeps_explorers(game: Game) -> bool:
    agreed = game.house.get("explorer-2-4")
    return game.seats_six and (game.five_six or (agreed is not None and agreed.ruling == "yes"))


def _explorers(game: Game, boxed: list[Card]) -> Iterator[SetupStep]:
    if _keeps_explorers(game):
        text = f"Keep in every card with the explorer symbol{'' if game.five_six else ', by your house ruling'}."
        for card_set in game.sets:
            if card_set.marks_explorers and (names := [card.name for card in boxed if card.set == card_set.code]):
                text += f" Those of {card_set.name} include {listing(names)}."
        yield SetupStep("vov-explorer-in", text)
    elif boxed:
        text = f"Set aside every card with the explorer symbol. The known ones: {'; '.join(c.name for c in boxed)}."
        if partial := [s.name for s in game.sets if s.marks_explorers and s.gap()]:
            text += f" This list is incomplete, as some cards of {listing(partial)} are unknown: check each card."
        vault = any(card_set.marks_explorers for card_set in game.sets)
        rule = "vov-explorer-out" if vault or game.seats_six else "iod-without-crl-boss"
        yield SetupStep("vov-explorer-only-crl" if vault and game.five_six else rule, text)


def _decks(game: Game) -> Iterator[SetupStep]:
    minibosses = any("miniboss" in (card_set.contents or {}) for card_set in game.sets)
    decks = f"the Room deck{' (minibosses go in it)' if minibosses else ''}, the Spell deck and the Boss deck"
    if len(game.sets) == 1:
        yield SetupStep("setup-boss-one" if game.edition == "classic" else "setup-boss-two", f"Shuffle {decks}.")
    else:
        rule = "vov-shuffle-in" if any(s.marks_explorers for s in game.sets) else "combine-base-sets"
        yield SetupStep(rule, f"Pool the sets' cards, and shuffle {decks}.")
    if _has_items(game):
        yield SetupStep("item-sets", "Shuffle the Items, and put their deck by the Heroes.")
    if any(not s.is_base and not s.seats_six and "hero" in (s.contents or s.known) for s in game.sets):
        yield SetupStep("deck-star-heroes", "An expansion's star Hero may replace a similar Hero of the base deck.")


def _heroes(game: Game, players: int) -> tuple[Heroes, SetupStep]:
    base = game.bases[0]
    ordinary, epic = base.heroes[min(players, 4) - 2]
    added = next((card_set for card_set in game.sets if card_set.extra_heroes), None)
    rule, which = base.heroes_rule or "setup-hero-icons", f"all the Heroes of {base.name}"
    if players < 4:
        which = f"the other Heroes of {base.name}"
    elif players > 4 and added and added.extra_heroes:
        ordinary, epic = ordinary + added.extra_heroes[0], epic + added.extra_heroes[1]
        rule, which = "five-six-heroes", f"{which} and of {added.name}"
    elif players > 4:
        ordinary, epic = ordinary + 4, epic + 4 * (players - 4)
        rule = "five-without-crl-heroes" if players == 5 else "six-without-crl-heroes"
        strong = "one 11-Health Hero" if players == 5 else "two 11-Health Heroes"
        which += f", and from another base set one 4-Health Hero and {strong} of each class"
    stacked = " Stack the ordinary ones on the Epics." if game.edition == "2023" else ""
    text = f"Use {which}: {ordinary} ordinary and {epic} Epic. Shuffle the two kinds apart.{stacked}"
    return Heroes(ordinary, epic), SetupStep(rule, text)


def _spare_heroes(game: Game, players: int, known: list[Card]) -> Iterator[SetupStep]:
    """A Hero is named only if a source gives its player icon."""
    if players >= 4:
        return
    decks = game.bases[0].heroes
    number = sum(decks[-1]) - sum(decks[players - 2])
    text = f"Take out the {number} Heroes marked for {'three or four' if players == 2 else 'four'} players"
    names = "; ".join(sorted(card.name for card in known))
    if len(known) == number:
        text += f": {names}."
    elif known:
        text += f". They include {names}. No source names the rest, so look at each card's player icon."
    else:
        text += ". No source names them, so look at each card's player icon."
    yield SetupStep("setup-hero-icons", text)


def _deal(game: Game, coins: int) -> Iterator[SetupStep]:
    if game.edition == "classic":
        yield SetupStep("setup-boss-one", "Deal each player one Boss, face up.")
        yield SetupStep("setup-discard-seed", "Start the discard pile with 4 Rooms and 2 Spells, face up.")
    else:
        yield SetupStep("setup-boss-two", "Deal each player two Bosses. They keep one, face up.")
    if coins:
        yield SetupStep("setup-coins", f"Pile the coins in reach of all, and give each player {coins}.")
    yield SetupStep("setup-hand", "Each player draws 5 cards from the Room deck and 2 Spells.")
    yield SetupStep("setup-mulligan", "A hand with four Advanced Rooms, or four cards of one treasure, may be redrawn.")
    yield SetupStep(
        "setup-first-room", "Highest XP first, each player may place one ordinary room, face down, left of their Boss."
    )
    yield SetupStep(
        "setup-first-reveal", "Reveal those rooms together, resolve their when-built effects in XP order, and begin."
    )


def items_each_turn(game: Game, players: int) -> int:
    """`players` are those who started the game."""
    return {2: 1, 3: 1, 4: 2}.get(players, 3) if _has_items(game) else 0


def _changes(game: Game, players: int) -> Iterator[SetupStep]:
    if _has_items(game):
        items = count(items_each_turn(game, players), "Item")
        yield SetupStep("item-reveal", f"Each turn, reveal {items} before the Heroes.")
    if game.five_six and game.seats_six:
        yield SetupStep("five-six-no-elimination", "Wounds put nobody out, and tied players can split Heroes.")
    elif game.five_six:
        yield SetupStep("five-six-without-crl", "Play the Unlimited Lives variant. This format is unofficial.")


def _has_items(game: Game) -> bool:
    return any("item" in card_set.known for card_set in game.sets)
