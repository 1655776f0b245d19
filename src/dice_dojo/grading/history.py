"""Notice that the work or the points have changed since the instructor adjusted a mark."""

from dataclasses import asdict, dataclass
from typing import Any

from dice_dojo.grading.adjustments import Adjustment, RowRules
from dice_dojo.grading.judging import digest
from dice_dojo.grading.uploads import Submitter

NEW_WORK = "The work has changed since you adjusted its mark."
NEW_POINTS = "The points have changed since you typed a score."
CONFIRM = "Correct the row in adjustments.csv, or confirm it by any edit, such as to its comment."


@dataclass(frozen=True)
class StudentHistory:
    """A student as a run left them. The work and the adjustment are digests."""

    name: str
    work: str
    adjustment: str
    adjusted_work: str  # The work that the instructor had seen when they typed the adjustment.
    out_of: list[float]  # The most that each score in it could have been then.


class History:
    """Everyone whom an output folder has known, so that their rows stay valid when they go."""

    def __init__(self, stored: dict[str, Any], rules: RowRules) -> None:
        self.seen, self.rules = {who: StudentHistory(**seen) for who, seen in stored.items()}, rules

    def submitters(self) -> list[Submitter]:
        return [Submitter(who, seen.name) for who, seen in self.seen.items()]

    def note(self, submitter: Submitter, work: str, adjustment: Adjustment) -> str:
        """Take in a student's present state, and say why their adjustment is out of date, if it is.

        A new or edited row was typed after the last run, so it is about that run's work.
        """
        row, out_of = digest([repr(adjustment)])[:16], self._out_of(adjustment)
        before = self.seen.get(
            submitter.id, StudentHistory(submitter.name, work, row, work, out_of)
        )
        if before.adjustment == row:
            now = StudentHistory(submitter.name, work, row, before.adjusted_work, before.out_of)
        else:
            now = StudentHistory(submitter.name, work, row, before.work, out_of)
        self.seen[submitter.id] = now
        if adjustment.is_about_the_work and now.adjusted_work != work:
            return f"{NEW_WORK} {CONFIRM}"
        if now.out_of != out_of:
            return f"{NEW_POINTS} {CONFIRM}"
        return ""

    def _out_of(self, adjustment: Adjustment) -> list[float]:
        stages = [self.rules.weights[stage] for stage in adjustment.stages]
        return stages if adjustment.score is None else [*stages, self.rules.max_score]

    def stored(self) -> dict[str, Any]:
        return {who: asdict(seen) for who, seen in self.seen.items()}
