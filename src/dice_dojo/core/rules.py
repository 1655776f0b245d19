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
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from types import CodeType, FrameType, ModuleType
from typing import Any

from .calls import Calls
from .cases import Cases
from .definitions import names_bound
from .failures import Failure
from .limits import Budget
from .loaded import LoadedProgram
from .program import DEFINITIONS, PARSE_ERRORS, parse
from .runner import StoppedError
from .student import StudentModule

RECURSION = "recursion"
STATEMENTS: dict[str, tuple[type[ast.AST], ...]] = {
    "break": (ast.Break,),
    "class": (ast.ClassDef,),
    "continue": (ast.Continue,),
    "for": (ast.For, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "global": (ast.Global,),
    "if": (ast.If, ast.IfExp),
    "import": (ast.Import, ast.ImportFrom),
    "lambda": (ast.Lambda,),
    "match": (ast.Match,),
    "raise": (ast.Raise,),
    "try": (ast.Try,),
    "while": (ast.While,),
    "with": (ast.With,),
    "yield": (ast.Yield, ast.YieldFrom),
}
HIDES_WHAT_IT_USES = ("eval", "exec", "getattr", "__import__", "importlib")
WATCHED = ("LOAD", "IMPORT", "STORE_GLOBAL")  # The starts of the instructions' names.
SLOWDOWN = 20  # Watched code may take so many times as long.
Places = dict[str, tuple[str, int, str]]  # Where each thing is first used: file, line and source.


@dataclass(frozen=True)
class Uses:
    used: Places  # On the lines that ran.
    possible: Places  # Anywhere in the functions that ran.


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
        return {"used": watcher.used, "possible": watcher.possible}

    def read(self, reply: dict[str, Any]) -> Uses:
        used, possible = (
            {name: (str(file), int(line), str(text)) for name, (file, line, text) in found.items()}
            for found in (reply["used"], reply["possible"])
        )
        return Uses(used, possible)


class Watcher:
    def __init__(self, student: StudentModule) -> None:
        self.student = student
        self.used: Places = {}
        self.possible: Places = {}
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
        found = []
        for node in (node for source in sources for node in nodes_that_make(name, source)):
            found += [word for word, kinds in STATEMENTS.items() if isinstance(node, kinds)]
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                found += self.names_for(look_up(node.id, frame))
        return found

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


@cache
def nodes_that_make(name: str, source: str) -> list[ast.AST]:
    """Those of the top-level statements that set the name. The body of a function or a class is
    left out, as it is watched when it runs."""
    found: list[ast.AST] = []
    with suppress(*PARSE_ERRORS):
        for node in parse(source).body:
            if name not in names_bound(node):
                continue
            if isinstance(node, DEFINITIONS):
                heading = [*node.decorator_list, *getattr(node, "bases", [])]
                found += [node, *(part for each in heading for part in ast.walk(each))]
            elif isinstance(node, ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom):
                found += ast.walk(node)
    return found


def source_of(frame: FrameType) -> str:
    return "".join(linecache.getlines(frame.f_code.co_filename))


def nodes_in(source: str) -> Iterator[ast.AST]:
    with suppress(*PARSE_ERRORS):
        yield from ast.walk(parse(source))


@cache
def statements_by_line(source: str) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for node in nodes_in(source):
        for word, kinds in STATEMENTS.items():
            if isinstance(node, kinds):
                found.setdefault(getattr(node, "lineno", 0), []).append(word)
    return found


@cache
def own_names(source: str) -> tuple[set[str], set[str]]:
    """The functions and methods that a source defines, and the attributes that it sets."""
    nodes = list(nodes_in(source))
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    functions = {node.name for node in nodes if isinstance(node, DEFINITIONS)}
    return functions, {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}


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
    found = Uses({}, {})
    loaded.close()  # A cache must not answer in place of the code.
    try:
        for cases in batches:
            budget = loaded.runner.limits.budget(cases.seconds)
            slower = Budget(budget.stall * SLOWDOWN, budget.pace * SLOWDOWN)
            uses = loaded.worker().ask(Watch(cases.calls), slower)
            found = Uses(uses.used | found.used, uses.possible | found.possible)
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
