"""Why a program lacks a name that the kata asks for."""

import ast
from difflib import get_close_matches

from dice_dojo.feedback.remarks import on_skip
from dice_dojo.judge.failure import Finding
from dice_dojo.judge.verdict import Verdict
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.compiling import parse
from dice_dojo.sandbox.program import Program


def cause(kata: Kata, verdict: Verdict, finding: Finding) -> str:
    """A sentence if the name was lost by accident, and nothing if it is simply not written."""
    name = finding.failure.detail
    for statement, skip in verdict.skipped:
        if statement.name == name and skip.why != "annotation":
            return f"Python could not define {name}. {on_skip(verdict.program, statement, skip)}"
    if "." in name:
        family, _, member = name.partition(".")
        return f"Your code defines neither {name} nor {member}. Keep {family} as the stub has it."
    if other := other_name(kata, verdict.program, name, finding.defined):
        return f"Your function is misnamed: it is called {other}, and must be called {name}."
    return ""


def other_name(kata: Kata, program: Program, name: str, defined: tuple[str, ...]) -> str:
    """The program's function that was probably meant to have this name."""
    given = {getattr(node, "name", "") for node in parse(kata.stub).body}
    helpers = called_by_functions(program)
    spellings = {}
    for other in defined:
        is_helper = other in helpers and other.lower() != name
        if other not in given.union(kata.functions) and not is_helper:
            spellings[other.lower()] = other
    close = get_close_matches(name.lower(), spellings, n=1)
    containing = [spelling for spelling in spellings if name in spelling]
    if likely := close or containing:
        return spellings[likely[0]]
    is_only_function = len(spellings) == len(defined) == 1
    return defined[0] if is_only_function else ""


def called_by_functions(program: Program) -> set[str]:
    nodes = (node for piece in program.pieces for node in ast.walk(piece.tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    calls = (node for each in functions for node in ast.walk(each) if isinstance(node, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)}
