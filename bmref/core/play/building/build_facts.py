"""Reads one place into the facts that the rows of messages/build.py test."""

from bmref.core.cards.card import Card
from bmref.core.cards.effects import AddTreasure, Bar, ExtraBuild, Rooms, StartLevel, WaiveMatch
from bmref.core.play.dungeon.rooms import describe, is_such
from bmref.core.play.dungeon.treasure import room_icons
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.table.effect import Effect
from bmref.core.table.game import PHASE_NAMES
from bmref.core.table.moves import At
from bmref.core.table.seat import MAX_ROOMS, Stack
from bmref.core.verdicts.findings import Facts, Words, phrase, witnesses, yes_no
from bmref.core.verdicts.messages.windows import asked_windows
from bmref.core.words import listing


def read_place(view: View, card: Card, at: At | None) -> Facts:
    """With no `at`, no dungeon was given."""
    seat = view.seat
    stack = seat.stack(at) if isinstance(at, int) else None
    phase = view.table.moment.phase or "build"
    facts = Facts(
        values={
            "card": card.kind,
            "advanced": yes_no(card.advanced) if card.kind == "room" else "no",
            "place": "slot" if stack else "new" if at else "none",
            "phase": phase if phase in ("setup", "build") else "other",
            "built": yes_no(seat.built),
            "placed": yes_no(any(other.hidden for other in seat.stacks)),
            "rooms": "full" if len(seat.stacks) >= MAX_ROOMS + _sixth(view) else "some" if seat.stacks else "none",
            "blank": yes_no(any(other.deactivated for other in seat.stacks)),
            "host": state(stack),
            "hosting": yes_no(bool(stack and stack.miniboss)),
            "coins": "none" if seat.coins == 0 else "some",
        },
        words={"card": card.label, "slot": str(at), "phase": PHASE_NAMES[phase], "state": state(stack)},
        cards={
            "hosting": _minibosses([stack] if stack else []),
            "head_start": witnesses(effect for effect, _ in view.in_force(StartLevel)),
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
    own = [Effect(card, ability, view.index, view.index) for ability in card.abilities]
    waivers = [effect for effect, verb in with_verb(own, WaiveMatch) if verb.to == "itself"]
    for effect, verb in view.in_force(WaiveMatch):
        if verb.to == "all" or (verb.to == "here" and stack and effect.room == stack.identity):
            waivers.append(effect)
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
        adding = with_verb(host.effects, AddTreasure)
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
        Effect(stack.under.card, ability, view.index, view.index, stack.under.identity, stack.identity)
        for stack in seat.stacks
        if stack.under
        for ability in stack.under.card.abilities
        if ability.ongoing
    ]

    def bars(among: list[Effect], *answers: bool | None) -> list[tuple[Effect, Bar]]:
        return [
            (effect, bar)
            for effect, bar in with_verb(among, Bar)
            if card.kind == "room"
            and is_such(card, bar.type, bar.advanced) in answers
            and ((bar.where == "neighbours" and effect.room in around) or (bar.where == "here" and effect.room == host))
        ]

    found = {"yes": bars(view.effects, True), "unknown": bars(view.effects, None), "covered": bars(covered, True, None)}
    worst = next((how for how in found if found[how]), "no")
    banning = [effect for effect, bar in with_verb(view.table.resolved, Bar) if bar.where == "every-dungeon"]
    own = [effect for effect in (*view.effects, *view.table.resolved) if effect.user == view.index]
    banning += [effect for effect, bar in with_verb(own, Bar) if bar.where == "your-dungeon"]
    banning += [effect for effect, hero in _new_in_town(view) if set(hero.treasure or ()) & set(card.treasure or ())]
    facts.values.update(barred=worst, banned=yes_no(banning))
    facts.cards.update(barred=witnesses(effect for effect, _ in found.get(worst, [])), banned=witnesses(banning))
    facts.words["barred_kind"] = _kinds([bar for _, bar in found["unknown"]])


def _new_in_town(view: View) -> list[tuple[Effect, Card]]:
    """The bans that Heroes have brought to town this turn, each with its Hero."""
    return [
        (Effect(hero.item, ability, view.index, None), hero.card)
        for _, hero in view.table.waiting_heroes()
        if hero.new and hero.item
        for ability in hero.item.abilities
        if any(isinstance(verb, Bar) and verb.like_hero for verb in ability.does)
    ]


def _sixth(view: View) -> bool:
    return any(verb.temporary for _, verb in offers(view))


def _kinds(wanted: list[Bar] | list[ExtraBuild]) -> str:
    return listing((describe(Rooms(type=verb.type, advanced=verb.advanced)) for verb in wanted), "or")


def offers(view: View) -> list[tuple[Effect, ExtraBuild]]:
    """The extra builds that cards grant at this moment. A table that keeps no phase allows any of this turn's."""
    table, seat = view.table, view.seat
    phase = table.moment.phase or "build"
    any_moment = table.kept and table.moment.phase is None
    # A Spell builds at once, so only in a moment when it can be cast.
    may_cast = all(window.open for window in asked_windows(table.moment))
    granted = [
        (effect, verb)
        for effect, verb in with_verb(table.resolved, ExtraBuild)
        if (effect.opponent if verb.who == "opponent" else effect.user) == view.index
        and not effect.spent
        and (may_cast or effect.card.kind != "spell")
    ]
    for effect, verb in with_verb(view.showing, ExtraBuild):
        own = seat.holding(effect.room)
        if effect.ability.when == "level-up":
            fired = not table.kept and len(seat.stacks) == MAX_ROOMS and any(stack.new for stack in seat.stacks)
        else:
            fired = bool(own and own.new) if "built" in effect.ability.when else not table.kept
        if fired and not effect.ability.declared and not any(effect.is_same(other) for other in table.resolved):
            granted.append((effect, verb))
    return [(effect, verb) for effect, verb in granted if any_moment or verb.phase == phase]


def fitting_offers(view: View, card: Card, stack: Stack | None) -> dict[str, list[tuple[Effect, ExtraBuild]]]:
    """The offers by how well they fit this build, the best first."""
    found: dict[str, list[tuple[Effect, ExtraBuild]]] = {"yes": [], "unknown": [], "room-only": [], "same-stack": []}
    if not view.seat.built and view.table.moment.phase in (None, "build"):
        return found
    for effect, verb in offers(view):
        fit = is_such(card, verb.type, verb.advanced) if card.kind == verb.kind else False
        if stack is None and not verb.new_slot:
            fit = False
        if fit is False and _was_granted(view, effect, verb):
            fit = True
        elif stack is None and not verb.new_slot:
            continue
        if verb.phase == "build" and stack and (stack.new or (stack.miniboss and stack.miniboss.new)):
            found["same-stack"].append((effect, verb))
        elif fit is not False:
            found["yes" if fit else "unknown"].append((effect, verb))
        elif card.kind == "miniboss" and verb.type is None and not verb.advanced:
            found["room-only"].append((effect, verb))
    return found


def _was_granted(view: View, effect: Effect, verb: ExtraBuild) -> bool:
    """The build that has been made could have been this granted one, which leaves the usual one."""
    if not (view.table.kept and view.seat.built):
        return False
    for stack in view.seat.stacks:
        miniboss = stack.miniboss
        if verb.kind == "miniboss":
            made = miniboss if miniboss and (miniboss.new or miniboss.face_down) else None
            if made and (verb.phase == "build" or made.identity >= effect.since):
                return True
        elif (stack.new or stack.face_down) and (verb.phase == "build" or stack.identity >= effect.since):
            could_lie_there = verb.new_slot or len(stack.rooms) > 1
            if could_lie_there and is_such(stack.top, verb.type, verb.advanced):
                return True
    return False


def _read_extra_build(facts: Facts, view: View, card: Card, stack: Stack | None) -> None:
    found = fitting_offers(view, card, stack)
    extra = facts.values["extra"] = next((how for how in found if found[how]), "none")
    granting = [effect for effect, _ in found.get(extra, [])]
    facts.cards["extra"] = witnesses(granting)
    facts.cards["conditional"] = witnesses(
        p for p in granting if p.ability.when not in ("built", "cast") and not view.table.kept
    )
    facts.cards["idle"] = witnesses(effect for effect, _ in with_verb(view.showing, ExtraBuild))
    facts.words["extra_kind"] = _kinds([verb for _, verb in found["unknown"]])
