"""Read `inputs.txt`: an instructor's list of calls, sessions and runs of a script.

docs/writing-a-kata.md describes the forms. Nothing here runs the solution.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from dice_dojo import files
from dice_dojo.core.program import PARSE_ERRORS
from dice_dojo.errors import KitError
from dice_dojo.kit.examples import NotAnExampleError, expression, parse_example, run_arguments
from dice_dojo.kit.manifest import IDENTIFIER

INPUTS = "inputs.txt"
DRAWN = "drawn.json"  # The lines that were drawn for each `secret N:` line.
PUBLIC = 2  # A stage's first so many cases that are not secret are its public examples.
MOST_DRAWN = 10_000
HEADING = re.compile(r"\[\s*([^\W\d][^\]]*)\]\s*(#.*)?")
SECRET = re.compile(r"secret(?:\s+(\S+))?\s*:\s*(.*)")
FORMS = (
    "Write a call without an answer and without keywords, such as `double(2)`, a session line "
    'such as `>>> stack.push(2)`, or a run such as `run: typed=["2"]`.'
)


@dataclass(frozen=True)
class Case:
    """One line, or one session. `lines` has its source: a session's statements, the inputs that
    were drawn, or else the line itself."""

    place: str
    number: int  # Of its first line.
    kind: Literal["call", "session", "run"]
    text: str  # Without `secret:` or `raises`.
    lines: tuple[str, ...]
    function: str = ""  # Of a call.
    error: str = ""  # The exception that a call raises on purpose.
    is_secret: bool = False
    draws: int = 0
    heading: str = ""

    def arguments(self) -> list[tuple[Any, ...]]:
        """Those of each call or run."""
        try:
            if self.kind == "run":
                return [run_arguments(line) for line in self.lines]
            calls = [ast.parse(line, mode="eval").body for line in self.lines]
            rows = [call.args for call in calls if isinstance(call, ast.Call)]
            return [tuple(eval(ast.unparse(each), {}) for each in row) for row in rows]
        except NotAnExampleError as error:
            raise KitError(f"{self.place}: {error}") from None
        except Exception as error:
            raise KitError(
                f"{self.place}: an argument raises {error!r}. Write plain values, such as: "
                "double(2). A strategy needs a number: secret 50: double(integers(0, 9))"
            ) from None

    def nodes(self) -> Iterator[ast.AST]:
        source = self.text.replace("run:", "run(", 1) + "\n)" if self.kind == "run" else self.text
        return ast.walk(ast.parse(source))

    def files_in(self, folder: Path) -> dict[str, bytes]:
        """The data files that it names: those of a run, or any text that is a file's name."""
        if self.kind == "run":
            names = {name for _, listed, _ in self.arguments() for name in listed}
        else:
            values = (node.value for node in self.nodes() if isinstance(node, ast.Constant))
            names = {each for each in values if isinstance(each, str) and is_data(folder, each)}
        for name in names:
            if not is_data(folder, name):
                raise KitError(
                    f"{self.place}: there is no data file {name} in {folder}. Put it there, and "
                    'name it from there, such as: files=["data/marks.csv"]'
                )
        return {name: (folder / name).read_bytes() for name in sorted(names)}


def is_data(folder: Path, name: str) -> bool:
    """Only a file inside the folder is, and never code or the list of cases itself."""
    path = PurePosixPath(name)
    if not re.fullmatch(r"[\w ./+-]{1,200}", name) or path.is_absolute() or ".." in path.parts:
        return False
    return path.suffix != ".py" and name != INPUTS and (folder / name).is_file()


@dataclass
class ListedStage:
    id: str
    functions: list[str] = field(default_factory=list)  # The solution's, that its cases name.
    cases: list[Case] = field(default_factory=list)

    @property
    def public(self) -> list[Case]:
        return [case for case in self.cases if not case.is_secret][:PUBLIC]


def read_cases(path: Path, text: str) -> list[Case]:
    """A `secret N:` case has no `lines` yet. See `with_drawn`."""
    cases: list[Case] = []
    heading, in_session = "", False
    for number, raw in enumerate(text.split("\n"), 1):
        line, place = raw.strip(), f"{path}, line {number}"
        if not line or line.startswith("#"):
            in_session = in_session and bool(line)
        elif named := HEADING.fullmatch(line):
            heading, in_session = stage_id(named[1], place), False
        elif in_session and line.startswith((">>>", "...")):
            cases[-1] = with_session_line(cases[-1], line)
        else:
            cases.append(replace(read_case(line, place, number), heading=heading))
            in_session = cases[-1].kind == "session"
    if not cases:
        raise KitError(f"{path} has no calls. Write one a line, such as: double(2)")
    for case in cases:
        check_syntax(case)
    return cases


def stage_id(heading: str, place: str) -> str:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]+", "_", heading.strip()).lower()
    if not IDENTIFIER.match(name):
        raise KitError(f"{place}: [{heading}] cannot name a stage. Write a word, such as: [mean]")
    return name


def read_case(line: str, place: str, number: int) -> Case:
    secret, draws = SECRET.fullmatch(line), 0
    if secret:
        line = secret[2]
        if not line:
            raise KitError(f"{place}: put the case on the same line, as in: secret: double(2)")
        if secret[1]:
            draws = int(secret[1]) if secret[1].isdecimal() else 0
            if not 0 < draws <= MOST_DRAWN or line.startswith(">>>"):
                raise KitError(
                    f"{place}: `secret` takes a number from 1 to {MOST_DRAWN:,}, before a call or "
                    "a run. Write, for example: secret 50: double(integers(0, 9))"
                )
    case = Case(place, number, "call", line, (), is_secret=bool(secret), draws=draws)
    if line.startswith(">>>"):
        return with_session_line(replace(case, kind="session"), line)
    if line.startswith("run:"):
        return replace(case, kind="run", lines=() if draws else (line,))
    text, error = call_and_error(line)
    call = expression(text)
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.keywords:
        raise KitError(f"{place} is not a plain call. {FORMS}")
    text = ast.unparse(call)
    lines = () if draws else (text,)
    return replace(case, text=text, lines=lines, function=call.func.id, error=error)


def call_and_error(line: str) -> tuple[str, str]:
    try:
        example = parse_example(line)
    except NotAnExampleError:
        return line, ""
    return (example.call, example.expected) if example.raises else (line, "")


def with_session_line(case: Case, line: str) -> Case:
    """A line that starts with `...` continues the statement before it."""
    if line.startswith("..."):
        lines = (*case.lines[:-1], f"{case.lines[-1]}\n{line[4:]}")
    else:
        lines = (*case.lines, line[3:].strip())
    return replace(case, lines=lines, text="\n".join(lines))


def check_syntax(case: Case) -> None:
    try:
        list(case.nodes())
    except PARSE_ERRORS as error:
        later = (getattr(error, "lineno", None) or 1) - 1 if case.kind == "session" else 0
        place = f"{case.place.rpartition(' ')[0]} {case.number + later}"
        raise KitError(f"{place} is not Python: {getattr(error, 'msg', error)}. {FORMS}") from None


def with_drawn(cases: list[Case], drawn: dict[str, list[str]]) -> list[Case]:
    """The cases, with the stored inputs of each `secret N:` line."""
    for case in cases:
        if case.draws and drawn_key(case) not in drawn:
            raise KitError(f"{case.place} is new. Draw its inputs with: dojo verify --refresh")
    return [replace(c, lines=tuple(drawn[drawn_key(c)])) if c.draws else c for c in cases]


def drawn_key(case: Case) -> str:
    return f"{case.draws}: {case.text}"


def read_drawn(path: Path) -> dict[str, list[str]]:
    drawn: dict[str, list[str]] = files.read_state(path, lines=dict).get("lines", {})
    return drawn


def stages_of(cases: list[Case], solution: str) -> list[ListedStage]:
    """Before any `[NAME]`, each function or class is a stage, in the solution's order."""
    nodes = ast.parse(solution).body
    defined = [node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    by_function: dict[str, ListedStage] = {}
    headed: dict[str, ListedStage] = {}
    for case in cases:
        used = functions_used(case, defined)
        if case.heading:
            stage = headed.setdefault(case.heading, ListedStage(case.heading))
        else:
            stage = by_function.setdefault(used[0] if used else "script", ListedStage(""))
        stage.cases.append(case)
        stage.functions = list(dict.fromkeys([*stage.functions, *used]))
    stages = []
    for number, name in enumerate(sorted(by_function, key=[*defined, "script"].index), 1):
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()
        stages.append(
            replace(by_function[name], id=words if IDENTIFIER.match(words) else f"stage_{number}")
        )
    stages += headed.values()
    for stage in stages:
        place = stage.cases[0].place
        if sum(other.id == stage.id for other in stages) > 1:
            raise KitError(f"{place}: two stages are called {stage.id}. Put [{stage.id}] above it.")
        if not stage.public:
            raise KitError(f"{place}: {stage.id} has only secret cases. Add one to show students.")
    return stages


def functions_used(case: Case, defined: list[str]) -> list[str]:
    if case.kind == "run":
        return []
    if case.kind == "call" and case.function not in defined:
        raise KitError(
            f"{case.place}: the solution has no function {case.function}. Correct the name."
        )
    names = [node for node in case.nodes() if isinstance(node, ast.Name) and node.id in defined]
    used = [node.id for node in sorted(names, key=lambda node: (node.lineno, node.col_offset))]
    if not used:
        raise KitError(
            f"{case.place}: this session uses no function or class of the solution. A blank line "
            "ends a session, so start each with a line such as: >>> stack = Stack()"
        )
    return [case.function] if case.kind == "call" else used


def without_secrets(text: str) -> str:
    """The file, with blank lines in place of its secret cases and its comments."""
    lines, in_secret_session = [], False
    for line in map(str.strip, text.split("\n")):
        if secret := SECRET.fullmatch(line):
            in_secret_session = secret[2].startswith(">>>")
        elif not line.startswith((">>>", "...", "#")):
            in_secret_session = False
        if line.startswith("#"):
            lines.append("#")
        else:
            lines.append("" if secret or in_secret_session else line)
    return "\n".join(lines)
