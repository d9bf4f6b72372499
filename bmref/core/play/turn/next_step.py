"""What comes next in the turn."""

from collections.abc import Sequence
from typing import Literal

from bmref.core import Value
from bmref.core.cards.effects import Bar, ExtraBuild, Hold
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.owed import owed_choices
from bmref.core.table.hero import Hero
from bmref.core.table.table import Table


class NextStep(Value, frozen=True):
    kind: Literal["setup-build", "arrive", "build", "owed", "bait", "run", "end", "over"]
    seat: int | None = None


def next_step(table: Table, passed: Sequence[int] = (), arrived: bool = False) -> NextStep:
    """`passed` are the players who will not build this turn. `arrived` says that no more Heroes are coming."""
    if table.over:
        return NextStep("over", table.winner)
    phase = table.turn.phase
    builders = [seat for seat in table.playing if _has_build_left(table, seat) and seat not in passed]
    owed = owed_choices(table)
    # A choice that the reveal brings can wait until all have built.
    if owed and not (builders and table.turn.unrevealed and not table.turn.unrevealed.owed):
        return NextStep("owed", owed[0].player)
    if phase == "setup":
        return NextStep("setup-build", builders[0]) if builders else NextStep("end")
    if any(seat.this_turn.ended for seat in table.seats):
        return NextStep("end")
    if phase == "build":
        begun = passed or any(seat.built for seat in table.seats)
        if not (arrived or begun or any(hero.new for _, hero in table.waiting_heroes())):
            return NextStep("arrive")
        return NextStep("build", builders[0]) if builders else NextStep("bait")
    waiting = [seat for seat in table.playing if due_to_run(table, seat)]
    return NextStep("run", waiting[0]) if waiting else NextStep("end")


def _has_build_left(table: Table, seat: int) -> bool:
    """The usual one, or a further one before the reveal, unless a card forbids building."""
    own = [effect for effect in table.resolved if effect.user == seat and not effect.spent]
    banned = any(bar.where == "every-dungeon" for _, bar in with_verb(table.resolved, Bar))
    banned = banned or any(bar.where == "your-dungeon" for _, bar in with_verb(own, Bar))
    further = any(verb.phase == "build" and verb.who == "you" for _, verb in with_verb(own, ExtraBuild))
    return not banned and (further or not table.seats[seat].built)


def due_to_run(table: Table, seat: int) -> list[Hero]:
    """The Heroes at this entrance that must run before the turn can end."""
    heroes = [hero for hero in table.seats[seat].entrance if hero.waits is None]
    return [] if heroes and View(table, seat).in_force(Hold) else heroes
