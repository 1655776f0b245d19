"""Write marks and feedback into an nbgrader course, as `nbgrader autograde` would have."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import compute_checksum
from traitlets.config.loader import PyFileConfigLoader

from dice_dojo import files
from dice_dojo.errors import DojoError
from dice_dojo.export.graded_cell import NotGraded, StageFailed, outcome_text
from dice_dojo.export.lesson import graded_id
from dice_dojo.export.nbgrader_plugins import mend
from dice_dojo.grading.batch import Mark
from dice_dojo.grading.pool import Task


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
        with self._gradebook() as (_, notebook):
            worth = {cell.name: cell.max_score for cell in notebook.grade_cells}
        self.stages = {graded_id(s): s for s in task.kata.stages if graded_id(s) in worth}
        counted = {stage for cell, stage in self.stages.items() if worth[cell]}
        if counted != set(task.stages):
            ids = ", ".join(stage.id for stage in task.kata.stages if stage in counted) or "none"
            raise DojoError(
                f"In {root}, the stages worth points are: {ids}. Grade exactly those: "
                "add or leave out --extensions and --through."
            )

    @contextmanager
    def _gradebook(self) -> Iterator[tuple[Any, Any]]:
        with Gradebook(self.folders.db_url, self.folders.course_id) as book:
            try:
                notebook = book.find_notebook(self.name, self.name)
            except MissingEntry:
                raise DojoError(
                    f"The gradebook in {self.folders.root} has no assignment {self.name}. "
                    f"In that folder, run: nbgrader generate_assignment {self.name}"
                ) from None
            yield book, notebook

    def _folder(self, step: str, student: str) -> Path:
        return Path(self.folders.format_path(step, student, self.name))

    def enter(self, marks: list[Mark]) -> list[str]:
        """Manual scores and comments are left as they are. Returns the students not entered."""
        left_out = []
        with self._gradebook() as (book, notebook):
            for mark in marks:
                student = mark.sender.id
                submitted = self._folder(self.folders.submitted_directory, student)
                if mark.result.status == "missing" and not submitted.exists():
                    left_out.append(student)
                    continue
                self._enter(book, notebook, mark, submitted)
        return left_out

    def _enter(self, book: Any, record: Any, mark: Mark, submitted: Path) -> None:
        student, filename = mark.sender.id, f"{self.name}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=mend(mark.answer.cells, record))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
        if not submitted.exists():  # Formgrader lists only those who have a folder here.
            files.write(submitted / filename, nbformat.writes(notebook))
        book.update_or_create_student(student)
        timestamp = self.folders.get_existing_timestamp(str(submitted))
        submission = book.update_or_create_submission(self.name, student, timestamp=timestamp)
        entered = next(each for each in submission.notebooks if each.name == self.name)
        cells = {
            c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata
        }
        for grade in entered.grades:
            score = self._score(cells[grade.name], mark, grade.max_score)
            changed = score != grade.auto_score
            grade.auto_score = score
            if grade.manual_score is None:
                grade.needs_manual_grade = score is None
            elif changed:
                grade.needs_manual_grade = True
        for comment in entered.comments:
            comment.auto_comment = "No response." if untouched(cells[comment.name]) else None
        book.db.commit()
        autograded = self._folder(self.folders.autograded_directory, student)
        files.write(autograded / filename, nbformat.writes(notebook))
        for name in ("timestamp.txt", "submission_secret.txt"):
            if (submitted / name).is_file():
                files.write(autograded / name, (submitted / name).read_bytes())

    def _score(self, cell: Any, mark: Mark, most: float) -> float | None:
        """The cell's automatic score. Its feedback becomes the cell's output."""
        stage = self.stages.get(cell.metadata.nbgrader.grade_id)
        if stage is None:
            return 0 if untouched(cell) and cell.metadata.nbgrader.solution else None
        result = next((s for s in mark.result.stages if s.id == stage.id), None)
        if mark.result.status != "graded":
            cell.outputs = [as_output(NotGraded(" ".join(mark.result.remarks)))]
            return None if most else 0
        if result is None:
            return 0
        remarks = mark.result.remarks if stage == self.task.stages[0] else []
        try:
            text = outcome_text(stage.title, result.passed, result.message, remarks)
        except StageFailed as failure:
            cell.outputs = [as_output(failure)]
            return 0
        cell.outputs = [nbformat.v4.new_output("stream", name="stdout", text=text)]
        return most


def untouched(cell: Any) -> bool:
    return bool(cell.metadata.nbgrader.checksum == compute_checksum(cell))


def as_output(error: StageFailed | NotGraded) -> Any:
    lines = error._render_traceback_()
    return nbformat.v4.new_output("error", ename=type(error).__name__, evalue="", traceback=lines)
