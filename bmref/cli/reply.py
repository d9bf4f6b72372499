"""What every answering command shares: --json, --why, the exit status, and the oracle's options."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from bmref.cli import complete
from bmref.cli.screen import Screen
from bmref.core.errors import BadInput
from bmref.store.database import with_library
from bmref.store.library import Library

STATUS = {"yes": 0, "no": 1, "unclear": 3}
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Why = Annotated[bool, typer.Option("--why", help="Give every rule with its sources, and all that was assumed.")]
Players = Annotated[
    int | None, typer.Option(metavar="N", envvar="BMREF_PLAYERS", help="How many started the game, 2 to 6.")
]
Edition = Annotated[
    str | None,
    typer.Option(metavar="NAME", envvar="BMREF_EDITION", autocompletion=complete.editions, help="classic or 2023."),
]


class Reply:
    """A result, how to draw it, and its exit status."""

    def __init__(self, result: Any, draw: Callable[[Screen, Any, Library], None], status: int = 0) -> None:
        self.result, self.draw, self.status = result, draw, status


def ruled(result: Any, draw: Callable[[Screen, Any, Library], None]) -> Reply:
    """An oracle's reply, whose verdict gives the exit status."""
    return Reply(result, draw, STATUS[result.verdict])


def _table_options(
    phase: Annotated[str | None, typer.Option(
        metavar="NAME", autocompletion=complete.phases, help="setup, beginning, build, reveal, bait, adventure or end.",
    )] = None,
    step: Annotated[str | None, typer.Option(
        metavar="NAME", autocompletion=complete.steps,
        help="Within Adventure: before-entry, entering, after-damage, between-rooms or scoring.",
    )] = None,
    coins: Annotated[int | None, typer.Option(metavar="N", help="The coins that you have.")] = None,
    built: Annotated[bool, typer.Option("--built", help="You have already built this turn.")] = False,
    promoted: Annotated[bool, typer.Option("--promoted", help="You have already promoted this turn.")] = False,
    players: Players = None,
    sets: Annotated[str | None, typer.Option(
        metavar="A,B", envvar="BMREF_SETS", autocompletion=complete.sets, help="The sets in this game.",
    )] = None,
    spells: Annotated[list[str] | None, typer.Option(
        "--spell", metavar="NAME", autocompletion=complete.cards, help="A Spell in effect this turn. May repeat.",
    )] = None,
    edition: Edition = None,
) -> None:  # fmt: skip
    """Only its signature is used."""


def answers(command: Callable[..., Reply], *, with_why: bool = False) -> Callable[..., int]:
    """Gives a command --json, and tells it in `as_json` if it takes that.

    One that takes `options` gets all of the oracle's in that argument, and --why.
    """
    own = dict(inspect.signature(command).parameters)
    is_told = own.pop("as_json", None)
    shared = dict(inspect.signature(_table_options).parameters) if own.pop("options", None) else {}
    as_json = inspect.Parameter("as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json)
    why = inspect.Parameter("why", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Why)
    flags = (why, as_json) if with_why or shared else (as_json,)
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own.values(), *shared.values(), *flags)]

    def answer(*, as_json: bool, why: bool = False, **arguments: Any) -> int:
        if shared:
            arguments["options"] = {name: arguments.pop(name) for name in shared}
        if is_told:
            arguments["as_json"] = as_json
        return deliver(partial(command, **arguments), as_json, why=why)

    answer.__doc__ = command.__doc__
    answer.__annotations__ = {p.name: p.annotation for p in parameters}
    answer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return answer


def explains(command: Callable[..., Reply]) -> Callable[..., int]:
    """`answers`, with --why, for a ruling that takes no `options`."""
    return answers(command, with_why=True)


def deliver(command: Callable[[], Reply], as_json: bool, *, why: bool = False) -> int:
    """Nothing is printed until the work is done, since a damaged database makes it run twice."""

    def work(library: Library) -> tuple[Screen, int]:
        reply = command()
        screen = drawn(reply.result, as_json, lambda screen: reply.draw(screen, reply.result, library), why=why)
        return screen, reply.status

    screen, status = with_library(work)
    screen.show()
    return status


def drawn(result: object, as_json: bool, draw: Callable[[Screen], None], *, why: bool = False) -> Screen:
    screen = Screen(sys.stdout, why=why)
    if as_json:
        from bmref.core.documents import dumps

        screen.lines.append(dumps(result))
    else:
        draw(screen)
    return screen


def joined(words: list[str] | None) -> str:
    """The words of a query, where an unknown option would otherwise pass for one."""
    if stray := next((word for word in words or () if word.startswith("--") and word.strip("-")), None):
        raise BadInput(f"No such option: {stray}. See --help; a single - negates a term.")
    return " ".join(words or ())
