"""Recognise answers that were written out, where the reference works them out."""

import ast

from dice_dojo.feedback.results import Result
from dice_dojo.grading.similar.code import Code, variables
from dice_dojo.kit.kata import Kata
from dice_dojo.sandbox.program import Program

MANY_VALUES = 300  # More than the reference has, by this many.
CHARACTERS_A_VALUE = 10  # A table may be packed into a text.
LOOPS = (ast.For, ast.While, ast.comprehension)


class TableFinder:
    def __init__(self, kata: Kata, given_names: set[str]) -> None:
        self.kata, self.given_names = kata, given_names
        reference = Code(Program.of_reference(kata))
        self.most_values = values_in(nodes_behind(reference, given_names)) + MANY_VALUES
        self.looping = {
            function
            for function in kata.functions
            if any(isinstance(node, LOOPS) for node in nodes_behind(reference, {function}))
        }

    def reason(self, code: Code, result: Result) -> str:
        """Why the code looks like a table of answers, or "" if it does not."""
        values = values_in(nodes_behind(code, self.given_names))
        if values > self.most_values:
            return f"The code holds about {values:,} fixed values, which may be a table of answers."
        passed = {stage.id for stage in result.stages if stage.passed}
        for stage in self.kata.stages:
            if stage.id not in passed:
                continue
            for function in stage.functions:
                if function in self.looping and only_looks_up(nodes_behind(code, {function})):
                    return f"The function {function} gives fixed answers, and works none out."
        return ""


def nodes_behind(code: Code, names: set[str]) -> list[ast.AST]:
    return [node for part in code.behind(names) for node in part.nodes]


def values_in(nodes: list[ast.AST]) -> int:
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    count = 0
    for node in nodes:
        if isinstance(node, ast.Constant) and node not in docstrings:
            count += 1
            if isinstance(node.value, str | bytes):
                count += len(node.value) // CHARACTERS_A_VALUE
    return count


def only_looks_up(nodes: list[ast.AST]) -> bool:
    """Whether all that the code does with its arguments is to choose among fixed values."""
    positions = {node.slice for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        match node:
            case ast.For() | ast.While() | ast.comprehension() | ast.AugAssign():
                return False
            case ast.BinOp() if node not in positions and not is_fixed(node):
                return False
            case ast.Compare() if not all(map(is_fixed, node.comparators)):
                return False
            case ast.Call(func=ast.Attribute(attr="get")):
                continue
            case ast.Call() if not is_fixed(node):
                return False
    return any(isinstance(node, ast.Return) for node in nodes)


def is_fixed(expression: ast.expr) -> bool:
    """Such as `2 / 3` or `Fraction(2, 3)`."""
    return variables(ast.walk(expression)) <= {"Fraction", "fractions"}
