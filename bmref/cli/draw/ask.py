"""The answers to a question in words: the ruling, or else the quotations, with the sources of the first."""

from bmref.cli.draw.ruler import Ruler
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
    _sources(screen, first, library)
    for other in others:
        _quotation(screen, other)
        if screen.why:
            _sources(screen, other, library)
    if found.command:
        screen.heading("For a ruling, put your own cards into:", "dim")
        screen.command(found.command)


def _quotation(screen: Screen, answer: Quotation) -> None:
    screen.heading(f"{answer.title} ({answer.id if answer.kind == 'rule' else answer.kind})")
    screen.say(answer.text, lead="  ")


def _sources(screen: Screen, answer: Quotation, library: Library) -> None:
    if answer.sources:
        screen.say(cite(answer.sources, library.sources), "dim", "  ")
    for flag in answer.flags:
        screen.say(f"{flag.rstrip('.')}.", "warn", "  ")


def ruling(screen: Screen, ruled: OracleRuling, library: Library) -> None:
    ruler = Ruler(screen, ruled, library)
    screen.say(ruled.reading, lead="Read as: ", lead_style="dim")
    ruler.reasons(ruled.reasons)
    ruler.close()
    screen.heading("The same ruling, as a command:", "dim")
    screen.command(ruled.command)
