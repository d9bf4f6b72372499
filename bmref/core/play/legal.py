"""The moves that are open to a player: for buttons, for completion, and for what could kill a Hero."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bmref.core.cards.effects import Cancel, Treasure
from bmref.core.errors import BadInput
from bmref.core.play.building.unrevealed import before_reveal
from bmref.core.play.dungeon.view import View
from bmref.core.play.referee import check
from bmref.core.play.uses.choices import as_use
from bmref.core.play.uses.meanings import meanings
from bmref.core.play.uses.waiting import completions, options_of, waiting_for, ways_to_resolve
from bmref.core.table.effect import UNNAMED_HERO, Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Move, Promote, Run, SetSeat, Use
from bmref.core.table.seat import DamageMark, Seat
from bmref.core.table.table import Table
from bmref.core.verdicts.messages import Missing

M = TypeVar("M", bound=Move)


def legal_moves(table: Table, seat: int) -> list[Move]:
    """Every promotion, and every complete use of a card that the player has face up or that waits for them.

    Builds and Spells are left out, since their cards are in a hand.
    """
    if table.over or table.seats[seat].out:
        return []
    moves: list[Move] = [Promote(stack.slot, seat) for stack in table.seats[seat].stacks if stack.miniboss]
    for effect in (*table.owed, *table.offered):
        if seat == (effect.seat if effect.ability.each and effect in table.owed else effect.user):
            moves += [use for _, use in ways_to_resolve(table, effect)]
    for effect in usable(table, seat):
        if not effect.ability.needs_hero_inside and (table.turn.last_spell or not effect.ability.has(Cancel)):
            moves += [use for aimed in _aims(table, effect) for use in open_uses(table, aimed)]
    return [move for move in _distinct(moves) if _is_legal(table, move)]


def legal_uses(table: Table, use: Use, seats: Sequence[int] | None = None) -> list[Use]:
    """Every legal way to complete a use, in these dungeons or in any. Its user is `use.user`, or else `use.seat`."""
    if waiting := waiting_for(table, use):
        found = [whole for _, whole in ways_to_resolve(table, waiting) if _completes(whole, use)]
        return [whole for whole in found if _is_legal(table, whole)]
    found = []
    earlier = before_reveal(table) if table.turn.unrevealed else None
    for seat in [use.seat] if use.on else table.playing if seats is None else seats:
        for effect in _meant(table, use, seat):
            found += open_uses(table, effect, use) + (open_uses(earlier, effect, use) if earlier else [])
    return [whole for whole in _distinct(found) if _is_legal(table, whole)]


def _completes(whole: Use, partial: Use) -> bool:
    said = (partial.number, partial.treasure, partial.option, partial.to, partial.taking_card, partial.on or None)
    made = (whole.number, whole.treasure, whole.option, whole.to, whole.taking_card, whole.on)
    return all(one is None or one == other for one, other in zip(said, made, strict=True))


def responses(table: Table, run: Run, hero: int, slot: int | None, use: Use | None = None, visit: int = 1) -> list[Use]:
    """What each seat could add to a run, with a card on the table, while Hero number `hero` is in that slot.

    With no slot, it is before that Hero goes in. With `use`, they are instead the ways to complete that use.
    `visit` counts its times in that slot.
    """
    from bmref.core.play.heroes.adventure import with_use
    from bmref.core.play.heroes.queue import heroes_of

    running, found = heroes_of(table, run), []
    effects = _on_offer(table, run, running[hero - 1 : hero], slot) if use is None else _meant(table, use, run.seat)
    rooms = [stack.identity for stack in table.seats[run.seat].stacks if stack.slot == slot]
    for effect in effects:
        ability = effect.ability
        if (slot is None and ability.needs_hero_inside) or (ability.hero == "here" and effect.room not in rooms):
            continue
        for whole in open_uses(table, effect, use):
            whole = replace(whole, moment=slot if ability.declared else None, hero=hero if hero > 1 else None)
            whole = replace(whole, visit=visit) if visit > 1 and ability.declared else whole
            tried = with_use(table, run, running, whole)
            if tried and all(finding.status not in ("no", "never") for finding in tried.findings):
                found.append(whole)
    return _distinct(found)


def _on_offer(table: Table, run: Run, heroes: list[Hero], slot: int | None) -> list[Effect]:
    """Every seat's cards that reach this dungeon, the Hero's own ability, and what the Hero may set off in the slot."""
    effects = [aimed for seat in table.playing for effect in usable(table, seat) for aimed in _aims(table, effect)]
    for hero in heroes:
        for seat in table.playing:
            own = _meant(table, Use(hero.card, run.seat, user=seat), run.seat)
            effects += [effect for effect in own if effect.ability.declared]
    rooms = [stack.identity for stack in table.seats[run.seat].stacks if stack.slot == slot]
    showing = View(table, run.seat).showing
    effects += [e for e in showing if e.room in rooms and e.ability.optional and e.ability.when.startswith("hero-")]
    return [effect for effect in effects if effect.seat == run.seat]


def _meant(table: Table, use: Use, seat: int) -> list[Effect]:
    """What a player's use could mean in the dungeon at `seat`."""
    user = use.seat if use.user is None else use.user
    found = meanings(View(table, seat), replace(use, seat=seat, by_opponent=seat != user, user=user))
    paid = [replace(e, opponent=user) for e in found if e.ability.is_paid_by_opponents and e.source and seat != user]
    fitting = [e for e in found if e.seat == seat and e.user == user and (seat == user or e.ability.aim != "yours")]
    return paid or fitting or [effect for effect in found if effect.ability.has(Cancel)]


def usable(table: Table, seat: int) -> list[Effect]:
    """The abilities that this player could declare: their own, and those of others that they may pay."""
    effects = [effect for effect in View(table, seat).showing if effect.ability.declared]
    for other in table.opponents(seat):
        paid = [effect for effect in View(table, other).showing if effect.ability.is_paid_by_opponents]
        effects += [replace(effect, opponent=seat) for effect in paid]
    return effects


def _aims(table: Table, effect: Effect) -> list[Effect]:
    """The effect as it is aimed at each dungeon that it may act on."""
    ability = effect.ability
    if ability.has(Cancel):
        return [replace(effect, seat=seat) for seat in table.playing]
    if ability.aim == "yours" or ability.each:
        return [effect]
    seats = table.playing if ability.aim == "any" else table.opponents(effect.user)
    return [replace(effect, seat=seat) for seat in seats]


def open_uses(table: Table, effect: Effect, said: Use | None = None) -> list[Use]:
    """The effect's use with each way to make the choices that `said` leaves open. A run's Hero is left unsaid."""
    ability, options = effect.ability, options_of(effect) if effect.option is None else [effect.option]
    if ability.choice:
        options = [[other for other in effect.card.abilities if other.choice].index(ability) + 1]
    elif effect.card.kind == "spell" and effect.option is None and any(a.optional for a in effect.card.abilities[1:]):
        options = [None, 2]
    uses = []
    for option in options:
        whole = replace(effect, option=option, hero=0 if ability.hero in (None, "town") else UNNAMED_HERO)
        use = as_use(table, whole)
        if said:
            use = replace(
                said, seat=use.seat, level=use.level, origin=use.origin, option=use.option,
                by_opponent=use.by_opponent, user=use.seat if use.user is None else use.user,
            )  # fmt: skip
        if ability.is_paid_by_opponents:
            use = replace(use, by_opponent=True, user=effect.opponent)
        uses += [use] if ability.each else completions(table, whole, use)
    return uses


def _distinct(moves: list[M]) -> list[M]:
    return [move for place, move in enumerate(moves) if move not in moves[:place]]


def _is_legal(table: Table, move: Move) -> bool:
    """A move that only needs more said of it, or a judge's call, is still open."""
    try:
        return check(table, move).verdict != "no"
    except BadInput:
        return False


def settling(table: Table, missing: Missing, value: int | tuple[Treasure, ...]) -> Move:
    """The move that gives a missing count, number or treasure. A Hero's Health is given by naming it in the run."""
    seat, number = table.seats[missing.seat], value if isinstance(value, int) else 0
    if missing.what == "number":
        return replace(missing.uses[0], number=number)
    if missing.what in ("coins", "souls", "wounds", "spells"):
        return replace(SetSeat(missing.seat), **{missing.what: number})
    marks: dict[str, dict[str, object]] = {
        "room-coins": {"coins": number},
        "counters": {"counters": number},
        "damage": {"damage": DamageMark(number, added=False)},
        "treasure": {"treasure": value},
    }
    if missing.slot is None:
        return SetSeat(missing.seat, Seat(seat.stacks, seat.boss and replace(seat.boss, **marks[missing.what])))
    stacks = table.with_stack(missing.seat, missing.slot, **marks[missing.what]).seats[missing.seat].stacks
    return SetSeat(missing.seat, Seat(stacks))
