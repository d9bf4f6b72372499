"""Reads one place into the facts that build_checks.py tests. site/js/facts.js mirrors this file."""

from bmref.model.ability import Effect
from bmref.model.card import Card
from bmref.model.dungeon import MAX_ROOMS, Dungeon, Stack
from bmref.model.words import listing
from bmref.oracle.checks import Reading, Words, witnesses, yes_no
from bmref.oracle.force import Power, effects, in_force
from bmref.oracle.table import PHASE_NAMES, Turn
from bmref.oracle.treasure import icons_at
from bmref.oracle.verdict import At
from bmref.oracle.windows import asked_windows


def read_place(card: Card, dungeon: Dungeon, at: At | None, turn: Turn) -> Reading:
    """With no `at`, no board was given."""
    slot = at if isinstance(at, int) else 0
    stack = dungeon.stack(slot) if slot else None
    phase = turn.phase or "build"
    powers = in_force(dungeon, turn.spells)
    reading = Reading(
        facts={
            "card": card.kind,
            "advanced": yes_no(card.advanced) if card.kind == "room" else "no",
            "place": "slot" if slot else "new" if at else "none",
            "phase": phase if phase in ("setup", "build") else "other",
            "built": yes_no(turn.built),
            "placed": yes_no(any(s.face_down for s in dungeon.stacks)),
            "rooms": "full" if len(dungeon.stacks) == MAX_ROOMS else "some" if dungeon.stacks else "none",
            "blank": yes_no(any(s.deactivated for s in dungeon.stacks)),
            "host": state(stack),
            "hosting": yes_no(bool(stack and stack.miniboss)),
            "coins": "none" if turn.coins == 0 else "some",
        },
        words={"card": card.label, "slot": str(slot), "phase": PHASE_NAMES[phase], "state": state(stack)},
        cards={
            "hosting": _minibosses(dungeon, [slot] if slot else []),
            "head_start": witnesses(power for power, _ in effects(powers, "start-level")),
        },
    )
    _read_neighbours(reading, dungeon, slot)
    _read_match(reading, card, dungeon, slot, powers)
    _read_bars(reading, card, dungeon, at, powers)
    _read_extra_build(reading, card, at, turn, powers)
    return reading


def state(stack: Stack | None) -> str:
    if stack is None:
        return "none"
    return "deactivated" if stack.deactivated else "face-down" if stack.face_down else "active"


def is_kind(card: Card, what: str) -> bool | None:
    """Whether a card is the kind that an effect names; None if that is unknown."""
    if card.kind != "room" or what in ("room", "miniboss"):
        return card.kind == what
    if what == "advanced":
        return card.advanced
    return None if card.room_type is None else card.room_type == what


def _minibosses(dungeon: Dungeon, slots: list[int]) -> list[Words]:
    held = ((slot, dungeon.stack(slot).miniboss) for slot in slots)
    return [
        {"id": m.card.id, "name": m.card.label if m.card.id else "a miniboss", "at": str(slot)} for slot, m in held if m
    ]


def _read_neighbours(reading: Reading, dungeon: Dungeon, slot: int) -> None:
    around = dungeon.neighbours(slot) if slot else []
    active = _minibosses(dungeon, [other for other in around if not dungeon.stack(other).deactivated])
    beside = reading.cards["beside"] = active or _minibosses(dungeon, around)
    reading.facts["beside"] = "active" if active else "deactivated" if beside else "none"


def _read_match(reading: Reading, card: Card, dungeon: Dungeon, slot: int, powers: list[Power]) -> None:
    own = [Power(card, ability) for ability in card.abilities]
    waivers = [p for p, e in effects(own, "waive-match") if e.where == "itself"]
    waivers += [p for p, e in effects(powers, "waive-match") if e.where == "all" or (e.where, p.slot) == ("here", slot)]
    wanted = list(dict.fromkeys(card.treasure or ()))
    reading.words["treasure"] = listing(wanted) or ("unknown treasure" if card.treasure is None else "none")
    reading.cards.update(waiver=witnesses(waivers), granted=[])
    match = "none"
    if slot and not dungeon.stack(slot).face_down:
        host = icons_at(dungeon, slot)
        shared = [treasure for treasure in wanted if host.known[treasure]]
        if shared:
            match = "yes"
        elif card.treasure is None:
            match = "unknown" if host.known or host.unknown else "no"
        else:
            match = "unknown" if host.unknown and wanted else "no"
        granting = (p for p, effect in effects(host.powers, "add-treasure") if set(effect.treasure) & set(shared))
        reading.cards["granted"] = witnesses(granting)
        theirs = card.treasure is not None
        reading.words.update(
            shared=listing(shared),
            host_treasure=listing(host.known) or "none",
            unseen=f"slot {slot}'s treasure" if theirs else f"the treasure of {card.label}",
            wanted=listing(wanted if theirs else host.known, "or") or "they share one",
            example=wanted[0] if wanted else "advanced mage",
        )
    waived = waivers and match != "yes" and reading.facts["advanced"] != "no"
    reading.facts["match"] = "waived" if waived else match


def _read_bars(reading: Reading, card: Card, dungeon: Dungeon, at: At | None, powers: list[Power]) -> None:
    slot = at if isinstance(at, int) else 0
    around = dungeon.neighbours(slot) if at else []
    covered = [
        Power(stack.rooms[1], ability, other)
        for other, stack in enumerate(dungeon.stacks, 1)
        if stack.face_down and len(stack.rooms) > 1
        for ability in stack.rooms[1].abilities
    ]

    def bars(among: list[Power], *fits: bool | None) -> list[tuple[Power, Effect]]:
        return [
            (power, effect)
            for power, effect in effects(among, "bar")
            if is_kind(card, effect.what) in fits
            and (power.slot in around if effect.where == "neighbours" else power.slot == slot)
        ]

    found = {"yes": bars(powers, True), "unknown": bars(powers, None), "covered": bars(covered, True, None)}
    worst = next((how for how in found if found[how]), "no")
    banning = [power for power, effect in effects(powers, "bar") if effect.where == "all"]
    reading.facts.update(barred=worst, banned=yes_no(banning))
    reading.cards.update(barred=witnesses(p for p, _ in found.get(worst, [])), banned=witnesses(banning))
    reading.words["barred_kind"] = listing((effect.what for _, effect in found["unknown"]), "or")


def _read_extra_build(reading: Reading, card: Card, at: At | None, turn: Turn, powers: list[Power]) -> None:
    phase = turn.phase or "build"
    # A Spell builds at once, so only in a moment when it can be cast.
    needed = (turn.built or phase != "build") and all(window.open for window in asked_windows(turn))
    offers = [
        (power, effect)
        for power, effect in effects(powers, "extra-build")
        if needed and effect.phase == phase and (effect.where == "all" or at != "new")
    ]
    found = {
        "yes": [(p, e) for p, e in offers if is_kind(card, e.what)],
        "unknown": [(p, e) for p, e in offers if is_kind(card, e.what) is None],
        "room-only": [(p, e) for p, e in offers if card.kind == "miniboss" and e.what == "room"],
    }
    extra = reading.facts["extra"] = next((how for how in found if found[how]), "none")
    reading.cards["extra"] = witnesses(power for power, _ in found.get(extra, []))
    reading.words["extra_kind"] = listing((effect.what for _, effect in found["unknown"]), "or")
