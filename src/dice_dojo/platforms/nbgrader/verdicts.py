"""Put the judge's verdicts into a notebook's graded cells, where nbgrader reads its scores."""

from typing import Any

from nbformat.v4 import new_output
from nbgrader.utils import is_grade, is_solution

from dice_dojo.platforms.nbgrader.cells import HIDDEN_REGIONS, Request, request_in
from dice_dojo.platforms.nbgrader.graded_cell import NotGraded, Record, StageFailed, outcome_text

NO_POINTS = "This stage is worth no points, so it was not marked."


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
