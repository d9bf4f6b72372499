"""House rulings."""

from bmref.api.house import HousePoint, HouseSheet
from bmref.cli.screen import Screen
from bmref.core.words import count, did_you_mean
from bmref.store.library import Library

_FEW = 3  # more changes than these are counted, and not listed


def sheet(screen: Screen, house: HouseSheet, library: Library) -> None:
    screen.say(_tally(house), "bold")
    for topic in dict.fromkeys(point.topic for point in house.points):
        screen.heading(topic, "name")
        for point in house.points:
            if point.topic == topic:
                _point(screen, point)
    screen.gap()
    for key in house.ignored:
        near = did_you_mean(key[:100], (point.dispute for point in house.points))
        screen.say(f'house.json has "{key}", which is no judge\'s call, and has no effect.{near}', "warn", "! ")
    if house.open:
        screen.say("Settle one point, or every open one as recommended:")
        screen.command(f"bmref house set {house.open[0]} yes")
        screen.command("bmref house set --recommended")
    screen.say("Recommendations are model-labelled. `bmref disputes NAME` gives both sides.", "dim")


def changes(screen: Screen, house: HouseSheet, library: Library) -> None:
    changed = [point for point in house.points if point.dispute in house.changed]
    if not house.changed:
        screen.say("It was so already; nothing changed.")
    elif len(changed) > _FEW:
        done = "Settled {} as recommended." if changed[0].ruling else "Opened {} again."
        screen.say(done.format(count(len(changed), "point")))
    else:
        for point in changed:
            _point(screen, point)
    screen.say(_tally(house), "dim")


def _tally(house: HouseSheet) -> str:
    return f"House rulings: {len(house.rulings)} settled, {len(house.open)} open."


def _point(screen: Screen, point: HousePoint) -> None:
    lead = f"  {point.ruling.upper() if point.ruling else 'open':<6}"
    screen.say(point.question, lead=lead, lead_style=point.ruling or "unclear")
    screen.say(f"{point.dispute} (recommended: {point.recommended})", "dim", " " * len(lead))
