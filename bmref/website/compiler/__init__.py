"""Compiles a subset of Python to one plain script. docs/compiler.md gives the subset, and the reason.

What it cannot compile exactly, it refuses by file and line. It knows nothing of the game.
"""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cache

from bmref.website.compiler.program import Program, Unsupported, Use, program_of
from bmref.website.compiler.runtime import HELPERS, runtime_source
from bmref.website.compiler.shortening import shortened
from bmref.website.compiler.statements import definition

__all__ = ["Unsupported", "compile_script"]


def compile_script(
    entry: str, exports: Sequence[str], package: str, later: Sequence[str] = (), *, keep_names: bool = False
) -> tuple[str, str]:
    """A JavaScript expression for an object that holds these functions of the module `entry`, and all that they reach.

    They take and give plain data. Imports are followed within `package`. `keep_names` is for reading a stack trace.
    The definitions that are named in `later`, and all that only they reach, are in the second expression. None of them
    may be used until the object's `link` has been given its value.
    """
    program = program_of(entry, package, keep_names)
    entries = {name: program.locate(entry, name) for name in exports}
    functions = [f"{name}:exported({program.name_of(found)})" for name, found in entries.items()]
    put_off = [Use(program.locate(*path.rsplit(".", 1))) for path in later]
    first = _reached(program, map(Use, entries.values()), put_off)
    second = _reached(program, put_off, first)
    body, rest = (_body(program, code, first | second) for code in (first, second))
    short = str if keep_names else shortened

    used = set(re.findall(r"[\w$]+", rest))
    known = [program.name_of(use.found) for use in first if not use.passed]
    helpers, taken = (",".join(name for name in names if name in used) for names in (HELPERS, known))
    given = ",".join(program.name_of(use.found) for use in put_off)
    if put_off:
        body = f"let {given};{body}"
        functions.append(f"link(part){{[{given}]=part({helpers})({taken})}}")
    body += f"return{{{','.join(functions)}}}"
    return (
        f'(()=>{{"use strict";let $;\n{runtime_source()}\n{{{short(body)}}}}})()',
        f'({helpers})=>{{"use strict";let $;{short(f"return({taken})=>{{{rest}return[{given}]}}")}}}',
    )


@cache
def _compiled(program: Program, use: Use) -> tuple[str, list[Use]]:
    """The code that one use needs, and the uses in that code. Scripts share most of it."""
    program.uses = []
    code = definition(program, use)
    return code, list(dict.fromkeys(program.uses))


def _reached(program: Program, uses: Iterable[Use], left_out: Container[Use]) -> dict[Use, str]:
    code: dict[Use, str] = {}
    waiting = list(uses)
    while waiting:
        if (use := waiting.pop()) not in code and use not in left_out:
            code[use], further = _compiled(program, use)
            waiting += further
    return code


def _body(program: Program, code: dict[Use, str], everywhere: Container[Use]) -> str:
    constants = []
    for found in program.in_running_order([use.found for use in code if not use.passed]):
        value = code[Use(found)]
        if Use(found, passed=True) not in everywhere:  # nothing can pass it a keyword, so it needs no names
            value = re.sub(r'(?s)^def\("[^"*]*",(.*)\)$', r"\1", value)
        constants.append(f"{program.name_of(found)}={value}")
    comma = ",\n" if program.keep_names else ","
    return f"const {comma.join(constants)};{''.join(code[use] for use in code if use.passed)}"
