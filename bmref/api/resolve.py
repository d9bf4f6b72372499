"""What happens? Destroying a room, luring, a hero's run, the order of effects, and who wins."""

import re
from collections.abc import Sequence
from typing import Unpack

from bmref.api.options import Options, Table, consult, read_slot
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.model.line import read_boss, read_level, split
from bmref.model.stand_in import plain_hero
from bmref.oracle.adventure import Adventure, adventure
from bmref.oracle.bait import Bait, bait
from bmref.oracle.destroy import Destruction, destroy
from bmref.oracle.order import Order, Play
from bmref.oracle.order import resolve_order as order
from bmref.oracle.winner import Outcome, Player, winner

MAX_TOWN = 100
_NAME_PIECES = 4


def resolve_destroy(dungeon: str, at: int | str, **options: Unpack[Options]) -> Destruction:
    """Destroy the top card of a slot: what is discarded, and where the minibosses end up."""

    def question(table: Table) -> Destruction:
        board = table.dungeon(dungeon)
        if (slot := read_slot(at, board)) is None:
            raise BadInput("Say which slot is destroyed, such as --at 1.")
        return destroy(board, slot)

    return consult(options, question)


def resolve_bait(dungeons: Sequence[str], town: str, **options: Unpack[Options]) -> Bait:
    """Where each hero in town goes. `town` lists them oldest first: "cleric*2, Monster Hunter"."""

    def question(table: Table) -> Bait:
        players = table.seats(len(dungeons), "dungeons")
        boards = []
        for table.namer.player, line in enumerate(dungeons, 1):
            boards.append(_revealed(table.dungeon(line)))
        table.assumed.append("no Items")
        return bait(boards, _read_town(table, town), table.turn, table.game(players))

    return consult(options, question)


def resolve_adventure(dungeon: str, hero: int | str | None = None, **options: Unpack[Options]) -> Adventure:
    """Each room's damage, and what becomes of a hero, given by Health (6, "epic 11") or by name."""

    def question(table: Table) -> Adventure:
        board = _revealed(table.dungeon(dungeon))
        card = None if hero is None else _hero(table, str(hero), "6")
        if card and not card.id and not card.health and not table.namer.misses:
            raise BadInput(f'--hero takes a Health of 1 or more, or a Hero\'s name; "{hero}" is neither.')
        table.assumed += ["no Items", "an unhurt Hero" if card else "a Hero with no ability, who survives"]
        return adventure(board, card, table.turn)

    return consult(options, question)


def resolve_order(active: str, plays: Sequence[str], **options: Unpack[Options]) -> Order:
    """The order in which plays resolve. Each is "BOSS:CARD", as declared, first to last."""

    def read_play(table: Table, text: str) -> Play:
        boss, *card = split(text, ":")
        if len(card) != 1:
            raise BadInput(f'Write a play as BOSS:CARD, such as "Robobo:Freeze"; "{text}" is not one.')
        name, level = read_level(card[0])
        return Play(read_boss(boss, table.namer.find), table.namer.card(name, otherwise="spell"), level)

    def question(table: Table) -> Order:
        if not plays:
            raise BadInput('Give at least one play, such as --play "Robobo:Freeze".')
        boss, declared = read_boss(active, table.namer.find), [read_play(table, play) for play in plays]
        seats = len({boss.card.label, *(play.player for play in declared)})
        table.assumed.append("each play is legal when it is declared")
        return order(boss, declared, table.game(table.seats(max(seats, 2), "bosses")))

    return consult(options, question)


def resolve_winner(scores: Sequence[str], *, heroes_out: bool = False, **options: Unpack[Options]) -> Outcome:
    """Whether the game ends with this turn, and who wins. Each score is "BOSS:SOULS:WOUNDS"."""

    def question(table: Table) -> Outcome:
        seats = table.seats(len(scores), "players")
        players = []
        for table.namer.player, text in enumerate(scores, 1):
            boss, *numbers = split(text, ":")
            if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
                raise BadInput(f'Write a player as BOSS:SOULS:WOUNDS, such as "Draculord:10:2"; "{text}" is not one.')
            players.append(Player(read_boss(boss, table.namer.find), *map(int, numbers)))
        if seats > len(players):
            table.assumed.append("the players who are not listed cannot win")
        return winner(players, table.turn, table.game(seats), heroes_out=heroes_out)

    return consult(options, question)


def _revealed(dungeon: Dungeon) -> Dungeon:
    for slot in dungeon.slots:
        if dungeon.stack(slot).face_down:
            raise BadInput(f"Slot {slot} is face down, but every card is revealed before Bait. Remove the mark.")
    return dungeon


def _hero(table: Table, name: str, otherwise: str) -> Card:
    if re.fullmatch(r"[\s\d.+-]*", name) and not plain_hero(name):
        raise BadInput(f'"{name}" is no Hero: give a name, or a Health as a whole number from 1 to 9999.')
    card = plain_hero(name) or table.namer.find(name, "hero", otherwise=otherwise)
    if card.kind != "hero":
        raise BadInput(f"{card.name} is no Hero ({card.type_line}).")
    return card


def _read_town(table: Table, town: str) -> list[Card]:
    """The longest run of pieces that spells a hero is one hero."""
    pieces = [piece for piece in town.split(",") if piece.strip()]
    heroes: list[Card] = []
    while pieces and len(heroes) <= MAX_TOWN:
        for size in range(min(len(pieces), _NAME_PIECES), 0, -1):
            name, star, times = (part.strip() for part in ",".join(pieces[:size]).partition("*"))
            if "," not in times and any(card.kind == "hero" for card in exact(table.library, name)):
                break
        del pieces[:size]
        if star and not (re.fullmatch("[0-9]{1,3}", times) and int(times)):
            raise BadInput(f'"{name}*{times}" needs a number of Heroes after the *, such as {name}*2.')
        card = _hero(table, name, "mage")
        if not card.id and card.health:
            raise BadInput(f'"{name}" lures nobody. In town, give a Hero\'s name or its treasure, such as mage.')
        heroes += [card] * int(times or 1)
    if not 0 < len(heroes) <= MAX_TOWN:
        raise BadInput(f'--town takes 1 to {MAX_TOWN} Heroes, oldest first, such as "cleric*2, mage".')
    return heroes
