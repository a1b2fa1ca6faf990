"""Which global names a piece of notebook code uses and defines, read without running it."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache

IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
OWN_SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@lru_cache(maxsize=512)
def parse(source: str) -> tuple[ast.stmt, ...]:
    """A cell's statements, with IPython's syntax spelled as Python. Empty if it has an error."""
    with warnings.catch_warnings(action="ignore"):
        for spell in (str, _as_python):
            try:
                return tuple(ast.parse(spell(source)).body)
            except (SyntaxError, ValueError, RuntimeError, MemoryError):
                continue
    return ()


def _as_python(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    return TransformerManager().transform_cell(source)


def _nodes(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for statement in statements:
        yield from ast.walk(statement)


def _top_level(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    pending = list(statements)
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, OWN_SCOPES):
            pending.extend(ast.iter_child_nodes(node))


def mentioned(statements: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in _nodes(statements) if isinstance(node, ast.Name)}


def imported(statements: Iterable[ast.AST]) -> set[str]:
    aliases = (node for node in _top_level(statements) if isinstance(node, ast.alias))
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def bound(statements: Iterable[ast.AST]) -> set[str]:
    """The names that the statements assign, define or import."""
    statements = list(statements)
    names = imported(statements)
    for node in _top_level(statements):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def altered(statements: Iterable[ast.AST]) -> set[str]:
    """The names whose objects look changed in place, as by `table["x"] = 1` or `rows.sort()`."""
    names = set()
    for node in _top_level(statements):
        match node:
            case (
                ast.Subscript(owner, ctx=ast.Store())
                | ast.Attribute(owner, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    names.add(owner.id)
    return names


def needed(statements: Iterable[ast.stmt]) -> set[str]:
    """The names that the statements use without first giving them a value."""
    known: set[str] = set()
    names: set[str] = set()
    for statement in statements:
        used, own = set(), set()
        for node in ast.walk(statement):
            match node:
                case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                    used.add(name)
                case ast.arg(name):
                    own.add(name)
                case ast.For(target) | ast.comprehension(target):
                    own |= mentioned([target])
                case ast.FunctionDef(body=body):
                    own |= bound(body)
        names |= used - own - known
        if isinstance(statement, (ast.Assign, *IMPORTS, *DEFINITIONS)):
            known |= bound([statement])
    return names
