"""Reads one place into the facts that the rows of checks/build.py test."""

from bmref.engine.findings import Facts, Words, phrase, witnesses, yes_no
from bmref.engine.rooms import describe, is_such
from bmref.engine.timing import asked_windows
from bmref.engine.treasure import room_icons
from bmref.engine.view import View, effects
from bmref.model.card import Card
from bmref.model.effects import AddTreasure, Bar, ExtraBuild, Rooms, StartLevel, WaiveMatch
from bmref.model.game import PHASE_NAMES
from bmref.model.moves import At
from bmref.model.seat import MAX_ROOMS, Stack
from bmref.model.table import Power
from bmref.model.words import listing


def read_place(view: View, card: Card, at: At | None) -> Facts:
    """With no `at`, no dungeon was given."""
    seat = view.seat
    stack = seat.stack(at) if isinstance(at, int) else None
    phase = view.table.turn.phase or "build"
    facts = Facts(
        values={
            "card": card.kind,
            "advanced": yes_no(card.advanced) if card.kind == "room" else "no",
            "place": "slot" if stack else "new" if at else "none",
            "phase": phase if phase in ("setup", "build") else "other",
            "built": yes_no(seat.built),
            "placed": yes_no(any(other.hidden for other in seat.stacks)),
            "rooms": "full" if len(seat.stacks) == MAX_ROOMS else "some" if seat.stacks else "none",
            "blank": yes_no(any(other.deactivated for other in seat.stacks)),
            "host": state(stack),
            "hosting": yes_no(bool(stack and stack.miniboss)),
            "coins": "none" if seat.coins == 0 else "some",
        },
        words={"card": card.label, "slot": str(at), "phase": PHASE_NAMES[phase], "state": state(stack)},
        cards={
            "hosting": _minibosses([stack] if stack else []),
            "head_start": witnesses(power for power, _ in view.in_force(StartLevel)),
        },
    )
    _read_neighbours(facts, view, stack)
    _read_match(facts, view, card, stack)
    _read_bars(facts, view, card, at)
    _read_extra_build(facts, view, card, stack)
    return facts


def state(stack: Stack | None) -> str:
    if stack is None:
        return "none"
    if stack.deactivated:
        return "deactivated"
    return "face-down" if stack.hidden else "active"


def _minibosses(stacks: list[Stack]) -> list[Words]:
    held = [(stack.slot, stack.miniboss.card) for stack in stacks if stack.miniboss]
    return [{"id": c.id, "name": c.label if c.id else phrase("a-miniboss"), "at": str(slot)} for slot, c in held]


def _read_neighbours(facts: Facts, view: View, stack: Stack | None) -> None:
    around = view.seat.neighbours(stack.slot) if stack else []
    active = _minibosses([other for other in around if not other.deactivated])
    facts.cards["beside"] = active or _minibosses(around)
    facts.values["beside"] = "active" if active else "deactivated" if facts.cards["beside"] else "none"


def _read_match(facts: Facts, view: View, card: Card, stack: Stack | None) -> None:
    own = [Power(card, ability, view.index, view.index) for ability in card.abilities]
    waivers = [power for power, effect in effects(own, WaiveMatch) if effect.to == "itself"]
    for power, effect in view.in_force(WaiveMatch):
        if effect.to == "all" or (effect.to == "here" and stack and power.room == stack.identity):
            waivers.append(power)
    wanted = list(dict.fromkeys(card.treasure or ()))
    facts.words["treasure"] = listing(wanted) or ("unknown treasure" if card.treasure is None else "none")
    facts.cards.update(waiver=witnesses(waivers), granted=[])
    match = "none"
    if stack and not stack.hidden:
        host = room_icons(view, stack)
        shown = list(dict.fromkeys(host.known))
        shared = [treasure for treasure in wanted if treasure in shown]
        if shared:
            match = "yes"
        elif card.treasure is None:
            match = "unknown" if shown or host.unknown else "no"
        else:
            match = "unknown" if host.unknown and wanted else "no"
        adding = effects(host.powers, AddTreasure)
        facts.cards["granted"] = witnesses(p for p, e in adding if {*e.treasure, p.treasure} & set(shared))
        host_unseen = card.treasure is not None
        facts.words.update(
            shared=listing(shared),
            host_treasure=listing(shown) or "none",
            unseen=f"slot {stack.slot}'s treasure" if host_unseen else f"the treasure of {card.label}",
            wanted=listing(wanted if host_unseen else shown, "or") or "they share one",
            example=wanted[0] if wanted else "advanced mage",
        )
    waived = waivers and match != "yes" and facts.values["advanced"] != "no"
    facts.values["match"] = "waived" if waived else match


def _read_bars(facts: Facts, view: View, card: Card, at: At | None) -> None:
    seat = view.seat
    slot = at if isinstance(at, int) else 0
    around = [stack.identity for stack in seat.neighbours(slot)] if at else []
    host = seat.stack(slot).identity if slot else None
    covered = [
        Power(stack.under.card, ability, view.index, view.index, stack.under.identity, stack.identity)
        for stack in seat.stacks
        if stack.under
        for ability in stack.under.card.abilities
        if ability.ongoing
    ]

    def bars(among: list[Power], *answers: bool | None) -> list[tuple[Power, Bar]]:
        return [
            (power, bar)
            for power, bar in effects(among, Bar)
            if card.kind == "room"
            and is_such(card, bar.type, bar.advanced) in answers
            and ((bar.where == "neighbours" and power.room in around) or (bar.where == "here" and power.room == host))
        ]

    found = {"yes": bars(view.powers, True), "unknown": bars(view.powers, None), "covered": bars(covered, True, None)}
    worst = next((how for how in found if found[how]), "no")
    banning = [power for power, bar in effects(view.table.resolved, Bar) if bar.where == "every-dungeon"]
    banning += [power for power, bar in view.in_force(Bar) if bar.where == "your-dungeon" and not power.by_opponent]
    facts.values.update(barred=worst, banned=yes_no(banning))
    facts.cards.update(barred=witnesses(power for power, _ in found.get(worst, [])), banned=witnesses(banning))
    facts.words["barred_kind"] = _kinds([bar for _, bar in found["unknown"]])


def _kinds(wanted: list[Bar] | list[ExtraBuild]) -> str:
    return listing((describe(Rooms(type=effect.type, advanced=effect.advanced)) for effect in wanted), "or")


def offers(view: View) -> list[tuple[Power, ExtraBuild]]:
    """The extra builds that cards grant at this moment. A table that keeps no phase allows any of this turn's."""
    table, seat = view.table, view.seat
    phase = table.turn.phase or "build"
    any_moment = table.kept and table.turn.phase is None
    # A Spell builds at once, so only in a moment when it can be cast.
    may_cast = all(window.open for window in asked_windows(table.turn))
    granted = [
        (power, effect)
        for power, effect in view.in_force(ExtraBuild)
        if not (power.spent or power.by_opponent) and (may_cast or power.card.kind != "spell")
    ]
    for power, effect in effects(view.showing, ExtraBuild):
        own = seat.holding(power.room)
        if power.ability.when == "level-up":
            fired = not table.kept and len(seat.stacks) == MAX_ROOMS and any(stack.new for stack in seat.stacks)
        else:
            fired = bool(own and own.new) if "built" in power.ability.when else not table.kept
        if fired and not power.ability.declared and not any(power.is_same(other) for other in table.resolved):
            granted.append((power, effect))
    return [(power, effect) for power, effect in granted if any_moment or effect.phase == phase]


def fitting_offers(view: View, card: Card, stack: Stack | None) -> dict[str, list[tuple[Power, ExtraBuild]]]:
    """The offers by how well they fit this build, the best first."""
    found: dict[str, list[tuple[Power, ExtraBuild]]] = {"yes": [], "unknown": [], "room-only": [], "same-stack": []}
    if not view.seat.built and view.table.turn.phase in (None, "build"):
        return found
    for power, effect in offers(view):
        fit = is_such(card, effect.type, effect.advanced) if card.kind == effect.kind else False
        if stack is None and not effect.new_slot:
            continue
        if effect.phase == "build" and stack and (stack.new or (stack.miniboss and stack.miniboss.new)):
            found["same-stack"].append((power, effect))
        elif fit is not False:
            found["yes" if fit else "unknown"].append((power, effect))
        elif card.kind == "miniboss" and effect.type is None and not effect.advanced:
            found["room-only"].append((power, effect))
    return found


def _read_extra_build(facts: Facts, view: View, card: Card, stack: Stack | None) -> None:
    found = fitting_offers(view, card, stack)
    extra = facts.values["extra"] = next((how for how in found if found[how]), "none")
    granting = [power for power, _ in found.get(extra, [])]
    facts.cards["extra"] = witnesses(granting)
    facts.cards["conditional"] = witnesses(p for p in granting if p.ability.when not in ("built", "cast"))
    facts.cards["idle"] = witnesses(power for power, _ in effects(view.showing, ExtraBuild))
    facts.words["extra_kind"] = _kinds([effect for _, effect in found["unknown"]])
