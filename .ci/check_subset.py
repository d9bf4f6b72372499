"""Refuses, by file and line, the core's uses of Python that only their types show to be outside the compiled subset.

The compiler sees no types, so a script would stop at such a line. This asks mypy for them.
"""

import ast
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
KEEPS_ORDER = ("list", "tuple", "join", "iter", "enumerate", "zip", "map", "filter", "fromkeys")
IGNORES_ORDER = ("any", "all", "sum", "set", "sorted", "min", "max")  # unless a key makes ties
AS_LISTS = ("range", "dict_items", "dict_values")  # in a script
MEMBERSHIP = {"in", "not in"}
Types = dict[nodes.Expression, types.Type]


def classes(known: Types, node: nodes.Expression) -> list[nodes.TypeInfo]:
    """Those that its value may have."""
    options = map(types.get_proper_type, types.flatten_nested_unions([known[node]] if node in known else []))
    instances = (option.partial_fallback if isinstance(option, types.TupleType) else option for option in options)
    return [instance.type for instance in instances if isinstance(instance, types.Instance)]


def faults(known: Types, node: nodes.Expression, is_ordered: bool) -> Iterator[str]:
    if is_ordered and any(kind.name == "set" for kind in classes(known, node)):
        yield "the order of a set"
    compared = node.operands if isinstance(node, nodes.ComparisonExpr) and not {*node.operators} <= MEMBERSHIP else []
    for operand in [node.left, node.right] if isinstance(node, nodes.OpExpr) and node.op == "|" else compared:
        yield from (f"this operator on {kind.name}" for kind in classes(known, operand) if kind.name in AS_LISTS)
    if isinstance(node, nodes.MemberExpr):
        for kind in classes(known, node.expr):
            if kind.fullname in TABLE_OF and f"  {node.name}: " not in TABLES[TABLE_OF[kind.fullname]]:
                yield f"{kind.name}.{node.name}"
    if isinstance(node, nodes.CallExpr) and node.args:
        called = getattr(node.callee, "name", "")  # mypy reads each part of an f-string as a call of format
        if called in ("str", "format") and node.arg_kinds[0] == nodes.ARG_POS:
            for kind in classes(known, node.args[0]):
                if kind.name != "object" and not any(map(kind.has_base, HAS_TEXT)):
                    yield f"the text of a {kind.name}"


def read_in_order(source: str) -> set[tuple[int | None, ...]]:
    """Where the values stand whose order may show in a result."""
    ordered: list[ast.expr] = []
    unordered: list[ast.expr] = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.For(iter=items) | ast.comprehension(iter=items) | ast.Starred(value=items):
                ordered.append(items)
            case ast.YieldFrom(value=items) | ast.AugAssign(op=ast.Add(), value=items):
                ordered.append(items)
            case ast.Set() | ast.SetComp():
                unordered += sources(node)
            case ast.Call(args=[first, *_]):
                called = ast.unparse(node.func).split(".")[-1]
                if called in KEEPS_ORDER or any(keyword.arg == "key" for keyword in node.keywords):
                    ordered += node.args
                elif called in IGNORES_ORDER:
                    unordered += sources(first)
    return {(node.lineno, node.col_offset, node.end_col_offset) for node in {*ordered} - {*unordered}}


def sources(node: ast.expr) -> list[ast.expr]:
    """What its items are drawn from."""
    match node:
        case ast.GeneratorExp() | ast.SetComp():
            inner = [clause.iter for clause in node.generators]
        case ast.Set():
            inner = [item.value for item in node.elts if isinstance(item, ast.Starred)]
        case ast.Call(func=ast.Name(id="map" | "filter")):
            inner = node.args[1:]
        case _:
            inner = []
    return [node, *(source for part in inner for source in sources(part))]


def main() -> None:
    options = Options()
    options.preserve_asts, options.export_types, options.incremental = True, True, False
    result = build.build(create_source_list(["bmref/core"], options), options)
    found = set()
    for file in (file for name, file in result.files.items() if name.startswith("bmref.core")):
        ordered = read_in_order(Path(file.path).read_text("utf-8"))
        for node in get_subexpressions(file):
            is_ordered = (node.line, node.column, node.end_column) in ordered
            found |= {
                f"{file.path}:{node.line}: cannot compile {fault}" for fault in faults(result.types, node, is_ordered)
            }
    sys.exit("\n".join(sorted(found)) or None)


if __name__ == "__main__":
    main()
