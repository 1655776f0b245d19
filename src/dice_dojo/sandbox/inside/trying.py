"""Make calls with some of the student's functions replaced by edited ones."""

import gc
import marshal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dice_dojo.sandbox.inside.stepping import StepCounter
from dice_dojo.sandbox.inside.student_module import StudentModule
from dice_dojo.sandbox.trial import Trial

Place = tuple[str, str, int]  # A function's file, name and first line.


def try_edit(student: StudentModule, request: Trial) -> dict[str, Any]:
    counter = StepCounter(student, request.most_steps)
    with edited(student, request):
        answers = counter.run(request.calls)
    finished = request.steps if counter.stopped_call is None else counter.stopped_call
    return {
        "answers": answers,
        "finished": finished,
        "steps": counter.taken,
        "lines": counter.lines_run(),
    }


@contextmanager
def edited(student: StudentModule, request: Trial) -> Iterator[None]:
    """A function keeps its identity and gets new code. So the edit reaches every table, class
    and module that holds it, and the program's top level need not run again."""
    functions = live_functions(student, student.module)
    originals: dict[FunctionType, CodeType] = {}
    codes = codes_in(marshal.loads(request.code)) if request.code else []
    for code in codes:
        for function in functions.get((request.file, code.co_qualname, code.co_firstlineno), []):
            originals.setdefault(function, function.__code__)
            with suppress(ValueError):  # The edit changes which outer variables it uses.
                function.__code__ = code
    for value in student.names.values():
        if hasattr(type(value), "cache_clear"):
            value.cache_clear()
    try:
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code


@lru_cache(maxsize=1)
def live_functions(student: StudentModule, _module: ModuleType) -> dict[Place, list[FunctionType]]:
    """All of the student's functions, wherever they are kept. Found once for a loaded module."""
    found = defaultdict(list)
    for each in gc.get_objects():
        if type(each) is FunctionType and (label := student.label_of(each.__code__.co_filename)):
            found[label, each.__code__.co_qualname, each.__code__.co_firstlineno].append(each)
    return found


def codes_in(code: CodeType) -> list[CodeType]:
    found = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            found += [constant, *codes_in(constant)]
    return found
