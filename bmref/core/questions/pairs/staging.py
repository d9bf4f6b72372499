"""Brings a role into a scene: its card where its ability reaches, what sets it off, and the use that makes it act."""

from bmref.core.cards import effects as verbs
from bmref.core.cards.effects import Rooms
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.roles import ANY_ROOM, Role
from bmref.core.questions.pairs.scene import BLANK_ROOM, Cue, NoScene, Scene, Slot
from bmref.core.questions.pairs.values import Setting
from bmref.core.table.line import line_name

# Props: plain cards, for an ability that waits for a Spell, a destroyed room or an Item.
OWN_SPELL, OPPONENTS_SPELL, DESTROYER, PLAIN_ITEM = "Exhaustion", "Assassin", "Cave-In", "Necronomicon"
_CAUSES = {"coins-gained": "Cursed Well option 2", "item-used": PLAIN_ITEM, "recovered": "Tomb of Terrors"}
MARKS = {"soul": "souls", "wound": "wounds", "coin": "coins", "spell": "spells"}
COUNTERS = "(counters: 2)"
SOME = 2  # the size of a count or a number that a card leaves open
LETHAL, LEAST_EPIC_HEALTH = 6, 11


def new_scene(records: Records, setting: Setting, *roles: Role) -> Scene:
    """Its stand-ins are of a sort that the roles take no notice of."""
    sorts = [sort for role in roles for sort in (role.rooms, *role.counts) if isinstance(sort, Rooms)]
    treasure = next(icon for icon in verbs.TREASURES if all(sort.treasure != icon for sort in sorts))
    is_trap = all(sort.type != "trap" for sort in sorts)
    return Scene(records, setting, Rooms(type="trap" if is_trap else "monster", treasure=treasure))


def seat(scene: Scene, role: Role) -> Slot | None:
    """Puts the card where such a card lies, and gives its slot. It does nothing yet."""
    if role.in_room:
        slot = scene.add(Slot(role) if role.card.kind == "room" else Slot(miniboss=role))
        _settle_damage(scene, slot)
        return slot
    if role.card.kind == "boss":
        _need_empty(scene.boss)
        scene.boss = role
    elif role.card.kind == "hero":
        _need_empty(scene.hero)
        scene.hero = role
    elif role.on_hero:
        _need_empty(scene.item)
        scene.item = role
    return None


def _need_empty(place: Role | None) -> None:
    if place:
        raise NoScene


def _settle_damage(scene: Scene, slot: Slot) -> None:
    """Whatever a room's own damage turns on is given as nothing."""
    role = slot.role
    if role is None:
        return
    if role.piece.new:
        slot.marks.append("(new)")
    if role.card.damage is None and not role.card.variable_damage:
        slot.marks.append(f"(damage: {SOME})")
    for ability in role.card.abilities:
        own = Role(role.piece, ability)
        is_built_now = role.piece.new or "built" in role.events or role.ability.pays.counters
        if own.has(verbs.AddTokens) and own.changes_own_damage and not (is_built_now or COUNTERS in slot.marks):
            slot.marks.append(COUNTERS)
        if not (ability.ongoing and own.has(verbs.AddDamage) and own.rooms.where == "here"):
            continue
        size = SOME if ability == role.ability else 0
        given = scene.setting.lured if "lured" in own.counts else scene.setting.paid
        if "coin-here" in own.counts:
            slot.marks.append(f"(coins: {size})")
        if ability.number:
            scene.cues.append(Cue(role if size else own, line_name(role.card), words=f" with {given or size}"))
        for count in own.counts:
            if isinstance(count, str) and count in MARKS:
                scene.counts.setdefault(MARKS[count], size)


def stage(scene: Scene, role: Role, sort: Rooms | None = None, *, by_opponent: bool = False) -> Slot:
    """The first role of a scene acts: on its own room, or on a stand-in of this sort. Gives that room."""
    if role.in_room and (role.bare or role.rooms.where == "here"):
        own = seat(scene, role)
        assert own
        own.sort = sort
        act(scene, role, own, own)
        return own
    subject = scene.add(Slot(sort=sort or role.rooms))
    bring(scene, role, subject, Setting("opponents" if by_opponent else None))
    return subject


def bring(scene: Scene, role: Role, subject: Slot, setting: Setting) -> None:
    """The role acts on a room that is in the scene, or on the Hero as it stands there. Its use is made first."""
    by_opponent = setting.whose == "opponents" and not role.on_hero
    reaches_entrance = role.ability.from_entrance or role.ability.hero == "waiting"
    if setting.hero_at == "town" or (setting.hero_at == "entrance" and not reaches_entrance):
        raise NoScene
    if setting.whose == "own" and role.ability.aim == "opponents":
        raise NoScene
    own = None
    if role.on_hero or not (by_opponent or role.ability.aim == "opponents"):
        own = _lay(scene, role, subject, setting)
    elif not role.ability.declared and role.ability.aim == "yours":
        scene.opponent = Scene(scene.records)
        seat(scene.opponent, role)
        return
    _arrange(scene, role, subject, setting)
    earlier = scene.cues
    scene.cues = []
    act(scene, role, subject, own, by_opponent)
    scene.cues += earlier


def _lay(scene: Scene, role: Role, subject: Slot, setting: Setting) -> Slot | None:
    where = role.rooms.where
    on_subject = where == "here" and not role.sends_back and setting.place is None
    if role.card.kind == "miniboss" and (on_subject or role.bare):
        if subject.miniboss:
            raise NoScene
        subject.miniboss = role
        return subject
    own = seat(scene, role)
    if own:
        scene.slots.remove(own)
        place = setting.place or ("left" if where == "right" else "right")
        if place == "apart":
            scene.add(Slot())
        scene.add(own, None if place == "apart" else scene.slots.index(subject) + (1 if place == "right" else 0))
    return own


def _arrange(scene: Scene, role: Role, subject: Slot, setting: Setting) -> None:
    """Gives the room its place in the dungeon, and whatever else the role asks of it."""
    if role.rooms.like_waiting and subject.role and subject.role.card.treasure:
        scene.waiting = [f"{subject.role.card.treasure[0]} {LETHAL}"]
    if role.rooms.stacked and not subject.base:
        subject.base = BLANK_ROOM
    if role.has(verbs.DoubleDamage) and not subject.role:
        subject.damage = max(subject.damage, 1)
    if role.rooms.miniboss and not subject.miniboss and not (subject.sort and subject.sort.miniboss):
        subject.sort = role.rooms
    if setting.slot == "last" or (role.rooms.where == "last" and setting.slot is None):
        scene.slots.remove(subject)
        scene.add(subject)
    if (role.rooms.where, setting.slot) == ("first", "last") or (
        role.rooms.where == "last" and setting.slot in (1, 2, 3, 4)
    ):
        raise NoScene  # it turns on how many rooms there are
    if isinstance(setting.slot, int):
        for _ in range(setting.slot - scene.number(subject)):
            scene.add(Slot(), 0)
    elif _acts_ahead(role):
        scene.add(Slot(), 0)


def _acts_ahead(role: Role) -> bool:
    """It needs the Hero to be inside already, and acts on a room that is still to come."""
    if role.has(verbs.SkipNext):
        return "hero-starts" not in role.events
    return role.ability.hero == "inside" and role.changes_damage


def act(scene: Scene, role: Role, subject: Slot, own: Slot | None, by_opponent: bool = False) -> None:
    """Meets the ability's conditions, and then sets it off or uses it."""
    ability = role.ability
    if role.bare:
        return
    meet_conditions(scene, role, subject)
    if role.has(verbs.Cancel):
        scene.cues.append(Cue(role, OPPONENTS_SPELL))
    elif not ability.declared:
        _set_off(scene, role, subject if role.boosts_uncovered else own or subject)
    chosen = ability.optional or ability.cost or ability.target or ability.aim != "yours" or "level-up" in role.events
    if ability.declared or ((chosen or ability.number) and not ability.ongoing):
        scene.cues.append(_cue(scene, role, subject, own, by_opponent))


def meet_conditions(scene: Scene, role: Role, subject: Slot) -> None:
    for count in role.counts:
        if isinstance(count, str) and count in MARKS and role.ability.aim != "opponents":
            scene.counts[MARKS[count]] = SOME
        elif isinstance(count, Rooms) and count.where == "neighbours":
            scene.add(Slot(sort=count), scene.number(subject))
    for condition in role.conditions:
        count = condition.count
        if isinstance(count, str) and count in MARKS:
            scene.counts[MARKS[count]] = condition.at_least or condition.at_most or 0
        elif isinstance(count, Rooms) and count.where == "others" and condition.at_least:
            scene.add(Slot(sort=count))
        elif isinstance(count, Rooms) and count == ANY_ROOM:
            scene.least_rooms = condition.at_least
        elif count == "minibosses-ahead":
            scene.add(Slot(sort=Rooms(miniboss=True)))
        elif count == "epic" and role.ability.ongoing and not scene.hero:
            scene.health = LEAST_EPIC_HEALTH
        elif count in ("health-left", "half-health"):
            _weaken_hero(scene, condition.at_most or 1)
    for slot in scene.slots:
        if role.ability.pays.counters and slot.role == role:
            slot.marks.append(f"(counters: {role.ability.pays.counters})")


def _weaken_hero(scene: Scene, left: int) -> None:
    """A first room leaves it with this much Health, or with what the second room takes as well."""
    first = scene.slots[0].role
    taken = (first.card.damage or 0) if first else 0
    if not scene.hero:
        scene.health = 2 * (left + taken)
    health = (scene.hero.card.health if scene.hero else scene.health) or 8
    scene.add(Slot(damage=max(health - left - taken, 0)), 0)


def _set_off(scene: Scene, role: Role, slot: Slot) -> None:
    trigger = role.ability.triggers[0] if role.ability.triggers else None
    if trigger is None or trigger.event in ("level-up", "hero-arrives", "hero-starts", "hero-enters", "hero-survives"):
        return
    if trigger.event == "built" and trigger.rooms == verbs.HERE:
        slot.marks += [] if role.piece.new else ["(new)"]
    elif (trigger.event == "uncovered" and trigger.rooms == verbs.HERE) or role.boosts_uncovered:
        slot.cover = scene.stand_in(Slot())
        scene.cues.append(Cue(None, DESTROYER, slot, spells=1))
    elif trigger.event == "destroyed":
        doomed = slot if trigger.rooms == verbs.HERE else scene.add(Slot(sort=trigger.rooms))
        scene.cues.append(Cue(role, DESTROYER, doomed, spells=1))
    elif trigger.event == "cast":
        scene.cues.append(Cue(role, OPPONENTS_SPELL if trigger.whose == "opponents" else OWN_SPELL))
    elif trigger.event in ("hero-dies", "hero-would-die"):
        slot.sort = trigger.rooms if trigger.rooms and trigger.rooms.miniboss else slot.sort
        _make_lethal(scene, slot)
    elif trigger.event in _CAUSES:
        scene.cues.append(Cue(role, _CAUSES[trigger.event]))
    elif trigger.event != "hero-wounds":
        raise NoScene


def _make_lethal(scene: Scene, slot: Slot) -> None:
    if scene.health and not scene.hero:
        return  # its Health has been set so that it dies
    health = (scene.hero.card.health if scene.hero else None) or LETHAL
    scene.health = health
    if slot.role:
        slot.marks = [mark for mark in slot.marks if not mark.startswith("(damage")] + [f"(damage: {health})"]
    else:
        slot.damage = health


def _cue(scene: Scene, role: Role, subject: Slot, own: Slot | None, by_opponent: bool) -> Cue:
    ability = role.ability
    cue = Cue(role, line_name(role.card) + (f"@{ability.level}" if ability.level else ""))
    if ability.target:
        cue.on = [subject, *(scene.add(Slot()) for _ in range(ability.target.many - 1))]
    elif ability.declared and role.has(verbs.ExtraBuild) and "adventure" in role.phases:
        cue.on = [scene.add(Slot())]
    if role.given_up and not by_opponent:
        spare = scene.add(Slot(sort=role.given_up))
        cue.destroying = None if ability.pays.every else spare
    if ability.declared and _acts_ahead(role):
        cue.moment = scene.slots[scene.number(subject) - 2]
    elif ability.declared and ability.hero not in ("here", "waiting") and "adventure" in role.phases:
        on_hero = ability.hero in ("inside", "any") or role.has(verbs.Kill, verbs.Hurt)
        cue.moment = subject if on_hero else None
    by_opponent = by_opponent or ability.aim == "opponents"
    sized = any(effect.per for effect in role.each(verbs.Measured))
    if role.has(verbs.Poach):
        scene.opponent = Scene(scene.records)
        scene.opponent.add(Slot())
        cue.words += " with 1"
    elif ability.number or (by_opponent and sized):
        cue.words += f" with {SOME if scene.setting.paid is None else scene.setting.paid}"
    for verb in role.does:
        cue.words += _choice(scene, role, verb, subject)
    if role.option:
        cue.words += f" option {role.option}"
    if by_opponent and ability.aim != "opponents":
        cue.words += " by opponent"
    if not by_opponent:
        cue.spells = ability.pays.spells + (1 if role.card.kind == "spell" else 0)
    return cue


def _choice(scene: Scene, role: Role, verb: verbs.Verb, subject: Slot) -> str:
    """What else a use must name."""
    shower = subject.role or scene.boss
    if isinstance(verb, verbs.HideTreasure) and shower and shower.card.treasure:
        return f" as {shower.card.treasure[0]}"
    if isinstance(verb, verbs.AddTreasure | verbs.HideTreasure | verbs.LuredBy) and verb.picked:
        return f" as {verb.picked[0]}"
    if isinstance(verb, verbs.TakeItem) and verb.who != "hero":
        return f" taking {PLAIN_ITEM}"
    if isinstance(verb, verbs.ExtraBuild) and verb.phase == "adventure" and role.ability.declared:
        return f" taking {BLANK_ROOM}"
    return ""


def host_for(role: Role) -> Rooms:
    """A stand-in that this room may be built on."""
    icons = role.card.treasure
    return Rooms(treasure=icons[0]) if role.card.advanced and icons else ANY_ROOM
