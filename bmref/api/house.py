"""House rulings: how the players have agreed to settle the points that the sources leave to a judge."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from bmref.errors import BadInput
from bmref.model import Value
from bmref.model.rules import Dispute
from bmref.model.words import did_you_mean, listing, name_key, words
from bmref.store.database import with_library
from bmref.store.house_store import HOUSE, Answer
from bmref.store.library import Library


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
        advised = {d.id: d.house_default for d in _points(library) if d.house_default}
        if dispute is None:
            return advised | before
        point = _point(library, dispute)
        return before | {point: advised[point] if ruling is None else _answer(ruling)}

    return _changed(change)


def house_clear(dispute: str | None = None, *, all: bool = False) -> HouseSheet:
    """Open a point again, or all of them."""
    if all == (dispute is not None):
        raise BadInput("Name one point to open again, or give --all. `bmref house` lists them.")

    def change(library: Library, before: dict[str, Answer]) -> dict[str, Answer]:
        if dispute is None:
            return {}
        point = _point(library, dispute)
        return {id: ruling for id, ruling in before.items() if id != point}

    return _changed(change)


def read_rulings(library: Library, rulings: Mapping[str, str]) -> dict[str, Answer]:
    return {_point(library, dispute): _answer(ruling) for dispute, ruling in rulings.items()}


def _changed(change: Callable[[Library, dict[str, Answer]], dict[str, Answer]]) -> HouseSheet:
    def work(library: Library) -> HouseSheet:
        with HOUSE.locked():
            stored = HOUSE.read()
            before, after = stored.rulings, change(library, stored.rulings)
            if after != before:
                HOUSE.write(replace(stored, rulings=after))
        sheet = _sheet(library, after)
        return replace(sheet, changed=tuple(p.dispute for p in sheet.points if p.ruling != before.get(p.dispute)))

    return with_library(work)


def _points(library: Library) -> list[Dispute]:
    return [dispute for dispute in library.disputes() if dispute.house_question]


def _sheet(library: Library, rulings: Mapping[str, Answer]) -> HouseSheet:
    points = tuple(
        HousePoint(d.id, d.topic, d.house_question, d.house_default, rulings.get(d.id))
        for d in library.disputes()
        if d.house_question and d.house_default
    )
    return HouseSheet(tuple(p for p in points if p.ruling), tuple(p.dispute for p in points if not p.ruling), points)


def _point(library: Library, typed: str) -> str:
    named = next((d for d in library.disputes() if name_key(d.id) == name_key(typed)), None)
    if named is None:
        points = [dispute.id for dispute in _points(library)]
        holding = [point for point in points if words(typed) and set(words(typed)) <= set(words(point))]
        near = f" Did you mean {listing(holding, 'or')}?" if holding else did_you_mean(typed[:100], points)
        raise BadInput(f'"{typed}" is no disputed point.{near} `bmref house` lists them.')
    if not named.house_question:
        raise BadInput(
            f'The oracle never says "Judge\'s call" on {named.id}, so it takes no house ruling. '
            f"`bmref disputes {named.id}` says how it is settled."
        )
    return named.id


def _answer(typed: str) -> Answer:
    answers: dict[str, Answer] = {"yes": "yes", "y": "yes", "no": "no", "n": "no"}
    if answer := answers.get(str(typed).strip().lower()):
        return answer
    raise BadInput(f'A house ruling is yes or no, not "{typed}".')
