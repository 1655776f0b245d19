"""The judge: one program's way through the stages."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from traceback import walk_tb
from typing import TYPE_CHECKING

from dice_dojo.core.failures import CheckFailedError, Failure, Finding
from dice_dojo.core.loaded import LoadedProgram
from dice_dojo.core.loading import Skip
from dice_dojo.core.program import Program
from dice_dojo.core.runner import AbandonedError, Runner
from dice_dojo.core.submission import Findings, Submission, Tests, run_stage
from dice_dojo.errors import DojoError, KitError
from dice_dojo.kit.kata import Kata
from dice_dojo.kit.manifest import Stage

if TYPE_CHECKING:  # pytest is slow to load, and a runner can start meanwhile.
    from dice_dojo.judge.suites import Suites, Test


@dataclass
class StageVerdict(Findings):
    stage: Stage = field(kw_only=True)


@dataclass(frozen=True)
class Verdict:
    """All that the judge found out about one program."""

    program: Program
    stages: list[StageVerdict]  # Those that were tried, in the order in which they were.
    skipped: list[Skip]
    printed: str = ""  # By the top level.
    # The enums beside which it has constants that would pass more stages. See `Program`.
    conflicting_enums: tuple[str, ...] = ()
    read_the_kit: bool = False  # Whether it tried to open a solution or a hidden test.

    @property
    def passes(self) -> int:
        return sum(each.passed for each in self.stages)


def judge(
    suites: "Suites",
    runner: Runner,
    program: Program,
    stages: tuple[Stage, ...],
    to_first_failure: bool = False,
    on_stage: Callable[[Stage], None] | None = None,
) -> Verdict:
    """Raises UnreadableError if the program cannot be loaded, and KitError for a suite's fault."""
    verdicts: list[StageVerdict] = []
    runner.count_kit_reads()  # Any so far were another program's.
    with closing(LoadedProgram(suites.kata, program, runner)) as loaded:
        for stage in stages:
            if on_stage:
                on_stage(stage)
            verdicts.append(judge_stage(suites, loaded, stage, verdicts))
            if to_first_failure and not verdicts[-1].passed:
                break
    printed, read_the_kit = loaded.top_level.printed, runner.count_kit_reads() > 0
    verdict = Verdict(program, verdicts, loaded.skipped, printed, read_the_kit=read_the_kit)
    enums = loaded.top_level.conflicting_enums
    if enums and verdict.passes < len(verdicts) and not program.prefers_constants:
        with_constants = replace(program, prefers_constants=True)
        if judge(suites, runner, with_constants, stages, to_first_failure).passes > verdict.passes:
            return replace(verdict, conflicting_enums=enums)
    return verdict


def judge_stage(
    suites: "Suites", loaded: LoadedProgram, stage: Stage, earlier: Sequence[StageVerdict]
) -> StageVerdict:
    found = run_stage(stage_tests(suites, stage), loaded, earlier, suites.marking(stage))
    return StageVerdict(**vars(found), stage=stage)


def stage_tests(suites: "Suites", stage: Stage) -> Tests:
    return {test.name: partial(run_suite_test, suites, test) for test in suites.tests[stage]}


def run_suite_test(suites: "Suites", test: "Test", submission: Submission) -> None:
    """Only a failed check, or an `assert` in a suite, is a verdict. Any other end gives no mark."""
    error = suites.run(test, submission)
    if error is None:
        return
    if isinstance(error, CheckFailedError):
        error.__traceback__ = None  # Its frames hold every answer, in a cycle.
        raise CheckFailedError(error.finding)
    if isinstance(error, DojoError | AbandonedError):
        raise error
    places = [(Path(f.f_code.co_filename), line) for f, line in walk_tb(error.__traceback__)]
    in_suites = [place for place in places if is_suite(suites.kata, place[0])]
    if isinstance(error, AssertionError) and in_suites and in_suites[-1] == places[-1]:
        detail = str(error) or test.name.removeprefix("test_").replace("_", " ")
        raise CheckFailedError(Finding(Failure("asserted", detail=detail)))
    where = "{}, line {}".format(*in_suites[-1]) if in_suites else test.path
    raise KitError(
        f"{where}: {test.name} ended in {type(error).__name__}: {error}. "
        "That is no verdict, so no mark is given. Correct the suite."
    )


def is_suite(kata: Kata, path: Path) -> bool:
    return path.is_relative_to(kata.suites.parent)
