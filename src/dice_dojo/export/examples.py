"""Check a public example. The hand-out and the notebooks carry a copy of this code."""

import ast
import builtins
import traceback
from typing import Any


def problem_with(example: str, names: dict[str, Any]) -> str:
    """Say what is wrong when the example does not hold, and otherwise nothing."""
    call, _, error = example.partition(" raises ")
    if not error:
        test: Any = ast.parse(example, mode="eval").body
        call, wanted = ast.unparse(test.left), ast.unparse(test.comparators[0])
        relation = {ast.Gt: "more than ", ast.Lt: "less than "}.get(type(test.ops[0]), "")
        test.left = ast.Name("answer")
    try:
        answer = eval(call, names)
        if not error and eval(ast.unparse(test), {**names, "answer": answer}):
            return ""
    except NotImplementedError:
        return f"{call}\nis not written yet"
    except Exception as raised:
        if error and isinstance(raised, getattr(builtins, error, ())):
            return ""
        own = (f for f in traceback.walk_tb(raised.__traceback__) if f[0].f_globals is names)
        lines = [line for line in traceback.StackSummary.extract(own) if line.line]
        place = f"\nin line {lines[-1].lineno}: {lines[-1].line}" if lines else ""
        return f"{call}\nraised {type(raised).__name__}: {raised}{place}"
    expected = f"a {error}" if error else relation + wanted
    advice = "\nNone means that no value was returned. Use return, not print." * (answer is None)
    return f"{call}\nreturned {answer!r}, expected {expected}{advice}"


def failing(module: Any, examples: list[str]) -> list[str]:
    return [problem for example in examples if (problem := problem_with(example, vars(module)))]
