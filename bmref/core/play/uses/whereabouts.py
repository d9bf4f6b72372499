"""Is the card where its user needs it: there, showing, active and unused?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import Card
from bmref.core.play.dungeon.view import View
from bmref.core.play.game.include import belongs
from bmref.core.play.heroes.runner import Runner
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.seat import Stack
from bmref.core.verdicts.findings import say, say_of
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import Window


def judge_whereabouts(
    view: View, home: View, effect: Effect, use: Use, window: Window | None, playing: bool
) -> Iterator[Message]:
    """`home` is its user's dungeon."""
    card, ability, seat = effect.card, effect.ability, home.seat
    if view.table.kept and card.kind == "spell":
        yield from (finding for finding in belongs(card, view.table.game) if finding.status == "never")
    unsaid = effect.by_opponent and effect.seat == use.seat and use.user is None and not use.by_opponent
    if unsaid and playing and view.table.kept and card.kind == "spell" and not view.hero:
        yield say("taken-as-opponents", card, player=view.table.player(use.seat))
    if card.kind == "hero":
        if playing and not effect.source:
            yield say("not-this-hero", card)
        elif ignorer := _as_met_by(view, effect.source).ignored_by(replace(effect, user=effect.seat)):
            yield say_of("switched-off", ignorer, other=effect.name)
    elif ignorer := view.ignored_by(effect) if ability.hero else None:
        yield say_of("switched-off", ignorer, other=effect.name)
    elif ability.side == "boss":
        yield from _item(view, effect, use.card)
    elif effect.user is None or (effect.by_opponent and not seat.described):
        # Unless the use says so, that an opponent has the card may be what decides the answer.
        said = use.by_opponent and not view.table.kept
        yield replace(say("assumed-opponent-pays", card), aside=said or card.kind == "spell")
    elif card.kind == "spell" or ability.when == "from-hand":
        yield say("assumed-in-hand", card)
    elif card.kind == "boss":
        if not effect.source:
            yield say("not-this-boss" if seat.boss or playing else "assumed-levelled", card)
        elif seat.boss and not seat.boss.leveled:
            yield say("not-levelled", card)
    elif not seat.described or card.kind == "item":
        yield say_of("assumed-showing", effect)
    elif stack := seat.holding(effect.room):
        yield from _in_stack(home, effect, stack, window)
    elif effect.by_opponent:
        yield say("not-in-their-dungeon", card, player=view.table.player(effect.user))
    else:
        yield say("not-in-dungeon", card)


def _as_met_by(view: View, identity: int) -> View:
    """Outside a run, the dungeon as this Hero at its entrance meets it."""
    hero = next((one for one in view.seat.entrance if one.identity == identity), None)
    return View(view.table, view.index, Runner(identity, hero)) if hero and not view.hero else view


def _item(view: View, effect: Effect, card: Card) -> Iterator[Message]:
    table = view.table
    carried = any(hero.item and hero.item.id == card.id for hero in (view.hero, *view.waiting) if hero)
    seat, item = table.claimed(card) or (None, None)
    if seat is None or item is None:
        if table.has_tucked(card) or card in table.town_items:
            yield say("item-in-town" if card in table.town_items else "item-tucked", card)
        elif carried or table.has_seen(card):
            yield say("item-carried", card)
        elif table.kept and effect.user is not None:
            yield say("assumed-item-unseen", card, player=table.player(effect.user))
        else:
            yield say("assumed-opponent-pays" if effect.by_opponent else "assumed-item", card)
    elif seat != effect.user:
        yield say("item-elsewhere", card, player=table.player(seat))
    elif item.face_down:
        yield say("item-face-down", card)
    elif item.new:
        yield say("item-too-new", card)


def _in_stack(view: View, effect: Effect, stack: Stack, window: Window | None) -> Iterator[Message]:
    card, level, slot = effect.card, effect.ability.level, stack.slot
    miniboss = stack.miniboss if card.kind == "miniboss" else None
    if miniboss.face_down if miniboss else stack.face_down and effect.source == stack.identity:
        yield say("card-face-down", card, slot=slot)
    elif stack.under and (miniboss or effect.source == stack.under.identity):
        yield say("under-face-down", card, slot=slot)
    elif not miniboss and effect.source != stack.identity:
        yield say("card-covered", card, slot=slot)
    if stack.deactivated and level == 3:
        yield say("level-three-deactivated", card, slot=slot)
    elif stack.deactivated:
        yield say("room-deactivated", card, slot=slot)
        if miniboss:
            yield say("miniboss-deactivated", card)
    if miniboss and miniboss.level < (level or 1):
        yield say_of("level-three-hidden" if level == 3 else "level-hidden", effect, level=LEVELS[miniboss.level])
    if (miniboss or stack).new and level != 3 and effect.ability.declared and window and window.phase == "build":
        yield say("too-new", card)
    if silencer := view.silenced_by(effect):
        yield say_of("switched-off", silencer, other=effect.name)


def judge_limit(view: View, effect: Effect, playing: bool) -> Iterator[Message]:
    """Several opponents may each have a copy of one card, but there is one of each Item."""
    if not (effect.ability.limit or (effect.ability.side == "boss" and effect.user is None)) or (
        effect.user is None and not (effect.source or effect.ability.side)
    ):
        return
    if any(effect.is_same(other) for other in view.table.resolved):
        yield say_of("item-face-down" if effect.ability.side else "used-already", effect)
    elif effect.ability.limit and not (playing or view.table.kept):
        yield say_of("assumed-unused", effect)
