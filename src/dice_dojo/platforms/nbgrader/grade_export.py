"""What `nbgrader export` writes with our settings."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from dice_dojo import files
from dice_dojo.text import plural, some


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
                "In %s, %s a written answer that counts 0 until you score it: %s",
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
