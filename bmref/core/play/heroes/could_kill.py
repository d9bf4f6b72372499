"""Which ability in the dungeon, used once more, would kill the first Hero?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.play.dungeon.counts import DIE_FACES
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.adventure import Kill, with_use
from bmref.core.play.heroes.queue import heroes_of
from bmref.core.play.legal import open_uses
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Run, Use
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_use
from bmref.core.verdicts.findings import phrase
from bmref.core.verdicts.verdict import decide


def could_kill(table: Table, move: Run, path: tuple[int, ...], health_left: int) -> tuple[Kill, ...]:
    """Each ability's uses are tried, the simplest first, until one kills."""
    view, running = View(table, move.seat), heroes_of(table, move)

    def kills(use: Use) -> bool:
        tried = with_use(table, move, running, use)
        if not (tried and tried.results) or any(ran.heroes[0].fate != "dies" for ran in tried.results):
            return False
        return decide(tried.findings, table.game.house).verdict == "yes"

    found = []
    for effect in view.showing:
        if effect.ability.declared and effect.ability.aim != "opponents" and _might_kill(view, effect):
            uses = _uses(table, effect, path, health_left)
            if use := next((use for use in uses if kills(use)), None):
                found.append(Kill(effect.card.id, write_use(use), _text(effect, use), use))
    return tuple(found)


def _might_kill(view: View, effect: Effect) -> bool:
    """Even a draw may kill: a room destroyed uncovers another, and damage or Health may count Spells or coins."""
    ability = effect.ability
    if ability.acts_on_dungeon or ability.pays.destroy is not None:
        return bool(ability.does)
    return bool(ability.does) and view.seat.spells is not None


def _uses(table: Table, effect: Effect, path: tuple[int, ...], health_left: int) -> Iterator[Use]:
    ability = effect.ability
    # What is best done at once gains nothing by waiting, unless it takes a room away or sends the Hero back.
    waits = (
        ability.needs
        or ability.pays.destroy
        or ability.has(verbs.MoveHero, verbs.Destroy, verbs.Reverse, verbs.TakeBack)
    )
    moments = [None, *dict.fromkeys(path)] if waits and ability.hero not in ("here", "target") else [None]
    numbers = range(1, (DIE_FACES if ability.die else health_left) + 1) if ability.number else [None]
    uses = open_uses(table, effect)
    for number in numbers:
        for moment in moments:
            for use in uses:
                if use.number is None or number in (None, use.number):
                    yield replace(use, moment=moment, number=use.number if number is None else number)


def _text(effect: Effect, use: Use) -> str:
    if use.number is not None:
        return phrase("kill-with-number", card=effect.name, what=effect.ability.number, number=use.number)
    rooms = effect.ability.pays.destroy
    return phrase("kill-by-destroying" if rooms and rooms.where == "here" else "kill-with", card=effect.name)
