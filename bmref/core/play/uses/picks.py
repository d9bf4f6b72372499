"""What an ability may pick besides rooms: an opponent, a Hero in town or in a score, an Item, or a boss.

Each list is of the possibilities that fit what the use already says. None stands for a pick that the table cannot see.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import Card
from bmref.core.cards.stand_in import unknown_hero
from bmref.core.errors import BadInput
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Use
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.words import listing


def hero_verb(effect: Effect) -> verbs.TakeHero | None:
    return next((v for v in effect.ability.does if isinstance(v, verbs.TakeHero) and v.source != "dead"), None)


def item_verb(effect: Effect) -> verbs.TakeItem | None:
    return next((v for v in effect.ability.does if isinstance(v, verbs.TakeItem) and v.who != "hero"), None)


def picks_opponent(effect: Effect) -> bool:
    return any(
        isinstance(verb, verbs.HandCoins | verbs.SwapHoards)
        or (isinstance(verb, verbs.MoveHero) and verb.to == "opponent")
        or getattr(verb, "who", None) in ("opponent", "player")
        for verb in effect.ability.does
    )


def opponent_choices(table: Table, effect: Effect, use: Use) -> list[int | None]:
    if not picks_opponent(effect):
        return [None]
    if effect.by_opponent:
        return [effect.seat]
    named = use.user if effect.ability.ongoing and use.by_opponent and use.user is not None else use.to
    if named is not None:
        return [named]
    seats = table.opponents(effect.user)
    if any(getattr(verb, "who", None) == "player" for verb in effect.ability.does):
        seats = table.playing
    if hero_verb(effect):
        # Only an opponent with such a Hero can be meant.
        seats = [seat for seat in seats if hero_choices(table, replace(effect, opponent=seat), use)] or seats[:1]
    if any(isinstance(verb, verbs.Steal) and verb.cards == "spell" for verb in effect.ability.does):
        seats = [seat for seat in seats if table.seats[seat].spells != 0] or seats[:1]
    return [*seats] or [None]


def distinct(heroes: list[Hero]) -> list[Hero]:
    """Of Heroes that are alike, the oldest."""
    found: dict[object, Hero] = {}
    for hero in heroes:
        found.setdefault((hero.name, hero.item and hero.item.id, hero.face_down), hero)
    return list(found.values())


def meant_by(wanted: Hero | None, heroes: Sequence[Hero]) -> list[Hero]:
    """Those that fit. A Hero that is named with no Item is not its twin who carries one."""
    fitting = [hero for hero in heroes if wanted is None or hero.fits(wanted)]
    plain = [hero.name for hero in fitting if wanted and not hero.item]
    return [hero for hero in fitting if not (hero.item and hero.name in plain)]


def hero_choices(table: Table, effect: Effect, use: Use) -> list[Hero | None]:
    verb = hero_verb(effect)
    if verb is None:
        return [None]
    owner = effect.opponent if verb.who == "opponent" else effect.user
    if verb.source == "town":
        town = tuple(hero for hero in table.town if not 0 < effect.since <= hero.identity)
        heroes = _from_town(replace(table, town=town), verb, use)
    elif owner is None:
        return [None]
    else:
        heroes = _from_score(table, table.seats[owner], verb, effect, use)
    return [hero for hero in heroes if hero is None or not ((verb.ordinary and hero.epic) or is_shielded(hero, effect))]


def is_shielded(hero: Hero, effect: Effect) -> bool:
    """Its Item keeps this Spell off it."""
    abilities = hero.item.abilities if hero.item and effect.card.kind == "spell" else ()
    return any(isinstance(v, verbs.Forbid) and v.what == "spells-on-it" for ability in abilities for v in ability.does)


def _from_town(table: Table, verb: verbs.TakeHero, use: Use) -> list[Hero | None]:
    fitting = [hero for hero in table.town if hero == use.taking]
    fitting = fitting or distinct(meant_by(use.taking, table.town))
    if use.taking and not fitting and (verb.decks or not table.town_entered):
        return [use.taking]
    if use.taking or table.town_entered:
        return [*fitting]
    return [Hero(unknown_hero(False)), Hero(unknown_hero(True))] if verb.to == "souls" else [None]


def _from_score(table: Table, seat: Seat, verb: verbs.TakeHero, effect: Effect, use: Use) -> list[Hero | None]:
    wanted = use.taking
    if wanted is None and use.number is not None and effect.ability.number:
        wanted = Hero(replace(unknown_hero(None), health=use.number))
    faces = {"souls": [True], "wounds": [False]}.get(verb.source, [True, False])
    # A use of the Build phase that is recorded late comes before this turn's runs.
    scored = [hero for hero in seat.scored if not (hero.new and use.phase == "build")]
    named = [hero for hero in scored if hero.face_down in faces and (hero.new or not verb.this_turn)]
    heroes = distinct([hero for hero in named if wanted is None or hero.fits(wanted)])
    if wanted and heroes:
        # Its rank is all that the score shows of a Hero, so the oldest that fits will do.
        return [*heroes] if verb.to == "entrance" or effect.ability.number else [heroes[0]]
    gains = None if verb.to not in ("souls", "wounds") or effect.user is None else table.seats[effect.user]
    counted = gains is not None and (gains.souls if verb.to == "souls" else gains.wounds) is not None
    for face_down in faces:
        bare = seat.bare_souls if face_down else seat.bare_wounds
        if bare is None and not counted:
            return [None]
        if not (verb.this_turn and table.kept):
            heroes += _bare_heroes(bare, face_down, wanted)
    return [*heroes]


def _bare_heroes(count: int | None, face_down: bool, wanted: Hero | None) -> list[Hero]:
    """A bare number may hold any Hero, but a single Soul or Wound is an ordinary one."""
    cards = [wanted.card] if wanted else [unknown_hero(None)]
    if Hero(cards[0]).epic is None and not cards[0].id:
        cards = [replace(cards[0], epic=False), replace(cards[0], epic=True)]
    heroes = [Hero(card, face_down=face_down) for card in cards]
    return [hero for hero in heroes if count is None or hero.worth <= count]


def card_choices(table: Table, effect: Effect, use: Use) -> list[Card | None]:
    """An Item or a boss."""
    verb = item_verb(effect)
    if effect.ability.has(verbs.CopyBoss):
        bosses = [table.seats[seat].boss for seat in table.opponents(effect.user)]
        cards = [boss.card for boss in bosses if boss]
    elif verb and verb.to != "hero":
        cards = _items(table, verb, effect)
    else:
        return [use.taking_card or effect.taken_card]
    wanted = use.taking_card
    if wanted is None:
        return [*cards] if table.kept and not effect.implied else [None]
    # An Item that the table has never seen may be its user's own, or on a Hero in a town that was never entered.
    unseen = verb is not None and wanted.kind == "item" and not table.has_seen(wanted)
    on_trust = not table.kept or (verb and unseen and (verb.who == "you" or (verb.town and not table.town_entered)))
    return [wanted] if on_trust or any(card.id == wanted.id for card in cards) else []


def _items(table: Table, verb: verbs.TakeItem, effect: Effect) -> list[Card]:
    seats = [seat for seat in table.playing if verb.who == "everyone" or (seat == effect.user) == (verb.who == "you")]
    claimed = [item for seat in seats for item in table.seats[seat].items]
    cards = [item.card for item in claimed if verb.face in (None, "down" if item.face_down else "up")]
    if verb.town:
        cards += [
            hero.item for seat, hero in table.waiting_heroes() if hero.item and (seat is None or verb.to == "copy")
        ]
    return [card for card in cards if card.id != effect.card.id]


def carriers(table: Table, effect: Effect) -> list[Hero]:
    """Each way to give an Item that waits in town to a Hero there."""
    verb = item_verb(effect)
    free = distinct([hero for hero in table.town if hero.item is None]) if verb and verb.to == "hero" else []
    return [replace(hero, item=item) for hero in free for item in table.town_items]


def carrier(table: Table, use: Use) -> Hero | None:
    """The Hero in town that `taking HERO + ITEM` gives an Item to, with that Item."""
    wanted = use.taking
    if wanted is None or wanted.item is None:
        return None
    free = [hero for hero in table.town if hero.item is None and hero.fits(replace(wanted, item=None))]
    if not free and table.town_entered:
        raise lacking(wanted.name, [hero.name for hero in table.town if hero.item is None])
    return replace(free[0], item=wanted.item) if free else wanted


def lacking(wanted: str, there: list[str]) -> BadInput:
    choices = f"The choices are {listing(dict.fromkeys(there))}." if there else "There is none."
    return BadInput(f'"{wanted}" is not there to be picked. {choices}')


def has_pick(table: Table, effect: Effect, use: Use) -> bool:
    """There is something for it to pick, if it needs a Hero, an Item or a boss."""
    seats = opponent_choices(table, effect, use)
    heroes = any(hero_choices(table, replace(effect, opponent=seat), use) for seat in seats)
    return heroes and bool(card_choices(table, effect, use))


def pickable(table: Table, effect: Effect, use: Use) -> list[str]:
    """The names of what it could pick in place of what the use names."""
    free = replace(use, taking=None, taking_card=None, number=None)
    seats = opponent_choices(table, effect, free)
    heroes = [hero for seat in seats for hero in hero_choices(table, replace(effect, opponent=seat), free)]
    there = [*heroes, *card_choices(table, effect, free)]
    return [one.name for one in there if one]


def is_on_table(table: Table, use: Use) -> bool:
    """What the use names after `taking` lies somewhere, even if the card may not pick it."""
    if use.taking_card:
        return table.has_seen(use.taking_card) or any(use.taking_card in seat.cards() for seat in table.seats)
    heroes = [*table.town, *(hero for seat in table.seats for hero in seat.scored)]
    return any(use.taking and hero.fits(use.taking) for hero in heroes)
