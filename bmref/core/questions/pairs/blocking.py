"""Does the actor keep the other card from being used, or from working?"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import LEVELS
from bmref.core.questions.pairs import dealing
from bmref.core.questions.pairs.aiming import picks_in_town
from bmref.core.questions.pairs.cancelling import cancels
from bmref.core.questions.pairs.granting import bans, bans_building, binds, binds_grant, grant_of
from bmref.core.questions.pairs.meeting import Meeting, placed, played, refused
from bmref.core.questions.pairs.roles import Role, both, misfit
from bmref.core.questions.pairs.scene import Cue, NoScene, Scene, Shown, Slot
from bmref.core.questions.pairs.staging import OWN_SPELL, bring, stage
from bmref.core.questions.pairs.values import Finding, Setting
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Verdict

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure

_NOT_A_SPELL = ": it bars Spells, and an ability is not a Spell"
_WHOSE_TEXT = "hero-text-or-room-text"
_IN_A_RUN = ("cast", "destroyed", "coins-gained", "item-used")


def _removes_rooms(role: Role) -> bool:
    """A Hero that destroys or deactivates rooms on its way."""
    removes = role.has(verbs.Destroy, verbs.Deactivate, verbs.TakeBack)
    return removes and role.on_hero and not role.rooms.deactivated


def _switches_off(role: Role) -> bool:
    """It leaves a chosen room without its abilities for the rest of the turn."""
    return role.has(verbs.Deactivate, verbs.Silence) and role.ability.target is not None


def _takes_target(actor: Role, other: Role) -> bool:
    """It deactivates a room that a card from elsewhere would be aimed at."""
    target = other.ability.target
    if not (target and other.ability.declared and actor.ability.declared and actor.has(verbs.Deactivate)):
        return False
    fits = both(actor.rooms, target) is not None and target.many == 1 and not (target.miniboss or target.stacked)
    return fits and not other.in_room and not other.has(verbs.Deactivate) and other.ability.hero is None


def _thaws(actor: Role, other: Role) -> bool:
    return actor.has(verbs.Reactivate) and other.has(verbs.Deactivate) and other.ability.declared


def _skips_bonus(actor: Role, other: Role) -> bool:
    """The boost is all in the rooms that the Hero skips."""
    is_same_end = actor.rooms.where == other.rooms.where and other.rooms.where in ("first", "last")
    return actor.has(verbs.Skip) and other.has(verbs.AddDamage) and not other.on_hero and is_same_end


def _is_over(role: Role) -> bool:
    """It has done its work before anything can answer it."""
    as_it_comes = role.ability.when != "triggered" and any(event in ("built", "uncovered") for event in role.events)
    while_built = any(effect.to == "itself" for effect in role.each(verbs.WaiveMatch))
    return as_it_comes or while_built or "turn-begins" in role.events


def _bears_on_heroes(role: Role) -> bool:
    on_heroes = role.has(verbs.Hurt, verbs.Kill, verbs.MoveHero, verbs.AddHealth, verbs.Skip, verbs.SkipNext)
    return on_heroes or role.changes_damage or any(event.startswith("hero-") for event in role.events)


def _works_in_a_run(role: Role) -> bool:
    if role.ability.declared:
        return "adventure" in role.phases
    if role.events:
        return all(event.startswith("hero-") or event in _IN_A_RUN for event in role.events)
    return role.ability.ongoing and (role.changes_damage or (role.on_hero and not role.has(verbs.LuredBy, verbs.Bar)))


def _ignored(role: Role) -> str | None:
    if role.has(verbs.Silence) and role.on_hero:
        return "rooms"
    return next((effect.of for effect in role.each(verbs.IgnoreText)), None)


def expects(actor: Role, other: Role) -> bool:
    if bans_building(actor):
        return (other.bare and other.in_room) or grant_of(other) is not None
    if any(verb.like_hero for verb in actor.each(verbs.Bar)):
        return other.bare and other.card.kind == "room"  # no scene shows it, and the answer must say so
    if _removes_rooms(actor):
        return other.bare and other.card.kind == "room"
    if other.bare or (actor.on_hero and other.on_hero):
        return False
    if binds_grant(actor, other) or _takes_target(actor, other) or _thaws(actor, other):
        return True
    if _switches_off(actor):
        too_late = "adventure" not in other.phases and ("build" not in actor.phases or not actor.ability.declared)
        return other.in_room and not _is_over(other) and not too_late
    is_ignored_boost = _ignored(actor) and other.in_room and other.has(verbs.AddDamage) and _is_over(other)
    if not (_works_in_a_run(other) or is_ignored_boost):
        # A Hero may wait at the entrance in the Build phase. No scene shows that, and the answer must say so.
        # Nor does one show a Hero that is shielded in town.
        is_shielded = picks_in_town(other) and any(each.what == "spells-on-it" for each in actor.each(verbs.Forbid))
        return other.card.kind == "spell" and (is_shielded or (actor.has(verbs.Forbid) and actor.ability.from_entrance))
    ignored = _ignored(actor)
    if ignored == "heroes":
        return other.on_hero
    if ignored == "boosts":
        return other.in_room and other.changes_damage
    if ignored:
        if other.ability.when == "from-hand":
            return any(verb.what == "room-abilities" for verb in actor.each(verbs.Forbid))
        lies_there = other.in_room or (ignored == "dungeon" and other.card.kind == "boss")
        return lies_there and (_bears_on_heroes(other) or actor.has(verbs.Silence, verbs.Forbid))
    if actor.has(verbs.Skip, verbs.SkipNext):
        return other.card.kind == "room" and other.rooms.where == "here" and not other.changes_damage
    bars_spells = any(effect.what != "spells-on-it" for effect in actor.each(verbs.Forbid))
    if other.has(verbs.Cancel) and other.card.kind != "spell":
        return False
    return other.ability.declared and (bars_spells or (actor.has(verbs.Forbid) and other.ability.hero is not None))


def blocks(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    if bans_building(actor):
        return bans(meeting)
    if _removes_rooms(actor) and other.card.kind == "room":
        return _removes(meeting)
    if other.bare or actor.bare:
        raise NoScene
    if actor.has(verbs.Cancel, verbs.Toll):
        return cancels(meeting)
    if binds_grant(actor, other):
        return binds(meeting)
    if _thaws(actor, other):
        return _thawed(meeting)
    if actor.has(verbs.Skip) and other.changes_damage:
        if not _skips_bonus(actor, other):
            raise NoScene  # it turns on which room has the boost
        return dealing.changes(meeting)
    is_out_of_reach = _switches_off(actor) and other.card.kind in ("spell", "boss") and not other.ability.target
    if actor.meddles and not (expects(actor, other) or is_out_of_reach):
        raise NoScene
    kinds = (verbs.AddTreasure, verbs.SetTreasure, verbs.DoubleTreasure, verbs.AddDamage, verbs.DoubleDamage)
    if other.has(verbs.AddTreasure, verbs.SetTreasure) and actor.has(verbs.SetTreasure):
        raise NoScene  # it may take away what the other gives
    if all(isinstance(effect, kinds) for effect in actor.does) and not (other.counts or other.on_hero):
        what = "damage" if actor.changes_damage else "treasure"
        text = f"{actor.name} does not keep {other.name} from working: it changes only {what}"
        return meeting.ruled_out(text, "room-ability-text")
    if not _switches_off(actor):
        return _compared(meeting)
    if not expects(actor, other):
        if not is_out_of_reach:
            raise NoScene  # it is a matter of which comes first
        return _compared(meeting)
    try:
        return _compared(meeting)
    except NoScene:
        if not other.in_room:
            raise
        return _switched_off(meeting)


def _thawed(meeting: Meeting) -> Finding:
    """The other card deactivates a room, and the actor is used after it."""
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    slot = stage(scene, other)
    bring(scene, actor, slot, Setting())
    scene.put_last(actor)
    shown = scene.run()
    played(shown)
    if "(deactivated)" in (shown.answer.after or "") or "(deactivated)" not in (scene.run(actor).answer.after or ""):
        raise NoScene
    text = f"{actor.name} undoes {other.way}: it reactivates the room, if that is its user's own"
    return meeting.found(True, text, shown, "item-boss-ability")


def _works(role: Role, shown: "Shown[Adventure]") -> bool:
    """The oracle lets it be used, or gives its text as a reason, or lists it as set off."""
    answer = shown.answer
    is_of_the_use = not any(dispute in ("boost-after-damage", _WHOSE_TEXT) for dispute in answer.disputes)
    if role.ability.declared and (refused(shown) or (answer.lean == "no" and is_of_the_use)):
        return False
    if role.has(verbs.AddDamage, verbs.DoubleDamage) and (
        role.ability.when in ("activated", "always") or _is_over(role)
    ):
        return not refused(shown) and any(part.card == role.card.id for parts in answer.parts for part in parts)
    if role.ability.declared:
        return True
    texts = [*(reason.text for reason in answer.reasons), *(event.text for event in answer.then)]
    blocked = refused(shown) and not role.has(verbs.Forbid)
    return not blocked and any(role.ability.sentence in text and role.card.label in text for text in texts)


def _compared(meeting: Meeting) -> Finding:
    """The other card works without the actor. Does it with it?"""
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if other.in_room and other.ability.aim == "opponents":
        raise NoScene  # it would be used from another dungeon than the actor's
    slot = _stage_other(meeting, scene)
    bring(scene, actor, slot, meeting.setting)
    if "adventure" not in other.phases or "adventure" not in actor.phases:
        return _in_build_phase(meeting, scene)
    if actor.on_hero and not (actor.has(verbs.Skip) or actor.ability.from_entrance):
        _wait_for_hero(scene, other)
    if not _works(other, scene.run(actor)):
        raise NoScene
    shown = scene.run()
    if refused(shown) and refused(scene.run(other)):
        return _cannot_aim(meeting, shown)
    bars_spells = any(verb.what != "room-abilities" for verb in actor.each(verbs.Forbid))
    if refused(shown) and other.card.kind != "spell" and other.has(verbs.Cancel) and bars_spells:
        raise NoScene  # the Spell that it would answer is what is refused
    if meeting.is_call(shown) and not expects(actor, other):
        raise NoScene
    if meeting.is_call(shown) and not (other.ability.declared or other.shielding_level):
        return _open_point(meeting, shown)
    return _told(meeting, not _works(other, shown), shown)


def _open_point(meeting: Meeting, shown: "Shown[Adventure]") -> Finding:
    finding = meeting.found(False, "", shown, "room-ability-text")
    text = f"Whether {meeting.actor.name} keeps {meeting.other.name} from working is open. {shown.answer.headline}."
    return replace(finding, text=text, lean=None)


def _stage_other(meeting: Meeting, scene: Scene) -> Slot:
    """Gives the room that the actor is aimed at: the other card's own, if it lies in one."""
    actor, other = meeting.actor, meeting.other
    if other.on_hero:
        scene.add(Slot(sort=other.rooms, damage=1))
        bring(scene, other, scene.slots[0], Setting())
        if other.has(verbs.Forbid):
            scene.cues.append(Cue(other, OWN_SPELL))
        return scene.slots[0]
    subject = stage(scene, other, by_opponent=meeting.setting.whose == "opponents" and actor.on_hero)
    own = next((slot for slot in scene.slots if other in (slot.role, slot.miniboss)), subject)
    if not own.role:
        own.sort = both(own.sort or actor.rooms, actor.rooms)
    return own


def _wait_for_hero(scene: Scene, other: Role) -> None:
    """Some of a Hero's text works only once it is inside, so the uses are made after a first room."""
    early = [cue for cue in scene.cues if cue.moment is None and not cue.words.startswith(" with 0")]
    if early and other.ability.hero not in ("here", "waiting") and not other.ability.ongoing:
        first = scene.add(Slot(), 0)
        for cue in early:
            cue.moment = first


def _in_build_phase(meeting: Meeting, scene: Scene) -> Finding:
    actor, other = meeting.actor, meeting.other
    if not (other.ability.declared and actor.ability.declared):
        raise NoScene
    played(scene.bait(actor))
    shown = scene.bait()
    if refused(shown) and refused(scene.bait(other)):
        return _cannot_aim(meeting, shown)
    return _told(meeting, refused(shown), shown)


def _switched_off(meeting: Meeting) -> Finding:
    """For an ability that no run shows at work. It is enough that the actor takes effect on its room."""
    actor, scene = meeting.actor, meeting.scene()
    bring(scene, actor, stage(scene, Role(meeting.other.piece), actor.rooms), meeting.setting)
    shown = scene.run() if "adventure" in actor.phases else scene.bait()
    return _cannot_aim(meeting, shown) if refused(shown) else _told(meeting, True, shown)


def _cannot_aim(meeting: Meeting, shown: Shown[Verdict]) -> Finding:
    actor, other = meeting.actor, meeting.other
    why = meeting.why_not(actor.rooms)
    if not (why and expects(actor, other)):
        raise NoScene
    return meeting.found(False, f"{actor.name} cannot switch off {other.label}{why}", shown, "room-anatomy")


def _told(meeting: Meeting, yes: bool, shown: Shown[Verdict]) -> Finding:
    actor, other = meeting.actor, meeting.other
    if not yes:
        why = _why_not_blocked(meeting)
        rule = "ability-not-spell" if why == _NOT_A_SPELL else _rule(meeting)
        return meeting.found(False, f"{actor.name} does not keep {other.name} from {_doing(other)}{why}", shown, rule)
    if not expects(actor, other):
        raise NoScene  # the scene only went another way
    finding = meeting.found(True, f"{actor.way} keeps {other.name} from {_how_blocked(meeting)}", shown, _rule(meeting))
    return replace(finding, if_first=actor.ability.declared and other.ability.declared)


def _doing(role: Role) -> str:
    return f"being {role.used}" if role.ability.declared else "working"


def _rule(meeting: Meeting) -> str:
    actor = meeting.actor
    if _takes_target(actor, meeting.other):
        return "ability-target-active-room"
    if actor.has(verbs.Deactivate):
        return "miniboss-deactivated" if meeting.other.card.kind == "miniboss" else "deactivate-blank"
    if actor.has(verbs.Skip, verbs.SkipNext):
        return "adventure-skip"
    if actor.on_hero:
        return "hero-abilities" if actor.card.kind == "hero" else "item-hero-ability"
    return "room-ability-text"


def _why_not_blocked(meeting: Meeting) -> str:
    """Where a yes was to be expected, a no needs a reason."""
    actor, other, setting = meeting.actor, meeting.other, meeting.setting
    if actor.card.kind == "hero" and other.shielding_level:
        return f": {LEVELS[other.shielding_level]} switches that Hero's text off"
    if actor.has(verbs.Forbid) and not _ignored(actor) and other.card.kind != "spell":
        return _NOT_A_SPELL
    if actor.has(verbs.Forbid) and other.card.kind == "spell" and other.ability.aim == "opponents":
        return " by an opponent of the player facing that Hero"
    if _ignored(actor) == "boosts" and other.changes_own_damage:
        return ": it changes only its own room's damage"
    if _ignored(actor) == "heroes" and other.has(verbs.Silence):
        return f": {other.label} takes the text of its room away first"
    if _ignored(actor) in ("rooms", "dungeon", "boosts") and not _bears_on_heroes(other):
        return f": {other.name} does nothing to a Hero"
    if not expects(actor, other) and not (_ignored(actor) and other.in_room and _bears_on_heroes(other)):
        return ""
    if setting.whose == "opponents" or (actor.has(verbs.Skip) and setting.slot):
        return ", in that case"
    raise NoScene


def _how_blocked(meeting: Meeting) -> str:
    actor, other = meeting.actor, meeting.other
    if _takes_target(actor, other):
        return f"{_doing(other)} on a room that it has deactivated{actor.proviso}"
    if _switches_off(actor):
        room = "its room" if other.card.kind == "miniboss" else "that room"
        return f"{_doing(other)}, once it has resolved on {room}, for the rest of the turn{actor.proviso}"
    if actor.has(verbs.Skip, verbs.SkipNext):
        return f"working on a Hero that skips it{placed(actor, other.label)}{actor.proviso}"
    if actor.has(verbs.Silence) or (actor.has(verbs.Forbid) and other.ability.declared):
        return _doing(other) + _while_it_is_there(actor)
    if other.on_hero:
        return "working, in that dungeon"
    shields = [ability.heading for ability in other.card.abilities if ability.has(verbs.IgnoreText)]
    if actor.card.kind == "hero" and shields:
        return f"working on that Hero, while {shields[0]} is not showing"
    return "working on that Hero" if actor.on_hero else "working on Heroes"


def _while_it_is_there(actor: Role) -> str:
    bars = [effect.what for effect in actor.each(verbs.Forbid)]
    if "spells-on-it" in bars:
        return " on that Hero"
    who = " by the player facing that Hero" if "your-spells" in bars else ""
    return f"{who}, while the Hero is {'at the entrance or ' if actor.ability.from_entrance else ''}in the dungeon"


def _removes(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if not other.bare:
        raise NoScene
    bring(scene, actor, stage(scene, other), meeting.setting)
    shown = scene.run()
    played(shown)
    name, after = line_name(other.card), shown.answer.after or ""
    is_gone = name not in after or "(deactivated)" in after.partition(name)[2].partition(",")[0]
    yes = is_gone and not misfit(actor.rooms, other.card)  # some rooms destroy themselves
    verb = "deactivate" if actor.has(verbs.Deactivate) else "destroy" if actor.has(verbs.Destroy) else "send back"
    rule = "deactivate-blank" if actor.has(verbs.Deactivate) else "item-hero-ability"
    if not yes:
        if not (misfit(actor.rooms, other.card) or meeting.setting.slot):
            raise NoScene
        return meeting.found(
            False, f"{actor.name} does not {verb} {other.label}{meeting.why_not(actor.rooms)}", shown, rule
        )
    moment = {"hero-survives": ", once the Hero has survived it", "hero-dies": ", if the Hero dies there"}
    when = moment.get(actor.events[0], "") if actor.events else ""
    does = f"sends {other.label} back to its owner's hand" if verb == "send back" else f"{verb}s {other.label}"
    finding = meeting.found(True, f"{actor.name} {does}{when}{placed(actor, 'it')}", shown, rule)
    return replace(finding, afterwards=bool(when))
