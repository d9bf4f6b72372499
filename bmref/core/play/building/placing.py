"""What happens when a room or a miniboss is built?"""

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.play.building.build import can_build, place_findings
from bmref.core.play.building.build_facts import fitting_offers
from bmref.core.play.building.reveal import reveal
from bmref.core.play.unknowns.answers import Change, begin, changed, with_notes
from bmref.core.play.unknowns.attempt import Attempt, explore
from bmref.core.table.moves import Build
from bmref.core.table.seat import MAX_ROOMS, Miniboss, Room, Stack
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import decide


def build(table: Table, move: Build, anyway: bool = False, face_down: bool = False) -> Change:
    """The verdict of `can_build`. The card is then revealed, unless it is to stay `face_down`."""

    def work(attempt: Attempt) -> bool:
        begin(attempt, [move.seat])
        if move.at == "new" or move.at in attempt.table.seats[move.seat].slots:
            place(attempt, move)
        if not face_down:
            reveal(attempt, [move.seat])
        return True

    verdict = can_build(table, move.seat, move.card, move.at)
    if not (verdict.verdict == "yes" or (anyway and _can_lie_there(table, move))):
        return changed(verdict, table, move.seat, None, anyway)
    explored = explore(table, "build", work, lambda _: None, anyway)
    return changed(with_notes(verdict, explored.findings), table, move.seat, explored, anyway)


def build_at_once(attempt: Attempt, move: Build) -> None:
    """A build that a card has just granted, in the Adventure phase."""
    table = attempt.table
    attempt.table = replace(table, moment=replace(table.moment, phase="adventure", step="after-damage"))
    findings = list(place_findings(attempt.view(move.seat), move.card, move.at))
    if decide(findings, table.game.house).verdict != "yes":
        attempt.refuse(findings)
    if _can_lie_there(table, move) or not attempt.anyway:
        place(attempt, move)
    attempt.table = replace(attempt.table, moment=table.moment)
    if move.at == "new" and attempt.hero and attempt.hero.inside and attempt.runs_at == move.seat:
        attempt.hero.ahead += 1
    reveal(attempt, [move.seat])


def _can_lie_there(table: Table, move: Build) -> bool:
    """Whatever the players agree, a line has five slots at most, and one miniboss to a stack."""
    seat = table.seats[move.seat]
    if move.card.kind == "room":
        return move.at != "new" or len(seat.stacks) < MAX_ROOMS
    return move.card.kind == "miniboss" and move.at != "new" and seat.stack(move.at).miniboss is None


def place(attempt: Attempt, move: Build) -> None:
    """Face down. It uses a build that a card has granted, if the usual one is gone."""
    view = attempt.view(move.seat)
    stack = None if move.at == "new" else view.seat.stack(move.at)
    offer = next((found[0][0] for found in fitting_offers(view, move.card, stack).values() if found), None)
    if offer:
        recorded = any(offer is effect for effect in attempt.table.resolved)
        attempt.table = attempt.table.with_resolved(replace(offer, spent=True), instead_of=offer if recorded else None)
    identity = attempt.new_identity()
    if stack is None:
        slot = min([1, *view.seat.slots]) - 1
        stacks = (Stack(slot, (Room(move.card, identity),), face_down=True), *view.seat.stacks)
    else:
        placed = _placed_on(stack, move.card, identity)
        stacks = tuple(placed if other is stack else other for other in view.seat.stacks)
    attempt.table = attempt.table.with_seat(move.seat, stacks=stacks, built=True)


def _placed_on(stack: Stack, card: Card, identity: int) -> Stack:
    """A room that is covered loses its marks, counters and coins."""
    if card.kind == "miniboss":
        return replace(stack, miniboss=Miniboss(card, identity, face_down=True))
    return Stack(stack.slot, (Room(card, identity), *stack.rooms), stack.miniboss, face_down=True)
