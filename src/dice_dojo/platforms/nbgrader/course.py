"""Write marks and feedback into an nbgrader course, as `nbgrader autograde` would have."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import determine_grade
from sqlalchemy.exc import DatabaseError
from traitlets.config.loader import PyFileConfigLoader

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.task import Task
from dice_dojo.platforms.nbgrader.cells import request_in
from dice_dojo.platforms.nbgrader.mending import fold_set_up, mend, untouched
from dice_dojo.platforms.nbgrader.verdicts import lacks_verdict, show_verdicts

ELSEWHERE = "marked-elsewhere.txt"


class Course:
    """Opening one checks it, so that a fault is found before the grading and not after."""

    def __init__(self, root: Path, task: Task) -> None:
        self.task, self.name = task, task.kata.name
        if not (root / "nbgrader_config.py").is_file():
            raise DojoError(
                f"{root} has no nbgrader_config.py. Make a course with: dojo export nbgrader DIR"
            )
        try:
            config = PyFileConfigLoader("nbgrader_config.py", str(root.resolve())).load_config()
        except Exception as error:
            raise DojoError(f"{root / 'nbgrader_config.py'} fails: {error}. Correct it.") from None
        config.CourseDirectory.setdefault("root", str(root.resolve()))
        self.folders = CourseDirectory(config=config)
        self.penalties = AssignLatePenalties(config=config)
        with self._gradebook() as (_, notebook):
            worth = {cell.name: cell.max_score for cell in notebook.grade_cells}
            tests = [cell for cell in notebook.source_cells if worth.get(cell.name)]
            counted = {asked.stage for cell in tests if (asked := request_in(cell.source))}
        if counted != {stage.id for stage in task.stages}:
            ids = ", ".join(stage.id for stage in task.kata.stages if stage.id in counted) or "none"
            raise DojoError(
                f"In {root}, the stages worth points are: {ids}. Grade exactly those: "
                "add or leave out --extensions and --through."
            )

    @contextmanager
    def _gradebook(self) -> Iterator[tuple[Any, Any]]:
        try:
            with Gradebook(self.folders.db_url, self.folders.course_id) as book:
                try:
                    notebook = book.find_notebook(self.name, self.name)
                except MissingEntry:
                    raise DojoError(
                        f"The gradebook in {self.folders.root} has no assignment {self.name}. "
                        f"In that folder, run: nbgrader generate_assignment {self.name}"
                    ) from None
                yield book, notebook
        except DatabaseError as error:
            raise DojoError(
                f"The gradebook in {self.folders.root} cannot be used: {error.orig}. "
                "Close what has it open, or restore it from a copy, and grade again."
            ) from None

    def _timestamp(self, submitted: Path) -> Any:
        try:
            return self.folders.get_existing_timestamp(str(submitted))
        except (AttributeError, ValueError):  # nbgrader's own report of this fault crashes.
            raise DojoError(
                f"{submitted / 'timestamp.txt'} does not hold a time. "
                "Write one such as 2026-01-31 14:00:00 UTC, and grade again."
            ) from None

    def _folder(self, step: str, student: str) -> Path:
        return Path(self.folders.format_path(step, student, self.name))

    def enter(self, marks: list[Mark]) -> list[str]:
        """Manual scores and comments are left as they are. Returns the students not entered."""
        left_out = []
        with self._gradebook() as (book, notebook):
            for mark in marks:
                submitted = self._folder(self.folders.submitted_directory, mark.sender.id)
                has_files = any(path.name != ELSEWHERE for path in submitted.glob("*"))
                if mark.result.status == "missing" and not has_files:
                    left_out.append(mark.sender.id)
                    continue
                if not has_files:  # Formgrader lists only those who have a folder here.
                    note = "dojo grade marked this student's work from another folder.\n"
                    files.write(submitted / ELSEWHERE, note)
                self._enter(book, notebook, mark, submitted)
        return left_out

    def _enter(self, book: Any, record: Any, mark: Mark, submitted: Path) -> None:
        student = mark.sender.id
        notebook = mend(mark.answer.cells, record)
        show_verdicts(notebook, mark.record())
        fold_set_up(notebook)
        book.update_or_create_student(student)
        timestamp = self._timestamp(submitted)
        submission = book.update_or_create_submission(self.name, student, timestamp=timestamp)
        entered = next(each for each in submission.notebooks if each.name == self.name)
        cells = {
            c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata
        }
        for grade in entered.grades:
            score = score_of(cells[grade.name])
            changed = score != grade.auto_score
            grade.auto_score = score
            if grade.manual_score is None:
                grade.needs_manual_grade = score is None
            elif changed:
                grade.needs_manual_grade = True
        for comment in entered.comments:
            comment.auto_comment = "No response." if untouched(cells[comment.name]) else None
        entered.late_submission_penalty = None
        book.db.commit()
        if submission.total_seconds_late:
            names = {"notebook": self.name, "assignment": self.name, "student": student}
            resources = {"nbgrader": {**names, "db_url": self.folders.db_url}}
            self.penalties.preprocess(notebook, resources)
        autograded = self._folder(self.folders.autograded_directory, student)
        files.write(autograded / f"{self.name}.ipynb", nbformat.writes(notebook))
        for name in ("timestamp.txt", "submission_secret.txt"):
            if (submitted / name).is_file():
                files.write(autograded / name, (submitted / name).read_bytes())


def score_of(cell: Any) -> float | None:
    """Only the judge's cells have an output. An instructor's own tests are not run here."""
    if untouched(cell):
        return 0
    if not cell.get("outputs") or lacks_verdict(cell):
        return None
    score: float | None = determine_grade(cell)[0]
    return score
