"""Which Heroes a run means: those at the entrance, or new ones."""

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Run
from bmref.core.table.table import Table


def heroes_of(table: Table, move: Run) -> list[Hero]:
    """Those who run. A new one has no identity yet."""
    entrance = table.seats[move.seat].entrance
    if move.from_entrance:
        if not entrance:
            raise BadInput(
                f"No Hero waits at {table.player(move.seat)}'s entrance. Name one, or record the bait first."
            )
        return [hero for hero in entrance if not hero.waits] or list(entrance)
    queue = sorted(entrance, key=lambda hero: hero.waits == "held")
    heroes = []
    for named in move.heroes:
        found = [hero for hero in queue if hero.fits(named)] or [hero for hero in queue if _may_be(hero, named)]
        if not found and named.item and table.has_seen(named.item):
            raise BadInput(f"{named.item.label} lies elsewhere on the table, and there is only one.")
        if found:
            queue.remove(found[0])
        heroes.append(_as_named(found[0], named) if found else Hero(named.card, named.item))
    return heroes


def _may_be(hero: Hero, named: Hero) -> bool:
    """It was entered without its Health, and nothing that is known of it says otherwise."""
    card, said = hero.card, named.card
    agrees = not (card.treasure and said.treasure) or card.treasure == said.treasure
    return not card.id and card.health is None and agrees and card.epic in (None, named.epic) and not named.item


def _as_named(hero: Hero, named: Hero) -> Hero:
    if hero.fits(named):
        return hero
    treasure = named.card.treasure or hero.card.treasure
    return replace(hero, card=named.card if named.card.id else replace(named.card, treasure=treasure))
