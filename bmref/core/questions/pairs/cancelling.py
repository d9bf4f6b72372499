"""Can the actor cancel the other card?"""

from bmref.core.cards import effects as verbs
from bmref.core.command import command
from bmref.core.questions.pairs.meeting import Meeting, played, refused
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.scene import NoScene, Shown, as_options, may_use
from bmref.core.questions.pairs.staging import OWN_SPELL, SOME, bring, stage
from bmref.core.questions.pairs.values import UNSAID, Finding
from bmref.core.table.line import line_name

# Props: the players' bosses, where the card is not itself one.
ACTORS_BOSS, OTHERS_BOSS = "Robobo", "Draculord"
_NOUNS = {"room": "a room's", "miniboss": "a miniboss's", "boss": "a boss's", "hero": "a Hero's", "item": "an Item's"}


def _silences_cancel(actor: Role, other: Role) -> bool:
    is_rooms = other.card.kind in ("room", "miniboss")
    return actor.has(verbs.Silence) and actor.ability.declared and is_rooms and other.has(verbs.Cancel)


def expects(actor: Role, other: Role) -> bool:
    """A Spell is cancelled whatever it does. Of the rest, a player might try on whatever happens at some moment."""
    if actor.has(verbs.Toll):
        return other.card.kind == "spell" and not other.bare
    if not actor.has(verbs.Cancel):
        return _silences_cancel(actor, other)
    return other.bare if other.card.kind == "spell" else not (other.bare or other.ability.ongoing)


def _may_thwart(role: Role, spell: Role) -> bool:
    """A Spell is cancelled, too, if what resolves first takes away its target."""
    removes = role.has(verbs.Destroy, verbs.Deactivate, verbs.TakeBack, verbs.Kill, verbs.MoveHero, verbs.Summon)
    is_aimed = any(ability.target or ability.hero or ability.has(verbs.Summon) for ability in spell.card.abilities)
    return role.has(verbs.Cancel, verbs.Forbid, verbs.Bar) or (is_aimed and (removes or role.destroys is not None))


def _play(role: Role, boss: str) -> str:
    level = f"@{role.ability.level}" if role.ability.level else ""
    return f"{boss}:{line_name(role.card)}{level}"


def _boss(role: Role, rival: Role, prop: str) -> str:
    if role.card.kind == "boss" and role.card.id != rival.card.id:
        return line_name(role.card)
    return "Xyzax" if rival.card.name == prop else prop


def cancels(meeting: Meeting) -> Finding:
    from bmref.core.questions.oracle.resolve import resolve_order

    actor, other = meeting.actor, meeting.other
    if actor.has(verbs.Toll):
        return _tolled(meeting)
    silences = _silences_cancel(actor, other)
    if other.card.kind == "spell" and not actor.bare and not _may_thwart(actor, other):
        return meeting.ruled_out(
            f"{actor.name} cannot cancel {other.label}: it does not cancel Spells", "priority-cancel"
        )
    if not (silences or actor.has(verbs.Cancel)) or meeting.setting.whose == "own":
        raise NoScene
    is_spell = other.card.kind == "spell"
    phases = [phase for phase in other.phases if meeting.setting.phase in (None, phase)]
    if meeting.setting.phase and not phases:
        raise NoScene
    if is_spell and not any(phase in actor.phases for phase in phases):
        return _out_of_phase(meeting, phases[0])
    mine, theirs = _boss(actor, other, ACTORS_BOSS), _boss(other, actor, OTHERS_BOSS)
    plays = [*([f"{mine}:{OWN_SPELL}"] if silences else []), _play(other, theirs), _play(actor, mine)]
    active = mine if silences or actor.ability.phases else theirs
    edition = meeting.setting.edition
    order = resolve_order(meeting.records, active, plays, edition=edition)
    shown = Shown(order, command("resolve", "order", *as_options(active=[active], play=plays, edition=[edition])))
    played(shown)
    yes = order.lean == "yes" if order.cancelled is None else len(plays) - 1 in order.cancelled
    if silences:
        text = f"{actor.name} {'can' if yes else 'cannot'} stop {other.name}'s cancel, as the active player's answer"
        return meeting.found(yes, text, shown, "priority-active")
    if yes:
        only = ", when it is cast during its user's own part of the Adventure phase" if actor.ability.phases else ""
        return meeting.found(True, f"{actor.name} can cancel {other.label}{only}", shown, "spell-canceled")
    if is_spell:
        raise NoScene
    why = f"it cancels only Spells, and {_NOUNS[other.card.kind]} ability is not a Spell"
    return meeting.found(False, f"{actor.name} cannot cancel {other.label}: {why}", shown, "ability-not-spell")


def _tolled(meeting: Meeting) -> Finding:
    """The Spell is cast with no coin to pay the toll."""
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if other.card.kind != "spell" or other.bare:
        raise NoScene
    bring(scene, actor, stage(scene, other), UNSAID)
    scene.counts["coins"] = 0
    for cue in scene.cues:
        cue.words = cue.words.replace(f"with {SOME}", "with 0") if other.ability.pays.any_coins else cue.words
    shown = scene.run() if "adventure" in other.phases else scene.bait()
    if not any(reason.rule == "spell-canceled" for reason in shown.answer.reasons):
        raise NoScene
    return meeting.found(
        True, f"{actor.name} cancels {other.label}, unless its caster pays 1 coin", shown, "spell-canceled"
    )


def _out_of_phase(meeting: Meeting, phase: str) -> Finding:
    actor, other = meeting.actor, meeting.other
    shown = may_use(meeting.records, actor, line_name(actor.card), None, phase)
    if not refused(shown):
        raise NoScene
    why = (
        f"it works only in the {actor.phases[0].capitalize()} phase, and this is cast in the {phase.capitalize()} phase"
    )
    return meeting.found(False, f"{actor.name} cannot cancel {other.label}: {why}", shown, "spell-phases")
