"""Can this activated or from-hand ability, or this Level Three power, be used now?"""

from collections.abc import Iterator
from functools import partial

import msgspec

from bmref.model import Value, extend
from bmref.model.ability import LEVELS, Ability
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.model.words import count
from bmref.oracle.build_facts import is_kind
from bmref.oracle.force import Power, in_force, in_play, not_modelled, unmodelled
from bmref.oracle.table import Turn
from bmref.oracle.verdict import Finding, Verdict, assumed, best, decide, relies_on, survey, unread
from bmref.oracle.windows import Timing, Window, in_phases, is_open, timed


class Use(Value, frozen=True):
    """One ability of one card in one place. `ability` is None where no source gives it."""

    card: Card
    ability: Ability | None
    level: int | None
    slot: int | None = None

    @property
    def name(self) -> str:
        name = self.card.label if self.card.id else f"the {self.card.name}"
        return f"{LEVELS[self.level]} of {name}" if self.level else name


def can_use_level_three(dungeon: Dungeon, at: int | None, turn: Turn) -> Timing:
    def judge(slot: int | None, window: Window) -> Verdict:
        miniboss = dungeon.stack(slot).miniboss if slot else None
        if miniboss:
            return _judge(miniboss.card, 3, dungeon, slot, turn, window)
        text = f"Slot {slot} has no miniboss." if slot else "The dungeon has no miniboss."
        return decide([Finding("never", "miniboss-level-three-use", text)])

    if at or not dungeon.stacks:
        return msgspec.structs.replace(timed(partial(judge, at), turn), slots=None if at else ())
    whole = timed(lambda window: best([judge(slot, window) for slot in dungeon.slots]), turn)
    places = {slot: timed(partial(judge, slot), turn) for slot in dungeon.slots}
    board = survey({slot: best([timing]) for slot, timing in places.items()})
    return extend(board, Timing, phases=whole.phases, moments=whole.moments)


def can_activate(card: Card, level: int | None, dungeon: Dungeon | None, at: int | None, turn: Turn) -> Timing:
    return timed(partial(_judge, card, level, dungeon, at, turn), turn)


def _judge(
    card: Card, level: int | None, dungeon: Dungeon | None, at: int | None, turn: Turn, window: Window
) -> Verdict:
    board = dungeon or Dungeon()
    notes = [*unread([card, *in_play(board), *turn.spells]), *relies_on(card, "ability")]
    uses = _uses(card, level)
    if not uses:
        return decide([*_nothing_to_use(card, level), *notes])
    slots: list[int | None] = [slot for slot in board.slots if at in (None, slot) and _holds(board, slot, card)]
    return best([
        decide([*_check(msgspec.structs.replace(use, slot=slot), dungeon, turn, window), *notes])
        for use in uses
        for slot in slots or [None]
    ])  # fmt: skip


def _holds(dungeon: Dungeon, slot: int, card: Card) -> bool:
    stack = dungeon.stack(slot)
    held = [*stack.rooms, *([stack.miniboss.card] if stack.miniboss else [])]
    return any(other.id == card.id if card.id else other.kind == card.kind for other in held)


def _uses(card: Card, level: int | None) -> list[Use]:
    uses = [Use(card, a, a.level) for a in card.abilities if a.declared and level in (None, a.level)]
    if card.kind == "miniboss" and not card.abilities:
        # Level Three is activated on every miniboss, and Level One on none.
        levels = (2, 3) if card.unsourced_ability else (3,)
        return [Use(card, None, n) for n in levels if level in (None, n)]
    unknown = card.unsourced_ability and card.kind != "spell" and level != 1
    return uses or ([Use(card, None, level)] if unknown else [])


def _nothing_to_use(card: Card, level: int | None) -> Iterator[Finding]:
    if card.kind == "spell":
        yield Finding("never", "ability-not-spell", f"{card.label} is a Spell. Ask with `bmref can cast`.", card.id)
        return
    powers = [Power(card, ability) for ability in card.abilities if level in (None, ability.level)]
    yield from (not_modelled(p) for p in unmodelled(powers, "timing") if p.ability.in_force)
    name = Use(card, None, level).name
    yield Finding("no", "ability-activated", f"There is nothing to activate on {name}.", card.id)
    for power in powers:
        yield Finding("no", "ability-activated", f"{power.quote} That happens in its own time.", card.id)


def _check(use: Use, dungeon: Dungeon | None, turn: Turn, window: Window) -> Iterator[Finding]:
    findings = [*_ability(use, turn, window), *_window(use, window), *_position(use, dungeon, window)]
    yield from findings
    allowed = all(finding.status != "no" for finding in findings)
    room_text = use.card.kind in ("room", "miniboss") and not (use.ability and use.ability.when == "from-hand")
    board = dungeon or Dungeon()
    for power in unmodelled(in_force(board, turn.spells), "timing"):
        switches_off = power.ability.leaves_open in ("room-text", "deactivation")
        if power.ability.leaves_open is None or (switches_off and room_text and allowed):
            yield not_modelled(power, board)


def _ability(use: Use, turn: Turn, window: Window) -> Iterator[Finding]:
    ability, card = use.ability, use.card
    if use.level == 3:
        text = "A revealed Level Three costs no coin to use, and then the miniboss resets to Level One."
        yield Finding("yes", "miniboss-level-three-use", text, card.id)
        if turn.promoted:
            text = "It may be used in the turn that revealed it, though the insert can be read as later turns only."
            yield Finding("yes", "miniboss-level-three-use", text, dispute="level-three-same-turn")
    if ability is None:
        if use.level != 3:
            topic = f"the ability of {use.name}: yes if it is activated"
            yield Finding(
                "depends", "ability-activated", f"The ability of {use.name} is unknown.", card.id, topic=topic
            )
        return
    rule = "item-boss-ability" if ability.side else "ability-timing"
    yield Finding("yes", rule, Power(card, ability).quote, card.id)
    if ability.phases and window.phase not in ability.phases:
        yield Finding("no", rule, f"The card allows {use.name} only {in_phases(ability.phases)}.", card.id)
    if ability.coins and turn.coins is not None and turn.coins < ability.coins:
        yield Finding(
            "no", "ability-cost", f"It costs {count(ability.coins, 'coin')}, and you have {turn.coins}.", card.id
        )
    if ability.does("cancel"):
        yield Finding("warning", "priority-cancel", "It can be used only in answer to a Spell.", card.id)
    if ability.side:
        yield assumed("the Item is yours, face up, and was claimed in an earlier turn")
    if ability.limit:
        yield assumed("the ability has not been used this turn")
    yield assumed("the ability has a target, and any cost in cards can be paid")


def _window(use: Use, window: Window) -> Iterator[Finding]:
    if use.level == 3 and not window.open:
        yield Finding(
            "judge", "miniboss-level-three-window",
            f"Against: Level Three is an activated ability, and none may be used {window.during}; the community "
            'guide says so outright. For: the insert and the rulebook say "at any time".',
            use.card.id, "level-three-any-time", "no",
        )  # fmt: skip
        yield msgspec.structs.replace(is_open(window), status="judge", lean="no")
    elif use.card.kind == "item" and window.step == "scoring":
        text = "While a Hero is scored, you may use your face-up Item only if that Hero brings you a second one."
        yield Finding("depends", "item-swap-use", text, topic="whether you are claiming a second Item: yes if so")
    else:
        yield is_open(window)


def _position(use: Use, dungeon: Dungeon | None, window: Window) -> Iterator[Finding]:
    card = use.card
    if card.kind == "boss":
        boss = dungeon and dungeon.boss
        if boss and boss.card.id != card.id:
            yield Finding("never", "boss-anatomy", f"This dungeon's boss is not {use.name}.", card.id)
        elif boss and not boss.leveled:
            yield Finding(
                "no", "level-up-trigger", f"{card.label} has not levelled up. If it has, add (leveled).", card.id
            )
        elif not boss:
            yield assumed(f"{card.label} has levelled up")
    elif use.ability and use.ability.when == "from-hand":
        yield assumed(f"{card.label} is in your hand")
    elif card.kind in ("room", "miniboss"):
        if dungeon is None:
            yield assumed(f"{use.name} is showing, active, and was not built this turn")
        elif use.slot is None:
            yield Finding("never", "room-ability-visible", f"{card.label} is not in play there.", card.id)
        else:
            yield from _in_stack(use, dungeon, use.slot, window)


def _in_stack(use: Use, dungeon: Dungeon, slot: int, window: Window) -> Iterator[Finding]:
    card, stack = use.card, dungeon.stack(slot)
    miniboss = stack.miniboss if card.kind == "miniboss" else None
    depth = 0 if miniboss or not card.id else [room.id for room in stack.rooms].index(card.id)
    if stack.face_down and (miniboss or depth == 1):
        yield Finding(
            "judge", "build-under-face-down",
            f"Slot {slot} has a face-down card on it. Against: what lies beneath counts as covered until the "
            "reveal. For: no source says that its own abilities stop.", card.id, "under-face-down", "no",
        )  # fmt: skip
    elif depth or stack.face_down:
        text = f"{card.label} is {'covered' if depth else 'face down'} on slot {slot}, so its text does not work."
        yield Finding("no", "room-ability-visible", text, card.id)
    if stack.deactivated and use.level == 3:
        yield Finding(
            "judge", "miniboss-deactivated",
            f"Slot {slot} is deactivated. Against: the community guide switches the miniboss off with its room. "
            "For: no official text says so.", card.id, "promote-deactivated", "no",
        )  # fmt: skip
    elif stack.deactivated:
        text = f"Slot {slot} is deactivated, and has no abilities for the rest of the turn."
        yield Finding("no", "deactivate-blank", text, card.id)
        if miniboss:
            yield Finding("no", "miniboss-deactivated", "A miniboss is off while its room is.", card.id)
    if miniboss and miniboss.level < (use.level or 1):
        rule = "miniboss-level-three-use" if use.level == 3 else "miniboss-passive"
        yield Finding("no", rule, f"{use.name} is not revealed: it is at {LEVELS[miniboss.level]}.", card.id)
    if (miniboss or stack).new and use.level != 3 and window.phase == "build":
        text = f"{card.label} was built this turn, and cannot be activated before the Adventure phase."
        yield Finding("no", "ability-new-room", text, card.id)
    if use.ability and use.ability.destroys:
        yield from _sacrifice(use.ability.destroys, dungeon, slot)


def _sacrifice(what: str, dungeon: Dungeon, slot: int) -> Iterator[Finding]:
    others = [is_kind(s.top, what) for n, s in enumerate(dungeon.stacks, 1) if n != slot and s.active]
    noun = "room" if what == "room" else f"{what.capitalize()} room"
    if None in others and True not in others:
        text = f"Its cost is a {noun} of yours, and the type of your other rooms is unknown."
        yield Finding("depends", "ability-cost", text, topic=f"whether you have a {noun}: yes if so")
    elif True not in others:
        yield Finding("no", "ability-cost", f"Its cost is another active {noun} of yours, and you have none.")
