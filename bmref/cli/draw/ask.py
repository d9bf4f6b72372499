"""The answers to a question in words: the ruling, or else the quotations, with the sources of the first."""

from bmref.cli.screen import Screen
from bmref.find.ask import Answers, OracleRuling, Quotation
from bmref.model.rules import cite
from bmref.store.library import Library


def answers(screen: Screen, found: Answers, library: Library) -> None:
    if found.ruling:
        ruling(screen, found.ruling, library)
        return
    if not found.answers:
        screen.say("Nothing found.", "bold")
        screen.say("Try other words, or browse the contents with `bmref rule`.")
        return
    if not found.sure:
        screen.say("No sure match. These are the nearest:", "warn")
    first, *others = found.answers
    _quotation(screen, first)
    if first.sources:
        screen.say(cite(first.sources, library.sources), "dim", "  ")
    for flag in first.flags:
        screen.say(f"{flag.rstrip('.')}.", "warn", "  ")
    for other in others:
        _quotation(screen, other)
    if found.command:
        screen.heading("For a ruling, put your own cards into:", "dim")
        screen.command(found.command)


def _quotation(screen: Screen, answer: Quotation) -> None:
    screen.heading(f"{answer.title} ({answer.id if answer.kind == 'rule' else answer.kind})")
    screen.say(answer.text, lead="  ")


def ruling(screen: Screen, ruled: OracleRuling, library: Library) -> None:
    screen.say(ruled.headline, ruled.verdict)
    screen.say(ruled.reading, lead="Read as: ", lead_style="dim")
    screen.gap()
    rules = library.rules_by_id(ground.rule for ground in (*ruled.reasons, *ruled.warnings) if ground.rule)
    for grounds, lead, style in ((ruled.reasons, "  - ", ""), (ruled.warnings, "  ! ", "warn")):
        for ground in grounds:
            number = f" (rule {rules[ground.rule].number})" if ground.rule in rules else ""
            screen.say(ground.text + number, style, lead)
    screen.heading("The same ruling, with what it assumes:", "dim")
    screen.command(ruled.command)
