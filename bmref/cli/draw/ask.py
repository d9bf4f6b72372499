"""The answers to a question in words."""

from bmref.cli.screen import Screen
from bmref.find.ask import Answers
from bmref.model.rules import cite
from bmref.store.library import Library


def answers(screen: Screen, found: Answers, library: Library) -> None:
    if not found.answers:
        screen.say("Nothing found.", "bold")
        screen.say("Try other words, or browse the contents with `bmref rule`.")
    elif not found.sure:
        screen.say("Nothing matches all of that. These are the nearest:", "warn")
    for answer in found.answers:
        screen.heading(f"{answer.title} ({answer.rules[0] if answer.kind == 'rule' else answer.kind})")
        screen.say(answer.text, lead="  ")
        if answer.sources:
            screen.say(cite(answer.sources, library.sources), "dim", "  ")
        for flag in answer.flags:
            screen.say(f"Note: {flag.rstrip('.')}.", "warn", "  ")
    if found.command:
        screen.heading("For a ruling, put your own cards into:")
        screen.command(found.command)
