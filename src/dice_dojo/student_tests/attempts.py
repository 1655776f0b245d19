"""Run a student's tests in the sandbox, with one program after another under test."""

import ast
import marshal
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dice_dojo.core.calls import Answers
from dice_dojo.core.cases import Cases, Driver
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.loading import MOVE_TO
from dice_dojo.core.program import Piece, Program
from dice_dojo.core.runner import Runner
from dice_dojo.core.values import Raised
from dice_dojo.kit.kata import Kata
from dice_dojo.student_tests.files import UNDER_TEST, StudentFiles, kata_names

DRIVER = Driver(Path(__file__).with_name("driver.py"), "run", [])
Place = tuple[int, int]  # See `driver.Recorder`.


class NotRunError(Exception):
    """pytest itself failed. The text says how."""


@dataclass(frozen=True)
class Outcome:
    """The student's code can write anything here, the reference's answers included."""

    test: str  # pytest's id, or the place of a top-level `assert`.
    kind: str  # "passed", "failed", "hung", or "uncollected" for a file that cannot be imported.
    error: str  # The exception's class.
    message: str


class Sandbox:
    """A worker that holds one student's files."""

    def __init__(self, kata: Kata, files: StudentFiles, folder: str, runner: Runner) -> None:
        empty = Program((Piece("tests", ""),), data=files.contents, folder=folder)
        self.loaded = LoadedProgram(kata, empty, runner)
        self.hung: list[Place] = []  # These are left out of each run.
        self._setup = {
            "folder": folder,
            "tests": list(files.tests),
            "names": sorted(kata_names(kata)),
            "move_to": MOVE_TO,
        }

    def run(
        self,
        program: Program,
        seconds: float,
        only: set[str] | None = None,
        *,
        to_first_failure: bool = False,
    ) -> list[Outcome]:
        """Raises StoppedError if the tests break a limit, and NotRunError."""
        reference = program.files.get("reference.py")
        code = (reference and compiled(reference), [compiled(each.text) for each in program.pieces])
        chosen = None if only is None else sorted(only)
        arguments = (self._setup, code, self.hung, chosen, to_first_failure)
        calls = Cases(DRIVER, lambda *_: None, [arguments], seconds=seconds).calls
        reply = self.loaded.call(calls, self.loaded.runner.limits.budget(seconds))
        assert isinstance(reply, Answers), "The driver needs no name."
        [answer] = reply.values
        if isinstance(answer, Raised):
            raise NotRunError(reply.first_error.message)
        try:
            return [Outcome(*map(str, fields)) for fields in answer]
        except TypeError:
            raise NotRunError("their outcomes cannot be read") from None

    def close(self) -> None:
        self.loaded.close()


@cache
def compiled(source: str) -> bytes:
    """Every program has the same file name, and no file has it."""
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, f"<{UNDER_TEST}>", "exec", dont_inherit=True, optimize=0)
    return marshal.dumps(code)


@cache
def disguised_reference(kata: Kata) -> Program:
    """A correct program with other bytecode, line numbers and docstrings.

    A test that fails on it looks at how a class is written, and not at what it does.
    """
    tree = ast.parse(kata.reference)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.parse("_unused = 'disguise'").body[0])
        elif isinstance(node, ast.ClassDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
    return Program.of(kata.filename, "\n" + ast.unparse(tree))
