"""One dungeon as it stands: whose text works, and which effects are in force."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from bmref.core.cards.effects import AddDamage, IgnoreText, Silence, Verb, Where
from bmref.core.play.heroes.runner import Runner
from bmref.core.table.effect import Effect
from bmref.core.table.seat import Stack
from bmref.core.table.table import Table

V = TypeVar("V", bound=Verb)


def with_verb(effects: Iterable[Effect], kind: type[V]) -> list[tuple[Effect, V]]:
    """The verbs of this kind, each with the effect that it belongs to."""
    return [
        (effect, verb)
        for effect in effects
        for verb in effect.ability.does
        if isinstance(verb, kind) and verb.option in (None, effect.option)
    ]


def stack_effects(stack: Stack, seat: int) -> Iterator[Effect]:
    """The top room's abilities, and the revealed levels of its miniboss."""
    for ability in stack.top.abilities:
        if ability.when != "from-hand":
            yield Effect(stack.top, ability, seat, seat, stack.identity, stack.identity)
    if miniboss := stack.miniboss:
        for ability in miniboss.card.abilities:
            if (ability.level or 1) <= miniboss.level:
                yield Effect(miniboss.card, ability, seat, seat, miniboss.identity, stack.identity)


def hero_effects(hero: Runner, seat: int) -> Iterator[Effect]:
    """Its own abilities, and the Hero side of its Item."""
    for card in (hero.card, hero.item):
        for ability in card.abilities if card else ():
            if card and ability.side != "boss":
                yield Effect(card, ability, seat, seat, hero.identity, hero=hero.identity)


def is_heros(effect: Effect) -> bool:
    return effect.card.kind == "hero" or effect.ability.side == "hero"


def is_room_text(effect: Effect) -> bool:
    return effect.card.kind in ("room", "miniboss") and effect.ability.when != "from-hand"


class View:
    """With a Hero, it is the dungeon as that Hero meets it. `waiting` are the others at the entrance."""

    def __init__(self, table: Table, index: int, hero: Runner | None = None, waiting: Sequence[Runner] = ()) -> None:
        self.table, self.index, self.hero, self.waiting = table, index, hero, waiting
        self.seat = table.seats[index]
        self.active = [stack for stack in self.seat.stacks if stack.active]
        here = [e for e in table.resolved if (hero and e.hero == hero.identity if e.hero else e.seat == index)]
        own = list(hero_effects(hero, index)) if hero else []
        others = waiting if hero or waiting else [Runner(other.identity, other) for other in self.seat.entrance]
        for other in others:
            if other.item or (other.card and other.card.abilities):
                own += [effect for effect in hero_effects(other, index) if effect.ability.from_entrance]
        # Silencing and ignoring come first, since they decide what else there is.
        self.silencers = with_verb([*here, *(own if hero and hero.inside else [])], Silence)
        self.showing = [effect for effect in self._printed() if not (self.silencers and self.silenced_by(effect))] + own
        ongoing = [p for p in self.showing if p.ability.ongoing and not any(p.is_same(used) for used in here)]
        lasting = [p for p in here if not p.ability.ongoing or any(p.is_same(shown) for shown in self.showing)]
        self.ignorers = self._ignorers(ongoing + lasting)
        self.effects = [effect for effect in ongoing + lasting if not (self.ignorers and self.ignored_by(effect))]
        self._effects: dict[type[Verb], list[tuple[Effect, Verb]]] = {}

    def in_force(self, verb: type[V]) -> list[tuple[Effect, V]]:
        if verb not in self._effects:
            self._effects[verb] = list(with_verb(self.effects, verb))
        return self._effects[verb]  # type: ignore[return-value]

    def _printed(self) -> Iterator[Effect]:
        for stack in self.active:
            yield from stack_effects(stack, self.index)
        if boss := self.seat.boss:
            for card in (boss.card, boss.copied) if boss.copied else (boss.card,):
                for ability in card.abilities:
                    if boss.leveled or not (ability.after_level_up or ability.when == "level-up"):
                        yield Effect(card, ability, self.index, self.index, boss.identity)
        for item in self.seat.items:
            for ability in item.card.abilities:
                if ability.side == "boss" and not item.face_down:
                    yield Effect(item.card, ability, self.index, self.index)

    def silenced_by(self, effect: Effect) -> Effect | None:
        for silencer, verb in self.silencers:
            if effect.room and (verb.to == "all" or effect.room in (silencer.targets or ())):
                return silencer
        return None

    def _ignorers(self, effects: list[Effect]) -> list[tuple[Effect, IgnoreText]]:
        """A dungeon and a Hero may each switch off the other's text. Then only one of them counts."""
        found = with_verb(effects, IgnoreText) if self.hero else []
        stopping = [effect for effect, verb in found if verb.of == "heroes"]
        if any(not is_heros(effect) and verb.of == "dungeon" for effect, verb in found):
            stopping = []
        if stopping and not (self.hero and self.hero.ignores_first):
            return [(effect, verb) for effect, verb in found if not self._is_hero_text(effect)]
        return [(effect, verb) for effect, verb in found if verb.of != "heroes"]

    def _is_hero_text(self, effect: Effect) -> bool:
        return is_heros(effect) if self.hero and self.hero.item_ignored else effect.card.kind == "hero"

    def ignored_by(self, effect: Effect) -> Effect | None:
        """The ability that keeps this one from applying to the Hero."""
        for ignorer, verb in self.ignorers:
            if verb.of == "heroes":
                ignored = self._is_hero_text(effect)
            elif verb.of == "boosts":
                boosts = any(boost.to.where != "here" for _, boost in with_verb([effect], AddDamage))
                ignored = is_room_text(effect) and boosts
            elif verb.of == "rooms" and effect.ability.hero and effect.card.kind in ("room", "miniboss"):
                return ignorer  # from a hand or another dungeon too
            else:
                ignored = is_room_text(effect) or (verb.of == "dungeon" and effect.card.kind == "boss")
            if ignored and not effect.by_opponent and not effect.is_same(ignorer):
                return ignorer
        return None

    def lies(self, stack: Stack, where: Where, effect: Effect) -> bool:
        """Whether a stack is in that position, seen from the ability's own room."""
        if where == "here":
            return stack.identity == effect.room
        if where == "others":
            return stack.identity != effect.room
        if where == "target":
            return stack.identity in (effect.targets or ())
        if where == "event":
            return stack.identity == effect.trigger_room
        if where in ("neighbours", "left", "right"):
            own = self.seat.holding(effect.room)
            offset = self.seat.slots.index(stack.slot) - self.seat.slots.index(own.slot) if own else 0
            return offset in {"neighbours": (-1, 1), "left": (-1,), "right": (1,)}[where]
        return True
