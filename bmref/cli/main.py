"""The program: it registers the commands with typer, and turns every error into a message and a status."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from bmref import __version__
from bmref.cli.screen import complain, write
from bmref.core.errors import BadInput, DataError, UnknownName

# Each command's module in commands/. Its function has the command's last word as its name.
COMMANDS = {
    "card": "cards", "search": "cards", "sets": "cards",
    "ask": "ask", "pair": "pair", "rule": "rulebook", "rulings": "rulebook", "disputes": "rulebook",
    "can build": "can", "can promote": "can", "can activate": "can", "can cast": "can", "can include": "can",
    "can combine": "can", "setup": "can",
    "resolve build": "resolve", "resolve promote": "resolve",
    "resolve destroy": "resolve", "resolve bait": "resolve", "resolve adventure": "resolve",
    "resolve order": "resolve", "resolve winner": "resolve",
    "table show": "table", "table new": "table", "table set": "table", "table town": "table_moves",
    "table build": "table_moves", "table promote": "table_moves", "table destroy": "table_moves",
    "table use": "table_moves", "table bait": "table_moves", "table run": "table_moves", "table next": "table_moves",
    "table undo": "table", "table redo": "table", "table log": "table", "table clear": "table",
    "shell": "shell",
    "house show": "house", "house set": "house", "house clear": "house",
    "site build": "site", "site serve": "site",
    "template": "own", "import": "own", "add": "own", "effects": "own", "export": "own", "forget": "own",
}  # fmt: skip
GROUPS = {
    "can": "Ask whether something is allowed.",
    "resolve": "Work out what happens.",
    "table": "Keep track of a game, move by move.",
    "house": "Settle the points that are a judge's call.",
    "site": "Build or preview the static site.",
}
# These groups need no command: `bmref house` is `bmref house show`.
SHOWN_ALONE = ("table", "house")
# A function cannot take these words as its name.
RESERVED = ("import", "set", "next")
# In these, -kind:hero is a term and not an option.
QUERIES = ("search", "export", "ask")
BAD_INPUT, FAULT = 2, 70
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
WELCOME = """\
bmref: an unofficial Boss Monster reference, built around Vault of Villains.

Look up
  bmref card ligers den
  bmref search kind:room treasure:mage damage:3+
  bmref ask can i put a mini boss next to another one
  bmref rule miniboss-adjacent

Get a ruling (entrance on the left, boss on the right)
  bmref pair Counterspell "Bottomless Pit"
  bmref can build Robobas --dungeon "Dark Altar, Goblin Armory + Spike, room"
  bmref can cast Assassin
  bmref resolve adventure --dungeon "Dizzygas Hallway, Open Grave" --hero 5
  bmref setup base vov --players 3

Type each dungeon once, and settle a judge's call for good
  bmref table new base vov --seat Ann:Draculord --seat Ben:Robobo
  bmref shell
  bmref house

Bring your own cards, and build the site
  bmref template vov --out vault.csv
  bmref site build

bmref --help lists every command; bmref COMMAND --help explains one.
"""


def _version(asked: bool) -> None:
    if asked:
        write(sys.stdout, f"bmref {__version__}\n")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_version)] = False,
) -> None:
    """An unofficial Boss Monster reference: cards, rules and a rules oracle.

    Exit status: 0 yes or found, 1 no or nothing found, 2 bad input, 3 unclear.
    """


def _command_in(args: list[str]) -> str:
    return next((name for name in COMMANDS if name.split() == args[: len(name.split())]), "")


def _only_shows(args: list[str]) -> bool:
    """Nothing but options follow the group's name, or a player's name does: `bmref table Ann`."""
    from bmref.cli.complete import seats

    players = [name.lower() for name in seats("")] if args[0] == "table" and args[1:] else []
    return all(arg.lower() in players or (arg.startswith("-") and arg != "--help") for arg in args[1:])


def make_app(args: list[str]) -> typer.Typer:
    """Only the command that `args` name is loaded and registered, since typer inspects every one that is."""
    wanted = _command_in(args)
    app = typer.Typer(add_completion=not wanted, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_root)
    groups: dict[str, typer.Typer] = {"": app}
    for name in [wanted] if wanted else COMMANDS:
        group, _, word = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(help=GROUPS[group], no_args_is_help=True, rich_markup_mode=None)
            app.add_typer(groups[group], name=group)
        module = import_module(f"bmref.cli.commands.{COMMANDS[name]}")
        function = getattr(module, f"{word}_" if word in RESERVED else word)
        groups[group].command(word, context_settings={"ignore_unknown_options": name in QUERIES})(function)
    return app


@cache
def _program(name: str) -> Any:
    """The prompt runs many commands, and builds each once."""
    return typer.main.get_command(make_app(name.split()))


def options_of(args: list[str]) -> dict[str, bool]:
    """Each option of the command that `args` name, and whether it takes a value."""
    if not (name := _command_in(args)):
        return {}
    command = _program(name)
    for word in name.split():
        command = command.commands[word]
    options = [param for param in command.params if param.param_type_name == "option"]
    return {spelling: not option.is_flag for option in options for spelling in option.opts}


def _invoke(args: list[str]) -> int | None:
    """What `can` refuses may still be a question in plain words."""
    try:
        status: int | None = _program(_command_in(args)).main(args, "bmref", standalone_mode=False)
    except (BadInput, typer.TyperException) as error:
        if args[:1] != ["can"]:
            raise
        from bmref.cli.plain_words import answer_can, is_only_a_name

        status = None if is_only_a_name(args, error) else answer_can(args)
        if status is None:
            raise
    return status


def run(args: list[str]) -> int:
    """Run one command, and give its exit status."""
    if "_BMREF_COMPLETE" in os.environ:
        from bmref.cli.complete import mend_bash_words

        mend_bash_words()
    elif not args:
        return guarded(partial(write, sys.stdout, WELCOME), args)
    elif args[0] == "help":
        args = [*args[1:], "--help"]
    elif args[0] == "add":
        from bmref.cli.commands.own import spell_out_flags

        args = spell_out_flags(args)
    elif args[0] in SHOWN_ALONE and not _command_in(args) and _only_shows(args):
        args = [args[0], "show", *args[1:]]
    return guarded(partial(_invoke, args), args)


def guarded(work: Callable[[], int | None], args: list[str]) -> int:
    """The work's exit status. Any error becomes a message about the command that `args` give."""
    try:
        status = work()
    except UnknownName as error:
        from bmref.cli.retry import retries, with_mends

        name = _command_in(args)
        commands = retries(name, args[len(name.split()) :], error)
        complain(_lost_quotes(args) or with_mends(error, commands))
    except BadInput as error:
        complain(_lost_quotes(args) or str(error))
    except typer.TyperException as error:
        complain(_usage(error, args))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except DataError as error:
        complain("its own data fails its check:" + "".join(f"\n  - {problem}" for problem in error.problems))
        return FAULT
    except Exception as error:
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            complain(f"Cannot write {error.filename or 'its output'}: {error.strerror}.")
            return BAD_INPUT
        if os.environ.get("BMREF_DEBUG"):
            raise
        complain(f"a fault of its own ({type(error).__name__}: {error}). Set BMREF_DEBUG=1 for the details.")
        return FAULT
    else:
        return status or 0
    return BAD_INPUT


def main() -> NoReturn:
    gc.freeze()  # what is imported lives as long as the process, so spare the collector those objects
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        complain("Standard output is closed, so there is nowhere to answer. Nothing was done.")
        sys.exit(BAD_INPUT)
    status: int | None = None

    @atexit.register  # first, so that it runs after what any library has to clear away
    def leave() -> None:
        """Python would go on to free every module, which takes a twentieth of a command's time."""
        if status is not None:
            with suppress(OSError):  # `run` has already said so
                sys.stdout.flush()
            os._exit(status)

    status = run(sys.argv[1:])
    sys.exit(status)


def _usage(error: Exception, args: list[str]) -> str:
    message = getattr(error, "format_message", error.__str__)()
    if message.startswith("Usage:"):
        return f"`bmref {args[0]}` needs a command:" + "".join(
            f"\n  bmref {c}" for c in COMMANDS if c.startswith(f"{args[0]} ")
        )
    if message.startswith("No such command"):
        from bmref.cli.mistakes import no_such_command

        return no_such_command(args, COMMANDS)
    if message.startswith("Got unexpected extra") and (mend := _lost_quotes(args, extra=True)):
        return mend
    path = getattr(getattr(error, "ctx", None), "command_path", "bmref")
    return f"{message.rstrip('.')}{'.' * (not message.endswith('?'))} See `{path} --help`."


def _lost_quotes(args: list[str], *, extra: bool = False) -> str | None:
    from bmref.cli.mistakes import with_quotes

    name = _command_in(args)
    mended = with_quotes(name, args[len(name.split()) :], extra=extra) if name not in QUERIES else None
    return mended and f"A value of several words needs quotes:\n  {mended}"
