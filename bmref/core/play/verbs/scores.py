"""Heroes that move between town, the entrances and the scores."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.stand_in import unknown_hero
from bmref.core.play.dungeon.view import hero_effects, is_heros
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import listeners
from bmref.core.play.verbs.items import claim
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import because


def score(attempt: Attempt, seat: int, hero: Hero, face_down: bool, new: bool = False) -> None:
    """A score that nobody has given stays unknown."""
    before = attempt.table.seats[seat]
    if (before.souls if face_down else before.wounds) is None:
        return
    scored = Hero(hero.card, identity=hero.identity, face_down=face_down, new=new)
    attempt.table = attempt.table.with_seat(seat, scored=(*before.scored, scored))
    if face_down:
        attempt.table = uncounted(attempt.table, seat)
        attempt.note_turn(seat, souls_gained=before.this_turn.souls_gained + hero.worth)


def uncounted(table: Table, seat: int | None = None) -> Table:
    """A count of a player's Heroes that was given for a Spell in the score may have gone stale."""
    for effect in table.resolved:
        if effect.number is not None and effect.ability.has(verbs.AddScore) and seat in (None, effect.seat):
            table = table.with_resolved(replace(effect, number=None), instead_of=effect)
    return table


def to_town(attempt: Attempt, hero: Hero) -> None:
    returned = Hero(hero.card, hero.item, hero.identity, damage=hero.damage)
    attempt.table = replace(attempt.table, town=(*attempt.table.town, returned))


def to_entrance(attempt: Attempt, seat: int, hero: Hero, held: bool = False, summoned: bool = False) -> None:
    """A Hero that comes after that player's go waits for the next turn. The go is surely over once a later one begins.

    One that is `summoned` from town came in the Build phase, however late that is recorded.
    """
    table = attempt.table
    entrance, order = table.seats[seat].entrance, table.playing
    later = order[order.index(seat) + 1 :] if seat in order else []
    done = not (attempt.hero and seat == attempt.runs_at) and all(other.waits for other in entrance)
    arrived = Hero(hero.card, hero.item, hero.identity, damage=hero.damage)
    has_run, passed = table.seats[seat].this_turn.has_run, any(table.seats[n].this_turn.has_run for n in later)
    if held or (done and passed and not summoned and (has_run or attempt.hero)):
        arrived = replace(arrived, waits="held", damage=0)
    elif done and (has_run or passed):
        arrived = replace(arrived, waits="late")
    attempt.table = table.with_seat(seat, entrance=(*entrance, arrived))
    if seat == attempt.runs_at:
        attempt.meet_entrance(seat)


def take_hero(attempt: Attempt, verb: verbs.TakeHero, effect: Effect) -> None:
    hero = effect.taken
    if verb.source == "dead":
        _remove_dead(attempt, effect)
    if hero is None or verb.to is None:
        return
    owner = effect.seat if verb.source == "town" else effect.opponent if verb.who == "opponent" else effect.user
    if owner is None:
        return
    if verb.source != "town" and not any(other == hero for other in attempt.table.seats[owner].scored):
        _take_from_bare(attempt, owner, hero)
    hero = replace(hero, identity=hero.identity or attempt.new_identity())
    if verb.source == "town" and verb.to == "souls" and effect.user is not None:
        kill_in_town(attempt, effect.user, hero)
        return
    attempt.table = uncounted(attempt.table.without_hero(hero.identity), owner)
    if verb.to == "entrance":
        to_entrance(attempt, owner, replace(hero, identity=effect.hero), summoned=verb.source == "town")
    elif verb.to == "wounds":
        score(attempt, owner, hero, face_down=False)
    elif verb.to == "souls" and effect.user is not None:
        score(attempt, effect.user, hero, face_down=True)


def kill_in_town(attempt: Attempt, seat: int, hero: Hero) -> None:
    """The killer claims its Item, even one that saves it."""
    own = [effect for effect in hero_effects(Runner(hero.identity, hero), seat) if not effect.ability.needs_hero_inside]
    saving = [effect for effect in own if verbs.Trigger("hero-would-die") in effect.ability.triggers]
    if saving:
        attempt.findings += because(saving[0])
        attempt.table = attempt.table.with_hero(replace(hero, damage=0))
    else:
        attempt.table = attempt.table.without_hero(hero.identity)
        score(attempt, seat, hero, face_down=True)
        attempt.set_off += [(e, True) for e in own if verbs.Trigger("hero-dies") in e.ability.triggers]
        # The text of a Hero that is running meanwhile is about its own death.
        attempt.set_off += [pair for pair in listeners(attempt, "hero-dies", seat, seat) if not is_heros(pair[0])]
    if hero.item:
        claim(attempt, seat, hero.item, face_down=False, new=True)


def _remove_dead(attempt: Attempt, effect: Effect) -> None:
    attempt.table = attempt.table.without_hero(effect.hero)
    for runner in attempt.heroes:
        if runner.identity == effect.hero:
            runner.removed = True


def _take_from_bare(attempt: Attempt, seat: int, hero: Hero) -> None:
    before = attempt.table.seats[seat]
    if hero.face_down and before.bare_souls is not None:
        attempt.table = attempt.table.with_seat(seat, bare_souls=before.bare_souls - hero.worth)
    elif not hero.face_down and before.bare_wounds is not None:
        attempt.table = attempt.table.with_seat(seat, bare_wounds=before.bare_wounds - hero.worth)


def score_hero(attempt: Attempt, verb: verbs.ScoreHero, effect: Effect) -> None:
    if effect.user is not None:
        score(attempt, effect.user, Hero(unknown_hero(verb.epic), identity=attempt.new_identity()), face_down=True)
