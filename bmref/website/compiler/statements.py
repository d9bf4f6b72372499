"""Statements, functions and classes."""

import ast
import json
from collections.abc import Iterable
from typing import Any

import msgspec

from bmref.website.compiler.constants import constant, field_types, holds_a_pattern
from bmref.website.compiler.expressions import (
    OPERATORS,
    assignment,
    bounds,
    condition,
    loop,
    named,
    parameters,
    value,
    values,
)
from bmref.website.compiler.program import Global, Program, Unsupported, Use, defined, module_named
from bmref.website.compiler.scope import Scope

# CPython raises these for a fault in the program, which JavaScript does not always notice.
_NOT_CAUGHT = {"BaseException", "Exception", "TypeError", "AttributeError", "NameError", "RecursionError"}
_SPECIAL_METHODS = {"__init__", "__post_init__", "__add__", "__sub__", "__mul__"}
_MEMBERS = {"": "{}", "property": "getter({})", "cached_property": "getter({},true)"}


def definition(program: Program, use: Use) -> str:
    """A function, class or constant at the top of a module, or what more it needs to be passed around."""
    found = use.found
    if not found.module:
        return found.name
    node, scope = found.statement, Scope(program, module_named(found.module))
    try:
        if use.passed:
            code = field_types(program, found)
        elif isinstance(node, ast.FunctionDef):
            code = _decorated(scope, node)
        elif isinstance(node, ast.ClassDef):
            code = _class(scope, node, found.value)
        elif holds_a_pattern(found.value) or defined(node) != [found.name]:
            code = constant(program, found.value)
        else:
            assert isinstance(node, ast.Assign | ast.AnnAssign) and node.value
            code = value(scope, node.value)
    except Unsupported as error:
        raise scope.placed(error, node) from None
    return f"(()=>{{{scope.with_declarations(f'return {code}')}}})()" if scope.declared else code


def _block(scope: Scope, body: Iterable[ast.stmt]) -> str:
    code = ""
    for node in body:
        try:
            code += _statement(scope, node)
        except Unsupported as error:
            raise scope.placed(error, node) from None
    return code


def _statement(scope: Scope, node: ast.stmt) -> str:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            return ""
        case ast.Pass() | ast.Nonlocal() | ast.Import() | ast.ImportFrom():
            return ""
        case ast.Expr():
            return f"{value(scope, node.value)};"
        case ast.Assign(targets=[target], value=given) | ast.AnnAssign(target=target, value=ast.expr() as given):
            return _assigned(scope, [target], given)
        case ast.Assign():
            return _assigned(scope, node.targets, node.value)
        case ast.AugAssign() if type(node.op) in OPERATORS:
            return _augmented(scope, node)
        case ast.Delete(targets=[ast.Subscript(value=items, slice=ast.Slice(step=None) as part)]):
            return f"putSlice([],{value(scope, items)},{bounds(scope, part)});"
        case ast.Delete(targets=[ast.Subscript(value=items, slice=key)]):
            return f"{value(scope, items)}{scope.program.member('pop')}({value(scope, key)});"
        case ast.Return():
            return f"return {value(scope, node.value) if node.value else 'null'};"
        case ast.If():
            otherwise = f"else{{{_block(scope, node.orelse)}}}" if node.orelse else ""
            return f"if({condition(scope, node.test)}){{{_block(scope, node.body)}}}{otherwise}"
        case ast.For(orelse=[]):
            return loop(scope, node.target, value(scope, node.iter), _block(scope, node.body))
        case ast.While(orelse=[]):
            return f"while({condition(scope, node.test)}){{{_block(scope, node.body)}}}"
        case ast.Break() | ast.Continue():
            return f"{ast.unparse(node)};"
        case ast.Assert():
            return f"if(!{condition(scope, node.test)})fail(py_AssertionError);"
        case ast.Raise():
            return f"throw raised({value(scope, node.exc) if node.exc else '$e'});"
        case ast.Try(orelse=[]):
            return _try(scope, node)
        case ast.With(items=[ast.withitem(context_expr=ast.Call() as call, optional_vars=None)]) if scope.located(
            call.func
        ) == ("contextlib", "suppress"):
            return _try(scope, ast.Try(node.body, [ast.ExceptHandler(ast.Tuple(call.args), None, [])], [], []))
        case ast.Match():
            return _match(scope, node)
        case ast.FunctionDef():
            return f"{scope.variables[node.name]}={_decorated(scope, node)};"
    raise Unsupported(ast.unparse(node).splitlines()[0])


def _assigned(scope: Scope, targets: list[ast.expr], given: ast.expr) -> str:
    """Python works out the right side first, where JavaScript would start with the `a.b` of `a.b.c = d`."""
    match targets:
        case [ast.Name() | ast.Tuple() | ast.Subscript() | ast.Attribute(value=ast.Name()) as target]:
            return f"{assignment(scope, target, value(scope, given))};"
    kept = scope.variable()
    return f"{kept}={value(scope, given)};" + "".join(f"{assignment(scope, target, kept)};" for target in targets)


def _augmented(scope: Scope, node: ast.AugAssign) -> str:
    """`a[i] += b` reads its target and then writes it, so nothing in the target may have an effect."""
    if any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node.target)):
        raise Unsupported("a call on the left of an operator such as +=")
    result = f"inPlace({OPERATORS[type(node.op)]},{values(scope, (node.target, node.value))})"
    return f"{assignment(scope, node.target, result)};"


def _try(scope: Scope, node: ast.Try) -> str:
    if node.finalbody and scope.yields:
        raise Unsupported("finally in a generator")
    handlers = ""
    for handler in node.handlers:
        if not handler.type or any(getattr(part, "id", "") in _NOT_CAUGHT for part in ast.walk(handler.type)):
            raise Unsupported("an except that catches faults of the program")
        kept = f"{scope.variables[handler.name]}=$e;" if handler.name else ""
        handlers += f"if(py_isinstance($e,{value(scope, handler.type)})){{{kept}{_block(scope, handler.body)}}}else "
    last = f"finally{{{_block(scope, node.finalbody)}}}" if node.finalbody else ""
    return f"try{{{_block(scope, node.body)}}}catch($e){{{handlers}throw $e}}{last}"


def _match(scope: Scope, node: ast.Match) -> str:
    subject, cases = scope.variable(), []
    for case in node.cases:
        guard = f"&&{condition(scope, case.guard)}" if case.guard else ""
        cases.append(f"if({_matches(scope, case.pattern, subject)}{guard}){{{_block(scope, case.body)}}}")
    return f"{subject}={value(scope, node.subject)};{'else '.join(cases)}"


def _matches(scope: Scope, pattern: ast.pattern, subject: str) -> str:
    match pattern:
        case ast.MatchValue():
            return f"equal({subject},{value(scope, pattern.value)})"
        case ast.MatchOr():
            return f"({'||'.join(_matches(scope, each, subject) for each in pattern.patterns)})"
        case ast.MatchAs(pattern=None, name=None):
            return "true"
        case ast.MatchClass(patterns=[], kwd_patterns=[]):
            return f"py_isinstance({subject},{named(scope, pattern.cls)})"
    raise Unsupported(f"case {ast.unparse(pattern)}")


def _decorated(scope: Scope, node: ast.FunctionDef) -> str:
    code = _function(scope, node, scope.inner())
    for decorator in reversed(node.decorator_list):
        code = f"{value(scope, decorator)}({code})"
    return code


def _function(outer: Scope, node: ast.FunctionDef, scope: Scope, is_method: bool = False) -> str:
    """It carries its parameters' names, for calls with keywords."""
    head = parameters(outer, scope, node.args)
    scope.declare(node.body, head)
    body = _block(scope, node.body) + ("" if isinstance(node.body[-1], ast.Return) else "return null")
    if is_method:
        body = f"const {head.pop(next(iter(head)))}=this;{body}"
    marks = {part.arg: mark for part, mark in ((node.args.vararg, "*"), (node.args.kwarg, "**")) if part}
    marks |= {part.arg: "/" for part in node.args.posonlyargs}
    names = " ".join(marks.get(name, name) for name in head)
    code = f"function{'*' * scope.yields}({','.join(head.values())}){{{scope.with_declarations(body)}}}"
    return f'def("{names}",{code})' if names else code


def _class(scope: Scope, node: ast.ClassDef, live: Any) -> str:
    bases = [
        Global(base.__module__, base.__name__)
        for base in live.__bases__
        if base not in (object, msgspec.Struct) and base.__module__ != "typing"
    ]
    if len(bases) > 1 or node.decorator_list:
        raise Unsupported("a class with a decorator, or with two bases")
    if bases and bases[0].module not in scope.program.modules and not issubclass(live, Exception):
        raise Unsupported(f"a class that is based on {bases[0].name}")
    base = scope.program.name_of(bases[0]) if bases else "null"
    members, defaults, fields = [], [], getattr(live, "__struct_fields__", ())
    for member in node.body:
        match member:
            case ast.FunctionDef():
                members.append(f"{member.name}:{_method(scope, member, base)}")
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as default) if name in fields:
                defaults.append(f"{name}:{_default(scope, default)}")
            case ast.AnnAssign(value=None) | ast.Expr(value=ast.Constant()) | ast.Pass():
                pass
            case _:
                raise scope.placed(Unsupported("a class attribute"), member)
    parts = [json.dumps(node.name), base, f"{{{','.join(members)}}}"]
    if not issubclass(live, msgspec.Struct):
        return f"defineClass({','.join(parts)})"
    parts += [json.dumps(" ".join(fields)), f"{{{','.join(defaults)}}}", _settings(live)]
    return f"defineRecord({','.join(parts)})"


def _method(outer: Scope, node: ast.FunctionDef, base: str) -> str:
    decorators = " ".join(map(ast.unparse, node.decorator_list))
    if decorators not in _MEMBERS or (node.name.startswith("__") and node.name not in _SPECIAL_METHODS):
        raise outer.placed(Unsupported(f"the method {decorators} {node.name}"), node)
    scope = outer.inner()
    scope.base = base
    # Another class has a field of this name. Reading it must stay plain and quick, so the method binds itself.
    form = "binding({})" if node.name in outer.program.fields and not decorators else _MEMBERS[decorators]
    return form.format(_function(outer, node, scope, is_method=True))


def _default(scope: Scope, node: ast.expr) -> str:
    if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "field":
        given = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg != "name"}
        if list(given) == ["default_factory"]:
            return f"new Fresh({named(scope, given['default_factory'])})"
        if list(given) != ["default"]:
            raise Unsupported("a field with anything but a default")
        node = given["default"]
    code = value(scope, node)
    return f"new Fresh(()=>{code})" if isinstance(scope.evaluated(node), list | dict | set) else code


def _settings(live: Any) -> str:
    config = live.__struct_config__
    if config.order or (config.array_like and config.tag):
        raise Unsupported("a class with order, or one that is an array and has a tag")
    names = ("eq", "tag", "tag_field", "omit_defaults", "array_like", "forbid_unknown_fields")
    settings = {name: getattr(config, name) for name in names if getattr(config, name)}
    if live.__struct_encode_fields__ != live.__struct_fields__:
        settings["keys"] = live.__struct_encode_fields__  # what the fields are called in plain data
    return json.dumps(settings, separators=(",", ":"))
