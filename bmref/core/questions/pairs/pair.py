"""All that two cards do to each other, or one relation between them."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.effects import IgnoreText, Skip
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs import aiming, blocking, building, cancelling, dealing, saving, setting_off, showing
from bmref.core.questions.pairs.bearing import bearings
from bmref.core.questions.pairs.meeting import Meeting
from bmref.core.questions.pairs.roles import Role, roles_of
from bmref.core.questions.pairs.scene import NoScene, may_use
from bmref.core.questions.pairs.values import UNSAID, Finding, Pair, Piece, Relation, Setting
from bmref.core.table.line import line_name
from bmref.core.words import count

# For each relation, in the order of an answer: whether a player might expect it of two roles, and its scene.
RELATIONS: dict[Relation, tuple[Callable[[Role, Role], bool], Callable[[Meeting], Finding]]] = {
    "cancel": (cancelling.expects, cancelling.cancels),
    "block": (blocking.expects, blocking.blocks),
    "save": (saving.expects, saving.saves),
    "damage": (dealing.expects, dealing.changes),
    "treasure": (showing.expects, showing.changes),
    "trigger": (setting_off.expects, setting_off.sets_off),
    "target": (aiming.expects, aiming.aimed_at),
    "build-on": (building.expects_on, building.built_on),
    "build-beside": (building.expects_beside, building.built_beside),
}
_QUESTIONS: dict[Relation, str] = {
    "cancel": "cancels", "block": "blocks", "save": "saves a Hero from", "damage": "changes the damage of",
    "treasure": "changes the treasure of", "trigger": "is set off by", "target": "may be used on",
    "build-on": "may be built on", "build-beside": "may be built next to",
}  # fmt: skip


def _matched(actor: Piece, other: Piece) -> list[tuple[Role, Role]]:
    """Each role of the one with each of the other, but for the other's levels that are still hidden."""
    others = [role for role in roles_of(other) if not role.hidden]
    return [(mine, theirs) for mine in roles_of(actor) for theirs in others]


def work_out(meeting: Meeting) -> Finding | None:
    """None if no scene shows it."""
    phase, users = meeting.setting.phase, [role for role in (meeting.actor, meeting.other) if role.ability.declared]
    if phase and meeting.relation not in ("target", "cancel") and any(phase not in role.phases for role in users):
        return None
    try:
        return _too_low(meeting) if meeting.actor.hidden else RELATIONS[meeting.relation][1](meeting)
    except (NoScene, BadInput):  # an owner's card may make a scene that the oracle cannot take
        return None


def _too_low(meeting: Meeting) -> Finding:
    """The miniboss would do it at a higher level than it was given with."""
    actor = meeting.actor
    grown = replace(actor, piece=replace(actor.piece, level=None))
    would = RELATIONS[meeting.relation][1](replace(meeting, actor=grown))
    if would.verdict != "yes":
        return would
    name = line_name(actor.card)
    shown = may_use(meeting.records, actor, f"{name}@{actor.ability.level}", f"room + {name}@{actor.piece.level}", None)
    text = f"not at {LEVELS[actor.piece.level or 1]}. {would.text.removesuffix('.')}, but that level is not showing yet"
    return meeting.found(False, text, shown, "miniboss-cumulative")


def _listed(worked: list[tuple[Meeting, Finding]]) -> list[Finding]:
    """A no is left out where another ability of the same card gives a yes. A hidden level comes last of all."""
    shown = [pair for pair in worked if not pair[0].actor.hidden] or worked
    agreeing = [meeting.other.name for meeting, finding in shown if finding.verdict != "no"]
    kept = [f for meeting, f in shown if f.verdict != "no" or meeting.other.name not in agreeing]
    return list({finding.text: finding for finding in kept}.values())


def relate(
    records: Records, relation: Relation, actor: Piece, other: Piece, setting: Setting = UNSAID
) -> Finding | None:
    """One relation in one direction, with a no even where nobody would expect a yes. None if it cannot be told."""
    every = [Meeting(records, relation, mine, theirs, setting) for mine, theirs in _matched(actor, other)]
    expected = [meeting for meeting in every if RELATIONS[relation][0](meeting.actor, meeting.other)]
    # A level that was named is the power that is meant, if it bears on the question.
    expected = [m for m in expected if actor.level and m.actor.ability.level == actor.level] or expected
    expected = [m for m in expected if other.level and m.other.ability.level == other.level] or expected
    tried = expected or [m for m in every if not m.actor.hidden and (not m.actor.bare or len(roles_of(actor)) == 1)]
    if relation.startswith("build-"):
        tried = every[:1]
    results = [(meeting, work_out(meeting)) for meeting in tried]
    found = _listed([(meeting, finding) for meeting, finding in results if finding])
    if {"yes", "no"} <= {finding.verdict for finding in found}:
        return None  # it depends on which of the other card's abilities is meant
    for verdict in ("yes", "unclear"):
        if finding := next((finding for finding in found if finding.verdict == verdict), None):
            return finding
    # What moves cards, skips rooms or ignores text may matter in a way that no scene shows.
    # Only a miniboss's named level is meant.
    movers = [m.actor for m in tried if m.actor.meddles or m.actor.has(Skip, IgnoreText)]
    meant = [role for role in movers if role.ability.level in (None, actor.level)]
    answered = [meeting.actor for meeting, finding in results if finding]
    unsure = len(answered) < len(results) if expected else any(role not in answered for role in meant)
    unread = [*_unknown(actor), *([] if relation in ("cancel", "target") else _unknown(other))]
    unknown = bool(unread) and not relation.startswith("build-")
    return found[0] if found and not unsure and not unknown else None


def _unknown(piece: Piece) -> Iterator[str]:
    card = piece.card.at_level(piece.level or 3)
    if card.unsourced_ability:
        known = "is not known" if not card.printed else "is not modelled: `bmref effects` says how to teach it"
        yield f"What {card.label} does {known}."
    for ability in card.abilities:
        role = Role(piece, ability)
        if not ability.does and not role.hidden and piece.side in (None, ability.side):
            name = role.name[:1].upper() + role.name[1:]
            yield f"{name} is not modelled, so read it: {ability.sentence}"


def pair_of(records: Records, first: Piece, second: Piece, setting: Setting = UNSAID) -> Pair:
    findings: list[Finding] = []
    ids, names = (first.card.id, second.card.id), f"{first.card.label} and {second.card.label}"
    is_copy = first.card == second.card
    if is_copy and first.card.copies == 1:
        return Pair(ids, f"{names}: the game has only one copy, so neither card changes the other", (), (), ())
    gaps = [*_unknown(first), *_unknown(second)]
    both_ways = [(first, second)] if first == second else [(first, second), (second, first)]
    pieces = [(actor, replace(other, second=is_copy)) for actor, other in both_ways]
    ways = [(actor, other, _matched(actor, other)) for actor, other in pieces]
    for relation, (expects, _) in RELATIONS.items():
        for actor, other, roles in ways:
            expected = [
                Meeting(records, relation, mine, theirs, setting) for mine, theirs in roles if expects(mine, theirs)
            ]
            results = [(meeting, work_out(meeting)) for meeting in expected]
            findings += _listed([(meeting, finding) for meeting, finding in results if finding])
            findings += [boost for meeting, finding in results if finding for boost in dealing.boosts(meeting, finding)]
            if results and not any(finding for _, finding in results):
                question = f"{actor.card.label} {_QUESTIONS[relation]} {Role(other).label}"
                gaps.append(f"bmref cannot work out whether {question}.")
    findings = list({finding.text: finding for finding in findings}.values())
    links = [link for actor, other in pieces for link in bearings(roles_of(actor), roles_of(other), findings)]
    rulings = [ruling for ruling in first.card.rulings if second.card.id in ruling.cards and not is_copy]
    if findings:
        gist = count(len(findings), "finding")
    elif links:
        gist = "one can matter to the other"
    elif gaps:
        gist = "it is unclear whether one changes the other"
    else:
        gist = "see the published ruling" if rulings else "neither card changes the other"
    return Pair(ids, f"{names}: {gist}", tuple(findings), tuple(dict.fromkeys([*links, *gaps])), tuple(rulings))
