"""Works out what some rows change in the user's store, or every reason why they cannot be taken."""

from collections import defaultdict

from msgspec.structs import replace

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Kind, collector_number
from bmref.core.cards.fields import COLUMNS, EFFECTS, VARIABLE
from bmref.core.cards.stand_in import is_stand_in
from bmref.core.errors import BadRows
from bmref.core.own.entering import Faults, card_faults
from bmref.core.own.ids import made_up_code, made_up_id, new_id
from bmref.core.own.my_cards import IDENTITY, OwnCards, Values
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher
from bmref.core.words import count, did_you_mean, listing, name_key
from bmref.own.cells import says_nothing
from bmref.own.collection import Collection
from bmref.own.headings import STAT, TYPE
from bmref.own.matching import (
    by_bare_number,
    card_meant,
    check_same_card,
    count_the_rows,
    is_another_card,
    is_class_title,
    set_in_id,
)
from bmref.own.prose import with_prose_as_wording
from bmref.own.report import Change, Reading, Report, reading
from bmref.own.rows import Refused, RowReader, described, implied_ordinary, marked_ranks, misfits
from bmref.own.sheets import Row, Sheet
from bmref.store.reference import Reference

MAX_HINTS = 50  # looking for a near name is slow


class Importer:
    """`built_in` is the reference without any card of the user's."""

    def __init__(self, built_in: Reference, own: OwnCards) -> None:
        self.cards = Collection(built_in, own)
        self.teacher = Teacher(built_in.phrases, built_in.cards)
        self.readings: dict[tuple[str, str], Reading] = {}  # by card and column
        self.seen: dict[str, tuple[str | None, Values]] = {}  # by card: its first row, and all that its rows gave
        self.matches: list[tuple[Row, Values, str]] = []  # each row that was taken, its values, and its card
        self.changes: dict[str, Change] = {}
        self.warnings: list[str] = []
        self.hints = 0
        self.published_sets = [name for card_set in built_in.sets for name in card_set.names]
        self.ids_count_rows = False
        self.marked_ranks: set[str] = set()
        self.ids_by_title: dict[str, set[str]] = defaultdict(set)

    def take(self, sheet: Sheet, default_set: str | None = None) -> tuple[OwnCards, Report]:
        """`default_set` is for the rows that name no set."""
        sheet = with_prose_as_wording(sheet, self.teacher)
        errors, skipped, old_sets = list(sheet.errors), 0, set(self.cards.sets)
        # A file's code for a home-made set may belong to another set here.
        codes = {s.code: self._set(s.name, s.code) for s in sheet.sets}
        self.marked_ranks = marked_ranks(sheet.rows)
        readers = [RowReader(row) for row in sheet.rows]
        for values in (reader.values for reader in readers):
            if "id" in values and "name" in values:
                self.ids_by_title[values["name"].casefold()].add(values["id"])
        self.ids_count_rows = not sheet.is_bmrefs and count_the_rows([reader.values for reader in readers])
        for reader in readers:
            values = reader.values
            if not reader.faults and _is_unfilled(reader):
                skipped += 1
                continue
            if values.get("set") in codes:
                values["set"] = codes[values["set"]]
            if default_set:
                values.setdefault("set", default_set)
            try:
                self._row(reader)
            except Refused as refused:
                if refused.column not in dict(reader.faults):
                    reader.faults.append((refused.column, refused.mend))
            errors += described(reader.row, reader.faults)
        for row, values, id in self.matches:
            errors += described(row, self._recheck(values, id))
            self._warn_of_kept(row, id)
        if errors:
            raise BadRows(errors, sheet.note_on_accents)
        own, changes = self.cards.as_store(), self.changes.values()
        overfull = [
            f"{card_set.name} now has {count(copies, f'{kind} card')}, but its box has {most}."
            for card_set, kind, copies, most in self.cards.overfull(self.changes)
        ]
        warnings = (sheet.note_on_accents, *sheet.warnings, *self.warnings, *overfull)
        return own, Report(
            added=tuple(change for change in changes if change.action == "add"),
            changed=tuple(change for change in changes if change.action == "change"),
            unchanged=len(self.seen) - len(changes),
            skipped=skipped,
            effects=tuple(self.readings.values()),
            new_sets=tuple(s for s in own.sets if s.code not in old_sets),
            warnings=tuple(dict.fromkeys(filter(None, warnings))),
        )

    def _row(self, reader: RowReader) -> None:
        """Take a row, or add to its faults. One that already has some is only checked for more."""
        cards, row, values, faults = self.cards, reader.row, reader.values, reader.faults
        self._drop_false_id(values)
        id = card_meant(cards, values, self.seen) or (None if row.place else self._renumbered(values))
        if id:
            self._fit_to_card(reader, id)
            check_same_card(cards, id, values)
        else:
            if "set" not in values and (code := set_in_id(cards, values.get("id", ""))):
                values["set"] = code
            self._check_whole(row, values, faults)
        kind = values.get("kind") or cards.value(id or "", "kind")
        faults += misfits(values, kind) if kind else []
        abilities = self._read_effects(values, kind, faults) if kind else {}
        if faults:
            return
        # A list that is silent on Advanced or Epic never takes it from a built-in card.
        rank = implied_ordinary(row, kind, self.marked_ranks)
        if rank and not getattr(cards.built_in.get(id or ""), rank, None):
            values.setdefault(rank, False)
        if "set" in values:
            values["set"] = self._set(values["set"])
        if not id:
            self._warn_of_twin(values)
        given = self._given(id, values)
        id = id or values.get("id") or new_id(values["set"], values["name"], cards.with_id)
        if is_stand_in(given.get("name", "")):
            self.warnings.append(f'To the oracle, "{given["name"]}" is a stand-in. Give it this card as {id}.')
        self._apply(id, given, row)
        for column, taught in abilities.items():
            self.readings[id, column] = reading(id, cards.value(id, "name"), column, values[column], taught)
        self.matches.append((row, values, id))
        faults += card_faults({column: cards.value(id, column) for column in ("explorer", "treasure", "aliases")})

    def _drop_false_id(self, values: Values) -> None:
        """A list's own numbering must not lead a row to another list's card, nor pass for collector numbers."""
        if "id" not in values or "name" not in values:
            return
        if numbered := by_bare_number(self.cards, values):
            values["id"] = numbered
            return
        holder = self.cards.with_id(values["id"])
        if holder and is_another_card(self.cards, holder, values):
            if not self.ids_count_rows:
                self.warnings.append(
                    f"{values['id']} is the id of {self.cards.value(holder, 'name')}, which stays as it is. "
                    f'"{values["name"]}" is taken to be another card. To rename one, give only its id and the new name.'
                )
            if code := set_in_id(self.cards, holder):
                values.setdefault("set", code)
        elif holder or not self.ids_count_rows:
            return
        if self.ids_count_rows:
            self.warnings.append("The ids only count the rows, and were ignored. Write a collector number as VOV012.")
        number = values.pop("id")
        # Heroes that share a title are told apart by their numbers alone.
        if len(self.ids_by_title[values["name"].casefold()]) > 1:
            values["id"] = f"{made_up_id(made_up_code(values.get('set', '')), values['name'])}-{number}"

    def _renumbered(self, values: Values) -> str | None:
        """`add` with a new id and no kind corrects the number of the user's card of that name."""
        cards, number = self.cards, values.get("id")
        own = [id for id in cards.with_name(values.get("name", "")) if cards.is_entered(id, "kind")]
        if not number or "kind" in values or len(own) != 1:
            return None
        cards.renumber(own[0], number)
        values["name"] = cards.value(number, "name")  # as typed, it only found the card
        self.changes[number] = Change("change", number, values["name"], {"id": (own[0], number)})
        return str(number)

    def _read_effects(self, values: Values, kind: Kind, faults: Faults) -> dict[str, tuple[Ability, ...]]:
        abilities = {}
        for column in filter(values.__contains__, EFFECTS):
            try:
                abilities[column] = self.teacher.read(values[column], column, kind)
            except NotTaught as error:
                faults.append((column, str(error)))
        return abilities

    def _fit_to_card(self, reader: RowReader, id: str) -> None:
        """What a row means once its card is known."""
        cards, values = self.cards, reader.values
        kind = cards.value(id, "kind")
        if values.get("kind") != kind:
            # The row gave no kind, or only its section did, which may hold others too: minibosses under Bosses.
            again = RowReader(replace(reader.row, section=""), kind)
            reader.faults[:] = again.faults
            again.values.pop("id", None)
            for column in values.keys() - {"set", "id", "name"}:
                del values[column]
            values |= again.values | values
        if id not in cards.built_in:
            return
        card = cards.built_in[id]
        # A Fighter Room may have two fighter icons.
        if reader.treasure_class and set(reader.treasure_class) <= set(card.treasure or ()):
            values.pop("treasure", None)
        # Beside a printed number, a star only says that the ability changes it.
        if values.get("damage") == VARIABLE and card.damage is not None:
            del values["damage"]
        name = values.get("name", "")
        # A spreadsheet curls an apostrophe as it is typed, which is no new name.
        if name.replace("’", "'") == card.name:
            values["name"] = card.name
        if card.kind == "hero" and "id" in values and id not in cards.with_name(name):
            shared = len(self.ids_by_title.get(name.casefold(), ())) > 1
            if shared or is_class_title(name) or id in cards.with_short_name(name):
                del values["name"]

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
        aliases = given.get("aliases", aliases)
        code = self.cards.value(id, "set")
        printed = collector_number(code, number or "")
        latest = collector_number(code, *reversed(self.cards.value(id, "aliases")))
        if number and (id not in self.cards.with_name(number) or printed not in (None, latest)):
            kept = [alias for alias in kept if name_key(alias) != name_key(number)] + [number]
            if printed:
                aliases = tuple(alias for alias in aliases if not collector_number(code, alias))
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

    def _warn_of_kept(self, row: Row, id: str) -> None:
        """An empty cell takes nothing away. An effect that stays unseen would go on deciding rulings."""
        for column in filter(row.cells.__contains__, EFFECTS if row.place else COLUMNS):
            emptied = says_nothing(row.cells[column]) and column not in self.seen[id][1]
            if emptied and column not in IDENTITY and self.cards.is_entered(id, column):
                self.warnings.append(
                    f"{self.cards.value(id, 'name')} keeps the {column} that you gave it before. "
                    f"To clear it: `bmref forget {id} --only {column}`"
                )

    def _check_whole(self, row: Row, values: Values, faults: Faults) -> None:
        unreadable = {"kind" if column == TYPE else column for column, _ in faults}
        if missing := [column for column in ("name", "set", "kind") if column not in values.keys() | unreadable]:
            self.hints += 1
            names = self.cards.all_names() if self.hints <= MAX_HINTS else []
            known = did_you_mean(values.get("name", ""), names, 0.8)
            column = "id" if "id" in values and "name" in missing else missing[0]
            if row.place and "set" in missing and "set" not in row.cells:
                known += " --set gives one set to the whole file."
            this = "this row" if row.place else "this name"
            raise Refused(column, f"No card matches {this}, and a new card needs {listing(missing)}.{known}")

    def _warn_of_twin(self, values: Values) -> None:
        """A new card beside one of its name, in its set, is most likely a slip. Heroes with ids may share a title."""
        if values["kind"] == "hero" and len(self.ids_by_title.get(values["name"].casefold(), ())) > 1:
            return
        for twin in self.cards.with_name(values["name"]):
            if self.cards.value(twin, "set") == values["set"]:
                self.warnings.append(
                    f'"{values["name"]}" becomes a second card beside {self.cards.value(twin, "name")} ({twin}), '
                    "and a look-up finds both. If they are one card, forget one of them."
                )
                return

    def _set(self, name: str, wanted_code: str = "") -> str:
        """The code of the set of this name. A new name makes a home-made set."""
        if code := self.cards.set_code(name):
            return code
        if near := did_you_mean(name, self.published_sets, 0.8):
            self.warnings.append(f'"{name}" becomes a home-made set.{near} If so, `bmref forget` its cards.')
        return self.cards.new_set(name, wanted_code)

    def _apply(self, id: str, values: Values, row: Row) -> None:
        place, earlier = self.seen.get(id, (row.place, {}))
        titled = self.cards.value(id, "kind") == "hero" and not row.cells.get("id")
        if clash := next((column for column in values if earlier.get(column, values[column]) != values[column]), None):
            mend = "If they are two Heroes with one title, give each its own id." if titled else "Keep one of the rows."
            raise Refused(clash, f"The same card has another value in {place}. {mend}")
        if id in self.seen and id not in self.cards.built_in and values.keys() >= earlier.keys() - {"name"}:
            mend = "give each its own id" if titled else "give their number under copies"
            self.warnings.append(f"The card of {row.place} is that of {place}. If you have several, {mend}.")
        values = earlier | values
        self.seen[id] = (place, values)
        so_far = self.changes.get(id) or Change("change" if self.cards.with_id(id) else "add", id, "", {})
        if fields := self.cards.amend(id, values):
            self.changes[id] = Change(so_far.action, id, self.cards.value(id, "name"), so_far.fields | fields)


def _is_unfilled(reader: RowReader) -> bool:
    """A template's row for a card that is still missing, or one with nothing under bmref's columns."""
    return reader.values.keys() <= {"set", "kind"} and not reader.row.cells.get(STAT)
