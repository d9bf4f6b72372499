"""House rulings: how the players have agreed to settle the points that the sources leave to a judge."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.errors import BadInput
from bmref.core.own.house import merge_house
from bmref.core.questions.oracle.house import Answer, house_of, house_points, read_answer, read_point
from bmref.store.database import with_library
from bmref.store.house_store import HOUSE
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.own.report import Report


class HousePoint(Value, frozen=True):
    dispute: str
    topic: str
    question: str
    recommended: Answer
    ruling: Answer | None  # None while it is open


class HouseSheet(Value, frozen=True):
    rulings: tuple[HousePoint, ...]  # the points that are settled
    open: tuple[str, ...]  # the others, by dispute
    points: tuple[HousePoint, ...]  # all of them
    changed: tuple[str, ...] = ()  # the disputes that this call has set or cleared
    ignored: tuple[str, ...] = ()  # the keys of the file that name no point, and so have no effect


def house() -> HouseSheet:
    """Each point that can make the oracle say "Judge's call", with any house ruling on it."""
    return with_library(lambda library: _sheet(library, HOUSE.read().rulings))


def house_set(dispute: str | None = None, ruling: str | None = None, *, recommended: bool = False) -> HouseSheet:
    """Settle a point with "yes" or "no". `recommended` takes the recommended answer, on it or on every open point."""
    if recommended and ruling is not None:
        raise BadInput("Give yes or no, or else --recommended, but not both.")
    if not recommended and (dispute is None or ruling is None):
        example = dispute or "miniboss-on-deactivated"
        raise BadInput(f"Give a point and its answer, as in `bmref house set {example} no`, or --recommended.")

    def change(library: Library, before: dict[str, Answer]) -> dict[str, Answer]:
        advised = {d.id: d.house_default for d in house_points(library) if d.house_default}
        if dispute is None:
            return advised | before
        point = read_point(library, dispute)
        return before | {point: advised[point] if ruling is None else read_answer(ruling)}

    return _changed(change)


def house_clear(dispute: str | None = None, *, all: bool = False) -> HouseSheet:
    """Open a point again, or all of them."""
    if all == (dispute is not None):
        raise BadInput("Name one point to open again, or give --all. `bmref house` lists them.")

    def change(library: Library, before: dict[str, Answer]) -> dict[str, Answer]:
        if dispute is None:
            return {}
        point = dispute if dispute in before else read_point(library, dispute)
        return {id: ruling for id, ruling in before.items() if id != point}

    return _changed(change)


def import_rulings(content: bytes, file: str, dry_run: bool) -> "Report":
    """Lay the rulings of another house.json over these."""
    from bmref.own.report import Report, RulingChange

    theirs = HOUSE.parse(content)
    points = with_library(lambda library: house_of(library, theirs.rulings, file))
    taken = replace(theirs, rulings={id: point.ruling for id, point in points.items()})
    with nullcontext() if dry_run else HOUSE.locked():
        ours = HOUSE.read()
        changes = tuple(
            RulingChange(id, point.question, ours.rulings.get(id), point.ruling)
            for id, point in points.items()
            if ours.rulings.get(id) != point.ruling
        )
        if saved := bool(changes) and not dry_run:
            HOUSE.write(merge_house(ours, taken)[0])
    warnings = tuple(f'"{id}" is no judge\'s call, and was left out.' for id in theirs.rulings if id not in points)
    return Report(of="house", rulings=changes, unchanged=len(points) - len(changes), warnings=warnings, saved=saved)


def _changed(change: Callable[[Library, dict[str, Answer]], dict[str, Answer]]) -> HouseSheet:
    def work(library: Library) -> HouseSheet:
        with HOUSE.locked():
            stored = HOUSE.read()
            before, after = stored.rulings, change(library, stored.rulings)
            if after != before:
                HOUSE.write(replace(stored, rulings=after))
        sheet = _sheet(library, after)
        disputes = [*(point.dispute for point in sheet.points), *before]
        return replace(sheet, changed=tuple(id for id in dict.fromkeys(disputes) if before.get(id) != after.get(id)))

    return with_library(work)


def _sheet(library: Library, rulings: Mapping[str, Answer]) -> HouseSheet:
    points = tuple(
        HousePoint(d.id, d.topic, d.house_question, d.house_default, rulings.get(d.id))
        for d in library.disputes()
        if d.house_question and d.house_default
    )
    known = {point.dispute for point in points}
    settled, open = tuple(p for p in points if p.ruling), tuple(p.dispute for p in points if not p.ruling)
    return HouseSheet(settled, open, points, ignored=tuple(id for id in rulings if id not in known))
