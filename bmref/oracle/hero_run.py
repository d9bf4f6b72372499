"""One hero's run through a dungeon, room by room."""

import math
from collections import defaultdict

from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.oracle.damage import ANY, NOTHING, Share, Span, Visit, damage_of, last_room, room_damage
from bmref.oracle.destroy import without_top
from bmref.oracle.force import Power, effects, in_force, not_modelled, showing, unmodelled
from bmref.oracle.verdict import Finding, assumed


class Run:
    """Slots keep the numbers that they had at the start, even after a room is destroyed on the way."""

    def __init__(self, dungeon: Dungeon, hero: Card | None, spells: tuple[Card, ...]) -> None:
        self.start = self.dungeon = dungeon
        self.hero, self.spells = hero, spells
        self.numbers = list(dungeon.slots)
        self.findings: list[Finding] = []
        self.steps: list[tuple[int, list[Share]]] = []
        self.dealt = NOTHING
        self.may_die_at: list[int] = []
        self.dead = False
        self.blind = False  # something unmodelled bears on the run from here on
        self.survived: dict[int, list[Power]] = defaultdict(list)
        self.uncovered: set[int] = set()
        powers = self.powers()
        counts_icons = any(effect.counts_icons for _, effect in effects(powers, "add-damage"))
        for power in unmodelled(powers, "damage"):
            if counts_icons or power.ability.leaves_open not in ("more-treasure", "less-treasure"):
                self._note(not_modelled(power, dungeon))
        self.health = self._health()

    def powers(self) -> list[Power]:
        """The abilities in force that apply to this hero."""
        powers = in_force(self.dungeon, [*self.spells, *filter(None, [self.hero])])
        own = [power for power in powers if power.card is self.hero]
        silencing = [power for power, _ in effects(powers, "ignore-hero-text")] if own else []
        ignoring = [power for power, _ in effects(own, "ignore-room-text")]
        if silencing and ignoring:
            text = f"{silencing[0].quote} {ignoring[0].quote} No source says which switches the other off."
            self._note(Finding("judge", None, text, ignoring[0].card.id))
        for power in silencing or ignoring:
            self._note(Finding("yes", "room-ability-text", power.quote, power.card.id))
        if silencing:
            return [power for power in powers if power not in own]
        return [power for power in powers if power.slot is None] if ignoring else powers

    def shares(self, slot: int) -> list[Share]:
        powers, number = self.powers(), self.numbers[slot - 1]
        deaf = any(effects(powers, "ignore-room-text"))
        shares = room_damage(
            Visit(self.dungeon, slot, powers, self.hero, self._half_dead(), self.survived[number], deaf)
        )
        unseen = [Share("not modelled", Span(-math.inf, math.inf))]
        return shares + unseen if self.blind and self.dungeon.stack(slot).active else shares

    def go(self) -> None:
        slot = 1
        while slot in self.dungeon.slots and not self.dead:
            slot = self._enter(slot) if self._enters(slot) else slot + 1

    def _note(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.blind |= finding.status in ("unmodelled", "judge")

    def _health(self) -> Span | None:
        if self.hero is None:
            return None
        health = Span(1, math.inf) if self.hero.health is None else Span.of(self.hero.health)
        for _, effect in effects(self.powers(), "add-health"):
            health += Span.of(effect.amount) * (ANY if effect.unseen else Span.of(1))
        return health

    def _half_dead(self) -> bool | None:
        health = self.health or Span(1, math.inf)
        if self.dealt.high * 2 < health.low:
            return False
        return True if self.dealt.low * 2 >= health.high else None

    def _enters(self, slot: int) -> bool:
        if not self.dungeon.stack(slot).active:
            text = f"Slot {self.numbers[slot - 1]} is deactivated: the Hero passes it by."
            self._note(Finding("yes", "deactivate-hero-passes", text))
            return False
        for power, _ in effects(self.powers(), "skip"):
            if slot == last_room(self.dungeon):
                self._note(Finding("yes", "adventure-skip", power.quote, power.card.id))
                return False
        return True

    def _enter(self, slot: int) -> int:
        """Take the room's damage, and give the slot that comes next."""
        number = self.numbers[slot - 1]
        first_time = all(number != entered for entered, _ in self.steps)
        if number in self.uncovered:
            self._set_off([p for p in showing(self.dungeon) if p.card.kind == "boss" and p.ability.trigger])
        shares = self.shares(slot)
        self.steps.append((number, shares))
        self.dealt += damage_of(shares)
        if self.health and self.dealt.high >= self.health.low and (damage_of(shares).high or not self.may_die_at):
            self.may_die_at.append(number)
            self.dead = self.dealt.low >= self.health.high
        here = [] if self.dead else [power for power in self.powers() if power.slot == slot]
        for power, _ in effects(here, "send-back"):
            if first_time and slot > 1 and self.dungeon.stack(slot - 1).active:
                self._note(Finding("yes", "room-next-previous", power.quote, power.card.id))
                if damage_of(shares).high:
                    self._note(assumed(f"{power.card.label} deals its damage on each entry, the first too"))
                return slot - 1
        for power in here:
            if power.ability.when == "hero-survives" and all(p.ability != power.ability for p in self.survived[number]):
                self.survived[number].append(power)
        for power, _ in effects(here, "destroy"):
            self._note(Finding("yes", "destroy-hero-inside", power.quote, power.card.id))
            return self._destroy(slot)
        return slot + 1

    def _destroy(self, slot: int) -> int:
        number, covering = self.numbers[slot - 1], len(self.dungeon.stack(slot).rooms) > 1
        self.dungeon = without_top(self.dungeon, slot)
        self.survived.pop(number)
        if not covering:
            del self.numbers[slot - 1]
            return slot
        self.uncovered.add(number)
        self._set_off([p for p in showing(self.dungeon) if p.slot == slot and "uncovered" in p.ability.when])
        return slot + 1

    def _set_off(self, powers: list[Power]) -> None:
        """Compulsory abilities that the run sets off at one remove."""
        for power in powers:
            if "damage" in power.ability.affects and not power.ability.optional:
                self._note(not_modelled(power))
