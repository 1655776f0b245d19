"""The steps that our nbgrader_config.py adds to `nbgrader autograde`."""

from pathlib import Path
from typing import Any

from nbgrader import preprocessors
from nbgrader.api import Gradebook

from dice_dojo.platforms.nbgrader.cells import request_in
from dice_dojo.platforms.nbgrader.graded_cell import verdict
from dice_dojo.platforms.nbgrader.mending import fold_set_up, grade_id, mend
from dice_dojo.platforms.nbgrader.verdicts import is_test, lacks_verdict, requests, show_verdicts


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

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> Any:
        super().preprocess_cell(cell, resources, index)
        if is_test(cell) and lacks_verdict(cell):
            grade = self.gradebook.find_grade(
                grade_id(cell), self.notebook_id, self.assignment_id, self.student_id
            )
            grade.auto_score, grade.needs_manual_grade = None, True
            self.gradebook.db.commit()
        return cell, resources
