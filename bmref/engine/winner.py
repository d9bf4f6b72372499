"""At the end of a turn, is the game over, and who has won?"""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.engine.counts import unmodelled
from bmref.engine.findings import because, not_modelled, phrase, relies_on, say, say_of, unread
from bmref.engine.in_effect import begin
from bmref.engine.plans import make_now, plan_uses
from bmref.engine.play import Play, agreed, explore
from bmref.engine.settings import assumptions
from bmref.engine.timing import window
from bmref.engine.verdict import Verdict, decide
from bmref.engine.xp import by_xp
from bmref.model import Value, extend
from bmref.model.effects import AddScore, DelayEnd
from bmref.model.moves import Use
from bmref.model.table import Table
from bmref.model.words import listing

SOULS_TO_WIN = 10
WOUNDS_TO_LOSE = 5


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

    explored = explore(table, "score", lambda play: _ending(play, uses, heroes_out), essence)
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
    headline = phrase("headline-wins", player=names[position]) if position else phrase("headline-goes-on")
    return extend(
        decide(findings, table.game.house, headline), Outcome, over=agreed([ending.over for ending in endings]),
        winner=position, eliminated=agreed([ending.eliminated for ending in endings]) or (), scores=scores,
    )  # fmt: skip


def _ending(play: Play, uses: Sequence[Use], heroes_out: bool) -> Ending:
    earlier = len(play.table.resolved)
    for plan in plan_uses(play, tuple(uses)):
        make_now(play, plan, window("adventure", "before-entry"))
    for place, power in enumerate(play.table.resolved):
        if power.ability.does_outside("score") and not (power.implied or power.ability.permanent):
            play.findings.append(say_of("score-not-kept" if place < earlier else "score-unknown", power))
    seats = [index for index, seat in enumerate(play.table.seats) if not seat.out]
    begin(play, seats)
    scores = [_score(play, index) for index in seats]
    game = play.table.game
    out: list[Score] = []
    if game.five_six:
        rivals, tie_rule = _five_six(play, scores, heroes_out), "five-six-tie"
    elif game.edition == "2023":
        rivals, tie_rule = _anniversary(play, scores, heroes_out), "game-tie-2023"
    else:
        out = [score for score in scores if score.has_lost]
        rivals, tie_rule = _classic(play, scores, out, heroes_out), "game-tie-lowest-xp"
    rivals = [score for score in rivals if score.may_win]
    best = _best(play, rivals, tie_rule) if rivals else None
    contested = best and best not in out and best.has_won and any(_beats(loser, best) for loser in out)
    if best and contested and play.disputed(say("loser-has-better-score", player=best.player)):
        best = _best(play, rivals + out, tie_rule)
    eliminated = tuple(score.position for score in out if score != best)
    return Ending(bool(rivals), best, eliminated, tuple(scores))


def _score(play: Play, index: int) -> Score:
    view = play.view(index)
    seat, souls, wounds = view.seat, view.seat.souls or 0, view.seat.wounds or 0
    for power, effect in view.in_force(AddScore):
        souls, wounds = souls + effect.souls, wounds + effect.wounds
        play.findings += because(power)
        if power.ability.given:
            play.findings.append(say_of("condition-taken-as-met", power, given=power.ability.given))
    # One more Soul is the most that any boss's text adds, so a copied one matters only if that Soul would.
    for power in unmodelled(view, "score"):
        souls += play.choose([0, 1], not_modelled(power))
    delayed = [effect.ending for _, effect in view.in_force(DelayEnd)]
    play.findings += [finding for power, _ in view.in_force(DelayEnd) for finding in because(power)]
    boss = seat.boss.card.label if seat.boss else ""
    player = seat.name or phrase("player-and-boss", position=index + 1, boss=boss)
    xp = seat.boss.card.xp if seat.boss else None
    return Score(index + 1, boss, souls, wounds, xp, player, "win" not in delayed, "loss" not in delayed)


def _players(scores: list[Score]) -> str:
    return listing(score.player for score in scores)


def _classic(play: Play, scores: list[Score], out: list[Score], heroes_out: bool) -> list[Score]:
    """The players among whom the game is decided; none if it goes on."""
    left = [score for score in scores if score not in out]
    rich = [score for score in left if score.has_won]
    if out:
        play.findings.append(say("five-wounds-lose", players=_players(out)))
    if rich:
        play.findings.append(say("ten-souls-win", players=_players(rich)))
    if len(rich) > 1 or not left:
        play.findings.append(say("together"))
    if rich or not left:
        return rich or out
    if len(left) == 1:
        play.findings.append(say("last-standing", players=_players(left)))
        return left
    play.findings.append(say("nobody-has-won"))
    return left if heroes_out and play.disputed(say("heroes-run-out")) else []


def _anniversary(play: Play, scores: list[Score], heroes_out: bool) -> list[Score]:
    if ending := [score for score in scores if score.has_won or score.has_lost]:
        play.findings += [say("ends-for-all", players=_players(ending)), say("best-score-2023")]
        return scores
    play.findings.append(say("nobody-ends-it"))
    return scores if heroes_out and play.disputed(say("heroes-run-out")) else []


def _five_six(play: Play, scores: list[Score], heroes_out: bool) -> list[Score]:
    ten = any(score.has_won for score in scores)
    if any(score.has_lost for score in scores):
        play.findings.append(say("nobody-is-out"))
    if ten and not heroes_out and not play.table.game.seats_six and not play.disputed(say("unlimited-lives-ten")):
        return []
    if not (ten or heroes_out):
        play.findings.append(say("nobody-has-ten"))
        return []
    play.findings += [say("somebody-has-ten" if ten else "hero-decks-empty"), say("best-score-five-six")]
    return scores


def _beats(one: Score, other: Score) -> bool:
    return one.net > other.net or (one.net == other.net and (one.xp or 0) <= (other.xp or one.xp or 0))


def _best(play: Play, rivals: list[Score], rule: str) -> Score | None:
    """The best Souls minus Wounds. XP breaks a tie: the highest in the 2023 edition, and otherwise the lowest."""
    tied = sorted((s for s in rivals if s.net == max(rival.net for rival in rivals)), key=lambda s: s.position)
    if len(tied) == 1:
        return tied[0]
    highest = rule == "game-tie-2023"
    bosses = {score.position: play.table.seats[score.position - 1].boss for score in tied}
    play.findings += [finding for boss in bosses.values() if boss for finding in relies_on(boss.card, "xp")]
    known = [score.xp for score in tied if score.xp is not None]
    if len(known) == len(tied):
        tied = [score for score in tied if score.xp == (max(known) if highest else min(known))]
    order, notes = by_xp([bosses[score.position] for score in tied], rule, play.table.game.house)
    play.findings += notes
    if order is None:
        return None
    best = tied[order[0] if highest else order[-1]]
    finding = say("tie-to-highest-xp" if highest else "tie-to-lowest-xp", score=best.net, xp=best.xp)
    play.findings.append(replace(finding, rule=rule))
    return best
