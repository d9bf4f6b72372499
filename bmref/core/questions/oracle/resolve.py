"""What happens? A build, a promotion, a room destroyed, luring, a run, the order of effects, and who wins.

Each call imports its own part of the oracle, so that a command starts at once.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Unpack, cast

from msgspec.structs import replace

from bmref.core.cards.stand_in import is_stand_in
from bmref.core.errors import BadInput
from bmref.core.questions.names import exact
from bmref.core.questions.oracle.naming import USABLE
from bmref.core.questions.oracle.options import Options
from bmref.core.questions.oracle.question import Question, at_table, consult, one_or_many
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.oracle.seats import seat_of
from bmref.core.questions.oracle.slots import slot_to_destroy, slot_to_promote
from bmref.core.table.line import read_boss, read_level, split
from bmref.core.table.moves import Build, DestroyRoom, Promote, Run
from bmref.core.table.seat import Boss, Seat
from bmref.core.table.table import Table

if TYPE_CHECKING:
    from bmref.core.play.building.destroy import Destruction
    from bmref.core.play.heroes.adventure import Adventure
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.turn.winner import Outcome
    from bmref.core.play.unknowns.answers import Change
    from bmref.core.play.uses.order import Declared, Order


def resolve_build(
    records: Records, card: str, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> "Change":
    """The verdict of `can_build`, and on a yes the line after the reveal and what that sets off."""
    from bmref.core.play.referee import check
    from bmref.core.questions.oracle.placing import place_to_build

    def answer(question: Question) -> "Change":
        seat = _described(question, dungeon)
        built = question.namer.to_build(card, seat)
        table = question.table(seat)
        return cast("Change", check(table, Build(built, place_to_build(question, table, built, at), question.index)))

    return consult(records, options, answer, card, dungeon, at)


def resolve_promote(
    records: Records, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> "Change":
    """The verdict of `can_promote`, and on a yes the line afterwards and what that sets off."""
    from bmref.core.play.referee import check

    def answer(question: Question) -> "Change":
        seat = _described(question, dungeon)
        slot = slot_to_promote(question.catalogue, at, question.to_build_on(seat, promoting=True))
        return cast("Change", check(question.table(seat), Promote(slot, question.index)))

    return consult(records, options, answer, dungeon, at)


def resolve_destroy(
    records: Records, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> "Destruction":
    """Destroy the top card of a slot: what is discarded, and where the minibosses end up."""
    from bmref.core.play.referee import check

    def answer(question: Question) -> "Destruction":
        seat = _described(question, dungeon)
        slot = slot_to_destroy(question.catalogue, at, seat)
        return cast("Destruction", check(question.table(seat), DestroyRoom(slot, question.index)))

    return consult(records, options, answer, dungeon, at)


def resolve_bait(
    records: Records,
    dungeons: Sequence[str] = (),
    town: str = "",
    *,
    uses: Sequence[str] = (),
    **options: Unpack[Options],
) -> "Bait":
    """Where each Hero in town goes. `town` lists them oldest first: "cleric*2, Monster Hunter". A use is "N: USE".

    With no dungeons, it asks about the table.
    """
    from bmref.core.play.heroes.bait import bait
    from bmref.core.questions.oracle.heroes import read_town
    from bmref.core.questions.oracle.uses import read_seated_uses, revealed

    def answer(question: Question) -> "Bait":
        seats = [revealed(seat) for seat in _seats(question, dungeons, "dungeons", question.line)]
        is_the_tables = not (town or dungeons) and question.whole_table().town_entered
        heroes = None if is_the_tables else read_town(question.namer, [town])
        made = read_seated_uses(question.namer, one_or_many(uses), seats, len(heroes or question.whole_table().town))
        return bait(_table(question, seats, bool(dungeons)), heroes, made)

    return consult(
        records,
        options if dungeons else at_table(records, options, "Give --dungeon for each player, or use a table."),
        answer,
        dungeons,
        town,
        uses,
    )


def resolve_adventure(
    records: Records,
    dungeon: str | None = None,
    hero: int | str | Sequence[int | str] | None = None,
    *,
    uses: Sequence[str] = (),
    could_kill: bool = True,
    **options: Unpack[Options],
) -> "Adventure":
    """Each room's damage, and what becomes of each Hero, given by Health (6, "epic 11") or by name."""
    from bmref.core.play.heroes.adventure import adventure, run_alone
    from bmref.core.questions.oracle.heroes import read_runners
    from bmref.core.questions.oracle.uses import read_uses, revealed

    def answer(question: Question) -> "Adventure":
        seat = revealed(_described(question, dungeon))
        heroes = read_runners(question.namer, one_or_many(hero), seat.entrance)
        made = read_uses(question.namer, one_or_many(uses), seat, question.index, len(heroes))
        table, run = question.table(seat), Run(heroes, made, question.index)
        return adventure(table, run) if could_kill else run_alone(table, run, False)

    return consult(records, options, answer, dungeon, hero, uses)


def resolve_order(records: Records, active: str, plays: Sequence[str], **options: Unpack[Options]) -> "Order":
    """The order in which plays resolve. Each is "BOSS:CARD", as declared, first to last."""
    from bmref.core.play.uses.order import order_of

    def answer(question: Question) -> "Order":
        if not plays:
            raise BadInput('Give at least one play, such as --play "Robobo:Freeze".')
        boss = _boss(question, active)
        declared = [_declared(question, play) for play in plays]
        seats = len({boss.card.label, *(play.player for play in declared)})
        return order_of(boss, declared, question.game(question.players(max(seats, 2), "bosses")))

    return consult(records, options, answer, active, plays)


def resolve_winner(
    records: Records,
    scores: Sequence[str] = (),
    *,
    heroes_out: bool = False,
    uses: Sequence[str] = (),
    **options: Unpack[Options],
) -> "Outcome":
    """Whether the game ends with this turn, and who wins. Each score is "BOSS:SOULS:WOUNDS", and a use "N: USE".

    With no scores, it asks about the table.
    """
    from bmref.core.play.turn.winner import winner
    from bmref.core.questions.oracle.uses import read_seated_uses

    def answer(question: Question) -> "Outcome":
        seats = _seats(question, scores, "players", partial(_scored, question))
        made = read_seated_uses(question.namer, one_or_many(uses), seats)
        return winner(_table(question, seats, bool(scores)), made, heroes_out)

    return consult(
        records,
        options if scores else at_table(records, options, "Give --player for each player, or use a table."),
        answer,
        scores,
        uses,
    )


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
    if text.strip().isalpha() and not exact(question.catalogue, text) and not is_stand_in(text):
        table = question.kept or question.records.table()
        if table and (index := seat_of(table.seats, text)) is not None and (seated := table.seats[index].boss):
            return seated
    boss = read_boss(text, question.namer.find).boss
    assert boss is not None
    return boss


def _declared(question: Question, text: str) -> "Declared":
    from bmref.core.play.uses.order import Declared

    boss, *card = split(text, ":")
    if len(card) != 1:
        raise BadInput(f'Write a play as BOSS:CARD, such as "Robobo:Freeze"; "{text}" is not one.')
    name, level = read_level(card[0])
    return Declared(_boss(question, boss), question.namer.card(name, USABLE, otherwise="spell"), level)


def _scored(question: Question, text: str) -> Seat:
    boss, *numbers = split(text, ":")
    if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,3}", number) for number in numbers):
        raise BadInput(f'Write a player as BOSS:SOULS:WOUNDS, such as "Draculord:10:2"; "{text}" is not one.')
    seat = read_boss(boss, question.namer.find)
    return replace(seat, bare_souls=int(numbers[0]), bare_wounds=int(numbers[1]), described=False)
