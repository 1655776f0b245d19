"""One program's way through the stages, whichever door it came in by."""

from pathlib import Path
from traceback import walk_tb

from dice_dojo.errors import KitError, UnreadableError
from dice_dojo.feedback.results import Result, StageResult, points
from dice_dojo.judge.diagnosis import Diagnosis
from dice_dojo.judge.feedback import paragraphs
from dice_dojo.judge.proxy import Proxy
from dice_dojo.judge.submission import FailureError, Submission
from dice_dojo.judge.worker import AbandonedError
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.program import Program
from dice_dojo.text import printable

MOST_REMARKS = 8


class Sitting:
    """Told how each test ended, it gives the marks."""

    def __init__(self, program: Program, diagnosis: Diagnosis) -> None:
        self.kata, self.program, self.diagnosis = diagnosis.kata, program, diagnosis
        self.proxy = Proxy(self.kata, program, diagnosis.launcher)
        self.remarks: list[str] = []
        self.submissions: dict[str, Submission] = {}
        self.failures: dict[str, list[tuple[str, FailureError]]] = {}
        self.latest = ""

    def submission(self, stage: Stage) -> Submission:
        if stage.id != self.latest and self.latest in self.failures:
            self.proxy.close()  # Whatever a failed stage left behind must not reach the next.
        self.latest = stage.id
        if stage.id not in self.submissions:
            self.submissions[stage.id] = Submission(self.proxy, stage.title, self.remarks)
        return self.submissions[stage.id]

    def settled(self, stage: Stage) -> FailureError | None:
        """The failure, if any, that makes the stage's remaining tests pointless."""
        return next((f for _, f in self.failures.get(stage.id, []) if f.final), None)

    def record(self, stage: Stage, test: str, error: BaseException) -> FailureError:
        """Note a test that did not pass. A fault that is not the student's gives no mark."""
        if isinstance(error, UnreadableError | AbandonedError):
            raise error
        if not isinstance(error, AssertionError) or not self._is_verdict(error):
            raise KitError(
                f"{self.kata.suite(stage)}: {test} ended in {type(error).__name__}: {error}. "
                "That is no verdict, so no mark is given. Run the suite with pytest to see where."
            )
        if not isinstance(error, FailureError):
            detail = str(error) or test.removeprefix("test_").replace("_", " ")
            error = FailureError("failed", f"{stage.title} is wrong: {detail}", test)
        self.failures.setdefault(stage.id, []).append((test, error))
        return error

    def _is_verdict(self, error: AssertionError) -> bool:
        """An `assert` in a suite judges the student. One in pytest, or in this tool, does not."""
        if isinstance(error, FailureError):
            return True
        frame, _ = list(walk_tb(error.__traceback__))[-1]
        return Path(frame.f_code.co_filename).is_relative_to(self.kata.suites.parent)

    def result(self, stages: tuple[Stage, ...]) -> Result:
        self.proxy.close()
        results = [self._stage_result(stage) for stage in stages if stage.id in self.submissions]
        skipped = self.proxy.remarks
        doubts = [f.doubt for failures in self.failures.values() for _, f in failures if f.doubt]
        if self.failures:
            unwritten = all(r.passed or r.unwritten for r in results)
            doubts += [*self.program.doubts, *([] if unwritten else skipped[:2])]
        if len(skipped) > MOST_REMARKS:
            skipped[MOST_REMARKS:] = [f"{len(skipped) - MOST_REMARKS} more lines were skipped."]
        return Result(
            self.kata.name,
            "graded",
            points(stages),
            results,
            tidy([*self.program.remarks, *skipped, *self.remarks]),
            tidy(doubts),
            self.diagnosis.launcher.protections,
        )

    def _stage_result(self, stage: Stage) -> StageResult:
        said = self.submissions[stage.id]._said
        if stage.id not in self.failures:
            return StageResult(stage.id, "passed", stage.points, printable(paragraphs(*said)))
        # A check of many inputs tells more than a named example does.
        test, failure = max(self.failures[stage.id], key=lambda pair: weight(pair[1]))
        mistake = None
        if failure.cases and failure.wrong:
            mistake = self.diagnosis.name(stage.id, test, failure.cases, failure.wrong)
        slip = f"This looks like a common slip: {mistake.explanation}" if mistake else ""
        message = printable(paragraphs(failure.message, slip, *said))
        name, gist = mistake.id if mistake else None, printable(failure.gist)
        return StageResult(stage.id, failure.outcome, stage.points, message, name, gist)


def weight(failure: FailureError) -> bool:
    return failure.cases is None or len(failure.cases) > 1


def tidy(lines: list[str]) -> list[str]:
    return [printable(line) for line in dict.fromkeys(lines)]
