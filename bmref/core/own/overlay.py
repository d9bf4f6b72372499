"""How the user's cards and values lie over the built-in ones."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bmref.core import extend
from bmref.core.cards.ability import Treasure
from bmref.core.cards.card import KINDS, STATS, Card, Kind, collector_number
from bmref.core.cards.fields import EFFECTS, VARIABLE, WORDING, value_of
from bmref.core.cards.sets import CardSet, SetFacts
from bmref.core.own.ids import is_made_up, new_id
from bmref.core.own.my_cards import Entry, OwnCards, Values, same, store_of
from bmref.core.own.phrases import Phrases
from bmref.core.own.teacher import Teacher
from bmref.core.words import name_key


def lay_over(
    built_in: Sequence[Card], sets: Sequence[SetFacts], own: OwnCards, phrases: Phrases
) -> tuple[list[Card], list[CardSet]]:
    """Every card and set, as the user has them."""
    cards = {card.id: card for card in built_in}
    marking = [card_set.code for card_set in sets if card_set.marks_explorers]
    teacher = Teacher(phrases, built_in)
    for entry in with_built_in_ids(own, built_in).cards:
        known = cards.get(entry.id)
        if known and entry.kind in (None, known.kind):
            cards[entry.id] = _corrected(known, entry, teacher, known.set in marking)
        elif blank := blank_card(entry):
            cards[entry.id] = teacher.teach(_amended(blank, entry.given(), blank.set in marking))
    codes = [card_set.code for card_set in sets]
    home_made = [SetFacts(s.code, s.name, "home-made") for s in own.sets if s.code not in codes]
    return _with_namesakes(list(cards.values())), _counted([*sets, *home_made], cards.values())


def with_built_in_ids(own: OwnCards, built_in: Sequence[Card]) -> OwnCards:
    """A card of the user's may since have been built in under another id. Their entry then amends that one.

    Or another card may have been built in under its id, and it then gets a new one.
    """
    known = {card.id: card for card in built_in}
    strays = [entry for entry in own.cards if entry.is_whole and not _is_copy(entry, known.get(entry.id))]
    if not strays:
        return own
    named = {f"{card.set} {card.kind} {name_key(name)}": card for card in built_in for name in card.names}
    numbered = {card.late_number or card.id: card for card in built_in}
    entries = own.by_id()
    for entry in strays:
        name = entry.name or ""
        id = entry.id
        twin = numbered.get(printed_number(entry) or "")
        if twin and _reads_alike(entry, twin) and (twin.id == id or twin.id not in entries):
            entries[twin.id] = entries.pop(id)
            continue
        if id in known:
            id = new_id(entry.set or "", name, lambda taken: taken in entries or taken in known)
            entries[id] = entries.pop(entry.id)
        card = named.get(f"{entry.set} {entry.kind} {name_key(name)}")
        # Two printed numbers are two cards, whatever their names. So are two cards that the user gave values apart.
        unnumbered = card is not None and is_made_up(id, card.set, name)
        renumbered = card is not None and name_key(card.id) in (name_key(entry.id), name_key(card.set + entry.id))
        if card and card.id not in entries and (unnumbered or renumbered or "number" in card.unknown):
            entries[card.id] = entries.pop(id)
    return store_of(own.sets, entries)


def printed_number(entry: Entry) -> str | None:
    code = entry.set or ""
    return collector_number(code, entry.id, code + entry.id, *(entry.aliases or ()))


def _reads_alike(entry: Entry, card: Card) -> bool:
    """Under one number, a card has another name in another language, but never other values."""
    given = entry.given()
    firm = [c for c in ("copies", "explorer", *STATS[card.kind]) if c not in card.unconfirmed]
    both = [c for c in firm if c in given and value_of(card, c) is not None]
    return entry.kind == card.kind and bool(both) and all(same(given[c], value_of(card, c)) for c in both)


def _is_copy(entry: Entry, card: Card | None) -> bool:
    names = [entry.name or "", *(entry.aliases or ())]
    return (
        card is not None
        and entry.kind == card.kind
        and any(name_key(name) in card.name_keys for name in names if name_key(name) != name_key(card.id))
    )


def blank_card(entry: Entry) -> Card | None:
    """A card of the user's own before any value is known; None if the entry only amends one."""
    if not (entry.name and entry.set and entry.kind):
        return None
    unknown = ("copies", *STATS[entry.kind], "ability")
    return Card(entry.id, entry.name, entry.kind, set=entry.set, unknown=unknown, mine=("id",))


def implied_explorer(
    built_in: bool | None, treasure: tuple[Treasure, ...] | None, *, marks_explorers: bool
) -> bool | None:
    """Whether a card bears the symbol, where the user did not say: it is the explorer treasure icon."""
    if treasure is not None:
        return "explorer" in treasure or bool(marks_explorers and built_in)
    return built_in if marks_explorers else bool(built_in)


def is_assumed_plain(explorer: object, mine: Sequence[object]) -> bool:
    """A card of the user's whose lack of the symbol only follows from its treasure. An export must not make it firm."""
    return explorer is False and "id" in mine and "explorer" not in mine


def _corrected(card: Card, entry: Entry, teacher: Teacher, marks_explorers: bool) -> Card:
    """What the built-in card says too is not the user's, as once the cards that they contributed are built in."""
    given = entry.given()
    amended = teacher.teach(_amended(card, given, marks_explorers))
    agreed = [c for c, value in given.items() if same(value, value_of(card, c)) and c not in card.unconfirmed]
    if amended.aliases == card.aliases:
        agreed.append("aliases")
    if amended.taught and tuple(replace(ability, taught=False) for ability in amended.abilities) == card.abilities:
        agreed += list(EFFECTS)
        untaught = _amended(card, given, marks_explorers)
        # Wording that the user gave counts as read only beside an effect of theirs.
        amended = replace(amended, abilities=card.abilities) if amended.printed else untaught
    mine = tuple(column for column in amended.mine if column not in agreed)
    shared = ["id"] * entry.is_whole + [column for column in given if column in agreed]
    return replace(amended, mine=mine, agreed=tuple(shared))


def _amended(card: Card, given: Values, marks_explorers: bool) -> Card:
    values = dict(given)
    mine = (*card.mine, *given)
    if "aliases" in given:
        others = [alias for alias in given["aliases"] if name_key(alias) != name_key(card.id)]
        values["aliases"] = tuple(dict.fromkeys((*card.aliases, *others)))
    if given.get("name", card.name) != card.name:
        values |= {"former_name": card.name, "name_language": "en"}
    if "damage" in given:
        varies = given["damage"] == VARIABLE
        values |= {"damage": None if varies else given["damage"], "variable_damage": varies}
    settled = {*mine, *(["ability"] if any(field in given for field in WORDING) else [])}
    unknown = [field for field in card.unknown if field not in settled]
    if "explorer" not in given:
        values["explorer"] = implied_explorer(card.explorer, given.get("treasure"), marks_explorers=marks_explorers)
        unknown = [field for field in unknown if field != "explorer"] + ["explorer"] * (values["explorer"] is None)
    unconfirmed = tuple(field for field in card.unconfirmed if field not in mine)
    return replace(card, **values, mine=mine, unknown=tuple(unknown), unconfirmed=unconfirmed)


def _with_namesakes(cards: list[Card]) -> list[Card]:
    holders: dict[str, int] = {}
    for card in cards:
        for key in dict.fromkeys(map(name_key, (*card.names, card.id))):
            holders[key] = holders.get(key, 0) + 1
    return [replace(card, namesake=holders[name_key(card.name)] > 1) for card in cards]


def _counted(sets: list[SetFacts], cards: Iterable[Card]) -> list[CardSet]:
    in_set: dict[str, list[Card]] = {}
    for card in cards:
        in_set.setdefault(card.set, []).append(card)
    return [_with_counts(card_set, in_set.get(card_set.code, [])) for card_set in sets]


def _with_counts(card_set: SetFacts, cards: list[Card]) -> CardSet:
    def copies(kind: Kind) -> int:
        return sum(card.copies or 1 for card in cards if card.kind == kind and card.in_box)

    mine = sum(card.copies or 1 for card in cards if "id" in card.mine)
    return extend(card_set, CardSet, known={kind: copies(kind) for kind in KINDS if copies(kind)}, mine=mine)
