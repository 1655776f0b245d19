"""One check of a learner's code and tests, and its colour. The terminal and the page share it."""

from dataclasses import dataclass, field

from dice_dojo.feedback import wording
from dice_dojo.feedback.blocks import Block
from dice_dojo.feedback.results import Result, StageResult
from dice_dojo.practice.history import RunRecord
from dice_dojo.practice.own_tests import DISPUTED, OwnTests
from dice_dojo.practice.progress import ProgressChange
from dice_dojo.text import shorten

LONGEST_MESSAGE = 4000


@dataclass(frozen=True)
class OwnCounts:
    """How the learner's own tests fared in a run, to compare the next run with."""

    total: int = 0
    failing: int = 0


@dataclass(frozen=True)
class Run:
    """All that one check found."""

    result: Result
    own: OwnTests
    change: ProgressChange
    polish: list[Block]  # Remarks on the code itself, once every stage passes.
    code: str = ""
    tests: str = ""
    before: OwnCounts = field(default_factory=OwnCounts)

    @property
    def counts(self) -> OwnCounts:
        """A run in which no test could run changes nothing."""
        if not self.own.count:
            return self.before
        # An error may be the test's own, and mending that is no progress in the kata.
        failing = sum(problem.kind != "error" for problem in self.own.failures)
        return OwnCounts(self.own.count, failing)

    @property
    def colour(self) -> str:
        """Green means progress with nothing broken. Tests that passed before are no progress."""
        own, change = self.own, self.change
        if self.has_error:
            return "amber"
        if own.failures or own.disputed or own.weak or change.broke:
            return "red"
        mended_a_test = self.before.failing > 0 and own.count >= self.before.total
        if change.stage is None or change.cleared or mended_a_test:
            return "green"
        return "red"

    @property
    def has_error(self) -> bool:
        """Whether code did not parse, raised or hung: in a stage, at the top level or in a test."""
        unmet = self.result.first_unmet
        if self.result.status != "graded" or self.result.top_level_failed:
            return True
        if unmet and unmet.outcome in ("error", "timeout") and not is_still_to_write(unmet):
            return True
        return any(problem.kind == "error" for problem in [*self.own.failures, *self.own.disputed])

    def record(self, seconds: float) -> RunRecord:
        unmet = self.result.first_unmet
        return RunRecord(
            seconds=seconds,
            colour=self.colour,
            passed=self.change.passed,
            stage=self.change.stage.id if self.change.stage else "",
            mistake=(unmet.mistake or "") if unmet else "",
            failure=shorten(self._failure()),
            message=shorten("\n\n".join(self._paragraphs()), LONGEST_MESSAGE),
            code=self.code,
            tests=self.tests,
        )

    def _failure(self) -> str:
        unmet = self.result.first_unmet
        if self.result.status != "graded":
            return "Python cannot run the file"
        if unmet is None or is_still_to_write(unmet):
            return ""
        # A clue that names the cause says more than what the wrong answers share.
        if unmet.in_common and all(clue.kind == "repair" for clue in unmet.clues):
            return unmet.in_common
        return " ".join(unmet.gist.split())

    def _paragraphs(self) -> list[str]:
        if self.result.status != "graded":
            return [wording.CANNOT_RUN, self.result.remarks[0]]
        unmet = self.result.first_unmet
        paragraphs = [unmet.message if unmet else wording.WELL_DONE]
        if self.own.disputed:
            paragraphs.append(DISPUTED)
        for problem in [*self.own.disputed, *self.own.failures, *self.own.weak][:1]:
            paragraphs.append(f"{problem.place}:\n\n    {problem.source}\n    {problem.said}")
        return paragraphs


def is_still_to_write(stage: StageResult) -> bool:
    return stage.unwritten or (stage.failure is not None and stage.failure.kind == "missing")
