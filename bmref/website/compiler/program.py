"""The modules that are compiled: where each global name is defined, and what the script calls it."""

import ast
import json
import pkgutil
from functools import cache
from importlib import import_module
from inspect import getsource, isclass, isfunction, ismodule
from typing import Any, NamedTuple

from bmref.website.compiler.runtime import METHODS, PROVIDED


class Unsupported(Exception):
    """Something outside the subset. `place` is its file and line."""

    place = ""

    def __str__(self) -> str:
        return f"{self.place}: cannot compile {self.args[0]}"


class Global(NamedTuple):
    module: str  # none for code that is run once before all else, which is then the name
    name: str = ""  # none for the module itself

    @property
    def value(self) -> Any:
        module = import_module(self.module)
        return getattr(module, self.name) if self.name else module

    @property
    def statement(self) -> ast.stmt:
        return module_named(self.module).definitions[self.name]

    @property
    def in_runtime(self) -> str:
        library = "py" if self.module == "builtins" else self.module.split(".")[0]
        return f"{library}_{self.name}"


class Use(NamedTuple):
    """What is passed around needs more: a function its parameters' names, and a Struct the types of its fields."""

    found: Global
    passed: bool = False


def imported(node: ast.AST) -> dict[str, Global]:
    if isinstance(node, ast.ImportFrom):
        return {alias.asname or alias.name: Global(node.module or "", alias.name) for alias in node.names}
    if isinstance(node, ast.Import):
        return {
            alias.asname or alias.name.split(".")[0]: Global(alias.name if alias.asname else alias.name.split(".")[0])
            for alias in node.names
        }
    return {}


def defined(node: ast.stmt) -> list[str]:
    """The names that a statement at the top of a module gives a value."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    parts = [part for target in targets for part in (target.elts if isinstance(target, ast.Tuple) else [target])]
    return [part.id for part in parts if isinstance(part, ast.Name)]


class Module:
    def __init__(self, name: str) -> None:
        self.name, self.live = name, import_module(name)
        self.imports: dict[str, Global] = {}
        self.definitions: dict[str, ast.stmt] = {}
        for node in ast.parse(getsource(self.live)).body:
            imports, names = imported(node), defined(node)
            docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse
            if not (imports or names or docstring or for_types) or self.definitions.keys() & names:
                error = Unsupported("a statement at the top level that does not define something new")
                error.place = f"{self.live.__file__}:{node.lineno}"
                raise error
            self.imports |= imports
            self.definitions |= dict.fromkeys(names, node)


module_named = cache(Module)


def _fields(kind: type) -> list[str]:
    """Its fields and properties, and the names that its __init__ uses."""
    start = vars(kind).get("__init__")
    others = [name for name, member in vars(kind).items() if not isfunction(member)]
    return [*kind.__annotations__, *others, *(start.__code__.co_names if isfunction(start) else ())]


class Program:
    def __init__(self, modules: frozenset[str], keep_names: bool) -> None:
        self.modules, self.keep_names = modules, keep_names
        classes = [
            value
            for name in self.modules
            for value in vars(import_module(name)).values()
            if isclass(value) and value.__module__ == name
        ]
        self.methods = {name for kind in classes for name, member in vars(kind).items() if isfunction(member)}
        self.fields = {name for kind in classes for name in _fields(kind) if not name.startswith("__")}
        self.attributes = self.methods | self.fields
        self.names: dict[Global, str] = {}
        self.uses: list[Use] = []  # in the definition that is being compiled

    def locate(self, module: str, name: str) -> Global:
        """Where a name that this module has is defined."""
        if not name:
            return Global(module)
        if module not in self.modules:
            member = getattr(import_module(module), name, None)
            return Global(member.__name__) if ismodule(member) else Global(module, name)
        source = module_named(module)
        if name in source.definitions:
            return Global(module, name)
        if name in source.imports:
            return self.locate(*source.imports[name])
        return Global(f"{module}.{name}") if f"{module}.{name}" in self.modules else Global("builtins", name)

    def name_of(self, found: Global, *, passed: bool = False) -> str:
        if found.module and (found.module not in self.modules or not found.name):
            if found.in_runtime not in PROVIDED:
                raise Unsupported(f"{found.module}.{found.name}")
            return self.share(found.in_runtime)
        self.uses += [Use(found), Use(found, passed)]
        spelled = found.name if self.keep_names and found.module else ""
        return self.names.setdefault(found, f"{spelled}$g{len(self.names)}")

    def share(self, code: str) -> str:
        return self.name_of(Global("", code))

    def member(self, name: str) -> str:
        """How to call a method. One that str, list, dict or set has goes by a symbol, which each kind answers."""
        return f"[{self.share(f'methodNamed({json.dumps(name)})')}]" if name in METHODS else f".{name}"

    def in_running_order(self, definitions: list[Global]) -> list[Global]:
        """As Python runs them: a module after those that it imports, and each from the top."""
        order: list[str] = []

        def run(name: str) -> None:
            if name in self.modules and name not in order:
                for found in module_named(name).imports.values():
                    run(self.locate(*found).module)
                order.append(name)

        for name in sorted({found.module for found in definitions}):
            run(name)
        shared, written = ([found for found in definitions if bool(found.module) == own] for own in (False, True))
        return shared + sorted(written, key=lambda found: (order.index(found.module), found.statement.lineno))


_program = cache(Program)


def program_of(entry: str, package: str, keep_names: bool) -> Program:
    inside = pkgutil.walk_packages(getattr(import_module(package), "__path__", []), f"{package}.")
    return _program(frozenset({entry, package, *(found.name for found in inside)}), keep_names)
