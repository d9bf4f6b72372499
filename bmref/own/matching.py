"""Which card a row is about."""

import re
from collections.abc import Container

from bmref.model.words import listing
from bmref.own.collection import Collection
from bmref.own.rows import Refused, Values
from bmref.own.type_line import is_type_line, read_type_line


def card_meant(cards: Collection, values: Values, seen: Container[str]) -> str | None:
    """Its id; None for a new card. `seen` has the cards of the sheet's earlier rows."""
    if id := cards.with_id(values.get("id", "")) or _by_bare_number(cards, values):
        return id
    name = values.get("name") or values.get("id", "")
    found = cards.with_name(name) or _by_other_name(cards, name, values)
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
        one_set = len({cards.value(id, "set") for id in found}) == 1
        mend = "Give its id." if one_set else "Give its id or its set."
        raise Refused("name", f"It could be {listing(found, 'or')}. {mend}")
    return found[0] if found else None


def _by_other_name(cards: Collection, name: str, values: Values) -> list[str]:
    """A built-in card whose number stands for its name, or a Hero by its name up to the comma."""
    if "id" in values:
        return []
    if (id := cards.with_id(name)) and (id in cards.built_in or "kind" not in values):
        return [id]
    return cards.with_short_name(name) if values.get("kind", "hero") == "hero" else []


def _by_bare_number(cards: Collection, values: Values) -> str | None:
    """27 is BMA027 in the base set. A list may only be counting its rows, so the name must agree."""
    number, name = values.get("id", ""), values.get("name", "")
    if not number.isdigit():
        return None
    named = [*cards.with_name(name), *cards.with_short_name(name)]
    codes = [cards.set_code(values["set"])] if "set" in values else [cards.value(id, "set") for id in named]
    numbered = {id for code in codes if (id := cards.with_id(f"{code}{number}")) and id in cards.built_in}
    agreeing = [
        id for id in numbered if id in named or not name or (cards.value(id, "kind") == "hero" and is_class_title(name))
    ]
    return agreeing[0] if len(agreeing) == 1 else None


def set_in_id(cards: Collection, id: str) -> str | None:
    """The published set whose code starts a collector number, as in VOV012."""
    prefix = re.fullmatch(r"([A-Za-z]{3})-?\d+", id)
    code = cards.set_code(prefix[1]) if prefix else None
    return code if code and cards.sets[code].category != "home-made" else None


def is_class_title(name: str) -> bool:
    """A title that many Heroes bear, such as Cleric or Epic Mage."""
    return is_type_line(name) and read_type_line(name).get("kind", "hero") == "hero"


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
        # The user's own Heroes may share a title.
        if cards.value(other, "set") == code and (kind != "hero" or other in cards.built_in):
            raise Refused("name", f"That is {other}, but {id} is {name}. Mend the id or the name.")
