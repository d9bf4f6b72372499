"""The open and closed moments of a turn, for Spells and activated abilities."""

from bmref.core import Value
from bmref.core.cards.effects import Happening
from bmref.core.table.game import Moment, Phase, Step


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
    Window("adventure", "entering", "Adventure: it enters a room", "as a Hero enters a room, before the damage",
           "window-room-entry", False),
    Window("adventure", "after-damage", "Adventure: after the damage", "after a room's damage, before the Hero leaves",
           "window-after-damage", True),
    Window("adventure", "between-rooms", "Adventure: between rooms", "before a Hero moves into the next room",
           "window-between-rooms", True),
    Window("adventure", "scoring", "Adventure: scoring the Hero", "while a Hero is scored", "window-scoring", False),
    Window("end", None, "End of Turn", "in the End of Turn", "window-end", False),
)  # fmt: skip

# The windows in which these events happen. Any other event happens in an open one.
TRIGGER_WINDOWS: dict[Happening, tuple[str, ...]] = {
    "built": ("window-reveal",),
    "level-up": ("window-reveal",),
    "hero-enters": ("window-room-entry",),
    "hero-dies": ("window-scoring",),
    "turn-begins": ("window-beginning",),
    "turn-ends": ("window-end",),
}


def window(phase: Phase, step: Step | None = None) -> Window:
    return next(found for found in WINDOWS if (found.phase, found.step) == (phase, step))


def asked_windows(moment: Moment) -> list[Window]:
    """A step, or a closed phase, is one window. Otherwise any open one will do."""
    within = [w for w in WINDOWS if moment.phase in (None, w.phase) and moment.step in (None, w.step)]
    return [found for found in within if found.open] or within
