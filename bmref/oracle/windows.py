"""The open and closed moments of a turn, for Spells and activated abilities."""

from collections.abc import Callable, Iterable, Iterator

from bmref.model import Value, extend
from bmref.model.ability import OPEN_PHASES, OpenPhase
from bmref.model.words import listing
from bmref.oracle.table import Phase, Step, Turn
from bmref.oracle.verdict import Answer, BoardVerdict, Finding, Verdict, best, unique


class Window(Value, frozen=True):
    phase: Phase
    step: Step | None
    name: str
    during: str
    rule: str
    open: bool


WINDOWS = (
    Window("setup", None, "Setup", "during setup", "setup-no-spells", False),
    Window("beginning", None, "Beginning of Turn", "in the Beginning of Turn", "window-beginning", False),
    Window("build", None, "Build, until the reveal", "in the Build phase, before the reveal", "window-build", True),
    Window("reveal", None, "The reveal", "during the reveal and its effects", "window-reveal", False),
    Window("bait", None, "Bait", "in the Bait phase", "window-bait", False),
    Window("adventure", "before-entry", "Adventure: before a Hero goes in", "before a Hero enters a dungeon",
           "window-before-entry", True),
    Window("adventure", "entering", "Adventure: it enters a room", "between a Hero's entering a room and the damage",
           "window-room-entry", False),
    Window("adventure", "after-damage", "Adventure: after the damage", "after a room's damage, before the Hero leaves",
           "window-after-damage", True),
    Window("adventure", "between-rooms", "Adventure: between rooms", "before a Hero moves into the next room",
           "window-between-rooms", True),
    Window("adventure", "scoring", "Adventure: scoring the Hero", "while a Hero is scored", "window-scoring", False),
    Window("end", None, "End of Turn", "in the End of Turn", "window-end", False),
)  # fmt: skip


class Moment(Value, frozen=True):
    phase: Phase
    step: Step | None
    name: str
    rule: str
    verdict: Answer
    lean: str | None


class Timing(BoardVerdict, frozen=True):
    """`phases` and `moments` tell of the whole turn, whichever phase was asked about."""

    phases: tuple[OpenPhase, ...] = ()
    moments: tuple[Moment, ...] = ()


def is_open(window: Window) -> Finding:
    if window.open:
        return Finding("yes", window.rule, f"Spells and activated abilities may be used {window.during}.")
    return Finding("no", window.rule, f"No Spell or activated ability may be used {window.during}.")


def asked_windows(turn: Turn) -> list[Window]:
    """A step, or a closed phase, is one window. Otherwise any open one will do."""
    within = [w for w in WINDOWS if turn.phase in (None, w.phase) and turn.step in (None, w.step)]
    return [window for window in within if window.open] or within


def timed(judge: Callable[[Window], Verdict], turn: Turn) -> Timing:
    verdicts = {window: judge(window) for window in WINDOWS}
    overall = best([verdicts[window] for window in asked_windows(turn)])
    phases = tuple(p for p in OPEN_PHASES if any(w.phase == p and v.verdict == "yes" for w, v in verdicts.items()))
    headline = f"Yes, {in_phases(phases)}" if overall.verdict == "yes" and not turn.phase else overall.headline
    moments = tuple(Moment(w.phase, w.step, w.name, w.rule, v.verdict, v.lean) for w, v in verdicts.items())
    return extend(overall, Timing, headline=headline, phases=phases, moments=moments)


def in_phases(phases: Iterable[OpenPhase]) -> str:
    return f"in the {listing(map(str.capitalize, unique(phases)), 'or')} phase"


def late_boost(window: Window, turn: Turn, classic: bool) -> Iterator[Finding]:
    """For an effect on a room's damage, asked about just after that damage."""
    if window.step == turn.step == "after-damage" and classic:
        text = "The room has dealt its damage. Before 2023, changing it now is best ruled too late for this Hero."
        yield Finding("warning", "adventure-damage", text, dispute="boost-after-damage")
