"""Items and Heroes arrive in town."""

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.effects import Trigger
from bmref.core.errors import BadInput
from bmref.core.play.building.replay import made_early
from bmref.core.play.unknowns.answers import Change, changed
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.play.uses.picks import lacking, meant_by
from bmref.core.play.uses.triggers import resolve_triggers
from bmref.core.play.verbs.items import without_item
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import ChangeTown
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, say
from bmref.core.verdicts.verdict import decide
from bmref.core.words import count

MAX_TOWN = 100


def change_town(table: Table, move: ChangeTown) -> Change:
    """They arrive before the Build phase, so what has been built this turn may pick from them."""
    gone: list[int] = []
    for wanted in move.removed:
        left = [hero for hero in table.town if hero.identity not in gone]
        if not (found := meant_by(wanted, left)):
            raise lacking(wanted.name, [hero.name for hero in left])
        gone.append(found[0].identity)
    if len(table.town) + len(move.arriving) > MAX_TOWN:
        raise BadInput(f"The town holds up to {MAX_TOWN} Heroes.")

    def work(attempt: Attempt) -> bool:
        for identity in gone:
            attempt.table = attempt.table.without_hero(identity)
        for item in move.items:
            attempt.table = _reveal(attempt.table, item)
        for hero in move.arriving:
            _arrive(attempt, hero)
        resolve_triggers(attempt)
        return True

    def make(earlier: Table) -> Change:
        explored = explore(replace(earlier, town_entered=True), None, work, lambda _: None)
        return changed(decide([say("heroes-arrive"), *explored.findings], {}), earlier, 0, explored, False)

    change = made_early(table, 0, make) if table.turn.unrevealed else make(table)
    if change.table:
        change = replace(change, headline=phrase("headline-town", heroes=count(len(change.table.town), "Hero")))
    return replace(change, dungeon=None, board=None, after=None)


def _takes(hero: Hero, item: Card) -> bool | None:
    """None where a treasure is unknown. The Item then waits, for the players to hand it on."""
    if hero.item or hero.card.star:
        return False
    if item.treasure == ():
        return True
    if item.treasure is None or hero.card.treasure is None:
        return None
    return any(treasure in hero.card.treasure for treasure in item.treasure)


def _check_unseen(table: Table, item: Card) -> None:
    if table.has_seen(item):
        raise BadInput(f"{item.label} is on the table already, and there is only one.")


def _reveal(table: Table, item: Card) -> Table:
    _check_unseen(table, item)
    table = replace(table, items_revealed=table.items_revealed + 1)
    oldest = next((hero for hero in table.town if _takes(hero, item) is not False), None)
    if oldest and _takes(oldest, item):
        return table.with_hero(replace(oldest, item=item))
    return replace(table, town_items=(*table.town_items, item))


def _arrive(attempt: Attempt, hero: Hero) -> None:
    waiting = attempt.table.town_items
    item = hero.item or next((one for one in waiting if _takes(hero, one)), None)
    if item and item in waiting:
        attempt.table = without_item(attempt.table, item)
    elif item:
        _check_unseen(attempt.table, item)
    table = attempt.table
    seen = [other for _, other in table.waiting_heroes()] + [other for seat in table.seats for other in seat.scored]
    if hero.card.id and sum(other.card.id == hero.card.id for other in seen) >= (hero.card.copies or 1):
        attempt.findings.append(say("hero-again", hero.card))
    arrived = Hero(hero.card, item, attempt.new_identity(), new=True)
    attempt.table = replace(attempt.table, town=(*attempt.table.town, arrived))
    for ability in hero.card.abilities:
        if Trigger("hero-appears") in ability.triggers:
            effects = (Effect(hero.card, ability, seat, seat, arrived.identity) for seat in attempt.table.playing)
            attempt.set_off += [(effect, True) for effect in effects]
