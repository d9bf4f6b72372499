"""What each import changed, so that `forget --file` takes back that and no more."""

from itertools import combinations

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.own.my_cards import Entry, OwnCards
from bmref.core.versioned import Versioned
from bmref.store.user_file import UserFile

MAX_IMPORTS = 100
Columns = dict[str, list[str]]  # by card


class Origin(Value, frozen=True):
    """The file that a sheet was read from."""

    path: str
    checksum: str
    encoding: str | None  # of a text file

    def is_same_file(self, other: "Origin") -> bool:
        """It may have been moved, or edited."""
        return self.path == other.path or self.checksum == other.checksum


class Import(Value, frozen=True):
    origin: Origin
    columns: Columns  # those that it set, and that the user has not set or forgotten since
    before: dict[str, Entry]  # by card, where the user had given it values

    def value_before(self, id: str, column: str) -> object:
        return getattr(self.before.get(id), column, None)

    def without(self, gone: Columns) -> "Import":
        left = {id: [c for c in columns if c not in gone.get(id, ())] for id, columns in self.columns.items()}
        columns = {id: kept for id, kept in left.items() if kept}
        return Import(self.origin, columns, {id: entry for id, entry in self.before.items() if id in columns})


class Imports(Versioned, frozen=True):
    imports: tuple[Import, ...]  # the latest last

    def with_import(self, origin: Origin, before: OwnCards, after: OwnCards, given: Columns) -> "Imports":
        """A value that another file gave first becomes this one's too, so that forgetting that file leaves it."""
        columns = changed_columns(before, after)
        for one in self.imports:
            if one.origin.is_same_file(origin):
                continue
            for id in one.columns.keys() & given.keys():
                if shared := [column for column in one.columns[id] if column in given[id]]:
                    columns[id] = list(dict.fromkeys([*columns.get(id, ()), *shared]))
        latest = Import(origin, columns, {entry.id: entry for entry in before.cards if entry.id in columns})
        repeated = before == after and self.imports and self.imports[-1].origin.is_same_file(origin)
        return replace(self, imports=(*self.imports, latest)[-MAX_IMPORTS:]) if columns and not repeated else self

    def without(self, gone: Columns, origin: Origin | None = None) -> "Imports":
        """These values are no longer that file's doing, or any file's."""
        left = [one.without(gone) if origin is None or one.origin.is_same_file(origin) else one for one in self.imports]
        return replace(self, imports=tuple(one for one in left if one.columns))

    def handed_on(self, origin: Origin) -> "Imports":
        """What this file set, and a later import set again, is left to that one to take back."""
        imports = list(self.imports)
        for n, m in combinations(range(len(imports)), 2):
            one, later = imports[n], imports[m]
            if one.origin.is_same_file(origin):
                both = {
                    id: [c for c in one.columns[id] if c in later.columns[id]]
                    for id in one.columns.keys() & later.columns.keys()
                }
                before = {
                    id: replace(later.before.get(id, Entry(id)), **{c: one.value_before(id, c) for c in columns})
                    for id, columns in both.items()
                }
                imports[n], imports[m] = one.without(both), replace(later, before=later.before | before)
        return replace(self, imports=tuple(imports))

    def set_by(self, origin: Origin, id: str) -> dict[str, object]:
        """Each column of the card that this file set, with the user's value before it, if any."""
        ours = [one for one in self.imports if one.origin.is_same_file(origin)]
        return {column: one.value_before(id, column) for one in ours for column in one.columns.get(id, ())}


IMPORTS = UserFile("imports", "The record of your imports", Imports("bmref-imports", 1, ()))


def changed_columns(before: OwnCards, after: OwnCards) -> Columns:
    old, new = before.by_id(), after.by_id()
    changed = {}
    for id in old | new:
        was, now = old.get(id, {}), new.get(id, {})
        if was != now:
            changed[id] = [column for column in was | now if was.get(column) != now.get(column)]
    return changed
