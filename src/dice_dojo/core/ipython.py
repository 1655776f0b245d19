"""Run a notebook's cells in IPython's own shell. Importing this module is slow.

The shell differs from a kernel's in three ways: errors are noted and not shown, code keeps its
cell's label and line numbers, and commands that are slow or reach outside are switched off.
"""

import sys
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from .definitions import RUNS_ITS_BODY
from .limits import LARGEST_CODE
from .progress import Progress
from .student import message_of

SWITCHED_OFF = frozenset(
    """! bash cmd conda debug edit mamba micromamba pastebin pdb perl pip pypy python python2
    python3 ruby sc script sh store sx system timeit uv""".split()  # noqa: SIM905
)


class LineKeeper(TransformerManager):
    """Turns magics into Python as IPython does, but keeps each line on its number."""

    def transform_cell(self, cell: str) -> str:
        self._read = 0
        return super().transform_cell(cell)

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        """IPython makes one line of a shell line with its continuations."""
        self._read += sum(map(len, lines))
        if self._read > LARGEST_CODE:  # IPython reads the whole cell again for each magic.
            raise ValueError("the cell has too many magics")
        changed, new = super().do_one_token_transform(lines)  # type: ignore[no-untyped-call]
        if lost := len(lines) - len(new):
            at = next(n for n, line in enumerate(new) if line != lines[n])
            new = [*new[: at + 1], *["\n"] * lost, *new[at + 1 :]]
        return changed, new


def blank_lines_above(cell: str) -> str:
    """IPython drops them."""
    return "\n" * cell.removesuffix(cell.lstrip()).count("\n")


def as_python(cell: str) -> str:
    """Raises SyntaxError or ValueError if IPython gives up."""
    try:
        return blank_lines_above(cell) + LineKeeper().transform_cell(cell)  # type: ignore[no-untyped-call]
    except (LookupError, RuntimeError) as error:
        raise ValueError("IPython cannot read the cell") from error


class Compiler(CachingCompiler):
    """Gives code the label of its cell as its file name."""

    label = ""
    in_cell_magic = False

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.label

    def __call__(self, source: Any, filename: Any, symbol: str, **options: Any) -> Any:
        """`%%time` compiles the rest of its cell under a name of its own."""
        if self.in_cell_magic and filename.startswith("<timed"):
            filename = self.label
        return super().__call__(source, filename, symbol, **options)


class NotebookShell(InteractiveShell):
    """Each of `skips` has the fields of a `loading.Skip`."""

    compile: Compiler

    def run_all(self, cells: list[tuple[str, str]], progress: Progress) -> list[tuple[Any, ...]]:
        """Like Run All, but it goes on after a cell that fails. It ends at a call of `input()`."""
        self.progress = progress
        self.skips: list[tuple[Any, ...]] = []
        for number, (label, source) in enumerate(cells):
            self.compile.label = label
            progress.move_to(number, 1)
            self.run_cell(source, store_history=True)  # type: ignore[no-untyped-call]
            if self.skips and self.skips[-1][0] == "raised":
                break
        return self.skips

    def transform_cell(self, raw_cell: str) -> str:
        python: str = super().transform_cell(raw_cell)  # type: ignore[no-untyped-call]
        return blank_lines_above(raw_cell) + python

    async def run_code(self, code_obj: CodeType, *arguments: Any, **options: Any) -> Any:
        """IPython calls this for each top-level statement."""
        lines = [line for _, _, line in code_obj.co_lines() if line]
        self.progress.move_to(self.progress.place[0], min(lines, default=1))
        return await super().run_code(code_obj, *arguments, **options)  # type: ignore[no-untyped-call]

    def note(self, why: str, name: str = "", message: str = "") -> None:
        self.skips.append((why, self.compile.label, self.progress.place[1], name, message))

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        error = exc_tuple[1] if exc_tuple else sys.exception()
        if isinstance(error, SyntaxError) and error.filename == self.compile.label:
            self.progress.move_to(self.progress.place[0], error.lineno or 1)
            self.note("failed", "SyntaxError", error.msg)
        elif error is not None:
            # A student answers `input()`, and the cell goes on. So only that statement is dropped.
            why = "raised" if isinstance(error, EOFError) else "failed"
            self.note(why, type(error).__name__, message_of(error))

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def showindentationerror(self) -> None:
        self.showtraceback()

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in SWITCHED_OFF:
            return self.note("not_run")
        if magic_name == "matplotlib":  # It only chooses how plots are shown.
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in SWITCHED_OFF:
            return self.note("not_run")
        if magic_name in RUNS_ITS_BODY:
            cell = "\n" * self.progress.place[1] + cell
        self.compile.in_cell_magic = True
        try:
            return super().run_cell_magic(magic_name, line, cell)  # type: ignore[no-untyped-call]
        finally:
            self.compile.in_cell_magic = False

    def system(self, command: str) -> None:
        """What `!command` calls."""
        self.note("not_run")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList:
        """What `lines = !command` calls."""
        self.note("not_run")
        return SList()

    def enable_gui(self, gui: object = None) -> None:
        """What `%pylab` and `%gui` call. There is no screen."""

    def ask_exit(self) -> None:
        """What `exit()` calls."""
        self.note("not_run")


@cache
def notebook_shell() -> NotebookShell:
    """One for a process. A fork server makes it once for all of its workers."""
    config = Config()
    config.HistoryManager.enabled = False  # Its database needs a file and a thread.
    shell: NotebookShell = NotebookShell.instance(
        config=config,
        compiler_class=Compiler,
        display_page=True,  # Or `len?` would start a pager.
        ipython_dir=str(Path.home() / ".ipython"),  # A worker's home is its own folder.
        xmode="Minimal",
    )
    shell.input_transformer_manager = LineKeeper()  # type: ignore[no-untyped-call]
    return shell
