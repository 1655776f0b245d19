"""grades.csv, results.json and similar.csv."""

import json
import textwrap

from dice_dojo.grading.mark import Mark
from dice_dojo.grading.sheet import to_csv
from dice_dojo.grading.similar.search import LookAlike
from dice_dojo.grading.task import Task
from dice_dojo.text import figure

YES_NO = {True: "yes", False: "no", None: ""}


def grades_csv(marks: list[Mark], task: Task) -> str:
    rows = [grades_row(mark, task) for mark in marks]
    return to_csv([rows[0].keys(), *(row.values() for row in rows)])


def grades_row(mark: Mark, task: Task) -> dict[str, str]:
    """Scripts rely on the order of the columns: a new one goes at the end."""
    return {
        "student": mark.sender.id,
        "kata": task.kata.name,
        "status": mark.result.status,
        "score": figure(mark.score),
        "max_score": figure(mark.max_score),
        "name": mark.sender.name,
        "late": YES_NO[mark.sender.late],
        "submitted": mark.sender.submitted,
        "review": " ".join(mark.review),
        **{f"stage_{stage.id}": figure(mark.stage_scores.get(stage.id)) for stage in task.stages},
        "judged": figure(mark.result.score),
        "file": mark.file,
        "days_late": str(mark.days_late or ""),
        "excused": "yes" if mark.excused else "",
        "group": mark.sender.group,
        "comment": mark.comment,
    }


def results_json(marks: list[Mark]) -> str:
    """A record at a time, as indenting a large class at once takes much memory."""
    records = (textwrap.indent(json.dumps(mark.record(), indent=1), " ") for mark in marks)
    return "[\n" + ",\n".join(records) + "\n]\n"


def similar_csv(found: list[LookAlike]) -> str:
    rows = [(each.student, each.other, each.reason) for each in found]
    return to_csv([("student", "other", "reason"), *rows])
