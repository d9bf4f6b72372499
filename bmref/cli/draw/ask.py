"""The answers to a question in words: the ruling, or else what its two cards do to each other, and quotations."""

from typing import TYPE_CHECKING

from bmref.cli.screen import Screen
from bmref.core.cards.rules import cite
from bmref.core.questions.ask.answers import Answers
from bmref.core.questions.ask.quoting import Quotation
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.questions.ask.ruling.ruling import Ruling


def answers(screen: Screen, found: Answers, library: Library) -> None:
    for note in found.notes:
        screen.say(note, "warn")
    if found.ruling:
        _ruling(screen, found.ruling, library)
        return
    if found.pair:
        from bmref.cli.draw.pair import findings

        screen.say("No ruling on the question as it is worded.", "warn")
        screen.say(found.pair.headline, "bold")
        findings(screen, found.pair, library)
    elif not found.answers and not found.named:
        screen.say("Nothing found.", "bold")
        screen.say("Try other words, or browse the contents with `bmref rule`.")
    elif found.answers and not found.sure:
        screen.say("No sure match. These are the nearest:", "warn")
    shown = {ruling.id for ruling in found.pair.rulings} if found.pair else set()
    for at, answer in enumerate(answer for answer in found.answers if answer.id not in shown):
        _quotation(screen, answer)
        if at == 0 or screen.why:
            _sources(screen, answer, library)
    if found.command and not found.pair:
        screen.heading("For a ruling, put your own cards into:", "dim")
        screen.command(found.command)


def _quotation(screen: Screen, answer: Quotation) -> None:
    """A ruling or a dispute answers a question of its own, which may not be the one that was asked."""
    if answer.kind in ("ruling", "dispute"):
        screen.heading(f"On the question: {answer.title} ({answer.kind})")
    else:
        screen.heading(f"{answer.title} ({answer.id if answer.kind == 'rule' else answer.kind})")
    screen.say(answer.text, lead="  ")
    if answer.note:
        screen.say(f"Note: {answer.note}", lead="  ")


def _sources(screen: Screen, answer: Quotation, library: Library) -> None:
    if answer.sources:
        screen.say(f"Sources: {cite(answer.sources, library.sources)}", "dim", "  ")
    for flag in answer.flags:
        screen.say(f"{flag.rstrip('.')}.", "warn", "  ")


def _ruling(screen: Screen, ruled: "Ruling", library: Library) -> None:
    from bmref.cli.draw.ruler import Ruler

    ruler = Ruler(screen, ruled, library)
    ruler.reasons(ruled.reasons)
    screen.say(ruled.reading, lead="Read as: ", lead_style="dim")
    ruler.close()
    screen.heading("A command that shows this:", "dim")
    screen.command(ruled.command)
