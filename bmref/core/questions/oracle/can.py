"""Is it allowed? Each call imports its own part of the oracle, so that a command starts at once."""

from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.questions.oracle.options import Options
from bmref.core.questions.oracle.question import Question, consult
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.oracle.slots import read_place, read_slot
from bmref.core.questions.oracle.uses import read_use
from bmref.core.verdicts.verdict import BoardVerdict, Verdict

if TYPE_CHECKING:
    from bmref.core.play.game.setup import Setup
    from bmref.core.play.uses.timing import Timing


def can_build(
    records: Records, card: str, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> BoardVerdict:
    """May this room or miniboss be built at a slot or in a "new" one? With no `at`, every place is judged."""
    from bmref.core.play.building import build

    def answer(question: Question) -> BoardVerdict:
        seat = question.seat(dungeon)
        built = question.namer.to_build(card, seat)
        place = read_place(question.catalogue, at, question.to_build_on(seat))
        return build.can_build(question.table(seat), question.index, built, place)

    return consult(records, options, answer, card, dungeon, at)


def can_promote(
    records: Records, dungeon: str | None = None, at: int | str | None = None, **options: Unpack[Options]
) -> BoardVerdict:
    """May the miniboss at this slot be promoted? With no `at`, every slot is judged."""
    from bmref.core.play.building import promote

    def answer(question: Question) -> BoardVerdict:
        seat = question.seat(dungeon)
        slot = read_slot(question.catalogue, at, question.to_build_on(seat, promoting=True))
        return promote.can_promote(question.table(seat), question.index, slot)

    return consult(records, options, answer, dungeon, at)


def can_activate(
    records: Records,
    card: str | None = None,
    dungeon: str | None = None,
    at: int | str | None = None,
    *,
    level: int | None = None,
    **options: Unpack[Options],
) -> "Timing":
    """May this ability be used? `card` is a use, such as "Kid Croak@2 on 1". With none: a miniboss's Level Three."""
    from bmref.core.play.uses.use import can_use, can_use_level_three

    def answer(question: Question) -> "Timing":
        if level not in (None, 1, 2, 3):
            raise BadInput(f"A miniboss has levels 1, 2 and 3, not {level}.")
        seat = question.seat(dungeon)
        slot = read_slot(question.catalogue, at, seat)
        if card is None and level not in (None, 3):
            raise BadInput(f"Name the miniboss whose level {level} you mean: bmref can activate NAME --level {level}")
        if card is None and seat.described:
            return can_use_level_three(question.table(seat), question.index, slot)
        use = read_use(question.namer, "miniboss" if card is None else card, seat, question.index)
        if level and use.card.kind != "miniboss":
            raise BadInput(f"Only a miniboss has levels, and {use.card.name} is not one. Leave the level out.")
        use = replace(use, level=level or use.level, origin=slot or use.origin)
        return can_use(question.table(seat), use, casting=False)

    return consult(records, options, answer, card, dungeon, at)


def can_cast(records: Records, spell: str, dungeon: str | None = None, **options: Unpack[Options]) -> "Timing":
    """May this Spell be cast? `spell` is a use, such as "Annihilator on 2". With no `phase`, any phase will do."""
    from bmref.core.play.uses.use import can_use

    def answer(question: Question) -> "Timing":
        seat = question.seat(dungeon)
        use = read_use(question.namer, spell, seat, question.index, ["spell"])
        return can_use(question.table(seat), use, casting=True)

    return consult(records, options, answer, spell, dungeon)


def can_include(records: Records, card: str, **options: Unpack[Options]) -> Verdict:
    """Does this card belong in the decks of a game with these `players` and `sets`?"""
    from bmref.core.play.game import include

    def answer(question: Question) -> Verdict:
        return include.can_include(question.namer.card(card), question.game())

    return consult(records, options, answer, card)


def can_combine(records: Records, *sets: str, players: int | None = None, edition: str | None = None) -> Verdict:
    """May these sets be played together?"""
    from bmref.core.play.game import combine

    def answer(question: Question) -> Verdict:
        _need_sets(question)
        return combine.can_combine(question.game())

    return consult(records, {"sets": sets, "players": players, "edition": edition}, answer)


def setup(records: Records, *sets: str, players: int, edition: str | None = None) -> "Setup":
    """The steps that set up a game."""
    from bmref.core.play.game.setup import set_up

    def answer(question: Question) -> "Setup":
        _need_sets(question)
        return set_up(question.game(), players, question.catalogue.cards())

    return consult(records, {"sets": sets, "players": players, "edition": edition}, answer)


def _need_sets(question: Question) -> None:
    if not question.settings.sets:
        raise BadInput("Name the sets, such as: base vov. `bmref sets` lists them.")
