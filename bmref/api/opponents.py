"""What a use costs the opponent who made it. The oracle takes that as paid, but a remembered table must show it."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from bmref.engine.answers import Change
from bmref.engine.verdict import Reason
from bmref.model.table import Power, Table

C = TypeVar("C", bound=Change)


def charged(before: Table, result: C) -> C:
    """A Level Three is reset where it lies. For any other cost, a warning says that it is still to be recorded."""
    if (table := result.table) is None:
        return result
    made = [power for power in table.resolved[len(before.resolved) :] if power.by_opponent and power.ability.declared]
    warnings = list(result.warnings)
    for power in {(power.card.id, power.ability.level): power for power in made}.values():
        holders = list(_at_level_three(table, power)) if power.ability.level == 3 else []
        if len(holders) == 1:
            table = _reset(table, *holders[0])
        elif power.ability.level == 3:
            text = f"{'Several opponents have' if holders else 'No opponent has'} {power.name} showing"
            warnings.append(Reason("miniboss-reset", power.card.id, f"{text}, so no miniboss has been reset."))
        elif power.ability.pays.destroy or power.ability.pays.any_coins or power.ability.coins:
            text = f"What {power.name} costs the opponent is not recorded."
            warnings.append(Reason(None, power.card.id, text, advice="Enter it with `bmref table set`."))
    return replace(result, table=table, warnings=tuple(warnings))


def _at_level_three(table: Table, power: Power) -> Iterator[tuple[int, int]]:
    """The seat and the slot of each copy in another dungeon."""
    for index, seat in enumerate(table.seats):
        for stack in seat.stacks:
            miniboss = stack.miniboss
            if index != power.seat and miniboss and miniboss.card.id == power.card.id and miniboss.level == 3:
                yield index, stack.slot


def _reset(table: Table, index: int, slot: int) -> Table:
    stacks = tuple(
        replace(stack, miniboss=replace(stack.miniboss, level=1, reset=True))
        if stack.slot == slot and stack.miniboss
        else stack
        for stack in table.seats[index].stacks
    )
    return table.with_seat(index, stacks=stacks)
