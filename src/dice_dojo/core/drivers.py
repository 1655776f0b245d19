"""The drivers for sessions, scripts and functions that print, and the views of their answers.

This file's text is sent to the worker as a `Driver`, so it imports only the standard library. A
self-check takes each view by itself, so a view calls no other function of this file.
"""

import builtins
import io
import os
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import CodeType, ModuleType
from typing import Any

OUT_OF_INPUT = "it asks for more input than it is given"
OBJECT = "an object, shown as"  # The only key of the dict that stands for an object.


@contextmanager
def captured() -> Iterator[io.TextIOWrapper]:
    """Unlike a StringIO, this has all the methods of a real `sys.stdout`."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", "\n")
    with redirect_stdout(output):
        yield output


def text_of(output: io.TextIOWrapper) -> str:
    output.seek(0)
    return tidy(output.read())


def tidy(text: str) -> str:
    """Without spaces at the ends of lines, or blank lines at the end."""
    return "\n".join(line.rstrip(" \t\r") for line in text.split("\n")).rstrip("\n")


def call_and_print(module: ModuleType, name: str, *arguments: Any) -> str:
    with captured() as output:
        getattr(module, name)(*arguments)
    return text_of(output)


def run_session(module: ModuleType, lines: list[str], errors: list[str]) -> list[list[Any]]:
    """For each line: what it printed, its value, its exception's class, and more about that.

    An exception counts as its nearest class that is built in, or is one of the kata's `errors`.
    """
    names, steps = dict(vars(module)), []
    for line in lines:
        value, error, details = None, "", []
        with captured() as output:
            try:
                value = snapshot(eval(compiled_line(line), names))
            except NotImplementedError:
                raise
            except Exception as raised:
                kinds = [kind.__name__ for kind in type(raised).__mro__]
                error = next(kind for kind in kinds if kind in errors or hasattr(builtins, kind))
                details = [kinds, str(raised)[:300], *place_of(raised, module)]
        steps.append([text_of(output), value, error, details])
    return steps


def compiled_line(line: str) -> CodeType:
    try:
        return compile(line, "<session>", "eval")
    except SyntaxError:
        return compile(line, "<session>", "exec")


def snapshot(value: Any) -> Any:
    """A copy, as a later line may change the value. An object is known only by its `repr`."""
    for container in (list, tuple):
        if isinstance(value, container):
            return container(map(snapshot, value))
    if isinstance(value, dict):
        return {key: snapshot(item) for key, item in value.items()}
    if isinstance(value, set):
        return set(value)
    if value is None or isinstance(value, str | bytes | frozenset) or hasattr(value, "__float__"):
        return value
    return {OBJECT: re.sub(r"<(?:\w+\.)*(\w+ object).*? at 0x\w+>", r"<\1>", repr(value))}


def place_of(error: BaseException, module: ModuleType) -> tuple[str, int]:
    frames = [each for each in walk_tb(error.__traceback__) if each[0].f_globals is vars(module)]
    return (frames[-1][0].f_code.co_filename, frames[-1][1]) if frames else ("", 0)


def run_script(module: ModuleType, typed: list[str], files: list[str], seed: int) -> str:
    """What it prints, and then each file that it writes. It runs in a folder of its own."""
    home = Path.cwd()
    given = {name: (home / name).read_bytes() for name in files}
    folder = Path(tempfile.mkdtemp(dir=home))
    try:
        os.chdir(folder)
        for name, content in given.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        random.seed(seed)
        with captured() as output, typing_in(typed):
            run_as_main(vars(module)["__pieces__"], home)
        return "\n".join(filter(None, [text_of(output), *files_written(folder, given)]))
    finally:
        os.chdir(home)
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def typing_in(answers: list[str]) -> Iterator[None]:
    """The prompts of `input()` are not printed."""

    def answer(prompt: object = "") -> str:
        if line := sys.stdin.readline():
            return line.removesuffix("\n")
        raise EOFError(OUT_OF_INPUT)

    usual = sys.stdin, builtins.input
    sys.stdin, builtins.input = io.StringIO("".join(f"{each}\n" for each in answers)), answer
    try:
        yield
    finally:
        sys.stdin, builtins.input = usual


def run_as_main(pieces: list[tuple[str, str]], home: Path) -> None:
    """Afterwards the student's own modules are forgotten, so that the next run starts afresh."""
    main, before = ModuleType("__main__"), dict(sys.modules)
    main.__file__ = str(Path.cwd() / Path(pieces[0][0]).name)
    sys.modules["__main__"] = main
    try:
        for label, text in pieces:
            exec(compiled_piece(label, text), vars(main))
    except SystemExit:
        pass
    finally:
        sys.modules["__main__"] = before["__main__"]
        for name in sys.modules.keys() - before.keys():
            if str(getattr(sys.modules[name], "__file__", "")).startswith(str(home)):
                del sys.modules[name]
        vars(main).clear()  # As at Python's exit, this closes the files that it left open.


@cache
def compiled_piece(label: str, text: str) -> CodeType:
    return compile(text, label, "exec", dont_inherit=True)


def files_written(folder: Path, given: dict[str, bytes]) -> Iterator[str]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and (content := path.read_bytes()) != given.get(name):
            yield f"--- the file {name} ---\n{tidy(content.decode('utf-8', 'replace'))}".strip()


def steps_compared(steps: Any) -> Any:
    return [step[:3] for step in steps] if isinstance(steps, list) else steps


def numbers_in(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    return [float(number) for number in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text)]


def words_in(text: Any) -> Any:
    return re.findall(r"-?\d+(?:\.\d+)?|\w+", text.lower()) if isinstance(text, str) else text
