"""Cards as a file: an export, or a template to fill in."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import msgspec

from bmref import paths
from bmref.api.cards import playing
from bmref.api.effects import effects
from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.own.my_cards import NO_CARDS
from bmref.core.questions.names import find_set
from bmref.core.questions.search import search as queries
from bmref.own import writing
from bmref.own.collection import number_clashes
from bmref.own.contribution import as_toml, contribution
from bmref.own.output import deliver, format_of, holds
from bmref.store.data import read_data
from bmref.store.database import with_library
from bmref.store.library import Library
from bmref.store.own_store import MY_CARDS
from bmref.store.reference import load_reference

File = str | PathLike[str]


class Export(Value, frozen=True):
    content: bytes
    cards: int
    warnings: tuple[str, ...] = ()


def export(
    query: str = "",
    *,
    format: str | None = None,
    out: File | None = None,
    sets: str | Sequence[str] | None = None,
    force: bool = False,
    credit: str | None = None,
) -> Export:
    """The cards of a query, or all cards, as a file's content. It is written to `out` unless there are none.

    `sets` names the sets in play, which `is:playing` keeps to. Only `force` replaces a file that exists.
    The format "data" gives the user's own cards as entries for data/cards, with `credit` as their source.
    """
    chosen = format_of(format, out)
    if credit is not None and chosen != "data":
        raise BadInput("--credit only goes with --format data.")

    def work(library: Library) -> Export:
        if query.strip():
            cards = list(queries.search(library, query, correct=False, playing=playing(library, sets)).cards)
        else:
            cards = library.cards()
        if chosen == "data":
            clashes = number_clashes(load_reference(paths.DATA, NO_CARDS).cards, MY_CARDS.read())
            if faults := [clashes[card.name] for card in cards if "id" in card.mine and card.name in clashes]:
                raise BadInput(" ".join(["Nothing was written.", *faults]))
            entries, warnings = contribution(read_data(paths.DATA), cards, credit, _data_file(out))
            return Export(as_toml(entries), len(entries), tuple(warnings))
        return Export(content(cards, library), len(cards))

    def content(cards: list[Card], library: Library) -> bytes:
        if chosen == "json":
            return writing.as_json(cards, library.sets)
        if chosen == "sqlite":
            from bmref.store.build import build_database

            own = MY_CARDS.read()
            return build_database(msgspec.structs.replace(load_reference(paths.DATA, own), cards=cards))
        return _sheet(writing.grid(cards, library.sets), chosen, out)

    exported = with_library(work)
    if out is not None and exported.cards:
        deliver(exported.content, Path(out), force=force)
    return exported


def _data_file(out: File | None) -> str:
    """Its name within data/. A file elsewhere gets one that nothing there has."""
    path = Path(out or "").resolve()
    return f"cards/{path.name}" if path.parent == (paths.DATA / "cards").resolve() else "cards/"


def template(set: str, *, out: File | None = None, overwrite: bool = False) -> bytes:
    """A sheet of a set's known cards, with a row for each one missing: CSV, or TSV or xlsx if `out` ends so."""

    def rows(library: Library) -> writing.Grid:
        card_set = find_set(library, set)
        return writing.template(card_set, library.cards("set_code = ?", [card_set.code]))

    if (chosen := format_of(None, out)) not in ("csv", "tsv", "xlsx"):
        raise BadInput(f"A template is a sheet, so end its name with .csv or .xlsx, not as {out}.")
    content = _sheet(with_library(rows), chosen, out)
    if out is not None:
        deliver(content, Path(out), force=overwrite or holds(Path(out), content))
    return content


def _sheet(rows: writing.Grid, format: str, out: File | None) -> bytes:
    if format == "xlsx":
        return writing.as_xlsx(rows, [(one.phrase, one.means, one.card) for one in effects().effects])
    return writing.as_csv(rows, mark=out is not None, delimiter="\t" if format == "tsv" else ",")
