"""What a notebook's cells expect of Jupyter, without the time and memory that a kernel takes."""

import builtins
import importlib
import os
import sys
from pathlib import Path
from typing import Any

WRITES_A_FILE = ("writefile", "file")
# These show something, set up a display, install, or run code whose names are then thrown away.
LEAVE_NO_NAMES = frozenset(
    """autoreload autosave bash cat clear cmd conda config debug history html HTML javascript js
    latex load_ext ls lsmagic magic mamba markdown matplotlib pdb perl pinfo pinfo2 pip precision
    psearch pwd pycat pypy python python2 python3 quickref reload_ext ruby script sh svg SVG system
    timeit uv who who_ls whos xmode""".split()  # noqa: SIM905
)
LINE_MAGICS = LEAVE_NO_NAMES | {"cd", "run", "time"}


class NotRunError(Exception):
    """Jupyter would do something here that the judge does not."""


def file_named(arguments: str) -> tuple[str, bool]:
    """The file in a `%%writefile` line, and whether the cell is added to its end."""
    words = arguments.split()
    name = " ".join(word for word in words if word not in ("-a", "--append"))
    return name.strip("'\"").replace("\\", "/"), "-a" in words or "--append" in words


class Shell:
    """What `get_ipython()` gives. IPython turns each magic and shell line into a call of it."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.user_ns = names

    def system(self, command: str) -> None:
        """A shell line does not run."""

    def getoutput(self, command: str) -> None:
        raise NotRunError(f"!{command}")

    def run_line_magic(self, name: str, line: str) -> Any:
        if name == "time":
            return run_line(line, self.user_ns, sys._getframe(1).f_locals)
        if name == "run":
            self._run_file(line.split())
        elif name == "cd":
            os.chdir(line.strip("'\" "))
        elif name not in LEAVE_NO_NAMES:
            raise NotRunError(f"%{name}")
        return None

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name in WRITES_A_FILE:
            filename, appends = file_named(line)
            with Path(filename).open("a" if appends else "w", encoding="utf-8") as file:
                file.write(body)
            importlib.invalidate_caches()
        elif name not in LEAVE_NO_NAMES:
            raise NotRunError(f"%%{name}")

    def _run_file(self, words: list[str]) -> None:
        """Run a script as the main program, and take over its names. With -i it shares ours."""
        options = [word for word in words if word.startswith("-")]
        files = [word.strip("'\"") for word in words if word not in options]
        if not files or files[0].endswith(".ipynb") or options not in ([], ["-i"]):
            raise NotRunError(f"%run {' '.join(words)}")
        path = Path(files[0].removesuffix(".py") + ".py").absolute()
        names = self.user_ns if options else {"__name__": "__main__", "__file__": str(path)}
        try:
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), names)
        finally:
            self.user_ns |= {key: value for key, value in names.items() if key != "__file__"}


def run_line(line: str, global_names: dict[str, Any], local_names: dict[str, Any]) -> Any:
    try:
        code = compile(line, "<timed>", "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(line, "<timed>", "exec", dont_inherit=True)
    return eval(code, global_names, local_names)


def display(*values: object, **options: object) -> None:
    for value in values:
        print(repr(value))


def install(names: dict[str, Any]) -> None:
    """Add the built-in names that a kernel has."""
    shell = Shell(names)
    vars(builtins).update(get_ipython=lambda: shell, display=display)
