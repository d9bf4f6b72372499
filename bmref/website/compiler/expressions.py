"""Expressions. Wherever JavaScript's own operator could differ from Python's, the runtime's is called."""

import ast
import inspect
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import get_args

import msgspec
import msgspec.inspect

from bmref.website.compiler.constants import constant, schema
from bmref.website.compiler.program import Global, Unsupported
from bmref.website.compiler.runtime import METHODS, PROVIDED
from bmref.website.compiler.scope import Scope

OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Mod: "modulo",
    ast.BitOr: "union",
    ast.BitAnd: "intersection",
}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_BUILT_IN_METHODS = {name for kind in (str, list, dict, set, int, float, re.Match, re.Pattern) for name in dir(kind)}
# These read all of their argument at once, so a list serves for a generator, and is much quicker.
_EAGER = {"py_tuple", "py_list", "py_set", "py_dict", "py_sum", "py_sorted", "py_min", "py_max", "py_dict_fromkeys"}
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def value(scope: Scope, node: ast.expr) -> str:
    try:
        return _value(scope, node)
    except Unsupported as error:
        raise scope.placed(error, node) from None


def values(scope: Scope, nodes: Iterable[ast.expr]) -> str:
    return ",".join(value(scope, node) for node in nodes)


def condition(scope: Scope, node: ast.expr) -> str:
    """Whether the value is true, as Python judges it."""
    if isinstance(node, ast.BoolOp):
        operator = "&&" if isinstance(node.op, ast.And) else "||"
        return f"({operator.join(condition(scope, part) for part in node.values)})"
    is_boolean = isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not))
    return value(scope, node) if is_boolean else f"truth({value(scope, node)})"


def named(scope: Scope, node: ast.expr) -> str:
    """A function that is called, or a class that is only made or tested for."""
    found = scope.located(node)
    return scope.program.name_of(found) if found else value(scope, node)


def _value(scope: Scope, node: ast.expr) -> str:
    if found := scope.located(node):
        if "args" in (PROVIDED.get(found.in_runtime) or ()):
            raise Unsupported(f"{found.name} as a value; call it in a lambda")
        return scope.program.name_of(found, passed=True)
    match node:
        case ast.Constant():
            return constant(scope.program, node.value)
        case ast.Name():
            return scope.variables[node.id]
        case ast.Attribute():
            return _attribute(scope, node)
        case ast.Call():
            return _call(scope, node)
        case ast.Starred():
            return f"...{_all_at_once(scope, node.value)}"
        case ast.List():
            return f"[{values(scope, node.elts)}]"
        case ast.Tuple():
            return f"tuple([{values(scope, node.elts)}])" if node.elts else "EMPTY"
        case ast.Set():
            return f"py_set([{values(scope, node.elts)}])"
        case ast.Dict():
            pairs = (
                f"[{values(scope, (key, item))}]" if key else f"...{value(scope, item)}.items()"
                for key, item in zip(node.keys, node.values, strict=True)
            )
            return f"new Dict([{','.join(pairs)}])"
        case ast.ListComp():
            return _collected(scope, node, node.elt)
        case ast.SetComp():
            return f"py_set({_collected(scope, node, node.elt)})"
        case ast.DictComp():
            return f"new Dict({_collected(scope, node, ast.List([node.key, node.value]))})"
        case ast.GeneratorExp():
            return _loops(scope, node, lambda inner: f"yield {value(inner, node.elt)}", head="function*($$)")
        case ast.Subscript(slice=ast.Slice(lower=None, upper=None, step=ast.expr() as step)):
            return f"stepped({values(scope, (node.value, step))})"
        case ast.Subscript(slice=ast.Slice(step=None) as part):
            return f"slice({value(scope, node.value)},{bounds(scope, part)})"
        case ast.Subscript():
            return f"at({values(scope, (node.value, node.slice))})"
        case ast.JoinedStr():
            return f"({'+'.join(value(scope, part) for part in node.values) or json.dumps('')})"
        case ast.FormattedValue(conversion=-1, format_spec=None):
            return f"py_str({value(scope, node.value)})"
        case ast.FormattedValue(conversion=-1, format_spec=ast.JoinedStr(values=[ast.Constant(value="+")])):
            return f"signed({value(scope, node.value)})"
        case ast.IfExp():
            return f"({condition(scope, node.test)}?{value(scope, node.body)}:{value(scope, node.orelse)})"
        case ast.BoolOp():
            *firsts, code = (value(scope, part) for part in node.values)
            for first in reversed(firsts):
                code = f"(truth($={first})?{f'{code}:$' if isinstance(node.op, ast.And) else f'$:{code}'})"
            return code
        case ast.UnaryOp(op=ast.Not()):
            return f"(!{condition(scope, node.operand)})"
        case ast.UnaryOp(op=ast.USub()):
            return f"multiply(-1,{value(scope, node.operand)})"
        case ast.BinOp() if type(node.op) in OPERATORS:
            return f"{OPERATORS[type(node.op)]}({values(scope, (node.left, node.right))})"
        case ast.Compare():
            return _comparison(scope, node)
        case ast.NamedExpr():
            return f"({assignment(scope, node.target, value(scope, node.value))})"
        case ast.Yield():
            return f"(yield {value(scope, node.value) if node.value else 'null'})"
        case ast.YieldFrom():
            return f"(yield*{value(scope, node.value)})"
        case ast.Lambda() if not (node.args.vararg or node.args.kwarg or node.args.kwonlyargs):
            inner = scope.inner()
            head = parameters(scope, inner, node.args)
            inner.declare([node.body], head)
            return "(" + _arrow(inner, f"({','.join(head.values())})", value(inner, node.body)) + ")"
    raise Unsupported(ast.unparse(node))


def _attribute(scope: Scope, node: ast.Attribute) -> str:
    owner, name = scope.located(node.value), node.attr
    if name.startswith("__") or (owner and inspect.isclass(owner.value)):
        if name not in ("__name__", "__struct_fields__"):
            raise Unsupported(ast.unparse(node))
    elif name in METHODS or (name in scope.program.methods and name not in scope.program.fields):
        return f'py_getattr({value(scope, node.value)},"{name}")'  # a method must keep its object
    elif name in _BUILT_IN_METHODS and name not in scope.program.attributes:
        raise Unsupported(f"the attribute {name}")
    return f"{named(scope, node.value)}.{name}"


def bounds(scope: Scope, part: ast.Slice) -> str:
    return ",".join(value(scope, bound) if bound else "null" for bound in (part.lower, part.upper))


def _comparison(scope: Scope, node: ast.Compare) -> str:
    left, tests = value(scope, node.left), []
    for operator, operand in zip(node.ops, node.comparators, strict=True):
        right = kept = value(scope, operand)
        if operand is not node.comparators[-1]:  # the middle of a chain is worked out once
            kept = scope.variable()
            right = f"({kept}={right})"
        negated = "!" * isinstance(operator, ast.NotEq | ast.NotIn | ast.IsNot)
        if type(operator) in _ORDERS:
            tests.append(f"compare({left},{right}){_ORDERS[type(operator)]}0")
        elif isinstance(operator, ast.In | ast.NotIn):
            tests.append(f"{negated}isIn({left},{right})")
        elif isinstance(operator, ast.Is | ast.IsNot) or (isinstance(operand, ast.Constant) and right.startswith('"')):
            tests.append(f"{left}{negated or '='}=={right}")
        else:
            tests.append(f"{negated}equal({left},{right})")
        left = kept
    return f"({'&&'.join(tests)})"


def assignment(scope: Scope, target: ast.expr, code: str) -> str:
    match target:
        case ast.Name() if target.id in scope.variables:
            return f"{scope.variables[target.id]}={code}"
        case ast.Attribute():
            return f"{value(scope, target.value)}.{target.attr}={code}"
        case ast.Subscript(slice=ast.Slice(step=None) as part):
            return f"putSlice({code},{value(scope, target.value)},{bounds(scope, part)})"
        case ast.Subscript():
            return f"put({code},{values(scope, (target.value, target.slice))})"
        case ast.Tuple() | ast.List():
            items = scope.variable()
            stars = [place for place, part in enumerate(target.elts) if isinstance(part, ast.Starred)]
            targets = [part.value if isinstance(part, ast.Starred) else part for part in target.elts]
            each = (assignment(scope, part, f"{items}[{place}]") for place, part in enumerate(targets))
            return ",".join([f"{items}=unpack({','.join(map(str, [code, len(targets), *stars]))})", *each])
    raise Unsupported(f"an assignment to {ast.unparse(target)}")


def loop(scope: Scope, target: ast.expr, items: str, body: str) -> str:
    if isinstance(target, ast.Name):
        return f"for({scope.variables[target.id]} of each({items})){{{body}}}"
    return f"for($ of each({items})){{{assignment(scope, target, '$')};{body}}}"


def _loops(scope: Scope, node: Comprehension, step: Callable[[Scope], str], last: str = "", head: str = "$$=>") -> str:
    """A comprehension is a function of its first iterable, `$$`, which is worked out outside it."""
    first, inner = value(scope, node.generators[0].iter), scope.inner()
    inner.declare([clause.target for clause in node.generators], ())
    code = step(inner)
    for clause in reversed(node.generators):
        tests = "".join(f"if({condition(inner, test)})" for test in clause.ifs)
        items = "$$" if clause is node.generators[0] else value(inner, clause.iter)
        code = loop(inner, clause.target, items, tests + code)
    arguments = f"{first},[]" if "$_" in head else first
    return f"({head}{{{inner.with_declarations(code + last)}}})({arguments})"


def _by_callbacks(scope: Scope, helper: str, node: Comprehension, item: ast.expr) -> str | None:
    """A shorter form for one `for` with one variable, if no closure could outlive its round and see the difference."""
    clause = node.generators[0]
    parts = [part for body in (item, *clause.ifs) for part in ast.walk(body)]
    closures = any(isinstance(part, ast.Lambda | ast.GeneratorExp) for part in parts)
    if len(node.generators) > 1 or not isinstance(clause.target, ast.Name) or closures:
        return None
    callbacks = [value(scope, clause.iter)]
    for body in [item, ast.BoolOp(ast.And(), clause.ifs)][: 1 + bool(clause.ifs)]:
        inner = scope.inner()
        variable = inner.parameter(clause.target.id)
        is_test = body is not item or helper != "collect"
        callbacks.append(_arrow(inner, variable, condition(inner, body) if is_test else value(inner, body)))
    return f"{helper}({','.join(callbacks)})"


def _arrow(scope: Scope, head: str, result: str) -> str:
    return f"{head}=>{{{scope.with_declarations(f'return {result}')}}}" if scope.declared else f"{head}=>{result}"


def _collected(scope: Scope, node: Comprehension, item: ast.expr) -> str:
    if code := _by_callbacks(scope, "collect", node, item):
        return code
    return _loops(scope, node, lambda inner: f"$_.push({value(inner, item)})", "return $_", head="($$,$_)=>")


def _all_at_once(scope: Scope, node: ast.expr) -> str:
    return _collected(scope, node, node.elt) if isinstance(node, ast.GeneratorExp) else value(scope, node)


def parameters(outer: Scope, inner: Scope, given: ast.arguments) -> dict[str, str]:
    """Each parameter's code. Python works a default out once, so only one that cannot change is taken."""
    plain = [*given.posonlyargs, *given.args]
    defaults = dict(zip(plain[::-1], given.defaults[::-1], strict=False))
    defaults |= {name: default for name, default in zip(given.kwonlyargs, given.kw_defaults, strict=True) if default}
    code = {}
    for parameter in filter(None, (*plain, given.vararg, *given.kwonlyargs, given.kwarg)):
        code[parameter.arg] = inner.parameter(parameter.arg) + ("=new Dict" if parameter is given.kwarg else "")
        if default := defaults.get(parameter):
            usual = outer.evaluated(default)
            if usual.__hash__ is None or (isinstance(default, ast.Call) and not isinstance(usual, msgspec.Struct)):
                raise Unsupported("a default that can change")
            code[parameter.arg] += f"={value(outer, default)}"
    return code


def _call(scope: Scope, node: ast.Call) -> str:
    function, found = node.func, scope.located(node.func)
    if found and found.module not in scope.program.modules:
        return _library_call(scope, found, node)
    if isinstance(function, ast.Attribute) and not found:
        name, owner = function.attr, function.value
        if name == "__init__" and ast.unparse(owner) == "super()" and not node.keywords:
            return f"{scope.base}.prototype.__init__.call(this,{values(scope, node.args)})"
        if name in _BUILT_IN_METHODS and name not in scope.program.attributes and name != "format":
            return _method_call(scope, value(scope, owner), name, node.args, node.keywords)
        if not node.keywords:
            return f"{value(scope, owner)}{scope.program.member(name)}({values(scope, node.args)})"
    if not node.keywords:
        return f"{named(scope, function)}({values(scope, node.args)})"
    callee = named(scope, function) if found and inspect.isclass(found.value) else value(scope, function)
    return f"callWith({callee},[{values(scope, node.args)}],{_keywords(scope, node.keywords)})"


def _keywords(scope: Scope, keywords: Iterable[ast.keyword]) -> str:
    parts = (
        f"{keyword.arg}:{value(scope, keyword.value)}" if keyword.arg else f"...spread({value(scope, keyword.value)})"
        for keyword in keywords
    )
    return f"{{{','.join(parts)}}}"


def _method_call(scope: Scope, owner: str, name: str, args: Sequence[ast.expr], keywords: list[ast.keyword]) -> str:
    if name not in METHODS:
        raise Unsupported(f"the method {name}")
    given = [_all_at_once(scope, arg) if name == "join" else value(scope, arg) for arg in args]
    return f"{owner}{scope.program.member(name)}({_placed(scope, max(METHODS[name], key=len), given, keywords)})"


def _placed(scope: Scope, names: list[str], given: list[str], keywords: list[ast.keyword]) -> str:
    """Arguments in the order of the runtime's parameters, where `args` and `kwargs` take all the rest."""
    if "args" in names:
        place = names.index("args")
        given = [*given[:place], f"[{','.join(given[place:])}]"]
    if len(given) > len(names) and not "".join(names).count("..."):
        raise Unsupported("a call with this many arguments")
    if "kwargs" in names:
        by_name = {"kwargs": _keywords(scope, keywords)}
    else:
        by_name = {keyword.arg or "**": value(scope, keyword.value) for keyword in keywords}
    if unknown := by_name.keys() - names[len(given) :]:
        raise Unsupported(f"the keyword {min(unknown)} here")
    last = max((names.index(name) + 1 for name in by_name), default=0)
    return ",".join([*given, *(by_name.get(name, "void 0") for name in names[len(given) : last])])


def _library_call(scope: Scope, found: Global, node: ast.Call) -> str:
    name, program = found.in_runtime, scope.program
    match name, node.args:
        case "typing_cast", [_, given]:
            return value(scope, given)
        case "typing_get_args", [kind]:
            return constant(program, get_args(scope.evaluated(kind)))
        case "msgspec_convert", [data, kind] if not (node.keywords or scope.is_variable(kind)):
            wanted = schema(program, msgspec.inspect.type_info(scope.evaluated(kind)))
            return f"converted({value(scope, data)},{wanted})"
        case "py_isinstance", [given, kind]:
            return f"py_isinstance({value(scope, given)},{named(scope, kind)})"
        case (("py_any" | "py_all"), [ast.GeneratorExp() as items]):
            test, stop, end = ("", "true", "false") if name == "py_any" else ("!", "false", "true")
            return _by_callbacks(scope, "some" if name == "py_any" else "every", items, items.elt) or _loops(
                scope, items, lambda inner: f"if({test}{condition(inner, items.elt)})return {stop}", f"return {end}"
            )
        case "py_next", [ast.GeneratorExp() as items, ast.Constant() as default]:
            last = f"return {value(scope, default)}"
            return _loops(scope, items, lambda inner: f"return {value(inner, items.elt)}", last)
        case _ if found.module == "re" and (found.name in METHODS or found.name == "compile"):
            return _pattern_call(scope, found, node)
    callee = program.name_of(found)
    args = [_all_at_once(scope, arg) if name in _EAGER else value(scope, arg) for arg in node.args]
    return f"{callee}({_placed(scope, PROVIDED[name] or ['...'], args, node.keywords)})"


def _pattern_call(scope: Scope, found: Global, node: ast.Call) -> str:
    """`re.sub(pattern, ...)` is `pattern.sub(...)`, with a pattern that is translated now."""
    by_name = {keyword.arg or "**": keyword.value for keyword in node.keywords}
    given = inspect.signature(found.value).bind(*node.args, **by_name).arguments
    flags = scope.evaluated(given.pop("flags")) if "flags" in given else 0
    pattern = constant(scope.program, re.compile(scope.evaluated(given.pop("pattern")), flags))
    return pattern if found.name == "compile" else _method_call(scope, pattern, found.name, list(given.values()), [])
