"""May the ability be aimed at these rooms, and pick this Hero or Item?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.effects import (
    CopyBoss,
    Discard,
    ExtraBuild,
    Heal,
    Kill,
    Lift,
    MoveHero,
    Poach,
    Recover,
    Rooms,
    TakeHero,
    TakeItem,
)
from bmref.core.cards.stand_in import unknown_hero
from bmref.core.play.dungeon.counts import holds
from bmref.core.play.dungeon.rooms import altering, describe, fields_read, select
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.uses.choices import (
    fits_needs,
    hosts_for_miniboss,
    named_targets,
    target_slots,
    treasure_choices,
    waiting_choices,
)
from bmref.core.play.uses.picks import (
    carriers,
    has_pick,
    hero_verb,
    is_on_table,
    item_verb,
    lacking,
    pickable,
    picks_opponent,
)
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import ask_for, phrase, relies_on, say, say_of, taught
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import Window
from bmref.core.words import count


def judge_picks(view: View, effect: Effect, use: Use, playing: bool) -> Iterator[Message]:
    """A Hero, an Item or a boss that the table lacks is bad input. With none to pick at all, the answer is no."""
    table, ability = view.table, effect.ability
    items, heroes = item_verb(effect), hero_verb(effect)
    if word := _needless_word(effect, use):
        yield say_of("takes-no-word", effect, word=word)
        return
    if playing and use.taking and ability.hero and not (heroes or view.hero):
        there = waiting_choices(view, effect, replace(use, taking=Hero(unknown_hero(None))))
        named = [hero for _, hero in table.waiting_heroes() if hero.fits(use.taking)]
        if named and all(fits_needs(view, effect, hero) is False for hero in named):
            yield say_of("target-unfit", effect)
        elif table.town_entered and not waiting_choices(view, effect, use):
            raise lacking(use.taking.name, [hero.name for hero in there])
    if heroes and heroes.ordinary and use.taking and use.taking.epic:
        yield say_of("target-unfit", effect)
        return
    if holds(view, ability.only_if, effect) is False:
        return
    if (playing or table.kept) and ability.has(Poach) and effect.user is not None and effect.by_opponent:
        hosts = hosts_for_miniboss(table, effect.user)
        if not hosts or use.number not in (None, *hosts):
            yield say_of("no-host", effect)
    if table.kept and any(verb.played for _, verb in with_verb([effect], Recover)) and not _has_cast(view, effect):
        yield say_of("no-spell-played", effect)
    if items and items.to == "hero":
        yield from _judge_gift(view, effect, use, playing)
    if playing and heroes and heroes.decks and table.town_entered and not use.taking:
        yield ask_for(effect, ["taking HERO"], [replace(use, taking=hero) for hero in table.town])
    elif not has_pick(table, effect, use):
        if playing and (wanted := use.taking or use.taking_card) and not is_on_table(table, use):
            raise lacking(wanted.name, pickable(table, effect, use))
        # Rule 7.9 cancels what is pointless. No source rules on a card that is so only in part.
        in_part = ability.has(Heal) and any(not isinstance(verb, Heal) for verb in ability.does)
        yield say_of("part-has-no-pick" if in_part else "nothing-to-pick", effect)


def _judge_gift(view: View, effect: Effect, use: Use, playing: bool) -> Iterator[Message]:
    """An Item that waits in town is given to a Hero. One that the table has never seen may be named."""
    table, item = view.table, use.taking.item if use.taking else None
    if item and item not in table.town_items:
        yield say("item-not-in-town" if table.has_seen(item) else "assumed-item-in-town", item)
    elif table.town_entered and not (item or carriers(table, effect)):
        yield replace(say_of("nothing-to-pick", effect), advice=phrase("name-the-item"))
    elif playing and not (item if use.taking else carriers(table, effect)):
        yield ask_for(effect, ["taking HERO + ITEM"], [])


def _has_cast(view: View, effect: Effect) -> bool:
    """A Spell whose caster was not named may be this player's. One that lasts for good is in no discard pile."""
    spells = [old for old in view.table.resolved if old.card.kind == "spell" and not old.ability.permanent]
    return any(old.user == effect.user or (old.user is None and old.seat != effect.user) for old in spells)


def _needless_word(effect: Effect, use: Use) -> str:
    """A word of the use that the ability has no place for."""
    ability = effect.ability
    if use.taking and not (ability.hero or ability.has(TakeHero, TakeItem, Kill)):
        return "taking"
    if use.taking_card and not (ability.has(TakeItem, Lift, CopyBoss, ExtraBuild) or use.card.id != effect.card.id):
        return "taking"
    if use.to is not None and ability.aim == "yours" and not picks_opponent(effect):
        return "to"
    return "declined" if use.declined and ability.declared else ""


def judge_aim(view: View, effect: Effect, use: Use, window: Window | None, playing: bool) -> Iterator[Message]:
    ability, slots = effect.ability, named_targets(use, effect)
    if ability.each and not effect.by_opponent and not use.on and view.table.opponents(effect.seat):
        return  # each opponent picks for themselves
    at_a_player = picks_opponent(effect) and not ability.has(MoveHero)
    if effect.by_opponent and ability.aim == "yours" and ability.acts_on_dungeon and not at_a_player:
        yield say_of("own-dungeon-only", effect)
    if use.to is not None and use.to == effect.user and ability.aim != "any" and not ability.has(Discard):
        yield say_of("opponents-only", effect)
    if ability.aim == "opponents" and not effect.by_opponent and (use.on or (playing and window)):
        yield say_of("opponents-only", effect)
    if use.treasure and ability.does and use.treasure not in treasure_choices(effect):
        yield say_of("no-such-treasure", effect, treasure=use.treasure)
    if ability.target is None:
        if use.on and ability.does and not ability.has(ExtraBuild):
            yield say_of("takes-no-target", effect)
    elif slots and len(set(slots)) != (ability.target.many or len(view.active)):
        yield say_of("wrong-number-of-targets", effect, rooms=count(ability.target.many or len(view.active), "room"))
    elif slots or playing or (ability.aim == "yours" and view.seat.described):
        yield from judge_rooms(view, effect, ability.target, slots, "target")
    else:
        yield say_of("assumed-target", effect)
    visit = view.hero.visit if view.hero else None
    if visit and ability.hero == "here" and visit.room != effect.room:
        yield say_of("hero-elsewhere", effect, slot=visit.slot)
    if visit and ability.hero == "target" and visit.slot not in (slots or target_slots(view, effect)):
        yield say_of("hero-elsewhere", effect, slot=visit.slot)
    if use.moment and ability.hero == "here" and not playing:
        own = view.seat.holding(effect.room)
        if own and own.slot != use.moment:
            yield say_of("hero-elsewhere", effect, slot=use.moment)


def judge_rooms(view: View, effect: Effect, rooms: Rooms, slots: tuple[int, ...], role: str) -> Iterator[Message]:
    """The slots that are named must be such rooms. With none named, there must be enough such rooms."""
    found = {stack.slot: sure for stack, sure in select(view, rooms, effect)}
    what = ("other " if rooms.where == "others" else "") + describe(rooms)
    if fields_read(rooms):
        yield from taught(altering(view))
    for slot in slots:
        stack = view.seat.stack(slot) if slot in view.seat.slots else None
        if stack is None or not stack.active:
            yield say_of("room-under-face-down" if stack and stack.under else "room-not-active", effect, slot=slot)
        elif slot not in found:
            yield say_of(f"wrong-{role}", effect, what=what, slot=slot, room=stack.top.label)
        elif found[slot] is None:
            yield say_of(f"perhaps-{role}", effect, what=what)
        if stack:
            yield from relies_on(stack.top, *fields_read(rooms))
    if not slots and len(found) < rooms.many:
        yield say_of(f"no-{role}", effect, what=what)
    elif not slots and sum(sure is True for sure in found.values()) < rooms.many:
        yield say_of(f"perhaps-{role}", effect, what=what)
