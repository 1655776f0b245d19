"""The steps that our nbgrader_config.py adds. Courses name them, so they must keep their names."""

import ast
import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader import preprocessors
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin
from nbgrader.utils import is_grade, is_solution

from dice_dojo import files
from dice_dojo.export.graded_cell import NotGraded, Record, StageFailed, outcome_text, verdict
from dice_dojo.export.lesson import HIDDEN_REGIONS, SET_UP
from dice_dojo.text import plural, some

NOT_FOUND = "This answer cell is not in the submission. Look for the answer in the other cells."
NO_POINTS = "This stage is worth no points, so it was not marked."
# nbgrader's pages hide the arrow of a folded hint, and run a table's columns together.
STYLE = (
    "<style>summary {display: list-item; cursor: pointer} td, th {padding-right: 1em !important} "
    ".anchor-link {display: none}</style>"
)
GRADED_CELL = re.compile(
    rf"from {StageFailed.__module__} import judge\n"
    r'check_stage = judge\((.+)\)\ncheck_stage\("(.+)"\)'
)


class Request(NamedTuple):
    """What a graded cell asks of the judge."""

    stage: str
    kata: str
    kit: str | None = None


def request_in(source: str) -> Request | None:
    """A cell to which an instructor has added code is theirs, and makes no request."""
    code = "\n".join(line for line in source.split("\n") if line.strip()[:1] not in ("", "#"))
    match = GRADED_CELL.fullmatch(code)
    return Request(match[2], *ast.literal_eval(f"[{match[1]}]")) if match else None


def is_test(cell: Any) -> bool:
    """Its source comes from the gradebook, whatever the student did to it."""
    return bool(cell.cell_type == "code" and is_grade(cell) and not is_solution(cell))


def requests(notebook: Any) -> list[tuple[Any, Request]]:
    tests = filter(is_test, notebook.cells)
    return [(cell, request) for cell in tests if (request := request_in(cell.source))]


def show_verdicts(notebook: Any, record: Record) -> None:
    """Give each of our graded cells the output that running it would, from which it is scored."""
    for cell, request in requests(notebook):
        try:
            worth = cell.metadata.nbgrader.points
            text = outcome_text(record, request.stage) if worth else NO_POINTS
            cell.outputs = [new_output("stream", name="stdout", text=text)]
        except (StageFailed, NotGraded) as error:
            name, lines = type(error).__name__, error._render_traceback_()
            cell.outputs = [new_output("error", ename=name, evalue="", traceback=lines)]
        cell.source = HIDDEN_REGIONS.sub("", cell.source).replace("\n\n", "\n")


def lacks_verdict(cell: Any) -> bool:
    return any(output.get("ename") == NotGraded.__name__ for output in cell.get("outputs", []))


def grade_id(cell: Mapping[str, Any]) -> str | None:
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (LookupError, TypeError):
        return None


def plain(kind: str, source: str, like: Mapping[str, Any]) -> Any:
    """A valid cell, with nothing of the student's but the text and any pasted pictures."""
    if kind == "code":
        return new_code_cell(SET_UP if source.startswith(SET_UP) else source)
    cell = new_markdown_cell(source)
    if isinstance(like.get("attachments"), dict):
        cell.attachments = from_dict(like["attachments"])
    return cell


def mend(cells: Iterable[Mapping[str, Any]], record: Any) -> Any:
    """A notebook of a student's cells, in which each cell of the gradebook stands exactly once.

    Of duplicates the last keeps the mark, and lost cells are put back at the end. A definition
    that was typed into a graded cell stays in sight.
    """
    cells = list(cells)
    originals = {cell.name: cell for cell in record.source_cells}
    points = {cell.name: cell.max_score for cell in [*record.grade_cells, *record.task_cells]}
    tasks = {cell.name for cell in record.task_cells}
    answers = {cell.name for cell in record.solution_cells}
    last = {grade_id(cell): at for at, cell in enumerate(cells)}

    def restored(name: str, answer: str, like: Mapping[str, Any]) -> Any:
        original = originals[name]
        cell = plain(original.cell_type, answer if name in answers else original.source, like)
        cell.metadata.nbgrader = {
            "schema_version": 3,
            "grade_id": name,
            "grade": name in points and name not in tasks,
            "solution": name in answers,
            "task": name in tasks,
            "locked": original.locked,
            "checksum": original.checksum,
            "cell_type": original.cell_type,
            **({"points": points[name]} if name in points else {}),
        }
        return cell

    mended = []
    for at, cell in enumerate(cells):
        name, source = grade_id(cell), cell["source"]
        is_marked = name in originals and last[name] == at
        if not is_marked or (name not in answers and re.search(r"(?m)^(def|class) ", source)):
            mended.append(plain(cell.get("cell_type", ""), source, cell))
        if name and is_marked:
            mended.append(restored(name, source, cell))
    for name, original in originals.items():
        if name not in last:
            mended.append(restored(name, "# " * (original.cell_type == "code") + NOT_FOUND, {}))
    notebook = new_notebook()
    notebook.cells = [*mended, new_markdown_cell(STYLE)]
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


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
            if len(asked) == sum(map(is_test, notebook.cells)):
                return notebook, resources
        return super().preprocess(notebook, resources)  # type: ignore[no-any-return]

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        if id(cell) in self.judged:
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class SaveVerdicts(preprocessors.SaveAutoGrades):  # type: ignore[misc]
    """A cell without the judge's verdict gets no score, where nbgrader gives 0."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        super().preprocess_cell(cell, resources, index)
        if is_test(cell) and lacks_verdict(cell):
            grade = self.gradebook.find_grade(
                grade_id(cell), self.notebook_id, self.assignment_id, self.student_id
            )
            grade.auto_score, grade.needs_manual_grade = None, True
            self.gradebook.db.commit()
        return cell, resources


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
            scores: list[float | None] = [0.0] * 3
            if submission and self._is_graded(submission):
                penalty = submission.late_submission_penalty
                scores = [submission.score, penalty, max(0.0, submission.score - penalty)]
                awaited += [student] * bool(unscored(submission))
            elif submission or student in handed_in:
                scores = [None] * 3
                self.log.warning(
                    "%s is NOT GRADED in %s: the score is left empty", student, assignment.name
                )
            when = [assignment.duedate, submission and submission.timestamp]
            who = [student, *details.get(student, [""] * 3)]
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
