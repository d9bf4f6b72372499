"""A room's damage or treasure beside other cards, and whether a card may be used twice in a turn."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import icons
from bmref.core.cards.effects import Treasure
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.dealing import dealt_in, own_bonuses
from bmref.core.questions.pairs.meeting import Meeting, objection, played, refused
from bmref.core.questions.pairs.roles import Role, roles_of
from bmref.core.questions.pairs.scene import STURDY, NoScene, Scene, Slot
from bmref.core.questions.pairs.showing import count_only, showing
from bmref.core.questions.pairs.staging import MARKS, act, bring, new_scene, stage
from bmref.core.questions.pairs.values import UNSAID, Finding, Piece, Setting
from bmref.core.words import count, listing


def amount(
    records: Records,
    what: str,
    room: Piece,
    beside: list[Piece],
    setting: Setting = UNSAID,
    treasure: Treasure | None = None,
) -> Finding | None:
    """`what` is "damage" or "treasure". None if it turns on something that was not said."""
    ways: list[list[Role]] = [[]] if room.card.kind == "room" else []
    for piece in beside:
        ways = [[*way, role] for way in ways for role in _acting(piece, what, setting)]
    try:
        found = [_measured(records, what, Role(room), way, setting, treasure) for way in ways]
    except (NoScene, BadInput):
        return None
    numbers = {finding.number for finding in found}
    return found[0] if len(numbers) == 1 else None


def _acting(piece: Piece, what: str, setting: Setting) -> list[Role]:
    """The ways in which a card may bear on the amount. What a miniboss does by itself comes with its card."""
    roles = [role for role in roles_of(piece) if not role.hidden]
    if piece.card.kind == "miniboss":
        named = [role for role in roles if role.ability.declared and role.ability.level == piece.level]
        return [role for role in named if role.changes_damage and what == "damage"] or roles[:1]
    bearing = [role for role in roles if (role.changes_damage if what == "damage" else role.changes_treasure)]
    if setting.lured is not None:
        # An option that turns on the Heroes lured is the better one, and is taken if it is open.
        open_ones = [role for role in bearing if _allows(role.ability.only_if, setting.lured)]
        bearing = open_ones or [role for role in bearing if not role.ability.only_if]
    return bearing or [role for role in roles if role.has(verbs.Deactivate)] or roles[:1]


def _allows(condition: verbs.Condition | None, lured: int) -> bool:
    if condition is None or condition.count != "lured":
        return False
    return condition.at_least <= lured and (condition.at_most is None or lured <= condition.at_most)


def _is_unsaid(role: Role, setting: Setting, has_hero: bool) -> bool:
    """The role's size or its reach turns on something that the question leaves out."""
    if role.rooms.where in ("left", "right") and setting.place is None:
        return True
    if role.rooms.where in ("first", "last") and setting.slot is None:
        return True
    known = ["icon", "explorer-icon", "printed-damage", "level", "used", "entry", *(["epic"] if has_hero else [])]
    known += [counted for counted, mark in MARKS.items() if mark in dict(setting.counts)]
    known += [counted for counted, given in (("number", setting.paid), ("lured", setting.lured)) if given is not None]
    return any(not isinstance(counted, str) or counted not in known for counted in role.counts)


def _is_open(what: str, room: Role, roles: list[Role], setting: Setting) -> bool:
    """The amount turns on a card that is unknown, or on something that was not said."""
    own = own_bonuses(room.card) if what == "damage" else []
    if any(role.card.unsourced_ability for role in (room, *roles)):
        return True
    if what == "damage" and room.card.damage is None:
        return True
    if any(role.has(verbs.AddTokens) for role in own) and not room.piece.new:
        return True  # its counters
    if setting.place and all(role.card.kind != "room" for role in roles):
        return True  # a miniboss on another room
    if any(role.bare and not (role.in_room or role.card.kind == "hero") for role in roles):
        return True
    has_hero = any(role.card.kind == "hero" for role in roles)
    return any(_is_unsaid(role, setting, has_hero) for role in (*own, *roles))


def _measured(
    records: Records, what: str, room: Role, roles: list[Role], setting: Setting, treasure: Treasure | None
) -> Finding:
    if _is_open(what, room, roles, setting):
        raise NoScene
    scene = new_scene(records, setting, room, *roles)
    slot = stage(scene, room)
    for role in sorted(roles, key=lambda role: role.card.kind != "miniboss"):
        _bring_to(scene, role, slot, setting)
    meeting = Meeting(records, "damage" if what == "damage" else "treasure", roles[0] if roles else room, room, setting)
    company = f"with {listing(role.name for role in roles)}, " if roles else ""
    if what == "damage":
        run = scene.run()
        if run.answer.path and run.answer.path.count(scene.number(slot)) > 1:
            raise NoScene
        number = dealt_in(scene, slot, run)
        finding = meeting.found(True, f"{company}{room.label} deals {number} damage", run, "adventure-damage")
        return replace(finding, number=number)
    count_only(scene, slot)
    bait = scene.bait()
    shown = showing(bait)
    if any(effect.picked for role in roles for effect in role.each(verbs.AddTreasure)) and treasure:
        raise NoScene
    number = shown.count(treasure) if treasure else len(shown)
    told = count(number, f"{treasure} icon") if treasure else f"{count(number, 'treasure icon')} ({icons(shown)})"
    return replace(meeting.found(True, f"{company}{room.label} has {told}", bait, "bait-count"), number=number)


def _bring_to(scene: Scene, role: Role, slot: Slot, setting: Setting) -> None:
    """A miniboss is on the room itself."""
    if role.card.kind != "miniboss":
        bring(scene, role, slot, setting)
    elif slot.miniboss:
        raise NoScene
    else:
        slot.miniboss = role
        act(scene, role, slot, slot)


def used_twice(records: Records, piece: Piece) -> Finding | None:
    """None unless one ability is meant, and a scene shows it. A use that needs a Hero gets a second Hero."""
    roles = [role for role in roles_of(piece) if role.ability.declared and piece.level in (None, role.ability.level)]
    if len({role.name for role in roles}) != 1 or piece.card.kind == "spell" or roles[0].ability.when == "from-hand":
        return None
    role = roles[0]
    scene = new_scene(records, UNSAID, role)
    try:
        slot = stage(scene, role)
        played(scene.run() if "adventure" in role.phases else scene.bait())
        first = len(scene.cues)
        act(scene, role, slot if role.rooms.where == "here" else scene.add(Slot(sort=role.rooms)), None)
        if role.ability.hero and "adventure" in role.phases:
            scene.waiting = [STURDY]
            for cue in scene.cues[first:]:
                cue.words += " hero 2"
        shown = scene.run() if "adventure" in role.phases else scene.bait()
        yes = not refused(shown) and not role.ability.limit  # the oracle takes an opponent's second use on trust
    except (NoScene, BadInput):
        return None
    ability = role.ability
    gone = ability.pays.destroy == verbs.HERE
    if not yes and not (ability.limit or gone or ability.level == 3 or ability.side):
        return None
    why = "it has no limit, so long as its price is paid each time"
    if not yes:
        why = (
            "it works once a turn" if ability.limit else "using it destroys the room" if gone else "using it spends it"
        )
    text = f"{role.name} {'may' if yes else 'cannot'} be used twice in a turn: {why}"
    rule = "ability-repeat" if yes or ability.limit else objection(shown, "ability-cost")
    return Meeting(records, "target", role, role, UNSAID).found(yes, text, shown, rule)
