"""The marks that `dojo grade` adjusted in a course, kept so that autograde can put them back."""

from collections.abc import Container
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from dice_dojo import files
from dice_dojo.grading.uploads import Submitter, Upload, work_digest
from dice_dojo.intake.tree import walk

Scores = dict[str, float | None]  # By the graded cell's id.


@dataclass(frozen=True)
class AdjustedMark:
    work: str  # A digest of the student's folder in submitted/.
    judged: Scores
    final: Scores
    penalty: float | None
    excused: bool
    note: str  # For the top of the student's feedback.

    def fits(self, work: str, judged: Scores) -> bool:
        """Whether it still holds after the work was judged again."""
        no_verdict = all(score is None for score in judged.values())
        return self.excused or (work == self.work and (judged == self.judged or no_verdict))


def auto_scores(entry: Any, cells: Container[str]) -> Scores:
    return {grade.name: grade.auto_score for grade in entry.grades if grade.name in cells}


def submitted_digest(folders: Any, assignment: str, student: str) -> str:
    folder = Path(folders.format_path(folders.submitted_directory, student, assignment))
    return work_digest([Upload(student, Submitter(student), list(walk(folder)))])


def state_file(folders: Any, assignment: str) -> Path:
    return Path(folders.root, ".dojo", f"adjusted-{assignment}.json")


def read_adjusted(folders: Any, assignment: str) -> dict[str, AdjustedMark]:
    state = files.read_state(state_file(folders, assignment), students=dict)
    return {who: AdjustedMark(**stored) for who, stored in state.get("students", {}).items()}


def write_adjusted(folders: Any, assignment: str, marks: dict[str, AdjustedMark]) -> None:
    students = {who: asdict(mark) for who, mark in marks.items()}
    files.write_state(state_file(folders, assignment), {"students": students})
