"""What a Hero and its Item do at the entrance."""

from bmref.core.cards.effects import IgnoreText, Silence
from bmref.core.play.dungeon.view import with_verb
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.play.uses.events import listeners
from bmref.core.play.uses.triggers import resolve_triggers
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import say_of


def with_arrivals(table: Table) -> Table:
    """As a use in the Adventure phase finds it: the Items at the entrances have done what they must."""

    def work(attempt: Attempt) -> Table:
        for seat, hero in table.waiting_heroes():
            if seat is not None and hero.item:
                attempt.runs_at = seat
                arrive(attempt, seat, Runner(hero.identity, hero), optional=False)
        return attempt.table

    explored = explore(table, None, work, lambda after: after.seats)
    return explored.results[0] if explored.results and not explored.doubts else table


def arrive(attempt: Attempt, seat: int, hero: Runner, optional: bool = True) -> None:
    """What a Hero does at the entrance happens once a turn, however many runs there are."""
    if not (hero.item or (hero.card and hero.card.abilities)) or hero.gone:
        return
    attempt.hero = hero
    _settle_whose_text_wins(attempt, seat, hero)
    done = attempt.table.resolved
    for effect, sure in listeners(attempt, "hero-arrives", seat, seat):
        if (optional or not effect.ability.optional) and not any(effect.is_same(old) for old in done):
            attempt.set_off.append((effect, sure))
    resolve_triggers(attempt)


def _settle_whose_text_wins(attempt: Attempt, seat: int, hero: Runner) -> None:
    """A Hero that ignores room text may meet a room that ignores Hero text."""
    view = attempt.view(seat)
    own = [effect for effect in view.showing if effect.card.kind == "hero"]
    against_rooms = [p for p, e in with_verb(own, IgnoreText) if e.of == "rooms"] + [
        p for p, _ in with_verb(own, Silence)
    ]
    against_heroes = [effect for effect, verb in view.ignorers if verb.of == "heroes"]
    if hero.item and against_heroes:
        hero.item_ignored = attempt.disputed(say_of("item-text-ignored", against_heroes[0]))
    if against_rooms and against_heroes:
        call = say_of("whose-text-wins", against_rooms[0], other=against_heroes[0].quote)
        hero.ignores_first = attempt.disputed(call)
