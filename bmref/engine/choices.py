"""What an ability leaves to its user: rooms, a Hero, a treasure, a number, and the room that pays for it."""

from itertools import combinations

from msgspec.structs import replace

from bmref.engine.findings import Finding, say_of
from bmref.engine.play import Play
from bmref.engine.rooms import select
from bmref.engine.view import View, effects
from bmref.engine.ways import additions
from bmref.model.effects import AddTreasure, Rooms, Treasure
from bmref.model.moves import Use
from bmref.model.seat import Stack
from bmref.model.table import Power
from bmref.model.words import listing


def candidates(view: View, rooms: Rooms, power: Power) -> list[Stack]:
    return [stack for stack, _ in select(view, rooms, power)]


def target_slots(view: View, power: Power) -> list[int]:
    target = power.ability.target
    return [stack.slot for stack in candidates(view, target, power)] if target else []


def target_choices(view: View, power: Power) -> list[tuple[int, ...]]:
    """Each set of slots that the ability could be aimed at."""
    target = power.ability.target
    if target is None:
        return [()]
    slots = target_slots(view, power)
    visit = view.hero.visit if view.hero else None
    if power.ability.hero == "target" and visit:
        slots = [slot for slot in slots if slot == visit.slot]
    return list(combinations(slots, target.many))


def named_targets(use: Use, power: Power) -> tuple[int, ...]:
    """Where the room that is destroyed is itself the target, `destroying` names it as well as `on`."""
    if not use.on and use.destroying and not takes_room(power):
        return (use.destroying,)
    return use.on


def takes_room(power: Power) -> bool:
    """Its cost is one room, of its user's choosing."""
    pays = power.ability.pays
    return pays.destroy is not None and pays.destroy.where != "here" and not pays.every


def treasure_choices(power: Power) -> tuple[Treasure, ...]:
    return next((effect.picked for _, effect in effects([power], AddTreasure) if effect.picked), ())


def aimed(view: View, power: Power, slots: tuple[int, ...]) -> Power:
    return replace(power, targets=tuple(view.seat.stack(slot).identity for slot in slots if slot in view.seat.slots))


def ask_for(power: Power, words: list[str]) -> Finding:
    """Says what to add to the use."""
    return say_of("choice-missing", power, additions=listing((f'"{word}"' for word in words), "or"))


def choose_targets(play: Play, power: Power, use: Use | None) -> Power:
    view = play.view(power.seat)
    slots = named_targets(use, power) if use and power.ability.target else ()
    if not slots:
        options = target_choices(view, power) or [()]
        slots = play.choose(options, ask_for(power, [f"on {listing(option)}" for option in options]))
    return aimed(view, power, slots)


def make_choices(play: Play, power: Power, use: Use | None) -> Power:
    """What the use says, or else the only possibility, or else each one in turn."""
    power = choose_targets(play, power, use)
    number = use.number if use else None
    coins = play.table.seats[power.seat].coins
    if number is None and power.ability.pays.any_coins and coins is not None and not power.by_opponent:
        number = play.choose(range(coins + 1), ask_for(power, ["with N"]))
    treasure = use.treasure if use else None
    if treasure is None and (picked := treasure_choices(power)):
        treasure = play.choose(picked, ask_for(power, [f"as {one}" for one in picked]))
    return replace(power, number=number, treasure=treasure, hero=power.hero or _choose_hero(play, power, use))


def _choose_hero(play: Play, power: Power, use: Use | None) -> int:
    if power.ability.hero is None or power.seat != play.runs_at:
        return 0
    present = {number: hero for number, hero in enumerate(play.heroes, 1) if not hero.gone}
    if power.ability.hero == "waiting" and play.hero and play.hero.inside:
        # The Hero whose run it is has gone in, so one of those behind it is meant.
        present = {number: hero for number, hero in present.items() if not hero.inside}
    elif use and use.hero and use.hero <= len(play.heroes):
        return play.heroes[use.hero - 1].identity
    elif play.hero and (use or power.ability.hero not in ("any", "waiting")):
        return play.hero.identity
    if not present:
        return 0
    return play.choose(list(present.values()), ask_for(power, [f"hero {number}" for number in present])).identity


def coin_price(power: Power, number: int | None) -> int:
    return (power.ability.coins or 0) + ((number or 0) if power.ability.pays.any_coins else 0)


def spell_price(power: Power) -> int:
    """A Spell that is cast leaves the hand too."""
    is_cast = power.card.kind == "spell" and power.ability not in additions(power)
    pays = power.ability.pays
    return pays.spells + ((power.number or 0) if pays.any_spells else 0) + (1 if is_cast else 0)
