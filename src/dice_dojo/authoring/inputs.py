"""Read an instructor's list of calls, and try each on their solution."""

import ast
import builtins
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dice_dojo.errors import DojoError
from dice_dojo.kit.examples import NotAnExampleError, expression, parse_example
from dice_dojo.kit.kata import read
from dice_dojo.text import shorten


@dataclass(frozen=True)
class Call:
    function: str
    arguments: list[str]  # As source.
    error: str  # The exception that it raises on purpose, if any.
    answer: Any

    @property
    def text(self) -> str:
        return f"{self.function}({', '.join(self.arguments)})"


def read_calls(inputs: Path, solution: Path) -> list[Call]:
    functions, calls = functions_in(solution), []
    for number, line in enumerate(read(inputs).split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            calls.append(run_call(line.strip(), functions, f"{inputs}, line {number}"))
    if not calls:
        raise DojoError(f"{inputs} has no calls. Write one a line, such as: double(2)")
    return calls


def functions_in(solution: Path) -> dict[str, Any]:
    source = read(solution)
    names: dict[str, Any] = {"__name__": "solution"}
    try:
        with redirect_stdout(None):
            exec(compile(source, solution, "exec"), names)
    except (Exception, SystemExit) as error:
        raise DojoError(
            f"{solution} raises {error!r} when it is loaded. It must need no other file of yours, "
            'and any code that tries it out must be under `if __name__ == "__main__":`.'
        ) from None
    defined = [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {name: names[name] for name in defined}


def run_call(line: str, functions: dict[str, Any], place: str) -> Call:
    source, error = call_and_error(line)
    node = expression(source)
    if not isinstance(node, ast.Call) or node.keywords:
        raise DojoError(
            f"{place} is not a plain call. Write it without an answer and without keywords, "
            "such as: double(2)"
        )
    name, arguments = ast.unparse(node.func), [ast.unparse(each) for each in node.args]
    if name not in functions:
        raise DojoError(f"{place}: the solution has no function {name}. Correct the name.")
    try:
        values = [eval(argument, {}) for argument in arguments]
    except Exception as fault:
        raise DojoError(f"{place}: an argument raises {fault!r}. Write plain values.") from None
    try:
        with redirect_stdout(None):
            answer = functions[name](*values)
    except Exception as raised:
        if isinstance(raised, getattr(builtins, error, ())):
            return Call(name, arguments, error, None)
        kind = next(base for base in type(raised).__mro__ if base.__module__ == "builtins")
        raise DojoError(
            f"{place}: the solution raises {raised!r}. Correct one of them, or if that is the "
            f"rule, write: {source} raises {kind.__name__}"
        ) from None
    if error:
        raise DojoError(f"{place}: the solution does not raise {error}. Correct one of them.")
    if not is_plain(answer):
        raise DojoError(
            f"{place}: the solution returns {shorten(repr(answer), 60)}. Have it return numbers, "
            "text, lists, tuples, sets or dicts."
        )
    return Call(name, arguments, "", answer)


def call_and_error(line: str) -> tuple[str, str]:
    try:
        example = parse_example(line)
    except NotAnExampleError:
        return line, ""
    return (example.call, example.expected) if example.raises else (line, "")


def is_plain(value: object) -> bool:
    """Whether it can be written as a Python literal."""
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False
