"""What each import changed, so that `forget --file` takes back that and no more."""

from collections.abc import Container, Iterable
from itertools import combinations

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.own.my_cards import Entry, OwnCards, same
from bmref.core.versioned import Versioned
from bmref.store.user_file import UserFile

MAX_IMPORTS = 100
Columns = dict[str, list[str]]  # by card
Versions = Container[str]  # the checksums that one sheet has had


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
    after: dict[str, Entry] = {}  # noqa: RUF012 (msgspec copies it)
    cards: tuple[str, ...] = ()  # all that the file had a row for

    def value_before(self, id: str, column: str) -> object:
        return getattr(self.before.get(id), column, None)

    def without(self, gone: Columns) -> "Import":
        left = {id: [c for c in columns if c not in gone.get(id, ())] for id, columns in self.columns.items()}
        columns = {id: kept for id, kept in left.items() if kept}
        before, after = ({id: e for id, e in entries.items() if id in columns} for entries in (self.before, self.after))
        return replace(self, columns=columns, before=before, after=after)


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
        was, now = ({entry.id: entry for entry in own.cards if entry.id in columns} for own in (before, after))
        latest = Import(origin, columns, was, now, tuple(given))
        repeated = before == after and self.imports and self.imports[-1].origin.is_same_file(origin)
        return replace(self, imports=(*self.imports, latest)[-MAX_IMPORTS:]) if columns and not repeated else self

    def versions(self, origin: Origin, ids: Iterable[str]) -> set[str]:
        """Of the sheet that now has these cards. One of the same name that shared no card with it was another list."""
        versions, held = set(), set(ids)
        for one in reversed(self.imports):
            if one.origin.checksum == origin.checksum or (one.origin.path == origin.path and held & {*one.cards}):
                versions.add(one.origin.checksum)
                held.update(one.cards)
        return versions

    def of(self, versions: Versions) -> list[Import]:
        return [one for one in self.imports if one.origin.checksum in versions]

    def without(self, gone: Columns, versions: Versions | None = None) -> "Imports":
        """These values are no longer that file's doing, or any file's."""
        left = [
            one.without(gone) if versions is None or one.origin.checksum in versions else one for one in self.imports
        ]
        return replace(self, imports=tuple(one for one in left if one.columns))

    def handed_on(self, versions: Versions) -> "Imports":
        """What this file set, and a later import set again, is left to that one to take back."""
        imports = list(self.imports)
        for n, m in combinations(range(len(imports)), 2):
            one, later = imports[n], imports[m]
            if one.origin.checksum in versions:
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

    def set_by(self, versions: Versions, own: OwnCards) -> dict[str, dict[str, object]]:
        """By card: each column that this sheet set and that still stands, with the user's value before it, if any."""
        entries = own.by_id()
        earlier: dict[str, dict[str, object]] = {}
        for one in self.of(versions):
            for id, columns in one.columns.items():
                stand = [c for c in columns if same(getattr(one.after.get(id), c, None), entries.get(id, {}).get(c))]
                earlier.setdefault(id, {}).update({column: one.value_before(id, column) for column in stand})
        return earlier


IMPORTS = UserFile("imports", "The record of your imports", Imports("bmref-imports", 1, ()))


def changed_columns(before: OwnCards, after: OwnCards) -> Columns:
    old, new = before.by_id(), after.by_id()
    changed = {}
    for id in old | new:
        was, now = old.get(id, {}), new.get(id, {})
        if was != now:
            changed[id] = [column for column in was | now if was.get(column) != now.get(column)]
    return changed
