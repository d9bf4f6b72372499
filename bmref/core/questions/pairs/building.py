"""May the actor be built on the other card, or beside it?"""

from bmref.core.cards.card import icons
from bmref.core.questions.pairs.granting import bars_of
from bmref.core.questions.pairs.meeting import Meeting, objection, refused
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.scene import NoScene, Shown, may_build
from bmref.core.questions.pairs.values import Finding
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing


def _are_built(actor: Role, other: Role) -> bool:
    return actor.bare and other.bare and actor.in_room and other.in_room


def expects_on(actor: Role, other: Role) -> bool:
    """That one ordinary room may cover another says nothing."""
    plain = actor.card.advanced is False and other.card.advanced is False and not bars_of(other, "here")
    return _are_built(actor, other) and not plain


def expects_beside(actor: Role, other: Role) -> bool:
    if not _are_built(actor, other):
        return False
    if actor.card.kind == "miniboss":
        return other.card.kind == "miniboss"
    like_one_barred = any(bar.type == other.card.room_type for bar in bars_of(actor, "neighbours"))
    return bool(bars_of(other, "neighbours")) or like_one_barred


def _lying(role: Role) -> str:
    """A miniboss lies on a room with no treasure, so that only what it gives counts."""
    name = line_name(role.card)
    if role.card.kind == "room":
        return name
    return f"room (treasure: none) + {name}" + (f"@{role.piece.level}" if role.piece.level else "")


def built_on(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    if not _are_built(actor, other):
        raise NoScene
    line, place, needs_match = _lying(other), other.label, ""
    shown = may_build(meeting.records, line_name(actor.card), line)
    if shown.answer.cause == "depends":
        return _open(meeting, shown, f"on {other.label}")
    if other.card.kind == "miniboss":
        place = f"the room that has {other.label}"
        if actor.card.advanced and actor.card.treasure and refused(shown):
            line = line.replace("none", actor.card.treasure[0], 1)
            shown = may_build(meeting.records, line_name(actor.card), line)
            needs_match = f", if that room has {listing(dict.fromkeys(actor.card.treasure), 'or')} treasure"
    yes = _is_allowed(shown)
    text = f"{actor.label} {'may' if yes else 'cannot'} be built on {place}{needs_match or _why(meeting, shown, yes)}"
    return meeting.found(yes, text, shown, objection(shown, "build-positions"))


def _open(meeting: Meeting, shown: Shown[Verdict], where: str) -> Finding:
    """It turns on a value that no source gives."""
    actor, other, answer = meeting.actor, meeting.other, shown.answer
    topic = answer.headline[:1].lower() + answer.headline[1:]
    text = f"Whether {actor.label} may be built {where} {topic.replace('slot 1', 'that room')}."
    rule = objection(shown, "build-positions")
    return Finding(meeting.relation, actor.card.id, other.card.id, "unclear", text, shown.command, rule, answer.reasons)


def _is_allowed(shown: Shown[Verdict]) -> bool:
    return not refused(shown) and shown.answer.lean != "no"


def _why(meeting: Meeting, shown: Shown[Verdict], yes: bool) -> str:
    actor, other = meeting.actor.card, meeting.other.card
    cited = [reason.text for reason in shown.answer.reasons if reason.card and not reason.aside]
    if actor.advanced and other.kind == "room" and not cited:
        shared = [icon for icon in dict.fromkeys(actor.treasure or ()) if icon in (other.treasure or ())]
        if yes:
            return f": both have {listing(shared)} treasure"
        have = f"{actor.label} has {icons(actor.treasure)}; {other.label} has {icons(other.treasure)}"
        return f": an Advanced room must share a treasure with it ({have})"
    return _because(shown)


def _because(shown: Shown[Verdict]) -> str:
    told = [reason for reason in shown.answer.reasons if not reason.aside]
    reason = next((reason for reason in told if reason.card), told[0])
    return f". {reason.text.removesuffix('.')}"


def built_beside(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    if not _are_built(actor, other):
        raise NoScene
    host = f"{actor.card.treasure[0]} room" if actor.card.advanced and actor.card.treasure else "room"
    lying = _lying(other).replace(" (treasure: none)", "")
    shown = may_build(meeting.records, line_name(actor.card), f"{host}, {lying}")
    if shown.answer.cause == "depends":
        return _open(meeting, shown, f"next to {other.label}")
    yes = _is_allowed(shown)
    text = f"{actor.label} {'may' if yes else 'cannot'} be built next to {other.label}"
    if yes:
        return meeting.found(yes, text, shown, "build-positions")
    why = ": no miniboss may be built beside another" if actor.card.kind == other.card.kind == "miniboss" else ""
    return meeting.found(yes, text + (why or _because(shown)), shown, objection(shown, "build-positions"))
