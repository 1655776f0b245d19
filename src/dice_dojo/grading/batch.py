"""Mark a whole class."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dice_dojo.feedback.results import Result
from dice_dojo.grading.journal import Journal
from dice_dojo.grading.pool import Task, mark_all
from dice_dojo.intake.answer import Answer
from dice_dojo.intake.names import Sender
from dice_dojo.intake.roster import Student


@dataclass(frozen=True)
class Mark:
    sender: Sender
    answer: Answer
    result: Result
    listing: str = ""
    reused: bool = False

    def record(self) -> dict[str, Any]:
        sender = self.sender
        details = {"name": sender.name, "late": sender.late, "submitted": sender.submitted}
        return {"student": sender.id, **details, "file": self.answer.file, **self.result.record()}


def mark_class(
    students: list[Student], task: Task, out: Path, jobs: int, advance: Callable[[], None]
) -> list[Mark]:
    """`advance` is called once for each student finished."""
    journal = Journal(out / ".dojo" / "journal", task)
    done: dict[str, tuple[Result, str]] = {}
    programs, reused = {}, set()
    for student in students:
        name, answer = student.sender.id, student.answer
        if answer.program is None:
            result = Result.ungraded(task.kata.name, task.stages, answer.status, answer.reason)
            done[name] = result, ""
        elif known := journal.recall(name, answer.program):
            done[name] = known
            reused.add(name)
        else:
            programs[name] = answer.program
            continue
        advance()
    with closing(mark_all(task, programs, jobs)) as finishing:
        for name, result, listing in finishing:
            journal.keep(name, programs[name], result, listing)
            done[name] = result, listing
            advance()
    return [Mark(s.sender, s.answer, *done[s.sender.id], s.sender.id in reused) for s in students]
