"""The abilities that a use could mean: which level, which alternative, and which copy of the card."""

from collections.abc import Iterator

from bmref.engine.view import View
from bmref.model.ability import Ability, Topic
from bmref.model.card import Card
from bmref.model.moves import Use
from bmref.model.table import Power

_ANYTHING: tuple[Topic, ...] = ("bait", "damage")


def abilities(card: Card) -> list[Ability]:
    """Its abilities, and a blank for each one that it may have but that no source gives."""
    known = list(card.abilities)
    if card.kind == "spell":
        return known or [Ability("cast", "", affects=_ANYTHING)]
    if card.kind == "miniboss":
        # Level Three is activated on every miniboss, and Level One on none.
        if card.unsourced_ability and all(ability.level != 2 for ability in known):
            known.append(Ability("activated", "", level=2, affects=_ANYTHING))
        if all(ability.level != 3 for ability in known):
            known.append(Ability("activated", "", level=3, affects=_ANYTHING))
    elif card.unsourced_ability and not any(ability.declared for ability in known):
        known.append(Ability("activated", "", affects=_ANYTHING))
    return known


def additions(power: Power) -> list[Ability]:
    """The further parts of a Spell: those that always follow, and with option 2 those that are "in addition"."""
    rest = [ability for ability in power.card.abilities[1:] if ability.when == "cast" and not ability.choice]
    return [ability for ability in rest if not ability.optional or power.option == 2]


def alternatives(card: Card) -> list[tuple[Ability, int | None]]:
    """Each ability that can be named, with its option number if it is one of several."""
    found: list[tuple[Ability, int | None]] = []
    choices = 0
    for ability in abilities(card):
        options = sorted({effect.option for effect in ability.does if effect.option})
        if ability.choice:
            choices += 1
            found.append((ability, choices))
        elif ability.side == "hero" and not ability.optional and ability.target is None:
            continue  # it works by itself
        elif card.kind != "spell" or not found:
            found += [(ability, option) for option in options] or [(ability, None)]
    return found


def _user_from_outside(view: View, use: Use) -> int | None:
    """Who aims it at this dungeon: the player who is named, or else the only one at a kept table who could."""
    table = view.table
    if use.user is not None or not table.kept:
        return use.user
    holders = [index for index, seat in enumerate(table.seats) if use.card.id in (c.id for c in seat.face_up() if c.id)]
    if holders == [view.index] and not use.by_opponent:
        return view.index
    others = [index for index, seat in enumerate(table.seats) if index != view.index and not seat.out]
    able = [index for index in others if index in holders] or others
    return able[0] if len(able) == 1 else None


def ways(view: View, use: Use, aimed_here: bool = True) -> list[Power]:
    """`aimed_here` is false where a card may be meant for a dungeon that the question does not give."""
    found = []
    for ability, option in alternatives(use.card):
        has_addition = any(later.optional and not later.choice for later in use.card.abilities[1:])
        if use.card.kind == "spell" and has_addition and use.option in (1, 2):
            option = use.option
        if use.level not in (None, ability.level) or use.option not in (None, option or 1):
            continue
        # Nobody uses an ongoing ability, so it stays its owner's whoever gives its number.
        from_outside = (use.by_opponent and not ability.ongoing) or (ability.aim == "opponents" and aimed_here)
        user = _user_from_outside(view, use) if from_outside else view.index
        for source, room in list(_copies(view, use, ability, user != view.index)) or [(0, 0)]:
            found.append(Power(use.card, ability, view.index, user, source, room, option=option))
    return [power for power in found if power.ability.declared] or found


def _copies(view: View, use: Use, ability: Ability, by_opponent: bool) -> Iterator[tuple[int, int]]:
    """The identity of each copy in the dungeon, with that of the top room of its stack."""
    hero, boss = view.hero, view.seat.boss
    brought = [card.id for card in (hero.card, hero.item) if card and card.id] if hero else []
    if hero and use.card.id in brought and ability.side != "boss":
        yield hero.identity, 0
    if by_opponent or ability.when == "from-hand":
        return
    if boss and _is_card(boss.card, use.card):
        yield boss.identity, 0
    for stack in view.seat.stacks:
        for piece in (*stack.rooms, stack.miniboss):
            if piece and _is_card(piece.card, use.card) and use.origin in (None, stack.slot):
                yield piece.identity, stack.identity


def _is_card(card: Card, wanted: Card) -> bool:
    return card.id == wanted.id if wanted.id else card.kind == wanted.kind
