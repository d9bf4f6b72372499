"""Resolves an ability whose choices have all been made."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.dungeon.counts import holds, is_assumed, unknown_count
from bmref.core.play.dungeon.shares import share, turns_on
from bmref.core.play.dungeon.view import with_verb
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.unknowns.span import ANY
from bmref.core.play.verbs import coins, hands, heroes, items, rooms, scores
from bmref.core.table.effect import Effect
from bmref.core.verdicts.findings import because, not_modelled, say_of

# A verb that lasts has no entry: it is read from the table's `resolved`. A cancel is seen to along with its Spell.
DOES: dict[type[verbs.Verb], Callable[[Attempt, Any, Effect], None]] = {
    verbs.Hurt: heroes.hurt,
    verbs.Kill: heroes.kill,
    verbs.MoveHero: heroes.move,
    verbs.SkipNext: heroes.skip_next,
    verbs.Destroy: rooms.destroy,
    verbs.Deactivate: rooms.deactivate,
    verbs.Reactivate: rooms.reactivate,
    verbs.Lift: rooms.lift,
    verbs.Reverse: rooms.reverse,
    verbs.Rearrange: rooms.rearrange,
    verbs.TakeBack: rooms.take_back,
    verbs.Unbuild: rooms.unbuild,
    verbs.ForgoBuild: rooms.forgo_build,
    verbs.Poach: rooms.poach,
    verbs.CopyBoss: rooms.copy_boss,
    verbs.SetOff: rooms.set_off,
    verbs.AddTokens: rooms.add_tokens,
    verbs.GainCoins: coins.gain,
    verbs.HandCoins: coins.hand_over,
    verbs.SwapHoards: coins.swap,
    verbs.Draw: hands.draw,
    verbs.Recover: hands.recover,
    verbs.Discard: hands.discard,
    verbs.Steal: hands.steal,
    verbs.TakeHero: scores.take_hero,
    verbs.Summon: scores.take_hero,
    verbs.Heal: scores.take_hero,
    verbs.ScoreHero: scores.score_hero,
    verbs.TakeItem: items.take_item,
}


def carry_out(attempt: Attempt, effect: Effect) -> None:
    ability, view = effect.ability, attempt.view(effect.seat)
    if ability.given and is_assumed(view, effect):
        attempt.findings.append(say_of("assumed-given", effect, given=ability.given))
    inside = attempt.hero.identity if attempt.hero and attempt.hero.inside else 0
    effect = replace(effect, spares=inside, since=attempt.table.identities + 1)
    # An effect on all the Heroes to come, or on the score, outlasts the Hero that brought it.
    for_all = any(verb.heroes == "waiting" for _, verb in with_verb([effect], verbs.AddHealth))
    outlasts = for_all or ability.has(verbs.AddScore)
    attempt.table = attempt.table.with_resolved(replace(effect, hero=0) if outlasts else effect)
    if not ability.does:
        _note_unread(attempt, effect)
    elif ability.acts_on_dungeon:
        attempt.findings += because(effect)
    for _, verb in with_verb([effect], verbs.Verb):
        if type(verb) in DOES and _is_met(attempt, verb, effect):
            DOES[type(verb)](attempt, verb, effect)


def _note_unread(attempt: Attempt, effect: Effect) -> None:
    if attempt.topic in ("damage", "bait", "score") and attempt.topic in effect.ability.affects:
        attempt.findings.append(not_modelled(effect))
        if not effect.ability.effect:
            attempt.refuse([])  # nobody knows what it does, so nothing after it can be told


def _is_met(attempt: Attempt, verb: verbs.Verb, effect: Effect) -> bool:
    view = attempt.view(effect.seat)
    met = holds(view, verb.provided, effect)
    if met is not None:
        return met
    return attempt.choose([True, False], turns_on(share(view, ANY, effect, unknown_count(view, verb, effect))))
