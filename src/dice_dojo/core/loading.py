"""The request that has a worker run a program's top level, and its reply."""

import __future__

import ast
import builtins
import io
import linecache
import marshal
import sys
import warnings
from dataclasses import astuple, dataclass
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Literal, get_args

from .program import lines_of, parse
from .progress import Progress
from .student import StudentModule, message_of

MOVE_TO = "__dojo_move_to__"  # A built-in name that the worker adds. See `compiled`.
Why = Literal[
    "raised",  # It was dropped, because it raised an exception.
    "hung",
    "crashed",  # It ended the worker.
    "replaced",  # It would replace a function of the kata with a value.
    "untried",  # Too many statements before it had been dropped.
    "annotation",  # It ran, but only with its annotations left as text.
    "failed",  # In a notebook, it raised an exception, and Jupyter goes on with the next cell.
    "not_run",  # In a notebook, it is a command that is switched off.
    "asked",  # It asked for input, and went on without any.
]


@dataclass(frozen=True)
class Skip:
    """A top-level statement that did not simply run. `name` is the exception's class, or the
    function that would be replaced."""

    why: Why
    label: str
    line: int
    name: str = ""
    message: str = ""


@dataclass(frozen=True)
class TopLevel:
    """How a program's top level ran. If it stopped, the last skip says where."""

    skips: list[Skip]
    printed: str
    not_callable: list[str]  # The names of the kata's functions that hold something else.
    conflicting_enums: tuple[str, ...]

    @property
    def stopped(self) -> bool:
        return bool(self.skips) and self.skips[-1].why == "raised"


class NobodyTyping(io.StringIO):
    """An empty standard input that notes who asks. The code may catch its EOFError and go on."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress, self.places = progress, dict[tuple[int, int], None]()

    def readline(self, *_: object) -> str:  # type: ignore[override]
        self.places[self.progress.place] = None
        return ""


@dataclass(frozen=True)
class Load:
    module: str  # The name under which the kata's tests would import the program.
    functions: tuple[str, ...]
    script: list[tuple[str, bytes]]  # Each piece's label and compiled code. Or else:
    cells: list[tuple[str, str]]  # Each cell's label and source.
    pieces: list[tuple[str, str]]  # Each one's label and plain Python, with nothing dropped.
    files: dict[str, bytes]
    folder: str
    labels: list[str]  # The file names under which the student's code is compiled.
    prefers_constants: bool
    corrections: dict[str, bytes]  # By function. See `submission.py`.

    def run(self, student: StudentModule) -> dict[str, Any]:
        student.folder.unpack(self.files, self.folder)
        sys.stdin = keyboard = NobodyTyping(student.progress)
        skips = self._run_notebook(student) if self.cells else self._run_script(student)
        asked = [Skip("asked", self.pieces[number][0], line) for number, line in keyboard.places]
        skips = [*asked[:1], *skips]
        if self.files or self.cells:
            student.folder.note_imports()
        self._keep_source(student)
        for name, corrections in self.corrections.items():
            student.correct(name, corrections)
        names = student.names
        return {
            "skips": [astuple(skip) for skip in skips],
            "printed": student.progress.printed(),
            "not_callable": [n for n in self.functions if n in names and not callable(names[n])],
            "conflicting_enums": student.conflicting_enums(),
        }

    def _keep_source(self, student: StudentModule) -> None:
        """For `inspect.getsource`, for code rules, and for a driver that runs it as a script."""
        student.names["__pieces__"] = self.pieces
        sources = dict(self.pieces)
        if len(self.pieces) == 1 and "__file__" in student.names:
            sources[student.names["__file__"]] = self.pieces[0][1]
        for name, text in sources.items():
            linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)

    def _run_script(self, student: StudentModule) -> list[Skip]:
        student.folder.open_to_script()
        student.begin(self._script_module(), self.labels, self.prefers_constants)
        vars(builtins)[MOVE_TO] = student.progress.move_to
        for label, marshalled in self.script:
            code = marshal.loads(marshalled)
            try:
                exec(code, student.names)
            except BaseException as error:
                _, line = student.progress.place
                return [Skip("raised", label, line, type(error).__name__, message_of(error))]
        return self._broken_annotations(student)

    def _broken_annotations(self, student: StudentModule) -> list[Skip]:
        """Python 3.14 evaluates annotations only when asked. Earlier ones stop at a broken one."""
        skips, labels = [], [label for label, _ in self.script]
        for function in map(student.names.get, self.functions):
            if isinstance(function, FunctionType) and function.__code__.co_filename in labels:
                try:
                    _ = function.__annotations__
                except Exception as error:
                    place = function.__code__.co_filename, function.__code__.co_firstlineno
                    skips.append(
                        Skip("annotation", *place, type(error).__name__, message_of(error))
                    )
        return skips

    def _script_module(self) -> ModuleType:
        """A module that the student's other files can import, by the kata's name or by its own."""
        name = self.module if is_free(self.module) else f"kata_{self.module}"
        module = sys.modules[name] = ModuleType(name)
        file = Path(self.script[0][0] if self.script else name)
        if file.suffix == ".py" and is_free(file.stem):
            sys.modules.setdefault(file.stem, module)
        module.__file__ = str(Path.cwd() / file.name)
        module.__package__, module.__path__ = name, [str(Path.cwd())]  # For `from .helper import`.
        return module

    def _run_notebook(self, student: StudentModule) -> list[Skip]:
        from .ipython import notebook_shell

        shell = notebook_shell()
        student.folder.open_to_notebook()
        student.begin(shell.user_module, self.labels, self.prefers_constants)
        skips = shell.run_all(self.cells, student.progress)
        if is_free(self.module):
            sys.modules[self.module] = student.module
        return [Skip(*each) for each in skips]

    def read(self, reply: dict[str, Any]) -> TopLevel:
        skips = []
        for why, label, line, name, message in reply["skips"]:
            if why not in get_args(Why) or label not in self.labels:
                raise ValueError("the reply names no known reason or place")
            skips.append(Skip(why, label, int(line), str(name), str(message)))
        not_callable = [name for name in self.functions if name in reply["not_callable"]]
        enums = tuple(map(str, reply["conflicting_enums"]))
        return TopLevel(skips, str(reply["printed"]), not_callable, enums)


def is_free(name: str) -> bool:
    """Whether importing this name would find neither a standard module nor a student's."""
    files = (Path(f"{name}.py"), Path(name, "__init__.py"))
    return name not in sys.stdlib_module_names and not any(file.exists() for file in files)


@lru_cache(maxsize=128)
def compiled(number: int, label: str, text: str, annotations_as_text: bool) -> bytes:
    """A script's code, compiled as a whole and marshalled. Raises one of PARSE_ERRORS.

    A call before each top-level statement notes its line. A worker that hangs or crashes cannot
    say afterwards where it was.
    """
    body: list[ast.stmt] = []
    for node in parse(text).body:
        if not cannot_fail(node):
            place: list[ast.expr] = [ast.Constant(number), ast.Constant(lines_of(node)[0])]
            call = ast.Expr(ast.Call(ast.Name(MOVE_TO, ast.Load()), place, []))
            body.append(ast.fix_missing_locations(ast.copy_location(call, node)))
        body.append(node)
    flags = __future__.annotations.compiler_flag if annotations_as_text else 0
    with warnings.catch_warnings(action="ignore"):
        code = compile(ast.Module(body, []), label, "exec", flags, dont_inherit=True, optimize=0)
    return marshal.dumps(code)


def cannot_fail(statement: ast.stmt) -> bool:
    """Whether it is a docstring or a `__future__` import. Nothing may be put before those."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
