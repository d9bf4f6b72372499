"""Picks a card from a few letters of its name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from bmref.core.cards.card import MAX_NAME, Card, Kind
from bmref.core.cards.effects import TREASURES
from bmref.core.cards.stand_in import boss_by_xp, plain_hero, stand_in
from bmref.core.errors import BadInput
from bmref.core.page import card_form, faces
from bmref.core.page.parts import Part, Parts, box, button, buttons, line, part
from bmref.core.page.session import Session
from bmref.core.words import words

Picked = Callable[[Card], object]
_SHOWN = 8
_FEW = 30  # the bosses or the Items of a game are few enough to pick without typing
_STAND_INS = [
    "room", "miniboss", "boss", "spell", "monster room", "trap room",
    *(f"{sort}{treasure} room" for treasure in TREASURES for sort in ("", "advanced ")),
]  # fmt: skip


def pick(
    session: Session, title: str, kinds: Sequence[Kind], picked: Picked, first: Sequence[Card] = (), hint: str = ""
) -> None:
    """`first` are on offer before anything is typed."""
    session.open(title, _Picker(session, kinds, picked, first, hint).parts, "tall")


def _closeness(name: list[str], typed: list[str]) -> int:
    """0 for the start of a name, 1 for the starts of its words, 2 for letters inside it, and 3 for no match."""
    whole, letters = "".join(name), "".join(typed)
    if whole.startswith(letters):
        return 0
    if letters not in whole and len(typed) == 1:
        return 3
    if all(any(word.startswith(start) for word in name) for start in typed):
        return 1
    return 2 if len(letters) > 2 and letters in whole else 3


class _Picker:
    def __init__(self, session: Session, kinds: Sequence[Kind], picked: Picked, first: Sequence[Card], hint: str):
        self.session, self.kinds, self.picked, self.first, self.hint = session, kinds, picked, first, hint
        self.text, self.is_in_play = "", session.has_set_of

    @cached_property
    def names(self) -> list[tuple[list[str], str]]:
        """The words of each name and alias. They are read off the plain data, since making every card is slow."""
        catalogue = self.session.catalogue
        records = [record for record in catalogue.data["cards"] if record["kind"] in self.kinds]
        named = [(name, record["id"]) for record in records for name in [record["name"], *record.get("aliases", ())]]
        own = [card for card in catalogue.cards_by_id(catalogue.on_device) if card.kind in self.kinds]
        return [(words(name), id) for name, id in named + [(name, card.id) for card in own for name in card.names]]

    def stand_ins(self, texts: Sequence[str]) -> list[Card]:
        cards = []
        for text in texts:
            with suppress(BadInput):  # words that contradict each other spell no card
                cards += [stand_in(text), boss_by_xp(text), plain_hero(text)]
        return [card for card in cards if card and card.kind in self.kinds]

    def untyped(self) -> list[Card]:
        cards = [*self.first, *self.stand_ins(_STAND_INS[:4])]
        if len(self.kinds) > 1 or self.kinds[0] not in ("boss", "item"):
            return cards
        playing = list(filter(self.is_in_play, self.session.catalogue.cards_by_id(id for _, id in self.names)))
        return [*sorted(playing, key=lambda card: card.name), *cards] if len(playing) <= _FEW else cards

    def matching(self, typed: list[str]) -> list[Card]:
        """Those of other sets are offered only if none in the game matches."""
        catalogue = self.session.catalogue
        ranked = [(_closeness(name, typed), " ".join(name), id) for name, id in self.names]
        named = catalogue.cards_by_id(id for _, _, id in sorted(one for one in ranked if one[0] < 3))
        numbered = [card for card in catalogue.cards_among(["".join(typed).upper()]) if card.kind in self.kinds]
        spelled = self.stand_ins([self.text])
        begun = self.stand_ins([text for text in _STAND_INS if _closeness(text.split(), typed) < 2])
        playing = list(filter(self.is_in_play, named)) or named
        return [*numbered, *spelled, *playing, *(card for card in begun if card not in spelled)]

    def choose(self, card: Card) -> None:
        self.session.sheet = None
        self.picked(card)

    def type(self, text: str) -> None:
        self.text = text[:MAX_NAME]

    def offer(self, card: Card) -> Part:
        stray = "" if self.is_in_play(card) else f"{self.session.catalogue.sets[card.set].name} is not in this game"
        return button("", partial(self.choose, card), f"piece {faces.tone(card)}", faces.printed_face(card, [stray]))

    def parts(self) -> Parts:
        typed = words(self.text)
        found = self.matching(typed) if typed else self.untyped()
        shown = found[:_SHOWN] if typed else found
        note = f"{_SHOWN} of {len(found)}: type another letter." if len(found) > len(shown) else ""
        draft = {"name": self.text.strip(), "kind": self.kinds[0]}
        return [
            part("search", text="Card name", hint=self.hint or "Two or three letters of its name", tap=self.type),
            box("picks", [self.offer(card) for card in shown]),
            line("No card has that name." if typed and not found else note, "quiet") | {"role": "status"},
            buttons(button("Enter a missing card", lambda: card_form.enter(self.session, draft, self.choose))),
        ]
