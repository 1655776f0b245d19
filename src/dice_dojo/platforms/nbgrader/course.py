"""Write marks and feedback into an nbgrader course, as `nbgrader autograde` would have."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy.exc import DatabaseError
from traitlets.config.loader import PyFileConfigLoader

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.mark import CourseShare, Mark
from dice_dojo.grading.task import Task
from dice_dojo.platforms.nbgrader import scores
from dice_dojo.platforms.nbgrader.cells import request_in
from dice_dojo.platforms.nbgrader.mending import fold_set_up, mend
from dice_dojo.platforms.nbgrader.verdicts import show_verdicts

ELSEWHERE, NO_WORK = "marked-elsewhere.txt", "marked-without-work.txt"
NOTES = {
    ELSEWHERE: "dojo grade marked this student's work from another folder.\n",
    NO_WORK: "This student handed in nothing. Their mark came from adjustments.csv.\n",
}


class Course:
    """Opening one checks it, so that a fault is found before the grading and not after."""

    def __init__(self, root: Path, task: Task) -> None:
        self.name = task.kata.name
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
        self.entered: set[str] = set()
        with self._gradebook() as (_, notebook):
            worth = {cell.name: cell.max_score for cell in notebook.grade_cells}
            tests = [cell for cell in notebook.source_cells if worth.get(cell.name)]
            self.stages = {c.name: asked.stage for c in tests if (asked := request_in(c.source))}
            self.points = {stage: worth[name] for name, stage in self.stages.items()}
            self.other_points = notebook.assignment.max_score - sum(self.points.values())
        if self.points.keys() != {stage.id for stage in task.stages}:
            ids = ", ".join(s.id for s in task.kata.stages if s.id in self.points) or "none"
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

    def enter(self, marks: list[Mark]) -> dict[str, CourseShare]:
        """Enter the judge's verdicts. Returns what the course adds for each student entered."""
        shares = {}
        with self._gradebook() as (book, record):
            self._forget_unsubmitted(record)
            book.db.commit()
            for mark in marks:
                if self._make_folder(mark):
                    submission = self._enter(book, record, mark)
                    shares[mark.sender.id] = scores.share_of(submission, self.stages)
        self.entered = set(shares)
        return shares

    def enter_final(self, marks: list[Mark]) -> None:
        """Make nbgrader's totals equal to the marks, and write what its feedback is made from."""
        with self._gradebook() as (book, record):
            for mark in (mark for mark in marks if mark.sender.id in self.entered):
                entry = book.find_submission_notebook(self.name, self.name, mark.sender.id)
                scores.enter_stage_scores(entry, mark, self.stages)
                book.db.commit()
                if mark.score is not None:
                    scores.enter_total(entry, mark.score)
                    book.db.commit()
                self._write_autograded(record, mark)

    def _forget_unsubmitted(self, record: Any) -> None:
        """A mark that only an adjustment gave must go when the adjustment does."""
        for entry in record.submissions:
            submitted = self._folder(self.folders.submitted_directory, entry.student.id)
            if [path.name for path in submitted.glob("*")] == [NO_WORK]:
                entry.late_submission_penalty = None
                for grade in entry.grades:
                    grade.auto_score = 0

    def _make_folder(self, mark: Mark) -> bool:
        """Formgrader lists only those who have one. Returns whether there is a mark to enter."""
        submitted = self._folder(self.folders.submitted_directory, mark.sender.id)
        if any(path.name not in NOTES for path in submitted.glob("*")):
            return True
        has_work = mark.result.status != "missing"
        if not has_work and mark.score is None and not mark.excused:
            return False
        note, other = (ELSEWHERE, NO_WORK) if has_work else (NO_WORK, ELSEWHERE)
        files.write(submitted / note, NOTES[note])
        (submitted / other).unlink(missing_ok=True)
        return True

    def _enter(self, book: Any, record: Any, mark: Mark) -> Any:
        student, notebook = mark.sender.id, marked_notebook(record, mark)
        book.update_or_create_student(student)
        timestamp = self._timestamp(self._folder(self.folders.submitted_directory, student))
        submission = book.update_or_create_submission(self.name, student, timestamp=timestamp)
        entry = next(each for each in submission.notebooks if each.name == self.name)
        scores.enter_verdicts(entry, notebook)
        book.db.commit()
        if submission.total_seconds_late:
            names = {"notebook": self.name, "assignment": self.name, "student": student}
            resources = {"nbgrader": {**names, "db_url": self.folders.db_url}}
            self.penalties.preprocess(notebook, resources)
            book.db.expire_all()  # That wrote through a connection of its own.
        return submission

    def _write_autograded(self, record: Any, mark: Mark) -> None:
        notebook = marked_notebook(record, mark)
        if explanation := scores.explanation(mark):
            notebook.cells.insert(0, new_markdown_cell(explanation))
        submitted = self._folder(self.folders.submitted_directory, mark.sender.id)
        autograded = self._folder(self.folders.autograded_directory, mark.sender.id)
        files.write(autograded / f"{self.name}.ipynb", nbformat.writes(notebook))
        for name in ("timestamp.txt", "submission_secret.txt"):
            if (submitted / name).is_file():
                files.write(autograded / name, (submitted / name).read_bytes())


def marked_notebook(record: Any, mark: Mark) -> Any:
    notebook = mend(mark.answer.cells, record)
    show_verdicts(notebook, mark.record())
    fold_set_up(notebook)
    return notebook
