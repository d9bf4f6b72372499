"""Can this room or miniboss be built here?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.effects import Bar
from bmref.core.play.building.build_facts import read_place
from bmref.core.play.building.unrevealed import seat_to_build_on, table_to_build_on
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.view import View
from bmref.core.play.game.include import belongs, strays
from bmref.core.play.game.settings import assumptions
from bmref.core.play.implied import inferences
from bmref.core.play.unknowns.answers import judge, on_board, with_notes
from bmref.core.table.moves import At
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import Facts, not_modelled, relies_on, rows_that_hold, say, unread
from bmref.core.verdicts.messages import Message, Missing
from bmref.core.verdicts.messages.build import BUILD
from bmref.core.verdicts.verdict import BoardVerdict, Verdict, survey


def can_build(table: Table, seat: int, card: Card, at: At | None = None) -> BoardVerdict:
    """With no `at`, every place is judged."""
    board = seat_to_build_on(table, seat)

    def at_place(place: At | None) -> Verdict:
        return judge(
            table_to_build_on(table, seat, place), seat, "build", lambda view: place_findings(view, card, place)
        )

    places: list[At] = ["new", *board.slots]
    verdict = survey({place: at_place(place) for place in places}) if board.described and at is None else at_place(at)
    return with_notes(replace(on_board(verdict, table, seat), at=at), _assumed(table, seat, card))


def _assumed(table: Table, seat: int, card: Card) -> Iterator[Message]:
    board = table.seats[seat]
    if table.moment.phase is None and not (table.kept and table.turn.phase == "build"):
        yield say("assumed-build-phase")
    if not (board.built or table.kept):
        yield say("assumed-not-built")
    if card.kind == "miniboss" and board.coins is None:
        yield say("assumed-coin-at-reveal")
    yield from table_notes(table, seat)


def table_notes(table: Table, seat: int) -> Iterator[Message]:
    """What every `can` question assumes, and the cards in the dungeon that this game should not hold."""
    yield from assumptions(table.game)
    if not table.kept:
        yield say("assumed-no-items")
    yield from strays(table.seats[seat].cards(), table.game)


def place_findings(view: View, card: Card, at: At | None) -> Iterator[Message]:
    yield from (finding for finding in belongs(card, view.table.game) if finding.status != "yes")
    if card.kind not in ("room", "miniboss"):
        yield say(f"not-built-{card.kind}", card)
        return
    if isinstance(at, int) and at not in view.seat.slots:
        yield say("slot-gone", slot=at)
        return
    facts = read_place(view, card, at)
    findings = list(rows_that_hold(BUILD, facts))
    unseen = card.treasure is not None and facts.values["match"] == "unknown"
    missing = Missing("treasure", view.index, at) if unseen and isinstance(at, int) else None
    yield from (
        replace(f, missing=missing) if (f.status, f.rule) == ("depends", "build-advanced") else f for f in findings
    )
    # An ability that is not modelled might grant a build, but a boss's would do so only at the reveal.
    objections = [finding for finding in findings if finding.status == "no"]
    if objections and all(finding.rule in ("build-one", "build-face-down") for finding in objections):
        at_reveal = view.table.moment.phase == "reveal"
        yield from (not_modelled(p) for p in unmodelled(view, "build") if at_reveal or p.card.kind != "boss")
    yield from unread([card, *view.seat.face_up()])
    yield from inferences(view, "build")
    yield from _doubts(view, card, at, facts)
    for effect in view.effects:
        # A miniboss may be in the way whatever it does.
        named = [finding.text for finding in findings if finding.card == effect.card.id]
        if any("build" in effect.ability.affects or effect.quote in text for text in named):
            yield from relies_on(effect.card, "ability")


def _doubts(view: View, card: Card, at: At | None, facts: Facts) -> Iterator[Message]:
    yield from relies_on(card, "advanced")
    if facts.values["advanced"] != "no" and facts.values["match"] in ("yes", "no", "unknown"):
        yield from relies_on(card, "treasure")
        if isinstance(at, int) and view.seat.stack(at).treasure is None:
            yield from relies_on(view.seat.stack(at).top, "treasure")
    if any(bar.type for _, bar in view.in_force(Bar)):
        yield from relies_on(card, "room_type")
