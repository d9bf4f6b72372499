"""What cards do to the Heroes in a dungeon and at its entrance."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.dungeon.counts import health, size
from bmref.core.play.dungeon.shares import share, turns_on
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.unknowns.span import exactly
from bmref.core.play.verbs.scores import kill_in_town
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import ask_for, say_of


def _meant(attempt: Attempt, which: verbs.Heroes, effect: Effect) -> list[Runner]:
    present = [hero for hero in attempt.heroes if not hero.gone and effect.seat == attempt.runs_at]
    present = [hero for hero in present if hero.inside or not attempt.view(effect.seat, hero).ignored_by(effect)]
    if which == "one":
        return [hero for hero in present if hero.identity == effect.hero]
    if which == "in-target":
        return [hero for hero in present if hero.visit and hero.visit.room in (effect.targets or ())]
    if which == "other":
        return _one_other(attempt, [hero for hero in attempt.waiting() if hero.identity != effect.hero], effect)
    return [hero for hero in present if which == "all" or hero.inside == (which == "inside")]


def _one_other(attempt: Attempt, others: list[Runner], effect: Effect) -> list[Runner]:
    if effect.taken:
        return [other for other in others if other.as_hero().fits(effect.taken)][:1]
    uses = [Use(effect.card, effect.seat, taking=other.as_hero()) for other in others]
    words = [f"taking {other.as_hero().name}" for other in others]
    return [attempt.choose(others, ask_for(effect, words, uses))] if others else []


def hurt(attempt: Attempt, verb: verbs.Hurt, effect: Effect) -> None:
    # At an entrance that the move is not about, the damage is kept for the Hero's run.
    for other in attempt.table.seats[effect.seat].entrance if effect.seat != attempt.runs_at else ():
        if other.identity == effect.hero or verb.heroes in ("waiting", "all"):
            damage = exactly(other.damage) + size(attempt.view(effect.seat), verb, effect)
            attempt.table = attempt.table.with_hero(replace(other, damage=damage.exact))
    for hero in _meant(attempt, verb.heroes, effect):
        view = attempt.view(effect.seat, hero)
        span = size(view, verb, effect)
        if span.exact is None:
            attempt.unknowns.append((hero, turns_on(share(view, span, effect, verb.per))))
        hero.dealt += span
        if hero.visit:
            hero.visit.hurt += span


def kill(attempt: Attempt, verb: verbs.Kill, effect: Effect) -> None:
    for in_town in attempt.table.town:
        if in_town.identity == effect.hero and effect.user is not None:
            kill_in_town(attempt, effect.user, in_town)
    heroes = _meant(attempt, verb.heroes, effect)
    for hero in heroes:
        hero.killed = True
        attempt.forget_views()
    if verb.heroes == "in-target" and attempt.hero and not heroes:
        aimed_at = attempt.table.seats[effect.seat].slots_of(effect.targets)
        attempt.findings += [say_of("nobody-inside", effect, slot=slot) for slot in aimed_at]


def skip_next(attempt: Attempt, verb: verbs.SkipNext, effect: Effect) -> None:
    """An unknown number of rooms is tried at each value that could make a difference."""
    for hero in _meant(attempt, "one", effect):
        view = attempt.view(effect.seat)
        span = size(view, verb, effect)
        numbers = range(int(span.low), int(max(span.low, min(span.high, len(view.seat.stacks)))) + 1)
        doubt = turns_on(share(view, span, effect, verb.per)) if span.exact is None else None
        hero.skips += attempt.choose(numbers, doubt)


def move(attempt: Attempt, verb: verbs.MoveHero, effect: Effect) -> None:
    seat = attempt.table.seats[effect.seat]
    for hero in _meant(attempt, verb.heroes, effect):
        if verb.to == "first-room":
            hero.ahead, hero.skips = 0, 0
        elif verb.to == "previous-room":
            # With the room to the left missing or deactivated, there is none to go back to.
            if seat.holding(effect.room) and hero.ahead > 1 and seat.stacks[hero.ahead - 2].active:
                hero.ahead, hero.skips = hero.ahead - 2, 0
                attempt.findings.append(say_of("sent-back", effect))
        elif not _dies_first(attempt, hero, effect):
            hero.sent, hero.sent_to = verb.to, effect.opponent
            attempt.forget_views()


def _dies_first(attempt: Attempt, hero: Runner, effect: Effect) -> bool:
    """A Hero that already has lethal damage dies as its room is destroyed. Otherwise no source says."""
    if hero.visit is None or hero.card is None or not effect.ability.declared:
        return False
    lethal = (hero.dealt - health(attempt.view(effect.seat, hero))).within(0)
    if lethal is False or (lethal is None and attempt.choose([False, True], None) is False):
        return False
    if attempt.table.seats[effect.seat].holding(hero.visit.room) is None:
        return True
    return not attempt.disputed(say_of("rescue-by-removal", effect))
