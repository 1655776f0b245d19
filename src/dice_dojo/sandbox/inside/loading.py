"""Run a program's top level inside the worker, a statement at a time.

A statement that fails costs only itself. Python would give nothing there, so going on is kinder.
But Jupyter goes on with the next cell, so the rest of a failed cell may only add new names.
"""

import builtins
import marshal
import sys
from functools import cache
from itertools import groupby
from pathlib import Path
from types import CodeType, CoroutineType, ModuleType
from typing import Any

from dice_dojo.sandbox.inside import jupyter
from dice_dojo.sandbox.inside.student_module import StudentModule, message_of
from dice_dojo.sandbox.load import ANNOTATION_CHECK, Load, Skip, Step

# A statement that raises one of these here may well work on the student's own machine.
SURROUNDINGS = (EOFError, ImportError, MemoryError, OSError, UnicodeError, jupyter.NotRunError)


def load(student: StudentModule, request: Load) -> dict[str, Any]:
    student.folder.unpack(request.files, request.folder)
    if request.is_notebook:
        student.folder.open_to_notebook()
        module = sys.modules["__main__"] = ModuleType("__main__")
        jupyter.install(vars(module))
    else:
        student.folder.open_to_script()
        module = script_module(request)
    student.begin(module, request.labels)
    run = TopLevelRun(student, request)
    for _, piece in groupby(enumerate(request.statements), key=lambda each: each[1].label):
        run.run_piece(list(piece))
    run.try_later_annotations()
    if request.is_notebook and is_free(request.module):
        sys.modules[request.module] = module
    if request.files or request.is_notebook:
        student.folder.note_imports()
    skips = [[index, skip.why, skip.name, skip.message] for index, skip in run.skips.items()]
    return {"skips": skips, "printed": run.printed, "twins": student.twins()}


def is_free(name: str) -> bool:
    """Whether importing this name would find neither a standard module nor a student's."""
    files = (Path(f"{name}.py"), Path(name, "__init__.py"))
    return name not in sys.stdlib_module_names and not any(file.exists() for file in files)


def script_module(request: Load) -> ModuleType:
    """A module that the student's other files can import, by the kata's name or by its own."""
    name = request.module if is_free(request.module) else f"kata_{request.module}"
    module = sys.modules[name] = ModuleType(name)
    file = Path(request.statements[0].label if request.statements else name)
    if file.suffix == ".py" and is_free(file.stem):
        sys.modules.setdefault(file.stem, module)
    module.__file__ = str(Path.cwd() / file.name)
    module.__package__, module.__path__ = name, [str(Path.cwd())]  # For `from .helper import`.
    return module


class TopLevelRun:
    def __init__(self, student: StudentModule, request: Load) -> None:
        self.names, self.progress, self.request = student.names, student.progress, request
        self.skips: dict[int, Skip] = {}
        self.printed = ""
        self._constants: dict[bytes, Any] = {}
        vars(builtins)[ANNOTATION_CHECK] = self._annotation_works

    def run_piece(self, steps: list[tuple[int, Step]]) -> None:
        _, first = steps[0]
        if first.supplies:
            kept = {key: value for key, value in self.names.items() if key not in first.supplies}
            for index, step in steps:
                self._run(index, step)
                self._restore(kept)
            return
        # After trouble with the surroundings, later errors may only follow from that.
        stops_at_error = self.request.is_notebook
        for done, (index, step) in enumerate(steps, 1):
            error = self._run(index, step)
            if step.code is None or isinstance(error, SURROUNDINGS):
                stops_at_error = False
            elif error is not None and stops_at_error:
                self._add_new_names(steps[done:])
                return

    def _add_new_names(self, steps: list[tuple[int, Step]]) -> None:
        kept = dict(self.names)
        for index, step in steps:
            if step.is_definition:
                self._run(index, step)
            if self._restore(kept) or not step.is_definition:
                self.skips[index] = Skip("cut_off")

    def _restore(self, kept: dict[str, Any]) -> bool:
        """Undo any change to these names and the built-in ones. Says whether there was one."""
        lost = {key: value for key, value in kept.items() if self.names.get(key) is not value}
        hiding = (self.names.keys() - kept.keys()) & vars(builtins).keys()
        hiding.difference_update(self.request.functions)
        self.names.update(lost)
        for key in hiding:
            del self.names[key]
        return bool(lost or hiding)

    def _run(self, index: int, step: Step) -> BaseException | None:
        """Run one statement, and return its exception, if any."""
        if step.code is None:
            return None
        self.progress.step = index
        names, raised = self.names, None
        defined = {key: names[key] for key in self.request.functions if callable(names.get(key))}
        code = self._code(step.code)
        try:
            outcome = eval(code, names)
            if isinstance(outcome, CoroutineType):  # The statement has an `await`.
                event_loop().run_until_complete(outcome)
        except BaseException as error:
            self.skips[index] = Skip("raised", type(error).__name__, message_of(error))
            raised = error
        for key, function in defined.items():
            if not callable(names.get(key)):
                names[key] = function
                self.skips[index] = Skip("replaced", key)
        if len(self.printed) < len(self.progress.text):
            self.printed += self.progress.printed()
        return raised

    def _code(self, marshalled: bytes) -> Any:
        """Python compiles a file as a whole, and Jupyter each statement by itself."""
        code = marshal.loads(marshalled)
        return code if self.request.is_notebook else sharing_constants(code, self._constants)

    def try_later_annotations(self) -> None:
        """A call will pass over a bad one too, but its reply has no place to say so."""
        for index, step in enumerate(self.request.statements):
            if step.code and index not in self.skips:
                self.progress.step = index
                for text in step.later_annotations:
                    self._evaluates(text, self.names, {})

    def _annotation_works(self, text: str) -> bool:
        caller = sys._getframe(1)
        return self._evaluates(text, caller.f_globals, caller.f_locals)

    def _evaluates(self, text: str, names: dict[str, Any], local_names: dict[str, Any]) -> bool:
        try:
            eval(expression(text), names, local_names)
        except Exception as error:
            self.skips[self.progress.step] = Skip("annotation", text, message_of(error))
            return False
        return True


def sharing_constants(value: Any, known: dict[bytes, Any]) -> Any:
    """Equal constants that are compiled together become one object, which `is` can tell."""
    if isinstance(value, CodeType):
        constants = [sharing_constants(each, known) for each in value.co_consts]
        return value.replace(co_consts=tuple(constants))
    if isinstance(value, tuple):
        value = tuple([sharing_constants(each, known) for each in value])
    if isinstance(value, slice):  # From Python 3.14 on, `dice[1:]` holds one as a constant.
        return value
    # Version 2 of marshal tells 1 from 1.0 and True, and writes equal values alike.
    return known.setdefault(marshal.dumps(value, 2), value)


@cache
def expression(text: str) -> CodeType:
    return compile(text, "<annotation>", "eval")


@cache
def event_loop() -> Any:
    """One for all cells, as in a kernel."""
    import asyncio

    return asyncio.new_event_loop()
