"""The one way to mark. Every door hands a `Marker` an answer, and gets a result."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dice_dojo.errors import UnreadableError
from dice_dojo.feedback.clues.search import with_clues
from dice_dojo.feedback.explain import Explainer
from dice_dojo.feedback.results import Result
from dice_dojo.intake.answer import Answer
from dice_dojo.judge.judge import judge
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage
from dice_dojo.sandbox.limits import Limits
from dice_dojo.sandbox.program import Program
from dice_dojo.sandbox.runner import Runner

if TYPE_CHECKING:
    from dice_dojo.judge.suites import Suites

BACKSTOP_SECONDS = 900  # For a suite that hangs by its own fault.


class Marker:
    """`stages` are those that earn marks: usually all that the suites hold.

    `on_stage` is told of each stage as its turn comes.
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
        """See `mark_program`. An answer without a program is not graded."""
        if answer.program is None:
            counted = stages or self.stages
            result = Result.ungraded(self.kata.name, counted, answer.status, answer.reason)
        else:
            result = self.mark_program(answer.program, stages, to_first_failure=to_first_failure)
        return replace(result, file=answer.file)

    def mark_program(
        self, program: Program, stages: tuple[Stage, ...] = (), *, to_first_failure: bool = False
    ) -> Result:
        """Give `stages` to try only those, in that order. Practice stops at a failure, to answer
        sooner. A fault in a suite raises KitError."""
        tried, counted = stages or self.suites.stages, stages or self.stages
        try:
            verdict = judge(
                self.suites, self.runner, program, tried, to_first_failure, self.on_stage
            )
        except UnreadableError as error:
            return Result.ungraded(self.kata.name, counted, "unreadable", str(error))
        result = self._explainer.result(verdict, counted)
        if self.on_verdict:
            self.on_verdict(result)
        return with_clues(result, verdict, self.suites, self.runner) if self.finds_clues else result


@contextmanager
def open_marker(
    kata: Kata,
    stages: tuple[Stage, ...],
    limits: Limits | None = None,
    secrets: Iterable[Path] = (),
    wanted: Callable[[], bool] | None = None,
) -> Iterator[Marker]:
    """A marker whose workers are processes; see `ProcessRunner` for `secrets` and `wanted`.

    A stage's mark can depend on the stages before it, so those are tried too.
    """
    from dice_dojo.sandbox.process.runner import ProcessRunner

    limits = limits or Limits()
    last = max(stages, key=kata.stages.index)
    with ProcessRunner(limits, [kata.root, *secrets], wanted) as runner:
        from dice_dojo.judge.suites import collect  # pytest loads while the runner starts.

        with collect(kata, kata.select(through=last.id), BACKSTOP_SECONDS * limits.scale) as suites:
            yield Marker(kata, suites, runner, stages)
