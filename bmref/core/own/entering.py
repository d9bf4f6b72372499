"""Entering one card from its values, as a form gives them."""

import msgspec

from bmref.core.cards.card import MAX_ICONS, MAX_NAME, Card, Kind, field_name
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.fields import COLUMNS, EFFECTS, MAX_TEXT, value_of
from bmref.core.errors import BadInput
from bmref.core.own.ids import new_id
from bmref.core.own.my_cards import Entry, OwnCards, Values, same, store_of
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher
from bmref.core.words import name_key

MAX_ALIASES = 20
Faults = list[tuple[str, str]]  # each a column, and its mend


def put_card(built_in: Catalogue, teacher: Teacher, own: OwnCards, fields: Values) -> tuple[OwnCards, str]:
    """The store with this card in it, and the card's id. The fields replace all that the user gave that card before.

    With an id, they are about that card; without, about a new one, or the built-in one of that name and set.
    """
    id, values = fields.get("id"), _typed(fields)
    entries = own.by_id()
    namesake = _id_of_name(built_in, entries, values)
    if namesake and id is None and namesake not in entries:
        id = namesake
    known = built_in.cards_among([id or ""])
    if namesake and namesake != id and values["name"] != _name_of(id or "", known, entries):
        raise BadInput(f"There is a card called {values['name']} already.")
    kind = _checked_kind(values, known[0] if known else None)
    values = {column: value for column, value in values.items() if fits(column, kind)}
    if faults := [*card_faults(values), *_effect_faults(teacher, values, kind)]:
        raise BadInput(" ".join(f"{field_name(column).capitalize()}: {mend}" for column, mend in faults))
    if known:
        values = {column: value for column, value in values.items() if not same(value, value_of(known[0], column))}
    elif values["set"] not in built_in.sets and all(s.code != values["set"] for s in own.sets):
        raise BadInput(f"There is no set {values['set']}.")
    id = id or new_id(values["set"], values["name"], lambda id: id in entries or built_in.cards_among([id]))
    return store_of(own.sets, entries | {id: values}), id


def _typed(fields: Values) -> Values:
    """An empty field says nothing."""
    texts = {column: value.strip() or None for column, value in fields.items() if isinstance(value, str)}
    try:
        return msgspec.convert(fields | texts | {"id": fields.get("id") or "new"}, Entry).given()
    except msgspec.ValidationError as error:
        raise BadInput(f"That is no card: {error}") from None


def _name_of(id: str, known: list[Card], entries: dict[str, Values]) -> object:
    return entries.get(id, {}).get("name", known[0].name if known else None)


def _id_of_name(built_in: Catalogue, entries: dict[str, Values], values: Values) -> str | None:
    """The card that has this name already, in this set."""
    key, code = name_key(values.get("name", "")), values.get("set")
    ids = [card.id for card in built_in.cards_by_key(key) if card.set == code]
    ids += [id for id, given in entries.items() if given.get("set") == code and name_key(given.get("name", "")) == key]
    return ids[0] if ids and key else None


def _checked_kind(values: Values, known: Card | None) -> Kind:
    if known:
        if values.get("kind", known.kind) != known.kind:
            raise BadInput(f"{known.name} is a {known.kind}. For another card, use another name.")
        return known.kind
    for column in ("name", "set", "kind"):
        if column not in values:
            raise BadInput(f"Give the card its {column}.")
    kind: Kind = values["kind"]
    return kind


def _effect_faults(teacher: Teacher, values: Values, kind: Kind) -> Faults:
    faults = []
    for column in EFFECTS:
        try:
            if column in values:
                teacher.read(values[column], column, kind)
        except NotTaught as error:
            faults.append((column, str(error)))
    return faults


def fits(column: str, kind: Kind) -> bool:
    return kind in COLUMNS[column].kinds


def card_faults(values: Values) -> Faults:
    """What no card may have."""
    faults = []
    for column, value in values.items():
        least, most = COLUMNS[column].limits
        longest = MAX_NAME if COLUMNS[column].form == "name" else MAX_TEXT
        if COLUMNS[column].form == "number" and isinstance(value, int) and not least <= value <= most:
            faults.append((column, f"Write a whole number from {least} to {most}, or leave it empty."))
        elif isinstance(value, str) and len(value) > longest:
            faults.append((column, f"Shorten it to {longest} characters."))
    treasure = values.get("treasure") or ()
    if len(treasure) > MAX_ICONS:
        faults.append(("treasure", f"A card may have {MAX_ICONS} icons in all."))
    if values.get("explorer") is False and "explorer" in treasure:
        faults.append(("explorer", "A card with explorer treasure bears the symbol. Write yes, or mend the treasure."))
    if len(values.get("aliases", ())) > MAX_ALIASES:
        faults.append(("aliases", f"A card may have {MAX_ALIASES} other names, its built-in ones included."))
    return faults
