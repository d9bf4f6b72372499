"""At the end of a turn, is the game over, and who has won?"""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.cards.effects import DelayEnd
from bmref.core.play.dungeon.counts import holds, is_assumed, score_bonuses, unmodelled
from bmref.core.play.dungeon.view import View
from bmref.core.play.game.settings import assumptions
from bmref.core.play.game.xp import by_xp
from bmref.core.play.unknowns.answers import begin
from bmref.core.play.unknowns.attempt import Attempt, agreed, explore
from bmref.core.play.uses.plans import make_now, plan_uses
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.seat import SOULS_TO_WIN, WOUNDS_TO_LOSE
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import because, not_modelled, phrase, relies_on, say, say_of, unread
from bmref.core.verdicts.messages import Message, Missing
from bmref.core.verdicts.messages.windows import window
from bmref.core.verdicts.verdict import Verdict, decide
from bmref.core.words import listing


class Score(Value, frozen=True):
    position: int
    boss: str
    souls: int
    wounds: int
    xp: int | None
    player: str  # a name, or its place and boss
    may_win: bool = True
    may_lose: bool = True

    @property
    def net(self) -> int:
        return self.souls - self.wounds

    @property
    def has_won(self) -> bool:
        return self.souls >= SOULS_TO_WIN and self.may_win

    @property
    def has_lost(self) -> bool:
        return self.wounds >= WOUNDS_TO_LOSE and self.may_lose


class Outcome(Verdict, frozen=True, kw_only=True):
    over: bool | None
    winner: int | None
    eliminated: tuple[int, ...]
    scores: tuple[Score, ...]


class Ending(Value, frozen=True):
    """One attempt at the check."""

    over: bool
    winner: Score | None
    eliminated: tuple[int, ...]
    scores: tuple[Score, ...]


def winner(table: Table, uses: Sequence[Use] = (), heroes_out: bool = False) -> Outcome:
    def essence(ending: Ending) -> object:
        return ending.over, ending.winner and ending.winner.position, ending.eliminated

    explored = explore(table, "score", lambda attempt: _ending(attempt, uses, heroes_out), essence)
    endings = explored.results
    findings = [*explored.findings, *assumptions(table.game), say("assumed-turn-over")]
    findings += unread(seat.boss.card for seat in table.seats if seat.boss)
    if not heroes_out:
        findings.append(say("assumed-heroes-left"))
    if (table.game.players or 0) > len(table.seats):
        findings.append(say("assumed-others-cannot-win"))
    position = agreed([ending.winner.position if ending.winner else None for ending in endings])
    scores = endings[0].scores if endings else ()
    names = {score.position: score.player for score in scores}
    eliminated = agreed([ending.eliminated for ending in endings]) or ()
    headline = phrase("headline-wins", player=names[position]) if position else phrase("headline-goes-on")
    if eliminated and not position:
        players = listing(names[place] for place in eliminated)
        headline = phrase("headline-is-out" if len(eliminated) == 1 else "headline-are-out", players=players)
        headline = headline[:1].upper() + headline[1:]
    return extend(
        decide(findings, table.game.house, headline), Outcome, over=agreed([ending.over for ending in endings]),
        winner=position, eliminated=eliminated, scores=scores,
    )  # fmt: skip


def _ending(attempt: Attempt, uses: Sequence[Use], heroes_out: bool) -> Ending:
    for plan in plan_uses(attempt, tuple(uses)):
        make_now(attempt, plan, window("adventure", "before-entry"))
    seats = [index for index, seat in enumerate(attempt.table.seats) if not seat.out]
    begin(attempt, seats)
    scores = [_score(attempt, index) for index in seats]
    game = attempt.table.game
    out: list[Score] = []
    if len(attempt.table.seats) == 1 and attempt.table.seats[0].described:
        attempt.findings.append(say("one-dungeon"))
        return Ending(False, None, (), tuple(scores))
    if game.five_six:
        rivals, tie_rule = _five_six(attempt, scores, heroes_out), "five-six-tie"
    elif game.edition == "2023":
        rivals, tie_rule = _anniversary(attempt, scores, heroes_out), "game-tie-2023"
    else:
        out = [score for score in scores if score.has_lost]
        rivals, tie_rule = _classic(attempt, scores, out, heroes_out), "game-tie-lowest-xp"
    # A card that blocks a win by Souls does not stop the last player standing.
    rivals = [score for score in rivals if score.may_win] or rivals
    best = _best(attempt, rivals, tie_rule) if rivals else None
    contested = best and best not in out and best.has_won and any(_beats(loser, best) for loser in out)
    if best and contested and attempt.disputed(say("loser-has-better-score", player=best.player)):
        best = _best(attempt, rivals + out, tie_rule)
    eliminated = tuple(score.position for score in out if score != best)
    return Ending(bool(rivals), best, eliminated, tuple(scores))


def _score(attempt: Attempt, index: int) -> Score:
    view = attempt.view(index)
    seat, souls, wounds = view.seat, view.seat.souls or 0, view.seat.wounds or 0
    for effect, verb, met in score_bonuses(view):
        if met is None and not attempt.choose([True, False], _count_wanted(view, effect)):
            continue
        souls, wounds = souls + verb.souls, wounds + verb.wounds
        attempt.findings += because(effect)
        if met and effect.ability.given and is_assumed(view, effect):
            attempt.findings.append(say_of("condition-taken-as-met", effect, given=effect.ability.given))
    # One more Soul is the most that any boss's text adds, so a copied one matters only if that Soul would.
    for effect in unmodelled(view, "score"):
        souls += attempt.choose([0, 1], not_modelled(effect))
    delays = [(e, verb) for e, verb in view.in_force(DelayEnd) if holds(view, verb.provided, e) is not False]
    delayed = [verb.ending for _, verb in delays]
    attempt.findings += [finding for effect, _ in delays for finding in because(effect)]
    boss = seat.boss.card.label if seat.boss else ""
    player = seat.name or phrase("player-and-boss", position=index + 1, boss=boss)
    xp = seat.boss.card.xp if seat.boss else None
    return Score(index + 1, boss, souls, wounds, xp, player, "win" not in delayed, "loss" not in delayed)


def _count_wanted(view: View, effect: Effect) -> Message:
    asked = say_of("classes-unknown", effect, player=view.table.player(view.index))
    return replace(asked, missing=Missing("number", view.index, uses=(Use(effect.card, view.index),)))


def _players(scores: list[Score]) -> str:
    return listing(score.player for score in scores)


def _classic(attempt: Attempt, scores: list[Score], out: list[Score], heroes_out: bool) -> list[Score]:
    """The players among whom the game is decided; none if it goes on."""
    left = [score for score in scores if score not in out]
    rich = [score for score in left if score.has_won]
    if out:
        attempt.findings.append(say("five-wounds-lose" if left else "all-have-five", players=_players(out)))
    if rich:
        attempt.findings.append(say("ten-souls-win", players=_players(rich)))
    if len(rich) > 1 or not left:
        attempt.findings.append(say("together", scores=listing(f"{s.player} has {s.net}" for s in rich or out)))
    if rich or not left:
        return rich or out
    if len(left) == 1:
        attempt.findings.append(say("last-standing", players=_players(left)))
        return left
    attempt.findings.append(say("nobody-has-won"))
    return left if heroes_out and attempt.disputed(say("heroes-run-out")) else []


def _anniversary(attempt: Attempt, scores: list[Score], heroes_out: bool) -> list[Score]:
    if ending := [score for score in scores if score.has_won or score.has_lost]:
        attempt.findings += [say("ends-for-all", players=_players(ending)), say("best-score-2023")]
        return scores
    attempt.findings.append(say("nobody-ends-it"))
    return scores if heroes_out and attempt.disputed(say("heroes-run-out")) else []


def _five_six(attempt: Attempt, scores: list[Score], heroes_out: bool) -> list[Score]:
    ten = any(score.has_won for score in scores)
    if any(score.has_lost for score in scores):
        attempt.findings.append(say("nobody-is-out"))
    if ten and not heroes_out and not attempt.table.game.seats_six and not attempt.disputed(say("unlimited-lives-ten")):
        return []
    if not (ten or heroes_out):
        attempt.findings.append(say("nobody-has-ten"))
        return []
    attempt.findings += [say("somebody-has-ten" if ten else "hero-decks-empty"), say("best-score-five-six")]
    return scores


def _beats(one: Score, other: Score) -> bool:
    return one.net > other.net or (one.net == other.net and (one.xp or 0) <= (other.xp or one.xp or 0))


def _best(attempt: Attempt, rivals: list[Score], rule: str) -> Score | None:
    """The best Souls minus Wounds. XP breaks a tie: the highest in the 2023 edition, and otherwise the lowest."""
    tied = sorted((s for s in rivals if s.net == max(rival.net for rival in rivals)), key=lambda s: s.position)
    if len(tied) == 1:
        return tied[0]
    highest = rule == "game-tie-2023"
    bosses = {score.position: attempt.table.seats[score.position - 1].boss for score in tied}
    attempt.findings += [finding for boss in bosses.values() if boss for finding in relies_on(boss.card, "xp")]
    known = [score.xp for score in tied if score.xp is not None]
    if len(known) == len(tied):
        tied = [score for score in tied if score.xp == (max(known) if highest else min(known))]
    order, notes = by_xp([bosses[score.position] for score in tied], rule, attempt.table.game.house)
    attempt.findings += notes
    if order is None:
        return None
    best = tied[order[0] if highest else order[-1]]
    finding = say("tie-to-highest-xp" if highest else "tie-to-lowest-xp", score=best.net, xp=best.xp)
    attempt.findings.append(replace(finding, rule=rule))
    return best
