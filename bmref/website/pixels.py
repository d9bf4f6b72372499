"""The project's own pictures: icons drawn in site/icons.toml, and a creature for each card."""

import re
import tomllib
import zlib
from functools import cache

from bmref import paths

# Half a creature: # is always drawn, a dot never, and ? by the card's id.
_CREATURE = (
    "??....",
    ".?..??",
    ".?####",
    "?#####",
    "?#..##",
    "?#####",
    "??####",
    "??#?.?",
    "?.####",
    "..??.?",
    ".??..?",
)


def _path(rows: list[str]) -> str:
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("#+", row))
    return "".join(f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for y, run in runs)


def icons() -> dict[str, str]:
    """SVG paths by name."""
    drawings = tomllib.loads((paths.SITE / "icons.toml").read_text("utf-8"))
    return {name: _path(drawing.split()) for name, drawing in drawings.items()}


@cache
def creature(id: str) -> str:
    """A mirrored figure that only tells one card from another. It is no likeness of the printed art."""
    seed = zlib.crc32(id.encode())
    bits = iter(f"{seed * 2654435761 % 2**32:032b}")
    halves = ["".join(".#"[int(next(bits))] if cell == "?" else cell for cell in row) for row in _CREATURE]
    return _path([half + half[-2::-1] for half in halves])
