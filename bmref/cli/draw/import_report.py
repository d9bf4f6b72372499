"""What an import adds and changes."""

from bmref import paths
from bmref.cli.screen import Screen, clip
from bmref.core.words import count, listing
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
    for ruling in report.rulings:
        screen.say(ruling.question, lead=f"{'change' if ruling.before else 'add':<8}", lead_style="bold")
        screen.say(f"{ruling.dispute}: {ruling.before or 'open'} → {ruling.after}", lead=" " * 10)
    _effects(screen, report.effects)
    for warning in report.warnings[:SHOWN]:
        screen.say(warning, "warn", "! ")
    if len(report.warnings) > SHOWN:
        screen.say(f"and {len(report.warnings) - SHOWN} more warnings; --json lists them all.", "dim")
    screen.gap()
    outcome = "Dry run, nothing saved" if dry_run else "Saved" if report.saved else "Nothing changed"
    if report.of == "table":
        after = " `bmref table` shows it, and `bmref table undo` takes that back." * report.saved
        screen.say(f"{outcome}: the table of {listing(report.players)}.{after}")
        return
    if report.of == "house":
        replaced = sum(bool(ruling.before) for ruling in report.rulings)
        added = count(len(report.rulings) - replaced, "house ruling")
        undo = " `bmref house set` and `bmref house clear` change one back." * report.saved
        screen.say(f"{outcome}: {added} added, {replaced} replaced, {report.unchanged} unchanged.{undo}")
        return
    if report.forgotten and not (report.added or report.changed or report.unchanged):
        in_part = sum(bool(change.fields) for change in report.forgotten)
        whole = len(report.forgotten) - in_part
        forgot = [count(whole, "card")] if whole else []
        if in_part:
            forgot.append(f"those values on {count(in_part, 'card')} with other values of yours")
        if dry_run:
            screen.say(f"{outcome}: it would forget {listing(forgot)}.")
        else:
            when, copy = (
                ("", report.backup) if report.backup else (" before your next change", paths.previous_copy("my-cards"))
            )
            screen.say(f"Forgot {listing(forgot)}. To undo that{when}, import {copy}")
        return
    counts = f"{len(report.added)} added, {len(report.changed)} changed, {report.unchanged} unchanged"
    if report.skipped:
        counts += f", {count(report.skipped, 'unfilled row')} skipped"
    screen.say(f"{outcome}: {counts}.")


def _effects(screen: Screen, readings: tuple[Reading, ...]) -> None:
    if readings:
        screen.heading("How the oracle reads your effects")
    for reading in readings[:SHOWN]:
        screen.say(clip(reading.written, 200), "dim", f"  {reading.name}: ", "name")
        for sentence in reading.sentences:
            screen.say(sentence, lead="    ")
    if len(readings) > SHOWN:
        screen.say(f"and {len(readings) - SHOWN} more; --json lists them all.", "dim")
