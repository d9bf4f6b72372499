"""A move as a line of the log."""

from msgspec.structs import replace

from bmref.core.cards.effects import Cancel
from bmref.core.play.building.unrevealed import seat_to_build_on
from bmref.core.play.dungeon.view import View
from bmref.core.table.moves import Build, ChangeTown, DestroyRoom, LureHeroes, Move, Promote, Run, Use
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero, write_use
from bmref.core.verdicts.findings import unique
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing


def log_line(table: Table, move: Move, result: Verdict) -> str:
    """`table` is as it was before the move."""
    return _told(table, move, result) + ("" if result.verdict == "yes" else " (recorded anyway)")


def _told(table: Table, move: Move, result: Verdict) -> str:
    match move:
        case Build():
            seat = seat_to_build_on(table, move.seat)
            place = "in a new slot" if move.at == "new" else f"on {seat.stack(move.at).top.name}"
            return f"{table.player(move.seat)} builds {move.card.name} {place}"
        case Promote():
            miniboss = seat_to_build_on(table, move.seat, promoting=True).stack(move.at).miniboss
            return f"{table.player(move.seat)} promotes {miniboss.card.name if miniboss else 'a miniboss'}"
        case DestroyRoom():
            return f"{table.player(move.seat)} destroys {table.seats[move.seat].stack(move.at).top.name}"
        case Use():
            return _use(table, move)
        case ChangeTown():
            heroes = listing([*(item.label for item in move.items), *map(write_hero, move.removed or move.arriving)])
            return f"Taken out of town: {heroes}" if move.removed else f"To town: {heroes}"
        case LureHeroes():
            return f"Bait: {_lured(table, getattr(result, 'table', None) or table)}"
        case Run():
            heroes = listing(write_hero(hero) for hero in move.heroes or table.seats[move.seat].entrance)
            uses = "".join(f". {_use(table, use)}{_if_cancelled(move, n, result)}" for n, use in enumerate(move.uses))
            return f"{table.player(move.seat)} faces {heroes}{uses}. {result.headline}"
        case _:
            return f"The turn ends. {result.headline}"


def _lured(before: Table, after: Table) -> str:
    parts = []
    for seat, (was, now) in enumerate(zip(before.seats, after.seats, strict=True)):
        waiting = [hero.identity for hero in was.entrance]
        if heroes := [write_hero(hero) for hero in now.entrance if hero.identity not in waiting]:
            parts.append(f"{after.player(seat)} lures {listing(heroes)}")
    return "; ".join(parts) or "nobody is lured"


def _use(table: Table, use: Use) -> str:
    from bmref.core.play.uses.meanings import meanings

    names = [seat.name for seat in table.seats]
    found = meanings(View(table, use.seat), use)
    theirs = use.by_opponent or (found and all(effect.by_opponent and effect.seat == use.seat for effect in found))
    owners = unique(effect.user for effect in found if effect.source)
    by = owners[0] if use.user is None and len(owners) == 1 else use.user
    user = table.player(use.seat) if not theirs else "An opponent" if by is None else table.player(by)
    if use.declined:
        is_held = table.claimed(use.card) is not None
        return f"{user} turns {use.card.name} face down" if is_held else f"{user} passes up {use.card.name}"
    what = write_use(replace(use, user=None, by_opponent=False, moment=None, visit=None), names)
    when = f" while the Hero is in slot {use.moment}{' again' if (use.visit or 1) > 1 else ''}" if use.moment else ""
    against = f", against {table.player(use.seat)}" if theirs and not _cancels(use) else ""
    return f"{user} uses {what}{when}{against}"


def _cancels(use: Use) -> bool:
    return any(ability.has(Cancel) and use.level in (None, ability.level) for ability in use.card.abilities)


def is_cancelled(use: Use, result: Verdict) -> bool:
    """It, or another copy of its Spell."""
    return any(reason.rule == "spell-canceled" and reason.card == use.card.id for reason in result.reasons)


def _if_cancelled(run: Run, place: int, result: Verdict) -> str:
    """Of two copies of a Spell, the cancelled one is that which a cancel follows."""
    cancelled = is_cancelled(run.uses[place], result)
    return " (cancelled)" if cancelled and any(map(_cancels, run.uses[place + 1 : place + 2])) else ""
