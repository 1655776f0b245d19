"""Record one call inside the worker: the student's lines as they run, and what each changes."""

from dataclasses import dataclass
from dis import opname
from itertools import islice
from types import FrameType
from typing import Any

from dice_dojo.sandbox.inside.snapshots import (
    Snapshot,
    data_in,
    globals_used,
    lasting_state,
    snapshot,
    snapshots,
)
from dice_dojo.sandbox.inside.stepping import StepCounter, Tracer
from dice_dojo.sandbox.inside.student_module import StudentModule
from dice_dojo.sandbox.trace import Trace

CHANGES = RETURNED = -1  # Their places in the record of a step, and of a frame.


def trace(student: StudentModule, request: Trace) -> dict[str, Any]:
    state = lasting_state(student.names)
    recorder = Recorder(student, request.most_steps)
    return {
        "answers": recorder.run(request.calls),
        "finished": recorder.stopped_call is None,
        "steps": recorder.steps,
        "frames": recorder.frames,
        "crash": recorder.crash,
        "lines": recorder.lines_run(),
        "state": state,
    }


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
        self.frames.append([frame.f_code.co_name, caller, snapshots(dict(frame.f_locals)), None])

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


def variables(frame: FrameType) -> dict[str, Snapshot]:
    return snapshots(data_in(globals_used(frame)) | dict(frame.f_locals))
