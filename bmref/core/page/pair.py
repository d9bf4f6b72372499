"""A card's page, "With another card": the cards to pick from, and what the two do to each other."""

from typing import Any

from bmref.core.cards import addresses
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.brief import abilities
from bmref.core.cards.card import Card
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.page import search
from bmref.core.page.citing import cited
from bmref.core.page.device import Texts, house_rulings
from bmref.core.page.parts import Part, box, fold, heading, items, line, link, mark, part, wired
from bmref.core.page.results import card_address
from bmref.core.questions.names import look_up
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.pair import pair_of
from bmref.core.questions.pairs.values import Finding, Pair, Piece

MOST_CHOICES = 6


class Pairing:
    def __init__(self, data: dict[str, Any], texts: Texts) -> None:
        self.catalogue = search.start(data, texts)
        self.records = Records(self.catalogue, rulings=lambda: house_rulings(texts, data["house"]))


def start_pairing(data: dict[str, Any], texts: Texts) -> Pairing:
    return Pairing(data, texts)


def pair_choices(pairing: Pairing, id: str, typed: str) -> list[Part]:
    """A link for each card that the typed words could mean."""
    if not typed.strip():
        return []
    found = look_up(pairing.catalogue, typed)
    cards = list(found.cards)[:MOST_CHOICES]
    links = [link(f"{card.label} · {card.type_line}", addresses.pair(id, card.id)) for card in cards]
    return wired("choices", links or [line("No card has such a name.", "quiet")], {})


def pair_view(pairing: Pairing, id: str, address: list[list[str]]) -> list[Part]:
    """The pair that the address names, if it names one. It never answers for any other."""
    given = {key: value for key, value in address if value}
    if not given.get("with"):
        return []
    catalogue = pairing.catalogue
    first = _piece(catalogue, id, given.get("level", ""))
    second = _piece(catalogue, given["with"], given.get("with-level", ""))
    if first is None or second is None:
        note = "This address names a card or a level that this device does not have. Type the card's name above."
        return wired("pair", [line(note, "callout")], {})
    found = pair_of(pairing.records, first, second)
    parts = [
        heading(found.headline),
        _levels(first, [addresses.pair(id, second.card.id, level, second.level) for level in (None, *LEVELS)]),
        _levels(second, [addresses.pair(id, second.card.id, first.level, level) for level in (None, *LEVELS)]),
        *found_parts(catalogue, found, marked=True),
        _other_card(catalogue, second.card),
        fold("The same in a terminal", _commands(found), "quiet") if found.findings else None,
    ]
    return wired("pair", parts, {})


def _piece(catalogue: MemoryCatalogue, id: str, level: str) -> Piece | None:
    cards = catalogue.cards_among([id])
    if not cards or (level and (level not in ("1", "2", "3") or cards[0].kind != "miniboss")):
        return None
    return Piece(cards[0], int(level) if level else None)


def _levels(piece: Piece, pages: list[str]) -> Part | None:
    """`pages` has the address for any level, and then for each."""
    if piece.card.kind != "miniboss":
        return None
    links = [
        link(str(level or "any"), page, "chosen" if level == (piece.level or 0) else None)
        for level, page in enumerate(pages)
    ]
    return box("levels", [line(f"{piece.card.label}'s level:"), *links])


def found_parts(catalogue: MemoryCatalogue, found: Pair, marked: bool) -> list[Part | None]:
    """The findings, what is not known, and the published rulings. Each finding may be `marked` with its verdict."""
    published = [line(ruling.answer, lead=ruling.question) for ruling in found.rulings]
    return [
        items("reasons findings", [_finding(catalogue, finding, marked) for finding in found.findings]),
        *(line(gap, "callout") for gap in found.gaps),
        box("ruling", [line("Published on these two cards", "quiet"), *published]) if published else None,
    ]


def _finding(catalogue: MemoryCatalogue, finding: Finding, marked: bool) -> Part:
    shown = cited(catalogue, finding.text, finding.rule)
    calls = [link("The judge's call", addresses.dispute(point), "source") for point in finding.disputes]
    return shown | {"parts": [mark(finding.verdict, finding.verdict.capitalize()), *calls] if marked else calls}


def _other_card(catalogue: MemoryCatalogue, card: Card) -> Part | None:
    name = link(card.label, card_address(catalogue, card))
    return box("other-card", [name, *(line(text) for text in abilities(card) or ["No ability."])])


def _commands(found: Pair) -> list[Part]:
    return [part("command", text="\n".join(dict.fromkeys(finding.command for finding in found.findings)))]
