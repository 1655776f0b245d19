"""Code rules: what a stage's functions may not use, and what they must.

A rule names a built-in (`sorted`), a method (`.sort`), a module or something in it (`math.sqrt`), a
statement (`while`), or `recursion`. The worker makes the stage's calls again, and notes what each
line that runs uses. So a helper counts, and a comment or a function that is never called does not.
"""

import ast
import builtins
import dis
import linecache
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from types import CodeType, FrameType, ModuleType
from typing import Any

from .calls import Calls
from .cases import Cases
from .failures import Failure
from .limits import Budget
from .loaded import LoadedProgram
from .rule_syntax import (
    nodes_that_make,
    nodes_that_may_fill,
    own_names,
    statements_by_line,
    words_for,
)
from .runner import StoppedError
from .student import StudentModule

RECURSION = "recursion"
HIDES_WHAT_IT_USES = ("eval", "exec", "getattr", "__import__", "importlib")
WATCHED = ("LOAD", "IMPORT", "STORE_GLOBAL")  # The starts of the instructions' names.
SLOWDOWN = 20  # Watched code may take so many times as long.
Places = dict[str, tuple[str, int, str]]  # Where each thing is first used: file, line and source.


@dataclass(frozen=True)
class Uses:
    used: Places  # On the lines that ran.
    possible: Places  # Anywhere in the functions that ran.
    at_load: Places  # In code that may have built a table that those lines read.


@dataclass(frozen=True)
class Watch:
    """The request that has a worker make calls, and say what the student's code uses in them."""

    calls: Calls

    def run(self, student: StudentModule) -> dict[str, Any]:
        watcher = Watcher(student)
        tracer, profiler = sys.gettrace(), sys.getprofile()
        sys.settrace(watcher.on_call)
        sys.setprofile(watcher.on_c_call)
        try:
            self.calls.run(student)
        finally:
            sys.settrace(tracer)
            sys.setprofile(profiler)
        return {"used": watcher.used, "possible": watcher.possible, "at_load": watcher.at_load}

    def read(self, reply: dict[str, Any]) -> Uses:
        used, possible, at_load = (
            {name: (str(file), int(line), str(text)) for name, (file, line, text) in found.items()}
            for found in (reply["used"], reply["possible"], reply["at_load"])
        )
        return Uses(used, possible, at_load)


class Watcher:
    def __init__(self, student: StudentModule) -> None:
        self.student = student
        self.used: Places = {}
        self.possible: Places = {}
        self.at_load: Places = {}
        self.tables: set[str] = set()  # The globals whose making has been looked at.
        self.running: Counter[CodeType] = Counter()
        self.seen: set[tuple[CodeType, int]] = set()

    def on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        if not self.student.label_of_frame(frame):
            return None
        code = frame.f_code
        if code not in self.running:
            self.note_whole_function(frame)
        self.running[code] += 1
        if self.running[code] > 1:
            self.note(self.used, [RECURSION], frame, code.co_firstlineno)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return":
            self.running[frame.f_code] -= 1
        elif event == "line" and (frame.f_code, frame.f_lineno) not in self.seen:
            self.seen.add((frame.f_code, frame.f_lineno))
            self.note(self.used, self.uses_on(frame, frame.f_lineno), frame, frame.f_lineno)
            for _, name in names_by_line(frame.f_code).get(frame.f_lineno, ()):
                self.note_table(name, frame)
        return self.on_line

    def on_c_call(self, frame: FrameType, event: str, function: Any) -> None:
        """This sees a built-in function or method however the code got hold of it."""
        if event == "c_call" and self.student.label_of_frame(frame):
            is_method = not isinstance(function.__self__, ModuleType | None)
            names = [f".{function.__name__}"] if is_method else self.names_for(function)
            self.note(self.used, names, frame, frame.f_lineno)

    def note_whole_function(self, frame: FrameType) -> None:
        code = frame.f_code
        # Its own decorators count, and so does the class that it is a method of.
        made_with = self.uses_in_making(code.co_qualname.partition(".")[0], frame)
        self.note(self.used, made_with, frame, code.co_firstlineno)
        for line in sorted({line for _, _, line in code.co_lines() if line}):
            self.note(self.possible, self.uses_on(frame, line), frame, line)
        functions, _ = own_names(source_of(frame))
        if not functions.isdisjoint(code.co_names + code.co_freevars):
            self.note(self.possible, [RECURSION], frame, code.co_firstlineno)

    def note_table(self, name: str, frame: FrameType) -> None:
        value = frame.f_globals.get(name)
        if name in self.tables or value is None or callable(value) or isinstance(value, ModuleType):
            return
        self.tables.add(name)
        pieces = frame.f_globals.get("__pieces__")
        pieces = pieces or [(self.student.label_of_frame(frame), source_of(frame))]
        for number, node in nodes_that_may_fill(name, [text for _, text in pieces]):
            (label, text), line = pieces[number], getattr(node, "lineno", 1)
            methods = [f".{node.attr}"] if isinstance(node, ast.Attribute) else []
            for word in self.uses_of(node, frame) + methods:
                self.at_load.setdefault(word, (label, line, text.split("\n")[line - 1].strip()))

    def note(self, places: Places, names: list[str], frame: FrameType, line: int) -> None:
        for name in names:
            if name not in places:
                text = linecache.getline(frame.f_code.co_filename, line).strip()
                places[name] = (self.student.label_of_frame(frame), line, text)

    def uses_on(self, frame: FrameType, line: int) -> list[str]:
        """Names are looked up as they stand now, so an alias counts and a namesake does not."""
        source, value = source_of(frame), None
        found = list(statements_by_line(source).get(line, ()))
        for operation, name in names_by_line(frame.f_code).get(line, ()):
            if operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                value = look_up(name, frame)
                found += self.uses_in_making(name, frame)
            elif operation == "STORE_GLOBAL":
                found.append("global")
            elif operation == "IMPORT_NAME":
                value = sys.modules.get(name) or ModuleType(name)
            elif isinstance(value, ModuleType):
                value = vars(value).get(name)
            else:
                value = None
                if operation != "IMPORT_FROM" and name not in set.union(*own_names(source)):
                    found.append(f".{name}")
            found += self.names_for(value)
        return found

    def uses_in_making(self, name: str, frame: FrameType) -> list[str]:
        """What the top level used to give a global name its value, as in `WORD = re.compile(...)`.
        Those lines ran while the file loaded, before anything was watched."""
        sources = [source_of(frame), *(text for _, text in frame.f_globals.get("__pieces__", ()))]
        nodes = [node for source in sources for node in nodes_that_make(name, source)]
        return [word for node in nodes for word in self.uses_of(node, frame)]

    def uses_of(self, node: ast.AST, frame: FrameType) -> list[str]:
        """For a node that is not watched as it runs."""
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            return self.names_for(look_up(node.id, frame))
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            module = look_up(node.value.id, frame)
            if isinstance(module, ModuleType):
                return self.names_for(vars(module).get(node.attr))
        return words_for(node)

    def names_for(self, value: Any) -> list[str]:
        """What a rule may call a module, a function or a class. The student's own have no name."""
        value = getattr(value, "func", value) if type(value).__name__ == "partial" else value
        is_module = isinstance(value, ModuleType)
        name = getattr(value, "__name__", "") if is_module or callable(value) else ""
        if not isinstance(name, str) or not name:
            return []
        if vars(builtins).get(name) is value:
            return [name]
        home = name if is_module else str(getattr(value, "__module__", None) or "")
        module = sys.modules.get(home)
        if module is not None and any(vars(module) is own for own in self.student.namespaces):
            return []
        home = home.lstrip("_")  # `heapq.heappush` says that it is from `_heapq`.
        return [home.partition(".")[0], home, f"{home}.{name}"] if home else []


def look_up(name: str, frame: FrameType) -> Any:
    return frame.f_globals.get(name, vars(builtins).get(name))


def source_of(frame: FrameType) -> str:
    return "".join(linecache.getlines(frame.f_code.co_filename))


@cache
def names_by_line(code: CodeType) -> dict[int, list[tuple[str, str]]]:
    """The instructions that look up a global name, an attribute or a module, each with its name."""
    found: dict[int, list[tuple[str, str]]] = {}
    for each in dis.get_instructions(code):
        looks_up = each.opcode in dis.hasname and each.opname.startswith(WATCHED)
        if looks_up and each.positions and each.positions.lineno:
            found.setdefault(each.positions.lineno, []).append((each.opname, each.argval))
    return found


def uses_in(loaded: LoadedProgram, batches: list[Cases]) -> Uses | None:
    """None if the code breaks a limit while it is watched."""
    found = Uses({}, {}, {})
    loaded.close()  # A cache must not answer in place of the code.
    try:
        for cases in batches:
            budget = loaded.runner.limits.budget(cases.seconds)
            slower = Budget(budget.stall * SLOWDOWN, budget.pace * SLOWDOWN)
            uses = loaded.worker().ask(Watch(cases.calls), slower)
            found = Uses(
                uses.used | found.used, uses.possible | found.possible, uses.at_load | found.at_load
            )
    except StoppedError:
        return None
    finally:
        loaded.close()
    return found


def broken_rule(uses: Places, forbid: tuple[str, ...]) -> Failure | None:
    for rule in forbid:
        if rule in uses:
            file, line, source = uses[rule]
            return Failure("forbidden", detail=rule, file=file, line=line, source=source)
    return None
