"""rule, rulings and disputes."""

from typing import Annotated

from typer import Argument

import bmref
from bmref.cli import complete
from bmref.cli.draw import rulebook as draw
from bmref.cli.reply import Reply, answers


@answers
def rule(
    what: Annotated[
        list[str] | None,
        Argument(metavar="[SLUG|NUMBER|TERM]", autocompletion=complete.rules, help="Left out: the contents."),
    ] = None,
) -> Reply:
    """Show the contents, a chapter, a rule or a term.

    \b
    bmref rule
    bmref rule 5
    bmref rule miniboss-adjacent
    bmref rule explorer symbol
    """
    found = bmref.rule(" ".join(what or ()))
    return Reply(found, draw.rules, int(not (found.rules or found.terms)))


@answers
def rulings(
    cards: Annotated[list[str], Argument(metavar="CARD [CARD]", autocompletion=complete.cards, help="One or two.")],
) -> Reply:
    """Show the published rulings on a card, or on two.

    \b
    bmref rulings Counterspell "All-Seeing Eye"
    """
    names = _one_name_or_two(cards)
    found = bmref.rulings(*names)
    corrections = [correction for name in names if (correction := bmref.card(name).correction)]
    return Reply({"rulings": found, "corrections": corrections}, draw.rulings, int(not found))


def _one_name_or_two(arguments: list[str]) -> list[str]:
    """Names may come without quotes, so take the split that leaves least unexplained, and then guesses least."""

    def doubt(names: list[str]) -> tuple[int, int]:
        found = {name: bmref.card(name) for name in names}
        unexplained = sum(len(name) for name in names if len(found[name].names) != 1)
        return unexplained, sum(bool(named.correction) for named in found.values())

    splits = ([" ".join(arguments[:at]), " ".join(arguments[at:])] for at in range(1, len(arguments)))
    return min([[" ".join(arguments)], *splits], key=doubt)


@answers
def disputes(
    slug: Annotated[
        str | None, Argument(autocompletion=complete.disputes, help="A dispute's short name, or a rule's.")
    ] = None,
) -> Reply:
    """Show where the sources disagree, and what to rule.

    \b
    bmref disputes
    bmref disputes level-three-any-time
    """
    found = bmref.disputes(slug)
    return Reply({"disputes": found}, draw.disputes if slug else draw.dispute_sheet, int(not found))
