"""What our nbgrader_config.py adds to `autograde` and `export`. Courses store these names."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat.v4 import new_markdown_cell
from nbgrader import preprocessors
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from dice_dojo import files
from dice_dojo.export.graded_cell import verdict
from dice_dojo.platforms.nbgrader_adjusted import auto_scores, read_adjusted, submitted_digest
from dice_dojo.platforms.nbgrader_cells import request_in
from dice_dojo.platforms.nbgrader_notebook import (
    fold_set_up,
    grade_id,
    is_test,
    lacks_verdict,
    mend,
    requests,
    show_verdicts,
)
from dice_dojo.text import plural, some


class MendCells(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """One duplicated or deleted cell would otherwise stop the whole batch, or lose its points.

    A course may also have assignments of its own, which all these steps leave to nbgrader.
    """

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        names = resources["nbgrader"]
        with Gradebook(names["db_url"]) as book:
            record = book.find_notebook(names["notebook"], names["assignment"])
            if any(request_in(cell.source) for cell in record.source_cells):
                notebook = mend(notebook.cells, record)
        return notebook, resources


class RunGradedCells(preprocessors.Execute):  # type: ignore[misc]
    """Put the graded cells' requests to the judge, which runs the student's code under its limits.

    A kernel would import the files that the student handed in beside the notebook, unconfined. So
    one is started only for a notebook that has tests of the instructor's own.
    """

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        names, asked = resources["nbgrader"], requests(notebook)
        self.judged = {id(cell) for cell, _ in asked}
        if asked:
            folders, first = self.parent.parent.coursedir, asked[0][1]
            step, student = folders.submitted_directory, names["student"]
            work = Path(folders.format_path(step, student, names["assignment"]))
            stages = [request.stage for cell, request in asked if cell.metadata.nbgrader.points]
            record = verdict(first.kata, first.kit, work, stages) if stages else {}
            show_verdicts(notebook, record)
            heading = "needs a look" if record.get("status") == "graded" else "is NOT GRADED"
            for doubt in record.get("review", []):
                self.log.warning("%s %s: %s", student, heading, doubt)
        if not asked or len(asked) < sum(map(is_test, notebook.cells)):
            notebook, resources = super().preprocess(notebook, resources)
        fold_set_up(notebook)
        return notebook, resources

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if id(cell) in self.judged:
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class SaveVerdicts(preprocessors.SaveAutoGrades):  # type: ignore[misc]
    """A cell without the judge's verdict gets no score, where nbgrader gives 0."""

    def preprocess(self, notebook: Any, resources: Any) -> Any:
        # A course's settings list the steps. This one must follow nbgrader's late penalty.
        self.parent.register_preprocessor(RestoreAdjustments, enabled=True)
        return super().preprocess(notebook, resources)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        super().preprocess_cell(cell, resources, index)
        if is_test(cell) and lacks_verdict(cell):
            grade = self.gradebook.find_grade(
                grade_id(cell), self.notebook_id, self.assignment_id, self.student_id
            )
            grade.auto_score, grade.needs_manual_grade = None, True
            self.gradebook.db.commit()
        return cell, resources


class RestoreAdjustments(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Put back a mark that `dojo grade` adjusted. If it no longer fits, there is no score."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        names, folders = resources["nbgrader"], self.parent.parent.coursedir
        assignment, student = names["assignment"], names["student"]
        adjusted = read_adjusted(folders, assignment).get(student)
        if adjusted is None or names["notebook"] != assignment:
            return notebook, resources
        with Gradebook(names["db_url"]) as book:
            entry = book.find_submission_notebook(assignment, assignment, student)
            work = submitted_digest(folders, assignment, student)
            fits = adjusted.fits(work, auto_scores(entry, adjusted.judged))
            for grade in entry.grades:
                if grade.name in adjusted.final:
                    grade.auto_score = adjusted.final[grade.name] if fits else None
            if fits:
                entry.late_submission_penalty = adjusted.penalty
            book.db.commit()
        if not fits:
            self.log.warning(
                "%s is NOT GRADED: you adjusted their mark, and the work or its verdict has "
                "changed. Run dojo grade again.",
                student,
            )
        elif adjusted.note:
            notebook.cells.insert(0, new_markdown_cell(adjusted.note))
        return notebook, resources


class ExportGraded(ExportPlugin):  # type: ignore[misc]
    """nbgrader's columns, but the score is empty for work that was handed in and not graded."""

    def export(self, gradebook: Any) -> None:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        who = ["student_id", "last_name", "first_name", "email"]
        scores = ["raw_score", "late_submission_penalty", "score", "max_score"]
        table.writerow(["assignment", "duedate", "timestamp", *who, *scores])
        for assignment in gradebook.assignments:
            if not self.assignment or assignment.name in map(str, self.assignment):
                table.writerows(self._rows(assignment, gradebook.students))
        path = Path(self.to or "grades.csv")
        files.write(path, text.getvalue())
        self.log.info("Exported grades to %s", path)

    def _folder(self, step: str, student: str, assignment: Any) -> Path:
        return Path(self.parent.coursedir.format_path(step, student, assignment.name))

    def _rows(self, assignment: Any, students: list[Any]) -> Iterator[list[Any]]:
        """A student whom autograde passed over is in submitted/, but not in the gradebook."""
        step = self.parent.coursedir.submitted_directory
        listed = Path(self.parent.coursedir.root, step).glob("*")
        handed_in = {p.name for p in listed if self._folder(step, p.name, assignment).is_dir()}
        details = {s.id: [s.last_name, s.first_name, s.email] for s in students}
        submissions = {each.student_id: each for each in assignment.submissions}
        awaited = []
        for student in sorted(details.keys() | handed_in):
            if self.student and student not in map(str, self.student):
                continue
            submission = submissions.get(student)
            scores: list[float | None] = [0.0, 0.0, 0.0]
            if submission and self._is_graded(submission):
                penalty = submission.late_submission_penalty
                final = round(max(0.0, submission.score - penalty), 6)
                scores = [submission.score, penalty, final]
                if unscored(submission):
                    scores = [None, None, None]
                    awaited.append(student)
            elif submission or student in handed_in:
                scores = [None, None, None]
                self.log.warning(
                    "%s is NOT GRADED in %s: the score is left empty", student, assignment.name
                )
            when = [assignment.duedate, submission and submission.timestamp]
            who = [student, *details.get(student, ["", "", ""])]
            yield [assignment.name, *when, *who, *scores, assignment.max_score]
        if awaited:
            self.log.warning(
                "In %s, %s an answer that you have not scored, so the score is left empty: %s",
                assignment.name,
                plural(len(awaited), "student") + (" has" if len(awaited) == 1 else " have"),
                some(awaited),
            )

    def _is_graded(self, submission: Any) -> bool:
        """When a new attempt is not autograded, the gradebook keeps the marks of the old one."""
        folders, assignment = self.parent.coursedir, submission.assignment
        submitted, autograded = (
            self._folder(step, submission.student_id, assignment)
            for step in (folders.submitted_directory, folders.autograded_directory)
        )
        code = [grade for grade in grades_of(submission) if grade.cell_type == "code"]
        if all(grade.manual_score is not None for grade in code if grade.max_score):
            return True
        stamps = {folders.get_existing_timestamp(str(each)) for each in (submitted, autograded)}
        is_stale = submitted.is_dir() and (not autograded.is_dir() or len(stamps) > 1)
        return not is_stale and not any(grade in code for grade in unscored(submission))


def grades_of(submission: Any) -> list[Any]:
    return [grade for notebook in submission.notebooks for grade in notebook.grades]


def unscored(submission: Any) -> list[Any]:
    grades = grades_of(submission)
    return [g for g in grades if g.max_score and g.auto_score is None and g.manual_score is None]
