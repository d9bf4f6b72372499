"""The abilities that a use could mean: which level, which alternative, whose card, and which copy of it."""

from collections.abc import Iterator

from bmref.core.cards.ability import Ability, Topic
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Lift, Poach, TakeHero
from bmref.core.play.dungeon.view import View
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import say
from bmref.core.verdicts.messages import Message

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


def additions(effect: Effect) -> list[Ability]:
    """The further parts of a Spell: those that always follow, and with option 2 those that are "in addition"."""
    rest = [ability for ability in effect.card.abilities[1:] if ability.when == "cast" and not ability.choice]
    return [ability for ability in rest if not ability.optional or effect.option == 2]


def option_numbers(ability: Ability) -> list[int]:
    return sorted({verb.option for verb in ability.does if verb.option})


def alternatives(card: Card) -> list[tuple[Ability, int | None]]:
    """Each ability that can be named, with its option number if it is one of several."""
    found: list[tuple[Ability, int | None]] = []
    choices = 0
    for ability in abilities(card):
        if ability.choice:
            choices += 1
            found.append((ability, choices))
        elif ability.side == "hero" and not (ability.optional or ability.target or ability.has(Lift, TakeHero)):
            continue  # it works by itself
        elif card.kind != "spell" or not found:
            found += [(ability, option) for option in option_numbers(ability)] or [(ability, None)]
    return found


def meanings(view: View, use: Use, aimed_here: bool = True) -> list[Effect]:
    """`aimed_here` is false where a card may be meant for a dungeon that the question does not give."""
    found = []
    has_addition = any(later.optional and not later.choice for later in use.card.abilities[1:])
    for ability, option in alternatives(use.card):
        if use.card.kind == "spell" and has_addition and use.option in (1, 2):
            option = use.option
        if use.level not in (None, ability.level) or use.option not in (None, option or 1):
            continue
        for seat, user in _seats_and_users(view, use, ability, aimed_here):
            for source, room in list(_copies(view, use, ability, seat, user)) or [(0, 0)]:
                hero = source if use.card.kind == "hero" and ability.hero and not view.hero else 0
                found.append(Effect(use.card, ability, seat, user, source, room, hero=hero, option=option))
    # A miniboss that shows no level to declare may show one that its player can take up.
    shown = [effect for effect in found if _is_revealed(view, effect)]
    if not any(effect.ability.declared for effect in shown) and any(effect.ability.optional for effect in shown):
        return shown
    return [effect for effect in found if effect.ability.declared] or found


def nothing_to_use(use: Use) -> Message:
    if use.option:
        return say("no-such-option", use.card, option=use.option)
    return say("nothing-to-use", use.card)


def _is_revealed(view: View, effect: Effect) -> bool:
    stack = None if effect.user is None else view.table.seats[effect.user].holding(effect.room)
    level = effect.ability.level
    return bool(level and stack and stack.miniboss and stack.miniboss.level >= level)


def _seats_and_users(view: View, use: Use, ability: Ability, aimed_here: bool) -> list[tuple[int, int | None]]:
    """The dungeon that it acts on, and who uses it."""
    table, here = view.table, view.index
    if ability.ongoing:
        return [(here, here)]  # nobody uses it, so it stays its owner's whoever gives its number
    if use.by_opponent:
        return [(here, user) for user in _opponents_who_could(view, use, ability)]
    if use.to is not None and ability.aim != "yours":
        return [(use.to, here)]
    if ability.aim != "opponents" or not aimed_here:
        return [(here, here)]
    nothing_here = ability.has(Poach) and not any(stack.miniboss for stack in view.seat.stacks)
    if use.user != here and not (_holds(view, here, use.card) or nothing_here):
        return [(here, user) for user in _opponents_who_could(view, use, ability)]
    # The card is this player's own. With no room or Hero named, it can only be meant for an opponent.
    others = table.opponents(here) if not (use.on or ability.each or view.hero) else []
    return [(seat, here) for seat in others or [here]]


def _holds(view: View, index: int, card: Card) -> bool:
    seat = view.table.seats[index]
    return bool(card.id) and any(held.id == card.id for held in (*seat.face_up(), *(item.card for item in seat.items)))


def _opponents_who_could(view: View, use: Use, ability: Ability) -> list[int | None]:
    """The player who is named, or those who hold the card. For a card in hand, it may not matter who."""
    table = view.table
    if use.user is not None and use.user != view.index:
        return [use.user]
    others = table.opponents(view.index)
    holders = [index for index in others if _holds(view, index, use.card)]
    if use.card.kind == "boss" and not table.kept:
        holders = [index for index in holders if (boss := table.seats[index].boss) and boss.leveled]
    if holders:
        return [*holders]
    in_hand = use.card.kind in ("spell", "hero", "item") or ability.when == "from-hand"
    all_seated = len(table.seats) == table.game.players or (len(table.seats) > 1 and "players" in table.game.guessed)
    if not ((table.kept and not use.by_opponent) or (in_hand and all_seated)):
        return [None]
    counted = ability.pays.any_coins or any(table.seats[index].spells is not None for index in others)
    personal = ability.given or any(getattr(verb, "per", None) not in (None, "number") for verb in ability.does)
    matters = counted or personal or len(others) == 1 or not in_hand or use.card.kind == "item" or ability.has(Poach)
    return [*others] if matters and others else [None]


def _copies(view: View, use: Use, ability: Ability, at: int, user: int | None) -> Iterator[tuple[int, int]]:
    """The identity of each copy that its user has, with that of the top room of its stack."""
    card = use.card
    if card.kind == "hero" or ability.side == "hero":
        waiting = [hero.as_hero() for hero in view.waiting]
        waiting += [hero for place, hero in view.table.waiting_heroes() if place in (None, at) or not ability.declared]
        for hero in [view.hero.as_hero()] if view.hero else waiting:
            if card.id in (hero.card.id, hero.item and hero.item.id):
                yield hero.identity, 0
                return
    if user is None or ability.when == "from-hand":
        return
    seat = view.table.seats[user]
    if seat.boss and any(own and _is_card(own, card) for own in (seat.boss.card, seat.boss.copied)):
        yield seat.boss.identity, 0
    for stack in seat.stacks:
        for piece in (*stack.rooms, stack.miniboss):
            if piece and _is_card(piece.card, card) and use.origin in (None, stack.slot):
                yield piece.identity, stack.identity


def _is_card(card: Card, wanted: Card) -> bool:
    return card.id == wanted.id if wanted.id else card.kind == wanted.kind
