"""What code rules read from the source, because it cannot be seen as a stage's calls run."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cache

from .definitions import names_bound
from .program import DEFINITIONS, PARSE_ERRORS, parse

STATEMENTS: dict[str, tuple[type[ast.AST], ...]] = {
    "break": (ast.Break,),
    "class": (ast.ClassDef,),
    "continue": (ast.Continue,),
    "for": (ast.For, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "global": (ast.Global,),
    "if": (ast.If, ast.IfExp),
    "import": (ast.Import, ast.ImportFrom),
    "lambda": (ast.Lambda,),
    "match": (ast.Match,),
    "raise": (ast.Raise,),
    "try": (ast.Try,),
    "while": (ast.While,),
    "with": (ast.With,),
    "yield": (ast.Yield, ast.YieldFrom),
}


def words_for(node: ast.AST) -> list[str]:
    return [word for word, kinds in STATEMENTS.items() if isinstance(node, kinds)]


@cache
def nodes_that_make(name: str, source: str) -> list[ast.AST]:
    """Those of the top-level statements that set the name. The body of a function or a class is
    left out, as it is watched when it runs."""
    found: list[ast.AST] = []
    for node in top_level_of(source):
        if name not in names_bound(node):
            continue
        if isinstance(node, DEFINITIONS):
            heading = [*node.decorator_list, *getattr(node, "bases", [])]
            found += [node, *(part for each in heading for part in ast.walk(each))]
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom):
            found += ast.walk(node)
    return found


def nodes_that_may_fill(name: str, sources: list[str]) -> list[tuple[int, ast.AST]]:
    """All that may have gone into a global's value while the program loaded, each with the number
    of its source: a loop that fills a table, a function that builds it, and what those use."""
    tops = [(number, top) for number, source in enumerate(sources) for top in top_level_of(source)]
    functions = {top.name: (number, top) for number, top in tops if isinstance(top, DEFINITIONS)}
    found: dict[tuple[int, ast.AST], None] = {}
    names = [name]
    for wanted in names:  # It grows, with the names that each statement reads.
        for number, top in tops:
            if isinstance(top, DEFINITIONS) or "'__main__'" in ast.dump(getattr(top, "test", top)):
                continue
            nodes = nodes_run_by(number, top, functions)
            if wanted in names_bound(top) or any(changes(node, wanted) for _, node in nodes):
                found |= dict.fromkeys(nodes)
                read = [node.id for node in ast.walk(top) if isinstance(node, ast.Name)]
                names += [each for each in dict.fromkeys(read) if each not in names]
    return list(found)


def nodes_run_by(
    number: int, statement: ast.stmt, functions: Mapping[str, tuple[int, ast.stmt]]
) -> list[tuple[int, ast.AST]]:
    """A statement's nodes, and those of each function that it may call."""
    nodes = [(number, node) for node in ast.walk(statement)]
    uncalled = dict(functions)
    for _, node in nodes:  # It grows, with each function's nodes.
        if isinstance(node, ast.Call) and (called := uncalled.pop(ast.unparse(node.func), None)):
            nodes += [(called[0], each) for each in ast.walk(called[1])]
    return nodes


def changes(node: ast.AST, name: str) -> bool:
    """As `TABLE[n] = 1`, `TABLE.append(n)`, `fill(TABLE)` and `global TABLE` may."""
    if isinstance(node, ast.Global):
        return name in node.names
    parts: list[ast.expr] = []
    if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        parts = [node.value]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        call = node.value
        parts = [] if ast.unparse(call.func) == "print" else [call.func, *call.args]
    return any(re.match(rf"{name}\b", ast.unparse(part)) for part in parts)


@cache
def top_level_of(source: str) -> list[ast.stmt]:
    try:
        return parse(source).body
    except PARSE_ERRORS:
        return []


def nodes_in(source: str) -> Iterator[ast.AST]:
    for top in top_level_of(source):
        yield from ast.walk(top)


@cache
def statements_by_line(source: str) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for node in nodes_in(source):
        for word in words_for(node):
            found.setdefault(getattr(node, "lineno", 0), []).append(word)
    return found


@cache
def own_names(source: str) -> tuple[set[str], set[str]]:
    """The functions and methods that a source defines, and the attributes that it sets."""
    nodes = list(nodes_in(source))
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    functions = {node.name for node in nodes if isinstance(node, DEFINITIONS)}
    return functions, {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
