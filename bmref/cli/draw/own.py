"""What an import adds and changes."""

from bmref import paths
from bmref.cli.screen import Screen, clip
from bmref.model.words import count, listing
from bmref.own.report import Reading, Report

SHOWN = 100


def report(screen: Screen, report: Report, *, dry_run: bool) -> None:
    for card_set in report.new_sets:
        screen.say(f"{card_set.name} ({card_set.code})", lead="new set ", lead_style="bold")
    changes = (*report.added, *report.changed, *report.forgotten)
    for change in changes[:SHOWN]:
        screen.say(f"{change.name} ({change.id})", lead=f"{change.action:<8}", lead_style="bold")
        for column, (before, after) in change.fields.items() if change.action != "add" else ():
            screen.say(f"{column}: {clip(before, 60) or '(empty)'} → {clip(after, 60) or '(empty)'}", lead=" " * 10)
    if len(changes) > SHOWN:
        screen.say(f"and {len(changes) - SHOWN} more; --json lists them all.", "dim")
    _effects(screen, report.effects)
    for warning in report.warnings[:SHOWN]:
        screen.say(warning, "warn", "! ")
    if len(report.warnings) > SHOWN:
        screen.say(f"and {len(report.warnings) - SHOWN} more warnings; --json lists them all.", "dim")
    screen.gap()
    if report.forgotten:
        in_part = sum(bool(change.fields) for change in report.forgotten)
        whole = len(report.forgotten) - in_part
        forgot = [count(whole, "card")] if whole else []
        if in_part:
            forgot.append(f"those values on {count(in_part, 'card')} with other values of yours")
        screen.say(f"Forgot {listing(forgot)}. To undo that, import {paths.previous_copy('my-cards')}")
        return
    counts = f"{len(report.added)} added, {len(report.changed)} changed, {report.unchanged} unchanged"
    if report.skipped:
        counts += f", {count(report.skipped, 'unfilled row')} skipped"
    screen.say(f"{'Dry run, nothing saved' if dry_run else 'Saved' if report.saved else 'Nothing changed'}: {counts}.")


def _effects(screen: Screen, readings: tuple[Reading, ...]) -> None:
    if readings:
        screen.heading("How the oracle reads your effects")
    for reading in readings[:SHOWN]:
        screen.say(clip(reading.written, 200), "dim", f"  {reading.name}: ", "name")
        for sentence in reading.sentences:
            screen.say(sentence, lead="    ")
    if len(readings) > SHOWN:
        screen.say(f"and {len(readings) - SHOWN} more; --json lists them all.", "dim")
