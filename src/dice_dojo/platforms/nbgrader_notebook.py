"""Make a student's cells and the judge's verdicts into a notebook that nbgrader can score."""

import ast
import re
from collections.abc import Iterable, Mapping
from typing import Any

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.utils import compute_checksum, is_grade, is_solution

from dice_dojo.core.program import PARSE_ERRORS
from dice_dojo.platforms.nbgrader_cells import (
    CLOSING_HEADING,
    HIDDEN_REGIONS,
    REFLECTION,
    REFLECTION_HEADING,
    SET_UP,
    SUMMARY,
    NotGraded,
    Record,
    StageFailed,
    StageRequest,
    outcome_text,
    partial_score,
    request_in,
)

DEFINITION = re.compile(r"(?m)^(def|class) ")
NOT_FOUND = "This answer cell is not in the submission. Look for the answer in the other cells."
ELSEWHERE = "*The student wrote this in another cell under the question.*"
# nbgrader's pages hide the arrow of a folded hint, and run a table's columns together.
STYLE = (
    "<style>summary {display: list-item; cursor: pointer} td, th {padding-right: 1em !important} "
    ".anchor-link {display: none}</style>"
)
NO_POINTS = "This stage is worth no points, so it was not marked."


def grade_id(cell: Mapping[str, Any]) -> str | None:
    try:
        return str(cell["metadata"]["nbgrader"]["grade_id"])
    except (LookupError, TypeError):
        return None


def plain(kind: str, source: str, like: Mapping[str, Any]) -> Any:
    """A valid cell, with nothing of the student's but the text and any pasted pictures."""
    if kind == "code":
        return new_code_cell(source)
    cell = new_markdown_cell(source)
    if isinstance(like.get("attachments"), dict):
        cell.attachments = from_dict(like["attachments"])
    return cell


def is_closing(source: str) -> bool:
    """The last cells are about handing in, and have no place in feedback."""
    return source.startswith((CLOSING_HEADING, SUMMARY)) and not DEFINITION.search(source)


def mend(cells: Iterable[Mapping[str, Any]], record: Any) -> Any:
    """A notebook of a student's cells, in which each cell of the gradebook stands exactly once.

    Of duplicates the last keeps the mark, and lost cells are put back at the end. A definition
    that was typed into a graded cell stays in sight.
    """
    cells = [cell for cell in cells if not is_closing(cell["source"])]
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
        if not is_marked or (name not in answers and DEFINITION.search(source)):
            mended.append(plain(cell.get("cell_type", ""), source, cell))
        if name and is_marked:
            mended.append(restored(name, source, cell))
    for name, original in originals.items():
        if name not in last:
            note = f"# {NOT_FOUND}" if original.cell_type == "code" else NOT_FOUND
            mended.append(restored(name, note, {}))
    gather_reflection(mended)
    notebook = new_notebook()
    notebook.cells = [*mended, new_markdown_cell(STYLE)]
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    return notebook


def untouched(cell: Any) -> bool:
    """Whether it is an answer cell that is still as it was released."""
    return bool(is_solution(cell) and cell.metadata.nbgrader.checksum == compute_checksum(cell))


def gather_reflection(cells: list[Any]) -> None:
    """nbgrader gives an untouched answer cell 0 unseen, so words typed beside it are moved in."""
    answer = next((cell for cell in cells if grade_id(cell) == REFLECTION), None)
    headings = [at for at, cell in enumerate(cells) if cell.source.startswith(REFLECTION_HEADING)]
    if not answer or not headings or not (untouched(answer) or answer.source == NOT_FOUND):
        return
    below = cells[headings[0] + 1 :]
    written = [cell for cell in below if grade_id(cell) is None and is_prose(cell)]
    if written:
        texts = [cell.source for cell in written]
        answer.source = "\n\n".join([ELSEWHERE, *texts])
        cells[:] = [cell for cell in cells if cell not in written or cell.get("attachments")]


def is_prose(cell: Any) -> bool:
    """A new cell is a code cell, so words also come as comments, strings or syntax errors."""
    if not cell.source.strip():
        return False
    if cell.cell_type != "code":
        return True
    try:
        statements = ast.parse(cell.source).body
    except PARSE_ERRORS:
        return not DEFINITION.search(cell.source)
    return all(isinstance(s, ast.Expr) and not isinstance(s.value, ast.Call) for s in statements)


def fold_set_up(notebook: Any) -> None:
    """Pages of feedback need not show the checker's code."""
    for cell in notebook.cells:
        if cell.source.startswith(SET_UP):
            cell.source = SET_UP


def is_test(cell: Any) -> bool:
    """Its source comes from the gradebook, whatever the student did to it."""
    return bool(cell.cell_type == "code" and is_grade(cell) and not is_solution(cell))


def requests(notebook: Any) -> list[tuple[Any, StageRequest]]:
    tests = filter(is_test, notebook.cells)
    return [(cell, request) for cell in tests if (request := request_in(cell.source))]


def show_verdicts(notebook: Any, record: Record) -> None:
    """Give each of our graded cells the output that running it would, from which it is scored."""
    for cell, request in requests(notebook):
        try:
            worth = cell.metadata.nbgrader.points
            text = outcome_text(record, request.stage) if worth else NO_POINTS
            cell.outputs = [new_output("stream", name="stdout", text=text)]
            if worth and (score := partial_score(record, request.stage)):
                data = {"text/plain": repr(score)}
                cell.outputs.append(new_output("execute_result", data=data, execution_count=None))
        except (StageFailed, NotGraded) as error:
            name, lines = type(error).__name__, error._render_traceback_()
            cell.outputs = [new_output("error", ename=name, evalue="", traceback=lines)]
        cell.source = HIDDEN_REGIONS.sub("", cell.source).replace("\n\n", "\n")


def lacks_verdict(cell: Any) -> bool:
    return any(output.get("ename") == NotGraded.__name__ for output in cell.get("outputs", []))
