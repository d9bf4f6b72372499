"""Runs a query: the cards that match, best first."""

from collections.abc import Callable, Iterator

from bmref.errors import BadInput
from bmref.find.fields import Condition, chosen, condition, text_condition
from bmref.find.names import Cards, nearest, set_named
from bmref.find.query import MAX_LENGTH, Group, Node, Not, Term, parse
from bmref.model.card import KINDS, Card
from bmref.model.sets import gaps
from bmref.model.words import did_you_mean, listing, name_key, words
from bmref.store.library import Library

SORTS: dict[str, Callable[[Card], str | int | None]] = {
    "name": lambda card: name_key(card.name),
    "id": lambda card: card.id,
    "set": lambda card: card.set,
    "kind": lambda card: KINDS.index(card.kind),
    "type": lambda card: card.room_type or card.hero_type,
    "treasure": lambda card: " ".join(card.treasure or ()) or None,
    "damage": lambda card: card.damage,
    "xp": lambda card: card.xp,
    "health": lambda card: card.health,
    "copies": lambda card: card.copies,
}


def search(library: Library, query: str, sort: str | None = None, *, correct: bool = True) -> Cards:
    query = query.encode(errors="replace").decode()
    tree = _parse(library, query)
    cards, correction = library.cards(*_sql(tree, query, library)), None
    if correct and not cards and (correction := _corrected(tree, query, library)):
        mended = _parse(library, correction)
        if cards := library.cards(*_sql(mended, correction, library)):
            tree = mended
    cards = _sorted(cards, sort) if sort else _ranked(cards, tree, library)
    return Cards(tuple(cards), correction if cards else None, notes=_notes(tree, library, found=bool(cards)))


def _parse(library: Library, query: str) -> Node:
    return parse(
        query,
        known_keys=lambda keys: {key for key, _, _ in library.names_by_key(keys)},
        is_set=lambda name: set_named(library.sets.values(), name) is not None,
    )


def _sql(node: Node, query: str, library: Library) -> Condition:
    if isinstance(node, Term):
        sql, values = condition(node, query, library)
        # An unknown value matches nothing, so its negation must match.
        return f"({sql}) is true", values
    if isinstance(node, Not):
        sql, values = _sql(node.part, query, library)
        return f"not {sql}", values
    parts = [_sql(part, query, library) for part in node.parts]
    return f"({f' {node.joiner} '.join(sql for sql, _ in parts)})", tuple(v for _, values in parts for v in values)


def _wanted(node: Node, *fields: str | None) -> Iterator[Term]:
    """The terms of these fields that are not negated."""
    if isinstance(node, Group):
        for part in node.parts:
            yield from _wanted(part, *fields)
    elif isinstance(node, Term) and (node.field and node.field.lower()) in fields:
        yield node


def _ranked(cards: list[Card], tree: Node, library: Library) -> list[Card]:
    """An exact name, then names, then text. Without words, the order is that of the collection."""
    terms = list(_wanted(tree, None, "name"))
    if not terms or len(cards) < 2:
        return cards
    whole = "".join(name_key(term.value) for term in terms)
    exact = {card for _, _, card in library.names_by_key([whole, *(name_key(t.value) for t in terms if t.quoted)])}
    named = [library.card_ids(*text_condition(term, ("name",))) for term in terms]

    def rank(card: Card) -> tuple[bool, int, bool, str]:
        key = name_key(card.name)
        return card.id not in exact, -sum(card.id in ids for ids in named), not key.startswith(whole), key

    return sorted(cards, key=rank)


def _sorted(cards: list[Card], sort: str) -> list[Card]:
    field = sort.lower().removeprefix("-")
    if field not in SORTS:
        raise BadInput(f'Cannot sort by "{sort}".{did_you_mean(field, SORTS)} Sort by {listing(SORTS, "or")}.')
    value = SORTS[field]
    known = [card for card in cards if value(card) is not None]
    known.sort(key=lambda card: value(card) or 0, reverse=sort.startswith("-"))
    return known + [card for card in cards if value(card) is None]


def _corrected(tree: Node, query: str, library: Library) -> str | None:
    """The query with each word that matches no card replaced by the nearest that does."""
    lost = [t for t in _wanted(tree, None, "name", "text") if not library.card_ids(*condition(t, query, library))]
    if not lost:
        return None
    vocabulary = library.card_vocabulary()
    columns = [[word for word, column in vocabulary if column == wanted] for wanted in ("name", "text")]
    known = {word for word, _ in vocabulary}
    mended = query
    for term in reversed(lost):
        lists = [*columns, [key for key, _, _ in library.names()]] if term.field != "text" else columns[1:]
        meant = [
            word if word in known else next((near[0] for choices in lists if (near := nearest(word, choices))), word)
            for word in words(term.value)
        ]
        value = " ".join(meant)
        value = f'"{value}"' if len(meant) > 1 or term.quoted or value in ("or", "and", "not") else value
        if meant != words(term.value):
            mended = mended[: term.start] + (f"{term.field}:" if term.field else "") + value + mended[term.end :]
    return mended if mended != query and len(mended) <= MAX_LENGTH else None


def _notes(tree: Node, library: Library, *, found: bool) -> tuple[str, ...]:
    """Says where the box holds more than the database."""
    named = [set_named(library.sets.values(), term.value) for term in _wanted(tree, "set")]
    kinds = tuple(kind for kind in KINDS if any(chosen("kind", t.value) == kind for t in _wanted(tree, "kind")))
    if not named:
        if not found:
            return gaps(library.sets.values())
        return gaps(library.sets.values(), kinds) if kinds else ()
    return tuple(dict.fromkeys(gap for card_set in named if card_set and (gap := card_set.gap(kinds))))
