"""The variables of one function or comprehension, and what a name means inside it."""

import ast
from collections.abc import Iterable, Iterator
from string import ascii_lowercase
from typing import Any

from bmref.website.compiler.program import Global, Module, Program, Unsupported, imported

_NOT_ENTERED = (ast.Name, ast.Constant, ast.FunctionDef, ast.Lambda)


class Scope:
    def __init__(self, program: Program, module: Module, outer: "Scope | None" = None) -> None:
        self.program, self.module = program, module
        self.variables: dict[str, str] = dict(outer.variables) if outer else {}
        self.imports: dict[str, Global] = dict(outer.imports) if outer else {}
        self.count: int = outer.count if outer else 0
        self.declared: list[str] = []
        self.yields = False
        self.base = "null"  # in a method, the class that super() means

    def inner(self) -> "Scope":
        return Scope(self.program, self.module, self)

    def parameter(self, name: str) -> str:
        """Names are short, as a page downloads them: a to z, then a1. No name of the runtime's is like these."""
        round_, letter = divmod(self.count, len(ascii_lowercase))
        self.count += 1
        self.variables[name] = f"{ascii_lowercase[letter]}{round_ or ''}" + f"_{name}_" * self.program.keep_names
        return self.variables[name]

    def variable(self, name: str = "") -> str:
        """With no name, it holds a value for a moment."""
        self.declared.append(self.parameter(name))
        return self.declared[-1]

    def declare(self, body: Iterable[ast.AST], parameters: Iterable[str]) -> None:
        """In Python, a name that is assigned anywhere in a function is its own throughout."""
        names: list[str | None] = []
        others = [*parameters, None]
        for node in _own_nodes(body):
            match node:
                case ast.Name(ctx=ast.Store()):
                    names.append(node.id)
                case ast.FunctionDef() | ast.ExceptHandler() | ast.MatchAs():
                    names.append(node.name)
                case ast.Nonlocal():
                    others += node.names
                case ast.Import() | ast.ImportFrom():
                    self.imports |= imported(node)
                case ast.Yield() | ast.YieldFrom():
                    self.yields = True
        for name in dict.fromkeys(names):
            if name and name not in others:
                self.variable(name)

    def with_declarations(self, code: str) -> str:
        return f"let {','.join(self.declared)};{code}" if self.declared else code

    def located(self, node: ast.expr) -> Global | None:
        """The global that `name` or `module.name` means; None for anything else."""
        if isinstance(node, ast.Name) and node.id not in self.variables:
            return self.program.locate(*self.imports.get(node.id, (self.module.name, node.id)))
        if isinstance(node, ast.Attribute) and (owner := self.located(node.value)):
            if not owner.name:
                return self.program.locate(owner.module, node.attr)
            if owner.module not in self.program.modules:
                return Global(owner.module, f"{owner.name}_{node.attr}")  # such as dict.fromkeys
        return None

    def is_variable(self, node: ast.expr) -> bool:
        return any(isinstance(part, ast.Name) and part.id in self.variables for part in ast.walk(node))

    def evaluated(self, node: ast.expr) -> Any:
        """The value of a pattern or a type, which CPython works out now."""
        if self.is_variable(node):
            raise Unsupported(f"{ast.unparse(node)}, which must be known when the script is built")
        names = vars(self.module.live) | {name: self.program.locate(*at).value for name, at in self.imports.items()}
        return eval(compile(ast.Expression(node), self.module.name, "eval"), names)

    def placed(self, error: Unsupported, node: ast.expr | ast.stmt) -> Unsupported:
        error.place = error.place or f"{self.module.live.__file__}:{node.lineno}"
        return error


def _own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """All but the bodies of inner functions, and the variables of comprehensions."""
    waiting = list(nodes)[::-1]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, _NOT_ENTERED):
            waiting += list(ast.iter_child_nodes(node))[::-1]
