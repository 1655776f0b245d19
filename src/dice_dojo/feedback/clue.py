"""A clue: a line of the student's code to look at, and why."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["raised", "no_return", "endless", "pattern", "repair", "likely"]
RAISED_IN = "The error was raised in"


@dataclass(frozen=True)
class Clue:
    kind: Kind
    file: str
    line: int
    text: str  # It never gives the edit away.
    gist: str  # A few words, the same for every student who has this clue.
    source: str = ""  # The line as it stands.
    edit: str | None = None  # For a repair, the whole new text of the line. It may be several.
    about: str = ""  # What that edit changes, such as "a comparison".
    # Where the line may be right, what happened there. It opens the clue, in place of "Look at".
    fact: str = ""

    @property
    def place(self) -> tuple[str, int]:
        return self.file, self.line

    def record(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("kind", "file", "line", "text", "edit")}
