"""The steps that our nbgrader_config.py adds. Courses name them, so they must keep their names."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader import preprocessors
from nbgrader.api import Gradebook
from nbgrader.plugins import CsvExportPlugin

from dice_dojo import files
from dice_dojo.export.graded_cell import StageFailed

NOT_FOUND = "This answer cell is not in the submission. Look for the answer in the other cells."


def grade_id(cell: Mapping[str, Any]) -> str | None:
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (LookupError, TypeError):
        return None


def mend(cells: Iterable[Mapping[str, Any]], record: Any) -> list[Any]:
    """A student's cells, among which each marked cell of the gradebook stands exactly once.

    Of duplicates the last keeps the mark, and lost cells are put back at the end. No code of the
    student's is dropped, even if it was typed into a graded cell.
    """
    cells = list(cells)
    originals = {cell.name: cell for cell in record.source_cells}
    points = {cell.name: cell.max_score for cell in [*record.grade_cells, *record.task_cells]}
    answers = {cell.name for cell in record.solution_cells}
    last = {grade_id(cell): at for at, cell in enumerate(cells)}

    def made(kind: str, source: str) -> Any:
        return new_code_cell(source) if kind == "code" else new_markdown_cell(source)

    def restored(name: str, answer: str) -> Any:
        original = originals[name]
        cell = made(original.cell_type, answer if name in answers else original.source)
        cell.metadata.nbgrader = {
            "schema_version": 3,
            "grade_id": name,
            "grade": name in points,
            "solution": name in answers,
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
            mended.append(made(cell.get("cell_type", ""), source))
        if name and is_marked:
            mended.append(restored(name, source))
    for name in sorted(originals.keys() - last.keys(), key=list(originals).index):
        mended.append(restored(name, "# " * (originals[name].cell_type == "code") + NOT_FOUND))
    return mended


class MendCells(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """One duplicated or deleted cell would otherwise stop the whole batch, or lose its points."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        names = resources["nbgrader"]
        with Gradebook(names["db_url"]) as book:
            record = book.find_notebook(names["notebook"], names["assignment"])
            if is_ours(cell.source for cell in record.source_cells):
                notebook.cells = mend(notebook.cells, record)
                notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        return notebook, resources


def is_ours(sources: Iterable[str]) -> bool:
    """A course may also have assignments of its own, which these steps leave to nbgrader."""
    return any(asks_judge(source) for source in sources)


def asks_judge(source: str) -> bool:
    return f"from {StageFailed.__module__} import" in source


class RunGradedCells(preprocessors.Execute):  # type: ignore[misc]
    """Run only the graded cells. The judge runs the student's code, under its limits."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        graded = [c for c in self.nb.cells if c.metadata.get("nbgrader", {}).get("grade")]
        if is_ours(c.source for c in graded) and not any(cell is c for c in graded):
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class SaveVerdicts(preprocessors.SaveAutoGrades):  # type: ignore[misc]
    """A cell that ended without the judge's verdict gets no score, where nbgrader gives 0."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        super().preprocess_cell(cell, resources, index)
        errors = {out.ename for out in cell.get("outputs", []) if out.output_type == "error"}
        if asks_judge(cell.source) and errors - {StageFailed.__name__} and grade_id(cell):
            grade = self.gradebook.find_grade(
                grade_id(cell), self.notebook_id, self.assignment_id, self.student_id
            )
            if grade.max_score:
                grade.auto_score, grade.needs_manual_grade = None, True
                self.gradebook.db.commit()
                self.log.warning("%s is NOT GRADED in %s", self.student_id, grade_id(cell))
        return cell, resources


class ExportGraded(CsvExportPlugin):  # type: ignore[misc]
    """nbgrader's export, but the score is empty for work that was handed in and not graded."""

    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        path = Path(self.to or "grades.csv")
        unmarked = {
            (assignment.name, submission.student_id)
            for assignment in gradebook.assignments
            for submission in assignment.submissions
            for notebook in submission.notebooks
            for grade in notebook.grades
            if grade.auto_score is None and grade.manual_score is None and grade.cell_type == "code"
        }
        with path.open(encoding="locale", newline="") as file:
            rows = list(csv.reader(file))
        for row in rows[1:]:
            if (row[0], row[3]) in unmarked:
                row[-4] = row[-2] = ""  # raw_score and score
                self.log.warning("%s is NOT GRADED in %s: the score is left empty", row[3], row[0])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        files.write(path, text.getvalue())
