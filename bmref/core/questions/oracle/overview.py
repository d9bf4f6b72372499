"""A table as it stands: every dungeon with its damage and treasure, and the counts."""

from collections.abc import Iterator
from typing import Literal

from bmref.core import Value, extend
from bmref.core.cards.effects import HERE, AddScore, Lasting, ScoreHero, Treasure
from bmref.core.cards.rules import Edition
from bmref.core.command import command
from bmref.core.play.dungeon.counts import score_bonuses
from bmref.core.play.dungeon.summary import RoomSummary, summary
from bmref.core.play.dungeon.treasure import Totals
from bmref.core.play.dungeon.view import View
from bmref.core.play.game.combine import combine
from bmref.core.play.game.include import strays
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero
from bmref.core.table.line import write_line
from bmref.core.table.moves import Use
from bmref.core.table.seat import Seat
from bmref.core.table.stored import is_lost
from bmref.core.table.table import Table
from bmref.core.table.use_text import write_hero, write_use
from bmref.core.verdicts.findings import unique
from bmref.core.words import count, listing

Face = Literal["up", "down"]


class HeroOverview(Value, frozen=True):
    """What is not known is None."""

    name: str  # as it can be typed
    card: str | None = None
    treasure: tuple[Treasure, ...] | None = None
    health: int | None = None
    epic: bool | None = None
    item: str | None = None


class ScoredHero(HeroOverview, frozen=True, kw_only=True):
    face: Face  # down for Souls, up for Wounds


class ItemOverview(Value, frozen=True):
    card: str
    name: str
    face: Face


class OwedChoice(Value, frozen=True):
    player: int
    card: str
    use: str  # one that settles it
    text: str
    commands: tuple[str, ...]  # each way to settle it


class SeatOverview(Value, frozen=True):
    name: str
    line: str
    coins: int | None
    souls: int | None
    wounds: int | None
    built: bool
    promoted: bool
    out: bool
    rooms: tuple[RoomSummary, ...]
    damage: int | None  # of all the rooms; None if it turns on an unknown
    treasure: Totals  # with the boss's
    effects: tuple[str, ...]  # what has been used on this dungeon, and still lasts
    warnings: tuple[str, ...]
    board: Seat
    entrance: tuple[HeroOverview, ...]
    scored: tuple[ScoredHero, ...]
    items: tuple[ItemOverview, ...]
    spells: int | None


class Overview(Value, frozen=True):
    """With no table, all is empty."""

    seats: tuple[SeatOverview, ...] = ()  # in seating order
    order: tuple[int, ...] = ()  # their places, from 1: of those still in the game, the highest XP first
    sets: tuple[str, ...] = ()
    edition: Edition | None = None
    warnings: tuple[str, ...] = ()
    turn: int | None = None
    phase: str | None = None
    town: tuple[HeroOverview, ...] = ()
    owed: tuple[OwedChoice, ...] = ()
    over: bool = False
    winner: int | None = None
    town_items: tuple[ItemOverview, ...] = ()  # those that wait for a Hero


def table_show(table: Table | None) -> Overview:
    """What `bmref table` shows."""
    if table is None:
        return Overview()
    seats = tuple(seat_overview(table, index) for index in range(len(table.seats)))
    return Overview(
        seats,
        order=tuple(index + 1 for index in table.playing),
        sets=tuple(table.game.codes),
        edition=table.game.edition,
        warnings=tuple(finding.text for finding in combine(table.game) if finding.status == "never"),
        turn=table.turn.number,
        phase=table.turn.phase,
        town=tuple(_hero(hero) for hero in table.town),
        owed=tuple(owed(table)),
        over=table.over,
        winner=None if table.winner is None else table.winner + 1,
        town_items=tuple(ItemOverview(card.id, card.name, "up") for card in table.town_items),
    )


def owed(table: Table) -> list[OwedChoice]:
    """The use to paste is for the dungeon of the player who chooses, where one such settles it."""
    from bmref.core.play.owed import owed_choices

    names, found = [seat.name for seat in table.seats], []
    for choice in owed_choices(table):
        uses = sorted(choice.uses, key=lambda use: use.seat != choice.player)
        commands = unique(
            command("table", "use", names[use.seat] or use.seat + 1, _by_name(table, use)) for use in uses
        )
        text = f"{table.player(choice.player)} must choose. {choice.text}"
        text += " Option 2 is an Epic Hero." * any(ability.has(ScoreHero) for ability in choice.card.abilities)
        found.append(OwedChoice(choice.player + 1, choice.card.id, write_use(uses[0], names), text, commands))
    return found


def _by_name(table: Table, use: Use) -> str:
    """A room goes by its name, unless the dungeon shows it twice."""
    names, rooms = [seat.name for seat in table.seats], [stack.top for stack in table.seats[use.seat].stacks]
    room = rooms[use.on[0] - 1] if len(use.on) == 1 else None
    text = write_use(use, names)
    return text.replace(f" on {use.on[0]}", f" on {room.name}") if room and room.id and rooms.count(room) == 1 else text


def seat_overview(table: Table, index: int) -> SeatOverview:
    seat, totals = table.seats[index], summary(table, index)
    lasting = (effect for effect in table.resolved if effect.seat == index and _lasts(effect, seat))
    scoring = score_bonuses(View(table, index))
    bonuses = {e.name: f"{e.name} ({'' if met else 'perhaps '}{_bonus(verb)})" for e, verb, met in scoring}
    effects = [*(_effect(effect, seat) for effect in lasting if effect.name not in bonuses), *bonuses.values()]
    return SeatOverview(
        seat.name, write_line(seat), seat.coins, seat.souls, seat.wounds, seat.built, seat.promoted, seat.out,
        totals.rooms, totals.damage, totals.treasure, tuple(effects),
        unique(_warnings(table, seat)), seat,
        entrance=tuple(_hero(hero) for hero in seat.entrance),
        scored=tuple(_scored(seat)),
        items=tuple(ItemOverview(item.card.id, item.card.name, _face(item.face_down)) for item in seat.items),
        spells=seat.spells,
    )  # fmt: skip


def _bonus(verb: AddScore) -> str:
    return f"counts as {count(verb.souls, 'more Soul') if verb.souls else count(verb.wounds, 'more Wound')}"


def _face(down: bool) -> Face:
    return "down" if down else "up"


def _hero(hero: Hero) -> HeroOverview:
    card = hero.card
    return HeroOverview(
        write_hero(hero), card.id or None, card.treasure, card.health, hero.epic, hero.item.id if hero.item else None
    )


def _scored(seat: Seat) -> Iterator[ScoredHero]:
    """Each Soul or Wound that was given as a bare number is listed alone, though two of them may be one Epic Hero."""
    for down, bare in ((True, seat.bare_souls or 0), (False, seat.bare_wounds or 0)):
        yield from [ScoredHero("hero", epic=False if bare == 1 else None, face=_face(down))] * bare
    yield from (extend(_hero(hero), ScoredHero, face=_face(hero.face_down)) for hero in seat.scored)


def _lasts(effect: Effect, seat: Seat) -> bool:
    """An effect on one Hero, or on the card's own room, has gone with it."""
    lasting = [verb for verb in effect.ability.does if isinstance(verb, Lasting)]
    if seat.holding(effect.room) is None:
        lasting = [verb for verb in lasting if getattr(verb, "to", None) not in (HERE, "here")]
    return not (effect.hero or effect.spent) and bool(lasting or not effect.ability.does)


def _effect(effect: Effect, seat: Seat) -> str:
    if effect.targets is None:
        return f"{effect.name} (on a room yet to be named)"
    slots = [stack.slot for stack in seat.stacks if stack.identity in effect.targets]
    return f"{effect.name} on {listing(slots)}" if slots else effect.name


def _warnings(table: Table, seat: Seat) -> Iterator[str]:
    for card in filter(is_lost, seat.cards()):
        yield f"bmref lacks the card {card.name} ({card.id}), so it is unknown until you enter or import it."
    yield from (finding.text for finding in strays(seat.cards(), table.game) if finding.card)
