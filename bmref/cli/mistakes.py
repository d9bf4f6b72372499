"""What to say of a command line that is in the wrong shape."""

from collections.abc import Collection
from itertools import takewhile

from bmref.core.command import command
from bmref.core.words import listing, nearest

# The options whose value may be several words.
_WORDY = ("--at", "--use", "--hero", "--town", "--dungeon", "--seat", "--boss", "--spell", "--play", "--player",
          "--active", "--sets", "--item", "--name", "--for", "--opponent")  # fmt: skip
# What people call a command, where that is not its name.
_CALLED = {
    "table cast": "table use", "table play": "table use", "table activate": "table use", "table hero": "table run",
    "table adventure": "table run", "table end": "table next", "table turn": "table next", "table start": "table new",
    "table status": "table show", "table score": "table show", "table reset": "table clear",
    "table history": "table log", "table lure": "table bait", "table winner": "resolve winner",
    "can use": "can activate", "can play": "can cast", "rules": "rule", "cards": "card", "find": "search",
}  # fmt: skip


def with_quotes(name: str, arguments: list[str], *, extra: bool) -> str | None:
    """The command again, if it looks as though an option's value of several words has lost its quotes.

    Words after a value may rightly be the command's own. So this needs either some of those before the first option,
    or the parser's word that there are `extra` ones.
    """
    mended = _bare(arguments)
    if not (mended or extra):
        return None
    rest = arguments[len(mended) :]
    while rest:
        option, value = rest[0], _bare(rest[1:])
        rest = rest[1 + len(value) :]
        whole = not value or " " in value[0] or value[0].isdigit() or value[0] == "new"
        mended += [option, " ".join(value)] if option in _WORDY and not whole else [option, *value]
    return command(*name.split(), *mended) if mended != arguments else None


def _bare(arguments: list[str]) -> list[str]:
    return list(takewhile(lambda argument: not argument.startswith("--"), arguments))


def no_such_command(args: list[str], commands: Collection[str]) -> str:
    inner = [name.split()[1] for name in commands if name.startswith(f"{args[0]} ")]
    typed = args[: 2 if inner else 1]
    rest = args[len(typed) :]
    said = f"No such command '{typed[-1]}'."
    if inner and rest and rest[0] in inner:  # as in "table Ann build ..."
        return f"{said} The command comes first:\n  {command(args[0], rest[0], typed[1], *rest[1:])}"
    word = typed[-1].lower()
    elsewhere = [name for name in commands if name.split()[-1] == word]
    near = nearest(word, inner or {name.split()[0] for name in commands}, cutoff=0.7)
    called = _CALLED.get(" ".join(typed).lower())
    if meant := [called] if called else [] if inner and near else elsewhere:
        return f"{said} Did you mean {listing((f'`bmref {name}`' for name in meant), 'or')}?"
    if near:
        return f"{said} Did you mean '{near}'?"
    if inner:
        return f"{said} After `bmref {args[0]}` come: {', '.join(inner)}."
    looks = [command(look, *args) for look in ("card", "ask")]
    return "\n  ".join([f"{said} See `bmref --help`, or look it up as a card or a question:", *looks])
