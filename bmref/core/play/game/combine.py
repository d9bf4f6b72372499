"""Can these sets be played together, by this many players?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.sets import Combination
from bmref.core.play.game.settings import assumptions
from bmref.core.table.game import Game
from bmref.core.verdicts.findings import say
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import Verdict, decide, settled
from bmref.core.words import listing


def can_combine(game: Game) -> Verdict:
    if game.players is None and game.seats_six:
        game = replace(game, players=5, guessed=tuple(name for name in game.guessed if name != "players"))
        return decide([*combine(game), say("assumed-five-for-set"), *assumptions(game)], game.house)
    return decide([*combine(game), *assumptions(game)], game.house)


def combine(game: Game) -> Iterator[Message]:
    # The insert's table is about the set that its first row adds.
    vault = game.combinations[0].adds in game.codes
    if not game.bases:
        bases = listing((s.name for s in game.catalogue.values() if s.is_base), "or")
        yield Message("never", "vov-needs-base" if vault else "sets-standalone", f"A game needs a base set: {bases}.")
    if game.five_six and not game.seats_six:
        if len(game.bases) > 1:
            yield Message(
                "judge", "five-six-without-crl",
                "Against: the official game for five or six needs Crash Landing. For: the community guide seats "
                "them with two base sets and the Unlimited Lives variant, and calls that unofficial.",
                dispute="five-six-no-crl", lean="yes", topic="yes, as an unofficial format",
            )  # fmt: skip
        else:
            yield Message("never", "five-six-crl", f"A game of {game.players} needs Crash Landing.")
    if not game.bases:
        return
    if vault or (game.five_six and game.seats_six):
        for row in game.combinations:
            yield from _row(row, game)
    if len(game.sets) == 1:
        yield Message("yes", "sets-standalone", "A base set is a whole game for 2–4 players.")
    else:
        yield Message("yes", "combine-no-limits", "Any sets may be mixed, as long as one is a base set.")
    if game.five_six and game.seats_six:
        yield Message("yes", "five-six-crl", "Crash Landing seats five or six players.")
    if len(game.bases) > 1:
        yield Message("yes", "combine-one-hero-deck", "Use the Heroes of one base set only.")
    yield from _explorers(game, vault)


def _row(row: Combination, game: Game) -> Iterator[Message]:
    adds = game.catalogue[row.adds]
    if row.adds not in game.codes or (adds.seats_six and not game.five_six):
        return
    lacks = [game.catalogue[code].name for code in row.all_of if code not in game.codes]
    if not set(row.one_of) & set(game.codes):
        lacks.insert(0, listing((game.catalogue[code].name for code in row.one_of), "or"))
    goal = f"{row.goal[0].lower()}{row.goal[1:]}"
    if not lacks:
        yield Message("yes", row.rule, f"You have the sets that the Vault insert suggests for {goal}.", aside=True)
    else:
        dispute = "all-of-the-above" if adds.seats_six else "rmb-as-vov-base" if row.row == 1 else None
        text = f"For {goal}, the Vault insert also suggests {listing(lacks)}. You may play without."
        yield Message("warning", row.rule, text, dispute=dispute)


def _explorers(game: Game, vault: bool) -> Iterator[Message]:
    if game.seats_six and not game.five_six:
        text = "With 2–4 players, leave out every explorer card, even with Crash Landing. Keeping them is a house rule."
        call = Message("judge", "vov-explorer-out", text, dispute="explorer-2-4")
        yield settled(call, game.house) if call.dispute in game.house else replace(call, status="warning")
    elif vault and not game.seats_six:
        yield Message("yes", "vov-explorer-out", "Set aside every card with the explorer symbol.")
