"""The code of a suite that may go to students: drivers, and views that stand by themselves."""

import ast
import inspect
import symtable
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dice_dojo.kit.kata import Kata, read
from dice_dojo.suite import Driver, Words

LONGEST_LIST = 8  # A few phrases are words for feedback. A longer list may be a table of answers.


class NotDataError(Exception):
    """This part of a suite cannot go to students. The text tells the kata's author why."""


def driver_source(kata: Kata, driver: Driver) -> str:
    """A file that the suites import as well may hold their rules."""
    if driver.source:  # One of the core's own.
        return driver.source
    suites = sorted(kata.suites.glob("*.py"))
    imported = set()
    for node in (node for path in suites for node in ast.walk(ast.parse(read(path)))):
        if isinstance(node, ast.ImportFrom):
            imported |= {(node.module or "").rpartition(".")[2], *(n.name for n in node.names)}
    if driver.path.stem in imported or driver.path.name.startswith("test_"):
        raise NotDataError(f"its driver is in {driver.path.name}, which the suites use too")
    return read(driver.path)


def view_source(view: Callable[[Any], Any]) -> str:
    """Source that defines `view`. A view that calls a function of the suite may hold its rule."""
    if in_standard_library(view):
        return binding("view", view)
    if not isinstance(view, FunctionType):
        raise NotDataError("its view is not a plain function")
    node = definition_of(view.__code__)
    if view.__defaults__ or view.__kwdefaults__ or getattr(node, "decorator_list", None):
        raise NotDataError("its view has a decorator or a default argument")
    suite = read(Path(view.__code__.co_filename))
    if isinstance(node, ast.Lambda):
        source = f"view = ({ast.get_source_segment(suite, node)})"
    else:
        written = dedent(ast.get_source_segment(suite, node, padded=True) or "")
        source = f"{written}\nview = {node.name}"
    values = view.__globals__ | dict(inspect.getclosurevars(view).nonlocals)
    used = sorted(name for name in globals_used(source) & values.keys() if values[name] is not view)
    return "\n".join([*(binding(name, values[name]) for name in used), source])


def globals_used(source: str) -> set[str]:
    """The names that some code looks up outside its own functions and classes."""
    found, scopes = set(), [symtable.symtable(source, "<source>", "exec")]
    while scopes:
        scope = scopes.pop()
        found |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
        scopes += scope.get_children()
    return found


def definition_of(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """The innermost function that spans all of the code. One line may hold several lambdas."""
    path = Path(code.co_filename)
    if not path.is_file():
        raise NotDataError("its view has no source file")
    spans = [
        ((line, column or 0), (last_line, end or 0))
        for line, last_line, column, end in code.co_positions()
        if line and last_line and end
    ]
    around = [
        node
        for node in ast.walk(ast.parse(read(path)))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and node.lineno == code.co_firstlineno
        and all(is_within(node, *span) for span in spans)
    ]
    if not around:
        raise NotDataError("its view is not a plain function")
    return around[-1]


def is_within(node: ast.expr | ast.stmt, start: tuple[int, int], end: tuple[int, int]) -> bool:
    last = (node.end_lineno or 0, node.end_col_offset or 0)
    return (node.lineno, node.col_offset) <= start and end <= last


def in_standard_library(value: Any) -> bool:
    """Whether it is a function or class that can be imported from there by its name."""
    home = getattr(value, "__module__", None) or ""
    is_there = getattr(sys.modules.get(home), getattr(value, "__name__", ""), None) is value
    return is_there and home.partition(".")[0] in sys.stdlib_module_names


def binding(name: str, value: Any) -> str:
    """A line that gives the name its value. The checker supplies `Words`."""
    if value is Words:
        return f"{name} = Words"
    if isinstance(value, ModuleType) and value.__name__ in sys.stdlib_module_names:
        return f"import {value.__name__} as {name}"
    if in_standard_library(value):
        return f"from {value.__module__} import {value.__name__} as {name}"
    if isinstance(value, Words):
        return f"{name} = Words({value.text!r})"
    is_short = isinstance(value, list | tuple) and len(value) <= LONGEST_LIST
    is_phrases = is_short and all(type(item) is str for item in value)
    if is_phrases or type(value) in (str, int, bool):
        return f"{name} = {value!r}"
    if type(value) is float:
        return f"{name} = float('{value}')"
    raise NotDataError(f"its view uses `{name}`, which may hold a rule")
