"""Works out what some rows change in the user's store, or every reason why they cannot be taken."""

import re
import zlib
from collections import Counter, defaultdict
from typing import Any

import msgspec

from bmref.errors import BadRows
from bmref.find.names import set_named
from bmref.model.card import Kind
from bmref.model.own import NO_CARDS, Entry, OwnCards, OwnSet, implied_explorer
from bmref.model.sets import CardSet
from bmref.model.stand_in import is_stand_in
from bmref.model.words import count, did_you_mean, listing, name_key, slug
from bmref.own.cells import write_cell
from bmref.own.report import Change, Report
from bmref.own.rows import Values, fits, misfits, read_row, shown
from bmref.own.sheets import Row, Sheet
from bmref.store.reference import Reference

MAX_HINTS = 50  # looking for a near name is slow


class _Refused(Exception):
    def __init__(self, column: str, mend: str) -> None:
        self.column, self.mend = column, mend


class Import:
    """`built_in` is the reference without any card of the user's."""

    def __init__(self, built_in: Reference, own: OwnCards) -> None:
        self.built_in = {card.id: card for card in built_in.cards}
        self.sets = {card_set.code: card_set for card_set in built_in.sets}
        self.sets |= {s.code: CardSet(s.code, s.name, "home-made") for s in own.sets if s.code not in self.sets}
        self.old_sets = set(self.sets)
        self.entries: dict[str, Values] = {entry.id: entry.given() for entry in own.cards}
        self.ids = {name_key(id): id for id in (*self.built_in, *self.entries)}
        self.named: dict[str, list[str]] = defaultdict(list)
        for id in self.ids.values():
            self._index(id)
        self.seen: dict[str, tuple[str, Values]] = {}
        self.changes: dict[str, Change] = {}
        self.warnings: list[str] = []
        self.set_codes: dict[str, str] = {}
        self.hints = 0

    def take(self, sheet: Sheet) -> tuple[OwnCards, Report]:
        errors, skipped = list(sheet.errors), 0
        self.set_codes = {s.code: self._set(s.name, s.code, create=True) or "" for s in sheet.sets}
        for row in sheet.rows:
            values, faults = read_row(row)
            if not faults and values.keys() <= {"set", "kind"}:
                skipped += 1
                continue
            try:
                faults += self._row(row, values, sound=not faults)
            except _Refused as refused:
                faults += [(refused.column, refused.mend)] * all(column != refused.column for column, _ in faults)
            errors += [f"{row.place}, column {column}: {shown(row, column)} {mend}" for column, mend in faults]
        if errors:
            raise BadRows(errors)
        used = {entry.get("set") for entry in self.entries.values()}
        sets = tuple(OwnSet(s.code, s.name) for s in self.sets.values() if s.category == "home-made" and s.code in used)
        own = msgspec.structs.replace(
            NO_CARDS, sets=sets, cards=tuple(Entry(id, **v) for id, v in self.entries.items())
        )
        changes = self.changes.values()
        return own, Report(
            added=tuple(change for change in changes if change.action == "add"),
            changed=tuple(change for change in changes if change.action == "change"),
            unchanged=len(self.seen) - len(changes),
            skipped=skipped,
            new_sets=tuple(s for s in sets if s.code not in self.old_sets),
            warnings=(*sheet.warnings, *self.warnings, *self._overfull()),
        )

    def _value(self, id: str, column: str) -> Any:
        """As it stands now: the user's value, or else the built-in one."""
        built_in = getattr(self.built_in.get(id), column, None)
        if column == "aliases":
            return (*(built_in or ()), *self.entries.get(id, {}).get(column, ()))
        entry = self.entries.get(id, {})
        if column == "explorer" and column not in entry and (home := self.sets.get(self._value(id, "set"))):
            return implied_explorer(built_in, entry.get("treasure"), marks_explorers=home.marks_explorers)
        return entry.get(column, built_in)

    def _index(self, id: str) -> None:
        former = [self.built_in[id].name] if id in self.built_in else []
        for name in filter(None, (self._value(id, "name"), *self._value(id, "aliases"), *former)):
            if id not in self.named[name_key(name)]:
                self.named[name_key(name)].append(id)

    def _set(self, name: str, code: str | None = None, *, create: bool) -> str | None:
        if name not in self.set_codes and (known := set_named(self.sets.values(), name)):
            self.set_codes[name] = known.code
        if name in self.set_codes or not create:
            return self.set_codes.get(name)
        if near := did_you_mean(
            name, (n for s in self.sets.values() if s.category != "home-made" for n in s.names), 0.8
        ):
            self.warnings.append(f'"{name}" becomes a home-made set.{near} If so, `bmref forget` its cards.')
        parts = slug(name).upper().split("-")
        stem = code if code and re.fullmatch("[A-Z0-9]{1,12}", code) else None
        stem = stem or ("".join(part[0] for part in parts)[:6] if len(parts) > 2 else "".join(parts)[:6]) or "SET"
        code = next(
            c
            for n in range(1, len(self.sets) + 2)
            if not set_named(self.sets.values(), c := f"{stem}{n if n > 1 else ''}")
        )
        self.sets[code] = CardSet(code, name, "home-made")
        return code

    def _target(self, values: Values) -> str | None:
        """The card that a row is about; None if it is a new one."""
        if id := self.ids.get(name_key(values.get("id", ""))):
            return id
        found = self.named.get(name_key(values.get("name") or values.get("id", "")), [])
        if "set" in values:
            code = self._set(values["set"], create=False)
            found = [id for id in found if self._value(id, "set") == code]
        if "id" in values and "name" in values:
            # A new id makes a new card, unless it is the printed number of a card that lacks one.
            found = [id for id in found if self._lacks_number(id)]
        # Two of a sheet's own cards may differ in punctuation alone.
        spelt = values.get("name", "").casefold()
        found = [
            id
            for id in found
            if id in self.built_in or id not in self.seen or self._value(id, "name").casefold() == spelt
        ]
        if len(found) > 1:
            found = [id for id in found if self._value(id, "name") == values.get("name")] or found
            found = [id for id in found if self._value(id, "kind") == values.get("kind")] or found
        if len(found) > 1:
            raise _Refused("name", f"It could be {listing(found, 'or')}. Give its id or its set.")
        return found[0] if found else None

    def _row(self, row: Row, values: Values, *, sound: bool) -> list[tuple[str, str]]:
        id = self._target(values)
        if id is None and (missing := [c for c in ("name", "set", "kind") if c not in values]):
            self.hints += 1
            names = [card.name for card in self.built_in.values()] if self.hints <= MAX_HINTS else []
            known = did_you_mean(values.get("name", ""), names, 0.8)
            column = "id" if "id" in values and "name" in missing else missing[0]
            raise _Refused(column, f"No card matches this row, and a new card needs {listing(missing)}.{known}")
        kind: Kind = values.get("kind") or self._value(id or "", "kind")
        faults = misfits(values, kind)
        if id:
            self._same_card(id, values)
        if faults or not sound:
            return faults
        if "set" in values:
            values["set"] = self._set(values["set"], create=True)
        written = values.pop("id", None)
        if id and not (written and self.ids.get(name_key(written))):
            values.pop("name", None)  # it found the card; only a row with the id renames one
            if written and name_key(written) not in map(name_key, self._value(id, "aliases")):
                values["aliases"] = (*values.get("aliases", self._value(id, "aliases")), written)
        id = id or written or self._new_id(values)
        if is_stand_in(values.get("name", "")):
            self.warnings.append(f'To the oracle, "{values["name"]}" is a stand-in. Give it this card as {id}.')
        self._apply(id, values, row)
        return []

    def _same_card(self, id: str, values: Values) -> None:
        """A mistyped or reused id must not turn one card into another."""
        name, kind, code = (self._value(id, column) for column in ("name", "kind", "set"))
        mend = "For another card, use another name or id" + (
            "." if id in self.built_in else ", or forget this one first."
        )
        renamed = (
            name_key(values.get("name", name)) != name_key(name) and id not in self.named[name_key(values["name"])]
        )
        if values.get("kind", kind) != kind:
            raise _Refused("kind", f"{name} ({id}) is a {kind}. {mend}")
        if "set" in values and self._set(values["set"], create=False) != code and (renamed or id in self.built_in):
            raise _Refused("set", f"{name} ({id}) is in the set {code}. {mend}")
        for other in self.named[name_key(values["name"])] if renamed else ():
            if self._value(other, "set") == code:
                raise _Refused("name", f"That is {other}, but {id} is {name}. Mend the id or the name.")

    def _lacks_number(self, id: str) -> bool:
        if id in self.built_in:
            return "number" in self.built_in[id].unknown
        return id not in self.seen and id == _made_up_id(self.entries[id])

    def _new_id(self, values: Values) -> str:
        stem = _made_up_id(values)
        if name_key(stem) in self.ids:
            stem += f"-{zlib.crc32(values['name'].encode()):08x}"
        return next(
            id for n in range(len(self.ids) + 1) if name_key(id := f"{stem}{f'-{n}' * bool(n)}") not in self.ids
        )

    def _apply(self, id: str, values: Values, row: Row) -> None:
        place, earlier = self.seen.get(id, (row.place, {}))
        if clash := next((column for column in values if earlier.get(column, values[column]) != values[column]), None):
            raise _Refused(clash, f"The same card has another value in {place}. Keep one of the rows.")
        self.seen[id] = (place, earlier | values)
        card, new = self.built_in.get(id), name_key(id) not in self.ids
        entry, fields = self.entries.setdefault(id, {}), {}
        for column, value in values.items():
            before = self._value(id, column)
            if column == "aliases" and card:
                value = tuple(name for name in value if name not in card.aliases)
            # Only what differs from the built-in card is the user's.
            entry.pop(column, None)
            if not _same(self._value(id, column), value) and (value or column != "aliases"):
                entry[column] = value
            if not _same(before, self._value(id, column)):
                fields[column] = (write_cell(column, before), write_cell(column, self._value(id, column)))
        for column in [column for column in entry if not fits(column, self._value(id, "kind"))]:
            fields[column] = (write_cell(column, entry.pop(column)), "")
        if not entry:
            del self.entries[id]
        self.ids[name_key(id)] = id
        self._index(id)
        if fields:
            so_far = self.changes.get(id) or Change("add" if new else "change", id, "", {})
            self.changes[id] = Change(so_far.action, id, self._value(id, "name"), so_far.fields | fields)

    def _overfull(self) -> list[str]:
        copies: Counter[tuple[str, Kind]] = Counter()
        for id in self.ids.values():
            boxed = id not in self.built_in or self.built_in[id].in_box
            copies[self._value(id, "set"), self._value(id, "kind")] += (self._value(id, "copies") or 1) * boxed
        touched = {(self._value(id, "set"), self._value(id, "kind")) for id in self.changes}
        boxes = {code: self.sets[code].contents for code, _ in touched}
        return [
            f"{self.sets[code].name} now has {count(copies[code, kind], f'{kind} card')}, but its box has {most}."
            for code, kind in sorted(touched)
            if (box := boxes[code]) and copies[code, kind] > (most := box.get(kind, 0))
        ]


def _made_up_id(values: Values) -> str:
    return f"{values.get('set')}-{slug(values.get('name', ''))[:40].strip('-') or 'card'}"


def _same(one: object, other: object) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return sorted(one) == sorted(other)
    return one == other
