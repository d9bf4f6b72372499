"""Does the actor keep alive a Hero that the other card would kill?"""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.questions.pairs.meeting import Meeting, placed, played, refused
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.scene import NoScene, Scene, Slot
from bmref.core.questions.pairs.staging import bring, stage
from bmref.core.questions.pairs.values import Finding


def _sends_out(role: Role) -> bool:
    return role.has(verbs.MoveHero) and not role.sends_back and role.ability.hero != "waiting"


def _heals(role: Role) -> bool:
    return any(effect.amount > 0 for effect in role.each(verbs.AddHealth))


def expects(actor: Role, other: Role) -> bool:
    second_life = "hero-would-die" in actor.events
    helps = (_heals(actor) and actor.ability.aim != "yours") or _sends_out(actor)
    is_usable = actor.ability.declared and "adventure" in actor.phases and not actor.on_hero
    rescues = helps and is_usable and actor.ability.hero != "here" and not actor.has(verbs.TakeHero)
    if other.bare:
        # Of a room that can kill outright, that is what a player asks about.
        kills = any(ability.has(verbs.Kill) for ability in other.card.abilities)
        return other.card.kind == "room" and bool(other.card.damage) and not kills and (second_life or rescues)
    if other.on_hero or not other.has(verbs.Kill, verbs.Hurt):
        return False
    guards = actor.on_hero and (actor.has(verbs.NoDamage) or _heals(actor)) and other.has(verbs.Kill)
    return second_life or rescues or (guards and not other.conditions)


def saves(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if actor.bare or not (other.has(verbs.Kill, verbs.Hurt) or (other.bare and other.card.kind == "room")):
        raise NoScene
    guards = actor.has(verbs.NoDamage, verbs.Skip, verbs.Deactivate, verbs.Silence) or "hero-would-die" in actor.events
    may_save = guards or _sends_out(actor) or (_heals(actor) and not actor.has(verbs.TakeHero))
    if actor.meddles and not (may_save or actor.on_hero):
        raise NoScene
    is_at_home = actor.ability.declared and actor.ability.aim == "yours" and not actor.on_hero
    if is_at_home and meeting.setting.whose == "opponents" and other.in_room and other.ability.aim == "yours":
        text = f"{actor.name} does not save a Hero from {other.label}: it works only in its own player's dungeon"
        return meeting.ruled_out(text, "adventure-rescue")
    slot = stage(scene, other)
    rival = actor.ability.declared and actor.ability.aim != "yours"
    bring(scene, actor, slot, replace(meeting.setting, whose="opponents" if rival else None))
    if not other.has(verbs.Kill):
        _make_just_lethal(meeting, scene)
    if other.bare and actor.card.kind == "hero":
        raise NoScene
    alone = scene.run(actor)
    played(alone)
    if alone.answer.heroes[0].fate != "dies":
        raise NoScene
    shown = scene.run()
    if refused(shown):
        played(scene.run(other))  # so it is the kill that is refused: its Hero has gone, or is too healthy
    yes = refused(shown) or shown.answer.heroes[0].fate != "dies"
    is_out_of_reach = (actor.on_hero or actor.has(verbs.Skip)) and refused(shown) and other.ability.hero != "here"
    if yes and (not may_save or is_out_of_reach):
        raise NoScene  # the scene only went another way
    killer = f"the damage of {other.label}" if other.bare else other.name
    if not yes and shown.answer.house:
        text = f"{actor.name} comes too late to save a Hero from {killer}, once that damage is lethal"
        return meeting.found(False, text, shown, "adventure-rescue")
    if not yes:
        if other.ability.needs or not other.has(verbs.Kill):
            raise NoScene
        why = f": {other.label} kills outright, whatever the damage and the Health"
        return meeting.found(False, f"{actor.name} does not save a Hero from {killer}{why}", shown, "adventure-death")
    in_advance = refused(shown) or (_sends_out(actor) and actor.ability.declared and not other.bare)
    how = ", if it resolves first" if in_advance else placed(actor, other.label)
    if "hero-would-die" in actor.events:
        how = ": it leaves the dungeon instead of dying"
    elif any(effect.heroes == "waiting" for effect in actor.each(verbs.AddHealth)):
        how, in_advance = ", if it resolves before the Hero goes in and the Health is enough", True
    elif _sends_out(actor) and other.bare:
        how = ", after that damage is lethal but before the Hero leaves the room"
    elif _heals(actor) and not refused(shown):
        how = ", if the Health is enough: a Hero dies only as it leaves the room"
    finding = meeting.found(True, f"{actor.name} can save a Hero from {killer}{how}", shown, "adventure-rescue")
    return replace(finding, if_first=in_advance)


def _make_just_lethal(meeting: Meeting, scene: Scene) -> None:
    """The Hero has as much Health as it would take in all, or a first room takes what a named Hero has to spare."""
    answer = scene.run(meeting.actor).answer
    if not answer.dealt or answer.health is None:
        raise NoScene
    if scene.hero:
        scene.add(Slot(damage=max(answer.health - answer.dealt, 0)), 0)
    else:
        scene.health = answer.dealt
