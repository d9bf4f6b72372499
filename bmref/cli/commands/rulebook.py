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
        Argument(metavar="[SLUG|NUMBER|TERM]", autocompletion=complete.rules, help="Nothing shows the contents."),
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
    """Show the published rulings on a card, or on two, with those on both first.

    \b
    bmref rulings Counterspell "All-Seeing Eye"
    """
    name = " ".join(cards)
    whole = bmref.card(name)
    if len(cards) != 2 or (whole.cards and not whole.correction):
        found, looked_up = bmref.rulings(name), [whole]
    else:
        found, looked_up = bmref.rulings(*cards), [bmref.card(one) for one in cards]
    corrections = [one.correction for one in looked_up if one.correction]
    return Reply({"rulings": found, "corrections": corrections}, draw.rulings, int(not found))


@answers
def disputes(
    slug: Annotated[str | None, Argument(autocompletion=complete.disputes, help="A dispute's or a rule's.")] = None,
) -> Reply:
    """Show where the sources disagree: the sheet to read before an event.

    \b
    bmref disputes
    bmref disputes level-three-any-time
    """
    found = bmref.disputes(slug)
    return Reply({"disputes": found}, draw.disputes if slug else draw.dispute_sheet, int(not found))
