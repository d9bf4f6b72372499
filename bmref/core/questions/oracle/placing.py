"""Where a card is built, when the player may not have said."""

from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.play.referee import check
from bmref.core.play.unknowns.attempt import agreed
from bmref.core.questions.oracle.question import Question
from bmref.core.questions.oracle.slots import read_place, slot_choices
from bmref.core.table.moves import At, Build
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict


def place_to_build(question: Question, table: Table, card: Card, at: int | str | None, anyway: bool = False) -> At:
    """With no `at`: the only legal place, or else a new slot if that is legal."""
    seat = question.to_build_on(table.seats[question.index])
    if place := read_place(question.catalogue, at, seat):
        return place
    verdicts: dict[At, Verdict] = {"new": check(table, Build(card, "new", question.index))}
    if verdicts["new"].verdict == "yes":
        return "new"
    for slot in seat.slots:
        verdicts[slot] = check(table, Build(card, slot, question.index))
    possible = [place for place, verdict in verdicts.items() if verdict.verdict != "no"]
    # Where one doubt holds for every place, saying which would not help.
    doubts = [verdicts[place].reasons for place in possible if verdicts[place].verdict == "unclear"]
    alike = len(doubts) == len(possible) and agreed(doubts) is not None
    if len(possible) == 1 or (alike and (possible[0] == "new" or not anyway)):
        return possible[0]
    if not possible:
        # Any place gets a no. The one with the fewest objections shows best what stands in the way.
        return min(reversed(list(verdicts)), key=lambda place: len(verdicts[place].reasons))
    choices = slot_choices(seat, [place for place in possible if place != "new"])
    raise BadInput(f"Say where {card.name} is built: --at {choices}{', or --at new' if 'new' in possible else ''}.")
