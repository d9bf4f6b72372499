"""What stands behind an answer on a page: its rules, and the command that gives it in a terminal."""

from bmref.core.cards import addresses
from bmref.core.cards.rules import cite
from bmref.core.command import command
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.page.parts import Part, heading, line, part
from bmref.core.questions.oracle.house import Answer


def cited(catalogue: MemoryCatalogue, text: str, slug: str | None) -> Part:
    """A reason, with a link to its rule."""
    rule = catalogue.rules_by_id([slug]).get(slug) if slug else None
    if rule is None:
        return part("reason", text=text)
    sources = cite(rule.sources, catalogue.sources)
    return part("reason", text=text, rule=slug, href=addresses.rule(rule), cited=f"Rule {rule.number}", sources=sources)


def in_terminal(asked: str, rulings: dict[str, Answer], note: str = "") -> list[Part]:
    """The command, after those that set the house rulings that its answer rests on."""
    commands = [*(command("house", "set", point, answer) for point, answer in rulings.items()), asked]
    parts = [heading("The same in a terminal", 2), part("command", text="\n".join(commands))]
    return [*parts, line(note, "quiet")] if note else parts
