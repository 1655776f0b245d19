"""The one way to mark. Every entry point hands a `Marker` an answer, and gets a result."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dice_dojo.core.limits import Limits
from dice_dojo.core.program import Program
from dice_dojo.core.runner import Runner
from dice_dojo.errors import UnreadableError
from dice_dojo.feedback.explain import Explainer
from dice_dojo.feedback.results import Result, Status
from dice_dojo.intake.answer import Answer
from dice_dojo.intake.content import SCRIPT
from dice_dojo.intake.rivals import HOW_TO_CHOOSE, Claim, Rival
from dice_dojo.judge.judge import Verdict, judge
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.text import figure, printable

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

BACKSTOP_SECONDS = 900  # For a suite that hangs by its own fault.


class Marker:
    """`stages` are those that earn marks: usually all that the suites hold.

    `on_stage` is told of each stage as its turn comes, and `on_verdict` of a graded result before
    clues are sought.
    """

    def __init__(
        self, kata: Kata, suites: "Suites", runner: Runner, stages: tuple[Stage, ...] = ()
    ) -> None:
        self.kata, self.suites, self.runner = kata, suites, runner
        self.stages = stages or suites.stages
        self.on_stage: Callable[[Stage], None] | None = None
        self.on_verdict: Callable[[Result], None] | None = None
        self.finds_clues = True
        self._explainer = Explainer(kata, runner)

    def mark(
        self, answer: Answer, stages: tuple[Stage, ...] = (), *, to_first_failure: bool = False
    ) -> Result:
        """Give `stages` to try only those, in that order. Practice stops at a failure, to answer
        faster. An answer without a program is not graded. A fault in a suite raises KitError."""
        tried, counted = stages or self.suites.stages, stages or self.stages
        if answer.program is None:
            return self._ungraded(counted, answer.status, answer.reason, answer.file)
        try:
            verdict = judge(
                self.suites, self.runner, answer.program, tried, to_first_failure, self.on_stage
            )
        except UnreadableError as error:
            return self._ungraded(counted, "unreadable", str(error), answer.file)
        review = list(answer.review)
        for rival in answer.rivals:
            difference = self._difference(answer.file, verdict, rival, counted)
            if difference and rival.claim == Claim.EQUAL:
                reason = f"These files hold different answers: {difference}. {HOW_TO_CHOOSE}"
                return self._ungraded(counted, "ambiguous", printable(reason))
            if difference:
                review.append(
                    f"{answer.file} was marked, but there is another answer: {difference}."
                )
        result = self._explainer.result(verdict, counted)
        result = replace(
            result,
            file=answer.file,
            review=[*map(printable, review), *result.review],
            printed=verdict.printed,
            top_level_failed=any(
                skip.why not in ("annotation", "asked") for skip in verdict.skipped
            ),
        )
        if self.on_verdict:
            self.on_verdict(result)
        if result.passed or not self.finds_clues:
            return result
        from dice_dojo.feedback.clues.search import with_clues  # Slow to import.

        return with_clues(result, verdict, self.suites, self.runner)

    def mark_program(
        self, program: Program, stages: tuple[Stage, ...] = (), *, to_first_failure: bool = False
    ) -> Result:
        """For a program that comes from no file. See `mark`."""
        answer = Answer("graded", program=program)
        return self.mark(answer, stages, to_first_failure=to_first_failure)

    def _ungraded(
        self, stages: tuple[Stage, ...], status: Status, reason: str, file: str = ""
    ) -> Result:
        return replace(Result.ungraded(self.kata.name, stages, status, reason), file=file)

    def _difference(
        self, file: str, verdict: Verdict, rival: Rival, counted: tuple[Stage, ...]
    ) -> str:
        """How a rival's mark differs on the stages whose functions it has, if it does."""
        shared = {
            stage for stage in counted if set(stage.functions or [SCRIPT]) & set(rival.functions)
        }
        tried = tuple(each.stage for each in verdict.stages)
        ours = points_in(verdict, counted)
        if rival.claim == Claim.MODULE:
            shared -= {stage for stage, earned in ours.items() if earned == stage.points}
        if shared.isdisjoint(tried):
            return ""
        try:
            other = judge(self.suites, self.runner, rival.program, tried)
        except UnreadableError:
            return f"{rival.file} cannot be loaded"
        theirs = points_in(other, counted)
        shared -= lacking_a_function(other)  # Its `score` may be only a variable.
        if all(ours.get(stage) == theirs.get(stage) for stage in shared):
            return ""
        our_score, their_score = figure(sum(ours.values())), figure(sum(theirs.values()))
        if our_score == their_score:
            return f"{file} and {rival.file} both earn {our_score}, for different stages"
        return f"{file} earns {our_score} and {rival.file} {their_score}"


def points_in(verdict: Verdict, stages: tuple[Stage, ...]) -> dict[Stage, float]:
    counted = [each for each in verdict.stages if each.stage in stages]
    return {each.stage: each.share * each.stage.points for each in counted}


def lacking_a_function(verdict: Verdict) -> set[Stage]:
    return {
        each.stage
        for each in verdict.stages
        for finding in each.findings.values()
        if finding.failure.kind == "missing" and finding.failure.detail in each.stage.functions
    }


@contextmanager
def open_marker(
    kata: Kata,
    stages: tuple[Stage, ...],
    limits: Limits | None = None,
    secrets: Iterable[Path] = (),
    wanted: Callable[[], bool] | None = None,
    user: tuple[int, int] | None = None,
) -> Iterator[Marker]:
    """A marker whose workers are processes; see `ProcessRunner` for the last three arguments.

    A stage's mark can depend on the stages before it, so those are tried too.
    """
    from dice_dojo.sandbox.runner import ProcessRunner

    limits = limits or Limits()
    backstop = BACKSTOP_SECONDS * limits.scale
    last = max(stages, key=kata.stages.index)
    with ProcessRunner(limits, [kata.root, *secrets], wanted, user) as runner:
        from dice_dojo.judge.suites import collect  # pytest loads while the runner starts.

        with collect(kata, kata.select(through=last.id), runner, backstop) as suites:
            yield Marker(kata, suites, runner, stages)
