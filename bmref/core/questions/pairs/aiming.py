"""May the actor be cast or used on the other card?"""

from bmref.core.cards import effects as verbs
from bmref.core.cards.effects import Rooms
from bmref.core.questions.pairs.cancelling import cancels
from bmref.core.questions.pairs.granting import expects_grant, grant_of, lets_build, promotes
from bmref.core.questions.pairs.meeting import Meeting, objection, refused
from bmref.core.questions.pairs.roles import ANY_ROOM, Role, misfit
from bmref.core.questions.pairs.scene import Cue, NoScene, Scene, Shown, Slot, may_use
from bmref.core.questions.pairs.staging import bring, seat, stage
from bmref.core.questions.pairs.taking import expects_recovery, expects_taking, recovers, takes
from bmref.core.questions.pairs.values import Finding, Setting
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Verdict


def picks_in_town(role: Role) -> bool:
    from_town = any(verb.source == "town" for verb in role.each(verbs.TakeHero))
    return from_town or role.ability.hero == "town"


def _picks_hero(role: Role) -> bool:
    """In town or on its way. A Hero's own ability is about that Hero alone."""
    is_living = role.has(verbs.Hurt) or not role.has(verbs.TakeHero)
    on_its_way = role.ability.hero is not None and role.ability.declared and is_living and not role.changes_own_damage
    return not role.on_hero and (on_its_way or picks_in_town(role))


def _shields(role: Role) -> bool:
    return any(isinstance(e, verbs.Forbid) and e.what == "spells-on-it" for a in role.card.abilities for e in a.does)


def expects(actor: Role, other: Role) -> bool:
    target, kind = actor.ability.target, other.card.kind
    if not other.bare or "turn-ends" in actor.events or actor.has(verbs.SetOff):
        return False
    if expects_grant(actor, other) or expects_taking(actor, other) or expects_recovery(actor, other):
        return True
    if kind == "room":
        return actor.given_up is not None or (target is not None and not (target.miniboss or target.stacked))
    if kind == "miniboss" and actor.has(verbs.FreePromotion):
        return True
    if kind == "miniboss":
        return target is not None and (target.miniboss or (actor.has(verbs.Destroy) and target.advanced is None))
    if kind == "boss":
        return target is not None and actor.ability.declared and actor.has(verbs.Deactivate, verbs.Silence)
    return _picks_hero(actor) and (kind == "hero" or (_shields(other) and not picks_in_town(actor)))


def _cannot_be_meant(meeting: Meeting) -> str:
    """Why the actor takes no such card, or none in that player's dungeon."""
    actor, kind, whose = meeting.actor, meeting.other.card.kind, meeting.setting.whose
    takes_rooms, takes_heroes = bool(actor.ability.target or actor.given_up), _picks_hero(actor)
    if takes_rooms and not takes_heroes and kind in ("spell", "hero") and not actor.has(verbs.Kill):
        return "it takes a room"
    may_be_price = actor.ability.hero == "here" or actor.ability.pays.discards or actor.ability.pays.spells
    if takes_heroes and not (takes_rooms or may_be_price) and kind not in ("hero", "item"):
        return "it takes a Hero"
    is_aimed = takes_rooms or (takes_heroes and not picks_in_town(actor))
    if whose == "own" and actor.ability.aim == "opponents" and is_aimed:
        return "it is for an opponent's dungeon only"
    if whose == "opponents" and actor.ability.hero == "here" and kind in ("hero", "item"):
        return "it reaches only a Hero in its own room"
    if whose == "opponents" and actor.given_up and kind == "room":
        return "its price is a room of its user's own"
    return ""


def aimed_at(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    if not other.bare:
        raise NoScene
    if actor.has(verbs.Cancel) and (other.card.kind == "spell" or actor.card.kind != "miniboss"):
        return cancels(meeting)
    if expects_taking(actor, other):
        return takes(meeting)
    if actor.has(verbs.Recover) and other.card.kind in ("room", "spell", "miniboss"):
        return recovers(meeting)
    if why := _cannot_be_meant(meeting):
        return meeting.ruled_out(
            f"{actor.name} cannot be {actor.used} on {other.label}: {why}",
            "spell-anatomy" if actor.card.kind == "spell" else "ability-activated",
        )
    if grant_of(actor) or expects_grant(actor, other):
        return lets_build(meeting)
    if actor.has(verbs.FreePromotion) and other.card.kind == "miniboss":
        return promotes(meeting)
    if other.on_hero:
        return _at_hero(meeting)
    if other.card.kind == "spell":
        raise NoScene
    if other.card.kind == "boss":
        return _at_boss(meeting)
    return _at_room(meeting)


def _at_room(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    rooms = actor.ability.target or actor.given_up
    if rooms is None or (other.card.kind == "miniboss" and (rooms.type or rooms.advanced is not None)):
        raise NoScene
    if other.card.kind == "room" and (rooms.stacked or (rooms.miniboss and not actor.changes_damage)):
        raise NoScene
    awaited = [trigger.event for ability in other.card.abilities for trigger in ability.triggers]
    if any(not any(event in awaited for event in verb.events) for verb in actor.each(verbs.SetOff)):
        raise NoScene  # the room has nothing to set off
    scene = meeting.scene()
    slot = stage(scene, other, rooms)
    bring(scene, actor, slot, meeting.setting)
    if not actor.ability.target:
        return _as_price(meeting, scene, slot, rooms)
    shown = _try(meeting, scene)
    is_its_room = other.card.kind == "miniboss" and not (rooms.miniboss and actor.has(verbs.TakeBack, verbs.Poach))
    whom = f"the room that has {other.label}" if is_its_room else other.label
    is_lost = is_its_room and actor.has(verbs.Destroy)
    if actor.ability.hero == "target" and not actor.has(verbs.Destroy):
        whom = f"a Hero in {whom}"
    then = f". With no room left beneath, {other.label} is discarded" if is_lost else ""
    return _told(meeting, shown, whom, meeting.why_not(rooms), then)


def _try(meeting: Meeting, scene: Scene) -> Shown[Verdict]:
    actor = meeting.actor
    if actor.ability.declared and not actor.ability.hero:
        scene.cues[0].moment = None
        return may_use(meeting.records, actor, scene.uses()[0], scene.line(), meeting.setting.phase)
    return scene.run()


def _told(meeting: Meeting, shown: Shown[Verdict], whom: str, why_not: str, then: str = "") -> Finding:
    actor, setting = meeting.actor, meeting.setting
    if not refused(shown) and shown.answer.lean != "no":
        only = {"yours": ", in its user's own dungeon only", "opponents": ", in an opponent's dungeon only"}
        where = "" if picks_in_town(actor) else only.get(actor.ability.aim, ", in any dungeon")
        if actor.ability.hero == "here":
            where = ", while that Hero is in its room"
        elif actor.ability.hero == "waiting":
            whose = {"yours": "its user's", "opponents": "an opponent's"}.get(actor.ability.aim, "any")
            where = f", while that Hero waits at {whose} entrance"
        rule = "ability-target-active-room" if meeting.other.in_room else "hero-word"
        return meeting.found(
            True, f"{actor.way} may be {actor.used} on {whom}{where}{actor.proviso}{then}", shown, rule
        )
    why_not = why_not or meeting.why_not(ANY_ROOM)
    if not why_not and not setting.phase:
        raise NoScene
    why_not = why_not or f". {shown.answer.reasons[0].text.removesuffix('.')}"
    text = f"{actor.name} cannot be {actor.used} on {whom}{why_not}"
    return meeting.found(False, text, shown, objection(shown, "room-anatomy" if meeting.other.in_room else "hero-word"))


def _as_price(meeting: Meeting, scene: Scene, slot: Slot, rooms: Rooms) -> Finding:
    actor, other = meeting.actor, meeting.other
    cue = scene.cues[0]
    if other.card.kind != "room" or meeting.setting.whose == "opponents":
        raise NoScene
    if cue.destroying:
        scene.slots.remove(cue.destroying)
        cue.destroying = slot
    shown = may_use(meeting.records, actor, scene.uses()[0], scene.line(), meeting.setting.phase)
    yes = not refused(shown)
    if not yes and not misfit(rooms, other.card):
        raise NoScene
    text = f"{actor.name} {'may' if yes else 'cannot'} destroy {other.label} as its price"
    text += ", in its user's own dungeon" if yes else meeting.why_not(rooms)
    return meeting.found(yes, text, shown, "ability-cost")


def _at_boss(meeting: Meeting) -> Finding:
    """The boss stands alone, with no room to aim at."""
    actor, scene = meeting.actor, meeting.scene()
    if not actor.ability.target:
        raise NoScene
    seat(scene, meeting.other)
    bring(scene, actor, scene.add(Slot()), Setting(None if actor.ability.aim == "yours" else "opponents"))
    scene.slots, scene.cues[0].on, scene.cues[0].moment = [], [], None
    shown = scene.bait() if actor.phases == ("build",) else scene.run()
    if not refused(shown):
        raise NoScene
    text = f"{actor.name} cannot be {actor.used} on {meeting.other.label}: it needs a room, and a boss is not one"
    return meeting.found(False, text, shown, "boss-not-room")


def _not_inside(meeting: Meeting, place: str) -> Finding:
    actor = meeting.actor
    use = line_name(actor.card) + (f"@{actor.ability.level}" if actor.ability.level else "")
    shown = may_use(meeting.records, actor, use, None, None, "before-entry")
    if not refused(shown):
        raise NoScene
    where = "in town" if place == "town" else "at an entrance"
    text = f"{actor.name} cannot be {actor.used} on a Hero {where}: it needs a Hero inside a dungeon"
    return meeting.found(False, text, shown, "entrance-not-dungeon")


def _at_hero(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    place = meeting.setting.hero_at
    if not _picks_hero(actor) or meeting.setting.phase or (picks_in_town(actor) and other.card.kind == "item"):
        raise NoScene
    if meeting.setting.slot and any(ability.has(verbs.Skip) for ability in other.card.abilities):
        raise NoScene  # it may skip that room
    if place in ("town", "entrance") and actor.ability.needs_hero_inside:
        return _not_inside(meeting, place)
    needed = "town" if picks_in_town(actor) else "entrance" if actor.ability.hero == "waiting" else "inside"
    if place not in (None, needed) and (place, actor.ability.hero) != ("entrance", "any"):
        raise NoScene
    seat(scene, other)
    whose = meeting.setting.whose
    stage(scene, actor, by_opponent=whose == "opponents" and not picks_in_town(actor))
    scene.pad_for_hero()
    for cue in scene.cues if place == "entrance" else ():
        cue.moment = None
    if picks_in_town(actor):
        if not scene.cues:
            scene.cues.append(Cue(actor, line_name(actor.card)))
        epic = ": it takes only an ordinary Hero" if other.card.epic else ""
        return _told(meeting, scene.bait(), f"{other.label} in town", epic)
    shown: Shown[Verdict] = scene.run()
    whom = other.label if other.card.kind == "hero" else f"a Hero carrying {other.label}"
    forbids = [reason for reason in shown.answer.reasons if reason.card == other.card.id and reason.card]
    why_not = f". {forbids[0].text.removesuffix('.')}" if forbids and refused(shown) else ""
    return _told(meeting, shown, whom, why_not)
