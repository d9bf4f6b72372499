"""What an ability leaves to its user. A use is completed with each choice, and then turned into an effect."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.effects import Rooms, Treasure
from bmref.core.play.dungeon.counts import is_target_fit
from bmref.core.play.dungeon.rooms import select
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses import picks
from bmref.core.play.uses.meanings import additions
from bmref.core.table.effect import UNNAMED_HERO, Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Use
from bmref.core.table.seat import Stack
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import ask_for


def candidates(view: View, rooms: Rooms, effect: Effect) -> list[Stack]:
    return [stack for stack, _ in select(view, rooms, effect)]


def target_slots(view: View, effect: Effect) -> list[int]:
    target = effect.ability.target
    stacks = candidates(view, target, effect) if target else []
    return [stack.slot for stack in stacks if not (stack.new and 0 < effect.since <= stack.identity)]


def target_choices(view: View, effect: Effect) -> list[tuple[int, ...]]:
    """Each set of slots that the ability could be aimed at."""
    target = effect.ability.target
    if target is None:
        return [()]
    slots = target_slots(view, effect)
    visit = view.hero.visit if view.hero else None
    if effect.ability.hero == "target" and visit:
        slots = [slot for slot in slots if slot == visit.slot]
    return list(combinations(slots, target.many)) if target.many else _orders(slots)


def _orders(slots: list[int]) -> list[tuple[int, ...]]:
    if not slots:
        return [()]
    return [(first, *rest) for first in slots for rest in _orders([slot for slot in slots if slot != first])]


def named_targets(use: Use, effect: Effect) -> tuple[int, ...]:
    """Where the room that is destroyed is itself the target, `destroying` names it as well as `on`."""
    if not use.on and use.destroying and not takes_room(effect):
        return (use.destroying,)
    return use.on


def takes_room(effect: Effect) -> bool:
    """Its cost is one room, of its user's choosing."""
    pays = effect.ability.pays
    return pays.destroy is not None and pays.destroy.where != "here" and not pays.every


def treasure_choices(effect: Effect) -> tuple[Treasure, ...]:
    return next((verb.picked for verb in effect.ability.does if isinstance(verb, _PICKING) and verb.picked), ())


_PICKING = (verbs.AddTreasure, verbs.HideTreasure, verbs.LuredBy)


def hosts_for_miniboss(table: Table, seat: int | None) -> list[int]:
    """The slots on which a miniboss could be built."""
    if seat is None:
        return []
    own = table.seats[seat]
    free = [stack for stack in own.stacks if stack.active and stack.miniboss is None]
    return [stack.slot for stack in free if not any(other.miniboss for other in own.neighbours(stack.slot))]


def as_use(table: Table, effect: Effect) -> Use:
    """The use that means this effect, with nothing chosen yet."""
    home = table.seats[effect.seat if effect.user is None else effect.user]
    own = home.holding(effect.room)
    copies = sum(card.id == effect.card.id for card in home.cards())
    return Use(
        effect.card, effect.seat, effect.ability.level, origin=own.slot if own and copies > 1 else None,
        option=effect.option, by_opponent=effect.by_opponent, user=effect.user if effect.by_opponent else None,
    )  # fmt: skip


def complete(attempt: Attempt, effect: Effect, use: Use) -> Use:
    """With every choice made: as the use says, or else the only possibility, or else each one in turn."""
    table, ability = attempt.table, effect.ability

    def pick(field: str, values: Sequence[Any]) -> Use:
        uses = [replace(use, **{field: value}) for value in values]
        if len(uses) < 2:
            return uses[0] if uses else use
        return attempt.choose(uses, ask_for(effect, [_words(table, effect, field, value) for value in values], uses))

    if ability.target and not named_targets(use, effect):
        use = pick("on", target_choices(attempt.view(effect.seat), effect))
    if ability.pays.destroy and takes_room(effect) and use.destroying is None and effect.user is not None:
        use = pick("destroying", [s.slot for s in candidates(attempt.view(effect.user), ability.pays.destroy, effect)])
    if use.treasure is None:
        use = pick("treasure", treasure_choices(effect))
    if not effect.by_opponent:
        use = pick("to", picks.opponent_choices(table, effect, use))
    effect = replace(effect, opponent=picks.opponent_choices(table, effect, use)[0])
    if use.number is None:
        use = pick("number", _numbers(table, effect))
    if picks.hero_verb(effect):
        use = pick("taking", picks.hero_choices(table, effect, use))
    elif ability.hero and not effect.hero and not (attempt.hero and effect.seat == attempt.runs_at):
        use = pick("taking", picks.distinct(waiting_choices(attempt.view(effect.seat), effect, use)))
    elif use.taking is None:
        use = pick("taking", picks.carriers(table, effect))
    return pick("taking_card", picks.card_choices(table, effect, use))


def _words(table: Table, effect: Effect, field: str, value: Any) -> str:
    """What a player adds to the use."""
    if field == "on":
        return "on " + " and ".join(map(str, value)) if len(value) < 3 else "on N and N and N, in the new order"
    if field == "to":
        return f"{'by' if effect.ability.is_paid_by_opponents else 'to'} {table.seats[value].name or value + 1}"
    if field == "taking" and picks.carriers(table, effect):
        return "taking HERO + ITEM"
    if field in ("taking", "taking_card"):
        return f"taking {value.name}" + (f" + {value.item.name}" if field == "taking" and value.item else "")
    return {"number": "with N", "treasure": f"as {value}"}.get(field, f"{field} {value}")


def _numbers(table: Table, effect: Effect) -> list[int]:
    """Those that change what lies on the table. Any other is carried as unknown."""
    ability = effect.ability
    if ability.has(verbs.Poach):
        return hosts_for_miniboss(table, effect.user)
    handed = ability.has(verbs.HandCoins) and ability.number
    payer = effect.opponent if handed else effect.user
    if payer is None or not (handed or ability.pays.any_coins or ability.pays.any_spells):
        return []
    most = table.seats[payer].spells if ability.pays.any_spells else table.seats[payer].coins
    limit = ability.needs.at_most if ability.needs and ability.needs.count == "number" else None
    return [] if most is None else list(range(min(most, limit or most) + 1))


def fits_needs(view: View, effect: Effect, hero: Hero) -> bool | None:
    """Whether the ability may be aimed at a Hero that is in no dungeon."""
    met = View(view.table, view.index, Runner(hero.identity, hero))
    return not (picks.is_shielded(hero, effect) or met.ignored_by(effect)) and is_target_fit(met, effect)


def waiting_choices(view: View, effect: Effect, use: Use) -> list[Hero]:
    """The Heroes that it could be aimed at while none is running: at that entrance, or else in town."""
    table, where = view.table, effect.ability.hero
    heroes = [] if where == "town" else [*(runner.as_hero() for runner in view.waiting), *view.seat.entrance]
    heroes = [hero for hero in heroes if fits_needs(view, effect, hero) is not False]
    if where == "town" or (where == "any" and not effect.ability.has(verbs.Hurt) and (use.taking or not heroes)):
        heroes += [hero for hero in table.town if fits_needs(view, effect, hero) is not False]
    if use.hero:
        return heroes[use.hero - 1 : use.hero]
    if use.taking in heroes:
        return [hero for hero in heroes if hero == use.taking]
    return picks.meant_by(use.taking, heroes)


def chosen(attempt: Attempt, effect: Effect, use: Use) -> Effect:
    """The effect with what a complete use has chosen."""
    table, ability = attempt.table, effect.ability
    seat, verb, items = table.seats[effect.seat], picks.hero_verb(effect), picks.item_verb(effect)
    slots = named_targets(use, effect) if ability.target else ()
    taken = picks.carrier(table, use) if items and items.to == "hero" else use.taking
    number = use.number
    if verb and taken and number is None and ability.number:
        number = taken.card.health
    hero = effect.hero or _hero(attempt, effect, use)
    if verb and taken and verb.to == "entrance":
        hero = taken.identity or attempt.new_identity()
    return replace(
        effect, targets=tuple(seat.stack(slot).identity for slot in slots if slot in seat.slots), hero=hero,
        number=number, treasure=use.treasure, opponent=picks.opponent_choices(table, effect, use)[0], taken=taken,
        taken_card=use.taking_card or effect.taken_card, spent=use.declined,
    )  # fmt: skip


def make_choices(attempt: Attempt, effect: Effect, use: Use) -> Effect:
    return chosen(attempt, effect, complete(attempt, effect, use))


def _hero(attempt: Attempt, effect: Effect, use: Use) -> int:
    """The identity of the Hero that it is aimed at."""
    where, running = effect.ability.hero, attempt.hero
    wanted = None if picks.hero_verb(effect) else use.taking
    if where is None:
        return 0
    if running is None or effect.seat != attempt.runs_at:
        heroes = waiting_choices(attempt.view(effect.seat), effect, replace(use, taking=wanted))
        named = [hero for hero in heroes if hero == wanted] or heroes
        return named[0].identity if named else UNNAMED_HERO
    present = {number: hero for number, hero in enumerate(attempt.heroes, 1) if not hero.gone}
    if wanted and not effect.ability.needs_hero_inside:
        heroes = [hero.as_hero() for hero in present.values()]
        if not (fitting := picks.meant_by(wanted, heroes)):
            raise picks.lacking(wanted.name, [hero.name for hero in heroes])
        return fitting[0].identity
    if where == "waiting" and running.inside:
        # The Hero whose run it is has gone in, so one of those behind it is meant.
        present = {number: hero for number, hero in present.items() if not hero.inside}
    elif use.hero and use.hero <= len(attempt.heroes):
        return attempt.heroes[use.hero - 1].identity
    elif effect.ability.declared or where not in ("any", "waiting"):
        return running.identity
    if not present:
        return 0
    uses = [replace(use, hero=number) for number in present]
    doubt = ask_for(effect, [f"hero {number}" for number in present], uses)
    return attempt.choose(list(present.values()), doubt).identity


def coin_price(effect: Effect, number: int | None) -> int:
    return (effect.ability.coins or 0) + ((number or 0) if effect.ability.pays.any_coins else 0)


def spells_discarded(effect: Effect, number: int | None) -> int:
    pays = effect.ability.pays
    return pays.spells + ((number or 0) if pays.any_spells else 0)


def is_cast(effect: Effect) -> bool:
    """It is the Spell itself, and not one of its further parts."""
    return effect.card.kind == "spell" and effect.ability not in additions(effect)
