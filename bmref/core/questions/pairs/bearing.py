"""Where one card changes something that the other depends on, and no finding tells of it.

Each ability is read for what it changes and for what it depends on. So an answer never says that neither card changes
the other merely because no relation asks the right question.
"""

from collections.abc import Iterator

from bmref.core.cards import effects as verbs
from bmref.core.cards.effects import HERE, Rooms
from bmref.core.questions.pairs.meeting import sentence
from bmref.core.questions.pairs.roles import ANY_ROOM, Role, both, misfit
from bmref.core.questions.pairs.values import Finding

SPELLS, HAND, CASTS = "the Spells in hand", "the cards in hand", "which Spells are cast"
DISCARDS, MONSTER_DISCARDS = "which cards are discarded", "which Monster rooms are discarded"
COINS, SOULS, WOUNDS, ITEMS = "a player's coins", "a player's Souls", "a player's Wounds", "a player's Items"
ICONS, TREASURE = "a room's treasure", "a dungeon's treasure"
DAMAGE, TRAPS, HOST = "what a room deals", "which rooms are Trap rooms", "the room under a miniboss"
ROOMS, ORDER = "which rooms a dungeon has", "which rooms are first, last or side by side"
BUILDS, BANS, MINIBOSSES = "which rooms are built", "what may be built", "which minibosses are in play"
DESTROYED, INACTIVE = "how many rooms are destroyed", "which rooms are deactivated"
HEALTH, DEATH, PATH = "a Hero's Health", "whether a Hero dies", "which rooms a Hero enters"
LURED, HELD = "which Heroes come to a dungeon", "whether a Hero goes in"
KILLED, WHEN_BUILT = "whether a Hero in town is killed", "when a new room's ability resolves"

_CHANGED_BY: dict[str, tuple[type[verbs.Verb], ...]] = {
    COINS: (verbs.GainCoins, verbs.HandCoins, verbs.SwapHoards, verbs.Toll),
    SOULS: (verbs.ScoreHero,),
    CASTS: (verbs.Cancel, verbs.Toll),
    ITEMS: (verbs.TakeItem, verbs.KeepItems),
    TREASURE: (verbs.AddTreasure, verbs.SetTreasure, verbs.DoubleTreasure, verbs.HideTreasure),
    DAMAGE: (verbs.NoDamage, verbs.DoubleDamage, verbs.Skip, verbs.SkipNext, verbs.Repeat, verbs.Deactivate),
    TRAPS: (verbs.AlsoTraps,),
    ROOMS: (verbs.Deactivate, verbs.Reactivate, verbs.Lift),
    ORDER: (verbs.Reverse, verbs.Rearrange, verbs.Deactivate),
    BANS: (verbs.Bar,),
    INACTIVE: (verbs.Deactivate,),
    HOST: (verbs.Deactivate, verbs.Lift),
    MINIBOSSES: (verbs.Poach, verbs.FreePromotion, verbs.StartLevel),
    HEALTH: (verbs.AddHealth, verbs.Hurt),
    DEATH: (verbs.Hurt,),
    PATH: (verbs.Skip, verbs.SkipNext, verbs.Repeat),
    LURED: (verbs.Summon,),
    HELD: (verbs.Hold,),
}
_NEEDED_BY: dict[str, tuple[type[verbs.Verb], ...]] = {
    COINS: (verbs.Toll,),
    ICONS: (verbs.SetTreasure,),
    TREASURE: (verbs.HideTreasure,),
    DAMAGE: (verbs.AddDamage, verbs.DoubleDamage),
    BANS: (verbs.ExtraBuild, verbs.WaiveMatch, verbs.Poach),
    MINIBOSSES: (verbs.StartLevel, verbs.FreePromotion),
    ITEMS: (verbs.TakeItem, verbs.KeepItems),
}
# By the name of a count, of an event that is waited for, or of an ending that is put off.
_READ: dict[str, tuple[str, ...]] = {
    SPELLS: ("spell",),
    COINS: ("coin",),
    SOULS: ("soul", "score", "classes", "souls-behind", "soul-gain-behind", "soul-lead", "win"),
    WOUNDS: ("wound", "score", "loss"),
    CASTS: ("cast",),
    ITEMS: ("item-used",),
    ICONS: ("icon", "explorer-icon"),
    TREASURE: ("treasure-type",),
    ROOMS: ("rooms-behind",),
    DESTROYED: ("rooms-destroyed",),
    MINIBOSSES: ("level", "minibosses-ahead", "miniboss-played"),
    HEALTH: ("health-left", "half-health", "health-behind"),
    DEATH: ("hero-dies",),
    PATH: ("entered-here", "hero-enters", "hero-survives"),
    LURED: ("lured", "waiting"),
    HELD: ("entered-here", "entered"),
    KILLED: ("hero-would-die",),
}
# A finding of one of these relations has told of it already.
_TOLD_BY: dict[str, tuple[str, ...]] = {
    SPELLS: ("damage",), CASTS: ("trigger", "cancel"), DISCARDS: ("trigger",), MONSTER_DISCARDS: ("trigger",),
    ITEMS: ("target",), ICONS: ("treasure", "damage"), DAMAGE: ("damage", "block"), TRAPS: ("damage",),
    HOST: ("target", "block"), ROOMS: ("damage",), ORDER: ("damage", "block"), BUILDS: ("trigger",),
    BANS: ("block", "target", "build-on"), MINIBOSSES: ("trigger", "target", "damage", "block"), HEALTH: ("save",),
    DEATH: ("trigger", "save"), PATH: ("damage", "block", "save"), HELD: ("target",),
}  # fmt: skip


def _changed(role: Role) -> Iterator[str]:
    ability, pays = role.ability, role.ability.pays
    if role.bare:
        yield from {"spell": (SPELLS, HAND), "miniboss": (MINIBOSSES,)}.get(role.card.kind, ())
        return
    yield from (what for what, kinds in _CHANGED_BY.items() if role.has(*kinds))
    for verb in role.does:
        yield from _changed_by(verb)
    if pays.spells or pays.any_spells:
        yield from _discarding("spell")
    if pays.discards or ability.when == "from-hand":
        yield from _discarding(pays.discards or role.card.room_type or "room")
    if ability.coins or pays.any_coins:
        yield COINS
    if role.destroys:
        yield from (DESTROYED, HOST, ROOMS) if role.destroys == HERE else (DESTROYED, HOST, ROOMS, ORDER)
    if role.changes_treasure and not role.has(verbs.HideTreasure):
        yield ICONS
    if "hero-would-die" in role.events or (role.has(verbs.Kill) and not role.on_hero):
        yield DEATH
    if role.sends_back:
        yield PATH
    if role.has(verbs.Deactivate) and "built" in role.events:
        yield WHEN_BUILT


def _discarding(cards: str) -> list[str]:
    spells = [SPELLS] if cards in ("spell", "any") else []
    return [HAND, DISCARDS, *spells, *([MONSTER_DISCARDS] if cards in ("monster", "room", "any") else [])]


def _changed_by(verb: verbs.Verb) -> list[str]:
    """What turns on the verb's details."""
    if isinstance(verb, verbs.Discard):
        return _discarding(verb.cards)
    if isinstance(verb, verbs.Draw | verbs.Recover | verbs.Steal):
        return [HAND, SPELLS] if verb.cards in ("spell", "any", "same") else [HAND]
    if isinstance(verb, verbs.TakeHero) and verb.to:
        piles = {"souls": [SOULS], "dead": [SOULS], "wounds": [WOUNDS], "scored": [SOULS, WOUNDS]}
        kills = [KILLED] if (verb.source, verb.to) == ("town", "souls") else []
        return [*piles.get(verb.source, []), *piles.get(verb.to, []), *kills]
    if isinstance(verb, verbs.AddScore):
        return [SOULS if verb.souls else WOUNDS]
    if isinstance(verb, verbs.ExtraBuild):
        return [BUILDS, ROOMS] if verb.kind == "room" else [MINIBOSSES]
    if isinstance(verb, verbs.TakeBack):
        return [ROOMS, ORDER, HOST] if verb.kind == "room" else [MINIBOSSES]
    if isinstance(verb, verbs.Forbid) and verb.what != "room-abilities":
        return [CASTS]
    if isinstance(verb, verbs.LuredBy) and (verb.picked or verb.by == "nobody"):
        return [LURED]
    if isinstance(verb, verbs.MoveHero) and verb.to == "entrance":
        return [HELD]
    if isinstance(verb, verbs.CopyBoss) and verb.what == "treasure":
        return [TREASURE]
    is_of_building = isinstance(verb, verbs.Bar) or (isinstance(verb, verbs.SetOff) and "built" in verb.events)
    return [BUILDS] if is_of_building else []


def _needed(role: Role) -> Iterator[str]:
    """What the role depends on."""
    if role.bare:
        if role.card.kind == "hero" and not any(ability.has(verbs.LuredBy) for ability in role.card.abilities):
            yield TREASURE
        yield from {"miniboss": (HOST,), "item": (ITEMS,), "hero": (HELD,)}.get(role.card.kind, ())
        return
    names: list[object] = [*role.counts, *role.events]
    for verb in role.does:
        if isinstance(verb, verbs.LuredBy) and role.on_hero:
            names.append(verb.count)
            yield from [TREASURE] if verb.treasure else [HAND] if "cards" in role.ability.effect else []
        elif isinstance(verb, verbs.DelayEnd):
            names.append(verb.ending)
    yield from (what for what, read in _READ.items() if any(name in read for name in names))
    yield from (what for what, kinds in _NEEDED_BY.items() if role.has(*kinds))
    for trigger in role.ability.triggers:
        yield from _sorted_by(trigger.rooms or ANY_ROOM)
        if trigger.event == "built":
            yield WHEN_BUILT if trigger.rooms == HERE else BUILDS
        elif trigger.event == "discarded" and not trigger.by_you:
            yield MONSTER_DISCARDS if trigger.monster else DISCARDS
    for rooms in (role.rooms, role.given_up or ANY_ROOM, *role.counted_rooms):
        yield from _sorted_by(rooms)
    if any(not rooms.deactivated for rooms in role.counted_rooms):
        yield ROOMS
    if role.ability.hero == "here":
        yield PATH


def _sorted_by(rooms: Rooms) -> list[str]:
    """What decides whether a room is one of these."""
    asks = {
        ICONS: bool(rooms.icons or rooms.treasure or rooms.like_waiting),
        TRAPS: rooms.type == "trap",
        ORDER: rooms.where in ("neighbours", "left", "right", "first", "last"),
        INACTIVE: rooms.deactivated,
        MINIBOSSES: rooms.miniboss,
    }
    return [what for what, is_asked in asks.items() if is_asked]


def _keeps_to_itself(role: Role) -> bool:
    return role.card.kind == "room" and (role.rooms == HERE or role.ability.when == "hero-dies")


def _never_meet(what: str, actor: Role, other: Role) -> bool:
    """They act in different dungeons, on different Heroes or on different rooms."""
    if actor.card.kind == other.card.kind == "boss" and actor.ability.aim == "yours":
        return what not in (SOULS, WOUNDS, DISCARDS, MONSTER_DISCARDS, CASTS, ITEMS)
    if actor.on_hero and other.on_hero and actor.card.kind == other.card.kind:
        return what in (DAMAGE, PATH, DEATH)
    if what == ROOMS and actor.destroys == HERE:
        return all(misfit(rooms, actor.card) for rooms in other.counted_rooms)
    if what == ROOMS and other.counted_rooms:
        return all(both(actor.destroys or actor.rooms, rooms) is None for rooms in other.counted_rooms)
    apart = _keeps_to_itself(actor) and _keeps_to_itself(other) and not actor.has(verbs.Hurt)
    return (what in (DAMAGE, DEATH) and apart) or (what == DAMAGE and both(actor.rooms, other.rooms) is None)


def _is_counted(actor: Role, other: Role) -> bool:
    sorts = [rooms for rooms in other.counted_rooms if rooms.type or rooms.advanced or rooms.icons or rooms.treasure]
    return actor.bare and actor.card.kind == "room" and any(not misfit(rooms, actor.card) for rooms in sorts)


def bearings(actors: list[Role], others: list[Role], findings: list[Finding]) -> list[str]:
    """A sentence for each thing that the one card changes and the other depends on."""
    relations = [finding.relation for finding in findings]
    needs = [(other, list(_needed(other))) for other in others if not other.hidden]
    said: dict[str, str] = {}
    for actor in actors:
        changed = [] if actor.hidden else list(_changed(actor))
        for other, needed in needs:
            if _is_counted(actor, other):
                said[ROOMS] = f"{actor.name} is one of the rooms that {other.name} counts"
            for what in changed:
                if what in needed and not _never_meet(what, actor, other):
                    said.setdefault(what, f"{actor.name} can change {what}, and that matters to {other.name}")
    if any(other.changes_damage and ICONS in needed for other, needed in needs):
        relations = [relation for relation in relations if relation != "treasure"]  # it tells nothing of that damage
    untold = [text for what, text in said.items() if not any(told in relations for told in _TOLD_BY.get(what, ()))]
    return [f"{sentence(text)} The result is not worked out." for text in untold]
