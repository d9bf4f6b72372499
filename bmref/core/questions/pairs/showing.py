"""Does the actor change the treasure that the other card shows?"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import icons
from bmref.core.cards.effects import TREASURES, Treasure
from bmref.core.questions.pairs.meeting import Meeting, placed, played, refused
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.scene import NoScene, Scene, Shown, Slot
from bmref.core.questions.pairs.staging import bring, seat, stage
from bmref.core.questions.pairs.values import Finding

if TYPE_CHECKING:
    from bmref.core.play.heroes.bait import Bait

NO_TREASURE = "(treasure: none)"


def expects(actor: Role, other: Role) -> bool:
    if actor.on_hero:
        return False  # bait is over before a Hero's text works
    if other.bare and other.card.kind == "boss":
        reaches_all = actor.has(verbs.DoubleTreasure, verbs.HideTreasure)
        return reaches_all and not actor.ability.level and actor.card.kind != "boss"
    if other.bare and other.card.kind == "room":
        deactivates = actor.has(verbs.Deactivate) and "build" in actor.phases
        return deactivates or (actor.changes_treasure and actor.reaches_others)
    if not other.changes_treasure or actor.rooms.where == "here":
        return False
    adds = other.card.kind == "miniboss" or (other.card.kind == "spell" and other.has(verbs.AddTreasure))
    return adds and actor.has(verbs.SetTreasure, verbs.DoubleTreasure)


def showing(shown: "Shown[Bait]") -> tuple[Treasure, ...]:
    """The icons of the first dungeon."""
    played(shown)
    totals = shown.answer.totals[0]
    if None in totals.values():
        raise NoScene
    return tuple(icon for icon in TREASURES for _ in range(totals[icon] or 0))


def count_only(scene: Scene, subject: Slot | None) -> None:
    """Every other room, and a boss that is not the subject, is given no treasure."""
    for slot in scene.slots:
        if slot is not subject:
            slot.marks.append(NO_TREASURE)
    scene.boss_marks = "" if subject is None else f" {NO_TREASURE}"


def changes(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    gains_as_whole = any(getattr(effect, "to", None) == "boss" for effect in actor.does)
    if actor.on_hero or gains_as_whole or not (other.in_room or other.card.kind == "boss" or expects(actor, other)):
        raise NoScene
    if actor.meddles and not expects(actor, other):
        raise NoScene
    if not (other.bare or other.changes_treasure) or (other.bare and other.card.kind == "miniboss"):
        raise NoScene
    if actor.card.kind == other.card.kind == "boss" and actor.has(verbs.DoubleTreasure):
        return meeting.ruled_out(
            f"{actor.name} does not change the treasure of {other.label}: a boss is not a room", "boss-not-room"
        )
    if other.card.kind == "boss":
        seat(scene, other)
        slot = scene.add(Slot())
    else:
        slot = stage(scene, other, verbs.Rooms(treasure="mage"))
    bring(scene, actor, slot, meeting.setting)
    scene.put_last(actor)
    count_only(scene, None if other.card.kind == "boss" else slot)
    if other.card.kind == "boss" and (actor.has(verbs.AddTreasure, verbs.SetTreasure) or not other.bare):
        raise NoScene
    shown = scene.bait()
    if refused(shown) and expects(actor, other) and (why := meeting.why_not(actor.rooms)):
        return meeting.found(
            False, f"{actor.name} does not change the treasure of {other.label}{why}", shown, "room-anatomy"
        )
    before, after = showing(scene.bait(actor)), showing(shown)
    if before != after and not expects(actor, other):
        raise NoScene
    if not other.bare:
        return _of_ability(meeting, scene, shown, len(before), len(after))
    if before == after:
        why = ": a boss is not a room" if other.card.kind == "boss" else meeting.why_not(actor.rooms)
        why = why if actor.changes_treasure or expects(actor, other) else ""
        if expects(actor, other) and not (why or meeting.setting.place):
            raise NoScene
        text = f"{actor.name} does not change the treasure of {other.label}{why}"
    elif any(effect.picked for effect in actor.each(verbs.AddTreasure)):
        text = f"{actor.name} gives {other.label} one more icon, of a type that its user picks"
    elif actor.has(verbs.HideTreasure):
        text = f"{actor.name} makes Heroes disregard the treasure of {other.label}, if its user names that type"
    elif actor.has(verbs.Deactivate):
        text = f"{actor.way} leaves {other.label} with no treasure for the turn, by deactivating it before bait"
    else:
        text = f"{actor.name} changes the treasure of {other.label} from {icons(before)} to {icons(after)}"
        text += placed(actor, "it")
    rule = (
        "boss-not-room"
        if other.card.kind == "boss"
        else "deactivate-blank"
        if actor.has(verbs.Deactivate)
        else "bait-count"
    )
    finding = meeting.found(before != after, text, shown, rule)
    change = (len(after) > len(before)) - (len(after) < len(before))
    return replace(finding, before=len(before), number=len(after), change=change)


def _of_ability(meeting: Meeting, scene: Scene, shown: "Shown[Bait]", before: int, after: int) -> Finding:
    """The icons that it gives a room, with the actor and without."""
    actor, other = meeting.actor, meeting.other
    before -= len(showing(scene.bait(actor, other)))
    after -= len(showing(scene.bait(other)))
    verb = "does not change" if before == after else "changes"
    text = f"{actor.name} {verb} the treasure that {other.name} adds to {'its' if other.in_room else 'a'} room"
    if before != after and other.ability.declared:
        text += ", if it resolves second. An icon that is added afterwards stays"
    return meeting.found(before != after, text, shown, "miniboss-grants-text" if other.in_room else "bait-count")
