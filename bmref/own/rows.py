"""One row's values, and what is wrong with them."""

from collections.abc import Iterable, Iterator

from bmref.core.cards.ability import TREASURES
from bmref.core.cards.card import MAX_ICONS, Kind
from bmref.core.cards.fields import COLUMNS
from bmref.core.own.entering import Faults, card_faults, fits
from bmref.core.own.my_cards import Values
from bmref.own.cells import TICKS, Unreadable, icon_count, read_cell, says_nothing, write_cell
from bmref.own.headings import ICON_COUNTS, MORE_TREASURE, STAT, STAT_OF, SUBTYPE, TYPE
from bmref.own.sheets import Row
from bmref.own.type_line import RANK_OF, is_type_line, read_type_line

_TYPE_COLUMNS = ("kind", "room_type", TYPE, SUBTYPE)


class Refused(Exception):
    """A fault that stops a row from being read further."""

    def __init__(self, column: str, mend: str) -> None:
        self.column, self.mend = column, mend


class RowReader:
    """Reads a row's cells into `values` and `faults`. `kind` is the card's, for a row that does not give it."""

    def __init__(self, row: Row, kind: Kind | None = None) -> None:
        self.row = row
        self.values: Values = {}
        self.faults: Faults = []
        self.treasure_class: tuple[str, ...] | None = None  # where only a type, such as Mage Hero, gives its treasure
        self.cells = {column: text for column, text in row.cells.items() if text}
        self._read_types()
        self.kind: Kind | None = self.values.get("kind", kind)
        self._read_icon_counts()
        for column in COLUMNS:
            if column in self.cells and not self._is_filler(column):
                self._read(column, self.cells[column])
        self._read_more_treasure()
        self._read_stat()
        if "treasure" in self.values or not fits("treasure", self.kind or "room"):
            self.treasure_class = None
        elif self.treasure_class:
            self.values["treasure"] = self.treasure_class
        self.faults += card_faults(self.values)

    def _read(self, column: str, text: str, source: str | None = None) -> None:
        try:
            if (value := read_cell(column, text)) is not None:
                self._give(column, value, source or column)
        except Unreadable as error:
            self.faults.append((source or column, str(error)))

    def _give(self, column: str, value: object, source: str) -> None:
        if (other := self.values.setdefault(column, value)) != value:
            said = write_cell(column, other)
            self.faults.append((source, f"Another cell of this row gives {said} as its {column}. Mend one of them."))

    def _is_filler(self, column: str) -> bool:
        """Some lists write 0 where a card has no such value."""
        return self.cells[column] == "0" and self.kind is not None and not fits(column, self.kind)

    def _read_types(self) -> None:
        said: Values = {}
        for column in _TYPE_COLUMNS:
            text = self.cells.get(column, "")
            if column == "room_type" and not (" " in text and is_type_line(text)):
                continue  # a plain room type is read as any other cell
            self.cells.pop(column, None)
            try:
                line = {} if says_nothing(text) else read_type_line(text)
            except Unreadable as error:
                # Where a room has its type, a boss has an epithet.
                if column != SUBTYPE or self.values.get("kind") == "room":
                    self.faults.append((column, str(error)))
                continue
            said |= line
            for given, value in line.items():
                if given in COLUMNS and column not in dict(self.faults):
                    self._give(given, value, column)
        section = read_type_line(self.row.section) if self.row.section else {}
        if not self.faults and self.values.get("kind") in (None, section.get("kind")):
            for given in section.keys() & COLUMNS.keys() - self.cells.keys():
                self.values.setdefault(given, section[given])
            said = {"ordinary": section.get("ordinary")} | said
        if said.get("ordinary") and (rank := RANK_OF.get(self.values.get("kind", ""))):
            self._give(rank, False, rank)
        self.treasure_class = said.get("class")

    def _read_icon_counts(self) -> None:
        """A column for each treasure. Beside them, a number or a tick under Explorer counts icons too."""
        if not any(treasure in self.row.cells for treasure in ICON_COUNTS):
            return
        explorer = self.cells.get("explorer", "").lower()
        counts_explorer = (explorer[:1].isdigit() or explorer in TICKS) and fits("treasure", self.kind or "room")
        counted = [name for name in (TREASURES if counts_explorer else ICON_COUNTS) if name in self.cells]
        icons: list[str] = []
        given = False
        for treasure in counted:
            text = self.cells.pop(treasure)
            given = given or not says_nothing(text)
            try:
                icons += [treasure] * icon_count(text)
            except Unreadable as error:
                self.faults.append((treasure, str(error)))
        if len(icons) > MAX_ICONS:
            self.faults.append((counted[0], f"A card may have {MAX_ICONS} icons in all."))
        elif icons and not fits("treasure", self.kind or "room"):
            self.faults.append((icons[0], f"A {self.kind} has no treasure. Empty the cell, or change the kind."))
        # A list may count the icons of rooms alone, so only a room's zeros mean that it has none.
        elif icons or (given and self.kind == "room"):
            self._give("treasure", tuple(icons), icons[0] if icons else counted[0])

    def _read_more_treasure(self) -> None:
        """Treasure 1, Treasure 2 and so on add up."""
        for column in filter(self.cells.__contains__, MORE_TREASURE):
            so_far = self.values.pop("treasure", None)
            self._read("treasure", self.cells[column], column)
            if so_far is not None:
                self.values["treasure"] = tuple(sorted(so_far + self.values.get("treasure", ()), key=TREASURES.index))

    def _read_stat(self) -> None:
        text = self.cells.get(STAT, "")
        if self.kind in STAT_OF:
            self._read(STAT_OF[self.kind], text, STAT)
        elif self.kind and not says_nothing(text) and text != "0":
            self.faults.append((STAT, f"A {self.kind} has no such value. Empty the cell, or change the kind."))


def _type_texts(row: Row) -> list[str]:
    return [row.section, *(row.cells.get(column, "") for column in _TYPE_COLUMNS)]


def marked_ranks(rows: Iterable[Row]) -> set[str]:
    """Which of "advanced" and "epic" a list says in its type lines or sections, and so leaves out on purpose."""
    texts = {text for row in rows for text in _type_texts(row)}
    return {rank for text in filter(is_type_line, texts) for rank in RANK_OF.values() if rank in read_type_line(text)}


def implied_ordinary(row: Row, kind: Kind, marked: set[str]) -> str | None:
    """The rank that a row denies by silence: "Trap Room" is a whole type line, and so is "Hero" beside "Epic Hero"."""
    rank = RANK_OF.get(kind)
    if rank is None or rank in row.cells:
        return None
    lines = list(filter(is_type_line, _type_texts(row)))
    whole = any(" " in line and "room_type" in read_type_line(line) for line in lines if line != row.section)
    return rank if whole or (lines and rank in marked) else None


def misfits(values: Values, kind: Kind) -> Faults:
    """Values that this kind of card does not have. A "no" or a 0 there is only a filled-down cell."""
    wrong = {column: values.pop(column) for column in list(values) if not fits(column, kind)}
    return [
        (column, f"A {kind} has no {column}. Empty the cell, or change the kind.") for column, v in wrong.items() if v
    ]


def described(row: Row, faults: Faults) -> Iterator[str]:
    """Each fault with its row, column, value and mend."""
    for column, mend in faults:
        column = _source(row, column)
        text = row.cells.get(column, "").strip()
        shown = f'"{text[:40]}{"…" * (len(text) > 40)}"' if text else "(empty)"
        yield f"{row.where(column)}: {shown}. {mend}"


def _source(row: Row, column: str) -> str:
    """The column whose cell gave a value, where a fan's list has another in its place."""
    if column in row.cells:
        return column
    if column in STAT_OF.values() and STAT in row.cells:
        return STAT
    if column in ("kind", "room_type", *RANK_OF.values()) and TYPE in row.cells:
        return TYPE
    return column
