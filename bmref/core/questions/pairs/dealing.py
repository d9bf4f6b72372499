"""Does the actor change the damage that the other card deals, or takes?"""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Rooms
from bmref.core.questions.pairs.meeting import Meeting, placed, played, refused, sentence, such_room
from bmref.core.questions.pairs.roles import Role, both, misfit, roles_of
from bmref.core.questions.pairs.scene import NoScene, Scene, Shown, Slot
from bmref.core.questions.pairs.staging import bring, seat, stage
from bmref.core.questions.pairs.values import Finding, Piece

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure


def _stops_room(role: Role) -> bool:
    """The Hero takes nothing there: it skips the room, or the room is gone or switched off when it comes."""
    in_time = not any(event in ("hero-survives", "hero-dies") for event in role.events)
    removes = role.has(verbs.Deactivate) or (role.on_hero and role.has(verbs.Destroy))
    return role.has(verbs.Skip, verbs.SkipNext) or (removes and in_time and not role.rooms.deactivated)


def own_bonuses(card: Card) -> list[Role]:
    roles = roles_of(Piece(card))
    return [role for role in roles if role.changes_damage and role.rooms.where == "here" and not role.ability.declared]


def _redeals(role: Role) -> bool:
    return any(verb.whole_hand for verb in role.each(verbs.Discard))


def _gives_spells(role: Role) -> bool:
    """It leaves its player with more Spells, or with a new hand, in time for a run."""
    gains = [verb for verb in role.does if isinstance(verb, verbs.Draw | verbs.Recover) and verb.cards == "spell"]
    is_swap = role.ability.pays.spells > 0 or role.card.kind == "spell" or role.changes_damage
    in_time = (role.ability.declared and "adventure" in role.phases) or "level-up" in role.events
    return any(not verb.per for verb in gains) and in_time and (_redeals(role) or not is_swap)


def _is_counted(actor: Role, other: Role) -> bool:
    """The other room's own damage counts rooms, and the actor is one; or Spells in hand, and the actor gives some."""
    counts = [count for role in own_bonuses(other.card) for count in role.counts]
    if _gives_spells(actor):
        return "spell" in counts
    lasting = [role for role in roles_of(actor.piece) if role.changes_damage and role.ability.ongoing]
    boosts = any(role.reaches_others and not misfit(role.rooms, other.card) for role in lasting)
    return actor.bare and actor.card.kind == "room" and not boosts and any(isinstance(count, Rooms) for count in counts)


def _changes_room(actor: Role, other: Role) -> bool:
    if actor.changes_damage and actor.reaches_others:
        return "built" not in actor.events or actor.ability.when != "triggered"
    is_harmless = other.card.damage == 0 and not varies(other.card)
    passes_again = actor.sends_back or actor.has(verbs.Repeat)
    return ((_stops_room(actor) or passes_again) and not is_harmless) or _is_counted(actor, other)


def _changes_bonus(actor: Role, other: Role) -> bool:
    """What a boost adds is lost, doubled or spread by the actor."""
    if _silences_own_bonus(actor, other):
        return True
    if actor.card.kind == other.card.kind == "boss":
        return False
    if actor.has(verbs.AlsoTraps):
        return other.rooms.type == "trap" and other.changes_damage
    if not other.changes_damage or other.on_hero or other.has(verbs.NoDamage) or other.ability.when == "triggered":
        return False
    if actor.changes_treasure and not actor.has(verbs.HideTreasure):
        return any(count in ("icon", "explorer-icon") for count in other.counts) and actor.rooms.where != "here"
    raises = other.has(verbs.DoubleDamage) or any(getattr(effect, "amount", 0) > 0 for effect in other.does)
    # When the last room is deactivated, its bonus passes to the room before it.
    avoids = actor.has(verbs.Skip) or (
        actor.has(verbs.Deactivate) and bool(actor.ability.target) and other.rooms.where not in ("first", "last")
    )
    acts = (actor.has(verbs.NoDamage) or (avoids and other.card.kind != "room")) and actor.reaches_others
    return acts and raises and other.reaches_others and both(actor.rooms, other.rooms) is not None


def _silences_own_bonus(actor: Role, other: Role) -> bool:
    has_bonus = other.card.kind == "room" and other.ability.ongoing and other.changes_own_damage
    ignores_it = any(effect.of in ("rooms", "dungeon") for effect in actor.each(verbs.IgnoreText))
    return has_bonus and (ignores_it or actor.has(verbs.Silence))


def expects(actor: Role, other: Role) -> bool:
    kind = other.card.kind
    if other.bare and kind == "room":
        return _changes_room(actor, other) and not actor.rooms.miniboss
    if other.bare and kind == "miniboss":
        return actor.changes_damage and actor.rooms.miniboss
    if other.bare and kind == "hero":
        return not actor.on_hero and (actor.has(verbs.Hurt) or "epic" in actor.counts)
    if other.has(verbs.Hurt):
        return actor.on_hero and actor.changes_damage
    return not other.bare and _changes_bonus(actor, other)


def changes(meeting: Meeting) -> Finding:
    actor, other = meeting.actor, meeting.other
    if actor.meddles and not (actor.on_hero or expects(actor, other) or (actor.has(verbs.Hurt) and other.on_hero)):
        raise NoScene
    if (other.bare and other.in_room) or _silences_own_bonus(actor, other):
        return _of_room(meeting)
    if other.bare and other.on_hero:
        return _of_hero(meeting)
    if other.has(verbs.Hurt) or (other.changes_damage and other.reaches_others):
        return _of_ability(meeting)
    raise NoScene


def boosts(meeting: Meeting, set_off: Finding) -> list[Finding]:
    """An ability that has been set off may add to the damage of its own room, or of the room that was built."""
    actor, other, found = meeting.actor, meeting.other, []
    for verb in [verb for verb in actor.does if isinstance(verb, verbs.AddDamage | verbs.AddTokens)]:
        is_own = verb.to == verbs.HERE and actor.card.kind == "room"
        is_boost = actor.changes_damage and verb.amount > 0 and verb.per is None and verb.provided is None
        if is_boost and (is_own or (verb.to.where == "event" and other.bare)):
            cause, room = (other, actor) if is_own else (actor, other)
            how = "by setting it off" if is_own else "as it is built"
            text = sentence(f"{cause.name} can raise the damage of {room.label} by {verb.amount}, {how}")
            found.append(replace(set_off, relation="damage", actor=cause.card.id, other=room.card.id, text=text))
    return found if set_off.relation == "trigger" and set_off.verdict == "yes" else []


def dealt_in(scene: Scene, slot: Slot, shown: "Shown[Adventure]", entries: int = 1) -> int:
    """The damage that the Hero takes from one room, the first so many times that it enters."""
    played(shown)
    if shown.answer.entries is None:
        raise NoScene
    amounts = [entry.damage for entry in shown.answer.entries if entry.slot == scene.number(slot)][:entries]
    if None in amounts:
        raise NoScene
    return sum(amount or 0 for amount in amounts)


def varies(card: Card) -> bool:
    """Its damage turns on more than the two cards."""
    counting = any(role.counts or role.has(verbs.AddTokens) for role in own_bonuses(card))
    return card.kind != "room" or card.damage is None or counting


def is_example(role: Role) -> bool:
    """Its size turns on a count that the scene has made up."""
    sizes = [effect.per for effect in role.each(verbs.Measured) if effect.per]
    return any(size not in ("icon", "explorer-icon", "printed-damage", "entry") for size in sizes)


def _rule(actor: Role) -> str:
    if actor.has(verbs.Skip, verbs.SkipNext):
        return "adventure-skip"
    if (actor.bare and actor.in_room) or _gives_spells(actor):
        return "value-updates"
    if actor.rooms.where in ("neighbours", "left", "right"):
        return "room-next-previous"
    return "deactivate-hero-passes" if actor.has(verbs.Deactivate) else "adventure-damage"


def _of_room(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    slot = stage(scene, other)
    slot.damage = 1
    bring(scene, actor, slot, meeting.setting)
    shown = scene.run()
    room = other.label if slot.role else f"the room that has {other.label}"
    why_not = meeting.why_not(actor.rooms) if expects(actor, other) else ""
    if refused(shown) and why_not:
        return meeting.found(
            False, f"{actor.name} does not change the damage of {room}{why_not}", shown, "room-anatomy"
        )
    entries = 9 if actor.sends_back or actor.has(verbs.Repeat) else 1
    before, after = dealt_in(scene, slot, scene.run(actor), entries), dealt_in(scene, slot, shown, entries)
    passed = _stops_room(actor) and scene.number(slot) not in (shown.answer.path or ())
    if not passed and not (shown.answer.path and scene.number(slot) in shown.answer.path):
        raise NoScene  # the room has gone for a reason of its own
    if before == after and not passed:
        text = f"{actor.name} does not change the damage of {room}{why_not or _why_same(meeting, before)}"
    elif not expects(actor, other) and not (actor.rooms.miniboss and actor.changes_damage):
        raise NoScene  # the Hero only went another way
    elif actor.sends_back:
        text = f"{actor.name} sends the Hero back through {room}, which deals its damage again"
        text += f", when it lies directly left of {actor.label}" if actor.ability.when == "hero-enters" else ""
    elif actor.has(verbs.Repeat):
        text = f"{actor.name} makes each Hero go through {room} twice, and take its damage twice"
    elif _stops_room(actor):
        skipped = ", when it is the room that is skipped" if actor.has(verbs.SkipNext) else ""
        text = f"{actor.way} keeps {room} from dealing damage{skipped or placed(actor, 'it')}{actor.proviso}"
    elif not other.bare:
        text = f"{actor.way} {'raises' if after > before else 'lowers'} the damage of {room} by taking its text away"
        text += f", for example from {before} to {after}"
    else:
        text = f"{actor.way} {_moves(meeting, room, before, after)}{_when(meeting)}"
    finding = meeting.found(before != after or passed, text, shown, _rule(actor))
    if _redeals(actor):
        return finding  # it goes up or down, with the hand that was thrown away
    if varies(other.card) or is_example(actor):
        is_exact = not other.bare or _stops_room(actor) or actor.has(verbs.NoDamage)
        return replace(finding, change=_sign(after - before), number=after if is_exact else None)
    return replace(finding, before=before, number=after, change=_sign(after - before))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _moves(meeting: Meeting, room: str, before: int, after: int) -> str:
    actor = meeting.actor
    moves = f"{'raises' if after > before else 'lowers'} the damage of {room}"
    if actor.has(verbs.DoubleDamage):
        return f"doubles the damage of {room}"
    if actor.has(verbs.NoDamage):
        return f"{moves} to 0"
    if _redeals(actor):
        return f"changes the damage of {room}, for example from {before} to {after}"
    if is_example(actor):
        return f"{moves}, for example from {before} to {after}"
    if varies(meeting.other.card) and "printed-damage" not in actor.counts:
        return f"{moves} by {abs(after - before)}"
    return f"{moves} from {before} to {after}"


def _when(meeting: Meeting) -> str:
    actor = meeting.actor
    if actor.bare:
        return ", while both are in the dungeon"
    if _gives_spells(actor):
        return ", through the Spells that it puts in hand"
    moment = ""
    if actor.boosts_uncovered:
        moment = ", when its player uncovers it by destroying a room"
    elif not (actor.ability.declared or actor.ability.ongoing or actor.on_hero):
        moment = f", {actor.ability.moment.replace('this room', actor.label)}"
    spent = [a.moment for a in meeting.other.card.abilities if a.triggers and a.has(verbs.NoDamage)]
    lost = f". That is lost {spent[0].replace('this room', 'it')}" if spent and not actor.has(verbs.NoDamage) else ""
    return placed(actor, "it") + (moment or actor.proviso) + lost


def _why_same(meeting: Meeting, damage: int) -> str:
    """A no needs a reason, unless neither card has anything to do with the other's damage."""
    actor, other = meeting.actor, meeting.other
    counted = [rooms for role in own_bonuses(other.card) for rooms in role.counted_rooms]
    if not actor.bare and actor.card.kind == "room" and any(not misfit(rooms, actor.card) for rooms in counted):
        raise NoScene  # its ability adds nothing, but the card itself is counted
    if expects(actor, other) and not actor.bare and (meeting.setting.place or meeting.setting.slot):
        return ", as they lie"
    for role in own_bonuses(other.card) if actor.bare else ():
        for count in role.counts:
            if isinstance(count, Rooms) and misfit(count, actor.card):
                return f", which counts only {such_room(count)}"
    only_walks = actor.on_hero and not (actor.meddles or actor.has(verbs.Silence, verbs.IgnoreText))
    if not expects(actor, other) and (only_walks or not own_bonuses(other.card)):
        return ""
    if varies(other.card) or not actor.changes_damage or (damage and "printed-damage" not in actor.counts):
        raise NoScene
    return f", which stays at {damage}"


def _of_hero(meeting: Meeting) -> Finding:
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    if not (actor.has(verbs.Hurt) or "epic" in actor.counts) or meeting.setting.whose == "opponents":
        raise NoScene
    seat(scene, other)
    slot = stage(scene, actor)
    scene.pad_for_hero()
    shown = scene.run()
    hero = other.label if other.card.kind == "hero" else f"a Hero carrying {other.label}"
    if "epic" in actor.counts:
        after = dealt_in(scene, slot, shown)
        before = after - sum(part.amount or 0 for part in shown.answer.parts[0] if part.card == actor.card.id)
        if other.card.epic and before == after:
            raise NoScene  # this Hero ignores it
        rank = "Epic" if other.card.epic else "not Epic"
        text = f"{actor.name} deals {after} damage to {hero}, who is {rank}"
    else:
        before, after = 0, _hurt(shown)
        text = f"{actor.way} deals {'' if is_example(actor) or not after else f'{after} '}damage to {hero}"
        if after <= 0:
            raise NoScene
    finding = meeting.found(before != after, text, shown, "adventure-damage")
    return replace(finding, change=_sign(after - before), number=None if is_example(actor) else after)


def _dealt(shown: "Shown[Adventure]") -> int:
    played(shown)
    if shown.answer.dealt is None:
        raise NoScene
    return shown.answer.dealt


def _hurt(shown: "Shown[Adventure]") -> int:
    """The damage that came from no room."""
    return _dealt(shown) - sum(entry.damage or 0 for entry in shown.answer.entries or ())


def _of_ability(meeting: Meeting) -> Finding:
    """What the other card adds to the Hero's damage, with the actor and without."""
    actor, other, scene = meeting.actor, meeting.other, meeting.scene()
    spreads = actor.has(verbs.AlsoTraps)
    sort = replace(other.rooms, type="monster") if spreads else both(other.rooms, actor.rooms)
    if sort is None:
        raise NoScene
    slot = stage(scene, other, replace(sort, icons=max(sort.icons, 1)))
    slot.damage = 1
    bring(scene, actor, slot, meeting.setting)
    if actor.has(verbs.Deactivate):
        scene.put_last(actor)
    shown = scene.run()
    alone = scene.run(actor)
    if other.has(verbs.Hurt):
        before, after = _hurt(alone), _hurt(shown)
    else:
        before = 0 if spreads and refused(alone) else _dealt(alone) - _dealt(scene.run(actor, other))
        after = _dealt(shown) - _dealt(scene.run(other))
    if other.has(verbs.Hurt):
        if before != after or not before:
            raise NoScene
        why = ": that damage is not a room's" if expects(actor, other) else ""
        text = f"{actor.name} does not change the damage that {other.name} deals{why}"
    elif before == after or not expects(actor, other):
        raise NoScene
    elif spreads:
        text = f"{actor.name} makes {other.name} work on Monster rooms too, in its own dungeon"
    elif actor.has(verbs.NoDamage):
        text = f"{actor.name} stops the extra damage of {other.name} too, in a room whose damage it stops"
    elif actor.has(verbs.Deactivate):
        text = f"{actor.way} stops the extra damage of {other.name} too, in a room that it deactivates{actor.proviso}"
    elif actor.has(verbs.Skip):
        text = f"{actor.name} spares the Hero the extra damage of {other.name} too, in a room that is skipped"
    else:
        text = f"{actor.name} changes the icons that {other.name} counts, and so the damage that it adds"
    finding = meeting.found(before != after, text, shown, _rule(actor))
    return replace(finding, change=_sign(after - before), number=None if is_example(other) and after else after)
