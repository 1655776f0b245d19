"""Cases whose answer is a session or printed text, and how a wrong one is shown."""

import ast
import inspect
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ..text import plural, shorten
from . import drivers
from .cases import Cases, Driver, near
from .values import Words

TOLERANCE = 1e-9
RUN_SECONDS = 0.5  # On average, for a session or a run of a script.
PRINTS, RAISES = "prints: ", "raises "
CONTEXT_LINES = 3
LONGEST_LINE = 60
# What a stage's `compare` may be.
TEXT_VIEWS = {"text": None, "words": drivers.words_in, "numbers": drivers.numbers_in}


@cache
def drivers_source() -> str:
    return inspect.getsource(drivers)


def driver(function: Callable[..., Any], needs: Sequence[str]) -> Driver:
    return Driver(Path(), function.__name__, needs, drivers_source())


def no_rule(*_: Any) -> None:
    """For cases whose right answers are not known yet."""


def session_cases(lines: list[str], needs: Sequence[str], errors: list[str]) -> Cases:
    """See `drivers.run_session`. It gets a fresh worker, as a class may keep count of things."""
    return Cases(
        driver(drivers.run_session, needs),
        no_rule,
        [(lines, errors)],
        seconds=RUN_SECONDS,
        view=drivers.steps_compared,
        describe=lambda lines, _: "\n".join(map(prompted, lines)),
        tolerance=TOLERANCE,
        shown_as="session",
    )


def run_cases(runs: list[tuple[Any, ...]], compare: str) -> Cases:
    """Each run has its typed answers, the names of its files, and its seed."""
    return Cases(
        driver(drivers.run_script, []),
        no_rule,
        runs,
        noun="runs",
        seconds=RUN_SECONDS,
        view=TEXT_VIEWS[compare],
        describe=run_text,
        tolerance=TOLERANCE,
        shown_as=compare,
    )


def printing_cases(function: str, calls: list[tuple[Any, ...]], compare: str) -> Cases:
    return Cases(
        driver(drivers.call_and_print, [function]),
        no_rule,
        [(function, *arguments) for arguments in calls],
        view=TEXT_VIEWS[compare],
        describe=lambda name, *arguments: f"{name}({', '.join(map(repr, arguments))})",
        tolerance=TOLERANCE,
        shown_as=compare,
    )


def run_text(typed: list[str], files: list[str], seed: int) -> str:
    """As it is written in inputs.txt."""
    given = {"typed": typed, "files": files, "seed": seed}
    parts = [f"{name}={value!r}" for name, value in given.items() if value]
    return f"run: {', '.join(parts)}".strip()


def run_arguments(line: str) -> tuple[list[str], list[str], int]:
    """Read what `run_text` writes. Raises SyntaxError, ValueError or TypeError."""
    call = ast.parse(f"run({line.removeprefix('run:')}\n)", mode="eval").body
    if not isinstance(call, ast.Call) or call.args:
        raise TypeError
    given = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
    typed, files, seed = given.pop("typed", []), given.pop("files", []), given.pop("seed", 0)
    if given or (type(typed), type(files), type(seed)) != (list, list, int):
        raise TypeError
    return list(map(str, typed)), list(map(str, files)), seed


def session_lines(text: str) -> list[str]:
    """The statements in what `session_text` writes."""
    found = re.findall(r"(?m)^>>> (.*(?:\n\.\.\. .*)*)", text)
    return [statement.replace("\n... ", "\n") for statement in found]


def prompted(line: str) -> str:
    return ">>> " + line.replace("\n", "\n... ")


def step_lines(step: Sequence[Any]) -> list[str]:
    """What one line of a session printed, and its value or its exception."""
    printed, value, error = step[:3]
    lines = [f"{PRINTS}{line}".rstrip() for line in printed.split("\n")] if printed else []
    if error:
        lines.append(RAISES + error)
    elif value is not None:
        lines.append(repr(with_objects(value)))
    return lines


def with_objects(value: Any) -> Any:
    """Undo `drivers.snapshot`, as far as showing the value goes."""
    if isinstance(value, dict) and drivers.OBJECT in value:
        return Words(str(value[drivers.OBJECT]))
    if isinstance(value, dict):
        return {key: with_objects(item) for key, item in value.items()}
    return type(value)(map(with_objects, value)) if isinstance(value, list | tuple) else value


def session_text(lines: list[str], steps: Sequence[Any]) -> str:
    pairs = zip(lines, steps, strict=False)
    return "\n".join(text for line, step in pairs for text in [prompted(line), *step_lines(step)])


def session_steps(text: str) -> list[list[Any]]:
    """Read the right answers back from what `session_text` writes."""
    steps = []
    for part in re.split(r"(?m)^>>> .*(?:\n\.\.\. .*)*\n?", text)[1:]:
        printed, value, error = [], None, ""
        for line in part.splitlines():
            if line.startswith(PRINTS.strip()):
                printed.append(line[len(PRINTS) :])
            elif line.startswith(RAISES):
                error = line.removeprefix(RAISES)
            else:
                value = value_shown_as(line)
        steps.append(["\n".join(printed), value, error])
    return steps


class ShownAs(Words):
    """An expected value that has an object in it, and so can be compared only as text."""

    def __eq__(self, value: object) -> bool:
        return repr(with_objects(value)) == self.text


def value_shown_as(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return ShownAs(text)


def first_wrong_step(steps: Sequence[Any], expected: Sequence[Any]) -> int:
    pairs = enumerate(zip(drivers.steps_compared(steps), expected, strict=True))
    return next(number for number, (step, right) in pairs if not near(step, right, TOLERANCE))


def session_difference(lines: list[str], steps: Sequence[Any], expected: Sequence[Any]) -> str:
    """The session up to its first wrong line."""
    wrong = first_wrong_step(steps, expected)
    before = [shorten(line) for line in session_text(lines[:wrong], steps).split("\n") if line]
    yours, right = step_lines(steps[wrong]), step_lines(expected[wrong])
    if details := steps[wrong][3]:
        yours[-1] = f"{yours[-1]}: {details[1]}".rstrip(": ")
    if steps[wrong][0] or expected[wrong][0]:  # Something is printed.
        ending = text_difference("\n".join(yours), "\n".join(right))
    else:
        yours_text, right_text = (shorten(" ".join(each)) or "nothing" for each in (yours, right))
        ending = f"yours:    {yours_text}\nexpected: {right_text}"
    return "\n".join([*before, prompted(lines[wrong]), ending])


def text_difference(yours: str, expected: str) -> str:
    """The first line that differs, after a few that do not, with a mark under the place."""
    pairs = list(zip_longest(*(text.split("\n") if text else [] for text in (yours, expected))))
    wrong = next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs) - 1)
    start = max(0, wrong - CONTEXT_LINES)
    lines = [f"          [{plural(start, 'right line')}]"] if start else []
    lines += [f"          {shorten(line, LONGEST_LINE)}" for line, _ in pairs[start:wrong]]
    one, other = map(visible, pairs[wrong])
    place = len(os.path.commonprefix([one, other]))  # noqa: RUF071 - these are not paths.
    if place > LONGEST_LINE - 20:
        one, other, place = f"...{one[place - 20 :]}", f"...{other[place - 20 :]}", 23
    lines += [
        f"yours:    {shorten(one, LONGEST_LINE)}",
        f"expected: {shorten(other, LONGEST_LINE)}",
    ]
    return "\n".join([*lines, f"          {' ' * place}^"])


def visible(line: str | None) -> str:
    """A space is shown as a dot, and any other invisible character as Python would write it."""
    if not line:
        return "(no more lines)" if line is None else "(an empty line)"
    shown = (each if each.isprintable() else ascii(each)[1:-1] for each in line)
    return "".join(shown).replace(" ", "·")


def transcript(cases: Cases, index: int, answer: Any) -> str:
    """A wrong answer beside the right one. It is empty where the two values say it as well."""
    expected = cases.expected[index]
    if cases.shown_as == "session" and isinstance(answer, list) and isinstance(expected, list):
        return session_difference(cases.inputs[index][0], answer, expected)
    if cases.shown_as == "text" and isinstance(answer, str) and isinstance(expected, str):
        return f"{cases.call_text(index)}\n{text_difference(answer, expected)}"
    if cases.shown_as in ("words", "numbers") and cases.view and isinstance(answer, str):
        lists = [cases.view(answer), expected]
        yours, right = (" ".join(str(x).removesuffix(".0") for x in each) for each in lists)
        only = f"Only the {cases.shown_as} that it prints are compared."
        return f"{cases.call_text(index)}\n{only}\n{text_difference(yours, right)}"
    return ""
