"""Refuses, by file and line, the core's uses of Python that only their types show to be outside the compiled subset.

The compiler sees no types, so a script would stop at such a line. This asks mypy for them.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from mypy import build, nodes, types
from mypy.find_sources import create_source_list
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

RUNTIME = "".join(path.read_text("utf-8") for path in Path("bmref/website/compiler/runtime").glob("*.js"))
TABLES = dict(re.findall(r"(?s)const ([A-Z]+) = \{\n(.*?)\n\};", RUNTIME))
TABLE_OF = {
    "builtins.str": "TEXT",
    "builtins.list": "LIST",
    "builtins.tuple": "LIST",
    "builtins.dict": "DICT",
    "builtins.set": "SET",
    "re.Match": "MATCH",
    "re.Pattern": "PATTERN",
}
HAS_TEXT = ("builtins.str", "builtins.int", "builtins.float", "builtins.Exception")
KEEPS_ORDER = ("list", "tuple", "join", "iter", "enumerate", "zip", "fromkeys", "extend")
Types = dict[nodes.Expression, types.Type]


def classes(known: Types, node: nodes.Expression) -> list[nodes.TypeInfo]:
    """Those that its value may have."""
    options = map(types.get_proper_type, types.flatten_nested_unions([known[node]] if node in known else []))
    instances = (option.partial_fallback if isinstance(option, types.TupleType) else option for option in options)
    return [instance.type for instance in instances if isinstance(instance, types.Instance)]


def faults(known: Types, node: nodes.Expression) -> Iterator[str]:
    in_order = node.generator.sequences if isinstance(node, nodes.ListComprehension) else []
    if isinstance(node, nodes.MemberExpr):
        for kind in classes(known, node.expr):
            if kind.fullname in TABLE_OF and f"  {node.name}: " not in TABLES[TABLE_OF[kind.fullname]]:
                yield f"{kind.name}.{node.name}"
    if isinstance(node, nodes.CallExpr) and node.args:
        called = getattr(node.callee, "name", "")  # mypy reads each part of an f-string as a call of format
        in_order = node.args if called in KEEPS_ORDER else []
        if called in ("str", "format") and node.arg_kinds[0] == nodes.ARG_POS:
            for kind in classes(known, node.args[0]):
                if kind.name != "object" and not any(map(kind.has_base, HAS_TEXT)):
                    yield f"the text of a {kind.name}"
    if any(kind.name == "set" for items in in_order for kind in classes(known, items)):
        yield "the order of a set"


def main() -> None:
    options = Options()
    options.preserve_asts, options.export_types, options.incremental = True, True, False
    result = build.build(create_source_list(["bmref/core"], options), options)
    found = {
        f"{file.path}:{node.line}: cannot compile {fault}"
        for name, file in result.files.items()
        if name.startswith("bmref.core")
        for node in get_subexpressions(file)
        for fault in faults(result.types, node)
    }
    sys.exit("\n".join(sorted(found)) or None)


if __name__ == "__main__":
    main()
