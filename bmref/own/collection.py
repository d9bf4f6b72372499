"""Every card and set as it stands while a sheet is taken: the user's values over the built-in ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from bmref.core.cards.card import Card, Kind, collector_number
from bmref.core.cards.fields import COLUMNS, value_of
from bmref.core.cards.rules import OWNER, source_id
from bmref.core.cards.sets import CardSet
from bmref.core.own.entering import fits
from bmref.core.own.ids import is_made_up, made_up_code
from bmref.core.own.my_cards import OwnCards, OwnSet, Values, same, store_of
from bmref.core.own.overlay import implied_explorer, printed_number, with_built_in_ids
from bmref.core.words import name_key
from bmref.own.cells import write_cell
from bmref.store.reference import Reference


class Collection:
    """`built_in` is the reference without any card of the user's."""

    def __init__(self, built_in: Reference, own: OwnCards) -> None:
        self.built_in = {card.id: card for card in built_in.cards}
        self.sets = {card_set.code: card_set for card_set in built_in.sets}
        self.sets |= {s.code: CardSet(s.code, s.name, "home-made") for s in own.sets if s.code not in self.sets}
        self._entries = own.by_id()
        self._ids: dict[str, str] = {}
        self._named: dict[str, list[str]] = defaultdict(list)
        self._set_names: dict[str, str] = {}  # by the key of each name: the set's code
        self._code_keys: set[str] = set()
        self._last_suffix: Counter[str] = Counter()
        for card_set in self.sets.values():
            self._index_set(card_set)
        # A built-in card also goes by its number in another printing, and a Hero by its name up to the comma.
        self._short_names: dict[str, list[str]] = defaultdict(list)
        for card in built_in.cards:
            if card.late_number and not collector_number(card.set, *self._entries.get(card.id, {}).get("aliases", ())):
                self._ids[name_key(card.late_number)] = card.id
            for key, (_, sort) in card.name_keys.items():
                if sort == "number":
                    self._ids[key] = card.id
                elif sort == "short":
                    self._short_names[key].append(card.id)
        for id in self.built_in | self._entries:
            self._index(id)

    def as_store(self) -> OwnCards:
        sets = (OwnSet(s.code, s.name) for s in self.sets.values() if s.category == "home-made")
        return store_of(sets, self._entries)

    def with_id(self, written: str) -> str | None:
        return self._ids.get(name_key(written))

    def with_name(self, name: str) -> list[str]:
        return self._named.get(name_key(name), [])

    def with_short_name(self, name: str) -> list[str]:
        return self._short_names.get(name_key(name), [])

    def value(self, id: str, column: str) -> Any:
        """The user's value, or else the built-in one."""
        built_in = value_of(self.built_in[id], column) if id in self.built_in else None
        entry = self._entries.get(id, {})
        if column == "aliases":
            return tuple(dict.fromkeys((*(built_in or ()), *entry.get(column, ()))))
        if column == "explorer" and column not in entry and (home := self.sets.get(self.value(id, "set"))):
            return implied_explorer(built_in, entry.get("treasure"), marks_explorers=home.marks_explorers)
        return entry.get(column, built_in)

    def is_entered(self, id: str, column: str) -> bool:
        return column in self._entries.get(id, {})

    def names(self, id: str) -> list[str]:
        former = self.built_in[id].names if id in self.built_in else []
        return list(filter(None, (self.value(id, "name"), *self.value(id, "aliases"), *former)))

    def all_names(self) -> list[str]:
        return [self.value(id, "name") for id in self.built_in | self._entries if self.value(id, "name")]

    def lacks_number(self, id: str) -> bool:
        if id in self.built_in:
            return "number" in self.built_in[id].unknown or bool(self.built_in[id].late_number)
        return is_made_up(id, self.value(id, "set"), self.value(id, "name") or "")

    def amend(self, id: str, values: Values) -> dict[str, tuple[str, str]]:
        """Enter these values. Gives each column that changed, with its text before and after."""
        self._unindex(id)
        card, entry, changed = self.built_in.get(id), self._entries.setdefault(id, {}), {}
        contributed = card is not None and OWNER in map(source_id, card.sources)
        # The explorer symbol may follow from the treasure, so it is weighed again, after it.
        if had_explorer := "explorer" in entry:
            values = {"explorer": entry["explorer"]} | values
        for column in filter(values.__contains__, COLUMNS):
            before, value = self.value(id, column), values[column]
            # What the user entered stays when it is built in, in case it is taken out again.
            if (
                column in entry
                and same(entry[column], value)
                and (column != "explorer" or (card and card.explorer == value))
            ):
                continue
            # So does a correction back to what they may have contributed themselves.
            stays = contributed and (column in entry or "kind" in entry)
            if column == "aliases" and card and "kind" not in entry and not stays:
                value = tuple(name for name in value if name not in card.aliases)
            # Only what differs from the built-in card is the user's.
            entry.pop(column, None)
            # On a card of their own, a "no" is kept even where the treasure implies it: it is then no assumption.
            denied = column == "explorer" and value is False and (not card or column in card.unconfirmed)
            if (denied or stays or not same(self.value(id, column), value)) and (value or column != "aliases"):
                entry[column] = value
            if not same(before, after := self.value(id, column)):
                changed[column] = (write_cell(column, before), write_cell(column, after))
            elif denied and not had_explorer:
                changed[column] = ("", write_cell(column, after))
        for column in [column for column in entry if not fits(column, self.value(id, "kind"))]:
            changed[column] = (write_cell(column, entry.pop(column)), "")
        # A whole card that shares only its id with a built-in one is another card, so a renamed one keeps that name.
        if (
            card
            and "kind" in entry
            and card.name not in (entry.setdefault("name", card.name), *entry.get("aliases", ()))
        ):
            entry["aliases"] = (*entry.get("aliases", ()), card.name)
        if not entry:
            del self._entries[id]
        self._index(id)
        return changed

    def renumber(self, id: str, number: str) -> None:
        """Give a whole card of the user's another id."""
        self._unindex(id)
        del self._ids[name_key(id)]
        self._entries[number] = self._entries.pop(id)
        self._index(number)

    def _index(self, id: str) -> None:
        self._ids[name_key(id)] = id
        for key in set(map(name_key, self.names(id))):
            self._named[key].append(id)

    def _unindex(self, id: str) -> None:
        """Its names are about to change."""
        for key in set(map(name_key, self.names(id))):
            self._named[key].remove(id)

    def _index_set(self, card_set: CardSet) -> None:
        self._code_keys.add(name_key(card_set.code))
        # A made-up code is no name: the set "Custom 2" is not the one that happens to have the code CUSTOM2.
        for name in [card_set.name] if card_set.category == "home-made" else card_set.names:
            self._set_names.setdefault(name_key(name), card_set.code)

    def set_code(self, name: str) -> str | None:
        if name in self.sets:
            return name
        return self._set_names.get(name_key(name)) or (name.upper() if name.upper() in self.sets else None)

    def new_set(self, name: str, wanted: str = "") -> str:
        """Make a home-made set, and give its code: the one wanted if it will do, or one made from the name."""
        code = stem = made_up_code(name, wanted)
        while name_key(code) in self._code_keys or name_key(code) in self._set_names:
            self._last_suffix[stem] += 1
            code = f"{stem}{self._last_suffix[stem] + 1}"
        self.sets[code] = CardSet(code, name, "home-made")
        self._index_set(self.sets[code])
        return code

    def overfull(self, ids: Iterable[str]) -> list[tuple[CardSet, Kind, int, int]]:
        """Where these cards' sets hold more of their kind than the box does: the copies, and the box's count."""
        copies: Counter[tuple[str, Kind]] = Counter()
        for id in self.built_in | self._entries:
            if id not in self.built_in or self.built_in[id].in_box:
                copies[self.value(id, "set"), self.value(id, "kind")] += self.value(id, "copies") or 1
        return [
            (self.sets[code], kind, copies[code, kind], most)
            for code, kind in sorted({(self.value(id, "set"), self.value(id, "kind")) for id in ids})
            if (box := self.sets[code].contents) and copies[code, kind] > (most := box.get(kind, 0))
        ]


def number_clashes(built_in: list[Card], stored: OwnCards) -> dict[str, str]:
    """By name: the mend for each card of the user's whose printed number the data gives to another."""
    numbered = {card.late_number or card.id: card for card in built_in}
    ids, clashes = {card.id for card in built_in}, {}
    apart = {(e.set, e.name): e.id for e in with_built_in_ids(stored, built_in).cards if e.id not in ids}
    for entry in stored.cards:
        number, id = printed_number(entry), apart.get((entry.set, entry.name))
        if entry.name and id and number in numbered:
            clashes[entry.name] = (
                f"You gave {entry.name} the number {number}, which in the data is {numbered[number].name}. Their "
                f"values do not show them to be one card, so yours is kept apart, as {id}. If its number is wrong, "
                f"`bmref add NAME --id NUMBER` mends it. If not, give your values to {number}, and forget yours."
            )
    return clashes
