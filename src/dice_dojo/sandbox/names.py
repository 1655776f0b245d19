"""Which global names a statement sets and uses, as far as its source tells."""

import ast
from collections.abc import Iterator, Sequence

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
ANY_NAME = "*"
SET_ANY_NAME = ("exec", "get_ipython", "globals")
GIVE_AND_CHANGE = ("pop", "popitem", "setdefault")  # Methods that are not called only for effect.


def statements_in(body: Sequence[ast.AST]) -> Iterator[ast.stmt]:
    """These statements and those in their blocks, but not those in a function or a class."""
    waiting = list(reversed(body))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.expr)):
            waiting.extend(reversed(list(ast.iter_child_nodes(node))))


def names_set(statement: ast.stmt) -> set[str]:
    """The names that it gives a value, or whose objects it changes. It may hold ANY_NAME."""
    found = set()
    for node in statements_in([statement]):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found.add(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found.update((alias.asname or alias.name).partition(".")[0] for alias in node.names)
        else:
            found.update(map(first_name, targets_of(node)))
    if not found.isdisjoint(SET_ANY_NAME):
        found.add(ANY_NAME)
    return found - {""}


def targets_of(statement: ast.stmt) -> Iterator[ast.expr]:
    """What one statement assigns to or deletes, and what a call made for its effect may change."""
    if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
        callee = first_name(call)
        if isinstance(call.func, ast.Attribute) or callee in SET_ANY_NAME:
            yield call
        if callee not in ("print", "display"):
            yield from (each for each in call.args if isinstance(each, ast.Name))
    for part in ast.iter_child_nodes(statement):
        if isinstance(part, ast.expr | ast.withitem):
            for node in ast.walk(part):
                changes = isinstance(node, ast.Attribute) and node.attr in GIVE_AND_CHANGE
                if isinstance(node, ast.expr) and (changes or is_target(node)):
                    yield node


def is_target(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def first_name(node: ast.expr) -> str:
    """`table`, for `table[1].append`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def local_names(function: ast.AST) -> set[str]:
    nodes = list(ast.walk(function))
    bound = {node.id for node in nodes if isinstance(node, ast.Name) and is_target(node)}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (bound | parameters) - declared


def names_used(statement: ast.stmt) -> set[str]:
    """The global names that it reads, now or when a function in it is called."""
    nodes = list(ast.walk(statement))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return used.difference(*(local_names(node) for node in nodes if isinstance(node, FUNCTIONS)))


def names_set_by_calling(function: ast.FunctionDef) -> set[str]:
    found = {name for statement in function.body for name in names_set(statement)}
    return found - local_names(function)
