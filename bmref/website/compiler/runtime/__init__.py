"""The scripts beside this file are Python's values and library in JavaScript. What they offer is read from them."""

import re
from functools import cache
from pathlib import Path

from rjsmin import jsmin

_FILES = ("values", "classes", "operators", "builtins", "methods", "patterns", "records")
_SOURCE = "\n".join(Path(__file__).with_name(f"{name}.js").read_text("utf-8") for name in _FILES)


def _parameters(written: str) -> list[str]:
    """A name that JavaScript reserves has an underscore after it."""
    return [part.split("=")[0].strip(" _") for part in written.split(",") if part.strip()]


# Each of Python's names that the runtime has, such as py_len or math_inf, with its parameters if it is a function.
PROVIDED: dict[str, list[str] | None] = {
    name: _parameters(written) if bracket else None
    for name, bracket, written in re.findall(r"export \S+ ([a-z]+_\w+)(?: = )?(\()?([^)\n]*)", _SOURCE)
}
HELPERS: list[str] = re.findall(r"export (?:const|function\*?|class) (\w+)", _SOURCE)
# The methods of str, list, dict, set, patterns and matches, with the parameters that each kind's version takes.
METHODS: dict[str, list[list[str]]] = {}
for _name, _written in re.findall(r"(?m)^  (\w+): \(self\b([^)]*)\)", _SOURCE):
    METHODS.setdefault(_name, []).append(_parameters(_written))


@cache
def runtime_source() -> str:
    """The files are modules for the linter's sake. A page opened from a file cannot load one, so they are joined."""
    return str(jsmin(re.sub(r"(?m)^(import [^;]*;|export )", "", _SOURCE)))
