"""Answers each line by the command that it stands for."""

import io
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

import bmref
from bmref.api.cards import playing
from bmref.cli import main
from bmref.cli.reply import Reply, deliver
from bmref.cli.screen import complain, harmless, write
from bmref.core.command import command
from bmref.core.errors import BadInput
from bmref.core.play.turn.next_step import next_step
from bmref.core.questions.names import exact
from bmref.core.questions.prompt.lines import Command, is_about_the_turn, readings, split_words
from bmref.core.questions.search_box import find
from bmref.core.table.table import Table
from bmref.store.database import KeptLibrary
from bmref.store.library import Library

_ENDINGS = (["quit"], ["exit"])
# Any other option's value runs on to the next option.
_ONE_WORD = ("--phase", "--step", "--edition", "--sort", "--format", "--players", "--level")
_NEXT = {
    "setup-build": "{player} builds",
    "arrive": "Heroes come to `town`",
    "build": "{player} builds, or `bait`",
    "bait": "`bait`",
    "run": "`{player} run`",
    "end": "`next`",
}
_PASSING = "A player who builds nothing needs no line, and `next` ends the turn."
HELP = """\
A move        ann dizzygas · ann robobas on open grave · ann promote
              ann freeze on ben 2 · ann 6 · ann run · ann coins +1
The turn      town mage 6 thief 11 · bait · next · undo · redo · log · table
A new game    new base vov --seat Ann:Draculord --seat Ben:Robobo --setup
A look-up     ligers den · kind:room damage:3+ · rule 5.7
A question    can i counterspell his bottomless pit
Any command   without `bmref`. `help can build` explains one; --help lists all.
Tab completes, and `quit` ends.
"""


def answer_lines(lines: Iterable[str], as_json: bool) -> None:
    """The database is checked afresh for each line, so it has any cards that were entered meanwhile."""
    with closing(KeptLibrary()) as kept:
        for line in lines:
            if line.lower().split() in _ENDINGS:
                return
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            answer = partial(kept.run, partial(_answer, line, ["--json"] if as_json else []))
            if as_json:
                write(sys.stdout, f"{json.dumps(_document(answer))}\n")
            else:
                main.guarded(answer, [])


def _document(answer: Callable[[], int]) -> object:
    """The command's own document. An error has `error`, and an answer that has no JSON form has `text`."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main.guarded(answer, [])
    out.seek(0)
    if not (text := out.read()):
        return {"error": err.getvalue().removeprefix("bmref: ").strip(), "status": status}
    with suppress(ValueError):
        return json.loads(text)
    return {"text": text}


def _answer(line: str, flags: list[str], library: Library) -> int:
    said = split_words(line)
    if said in ([], ["help"]):
        write(sys.stdout, HELP)
        return 0
    if said[0] in ("--help", "--version"):
        return main.run(said)
    table = readable_table()
    if table and is_about_the_turn(table, said):
        write(sys.stdout, f"{standing(table)}\n" + f"{_PASSING}\n" * (table.turn.phase != "adventure"))
        return 0
    commands = readings(library, table, said, main.COMMANDS)
    if not commands:
        text = " ".join(word for word in line.split() if word not in ("--json", "--why"))
        as_json = "--json" in (*said, *flags)
        return deliver(partial(_looked_up, library, text, as_json), as_json, why="--why" in said)
    commands = [_with_values_joined(one) for one in commands]
    if len(commands) > 1:
        offers = "".join(f"\n  {command(*one).removeprefix('bmref table ')}" for one in commands)
        complain(f"This could be read in more than one way, so nothing was done. Give one of these:{offers}")
        return main.BAD_INPUT
    if commands[0][0] == "shell":
        raise BadInput("The prompt is already open.")
    takes_json = "--json" in main.options_of(commands[0]) or commands[0][0] in main.SHOWN_ALONE
    return main.run([*commands[0], *flags * takes_json])


def standing(table: Table | None) -> str:
    """The turn, the phase, what comes next and what is owed."""
    from bmref.cli.draw.table import where_it_stands

    if table is None:
        return "No table yet. `help` shows how to start one."
    overview, step = bmref.table_show(table), next_step(table)
    hint = _NEXT.get(step.kind, "").format(player="" if step.seat is None else table.player(step.seat))
    # The bar has room for who owes a choice and for which card, but not for the card's text.
    owed = [f"Owed: {choice.text.partition(':')[0]}" for choice in overview.owed]
    return "\n".join(harmless(line) for line in (" · ".join(filter(None, [where_it_stands(overview), hint])), *owed))


def readable_table() -> Table | None:
    """A damaged table stops only the commands that need it, and they say what is wrong."""
    try:
        return bmref.remembered_table()
    except BadInput:
        return None


def _with_values_joined(arguments: Command) -> Command:
    """As if each option's value, and the name of a file to import, had been in quotes."""
    options = main.options_of(arguments)
    joined: Command = []
    while arguments:
        word, arguments = arguments[0], arguments[1:]
        joined.append(word)
        value = list(takewhile(lambda part: not part.startswith("--"), arguments))
        if value and (options.get(word) or joined == ["import"]):
            is_whole = word in _ONE_WORD or (word == "--at" and (value[0].isdigit() or value[0] == "new"))
            size = 1 if is_whole or " " in value[0] else len(value)
            joined.append(" ".join(value[:size]))
            arguments = arguments[size:]
    return joined


def _looked_up(library: Library, text: str, as_json: bool) -> Reply:
    """The part of the search box's answer that comes first."""
    from bmref.api.ask import asked
    from bmref.cli.draw import ask, cards, rulebook

    answer = partial(asked, players=None, edition=None, sets=None, brief=not as_json)
    found = find(library, text, answer, playing(library, None))
    if found.lead == "card" and found.cards:
        return Reply(replace(found.cards, cards=tuple(exact(library, text))), cards.looked_up)
    if found.lead == "search" and found.cards:
        return Reply(found.cards, cards.searched)
    if found.lead == "rule":
        return Reply(found.rules, rulebook.rules)
    return Reply(found.answers or answer(text), ask.answers)
