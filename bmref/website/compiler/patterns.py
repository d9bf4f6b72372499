"""Python's regular expressions as JavaScript's, by way of the tree that Python itself reads them into.

`\\w`, `\\d` and `\\b` are left for the runtime, which widens them to all of Unicode when a text needs it.
"""

import json
import re
from importlib import import_module
from typing import Any

from bmref.website.compiler.program import Unsupported

_parser = import_module("re._parser")
_SPACE = r"\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_CATEGORIES = {"WORD": r"\w", "DIGIT": r"\d", "SPACE": _SPACE}
_ANCHORS = {"BEGINNING": "^", "BEGINNING_STRING": "^", "END": r"(?=\n?$)", "END_STRING": "$", "BOUNDARY": r"\b"}


def pattern_code(pattern: re.Pattern[str]) -> str:
    flags = pattern.flags
    if flags & (re.MULTILINE | re.ASCII):
        raise Unsupported("a pattern with these flags")
    source = _sequence(_parser.parse(pattern.pattern, flags), flags)
    parts = (source, "iu" if flags & re.IGNORECASE else "u", dict(pattern.groupindex))
    return f"new Pattern({json.dumps(parts, separators=(',', ':'))[1:-1]})"


def _sequence(items: Any, flags: int) -> str:
    return "".join(_item(kind.name, value, flags) for kind, value in items)


def _item(kind: str, value: Any, flags: int) -> str:
    match kind:
        case "LITERAL" if not (flags & re.IGNORECASE and chr(value) in "iI"):
            return _character(value)
        case "LITERAL" | "NOT_LITERAL":
            return f"[{'^' * (kind == 'NOT_LITERAL')}{_range(value, value, flags)}]"
        case "ANY":
            return "[^]" if flags & re.DOTALL else r"[^\n]"
        case "IN":
            return _class(value, flags)
        case "BRANCH":
            return f"(?:{'|'.join(_sequence(branch, flags) for branch in value[1])})"
        case "SUBPATTERN" if not (value[1] or value[2]):
            return f"({'' if value[0] else '?:'}{_sequence(value[3], flags)})"
        case "MAX_REPEAT" | "MIN_REPEAT":
            return _repeat(value[0], value[1], value[2], flags) + "?" * (kind == "MIN_REPEAT")
        case "ASSERT" | "ASSERT_NOT":
            return f"(?{'<' * (value[0] < 0)}{'=' if kind == 'ASSERT' else '!'}{_sequence(value[1], flags)})"
        case "AT" if value.name[3:] in _ANCHORS:
            return _ANCHORS[value.name[3:]]
    raise Unsupported(f"this part of a pattern: {kind.lower()}")


def _character(code: int) -> str:
    plain = code < 128 and (chr(code).isalnum() or chr(code) in " _,:;'@=")
    return chr(code) if plain else f"\\u{{{code:x}}}"


def _range(first: int, last: int, flags: int) -> str:
    """Where case is ignored, Python takes the two Turkish forms for an i as well."""
    turkish = flags & re.IGNORECASE and any(first <= ord(letter) <= last for letter in "iI")
    return "-".join(dict.fromkeys(map(_character, (first, last)))) + (r"\u0130\u0131" if turkish else "")


def _class(items: Any, flags: int) -> str:
    """JavaScript cannot put "all but these" inside brackets, so each such part becomes an alternative."""
    inside, outside = "", []
    for kind, value in items:
        if kind.name == "CATEGORY":
            members = _CATEGORIES[value.name.split("_")[-1]]
            if "NOT" in value.name:
                outside.append(f"[^{members}]")
            else:
                inside += members
        elif kind.name != "NEGATE":
            first, last = value if kind.name == "RANGE" else (value, value)
            inside += _range(first, last, flags)
    negated = items[0][0].name == "NEGATE"
    if not outside:
        return f"[{'^' * negated}{inside}]"
    either = "|".join([f"[{inside}]", *outside])
    return f"(?:(?!{either})[^])" if negated else f"(?:(?={either})[^])"


def _repeat(least: int, most: int, body: Any, flags: int) -> str:
    """The two languages differ on a round that matches nothing, and on what an earlier round captured."""
    source = _sequence(body, flags)
    if body.getwidth()[0] == 0:
        raise Unsupported("a pattern that repeats what may be empty")
    one_group = len(body) == 1 and body[0][0].name == "SUBPATTERN"
    if most > 1 and re.search(r"\((?!\?)", source[one_group:]):
        raise Unsupported("a pattern that captures inside a repeat")
    times = f"{{{least},{'' if most == _parser.MAXREPEAT else most}}}"
    return f"(?:{source}){times}"
