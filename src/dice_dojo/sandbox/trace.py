"""The message that has a worker follow one call line by line, and its reply."""

from dataclasses import dataclass
from typing import Any

from dice_dojo.sandbox.calls import Answers, Calls


@dataclass(frozen=True)
class Value:
    """What a variable held. `size` is its length, if it is a list, a text or their like."""

    type: str
    text: str
    size: int | None = None

    @property
    def is_none(self) -> bool:
        return self.type == "NoneType"


Values = dict[str, Value]


@dataclass(frozen=True)
class Step:
    """One line as it ran. `frame` numbers the call that it belongs to."""

    frame: int
    file: str
    line: int
    changes: Values


@dataclass(frozen=True)
class Frame:
    """A call of one of the student's functions."""

    function: str
    caller: int | None  # The number of the step that made it, if the student's code did.
    arguments: Values
    returned: Value | None  # None if it raised, or had not ended.


@dataclass(frozen=True)
class Crash:
    """Where the latest exception began, and the variables in sight there."""

    step: int
    span: tuple[int, ...]  # Of the failing expression: line, last line, column, last column.
    values: Values


@dataclass(frozen=True)
class Traced:
    answers: Answers | None  # None if the call ran out of steps.
    steps: list[Step]
    frames: list[Frame]
    crash: Crash | None
    lines: dict[str, set[int]]  # All that ran in each file, comprehensions included.
    state: Values  # What lives on between calls, as it was before this one.


@dataclass(frozen=True)
class Trace:
    calls: Calls  # It holds one call.
    most_steps: int

    @property
    def steps(self) -> int:
        return 1

    def read(self, reply: dict[str, Any]) -> Traced:
        frames = [read_frame(*frame) for frame in reply["frames"]]
        steps = [
            Step(range(len(frames))[frame], str(file), int(line), read_values(changes))
            for frame, file, line, changes in reply["steps"]
        ]
        crash = None
        if reply["crash"]:
            step, span, values = reply["crash"]
            place = tuple(int(number) for number in span)
            crash = Crash(range(len(steps))[step], place, read_values(values))
        lines: dict[str, set[int]] = {}
        for file, line in reply["lines"]:
            lines.setdefault(str(file), set()).add(int(line))
        answers = read_answers(self.calls, reply["answers"]) if reply["finished"] else None
        return Traced(answers, steps, frames, crash, lines, read_values(reply["state"]))


def read_answers(calls: Calls, reply: dict[str, Any]) -> Answers | None:
    answers = calls.read(reply)
    return answers if isinstance(answers, Answers) else None


def read_frame(function: Any, caller: Any, arguments: Any, returned: Any) -> Frame:
    step = None if caller is None else int(caller)
    return Frame(str(function), step, read_values(arguments), returned and read_value(*returned))


def read_value(kind: Any, text: Any, size: Any) -> Value:
    return Value(str(kind), str(text), None if size is None else int(size))


def read_values(values: Any) -> Values:
    return {str(name): read_value(*value) for name, value in dict(values).items()}
