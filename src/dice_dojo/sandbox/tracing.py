"""The request that has a worker follow one call line by line, and its reply."""

import inspect
import re
from dataclasses import dataclass
from dis import opname
from enum import Enum
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

from dice_dojo.core.calls import Answers, Calls
from dice_dojo.core.student import StudentModule
from dice_dojo.sandbox.trials import StepCounter, Tracer, read_answers

Snapshot = tuple[str, str, int | None]  # The type, the text and the length.
SIZED = (list, tuple, set, frozenset, dict, str, range)
MOST_ITEMS = 100
LONGEST_TEXT = 400
CHANGES = RETURNED = -1  # Their places in the record of a step, and of a frame.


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

    def run(self, student: StudentModule) -> dict[str, Any]:
        state = lasting_state(student.names)
        recorder = Recorder(student, self.most_steps)
        return {
            "answers": recorder.run(self.calls),
            "finished": recorder.stopped_call is None,
            "steps": recorder.steps,
            "frames": recorder.frames,
            "crash": recorder.crash,
            "lines": recorder.lines_run(),
            "state": state,
        }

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


def read_frame(function: Any, caller: Any, arguments: Any, returned: Any) -> Frame:
    step = None if caller is None else int(caller)
    return Frame(str(function), step, read_values(arguments), returned and read_value(*returned))


def read_value(kind: Any, text: Any, size: Any) -> Value:
    return Value(str(kind), str(text), None if size is None else int(size))


def read_values(values: Any) -> Values:
    return {str(name): read_value(*value) for name, value in dict(values).items()}


@dataclass
class Running:
    """A call that has not ended."""

    frame: FrameType
    number: int
    variables: dict[str, Snapshot]
    step: int | None = None


class Recorder(StepCounter):
    def __init__(self, student: StudentModule, most: int) -> None:
        super().__init__(student, most)
        self.steps: list[list[Any]] = []
        self.frames: list[list[Any]] = []
        self.crash: list[Any] | None = None
        self._stack: list[Running] = []
        self._error: BaseException | None = None

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        super().on_event(frame, event, argument)
        if event == "exception":
            self._on_exception(frame, argument[1])
        if not is_part_of_a_line(frame):
            if event == "call":
                self._enter(frame)
            else:
                self._go_on(self._stack[-1], event, argument)
        return self.on_event

    def _enter(self, frame: FrameType) -> None:
        caller = self._stack[-1].step if self._stack else None
        self._stack.append(Running(frame, len(self.frames), variables(frame)))
        is_script = frame.f_code.co_name == "<module>"  # It has no arguments.
        arguments = {} if is_script else snapshots(dict(frame.f_locals))
        self.frames.append([frame.f_code.co_name, caller, arguments, None])

    def _go_on(self, running: Running, event: str, argument: Any) -> None:
        frame = running.frame
        before, running.variables = running.variables, variables(frame)
        if running.step is not None:
            changes = {k: v for k, v in running.variables.items() if before.get(k) != v}
            self.steps[running.step][CHANGES] |= changes
        if event == "line":
            running.step = len(self.steps)
            file = self.label_of(frame.f_code.co_filename)
            self.steps.append([running.number, file, frame.f_lineno, {}])
        elif event == "return":
            self._stack.pop()
            if not is_left_by_an_exception(frame):
                self.frames[running.number][RETURNED] = snapshot(argument)

    def _on_exception(self, frame: FrameType, error: BaseException) -> None:
        """An exception is reported in every frame that it passes. The first is where it began."""
        if error is self._error or not self._stack or self._stack[-1].step is None:
            return
        self._error, running = error, self._stack[-1]
        span = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
        in_sight = globals_used(frame) | dict(running.frame.f_locals) | dict(frame.f_locals)
        known = [number for number in span if number is not None]
        self.crash = [running.step, known, snapshots(in_sight)]


def is_part_of_a_line(frame: FrameType) -> bool:
    """A comprehension or a lambda inside a function has a frame, but no lines of its own."""
    return frame.f_code.co_name.startswith("<") and "<locals>" in frame.f_code.co_qualname


def is_left_by_an_exception(frame: FrameType) -> bool:
    """Python reports that as a return of None, but from another instruction."""
    return not opname[frame.f_code.co_code[frame.f_lasti]].startswith(("RETURN", "YIELD", "RESUME"))


def own_variables(frame: FrameType) -> dict[str, Any]:
    """At a script's top level, the locals are the globals, with its modules and functions."""
    return {} if frame.f_locals is frame.f_globals else dict(frame.f_locals)


def variables(frame: FrameType) -> dict[str, Snapshot]:
    return snapshots(data_in(globals_used(frame)) | own_variables(frame))


def snapshot(value: Any) -> Snapshot:
    kind = type(value).__name__
    try:
        size = len(value) if isinstance(value, SIZED) else None
        if size is not None and size > MOST_ITEMS:
            return kind, f"<{kind} of {size:,} items>", size
        return kind, text_of(value)[:LONGEST_TEXT], size
    except Exception:
        return kind, f"<{kind}>", None


def text_of(value: Any) -> str:
    """Without a memory address, which would differ from run to run."""
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def snapshots(variables: dict[str, Any]) -> dict[str, Snapshot]:
    return {name: snapshot(value) for name, value in variables.items() if name.isidentifier()}


def globals_used(frame: FrameType) -> dict[str, Any]:
    return {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }


def data_in(variables: dict[str, Any]) -> dict[str, Any]:
    """The variables that are not functions, classes, modules or Python's own."""
    return {
        name: value
        for name, value in variables.items()
        if not (callable(value) or isinstance(value, ModuleType) or name.startswith("__"))
    }


def lasting_state(names: dict[str, Any]) -> dict[str, Snapshot]:
    """What outlives a call: globals, and as `owner.name` what functions and classes hold."""
    state = data_in(names)
    for owner, value in names.items():
        held: dict[str, Any] = {}
        if isinstance(value, FunctionType):
            parameters = inspect.getargs(value.__code__).args[: value.__code__.co_argcount]
            held = dict(zip(reversed(parameters), reversed(value.__defaults__ or ()), strict=False))
        elif isinstance(value, type) and value.__module__ == names.get("__name__"):
            held = dict(vars(value))
        state |= {f"{owner}.{name}": each for name, each in data_in(held).items()}
    return {name: snapshot(value) for name, value in state.items()}
