"""The judge does not run code under `%timeit`. Jupyter does, a number of times that varies."""

import ast
import re
from collections.abc import Iterator

from dice_dojo.feedback.dependence import Dependence
from dice_dojo.feedback.folder_doubts import commands
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.compiling import PARSE_ERRORS, parse
from dice_dojo.sandbox.names import first_name, local_names
from dice_dojo.sandbox.program import Program

OPTIONS = re.compile(r"^(\s*-[tcqo]*([nrpv]\s*\w+)?)*\s*")


def timed_changes(kata: Kata, program: Program) -> list[str]:
    """The timed code that may change something which the kata's functions use."""
    timed = list(timed_code(program))
    if not timed:
        return []
    dependence, found = Dependence(program, kata.functions), []
    for place, code in timed:
        changed: set[str] = set()
        for statement in code.body:
            if not is_definition(statement) and not only_tries(kata, statement):
                changed |= dependence.changed_by(statement)
        # It runs as a function's body, so the names that it sets are its own.
        if changed := changed - local_names(code):
            found.append(f"{place}: %timeit was not run, and its code may change {min(changed)}.")
    return found


def timed_code(program: Program) -> Iterator[tuple[str, ast.Module]]:
    for piece in program.pieces:
        for node in piece.tree.body if "timeit" in piece.text else []:
            for magic, line, body in commands(node):
                if magic == "timeit" and (code := parsed(f"{OPTIONS.sub('', line)}\n{body}")):
                    yield f"{piece.label}, line {node.lineno}", code


def parsed(text: str) -> ast.Module | None:
    try:
        return parse(text)
    except PARSE_ERRORS:
        return None


def is_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)


def only_tries(kata: Kata, statement: ast.stmt) -> bool:
    """Whether it is a call of one of the kata's functions, such as the suites make too."""
    return isinstance(statement, ast.Expr) and first_name(statement.value) in kata.functions
