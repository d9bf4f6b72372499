"""A move as a line of the log."""

from msgspec.structs import replace

from bmref.core.play.dungeon.view import View
from bmref.core.table.moves import Build, ChangeTown, DestroyRoom, LureHeroes, Move, Promote, Run, Use
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero, write_use
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing


def log_line(table: Table, move: Move, result: Verdict) -> str:
    """`table` is as it was before the move."""
    return _told(table, move, result) + ("" if result.verdict == "yes" else " (recorded anyway)")


def _told(table: Table, move: Move, result: Verdict) -> str:
    match move:
        case Build():
            place = "in a new slot" if move.at == "new" else f"on {table.seats[move.seat].stack(move.at).top.name}"
            return f"{table.player(move.seat)} builds {move.card.name} {place}"
        case Promote():
            miniboss = table.seats[move.seat].stack(move.at).miniboss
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
            uses = "".join(f". {_use(table, use)}" for use in move.uses)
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
    what = write_use(replace(use, user=None, by_opponent=False), names)
    found = meanings(View(table, use.seat), use)
    if not (use.by_opponent or (found and all(effect.by_opponent and effect.seat == use.seat for effect in found))):
        return f"{table.player(use.seat)} uses {what}"
    user = "An opponent" if use.user is None else table.player(use.user)
    return f"{user} uses {what}, against {table.player(use.seat)}"
