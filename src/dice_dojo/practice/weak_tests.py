"""Find the learner's tests that can never fail."""

import ast
import builtins
from collections.abc import Iterator

from dice_dojo.practice.own_tests import Problem, Suite
from dice_dojo.sandbox.compiling import PARSE_ERRORS, parse

NO_ASSERT = "checks nothing, so it can never fail. Start a line in it with assert."
SAME_NAME = "never runs: the test on line {} has the same name. Rename one of them."


def weak_tests(kata_name: str, suite: Suite) -> list[Problem]:
    harmless = {kata_name, *suite.stub_names, *suite.helpers, *vars(builtins)}
    problems = []
    for file, text in suite.tests.items():
        try:
            tree = parse(text)
        except PARSE_ERRORS:
            continue  # Running it will say so.
        for test, said in faults(tree.body, harmless):
            source = text.split("\n")[test.lineno - 1].strip()
            problems.append(Problem("weak", test.name, file, test.lineno, source, said))
    return problems


def faults(body: list[ast.stmt], harmless: set[str]) -> Iterator[tuple[ast.FunctionDef, str]]:
    last = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from faults(node.body, harmless)
        elif isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            if last[node.name] is not node:
                yield node, SAME_NAME.format(last[node.name].lineno)
            elif not any(may_check(part, harmless) for part in parts_of(node)):
                yield node, NO_ASSERT


def parts_of(test: ast.FunctionDef) -> Iterator[ast.AST]:
    for statement in test.body:
        yield from ast.walk(statement)


def may_check(node: ast.AST, harmless: set[str]) -> bool:
    """Any call may, such as `pytest.raises` or a helper, unless it is to the kata or a built-in."""
    if isinstance(node, ast.Call):
        first_name = ast.unparse(node.func).partition(".")[0]
        return first_name not in harmless
    return isinstance(node, ast.Assert | ast.Raise)
