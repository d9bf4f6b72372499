"""Cards that grant a build, ease it or ban it, with the card that is built."""

from bmref.core.cards import effects as verbs
from bmref.core.cards.effects import Rooms
from bmref.core.command import command
from bmref.core.questions.pairs.meeting import Meeting, objection, played, refused
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.scene import NoScene, Shown, may_build
from bmref.core.questions.pairs.staging import seat
from bmref.core.questions.pairs.values import Finding
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Verdict


def grant_of(role: Role) -> verbs.ExtraBuild | None:
    """A further build in its user's own dungeon."""
    return next((grant for grant in role.each(verbs.ExtraBuild) if grant.who == "you" and not grant.temporary), None)


def bans_building(role: Role) -> bool:
    bans = any(effect.where.endswith("dungeon") for effect in role.each(verbs.Bar))
    return bans and role.card.kind == "spell"


def _waives(role: Role) -> bool:
    return role.card.kind == "spell" and role.has(verbs.WaiveMatch)


def expects_grant(actor: Role, other: Role) -> bool:
    """That a plain extra build may be any room says nothing."""
    if not (other.bare and other.in_room):
        return False
    if grant := grant_of(actor):
        return other.card.kind == "miniboss" or bool(grant.type or grant.advanced)
    return _waives(actor) and (bool(other.card.advanced) or bool(bars_of(other, "here")))


def bars_of(role: Role, where: str) -> list[verbs.Bar]:
    return [e for a in role.card.abilities for e in a.does if isinstance(e, verbs.Bar) and e.where == where]


def binds_grant(actor: Role, other: Role) -> bool:
    """A room bars just the sort of room that the other card lets its player build."""
    grant = grant_of(other)
    if grant is None or actor.card.kind != "room":
        return False
    return any(
        (bar.type and bar.type == grant.type) or (bar.advanced and grant.advanced) for bar in actor.each(verbs.Bar)
    )


def _host(built: Role) -> str:
    return f"{built.card.treasure[0]} room" if built.card.advanced and built.card.treasure else "room"


def granted_card(grant: verbs.ExtraBuild) -> str:
    """A stand-in for what may be built, on a mage room."""
    room = f"{'advanced ' if grant.advanced else ''}mage {grant.type or 'trap'} room"
    return "miniboss" if grant.kind == "miniboss" else room


def _build_with(meeting: Meeting, granter: Role, card: str, host: str, spells: list[str]) -> Shown[Verdict]:
    """The card is built on the host, in the build that the granter has just given."""
    name, grant = line_name(granter.card), grant_of(granter)
    lying = {
        "room": f", {name} (new)",
        "miniboss": f", room + {name}@{granter.ability.level}",
        "boss": f", room, room, room, room (new) | {name}",
    }
    if grant is None or (granter.card.kind not in lying and granter.card.kind != "spell"):
        raise NoScene
    spells = [name, *spells] if granter.card.kind == "spell" else spells
    return may_build(meeting.records, card, host + lying.get(granter.card.kind, ""), spells, grant.phase)


def lets_build(meeting: Meeting) -> Finding:
    actor, other, grant = meeting.actor, meeting.other, grant_of(meeting.actor)
    if not (other.bare and other.in_room):
        raise NoScene
    if grant is None and bars_of(other, "here"):
        shown = may_build(meeting.records, "advanced mage trap room", line_name(other.card), [line_name(actor.card)])
        if not refused(shown):
            raise NoScene
        text = f"{actor.name} cannot put an Advanced room on {other.label}: it waives the match, and not that ban"
        return meeting.found(False, text, shown, objection(shown, "build-advanced"))
    if grant is None:
        shown = may_build(meeting.records, line_name(other.card), "room (treasure: none)", [line_name(actor.card)])
        played(shown)
        return meeting.found(
            True, f"{actor.name} lets {other.label} be built with no treasure match", shown, "build-advanced"
        )
    built = _build_with(meeting, actor, line_name(other.card), _host(other), [])
    yes = not refused(built) and built.answer.lean != "no"
    why = meeting.why_not(Rooms(type=grant.type, advanced=grant.advanced))
    if other.card.kind != grant.kind:
        why = f": it grants a {grant.kind}, and a miniboss is not a room"
    if not (yes or why):
        raise NoScene
    text = f"the build that {actor.name} grants {'may' if yes else 'cannot'} be {other.label}{'' if yes else why}"
    return meeting.found(
        yes, text, built, "build-extra" if other.card.kind == "room" else objection(built, "miniboss-build")
    )


def bans(meeting: Meeting) -> Finding:
    """The other card is built, or the further build that it grants is made."""
    actor, other, grant = meeting.actor, meeting.other, grant_of(meeting.other)
    if not (grant or (other.bare and other.in_room)):
        raise NoScene
    everywhere = any(effect.where == "every-dungeon" for effect in actor.each(verbs.Bar))
    if meeting.setting.whose == "opponents" and not everywhere:
        return meeting.ruled_out(
            f"{actor.name} does not stop an opponent's {other.label}: it binds its caster", "build-one"
        )

    def build(spells: list[str]) -> Shown[Verdict]:
        if grant is None:
            return may_build(meeting.records, line_name(other.card), _host(other), spells)
        return _build_with(meeting, other, granted_card(grant), "mage room", spells)

    played(build([]))
    shown = build([line_name(actor.card)])
    yes = refused(shown) or shown.answer.lean == "no"
    what = f"the build that {other.name} grants" if grant else f"the building of {other.label}"
    where = "in any dungeon" if everywhere else "in its caster's dungeon"
    text = f"{actor.name} {'stops' if yes else 'does not stop'} {what}, {where}, for the rest of the turn"
    spared = ". It does nothing to one that is face-up already" if yes and not grant else ""
    return meeting.found(yes, text + spared, shown, "build-one")


def binds(meeting: Meeting) -> Finding:
    """The further build is tried on the actor, or next to it."""
    actor, other, grant = meeting.actor, meeting.other, grant_of(meeting.other)
    if grant is None or meeting.setting.whose == "opponents" or meeting.setting.place:
        raise NoScene
    beside = bool(bars_of(actor, "neighbours"))
    host = f"mage room, {line_name(actor.card)}" if beside else f"{line_name(actor.card)} (treasure: mage)"
    shown = _build_with(meeting, other, granted_card(grant), host, [])
    if not (refused(shown) and any(reason.card == actor.card.id for reason in shown.answer.reasons)):
        raise NoScene
    text = f"{actor.name} keeps the room that {other.name} grants from being built {'next to' if beside else 'on'} it"
    return meeting.found(True, text, shown, objection(shown, "build-extra"))


def promotes(meeting: Meeting) -> Finding:
    """The player has no coin to pay with."""
    from bmref.core.questions.oracle.can import can_promote

    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if meeting.setting.whose == "opponents" or meeting.setting.phase or other.piece.level == 3:
        raise NoScene
    seat(scene, other)
    seat(scene, actor)
    scene.counts["coins"] = 0
    line = scene.line()
    answer = can_promote(meeting.records, line, 1)
    shown = Shown(answer, command("can", "promote", "--dungeon", line, "--at", 1))
    played(shown)
    return meeting.found(True, f"{actor.name} may promote {other.label} with no coin to pay", shown, "miniboss-promote")
