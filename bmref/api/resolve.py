"""What happens? A build, a promotion, a room destroyed, luring, a run, the order of effects, and who wins."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from msgspec.structs import replace

from bmref.api.heroes import read_heroes, read_town
from bmref.api.options import Options, place_to_build, read_slot, slot_to_destroy
from bmref.api.question import Question, at_table, consult, one_or_many
from bmref.api.reading import read_seated_uses, read_uses, revealed
from bmref.api.seats import seat_of
from bmref.engine.adventure import Adventure, adventure
from bmref.engine.answers import Change
from bmref.engine.bait import Bait, bait
from bmref.engine.build import build
from bmref.engine.destroy import Destruction, destroy
from bmref.engine.promote import promote
from bmref.engine.winner import Outcome, winner
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.line import read_boss, read_level, split
from bmref.model.moves import Build, DestroyRoom, Promote, Run
from bmref.model.seat import Boss, Seat
from bmref.model.stand_in import is_stand_in
from bmref.model.table import Table
from bmref.oracle.order import Declared, Order, order_of


def resolve_build(
    card: str, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> Change:
    """The verdict of `can_build`, and on a yes the line after the reveal and what that sets off."""

    def answer(question: Question) -> Change:
        built = question.namer.card(card)
        seat = _described(question, dungeon)
        place = place_to_build(at, seat)
        return build(question.table(seat), Build(built, place, question.index))

    return consult(options, answer)


def resolve_promote(dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]) -> Change:
    """The verdict of `can_promote`, and on a yes the line afterwards and what that sets off."""

    def answer(question: Question) -> Change:
        seat = _described(question, dungeon)
        if (slot := read_slot(at, seat)) is None:
            raise BadInput("Say which slot's miniboss is promoted, such as --at 1.")
        return promote(question.table(seat), Promote(slot, question.index))

    return consult(options, answer)


def resolve_destroy(dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]) -> Destruction:
    """Destroy the top card of a slot: what is discarded, and where the minibosses end up."""

    def answer(question: Question) -> Destruction:
        seat = _described(question, dungeon)
        slot = slot_to_destroy(at, seat)
        return destroy(question.table(seat), DestroyRoom(slot, question.index))

    return consult(options, answer)


def resolve_bait(
    dungeons: Sequence[str] = (), town: str = "", *, uses: Sequence[str] = (), **options: Unpack[Options]
) -> Bait:
    """Where each Hero in town goes. `town` lists them oldest first: "cleric*2, Monster Hunter". A use is "N: USE".

    With no dungeons, it asks about the table.
    """

    def answer(question: Question) -> Bait:
        seats = [revealed(seat) for seat in _seats(question, dungeons, "dungeons", question.line)]
        heroes = read_town(question.namer, town)
        made = read_seated_uses(question.namer, one_or_many(uses), seats, len(heroes))
        return bait(_table(question, seats, bool(dungeons)), heroes, made)

    return consult(
        options if dungeons else at_table(options, "Give --dungeon for each player, or use a table."), answer
    )


def resolve_adventure(
    dungeon: str | None = None,
    hero: int | str | Sequence[int | str] | None = None,
    *,
    uses: Sequence[str] = (),
    **options: Unpack[Options],
) -> Adventure:
    """Each room's damage, and what becomes of each Hero, given by Health (6, "epic 11") or by name."""

    def answer(question: Question) -> Adventure:
        seat = revealed(_described(question, dungeon))
        heroes = read_heroes(question.namer, one_or_many(hero))
        made = read_uses(question.namer, one_or_many(uses), seat, question.index, len(heroes))
        return adventure(question.table(seat), Run(heroes, made, question.index))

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
    scores: Sequence[str] = (), *, heroes_out: bool = False, uses: Sequence[str] = (), **options: Unpack[Options]
) -> Outcome:
    """Whether the game ends with this turn, and who wins. Each score is "BOSS:SOULS:WOUNDS", and a use "N: USE".

    With no scores, it asks about the table.
    """

    def answer(question: Question) -> Outcome:
        seats = _seats(question, scores, "players", partial(_scored, question))
        made = read_seated_uses(question.namer, one_or_many(uses), seats)
        return winner(_table(question, seats, bool(scores)), made, heroes_out)

    return consult(options if scores else at_table(options, "Give --player for each player, or use a table."), answer)


def _described(question: Question, dungeon: str | None) -> Seat:
    seat = question.seat(dungeon)
    if not seat.described:
        raise BadInput('Give the dungeon with --dungeon "Dark Altar, Open Grave", or a player at the table with --for.')
    return seat


def _seats(question: Question, texts: Sequence[str], noun: str, read: Callable[[str], Seat]) -> list[Seat]:
    """One for each text; with none, those of the table."""
    if question.for_seat:
        raise BadInput("This question is about every player, so it names none.")
    if not texts:
        return list(question.whole_table().seats)
    question.players(len(texts), noun)
    seats = []
    for place, text in enumerate(texts, 1):
        question.namer.player = place
        seats.append(read(text))
    return seats


def _table(question: Question, seats: list[Seat], typed: bool) -> Table:
    if not typed:
        return question.whole_table()
    return question.table(*seats, players=question.settings.players or len(seats))


def _boss(question: Question, text: str) -> Boss:
    """A name that is no card may be that of a player at the remembered table."""
    if text.strip().isalpha() and not exact(question.library, text) and not is_stand_in(text):
        from bmref.api.remembered import remembered_table

        table = question.kept or remembered_table()
        if table and (index := seat_of(table.seats, text)) is not None and (seated := table.seats[index].boss):
            return seated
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
