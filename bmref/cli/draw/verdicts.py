"""What the `can` commands and `setup` ruled: the verdict, the board or the turn, and the reasons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bmref.cli.draw.dungeon import Mark, dungeon
from bmref.cli.draw.ruler import Ruler
from bmref.cli.screen import Screen
from bmref.core.table.moves import At
from bmref.core.verdicts.verdict import BoardVerdict, Place, Reason, Verdict
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.play.game.setup import Setup
    from bmref.core.play.uses.timing import Timing, WindowVerdict

_BEST_FIRST = ("yes", "unclear", "no")


def mark(verdict: str, lean: str | None) -> Mark:
    return (f"{lean or ''}?" if verdict == "unclear" else verdict.upper()), verdict


def plain(screen: Screen, verdict: Verdict, library: Library) -> None:
    ruler = Ruler(screen, verdict, library)
    ruler.reasons(verdict.reasons)
    ruler.close()


def board(screen: Screen, verdict: BoardVerdict, library: Library) -> None:
    ruler = Ruler(screen, verdict, library)
    _board(ruler, verdict)
    ruler.close()


def _board(ruler: Ruler, verdict: BoardVerdict) -> None:
    marks: dict[At, Mark] = {place.at: mark(place.verdict, place.lean) for place in verdict.slots or ()}
    if verdict.at:
        marks[verdict.at] = mark(verdict.verdict, verdict.lean)
    if verdict.board is not None:
        dungeon(ruler.screen, verdict.board, marks)
    if verdict.slots:
        _places(ruler, verdict.slots)
    else:
        ruler.reasons(verdict.reasons)


def _places(ruler: Ruler, places: Sequence[Place]) -> None:
    """Each reason is told once, after the places that it holds for. The allowed places come first."""
    holds_for: dict[tuple[str, Reason], list[At]] = {}
    for place in sorted(places, key=lambda place: _BEST_FIRST.index(place.verdict)):
        for reason in ruler.deciding(place.reasons):
            holds_for.setdefault((place.verdict, reason), []).append(place.at)
    last = ""
    for (verdict, reason), slots in holds_for.items():
        lead = f"{verdict.capitalize()}, {_named(slots)}: "
        ruler.screen.say(ruler.worded(reason), lead=" " * len(lead) if lead == last else lead, lead_style=verdict)
        last = lead


def _named(places: Sequence[At]) -> str:
    if len(places) > 1:
        return f"slots {', '.join(sorted(map(str, places)))}"
    return "new slot" if places[0] == "new" else f"slot {places[0]}"


def chart(screen: Screen, timing: "Timing", library: Library) -> None:
    """For a question that names no phase: the verdict at each moment of the turn."""
    ruler = Ruler(screen, timing, library)
    if screen.why:
        rows = [(m.name, mark(m.verdict, m.lean)[0], ruler.number(m.rule)) for m in timing.moments]
        screen.table(("Moment", "", "Rule"), rows, ["yes" if m.verdict == "yes" else "" for m in timing.moments])
    elif len({(moment.verdict, moment.lean) for moment in timing.moments}) > 1:
        _short_chart(ruler, timing.moments)
    if len({moment.verdict for moment in timing.moments} & {"unclear", timing.verdict}) > 1:
        screen.say("? is unclear: ask with that --phase or --step to see why.", "dim")
    _board(ruler, timing)
    ruler.close()


def _short_chart(ruler: Ruler, moments: Sequence["WindowVerdict"]) -> None:
    """The moments with one verdict share an entry. The Adventure phase is one moment if its steps agree."""
    steps_agree = len({(moment.verdict, moment.lean) for moment in moments if moment.step}) == 1
    alike: dict[Mark, list[str]] = {}
    for moment in sorted(moments, key=lambda moment: _BEST_FIRST.index(moment.verdict)):
        names = alike.setdefault(mark(moment.verdict, moment.lean), [])
        if moment.verdict == "yes":
            names.append(f"{moment.name} (rule {ruler.number(moment.rule)})")
        else:
            names.append("Adventure" if moment.step and steps_agree else moment.name)
    for (text, verdict), names in alike.items():
        for line in names if verdict == "yes" else [" · ".join(dict.fromkeys(names))]:
            ruler.screen.say(line, lead=f"  {text:<5}", lead_style=verdict)


def setup(screen: Screen, setup: "Setup", library: Library) -> None:
    ruler = Ruler(screen, setup, library)
    if setup.verdict != "yes" or screen.why:
        ruler.reasons(setup.reasons)
    for n, step in enumerate(setup.steps, 1):
        screen.say(f"{step.text} (rule {ruler.number(step.rule)})", lead=f"{n:>2}. ", lead_style="bold")
    ruler.close()
