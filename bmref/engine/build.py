"""Can this room or miniboss be built here, and what happens when it is?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.checks.build import BUILD
from bmref.engine.answers import Change, changed, judge, on_board, with_notes
from bmref.engine.build_facts import fitting_offers, read_place
from bmref.engine.counts import unmodelled
from bmref.engine.findings import Facts, Finding, not_modelled, relies_on, run_checks, say, unread
from bmref.engine.implied import inferences
from bmref.engine.in_effect import begin
from bmref.engine.include import belongs, strays
from bmref.engine.play import Play, explore
from bmref.engine.reveal import reveal
from bmref.engine.settings import assumptions
from bmref.engine.verdict import BoardVerdict, Verdict, survey
from bmref.engine.view import View
from bmref.model.card import Card
from bmref.model.effects import Bar
from bmref.model.moves import At, Build
from bmref.model.seat import MAX_ROOMS, Miniboss, Room, Stack
from bmref.model.table import Table


def can_build(table: Table, seat: int, card: Card, at: At | None = None) -> BoardVerdict:
    """With no `at`, every place is judged."""
    board = table.seats[seat]

    def at_place(place: At | None) -> Verdict:
        return judge(table, seat, "build", lambda view: _findings(view, card, place))

    places: list[At] = ["new", *board.slots]
    verdict = survey({place: at_place(place) for place in places}) if board.described and at is None else at_place(at)
    return with_notes(replace(on_board(verdict, table, seat), at=at), _assumed(table, seat, card))


def _assumed(table: Table, seat: int, card: Card) -> Iterator[Finding]:
    board = table.seats[seat]
    if table.turn.phase is None:
        yield say("assumed-build-phase")
    if not (board.built or table.kept):
        yield say("assumed-not-built")
    if card.kind == "miniboss" and board.coins is None:
        yield say("assumed-coin-at-reveal")
    yield from table_notes(table, seat)


def table_notes(table: Table, seat: int) -> Iterator[Finding]:
    """What every `can` question assumes, and the cards in the dungeon that this game should not hold."""
    yield from assumptions(table.game)
    yield say("assumed-no-items")
    yield from strays(table.seats[seat].cards(), table.game)


def _findings(view: View, card: Card, at: At | None) -> Iterator[Finding]:
    yield from (finding for finding in belongs(card, view.table.game) if finding.status != "yes")
    if card.kind not in ("room", "miniboss"):
        yield say(f"not-built-{card.kind}", card)
        return
    facts = read_place(view, card, at)
    findings = list(run_checks(BUILD, facts))
    yield from findings
    # An ability that is not modelled might grant a build, but a boss's would do so only at the reveal.
    objections = [finding for finding in findings if finding.status == "no"]
    if objections and all(finding.rule in ("build-one", "build-face-down") for finding in objections):
        at_reveal = view.table.turn.phase == "reveal"
        yield from (not_modelled(p) for p in unmodelled(view, "build") if at_reveal or p.card.kind != "boss")
    yield from unread([card, *view.seat.face_up()])
    yield from inferences(view, "build")
    yield from _doubts(view, card, at, facts)
    for power in view.powers:
        # A miniboss may be in the way whatever it does.
        named = [finding.text for finding in findings if finding.card == power.card.id]
        if any("build" in power.ability.affects or power.quote in text for text in named):
            yield from relies_on(power.card, "ability")


def _doubts(view: View, card: Card, at: At | None, facts: Facts) -> Iterator[Finding]:
    yield from relies_on(card, "advanced")
    if facts.values["advanced"] != "no" and facts.values["match"] in ("yes", "no", "unknown"):
        yield from relies_on(card, "treasure")
        if isinstance(at, int) and view.seat.stack(at).treasure is None:
            yield from relies_on(view.seat.stack(at).top, "treasure")
    if any(bar.type for _, bar in view.in_force(Bar)):
        yield from relies_on(card, "room_type")


def build(table: Table, move: Build, anyway: bool = False) -> Change:
    """The verdict of `can_build`; then the card is revealed."""
    verdict = can_build(table, move.seat, move.card, move.at)
    if not (verdict.verdict == "yes" or (anyway and _can_lie_there(table, move))):
        return changed(verdict, table, move.seat, None, anyway)
    explored = explore(table, "build", lambda play: _build(play, move), lambda _: None, anyway)
    return changed(with_notes(verdict, explored.findings), table, move.seat, explored, anyway)


def _can_lie_there(table: Table, move: Build) -> bool:
    """Whatever the players agree, a line has five slots at most, and one miniboss to a stack."""
    seat = table.seats[move.seat]
    if move.card.kind == "room":
        return move.at != "new" or len(seat.stacks) < MAX_ROOMS
    return move.card.kind == "miniboss" and move.at != "new" and seat.stack(move.at).miniboss is None


def _build(play: Play, move: Build) -> bool:
    index = move.seat
    begin(play, [index])
    view = play.view(index)
    stack = None if move.at == "new" else view.seat.stack(move.at)
    if offer := next((found[0][0] for found in fitting_offers(view, move.card, stack).values() if found), None):
        recorded = any(offer is power for power in play.table.resolved)
        play.table = play.table.with_resolved(replace(offer, spent=True), instead_of=offer if recorded else None)
    identity = play.table.identities + 1
    play.table = replace(play.table, identities=identity)
    if stack is None:
        stacks = (Stack(0, (Room(move.card, identity),), face_down=True), *view.seat.stacks)
    else:
        placed = _placed_on(stack, move.card, identity)
        stacks = tuple(placed if other is stack else other for other in view.seat.stacks)
    play.table = play.table.with_seat(index, stacks=stacks, built=True)
    reveal(play, index)
    return True


def _placed_on(stack: Stack, card: Card, identity: int) -> Stack:
    """A room that is covered loses its marks, counters and coins."""
    if card.kind == "miniboss":
        return replace(stack, miniboss=Miniboss(card, identity, face_down=True))
    return Stack(stack.slot, (Room(card, identity), *stack.rooms), stack.miniboss, face_down=True)
