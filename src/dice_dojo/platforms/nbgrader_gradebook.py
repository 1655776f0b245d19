"""Write marks and feedback into an nbgrader course, as `nbgrader autograde` would have.

Manual scores, extra credit and comments are the instructor's, and are only ever read. Automatic
scores and the late penalty are ours, and each run writes them again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import determine_grade
from sqlalchemy.exc import DatabaseError
from traitlets.config.loader import PyFileConfigLoader

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.marks import CourseShare, Mark
from dice_dojo.grading.policy import Task
from dice_dojo.platforms.nbgrader_adjusted import (
    AdjustedMark,
    auto_scores,
    read_adjusted,
    submitted_digest,
    write_adjusted,
)
from dice_dojo.platforms.nbgrader_cells import request_in
from dice_dojo.platforms.nbgrader_notebook import (
    fold_set_up,
    lacks_verdict,
    mend,
    show_verdicts,
    untouched,
)
from dice_dojo.text import figure, some

MARKED_ELSEWHERE, NO_WORK = "marked-elsewhere.txt", "marked-without-work.txt"
NOTES = {
    MARKED_ELSEWHERE: "dojo grade marked this student's work from another folder.\n",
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
                    shares[mark.submitter.id] = share_of(submission, self.stages)
        self.entered = set(shares)
        return shares

    def enter_final(self, marks: list[Mark]) -> None:
        """Make nbgrader's totals equal to the marks, and write what its feedback is made from."""
        adjusted = read_adjusted(self.folders, self.name)
        with self._gradebook() as (book, record):
            for mark in (mark for mark in marks if mark.submitter.id in self.entered):
                entry = book.find_submission_notebook(self.name, self.name, mark.submitter.id)
                judged = auto_scores(entry, self.stages)
                enter_stage_scores(entry, mark, self.stages)
                book.db.commit()
                if mark.score is not None:
                    enter_total(entry, mark.score)
                    book.db.commit()
                self._write_autograded(record, mark)
                adjusted.pop(mark.submitter.id, None)
                if mark.is_adjusted:
                    adjusted[mark.submitter.id] = AdjustedMark(
                        work=submitted_digest(self.folders, self.name, mark.submitter.id),
                        judged=judged,
                        final=auto_scores(entry, self.stages),
                        penalty=entry.late_submission_penalty,
                        excused=mark.excused,
                        note=explanation(mark),
                    )
        write_adjusted(self.folders, self.name, adjusted)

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
        submitted = self._folder(self.folders.submitted_directory, mark.submitter.id)
        if any(path.name not in NOTES for path in submitted.glob("*")):
            return True
        has_work = mark.result.status != "missing"
        if not has_work and mark.score is None and not mark.excused:
            return False
        note, other = (MARKED_ELSEWHERE, NO_WORK) if has_work else (NO_WORK, MARKED_ELSEWHERE)
        files.write(submitted / note, NOTES[note])
        (submitted / other).unlink(missing_ok=True)
        return True

    def _enter(self, book: Any, record: Any, mark: Mark) -> Any:
        student, notebook = mark.submitter.id, marked_notebook(record, mark)
        book.update_or_create_student(student)
        timestamp = self._timestamp(self._folder(self.folders.submitted_directory, student))
        submission = book.update_or_create_submission(self.name, student, timestamp=timestamp)
        entry = next(each for each in submission.notebooks if each.name == self.name)
        enter_verdicts(entry, notebook)
        book.db.commit()
        if submission.total_seconds_late:
            names = {"notebook": self.name, "assignment": self.name, "student": student}
            resources = {"nbgrader": {**names, "db_url": self.folders.db_url}}
            self.penalties.preprocess(notebook, resources)
            book.db.expire_all()  # That wrote through a connection of its own.
        return submission

    def _write_autograded(self, record: Any, mark: Mark) -> None:
        notebook = marked_notebook(record, mark)
        if note := explanation(mark):
            notebook.cells.insert(0, new_markdown_cell(note))
        submitted = self._folder(self.folders.submitted_directory, mark.submitter.id)
        autograded = self._folder(self.folders.autograded_directory, mark.submitter.id)
        files.write(autograded / f"{self.name}.ipynb", nbformat.writes(notebook))
        for name in ("timestamp.txt", "submission_secret.txt"):
            if (submitted / name).is_file():
                files.write(autograded / name, (submitted / name).read_bytes())


def marked_notebook(record: Any, mark: Mark) -> Any:
    notebook = mend(mark.answer.cells, record)
    show_verdicts(notebook, mark.record())
    fold_set_up(notebook)
    return notebook


def enter_verdicts(entry: Any, notebook: Any) -> None:
    cells = {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}
    for grade in entry.grades:
        score = score_of(cells[grade.name])
        changed = score != grade.auto_score
        grade.auto_score = score
        if grade.manual_score is None:
            grade.needs_manual_grade = score is None
        elif changed:
            grade.needs_manual_grade = True
    for comment in entry.comments:
        comment.auto_comment = "No response." if untouched(cells[comment.name]) else None
    entry.late_submission_penalty = None


def score_of(cell: Any) -> float | None:
    """Only the judge's cells have an output. An instructor's own tests are not run here."""
    if untouched(cell):
        return 0
    if not cell.get("outputs") or lacks_verdict(cell):
        return None
    score: float | None = determine_grade(cell)[0]
    return score


def share_of(submission: Any, stages: dict[str, str]) -> CourseShare:
    by_hand, points, awaited = {}, 0.0, []
    for grade in (grade for entry in submission.notebooks for grade in entry.grades):
        is_scored = grade.manual_score is not None or grade.auto_score is not None
        if grade.name not in stages:
            points += grade.score
            if grade.max_score and not is_scored:
                awaited.append(grade.name)
        elif is_scored:
            points += grade.extra_credit or 0
            if grade.manual_score is not None:
                by_hand[stages[grade.name]] = grade.manual_score
    review = f"This counts 0 until you score it in Formgrader and grade again: {some(awaited)}."
    return CourseShare(
        by_hand, points, submission.late_submission_penalty, (review,) if awaited else ()
    )


def enter_stage_scores(entry: Any, mark: Mark, stages: dict[str, str]) -> None:
    """A stage without a score makes our export leave the total empty, as for the excused."""
    for grade in entry.grades:
        if grade.name in stages and grade.manual_score is None:
            if mark.excused:
                grade.auto_score, grade.needs_manual_grade = None, False
            elif mark.score is not None:
                grade.auto_score = mark.stage_scores.get(stages[grade.name], 0)
                grade.needs_manual_grade = False


def enter_total(entry: Any, score: float) -> None:
    """The late penalty is the one figure that nbgrader takes off a total. It may be negative."""
    submission = entry.assignment
    others = submission.late_submission_penalty - (entry.late_submission_penalty or 0)
    entry.late_submission_penalty = round(submission.score - others - score, 6)


def explanation(mark: Mark) -> str:
    """How the mark came about, as one line of HTML, so that none of it is read as Markdown."""
    if not (mark.steps or mark.comment or mark.excused):
        return ""
    lines = [f"Your mark: {mark.standing}"]
    if mark.steps and mark.result.score is not None:
        lines.append(f"The stages, as judged: {figure(mark.result.score)}")
    lines += [f"{step.label}: now {figure(step.total)}" for step in mark.steps]
    lines += mark.comment.splitlines()
    return f'<p class="tex2jax_ignore">{"<br>".join(map(escape, lines))}</p>'
