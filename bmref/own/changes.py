"""Works out what some rows change in the user's store, or every reason why they cannot be taken."""

from bmref.errors import BadRows
from bmref.model.own import OwnCards
from bmref.model.stand_in import is_stand_in
from bmref.model.words import count, did_you_mean, listing, name_key
from bmref.own.collection import Collection
from bmref.own.matching import card_meant, check_same_card
from bmref.own.report import Change, Report
from bmref.own.rows import Faults, Refused, Values, card_faults, described, misfits, read_row
from bmref.own.sheets import Row, Sheet
from bmref.store.reference import Reference

MAX_HINTS = 50  # looking for a near name is slow


class Import:
    """`built_in` is the reference without any card of the user's."""

    def __init__(self, built_in: Reference, own: OwnCards) -> None:
        self.cards = Collection(built_in, own)
        self.seen: dict[str, tuple[str | None, Values]] = {}  # by card: its first row, and all that its rows gave
        self.matches: list[tuple[Row, Values, str]] = []  # each row that was taken, its values, and its card
        self.changes: dict[str, Change] = {}
        self.warnings: list[str] = []
        self.hints = 0

    def take(self, sheet: Sheet) -> tuple[OwnCards, Report]:
        errors, skipped, old_sets = list(sheet.errors), 0, set(self.cards.sets)
        # A file's code for a home-made set may belong to another set here.
        codes = {s.code: self._set(s.name, s.code) for s in sheet.sets}
        for row in sheet.rows:
            values, faults = read_row(row)
            if not faults and values.keys() <= {"set", "kind"}:
                skipped += 1
                continue
            if values.get("set") in codes:
                values["set"] = codes[values["set"]]
            try:
                faults += self._row(row, values, sound=not faults)
            except Refused as refused:
                if refused.column not in dict(faults):
                    faults.append((refused.column, refused.mend))
            errors += described(row, faults)
        for row, values, id in self.matches:
            errors += described(row, self._recheck(values, id))
        if errors:
            raise BadRows(errors)
        own, changes = self.cards.as_store(), self.changes.values()
        overfull = [
            f"{card_set.name} now has {count(copies, f'{kind} card')}, but its box has {most}."
            for card_set, kind, copies, most in self.cards.overfull(self.changes)
        ]
        return own, Report(
            added=tuple(change for change in changes if change.action == "add"),
            changed=tuple(change for change in changes if change.action == "change"),
            unchanged=len(self.seen) - len(changes),
            skipped=skipped,
            new_sets=tuple(s for s in own.sets if s.code not in old_sets),
            warnings=(*sheet.warnings, *self.warnings, *overfull),
        )

    def _row(self, row: Row, values: Values, *, sound: bool) -> Faults:
        """A row that is not `sound` is only checked for more faults."""
        cards = self.cards
        id = card_meant(cards, values, self.seen)
        if id:
            check_same_card(cards, id, values)
        else:
            self._check_whole(values)
        faults = misfits(values, values.get("kind") or cards.value(id or "", "kind"))
        if faults or not sound:
            return faults
        if "set" in values:
            values["set"] = self._set(values["set"])
        if not id:
            self._warn_of_twin(values)
        given = self._given(id, values)
        id = id or values.get("id") or cards.new_id(values)
        if is_stand_in(given.get("name", "")):
            self.warnings.append(f'To the oracle, "{given["name"]}" is a stand-in. Give it this card as {id}.')
        self._apply(id, given, row)
        self.matches.append((row, values, id))
        return card_faults({column: cards.value(id, column) for column in ("explorer", "treasure", "aliases")})

    def _given(self, id: str | None, values: Values) -> Values:
        """What a row enters. Only a row with the card's id renames it."""
        given = {column: value for column, value in values.items() if column != "id"}
        if id is None or self.cards.with_id(values.get("id", "")):
            return given
        given.pop("name", None)
        # The alias that found the card stays, and a number that it lacked becomes one.
        aliases, number = self.cards.value(id, "aliases"), values.get("id")
        used = {name_key(values[column]) for column in ("name", "id") if column in values}
        kept = [alias for alias in aliases if name_key(alias) in used]
        if number and id not in self.cards.with_name(number):
            kept.append(number)
        aliases = given.get("aliases", aliases)
        if kept := [name for name in kept if name_key(name) not in map(name_key, aliases)]:
            given["aliases"] = (*aliases, *kept)
        return given

    def _recheck(self, values: Values, id: str) -> Faults:
        """A row must mean the same card once the whole sheet is in, or importing it again would change something."""
        try:
            meant = card_meant(self.cards, values, ())
        except Refused as refused:
            return [(refused.column, refused.mend)]
        lost_number = "aliases" in self._given(id, values).keys() - values.keys()
        if meant != id or lost_number:
            return [("name", f"It means {id}, but another row takes that name or number away. Give its id.")]
        return []

    def _check_whole(self, values: Values) -> None:
        if missing := [column for column in ("name", "set", "kind") if column not in values]:
            self.hints += 1
            names = [card.name for card in self.cards.built_in.values()] if self.hints <= MAX_HINTS else []
            known = did_you_mean(values.get("name", ""), names, 0.8)
            column = "id" if "id" in values and "name" in missing else missing[0]
            raise Refused(column, f"No card matches this row, and a new card needs {listing(missing)}.{known}")

    def _warn_of_twin(self, values: Values) -> None:
        """A new card beside one of its name, in its set, is most likely a slip."""
        for twin in self.cards.with_name(values["name"]):
            if self.cards.value(twin, "set") == values["set"]:
                self.warnings.append(
                    f'"{values["name"]}" becomes a second card beside {self.cards.value(twin, "name")} ({twin}), '
                    "and a look-up finds both. If they are one card, give the row that id."
                )
                return

    def _set(self, name: str, wanted_code: str = "") -> str:
        """The code of the set of this name. A new name makes a home-made set."""
        if code := self.cards.set_code(name):
            return code
        published = (n for s in self.cards.sets.values() if s.category != "home-made" for n in s.names)
        if near := did_you_mean(name, published, 0.8):
            self.warnings.append(f'"{name}" becomes a home-made set.{near} If so, `bmref forget` its cards.')
        return self.cards.new_set(name, wanted_code)

    def _apply(self, id: str, values: Values, row: Row) -> None:
        place, earlier = self.seen.get(id, (row.place, {}))
        if clash := next((column for column in values if earlier.get(column, values[column]) != values[column]), None):
            raise Refused(clash, f"The same card has another value in {place}. Keep one of the rows.")
        values = earlier | values
        self.seen[id] = (place, values)
        so_far = self.changes.get(id) or Change("change" if self.cards.with_id(id) else "add", id, "", {})
        if fields := self.cards.amend(id, values):
            self.changes[id] = Change(so_far.action, id, self.cards.value(id, "name"), so_far.fields | fields)
