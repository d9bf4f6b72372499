"""The index that a query is run against, so that it reads only the cards that it finds.

Each key is a field and a value, such as `kind:room`, `damage:3` or `text:goblin`, and lists the cards that have it.
Rules and terms are found by their names in the same way.
"""

from collections.abc import Iterable, Iterator, Sequence

from bmref.core.cards.card import Card
from bmref.core.cards.fields import SEARCHED_FLAGS, SEARCHED_NUMBERS
from bmref.core.cards.rules import Rule, Term
from bmref.core.questions.rulebook import rulebook_keys
from bmref.core.questions.search.deeds import deeds
from bmref.core.questions.search.fields import CHOICES, TEXTS, texts_of
from bmref.core.words import words


def search_index(cards: Iterable[Card], rules: Sequence[Rule] = (), terms: Sequence[Term] = ()) -> dict[str, list[str]]:
    """The ids under each key, in the order given."""
    of_cards = [(f"{field}:{value}", c.id) for c in cards for field, value in values_of(c) if value is not None]
    index: dict[str, list[str]] = {}
    for key, id in [*of_cards, *rulebook_keys(rules, terms)]:
        ids = index.setdefault(key, [])
        if id not in ids[-1:]:
            ids.append(id)
    return index


def values_of(card: Card) -> Iterator[tuple[str, str | int | None]]:
    """An unknown value is None, and so matches nothing."""
    yield "set", card.set
    yield "kind", card.kind
    yield "type", card.room_type or card.hero_type
    if card.treasure is not None:
        yield "icons", len(card.treasure)
        yield from (("treasure", treasure) for treasure in card.treasure or ["none"])
    yield from (("phase", phase) for phase in card.phases or ())
    for ability in card.abilities:
        yield "level", ability.level
        yield from (("phase", phase) for phase in ability.phases or ())
        # built-or-uncovered is found by either half.
        yield from (("when", when) for when in CHOICES["when"] if when in ability.when)
    yield from (("does", deed) for deed in deeds(card))
    yield from (("is", flag) for flag, holds in _flags(card).items() if holds)
    parts = {"rulings": card.rulings, "ability": card.abilities, "text": card.printed}
    yield from (("has", name) for name, part in parts.items() if part)
    yield from ((field, getattr(card, name)) for field, name in SEARCHED_NUMBERS.items())
    for field in TEXTS:
        yield from ((field, word) for text in texts_of(card, field) for word in words(text))


def _flags(card: Card) -> dict[str, object]:
    return {
        **{flag: getattr(card, flag) for flag in SEARCHED_FLAGS},
        "ordinary": card.advanced is False or card.epic is False,
        "multi": card.kind == "room" and len(card.treasure or ()) > 1,
        "incomplete": card.unknown,
        "unconfirmed": card.unconfirmed,
        "mine": card.mine or card.agreed,
    }
