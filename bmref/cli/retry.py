"""A command that named no card, written again with the likeliest names."""

import re
from itertools import islice, product

from bmref.core.cards.card import KINDS
from bmref.core.command import command
from bmref.core.errors import UnknownName

_MOST = 8
# A name stands between the marks of a dungeon line, or before a word of a use, as in "Annihilator on 2".
_BEFORE = r"""(^|[,/+|:=])(\s*)["“]?"""
_NEXT_WORD = r"(?i:(on|in|from|destroying|with|as|option|hero|by|to|taking)\s|level|lvl?|[lx][0-9])"
_AFTER = rf"""["”]?(?=\s*($|[,/+|:(@*])|\s+{_NEXT_WORD})"""


def retries(name: str, arguments: list[str], error: UnknownName) -> list[str]:
    """Where several cards share a name, none is the likeliest, so there is a command for each."""
    picks = list(islice(product(*error.choices.values()), _MOST + 1))
    if len(picks) > _MOST:  # one name at a time, then
        picks = [(card,) for card in next(iter(error.choices.values()))]
    ways = [dict(zip(error.choices, pick, strict=False)) for pick in picks] if error.choices else [error.mends]
    return [retry for way in ways if (retry := with_names(name, arguments, way))]


def with_names(name: str, arguments: list[str], replacements: dict[str, str]) -> str | None:
    """`name` is the command's, such as "can build". None if a name cannot be found, as the command would fail again."""
    for typed, meant in replacements.items():
        arguments = _as_one_argument(arguments, typed)
        spelled = re.compile(_BEFORE + r"\s+".join(map(re.escape, typed.split())) + _AFTER)
        if not any(spelled.search(argument) for argument in arguments):
            return None
        arguments = [spelled.sub(r"\g<1>\g<2>" + meant.replace("\\", r"\\"), argument) for argument in arguments]
    return command(*name.split(), *arguments) if replacements else None


def _as_one_argument(arguments: list[str], typed: str) -> list[str]:
    """A name without quotes arrives as several arguments."""
    for first in range(len(arguments)):
        for after in range(first + 2, len(arguments) + 1):
            if " ".join(arguments[first:after]).split() == typed.split():
                return [*arguments[:first], typed, *arguments[after:]]
    return arguments


def with_mends(error: UnknownName, commands: list[str]) -> str:
    """The message, the command that would enter each card that bmref lacks, and the `commands` to try again."""
    lacking = {name: kind for name, kind in error.mends.items() if kind in KINDS}
    lines = [str(error)]
    if lacking:
        lines.append("To enter a card of the Vault, add its values to this:")
        lines += [f"  {command('add', name, '--set', 'vov', '--kind', kind)}" for name, kind in lacking.items()]
        lines += ["To go on without it:"] * bool(commands)
    return "\n".join([*lines, *(f"  {retry}" for retry in commands)])
