"""What an import adds and changes."""

from bmref import paths
from bmref.cli.screen import Screen, clip
from bmref.model.words import count
from bmref.own.report import Report

SHOWN = 100


def report(screen: Screen, report: Report, *, dry_run: bool) -> None:
    for card_set in report.new_sets:
        screen.say(f"{card_set.name} ({card_set.code})", lead="new set ", lead_style="bold")
    changes = (*report.added, *report.changed, *report.forgotten)
    for change in changes[:SHOWN]:
        screen.say(f"{change.name} ({change.id})", lead=f"{change.action:<8}", lead_style="bold")
        for column, (before, after) in change.fields.items() if change.action == "change" else ():
            screen.say(f"{column}: {clip(before, 60) or '(empty)'} → {clip(after, 60) or '(empty)'}", lead=" " * 10)
    if len(changes) > SHOWN:
        screen.say(f"and {len(changes) - SHOWN} more; --json lists them all.", "dim")
    for warning in report.warnings:
        screen.say(warning, "warn", "! ")
    screen.gap()
    if report.forgotten:
        screen.say(
            f"Forgot {count(len(report.forgotten), 'card')}. To undo that, import {paths.previous_copy('my-cards')}"
        )
        return
    counts = f"{len(report.added)} added, {len(report.changed)} changed, {report.unchanged} unchanged"
    counts += f", {count(report.skipped, 'unfilled row')} skipped" * bool(report.skipped)
    screen.say(f"{'Dry run, nothing saved' if dry_run else 'Saved' if report.saved else 'Nothing changed'}: {counts}.")
