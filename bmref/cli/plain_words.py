"""`bmref can` followed by plain words, as in "can build Robobas on Dark Altar"."""

import re
from itertools import takewhile

import typer

from bmref.api.ask import asked
from bmref.cli.commands.ask import Sets
from bmref.cli.draw import ask as draw
from bmref.cli.reply import STATUS, Edition, Players, Reply, explains
from bmref.core import extend
from bmref.core.errors import BadInput, UnknownName
from bmref.core.questions.ask.answers import Answers
from bmref.core.verdicts.verdict import Reason

# These go on to ask about the rules. Any other words without a ruling are more likely a mistyped command or name.
_OPENING = re.compile(r"can (i|we|you|a|an|the|my|two|someone|anyone) \S+ \S", re.IGNORECASE)


class CanAnswers(Answers, frozen=True):
    """It has a verdict's main keys too, as every answer of `can` does."""

    verdict: str = "unclear"
    headline: str = "No ruling"
    reasons: tuple[Reason, ...] = ()
    warnings: tuple[Reason, ...] = ()


@explains
def _can(
    words: list[str], players: Players = None, edition: Edition = None, sets: Sets = None, as_json: bool = False
) -> Reply:
    question = " ".join(words)
    found = asked(question, players, edition, sets, brief=not as_json)
    if ruling := found.ruling:
        verdict = {key: getattr(ruling, key) for key in ("verdict", "headline", "reasons", "warnings")}
        return Reply(extend(found, CanAnswers, **verdict), draw.answers, STATUS[ruling.verdict])
    if not (found.answers and _OPENING.match(question)):
        raise BadInput("These words are no question.")
    return Reply(extend(found, CanAnswers), draw.answers, STATUS["unclear"])


def is_only_a_name(args: list[str], error: Exception) -> bool:
    """A misspelt or ambiguous name with no other words is no sentence, and the oracle does not guess at it."""
    name = " ".join(takewhile(lambda word: not word.startswith("-"), args[2:]))
    if not isinstance(error, UnknownName):
        return False
    return name in error.choices or len(error.mends.get(name, "").split()) >= len(name.split()) > 0


def answer_can(args: list[str]) -> int | None:
    """Prints the answer and gives its exit status; None if the arguments are no question."""
    app = typer.Typer(add_completion=False)
    app.command(add_help_option=False)(_can)
    try:
        return int(typer.main.get_command(app).main(args, "bmref", standalone_mode=False))
    except (BadInput, typer.TyperException):
        return None
