"""Compiles a subset of Python to one plain script. docs/compiler.md gives the subset, and the reason.

What it cannot compile exactly, it refuses by file and line. It knows nothing of the game.
"""

import re
from collections.abc import Sequence

from bmref.website.compiler.constants import field_types
from bmref.website.compiler.program import Global, Program, Unsupported
from bmref.website.compiler.runtime import HELPERS, runtime_source
from bmref.website.compiler.shortening import shortened
from bmref.website.compiler.statements import definition

__all__ = ["Unsupported", "compile_in_two", "compile_script"]


def compile_script(entry: str, exports: Sequence[str], package: str, *, keep_names: bool = False) -> str:
    """A JavaScript expression for an object that holds these functions of the module `entry`, and all that they reach.

    They take and give plain data. Imports are followed within `package`. `keep_names` is for reading a stack trace.
    """
    return compile_in_two(entry, exports, package, (), keep_names=keep_names)[0]


def compile_in_two(
    entry: str, exports: Sequence[str], package: str, later: Sequence[str], *, keep_names: bool = False
) -> tuple[str, str]:
    """The same, with the definitions that are named in `later`, and all that only they reach, in a second expression.

    The object's `link` takes the value of that expression, and none of those definitions may be used before it has.
    """
    program = Program(entry, package, keep_names)
    functions = [f"{name}:exported({program.name_of(program.locate(entry, name))})" for name in exports]
    first, shared = _reached(program, later), len(program.shared)
    put_off = [found for found in program.names if ".".join(found) in later]
    known = [*program.shared.values(), *(name for found, name in program.names.items() if found not in put_off)]
    program.waiting = list(put_off)
    second = _reached(program, ())
    constants = [f"{name}={value}" for value, name in program.shared.items()]
    short = str if keep_names else shortened

    body, rest = _body(program, constants[:shared], first), _body(program, constants[shared:], second)
    used = set(re.findall(r"[\w$]+", rest))
    helpers, taken = (",".join(name for name in names if name in used) for names in (HELPERS, known))
    given = ",".join(program.name_of(found) for found in put_off)
    if put_off:
        body = f"let {given};{body}"
        functions.append(f"link(part){{[{given}]=part({helpers})({taken})}}")
    body += f"return{{{','.join(functions)}}}"
    return (
        f'(()=>{{"use strict";let $;\n{runtime_source()}\n{{{short(body)}}}}})()',
        f'({helpers})=>{{"use strict";let $;{short(f"return({taken})=>{{{rest}return[{given}]}}")}}}',
    )


def _reached(program: Program, later: Sequence[str]) -> tuple[dict[Global, str], list[str]]:
    """The code of each definition that is waiting, or that those reach, and the types that they convert data to."""
    code: dict[Global, str] = {}
    types: list[str] = []
    while program.waiting or program.described < len(program.converted):
        if not program.waiting:
            types.append(field_types(program, program.converted[program.described]))
            program.described += 1
        elif ".".join(found := program.waiting.pop()) not in later:
            code[found] = definition(program, found)
    return code, types


def _body(program: Program, shared: list[str], reached: tuple[dict[Global, str], list[str]]) -> str:
    code, types = reached
    constants = [*shared, *(_declared(program, found, code[found]) for found in program.in_running_order(code))]
    comma = ",\n" if program.keep_names else ","
    return f"const {comma.join(constants)};{''.join(types)}"


def _declared(program: Program, found: Global, code: str) -> str:
    """A function does without its parameters' names if it has no *args, and nothing could pass it a keyword."""
    if found not in program.takes_keywords:
        code = re.sub(r'(?s)^def\("[^"*]*",(.*)\)$', r"\1", code)
    return f"{program.name_of(found)}={code}"
