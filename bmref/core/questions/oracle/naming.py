"""Names for the oracle, which never rules on a guess."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, TypeVar

import msgspec

from bmref.core.cards.card import KINDS, Card, Kind
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.sets import gaps
from bmref.core.cards.stand_in import stand_in
from bmref.core.errors import BadInput, UnknownName
from bmref.core.questions.names import exact, likeliest
from bmref.core.questions.oracle.short_names import by_short_name
from bmref.core.table.line import line_name
from bmref.core.table.seat import Seat
from bmref.core.verdicts.findings import phrase, unique
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing, name_key

V = TypeVar("V", bound=Verdict)
Spot = tuple[int, str]  # the player, and the name
Picks = dict[Spot, Card]
Shared = dict[Spot, list[Card]]
USABLE: tuple[Kind, ...] = ("spell", "room", "miniboss", "boss", "item")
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
    "hinges_on",
    "board",
    "table",
    "then",
    "could_kill",
}
_TO_ANSWER = "The answer depends on which, so give its number, or narrow it with --sets."
_TO_REMEMBER = "Give its number this once, and the table will remember which."
_MOST_CHOICES = 8


class Namer:
    """Gives cards for names. It notes the names that are no card or several, and carries on."""

    def __init__(self, catalogue: Catalogue, sets: list[str], picks: Picks, seats: Sequence[Seat] = ()) -> None:
        self.catalogue, self.sets, self.picks = catalogue, sets, picks
        self.seats = seats  # the players that a use may name
        self.heroes: list[Card] = []  # those on the table
        self.player = 0
        self.named: list[Card] = []
        self.shared: Shared = {}
        self.shortened: dict[str, str] = {}  # the full name of each short one
        self.misses: dict[str, tuple[str, bool]] = {}  # the replacement, and whether it is a real card

    def is_name(self, name: str) -> bool:
        """A card's whole name. It is quick, so it can be asked of many runs of words."""
        return bool(self.catalogue.cards_by_key(name_key(name), ("name", "number", "short")))

    def known(self, name: str, kinds: Sequence[Kind] = KINDS) -> list[Card]:
        """The cards of this whole name; or else those of these kinds that it is short for."""
        cards = exact(self.catalogue, name)
        fitting = [card for card in cards if card.kind in kinds]
        # Many Heroes are named like the start of another card. One that is not in the game cannot be meant.
        if fitting or any(card.kind != "hero" or card.set in (self.sets or [card.set]) for card in cards):
            return fitting or cards
        return by_short_name(self.catalogue, name, kinds) or cards

    def find(
        self,
        name: str,
        kind: Kind | Sequence[Kind] = KINDS,
        *,
        otherwise: str | None = None,
        among: Sequence[Card] = (),
    ) -> Card:
        """`otherwise` is the stand-in to offer if no name is close. Of several cards, one `among` these is meant."""
        kinds: Sequence[Kind] = [kind] if isinstance(kind, str) else kind
        cards = self.known(name, kinds)
        if not cards:
            return self._missed(name, kinds, otherwise)
        there = [card.id for card in among]
        cards = [card for card in cards if card.id in there] or cards
        cards = [card for card in cards if card.set in self.sets] or cards
        if cards[0].set in self.sets and all(_is_same_hero(card, cards[0]) for card in cards):
            cards = [min(cards, key=lambda card: self.sets.index(card.set))]
        if not exact(self.catalogue, name):
            if any(card.name != cards[0].name for card in cards):
                raise _too_short(name, cards)
            self.shortened[name] = cards[0].name
        spot = (self.player, name)
        if len(cards) > 1:
            self.shared[spot] = cards
        self.named.append(self.picks.get(spot, cards[0]))
        return self.named[-1]

    def _missed(self, name: str, kinds: Sequence[Kind], otherwise: str | None) -> Card:
        """A card to carry on with."""
        only = kinds[0] if len(kinds) == 1 else None
        near = likeliest(self.catalogue, name, only)
        if near:
            self.misses[name] = (near.name if near.namesake else line_name(near), True)
        else:
            self.misses[name] = (otherwise or only or "miniboss", False)
        return near or Card("", name, only or "miniboss")

    def card(
        self,
        name: str,
        kind: Kind | Sequence[Kind] = KINDS,
        *,
        otherwise: str | None = None,
        among: Sequence[Card] = (),
    ) -> Card:
        """A stand-in is tried before names."""
        if not name.strip():
            raise BadInput('A card\'s name is missing. Give one, or a stand-in such as "miniboss".')
        if card := stand_in(name):
            self.named.append(card)
        return card or self.find(name, kind, otherwise=otherwise, among=among)

    def item(self, name: str) -> Card:
        card = self.card(name, "item")
        if card.kind != "item":
            raise BadInput(f"{card.name} is no Item ({card.type_line}).")
        return card

    def to_build(self, name: str, seat: Seat) -> Card:
        return self.card(name, ("room", "miniboss"), otherwise="room", among=seat.cards())

    def check(self) -> None:
        if self.misses:
            raise _no_such_card(self) from None

    def check_settled(self) -> None:
        """For cards that go on a table, and stay there: each name must be one card."""
        self.check()
        if self.shared:
            raise _ambiguous(self.shared, _TO_REMEMBER) from None

    def other_readings(self) -> list[Picks]:
        """Every way to read the shared names, but for the one that has been taken: each name's first card."""
        if prod(map(len, self.shared.values())) > MAX_READINGS:
            raise _ambiguous(self.shared, _TO_ANSWER)
        return [dict(zip(self.shared, cards, strict=True)) for cards in product(*self.shared.values())][1:]


def _is_same_hero(one: Card, other: Card) -> bool:
    """As The Fool is in two boxes. Nobody need say which of them came to town."""
    values = [(card.name, card.treasure, card.health, [a.does for a in card.abilities]) for card in (one, other)]
    return one.kind == other.kind == "hero" and values[0] == values[1]


def agreed_answer(answers: list[V], shared: Shared, *, one_table: bool = False) -> V:
    """One answer for all the readings of the shared names, if they differ only in wording.

    With `one_table`, for a move that is to be recorded, they must leave the very same table too.
    """
    if not shared:
        return answers[0]
    tables = [getattr(answer, "table", None) for answer in answers]
    if one_table and any(tables):
        if any(table != tables[0] for table in tables):
            raise _ambiguous(shared, _TO_REMEMBER)
        return answers[0]
    if any(_essence(other, shared) != _essence(answers[0], shared) for other in answers):
        raise _ambiguous(shared, _TO_ANSWER)
    return _merge(answers, shared)


def _essence(verdict: Verdict, shared: Shared) -> list[object]:
    fields = msgspec.structs.asdict(verdict)
    slots = [_essence(place, shared) for place in fields.pop("slots", None) or ()]
    after = _by_name(fields.pop("after", None) or "", shared)
    heroes = [
        msgspec.structs.replace(hero, hero="") for hero in fields.pop("heroes", None) or () if hasattr(hero, "hero")
    ]
    return [slots, after, heroes, *(value for field, value in fields.items() if field not in _WORDING)]


def _by_name(text: str, shared: Shared) -> str:
    """Neither card was chosen, so show the name."""
    for card in (card for cards in shared.values() for card in cards):
        text = text.replace(card.label, card.name).replace(card.id, card.name)
    return text


def _merge(answers: list[V], shared: Shared) -> V:
    each = [msgspec.structs.asdict(answer) for answer in answers]
    merged = dict(each[0])

    def common(field: str) -> tuple[Any, ...]:
        return tuple(item for item in each[0][field] if all(item in other[field] for other in each))

    def pooled(field: str) -> tuple[Any, ...]:
        return unique(item for other in each for item in other[field])

    merged.update(reasons=pooled("reasons"), warnings=pooled("warnings"), hinges_on=common("hinges_on"))
    merged["assumed"] = unique([*common("assumed"), *_either(shared)])
    if merged.get("slots"):
        places = zip(*(other["slots"] for other in each), strict=True)
        merged["slots"] = tuple(_merge(list(readings), shared) for readings in places)
    if "could_kill" in merged:
        merged["could_kill"] = common("could_kill")
    if "then" in merged:
        perhaps = [event for event in pooled("then") if event not in common("then")]
        worded = (msgspec.structs.replace(event, text=phrase("perhaps-set-off", quote=event.text)) for event in perhaps)
        merged.update(then=(*common("then"), *worded), table=None)
    for field in ("dungeon", "after", "headline"):
        if merged.get(field):
            merged[field] = _by_name(merged[field], shared)
    return type(answers[0])(**merged)


def _either(shared: Shared) -> Iterator[str]:
    for (_, name), cards in shared.items():
        yield f"{name} is {listing((card.id for card in cards), 'or')} (the answer is the same)"


def _ambiguous(shared: Shared, mend: str) -> UnknownName:
    names = {name: cards for (_, name), cards in shared.items()}
    choices = {name: listing((f"{card.name} ({card.id})" for card in cards), "or") for name, cards in names.items()}
    could = " ".join(f'"{name}" could be {cards}.' for name, cards in choices.items())
    return UnknownName(
        f"{could} {mend}",
        {name: cards[0].id for name, cards in names.items()},
        {name: [card.id for card in cards] for name, cards in names.items()},
    )


def _too_short(name: str, cards: list[Card]) -> UnknownName:
    shown = cards[:_MOST_CHOICES]
    labels = [card.label for card in shown] + ["more"] * (len(cards) > len(shown))
    choices = [line_name(card) for card in shown]
    return UnknownName(f'"{name}" could be {listing(labels, "or")}.', {name: choices[0]}, {name: choices})


def with_full_names(answer: V, shortened: dict[str, str]) -> V:
    """The answer says what each short name was taken for. A short answer does, unless it shows the card anyway."""
    shown = " ".join([answer.headline, *(getattr(answer, line, None) or "" for line in ("dungeon", "after"))])
    notes = {f'"{short}" is {name}': name in shown for short, name in shortened.items()}
    unseen = [note for note, is_shown in notes.items() if not is_shown]
    return msgspec.structs.replace(answer, assumed=(*answer.assumed, *notes), hinges_on=(*answer.hinges_on, *unseen))


def _no_such_card(namer: Namer) -> UnknownName:
    parts = [
        f'"{name}" is no card. ' + (f"Did you mean {mend}?" if real else f'The stand-in "{mend}" gets you a ruling.')
        for name, (mend, real) in namer.misses.items()
    ]
    if not all(real for _, real in namer.misses.values()):
        parts += ['For a miniboss, it is "miniboss".'] * (("room", False) in namer.misses.values())
        parts += gaps(namer.catalogue.sets.values())
    return UnknownName(" ".join(parts), {name: mend for name, (mend, _) in namer.misses.items()})
