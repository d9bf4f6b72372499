"""Which ability in the dungeon, used once more, would kill the first Hero?"""

from collections.abc import Callable, Iterator
from itertools import product

from msgspec.structs import replace

from bmref.engine.choices import candidates, takes_room, target_choices, treasure_choices
from bmref.engine.counts import DIE_FACES
from bmref.engine.findings import phrase
from bmref.engine.view import View
from bmref.engine.ways import ways
from bmref.model import Value
from bmref.model.moves import Run, Use
from bmref.model.table import Power, Table
from bmref.model.use_text import write_use


class Kill(Value, frozen=True):
    card: str
    use: str  # ready to paste after --use
    text: str  # as in "You could kill it ..."
    move: Use


def could_kill(
    table: Table, move: Run, path: tuple[int, ...], health_left: int, kills: Callable[[Run], bool]
) -> tuple[Kill, ...]:
    """Each ability's uses are tried, the simplest first, until one kills."""
    view = View(table, move.seat)
    found = []
    for power in view.showing:
        if power.ability.declared and power.ability.aim != "opponents" and _might_kill(power):
            uses = _uses(view, power, path, health_left)
            if use := next((use for use in uses if kills(replace(move, uses=(*move.uses, use)))), None):
                found.append(Kill(power.card.id, write_use(use), _text(power, use), use))
    return tuple(found)


def _might_kill(power: Power) -> bool:
    """Even a draw may kill through its cost: a room destroyed uncovers another, and Health may count Spells."""
    ability = power.ability
    return bool(ability.does) and (
        ability.acts_on_dungeon or ability.pays.destroy is not None or ability.pays.spells > 0
    )


def _uses(view: View, power: Power, path: tuple[int, ...], health_left: int) -> Iterator[Use]:
    ability, own = power.ability, view.seat.holding(power.room)
    plain = Use(power.card, view.index, ability.level)
    alike = [other for other in ways(view, plain) if other.ability.declared]
    origin = own.slot if own and any(other.source != power.source for other in alike) else None
    options = [other.option for other in alike if (other.source, other.ability) == (power.source, ability)]
    moments = [None] if ability.hero in ("here", "target") else [None, *dict.fromkeys(path)]
    rooms = ability.pays.destroy
    given_up = [stack.slot for stack in candidates(view, rooms, power)] if rooms and takes_room(power) else [None]
    numbers: list[int | None] = [None]
    if ability.number:
        numbers = list(range(1, (DIE_FACES if ability.die else health_left) + 1))
    treasures = treasure_choices(power) or (None,)
    for number, moment, option, on, destroying, treasure in product(
        numbers, moments, options, target_choices(view, power), given_up, treasures
    ):
        yield replace(
            plain, origin=origin, option=option, on=on, moment=moment, destroying=destroying, number=number,
            treasure=treasure,
        )  # fmt: skip


def _text(power: Power, use: Use) -> str:
    if use.number is not None:
        return phrase("kill-with-number", card=power.name, what=power.ability.number, number=use.number)
    rooms = power.ability.pays.destroy
    return phrase("kill-by-destroying" if rooms and rooms.where == "here" else "kill-with", card=power.name)
