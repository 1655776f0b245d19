"""Write marks and feedback into an nbgrader course, as `nbgrader autograde` would have.

Manual scores, extra credit and comments are the instructor's, and are only ever read. Automatic
scores and the late penalty are ours, and each run writes them again.
"""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import determine_grade, is_solution
from sqlalchemy.exc import DatabaseError
from traitlets.config.loader import PyFileConfigLoader

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.grading.listing import with_comments
from dice_dojo.grading.marks import CourseShare, Mark, signed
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
    grade_id,
    lacks_verdict,
    mend,
    show_verdicts,
    untouched,
)
from dice_dojo.text import figure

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
            worth |= {cell.name: cell.max_score for cell in notebook.task_cells}
            self.parts = {
                name: most for name, most in worth.items() if most and name not in self.stages
            }
            self.other_points = notebook.assignment.max_score - sum(worth.values())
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
                    shares[mark.submitter.id] = self._enter(book, record, mark)
        self.entered = set(shares)
        return shares

    def enter_final(self, marks: list[Mark]) -> None:
        """Make nbgrader's totals equal to the marks, and write what its feedback is made from."""
        adjusted = read_adjusted(self.folders, self.name)
        with self._gradebook() as (book, record):
            for mark in (mark for mark in marks if mark.submitter.id in self.entered):
                entry = book.find_submission_notebook(self.name, self.name, mark.submitter.id)
                judged = auto_scores(entry, self.stages)
                enter_stage_scores(entry, mark, self.stages, self.parts)
                book.db.commit()
                if mark.so_far is not None:
                    enter_total(entry, mark.so_far)
                    book.db.commit()
                self._write_autograded(record, mark)
                adjusted.pop(mark.submitter.id, None)
                if mark.is_adjusted:
                    adjusted[mark.submitter.id] = AdjustedMark(
                        work=submitted_digest(self.folders, self.name, mark.submitter.id),
                        judged=judged,
                        final=auto_scores(entry, [*self.stages, *self.parts]),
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

    def _enter(self, book: Any, record: Any, mark: Mark) -> CourseShare:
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
        answers = {
            str(grade_id(cell)): cell.source
            for cell in notebook.cells
            if grade_id(cell) in self.parts and is_solution(cell)
        }
        return replace(share_of(submission, self.stages, self.parts, self.name), answers=answers)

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
    cells = [
        cell | {"source": with_comments(cell["source"], label, mark.line_comments)}
        for label, cell in labelled(mark)
    ]
    notebook = mend(cells, record)
    show_verdicts(notebook, mark.record())
    fold_set_up(notebook)
    return notebook


def labelled(mark: Mark) -> list[tuple[str, dict[str, Any]]]:
    """The student's cells, each with the name that line comments use. A script is one cell."""
    cells = mark.answer.cells
    if len(cells) == 1 and not mark.file.lower().endswith(".ipynb"):
        return [(mark.file, cells[0])]
    return [(f"cell {number}", cell) for number, cell in enumerate(cells, 1)]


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


def share_of(
    submission: Any, stages: dict[str, str], parts: Container[str], notebook: str
) -> CourseShare:
    """`stages` maps a graded cell's id to its stage's."""
    typed, automatic, points = {}, {}, 0.0
    for entry in submission.notebooks:
        for grade in entry.grades:
            if entry.name != notebook or not (grade.name in stages or grade.name in parts):
                points += grade.score
                continue
            points += grade.extra_credit or 0
            if grade.manual_score is not None:
                typed[stages.get(grade.name, grade.name)] = grade.manual_score
            elif grade.name in parts and grade.auto_score is not None:
                automatic[grade.name] = grade.auto_score
    return CourseShare(typed, points, submission.late_submission_penalty, automatic)


def enter_stage_scores(
    entry: Any, mark: Mark, stages: dict[str, str], parts: Container[str]
) -> None:
    """A cell without a score makes our export leave the total empty, as for the excused."""
    for grade in entry.grades:
        name = stages.get(grade.name, grade.name)
        if grade.manual_score is not None or not (grade.name in stages or name in parts):
            continue
        if mark.excused or mark.is_disputed:
            grade.auto_score, grade.needs_manual_grade = None, mark.is_disputed
        elif mark.so_far is not None and name not in mark.awaited:
            grade.auto_score, grade.needs_manual_grade = mark.stage_scores.get(name, 0), False


def enter_total(entry: Any, score: float) -> None:
    """The late penalty is the one figure that nbgrader takes off a total. It may be negative."""
    submission = entry.assignment
    others = submission.late_submission_penalty - (entry.late_submission_penalty or 0)
    entry.late_submission_penalty = round(submission.score - others - score, 6)


def explanation(mark: Mark) -> str:
    """How the mark came about, as one line of HTML, so that none of it is read as Markdown."""
    if not (mark.steps or mark.comment or mark.excused or mark.line_comments):
        return ""
    lines = [f"Your mark: {mark.standing}"]
    if mark.steps and mark.result.score is not None:
        lines.append(f"The stages, as judged: {figure(mark.result.score)}")
    lines += [f"{step.label}: now {figure(step.total)}" for step in mark.steps]
    lines += [f"{item.text} ({signed(item.points)})" for item in mark.items]
    lines += mark.comment.splitlines()
    for each in mark.line_comments:
        where = each.where if each.is_current else f"{each.where} of an earlier version"
        lines.append(f"On {where}: {' '.join(each.text.split())}")
    if mark.mend:
        lines += ["Your code was marked with this correction:", *mark.mend.splitlines()]
    return f'<p class="tex2jax_ignore">{"<br>".join(map(escape, lines))}</p>'
