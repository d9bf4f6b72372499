"""Which card a row is about."""

from collections.abc import Container

from bmref.model.words import listing
from bmref.own.collection import Collection
from bmref.own.rows import Refused, Values


def card_meant(cards: Collection, values: Values, seen: Container[str]) -> str | None:
    """Its id; None for a new card. `seen` has the cards of the sheet's earlier rows."""
    if id := cards.with_id(values.get("id", "")):
        return id
    name = values.get("name") or values.get("id", "")
    found = cards.with_name(name)
    if "set" in values:
        found = [id for id in found if cards.value(id, "set") == cards.set_code(values["set"])]
    from_sheet = {id for id in found if id in seen and id not in cards.built_in}
    if "id" in values and "name" in values:
        # A new id makes a new card, unless it is the printed number of a card that lacks one.
        found = [id for id in found if cards.lacks_number(id) and id not in from_sheet]
    # Two of a sheet's own cards may differ in accents or punctuation alone.
    found = [id for id in found if id not in from_sheet or name.casefold() in map(str.casefold, cards.names(id))]
    for column in ("name", "kind"):
        found = [id for id in found if cards.value(id, column) == values.get(column)] or found
    if len(found) > 1:
        raise Refused("name", f"It could be {listing(found, 'or')}. Give its id or its set.")
    return found[0] if found else None


def check_same_card(cards: Collection, id: str, values: Values) -> None:
    """A mistyped or reused id must not turn one card into another."""
    name, kind, code = (cards.value(id, column) for column in ("name", "kind", "set"))
    built_in = id in cards.built_in
    mend = "For another card, use another name or id" + ("." if built_in else ", or forget this one first.")
    renamed = "name" in values and id not in cards.with_name(values["name"])
    if values.get("kind", kind) != kind:
        raise Refused("kind", f"{name} ({id}) is a {kind}. {mend}")
    if "set" in values and cards.set_code(values["set"]) != code and (renamed or built_in):
        raise Refused("set", f"{name} ({id}) is in the set {code}. {mend}")
    for other in cards.with_name(values["name"]) if renamed else ():
        if cards.value(other, "set") == code:
            raise Refused("name", f"That is {other}, but {id} is {name}. Mend the id or the name.")
