"""Values and types that CPython has worked out at build time, as JavaScript."""

import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect as types

from bmref.website.compiler.patterns import pattern_code
from bmref.website.compiler.program import Global, Program, Unsupported

_PLAIN_TYPES = {
    types.BoolType: "bool",
    types.IntType: "int",
    types.FloatType: "float",
    types.StrType: "str",
    types.NoneType: "null",
    types.AnyType: "any",
}
_DESCRIBED: dict[object, types.StructType] = {}  # msgspec is slow to describe a Struct, and all the Structs inside it


def constant(program: Program, value: Any) -> str:
    def several(items: Iterable[Any]) -> str:
        return ",".join(constant(program, item) for item in items)

    match value:
        case float():
            return f"float({json.dumps(value)})"
        case int() if abs(value) < 2**53:
            return json.dumps(value)
        case str() | None:
            return json.dumps(value)
        case re.Pattern():
            return program.share(pattern_code(value))
        case tuple():
            return f"tuple([{several(value)}])"
        case list():
            return f"[{several(value)}]"
        case dict():
            return f"new Dict([{several(map(list, value.items()))}])"
        case msgspec.Struct():
            return f"{constant(program, type(value))}({several(msgspec.structs.astuple(value))})"
        case _ if callable(value) and getattr(value, "__qualname__", "").isidentifier():
            return program.name_of(Global(value.__module__, value.__qualname__))
    raise Unsupported(f"the value {value!r}")


def holds_a_pattern(value: Any) -> bool:
    if isinstance(value, msgspec.Struct):
        return holds_a_pattern(msgspec.structs.astuple(value))
    if isinstance(value, dict):
        return holds_a_pattern(tuple(value.items()))
    return any(map(holds_a_pattern, value)) if isinstance(value, tuple | list) else isinstance(value, re.Pattern)


def schema(program: Program, kind: types.Type) -> str:
    """What `msgspec.convert` accepts for a type: a rule for each kind of plain value, as records.js reads it."""
    rules: dict[str, list[str]] = {}
    records: dict[str, list[str]] = {}
    for option in kind.types if isinstance(kind, types.UnionType) else [kind]:
        if isinstance(option, types.StructType):
            _DESCRIBED[option.cls] = option
            name = program.name_of(Global(option.cls.__module__, option.cls.__name__), passed=True)
            records.setdefault("array" if option.array_like else "object", []).append(name)
        else:
            rules |= _rules(program, option)
    rules |= {plain: [f"records:[{','.join(names)}]"] for plain, names in records.items()}
    return "{" + ",".join(f"{plain}:{{{','.join(parts)}}}" for plain, parts in rules.items()) + "}"


def field_types(program: Program, found: Global) -> str:
    """What `msgspec.convert` needs to make a Struct; nothing for any other value."""
    if not isinstance(found.value, type(msgspec.Struct)):
        return ""
    described = _DESCRIBED.get(found.value) or types.type_info(found.value)
    assert isinstance(described, types.StructType)
    return f"{program.name_of(found)}.types=[{','.join(schema(program, field.type) for field in described.fields)}];"


def _rules(program: Program, kind: types.Type) -> dict[str, list[str]]:
    given = {name: value for name, value in msgspec.structs.asdict(kind).items() if value is not None}
    if given.keys() & {"gt", "lt", "multiple_of", "min_length", "max_length"}:
        raise Unsupported("this limit on a type; only ge, le and pattern are taken")
    limits = [f"{name}:{given[name]}" for name in ("ge", "le") if name in given]
    if "pattern" in given:
        limits.append(f"pattern:{constant(program, [re.compile(given['pattern']), repr(given['pattern'])])}")
    match kind:
        case types.LiteralType():
            allowed = f"allowed:{json.dumps(kind.values, separators=(',', ':'))}"
            return {type(value).__name__: [allowed] for value in kind.values}
        case types.VarTupleType() | types.ListType():
            is_tuple = json.dumps(isinstance(kind, types.VarTupleType))
            return {"array": [f"each:{schema(program, kind.item_type)}", f"tuple:{is_tuple}"]}
        case types.TupleType():
            return {"array": [f"places:[{','.join(schema(program, item) for item in kind.item_types)}]", "tuple:true"]}
        case types.DictType():
            return {"object": [f"keys:{schema(program, kind.key_type)}", f"each:{schema(program, kind.value_type)}"]}
        case _ if type(kind) in _PLAIN_TYPES:
            return {_PLAIN_TYPES[type(kind)]: limits}
    raise Unsupported(f"a conversion to {type(kind).__name__}")
