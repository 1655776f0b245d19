"""One submission's rows in nbgrader's gradebook. `stages` maps a graded cell's id to its stage's.

Manual scores, extra credit and comments are the instructor's, and are only ever read. Automatic
scores and the late penalty are ours, and each run writes them afresh.
"""

from html import escape
from typing import Any

from nbgrader.utils import determine_grade

from dice_dojo.grading.mark import CourseShare, Mark
from dice_dojo.platforms.nbgrader.mending import untouched
from dice_dojo.platforms.nbgrader.verdicts import lacks_verdict
from dice_dojo.text import figure, some


def enter_verdicts(entry: Any, notebook: Any) -> None:
    cells = {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}
    for grade in entry.grades:
        score = score_of(cells[grade.name])
        changed = score != grade.auto_score
        grade.auto_score = score
        if grade.manual_score is None:
            grade.needs_manual_grade = score is None
        elif changed:
            grade.needs_manual_grade = True
    for comment in entry.comments:
        comment.auto_comment = "No response." if untouched(cells[comment.name]) else None
    entry.late_submission_penalty = None


def score_of(cell: Any) -> float | None:
    """Only the judge's cells have an output. An instructor's own tests are not run here."""
    if untouched(cell):
        return 0
    if not cell.get("outputs") or lacks_verdict(cell):
        return None
    score: float | None = determine_grade(cell)[0]
    return score


def share_of(submission: Any, stages: dict[str, str]) -> CourseShare:
    by_hand, points, awaited = {}, 0.0, []
    for grade in (grade for entry in submission.notebooks for grade in entry.grades):
        is_scored = grade.manual_score is not None or grade.auto_score is not None
        if grade.name not in stages:
            points += grade.score
            if grade.max_score and not is_scored:
                awaited.append(grade.name)
        elif is_scored:
            points += grade.extra_credit or 0
            if grade.manual_score is not None:
                by_hand[stages[grade.name]] = grade.manual_score
    review = f"This counts 0 until you score it in Formgrader and grade again: {some(awaited)}."
    return CourseShare(
        by_hand, points, submission.late_submission_penalty, (review,) if awaited else ()
    )


def enter_stage_scores(entry: Any, mark: Mark, stages: dict[str, str]) -> None:
    """A stage without a score makes our export leave the total empty, as for the excused."""
    for grade in entry.grades:
        if grade.name in stages and grade.manual_score is None:
            if mark.excused:
                grade.auto_score, grade.needs_manual_grade = None, False
            elif mark.score is not None:
                grade.auto_score = mark.stage_scores.get(stages[grade.name], 0)
                grade.needs_manual_grade = False


def enter_total(entry: Any, score: float) -> None:
    """The late penalty is the one figure that nbgrader takes off a total. It may be negative."""
    submission = entry.assignment
    others = submission.late_submission_penalty - (entry.late_submission_penalty or 0)
    entry.late_submission_penalty = round(submission.score - others - score, 6)


def explanation(mark: Mark) -> str:
    """How the mark came about, as one line of HTML, so that none of it is read as Markdown."""
    if not (mark.steps or mark.comment or mark.excused):
        return ""
    lines = [f"Your mark: {mark.standing}"]
    if mark.steps and mark.result.score is not None:
        lines.append(f"The stages, as judged: {figure(mark.result.score)}")
    lines += [f"{step.label}: now {figure(step.total)}" for step in mark.steps]
    lines += mark.comment.splitlines()
    return f'<p class="tex2jax_ignore">{"<br>".join(map(escape, lines))}</p>'
