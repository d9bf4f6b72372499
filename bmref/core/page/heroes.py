"""The Heroes on the table: who arrives, who lures whom, and putting one right."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.effects import TREASURES, Treasure
from bmref.core.page import commands, faces, moves
from bmref.core.page.parts import Part, box, button, buttons, capital, fields, items, line, menu, part, stepper, words
from bmref.core.page.picker import pick
from bmref.core.page.session import Screen, Session
from bmref.core.play.game.setup import items_each_turn
from bmref.core.play.heroes.bait import Bait
from bmref.core.play.verbs.items import without_item
from bmref.core.table.hero import Hero
from bmref.core.table.moves import ChangeTown, LureHeroes
from bmref.core.table.table import Table

USUAL_HEALTHS = (4, 6, 8, 11, 13)  # those of the base sets' Heroes


def pick_hero(session: Session, picked: Callable[[Card], object]) -> None:
    pick(session, "Which Hero?", ["hero"], picked, hint="Its name, or such as: mage 7")


def pick_item(session: Session, picked: Callable[[Card], object]) -> None:
    pick(session, "Which Item?", ["item"], picked)


def items_due(table: Table) -> int:
    """How many are revealed each turn."""
    return items_each_turn(table.game, len(table.seats))


def _treasures(table: Table) -> list[Treasure]:
    return [treasure for treasure in TREASURES if treasure != "explorer" or table.game.seats_six]


def arrive(session: Session, card: Card) -> None:
    """A Hero or an Item. The screen stays as it is, for the next one."""
    asked, told = session.asked, session.told
    moves.make(session, ChangeTown(items=(card,)) if card.kind == "item" else ChangeTown((Hero(card),)))
    session.asked, session.told = asked, told
    session.requests["answers"] = False


def arrivals(session: Session) -> Part | None:
    """One tap for each Hero: its treasure by its Health."""

    def offer(treasure: Treasure, health: int) -> Part:
        card = Card("", f"{treasure} {health}", "hero", treasure=(treasure,), health=health, explorer=False)
        look = "gold" if Hero(card).epic else None
        act = partial(arrive, session, card)
        return button(str(health), act, look, icon=treasure, name=f"{capital(treasure)} {health}")

    grid = [offer(treasure, health) for treasure in _treasures(session.table) for health in USUAL_HEALTHS]
    return box("buttons arrivals", grid, "A Hero arrives")


def _record(session: Session, after: Table, text: str) -> None:
    session.correct(after, text)
    session.sheet = None


def correct(session: Session, old: Hero, new: Hero | None) -> None:
    """With no `new` one, the Hero leaves the table."""
    text = f"{faces.hero_name(old)} is {f'corrected to {faces.hero_name(new)}' if new else 'taken away'}"
    _record(session, session.table.with_hero(new) if new else session.table.without_hero(old.identity), text)


def give(session: Session, hero: Hero, item: Card) -> None:
    """It leaves wherever it lay."""
    after = without_item(session.table, item).with_hero(replace(hero, item=item))
    _record(session, after, f"{faces.hero_name(replace(hero, item=None))} takes {item.name}")


def _open_item(session: Session, item: Card) -> None:
    free = [hero for hero in session.table.town if not hero.item]
    gifts = [button(f"Give it to {faces.hero_name(hero)}", partial(give, session, hero, item)) for hero in free]
    away = partial(_record, session, without_item(session.table, item), f"{item.name} is taken away")
    waits = line("It waits in town, and goes to the next Hero who fits.", "quiet")
    session.open(item.name, lambda: [waits, *faces.card_text(item), buttons(*gifts, button("Take it away", away))])


def _move(session: Session, hero: Hero, seat: int | None) -> None:
    table, moved = session.table.without_hero(hero.identity), replace(hero, face_down=False, waits=None)
    if seat is None:
        after = replace(table, town=(*table.town, moved))
    else:
        after = table.with_seat(seat, entrance=(*table.seats[seat].entrance, moved))
    _record(session, after, f"{faces.hero_name(hero)} is moved by hand")


def _open(session: Session, hero: Hero, place: str) -> None:
    table, card = session.table, hero.card

    def put(**changes: object) -> None:
        correct(session, hero, replace(hero, **changes))

    def set_health(health: int) -> None:
        changed = replace(hero, card=replace(card, health=health))
        correct(session, hero, changed)
        _open(session, changed, place)

    places = [(-1, place), (None, "in town"), *((n, f"at {table.player(n)}'s entrance") for n in table.playing)]
    parts = [
        *(faces.card_text(card) if card.id else [box("steppers", [stepper("Health", card.health, set_health, 1)])]),
        *([line("", lead=hero.item.name), *faces.card_text(hero.item)] if hero.item else []),
        buttons(
            button("Give it an Item", partial(pick_item, session, partial(give, session, hero))),
            button("No Item", lambda: put(item=None)) if hero.item else None,
            button("Another Hero", partial(pick_hero, session, lambda other: put(card=other))),
            button("Take it away", partial(correct, session, hero, None)),
        ),
        fields(menu("It lies", places, -1, partial(_move, session, hero))),
    ]
    session.open(faces.hero_name(hero), lambda: parts)


def tokens(
    session: Session, heroes: tuple[Hero, ...], label: str, place: str, loose: Sequence[Card] = ()
) -> Part | None:
    """`loose` are the Items that lie beside these Heroes."""
    each = [faces.hero_token(hero, partial(_open, session, hero, place), place) for hero in heroes]
    each += [
        button(item.name, partial(_open_item, session, item), "token", [faces.treasure(item.treasure)], icon="item")
        for item in loose
    ]
    return box("tokens", [words(label, "label"), *each], label) if each else None


def lures(table: Table, bait: Bait) -> Part | None:
    rows = [
        part("item", text=f"goes to {table.player(lure.to - 1)}" if lure.to else "stays" if lure.settled else "unclear")
        | {"lead": capital(lure.hero)}
        for lure in bait.heroes
    ]
    return items("notes", rows)


def _treasure_table(table: Table, bait: Bait) -> Part:
    shown = _treasures(table)
    head = [{"text": "Treasure"}, *({"text": treasure, "icon": treasure} for treasure in shown)]
    counts = [["?" if one[treasure] is None else str(one[treasure]) for treasure in shown] for one in bait.totals]
    return part("grid", head=head, rows=[[player, *row] for player, row in zip(bait.players, counts, strict=True)])


def town_screen(session: Session) -> Screen:
    table, move = session.table, LureHeroes()
    bait = moves.ruling(session, move)
    known = [lures(table, bait), _treasure_table(table, bait)] if isinstance(bait, Bait) else []
    by_name = button("Another Hero…", partial(pick_hero, session, partial(arrive, session)))
    item = button("An Item…", partial(pick_item, session, partial(arrive, session))) if items_due(table) else None
    body = [*known, line("Tap each Hero that arrives, oldest first."), arrivals(session), buttons(by_name, item)]
    if not table.town:
        return Screen("Who lures whom?", invitation="The town is empty.", body=body)
    actions = [moves.record_button(session, move, "Record Bait")]
    return Screen("Who lures whom?", bait, body=body, actions=actions, command=commands.for_move(session, move))
