"""Runs a query: the cards that match, best first."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from bmref.core.cards.card import KINDS, MAX_NAME, Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.sets import gaps
from bmref.core.errors import BadInput
from bmref.core.questions.names import Cards, look_up
from bmref.core.questions.search.fields import PLAYING, Fields, in_all
from bmref.core.questions.search.query import MARKS, MAX_LENGTH, Group, Node, Not, Term, is_bare, parse
from bmref.core.questions.typos import nearest
from bmref.core.words import did_you_mean, listing, name_key, words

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


def search(
    catalogue: Catalogue,
    query: str,
    sort: str | None = None,
    *,
    correct: bool = True,
    playing: Callable[[], Sequence[str]] = tuple,
) -> Cards:
    """`playing` gives the names of the sets in play. With `correct`, a query that finds nothing is tried for typos."""
    return search_with(Fields(catalogue, playing), query, sort, correct=correct)


def search_with(fields: Fields, query: str, sort: str | None = None, *, correct: bool = True) -> Cards:
    tree = _read(query, fields)
    found = described_with(fields, query) or _run(tree, query, fields)
    if correct and not found.cards and not found.reading:
        found = _second_try(tree, query, fields) or found
    return replace(found, cards=_sorted(found.cards, sort)) if sort else found


def described(catalogue: Catalogue, text: str) -> Cards | None:
    """The cards that plain words describe, such as "monster rooms with 3 damage"; None for any other text."""
    return described_with(Fields(catalogue), text)


def has_field(fields: Fields, query: str) -> bool:
    """It is surely a query, right or wrong."""
    try:
        return any(term.field for term in _terms(parse(query, fields)))
    except BadInput:
        return bool(re.search("[:<>=]", query))


def is_named(fields: Fields, query: str, card: Card) -> bool:
    """The query's words are in the card's name or say what it is, and do not just stand in its text."""
    terms = _wanted(_read(query, fields))
    return all(card.id in fields.by_words(term, "name") | fields.by_choice(term) for term in terms)


def described_with(fields: Fields, text: str) -> Cards | None:
    if " " not in text or len(text) > MAX_NAME:
        return None
    from bmref.core.questions.search.description import as_query

    query = as_query(text, fields)
    if query is None or fields.card_keys([name_key(text)]):
        return None
    return replace(_run(parse(query, fields), query, fields), reading=query)


def _read(query: str, fields: Fields) -> Node:
    """A card's name, just as it is written, is that name whatever signs it holds."""
    named = fields.catalogue.names_by_key([name_key(query)])
    if not query.isalnum() and any(name.lower() == query.lower() for _, name, _ in named):
        return Term(query, 0, len(query), 0, quoted=True)
    return parse(query, fields)


def _run(tree: Node, query: str, fields: Fields, correction: str | None = None) -> Cards:
    cards = _ranked(fields.catalogue.cards_among(_matching(tree, query, fields)), tree, fields)
    return Cards(tuple(cards), correction, notes=_notes(tree, fields, found=bool(cards)))


def _matching(node: Node, query: str, fields: Fields) -> set[str]:
    if isinstance(node, Term):
        return fields.matching(node, query)
    if isinstance(node, Not):
        return fields.every_card - _matching(node.part, query, fields)
    parts = [_matching(part, query, fields) for part in node.parts]
    return in_all(parts) if node.joiner == "and" else {id for part in parts for id in part}


def _terms(node: Node) -> list[Term]:
    if isinstance(node, Term):
        return [node]
    return _terms(node.part) if isinstance(node, Not) else [term for part in node.parts for term in _terms(part)]


def _wanted(node: Node) -> Iterator[Term]:
    """The terms that are not negated."""
    if isinstance(node, Group):
        for part in node.parts:
            yield from _wanted(part)
    elif isinstance(node, Term):
        yield node


def _ranked(cards: list[Card], tree: Node, fields: Fields) -> list[Card]:
    """An exact name, then the cards that are named or are what the words say, then those whose text has them.

    Without words, the order is that of the collection.
    """
    terms = [term for term in _wanted(tree) if term.field in ("", "name")]
    if not terms or len(cards) < 2:
        return cards
    whole = "".join(name_key(term.value) for term in terms)
    keys = [whole, *(name_key(term.value) for term in terms if term.quoted)]
    exact = {card for _, _, card in fields.catalogue.names_by_key(keys)}
    named = [fields.by_words(term, "name") for term in terms]
    fitting = [ids | fields.by_choice(term) for term, ids in zip(terms, named, strict=True)]

    def rank(card: Card) -> tuple[bool, int, int, bool, str]:
        key = name_key(card.name)
        return (
            card.id not in exact,
            sum(card.id not in ids for ids in fitting),
            sum(card.id not in ids for ids in named),
            not key.startswith(whole),
            key,
        )

    return sorted(cards, key=rank)


def _sorted(cards: Sequence[Card], sort: str) -> tuple[Card, ...]:
    field = sort.lower().removeprefix("-")
    if field not in SORTS:
        raise BadInput(f'Cannot sort by "{sort}".{did_you_mean(field, SORTS)} Sort by {listing(SORTS, "or")}.')
    value = SORTS[field]
    known = [card for card in cards if value(card) is not None]
    known.sort(key=lambda card: value(card) or 0, reverse=sort.startswith("-"))
    return (*known, *(card for card in cards if value(card) is None))


def _second_try(tree: Node, query: str, fields: Fields) -> Cards | None:
    """The query with its typos corrected; failing that, bare words as a half-remembered name."""
    if correction := _corrected(tree, query, fields):
        found = _run(parse(correction, fields), correction, fields, correction)
        if found.cards:
            return found
    parts = tree.parts if isinstance(tree, Group) and tree.joiner == "and" else [tree]
    if all(map(is_bare, parts)) and len(query) <= MAX_NAME:
        return look_up(fields.catalogue, query)
    return None


def _corrected(tree: Node, query: str, fields: Fields) -> str | None:
    """The query with each word that matches no card replaced by the nearest that does."""
    lost = [term for term in _wanted(tree) if term.field in ("", "name", "text") and not fields.matching(term, query)]
    if not lost:
        return None
    in_names, in_texts = fields.vocabulary("name"), fields.vocabulary("text")
    whole_names = [key for key, _, _ in fields.catalogue.names()]
    places = {
        "": [[*fields.spellings(""), *in_names], in_texts, whole_names],
        "name": [in_names, whole_names],
        "text": [in_texts],
    }
    known = {*in_names, *in_texts}

    def meant(word: str, field: str) -> str:
        near = (other for choices in places[field] for other in nearest(word, choices))
        return word if word in known else next(near, word)

    corrected = query
    for term in reversed(lost):
        said = [meant(word, term.field) for word in words(term.value)]
        if said != words(term.value):
            value = " ".join(said)
            value = f'"{value}"' if len(said) > 1 or term.quoted or value in MARKS else value
            corrected = corrected[: term.value_start] + value + corrected[term.end :]
    return corrected if corrected != query and len(corrected) <= MAX_LENGTH else None


def _notes(tree: Node, fields: Fields, *, found: bool) -> tuple[str, ...]:
    """Says where a box holds more of what was asked for than the database does."""
    choices = [choice for term in _wanted(tree) for choice in fields.choices_in(term)]
    kinds = tuple(kind for kind in KINDS if ("kind", kind) in choices)
    sets = fields.catalogue.sets
    if named := [card_set for code, card_set in sets.items() if ("set", code) in choices]:
        return tuple(gap for card_set in named if (gap := card_set.gap(kinds)))
    if PLAYING in choices:
        return gaps(fields.sets_in_play(), kinds)
    return gaps(sets.values(), kinds) if kinds or not found else ()
