"""One dungeon as it stands: whose text works, and which effects are in force."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from bmref.engine.runner import Runner
from bmref.model.effects import AddDamage, IgnoreText, Silence, Verb, Where
from bmref.model.seat import Stack
from bmref.model.table import Power, Table

V = TypeVar("V", bound=Verb)


def effects(powers: Iterable[Power], verb: type[V]) -> list[tuple[Power, V]]:
    """The effects with this verb, each with the ability that it belongs to."""
    return [
        (power, effect)
        for power in powers
        for effect in power.ability.does
        if isinstance(effect, verb) and effect.option in (None, power.option)
    ]


def stack_powers(stack: Stack, seat: int) -> Iterator[Power]:
    """The top room's abilities, and the revealed levels of its miniboss."""
    for ability in stack.top.abilities:
        if ability.when != "from-hand":
            yield Power(stack.top, ability, seat, seat, stack.identity, stack.identity)
    if miniboss := stack.miniboss:
        for ability in miniboss.card.abilities:
            if (ability.level or 1) <= miniboss.level:
                yield Power(miniboss.card, ability, seat, seat, miniboss.identity, stack.identity)


def hero_powers(hero: Runner, seat: int) -> Iterator[Power]:
    """Its own abilities, and the Hero side of its Item."""
    for card in (hero.card, hero.item):
        for ability in card.abilities if card else ():
            if card and ability.side != "boss":
                yield Power(card, ability, seat, seat, hero.identity, hero=hero.identity)


def is_heros(power: Power) -> bool:
    return power.card.kind == "hero" or power.ability.side == "hero"


def is_room_text(power: Power) -> bool:
    return power.card.kind in ("room", "miniboss") and power.ability.when != "from-hand"


class View:
    """With a Hero, it is the dungeon as that Hero meets it. `waiting` are the others at the entrance."""

    def __init__(self, table: Table, index: int, hero: Runner | None = None, waiting: Sequence[Runner] = ()) -> None:
        self.table, self.index, self.hero, self.waiting = table, index, hero, waiting
        self.seat = table.seats[index]
        self.active = [stack for stack in self.seat.stacks if stack.active]
        here = [p for p in table.resolved if p.seat == index and p.hero in (0, hero.identity if hero else 0)]
        own = list(hero_powers(hero, index)) if hero else []
        own += [power for other in waiting for power in hero_powers(other, index) if power.ability.from_entrance]
        # Silencing and ignoring come first, since they decide what else there is.
        self.silencers = effects([*here, *(own if hero and hero.inside else [])], Silence)
        self.showing = [power for power in self._printed() if not self.silenced_by(power)] + own
        ongoing = [p for p in self.showing if p.ability.ongoing and not any(p.is_same(used) for used in here)]
        lasting = [p for p in here if not p.ability.ongoing or any(p.is_same(shown) for shown in self.showing)]
        self.ignorers = self._ignorers(ongoing + lasting)
        self.powers = [power for power in ongoing + lasting if not self.ignored_by(power)]
        self._effects: dict[type[Verb], list[tuple[Power, Verb]]] = {}

    def in_force(self, verb: type[V]) -> list[tuple[Power, V]]:
        if verb not in self._effects:
            self._effects[verb] = list(effects(self.powers, verb))
        return self._effects[verb]  # type: ignore[return-value]

    def _printed(self) -> Iterator[Power]:
        for stack in self.active:
            yield from stack_powers(stack, self.index)
        if boss := self.seat.boss:
            for ability in boss.card.abilities:
                if boss.leveled or not (ability.after_level_up or ability.when == "level-up"):
                    yield Power(boss.card, ability, self.index, self.index, boss.identity)

    def silenced_by(self, power: Power) -> Power | None:
        for silencer, effect in self.silencers:
            if power.room and (effect.to == "all" or power.room in (silencer.targets or ())):
                return silencer
        return None

    def _ignorers(self, powers: list[Power]) -> list[tuple[Power, IgnoreText]]:
        """A dungeon and a Hero may each switch off the other's text. Then only one of them counts."""
        found = effects(powers, IgnoreText) if self.hero else []
        stopping = [power for power, effect in found if effect.of == "heroes"]
        if any(not is_heros(power) and effect.of == "dungeon" for power, effect in found):
            stopping = []
        if stopping and not (self.hero and self.hero.ignores_first):
            return [(power, effect) for power, effect in found if not is_heros(power)]
        return [(power, effect) for power, effect in found if effect.of != "heroes"]

    def ignored_by(self, power: Power) -> Power | None:
        """The ability that keeps this one from applying to the Hero."""
        for ignorer, effect in self.ignorers:
            if effect.of == "heroes":
                ignored = is_heros(power)
            elif effect.of == "boosts":
                boosts = any(boost.to.where != "here" for _, boost in effects([power], AddDamage))
                ignored = is_room_text(power) and boosts
            else:
                ignored = is_room_text(power) or (effect.of == "dungeon" and power.card.kind == "boss")
            if ignored and not power.by_opponent and not power.is_same(ignorer):
                return ignorer
        return None

    def lies(self, stack: Stack, where: Where, power: Power) -> bool:
        """Whether a stack is in that position, seen from the ability's own room."""
        if where == "here":
            return stack.identity == power.room
        if where == "others":
            return stack.identity != power.room
        if where == "target":
            return stack.identity in (power.targets or ())
        if where == "event":
            return stack.identity == power.event
        if where in ("neighbours", "left", "right"):
            own = self.seat.holding(power.room)
            offset = self.seat.slots.index(stack.slot) - self.seat.slots.index(own.slot) if own else 0
            return offset in {"neighbours": (-1, 1), "left": (-1,), "right": (1,)}[where]
        return True
