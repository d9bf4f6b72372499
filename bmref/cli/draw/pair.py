"""What two cards do to each other: the findings, the published rulings, and the cards' own text."""

from bmref.cli.draw.cards import ruling
from bmref.cli.screen import Screen
from bmref.core.cards.brief import abilities
from bmref.core.cards.rules import cite
from bmref.core.questions.pairs.values import Finding, Pair
from bmref.store.library import Library


def pair(screen: Screen, found: Pair, library: Library) -> None:
    screen.say(found.headline, "bold")
    findings(screen, found, library)
    screen.gap()
    for card in library.cards_among(found.cards):
        screen.say(f"{card.label} ({card.type_line})", "name")
        for line in abilities(card):
            screen.say(line, lead="  ")
    if found.findings and not screen.why:
        screen.say("Add --why for the sources, and a command that shows each finding.", "dim")


def findings(screen: Screen, found: Pair, library: Library) -> None:
    for one in found.findings:
        finding(screen, one, library)
    for gap in found.gaps:
        screen.say(gap, "warn", "!    ", "warn")
    if found.rulings:
        screen.heading("Published on these two cards:")
    for published in found.rulings:
        ruling(screen, published, library)


def finding(screen: Screen, found: Finding, library: Library) -> None:
    rule = library.rules_by_id([found.rule])[found.rule]
    mark = f"{found.lean or ''}?" if found.verdict == "unclear" else found.verdict.upper()
    screen.say(f"{found.text} (rule {rule.number})", lead=f"{mark:<5}", lead_style=found.verdict)
    for dispute in library.disputes_by_id(found.disputes).values() if found.verdict == "unclear" else ():
        screen.say(dispute.in_brief, "dim", "     ")
    if screen.why:
        screen.say(f"{rule.number} {rule.title}: {rule.text} ({cite(rule.sources, library.sources)})", "dim", "     ")
        screen.command(found.command)
