"""May the actor be used on a card that lies elsewhere: a scored Hero, an Item, a boss, a discard?"""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.questions.pairs.meeting import Meeting, played, refused, such_room
from bmref.core.questions.pairs.roles import Role, misfit
from bmref.core.questions.pairs.scene import Cue, NoScene, Scene, Shown, may_use
from bmref.core.questions.pairs.staging import PLAIN_ITEM, seat, stage
from bmref.core.questions.pairs.values import Finding
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Verdict


def _takes_scored(role: Role) -> verbs.TakeHero | None:
    scored = (verb for verb in role.each(verbs.TakeHero) if verb.source not in ("town", "dead"))
    return None if role.on_hero or role.has(verbs.Hurt) else next(scored, None)


def expects_taking(actor: Role, other: Role) -> bool:
    kind = other.card.kind
    if not other.bare or actor.card.id == other.card.id:
        return False
    if kind == "hero":
        return _takes_scored(actor) is not None or any(verb.to == "hero" for verb in actor.each(verbs.TakeItem))
    return (kind == "item" and actor.has(verbs.TakeItem)) or (kind == "boss" and actor.has(verbs.CopyBoss))


def takes(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    taking = _takes_scored(actor)
    holders = {"own": ("you", "any"), "opponents": ("opponents", "any"), None: ()}[meeting.setting.whose]
    is_within_reach = other.card.kind == "item" and any(verb.who in holders for verb in actor.each(verbs.TakeItem))
    if (meeting.setting.whose and not is_within_reach) or meeting.setting.hero_at or meeting.setting.phase:
        raise NoScene
    if other.card.kind == "boss":
        return _copies(meeting)
    if other.card.kind == "hero" and not taking:
        attached = may_use(meeting.records, actor, f"{line_name(actor.card)} taking {PLAIN_ITEM}", None, None)
        played(attached)
        text = f"{actor.name} may attach an Item to {other.label}, if that Hero has none"
        return meeting.found(True, text, attached, "hero-word")
    if actor.ability.hero == "here" and not taking:
        return _takes_from_carrier(meeting)
    shown = _taken(meeting)
    if taking and taking.ordinary and other.card.epic and refused(shown):
        text = f"{actor.name} cannot be {actor.used} on {other.label}: it takes only an ordinary Hero"
        return meeting.found(False, text, shown, "hero-word")
    played(shown)
    pile = {"souls": " as a Soul", "wounds": " as a Wound"}.get(taking.source, "") if taking else ""
    where = f"once it has been scored{pile}" if taking else _where_item_lies(actor)
    text = f"{actor.way if actor.ability.choice else actor.name} may be {actor.used} on {other.label}, {where}"
    return meeting.found(True, text, shown, "scorekeeping-area")


def _taken(meeting: Meeting) -> Shown[Verdict]:
    actor, scene = meeting.actor, meeting.scene()
    words = (f" option {actor.option}" if actor.option else "") + f" taking {line_name(meeting.other.card)}"
    if actor.ability.declared:
        return may_use(meeting.records, actor, line_name(actor.card) + words, None, None)
    stage(scene, actor)
    scene.cues = [cue for cue in scene.cues if cue.role != actor] + [Cue(actor, line_name(actor.card), words=words)]
    return scene.run() if "hero-dies" in actor.events else scene.bait()


def _where_item_lies(actor: Role) -> str:
    verb = actor.each(verbs.TakeItem)[0]
    if verb.to == "hero":
        return "while it lies unattached in town"
    holder = {"you": "its user", "opponents": "an opponent"}.get(verb.who, "any player")
    in_town = ", or it is on a Hero in town" if verb.town else ""
    return f"while {holder} has it{f' face-{verb.face}' if verb.face else ''}{in_town}"


def expects_recovery(actor: Role, other: Role) -> bool:
    """It picks from the discard pile, and not just the card that set it off."""
    kinds = [verb.cards for verb in actor.each(verbs.Recover) if "discarded" not in actor.events]
    return any(other.card.kind == "spell" or (other.in_room and kind != "spell") for kind in kinds)


def recovers(meeting: Meeting) -> Finding:
    """The discard pile is no part of the table, so it is the card's own text that says what it may take."""
    actor, card = meeting.actor, meeting.other.card
    verb = actor.each(verbs.Recover)[0]
    room_type: verbs.RoomType | None = (
        "monster" if verb.cards == "monster" else "trap" if verb.cards == "trap" else None
    )
    sort = verb.only or verbs.Rooms(type=room_type)
    kind = "room" if room_type else verb.cards
    if verb.cards == "same" or (card.kind == "miniboss" and kind != "spell") or (card.kind == "room" and card.unknown):
        raise NoScene
    takes_it = f"{actor.name} cannot take {meeting.other.label} from the discard pile"
    if kind not in ("any", card.kind):
        return meeting.ruled_out(
            f"{takes_it}: it takes a {'Spell' if kind == 'spell' else kind}", "discard-pile-public"
        )
    if misfit(sort, card):
        return meeting.ruled_out(f"{takes_it}: it takes {such_room(sort)}", "room-anatomy")
    text = takes_it.replace("cannot take", "may take") + (", if its user has cast it this turn" if verb.played else "")
    return replace(meeting.ruled_out(text, "discard-pile-public"), verdict="yes")


def _copies(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    seat(scene, actor)
    scene.opponent = Scene(meeting.records)
    seat(scene.opponent, other)
    scene.cues.append(Cue(actor, line_name(actor.card), words=f" taking {line_name(other.card)}"))
    shown = scene.bait()
    played(shown)
    treasure = any(verb.what == "treasure" for verb in actor.each(verbs.CopyBoss))
    text = f"{actor.name} may copy the {'treasure' if treasure else 'Level Up ability'} of {other.label}"
    return meeting.found(True, text, shown, "level-up-trigger")


def _takes_from_carrier(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    seat(scene, other)
    stage(scene, actor)
    shown = scene.run()
    played(shown)
    return meeting.found(
        True, f"{actor.name} may take {other.label} from a Hero that enters it", shown, "adventure-room-order"
    )
