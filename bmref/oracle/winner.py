"""At the end of a turn, is the game over, and who has won?"""

from collections.abc import Sequence

from bmref.model import Value, extend
from bmref.model.dungeon import Boss, Dungeon
from bmref.model.words import listing
from bmref.oracle.force import effects, in_force, not_modelled, unmodelled
from bmref.oracle.table import Game, Turn
from bmref.oracle.verdict import Finding, Verdict, assumed, decide, relies_on, unread

SOULS_TO_WIN = 10
WOUNDS_TO_LOSE = 5


class Player(Value, frozen=True):
    boss: Boss
    souls: int
    wounds: int


class Score(Value, frozen=True):
    position: int
    boss: str
    souls: int
    wounds: int
    xp: int | None

    @property
    def net(self) -> int:
        return self.souls - self.wounds

    def __str__(self) -> str:
        return f"player {self.position} ({self.boss})"


class Outcome(Verdict, frozen=True):
    over: bool | None
    winner: int | None
    eliminated: tuple[int, ...]
    scores: tuple[Score, ...]


def winner(players: Sequence[Player], turn: Turn, game: Game, *, heroes_out: bool = False) -> Outcome:
    findings = [assumed("the turn is over"), *([] if heroes_out else [assumed("the Hero decks are not empty")])]
    scores = [_score(player, position, findings) for position, player in enumerate(players, 1)]
    findings += [not_modelled(power) for power in unmodelled(in_force(Dungeon(), turn.spells), "score")]
    findings += unread([*(player.boss.card for player in players), *turn.spells])
    out: list[Score] = []
    if game.five_six:
        rivals, tie_rule = _five_six(scores, game, heroes_out, findings), "five-six-tie"
    elif game.edition == "2023":
        rivals, tie_rule = _anniversary(scores, heroes_out, findings), "game-tie-2023"
    else:
        out = [score for score in scores if score.wounds >= WOUNDS_TO_LOSE]
        rivals, tie_rule = _classic(scores, out, heroes_out, findings), "game-tie-lowest-xp"
    best = _best(rivals, players, tie_rule, findings) if rivals else None
    if best and best not in out and best.souls >= SOULS_TO_WIN and any(_beats(loser, best) for loser in out):
        findings.append(Finding(
            "judge", "game-simultaneous",
            f"For {best}: five Wounds lose, whatever the Souls. Against: read literally, the books compare everyone "
            "who met a win or loss condition, and a player with five Wounds has the better score.",
            None, "tiebreak-who", "yes", f"{best} wins",
        ))  # fmt: skip
    verdict = decide(findings, f"Game over: {best} wins" if best else "The game goes on")
    blind = verdict.cause == "unmodelled"
    return extend(
        verdict, Outcome, over=None if blind else bool(rivals), winner=best.position if best and not blind else None,
        eliminated=tuple(score.position for score in out if score != best), scores=tuple(scores),
    )  # fmt: skip


def _score(player: Player, position: int, findings: list[Finding]) -> Score:
    powers = in_force(Dungeon((), player.boss))
    souls = player.souls
    for power, effect in effects(powers, "add-souls"):
        souls += effect.amount
        findings.append(Finding("yes", None, power.quote, power.card.id))
    findings += [not_modelled(power) for power in unmodelled(powers, "score")]
    return Score(position, player.boss.card.label, souls, player.wounds, player.boss.card.xp)


def _classic(scores: list[Score], out: list[Score], heroes_out: bool, findings: list[Finding]) -> list[Score]:
    """The players among whom the game is decided; none if it goes on."""
    left = [score for score in scores if score not in out]
    rich = [score for score in left if score.souls >= SOULS_TO_WIN]
    if out:
        findings.append(Finding("yes", "game-lose-wounds", f"Five Wounds lose, whatever the Souls: {listing(out)}."))
    if rich:
        findings.append(Finding("yes", "game-win-souls", f"Ten Souls with under five Wounds win: {listing(rich)}."))
    if len(rich) > 1 or not left:
        findings.append(Finding("yes", "game-simultaneous", "They get there together, so Souls minus Wounds decides."))
    if rich or not left:
        return rich or out
    if len(left) == 1:
        findings.append(Finding("yes", "game-last-standing", f"Only {left[0]} is left."))
        return left
    if heroes_out:
        findings.append(_exhausted())
        return left
    findings.append(Finding("yes", "game-win-souls", "Nobody still in the game has ten Souls."))
    return []


def _anniversary(scores: list[Score], heroes_out: bool, findings: list[Finding]) -> list[Score]:
    if ending := [s for s in scores if s.souls >= SOULS_TO_WIN or s.wounds >= WOUNDS_TO_LOSE]:
        text = (
            f"Ten Souls or five Wounds end the game for everyone: {listing(ending)}. (Older books put one player out.)"
        )
        findings.append(Finding("yes", "game-end-2023", text, dispute="edition-game-end"))
        findings.append(Finding("yes", "game-score-2023", "The best Souls minus Wounds of all players wins."))
        return scores
    findings.append(
        _exhausted() if heroes_out else Finding("yes", "game-end-2023", "Nobody has ten Souls or five Wounds.")
    )
    return scores if heroes_out else []


def _five_six(scores: list[Score], game: Game, heroes_out: bool, findings: list[Finding]) -> list[Score]:
    ten = any(score.souls >= SOULS_TO_WIN for score in scores)
    if any(score.wounds >= WOUNDS_TO_LOSE for score in scores):
        findings.append(Finding("yes", "five-six-no-elimination", "With 5–6 players, Wounds put nobody out."))
    if ten and not heroes_out and not game.seats_six:
        text = (
            "Without Crash Landing, five or six play Unlimited Lives. For playing on: it names only empty Hero "
            "decks as the end. Against: the community guide likens it to a game that ends at ten Souls."
        )
        findings.append(
            Finding("judge", "variant-unlimited-lives", text, None, "unlimited-lives-ten", "yes", "play on")
        )
        return []
    if not (ten or heroes_out):
        findings.append(Finding("yes", "five-six-end", "Nobody has ten Souls."))
        return []
    findings.append(Finding("yes", "five-six-end", "A player has ten Souls." if ten else "The Hero decks are empty."))
    findings.append(Finding("yes", "five-six-winner", "The best Souls minus Wounds of all players wins."))
    return scores


def _exhausted() -> Finding:
    text = (
        "The Heroes have run out with no winner. For scoring now: the community guide uses Souls minus Wounds. "
        "Against: the official books give no such ending."
    )
    return Finding("judge", "game-heroes-exhausted", text, None, "heroes-run-out", "yes", "score the game now")


def _beats(one: Score, other: Score) -> bool:
    return one.net > other.net or (one.net == other.net and (one.xp or 0) <= (other.xp or one.xp or 0))


def _best(rivals: list[Score], players: Sequence[Player], rule: str, findings: list[Finding]) -> Score | None:
    tied = [score for score in rivals if score.net == max(rival.net for rival in rivals)]
    if len(tied) == 1:
        return tied[0]
    highest = rule == "game-tie-2023"
    cards = [players[score.position - 1].boss.card for score in tied]
    findings += [finding for card in cards for finding in relies_on(card, "xp")]
    if unknown := [card for card in cards if card.xp is None]:
        text = f"XP breaks the tie, and that of {unknown[0].label} is unknown. Write the number in its place."
        findings.append(Finding("depends", rule, text, unknown[0].id, topic=f"the XP of {unknown[0].label}"))
        return None
    xp = (max if highest else min)(score.xp or 0 for score in tied)
    first = [score for score in tied if score.xp == xp]
    if len(first) > 1:
        text = f"The tie goes by XP, but {listing(first)} each have {xp}. No source says who wins."
        findings.append(Finding("judge", rule, text, None, "tiebreak-xp", topic="equal XP, which no source covers"))
        return None
    other = "Older books say the lowest" if highest else "The 2023 book's 2–4 player game says the highest"
    text = f"A tie at {first[0].net} goes to the {'highest' if highest else 'lowest'} XP, {xp}. ({other}.)"
    findings.append(Finding("yes", rule, text, dispute="tiebreak-xp"))
    return first[0]
