"""The message that has a worker make a few calls with edited functions, and its reply."""

from dataclasses import dataclass
from typing import Any

from dice_dojo.sandbox.calls import Answers, Calls
from dice_dojo.sandbox.trace import read_answers


@dataclass(frozen=True)
class Tried:
    answers: Answers | None  # None unless every call finished.
    finished: int  # So many calls came before the one that ran out of steps.
    steps_taken: int
    lines: frozenset[tuple[str, int]]  # Each that ran, with its file.


@dataclass(frozen=True)
class Trial:
    """For the time of the calls, each function in `code` stands in for the one that has its
    name and begins on its line of `file`. With no code, the program runs as it is."""

    calls: Calls
    most_steps: int  # For each call.
    file: str = ""
    code: bytes | None = None  # A top-level statement, compiled and marshalled.

    @property
    def steps(self) -> int:
        return self.calls.steps

    def read(self, reply: dict[str, Any]) -> Tried:
        finished = int(reply["finished"])
        answers = read_answers(self.calls, reply["answers"]) if finished == self.steps else None
        lines = frozenset((str(file), int(line)) for file, line in reply["lines"])
        return Tried(answers, finished, int(reply["steps"]), lines)
