"""Writes a command that can be pasted into bash, PowerShell and cmd alike."""

import re

# What all three shells pass on without quotes. PowerShell splits a bare -a.b or -a:b, so those get quotes.
_BARE = re.compile(r"--[\w-]+(=[\w:.-]*)?|-[\w-]+|\w[\w:.=+-]*")
# What one of them still acts on between double quotes. Names ignore punctuation, so it is left out.
_LEFT_OUT = "\"“”„'‘’`$\\!%"
_QUOTED_NAME = re.compile(r'["“„]([^"“”„]*)["“”]')
_LINE_MARKS = re.compile(r"[,/+|@():*]")


def command(*arguments: object) -> str:
    """The command on one line, since the shells have no common way to continue one. It takes no file paths.

    >>> command("can", "build", "Liger's Den", "--dungeon", "room + Spike@2", "--at", 1)
    'bmref can build "Ligers Den" --dungeon "room + Spike@2" --at 1'
    """
    return " ".join(["bmref", *(_argument(str(argument)) for argument in arguments)])


def _argument(text: str) -> str:
    # A name in quotes loses the marks that the quotes were there to protect.
    text = _QUOTED_NAME.sub(lambda name: _LINE_MARKS.sub(" ", name[1]), text)
    text = "".join(letter if letter.isprintable() else " " for letter in text if letter not in _LEFT_OUT)
    text = " ".join(text.split())
    if _BARE.fullmatch(text):
        return text
    # Windows PowerShell drops an empty argument, and bmref reads a blank one as empty.
    return f'"{text or " "}"'
