"""The message that has a worker run a program's top level, and its reply."""

from dataclasses import dataclass
from typing import Any, Literal

# It raised; it would replace a function of the kata with a value; it did not finish; it ended
# the worker; it was not tried, as several before it had hung.
Why = Literal["raised", "replaced", "hung", "crashed", "untried"]


@dataclass(frozen=True)
class Skip:
    """Why a top-level statement did not simply run. `name` is the exception or the function."""

    why: Why
    name: str = ""
    message: str = ""


@dataclass(frozen=True)
class Load:
    module: str
    statements: list[bytes | None]  # Compiled and marshalled. None is left out.
    files: dict[str, str]
    labels: list[str]  # The file names under which the student's code is compiled.
    functions: tuple[str, ...]

    @property
    def steps(self) -> int:
        return len(self.statements)

    def read(self, reply: dict[str, Any]) -> dict[int, Skip]:
        """The statements that did not simply run, by their numbers."""
        numbers = range(self.steps)
        skips = {}
        for index, kind, message in reply["raised"]:
            skips[numbers[index]] = Skip("raised", str(kind), str(message))
        for index, function in reply["replaced"]:
            skips[numbers[index]] = Skip("replaced", str(function))
        return skips
