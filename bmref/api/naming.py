"""Names for the oracle, which never rules on a guess."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import TypeVar

import msgspec

from bmref.errors import BadInput, UnknownName
from bmref.find.names import exact, likeliest
from bmref.model.card import Card, Kind
from bmref.model.line import line_name
from bmref.model.sets import gaps
from bmref.model.stand_in import stand_in
from bmref.model.words import listing
from bmref.oracle.verdict import Verdict, unique
from bmref.store.library import Library

V = TypeVar("V", bound=Verdict)
Spot = tuple[int, str]  # the player, and the name
MAX_READINGS = 128
# Two readings of a name give the same answer if they differ only in these.
_WORDING = {
    "headline",
    "cause",
    "reasons",
    "warnings",
    "assumed",
    "disputes",
    "dungeon",
    "totals",
    "scores",
    "plays",
    "parts",
    "rulings",
}
_STAND_INS = {"hero": "6", None: "miniboss"}


class Namer:
    """Gives cards for names. It notes the names that are no card or several, and carries on."""

    def __init__(self, library: Library, sets: list[str], picks: dict[Spot, Card]) -> None:
        self.library, self.sets, self.picks = library, sets, picks
        self.player = 0
        self.named: list[Card] = []
        self.shared: dict[Spot, list[Card]] = {}
        self.misses: dict[str, tuple[str, bool]] = {}  # the replacement, and whether it is a real card

    def find(self, name: str, kind: Kind | None = None, *, otherwise: str | None = None) -> Card:
        """`otherwise` is the stand-in to offer if no name is close."""
        cards = exact(self.library, name)
        cards = [card for card in cards if card.kind == kind] or cards
        cards = [card for card in cards if card.set in self.sets] or cards
        if not cards:
            near = likeliest(self.library, name, kind)
            fallback = otherwise or _STAND_INS.get(kind) or str(kind)
            self.misses[name] = (
                near.name if near and near.namesake else line_name(near) if near else fallback,
                bool(near),
            )
            return near or Card("", name, kind or "miniboss")
        spot = (self.player, name)
        if len(cards) > 1:
            self.shared[spot] = cards
        self.named.append(self.picks.get(spot, cards[0]))
        return self.named[-1]

    def card(self, name: str, kind: Kind | None = None, *, otherwise: str | None = None) -> Card:
        """A stand-in is tried before names."""
        if not name.strip():
            raise BadInput('A card\'s name is missing. Give one, or a stand-in such as "miniboss".')
        if card := stand_in(name):
            self.named.append(card)
        return card or self.find(name, kind, otherwise=otherwise)


def settle(library: Library, sets: list[str], question: Callable[[Namer], V]) -> V:
    """Ask once for each card that a shared name could mean. The answers must agree."""
    namer = Namer(library, sets, {})
    try:
        answer = question(namer)
    except BadInput:
        if not namer.misses:
            raise
    if namer.misses:
        raise _no_such_card(namer)
    if not namer.shared:
        return answer
    if prod(map(len, namer.shared.values())) > MAX_READINGS:
        raise _ambiguous(namer.shared)
    readings = [dict(zip(namer.shared, cards, strict=True)) for cards in product(*namer.shared.values())]
    # The first reading is the one already answered.
    answers = [answer, *(question(Namer(library, sets, picks)) for picks in readings[1:])]
    if any(_essence(other) != _essence(answer) for other in answers):
        raise _ambiguous(namer.shared)
    return _merge(answers, namer.shared)


def _essence(verdict: Verdict) -> list[object]:
    fields = msgspec.structs.asdict(verdict)
    slots = [_essence(place) for place in fields.pop("slots", None) or ()]
    return [slots, *(value for field, value in fields.items() if field not in _WORDING)]


def _merge(answers: list[V], shared: dict[Spot, list[Card]]) -> V:
    first = answers[0]
    changes: dict[str, object] = {
        "reasons": unique(reason for answer in answers for reason in answer.reasons),
        "warnings": unique(warning for answer in answers for warning in answer.warnings),
        "assumed": unique(
            [*(text for text in first.assumed if all(text in a.assumed for a in answers)), *_either(shared)]
        ),
    }
    if slots := getattr(first, "slots", None):
        changes["slots"] = tuple(_merge([getattr(a, "slots")[n] for a in answers], shared) for n in range(len(slots)))  # noqa: B009
    # Neither card was chosen, so show the name.
    for field in ("dungeon", "headline"):
        if text := getattr(first, field, None):
            for cards in shared.values():
                text = text.replace(cards[0].label, cards[0].name).replace(cards[0].id, cards[0].name)
            changes[field] = text
    return msgspec.structs.replace(first, **changes)


def _either(shared: dict[Spot, list[Card]]) -> Iterator[str]:
    for (_, name), cards in shared.items():
        yield f"{name} is {listing((card.id for card in cards), 'or')} (the answer is the same)"


def _ambiguous(shared: dict[Spot, list[Card]]) -> UnknownName:
    names = {name: cards for (_, name), cards in shared.items()}
    choices = {name: listing((f"{card.name} ({card.id})" for card in cards), "or") for name, cards in names.items()}
    could = " ".join(f'"{name}" could be {cards}.' for name, cards in choices.items())
    return UnknownName(
        f"{could} The answer depends on which, so give its number, or narrow it with --sets.",
        {name: cards[0].id for name, cards in names.items()},
    )


def _no_such_card(namer: Namer) -> UnknownName:
    parts = [
        f'"{name}" is no card. ' + (f"Did you mean {mend}?" if real else f'The stand-in "{mend}" gets you a ruling.')
        for name, (mend, real) in namer.misses.items()
    ]
    if not all(real for _, real in namer.misses.values()):
        parts += [*gaps(namer.library.sets.values()), "`bmref add` enters a card of your own."]
    return UnknownName(" ".join(parts), {name: mend for name, (mend, _) in namer.misses.items()})
