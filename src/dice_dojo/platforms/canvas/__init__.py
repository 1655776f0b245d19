"""Canvas: the names in its download, its gradebook, and the files that it takes back."""

from dice_dojo.grading.download.uploads import Items, Upload
from dice_dojo.grading.gradebook import Gradebook
from dice_dojo.grading.mark import Mark
from dice_dojo.grading.platform import Platform
from dice_dojo.grading.sheet import Sheet
from dice_dojo.grading.task import Task
from dice_dojo.kit.kata import Kata
from dice_dojo.platforms.canvas import annotated, download, export


class Canvas(Platform):
    name = "canvas"
    marks_go = "Canvas: Grades, Import."
    feedback_goes = "Canvas: the assignment's page, Re-Upload Submissions."
    late_warning = "Canvas may apply its own late penalty too: see Late Policies in its gradebook."

    def made(self, name: str) -> bool:
        return bool(download.readings(name))

    def uploads(self, items: Items, kata: Kata, book: Gradebook | None) -> list[Upload]:
        lines = book.lines if book and book.platform == self.name else []
        return download.uploads(items, kata, {line.id: line.name for line in lines})

    def gradebook(self, sheet: Sheet, kata: Kata, column: str | None) -> Gradebook | None:
        return export.read_export(sheet, kata, column)

    def feedback_file(
        self, mark: Mark, uploads: list[Upload], task: Task
    ) -> tuple[str, str | bytes] | None:
        return annotated.feedback_file(mark, uploads, task)
