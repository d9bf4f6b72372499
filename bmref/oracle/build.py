"""Can this room or miniboss be built here?"""

from collections.abc import Iterator
from itertools import product

from bmref.model import extend
from bmref.model.ability import Reach
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.oracle.build_checks import BUILD
from bmref.oracle.build_facts import read_place
from bmref.oracle.checks import Reading, Words, run
from bmref.oracle.force import Power, can_be_in_force, in_force, in_play, not_modelled, showing, unmodelled
from bmref.oracle.include import belongs
from bmref.oracle.table import Game, Turn
from bmref.oracle.verdict import At, BoardVerdict, Finding, decide, relies_on, survey, unread

_NOT_BUILT = {
    "spell": ("spell-phases", "a Spell: it is cast, not built. Ask with `bmref can cast`"),
    "boss": ("boss-not-room", "a Boss: it stands at the end of a dungeon and is never built"),
    "hero": ("build-positions", "a Hero: only rooms and minibosses are built"),
    "item": ("item-attach", "an Item: it attaches to a Hero and is never built"),
}


def can_build(card: Card, dungeon: Dungeon | None, at: At | None, turn: Turn, game: Game) -> BoardVerdict:
    deck = [finding for finding in belongs(card, game) if finding.status != "yes"]
    if dungeon is None or at is not None:
        return extend(decide([*deck, *_place(card, dungeon or Dungeon(), at, turn)]), BoardVerdict)
    places: list[At] = ["new", *dungeon.slots]
    return survey({place: decide([*deck, *_place(card, dungeon, place, turn)]) for place in places})


def _place(card: Card, dungeon: Dungeon, at: At | None, turn: Turn) -> Iterator[Finding]:
    if card.kind in _NOT_BUILT:
        rule, why = _NOT_BUILT[card.kind]
        yield Finding("never", rule, f"{card.label} is {why}.", card.id)
        return
    reading = read_place(card, dungeon, at, turn)
    findings = list(run(BUILD, reading))
    yield from findings
    powers = in_force(dungeon, turn.spells)
    yield from (not_modelled(power, dungeon) for power in _could_change(unmodelled(powers, "build"), reading))
    yield from unread([card, *in_play(dungeon), *turn.spells])
    yield from _doubts(card, dungeon, at, reading)
    for power in powers:
        if any(finding.card == power.card.id for finding in findings):
            yield from relies_on(power.card, "ability")
    if any(f.status == "no" and f.rule in ("build-one", "build-face-down") for f in findings):
        yield from _unused(dungeon)


def _doubts(card: Card, dungeon: Dungeon, at: At | None, reading: Reading) -> Iterator[Finding]:
    matched = reading.facts["advanced"] != "no" and reading.facts["match"] in ("yes", "no", "unknown")
    typed = any(e.what in ("monster", "trap") for p in showing(dungeon) for e in p.ability.bends if e.does == "bar")
    yield from relies_on(card, "advanced", *["treasure"] * matched, *["room_type"] * typed)
    if matched and isinstance(at, int) and dungeon.stack(at).treasure is None:
        yield from relies_on(dungeon.stack(at).top, "treasure")


def _unused(dungeon: Dungeon) -> Iterator[Finding]:
    """Abilities in view that could grant another build."""
    for power in showing(dungeon):
        ability = power.ability
        if "build" in ability.affects and not (ability.duration or can_be_in_force(power.card, ability)):
            yield Finding("warning", "build-one", f"Counted as unused: {power.quote}", power.card.id)


def _could_change(powers: list[Power], reading: Reading) -> list[Power]:
    """An unmodelled ability counts only where the verdict turns on a fact within its reach."""
    ways = {reach: _alternatives(reach, reading) for reach in {power.ability.leaves_open for power in powers}}
    outcomes = {
        _outcome(reading.facts | {fact: value for way in choice for fact, value in way.items()})
        for choice in product(*([{}, *alternatives] for alternatives in ways.values()))
    }
    return [p for p in powers if not p.ability.leaves_open or (len(outcomes) > 1 and ways[p.ability.leaves_open])]


def _outcome(facts: Words) -> str:
    statuses = {check.status for check in BUILD if check.holds(facts)}
    return "no" if "no" in statuses else "unclear" if statuses & {"judge", "depends"} else "yes"


def _alternatives(reach: Reach | None, reading: Reading) -> list[Words]:
    """The ways in which an ability of this reach might have changed the facts."""
    facts = reading.facts
    helped = facts["match"] == "waived" or reading.cards["granted"]
    on_room = facts["host"] == "active"
    unbarred = [{"barred": "no"}] if facts["barred"] != "no" else []
    ways: dict[Reach | None, list[Words]] = {
        "deactivation": [
            *([{"host": "deactivated"}] if on_room else []),
            *([{"beside": "deactivated"}] if facts["beside"] == "active" else []),
            *unbarred,
        ],
        "room-text": [*unbarred, *([{"match": "no"}] if on_room and helped else [])],
        "more-treasure": [{"match": "yes"}] if on_room else [],
        "less-treasure": [{"match": "no"}] if on_room and facts["match"] != "waived" else [],
        # The dungeon may be an opponent's, where only a face-up room will do.
        "room-building": [{"phase": "other"}] if facts["card"] == "room" and facts["place"] == "new" else [],
    }
    return ways.get(reach, [])
