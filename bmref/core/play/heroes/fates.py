"""Whether a Hero is dead, and where it lies afterwards."""

from msgspec.structs import replace

from bmref.core.cards.effects import Happening
from bmref.core.play.dungeon.counts import health, health_shares
from bmref.core.play.dungeon.shares import turns_on
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.attempt import Attempt, Event
from bmref.core.play.unknowns.span import NOTHING, exactly
from bmref.core.play.uses.events import announce, listeners
from bmref.core.play.uses.triggers import resolve_triggers
from bmref.core.play.verbs.items import claim
from bmref.core.play.verbs.scores import score, to_entrance, to_town
from bmref.core.verdicts.findings import because, phrase, say
from bmref.core.verdicts.messages import Missing


def happen(attempt: Attempt, event: Happening, seat: int, room: int = 0) -> None:
    announce(attempt, event, seat, seat, room)
    resolve_triggers(attempt)


def dies(attempt: Attempt, seat: int, hero: Runner) -> bool:
    """Settles whether the Hero is dead. An unknown value is tried both ways."""
    if hero.card is None or hero.sent or hero.fate:
        return hero.fate == "dies"
    view = attempt.view(seat)
    left = health(view) - hero.dealt
    if hero.visit:
        hero.visit.left = left
    dead = hero.killed or left.within(float("-inf"), 0)
    if dead is None and left != hero.lived_with:
        attempt.unknowns += [(hero, turns_on(share)) for share in health_shares(view) if share.span.exact is None]
        dead = attempt.choose([True, False], None)
    if not dead:
        hero.lived_with = left
        return False
    room = hero.visit.room if hero.visit else 0
    hero.health = health(view)
    killed, hero.killed = hero.killed, False
    happen(attempt, "hero-would-die", seat, room)
    if not hero.sent:
        hero.killed, hero.fate = killed, "dies"
        set_off = listeners(attempt, "hero-dies", seat, seat, room)
        _score(attempt, seat, hero, face_down=True)
        attempt.set_off += set_off
        resolve_triggers(attempt)
    _claim_item(attempt, seat, hero, face_down=False)
    return True


def _claim_item(attempt: Attempt, seat: int, hero: Runner, face_down: bool) -> None:
    item, hero.item = hero.item, None
    if item is None:
        return
    claim(attempt, seat, item, face_down, new=True)
    if not face_down:
        text = phrase("item-won", item=item.label)
        attempt.then.append(Event(item.id, text, attempt.table.seats[seat].name or None, attempt.table.kept))


def _score(attempt: Attempt, seat: int, hero: Runner, face_down: bool) -> None:
    """An Epic Hero is worth two Souls or Wounds, and an ordinary one is worth one."""
    before, scored = attempt.table.seats[seat], hero.as_hero()
    if hero.epic is None and (before.souls if face_down else before.wounds) is not None:
        hero.epic = attempt.choose(
            [False, True], replace(say("rank-unknown", hero.card), missing=Missing("health", seat))
        )
        scored = replace(scored, card=replace(scored.card, id="", epic=hero.epic))
    attempt.table = attempt.table.without_hero(hero.identity)
    score(attempt, seat, scored, face_down, new=True)


def finish(attempt: Attempt, seat: int, hero: Runner) -> None:
    """Its go is over. A dead Hero has been scored already."""
    view = attempt.view(seat)
    hero.health = hero.health or health(view)
    for share in health_shares(view):
        attempt.findings += because(share.effect) if share.effect and share.span != NOTHING else []
    if hero.fate is None:
        hero.fate = "leaves" if hero.sent else "survives"
    if hero.card is None:
        return
    attempt.findings.append(say(f"hero-{hero.fate}" if not hero.killed else "hero-killed"))
    if hero.fate == "survives":
        happen(attempt, "hero-wounds", seat)
        _score(attempt, seat, hero, face_down=False)
        _claim_item(attempt, seat, hero, face_down=True)
    elif hero.fate == "leaves":
        _send(attempt, seat, hero)


def _send(attempt: Attempt, seat: int, runner: Runner) -> None:
    """One that is held before it goes in keeps its place in the queue."""
    hero = runner.as_hero()
    if runner.health and (runner.dealt - runner.health).within(0):
        hero = replace(hero, damage=0)  # damage lasts the turn, but this one has been saved from it
    if runner.sent == "entrance" and any(h.identity == hero.identity for h in attempt.table.seats[seat].entrance):
        attempt.table = attempt.table.with_hero(replace(hero, waits="held"))
        return
    attempt.table = attempt.table.without_hero(hero.identity)
    if runner.sent == "town":
        to_town(attempt, hero)
    elif runner.sent == "entrance":
        to_entrance(attempt, seat, hero, held=True)
    elif runner.sent == "opponent" and runner.sent_to is not None:
        to_entrance(attempt, runner.sent_to, hero)


def settle_waiting(attempt: Attempt) -> None:
    """What has happened to those who have not run is put on the table."""
    seat, last = attempt.runs_at or 0, attempt.hero
    for runner in attempt.heroes:
        waiting = [hero for hero in attempt.table.seats[seat].entrance if hero.identity == runner.identity]
        if runner.fate or not waiting or not (runner.gone or runner.dealt != exactly(waiting[0].damage)):
            continue
        attempt.hero = runner
        if dies(attempt, seat, runner) or runner.sent:
            finish(attempt, seat, runner)
        else:
            attempt.table = attempt.table.with_hero(replace(waiting[0], damage=runner.dealt.exact))
    attempt.hero = last
