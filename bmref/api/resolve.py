"""What happens? A build, a promotion, a room destroyed, luring, a run, the order of effects, and who wins."""

import re
from collections.abc import Sequence
from typing import Unpack

from msgspec.structs import replace

from bmref.api.options import Options, read_place, read_slot
from bmref.api.question import Question, consult, one_or_many
from bmref.api.reading import read_heroes, read_seated_uses, read_town, read_uses
from bmref.engine.adventure import Adventure, adventure
from bmref.engine.answers import Change
from bmref.engine.bait import Bait, bait
from bmref.engine.build import build
from bmref.engine.destroy import Destruction, destroy
from bmref.engine.promote import promote
from bmref.engine.winner import Outcome, winner
from bmref.errors import BadInput
from bmref.model.line import read_boss, read_level, split
from bmref.model.moves import Build, DestroyRoom, Promote, Run
from bmref.model.seat import Boss, Seat
from bmref.oracle.order import Declared, Order, order_of


def resolve_build(card: str, dungeon: str, at: int | str, **options: Unpack[Options]) -> Change:
    """The verdict of `can_build`, and on a yes the line after the reveal and what that sets off."""

    def answer(question: Question) -> Change:
        built = question.namer.card(card)
        seat = question.seat(dungeon)
        if (place := read_place(at, seat)) is None:
            raise BadInput("Say where it is built, such as --at 1 or --at new.")
        return build(question.table(seat), Build(built, place))

    return consult(options, answer)


def resolve_promote(dungeon: str, at: int | str, **options: Unpack[Options]) -> Change:
    """The verdict of `can_promote`, and on a yes the line afterwards and what that sets off."""

    def answer(question: Question) -> Change:
        seat = question.seat(dungeon)
        if (slot := read_slot(at, seat)) is None:
            raise BadInput("Say which slot's miniboss is promoted, such as --at 1.")
        return promote(question.table(seat), Promote(slot))

    return consult(options, answer)


def resolve_destroy(dungeon: str, at: int | str, **options: Unpack[Options]) -> Destruction:
    """Destroy the top card of a slot: what is discarded, and where the minibosses end up."""

    def answer(question: Question) -> Destruction:
        seat = question.seat(dungeon)
        if (slot := read_slot(at, seat)) is None:
            raise BadInput("Say which slot is destroyed, such as --at 1.")
        return destroy(question.table(seat), DestroyRoom(slot))

    return consult(options, answer)


def resolve_bait(dungeons: Sequence[str], town: str, *, uses: Sequence[str] = (), **options: Unpack[Options]) -> Bait:
    """Where each Hero in town goes. `town` lists them oldest first: "cleric*2, Monster Hunter". A use is "N: USE"."""

    def answer(question: Question) -> Bait:
        namer = question.namer
        players = question.players(len(dungeons), "dungeons")
        seats = []
        for place, line in enumerate(dungeons, 1):
            namer.player = place
            seats.append(_revealed(question.line(line)))
        heroes = read_town(namer, town)
        made = read_seated_uses(namer, one_or_many(uses), seats, len(heroes))
        return bait(question.table(*seats, players=players), heroes, made)

    return consult(options, answer)


def resolve_adventure(
    dungeon: str,
    hero: int | str | Sequence[int | str] | None = None,
    *,
    uses: Sequence[str] = (),
    **options: Unpack[Options],
) -> Adventure:
    """Each room's damage, and what becomes of each Hero, given by Health (6, "epic 11") or by name."""

    def answer(question: Question) -> Adventure:
        seat = _revealed(question.seat(dungeon))
        heroes = read_heroes(question.namer, one_or_many(hero))
        made = read_uses(question.namer, one_or_many(uses), seat, 0, len(heroes))
        return adventure(question.table(seat), Run(heroes, made))

    return consult(options, answer)


def resolve_order(active: str, plays: Sequence[str], **options: Unpack[Options]) -> Order:
    """The order in which plays resolve. Each is "BOSS:CARD", as declared, first to last."""

    def answer(question: Question) -> Order:
        if not plays:
            raise BadInput('Give at least one play, such as --play "Robobo:Freeze".')
        boss = _boss(question, active)
        declared = [_declared(question, play) for play in plays]
        seats = len({boss.card.label, *(play.player for play in declared)})
        return order_of(boss, declared, question.game(question.players(max(seats, 2), "bosses")))

    return consult(options, answer)


def resolve_winner(
    scores: Sequence[str], *, heroes_out: bool = False, uses: Sequence[str] = (), **options: Unpack[Options]
) -> Outcome:
    """Whether the game ends with this turn, and who wins. Each score is "BOSS:SOULS:WOUNDS", and a use "N: USE"."""

    def answer(question: Question) -> Outcome:
        players = question.players(len(scores), "players")
        seats = []
        for place, text in enumerate(scores, 1):
            question.namer.player = place
            seats.append(_scored(question, text))
        made = read_seated_uses(question.namer, one_or_many(uses), seats)
        return winner(question.table(*seats, players=players), made, heroes_out)

    return consult(options, answer)


def _boss(question: Question, text: str) -> Boss:
    boss = read_boss(text, question.namer.find).boss
    assert boss is not None
    return boss


def _declared(question: Question, text: str) -> Declared:
    boss, *card = split(text, ":")
    if len(card) != 1:
        raise BadInput(f'Write a play as BOSS:CARD, such as "Robobo:Freeze"; "{text}" is not one.')
    name, level = read_level(card[0])
    return Declared(_boss(question, boss), question.namer.card(name, otherwise="spell"), level)


def _scored(question: Question, text: str) -> Seat:
    boss, *numbers = split(text, ":")
    if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
        raise BadInput(f'Write a player as BOSS:SOULS:WOUNDS, such as "Draculord:10:2"; "{text}" is not one.')
    seat = read_boss(boss, question.namer.find)
    return replace(seat, souls=int(numbers[0]), wounds=int(numbers[1]), described=False)


def _revealed(seat: Seat) -> Seat:
    for stack in seat.stacks:
        if stack.hidden:
            raise BadInput(f"Slot {stack.slot} is face down, but every card is revealed before Bait. Remove the mark.")
    return seat
