"""Does using, casting or building the other card set the actor off?"""

from typing import TYPE_CHECKING

from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.effects import HERE, Trigger
from bmref.core.questions.pairs.granting import grant_of, granted_card
from bmref.core.questions.pairs.meeting import Meeting, played, refused, such_room
from bmref.core.questions.pairs.roles import ANY_ROOM, Role, both, misfit
from bmref.core.questions.pairs.scene import BLANK_ROOM, NoScene, Scene, Shown, Slot
from bmref.core.questions.pairs.staging import SOME, act, bring, host_for, meet_conditions, seat, stage
from bmref.core.questions.pairs.values import Finding, Setting
from bmref.core.table.line import line_name

if TYPE_CHECKING:
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.unknowns.answers import Change

ITS_DESTRUCTION = Trigger("destroyed", "any", HERE)
A_MINIBOSS = Trigger("miniboss-played")


def _pays_in_cards(role: Role) -> bool:
    return bool(role.ability.pays.discards or role.ability.pays.spells)


def _brings_cards(role: Role) -> bool:
    """What it sets off turns on a third card."""
    return role.has(verbs.ExtraBuild, verbs.FreePromotion, verbs.Poach, verbs.TakeItem)


def _waits_for_something_else(actor: Role, other: Role) -> bool:
    """A use has no part in the turn's beginning or end, nor in a Hero's way unless it acts on Heroes or rooms."""
    leaves_heroes_be = not (other.ability.acts_on_dungeon or other.meddles)
    unmoved = [event.startswith("turn-") or (event.startswith("hero-") and leaves_heroes_be) for event in actor.events]
    return other.ability.declared and bool(unmoved) and all(unmoved) and bool(actor.ability.moment)


def _is_an_opponents(trigger: Trigger, other: Role) -> bool:
    """Whether the other card must be an opponent's to cause this."""
    makes_others_discard = any(verb.who != "you" for verb in other.each(verbs.Discard))
    if trigger.event == "discarded" and (trigger.by_you or makes_others_discard):
        return False
    return trigger.whose == "opponents"


def _waits_on_host(trigger: Trigger, other: Role) -> bool:
    """It waits for a death in a room with a miniboss, and any level will do."""
    return trigger.event == "hero-dies" and (trigger.rooms or ANY_ROOM).miniboss and other.ability.level == 1


def _falls_due(trigger: Trigger, other: Role) -> bool:
    """The other card makes its player destroy a room as the turn begins or ends."""
    return other.at_turns_edge and other.has(verbs.Destroy) and trigger.event in ("destroyed", "uncovered")


def _might(trigger: Trigger, other: Role) -> bool:
    """The other card causes this event, or something that a player could take for it."""
    event, on_itself = trigger.event, trigger.rooms == HERE
    if event in ("built", "uncovered") and on_itself:
        uncovers = other.destroys is not None and not other.destroys.deactivated and "uncovered" not in other.events
        return other.has(verbs.SetOff) or (event == "uncovered" and (uncovers or other.has(verbs.Lift)))
    if event == "built":
        grant = grant_of(other)
        return (other.bare and other.in_room) or (grant is not None and grant.type is not None)
    if event == "miniboss-played":
        return other.bare and other.card.kind == "miniboss"
    if event == "destroyed":
        others_too = other.destroys is not None and not (on_itself and other.destroys.where == "here")
        return (others_too and not other.rooms.deactivated) or (other.has(verbs.Deactivate) and other.ability.declared)
    if event == "cast":
        return other.ability.declared and not other.on_hero
    if event == "item-used":
        return other.ability.declared and other.card.kind == "item"
    if event == "coins-gained":
        return other.has(verbs.GainCoins) and not other.ability.ongoing
    if event == "recovered":
        return other.has(verbs.Recover) and not any(event == "discarded" for event in other.events)
    is_discarded = other.ability.when == "from-hand"
    if event == "discarded" and trigger.monster:
        return other.ability.pays.discards in ("monster", "trap") or (
            is_discarded and other.card.room_type == "monster"
        )
    if event == "discarded":
        return other.has(verbs.Discard) or ((is_discarded or _pays_in_cards(other)) and not trigger.by_you)
    return _waits_on_host(trigger, other) or (
        event == "hero-dies"
        and other.has(verbs.Kill)
        and not other.on_hero
        and not (on_itself and other.card.kind == "room" and other.rooms == HERE)
    )


def _awaited(actor: Role, other: Role) -> Trigger | None:
    if actor.has(verbs.Cancel) or (actor.on_hero and other.on_hero):
        return None
    if actor.has(verbs.StartLevel):
        return A_MINIBOSS if _might(A_MINIBOSS, other) else None
    if actor.ability.pays.destroy == HERE:
        # A player might expect a room's own "destroy this room" to pay out when another card destroys it.
        destroys_it = other.destroys not in (None, HERE) and not misfit(other.destroys or HERE, actor.card)
        return ITS_DESTRUCTION if destroys_it and not other.rooms.deactivated else None
    return next((trigger for trigger in actor.ability.triggers if _might(trigger, other)), None)


def expects(actor: Role, other: Role) -> bool:
    """Two bosses are never in one dungeon, and a Hero is in none during the Build phase."""
    trigger = _awaited(actor, other)
    if trigger is None or (actor.on_hero and "adventure" not in other.phases):
        return False
    if trigger.event == "destroyed" and trigger.rooms == HERE and misfit(other.destroys or other.rooms, actor.card):
        return False
    if actor.card.kind == other.card.kind == "miniboss" and trigger.rooms == other.rooms == HERE:
        return False  # a room has one miniboss
    if actor.card.kind == other.card.kind == "boss" and trigger.whose == "yours" and other.ability.aim == "yours":
        return False
    return _waits_on_host(trigger, other) or not other.at_turns_edge or _falls_due(trigger, other)


def sets_off(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    trigger = _awaited(actor, other)
    if (
        trigger is None
        and actor.ability.triggers
        and other.ability.declared
        and not actor.has(verbs.Cancel)
        and not _brings_cards(other)
    ):
        trigger = next((found for found in actor.ability.triggers if not found.event.startswith("hero-")), None)
    if (trigger is None or trigger.event.startswith("turn-")) and _waits_for_something_else(actor, other):
        text = f"{actor.name} is not set off by {other.name}: it works {actor.ability.moment}"
        return meeting.ruled_out(text, "room-ability-visible")
    if trigger is None or trigger.event.startswith("turn-"):
        raise NoScene
    theirs = meeting.setting.whose == "opponents" if meeting.setting.whose else _is_an_opponents(trigger, other)
    is_chosen = other.ability.target or other.destroys or other.ability.optional or other.ability.number
    is_build = other.bare or ("built" in other.events and not is_chosen)
    if actor.card.kind == other.card.kind == "boss" and other.ability.aim != "opponents":
        theirs = True
    befalls_a_room = trigger.event in ("destroyed", "uncovered") and other.has(verbs.Destroy, verbs.Lift)
    if (
        befalls_a_room
        and other.ability.aim == "opponents"
        and meeting.setting.whose == "own"
        and trigger.whose != "any"
    ):
        text = f"{actor.name} is not set off by its own player's {other.name}, which acts only on opponents' rooms"
        return meeting.ruled_out(text, "room-ability-visible")
    if _waits_on_host(trigger, other):
        return _dies_there(meeting, scene)
    if trigger.event == "built" and trigger.rooms != HERE and grant_of(other):
        return _granted(meeting, scene, trigger, theirs)
    if _falls_due(trigger, other) and not theirs:
        shown: Shown[Change] | Shown[Bait] = _destroyed(meeting, scene, trigger)
    else:
        shown = _built(meeting, scene, theirs) if is_build else _used(meeting, scene, trigger, theirs)
    if refused(shown) and not other.bare and misfit(other.destroys or other.rooms, actor.card):
        raise NoScene
    played(shown)
    if trigger is A_MINIBOSS:
        return _starts_higher(meeting, shown, theirs)
    events = _events(actor, shown)
    is_caster = trigger.event == "cast" and other.ability.aim == "opponents" and scene.opponent is not None
    if events and not (events[0].startswith(actor.card.label) or is_caster):
        raise NoScene  # it is perhaps set off: the card does not say whose rooms count
    return _told(meeting, trigger, bool(events), theirs, shown)


def _events(actor: Role, shown: "Shown[Change] | Shown[Bait]") -> list[str]:
    """The times that the oracle lists the actor as set off."""
    if not hasattr(shown.answer, "then"):
        raise NoScene
    return [e.text for e in shown.answer.then if e.card == actor.card.id and actor.ability.sentence in e.text]


def _dies_there(meeting: Meeting, scene: Scene) -> Finding:
    actor, other = meeting.actor, meeting.other
    bring(scene, actor, stage(scene, Role(other.piece)), Setting())
    shown = scene.run()
    if meeting.setting.whose == "opponents" or not _events(actor, shown):
        raise NoScene
    text = f"{actor.name} is set off when a Hero dies in the room that has {other.label}"
    return meeting.found(True, text, shown, "adventure-death-room")


def _starts_higher(meeting: Meeting, shown: "Shown[Change] | Shown[Bait]", theirs: bool) -> Finding:
    actor, other = meeting.actor, meeting.other
    level = next(verb.level for verb in actor.each(verbs.StartLevel))
    if theirs or f"{line_name(other.card)}@{level}" not in (getattr(shown.answer, "after", None) or ""):
        raise NoScene
    text = f"{actor.name} is set off when its player builds {other.label}, who comes in at {LEVELS[level]}"
    return meeting.found(True, text, shown, "miniboss-build")


def _granted(meeting: Meeting, scene: Scene, trigger: Trigger, theirs: bool) -> Finding:
    """The room that the other card grants is built."""
    actor, other, grant = meeting.actor, meeting.other, grant_of(meeting.other)
    if not (grant and grant.type) or theirs or meeting.setting.place:
        raise NoScene
    host = scene.add(Slot(sort=verbs.Rooms(treasure="mage")))
    seat(scene, actor)
    if other.card.kind == "boss":
        scene.add(Slot()).marks.append("(new)")
        scene.least_rooms = 5
    seat(scene, other)
    shown = scene.build(
        granted_card(grant), host, [line_name(other.card)] if other.card.kind == "spell" else [], grant.phase
    )
    played(shown)
    yes, waited = bool(_events(actor, shown)), trigger.rooms or ANY_ROOM
    if not yes and waited.type in (None, grant.type):
        raise NoScene
    how = ", if it is built next to it" if waited.where == "neighbours" else ""
    if waited.advanced is False and not grant.advanced:
        how = ", if that is an ordinary room"
    text = f"{actor.name} is {'' if yes else 'not '}set off by the room that {other.name} builds"
    return meeting.found(
        yes, text + (how if yes else f": it waits for {such_room(waited)}"), shown, "build-trigger-by-effect"
    )


def _watching(scene: Scene, actor: Role, elsewhere: bool) -> Slot | None:
    """The actor lies in this dungeon, or in another."""
    if elsewhere:
        scene.opponent = scene.opponent or Scene(scene.records)
        seat(scene.opponent, actor)
        return None
    return seat(scene, actor)


def _built(meeting: Meeting, scene: Scene, theirs: bool) -> "Shown[Change]":
    """The other card is built, or else a room that it waits for."""
    other = meeting.other
    host = scene.add(Slot(sort=host_for(other)))
    built = line_name(other.card)
    if other.ability.when == "triggered":
        seat(scene, other)
        built = scene.words_for(other.ability.triggers[0].rooms or ANY_ROOM)
    if meeting.setting.place == "apart" or meeting.actor.card.kind == "miniboss":
        scene.add(Slot())
    _watching(scene, meeting.actor, theirs)
    return scene.build(built, host, [])


def _destroyed(meeting: Meeting, scene: Scene, trigger: Trigger) -> "Shown[Change]":
    actor, other = meeting.actor, meeting.other
    own, doomed = seat(scene, actor), seat(scene, other)
    if doomed is None or (own and trigger.rooms == HERE and trigger.event != "uncovered"):
        doomed = own
    elif other.destroys != HERE:
        doomed = scene.add(Slot(sort=trigger.rooms))
    if doomed is None or actor.on_hero:
        raise NoScene
    if own and trigger.event == "uncovered":
        meet_conditions(scene, actor, own)
        scene.slots.remove(own)
        doomed.base = line_name(actor.card)
    elif actor.boosts_uncovered:
        doomed.base = BLANK_ROOM
    return scene.destroy(doomed)


def _used(meeting: Meeting, scene: Scene, trigger: Trigger, theirs: bool) -> "Shown[Change] | Shown[Bait]":
    actor, other = meeting.actor, meeting.other
    aims_across = other.ability.aim == "opponents"
    if trigger.rooms == HERE:
        own = _watching(scene, actor, False)
        assert own
        meet_conditions(scene, actor, own)
        _aim_at(scene, other, own, trigger, Setting("opponents" if theirs else None))
    else:
        sort = both(other.destroys or other.rooms, trigger.rooms or ANY_ROOM) or other.rooms
        stage(scene, other, sort)
        for cue in scene.cues:
            if cue.destroying:
                cue.destroying.sort = sort
        for slot in scene.slots if other.ability.pays.every else ():
            slot.sort = slot.sort if slot.role else sort
        for slot in scene.slots if actor.boosts_uncovered else ():
            slot.base = "" if slot.cover else BLANK_ROOM
        # What is aimed at an opponent happens in that dungeon, so there the actor's owner is the one who suffers it.
        by_user = trigger.event in ("cast", "item-used", "coins-gained", "discarded", "recovered") or trigger.by_you
        reaches_it = other.on_hero or (other.has(verbs.Destroy) and other.ability.aim != "yours")
        is_elsewhere = theirs != aims_across if by_user else theirs and not reaches_it
        _watching(scene, actor, not actor.on_hero and is_elsewhere)
        if trigger.event == "discarded" and any(verb.who != "you" for verb in other.each(verbs.Discard)):
            scene.opponent = scene.opponent or Scene(scene.records)
            scene.opponent.counts["spells"] = SOME
        if actor.on_hero and other.ability.hero not in ("here", "waiting"):
            first = scene.add(Slot(), 0)
            for cue in scene.cues:
                cue.moment = cue.moment or first
    lifts_in_build = other.has(verbs.Lift) and not (other.ability.declared or other.on_hero)
    return scene.run() if "adventure" in other.phases and not lifts_in_build else scene.bait()


def _aim_at(scene: Scene, other: Role, own: Slot, trigger: Trigger, setting: Setting) -> None:
    """The other card acts on the actor's own room, or on one that covers it."""
    if trigger.event == "uncovered" and other.has(verbs.Lift) and own.role:
        own.base, own.role = line_name(own.role.card), None
    elif trigger.event == "uncovered" and other.destroys and own.role:
        own.base, own.marks = line_name(own.role.card), []
        own.role, own.sort = (other, None) if other.destroys.where == "here" else (None, other.destroys)
        if own.role:
            act(scene, other, own, own)
            return
    bring(scene, other, own, setting)
    for cue in scene.cues:
        if cue.destroying:
            scene.slots.remove(cue.destroying)
            cue.destroying = own


def _told(meeting: Meeting, trigger: Trigger, yes: bool, theirs: bool, shown: "Shown[Change] | Shown[Bait]") -> Finding:
    actor, other = meeting.actor, meeting.other
    verb = "builds" if other.bare else "casts" if other.card.kind == "spell" else "uses"
    player = "an opponent" if theirs else "a player" if actor.on_hero or trigger.whose == "any" else "its player"
    cause = f"when {player} {verb} {other.name}" if other.bare or other.ability.declared else f"by {other.name}"
    rule = {"built": "build-trigger-only-built", "uncovered": "destroy-uncovers", "destroyed": "destroy-top"}
    cited = rule.get(trigger.event, "adventure-death-room" if trigger.event == "hero-dies" else "room-ability-visible")
    if yes and not expects(actor, other):
        raise NoScene  # a prop has set it off
    if yes:
        met = actor.proviso if trigger.rooms == HERE else ""
        if other.at_turns_edge and other.destroys == HERE:
            cause = f"when {other.label} destroys itself"
        return meeting.found(True, f"{actor.name} is set off {cause}{_how(meeting, trigger)}{met}", shown, cited)
    why = ""
    if trigger is ITS_DESTRUCTION:
        why, cited = ": a room that another card destroys does not give its own effect", "destroy-no-self-ability"
    elif trigger.event == "cast" and other.card.kind != "spell":
        why, cited = ": an ability is not a Spell", "ability-not-spell"
    elif other.bare and other.card.kind == "miniboss" and trigger.event == "built":
        why, cited = ": a miniboss is not a room", "miniboss-not-room"
    elif trigger.rooms and trigger.rooms != HERE and misfit(trigger.rooms, other.card):
        why = f": it waits for {such_room(trigger.rooms)}"
    elif trigger.event == "destroyed" and other.has(verbs.Deactivate) and not other.destroys:
        why, cited = ": a deactivated room is not destroyed", "deactivate-not-destroyed"
    elif trigger.event == "hero-dies" and trigger.rooms and other.has(verbs.Destroy):
        why, cited = ": the room is gone by the time the Hero dies", "room-ability-visible"
    elif trigger.event in ("built", "uncovered") and any(
        not any(event in verb.events for event in actor.events) for verb in other.each(verbs.SetOff)
    ):
        why, cited = ": being built and being uncovered are not the same", "uncover-not-build"
    elif trigger.monster and other.ability.pays.discards == "trap":
        why = ": it waits for a Monster room"
    elif trigger.event == "discarded" and trigger.by_you and not theirs and not other.on_hero:
        if any(verb.who != "you" for verb in other.each(verbs.Discard)):
            raise NoScene  # it may well make an opponent discard, though the scene holds no hands
        why = ": it waits for an opponent who is made to discard"
    elif trigger.by_you and (other.on_hero or theirs):
        why = ": its player must be the one who does it"
    elif expects(actor, other) and trigger.whose != "any" and theirs != _is_an_opponents(trigger, other):
        why = f": it waits for {'an opponent' if trigger.whose == 'opponents' else 'its own player'}"
    elif expects(actor, other) and not meeting.setting.place:
        raise NoScene
    return meeting.found(False, f"{actor.name} is not set off {cause}{why}", shown, cited)


def _how(meeting: Meeting, trigger: Trigger) -> str:
    """What a yes needs."""
    other, label = meeting.other, meeting.actor.label
    if trigger.event == "uncovered" and not other.has(verbs.SetOff):
        return f", if that uncovers {label}"
    if trigger.event == "destroyed" and trigger.rooms == HERE:
        return f", if that destroys {label}"
    if trigger.event == "destroyed" and other.destroys and other.destroys.where != "here":
        whose = "" if trigger.whose == "any" else " in its dungeon"
        return f", if that destroys {such_room(trigger.rooms or ANY_ROOM)}{whose}"
    if trigger.event == "hero-dies" and meeting.actor.on_hero:
        return f", if that kills {label if meeting.actor.card.kind == 'hero' else 'that Hero'}"
    if trigger.event == "hero-dies":
        room = "its room" if trigger.rooms == HERE else trigger.rooms and such_room(trigger.rooms)
        return ", if that kills a Hero" + (f" in {room}" if room else "")
    return " next to it" if trigger.rooms and trigger.rooms.where == "neighbours" else ""
