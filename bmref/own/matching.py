"""Which card a row is about."""

import re
from collections.abc import Container
from itertools import pairwise

from bmref.core.cards.card import collector_number
from bmref.core.cards.fields import COLUMNS
from bmref.core.own.ids import is_made_up
from bmref.core.own.my_cards import IDENTITY, Values, same
from bmref.core.words import listing
from bmref.own.collection import Collection
from bmref.own.rows import Refused
from bmref.own.type_line import is_type_line, read_type_line

COLLECTOR_NUMBER = r"([A-Za-z]{3})-?(\d+)"


def card_meant(cards: Collection, values: Values, seen: Container[str]) -> str | None:
    """Its id; None for a new card. `seen` has the cards of the sheet's earlier rows."""
    if id := cards.with_id(values.get("id", "")) or by_bare_number(cards, values):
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


def by_bare_number(cards: Collection, values: Values) -> str | None:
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


def count_the_rows(rows: list[Values]) -> bool:
    """Whether the ids run 1, 2, 3 down the list, perhaps starting again in each of its parts."""
    ids = ["0", *(values["id"] for values in rows if "id" in values)]
    return all(re.fullmatch("0|[1-9][0-9]{0,5}", id) for id in ids) and all(
        int(id) in (0, 1, int(above) + 1) for above, id in pairwise(ids)
    )


def is_another_card(cards: Collection, id: str, values: Values) -> bool:
    """Whether a row only shares its id with this card of the user's, as two lists that each have a card 7 do."""
    if not cards.is_entered(id, "kind"):
        return False
    name, code = cards.value(id, "name") or "", cards.value(id, "set") or ""
    namesakes = cards.with_name(values["name"])
    if collector_number(code, id) or set_in_id(cards, id):
        # A row of another kind or set is refused instead.
        alike = (
            values.get("kind") in (None, cards.value(id, "kind")) and cards.set_code(values.get("set", code)) == code
        )
        return alike and id not in namesakes and not _only_renames(cards, id, values)
    if id in cards.built_in:
        return False
    if id.upper().startswith(code.upper()):
        # Earlier versions made one id of any name in another alphabet.
        return id not in namesakes and is_made_up(id, code, name) and is_made_up(id, code, values["name"])
    if "set" in values and cards.set_code(values["set"]) != code:
        return True
    return id not in namesakes and bool(namesakes or "kind" in values)


def _only_renames(cards: Collection, id: str, values: Values) -> bool:
    """A row that could be a card by itself must repeat this one's values. Any other must not go against them."""
    # The ranks and the symbol may have been implied.
    columns = COLUMNS.keys() - {"id", *IDENTITY, "advanced", "epic", "explorer", "aliases"}
    entered = {column for column in columns if cards.is_entered(id, column)}
    if "kind" in values and not (entered and entered == columns & values.keys()):
        return False
    return all(same(values[column], cards.value(id, column)) for column in entered & values.keys())


def set_in_id(cards: Collection, id: str) -> str | None:
    """The published set whose code starts a collector number, as in VOV012."""
    prefix = re.fullmatch(COLLECTOR_NUMBER, id)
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
