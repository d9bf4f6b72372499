"""The cards that a card works with: one card's effect gives what another's needs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bmref.model import effects as e
from bmref.model.ability import Ability
from bmref.model.card import Card

MOST_PARTNERS = 40
Test = Callable[[Card], bool]


class Sort(NamedTuple):
    """A whole sort of card, which a page links to and does not list."""

    name: str
    query: str


class Link(NamedTuple):
    gives: Test
    needs: Test
    on_giver: str  # the reason as the giving card's page puts it, before the names of the others
    on_needer: str
    sort: Sort | None = None  # of those that need it
    reaches: Callable[[Card, Card], bool] = lambda giver, needer: True


class Partners(NamedTuple):
    reason: str
    cards: list[Card]
    cut: bool
    sort: Sort | None


def _own(card: Card) -> list[Ability]:
    """The abilities that work for its owner. A Hero's text, and the Hero's side of an Item, work against them."""
    return [ability for ability in card.abilities if card.kind != "hero" and ability.side != "hero"]


def _effects(card: Card) -> Iterator[e.Effect]:
    return (effect for ability in _own(card) if ability.aim != "opponents" for effect in ability.does)


def _does(*verbs: type[e.Verb]) -> Test:
    return lambda card: any(isinstance(effect, verbs) for effect in _effects(card))


def _boosted(card: Card) -> Iterator[e.Rooms]:
    """The rooms whose damage it raises."""
    for ability in _own(card):
        for effect in ability.does:
            if isinstance(effect, e.DoubleDamage) or (
                isinstance(effect, e.AddDamage | e.AddTokens) and effect.amount > 0
            ):
                picked = {"target": [ability.target], "event": [trigger.rooms for trigger in ability.triggers]}
                yield from filter(None, picked.get(effect.to.where, [effect.to]))


def _boosts(test: Callable[[e.Rooms], object]) -> Test:
    return lambda card: any(map(test, _boosted(card)))


def _boost_reaches(giver: Card, room: Card) -> bool:
    return any(rooms.advanced in (None, room.advanced) for rooms in _boosted(giver))


def _set_off_by(card: Card, event: e.Happening) -> list[e.Rooms]:
    """The rooms in which this event of your own sets it off."""
    triggers = (trigger for ability in _own(card) for trigger in ability.triggers)
    return [
        trigger.rooms or e.Rooms() for trigger in triggers if trigger.event == event and trigger.whose != "opponents"
    ]


def _on(event: e.Happening) -> Test:
    return lambda card: bool(_set_off_by(card, event))


def _on_its_own(event: e.Happening) -> Test:
    return lambda card: e.HERE in _set_off_by(card, event)


def _repeats(event: e.Happening) -> Test:
    return lambda card: any(isinstance(effect, e.SetOff) and event in effect.events for effect in _effects(card))


def _wants_traps(card: Card) -> bool:
    return any(rooms.type == "trap" for rooms in (*_boosted(card), *_set_off_by(card, "built")))


def _destroyed(card: Card) -> Iterator[e.Rooms]:
    """The rooms of your own that it can destroy, as a cost or an effect."""
    for ability in _own(card):
        if ability.pays.destroy:
            yield ability.pays.destroy
        for effect in ability.does:
            if isinstance(effect, e.Destroy) and ability.aim != "opponents":
                yield ability.target or effect.to


def _destroying_reaches(giver: Card, needer: Card) -> bool:
    def fits(lost: e.Rooms, watched: e.Rooms) -> bool:
        if watched == e.HERE:
            return lost != e.HERE and lost.type in (None, needer.room_type) and lost.advanced in (None, needer.advanced)
        lost_type = giver.room_type if lost == e.HERE else lost.type
        return None in (lost_type, watched.type) or lost_type == watched.type

    return any(fits(lost, watched) for lost in _destroyed(giver) for watched in _set_off_by(needer, "destroyed"))


def _extra_builds(card: Card) -> list[e.ExtraBuild]:
    return [effect for effect in _effects(card) if isinstance(effect, e.ExtraBuild) and effect.kind == "room"]


def _watched_builds(card: Card) -> list[e.Rooms]:
    return [rooms for rooms in _set_off_by(card, "built") if rooms != e.HERE]


def _building_reaches(giver: Card, needer: Card) -> bool:
    return any(
        (None in (build.type, rooms.type) or build.type == rooms.type)
        and (None in (build.advanced, rooms.advanced) or build.advanced == rooms.advanced)
        for build in _extra_builds(giver)
        for rooms in _watched_builds(needer)
    )


def _icons_added(card: Card) -> set[e.Treasure]:
    """The treasures that it can put on a room."""
    added: set[e.Treasure] = set()
    for effect in _effects(card):
        if isinstance(effect, e.AddTreasure) and effect.to != "boss":
            added |= {*effect.treasure, *effect.picked}
        elif isinstance(effect, e.SetTreasure):
            added |= set(effect.treasure)
    return added


def _icons_counted(card: Card) -> set[e.Treasure]:
    counts = [effect.per for effect in _effects(card) if isinstance(effect, e.Measured)]
    counts += [effect.provided.count for effect in _effects(card) if effect.provided]
    counted: set[e.Treasure] = set()
    for count in counts:
        if count == "icon" or (isinstance(count, e.Rooms) and count.icons):
            counted |= set(e.TREASURES)
        elif count == "explorer-icon":
            counted.add("explorer")
        elif isinstance(count, e.Rooms) and count.treasure:
            counted.add(count.treasure)
    return counted


def _icons_reach(giver: Card, needer: Card) -> bool:
    # A miniboss's icons are on its own room, and two minibosses never share one.
    return bool(_icons_added(giver) & _icons_counted(needer)) and not giver.kind == needer.kind == "miniboss"


def _gives_coins(card: Card) -> bool:
    return any(isinstance(effect, e.GainCoins) and effect.amount > 0 for effect in _effects(card))


def _takes_coins(card: Card) -> bool:
    upkeep = any(isinstance(effect, e.GainCoins) and effect.amount < 0 for effect in _effects(card))
    return upkeep or any(ability.coins or ability.pays.any_coins for ability in _own(card))


def _helps_minibosses(card: Card) -> bool:
    builds = any(isinstance(effect, e.ExtraBuild) and effect.kind == "miniboss" for effect in _effects(card))
    hosts = any(rooms.miniboss for rooms in (*_boosted(card), *_set_off_by(card, "hero-dies")))
    return builds or hosts or _does(e.FreePromotion, e.StartLevel)(card)


LINKS = (
    Link(
        _does(e.AlsoTraps), _wants_traps,
        "It makes your Monster rooms count as Trap rooms for", "Your Monster rooms count as Trap rooms for it, with",
    ),
    Link(
        lambda card: any(_destroyed(card)), _on("destroyed"),
        "It can destroy a room of yours, which can set off", "It is set off when a room is destroyed, as by",
        reaches=_destroying_reaches,
    ),
    Link(
        lambda card: bool(_extra_builds(card)), lambda card: bool(_watched_builds(card)),
        "The room that it lets you build can set off", "It can be set off by the extra build of",
        reaches=_building_reaches,
    ),
    Link(
        lambda card: bool(_icons_added(card)), lambda card: bool(_icons_counted(card)),
        "The icons that it puts on a room count for", "It counts the icons that are put on a room by",
        reaches=_icons_reach,
    ),
    Link(
        _repeats("built"), _on_its_own("built"),
        "It repeats the when-built ability of", "Its when-built ability can be repeated by",
    ),
    Link(
        _repeats("uncovered"), _on_its_own("uncovered"),
        "It repeats the when-uncovered ability of", "Its when-uncovered ability can be repeated by",
    ),
    Link(
        _does(e.Reverse), _boosts(lambda rooms: rooms.where in ("neighbours", "left", "right", "last")),
        "It can move a room to where it gets more damage from", "A room can be moved into place for its bonus by",
    ),
    Link(_gives_coins, _on("coins-gained"), "The coins that it gives set off", "It is set off by coins from"),
    Link(_gives_coins, _takes_coins, "The coins that it gives pay for", "The coins that it costs can come from"),
    Link(
        _boosts(lambda rooms: rooms.type == "monster"), lambda card: card.room_type == "monster",
        "It can raise the damage of", "As a Monster room, it can get more damage from",
        Sort("Monster rooms", "type:monster"), _boost_reaches,
    ),
    Link(
        _boosts(lambda rooms: rooms.type == "trap"), lambda card: card.room_type == "trap",
        "It can raise the damage of", "As a Trap room, it can get more damage from",
        Sort("Trap rooms", "type:trap"), _boost_reaches,
    ),
    Link(
        _boosts(lambda rooms: rooms.advanced), lambda card: bool(card.advanced),
        "It can raise the damage of", "As an Advanced room, it can get more damage from",
        Sort("Advanced rooms", "is:advanced"),
    ),
    Link(
        lambda card: any(isinstance(effect, e.WaiveMatch) and effect.to != "itself" for effect in _effects(card)),
        lambda card: bool(card.advanced),
        "It lifts the treasure match for", "It can be built with no treasure match, thanks to",
        Sort("Advanced rooms", "is:advanced"),
    ),
    Link(
        _helps_minibosses, lambda card: card.kind == "miniboss",
        "It makes more of", "As a miniboss, it gets more out of", Sort("minibosses", "kind:miniboss"),
    ),
    Link(
        _on("cast"), lambda card: card.kind == "spell",
        "It is set off when you cast", "Casting it can set off", Sort("Spells", "kind:spell"),
    ),
)  # fmt: skip


class WorksWith:
    def __init__(self, cards: Iterable[Card]) -> None:
        cards = list(cards)
        self.ends = [
            (link, {c.id: c for c in cards if link.gives(c)}, {c.id: c for c in cards if link.needs(c)})
            for link in LINKS
        ]

    def partners(self, card: Card) -> list[Partners]:
        found = []
        for link, givers, needers in self.ends:
            if card.id in givers:
                helped = (other for other in needers.values() if _fit(link, card, other))
                found.append(Partners(link.on_giver, *_first(helped), link.sort))
            if card.id in needers:
                helpers = (other for other in givers.values() if _fit(link, other, card))
                found.append(Partners(link.on_needer, *_first(helpers), None))
        return [partners for partners in found if partners.cards]


def _first(cards: Iterator[Card]) -> tuple[list[Card], bool]:
    """The first few, and whether there are more. To count them would take a look at every pair of cards."""
    return list(islice(cards, MOST_PARTNERS)), next(cards, None) is not None


def _fit(link: Link, giver: Card, needer: Card) -> bool:
    """A player has one Boss, so two never work together."""
    return giver is not needer and not giver.kind == needer.kind == "boss" and link.reaches(giver, needer)
